"""What a game is: its rules, its keys and its optional hooks."""
