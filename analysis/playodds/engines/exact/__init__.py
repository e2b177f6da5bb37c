"""Exact answers from a Markov chain."""
