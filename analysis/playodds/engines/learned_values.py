"""Every side's chances along games of good play, as that estimates them."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from playodds.engines.simulate.traces import Trace
from playodds.model.scripts.state import Position
from playodds.model.sides import AllBut, Sides
from playodds.support.arrays import Array

if TYPE_CHECKING:
    from playodds.engines.jit.learn.learned import Learned


class LearnedValues:
    """The `StateValues` of a game that is too large to solve, for an aim that is no score."""

    allies: Sequence[tuple[int, ...]] = ()

    def __init__(self, learned: "Learned", traces: Sequence[Trace]) -> None:
        self._learned, self._traces, self.games = learned, traces, len(traces)
        self._others = len(Sides.of(learned.game)) - 1
        self.measure = "lose" if all(isinstance(trace.winners, AllBut) for trace in traces) else "share"

    def visited(self) -> Iterator[tuple[int | None, Array, Array]]:
        positions = [position for trace in self._traces for position in trace.states]
        movers, chances = (
            np.array([position[-1] for position in positions]),
            np.array([*map(self.shares_at, positions)]),
        )
        for seat in np.unique(movers).tolist():
            own = chances[movers == seat]
            yield seat, np.full(len(own), 1 / self.games), own

    def shares_at(self, state: Position) -> Sequence[float]:
        shares = self._learned.shares(state) or ()
        # Whoever does not lose shares first place with all the others.
        return [max(0.0, 1 - self._others * share) for share in shares] if self.measure == "lose" else shares
