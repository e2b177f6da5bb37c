"""Follow a race on a grid too large for the processor's cache, by *slabs*: all cells with one place on axis 0.

The axes turn with the game. The mover is always on axis 1, and the seat that moved before on axis 0. A turn has two
halves. The first takes each slab through the mover's own flights. The second puts together each slab of the next turn,
which has the mover on one place: there the others move, on purple and on white. Each slab is one worker's, so no digit
depends on the machine.

The grids have the shape (slabs, the mover's places, other cells).
"""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import count

import numpy as np
from scipy import sparse

from playodds.games.heli.exact.grid import Stage, pass_on
from playodds.games.heli.exact.mixer import Call
from playodds.games.heli.exact.purple import Purple, collisions_by_plane
from playodds.games.heli.exact.region import Region
from playodds.games.heli.exact.turn import Turns
from playodds.support.arrays import Array

_MOVER = 1  # the axis
_NEIGHBOURS = 7  # the most places that go through purple together
MOST_WORKERS = 8  # calls are short, so more would wait for the interpreter

Race = Iterator[tuple[Array, float, Array]]


class Slabs:
    def __init__(self, turns: Turns) -> None:
        self.turns, self.grid = turns, turns.grid
        size = self.grid.goal + 1
        self.moved, *self.masses = (_aligned_zeros(size, size, self.grid.legal.size // size**2) for _ in range(3))
        self.tallies = np.zeros((size, self.grid.players))  # by slab, from `_tally`
        last, cells = turns.furthest_behind(_MOVER).reshape(self.moved.shape), self.moved[0].size
        self.mover_is_last = [Region(slab == _MOVER, cells // size, size) for slab in last]
        self.collisions = {
            axis: [part % cells for part in np.split(rows, rows[:, 0].searchsorted(cells * np.arange(1, size)))]
            for axis, rows in enumerate(self.grid.collisions[1:], 1)
        }
        self.collisions_by_plane = collisions_by_plane(self.grid)
        self.helped = {
            axis: self._helped(axis or _MOVER, (last[:, -1] == axis).ravel() | turns.white_helps_last_seat)
            for axis in range(self.grid.players)
            if axis != _MOVER
        }

    def _helped(self, axis: int, mask: Array) -> tuple[Region, list[Array]]:
        """Where white helps the figure on this axis, and by slab its collisions when only those cells move."""
        size, collisions = self.grid.goal + 1, [rows.copy() for rows in self.collisions[axis]]
        for rows in collisions:
            rows[:, 3] = np.where(mask[rows[:, 3]], rows[:, 3], rows[:, 0])  # a crowded cell holds nothing to go back
        return Region(mask, size ** (self.grid.players - 1 - axis), size), collisions

    def race(self, start: Sequence[int]) -> Race:
        """For each turn: each seat's wins in it, the chance that the race goes on, and the mass, which will change."""
        players, movers = self.grid.players, [_Mover(self, seat) for seat in range(self.grid.players)]
        workers = min(MOST_WORKERS, os.cpu_count() or 1)
        size, cells = self.moved.shape[1:]
        buffers = [_aligned_zeros(3, size, cells) for _ in range(workers)]
        groups = np.array_split(range(size), min(size, workers * math.ceil(size / (workers * _NEIGHBOURS))))

        @cache  # a turn is thousands of calls of kernels, on the same arrays again and again
        def calls(seat: int, source: int) -> list[list[list[Call]]]:
            mass, after, mover = self.masses[source], self.masses[1 - source], movers[seat]
            halves: list[tuple[Callable[..., Iterator[Call]], Sequence[int | Array]]]
            halves = [(mover.first_half, range(size - 1)), (mover.second_half, groups)]
            return [
                [
                    [call for part in parts[worker::workers] for call in half(part, mass, after, own)]
                    for worker, own in enumerate(buffers)
                ]
                for half, parts in halves
            ]

        self.masses[0].reshape(self.grid.shape)[tuple(np.roll(start, _MOVER))] = 1
        with ThreadPoolExecutor(workers) as pool:
            for turn in count():
                for half in calls(turn % players, turn % 2):
                    list(pool.map(_run, half))
                *others_won, running = self.tallies[:-1].sum(axis=0)
                won = np.roll([self.tallies[-1].sum(), *others_won], turn % players)
                yield won, float(running), self.masses[1 - turn % 2]


class _Mover:
    """Lists the calls of one seat's turn, which take `mass` to `after`.

    Between the halves, `Slabs.moved` holds what is done, and `after` what waits for another's flight on white.
    Both have the mover's place first.
    """

    def __init__(self, slabs: Slabs, seat: int) -> None:
        self._slabs, self._collisions, turns = slabs, slabs.collisions[_MOVER], slabs.turns
        seats = np.roll(range(turns.grid.players), _MOVER - seat).tolist()  # by axis
        # It depends only on the numbers that the figures stand on, so slabs share it.
        _, examples, self._kinds = np.unique(turns.track.numbers, return_index=True, return_inverse=True)
        nobody_advances = turns.solos[seat].colours["purple"] * turns.nobody_advances.transpose(seats)[examples]
        self._nobody_advances = np.ascontiguousarray(nobody_advances).reshape(-1, *slabs.moved.shape[1:])
        purple = [path for path in turns.paths[seat] if path.highest]
        self._purple = Purple(purple, slabs.collisions_by_plane) if purple else None
        self._alone: list[list[Stage]] = []
        self._white: Stage | None = None  # the mover's flight before another's
        self._twice: tuple[sparse.csr_array, Stage] | None = None  # both flights, where the mover is last
        self._helped: list[tuple[Region, list[Array], sparse.csr_array, float]] = []
        for path in (path for path in turns.paths[seat] if not path.highest):
            first, final = path.stages[0], path.stages[-1]
            if final.seat != seat:
                self._white = first
                self._helped.append((*slabs.helped[seats.index(final.seat)], sparse.csr_array(final.moves), final.back))
            elif path.last is None:
                self._alone.append(path.stages)
            else:
                self._twice = sparse.csr_array(first.moves), final

    def first_half(self, slab: int, mass: Array, after: Array, buffers: Array) -> Iterator[Call]:
        mass, (flown, part, moved) = mass[slab], buffers
        yield partial(np.multiply, self._nobody_advances[self._kinds[slab]], mass, moved)
        for stages in self._alone:
            source = mass
            for number, stage in enumerate(stages[:-1]):
                yield from self._fly(stage, slab, source, buffers[number % 2], add=False)
                source = buffers[number % 2]
            yield from self._fly(stages[-1], slab, source, moved, add=True)
        if self._twice:
            yield partial(part.fill, 0)
            yield self._slabs.mover_is_last[slab].call(self._twice[0], mass, part)
            yield _passing_on(self._collisions[slab], 0.0, mass, part)
            yield from self._fly(self._twice[1], slab, part, moved, add=True)
        yield partial(np.copyto, self._slabs.moved[:, slab], moved)
        if self._white:  # it does not change who is last of the others, so their paths share it
            yield from self._fly(self._white, slab, mass, flown, add=False)
            if self._twice:  # where the mover was last, that flight has been made
                yield partial(np.subtract, flown, part, flown)
            yield partial(np.copyto, after[:, slab], flown)

    def second_half(self, places: Array, mass: Array, after: Array, buffers: Array) -> Iterator[Call]:
        """Here the seat from axis 0 stands where the mover did, and so has the mover's collisions."""
        if self._purple:
            yield self._purple.call(mass, places, self._slabs.moved, buffers[0])
        for place in places:
            total, waiting = self._slabs.moved[place], after[place]
            if self._purple:
                yield _passing_on(self._collisions[place], 0.0, total, total)
            for region, collisions, moves, back in self._helped:
                yield region.call(moves, waiting, total)
                yield _passing_on(collisions[place], back, waiting, total)
            yield partial(np.copyto, waiting.reshape(total.T.shape), total.T)
            yield partial(_tally, waiting.reshape(self._slabs.grid.shape[1:]), self._slabs.tallies[place])
            yield partial(total[-1].fill, 0)  # the first half, which writes the rest anew, has no slab at the goal

    def _fly(self, stage: Stage, slab: int, mass: Array, out: Array, add: bool) -> Iterator[Call]:
        yield stage.forward.call(mass[None], out[None], add)
        yield _passing_on(self._collisions[slab], stage.back, mass, out)


def _passing_on(collisions: Array, back: float, before: Array, mass: Array) -> Call:
    return partial(pass_on, collisions, back, before.reshape(-1), mass.reshape(-1))


def _run(calls: list[Call]) -> None:
    for call in calls:
        call()


def _tally(slab: Array, out: Array) -> None:
    """Clear what is at the goal on each axis in turn, and note its chance; last, that of the rest."""
    for axis in range(slab.ndim):
        at_goal = slab.swapaxes(0, axis)[-1]
        out[axis] = at_goal.sum()
        at_goal.fill(0)
    out[-1] = slab.sum()


def _aligned_zeros(*shape: int) -> Array:
    """Beginning with a line of the cache, so that vectors do not straddle two."""
    cells = np.prod(shape)
    spare = np.zeros(cells + 8)
    return spare[-spare.ctypes.data % 64 // 8 :][:cells].reshape(shape)
