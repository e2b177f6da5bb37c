"""Fast exact solvers for Hopp und Hui!."""
