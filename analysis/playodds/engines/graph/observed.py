"""The graph of a game with secrets. Its positions are the true ones, and its edges say what each seat observes."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playodds.engines.graph.graph import Graph, spans
from playodds.support.arrays import Array
from playodds.support.budget import Budget, rounded_down
from playodds.support.errors import SIMULATE, TooLarge
from playodds.support.messages import Message, grouped

_BYTES_PER_EDGE = 200  # of the tree, at the peak of unrolling and solving
_COUNTLESS, _HOPELESS_BYTES = 1e12, 500e9

Trail = tuple[int, ...]

GOES_ROUND = Message(
    "With secrets, best play needs a limit to the length of the game, and this one can come back to an earlier state."
)
LOOK_ALIKE = Message(
    "Two options of a choice look alike and lead to different things, so a player cannot remember which it took."
)
HISTORIES = Message("With secrets, it matters how a state came about, and there are over {count} ways.")
FOLLOWING_THEM = Message("{found} Following them")
FAR_TOO_MANY = Message("{found} That is far too many to follow.")


@dataclass(frozen=True, eq=False, kw_only=True)
class ObservedGraph(Graph):
    """An edge with the sight s turns the knowledge keys of `seats` into `keys * factors[s] + terms[s]`.

    Equal options of a choice are one edge here, since nobody remembers which of them was taken.
    """

    seats: tuple[int, ...]
    """Those whose strategy needs the solver."""
    first_keys: Array
    """uint64 (seats,)"""
    sights: Array
    """uint32 (edges,)"""
    factors: Array
    """uint64 (sights, seats); likewise `terms`."""
    terms: Array
    trails: list[Trail | None]
    """By edge: one trail of the call, up to the edge's end. None where luck or a blind pick follows an option."""
    listed_bounds: Array
    """As `bounds`, for the options as the script lists them."""
    listed: Array
    """For each of those: which edge of its node it is, from 0."""

    def edges_of(self, nodes: Array) -> tuple[Array, Array]:
        """Their edges, joined, and how many each has."""
        firsts = self.bounds[nodes]
        sizes = self.bounds[nodes + 1] - firsts
        return spans(firsts, sizes), sizes

    @cached_property
    def keys_at(self) -> dict[int, list[int]]:
        """By choice node: its `choice_keys`."""
        found = defaultdict(list)
        for node, key in zip(self.choice_nodes.tolist(), self.choice_keys.tolist(), strict=True):
            found[node].append(key)
        return found

    @cached_property
    def levels(self) -> list[Array]:
        """The nodes, without the endings, by the longest way from the start. Raises TooLarge if there is a cycle."""
        waiting, levels = np.bincount(self.targets, minlength=len(self.owners)), []
        ready = self.roots[:1][waiting[self.roots[:1]] == 0]
        while len(ready):
            levels.append(ready)
            targets, counts = np.unique(self.targets[self.edges_of(ready)[0]], return_counts=True)
            waiting[targets] -= counts
            ready = targets[(waiting[targets] == 0) & (targets >= len(self.endings))]
        if waiting.any():
            raise TooLarge(GOES_ROUND(), alternative=SIMULATE())
        return levels

    def fewest_ways(self) -> float:
        """The tree has at least so many edges: ways that look different stay apart, so only edges of a node that look
        alike count as one."""
        looks = self.sources().astype(np.int64) * len(self.terms) + self.sights
        _, look, alike = np.unique(looks, return_inverse=True, return_counts=True)
        ways, edges_at_least = np.zeros(len(self.owners)), 0.0
        ways[self.start] = 1
        for nodes in self.levels:
            edges, sizes = self.edges_of(nodes)
            onward = np.repeat(ways[nodes].clip(max=_COUNTLESS), sizes) / alike[look[edges]]
            np.add.at(ways, self.targets[edges], onward)
            edges_at_least += onward.sum()
        return edges_at_least


def require_room(edges: float, budget: Budget) -> None:
    """For a tree of histories with so many edges."""
    if (memory := edges * _BYTES_PER_EDGE) > budget.bytes:
        found = HISTORIES(count=grouped(rounded_down(min(edges, _COUNTLESS))))
        if memory > _HOPELESS_BYTES:
            raise TooLarge(FAR_TOO_MANY(found=found), alternative=SIMULATE())
        budget.require(FOLLOWING_THEM(found=found), memory)
