"""Which lines of a script games come to."""
