"""Explore a script, find best play, and work out the odds that follow."""
