"""The decision graph: all that can happen in a script, in flat arrays.

A *position* is a state and a seat to move, where a call of `play` begins. A *node* is one of three things:

- an *ending*. These come first: node k is `endings[k]`, and has no edges.
- a *chance node*. Its edges' chances are above 0 and sum to 1. One edge stands for a whole run of rolls, draws
  and settled choices, up to the next open choice or the end of the call.
- a *choice node*: a `choose` among two or more options by a seat whose strategy needs the solver (an *open*
  choice). It has one edge for each option, in the options' order, with the chance 1. An option that can go
  several ways leads to a chance node.

Random seats and function strategies are settled while exploring, so they leave only chances behind.

Each position has a *root*, the node at which its call begins, of either kind. The other nodes of the call are
its *inner* nodes. An explorer lists the calls in the order of their positions, breadth first from the start,
each call's inner nodes just before its root and after those that they lead to. So the call of position p is
the nodes `roots[p - 1] + 1` to `roots[p]`, and a game without open choices has only endings and roots.

Merging is optional, and worth it: edges of one chance node that differ only in their chance, and nodes of one
call that have the same owner and edges.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from playodds.support.arrays import Array

CHANCE = -1  # the owner of every node that is no choice


class Label(NamedTuple):
    """What an edge carries besides its target. Few differ, so an edge holds only a code for one."""

    chance: Fraction
    ends_turn: bool
    """True on an edge to an ending, and on one to a root unless the call asked for `again`."""
    events: tuple[tuple[str, Fraction], ...] = ()
    """What `turn.count` noted along this edge alone, by name."""


@dataclass(frozen=True, eq=False)
class DecisionGraph:
    """Position 0 is the start. The edges of node n are `bounds[n]` to `bounds[n + 1] - 1`."""

    endings: list[tuple[int, ...]]
    """The winners, in seat order. A team's win lists every seat."""
    owners: Array
    """int8 (nodes,): the seat that chooses, or CHANCE."""
    bounds: Array
    """uint32 (nodes + 1,)"""
    targets: Array
    """uint32 (edges,): a node."""
    codes: Array
    """uint16 (edges,), or uint32 if there are too many labels: an index into `labels`."""
    labels: list[Label]
    roots: Array
    """uint32 (positions,): a node."""
    positions: Array
    """Signed integers, as narrow as they fit (positions, width + 1): the state's numbers, then the seat."""
    choice_keys: Array
    """uint64 (open choices,): the key (see `policy_table`) of each way of coming to an open choice, in any order."""
    choice_nodes: Array
    """uint32 (open choices,): the node for each key. Merged nodes have several keys."""

    @property
    def start(self) -> int:
        return int(self.roots[0])

    @cached_property
    def chances(self) -> Array:
        """float64 (labels,)"""
        return np.array([float(label.chance) for label in self.labels])

    @cached_property
    def ends_turn(self) -> Array:
        """bool (labels,)"""
        return np.array([label.ends_turn for label in self.labels], bool)

    @cached_property
    def events(self) -> dict[str, Array]:
        """For each name, float64 (labels,): the amount counted."""
        names = sorted({name for label in self.labels for name, _ in label.events})
        return {name: np.array([float(dict(label.events).get(name, 0)) for label in self.labels]) for name in names}
