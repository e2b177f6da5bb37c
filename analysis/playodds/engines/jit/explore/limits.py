"""Refuse a game that outgrows the budget, as early as that can be known."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from playodds.engines.explore.attempts import Attempt
from playodds.engines.explore.scripts import EXPLORING_THEM, MORE_STATES
from playodds.support import clock
from playodds.support.budget import Budget, keep_to_time, rounded_down
from playodds.support.errors import SIMULATE, TooLarge
from playodds.support.messages import Message, grouped

MOST_NODES, MOST_EDGES = 2**30, 2**32 - 2**24  # what 32 bits can number
# At the peak of exploring and solving.
_BYTES_PER_NODE, _BYTES_PER_EDGE, _BYTES_PER_KEY, _BYTES_PER_CELL = 60, 12, 20, 24
_COPIES = 2.5  # of the positions, while their table grows or widens
_MIDDLING = 30_000  # positions
_SCOUT_AT_BYTES, _SCOUT_AT_SECONDS = 300e6, 4
_CLOSER_LOOK = 4
_MARGIN = 0.5  # later positions may be cheaper than those seen so far
_ALIKE = 0.9  # two censuses
_NOT_SMALL = 1e6  # a smaller census may have missed what tells a small setup from a large one

AS_LARGE = Message("{found} A setup of about this size has proved too large.")
TOO_MANY_TO_NUMBER = Message("{found} That is more than playodds can number; simulate.")


class Sizes(NamedTuple):
    found: int
    """Positions, of which `done` are explored."""
    done: int
    position_bytes: int
    nodes: int
    edges: int
    keys: int
    seconds: float = 0
    """What the work has taken, without compiling."""
    readings: int = 0

    @property
    def memory(self) -> float:
        graph = self.nodes * _BYTES_PER_NODE + self.edges * _BYTES_PER_EDGE + self.keys * _BYTES_PER_KEY
        solving = graph + self.done * self.position_bytes + (self.found - self.done) * _BYTES_PER_CELL
        return max(solving, self.found * (_COPIES * self.position_bytes + _BYTES_PER_CELL))


class Limits:
    """Once a game has proved large, `scout` is asked how many positions it has at least. It takes how many times
    its usual work it may do."""

    def __init__(
        self, name: str, budget: Budget, scout: Callable[[int], float], attempt: Attempt | None = None
    ) -> None:
        self._name, self._budget, self._scout = name, budget, cache(scout)
        self._is_middling, self._has_looked, self._attempt = False, False, attempt or Attempt()
        self.readings = 0
        self._began = clock.now()

    def check(self, sizes: Sizes) -> None:
        seconds, self.readings = clock.now() - self._began, sizes.readings
        self._require(sizes.found - 1, sizes.memory, seconds)
        if sizes.nodes >= MOST_NODES - 2**24 or sizes.edges >= MOST_EDGES:
            raise TooLarge(TOO_MANY_TO_NUMBER(found=self._found(sizes.found - 1)))
        if sizes.found >= _MIDDLING and not self._is_middling:
            self._is_middling = True
            self._attempt.listener.is_middling(self.check)
        is_large = sizes.memory > min(_SCOUT_AT_BYTES, self._budget.bytes / 4) or sizes.seconds > _SCOUT_AT_SECONDS
        if is_large and sizes.done and not self._has_looked:
            self._has_looked = True
            self.look_ahead(_MARGIN * sizes._replace(found=sizes.done).memory / sizes.done, sizes.seconds / sizes.done)

    def require_room(self, outcomes: int, memory: float) -> None:
        """For the outcomes of a few calls. Any thread may ask."""
        self._require(outcomes - 1, memory, 0)

    def compare_with_earlier(self, at_least: float = _NOT_SMALL) -> None:
        """Refuse a setup that is about as large as one that has proved too large."""
        if (too_many := max(at_least, self._attempt.too_many_before)) < math.inf and self._scout(1) >= too_many:
            raise TooLarge(AS_LARGE(found=self._found(rounded_down(self._scout(1)))), alternative=SIMULATE())

    def look_ahead(self, least_bytes: float, seconds_each: float = 0) -> None:
        """Given what a position takes at least, and how long one has taken so far."""
        self.compare_with_earlier(at_least=0)
        fewest = self._scout(1)
        self._attempt.too_many = min(_ALIKE * fewest or math.inf, self._budget.bytes / least_bytes)
        if _MARGIN * self._budget.bytes < fewest * least_bytes <= self._budget.bytes:  # only the margin lets it pass
            fewest = max(fewest, self._scout(_CLOSER_LOOK))
        self._require(rounded_down(fewest), fewest * least_bytes, _MARGIN * fewest * seconds_each)
        keep_to_time(_MARGIN * fewest * seconds_each)

    def _require(self, positions: int, memory: float, seconds: float) -> None:
        self._budget.require(EXPLORING_THEM(found=self._found(positions)), memory, seconds)

    def _found(self, positions: int) -> str:
        return MORE_STATES(game=self._name, count=grouped(positions))
