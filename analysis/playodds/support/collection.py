"""Hold the garbage collector back, where it would waste time or freeze Python."""

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_lock = threading.Lock()
_thresholds: list[tuple[int, int, int]] = []  # the user's own, once for each block that is under way


@contextmanager
def seldom_collected() -> Iterator[None]:
    """For millions of new tuples, which would set it off again and again.

    The thresholds belong to the whole process, so the last thread to leave restores them.
    """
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


def running_frames() -> dict[int, FrameType]:
    """By thread. Python 3.11 can deadlock if it collects garbage while it lists them (cpython issue 106883)."""
    if not gc.isenabled():
        return sys._current_frames()
    gc.disable()
    try:
        return sys._current_frames()
    finally:
        gc.enable()
