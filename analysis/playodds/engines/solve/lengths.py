"""The distribution of a game's length in turns. Many edges can lie within one turn."""

import math
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import Any, cast

import numpy as np

from playodds.engines.solve.backward import totals
from playodds.engines.solve.components import OrderedGraph, looked_up
from playodds.engines.solve.kernels import BEYOND_THE_CACHE, EDGES_AHEAD, Kernel, fetch_target, unsigned
from playodds.engines.solve.markov_chain import MarkovChain
from playodds.results.length import KNOWN_ONLY, Length
from playodds.results.length_table import LISTED_TAIL, MOST_ENTRIES, LengthTable
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.budget import FOLLOWING, LENGTHS
from playodds.support.errors import TooLarge
from playodds.support.messages import Message, grouped

_MANY_EDGES = 50_000  # beyond which no more turns are followed than an answer needs
_VERY_MANY_EDGES = 200_000  # beyond which the table ends soon after the tail that is listed
_EDGES_FOR_TWO = 5_000_000  # beyond which a turn is worth two threads
_NEGLIGIBLE, _NEGLIGIBLE_IN_LARGE = 1e-18, LISTED_TAIL / 10
_SPAN = 60  # turns: whole rounds for 1 to 6 players
_MOST_STATES_TO_SQUARE, _MOST_STATES_WITHOUT_SKIPPING = 500, 2000
_MOST_SWEEPS_IN_A_TURN = 20_000
_LEFT_IN_A_TURN = 1e-17

OUT_OF_REACH = Message("{work} is out of reach: one turn can go on for too long.")


def length_of(chain: MarkovChain, mean: Any, unfinished: float, ended_mean: Any) -> Length:
    turns = _Turns(chain)
    return Length(
        lambda: turns.table,
        mean=mean,
        endless=unfinished,
        variance=chain.variance_of_turns,
        longest=turns.longest,
        far=lambda: _WholeTurns(chain),
        ended_mean=ended_mean,
        head=turns.head if turns.is_large else None,
    )


class _Turns:
    def __init__(self, chain: MarkovChain) -> None:
        self.chain, self.is_large = chain, len(chain.graph.targets) > _MANY_EDGES
        self.ending = float(chain.absorption.endings.sum())

    @cached_property
    def table(self) -> LengthTable:
        ends_early = len(self.chain.graph.targets) > _VERY_MANY_EDGES
        negligible = 0.0 if self.longest() < math.inf else _NEGLIGIBLE_IN_LARGE if ends_early else _NEGLIGIBLE
        table = self._until(negligible * self.ending)
        del self._walk
        return table

    def head(self, over: float) -> Array:
        """The start of the table, until a part `over` of all games has ended."""
        return self._until(0.99 * (self.ending - over)).pmf

    def _until(self, negligible: float) -> LengthTable:
        try:
            return LengthTable.walk(self._walk.turns(), negligible)
        except _EndlessSweeps:
            return LengthTable.walk(_WholeTurns(self.chain).turns(), negligible)

    def longest(self) -> float:
        graph = self.chain.reachable
        most = np.zeros(len(graph.owners))
        edges = graph.bounds, graph.targets, graph.codes, graph.labels.ends_turn
        return float(most[graph.start]) if _most_turns(*edges, graph.blocks, graph.cyclic, most) else math.inf

    @cached_property
    def _walk(self) -> "_Walk":
        return _Walk(self.chain, may_skip=self.is_large or len(self.chain.graph.roots) > _MOST_STATES_WITHOUT_SKIPPING)


class _EndlessSweeps(TooLarge):
    """One turn can go on for longer than sweeps can follow."""


class _Walk:
    """Follows the game turn by turn, and goes on where it last stopped.

    In time the probability keeps its shape and only fades: after a span of turns it is `fade` times what it was, but
    for a rest. Each further span adds `fade` times the rest before it, so if all later turns are taken to fade alike,
    their chances are wrong by rest / (1 - fade) in all, at most. Once that is negligible, they are, if it `may_skip`.
    """

    def __init__(self, chain: MarkovChain, may_skip: bool) -> None:
        self._graph, self._budget, self._may_skip = chain.reachable, chain.budget, may_skip
        self._trapped = self._graph.by_node(self._graph.traps)
        self._finishing = chain.finishing if self._graph.traps.any() else None
        self._restart()

    def _restart(self) -> None:
        graph = self._graph
        self._known: list[tuple[float, float]] = []
        self._mass, self._following, self._spare = (np.zeros(len(graph.owners)) for _ in range(3))
        self._mass[graph.start], self._low, self._high = 1, graph.start, graph.start
        self._seconds, self._is_midway, self._fade = 0.0, False, 0.0
        self._earlier: Array | None = None

    def turns(self) -> Iterator[tuple[float, float]]:
        """For each turn, the chance that it ends the game, and that a later one does."""
        if self._is_midway:  # after Ctrl-C
            self._restart()
        with progress.bar(FOLLOWING()) as advance:
            for turn in count():
                if turn == len(self._known) and self._fade:
                    ended, later = self._known[-_SPAN]
                    self._known.append((self._fade * ended, self._fade * later))
                elif turn == len(self._known):
                    self._step()
                advance(1)
                yield self._known[turn]

    def _step(self) -> None:
        self._budget.require(LENGTHS(), seconds=self._seconds)
        endings, began, self._is_midway = len(self._graph.endings), time.monotonic(), True
        self._low, self._high, later = self._move()
        if later < 0:
            raise _EndlessSweeps(OUT_OF_REACH(work=LENGTHS()))
        self._mass, self._following = self._following, self._mass
        if self._finishing is not None:
            front = slice(self._low, self._high + 1)
            later = float(self._mass[front] @ self._finishing[front])
        self._known.append((float(self._mass[:endings].sum()), later))
        self._mass[:endings] = 0
        if self._may_skip and later and len(self._known) % _SPAN == 0:
            self._look_for_fading(later)
        self._seconds, self._is_midway = self._seconds + time.monotonic() - began, False

    def _move(self) -> tuple[int, int, float]:
        """As `_turn`. Where each edge ends a turn, the two halves of a wide front can move at once."""
        graph, low, high = self._graph, self._low, self._high

        def move(into: Array, low: int, high: int) -> Any:
            edges = *graph.edges, graph.labels.ends_turn, self._trapped
            return _turn(*edges, self._mass, into, len(graph.endings), low, high)

        first, last = graph.bounds[[min(low, high), high]]
        if last - first <= _EDGES_FOR_TWO or not self._has_only_turns:
            return cast(tuple[int, int, float], move(self._following, low, high))
        middle, spare = int(graph.bounds.searchsorted(first + (last - first) // 2)), self._spare
        with ThreadPoolExecutor(1) as pool:
            lower = pool.submit(move, spare, low, middle - 1)
            lows, highs, laters = zip(move(self._following, middle, high), lower.result(), strict=True)
        self._following += spare
        spare.fill(0)
        return min(lows), max(highs), sum(laters)

    @cached_property
    def _has_only_turns(self) -> bool:
        """Some labels may be on no edge."""
        ends_turn = self._graph.labels.ends_turn
        return bool(ends_turn.all() or looked_up(ends_turn, self._graph.codes).all())

    def _look_for_fading(self, later: float) -> None:
        if (rest := self._earlier) is not None:
            fade = later / self._known[-1 - _SPAN][1]
            rest *= fade
            rest -= self._mass
            if fade < 1 and np.abs(rest, out=rest).sum() <= min(_NEGLIGIBLE_IN_LARGE, 1e-6 * later) * (1 - fade):
                self._fade = fade
        self._earlier = self._mass.copy()


class _WholeTurns:
    """A small chain whose step is a whole turn, as a dense matrix. It jumps to any turn by repeated squaring."""

    def __init__(self, chain: MarkovChain) -> None:
        graph, endings = chain.reachable, len(chain.graph.endings)
        if len(graph.roots) > _MOST_STATES_TO_SQUARE:
            raise TooLarge(KNOWN_ONLY(turns=grouped(MOST_ENTRIES - 1)))
        ends_turn = graph.labels.ends_turn[graph.codes]
        arrivals = graph.matrix(ends_turn)[:, np.append(np.arange(endings), graph.roots)].toarray()
        steps = totals(stopped_at(graph, ends_turn), arrivals, chain.budget, careful=True)[graph.roots]
        self._finishing, self._ending = chain.finishing[graph.roots], steps[:, :endings].sum(axis=1)
        self._powers = [steps[:, endings:]]
        self._ended = self._ending  # within the last power's turns

    def turns(self) -> Iterator[tuple[float, float]]:
        """As `_Walk.turns`."""
        mass = self._after(0)
        while True:
            ended, mass = float(mass @ self._ending), mass @ self._powers[0]
            yield ended, float(mass @ self._finishing)

    def ends_at(self, turns: int) -> float:
        return float(self._after(turns - 1) @ self._ending)

    def ends_after(self, turns: int) -> float:
        return float(self._after(turns) @ self._finishing)

    def _after(self, turns: int) -> Array:
        mass = np.eye(1, len(self._ending))[0]
        for bit in range(turns.bit_length()):
            if bit == len(self._powers):
                self._square()
            if turns >> bit & 1:
                mass = mass @ self._powers[bit]
        return mass

    def _square(self) -> None:
        power = self._powers[-1]
        ended, square = self._ended + power @ self._ended, power @ power
        # Rounding would soon outgrow a tiny chance of ending, so rows are made to sum to 1 with it.
        total = square.sum(axis=1) + ended
        self._ended = ended / total
        self._powers.append(square / total[:, None])


def stopped_at(graph: OrderedGraph, stops: Array) -> OrderedGraph:
    """With the edges in `stops` (bool) led to the first ending."""
    return replace(graph, targets=np.where(stops, np.uint32(0), graph.targets))


@Kernel
def _most_turns(
    bounds: Array, targets: Array, codes: Array, ends_turn: Array, blocks: Array, cyclic: Array, most: Array
) -> bool:
    """Fill `most` (nodes,) with the most turns that can follow. False if a turn ends on a cycle: then there is none."""
    for block in range(len(cyclic)):
        first, last, of_block = blocks[block], blocks[block + 1], 0.0
        for node in range(first, last):
            for edge in range(bounds[node], bounds[node + 1]):
                if cyclic[block] and targets[edge] >= first and ends_turn[codes[edge]]:
                    return False
                most[node] = max(most[node], most[targets[edge]] + ends_turn[codes[edge]])
            of_block = max(of_block, most[node])
        if cyclic[block]:
            for node in range(first, last):
                most[node] = of_block
    return True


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
                        if len(mass) > BEYOND_THE_CACHE:
                            fetch_target(following, targets, edge - unsigned(EDGES_AHEAD))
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
