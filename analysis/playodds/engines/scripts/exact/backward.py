"""Totals from every node of a graph without choices, by the subtraction-free solver that any chain gets.

It is slower than the forward pass, and keeps its digits however seldom a loop is left.
"""

import math

import numpy as np
from scipy import sparse

from playodds.engines.exact import chain_length
from playodds.engines.exact.components import Components, accumulate
from playodds.engines.exact.exploration import Graph
from playodds.engines.scripts.exact.flow import Flow
from playodds.engines.scripts.exact.ordering import OrderedGraph
from playodds.results.length_table import MOST_ENTRIES, FarTurns, Table
from playodds.support.arrays import Array, Sparse
from playodds.support.budget import Budget
from playodds.support.errors import InputError, TooLarge

_MOST_TRAPS = 20  # that are told apart


def matrix_of(graph: OrderedGraph, chances: Array) -> Sparse:
    """(nodes, nodes), from a chance for each edge. An edge with the chance 0 is left out."""
    size = len(graph.owners)
    matrix = sparse.csr_array((chances, graph.targets.astype(np.int32), graph.bounds.astype(np.int32)), (size, size))
    matrix.eliminate_zeros()
    matrix.sum_duplicates()
    return matrix


class Backward:
    """A game is taken to stop at an ending, or on entering a trap."""

    def __init__(self, graph: OrderedGraph, budget: Budget) -> None:
        self.graph, self.budget = graph, budget
        self.trapped = graph.by_node(graph.traps)
        self._sources = np.repeat(np.arange(len(graph.owners), dtype=np.int32), np.diff(graph.bounds))
        self._chances = graph.chances[graph.codes] * ~self.trapped[self._sources]
        self._matrix = matrix_of(graph, self._chances.copy())
        self._parts = Components(self._matrix)

    def expected(self, amounts: Array) -> Array:
        """(nodes,): the mean of an amount (edges,) over each node's own edges."""
        return np.bincount(self._sources, self._chances * amounts, len(self.trapped))

    def totals(self, rewards: Array) -> Array:
        """Turn each node's own `rewards` (nodes, columns) into their mean sums over the rest of the game."""
        self.budget.require(
            f"Solving {len(self.graph.roots):,} states", 16.0 * rewards.size + 40.0 * len(self._chances)
        )
        stops = self.trapped | (np.arange(len(self.trapped)) < len(self.graph.endings))
        accumulate(self._matrix, self._parts, stops.astype(float), rewards, np.zeros(rewards.shape[1]), self.budget)
        return rewards

    def own_turns(self) -> Array:
        return self.expected(self.graph.ends_turn[self.graph.codes])

    def flow(self) -> Flow:
        graph, endings = self.graph, len(self.graph.endings)
        traps = np.flatnonzero(graph.traps)[::-1][:_MOST_TRAPS].tolist()
        trap_of = graph.by_node(np.arange(len(graph.loops)))
        columns = [
            *(np.arange(len(trap_of)) == ending for ending in range(endings)),
            *(self.trapped & (trap_of == block) for block in traps[:-1]),
            *([self.trapped & (trap_of <= traps[-1])] if traps else []),
            self.own_turns(),
            *(self.expected(amounts[graph.codes]) for amounts in graph.events.values()),
        ]
        first = self.totals(np.column_stack(columns).astype(float))[graph.start]
        chances, (turns, *events) = np.split(first, [endings + len(traps)])
        if not np.isfinite(chances).all() or abs(chances.sum() - 1) > 1e-6:
            raise InputError("Some chances of this game are below 1e-308, too small for floats. Use fractions.")
        return Flow(
            endings=chances[:endings],
            turns=float(turns),
            events=dict(zip(graph.events, map(float, events), strict=True)),
            trapped=dict(zip(traps, chances[endings:].tolist(), strict=True)),
            error_bound=0.0,
            is_slow=True,
        )

    def means_if_it_ends(self) -> tuple[float, dict[str, float]]:
        """The turns and the events of the games that end. An edge counts as often as the game ends after it."""
        graph, finishing = self.graph, self._finishing()
        if not finishing[graph.start]:
            return math.nan, {}
        amounts = [graph.ends_turn, *graph.events.values()]
        own = np.column_stack([self.expected(each[graph.codes] * finishing[graph.targets]) for each in amounts])
        turns, *events = (self.totals(own)[graph.start] / finishing[graph.start]).tolist()
        return turns, dict(zip(graph.events, events, strict=True))

    def _finishing(self) -> Array:
        """(nodes,): the chance that the game ever ends."""
        return self.totals((np.arange(len(self.trapped)) < len(self.graph.endings))[:, None].astype(float))[:, 0]

    def variance_of_turns(self) -> float:
        """By the law of total variance: a sum of squares, which cannot cancel."""
        graph, turns = self.graph, self.totals(self.own_turns()[:, None])[:, 0]
        with np.errstate(over="ignore", invalid="ignore"):
            surprises = (graph.ends_turn[graph.codes] + turns[graph.targets] - turns[self._sources]) ** 2
            variance = float(self.totals(self.expected(surprises)[:, None])[graph.start, 0])
        return variance if math.isfinite(variance) else math.inf

    def table_by_whole_turns(self) -> Table | None:
        """The distribution of lengths, if the game is small enough for a dense matrix."""
        if len(self.graph.roots) > chain_length.MOST_STATES_TO_SQUARE:
            return None
        return chain_length.table(*self._whole_turns(), self.budget)

    def far_turns(self) -> FarTurns:
        if len(self.graph.roots) > chain_length.MOST_STATES_TO_SQUARE:
            raise TooLarge(f"The length is known for the first {MOST_ENTRIES - 1:,} turns only.")
        return chain_length.Powers(*self._whole_turns())

    def _whole_turns(self) -> tuple[Graph, Array]:
        """The chain whose step is a whole turn, and each state's chance of ever ending."""
        graph, endings = self.graph, len(self.graph.endings)
        chances, ends_turn = graph.chances[graph.codes], graph.ends_turn[graph.codes]
        within, across = matrix_of(graph, chances * ~ends_turn), matrix_of(graph, chances * ends_turn)
        arrivals = across[:, np.append(np.arange(endings), graph.roots)].toarray(order="C")
        accumulate(within, Components(within), across.sum(axis=1), arrivals, np.zeros(arrivals.shape[1]), self.budget)
        exits, matrix = map(sparse.csr_array, np.hsplit(arrivals[graph.roots], [endings]))
        return Graph(0, graph.roots.tolist(), matrix, exits, graph.endings), self._finishing()[graph.roots]
