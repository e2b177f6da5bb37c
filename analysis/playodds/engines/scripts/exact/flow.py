"""The odds of a graph without choices, from one forward pass of probability.

Probability that has come to a node and not gone on is *pending*. A sweep takes each node of a block in turn, last
first, and pushes what is pending there along its edges. Whatever is still pending in a loop when we leave it is
all that any outcome's chance can be wrong by, apart from rounding. That holds however the amounts to push were found.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playodds.engines.scripts.exact.kernels import Kernel, unsigned
from playodds.engines.scripts.exact.ordering import OrderedGraph
from playodds.support import progress
from playodds.support.arrays import Array

# What may stay pending in a loop, as a part of what entered it.
_LEFT_IN_SMALL, _LEFT_IN_LARGE, _LEFT_AT_WORST = 1e-17, 1e-13, 1e-10
_SMALL = 50_000  # edges; smaller loops are swept without leaving the kernel
_EDGES_PER_LOOP, _EDGES_PER_SWEEP = 4_000_000, 200  # what plain sweeps may cost, and the least that one counts for
_ROUNDS, _STEPS_PER_ROUND = 12, 1000
_NODES_PER_CHUNK = 2**15


@dataclass(frozen=True, eq=False)
class Flow:
    endings: Array
    """(endings,): the chance of each."""
    turns: float
    """The mean number, leaving out what happens inside a trap; likewise `events`."""
    events: dict[str, float]
    trapped: dict[int, float]
    """By block: the chance of coming to stay in it."""
    error_bound: float
    is_slow: bool = False
    """Whether some loop is left too seldom for sweeps."""


def forward(graph: OrderedGraph) -> Flow | None:
    """None if some loop is left so seldom that rounding would spoil this method."""
    pending = _at_start(graph)
    if (visits := _visits(graph, pending)) is None:
        return None
    left = np.add.reduceat(abs(pending), graph.blocks[:-1])
    counts = _times_taken(graph, visits)
    return Flow(
        endings=pending[: len(graph.endings)].clip(0, 1),
        turns=float(counts @ graph.ends_turn),
        events={name: float(counts @ amounts) for name, amounts in graph.events.items()},
        trapped={block: float(left[block]) for block in np.flatnonzero(graph.traps).tolist()},
        error_bound=float(left[~graph.traps].sum()),
    )


def pairs_of_turns(graph: OrderedGraph) -> float | None:
    """The mean of L (L - 1) / 2 for the length L: each turn sends off one more game, and their turns are counted."""
    if (visits := _visits(graph, _at_start(graph))) is None:
        return None
    arrivals = np.zeros(len(visits))
    for edges, by_edge in _by_edge(graph, visits):
        np.add.at(arrivals, graph.targets[edges], by_edge * (graph.chances * graph.ends_turn)[graph.codes[edges]])
    visits = _visits(graph, arrivals)
    return None if visits is None else float(_times_taken(graph, visits) @ graph.ends_turn)


def _at_start(graph: OrderedGraph) -> Array:
    pending = np.zeros(len(graph.owners))
    pending[graph.start] = 1
    return pending


def _visits(graph: OrderedGraph, pending: Array) -> Array | None:
    """Push all that is `pending` on to endings and traps. Return how much passed through each node."""
    visits, block, first_edges = np.zeros(len(pending)), len(graph.loops) - 1, graph.bounds[graph.blocks[:-1]]
    with progress.bar("Solving", len(pending)) as advance:
        while block >= 0:
            before, lowest = block, np.uint32(max(0, int(first_edges[block]) - _EDGES_PER_LOOP))
            stop = min(block, int(first_edges.searchsorted(lowest))) - 1
            block = _push(*_edges(graph), graph.blocks, graph.loops, graph.traps, pending, visits, block, stop)
            if block > stop:
                if not _drain(graph, block, pending, visits):
                    return None
                block -= 1
            advance(int(graph.blocks[before + 1] - graph.blocks[block + 1]))
    return visits


def _edges(graph: OrderedGraph) -> tuple[Array, ...]:
    return graph.bounds, graph.targets, graph.codes, graph.chances


def _drain(graph: OrderedGraph, block: int, pending: Array, visits: Array) -> bool:
    """Empty a large or slow loop.

    If a sweep turns the pending amounts y into G y, then the y with y = entering + G y empties the loop in a single
    sweep. Plain sweeps sum that series, and BiCGSTAB (van der Vorst, 1992) takes over where they are slow.
    """
    nodes = slice(graph.blocks[block], graph.blocks[block + 1])
    entering, visited, trial = pending[nodes].copy(), visits[nodes].copy(), np.zeros(len(pending))
    entered, no_loops = abs(entering).sum(), np.zeros_like(graph.loops)

    def swept(amounts: Array, into: Array = trial) -> Array:
        into[nodes] = amounts
        _push(*_edges(graph), graph.blocks, no_loops, no_loops, into, visits, block, block - 1)
        return into[nodes]

    total, rest, left = np.zeros(len(entering)), entering, entered
    for _ in range(_ROUNDS):
        before, sweeps = np.inf, 0
        while left > _LEFT_IN_LARGE * entered and (sweeps < 8 or left < 0.6 * before):
            total += rest
            rest = swept(rest)
            before, left, sweeps = left, abs(rest).sum(), sweeps + 1
        if left <= _LEFT_IN_LARGE * entered + _rounding(total):
            break
        from scipy.sparse.linalg import LinearOperator, bicgstab

        system = LinearOperator((len(total), len(total)), lambda amounts: amounts - swept(amounts), dtype=float)
        with np.errstate(all="ignore"):  # a breakdown shows in what is left
            step, _ = bicgstab(system, rest / left, rtol=_LEFT_IN_LARGE * entered / left / 4, maxiter=_STEPS_PER_ROUND)
            step = total + step * left
            remainder = entering + swept(step) - step
        if abs(remainder).sum() < left:
            total, rest, left = step, remainder, abs(remainder).sum()
        else:
            rest = entering + swept(total) - total
    visits[nodes] = visited
    swept(total, pending)
    pending[nodes] += entering - total
    return bool(abs(pending[nodes]).sum() + _rounding(total) <= _LEFT_AT_WORST * entered)


def _rounding(amounts: Array) -> float:
    return 4e-16 * abs(amounts).sum()


def _times_taken(graph: OrderedGraph, visits: Array) -> Array:
    """(labels,): how often a game takes an edge with each label, on average."""
    times = np.zeros(len(graph.labels))
    for edges, by_edge in _by_edge(graph, visits):
        times += np.bincount(graph.codes[edges], by_edge, len(times))
    return times * graph.chances


def _by_edge(graph: OrderedGraph, of_nodes: Array) -> Iterator[tuple[slice, Array]]:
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
    loops: Array,
    traps: Array,
    pending: Array,
    visits: Array,
    block: int,
    stop: int,
) -> int:
    """Empty the blocks from `block` down, until `stop` or a loop that is large or slow. Return the first not done."""
    one = unsigned(1)
    while block > stop:
        first, last = unsigned(blocks[block]), unsigned(blocks[block + 1])
        edges, work, entered = float(bounds[last] - bounds[first]), 0.0, -1.0
        while not traps[block]:
            if loops[block]:
                left, node = 0.0, first
                while node < last:
                    left += abs(pending[node])
                    node += one
                entered = left if entered < 0 else entered
                if left <= _LEFT_IN_SMALL * entered:
                    break
                if edges > _SMALL or work > _EDGES_PER_LOOP:
                    return block
            node = last
            while node > first:
                node -= one
                amount = pending[node]
                if amount != 0:
                    pending[node] = 0.0
                    visits[node] += amount
                    edge, end = unsigned(bounds[node]), bounds[node + one]
                    while edge < end:
                        pending[targets[edge]] += amount * chances[codes[edge]]
                        edge += one
            work += edges + _EDGES_PER_SWEEP
            if not loops[block]:
                break
        block -= 1
    return block
