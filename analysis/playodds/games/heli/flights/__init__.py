"""Test flights as a spreadsheet saves them: read from a file or from text, and written as text."""
