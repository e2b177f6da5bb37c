"""The fairness report: its building blocks, the chapter for any game, and its files."""
