"""Turn a script into source for numba, and its keys and constants into memory. Nothing here imports numba."""
