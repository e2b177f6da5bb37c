"""The distribution of a script's length in turns. Many edges can lie within one turn."""

import math
import time
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np

from playodds.engines.scripts.exact.choices import Played
from playodds.engines.scripts.exact.flow import Flow, pairs_of_turns
from playodds.engines.scripts.exact.kernels import Kernel, unsigned
from playodds.engines.scripts.exact.ordering import OrderedGraph, looked_up
from playodds.results.length import Length, or_none
from playodds.results.length_table import LISTED_TAIL, MOST_ENTRIES, FarTurns, Table
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import TooLarge

if TYPE_CHECKING:
    from playodds.engines.scripts.exact.backward import Backward

_MANY_EDGES = 200_000  # beyond which no more turns are followed than an answer needs
_NEGLIGIBLE = 1e-18
_SPAN = 60  # turns: whole rounds for 1 to 6 players
_MOST_SWEEPS_IN_A_TURN = 20_000
_LEFT_IN_A_TURN = 1e-17


def length_of(played: Played, flow: Flow, mean: Any, unfinished: float, ended: "EndedGames", budget: Budget) -> Length:
    turns = _Turns(played, flow, unfinished, budget)
    return Length(
        lambda: turns.table,
        mean=mean,
        endless=unfinished,
        variance=turns.variance,
        longest=turns.longest,
        far=turns.far,
        ended_mean=ended.turns,
        head=turns.head if turns.is_large and not flow.is_slow else None,
    )


class EndedGames:
    """Means over the games that end, worked out on first use."""

    def __init__(self, played: Played, budget: Budget) -> None:
        self._played, self._budget = played, budget

    def turns(self) -> float:
        return self._means[0]

    def events(self) -> dict[str, float]:
        return self._means[1]

    @cached_property
    def _means(self) -> tuple[float, dict[str, float]]:
        from playodds.engines.scripts.exact.backward import Backward  # which needs numba

        return Backward(self._played.tight, self._budget).means_if_it_ends()

    def __getstate__(self) -> dict[str, Any]:
        # A copy takes the answers, and not the graph.
        return {"_means": or_none(lambda: self._means) or (math.nan, {})}


class _Turns:
    def __init__(self, played: Played, flow: Flow, unfinished: float, budget: Budget) -> None:
        self.played, self.flow, self.unfinished, self.budget = played, flow, unfinished, budget
        self.is_large = len(played.loose.targets) > _MANY_EDGES

    @cached_property
    def table(self) -> Table:
        if self.flow.is_slow and (table := self._backward().table_by_whole_turns()):
            return table
        negligible = 0.0 if self._are_bounded else LISTED_TAIL / 10 if self.is_large else _NEGLIGIBLE
        table = Table.walk(self._walk.turns(), negligible).without_endless(self.unfinished)
        del self._walk
        return table

    def head(self, over: float) -> Array:
        """The start of the table, until a part `over` of all games has ended."""
        return Table.walk(self._walk.turns(), 0.99 * (1 - self.unfinished - over)).pmf

    def longest(self) -> float:
        return float(np.flatnonzero(self.table.pmf)[-1]) if self._are_bounded else math.inf

    def far(self) -> FarTurns:
        return self._backward().far_turns()

    def variance(self) -> float:
        mean = self.flow.turns
        pairs = pairs_of_turns(self.played.tight) if self.is_large and not self.flow.is_slow else None
        if pairs and (variance := 2 * pairs + mean - mean**2) > 1e-4 * mean**2:  # or too many digits cancel
            return variance
        if self.flow.is_slow or mean > MOST_ENTRIES / 100 or self.table.tail >= LISTED_TAIL:
            return self._backward().variance_of_turns()
        return float(self.table.pmf @ (np.arange(len(self.table.pmf)) - mean) ** 2)

    @cached_property
    def _are_bounded(self) -> bool:
        """Whether no turn ends on an edge that stays in its loop."""
        graph = self.played.tight
        for block in np.flatnonzero(graph.loops):
            first, last = graph.blocks[block : block + 2]
            edges = slice(graph.bounds[first], graph.bounds[last])
            if (looked_up(graph.ends_turn, graph.codes[edges]) & (graph.targets[edges] >= first)).any():
                return False
        return True

    @cached_property
    def _walk(self) -> "_Walk":
        return _Walk(self.played.tight, self.budget, LISTED_TAIL / 10 if self.is_large else -1)

    def _backward(self) -> "Backward":
        from playodds.engines.scripts.exact.backward import Backward  # which needs numba

        return Backward(self.played.tight, self.budget)


class _Walk:
    """Follows the game turn by turn, and goes on where it last stopped.

    In time the probability keeps its shape and only fades: after a span of turns it is `fade` times what it was, but
    for a rest. Each further span adds `fade` times the rest before it, so if all later turns are taken to fade alike,
    their chances are wrong by rest / (1 - fade) in all, at most. Once that is within `tolerance`, they are.
    """

    def __init__(self, graph: OrderedGraph, budget: Budget, tolerance: float) -> None:
        self._tolerance = tolerance
        self._graph, self._budget, self._trapped = graph, budget, graph.by_node(graph.traps)
        self._restart()

    def _restart(self) -> None:
        graph = self._graph
        self._known: list[tuple[float, float]] = []
        self._mass, self._following = np.zeros(len(graph.owners)), np.zeros(len(graph.owners))
        self._mass[graph.start], self._low, self._high = 1, graph.start, graph.start
        self._seconds, self._is_midway, self._fade = 0.0, False, 0.0
        self._earlier: Array | None = None

    def turns(self) -> Iterator[tuple[float, float]]:
        """For each turn, the chance that it ends the game, and that the game goes on outside a trap."""
        if self._is_midway:  # after Ctrl-C
            self._restart()
        with progress.bar("Following the game turn by turn") as advance:
            for turn in count():
                if turn == len(self._known) and self._fade:
                    ended, later = self._known[-_SPAN]
                    self._known.append((self._fade * ended, self._fade * later))
                elif turn == len(self._known):
                    self._step()
                advance(1)
                yield self._known[turn]

    def _step(self) -> None:
        self._budget.require("The distribution of lengths", seconds=self._seconds)
        graph, endings, began = self._graph, len(self._graph.endings), time.monotonic()
        edges = graph.bounds, graph.targets, graph.codes, graph.chances, graph.ends_turn, self._trapped
        self._is_midway = True
        self._low, self._high, later = _turn(*edges, self._mass, self._following, endings, self._low, self._high)
        if later < 0:
            raise TooLarge("The distribution of lengths is out of reach: one turn can go on for too long.")
        self._mass, self._following = self._following, self._mass
        self._known.append((float(self._mass[:endings].sum()), later))
        self._mass[:endings] = 0
        if self._tolerance > 0 and later and len(self._known) % _SPAN == 0:
            self._look_for_fading()
        self._seconds, self._is_midway = self._seconds + time.monotonic() - began, False

    def _look_for_fading(self) -> None:
        if (rest := self._earlier) is not None:
            fade = self._known[-1][1] / self._known[-1 - _SPAN][1]
            rest *= fade
            rest -= self._mass
            if fade < 1 and np.abs(rest, out=rest).sum() <= self._tolerance * (1 - fade):
                self._fade = fade
        self._earlier = self._mass.copy()


@Kernel
def _turn(
    bounds: Array,
    targets: Array,
    codes: Array,
    chances: Array,
    ends_turn: Array,
    trapped: Array,
    mass: Array,
    following: Array,
    endings: int,
    low: int,
    high: int,
) -> tuple[int, int, float]:
    """Move the probability in `mass`, which lies on the nodes `low` to `high`, into `following`.

    Return where it lies there, and how much of it is not on an ending: -1 if the turn would not end.
    """
    one, next_low, next_high, later, moved = unsigned(1), len(trapped), 0, 0.0, 0.0
    for _ in range(_MOST_SWEEPS_IN_A_TURN):
        node, behind, high = high, 0.0, 0
        while node >= low:
            amount = mass[unsigned(node)]
            if amount != 0:
                mass[unsigned(node)] = 0.0
                if amount > 1e-300 and not trapped[unsigned(node)]:
                    edge, end = unsigned(bounds[unsigned(node)]), bounds[unsigned(node) + one]
                    while edge < end:
                        target, part = targets[edge], amount * chances[codes[edge]]
                        if not ends_turn[codes[edge]]:
                            mass[target] += part
                            low = target if target < low else low
                            if target >= node:  # this sweep has passed it
                                behind, high = behind + part, target if target > high else high
                        elif target < endings:
                            following[target] += part
                            moved += part
                        else:
                            following[target] += part
                            later += part
                            next_low = target if target < next_low else next_low
                            next_high = target if target > next_high else next_high
                        edge += one
            node -= 1
        if behind <= _LEFT_IN_A_TURN * (moved + later):
            while high >= low:
                mass[unsigned(high)], high = 0.0, high - 1
            return next_low, next_high, later
    return 0, 0, -1.0
