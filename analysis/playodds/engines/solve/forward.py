"""Where a Markov chain is absorbed, and how often it visits each node, from one forward pass of probability.

    visits = entering + visits @ P

Probability that has come to a node and not gone on is *pending*. A sweep takes each node of a block in turn, last
first, and pushes what is pending there along its edges. Whatever is still pending in a component when we leave it is
all that any outcome's chance can be wrong by, apart from rounding. That holds however the amounts to push were found.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.elimination import SMALL, Band, factor_small, scratch, substitute_forward
from playodds.engines.solve.iteration import NEGLIGIBLE, WORST_ERROR, is_slow, rounding, series
from playodds.engines.solve.kernels import BEYOND_THE_CACHE, EDGES_AHEAD, EDGES_PER_CALL, Kernel, fetch_target, unsigned
from playodds.model.scripts.totals import Total
from playodds.model.weights import SMALLEST_CHANCE
from playodds.support.arrays import Array
from playodds.support.budget import Budget, solving

_LEFT_IN_LARGE, _LEFT_WITH_CARE = 1e-13, 1e-40  # what may stay pending, as a part of what entered a component
_ROUGH = 1e-6  # of one node's visits: with more still pending there, elimination is worth a wait
_NODES_PER_CHUNK = 2**15


@dataclass(frozen=True, eq=False)
class Absorption:
    endings: Array
    """(endings,): the chance of each."""
    trapped: dict[int, float]
    """By block: the chance of coming to stay in it."""
    turns: float
    """The mean number, leaving out what happens inside a trap; likewise `events`."""
    events: dict[Total, float]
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
    """Push all that is `pending` (nodes,) on to endings and traps. Return how much passed through each node.

    Chances may have signs or phases. Elimination cannot take those, so what sweeps cannot empty then stays pending.
    """
    visits, block, so_far = np.zeros_like(pending), len(graph.cyclic) - 1, np.zeros(2)
    layout, room = (*graph.edges, graph.blocks, graph.cyclic, graph.traps), _room_to_eliminate(graph)
    with solving(total=len(pending)) as advance, np.errstate(over="ignore", invalid="ignore"):
        while block >= 0:
            before = block
            block, needs_help = _push(*layout, pending, visits, *room, so_far, careful, block, -1)
            if needs_help:
                band = Band(graph, block)
                if room[0] is None:
                    _iterate(graph, block, None, pending, visits, careful, advance)
                elif band.is_cheap(careful) or not _iterate(graph, block, band, pending, visits, careful, advance):
                    nodes, passing = band.nodes, band.visits(pending[band.nodes], budget)
                    visits[nodes] += passing
                    np.add.at(pending, band.exits.col, passing[band.exits.row] * band.exits.data)
                    pending[nodes] = 0
                block -= 1
            advance(int(graph.blocks[before + 1] - graph.blocks[block + 1]))
    return visits


def _room_to_eliminate(graph: OrderedGraph) -> tuple[Array, Array] | tuple[None, None]:
    chances = graph.labels.chances
    return (None, None) if np.iscomplexobj(chances) or (chances < 0).any() else scratch()


def _iterate(
    graph: OrderedGraph,
    block: int,
    band: Band | None,
    pending: Array,
    visits: Array,
    careful: bool,
    advance: Callable[[float], object],
) -> bool:
    """Empty a component, or return False and change nothing.

    If a sweep turns the pending amounts y into G y, then the y with y = entering + G y empties it in a single sweep.
    """
    nodes = slice(*graph.blocks[block : block + 2].tolist())
    entering, trial = pending[nodes], np.zeros(len(pending), pending.dtype)
    visited = visits[nodes].copy() if visits[nodes].any() else 0
    once, room = np.zeros_like(graph.cyclic), (*_room_to_eliminate(graph), np.zeros(2))

    def swept(amounts: Array, into: Array = trial) -> Array:
        advance(0)  # which keeps to the time: in a worker thread, nothing else hears of Ctrl-C
        into[nodes] = amounts
        _push(*graph.edges, graph.blocks, once, once, into, visits, *room, False, block, block - 1)
        return into[nodes]

    total, residual = series(swept, entering, _LEFT_WITH_CARE if careful else _LEFT_IN_LARGE)
    visits[nodes] = visited
    if not abs(residual).sum() + rounding(total) <= WORST_ERROR * abs(entering).sum():
        return False
    if band and (abs(residual) > _ROUGH * abs(total) + SMALLEST_CHANCE).any() and band.is_cheap(careful=True):
        return False
    rest = entering - total
    swept(total, pending)
    pending[nodes] += rest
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
    band: Array | None,
    leak: Array | None,
    so_far: Array,
    careful: bool,
    block: int,
    stop: int,
) -> tuple[int, bool]:
    """Empty the blocks from `block` down to `stop`, for a while. Return the next, and whether it is large or slow.

    A small component is swept until that has cost as much as elimination would, which then takes over. If the while
    ends within a component, `so_far` keeps the number of its sweeps and what entered it for the next call.
    """
    one, work, sweeps, entered = unsigned(1), 0.0, so_far[0], so_far[1]
    so_far[0] = 0.0
    while block > stop:
        first, last = unsigned(blocks[block]), unsigned(blocks[block + 1])
        size, edges = int(blocks[block + 1] - blocks[block]), float(bounds[last] - bounds[first])
        while not traps[block]:
            if work > EDGES_PER_CALL:
                so_far[0], so_far[1] = sweeps, entered
                return block, False
            is_eliminated = False
            if cyclic[block]:
                left, node = 0.0, first
                while node < last:
                    left += abs(pending[node])
                    node += one
                entered = entered if sweeps else left
                if not left > NEGLIGIBLE * entered and _has_faded(pending, visits, first, last):
                    break
                gives_up = careful or is_slow(sweeps, edges, left / max(entered, SMALLEST_CHANCE))
                if band is not None:
                    is_eliminated = size <= SMALL and (gives_up or size**3 <= 3 * (sweeps + 10) * edges)
                    if is_eliminated:
                        factor_small(bounds, targets, codes, chances, blocks[block], size, band, leak)
                        substitute_forward(band, size - 1, pending[first:last])
                        work += size**3
                if gives_up and not is_eliminated:
                    return block, True
            node = last
            while node > first:
                node -= one
                amount = pending[node]
                if amount != 0:
                    pending[node] = 0.0
                    visits[node] += amount
                    edge, end = unsigned(bounds[node]), bounds[node + one]
                    while edge < end and not is_eliminated:
                        if size > BEYOND_THE_CACHE:
                            fetch_target(pending, targets, edge - unsigned(EDGES_AHEAD))
                        pending[targets[edge]] += amount * chances[codes[edge]]
                        edge += one
                    while edge < end:  # the amounts are all the visits, so only what leaves is still to push
                        if targets[edge] < first:
                            pending[targets[edge]] += amount * chances[codes[edge]]
                        edge += one
            work, sweeps = work + edges, sweeps + 1
            if not cyclic[block]:
                break
        block, sweeps = block - 1, 0.0
    return block, False


@Kernel
def _has_faded(pending: Array, visits: Array, first: int, last: int) -> bool:
    """Whether each node has had nearly all its visits. Where a game seldom comes, it may yet stay for very long."""
    node = first
    while node < last and not abs(pending[node]) > WORST_ERROR * abs(visits[node]) + SMALLEST_CHANCE:
        node += unsigned(1)
    return node == last
