"""A graph's open choices, and what becomes of the graph once they are made."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from playodds.engines.graph.graph import CHANCE, spans
from playodds.engines.graph.policy_table import PolicyTable
from playodds.engines.solve.components import OrderedGraph, looked_up
from playodds.support.arrays import Array

_CHOICES_PER_CHUNK = 2**15


@dataclass(frozen=True, eq=False)
class Mix:
    """How choices are made: option o is taken with the chance `chances[codes[o]]`. Code 0 means never."""

    codes: Array
    chances: list[Fraction] | Array
    """A few exact ones, or any number of floats."""

    @classmethod
    def of(cls, chances: Array) -> "Mix":
        """From each option's chance, as a float or a Fraction."""
        taken = chances > 0
        return cls(np.cumsum(taken, dtype=np.uint32) * taken, np.append(0, chances[taken]))

    @property
    def by_option(self) -> Array:
        return np.array(self.chances, float)[self.codes]

    def where(self, condition: Array, otherwise: "Mix") -> "Mix":
        """This one for the options that meet the condition."""
        theirs = (otherwise.codes.astype(np.uint32) + np.uint32(len(self.chances))) * (otherwise.codes > 0)
        both = self.chances, otherwise.chances
        is_exact = all(np.asarray(each).dtype == object for each in both)
        chances = [*both[0], *both[1]] if is_exact else np.concatenate([np.array(each, float) for each in both])
        return Mix(np.where(condition, self.codes, theirs), chances)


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

    @property
    def option_edges(self) -> Array:
        return spans(self.graph.bounds[self.nodes], self.sizes)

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

    def edges(self, picked: Array) -> Array:
        """bool (edges,): those of chance nodes, and the picked options."""
        allowed = ~self.is_option
        allowed[self.is_option] = picked
        return allowed

    def by_option(self, of_choices: Array) -> Array:
        return np.repeat(of_choices, self.sizes)

    def highest(self, of_options: Array) -> Array:
        """For each option, the highest value among those of its choice."""
        return self.by_option(np.maximum.reduceat(of_options, self.firsts))

    def near_best(self, worth_of: Callable[[Array, slice], Array], tie: float) -> Array:
        """bool (options,): within `tie` of the best of their choice, or that part of it if it is beyond 1.

        `worth_of(targets, options)` values some of the options.
        """
        picked, targets = np.empty(len(self.owners), bool), self.targets
        for first in range(0, len(self.nodes), _CHOICES_PER_CHUNK):
            firsts, sizes = (own[first : first + _CHOICES_PER_CHUNK] for own in (self.firsts, self.sizes))
            options = slice(firsts[0], firsts[-1] + sizes[-1])
            worth = worth_of(targets[options], options)
            best = np.maximum.reduceat(worth, firsts - firsts[0])
            picked[options] = worth >= np.repeat(best - tie * np.maximum(1, abs(best)), sizes)
        return picked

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
        return PolicyTable(self.graph.choice_keys[order], firsts, mix.by_option)

    def weighed(self, mix: Mix) -> OrderedGraph:
        """The same nodes and edges, with each option labelled with its chance, which may be 0."""
        graph, old, kinds = self.graph, self.graph.labels, len(mix.chances)
        certain, own = np.flatnonzero(old.chances == 1), graph.codes[self.is_option]
        if len(certain) * kinds <= len(own):  # a label for each pair of a label and a chance, or else for each option
            labels = old.with_copies(np.repeat(certain, kinds), mix.chances, np.tile(np.arange(kinds), len(certain)))
            first_codes = np.zeros(len(old.chances), np.uint16 if len(labels.chances) <= 2**16 else np.uint32)
            first_codes[certain] = len(old.chances) + kinds * np.arange(len(certain))
            own = looked_up(first_codes, own) + mix.codes
        else:
            labels, own = (
                old.with_copies(own, mix.chances, mix.codes),
                len(old.chances) + np.arange(len(own), dtype=np.uint32),
            )
        codes = graph.codes.astype(np.uint16 if len(labels.chances) <= 2**16 else np.uint32)
        codes[self.is_option] = own
        return replace(graph, codes=codes, labels=labels)

    def made(self, mix: Mix, seats: Collection[int]) -> OrderedGraph:
        """The graph in which these seats' choices have become chance nodes. Nodes and blocks keep their numbers."""
        is_made = np.isin(self.owners, list(seats))
        if not is_made.any():
            return self.graph
        mix = mix.where(is_made, Mix(np.ones(len(is_made), np.uint8), [Fraction(0), Fraction(1)]))
        return pruned(by_chance(self.weighed(mix), seats))


def by_chance(weighed: OrderedGraph, seats: Collection[int]) -> OrderedGraph:
    """With these seats' choice nodes as chance nodes."""
    owners = weighed.owners.copy()
    for seat in seats:
        owners -= (owners == seat) * np.int8(seat - CHANCE)
    return replace(weighed, owners=owners)


def pruned(graph: OrderedGraph) -> OrderedGraph:
    """Without the chance nodes' edges that have the chance 0."""
    kept = looked_up(graph.labels.chances > 0, graph.codes)
    if (graph.owners != CHANCE).any():
        kept |= np.repeat(graph.owners != CHANCE, np.diff(graph.bounds))
    return with_edges(graph, kept)


def with_edges(graph: OrderedGraph, kept: Array) -> OrderedGraph:
    """With only the `kept` ones (bool)."""
    before = np.zeros(len(kept) + 1, np.uint32)
    np.cumsum(kept, dtype=np.uint32, out=before[1:])
    bounds = looked_up(before, graph.bounds)
    del before
    return replace(graph, bounds=bounds, targets=graph.targets[kept], codes=graph.codes[kept])
