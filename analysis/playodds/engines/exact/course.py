"""How a game runs its course: how often each position comes up, and everybody's chances there."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csgraph

from playodds.engines.exact.chain import Chain
from playodds.model import hooks
from playodds.model.story import Scores
from playodds.model.turns import read_ends
from playodds.results.length import MOST_ENTRIES
from playodds.results.odds import allies_in
from playodds.support.arrays import Array, Sparse
from playodds.support.budget import Budget
from playodds.support.errors import TooLarge

NEGLIGIBLE = 1e-14


@dataclass(frozen=True, eq=False)
class Course:
    """A chain, with what a story needs to know of each position. Position 0 is the start."""

    game: Any
    chain: Chain
    budget: Budget
    turning: Sparse
    """(positions, positions): the part of the chain's matrix after which a new turn begins."""
    movers: Array | None
    """(positions,): whose turn it is, if that is known."""
    shares: Array
    """(positions, seats)"""
    number_of: Callable[[Any], int]
    """The position of a state in a `Trace`."""
    scores: Callable[[], Array]
    """(positions, seats), for a game that has `scores`."""
    last_turns: Callable[[int], Iterable[tuple[float, tuple[int, ...], Scores]]]
    """Each way to end the game from a position: its chance, the winners and the final scores."""

    @property
    def allies(self) -> list[tuple[int, ...]]:
        return allies_in(self.game, {tuple(sorted(ending.winners)) for ending in self.chain.endings})

    @cached_property
    def can_end(self) -> Array:
        """bool (positions,)"""
        last = np.flatnonzero(np.diff(self.chain.exits.indptr))
        if not len(last):
            return np.zeros(len(self.shares), bool)
        return np.isfinite(csgraph.dijkstra(self.chain.matrix.T, indices=last, unweighted=True, min_only=True))

    @cached_property
    def start(self) -> Array:
        return np.eye(1, len(self.shares))[0]

    @cached_property
    def visits(self) -> Array:
        """(positions,): how often a game comes there, on average, before it ends or gets stuck."""
        return self.flow(self.start, self.chain.matrix, self.can_end)

    def flow(self, mass: Array, matrix: Sparse, going: Array) -> Array:
        """The sum over k of mass @ matrix^k, where only the positions that are `going` hold any mass."""
        onward, total, began = matrix.T.tocsr(), np.zeros_like(mass), time.monotonic()
        for _ in range(MOST_ENTRIES):
            mass = mass * going
            if mass.sum() < NEGLIGIBLE:
                return total
            total += mass
            mass = onward @ mass
            self.budget.require("Following the game turn by turn", seconds=time.monotonic() - began)
        raise TooLarge(f"The game lasts too long to follow it turn by turn: over {MOST_ENTRIES:,} turns.")

    def visited(self) -> Iterator[tuple[int | None, Array, Array]]:
        """For each mover: how many turns begin in each of their positions, on average, and all shares there."""
        turns = (self.start + self.visits @ self.turning) * self.can_end
        if self.movers is None:
            yield None, turns, self.shares
        for seat in range(self.game.players) if self.movers is not None else ():
            yield seat, turns[self.movers == seat], self.shares[self.movers == seat]

    def shares_at(self, state: Any) -> Sequence[float]:
        return self.shares[self.number_of(state)].tolist()


def course_of(game: Any, chain: Chain, budget: Budget) -> Course:
    """For a game with `turn`."""
    states = chain.states
    shares = chain.to_frame()[[f"share_{seat}" for seat in range(game.players)]].to_numpy()

    def last_turns(position: int) -> Iterator[tuple[float, tuple[int, ...], Scores]]:
        for chance, end in read_ends(game, states[position]):
            scores = game.scores(states[position]) if end.scores is None else end.scores
            yield chance, tuple(sorted(end.winners)), tuple(scores)

    def scores() -> Array:
        return np.array([tuple(game.scores(state)) for state in states], float)

    numbers = {state: number for number, state in enumerate(states)}
    return Course(
        game, chain, budget, chain.matrix, _movers(game, chain), shares, numbers.__getitem__, scores, last_turns
    )


def _movers(game: Any, chain: Chain) -> Array | None:
    """As the game says. Otherwise seats take turns in order, unless that would put two movers in one state."""
    if mover := hooks.method(game, "mover"):
        return np.array([mover(state) for state in chain.states])
    if all(isinstance(getattr(state, "seat", None), int) for state in chain.states):
        return np.array([state.seat for state in chain.states])
    movers = csgraph.dijkstra(chain.matrix, indices=0, unweighted=True).astype(int) % game.players
    sources, targets = chain.matrix.nonzero()
    return movers if np.all((movers[sources] + 1) % game.players == movers[targets]) else None
