"""Renumber a graph in the topological order of its strongly connected components, to be solved from first to last.

The nodes fall into *blocks*, each of which leads only to itself and to earlier ones. A block is a *cyclic* component,
or a run of nodes on no cycle, each of which leads only to earlier nodes. Within a component the order is a guess at
which nodes come later in a game: the fewer edges point forward, the fewer sweeps.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from playodds.engines.graph.graph import Graph, spans
from playodds.engines.solve.kernels import Kernel, unsigned
from playodds.support.arrays import Array

GONE = np.uint32(2**32 - 1)  # the number of a node that cannot be reached
_SAMPLE, _GOLDEN_RATIO = 4000, 0.6180339887  # whose multiples fall into no rhythm with a game's
_RANKS = 65_000
_CHUNK = 2**16


@dataclass(frozen=True, eq=False, kw_only=True)
class OrderedGraph(Graph):
    """Holds only what the start can reach. Inner nodes no longer lie next to their roots."""

    blocks: Array
    """uint32 (blocks + 1,): block b is the nodes `blocks[b]` to `blocks[b + 1] - 1`. Endings are in none."""
    cyclic: Array
    """bool (blocks,)"""

    @cached_property
    def traps(self) -> Array:
        """bool (blocks,): the bottom components, which no edge leaves."""
        lowest = np.minimum.reduceat(self.targets, self.bounds[self.blocks[:-1]])
        return self.cyclic & (lowest >= self.blocks[:-1])

    def nodes_of(self, block: int) -> range:
        return range(self.blocks[block], self.blocks[block + 1])

    def by_node(self, of_blocks: Array) -> Array:
        """A value for each block, as one for each node. Endings get 0."""
        return np.append(np.zeros(len(self.endings), of_blocks.dtype), np.repeat(of_blocks, np.diff(self.blocks)))


def ordered(graph: Graph, order: Array | None = None) -> OrderedGraph:
    """Within components, nodes keep the `order` that is given (uint32), or that of an OrderedGraph."""
    size, endings = len(graph.owners), len(graph.endings)
    component, cyclic = strong_components(graph.bounds, graph.targets, graph.roots[: graph.starts], endings)
    keeps_order = isinstance(graph, OrderedGraph) or not cyclic.any()
    if order is None:
        order = np.arange(size, dtype=np.uint32) if keeps_order else _latest_first(graph)
    component = looked_up(component, order)
    order, component = order[component != GONE], component[component != GONE]
    # Turning a sparse matrix with one entry in each row into columns is a counting sort.
    entries = (order, component.view(np.int32), np.arange(len(order) + 1, dtype=np.int32))
    columns = sparse.csr_array(entries, (len(order), len(cyclic))).tocsc()
    order, ends = columns.data, columns.indptr[1 + endings :]
    del component, entries, columns
    cyclic = cyclic[endings:]
    ends_block = cyclic | np.append(cyclic[1:], True)

    number = np.full(size, GONE)
    number[order] = np.arange(len(order), dtype=np.uint32)
    edges = (graph.codes, graph.targets.view(np.int32), graph.bounds.view(np.int32))
    rows = sparse.csr_array(edges, (size, size))[order.view(np.int32)]
    targets = rows.indices.astype(np.int32, copy=False).view(np.uint32)
    looked_up(number, targets, out=targets)
    roots, choice_nodes = looked_up(number, graph.roots), looked_up(number, graph.choice_nodes)
    reached = slice(None) if len(order) == size else roots != GONE
    met = slice(None) if len(order) == size else choice_nodes != GONE
    return OrderedGraph(
        endings=graph.endings,
        owners=looked_up(graph.owners, order),
        bounds=rows.indptr.astype(np.int32, copy=False).view(np.uint32),
        targets=targets,
        codes=rows.data,
        labels=graph.labels,
        roots=roots[reached],
        positions=graph.positions[reached],
        choice_keys=graph.choice_keys[met],
        choice_nodes=choice_nodes[met],
        blocks=np.append(endings, ends[ends_block]).astype(np.uint32),
        cyclic=cyclic[ends_block],
        starts=graph.starts,
    )


def _latest_first(graph: Graph) -> Array:
    """The endings, and then the nodes of each call, from the position that is furthest on to the start."""
    weights = _measure_of_progress(graph).astype(np.float32)
    chunks = range(0, len(graph.roots), _CHUNK)
    progress = np.concatenate([graph.positions[first : first + _CHUNK] @ weights for first in chunks])
    progress -= progress.min()
    ranks = (progress * min(1.0, _RANKS / max(1.0, progress.max()))).astype(np.uint16)  # which numpy sorts quickest
    calls = np.argsort(ranks, kind="stable")[::-1].astype(np.uint32)
    ends = graph.roots + np.uint32(1)
    firsts = np.append(np.uint32(len(graph.endings)), ends[:-1])
    return np.append(np.arange(len(graph.endings), dtype=np.uint32), spans(firsts[calls], (ends - firsts)[calls]))


def _measure_of_progress(graph: Graph) -> Array:
    """Weights for a position's numbers, whose sum seldom falls along an edge. Three are tried on a sample of edges.

    With all weights 0, the order of exploring decides. In a script's position the last number is the seat, which at
    least follows a round. In a race the other numbers mostly grow, or mostly shrink, so their signed sum does well.
    """
    before, after, chances = _sample_of_steps(graph)
    changes = graph.positions[after] - graph.positions[before].astype(float)
    trends, seats = np.sign(chances @ np.sign(changes[:, :-1])), int(graph.positions[:, -1].max()) + 1
    by_order, by_seat, by_trend = np.append(trends * 0, 0), np.append(trends * 0, 1), np.append(trends * seats, 1)

    def chance_of_a_fall(weights: Array) -> float:
        rise = changes @ weights
        return chances @ ((rise < 0) | ((rise == 0) & (after < before)))

    return min((by_order, by_seat, by_trend), key=chance_of_a_fall)


def _sample_of_steps(graph: Graph) -> tuple[Array, Array, Array]:
    """Edges spread evenly over the graph: the position that each belongs to, the one that it leads to, its chance."""
    count = min(_SAMPLE, 100 + len(graph.targets) // 100)
    edges = (np.arange(count) * _GOLDEN_RATIO % 1 * len(graph.targets)).astype(np.uint32)
    edges = edges[graph.targets[edges] >= len(graph.endings)]
    sources = graph.bounds.searchsorted(edges, "right").astype(np.uint32) - np.uint32(1)
    before, after = graph.roots.searchsorted(sources), graph.roots.searchsorted(graph.targets[edges])
    return before, after, graph.labels.chances[graph.codes[edges]]


def looked_up(table: Array, indices: Array, out: Array | None = None) -> Array:
    """`table[indices]`, in pieces, since numpy widens each index to 64 bits."""
    out = np.empty(len(indices), table.dtype) if out is None else out
    for first in range(0, len(indices), _CHUNK):
        out[first : first + _CHUNK] = table.take(indices[first : first + _CHUNK])
    return out


def strong_components(bounds: Array, targets: Array, starts: Array, endings: int = 0) -> tuple[Array, Array]:
    """Each node's component (GONE if `starts` do not reach it), and for each component whether it is cyclic.

    A component leads only to those with lower numbers. The first `endings` nodes count as reached.
    """
    size = len(bounds) - 1
    marks, cyclic = np.zeros(size, np.uint32), np.zeros(size, bool)
    marks[:endings] = ~np.arange(1, endings + 1, dtype=np.uint32)
    path, waiting = np.empty((size, 3), np.uint32), np.empty(size, np.uint32)
    count = _tarjan(bounds, targets, starts, endings, marks, cyclic, path, waiting)
    unreached = marks == 0
    marks = ~marks - np.uint32(1)
    marks[unreached] = GONE
    return marks, cyclic[:count]


@Kernel
def _tarjan(
    bounds: Array,
    targets: Array,
    starts: Array,
    count: int,
    marks: Array,
    cyclic: Array,
    path: Array,
    waiting: Array,
) -> int:
    """Tarjan's search, with one mark for each node (Pearce, 2016): 0 if unseen, the earliest visit that it is known
    to reach while it waits, and 2**32 - 2 - its component once that is complete. scipy's would copy the graph.

    A row of `path` is a node, its next edge, and the number of its visit.
    """
    visits = held = 0
    for start in starts:
        depth, node = -1, start if marks[start] == 0 else -1
        while node >= 0 or depth >= 0:
            if node >= 0:
                depth, visits, held = depth + 1, visits + 1, held + 1
                marks[node], waiting[held - 1] = visits, node
                path[depth, 0], path[depth, 1], path[depth, 2] = node, bounds[node], visits
            here, edge, node = path[depth, 0], unsigned(path[depth, 1]), -1
            lowest, has_cycle = marks[here], False
            while edge < bounds[here + 1]:
                mark = marks[targets[edge]]
                if mark == 0:
                    node = targets[edge]
                    break
                if mark < lowest:
                    lowest = mark
                edge += unsigned(1)
            marks[here], path[depth, 1] = lowest, edge
            if node < 0:
                if lowest == path[depth, 2]:
                    has_cycle = waiting[held - 1] != here
                    for own in range(bounds[here], bounds[here + 1]):
                        has_cycle |= targets[own] == here
                    while marks[here] == lowest:
                        held -= 1
                        marks[waiting[held]] = 2**32 - 2 - count
                    cyclic[count] = has_cycle
                    count += 1
                depth -= 1
    return count
