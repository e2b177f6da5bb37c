"""Find every state that a game can reach, and the chances between them."""

import math
import struct
import sys
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np
from scipy import sparse

from playodds.model.game import SUM_TOLERANCE, Finished, Game, checked_turn, require_hashable, winning_seats
from playodds.model.keys import name_of
from playodds.support import progress
from playodds.support.arrays import Array, Sparse
from playodds.support.budget import GB, Budget
from playodds.support.collection import seldom_collected
from playodds.support.errors import InputError, TooLarge, shown

# Peak use while exploring and solving, besides the states themselves.
BYTES_PER_STATE = 220
BYTES_PER_TRANSITION = 48
_TRANSITIONS_PER_CHUNK = 30_000  # small enough to stay in the processor's cache


@dataclass(frozen=True)
class Graph:
    """`matrix[i, j]` is the chance of going from state i to j, and `exits[i, k]` that of `endings[k]`."""

    players: int
    states: list[Any]
    matrix: Sparse
    exits: Sparse
    endings: list[tuple[int, ...]]

    @cached_property
    def leaving(self) -> Array:
        """Each state's chance that its turn ends the game."""
        return self.exits @ np.ones(len(self.endings))

    def outcomes(self) -> Sparse:
        """A new array with a column for each state, then one for each ending."""
        return sparse.csr_array(sparse.hstack([self.matrix, self.exits], format="csr"))


def explore(game: Game, budget: Budget, roots: Sequence[Hashable] = (), most_states: float = math.inf) -> Graph:
    """The graph of a game. Its first states are `roots`, or else the start."""
    explorer = _Explorer(game, budget, most_states)
    for root in roots or [game.start()]:
        explorer.add_root(root)
    with seldom_collected(), progress.bar("Exploring states") as advance:
        while explorer.done < len(explorer.states):
            advance(explorer.explore_chunk())
    return explorer.graph()


class _Explorer:
    def __init__(self, game: Game, budget: Budget, most_states: float) -> None:
        self.game, self.budget, self.most_states = game, budget, most_states
        self.states: list[Any] = []
        self.numbers: dict[Any, int] = {}  # endings count down from -1
        self.limit = math.inf
        self.done = self.transitions = self.measured = 0
        self.state_bytes = 0.0
        self.chunk = 16
        self.counts: list[Array] = []
        self.targets: list[Array] = []
        self.chances: list[Array] = []
        self.endings: list[tuple[int, ...]] = []

    def add_root(self, root: Hashable) -> None:
        require_hashable(root, "start() gives")
        if isinstance(root, Finished):
            raise InputError(f"start() gives {root}. Give the state before the first turn.")
        self.numbers[root] = len(self.states)
        self.states.append(root)

    def explore_chunk(self) -> int:
        self._check_budget()
        weights: list[Any] = []
        targets: list[int] = []
        ends: list[int] = []
        turn, numbered, states, limit = self.game.turn, self.numbers.setdefault, self.states, self.limit
        queue = iter(states)  # sees the states that are appended on the way
        queue.__setstate__(self.done)  # type: ignore[attr-defined]
        fresh = len(states)
        try:
            # This loop is most of what a large game costs beyond its own turns, so the checks come after it.
            for state in islice(queue, self.chunk):
                for weight, target in turn(state):
                    if weight:
                        number = numbered(target, fresh)
                        if number is fresh:
                            if type(target) is Finished or target is Finished or fresh > limit:
                                number = self._add_ending(state, target)
                            else:
                                states.append(target)
                                fresh += 1
                        weights.append(weight)
                        targets.append(number)
                ends.append(len(targets))
        except (TypeError, ValueError) as error:
            if not isinstance(error, InputError):
                checked_turn(self.game, state)  # names the mistake, unless it is in the game's own code
            raise
        if not self.done:
            checked_turn(self.game, states[0])
        counts = np.diff(_packed(ends), prepend=0)
        self.chances.append(self._chances(weights, counts))
        self.targets.append(_packed(targets))
        self.counts.append(counts)
        self.done += len(counts)
        self.transitions += len(targets)
        return len(ends)

    def _add_ending(self, state: Any, target: Any) -> int:
        """Also where the budget stops the search, so that even a turn that yields without end is stopped."""
        if target is Finished:
            checked_turn(self.game, state)
        if not isinstance(target, Finished):
            raise self._too_large()
        self.endings.append(winning_seats(target, self.game.players, state))
        self.numbers[target] = -len(self.endings)
        return -len(self.endings)

    def _chances(self, weights: list[Any], counts: Array) -> Array:
        """Weights as probabilities. Any turn that looks unusual goes through the slow, careful check."""
        try:
            with np.errstate(over="ignore"):  # only the sum's type matters
                all_ints = isinstance(weights[0], Integral) and isinstance(sum(weights), Integral)
            chances = _packed(weights, "d")
        except (IndexError, TypeError, OverflowError, struct.error):
            all_ints, chances = False, np.full(len(weights), np.nan)
        owner = np.repeat(np.arange(len(counts)), counts)
        totals = np.bincount(owner, np.where(chances > 0, chances, np.nan), len(counts))
        fine = np.isfinite(totals) & (totals > 0)
        if not all_ints and not (whole := abs(totals - 1) <= SUM_TOLERANCE).all():
            inexact = np.fromiter((type(weight) is not int for weight in weights), bool, len(weights))
            fine &= whole | (np.bincount(owner, inexact, len(counts)) == 0)
        chances = chances / np.where(fine, totals, 1)[owner]
        ends = np.cumsum(counts)
        for row in np.flatnonzero(~fine):
            state = self.states[self.done + row]
            checked = [float(chance) for chance, _ in checked_turn(self.game, state)]
            if len(checked) != counts[row]:
                raise InputError(f"The turn from state {shown(state)} differs between calls. Roll no dice in it.")
            chances[ends[row] - counts[row] : ends[row]] = checked
        return chances

    def _check_budget(self) -> None:
        fresh = len(self.states) - self.measured
        sample = self.states[self.measured :: max(1, fresh // 3)]
        size = sum(map(_deep_size, sample)) / max(1, len(sample))
        self.state_bytes += fresh * (size + BYTES_PER_STATE)
        self.measured = len(self.states)
        spare = self.budget.bytes - self.state_bytes - self.transitions * BYTES_PER_TRANSITION
        if spare < 0:
            raise self._too_large()
        self.limit = min(self.most_states, self.measured + spare / (size + BYTES_PER_STATE))
        branching = max(1.0, self.transitions / max(1, self.done))
        # Chunks grow slowly and shrink for big states, so that a state that swells is measured in time.
        affordable = min(_TRANSITIONS_PER_CHUNK, self.budget.bytes / 200 / (size + 1)) / branching
        self.chunk = max(1, int(min(2 * self.chunk, affordable)))

    def _too_large(self) -> TooLarge:
        found = f"{name_of(self.game)} has more than {len(self.states) - 1:,} states"
        if len(self.states) > self.most_states:
            return TooLarge(
                f"{found}, which would take too long this way. "
                "Add --insist (in Python, insist=True) to wait for it, or simulate."
            )
        return TooLarge(
            f"{found}, perhaps endlessly many, and has used up the budget of {self.budget.bytes / GB:.3g} GB. "
            "Raise it with --memory (in Python, memory=), or simulate."
        )

    def graph(self) -> Graph:
        self.numbers = {}
        size = len(self.states)
        targets, chances = np.concatenate(self.targets), np.concatenate(self.chances)
        bounds = np.append(0, np.cumsum(np.concatenate(self.counts)))
        self.targets, self.chances = [], []
        over = np.flatnonzero(targets < 0)
        sources = np.searchsorted(bounds, over, "right") - 1
        exits = sparse.csr_array((chances[over], (sources, -1 - targets[over])), (size, len(self.endings)))
        chances[over] = targets[over] = 0
        matrix = sparse.csr_array((chances, targets, bounds.astype(np.int32)), (size, size))
        matrix.eliminate_zeros()
        matrix.sum_duplicates()
        return Graph(int(self.game.players), self.states, matrix, exits, self.endings)


def _packed(numbers: list[Any], kind: str = "i") -> Array:
    """Several times as fast as np.array."""
    return np.frombuffer(struct.pack(f"{len(numbers)}{kind}", *numbers), kind)


def _deep_size(state: Any, depth: int = 4) -> float:
    if type(state) is int and -6 < state < 257:  # Python shares these
        return 0
    size = sys.getsizeof(state)
    if isinstance(state, tuple | frozenset):
        parts = state
    elif hasattr(state, "__dict__") and not isinstance(state, type):
        parts, size = tuple(vars(state).values()), size + 100
    else:
        parts = tuple(getattr(state, name, 0) for name in getattr(state, "__slots__", ()))
    sample = [_deep_size(part, depth - 1) for part in islice(parts, 8 if depth else 0)]
    return size + (sum(sample) * len(parts) / len(sample) if sample else 0)
