"""End components: where the choosers could stall, and keep a game going for ever.

Waiting loses nothing in one step, so it looks as good as the best option, and it hides how good that one is.
"""

from dataclasses import replace

import numpy as np
from scipy import sparse

from playodds.engines.graph.graph import CHANCE
from playodds.engines.solve.choices import Choices
from playodds.engines.solve.components import GONE, OrderedGraph, strong_components
from playodds.engines.solve.kernels import Kernel
from playodds.support.arrays import Array
from playodds.support.messages import Message

UNBOUNDED = Message(
    "With the aim {aim}, the mean score has no bound: it gets better with every round of this loop, which best play "
    "can repeat as often as it likes: {loop}. Add a rule that limits the loop."
)


class Endless(Exception):
    """A loop that leaves an aim without an answer. The `message` takes the `aim` and the `loop` in words."""

    def __init__(self, message: Message, graph: OrderedGraph, kept: Array, starts: Array | None = None) -> None:
        """The loop is a trap among the `kept` edges (bool), to which they lead from `starts`, or else from any node."""
        size, sources, targets = len(graph.owners), graph.sources()[kept], graph.targets[kept]
        starts = np.arange(size, dtype=np.uint32) if starts is None else starts
        component, is_trap = strong_components(_bounds(sources, size), targets, starts, len(graph.endings))
        left = component[sources[component[sources] != component[targets]]]
        is_trap[left[left != GONE]] = False
        self.message, self.positions = message, graph.positions[component[graph.roots] == is_trap.argmax()]


def can_stall(graph: OrderedGraph, allowed: Array | None = None) -> Array:
    """bool (nodes,): from here the choosers together can make sure that the game never ends.

    They may use only the edges that are `allowed`.
    """
    stalling = np.arange(len(graph.owners), dtype=np.uint32) >= (
        len(graph.endings) if graph.cyclic.any() else 2**32 - 1
    )
    if graph.cyclic.any():
        allowed = np.ones(len(graph.targets), bool) if allowed is None else allowed
        _rule_out(graph.owners, graph.bounds, graph.targets, graph.blocks, allowed, stalling)
    return stalling


def surely_ending(graph: OrderedGraph, allowed: Array | None = None) -> Array:
    """bool (nodes,): from here the choosers together can make sure that the game ends, by the `allowed` edges."""
    sure = np.ones(len(graph.owners), bool)
    if graph.cyclic.any():
        allowed = np.ones(len(graph.targets), bool) if allowed is None else allowed
        layout = graph.owners, graph.bounds, graph.targets, graph.blocks, graph.cyclic
        _keep_sure(*layout, allowed, sure, sure.copy())
    return sure


def nearest_the_end(choices: Choices, picked: Array) -> Array:
    """Of the `picked` options (bool), where they could stall, only those with the fewest calls to an ending."""
    graph, allowed = choices.graph, choices.edges(picked)
    at_risk = choices.by_option(can_stall(graph, allowed)[choices.nodes])
    if not at_risk.any() or not graph.endings:
        return picked
    from scipy.sparse import csgraph  # slow to import, and seldom needed

    size, sources, targets = len(graph.owners), graph.sources()[allowed], graph.targets[allowed]
    costs = np.full(size, 1e-9)  # of a step to each node; 0 would count as no edge
    costs[graph.roots] = costs[: len(graph.endings)] = 1
    backward = sparse.csr_array((np.ones(len(targets)), (targets, sources)), (size, size))
    backward.data = np.repeat(costs, np.diff(backward.indptr))
    backward.indices, backward.indptr = backward.indices.astype(np.int32), backward.indptr.astype(np.int32)
    calls = csgraph.dijkstra(backward, indices=np.arange(len(graph.endings)), min_only=True)
    nearness = np.where(picked, -np.round(calls + costs)[choices.targets], -np.inf)
    return picked & (~at_risk | (nearness == choices.highest(nearness)))


def collapsed(graph: OrderedGraph, seat: int, free: Array) -> OrderedGraph:
    """For one side's choices: a graph with the same best values, in which no play goes on for ever by the `free` edges
    (bool), which have no reward.

    An *end component* is a set of nodes among which the side can wander at will for as long as it likes. All its
    nodes are worth what its best way out is worth, so they lead to one of them, which chooses among the ways out
    (Haddad and Monmege, 2014). With no way out it is a chance node without edges, worth 0.
    """
    inside = can_stall(graph, free)
    if not inside.any():
        return graph
    size, sources, targets = len(inside), graph.sources(), graph.targets
    is_chance = graph.owners[sources] == CHANCE
    within = free.copy()
    while True:
        within &= inside[sources] & inside[targets]
        component, _ = strong_components(
            _bounds(sources[within], size), targets[within], np.arange(size, dtype=np.uint32)
        )
        stays = within & (component[sources] == component[targets])
        still_inside = np.bincount(sources[stays], minlength=size) > 0
        still_inside[sources[is_chance & ~stays]] = False
        if np.array_equal(stays, within) and np.array_equal(still_inside, inside):
            break
        within, inside = stays, still_inside

    members = np.flatnonzero(inside).astype(np.uint32)
    _, firsts, group = np.unique(component[members], return_index=True, return_inverse=True)
    head = np.arange(size, dtype=np.uint32)
    head[members] = members[firsts][group]
    followers = members[head[members] != members]
    sources = np.append(head[sources[~within]], followers)
    order, bounds = np.argsort(sources, kind="stable"), _bounds(sources, size)
    return replace(
        graph,
        owners=np.where(inside, np.where(np.diff(bounds) > 0, seat, CHANCE), graph.owners).astype(np.int8),
        bounds=bounds,
        targets=np.append(targets[~within], head[followers])[order],
        codes=np.append(graph.codes[~within], np.repeat(graph.codes[free.argmax()], len(followers)))[order],
    )


def _bounds(sources: Array, size: int) -> Array:
    return np.append(0, np.cumsum(np.bincount(sources, minlength=size))).astype(np.uint32)


@Kernel
def _rule_out(owners: Array, bounds: Array, targets: Array, blocks: Array, allowed: Array, stalling: Array) -> None:
    """A chance node can stall only if all its targets can, and a choice node only if one of them can."""
    for block in range(len(blocks) - 1):
        changed = True
        while changed:
            changed = False
            for node in range(blocks[block], blocks[block + 1]):
                if stalling[node]:
                    every, some = True, False
                    for edge in range(bounds[node], bounds[node + 1]):
                        every &= stalling[targets[edge]]
                        some |= stalling[targets[edge]] & allowed[edge]
                    stalling[node] = every if owners[node] == CHANCE else some
                    changed |= not stalling[node]


@Kernel
def _keep_sure(
    owners: Array, bounds: Array, targets: Array, blocks: Array, cyclic: Array, allowed: Array, sure: Array, ends: Array
) -> None:
    """Mark in `ends` the nodes that can come to an ending and never leave the `sure` ones. Only those stay sure."""
    for block in range(len(cyclic)):
        has_shrunk = True
        while has_shrunk:
            for node in range(blocks[block], blocks[block + 1]):
                ends[node] = False
            changed, has_shrunk = True, False
            while changed:
                changed = False
                for node in range(blocks[block], blocks[block + 1]):
                    if sure[node] and not ends[node]:
                        is_safe, gets_on = True, False
                        for edge in range(bounds[node], bounds[node + 1]):
                            is_safe &= sure[targets[edge]]
                            gets_on |= ends[targets[edge]] & allowed[edge]
                        ends[node] = gets_on and (is_safe or owners[node] != CHANCE)
                        changed |= ends[node] & cyclic[block]
                        sure[node] = ends[node] or cyclic[block]
            for node in range(blocks[block], blocks[block + 1]):
                has_shrunk |= sure[node] != ends[node]
                sure[node] = ends[node]
