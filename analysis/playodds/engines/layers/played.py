"""A layer's graph once its choices are made. It is far smaller than the whole, and all that the pass forward needs."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from playodds.engines.graph.graph import Labels
from playodds.engines.solve.choices import Choices, with_edges
from playodds.engines.solve.components import OrderedGraph, looked_up, ordered
from playodds.support.arrays import Array


class Exits(NamedTuple):
    """Those of a layer's exits that lie in one later layer."""

    layer: int
    nodes: Array
    numbers: Array
    """Of the positions there."""


@dataclass(frozen=True, eq=False)
class Played:
    graph: OrderedGraph
    """Its options have their chances. Its last endings stand for the exits, each of which some edge leads to."""
    endings: list[tuple[int, ...]]
    """The true ones."""
    leads_to: dict[int, Array]
    """By later layer, in the order of the exits: their numbers there."""

    @classmethod
    def of(cls, graph: OrderedGraph, endings: list[tuple[int, ...]], exits: list[Exits]) -> Self:
        if not exits:
            return cls(graph, endings, {})
        is_target = np.zeros(len(graph.endings), bool)
        is_target[graph.targets[graph.targets < len(is_target)]] = True
        order, leads_to = [np.arange(len(endings))], {}
        for layer, nodes, numbers in exits:
            order.append(nodes[is_target[nodes]])
            leads_to[layer] = numbers[is_target[nodes]]
        return cls(_with_endings(graph, np.concatenate(order)), endings, leads_to)

    @classmethod
    def taking(cls, taken: Array, graph: OrderedGraph, endings: list[tuple[int, ...]], exits: list[Exits]) -> Self:
        """The `taken` options (bool, by edge) are equally likely."""
        graph = _reached(_short_cut(with_edges(graph, taken)), np.arange(len(graph.roots), dtype=np.uint32))
        if len((choices := Choices(graph)).nodes):
            graph = choices.weighed(choices.evenly(np.ones(choices.sizes.sum(), bool)))
        return cls.of(graph, endings, exits)

    def entered_at(self, positions: Array) -> Self:
        """What games can come to from there. Other positions get the root 0."""
        return self.of(_reached(self.graph, positions), self.endings, self.exits())

    def exits(self) -> list[Exits]:
        first, found = len(self.endings), []
        for layer, numbers in self.leads_to.items():
            found.append(Exits(layer, np.arange(first, first + len(numbers)), numbers))
            first += len(numbers)
        return found


def _reached(graph: OrderedGraph, starts: Array) -> OrderedGraph:
    roots = np.zeros_like(graph.roots)
    numbers = np.append(starts, np.arange(len(roots), dtype=np.uint32))  # starts come first
    graph = ordered(replace(graph, roots=graph.roots[numbers], positions=numbers, starts=len(starts)))
    roots[graph.positions] = graph.roots
    return replace(graph, roots=roots, positions=np.zeros((len(roots), 0), np.int8))


def _with_endings(graph: OrderedGraph, order: Array) -> OrderedGraph:
    """With only these, in this order. No edge leads to the others."""
    gone = np.uint32(len(graph.endings) - len(order))
    number = np.arange(len(graph.owners), dtype=np.uint32) - gone
    number[order] = np.arange(len(order))
    return replace(
        graph,
        endings=graph.endings[: len(order)],
        owners=graph.owners[gone:].copy(),
        bounds=graph.bounds[gone:].copy(),
        targets=looked_up(number, graph.targets),
        roots=np.where(graph.roots > 0, graph.roots - gone, 0),
        blocks=graph.blocks - gone,
    )


def _short_cut(graph: OrderedGraph) -> OrderedGraph:
    """Edges that add nothing lead on past an inner node with one edge. Under a policy, that is most nodes."""
    old, has_one = graph.labels.exact, np.diff(graph.bounds) == 1
    has_one[graph.roots] = False
    is_bare = np.array([not label.events for label in old])
    edges = np.flatnonzero(looked_up(has_one, graph.targets) & looked_up(is_bare, graph.codes))
    onward = graph.bounds[graph.targets[edges]]
    pairs = graph.codes[edges].astype(int) * len(old) + graph.codes[onward]
    kinds = np.unique(pairs)
    new = [old[kind % len(old)]._replace(chance=old[kind // len(old)].chance) for kind in kinds.tolist()]
    targets, codes = graph.targets.copy(), graph.codes.astype(np.uint16 if len(old) + len(new) <= 2**16 else np.uint32)
    targets[edges], codes[edges] = targets[onward], len(old) + kinds.searchsorted(pairs)
    return replace(graph, targets=targets, codes=codes, labels=Labels.of([*old, *new]))
