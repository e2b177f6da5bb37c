"""The sequence form (Koller, Megiddo and von Stengel, 1994), and a side's best reply in it.

A side that forgets nothing comes to an information set by one *sequence* of its own choices, so its last option names
that sequence. Sequence 0 is the empty one. A *plan* (sequences,) is the product of the side's own chances along each,
and what the side gains is linear in it: `plan @ gradient`.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from playodds.engines.graph.graph import spans
from playodds.engines.graph.observed import LOOK_ALIKE
from playodds.engines.solve.trees.histories import Tree
from playodds.support.arrays import Array, Sparse
from playodds.support.errors import SIMULATE, TooLarge
from playodds.support.messages import Message

PARTNERS = Message("Best play needs partners who know the same, and here one of them knows what another does not.")


class _Depth(NamedTuple):
    """The information sets that come after so many of the side's choices."""

    sequences: slice
    firsts: Array
    """Within `sequences`."""
    sizes: Array
    parents: Array


class Sequences:
    """Of one side. Information set i follows the sequence `parents[i]`, and has `bounds[i]` to `bounds[i + 1] - 1`."""

    def __init__(self, tree: Tree, seats: Sequence[int]) -> None:
        self.tree, is_own = tree, np.isin(tree.seats, seats)
        sets, chooses = np.flatnonzero(is_own), np.append(tree.by_option(is_own), False)[tree.options]
        latest, on_edge = np.full(len(tree.graph.owners), tree.count, np.int32), tree.options.copy()
        for edges in tree.levels:
            on_edge[edges] = np.where(chooses[edges], on_edge[edges], latest[tree.sources[edges]])
            latest[tree.graph.targets[edges]] = on_edge[edges]
        options, before = tree.options[chooses], latest[tree.sources[chooses]]
        parent_of = np.full(tree.count + 1, tree.count)
        parent_of[options] = before
        goes_on = tree.graph.targets >= len(tree.graph.endings)
        if (parent_of[options] != before).any() or ((latest[tree.graph.targets] != on_edge) & goes_on).any():
            raise TooLarge(PARTNERS() if len(seats) > 1 else LOOK_ALIKE(), alternative=SIMULATE())
        depths, above = np.zeros(len(sets), int), parent_of[tree.firsts[sets]]
        while (is_deeper := above != tree.count).any():
            depths, above = depths + is_deeper, parent_of[above]
        sets = sets[np.argsort(depths, kind="stable")]
        self.sizes = tree.sizes[sets].astype(np.intp)
        self.bounds = np.cumsum(np.append(1, self.sizes))
        self.options = np.append(tree.count, spans(tree.firsts[sets].astype(np.uint32), tree.sizes[sets]))
        """By sequence: its place in a policy."""
        number = np.zeros(tree.count + 1, np.int32)
        number[self.options] = np.arange(len(self.options))
        self.parents, self.on_edge = number[parent_of[tree.firsts[sets]]], number[on_edge]
        ends = np.append(0, np.cumsum(np.bincount(depths)))
        self._depths = [self._depth(first, end) for first, end in pairwise(ends)]

    def _depth(self, first: int, end: int) -> _Depth:
        bounds = self.bounds[first : end + 1]
        sequences = slice(bounds[0], bounds[-1])
        return _Depth(sequences, bounds[:-1] - bounds[0], self.sizes[first:end], self.parents[first:end])

    def __len__(self) -> int:
        return len(self.options)

    def plan_of(self, chances: Array) -> Array:
        plan = chances.copy()
        for sequences, _, sizes, parents in self._depths:
            plan[sequences] *= np.repeat(plan[parents], sizes)
        return plan

    def chances_of(self, weights: Array) -> Array:
        """In proportion to these, such as a plan; evenly where a set has none."""
        totals, one = np.repeat(np.add.reduceat(weights, self.bounds[:-1]), self.sizes), weights[0] ** 0
        weights = np.where(totals > 0, weights[1:], one)
        return np.append(one, weights / np.repeat(np.add.reduceat(weights, self.bounds[:-1] - 1), self.sizes))

    @cached_property
    def constraints(self) -> Sparse:
        """(1 + sets, sequences). A plan is what this takes to (1, 0, 0, ...)."""
        sets = np.arange(1, len(self.sizes) + 1)
        rows = np.concatenate([[0], np.repeat(sets, self.sizes), sets])
        signs = np.append(np.ones(len(self)), -np.ones(len(sets)))
        return sparse.csr_array((signs, (rows, np.append(np.arange(len(self)), self.parents))))

    def flows(self, policy: Array) -> Array:
        """(edges,): the part of the flows that luck and the others make."""
        policy = policy.copy()
        policy[self.options] = 1
        return self.tree.flows(policy)

    def gradient(self, gains: Array) -> Array:
        """The sum by sequence of these (edges,)."""
        gradient = np.zeros(len(self), gains.dtype)
        np.add.at(gradient, self.on_edge, gains)
        return gradient

    def values(self, gradient: Array, chances: Array | None = None) -> Array:
        """By sequence: its gains and all that follow, with these chances or else with the best reply."""
        values = gradient.copy()
        for sequences, firsts, _, parents in self._depths[::-1]:
            if chances is None:
                np.add.at(values, parents, np.maximum.reduceat(values[sequences], firsts))
            else:
                np.add.at(values, parents, np.add.reduceat(values[sequences] * chances[sequences], firsts))
        return values

    def reply(self, gradient: Array, ties: Array, allowed: Array, kept: Array) -> tuple[Array, Array]:
        """The chances, and the *best* of the `allowed` options: those that fall short by `ties` at most.

        The chances are those `kept`, and even among the best where a set has none. All are by sequence.
        """
        values, chances, best = gradient.copy(), kept.copy(), allowed.copy()
        for sequences, firsts, sizes, parents in self._depths[::-1]:
            worth = np.where(allowed[sequences], values[sequences], -np.inf)
            best[sequences] = worth >= np.repeat(np.maximum.reduceat(worth, firsts), sizes) - ties[sequences]
            is_free = np.repeat(np.add.reduceat(kept[sequences], firsts) == 0, sizes)
            evenly = best[sequences] * chances[:1] / np.repeat(np.add.reduceat(1 * best[sequences], firsts), sizes)
            chances[sequences] = np.where(is_free, evenly, kept[sequences])
            np.add.at(
                values, parents, np.add.reduceat(values[sequences] * chances[sequences].astype(values.dtype), firsts)
            )
        return chances, best


class ZeroSum:
    """Two sides. With the plans x and y, the first gains `x @ payoffs @ y`, and the second loses it."""

    def __init__(self, first: Sequences, second: Sequences, policy: Array, gains: Array) -> None:
        """`policy` is for the other seats, and `gains` are the first side's, by edge."""
        self.sides, policy = (first, second), policy.copy()
        policy[second.options] = 1
        amounts = first.flows(policy) * gains
        paying = np.flatnonzero(amounts)
        entries = amounts[paying], (first.on_edge[paying], second.on_edge[paying])
        payoffs = sparse.csr_array(entries, (len(first), len(second)))
        self.payoffs = payoffs, sparse.csr_array(-payoffs.T)
        """For each side, with a row for each of its own sequences."""
        self.size = payoffs.nnz + len(first) + len(second)

    def regret(self, chances: Sequence[Array]) -> float:
        plans = [side.plan_of(own) for side, own in zip(self.sides, chances, strict=True)]
        gradients = [payoffs @ plan for payoffs, plan in zip(self.payoffs, plans[::-1], strict=True)]
        return max(
            float(side.values(gradient)[0] - plan @ gradient)
            for side, plan, gradient in zip(self.sides, plans, gradients, strict=True)
        )
