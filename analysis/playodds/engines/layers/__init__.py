"""Solve a large script a layer at a time: positions and values are kept for the whole game, and edges for a layer.

`survey` finds the layers from the start on, `values` works back from the end, and `flow` follows the game forward.
"""
