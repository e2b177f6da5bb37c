"""Plots, tables and the HTML report. Not named `report`, which is the function that writes it."""
