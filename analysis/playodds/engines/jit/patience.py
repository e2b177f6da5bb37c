"""When a script is worth compiling, and what its user is told if it cannot be.

Every script begins in Python. Once Python has had it for about as long as compiling takes, over all the keys that
this process has tried, it is compiled. So a small game never waits, and a large one loses little.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playodds.engines.jit import words
from playodds.engines.jit.translating.values import NO_SOURCE, Unsupported
from playodds.engines.jit.translation import GaveUp
from playodds.model.keys import name_of
from playodds.model.scripts.mistakes import place
from playodds.model.scripts.turn import Script

_REASONS = {
    words.OTHER: "it takes a step that compiled code leaves to Python",
    words.LARGE_NUMBER: "a whole number passes 10**17, or 10**15 beside a float",
    words.ODD_FLOAT: "it works out a float that compiled code could get wrong",
    words.NEW_TEXT: "it joins, cuts, searches or converts a string",
    words.SET_ORDER: "it depends on the order of a set. Loop over sorted(...), or over a list",
    words.IDENTITY: "`is` compares values that compiled code cannot tell apart. Use ==",
    words.TRUE_OR_ONE: "it matters whether a value is a bool or a number. Wrap it in bool() or int()",
    words.CHANGED_IN_LOOP: "a dict or a set changes while a loop reads it",
    words.CACHED: "a cached function takes or returns a float, a list, a set or a dict",
    words.MANY_ROUNDS: f"the loops of one call make over {words.FUEL_PER_CALL:,} rounds",
    words.DEEP_CALLS: f"calls or lists are nested {words.MOST_DEPTH} deep",
    words.FULL_HEAP: "one call builds millions of values",
}
_spent: dict[tuple[str, Any], float] = defaultdict(float)
_told: set[str] = set()
_seconds = 1.0


class Patience:
    """The processor time that Python has spent on one kind of `work` for one script."""

    def __init__(self, work: str, game: Script) -> None:
        self._key = work, getattr(game.play, "__code__", type(game))
        self._since = time.thread_time()

    def is_spent(self, ahead: float = 0) -> bool:
        """Add the time since the last look. `ahead` is what is known to be still to come."""
        now = time.thread_time()
        _spent[self._key] += now - self._since
        self._since = now
        return _spent[self._key] + ahead >= _seconds

    def end(self) -> None:
        """From now on, the compiled code is there."""
        if _seconds:
            _spent[self._key] += _seconds


@contextmanager
def patience_of(seconds: float) -> Iterator[None]:
    """For tests and benchmarks: 0 compiles at once, and inf never."""
    global _seconds
    before, _seconds = _seconds, seconds
    try:
        yield
    finally:
        _seconds = before


def never_waits() -> bool:
    return _seconds == 0


def say_why_not(game: Script, obstacle: Unsupported | GaveUp) -> None:
    """One line, once. It goes to stderr unless the logger "playodds" is set up otherwise."""
    if isinstance(obstacle, GaveUp):
        cause = f"here {_REASONS[obstacle.reason]}"
    elif str(obstacle) == NO_SOURCE:
        cause = "the source of this function is not in a file or a notebook, or has been edited since it was loaded"
    else:
        cause = f"playodds cannot compile {obstacle}"
    where = f"{place(*obstacle.place)}: " if obstacle.place else ""
    line = f"{where}{name_of(game)} runs in Python, which is slower, because {cause}."
    if line not in _told:
        _told.add(line)
        logging.getLogger("playodds").warning(line)
