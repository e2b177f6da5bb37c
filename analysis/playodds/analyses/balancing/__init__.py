"""The ways in which `balance` looks for a fair start."""
