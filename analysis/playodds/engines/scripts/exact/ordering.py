"""Renumber a decision graph so that it can be solved from its first node to its last.

The nodes fall into *blocks*, each of which leads only to itself and to earlier ones. A block is a *loop* (a
strongly connected component), or a run of nodes on no loop, each of which leads only to earlier nodes. Within a
loop the order is a guess at which nodes come later in a game: the fewer edges point forward, the fewer sweeps.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from playodds.engines.scripts.exact.kernels import Kernel, unsigned
from playodds.engines.scripts.graph import DecisionGraph
from playodds.support.arrays import Array

GONE = np.uint32(2**32 - 1)  # the number of a node that cannot be reached
_SAMPLE = 4000
_CHUNK = 2**16


@dataclass(frozen=True, eq=False)
class OrderedGraph(DecisionGraph):
    """Holds only what the start can reach. Inner nodes no longer lie next to their roots."""

    blocks: Array
    """uint32 (blocks + 1,): block b is the nodes `blocks[b]` to `blocks[b + 1] - 1`. Endings are in none."""
    loops: Array
    """bool (blocks,)"""

    @cached_property
    def traps(self) -> Array:
        """bool (blocks,): the loops that no edge leaves."""
        lowest = np.minimum.reduceat(self.targets, self.bounds[self.blocks[:-1]])
        return self.loops & (lowest >= self.blocks[:-1])

    def nodes_of(self, block: int) -> range:
        return range(self.blocks[block], self.blocks[block + 1])

    def by_node(self, of_blocks: Array) -> Array:
        """A value for each block, as one for each node. Endings get 0."""
        return np.append(np.zeros(len(self.endings), of_blocks.dtype), np.repeat(of_blocks, np.diff(self.blocks)))


def ordered(graph: DecisionGraph) -> OrderedGraph:
    """An OrderedGraph keeps its order within loops."""
    size, endings = len(graph.owners), len(graph.endings)
    component, loops = strong_components(graph.bounds, graph.targets, range(graph.start, graph.start + 1), endings)
    order = np.arange(size, dtype=np.uint32) if isinstance(graph, OrderedGraph) else _latest_first(graph)
    component = looked_up(component, order)
    order, component = order[component != GONE], component[component != GONE]
    # Turning a sparse matrix with one entry in each row into columns is a counting sort.
    entries = (order, component.view(np.int32), np.arange(len(order) + 1, dtype=np.int32))
    columns = sparse.csr_array(entries, (len(order), len(loops))).tocsc()
    order, ends = columns.data, columns.indptr[1 + endings :]
    del component, entries, columns
    loops = loops[endings:]
    ends_block = loops | np.append(loops[1:], True)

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
        loops=loops[ends_block],
    )


def _latest_first(graph: DecisionGraph) -> Array:
    """The nodes by how far on their position is, as measured in the way that a sample of edges bears out best.

    In a race the places mostly grow, so their sum does well. Where nothing grows, the seat at least follows a round.
    """
    spread = np.arange(min(_SAMPLE, 100 + len(graph.targets) // 100)) * 0.6180339887 % 1
    edges = (spread * len(graph.targets)).astype(np.uint32)
    edges = edges[graph.targets[edges] >= len(graph.endings)]
    sources = graph.bounds.searchsorted(edges, "right").astype(np.uint32) - np.uint32(1)
    before, after = graph.roots.searchsorted(sources), graph.roots.searchsorted(graph.targets[edges])
    chances = graph.chances[graph.codes[edges]]
    signs = np.sign(chances @ np.sign(graph.positions[after, :-1] - graph.positions[before, :-1].astype(float)))
    seats = int(graph.positions[:, -1].max()) + 1
    measures = [np.append(signs * 0, 0), np.append(signs * 0, 1), np.append(signs * seats, 1)]

    def setbacks(measure: Array) -> float:
        rise = graph.positions[after] @ measure - graph.positions[before] @ measure
        return chances @ ((rise < 0) | ((rise == 0) & (after < before)))

    measure = min(measures, key=setbacks).astype(np.float32)
    progress = np.concatenate(
        [graph.positions[first : first + _CHUNK] @ measure for first in range(0, len(graph.roots), _CHUNK)]
    )
    progress -= progress.min()
    progress = (progress * min(1.0, 65000 / max(1.0, progress.max()))).astype(np.uint16)
    calls = np.argsort(progress, kind="stable")[::-1].astype(np.uint32)
    firsts = np.append(np.uint32(len(graph.endings)), graph.roots[:-1] + np.uint32(1))
    nodes = spans(firsts[calls], (graph.roots + np.uint32(1) - firsts)[calls])
    return np.append(np.arange(len(graph.endings), dtype=np.uint32), nodes)


def looked_up(table: Array, indices: Array, out: Array | None = None) -> Array:
    """`table[indices]`, in pieces, since numpy widens each index to 64 bits."""
    out = np.empty(len(indices), table.dtype) if out is None else out
    for first in range(0, len(indices), _CHUNK):
        out[first : first + _CHUNK] = table.take(indices[first : first + _CHUNK])
    return out


def spans(firsts: Array, sizes: Array) -> Array:
    """The ranges that begin at `firsts`, joined. All are uint32, whose wrapping round cancels out."""
    shifts = np.repeat(firsts - (np.cumsum(sizes, dtype=np.uint32) - sizes), sizes)
    shifts += np.arange(len(shifts), dtype=np.uint32)
    return shifts


def strong_components(bounds: Array, targets: Array, starts: range, endings: int = 0) -> tuple[Array, Array]:
    """Each node's component (GONE if `starts` do not reach it), and for each component whether it is a loop.

    A component leads only to those with lower numbers. The first `endings` nodes count as reached.
    """
    size = len(bounds) - 1
    marks, loops = np.zeros(size, np.uint32), np.zeros(size, bool)
    marks[:endings] = ~np.arange(1, endings + 1, dtype=np.uint32)
    path, waiting = np.empty((size, 3), np.uint32), np.empty(size, np.uint32)
    count = _tarjan(bounds, targets, starts.start, starts.stop, endings, marks, loops, path, waiting)
    unreached = marks == 0
    marks = ~marks - np.uint32(1)
    marks[unreached] = GONE
    return marks, loops[:count]


@Kernel
def _tarjan(
    bounds: Array,
    targets: Array,
    first: int,
    last: int,
    count: int,
    marks: Array,
    loops: Array,
    path: Array,
    waiting: Array,
) -> int:
    """Tarjan's search, with one mark for each node (Pearce, 2016): 0 if unseen, the earliest visit that it is known
    to reach while it waits, and 2**32 - 2 - its component once that is complete. scipy's would copy the graph.

    A row of `path` is a node, its next edge, and the number of its visit.
    """
    visits = held = 0
    for start in range(first, last):
        depth, node = -1, start if marks[start] == 0 else -1
        while node >= 0 or depth >= 0:
            if node >= 0:
                depth, visits, held = depth + 1, visits + 1, held + 1
                marks[node], waiting[held - 1] = visits, node
                path[depth, 0], path[depth, 1], path[depth, 2] = node, bounds[node], visits
            here, edge, node = path[depth, 0], unsigned(path[depth, 1]), -1
            lowest, circles = marks[here], False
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
                    circles = waiting[held - 1] != here
                    for own in range(bounds[here], bounds[here + 1]):
                        circles |= targets[own] == here
                    while marks[here] == lowest:
                        held -= 1
                        marks[waiting[held]] = 2**32 - 2 - count
                    loops[count] = circles
                    count += 1
                depth -= 1
    return count
