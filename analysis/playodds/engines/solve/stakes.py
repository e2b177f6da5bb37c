"""Who plays for what. Here a side is the best seats of one of the game's sides.

A side wants a high sum: the *worth* of the ending, and the *rewards* of the edges on the way there. To win, the worth
is its share. Any other aim has only rewards: points or turns, negated where fewer are better.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from playodds.engines.graph.graph import Labels
from playodds.engines.solve.markov_chain import MarkovChain
from playodds.model.aims import Aim
from playodds.model.scripts.totals import Total
from playodds.model.sides import Sides
from playodds.support.arrays import Array


class Stakes:
    def __init__(self, game: Any, seats: Sequence[int], endings: list[tuple[int, ...]], aim: Aim = Aim.WIN) -> None:
        self._given, self.aim = (game, seats, endings), aim
        sides = Sides.of(game)
        playing = sorted({sides.of_seat[seat] for seat in seats})
        self._partners = [sides.seats[side] for side in playing]
        self.seats = [tuple(seat for seat in partners if seat in seats) for partners in self._partners]
        self.whole = int(aim is Aim.WIN)
        """What two opposed sides have between them."""
        self.worth = [[self.whole * shares[side] for side in playing] for shares in map(sides.shares, endings)]
        """By ending and side."""
        self.columns = np.zeros(256, np.uint8)
        """By seat: its side."""
        for column, side in enumerate(self.seats):
            self.columns[list(side)] = column

    def __len__(self) -> int:
        return len(self.seats)

    def aiming(self, aim: Aim) -> "Stakes":
        return Stakes(*self._given, aim)

    def are_opposed(self, labels: Labels) -> bool:
        """Whether they are two, and whatever one gains the other loses."""
        rewards = self.rewards(labels)
        shares_all = len(self) == 2 and all(sum(shares) == self.whole for shares in self.worth)
        return shares_all and (rewards is None or not rewards.sum(axis=1).any())

    @property
    def worth_in_floats(self) -> Array:
        """(endings, sides)"""
        return np.array(self.worth, float).reshape(len(self.worth), len(self))

    def rewards(self, labels: Labels) -> Array | None:
        """(labels, sides), all whole numbers. None for those who aim to win."""
        if self.aim is Aim.WIN:
            return None
        return np.column_stack(self._rewards(1.0 * labels.ends_turn, labels.events))

    def gains(self, chain: MarkovChain) -> Array:
        """(sides,): what each gets from the start, on average."""
        found = chain.absorption
        if self.aim is Aim.WIN:
            return found.endings @ self.worth_in_floats
        return np.array(self._rewards(found.turns, found.events))

    def _rewards(self, turns: Any, totals: Mapping[Total, Any]) -> list[Any]:
        points = (sum((totals.get(seat, 0) for seat in partners), 0 * turns) for partners in self._partners)
        return [self.aim.sign * (own if self.aim.is_score else turns) for own in points]

    def others(self, side: int) -> list[int]:
        return [seat for seats in self.seats if seats != self.seats[side] for seat in seats]
