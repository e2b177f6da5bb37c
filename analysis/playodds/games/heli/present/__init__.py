"""The presenters of the results that only Heli Hopper has."""
