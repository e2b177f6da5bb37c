"""Follow a race on a grid too large for the processor's cache, by *slabs*: all cells with one place on axis 0.

The axes turn with the game. The mover is always on axis 1, and the seat that moved before on axis 0. That seat moves
last in every path, so all other stages stay within a slab, and its own collisions can wait until the turn is over.
All arrays have the shape (slabs, cells of a slab).
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import numpy as np

from playodds.games.heli.exact.grid import pass_on
from playodds.games.heli.exact.mixer import Call
from playodds.games.heli.exact.turn import Path, Turns
from playodds.support.arrays import Array
from playodds.support.kernels import kernel

_MOVER = 1  # the axis
_WORKERS = 2  # fixed, so that no digit depends on the machine
_CELLS_AT_ONCE = 128


class Slabs:
    """A turn is thousands of calls of kernels, always on the same arrays, so each mover's are listed once."""

    def __init__(self, turns: Turns) -> None:
        self.turns, self.grid = turns, turns.grid
        self._size = self.grid.goal + 1
        shape = self._size, self.grid.legal.size // self._size
        self._mass, self._going_back, self._totals = np.zeros(shape), np.zeros(shape), np.zeros((_WORKERS, *shape))
        self._last = turns.furthest_behind(_MOVER).reshape(shape)
        ends = shape[1] * np.arange(1, self._size)
        self._collisions = {
            axis: [part % shape[1] for part in np.split(rows, rows[:, 0].searchsorted(ends))]
            for axis, rows in enumerate(self.grid.collisions[1:], 1)
        }

    def race(self, start: Sequence[int]) -> Iterator[tuple[Array, float]]:
        """For each turn: each seat's wins in it, and the chance that the race goes on."""
        players, workers, mass = self.grid.players, range(_WORKERS), self._mass.reshape(self.grid.shape)
        mass[tuple(np.roll(start, _MOVER))] = 1
        calls = [[list(self._calls(mover, worker)) for worker in workers] for mover in range(players)]
        with ThreadPoolExecutor(_WORKERS) as pool:
            for turn in count():
                list(pool.map(_run, calls[turn % players]))
                list(pool.map(self._settle, workers))
                list(pool.map(partial(_turn_axes, self._totals, self._mass), workers))
                yield np.roll(self.grid.take_finished(0, mass), turn % players), float(mass.sum())

    def _calls(self, mover: int, worker: int) -> Iterator[Call]:
        """Those that add a worker's slabs, one turn on, to its total."""
        total, (stayed, *buffers) = self._totals[worker], np.zeros((3, self._mass.shape[1]))
        seats = np.roll(range(self.grid.players), _MOVER - mover)  # by axis
        nobody_advances, purple = self.turns.nobody_advances.transpose(seats), self.turns.solos[mover].colours["purple"]
        for slab in range(worker, self.grid.goal, _WORKERS):
            weights = (purple * nobody_advances[slab]).astype(float, order="C").reshape(-1)
            yield partial(np.multiply, weights, self._mass[slab], stayed)
            yield partial(self._going_back[slab].fill, 0)
            for path in self.turns.paths[mover]:
                yield from self._along(path, seats.tolist(), slab, buffers, stayed, total)
            yield partial(np.add, total[slab], stayed, total[slab])

    def _along(
        self, path: Path, seats: list[int], slab: int, buffers: list[Array], stayed: Array, total: Array
    ) -> Iterator[Call]:
        mass = self._mass[slab]
        if path.last is not None:
            yield partial(_keep_where, self._last[slab], seats.index(path.last), mass, buffers[1])
            mass = buffers[1]
        for number, stage in enumerate(path.stages):
            axis, is_last = seats.index(stage.seat), number == len(path.stages) - 1
            if axis == 0:
                yield partial(_spread, stage.moves[slab], mass, total)
                if stage.back:
                    yield partial(_spread, np.array([stage.back]), mass, self._going_back[slab : slab + 1])
                return
            out, shape = stayed if is_last else buffers[number % 2], (self._size ** (axis - 1), self._size, -1)
            yield stage.forward.call(mass.reshape(shape), out.reshape(shape), is_last)
            yield partial(pass_on, self._collisions[axis][slab], stage.back, mass, out)
            mass = out

    def _settle(self, worker: int) -> None:
        """The collisions on axis 0. They are linear, so one worker can see to all that goes back."""
        back, total = self._going_back.reshape(-1), self._totals[worker].reshape(-1)
        pass_on(self.grid.collisions[0], float(worker == 0), back, total)


def _run(calls: list[Call]) -> None:
    for call in calls:
        call()


@kernel
def _keep_where(last: Array, axis: int, mass: Array, out: Array) -> None:
    for cell in range(len(mass)):
        out[cell] = mass[cell] if last[cell] == axis else 0.0


@kernel
def _spread(chances: Array, mass: Array, total: Array) -> None:
    """Add one slab's mass to every slab, by its chance of getting there."""
    for slab in range(len(chances)):
        chance, target = chances[slab], total[slab]
        if chance:
            for cell in range(len(mass)):
                target[cell] += chance * mass[cell]


@kernel
def _turn_axes(totals: Array, mass: Array, worker: int) -> None:
    """Empty a worker's part of both totals into `mass`, with axis 0 moved to the end."""
    workers, slabs, cells = totals.shape
    turned, end = mass.reshape(cells, slabs), cells * (worker + 1) // workers
    for first in range(cells * worker // workers, end, _CELLS_AT_ONCE):
        for slab in range(slabs):
            one, other = totals[0, slab, first : min(end, first + _CELLS_AT_ONCE)], totals[1, slab, first:]
            for cell in range(len(one)):
                turned[np.uint64(first + cell), slab] = one[cell] + other[cell]
                one[cell] = other[cell] = 0.0
