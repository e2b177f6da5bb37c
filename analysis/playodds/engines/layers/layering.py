"""Guess how a script folds and falls into layers, and explore one layer while checking the guess in every position."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from playodds.engines.graph.graph import Graph
from playodds.engines.graph.policy_table import keys_of
from playodds.engines.jit.explore.assembly import Assembly
from playodds.engines.jit.explore.chunks import TO_EXIT, Chunk, ChunkExplorer, narrowed
from playodds.engines.jit.explore.explorer import fill
from playodds.engines.jit.explore.limits import Sizes
from playodds.engines.jit.explore.odometer import TO_POSITION
from playodds.engines.jit.translation import GaveUp, Translation
from playodds.engines.layers.measure import Measure, Steps
from playodds.engines.layers.symmetry import Symmetry, guesses
from playodds.model.scripts.referee import set_up
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.turn import Script
from playodds.model.sides import Sides
from playodds.support.arrays import Array
from playodds.support.kernels import kernel

_GAMES, _MOST_CALLS, _MOST_NUMBERS = 100, 1000, 3e6  # of the sample
_CALLS_FOR_TRENDS = 12
_MOST_IDLE = 5  # calls in a row in which none of its games is anywhere new
_POSITIONS_TO_COMPARE = 500
_MOST_OUTCOMES = 1_000_000  # of a chunk


class Unfit(Exception):
    """This game needs its whole graph."""


class Unlike(Exception):
    """The seats are not alike after all."""


class Falls(Exception):
    """The measure falls in some of these steps."""

    def __init__(self, steps: Steps) -> None:
        self.steps = steps


@dataclass(frozen=True, eq=False)
class Layering:
    symmetry: Symmetry
    measure: Measure

    @property
    def is_useful(self) -> bool:
        return self.symmetry.shifts > 1 or not self.measure.is_constant


@dataclass(frozen=True, eq=False)
class LayerGraph:
    graph: Graph
    """Its last endings stand for the exits, and have no winners."""
    exits: Array
    """The folded positions that it leads to in later layers."""

    @property
    def endings(self) -> list[tuple[int, ...]]:
        """The true ones."""
        return self.graph.endings[: len(self.graph.endings) - len(self.exits)]


@dataclass(frozen=True, eq=False)
class Rules:
    """A compiled script whose positions are flat."""

    game: Script
    strategies: Strategies
    translation: Translation

    @property
    def start(self) -> Array:
        return narrowed(np.array([self.translation.start]))

    @cached_property
    def sample(self) -> Steps:
        return self._steps(_MOST_CALLS)

    def _steps(self, most_calls: int) -> Steps:
        """Every step from the positions of a few games, which take any step alike that does not end them."""
        explorer, dice = _FlatExplorer(self, np.zeros(1, np.uint8)), np.random.default_rng(0)
        positions, found, seen = np.repeat(self.start, _GAMES, axis=0), list[Steps](), set[int]()
        idle = numbers = 0
        while len(positions) and len(found) < most_calls and numbers < _MOST_NUMBERS and idle < _MOST_IDLE:
            chunk, keys = explorer.explore(positions.astype(np.int64), 64 * _GAMES), keys_of(positions).tolist()
            calls, outcomes = _steps_in(chunk)
            is_new = np.array([key not in seen for key in keys])[calls]
            seen.update(keys)
            found.append(Steps(positions[calls[is_new]], chunk.outcomes[outcomes[is_new]]))
            idle, numbers = 0 if is_new.any() else idle + 1, numbers + found[-1].after.size
            ways = np.bincount(calls, minlength=len(positions))
            positions = chunk.outcomes[outcomes[(np.cumsum(ways) - ways)[ways > 0] + dice.integers(ways[ways > 0])]]
        if not numbers:
            raise Unfit
        return Steps.joined(found)

    def guessed(self) -> Layering:
        symmetries = self._symmetries(self.sample.after)
        return self.layering(next(filter(self._seems_to_hold, symmetries), None), [self.sample])

    def only_folded(self) -> Layering:
        """A single layer, which takes no guess. Raises Unfit unless the script's text shows that seats are alike."""
        for symmetry in self._symmetries(self.start):
            if symmetry.is_proved:
                return Layering(symmetry, Measure.constant(symmetry, self._steps(_CALLS_FOR_TRENDS)))
        raise Unfit

    def layering(self, symmetry: Symmetry | None, steps: list[Steps]) -> Layering:
        """With a measure that falls in none of these steps."""
        symmetry = symmetry or Symmetry.none(len(self.translation.start))
        return Layering(symmetry, Measure.guessed(set_up(self.game)[0], symmetry, Steps.joined(steps)))

    def _symmetries(self, positions: Array) -> list[Symmetry]:
        players, sides = self.game.players, {frozenset(seats) for seats in Sides.of(self.game).seats}
        sides_move_up = sides == {frozenset((seat + 1) % players for seat in seats) for seats in sides}
        if players == 1 or not sides_move_up or len({each.needs_solver for each in self.strategies}) > 1:
            return []
        return list(guesses(self.game, self.strategies, positions))

    def _seems_to_hold(self, symmetry: Symmetry) -> bool:
        positions = self.sample.before[:: len(self.sample.before) // _POSITIONS_TO_COMPARE + 1].astype(np.int64)
        explorer, room = _FlatExplorer(self, np.zeros(1, np.uint8)), 64 * len(positions)
        try:
            explorer.require_alike(symmetry, positions, explorer.explore(positions, room), room)
        except Unlike:
            return False
        return True

    def explore(
        self, layering: Layering, starts: Array, floor: int, top: int, check: Callable[[Sizes], None] | None = None
    ) -> LayerGraph:
        """All that follows these folded positions while the measure is above `floor` and at most `top`.

        `check` is for the first time. It sees the graph grow, and the seats are compared. Raises Unlike and Falls.
        """
        assembly = Assembly(starts, starts.shape[1], exactly=False)
        fill(assembly, partial(_LayerExplorer, self, layering, floor, top, bool(check)), check or (lambda sizes: None))
        return LayerGraph(assembly.graph(), assembly.exits.copy())

    def calls(self, positions: Array) -> LayerGraph:
        """The graph of these calls, whose outcomes are all exits. Nothing is folded, and choices have their keys."""
        assembly = Assembly(positions, positions.shape[1], exactly=False)
        given = assembly.positions.astype(np.int64)
        chunk = _FlatExplorer(self, np.zeros(1, np.uint8)).explore(given, 64 * len(given) + 1024)
        leaving = np.where(chunk.targets & 3 == TO_POSITION, chunk.targets + TO_EXIT, chunk.targets)
        assembly.add(replace(chunk, outcomes=chunk.outcomes[:0], exits=chunk.outcomes, targets=leaving))
        return LayerGraph(assembly.graph(), assembly.exits)


class _FlatExplorer(ChunkExplorer):
    def __init__(self, rules: Rules, stop: Array) -> None:
        super().__init__(rules.translation, rules.strategies, stop, _require_few)

    def explore(self, positions: Array, room: int) -> Chunk:
        chunk = super().explore(positions, room)
        if chunk.outcomes.shape[1] > positions.shape[1]:
            raise Unfit
        return chunk

    def require_alike(self, symmetry: Symmetry, positions: Array, chunk: Chunk, room: int) -> None:
        """Run these calls as seen from every other seat. No game may come there, so the script may even fail."""
        ours = symmetry.fingerprints(chunk, 0)
        for seat in range(1, symmetry.shifts):
            try:
                theirs = _FlatExplorer.explore(self, symmetry.seen_from(positions, seat), room)
            except (GaveUp, Unfit):
                raise Unlike from None
            if (symmetry.fingerprints(theirs, symmetry.shifts - seat) != ours).any():
                raise Unlike


class _LayerExplorer(_FlatExplorer):
    def __init__(self, rules: Rules, layering: Layering, floor: int, top: int, compares: bool, stop: Array) -> None:
        super().__init__(rules, stop)
        self._layering, self._floor, self._top, self._compares = layering, floor, top, compares

    def explore(self, positions: Array, room: int) -> Chunk:
        symmetry, chunk = self._layering.symmetry, super().explore(positions, room)
        if self._compares and not symmetry.is_proved:
            self.require_alike(symmetry, positions, chunk, room)
        folded, shifts = symmetry.folded(chunk.outcomes)
        measures = self._layering.measure.of(folded)
        if (measures <= self._floor).any():
            calls, outcomes = _steps_in(chunk)
            raise Falls(Steps(positions[calls], chunk.outcomes[outcomes]))
        leaves, count = measures > self._top, symmetry.shifts
        parted, renumbered = np.empty_like(folded), np.empty(len(folded), np.uint32)
        staying = len(folded) - np.count_nonzero(leaves)
        _lead_on(chunk.targets, chunk.codes, folded, leaves, staying, shifts, count, parted, renumbered)
        labels = np.column_stack([chunk.labels.repeat(count, axis=0), np.tile(np.arange(count), len(chunk.labels))])
        keys: dict[str, Any] = {"choice_keys": chunk.choice_keys[:0], "choice_nodes": chunk.choice_nodes[:0]}
        return replace(chunk, outcomes=parted[:staying], exits=parted[staying:], labels=labels, **keys)


def _require_few(outcomes: int, memory: float) -> None:
    if outcomes > _MOST_OUTCOMES:
        raise Unfit


def _steps_in(chunk: Chunk) -> tuple[Array, Array]:
    """For each edge to a position: the number of its call, and of its outcome."""
    edges = np.flatnonzero(chunk.targets & 3 == TO_POSITION)
    return chunk.bounds[chunk.roots].searchsorted(edges, "right"), chunk.targets[edges] >> 2


@partial(kernel, allocates=False)
def _lead_on(
    targets: Array,
    codes: Array,
    folded: Array,
    leaves: Array,
    staying: int,
    shifts: Array,
    count: int,
    parted: Array,
    renumbered: Array,
) -> None:
    """Put the outcomes that stay before the exits. Edges are changed to match, with `count` codes for a label."""
    exits = 0
    for row in range(len(folded)):
        place = staying + exits if leaves[row] else row - exits
        for column in range(folded.shape[1]):
            parted[place, column] = folded[row, column]
        renumbered[row] = 4 * exits + TO_EXIT if leaves[row] else 4 * place + TO_POSITION
        exits += leaves[row]
    for edge in range(len(targets)):
        codes[edge] *= count
        if targets[edge] & 3 == TO_POSITION:
            codes[edge] += shifts[targets[edge] >> 2]
            targets[edge] = renumbered[targets[edge] >> 2]
