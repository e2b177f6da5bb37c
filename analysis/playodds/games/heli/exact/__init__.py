"""The fast exact solver for Heli Hopper."""
