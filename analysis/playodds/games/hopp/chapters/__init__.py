"""The report's chapters on Hopp und Hui!."""
