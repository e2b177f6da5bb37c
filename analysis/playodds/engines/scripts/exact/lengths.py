"""The distribution of a script's length in turns. Many edges can lie within one turn."""

import math
import time
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy import sparse

from playodds.engines.exact import chain_length
from playodds.engines.exact.components import Components, accumulate
from playodds.engines.exact.exploration import Graph
from playodds.engines.scripts.exact.backward import Backward, matrix_of
from playodds.engines.scripts.exact.flow import Flow
from playodds.engines.scripts.exact.ordering import OrderedGraph
from playodds.results.length import Length
from playodds.results.length_table import LISTED_TAIL, MOST_ENTRIES, Table
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import TooLarge
from playodds.support.kernels import kernel

_MANY_EDGES = 1_000_000  # beyond which the table stops as early as it may
_MOST_SWEEPS_IN_A_TURN = 20_000
_LEFT_IN_A_TURN = 1e-17


def length_of(graph: OrderedGraph, flow: Flow, mean: Any, unfinished: float, budget: Budget) -> Length:
    turns = _Turns(graph, flow, unfinished, budget)
    return Length(
        lambda: turns.table,
        mean=mean,
        endless=unfinished,
        variance=turns.variance,
        longest=None if turns.are_bounded else partial(float, math.inf),
        far=lambda: chain_length.Powers(*turns.whole_turns),
    )


class _Turns:
    def __init__(self, graph: OrderedGraph, flow: Flow, unfinished: float, budget: Budget) -> None:
        self.graph, self.flow, self.unfinished, self.budget = graph, flow, unfinished, budget
        self.are_bounded = not any(map(self._repeats_turns, np.flatnonzero(graph.loops).tolist()))

    def _repeats_turns(self, block: int) -> bool:
        graph = self.graph
        first, last = graph.blocks[block : block + 2]
        edges = slice(graph.bounds[first], graph.bounds[last])
        return bool((graph.ends_turn[graph.codes[edges]] & (graph.targets[edges] >= first)).any())

    @cached_property
    def table(self) -> Table:
        if self.flow.is_slow and len(self.graph.roots) <= chain_length.MOST_STATES_TO_SQUARE:
            return chain_length.table(*self.whole_turns, self.budget)
        negligible = LISTED_TAIL / 10 if len(self.graph.targets) > _MANY_EDGES else chain_length.NEGLIGIBLE
        return Table.walk(self._walk(), 0.0 if self.are_bounded else negligible).without_endless(self.unfinished)

    def variance(self) -> float:
        if self.flow.is_slow or self.flow.turns > MOST_ENTRIES / 100 or self.table.tail >= LISTED_TAIL:
            return Backward(self.graph, self.budget).variance_of_turns()
        return float(self.table.pmf @ (np.arange(len(self.table.pmf)) - self.flow.turns) ** 2)

    def _walk(self) -> Iterator[tuple[float, float]]:
        """For each turn, the chance that it ends the game, and that the game goes on outside a trap."""
        graph, endings, began = self.graph, len(self.graph.endings), time.monotonic()
        edges = graph.bounds, graph.targets, graph.codes, graph.chances, graph.ends_turn, graph.by_node(graph.traps)
        mass = np.zeros((2, len(graph.owners)))
        mass[0, graph.start], low, high, now = 1, graph.start, graph.start, 0
        with progress.bar("Following the game turn by turn") as advance:
            while True:
                low, high, later = _turn(*edges, mass, now, endings, low, high)
                if later < 0:
                    raise TooLarge("The distribution of lengths is out of reach: one turn can go on for too long.")
                now = 1 - now
                ended, mass[now, :endings] = mass[now, :endings].sum(), 0
                self.budget.require("The distribution of lengths", seconds=time.monotonic() - began)
                advance(1)
                yield ended, later

    @cached_property
    def whole_turns(self) -> tuple[Graph, Array]:
        """For a small game: the chain whose step is a whole turn, and each state's chance of ever ending."""
        graph, endings = self.graph, len(self.graph.endings)
        if len(graph.roots) > chain_length.MOST_STATES_TO_SQUARE:
            raise TooLarge(f"The length is known for the first {MOST_ENTRIES - 1:,} turns only.")
        chances, ends_turn = graph.chances[graph.codes], graph.ends_turn[graph.codes]
        within, across = matrix_of(graph, chances * ~ends_turn), matrix_of(graph, chances * ends_turn)
        arrivals = across[:, np.append(np.arange(endings), graph.roots)].toarray(order="C")
        accumulate(within, Components(within), across.sum(axis=1), arrivals, np.zeros(arrivals.shape[1]), self.budget)
        exits, matrix = map(sparse.csr_array, np.hsplit(arrivals[graph.roots], [endings]))
        finishing = Backward(graph, self.budget).totals((np.arange(len(arrivals)) < endings)[:, None].astype(float))
        return Graph(0, graph.roots.tolist(), matrix, exits, graph.endings), finishing[graph.roots, 0]


@kernel
def _turn(
    bounds: Array,
    targets: Array,
    codes: Array,
    chances: Array,
    ends_turn: Array,
    trapped: Array,
    mass: Array,
    now: int,
    endings: int,
    low: int,
    high: int,
) -> tuple[int, int, float]:
    """Move the probability in `mass[now]`, which lies on the nodes `low` to `high`, into the other row.

    Return where it lies there, and how much of it is not on an ending: -1 if the turn would not end.
    """
    one, current, following = np.uint64(1), mass[now], mass[1 - now]
    next_low, next_high, later, moved = len(trapped), 0, 0.0, 0.0
    for _ in range(_MOST_SWEEPS_IN_A_TURN):
        node, behind, high = high, 0.0, 0
        while node >= low:
            amount = current[np.uint64(node)]
            if amount != 0:
                current[np.uint64(node)] = 0
                if amount > 1e-300 and not trapped[np.uint64(node)]:
                    edge, end = np.uint64(bounds[np.uint64(node)]), bounds[np.uint64(node) + one]
                    while edge < end:
                        target, part = targets[edge], amount * chances[codes[edge]]
                        if ends_turn[codes[edge]]:
                            following[target] += part
                            moved += part
                            if target >= endings:
                                later += part
                                next_low, next_high = min(next_low, target), max(next_high, target)
                        else:
                            current[target] += part
                            low = min(low, target)
                            if target >= node:  # this sweep has passed it
                                behind, high = behind + part, max(high, target)
                        edge += one
            node -= 1
        if behind <= _LEFT_IN_A_TURN * moved:
            while high >= low:
                current[high], high = 0, high - 1
            return next_low, next_high, later
    return 0, 0, -1.0
