"""The rules of the built-in games, written to be read."""
