"""Explore a compiled script: every way that each call of `play` can go."""
