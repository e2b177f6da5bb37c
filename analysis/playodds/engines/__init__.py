"""Solve or play any game."""
