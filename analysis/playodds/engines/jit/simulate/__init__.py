"""Play a compiled script with random dice."""
