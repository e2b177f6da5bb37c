"""Everybody's chances in every position, worked out from the goal backward.

`shares[cell, seat]` after k rounds back is the chance that the seat wins within k rounds. It only rises, and what the
seats' chances lack of 1 bounds the error.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from playodds.engines.event_sums import EventSums
from playodds.games.heli.exact.plan import MOST_ROUNDS, NEGLIGIBLE, Plan, plan_for
from playodds.games.heli.exact.turn import Turns
from playodds.games.heli.game import HeliHopper
from playodds.games.heli.moves import State
from playodds.support.arrays import Array
from playodds.support.budget import WORKING_BACK, Budget, solving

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
    pilots = {replace(pilot, name=None) for pilot in game.seated_pilots}
    are_alike = len(pilots) == 1 and game.white_helps != "last-seat"
    plan = plan_for(game, budget, grids=game.players + 2)
    if not plan or (shares := _before_seat_0(plan, are_alike)) is None:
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
        running = self.turns.grid.running
        for mover, visits in enumerate(self._visits()):
            yield mover, visits[running], self.by_mover[mover][running]

    def event_sums(self) -> EventSums:
        grid, all_visits = self.turns.grid, self._visits()
        counts, changes, ending, before = np.zeros(grid.goal + 1), np.zeros(grid.goal + 1), *np.zeros((2, *grid.shape))
        for mover, visits in enumerate(all_visits):
            self.turns.push(mover, visits, ending)
            self.turns.push(mover, visits * self.by_mover[mover][..., mover], before)
            after = ending * self.by_mover[(mover + 1) % grid.players][..., mover]
            others = tuple(seat for seat in range(grid.players) if seat != mover)
            counts += ending.sum(axis=others, where=grid.running)
            changes += (after - before).sum(axis=others, where=grid.running)
        return EventSums(all_visits.sum()).add_turn_ends(range(len(counts)), counts.tolist(), changes.tolist())

    def _visits(self) -> Array:
        """(movers, *grid)"""
        grid, players = self.turns.grid, self.game.players
        visits, mass = np.zeros((players, *grid.shape)), np.zeros(grid.shape)
        mass[tuple(self.game.start)] = 1
        for turn in count():
            if mass.sum() < NEGLIGIBLE:
                break
            visits[turn % players] += mass
            self.turns.push(turn % players, mass.copy(), mass)
            grid.take_finished(turn % players, mass)
        return visits

    def shares_at(self, state: State) -> Sequence[float]:
        return self.by_mover[state.seat][state.places].tolist()


def _before_seat_0(plan: Plan, are_alike: bool = False) -> Array | None:
    """Shape (*grid, seats). None if from some position the race may not end.

    Where all seats are alike, seat 0's shares are enough: before the turn of a later seat, they are another seat's
    before that of seat 0, with the axes turned.
    """
    grid, players = plan.turns.grid, plan.turns.grid.players
    shares, spare = (np.zeros((*grid.shape, 1 if are_alike else players)) for _ in range(2))
    turned = np.zeros((*grid.shape, players * are_alike))
    with solving(WORKING_BACK, plan.expected) as advance:
        for rounds in range(1, 4 * MOST_ROUNDS):
            for mover in reversed(range(players)):
                shares, spare = _turn_back(plan.turns, mover, shares, spare), shares
                if are_alike:
                    turned[..., -mover] = shares[..., 0].transpose(np.roll(range(players), -mover))
            advance(players * (rounds * players < plan.expected))
            found = turned if are_alike else shares
            if (found @ np.ones(players)).min(where=grid.running, initial=1) > 1 - _LACKING:
                return found
    return None


def _turn_back(turns: Turns, mover: int, after: Array, before: Array) -> Array:
    """Fills `before`. In `after` it writes only to cells in which no turn begins."""
    for seat, cells in reversed(turns.grid.finishes(mover)):
        after[cells] = np.arange(after.shape[-1]) == seat
    turns.pull(mover, after, before)
    return before
