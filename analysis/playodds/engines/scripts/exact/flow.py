"""The odds of a graph without choices, from one forward pass of probability.

Probability that has come to a node and not gone on is *pending*. A sweep takes each node of a block in turn, last
first, and pushes what is pending there along its edges. Whatever is still pending in a loop when we leave it is
all that any outcome's chance can be wrong by, apart from rounding. That holds however the amounts to push were found.
"""

from dataclasses import dataclass

import numpy as np

from playodds.engines.scripts.exact.ordering import OrderedGraph
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.kernels import kernel

# What may stay pending in a loop, as a part of what entered it.
_LEFT_IN_SMALL, _LEFT_IN_LARGE, _LEFT_AT_WORST = 1e-17, 1e-13, 1e-10
_SMALL = 50_000  # edges; smaller loops are swept without leaving the kernel
_EDGES_PER_CALL = 20_000_000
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
    pending, visits = np.zeros(len(graph.owners)), np.zeros(len(graph.owners))
    pending[graph.start] = 1
    block = len(graph.loops) - 1
    with progress.bar("Solving", len(pending)) as advance:
        while block >= 0:
            before = block
            block = _push(*_edges(graph), graph.blocks, graph.loops, graph.traps, pending, visits, block, -1, _SMALL)
            if block >= 0 and graph.loops[block] and not graph.traps[block]:
                if not _drain(graph, block, pending, visits):
                    return None
                block -= 1
            advance(int(graph.blocks[before + 1] - graph.blocks[block + 1]))
    left = np.add.reduceat(abs(pending), graph.blocks[:-1])
    counts = _times_taken(graph, visits)
    return Flow(
        endings=pending[: len(graph.endings)].clip(0, 1),
        turns=float(counts @ graph.ends_turn),
        events={name: float(counts @ amounts) for name, amounts in graph.events.items()},
        trapped={block: float(left[block]) for block in np.flatnonzero(graph.traps).tolist()},
        error_bound=float(left[~graph.traps].sum()),
    )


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
        _push(*_edges(graph), graph.blocks, no_loops, no_loops, into, visits, block, block - 1, _SMALL)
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
    for first in range(0, len(visits), _NODES_PER_CHUNK):
        bounds = graph.bounds[first : first + _NODES_PER_CHUNK + 1]
        by_edge = np.repeat(visits[first : first + _NODES_PER_CHUNK], np.diff(bounds))
        times += np.bincount(graph.codes[bounds[0] : bounds[-1]], by_edge, len(times))
    return times * graph.chances


@kernel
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
    small: int,
) -> int:
    """Empty the blocks from `block` down, until `stop` or a loop that is large or slow. Return the first not done."""
    one = np.uint64(1)  # unsigned indices spare numba its test for negative ones
    while block > stop:
        first, last = np.uint64(blocks[block]), np.uint64(blocks[block + 1])
        edges, work, entered = np.int64(bounds[last]) - bounds[first], 0, -1.0
        while not traps[block]:
            if loops[block]:
                left, node = 0.0, first
                while node < last:
                    left += abs(pending[node])
                    node += one
                entered = left if entered < 0 else entered
                if left <= _LEFT_IN_SMALL * entered:
                    break
                if edges > small or work > _EDGES_PER_CALL:
                    return block
            node = last
            while node > first:
                node -= one
                amount = pending[node]
                if amount != 0:
                    pending[node] = 0
                    visits[node] += amount
                    edge, end = np.uint64(bounds[node]), bounds[node + one]
                    while edge < end:
                        pending[targets[edge]] += amount * chances[codes[edge]]
                        edge += one
            work += edges + 1000
            if not loops[block]:
                break
        block -= 1
    return block
