"""A turn of Heli Hopper as a sum of *paths*, each a few stages in a row."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce

import numpy as np

from playodds.games.heli.exact.grid import Grid, Stage
from playodds.games.heli.game import HeliHopper
from playodds.games.heli.moves import BLACK_ADVANCE, GREEN_FLIGHTS
from playodds.games.heli.pilots import COLOURS, HARD_FLIGHTS, result
from playodds.support.arrays import Array
from playodds.support.kernels import kernel

Distances = Callable[[int], Iterable[tuple[int, Fraction | float]]]

_WORTH_A_THREAD = 150_000


@dataclass(frozen=True)
class Path:
    stages: list[Stage]
    last: int | None = None
    """For white: the path applies where this seat is furthest behind."""


class Flights:
    """One seat's moves on an empty track."""

    def __init__(self, game: HeliHopper, seat: int) -> None:
        self.seat, self.track, self.flyer = seat, np.array(game.track), game._race.flyers[seat]
        self.colours = {colour: float(self.flyer.retried.get(colour, 0)) for colour in COLOURS}

    def advance(self, distances: Distances) -> Array:
        """The matrix of a move, from the distances and their chances on each number."""
        goal = len(self.track)
        moves = np.zeros((goal + 1, goal + 1))
        for number in np.unique(self.track).tolist():
            places = np.flatnonzero(self.track == number)
            for distance, chance in distances(number):
                moves[places, np.minimum(places + distance, goal)] += float(chance)
        moves[goal, goal] = moves[0].sum()
        return moves

    def flight(self, table: Mapping[str, Fraction | float]) -> Stage:
        moves = self.advance(lambda number: ((result(s, number), p) for s, p in table.items() if s != "move"))
        back, places = float(table.get("move", 0)), np.arange(len(self.track))
        moves[places, np.maximum(places - 1, 0)] += back
        moves[-1, -1] += back
        return Stage(self.seat, moves, back)

    @cached_property
    def retried(self) -> Stage:
        return self.flight(self.flyer.retried)

    @cached_property
    def counting(self) -> Stage:
        return Stage(self.seat, self.advance(lambda number: self.flyer.results(number).items()))

    @cached_property
    def single(self) -> Stage:
        """Everything that moves this figure once and no other: no colour, hard flights, magenta and black."""
        table: dict[str, float] = {s: float(p) for s, p in self.flyer.retried.items() if s not in COLOURS}
        for colour in HARD_FLIGHTS:
            for spot, chance in self.flyer.hard[colour].items():
                table[spot] = table.get(spot, 0) + self.colours[colour] * float(chance)
        flight = self.flight(table)
        actions = self.colours["magenta"] * self.advance(self._called)
        actions += self.colours["black"] * self.advance(lambda _: [(BLACK_ADVANCE, 1)])
        return Stage(self.seat, flight.moves + actions, flight.back)

    def _called(self, number: int) -> list[tuple[int, Fraction]]:
        hit, distance = self.flyer.call(number)
        return [(distance, hit), (0, 1 - hit)]

    def results(self) -> set[int]:
        numbers = np.unique(self.track).tolist()
        return {result(spot, number) for spot in self.flyer.once for number in numbers}

    def purple(self, highest: int) -> tuple[Array, Array]:
        """The move when the highest result is `highest`, and by place the chance of falling short of it."""
        numbers, where = np.unique(self.track, return_inverse=True)
        tables = [self.flyer.results(number) for number in numbers.tolist()]
        short = np.array([sum(float(p) for r, p in own.items() if r < highest) for own in tables], float)
        short = np.append(short[where], 0)
        moves = self.advance(lambda number: [(highest, self.flyer.results(number).get(highest, 0))])
        moves[-1, -1] = 0  # each figure moves once, so none starts from the goal
        return moves + np.diag(short), short

    def alone(self) -> Array:
        """Roughly this seat's turn if it flew alone, between the places before the goal."""
        green = np.linalg.matrix_power(self.counting.moves, GREEN_FLIGHTS)
        moves = self.single.moves + self.colours["green"] * green + self.colours["purple"] * self.counting.moves
        return (moves + self.colours["white"] * self.retried.moves)[:-1, :-1]


class Turns:
    """Applies a seat's turn to the mass on a grid, or takes values back through it."""

    def __init__(self, flights: list[Flights], grid: Grid) -> None:
        self.flights, self.grid = flights, grid
        highest = sorted(set().union(*(own.results() for own in flights)) - {0})
        highest *= any(own.colours["purple"] for own in flights)
        purple = [[own.purple(result) for own in flights] for result in highest]
        self._purple = [[Stage(seat, moves) for seat, (moves, _) in enumerate(seats)] for seats in purple]
        # A purple path also lets everybody fall short of its result, which is no outcome and is taken off
        # again here. For the lowest result it is the outcome in which nobody advances.
        self._counted_twice = np.zeros(grid.shape)
        for seats in purple[1:]:
            self._counted_twice -= reduce(np.multiply.outer, [short for _, short in seats])
        if not purple:
            self._counted_twice += 1
        self.paths = [self._paths(own) for own in flights]
        self._last = [self._furthest_behind(own.seat) for own in flights]
        self._scratch: list[Array] = []

    def _paths(self, mover: Flights) -> list[Path]:
        def weighted(colour: str, first: Stage, *rest: Stage) -> list[Stage]:
            chance = mover.colours[colour]
            return [Stage(first.seat, chance * first.moves, chance * first.back), *rest]

        seat, paths = mover.seat, [Path([mover.single])]
        if mover.colours["green"]:
            paths.append(Path(weighted("green", *[mover.counting] * GREEN_FLIGHTS)))
        if mover.colours["white"]:
            paths += [Path(weighted("white", mover.retried, last.retried), last.seat) for last in self.flights]
        if mover.colours["purple"]:
            paths += [Path(weighted("purple", *stages[seat:], *stages[:seat])) for stages in self._purple]
        return paths

    def _furthest_behind(self, mover: int) -> Array:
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
            cells, purple = (self.grid.legal.size, -1), self.flights[mover].colours["purple"]
            _weigh(self._counted_twice.reshape(-1), purple, source.reshape(cells), out.reshape(cells))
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
