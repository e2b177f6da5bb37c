"""Every sentence and label that is not about one game, by topic."""
