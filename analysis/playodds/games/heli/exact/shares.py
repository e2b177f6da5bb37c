"""Everybody's chances in every position, worked out from the goal backward.

`shares[cell, seat]` after k rounds back is the chance that the seat wins within k rounds. It only rises, and what the
seats' chances lack of 1 bounds the error.
"""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from playodds.games.heli.exact.plan import MOST_ROUNDS, NEGLIGIBLE, Plan, plan_for
from playodds.games.heli.exact.turn import Turns
from playodds.games.heli.game import HeliHopper, State
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.budget import Budget

_LACKING = 1e-10


def start_shares(game: HeliHopper, budget: Budget) -> tuple[Array, Array] | None:
    """Every legal start, and each seat's share from there; None for pilots who are too slow for this."""
    plan = plan_for(game, budget, grids=game.players)
    if not plan or (shares := _before_seat_0(plan)) is None:
        return None
    starts = np.argwhere(plan.turns.grid.running)
    found = shares[plan.turns.grid.running]
    return starts, found / found.sum(axis=1, keepdims=True)


def state_values(game: HeliHopper, budget: Budget) -> "RaceValues | None":
    plan = plan_for(game, budget, grids=game.players + 2)
    if not plan or (shares := _before_seat_0(plan)) is None:
        return None
    return RaceValues(game, plan.turns, shares)


class RaceValues:
    allies = ()

    def __init__(self, game: HeliHopper, turns: Turns, before_seat_0: Array) -> None:
        self.game, self.turns = game, turns
        self.by_mover = [before_seat_0] * game.players
        for mover in range(game.players - 1, 0, -1):
            after = self.by_mover[(mover + 1) % game.players]
            self.by_mover[mover] = _turn_back(turns, mover, after, np.zeros_like(after))

    def visited(self) -> Iterator[tuple[int, Array, Array]]:
        grid, players = self.turns.grid, self.game.players
        visits, mass = np.zeros((players, *grid.shape)), np.zeros(grid.shape)
        mass[tuple(self.game.start)] = 1
        for turn in count():
            if mass.sum() < NEGLIGIBLE:
                break
            visits[turn % players] += mass
            self.turns.push(turn % players, mass.copy(), mass)
            grid.take_finished(turn % players, mass)
        for mover in range(players):
            yield mover, visits[mover][grid.running], self.by_mover[mover][grid.running]

    def shares_at(self, state: State) -> Sequence[float]:
        return self.by_mover[state.seat][state.places].tolist()


def _before_seat_0(plan: Plan) -> Array | None:
    """Shape (*grid, seats). None if from some position the race may not end."""
    grid, players = plan.turns.grid, plan.turns.grid.players
    shares, spare = (np.zeros((*grid.shape, players)) for _ in range(2))
    with progress.bar("Working back", plan.expected) as advance:
        for rounds in range(1, 4 * MOST_ROUNDS):
            for mover in reversed(range(players)):
                shares, spare = _turn_back(plan.turns, mover, shares, spare), shares
            advance(players * (rounds * players < plan.expected))
            if (shares @ np.ones(players)).min(where=grid.running, initial=1) > 1 - _LACKING:
                return shares
    return None


def _turn_back(turns: Turns, mover: int, after: Array, before: Array) -> Array:
    """Fills `before`. In `after` it writes only to cells in which no turn begins."""
    for seat, cells in reversed(turns.grid.finishes(mover)):
        after[cells] = np.eye(turns.grid.players)[seat]
    turns.pull(mover, after, before)
    return before
