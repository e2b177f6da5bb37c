"""Play a script itself with random dice."""
