"""The length distribution of an explored chain."""

import time
from collections.abc import Iterator

import numpy as np

from playodds.engines.exact.exploration import Graph
from playodds.results.length import MOST_ENTRIES, Table
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import TooLarge
from playodds.support.kernels import kernel

NEGLIGIBLE = 1e-18
DROPPED = 1e-40  # of a state's probability: skipping it keeps a race's cost to its front
MOST_STATES_TO_SQUARE = 500


def table(graph: Graph, finishing: Array, budget: Budget) -> Table:
    """`finishing` is each state's chance that the game ever ends."""
    return Table.walk(_turns(graph, finishing, budget), NEGLIGIBLE)


def _turns(graph: Graph, finishing: Array, budget: Budget) -> Iterator[tuple[float, float]]:
    size, matrix = len(graph.states), graph.matrix
    mass, arriving = np.zeros(size), np.zeros(size)
    active, reached = np.zeros(size, np.int32), np.zeros(size, np.int32)
    mass[0], count = 1, 1
    began = time.monotonic()
    while True:
        count, ended, later = _turn(
            matrix.indptr,
            matrix.indices,
            matrix.data,
            graph.leaving,
            finishing,
            mass,
            arriving,
            active,
            reached,
            count,
        )
        budget.require("The distribution of lengths", seconds=time.monotonic() - began)
        yield ended, later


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
    """Move `mass[k]`, which sits on state `active[k]`, on by one turn."""
    ended, later, found = 0.0, 0.0, 0
    for slot in range(count):
        state = active[slot]
        ended += mass[slot] * leaving[state]
        for edge in range(bounds[state], bounds[state + 1]):
            target, flow = targets[edge], mass[slot] * chances[edge]
            if arriving[target] == 0 and flow > 0:
                reached[found] = target
                found += 1
            arriving[target] += flow
    count = 0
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
