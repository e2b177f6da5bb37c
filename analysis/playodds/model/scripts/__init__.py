"""Games written as scripts: `players`, `setup()` and `play(s, turn)`."""
