"""Unroll a game with secrets into its histories and information sets.

A *history* is a node of the graph, with all that the solver's seats know on coming there. Ways that differ only in
what none of them saw are one history. An *information set* is all histories that look alike to the seat that chooses.
"""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from playodds.engines.graph.graph import CHANCE, spans
from playodds.engines.graph.observed import ObservedGraph, Trail, require_room
from playodds.engines.graph.policy_table import MULTIPLIER, PolicyTable
from playodds.engines.solve.components import OrderedGraph
from playodds.support.arrays import Array
from playodds.support.budget import Budget, solving
from playodds.support.messages import Message

UNROLLING = Message("Following what each player knows")

Way = list[tuple[Array, Trail]]
"""For each call from the start: its position, and its trail."""


class Tree:
    """`graph` has a node for each history, from the endings up to the start. So a position may come several times.

    The *options* of all information sets are numbered in a row. A *policy* (options + 1,) has the chance of each, and
    then a 1, for the edges that are luck.
    """

    def __init__(self, observed: ObservedGraph, budget: Budget) -> None:
        require_room(observed.fewest_ways(), budget)
        nodes, knowledge, self._edges, targets, widths = _unrolled(observed, budget)
        self._observed, endings, owners = observed, len(observed.endings), observed.owners[nodes]
        sizes = np.diff(observed.bounds)[nodes]
        position_at = np.full(len(observed.owners), -1)
        position_at[observed.roots] = np.arange(len(observed.roots))
        roots, choices = (np.flatnonzero(own)[::-1] for own in (position_at[nodes] >= 0, owners != CHANCE))
        keys = knowledge[choices, np.searchsorted(observed.seats, owners[choices])]
        self.graph = graph = OrderedGraph(
            endings=observed.endings,
            owners=owners,
            bounds=np.append(0, np.cumsum(sizes)).astype(np.uint32),
            targets=targets,
            codes=observed.codes[self._edges],
            labels=observed.labels,
            roots=roots.astype(np.uint32),
            positions=observed.positions[position_at[nodes[roots]]],
            choice_keys=keys,
            choice_nodes=choices.astype(np.uint32),
            blocks=np.array([endings, len(nodes)], np.uint32),
            cyclic=np.zeros(1, bool),
        )
        self.sources = graph.sources()
        ends = graph.bounds[np.cumsum([endings, *widths])].tolist()
        self.levels = [slice(*pair) for pair in pairwise(ends)][::-1]
        """Of the edges, from the start on. Each leads only to later levels."""

        examples, sets = _numbered(keys)
        self.keys, self.seats, self.sizes = keys[examples], owners[choices[examples]], sizes[choices[examples]]
        """By information set. One comes after those that lead to it."""
        self.firsts = np.cumsum(self.sizes, dtype=np.intp) - self.sizes
        self.count = int(self.sizes.sum())
        shifts = np.zeros(len(nodes), np.intp)
        shifts[choices] = self.firsts[sets] - graph.bounds[choices]
        own = shifts[self.sources] + np.arange(len(targets))
        self.options = np.where(owners[self.sources] == CHANCE, self.count, own).astype(np.int32)
        """By edge: its place in a policy."""
        self._nodes, self._examples = nodes, nodes[choices[examples]]

    def by_option(self, of_sets: Array) -> Array:
        return np.repeat(of_sets, self.sizes)

    @cached_property
    def listed(self) -> Array:
        """For each option as the script lists it, equal ones too: its place in a policy."""
        observed, sizes = self._observed, self._listed_sizes
        return np.repeat(self.firsts, sizes) + observed.listed[spans(observed.listed_bounds[self._examples], sizes)]

    @cached_property
    def _listed_sizes(self) -> Array:
        return np.diff(self._observed.listed_bounds)[self._examples]

    def at_random(self, one: Any = 1.0) -> Array:
        """The policy that takes all listed options equally often, in numbers like `one`."""
        return np.append(np.bincount(self.listed) * one / self.by_option(self._listed_sizes), one)

    def flows(self, policy: Array) -> Array:
        """(edges,): the chance that a game takes each. In Fractions or as booleans, if the policy is."""
        graph, labels = self.graph, self.graph.labels
        chances = np.array([label.chance for label in labels.exact]) if policy.dtype == object else labels.chances
        flows = chances.astype(policy.dtype)[graph.codes] * policy[self.options]
        reach = np.zeros(len(graph.owners), policy.dtype)
        reach[graph.start] = 1
        for edges in self.levels:
            flows[edges] *= reach[self.sources[edges]]
            np.add.at(reach, graph.targets[edges], flows[edges])
        return flows

    def table(self, policy: Array) -> PolicyTable:
        order, firsts = np.argsort(self.keys), np.cumsum(self._listed_sizes, dtype=np.uint32) - self._listed_sizes
        chances = (policy[:-1].astype(float) / np.bincount(self.listed))[self.listed]
        return PolicyTable(self.keys[order], firsts[order], chances, by_knowledge=True)

    def table_in_call(self, root: int, table: PolicyTable) -> PolicyTable:
        """The part of `table` for the call that begins with this history, keyed by position and trail. Within a call,
        ways to one node look the same."""
        graph, waiting, firsts = self.graph, [root], dict[int, int | None]()
        while waiting:
            history = waiting.pop()
            if graph.owners[history] != CHANCE:
                first = table.first_of(self._key_at[history])
                firsts |= dict.fromkeys(self._observed.keys_at[self._nodes[history]], first)
            onward = set(graph.targets[graph.bounds[history] : graph.bounds[history + 1]].tolist())
            waiting += [own for own in onward if own not in self._position_of]
        keys = sorted(firsts)
        return PolicyTable(np.array(keys, np.uint64), np.array([firsts[key] for key in keys]), table.chances)

    @cached_property
    def _key_at(self) -> dict[int, int]:
        return dict(zip(self.graph.choice_nodes.tolist(), self.graph.choice_keys.tolist(), strict=True))

    def likeliest_edges(self, flows: Array) -> tuple[Array, Array]:
        """Those with the largest flow: into each history, and with each option."""
        order = np.argsort(flows, kind="stable")
        into, taking = np.zeros(len(self.graph.owners), np.intp), np.zeros(self.count + 1, np.intp)
        into[self.graph.targets[order]], taking[self.options[order]] = order, order
        return into, taking

    def way_to(self, history: int, into: Array) -> Way:
        """Back along the edges `into` each history. The last trail stops there."""
        graph, way, trail = self.graph, [], None
        while history != graph.start:
            edge = into[history]
            trail, history = self._observed.trails[self._edges[edge]] if trail is None else trail, self.sources[edge]
            if history in self._position_of:
                way.append((graph.positions[self._position_of[history]], trail))
                trail = None
        return way[::-1]

    @cached_property
    def _position_of(self) -> dict[int, int]:
        return {root: position for position, root in enumerate(self.graph.roots.tolist())}


def _unrolled(graph: ObservedGraph, budget: Budget) -> tuple[Array, Array, Array, Array, list[int]]:
    """From the endings up: each history's node and knowledge keys, each edge's edge in the graph and its target, and
    the number of histories in each level. All histories of a node lie in its level, so that equal ones meet."""
    level_of = np.zeros(len(graph.owners), np.int32)  # 0 for the endings
    for level, nodes in enumerate(graph.levels):
        level_of[nodes] = level
    # For each level to come: the nodes and keys that edges bring, and where to note which history each came to.
    arriving: dict[int, list[tuple[Array, Array, Array, Array]]] = defaultdict(list)
    nodes, keys, count, edge_count = graph.roots[:1], graph.first_keys[None], 0, 0
    found: list[tuple[Array, Array, Array, Array]] = []
    with solving(UNROLLING, len(graph.levels)) as advance:
        for level in range(len(graph.levels)):
            if parts := arriving.pop(level, None):
                nodes, keys = (np.concatenate([part[column] for part in parts]) for column in (0, 1))
                examples, numbers = _numbered(_hashed(nodes, keys))
                nodes, keys, first = nodes[examples], keys[examples], 0
                for _, _, targets, places in parts:  # counted from the start for now, and so from the far end
                    targets[places] = numbers[first : first + len(places)] - count - len(nodes)
                    first += len(places)
            edge_count += int((graph.bounds[nodes + 1] - graph.bounds[nodes]).sum())
            require_room(edge_count, budget)
            edges, sizes = graph.edges_of(nodes)
            onward, sights, count = graph.targets[edges], graph.sights[edges], count + len(nodes)
            targets, later = onward.astype(np.int32), level_of[onward]
            before = np.repeat(np.arange(len(nodes)), sizes)
            for own in (np.flatnonzero(np.bincount(later)[1:]) + 1).tolist():
                places = np.flatnonzero(later == own)
                known = keys[before[places]] * graph.factors[sights[places]] + graph.terms[sights[places]]
                arriving[own].append((onward[places], known, targets, places))
            found.append((nodes, keys, edges.astype(np.uint32), targets))
            advance(1)
    endings, widths = len(graph.endings), [len(nodes) for nodes, *_ in found[::-1]]
    last = np.arange(endings, dtype=np.uint32), np.zeros((endings, len(graph.seats)), np.uint64), edges[:0], targets[:0]
    nodes, keys, edges, targets = map(np.concatenate, zip(last, *found[::-1], strict=True))
    targets[targets < 0] += endings + count
    return nodes, keys, edges.astype(np.uint32), targets.view(np.uint32), widths


def _hashed(nodes: Array, keys: Array) -> Array:
    hashes = nodes.astype(np.uint64)
    for column in keys.T:
        hashes *= np.uint64(MULTIPLIER)
        hashes ^= hashes >> np.uint64(32)
        hashes += column
    return hashes


def _numbered(keys: Array) -> tuple[Array, Array]:
    """Number the distinct keys as they first appear: where each does, and the number of every key."""
    order = np.argsort(keys)
    in_order = keys[order]
    starts = np.flatnonzero(np.append(len(keys) > 0, in_order[1:] != in_order[:-1]))
    if len(starts) == len(keys):
        return np.arange(len(keys)), np.arange(len(keys))
    first_of = np.empty(len(keys), np.intp)
    first_of[order] = np.repeat(np.minimum.reduceat(order, starts), np.diff(np.append(starts, len(keys))))
    is_first = first_of == np.arange(len(keys))
    return np.flatnonzero(is_first), (np.cumsum(is_first) - 1)[first_of]
