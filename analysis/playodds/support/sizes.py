"""How much memory a user's states take."""

import sys
from itertools import islice
from typing import Any


def deep_size(state: Any, depth: int = 4) -> float:
    """Bytes, roughly: of a long collection only the first few items are measured."""
    if type(state) is int and -6 < state < 257:  # Python shares these
        return 0
    size = sys.getsizeof(state)
    if isinstance(state, tuple | frozenset):
        parts = state
    elif hasattr(state, "__dict__") and not isinstance(state, type):
        parts, size = tuple(vars(state).values()), size + 100
    else:
        parts = tuple(getattr(state, name, 0) for name in getattr(state, "__slots__", ()))
    sample = [deep_size(part, depth - 1) for part in islice(parts, 8 if depth else 0)]
    return size + (sum(sample) * len(parts) / len(sample) if sample else 0)
