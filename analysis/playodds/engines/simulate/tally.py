"""What a batch of simulated games leaves behind. Its size does not depend on the number of games."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from playodds.model.scripts.totals import SECONDS, Kept, Spot, Total, events_among
from playodds.results.odds import seats_in
from playodds.support.arrays import Array

# Rows of the "story" counts, which hold a sum and a sum of squares. A game's own rows may follow.
COMEBACK, LEAD_CHANGES, STORY_ROWS = range(3)
UNCOUNTED = -0.0
"""A game's amount of a total until something is added. Amounts that cancel leave 0.0."""


@dataclass
class Tally:
    games: int = 0
    endings: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """The finished games, by their winners."""
    counts: dict[str, Array] = field(default_factory=dict)
    """Histograms: "lengths" always, and whatever else the simulator counts."""
    events: dict[Any, Array] = field(default_factory=dict)
    """By name or spot, a sum and a sum of squares: a row for the games that ended, and one for all."""
    hits: Counter[Spot] = field(default_factory=Counter)
    """The games in which each happened."""
    totals: dict[int, Counter[float]] = field(default_factory=dict)
    """By side, the finished games by its score; and under SECONDS, by the time that they took."""
    endless: int = 0
    """Those of the stopped games that are known never to end."""

    @classmethod
    def of(cls, games: int, endings: Array | Mapping[tuple[int, ...], int], lengths: Array, **counts: Array) -> "Tally":
        """`endings` may be an array, whose index has a bit for each winner."""
        if not isinstance(endings, Mapping):
            endings = {seats_in(mask): count for mask, count in enumerate(endings.tolist()) if count}
        return cls(games, Counter(endings), {"lengths": lengths, **counts})

    def note(self, amounts: Mapping[Total, Array], turns: Array, finished: Array, kept: Kept) -> "Tally":
        """With a script's totals. Each array begins with an entry for every game."""
        turns, finished = turns[: self.games], finished[: self.games]
        amounts = {total: by_game[: self.games] for total, by_game in amounts.items()}
        if events := events_among(dict(amounts)):
            by_game = np.array(list(events.values()))
            of_all = _moments(by_game)
            moments = np.array([of_all if finished.all() else _moments(by_game * finished), of_all])
            self.events = {event: moments[..., row] for row, event in enumerate(events)}
            if isinstance(next(iter(events)), Spot):
                hits = np.count_nonzero((by_game != 0) | ~np.signbit(by_game), axis=1)
                self.hits = Counter(dict(zip(events, hits.tolist(), strict=True)))
        nothing = np.zeros(self.games)
        sums = {
            side: sum((amounts.get(seat, nothing) for seat in seats), nothing) for side, seats in enumerate(kept.sides)
        }
        if kept.pace is not None:
            sums[SECONDS] = np.round(amounts.get(SECONDS, 0) + float(kept.pace) * turns, 1)
        self.totals = {total: Counter(by_game[finished].tolist()) for total, by_game in sums.items()}
        return self

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.endless += other.endless
        self.endings.update(other.endings)
        self.hits.update(other.hits)
        self.events |= {event: self.events.get(event, 0) + sums for event, sums in other.events.items()}
        for total, games in other.totals.items():
            self.totals.setdefault(total, Counter()).update(games)
        for name, counts in other.counts.items():
            shorter, longer = sorted([self.counts.get(name, counts[:0]), counts], key=len)
            self.counts[name] = longer.copy()
            self.counts[name][: len(shorter)] += shorter

    @property
    def timed_out(self) -> int:
        return self.games - self.endings.total()


def _moments(rows: Array) -> tuple[Array, Array]:
    return rows.sum(axis=1), np.einsum("ij,ij->i", rows, rows)


class Simulator(Protocol):
    """It can be pickled, to travel to another process. One that is slow may set `in_python`: see `run`."""

    @property
    def batch(self) -> int:
        """The number of games that one call of `play` gets."""

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        """`state` seeds the dice. Play gives up soon after `stop[0]` is set, and may then count fewer games."""


def all_timed_out(games: int) -> Tally:
    return Tally.of(games, {}, np.zeros(1, np.int64))
