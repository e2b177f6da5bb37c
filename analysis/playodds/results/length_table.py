"""The chances behind a Length: a table of the first turns, and answers for those beyond it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from playodds.support import progress
from playodds.support.arrays import Array

MOST_ENTRIES = 100_000
LISTED_TAIL = 1e-12


@dataclass(frozen=True)
class LengthTable:
    """`pmf[k]` is the chance of exactly k turns, and `tail` that of ending later than the list reaches."""

    pmf: Array
    tail: float

    @classmethod
    def walk(cls, turns: Iterable[tuple[float, float]], negligible: float) -> "LengthTable":
        """From each turn's chance of ending there and of ending later, until the rest is negligible."""
        pmf, later = [0.0], 0.0
        with progress.shown():  # else `turns` would own the heartbeat, and a traceback keep it going
            for ended, later in turns:
                pmf.append(ended)
                if later <= negligible or len(pmf) == MOST_ENTRIES:
                    break
        return cls(np.array(pmf), float(later))

    def without_endless(self, endless: float) -> "LengthTable":
        """For a tail that holds all games still running, of which some may yet get stuck."""
        if not endless or self.tail < LISTED_TAIL:
            return self
        return LengthTable(self.pmf, max(0.0, 1 - endless - float(self.pmf.sum())))


class FarTurns(Protocol):
    """Answers for turns beyond any table, for games that last very long."""

    def ends_at(self, turns: int) -> float: ...

    def ends_after(self, turns: int) -> float: ...


class FadingTail:
    """Continues a table whose tail is negligible, at the rate at which it was fading."""

    def __init__(self, later: Array) -> None:
        self.last, self.tail = len(later) - 1, float(later[-1])
        span = min(60, self.last)  # whole rounds for 1 to 6 players
        fading = span and self.tail and later[-1 - span] > self.tail
        self.rate = (self.tail / later[-1 - span]) ** (1 / span) if fading else 0.0

    def ends_at(self, turns: int) -> float:
        return self.ends_after(turns - 1) * (1 - self.rate)

    def ends_after(self, turns: int) -> float:
        return self.tail * self.rate ** (turns - self.last)


@dataclass(frozen=True)
class AmongEnded:
    """The same answers as parts of the games that end, whose chance is `ending`."""

    of_all: FarTurns
    ending: float

    def ends_at(self, turns: int) -> float:
        return self.of_all.ends_at(turns) / self.ending

    def ends_after(self, turns: int) -> float:
        return self.of_all.ends_after(turns) / self.ending
