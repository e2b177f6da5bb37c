"""The report's chapter on Heli Hopper."""
