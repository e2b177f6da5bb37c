"""State elimination in one component: whatever would come to a node is sent straight on.

Nothing here subtracts. A node's chance of being left is the sum of its ways out (Grassmann, Taksar and Heyman, 1985),
so a chance of 1e-20 keeps all its digits, however seldom the component is left.

A *band* holds a matrix whose entries lie within `width` of the diagonal: entry (i, j) is
`band[2 * width * i + width + j]`. A node's *leak* is its chance of leaving the component. Once a band is factored,
its diagonal has each node's chance of being left, with where it then goes on the right, and what comes to it below.
"""

from functools import cached_property
from typing import Any

import numpy as np

from playodds.engines.graph.graph import spans
from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.iteration import MANY_EDGES
from playodds.engines.solve.kernels import Kernel
from playodds.support.arrays import Array
from playodds.support.budget import Budget, solving
from playodds.support.messages import Message, grouped

SMALL = 100
"""Components up to this size are eliminated without leaving a kernel."""

_FLOPS_A_SECOND = 2e9
_QUICK_FLOPS = 5e7
_MOST_EDGES_WITH_CARE = 2_000_000
_PROBING_STEPS = 100
_LEAST_FLOAT = 5e-324

SOLVING_A_LOOP = Message("Solving a loop of {size} states that is seldom left")


def scratch() -> tuple[Array, Array]:
    """A band and leaks for `factor_small`."""
    return np.empty(SMALL * (2 * SMALL - 1)), np.empty(SMALL)


class Band:
    """A component of any size, in an order that keeps neighbours close. Nothing is worked out until it is needed."""

    def __init__(self, graph: OrderedGraph, block: int) -> None:
        self._graph, self.nodes = graph, slice(int(graph.blocks[block]), int(graph.blocks[block + 1]))
        self._size = self.nodes.stop - self.nodes.start

    def is_cheap(self, careful: bool) -> bool:
        """Whether elimination should come before iteration."""
        edges = self._graph.bounds[self.nodes.stop] - self._graph.bounds[self.nodes.start]
        most_edges, most_flops = (_MOST_EDGES_WITH_CARE, _FLOPS_A_SECOND) if careful else (MANY_EDGES, _QUICK_FLOPS)
        widest = (most_flops / self._size) ** 0.5
        return edges <= most_edges and (edges <= MANY_EDGES or self._may_fit(widest)) and self._width <= widest

    def _may_fit(self, width: float) -> bool:
        """Far quicker than finding the order: in a band, k steps from a node reach at most 2 k width + 1 nodes."""
        graph, first = self._graph, self.nodes.start
        front, reached = np.array([first + self._size // 2], np.uint32), np.zeros(self._size, bool)
        for steps in range(1, _PROBING_STEPS):
            targets = graph.targets[spans(graph.bounds[front], graph.bounds[front + 1] - graph.bounds[front])]
            inside = targets[targets >= first]
            front = np.unique(inside[~reached[inside - first]])
            reached[front - first] = True
            if np.count_nonzero(reached) > 2 * steps * width + 1:
                return False
        return True

    def visits(self, entering: Array, budget: Budget) -> Array:
        """x (size,), where x = entering + x @ P."""
        ordered = entering[self._order]
        substitute_forward(self._factored(budget), self._width, ordered)
        return ordered[self._place]

    def values(self, rewards: Array, budget: Budget) -> Array:
        """v (size, columns), where v = rewards + P @ v."""
        ordered = rewards[self._order]
        substitute_backward(self._factored(budget), self._width, ordered, 0, self._size)
        return ordered[self._place]

    @cached_property
    def exits(self) -> Any:
        """Sparse (size, earlier nodes), as coordinates: the edges that leave."""
        return self._rows[:, : self.nodes.start].tocoo()

    @cached_property
    def _rows(self) -> Any:
        return self._graph.matrix(nodes=self.nodes)

    @cached_property
    def _inside(self) -> Any:
        return self._rows[:, self.nodes]

    @cached_property
    def _order(self) -> Array:
        from scipy.sparse import csgraph  # slow to import, and seldom needed

        return csgraph.reverse_cuthill_mckee(self._inside)

    @cached_property
    def _place(self) -> Array:
        return np.argsort(self._order)

    @cached_property
    def _width(self) -> int:
        steps = self._inside.tocoo()
        return int(abs(self._place[steps.row] - self._place[steps.col]).max(initial=0))

    def _factored(self, budget: Budget) -> Array:
        size, width, steps = self._size, self._width, self._inside.tocoo()
        work = SOLVING_A_LOOP(size=grouped(size))
        budget.begin(work, 8.0 * size * (2 * width + 1), size * width**2 / _FLOPS_A_SECOND)
        band, leak = np.zeros(size * (2 * width + 1)), self.exits.sum(axis=1)[self._order]
        band[2 * width * self._place[steps.row] + width + self._place[steps.col]] = steps.data
        stride = max(1, int(_QUICK_FLOPS / 50 / (width + 1) ** 2))  # so that Python sees Ctrl-C
        with solving(total=size) as advance:
            for first in range(0, size, stride):
                _factor(band, width, leak, size, first, min(size, first + stride))
                advance(stride)
        return band


@Kernel
def factor_small(
    bounds: Array, targets: Array, codes: Array, chances: Array, first: int, size: int, band: Array, leak: Array
) -> None:
    """The component of `size` nodes from `first`, in a band of the width size - 1."""
    width = size - 1
    for cell in range(size * (2 * width + 1)):
        band[cell] = 0.0
    for row in range(size):
        leak[row] = 0.0
        for edge in range(bounds[first + row], bounds[first + row + 1]):
            if targets[edge] < first:
                leak[row] += chances[codes[edge]]
            else:
                band[2 * width * row + width + int(targets[edge] - first)] += chances[codes[edge]]
    _factor(band, width, leak, size, 0, size)


@Kernel
def _factor(band: Array, width: int, leak: Array, size: int, first: int, last: int) -> None:
    """Eliminate the nodes `first` to `last` - 1."""
    for pivot in range(first, last):
        reach, diagonal = min(width, size - 1 - pivot), pivot * (2 * width + 1) + width
        onward, leaving = band[diagonal + 1 :], leak[pivot]
        for step in range(reach):
            leaving += onward[step]
        band[diagonal] = leaving = max(leaving, _LEAST_FLOAT)
        leak[pivot] /= leaving
        for step in range(reach):
            onward[step] /= leaving
        for row in range(pivot + 1, pivot + 1 + reach):
            cell = 2 * width * row + width + pivot
            chance, rest = band[cell], band[cell + 1 :]
            if chance > 0:
                leak[row] += chance * leak[pivot]
                for step in range(reach):
                    rest[step] += chance * onward[step]


@Kernel
def substitute_forward(band: Array, width: int, amounts: Array) -> None:
    """Turn the `amounts` that enter each node of a factored band into its visits."""
    size = len(amounts)
    for node in range(size):
        for later in range(node + 1, min(size, node + width + 1)):
            amounts[later] += amounts[node] * band[2 * width * node + width + later]
    for node in range(size - 1, -1, -1):
        for later in range(node + 1, min(size, node + width + 1)):
            amounts[node] += amounts[later] * band[2 * width * later + width + node]
        amounts[node] /= band[2 * width * node + width + node]


@Kernel
def substitute_backward(band: Array, width: int, values: Array, first: int, size: int) -> None:
    """Turn the rewards of a factored band's nodes, which are the rows of `values` from `first`, into their values."""
    for node in range(size):
        row = 2 * width * node + width
        for earlier in range(max(0, node - width), node):
            add_row(values, first + node, band[row + earlier], first + earlier)
        for column in range(values.shape[1]):
            values[first + node, column] /= band[row + node]
    for node in range(size - 1, -1, -1):
        for later in range(node + 1, min(size, node + width + 1)):
            add_row(values, first + node, band[2 * width * node + width + later], first + later)


@Kernel
def add_row(values: Array, node: int, chance: float, target: int) -> None:
    if chance > 0:
        for column in range(values.shape[1]):
            values[node, column] += chance * values[target, column]
