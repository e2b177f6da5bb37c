"""When a script is worth compiling.

Every script *warms up* in Python. Once Python has had it for about as long as compiling takes, over all the keys that
this process has tried, it is compiled. So a small game never waits, and a large one loses little.
"""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from playodds.model.scripts.turn import Script
from playodds.support import clock

_spent: dict[tuple[str, Any], float] = defaultdict(float)
_seconds = 1.0
_TELLING = 0.1  # seconds, after which a slow first round no longer misleads
_LONG_LIMIT = 20  # seconds. Under a shorter time limit compiling begins sooner, since it does not count.


class WarmUp:
    """The processor time that Python has spent on one kind of `work` for one script."""

    def __init__(self, work: str, game: Script) -> None:
        self._key = work, getattr(game.play, "__code__", type(game))
        self._since = time.thread_time()

    def is_over(self, ahead: float = 0) -> bool:
        """Add the time since the last look. `ahead` is what is known to be still to come."""
        now = time.thread_time()
        _spent[self._key] += now - self._since
        self._since = now
        return _spent[self._key] + ahead >= _seconds * min(1, clock.current().seconds / _LONG_LIMIT)

    def over_rounds(self, rounds: int) -> Callable[[], bool]:
        """`is_over`, to be asked after each of so many rounds. Those to come are taken to be like those so far."""
        began, counter = time.thread_time(), count(1)

        def is_over() -> bool:
            seconds, done = time.thread_time() - began, next(counter)
            return self.is_over(seconds / done * (rounds - done) * (seconds > _TELLING))

        return is_over

    def end(self) -> None:
        """From now on, the compiled code is there."""
        if _seconds:
            _spent[self._key] += _seconds


@contextmanager
def warm_up_of(seconds: float) -> Iterator[None]:
    """0 compiles at once, and inf never."""
    global _seconds
    before, _seconds = _seconds, seconds
    try:
        yield
    finally:
        _seconds = before


def never_waits() -> bool:
    return _seconds == 0


def always_waits() -> bool:
    return _seconds == math.inf
