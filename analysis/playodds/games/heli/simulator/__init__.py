"""A simulator that writes the rules of Heli Hopper down a second time."""
