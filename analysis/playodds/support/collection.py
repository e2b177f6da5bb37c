"""Hold the garbage collector back: millions of new tuples would set it off again and again, for nothing."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_lock = threading.Lock()
_thresholds: list[tuple[int, int, int]] = []  # the user's own, once for each block that is under way


@contextmanager
def seldom_collected() -> Iterator[None]:
    """The thresholds belong to the whole process, so the last thread to leave restores them."""
    with _lock:
        _thresholds.append(_thresholds[0] if _thresholds else gc.get_threshold())
        gc.set_threshold(5_000_000, 100, 100)
    try:
        yield
    finally:
        with _lock:
            before = _thresholds.pop()
            if not _thresholds:
                gc.set_threshold(*before)
