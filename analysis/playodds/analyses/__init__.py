"""Questions about any game: numbers in, numbers out."""
