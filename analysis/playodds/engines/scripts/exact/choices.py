"""A graph's open choices, and what becomes of the graph once they are made."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from playodds.engines.scripts.exact.ordering import OrderedGraph, spans
from playodds.engines.scripts.graph import CHANCE
from playodds.engines.scripts.policy_table import PolicyTable
from playodds.support.arrays import Array


@dataclass(frozen=True, eq=False)
class Mix:
    """How choices are made: option o is taken with the chance `chances[codes[o]]`. Code 0 means never."""

    codes: Array
    chances: list[Fraction]


class Choices:
    """Numbers the *options* of all choice nodes in a row: those of `nodes[c]` begin at `firsts[c]`."""

    def __init__(self, graph: OrderedGraph) -> None:
        self.graph = graph
        self.nodes = np.flatnonzero(graph.owners != CHANCE).astype(np.uint32)
        self.sizes = graph.bounds[1:][self.nodes] - graph.bounds[self.nodes]
        self.firsts = np.cumsum(self.sizes, dtype=np.uint32) - self.sizes

    @cached_property
    def is_option(self) -> Array:
        """bool (edges,)"""
        return np.repeat(self.graph.owners != CHANCE, np.diff(self.graph.bounds))

    @cached_property
    def owners(self) -> Array:
        """int8 (options,)"""
        return self.by_option(self.graph.owners[self.nodes])

    @property
    def targets(self) -> Array:
        return self.graph.targets[self.is_option]

    @property
    def are_nested(self) -> bool:
        """Whether one open choice can follow another within a call."""
        graph = self.graph
        is_inner = np.arange(len(graph.owners)) >= len(graph.endings)
        is_inner[graph.roots] = False
        from_inner = np.repeat(is_inner | (graph.owners != CHANCE), np.diff(graph.bounds))
        return bool((is_inner & (graph.owners != CHANCE))[graph.targets[from_inner]].any())

    def by_option(self, of_choices: Array) -> Array:
        return np.repeat(of_choices, self.sizes)

    def highest(self, of_options: Array) -> Array:
        """For each option, the highest value among those of its choice."""
        return self.by_option(np.maximum.reduceat(of_options, self.firsts))

    def count(self, picked: Array) -> Array:
        """For each choice, how many of its options are picked."""
        return np.add.reduceat(picked, self.firsts, dtype=np.min_scalar_type(self.sizes.max(initial=0)))

    def evenly(self, picked: Array) -> Mix:
        """The picked options of a choice are equally likely."""
        counts = self.count(picked)
        chances = [Fraction(0), *(Fraction(1, count) for count in range(1, int(counts.max(initial=0)) + 1))]
        return Mix(self.by_option(counts) * picked, chances)

    def options_at(self, nodes: Array) -> Array:
        """The options of these choice nodes, joined."""
        which = self.index_of(nodes)
        return spans(self.firsts[which], self.sizes[which])

    def index_of(self, nodes: Array) -> Array:
        return (np.cumsum(self.graph.owners != CHANCE, dtype=np.uint32) - np.uint32(1))[nodes]

    def table(self, mix: Mix) -> PolicyTable:
        order = np.argsort(self.graph.choice_keys)
        firsts = self.firsts[self.index_of(self.graph.choice_nodes[order])]
        return PolicyTable(self.graph.choice_keys[order], firsts, np.array(mix.chances, float)[mix.codes])

    def made(self, mix: Mix, seats: Collection[int]) -> OrderedGraph:
        """The graph in which these seats' choices have become chance nodes. Nodes and blocks keep their numbers."""
        graph = self.graph
        is_made = np.zeros(256, bool)
        is_made[list(seats)] = True
        nodes, options = is_made[graph.owners.view(np.uint8)], is_made[self.owners.view(np.uint8)]
        if not options.any():
            return graph
        taken = mix.codes != 0
        kept = np.ones(len(graph.targets), bool)
        kept[self.is_option] = taken | ~options
        sizes = np.diff(graph.bounds)
        sizes[self.nodes] = self.count(taken | ~options)

        # An option that is certain keeps its label. Any other needs one with its chance.
        uncertain = options & np.array([0 < chance < 1 for chance in mix.chances])[mix.codes]
        edges = np.zeros(len(graph.targets), bool)
        edges[self.is_option] = uncertain
        pairs = graph.codes[edges].astype(np.int64) * len(mix.chances) + mix.codes[uncertain]
        pairs, fresh = np.unique(pairs, return_inverse=True)
        old_labels, chances = np.divmod(pairs, len(mix.chances))
        labels = graph.labels + [
            graph.labels[label]._replace(chance=mix.chances[chance])
            for label, chance in zip(old_labels.tolist(), chances.tolist(), strict=True)
        ]
        codes = graph.codes[kept].astype(np.uint16 if len(labels) <= 2**16 else np.uint32, copy=False)
        codes[edges[kept]] = len(graph.labels) + fresh
        return replace(
            graph,
            owners=np.where(nodes, np.int8(CHANCE), graph.owners),
            bounds=np.append(np.uint32(0), np.cumsum(sizes, dtype=np.uint32)),
            targets=graph.targets[kept],
            codes=codes,
            labels=labels,
        )
