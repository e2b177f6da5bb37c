"""A measure of progress that never falls, such as the pieces at home. A layer is a range of it.

This is the sweep-line method of Christensen, Kristensen and Mailund (2001). The measure adds up *features* that have
never fallen in a sample of steps: a number, the sum of a list, or the count of its entries from some size on.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from playodds.engines.graph.graph import CHANCE, Graph
from playodds.engines.layers.symmetry import Symmetry, count_of
from playodds.model.scripts.state import Layout
from playodds.support.arrays import Array
from playodds.support.kernels import kernel

_FEWEST_RISES = 20  # a feature that seldom changes may well fall outside the sample
_NARROWEST, _WIDEST = 128, 2048  # numbers beyond count as the last within
_WEIGHT, _VARIATION = 2**32, 2**20  # features weigh nearly the same, so that layers which follow each other run abreast
_RANKS, _SIZES = 65_000, 64  # both kinds of key have 16 bits, which numpy sorts quickest
_BEYOND_THE_CACHE = 500_000  # positions


class Steps(NamedTuple):
    """Positions, and for each one that can follow it."""

    before: Array
    after: Array

    @classmethod
    def joined(cls, parts: list["Steps"]) -> "Steps":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass(frozen=True, eq=False)
class Measure:
    parts: Array
    """int64 (shifts, width, 2 * reach + 1): what each number from -reach to reach adds, seen from that seat."""
    trends: Array
    """(width,): whether each number mostly rises or falls. That orders the positions within a layer."""

    @classmethod
    def guessed(cls, layout: Layout, symmetry: Symmetry, steps: Steps) -> "Measure":
        reach = int(np.clip(2 * max(int(steps.after.max()), -int(steps.after.min())), _NARROWEST, _WIDEST))
        seen = [Steps(*(symmetry.seen_from(own, seat) for own in steps)) for seat in range(symmetry.shifts)]
        before, after = (own.astype(np.int64).clip(-reach, reach).astype(np.int16) for own in Steps.joined(seen))
        parts, dice = np.zeros((layout.width + 1, 2 * reach + 1), np.int64), np.random.default_rng(0)
        for columns in _groups(list(layout.example.values()), 0, after, is_state=True):
            if not symmetry.holds_seat[columns].any():
                for feature in _rising(before[:, columns], after[:, columns], reach):
                    parts[columns] += feature * (_WEIGHT + dice.integers(_VARIATION))
        return cls(parts[np.argsort(symmetry.sources)], _trends(symmetry, steps))

    @classmethod
    def constant(cls, symmetry: Symmetry, steps: Steps) -> "Measure":
        """For a single layer."""
        return cls(np.zeros((*symmetry.sources.shape, 1), np.int64), _trends(symmetry, steps))

    @cached_property
    def is_constant(self) -> bool:
        return not self.parts.any()

    def of(self, positions: Array) -> Array:
        """int64. It is the least as seen from any seat, so that folding does not change it."""
        found, reach = np.zeros(len(positions), np.int64), self.parts.shape[2] // 2
        if not self.is_constant:
            within = positions if positions.itemsize == 1 else positions.clip(-reach, reach)
            _measure(np.ascontiguousarray(within), self.parts, found)
        return found

    def order_of(self, graph: Graph) -> Array:
        """Of its nodes, for sweeps: the positions that are furthest on come first, and inner nodes before their roots.

        Among those that are equally far, nodes of one shape stand together, whose branches the processor then foresees.
        In a large graph without inner nodes, memory is the greater wait, so there similar positions stand together.
        """
        progress = np.einsum("ij,j", graph.positions, self.trends)
        behind = (progress.max() - progress) * min(1.0, _RANKS / max(1, np.ptp(progress)))
        ranks, shapes = np.zeros((2, len(graph.owners)), np.uint16)
        ranks[len(graph.endings) :] = np.repeat(1 + behind, np.diff(graph.roots, prepend=len(graph.endings) - 1))
        is_inner = ranks > 0
        is_inner[graph.roots] = False
        order, most_edges = np.arange(len(ranks), dtype=np.uint32), _SIZES // 2 - 1
        if len(graph.roots) > _BEYOND_THE_CACHE and not is_inner.any():
            order[graph.roots], most_edges = graph.roots[np.argsort(_z_order(graph.positions), kind="stable")], 2
        _shape(graph.owners, graph.bounds, graph.targets, is_inner, most_edges, shapes)
        order = order[np.argsort(shapes[order], kind="stable")]
        return order[np.argsort(ranks[order], kind="stable")]


def _trends(symmetry: Symmetry, steps: Steps) -> Array:
    rises = (steps.after > steps.before).sum(axis=0) - (steps.after < steps.before).sum(axis=0)
    trends = np.sign(rises[symmetry.sources].sum(axis=0)) * ~symmetry.holds_seat
    return np.append(trends[:-1], 0)


def _z_order(positions: Array) -> Array:
    """Keys that interleave the bits of each position's numbers (Morton, 1966). The highest may be lost."""
    keys, columns = np.zeros(len(positions), np.uint32), [column - column.min() for column in positions.T]
    widths = [int(column.max()).bit_length() for column in columns]
    for bit in reversed(range(max(widths))):
        for column in (column for column, width in zip(columns, widths, strict=True) if width > bit):
            keys <<= 1
            keys |= (column >> bit & 1).astype(bool)
    return keys


def _groups(value: Any, first: int, sample: Array, is_state: bool = False) -> Iterator[slice]:
    """The columns of every number and list. In a sorted list, the counts say all that its places could."""
    columns = slice(first, first + count_of(value))
    if not is_state and columns.stop > first:
        yield columns
    if isinstance(value, int) or (not is_state and (np.diff(sample[:, columns]) >= 0).all()):
        return
    for item in value:
        yield from _groups(item, first, sample)
        first += count_of(item)


def _rising(before: Array, after: Array, reach: int) -> Iterator[Array]:
    """The features of one group, each as what a number adds to it."""
    changed, numbers = (before != after).any(axis=1), np.arange(-reach, reach + 1)
    before, after = np.sort(before[changed]) + reach, np.sort(after[changed]) + reach
    growth = after.sum(axis=1) - before.sum(axis=1)
    if sign := _direction(np.count_nonzero(growth > 0), np.count_nonzero(growth < 0)):
        yield sign * numbers
        if before.shape[1] == 1:
            return

    def passing(lower: Array, higher: Array) -> Array:
        """By size: how often an entry goes from below it to at least it."""
        begins, ends = (np.bincount(own[lower < higher] + 1, minlength=len(numbers) + 1) for own in (lower, higher))
        return np.cumsum(begins - ends)[:-1]

    signs = _direction(passing(before, after), passing(after, before))
    for size in np.intersect1d(np.flatnonzero(signs), np.append(before, after)):
        yield signs[size] * (numbers >= numbers[size])


def _direction(rises: Any, falls: Any) -> Any:
    return 1 * ((rises >= _FEWEST_RISES) & (falls == 0)) - 1 * ((falls >= _FEWEST_RISES) & (rises == 0))


@partial(kernel, allocates=False)
def _measure(positions: Array, parts: Array, found: Array) -> None:
    reach = parts.shape[2] // 2
    for row in range(len(positions)):
        for seat in range(len(parts)):
            total = 0
            for column in range(positions.shape[1]):
                if abs(positions[row, column]) > reach:
                    break  # never, but without it LLVM uses vector gathers, which take twice as long
                total += parts[seat, column, np.uint64(positions[row, column] + reach)]
            if seat == 0 or total < found[row]:
                found[row] = total


@partial(kernel, allocates=False)
def _shape(owners: Array, bounds: Array, targets: Array, is_inner: Array, most_edges: int, shapes: Array) -> None:
    """By the longest way through inner nodes that follows, then by count of edges, falling, and by kind.

    So a turn that is missed, and leaves the game where it was, comes after the one that it leads to.
    """
    for node in range(len(owners)):
        height, size = 0, max(0, most_edges - int(np.int64(bounds[node + 1] - bounds[node])))
        for edge in range(bounds[node], bounds[node + 1]):
            if is_inner[targets[edge]]:
                height = max(height, int(shapes[targets[edge]]) // _SIZES + 1)
        shapes[node] = min(height * _SIZES + 2 * size + (owners[node] != CHANCE), _RANKS // _SIZES * _SIZES)
