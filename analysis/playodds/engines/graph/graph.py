"""The one graph: all that can happen in a game, in flat arrays.

A *position* is a state and a seat to move, where a call of `play` or `turn` begins. A *node* is one of three things:

- an *ending*. These come first: node k is `endings[k]`, and has no edges.
- a *chance node*. Its edges' chances are above 0 and sum to 1. One edge stands for a whole run of rolls, draws
  and settled choices, up to the next open choice or the end of the call.
- a *choice node*: a `choose` among two or more options by a seat whose strategy needs the solver (an *open*
  choice). It has one edge for each option, in the options' order, with the chance 1. An option that can go
  several ways leads to a chance node.

Random seats and function strategies are settled while exploring, so they leave only chances behind.

A `choose_together` is a tree of choice nodes, with a level for each open seat: the best ones, and then the learners.
An edge from one level to the next `is_unseen`, so the nodes of a level must all choose alike. They share one key, and
are never merged. The picks of settled seats are luck after the last level.

Each position has a *root*, the node at which its call begins, of either kind. The other nodes of the call are
its *inner* nodes. An explorer lists the calls in the order of their positions, breadth first from the start,
each call's inner nodes just before its root and after those that they lead to. So the call of position p is
the nodes `roots[p - 1] + 1` to `roots[p]`, and a game without open choices has only endings and roots.

Merging is optional, and worth it: edges of one chance node that differ only in their chance, and nodes of one
call that have the same owner and edges.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from playodds.model.scripts.totals import Spot, Total, in_order
from playodds.model.weights import SMALLEST_CHANCE
from playodds.support.arrays import Array, Sparse

CHANCE = -1  # the owner of every node that is no choice
UNSEEN = -2  # while exploring, a total that stands for `Label.is_unseen`


class Label(NamedTuple):
    """What an edge carries besides its target."""

    chance: Fraction
    ends_turn: bool
    """True on an edge to an ending, and on one to a root unless the call asked for `again`."""
    events: tuple[tuple[Total, Fraction], ...] = ()
    """What this edge alone adds to each total: events, scores and seconds."""
    is_unseen: bool = False
    """True on an option that leads to the choice of another seat who chooses at the same time."""
    shift: int = 0
    """In a layer whose seats are alike: the seat that moves next, which its target knows as seat 0."""


@dataclass(frozen=True, eq=False)
class Labels:
    """A graph's labels as columns of the shape (labels,). Usually few differ, so an edge holds only a code for one."""

    chances: Array
    """float64. What is possible stays possible, however small its chance."""
    ends_turn: Array
    events: dict[Total, Array]
    """By total: the amount added. Spots, which may be thousands, are only in `exact`."""
    exact: Sequence[Label]
    """Empty for a `turn` game in floats, which may have as many chances as edges."""
    is_unseen: Array | None = None
    """None where none is."""

    @classmethod
    def of(cls, exact: list[Label]) -> Self:
        chances = [max(SMALLEST_CHANCE, float(label.chance)) if label.chance else 0.0 for label in exact]
        names: list[Total] = sorted(
            {name for label in exact for name, _ in label.events if not isinstance(name, Spot)}, key=in_order
        )
        events = {name: np.array([float(dict(label.events).get(name, 0)) for label in exact]) for name in names}
        ends_turn, is_unseen = np.array([(label.ends_turn, label.is_unseen) for label in exact], bool).reshape(-1, 2).T
        return cls(np.array(chances), ends_turn.copy(), events, exact, is_unseen.copy() if is_unseen.any() else None)

    def with_copies(self, codes: Array, chances: Sequence[Fraction] | Array, which: Array) -> "Labels":
        """These, and then a copy of each label of `codes`, with the chance `chances[which[copy]]`."""
        floats = np.array(chances, float)
        floats = np.where(np.array(chances, bool), np.maximum(SMALLEST_CHANCE, floats), 0.0)

        def longer(column: Array) -> Array:
            return np.append(column, column[codes])

        return Labels(
            np.append(self.chances, floats[which]),
            longer(self.ends_turn),
            {name: longer(amounts) for name, amounts in self.events.items()},
            _WithCopies(self.exact, codes, chances, which),
            None if self.is_unseen is None else longer(self.is_unseen),
        )


@dataclass(frozen=True, eq=False)
class _WithCopies(Sequence[Label]):
    """A copy is made when it is read, since there may be one for every option."""

    originals: Sequence[Label]
    codes: Array
    chances: Sequence[Fraction] | Array
    which: Array

    def __len__(self) -> int:
        return len(self.originals) + len(self.codes)

    def __getitem__(self, code: Any) -> Any:
        if (copy := int(code) - len(self.originals)) < 0:
            return self.originals[code]
        return self.originals[self.codes[copy]]._replace(chance=Fraction(self.chances[self.which[copy]]))


@dataclass(frozen=True, eq=False, kw_only=True)
class Graph:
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
    labels: Labels
    roots: Array
    """uint32 (positions,): a node."""
    positions: Array
    """Signed integers, as narrow as they fit (positions, width), which the game's `StateSpace` can read."""
    choice_keys: Array
    """uint64 (open choices,): the key (see `policy_table`) of each way of coming to an open choice, in any order."""
    choice_nodes: Array
    """uint32 (open choices,): the node for each key. Merged nodes have several keys."""
    starts: int = 1
    """So many of the first positions are starts. Several are for a layer, or a graph without inner nodes."""

    @property
    def start(self) -> int:
        return int(self.roots[0])

    @property
    def edges(self) -> tuple[Array, Array, Array, Array]:
        """For kernels: `bounds`, `targets`, `codes`, and each label's chance."""
        return self.bounds, self.targets, self.codes, self.labels.chances

    def position_at(self, node: int) -> Array | None:
        """If it is a root, in a graph as it was explored."""
        number = self.roots.searchsorted(np.uint32(node))
        return self.positions[number] if self.roots[number] == node else None

    def sources(self) -> Array:
        """uint32 (edges,): the node that each leaves."""
        return np.repeat(np.arange(len(self.owners), dtype=np.uint32), np.diff(self.bounds))

    def matrix(self, kept: Array | bool = True, nodes: slice | None = None) -> Sparse:
        """(nodes, all nodes): the chances of the `kept` edges (bool) that leave `nodes`, or else all."""
        bounds = self.bounds if nodes is None else self.bounds[nodes.start : nodes.stop + 1]
        edges = slice(bounds[0], bounds[-1])
        chances = self.labels.chances[self.codes[edges]] * kept
        parts = chances, self.targets[edges].astype(np.int32), (bounds - bounds[0]).astype(np.int32)
        matrix = sparse.csr_array(parts, (len(bounds) - 1, len(self.owners)))
        matrix.eliminate_zeros()
        matrix.sum_duplicates()
        return matrix


def spans(firsts: Array, sizes: Array) -> Array:
    """The ranges that begin at `firsts`, joined. All are uint32, whose wrapping round cancels out."""
    shifts = np.repeat(firsts - (np.cumsum(sizes, dtype=np.uint32) - sizes), sizes)
    shifts += np.arange(len(shifts), dtype=np.uint32)
    return shifts
