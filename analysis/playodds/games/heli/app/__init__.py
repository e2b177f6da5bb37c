"""Heli Hopper in the app: its keys as controls, and the page for a family."""
