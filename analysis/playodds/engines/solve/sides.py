"""Who plays for what. A *side* is one best seat, or all the best seats of a team."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from playodds.support.arrays import Array


class Sides:
    def __init__(self, seats: Sequence[int], endings: list[tuple[int, ...]], team: bool) -> None:
        self.seats = [tuple(seats)] if team else [(seat,) for seat in seats]
        self.worth = [
            [Fraction(side[0] in winners, 1 if team else len(winners) or 1) for side in self.seats]
            for winners in endings
        ]
        """By ending and side: its share, or 1 for a team's win."""
        self.columns = np.zeros(256, np.uint8)
        """By seat: its side."""
        for column, side in enumerate(self.seats):
            self.columns[list(side)] = column

    def __len__(self) -> int:
        return len(self.seats)

    @property
    def share_all(self) -> bool:
        """Whether they are two, and every ending gives one what it does not give the other."""
        return len(self) == 2 and all(sum(shares) == 1 for shares in self.worth)

    @property
    def worth_in_floats(self) -> Array:
        """(endings, sides)"""
        return np.array(self.worth, float).reshape(len(self.worth), len(self))

    def others(self, side: int) -> list[int]:
        return [seat for seats in self.seats if seats != self.seats[side] for seat in seats]
