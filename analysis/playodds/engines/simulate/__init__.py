"""Play many games with random dice. Nothing here shares move logic with the exact solvers."""
