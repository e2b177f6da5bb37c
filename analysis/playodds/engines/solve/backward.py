"""The expected total reward from every node of a Markov chain, one block at a time, last first.

    values = rewards + P @ values

Turns, events and chances to win are all such totals. A game stops at an ending and on entering a trap.
"""

import numpy as np

from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.elimination import SMALL, Band, add_row, factor_small, scratch, substitute_backward
from playodds.engines.solve.iteration import NEGLIGIBLE, WORST_ERROR, is_slow, series
from playodds.engines.solve.kernels import EDGES_PER_CALL, Kernel
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.messages import Message, grouped

_ROUNDING = 1e-15

SOLVING = Message("Solving {count} states")


def totals(
    graph: OrderedGraph, rewards: Array, budget: Budget, careful: bool = False, tolerance: float = NEGLIGIBLE
) -> Array:
    """(nodes, columns), from each node's own `rewards`. An ending or a node of a trap is worth its reward.

    `careful` is as in `forward.absorption`, and a large component is first tried with `tolerance`, as in `series`.
    """
    budget.require(SOLVING(count=grouped(len(graph.roots))), 16.0 * rewards.size + 20.0 * len(graph.targets))
    rewards = np.ascontiguousarray(rewards, float)
    values, unaccounted, place = rewards.copy(), np.zeros(len(rewards)), np.zeros(1, np.int64)
    layout, room = (*graph.edges, graph.blocks, graph.cyclic, graph.traps), scratch()
    while place[0] < len(graph.cyclic):
        if _pull(*layout, rewards, values, unaccounted, *room, careful, place):
            band = Band(graph, int(place[0]))
            if band.is_cheap(careful) or not _iterate(graph, band.nodes, rewards, values, tolerance):
                values[band.nodes] = band.values(rewards[band.nodes] + band.exits @ values[: band.nodes.start], budget)
            place[0] += 1
    return values


def own_rewards(graph: OrderedGraph, amounts: Array) -> Array:
    """(nodes,): the mean of `amounts` (edges,) over each node's edges; 0 in a trap."""
    means = np.bincount(graph.sources(), graph.labels.chances[graph.codes] * amounts, len(graph.owners))
    return np.where(graph.by_node(graph.traps), 0.0, means)


def _iterate(graph: OrderedGraph, nodes: slice, rewards: Array, values: Array, tolerance: float) -> bool:
    """Solve a component column by column, or return False."""
    trial, nothing = np.zeros(len(values)), np.zeros(nodes.stop - nodes.start)

    def swept(amounts: Array, added: Array = nothing, among: Array = trial) -> Array:
        among[nodes] = amounts
        _sweep(*graph.edges, added, among, nodes.start)
        return among[nodes]

    # An error in one node's equation counts once for each sweep that a game would need to get out.
    sweeps, residual = series(swept, np.ones(len(nothing)), 1e-3 / len(nothing))
    most_sweeps = sweeps.max() / (1 - abs(residual).max()) if abs(residual).max() < 1 else np.inf
    if not most_sweeps * _ROUNDING < WORST_ERROR:
        return False
    solved: dict[bytes, int] = {}
    for column in range(values.shape[1]):
        first = swept(nothing, rewards[nodes, column].copy(), values[:, column].copy()).copy()
        if (twin := solved.setdefault(first.tobytes(), column)) != column:  # without ties, shares are wins
            values[nodes, column] = values[nodes, twin]
            continue
        for wanted in dict.fromkeys([tolerance, NEGLIGIBLE]):
            found, residual = series(swept, first, wanted)
            if most_sweeps * abs(residual).max() <= WORST_ERROR * abs(found).max():
                break
        else:
            return False
        values[nodes, column] = np.maximum(found, first) if first.min() >= 0 else found
    return True


@Kernel
def _sweep(
    bounds: Array, targets: Array, codes: Array, chances: Array, added: Array, values: Array, first: int
) -> None:
    for row in range(len(added)):
        total = added[row]
        for edge in range(bounds[first + row], bounds[first + row + 1]):
            total += chances[codes[edge]] * values[targets[edge]]
        values[first + row] = total


@Kernel
def _pull(
    bounds: Array,
    targets: Array,
    codes: Array,
    chances: Array,
    blocks: Array,
    cyclic: Array,
    traps: Array,
    rewards: Array,
    values: Array,
    unaccounted: Array,
    band: Array,
    leak: Array,
    careful: bool,
    place: Array,
) -> bool:
    """Solve blocks from `place[0]` on, for a while. True if it stops at a component that is large or slow."""
    work = 0.0
    while place[0] < len(cyclic) and work < EDGES_PER_CALL:
        block = place[0]
        first, last = int(blocks[block]), int(blocks[block + 1])
        size, edges = last - first, float(bounds[last] - bounds[first])
        if traps[block]:
            pass
        elif not cyclic[block] or size <= SMALL:
            for node in range(first, last):
                for edge in range(bounds[node], bounds[node + 1]):
                    if targets[edge] < (first if cyclic[block] else node):
                        add_row(values, node, chances[codes[edge]], targets[edge])
            if cyclic[block]:
                factor_small(bounds, targets, codes, chances, blocks[block], size, band, leak)
                substitute_backward(band, size - 1, values, first, size)
                work += size**3
        else:
            sweeps = 0 if careful else _sweeps_needed(bounds, targets, codes, chances, unaccounted, first, last)
            if not sweeps:
                return True
            for _ in range(sweeps):
                for node in range(first, last):
                    for column in range(values.shape[1]):
                        total = rewards[node, column]
                        for edge in range(bounds[node], bounds[node + 1]):
                            total += chances[codes[edge]] * values[targets[edge], column]
                        values[node, column] = total
            work += sweeps * edges * values.shape[1]
        work, place[0] = work + edges * values.shape[1], block + 1
    return False


@Kernel
def _sweeps_needed(
    bounds: Array, targets: Array, codes: Array, chances: Array, unaccounted: Array, first: int, last: int
) -> int:
    """Until the chance of being still inside is negligible, or 0 if too many. `unaccounted` is 0 before and after."""
    sweeps, most = 0, 1.0
    for node in range(first, last):
        unaccounted[node] = 1.0
    while most >= NEGLIGIBLE and not is_slow(sweeps, float(bounds[last] - bounds[first]), most):
        sweeps, most = sweeps + 1, 0.0
        for node in range(first, last):
            inside = 0.0
            for edge in range(bounds[node], bounds[node + 1]):
                inside += chances[codes[edge]] * unaccounted[targets[edge]]
            unaccounted[node], most = inside, max(most, inside)
    for node in range(first, last):
        unaccounted[node] = 0.0
    return sweeps if most < NEGLIGIBLE else 0
