"""A turn of Heli Hopper on the grid, as a sum of *paths*. A path is one way for the turn to go: a few stages in a row.

    turn = single + green * counting^3 + white * sum over seats (mover's flight, then that seat's, where it is last)
           + purple * sum over results h (everybody in turn order: hits h and advances, or falls short and stays)

Each colour stands for its chance. The paths of purple also let *everybody* fall short of h. For the lowest h that is
the outcome in which nobody advances; for the others it is no outcome, and is taken off again.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import reduce

import numpy as np

from playodds.games.heli.exact.grid import Grid, Stage
from playodds.games.heli.exact.solo import BACK, Solo, Steps, Track
from playodds.games.heli.moves import GREEN_FLIGHTS
from playodds.support.arrays import Array
from playodds.support.kernels import kernel

_WORTH_A_THREAD = 150_000


@dataclass(frozen=True)
class Path:
    stages: list[Stage]
    last: int | None = None
    """For white: the path applies only where this seat is the one whom white helps."""
    highest: int = 0
    """For purple: the result by which figures advance."""


class Turns:
    """Applies a seat's turn to the mass on a grid, or takes values back through it."""

    def __init__(self, track: Track, solos: Sequence[Solo], white_helps_last_seat: bool) -> None:
        self.track, self.solos, self.grid = track, solos, Grid(track.goal, len(solos))
        self.white_helps_last_seat, seats = white_helps_last_seat, range(len(solos))
        self._on_white = [self._stage(seat, solos[seat].white) for seat in seats]
        self._results = track.purple_results(solos)
        purple = [[track.purple(solo, highest) for solo in solos] for highest in self._results]
        self._on_purple = [[Stage(seat, own[seat].moves) for seat in seats] for own in purple]
        self.nobody_advances = np.zeros(self.grid.shape) if purple else np.ones(self.grid.shape)
        for own in purple[1:]:
            self.nobody_advances -= reduce(np.multiply.outer, [part.short for part in own])
        self._helped = [seats[-1]] if white_helps_last_seat else seats
        self._last = [] if white_helps_last_seat else [self.furthest_behind(seat) for seat in seats]
        self.paths = [self._paths(seat) for seat in seats]
        self._scratch: list[Array] = []

    def _stage(self, seat: int, steps_on: Callable[[int], Steps]) -> Stage:
        return Stage(seat, self.track.matrix(steps_on), steps_on(0).get(BACK, 0.0))

    def _paths(self, mover: int) -> list[Path]:
        solo = self.solos[mover]

        def weighted(colour: str, first: Stage, *rest: Stage) -> list[Stage]:
            chance = solo.colours[colour]
            return [Stage(first.seat, chance * first.moves, chance * first.back), *rest]

        paths = [Path([self._stage(mover, solo.single)])]
        if solo.colours["green"]:
            paths.append(Path(weighted("green", *[self._stage(mover, solo.counting)] * GREEN_FLIGHTS)))
        for last in self._helped if solo.colours["white"] else ():
            flights = weighted("white", self._on_white[mover], self._on_white[last])
            paths.append(Path(flights, last if self._last else None))
        if solo.colours["purple"]:
            for highest, stages in zip(self._results, self._on_purple, strict=True):
                paths.append(Path(weighted("purple", *stages[mover:], *stages[:mover]), highest=highest))
        return paths

    def furthest_behind(self, mover: int) -> Array:
        """For each cell: that seat, and of equals the first in turn order from the mover."""
        last, lowest = np.full(self.grid.shape, mover, np.uint8), self.grid.axes[mover]
        for seat, _ in self.grid.finishes(mover)[1:]:
            last[np.broadcast_to(self.grid.axes[seat] < lowest, last.shape)] = seat
            lowest = np.minimum(lowest, self.grid.axes[seat])
        return last

    def push(self, mover: int, mass: Array, out: Array) -> None:
        self._sum_paths(self._push_path, mover, mass, out)

    def pull(self, mover: int, values: Array, out: Array) -> None:
        self._sum_paths(self._pull_path, mover, values, out)

    def _sum_paths(self, apply: Callable[..., None], mover: int, source: Array, out: Array) -> None:
        """Two workers take every other path. The split is fixed, so no digit depends on the machine."""
        if not self._scratch or self._scratch[0].shape != source.shape:
            self._scratch = [np.empty_like(source) for _ in range(6)]
        total, copy = self._scratch[:2]

        def first_half() -> None:
            cells, purple = (self.grid.legal.size, -1), self.solos[mover].colours["purple"]
            _weigh(self.nobody_advances.reshape(-1), purple, source.reshape(cells), out.reshape(cells))
            for path in self.paths[mover][1::2]:
                apply(mover, path, source, out, self._scratch[2:4])

        def second_half(source: Array) -> None:
            total.fill(0)
            for path in self.paths[mover][::2]:
                apply(mover, path, source, total, self._scratch[4:])

        if source.size < _WORTH_A_THREAD:
            first_half()
            second_half(source)
        else:
            np.copyto(copy, source)  # pulling writes into the crowded cells of its source
            with ThreadPoolExecutor(1) as pool:
                helper = pool.submit(second_half, copy)
                first_half()
                helper.result()
        out += total

    def _push_path(self, mover: int, path: Path, mass: Array, out: Array, buffers: list[Array]) -> None:
        if path.last is not None:
            mass = np.multiply(mass, self._last[mover] == path.last, out=buffers[1])
        for number, stage in enumerate(path.stages[:-1]):
            self.grid.push(stage, mass, buffers[number % 2], add=False)
            mass = buffers[number % 2]
        self.grid.push(path.stages[-1], mass, out, add=True)

    def _pull_path(self, mover: int, path: Path, values: Array, out: Array, buffers: list[Array]) -> None:
        for number, stage in enumerate(path.stages[:0:-1]):
            self.grid.pull(stage, values, buffers[number % 2], add=False)
            values = buffers[number % 2]
        if path.last is None:
            self.grid.pull(path.stages[0], values, out, add=True)
        else:
            self.grid.pull(path.stages[0], values, buffers[1], add=False)
            cells = self.grid.legal.size, -1
            _add_where(self._last[mover].reshape(-1), path.last, buffers[1].reshape(cells), out.reshape(cells))


@kernel
def _weigh(weights: Array, factor: float, values: Array, out: Array) -> None:
    """numpy is slow at this where the last axis is short."""
    for cell in range(len(weights)):
        for column in range(values.shape[1]):
            out[cell, column] = factor * weights[cell] * values[cell, column]


@kernel
def _add_where(last: Array, seat: int, values: Array, out: Array) -> None:
    for cell in range(len(last)):
        if last[cell] == seat:
            for column in range(values.shape[1]):
                out[cell, column] += values[cell, column]
