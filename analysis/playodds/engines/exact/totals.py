"""What an explored chain adds up to: the odds from its start, and from every state."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any

import numpy as np

from playodds.engines.exact import chain_length
from playodds.engines.exact.components import Components, accumulate
from playodds.engines.exact.exploration import Graph
from playodds.engines.exact.flow import Flow, forward
from playodds.engines.exact.longest import longest_game
from playodds.engines.exact.loops import Loop
from playodds.model import hooks
from playodds.model.game import Game
from playodds.model.turns import read_ends
from playodds.model.weights import SMALLEST_CHANCE
from playodds.results.length import Length
from playodds.results.odds import Odds, allies_in, chances_from, stuck_in
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import InputError, shown

OF_THE_GAME = ("tie", "all_tie", "no_winner", "unfinished", "turns")
_UNFINISHED, _TURNS = -2, -1  # their columns
_LARGE_LOOP = 1000  # states
_MANY_TRANSITIONS = 50_000  # with which the first quantiles do not wait for the whole table of lengths
_MOST_STUCK, _MOST_TRAPS_BACKWARD = 5, 20
_TOO_MANY_TURNS = 1e280  # with fewer, a chance that was too small for a float changes no digit


class Totals:
    """A *trap* is a component that no game leaves or ends in."""

    def __init__(self, game: Game, graph: Graph, budget: Budget) -> None:
        self.game, self.graph, self.budget = game, graph, budget
        self._loops: dict[int, Loop] = {}
        self._error = 0.0

    @cached_property
    def parts(self) -> Components:
        return Components(self.graph.matrix)

    def odds(self) -> Odds:
        """The odds from the start. They are worked out backward, which keeps all digits, unless a loop is wide."""
        sizes = np.diff(self.parts.bounds)
        large = np.flatnonzero(sizes > _LARGE_LOOP)
        is_wide = len(large) and self._loop(int(large[sizes[large].argmax()])).is_wide
        flow = self._flow if is_wide else None
        self._loops.clear()
        chances, unfinished, turns, error = self._backward() if flow is None else self._forward(flow)
        if not turns < _TOO_MANY_TURNS and self._has_tiny_chances():
            raise _too_small_for_floats()
        return Odds(
            game=self.game,
            **chances,
            unfinished=unfinished,
            length=self.length(math.inf if unfinished else turns, unfinished),
            error_bound=error,
            allies={group: self._chance_of(group) for group in allies_in(self.game, set(self.graph.endings))},
            **(self.likeliest_stuck(self._trapped(unfinished)) if unfinished else {}),
            **self._final_odds(),
        )

    def _chance_of(self, winners: tuple[int, ...]) -> float:
        is_theirs = np.array([ending == winners for ending in self.graph.endings], float)
        return float(self._summed(self.graph.exits @ is_theirs)[0])

    def _final_odds(self) -> dict[str, Any]:
        """The graph knows only an ending's winners, so the last turns are read again for the rest."""
        final_odds = hooks.method(self.game, "final_odds")
        if not final_odds or not self._flow:
            return {}
        ends, visits = [], self._flow.visits
        for number in np.flatnonzero(self.graph.leaving * visits).tolist():
            ends += [(visits[number] * chance, end) for chance, end in read_ends(self.game, self.graph.states[number])]
        return final_odds(ends)

    @cached_property
    def by_state(self) -> Array:
        """(states, 2 * players + 5): win and share by seat, then the columns of OF_THE_GAME.

        The turns count only until a trap is entered.
        """
        graph, players = self.graph, self.graph.players
        size, columns = len(graph.states) + len(graph.endings), 2 * players + len(OF_THE_GAME)
        self.budget.require(f"Solving {len(graph.states):,} states for {players} players", 16.0 * size * columns)
        worth = np.zeros((len(graph.endings), columns))
        for row, winners in zip(worth, graph.endings, strict=True):
            for seat in winners:
                row[seat], row[players + seat] = len(winners) == 1, 1 / len(winners)
            row[2 * players : _UNFINISHED] = len(winners) > 1, len(winners) == players > 1, not winners
        values = graph.exits @ worth
        values[:, _TURNS] = 1
        self._error = self._accumulate(values, trapped=np.eye(columns)[_UNFINISHED])
        if not np.isfinite(values[:, :_TURNS]).all():
            raise _too_small_for_floats()
        return values

    def length(self, mean: Any, unfinished: float) -> Length:
        """All but the mean is worked out on first use."""
        return Length(
            lambda: self._walk.table(),
            mean=mean,
            endless=unfinished,
            variance=self._variance,
            longest=partial(longest_game, self.game, self.budget),
            far=lambda: chain_length.Powers(self.graph, self._finishing),
            ended_mean=self._ended_mean,
            head=(lambda part: self._walk.head(part)) if self.graph.matrix.nnz > _MANY_TRANSITIONS else None,
        )

    def likeliest_stuck(self, trapped: Mapping[int, Any]) -> dict[str, Any]:
        """Fields of `Odds`, from each trap's chance. A trap is named by the first of its states to be found."""
        likeliest = sorted(trapped, key=lambda trap: (-trapped[trap], self.parts[trap][0]))[:_MOST_STUCK]
        states, parts = self.graph.states, self.parts
        return stuck_in(self.game, [(shown(states[parts[t][0]], 200), trapped[t], len(parts[t])) for t in likeliest])

    def _backward(self) -> tuple[dict[str, Any], float, float, float]:
        players, (*first, turns) = self.graph.players, self.by_state[0].tolist()
        *by_seat, tie, all_tie, no_winner, unfinished = (min(1.0, chance) for chance in first)
        win, share = tuple(by_seat[:players]), tuple(by_seat[players:])
        chances = {"win": win, "share": share, "tie": tie, "all_tie": all_tie, "no_winner": no_winner}
        return chances, max(unfinished, SMALLEST_CHANCE) if unfinished else 0.0, turns, self._error

    def _forward(self, flow: Flow) -> tuple[dict[str, Any], float, float, float]:
        endings: dict[tuple[int, ...], float] = defaultdict(float)
        for winners, chance in zip(self.graph.endings, flow.visits @ self.graph.exits, strict=True):
            endings[winners] += chance
        unfinished = float(np.clip(flow.trapped.sum(), SMALLEST_CHANCE, 1)) if self._traps.any() else 0.0
        return chances_from(endings, self.graph.players), unfinished, float(flow.visits.sum()), flow.error_bound

    @cached_property
    def _flow(self) -> Flow | None:
        return forward(self.graph.matrix, self.parts, self.graph.leaving, self._traps, self._loop)

    def _loop(self, number: int) -> Loop:
        if number in self._loops:
            return self._loops[number]
        loop = self.parts.loop(number, self.graph.matrix, self.graph.leaving)
        if len(loop.members) > _LARGE_LOOP:
            self._loops[number] = loop
        return loop

    @cached_property
    def _traps(self) -> Array:
        """bool (components,)"""
        matrix, label = self.graph.matrix, self.parts.label
        sources = np.repeat(label, np.diff(matrix.indptr))
        traps = np.ones(len(self.parts), bool)
        traps[sources[sources != label[matrix.indices]]] = traps[label[self.graph.leaving > 0]] = False
        return traps

    def _trapped(self, unfinished: float) -> dict[int, float]:
        """By trap, the chance of coming to stay there: for all that may be among the likeliest."""
        traps = np.flatnonzero(self._traps)
        if len(traps) == 1:
            return {int(traps[0]): unfinished}
        if flow := self._flow:
            likeliest = traps[np.argsort(-flow.trapped[traps], kind="stable")[:_MOST_STUCK]].tolist()
            return {trap: float(flow.trapped[trap]) for trap in likeliest}
        traps = traps[::-1][:_MOST_TRAPS_BACKWARD]
        entering = self.graph.matrix @ (self.parts.label[:, None] == traps).astype(float)
        self._accumulate(entering, trapped=np.zeros(len(traps)))
        return dict(zip(traps.tolist(), entering[0].tolist(), strict=True))

    @cached_property
    def _finishing(self) -> Array:
        """(states,): the chance that the game ever ends."""
        if not self._traps.any():
            return np.ones(len(self.graph.states))
        return self._summed(self.graph.leaving)

    @cached_property
    def _walk(self) -> chain_length.Walk:
        return chain_length.Walk(self.graph, self._finishing, self.budget)

    def _ended_mean(self) -> float:
        # A turn counts if the game ends in it or after it.
        return float(self._summed(self._finishing)[0] / self._finishing[0])

    def _variance(self) -> float:
        # The law of total variance: a sum of squares, which cannot cancel as E[L²] - E[L]² would.
        known = "by_state" in vars(self)
        turns = self.by_state[:, _TURNS].copy() if known else self._summed(np.ones(len(self.graph.states)))
        surprises = self.graph.matrix.copy()
        with np.errstate(over="ignore", invalid="ignore"):
            surprises.data *= (1 + turns[surprises.indices] - np.repeat(turns, np.diff(surprises.indptr))) ** 2
            variance = float(self._summed(surprises.sum(axis=1) + self.graph.leaving * (1 - turns) ** 2)[0])
        return variance if math.isfinite(variance) else math.inf

    def _summed(self, rewards: Array) -> Array:
        """(states,): the mean sum of `rewards` over the turns from each state on, outside traps."""
        values = rewards.reshape(-1, 1).copy()
        self._accumulate(values, trapped=np.zeros(1))
        return values[:, 0]

    def _accumulate(self, values: Array, trapped: Array) -> float:
        return accumulate(self.graph.matrix, self.parts, self.graph.leaving, values, trapped, self.budget)

    def _has_tiny_chances(self) -> bool:
        return any(part.data.min(initial=1) < 100 * SMALLEST_CHANCE for part in (self.graph.matrix, self.graph.exits))


def _too_small_for_floats() -> InputError:
    return InputError(
        "Some chances of this game are too small for floats. Add --fractions (in Python, fractions=True)."
    )
