"""Where several open seats choose at once. The graph has a tree for each such choice, and here it is a table."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from playodds.engines.graph.graph import CHANCE
from playodds.engines.solve.choices import Choices, by_chance
from playodds.engines.solve.components import OrderedGraph
from playodds.support.arrays import Array


@dataclass(frozen=True, eq=False)
class Tables:
    """All the joint choices among the same seats, with the same numbers of options. Each seat is an *axis*."""

    heads: Array
    """(tables,): the node at which each begins."""
    seats: tuple[int, ...]
    levels: tuple[Array, ...]
    """By axis: the seat's options (tables, *sizes), for every pick of the seats before it."""

    @property
    def cells(self) -> Array:
        """(tables, *sizes): the last seat's options, which lead to what follows from all the picks."""
        return self.levels[-1]

    def axes_of(self, seats: Collection[int]) -> tuple[list[int], list[int]]:
        """Those of these seats, and the others."""
        own = [axis for axis, seat in enumerate(self.seats) if seat in seats]
        return own, [axis for axis in range(len(self.seats)) if axis not in own]

    def matrices(self, rows: list[int], columns: list[int]) -> Array:
        """(tables, rows, columns): the cells, by the picks on these axes and on those."""
        cells = self.cells.transpose(0, *(1 + axis for axis in rows + columns))
        return cells.reshape(len(cells), math.prod(cells.shape[1 : 1 + len(rows)]), -1)

    def joint(self, chances: Array, axes: list[int]) -> Array:
        """(tables, picks on these axes): their chances, from those of all options."""
        own = (self.levels[axis].reshape(len(self.heads), -1, self.cells.shape[1 + axis])[:, 0] for axis in axes)
        return product([chances[options] for options in own]) if axes else np.ones((len(self.heads), 1), int)

    def fill(self, of_options: Array, axis: int, values: Array) -> None:
        """Give a seat's options these values (tables, size), whatever the others pick."""
        of_options[self.levels[axis]] = np.expand_dims(values, tuple(range(1, 1 + axis)))


def tables_of(choices: Choices) -> list[Tables]:
    graph = choices.graph
    if graph.labels.is_unseen is None:
        return []
    is_blind = graph.labels.is_unseen[graph.codes[choices.is_option]] & (graph.owners[choices.targets] != CHANCE)
    following, leads_on = choices.index_of(choices.targets), is_blind[choices.firsts]
    kinds = 256 * (2 * choices.sizes.astype(np.int64) + leads_on) + graph.owners[choices.nodes]

    def grouped(heads: Array, level: Array, seats: tuple[int, ...], levels: tuple[Array, ...]) -> Iterator[Tables]:
        first = level.reshape(len(heads), -1)[:, 0]
        for kind in np.unique(kinds[first]):
            alike = kinds[first] == kind
            one = first[alike.argmax()]
            options = choices.firsts[level[alike]][..., None] + np.arange(choices.sizes[one], dtype=np.uint32)
            so_far = (*seats, int(kind % 256)), (*(each[alike] for each in levels), options)
            if leads_on[one]:
                yield from grouped(heads[alike], following[options], *so_far)
            else:
                yield Tables(heads[alike], *so_far)

    is_head = leads_on.copy()
    is_head[following[is_blind]] = False
    heads = np.flatnonzero(is_head)
    return list(grouped(choices.nodes[heads], heads, (), ())) if len(heads) else []


def product(by_axis: Sequence[Array]) -> Array:
    """(tables, picks on all axes), from a factor (tables, size) for each."""
    return reduce(lambda left, right: (left[:, :, None] * right[:, None]).reshape(len(left), -1), by_axis)


def plan(good: Array) -> list[Array]:
    """Options for each partner (tables, size), of which all go well together, from the cells that are `good`.

    They agree on the first good cell. Then each in turn adds the options that suit whatever the others may take.
    """
    count, *sizes = good.shape
    first = np.unravel_index(good.reshape(count, -1).argmax(axis=1), sizes)
    taken = [np.arange(size) == own[:, None] for size, own in zip(sizes, first, strict=True)]
    for axis, size in enumerate(sizes):
        taken[axis] = np.ones((count, size), bool)
        fails = product(taken).reshape(good.shape) & ~good
        taken[axis] = ~np.moveaxis(fails, 1 + axis, 1).reshape(count, size, -1).any(axis=2)
    return taken


def planned(together: list[Tables], picked: Array) -> Array:
    """One side's `picked` options (bool), cut down so that no partner needs to see what another takes."""
    agreed = picked.copy()
    for tables in together:
        good = reduce(lambda before, own: before[..., None] & own, (picked[options] for options in tables.levels))
        for axis, taken in enumerate(plan(good)):
            tables.fill(agreed, axis, taken)
    return agreed


def against_mix(together: list[Tables], worth: Array, chances: Array) -> Array:
    """Each option's worth to one who cannot see the other picks, from the worth of what it leads to."""
    found = worth.copy()
    for tables in together:
        for axis, seat in enumerate(tables.seats):
            own, others = tables.axes_of([seat])
            weights = tables.joint(chances, others)[:, None]
            tables.fill(found, axis, (np.where(weights > 0, worth[tables.matrices(own, others)], 0) * weights).sum(2))
    return found


def answering(
    together: Sequence[Tables], weighed: OrderedGraph, others: Collection[int], exactly: bool = False
) -> tuple[OrderedGraph, Array | slice]:
    """The graph of one side's reply to the choices of the `others`; and for each of its nodes, the old one.

    Luck that is never seen must come after the choice. So a table's head chooses a row for the whole side, and leads
    to a new chance node for each row, which is numbered just before it. Nothing leads to the rest of the old tree.
    """
    graph = by_chance(weighed, others)
    split = [(tables, tables.axes_of(others)) for tables in together]
    if not (turned := [(tables, own, theirs) for tables, (theirs, own) in split if own and own != [0]]):
        return graph, slice(None)
    edges, sources, owners = Choices(weighed).option_edges, graph.sources(), graph.owners.copy()
    labels, copies = graph.labels, np.ones(len(owners), np.uint32)
    chances = labels.chances[graph.codes[edges]]
    if exactly:
        chances = np.array([labels.exact[code].chance for code in graph.codes[edges]])
    for tables, own, _ in turned:
        copies[tables.heads] += math.prod(tables.cells.shape[1 + axis] for axis in own)
        for options in tables.levels:
            owners[sources[edges[options]]] = CHANCE
    ends = np.cumsum(copies, dtype=np.uint32)
    number, kept = ends - np.uint32(1), copies[sources] == 1
    owners = np.repeat(owners, copies)
    parts = [(number[sources[kept]], number[graph.targets[kept]], graph.codes[kept])]
    for tables, own, theirs in turned:
        cells, heads = edges[tables.matrices(own, theirs)], number[tables.heads][:, None]
        owners[heads] = tables.seats[own[0]]
        rows = heads - np.arange(cells.shape[1], 0, -1, dtype=np.uint32)
        for *ways, weights in (
            (heads, rows, graph.codes[graph.bounds[tables.heads]][:, None], tables.joint(chances, own)),
            (rows[..., None], number[graph.targets[cells]], graph.codes[cells], tables.joint(chances, theirs)[:, None]),
        ):
            numbers = np.arange(weights.size, dtype=np.uint32).reshape(weights.shape)
            source, target, like, which = (each.ravel() for each in np.broadcast_arrays(*ways, numbers))
            parts.append((source, target, len(labels.chances) + np.arange(len(like), dtype=np.uint32)))
            labels = labels.with_copies(like, weights.ravel(), which)
    del edges, chances, sources, kept
    sources, targets, codes = (np.concatenate(column) for column in zip(*parts, strict=True))
    del parts
    order = np.argsort(sources, kind="stable")
    return replace(
        graph,
        owners=owners,
        bounds=np.append(0, np.cumsum(np.bincount(sources, minlength=len(owners)))).astype(np.uint32),
        targets=targets[order],
        codes=codes[order],
        labels=labels,
        roots=number[graph.roots],
        choice_nodes=number[graph.choice_nodes],
        blocks=np.append(np.uint32(0), ends)[graph.blocks],
    ), np.repeat(np.arange(len(copies), dtype=np.uint32), copies)
