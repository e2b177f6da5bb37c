"""The length distribution of an explored chain."""

import itertools
import math
import time
from collections import deque
from collections.abc import Iterator

import numpy as np

from playodds.engines.exact.exploration import Graph
from playodds.results.length import MOST_ENTRIES, Table
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import TooLarge
from playodds.support.kernels import kernel

NEGLIGIBLE = 1e-18
DROPPED = 1e-40  # of a state's probability: skipping it keeps a race's cost to its front
MOST_STATES_TO_SQUARE = 500
_ROUNDS = 60  # turns: whole rounds for 1 to 6 players
_MANY_STATES, _SETTLED, _SETTLED_PART = 2000, 1e-13, 1e-6


def table(graph: Graph, finishing: Array, budget: Budget) -> Table:
    """`finishing` (states,) is the chance that the game ever ends."""
    return Walk(graph, finishing, budget).table()


class Walk:
    """Moves the probability on turn by turn, as far as it is asked for."""

    def __init__(self, graph: Graph, finishing: Array, budget: Budget) -> None:
        self.graph, self.finishing, self.budget = graph, finishing, budget
        self.pmf, self.later, self.over = [0.0], 1.0, 0.0
        self._turns, self._seconds = self._moved(), 0.0

    def head(self, part: float) -> Array:
        """The chance of each length, until a `part` of all games is over."""
        self._go_on(part)
        return np.array(self.pmf)

    def table(self) -> Table:
        self._go_on(math.inf)
        return Table(np.array(self.pmf), self.later)

    def _go_on(self, part: float) -> None:
        began, work = time.monotonic() - self._seconds, "The distribution of lengths"
        with progress.bar("Following the game turn by turn") as advance:
            while self.over <= part and self.later > NEGLIGIBLE and len(self.pmf) < MOST_ENTRIES:
                self.budget.require(work, seconds=self._seconds)
                ended, self.later = next(self._turns)
                self.pmf.append(ended)
                self.over, self._seconds = self.over + ended, time.monotonic() - began
                progress.expect(work, 2 * self._seconds, at_least=True)
                advance(1)

    def _moved(self) -> Iterator[tuple[float, float]]:
        """For each turn, the chance that it ends the game, and that a later one does."""
        size, matrix = len(self.graph.states), self.graph.matrix
        edges = (part.astype(np.int32, copy=False).view(np.uint32) for part in (matrix.indptr, matrix.indices))
        chain = *edges, matrix.data, self.graph.leaving, self.finishing
        mass, arriving = np.zeros(size), np.zeros(size)
        before: Array = np.zeros(size)
        active, reached = np.zeros(size, np.uint32), np.zeros(size + 1, np.uint32)
        mass[0], count, recent = 1, 1, deque[tuple[float, float]](maxlen=_ROUNDS)
        for turn in itertools.count(1):
            count, ended, later = _turn(*chain, mass, arriving, active, reached, count)
            recent.append((ended, later))
            yield ended, later
            if turn % _ROUNDS == 0 and count > _MANY_STATES:
                now = np.bincount(active[:count], mass[:count] * self.finishing[active[:count]], size)
                if fading := _fading(before, now):
                    for times in itertools.count(1):
                        yield from ((ended * fading**times, later * fading**times) for ended, later in recent)
                before = now


def _fading(before: Array, now: Array) -> float:
    """The factor by which the probability has shrunk, if it has kept its shape and so will go on like that; else 0.

    With now = factor * before + error, all later chances together are off by at most |error| / (1 - factor).
    """
    if not now.sum() < before.sum():
        return 0.0
    factor = float(now.sum() / before.sum())
    error = abs(now - factor * before).sum() / (1 - factor)
    return factor if error < min(_SETTLED, _SETTLED_PART * now.sum()) else 0.0


@kernel
def _turn(
    bounds: Array,
    targets: Array,
    chances: Array,
    leaving: Array,
    finishing: Array,
    mass: Array,
    arriving: Array,
    active: Array,
    reached: Array,
    count: int,
) -> tuple[int, float, float]:
    """Move `mass[k]`, which sits on state `active[k]`, on by one turn, for k below `count`.

    Return the new count, the chance of ending in this turn, and that of ending later. `arriving` is all 0 before and
    after, and `reached` is room to work in.
    """
    ended, later, found, one = 0.0, 0.0, np.uint64(0), np.uint64(1)  # unsigned, so numba tests for no negative index
    for slot in range(count):
        state, amount = active[slot], mass[slot]
        ended += amount * leaving[state]
        edge = np.uint64(bounds[state])
        while edge < bounds[state + one]:
            target, flow = targets[edge], amount * chances[edge]
            reached[found] = target  # kept only if it is new, which spares a branch that no processor could predict
            found += np.uint64((arriving[target] == 0) & (flow > 0))
            arriving[target] += flow
            edge += one
    count = 0
    if found > len(arriving) // 16:  # in order, the next turn reads its memory straight through
        found = np.uint64(0)
        for state in range(len(arriving)):
            reached[found] = state
            found += np.uint64(arriving[state] > 0)
    for state in reached[:found]:
        if arriving[state] * finishing[state] > DROPPED:
            later += arriving[state] * finishing[state]
            active[count], mass[count] = state, arriving[state]
            count += 1
        arriving[state] = 0
    return count, ended, later


class Powers:
    """Jumps to any turn of a small chain by repeated squaring."""

    def __init__(self, graph: Graph, finishing: Array) -> None:
        if len(graph.states) > MOST_STATES_TO_SQUARE:
            raise TooLarge(f"The length is known for the first {MOST_ENTRIES - 1:,} turns only.")
        self.finishing = finishing
        self.leaving = graph.leaving
        self.powers = [graph.matrix.toarray()]
        self.left = self.leaving  # the chance of ending within the last power's turns

    def ends_at(self, turns: int) -> float:
        return float(self._after(turns - 1) @ self.leaving)

    def ends_after(self, turns: int) -> float:
        return float(self._after(turns) @ self.finishing)

    def _after(self, turns: int) -> Array:
        mass = np.eye(1, len(self.leaving))[0]
        for bit in range(turns.bit_length()):
            if bit == len(self.powers):
                self._square()
            if turns >> bit & 1:
                mass = mass @ self.powers[bit]
        return mass

    def _square(self) -> None:
        power = self.powers[-1]
        self.left = self.left + power @ self.left
        square = power @ power
        # Rounding would soon outgrow a tiny chance of ending, so rows are made to sum to 1 with it.
        total = square.sum(axis=1) + self.left
        self.left = self.left / total
        self.powers.append(square / total[:, None])
