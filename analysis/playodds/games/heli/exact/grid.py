"""Heli Hopper's positions as a grid with an axis for each figure, and moves as stages along one axis.

A stage first moves its figure as if the track were empty. What lands on an occupied place is then
passed on to the next free one. The goal is one more place, with room for all: figures that move after
the game is won cannot change who won it, so no stage has to stop.
"""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from playodds.games.heli.exact.mixer import Mixer
from playodds.support.arrays import Array
from playodds.support.kernels import kernel


@dataclass(frozen=True)
class Stage:
    """`moves[p, q]` is the chance of going from place p to q on an empty track; `back` of them go back."""

    seat: int
    moves: Array
    back: float = 0.0

    @cached_property
    def forward(self) -> Mixer:
        return Mixer(self.moves.T)

    @cached_property
    def backward(self) -> Mixer:
        return Mixer(self.moves)


class Grid:
    def __init__(self, places: int, players: int) -> None:
        self.goal, self.players = places, players
        self.shape = (places + 1,) * players
        self.axes = [axis.astype(np.int16) for axis in np.indices(self.shape, sparse=True)]
        self.legal = ~self._crowded(range(players))
        self.collisions = [self._collisions_of(seat) for seat in range(players)]

    @cached_property
    def running(self) -> Array:
        """The cells in which a turn can begin: no two figures share a place, and none is at the goal."""
        running = self.legal.copy()
        for _, cells in self.finishes(0):
            running[cells] = False
        return running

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
        return np.column_stack([cells, ahead, behind, above]).astype(np.uint32 if len(blocked) < 2**32 else np.uint64)

    def push(self, stage: Stage, mass: Array, out: Array, add: bool) -> None:
        """Write the mass after a stage to `out`, or add it."""
        stage.forward.call(self._along(stage.seat, mass), self._along(stage.seat, out), add)()
        pass_on(self.collisions[stage.seat], stage.back, mass.reshape(-1), out.reshape(-1))

    def pull(self, stage: Stage, values: Array, out: Array, add: bool) -> None:
        """Write the values before a stage to `out`, or add them. The last axis has a value for each seat."""
        collisions, cells = self.collisions[stage.seat], values.reshape(self.legal.size, -1)
        _look_ahead(collisions, cells)
        stage.backward.call(self._along(stage.seat, values), self._along(stage.seat, out), add)()
        if stage.back:
            _look_behind(collisions, stage.back, cells, out.reshape(cells.shape))

    def _along(self, seat: int, cells: Array) -> Array:
        return cells.reshape((self.goal + 1) ** seat, self.goal + 1, -1)

    def take_finished(self, mover: int, mass: Array) -> Array:
        """Clear the games that are over from the grid, and return each seat's wins."""
        won = np.zeros(self.players)
        for seat, cells in self.finishes(mover):
            won[seat], mass[cells] = mass[cells].sum(), 0
        return won

    def finishes(self, mover: int) -> list[tuple[int, tuple[int | slice, ...]]]:
        """Each seat with the cells where it is at the goal. Of several, the first in this list has won."""
        seats = [(mover + later) % self.players for later in range(self.players)]
        return [(seat, (*[slice(None)] * seat, self.goal)) for seat in seats]


@partial(kernel, allocates=False)
def pass_on(collisions: Array, back: float, before: Array, mass: Array) -> None:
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
