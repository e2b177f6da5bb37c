"""Who plays for what. Here a side is the best seats of one of the game's sides."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playodds.model import sides as model
from playodds.support.arrays import Array


class Sides:
    def __init__(self, game: Any, seats: Sequence[int], endings: list[tuple[int, ...]]) -> None:
        sides = model.Sides.of(game)
        playing = sorted({sides.of_seat[seat] for seat in seats})
        self.seats = [tuple(seat for seat in sides.seats[side] if seat in seats) for side in playing]
        self.worth = [[shares[side] for side in playing] for shares in map(sides.shares, endings)]
        """By ending and side: its share."""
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
