"""Markov chains: the general solver, and the fast ones that use a game's structure."""
