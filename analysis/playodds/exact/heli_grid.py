"""Heli Hopper's positions as a grid with an axis for each figure, and moves as stages along one axis.

A stage first moves its figure as if the track were empty. What lands on an occupied place is then
passed on to the next free one. The goal is one more place, with room for all: figures that move after
the game is won cannot change who won it, so no stage has to stop.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from playodds.arrays import Array
from playodds.compiled import kernel


@dataclass(frozen=True)
class Stage:
    """`moves[p, q]` is the chance of going from place p to q on an empty track; `back` of them go back."""

    seat: int
    moves: Array
    back: float = 0.0

    def __post_init__(self) -> None:
        for name, matrix in (("by_target", self.moves.T), ("by_source", self.moves)):
            rows = sparse.csr_array(matrix)
            object.__setattr__(self, name, (rows.indptr, rows.indices, rows.data))


class Grid:
    def __init__(self, places: int, players: int) -> None:
        self.goal, self.players = places, players
        self.shape = (places + 1,) * players
        self.axes = [axis.astype(np.int16) for axis in np.indices(self.shape, sparse=True)]
        self.legal = ~self._crowded(range(players))
        self._collisions = [self._collisions_of(seat) for seat in range(players)]

    def _crowded(self, seats: range | list[int]) -> Array:
        crowded = np.zeros(self.shape, bool)
        for seat in seats:
            own = self.axes[seat]
            for other in (other for other in seats if other < seat):
                crowded |= (own == self.axes[other]) & (own > 0) & (own < self.goal)
        return crowded

    def _collisions_of(self, seat: int) -> Array:
        """A row for each cell where this figure is in another's way: the cell, the free cells ahead and
        behind, and the cell from which it goes back onto this one."""
        others = [other for other in range(self.players) if other != seat]
        blocked = (~self.legal & ~self._crowded(others)).ravel()
        cells = np.flatnonzero(blocked)
        stride = (self.goal + 1) ** (self.players - 1 - seat)
        ahead, behind = cells + stride, cells - stride
        above = np.where(ahead // stride % (self.goal + 1) < self.goal, ahead, cells)
        for _ in others:
            ahead += stride * blocked[ahead]
            behind -= stride * blocked[behind]
        return np.column_stack([cells, ahead, behind, above]).astype(
            np.uint32 if len(blocked) < 2**32 else np.uint64
        )

    def push(self, stage: Stage, mass: Array, out: Array, add: bool) -> None:
        """Write the mass after a stage to `out`, or add it."""
        self._spread(stage.seat, stage.by_target, mass, out, add)  # type: ignore[attr-defined]
        _pass_on(self._collisions[stage.seat], stage.back, mass.reshape(-1), out.reshape(-1))

    def pull(self, stage: Stage, values: Array, out: Array, add: bool) -> None:
        """Write the values before a stage to `out`, or add them. The last axis has a value for each seat."""
        collisions, cells = self._collisions[stage.seat], values.reshape(self.legal.size, -1)
        _look_ahead(collisions, cells)
        self._spread(stage.seat, stage.by_source, values, out, add)  # type: ignore[attr-defined]
        if stage.back:
            _look_behind(collisions, stage.back, cells, out.reshape(cells.shape))

    def _spread(self, seat: int, rows: tuple[Array, ...], source: Array, out: Array, add: bool) -> None:
        shape = (self.goal + 1) ** seat, self.goal + 1, -1
        source, out = source.reshape(shape), out.reshape(shape)
        (_mix_rows if source.shape[2] > 8 else _mix_columns)(*rows, source, out, add)

    def finishes(self, mover: int) -> list[tuple[int, tuple[int | slice, ...]]]:
        """Each seat with the cells where it is at the goal. Of several, the first in this list has won."""
        seats = [(mover + later) % self.players for later in range(self.players)]
        return [(seat, (*[slice(None)] * seat, self.goal)) for seat in seats]


@kernel
def _mix_rows(bounds: Array, places: Array, chances: Array, source: Array, out: Array, add: bool) -> None:
    width = source.shape[2]
    for outer in range(source.shape[0]):
        for first in range(0, width, 1024):  # in pieces that stay in the cache
            count = min(1024, width - first)
            for place in range(source.shape[1]):
                row = out[outer, place, first : first + count]
                if not add:
                    for cell in range(count):
                        row[cell] = 0.0
                for edge in range(bounds[place], bounds[place + 1]):
                    chance, other = chances[edge], source[outer, places[edge], first : first + count]
                    for cell in range(count):
                        row[cell] += chance * other[cell]


@kernel
def _mix_columns(bounds: Array, places: Array, chances: Array, source: Array, out: Array, add: bool) -> None:
    """The same sum where rows are too short to loop over."""
    for first in range(0, source.shape[0], 32):
        last = min(first + 32, source.shape[0])
        for place in range(source.shape[1]):
            for column in range(source.shape[2]):
                row = out[first:last, place, column]
                if not add:
                    for cell in range(last - first):
                        row[cell] = 0.0
                for edge in range(bounds[place], bounds[place + 1]):
                    chance, other = chances[edge], source[first:last, places[edge], column]
                    for cell in range(last - first):
                        row[cell] += chance * other[cell]


@kernel
def _pass_on(collisions: Array, back: float, before: Array, mass: Array) -> None:
    for row in range(len(collisions)):
        cell, ahead = collisions[row, 0], collisions[row, 1]
        if back > 0:
            going_back = back * before[collisions[row, 3]]
            mass[collisions[row, 2]] += going_back
            mass[cell] -= going_back
        mass[ahead] += mass[cell]
        mass[cell] = 0.0


@kernel
def _look_ahead(collisions: Array, values: Array) -> None:
    for row in range(len(collisions)):
        for seat in range(values.shape[1]):
            values[collisions[row, 0], seat] = values[collisions[row, 1], seat]


@kernel
def _look_behind(collisions: Array, back: float, values: Array, out: Array) -> None:
    for row in range(len(collisions)):
        ahead, behind, above = collisions[row, 1], collisions[row, 2], collisions[row, 3]
        for seat in range(values.shape[1]):
            out[above, seat] += back * (values[behind, seat] - values[ahead, seat])
