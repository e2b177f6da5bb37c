"""Where a Markov chain is absorbed, and how often it visits each node, from one forward pass of probability.

    visits = entering + visits @ P

Probability that has come to a node and not gone on is *pending*. A sweep takes each node of a block in turn, last
first, and pushes what is pending there along its edges. Whatever is still pending in a component when we leave it is
all that any outcome's chance can be wrong by, apart from rounding. That holds however the amounts to push were found.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.elimination import SMALL, Band, factor_small, scratch, substitute_forward
from playodds.engines.solve.iteration import MANY_EDGES, MOST_SWEEP_WORK, NEGLIGIBLE, WORST_ERROR, rounding, series
from playodds.engines.solve.kernels import Kernel, unsigned
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.budget import Budget

_LEFT_IN_LARGE, _LEFT_WITH_CARE = 1e-13, 1e-40  # what may stay pending, as a part of what entered a component
_EDGES_PER_SWEEP = 200  # the least that a sweep counts for
_NODES_PER_CHUNK = 2**15


@dataclass(frozen=True, eq=False)
class Absorption:
    endings: Array
    """(endings,): the chance of each."""
    trapped: dict[int, float]
    """By block: the chance of coming to stay in it."""
    turns: float
    """The mean number, leaving out what happens inside a trap; likewise `events`."""
    events: dict[str, float]
    error_bound: float


def absorption(graph: OrderedGraph, budget: Budget, careful: bool = False) -> Absorption:
    """If `careful`, elimination replaces sweeps wherever it is affordable, so that tiny chances keep their digits."""
    pending = at_start(graph)
    times = times_taken(graph, visits_from(graph, pending, budget, careful))
    left = np.add.reduceat(abs(pending), graph.blocks[:-1])
    with np.errstate(over="ignore", invalid="ignore"):  # chances may be too small for floats
        return Absorption(
            endings=pending[: len(graph.endings)].clip(0, 1),
            trapped={block: float(left[block]) for block in np.flatnonzero(graph.traps).tolist()},
            turns=float(times @ graph.labels.ends_turn),
            events={name: float(times @ amounts) for name, amounts in graph.labels.events.items()},
            error_bound=float(left[~graph.traps].sum()),
        )


def at_start(graph: OrderedGraph) -> Array:
    pending = np.zeros(len(graph.owners))
    pending[graph.start] = 1
    return pending


def visits_from(graph: OrderedGraph, pending: Array, budget: Budget, careful: bool = False) -> Array:
    """Push all that is `pending` (nodes,) on to endings and traps. Return how much passed through each node."""
    visits, block, first_edges = np.zeros(len(pending)), len(graph.cyclic) - 1, graph.bounds[graph.blocks[:-1]]
    layout, room = (*graph.edges, graph.blocks, graph.cyclic, graph.traps), scratch()
    with progress.bar("Solving", len(pending)) as advance, np.errstate(over="ignore", invalid="ignore"):
        while block >= 0:
            before, lowest = block, np.uint32(max(0, int(first_edges[block]) - MOST_SWEEP_WORK))
            stop = min(block, int(first_edges.searchsorted(lowest))) - 1
            block = _push(*layout, pending, visits, *room, careful, block, stop)
            if block > stop:
                band = Band(graph, block)
                if band.is_cheap(careful) or not _iterate(graph, block, pending, visits, careful):
                    nodes, passing = band.nodes, band.visits(pending[band.nodes], budget)
                    visits[nodes] += passing
                    np.add.at(pending, band.exits.col, passing[band.exits.row] * band.exits.data)
                    pending[nodes] = 0
                block -= 1
            advance(int(graph.blocks[before + 1] - graph.blocks[block + 1]))
    return visits


def _iterate(graph: OrderedGraph, block: int, pending: Array, visits: Array, careful: bool) -> bool:
    """Empty a component, or return False and change nothing.

    If a sweep turns the pending amounts y into G y, then the y with y = entering + G y empties it in a single sweep.
    """
    nodes = slice(graph.blocks[block], graph.blocks[block + 1])
    entering, visited, trial = pending[nodes].copy(), visits[nodes].copy(), np.zeros(len(pending))
    once, room = np.zeros_like(graph.cyclic), scratch()

    def swept(amounts: Array, into: Array = trial) -> Array:
        into[nodes] = amounts
        _push(*graph.edges, graph.blocks, once, once, into, visits, *room, False, block, block - 1)
        return into[nodes]

    total, residual = series(swept, entering, _LEFT_WITH_CARE if careful else _LEFT_IN_LARGE)
    visits[nodes] = visited
    if not abs(residual).sum() + rounding(total) <= WORST_ERROR * abs(entering).sum():
        return False
    swept(total, pending)
    pending[nodes] += entering - total
    return True


def times_taken(graph: OrderedGraph, visits: Array) -> Array:
    """(labels,): how often a game takes an edge with each label, on average."""
    times = np.zeros(len(graph.labels.chances))
    for edges, of_source in by_edge(graph, visits):
        np.add.at(times, graph.codes[edges], of_source)
    return times * graph.labels.chances


def by_edge(graph: OrderedGraph, of_nodes: Array) -> Iterator[tuple[slice, Array]]:
    """In chunks, to save memory: some edges, and the value of each one's source."""
    for first in range(0, len(of_nodes), _NODES_PER_CHUNK):
        bounds = graph.bounds[first : first + _NODES_PER_CHUNK + 1]
        yield slice(bounds[0], bounds[-1]), np.repeat(of_nodes[first : first + _NODES_PER_CHUNK], np.diff(bounds))


@Kernel
def _push(
    bounds: Array,
    targets: Array,
    codes: Array,
    chances: Array,
    blocks: Array,
    cyclic: Array,
    traps: Array,
    pending: Array,
    visits: Array,
    band: Array,
    leak: Array,
    careful: bool,
    block: int,
    stop: int,
) -> int:
    """Empty the blocks from `block` down, until `stop` or a component that is large or slow. Return the first not done.

    A small component is swept until that has cost as much as elimination would, which then takes over.
    """
    one = unsigned(1)
    while block > stop:
        first, last = unsigned(blocks[block]), unsigned(blocks[block + 1])
        size, edges, work, entered = (
            int(blocks[block + 1] - blocks[block]),
            float(bounds[last] - bounds[first]),
            0.0,
            -1.0,
        )
        while not traps[block]:
            is_eliminated = False
            if cyclic[block]:
                left, node = 0.0, first
                while node < last:
                    left += abs(pending[node])
                    node += one
                entered = left if entered < 0 else entered
                if left <= NEGLIGIBLE * entered:
                    break
                is_eliminated = size <= SMALL and (careful or size**3 <= 3 * work + 30 * edges)
                if is_eliminated:
                    factor_small(bounds, targets, codes, chances, blocks[block], size, band, leak)
                    substitute_forward(band, size - 1, pending[first:last])
                elif careful or edges > MANY_EDGES or work > MOST_SWEEP_WORK:
                    return block
            node = last
            while node > first:
                node -= one
                amount = pending[node]
                if amount != 0:
                    pending[node] = 0.0
                    visits[node] += amount
                    edge, end = unsigned(bounds[node]), bounds[node + one]
                    while edge < end and not is_eliminated:
                        pending[targets[edge]] += amount * chances[codes[edge]]
                        edge += one
                    while edge < end:  # the amounts are all the visits, so only what leaves is still to push
                        if targets[edge] < first:
                            pending[targets[edge]] += amount * chances[codes[edge]]
                        edge += one
            work += edges + _EDGES_PER_SWEEP
            if not cyclic[block]:
                break
        block -= 1
    return block
