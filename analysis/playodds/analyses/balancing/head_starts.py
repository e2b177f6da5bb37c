"""The key `head_start` of a user's game: a whole number for each seat, of whatever the game counts.

Only the game knows what the numbers mean, so each start is a game of its own to solve, and few are tried. A search
takes it that more helps. That fails on a board with traps, so a small game also has every start nearby solved.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from playodds.analyses.balancing.found import (
    Found,
    Start,
    as_arrays,
    brings_ties,
    chosen,
    confirmed,
    found_among,
    never_ends,
)
from playodds.analyses.evaluator import Evaluator
from playodds.analyses.sweeps import setup_with
from playodds.engines.effort import Effort
from playodds.model.builtin import HEAD_START
from playodds.model.keys import name_of
from playodds.results.odds import EQUAL, Odds, always_ends
from playodds.support import progress, values
from playodds.support.errors import InputError, TooLarge, shown

SMALL_GAME_BYTES = 10e6  # memory, not time, tells a small game, so that every machine gives the same answer
MOST_STARTS_TO_SOLVE = 150
# A start must not look fair only because nobody wins: the seats keep this much of their shares' sum.
LEAST_STILL_WON = 0.9


def head_start_of(game: Any) -> Start:
    """The game's own, in which none is 0 for all."""
    given = getattr(game, HEAD_START)
    if given is None or (isinstance(given, list | tuple) and not given):
        return (0,) * game.players
    if not isinstance(given, list | tuple) or len(given) != game.players:
        raise InputError(
            f"{name_of(game)} has head_start = {shown(given)}; "
            "balance needs a whole number for each seat, or () for none."
        )
    return tuple(values.whole(HEAD_START, own, -(10**9), 10**9) for own in given)


def fair_head_start(game: Any, max_start: int | None, effort: Effort, within: float | None) -> Found:
    evaluator = Evaluator(effort)
    return evaluator.search(game, partial(_searched, evaluator, head_start_of(game), max_start, within))


def _searched(evaluator: Evaluator, own: Start, max_start: int | None, within: float | None, before: Odds) -> Found:
    if before.allies:
        return found_among({own: before}, own, before, before)
    if not sum(before.share):
        nobody = f"Nobody ever wins {name_of(before.game)}, so there is no gap to close. Check how it finishes."
        raise InputError(nobody) if always_ends(before) else never_ends()
    with progress.bar("Trying head starts") as advance:
        trials = _Trials(evaluator, before, own, values.MOST_PLACES if max_start is None else max_start, advance)
        _close_in(trials)
        _step_to_best(trials)
        _trim(trials)
        complete_up_to = _solve_all_nearby(trials, max_start)
        _step_to_best(trials)
        if complete_up_to and max(trials.best()) > complete_up_to:
            complete_up_to = None
        trials.within = within
        _trim(trials)
    best, tried = trials.best(), trials.allowed
    if before.method == "exact":
        found = found_among(tried, best, before, tried[best])
    else:
        found = confirmed(evaluator, HEAD_START, tried, best, own, before)
    ties_ruled_out = trials.least_gap_with_ties < max(found.after) - min(found.after)
    return found._replace(complete_up_to=complete_up_to, ties_ruled_out=ties_ruled_out)


class _Trials:
    """Answers each start once, and all by the method with which the game as it stands was answered."""

    def __init__(
        self, evaluator: Evaluator, before: Odds, own: Start, last: int, advance: Callable[[float], object]
    ) -> None:
        self.evaluator, self.before, self.own, self.last, self.advance = evaluator, before, own, last, advance
        self.game = before.game
        self._tried: dict[Start, Odds | None] = {}
        self.within: float | None = None
        self.least_gap_with_ties = 1.0
        if min(self.own) == 0 and max(self.own) <= last:
            self._tried[self.own] = self.before
        self.even = (0,) * len(own)
        if self.even not in self._tried:
            self._tried[self.even] = evaluator.odds(setup_with(self.game, {HEAD_START: self.even}), before.method)

    def __call__(self, start: Start) -> Odds | None:
        """None for a start that is not allowed."""
        if start not in self._tried:
            self._tried[start] = self._if_allowed(start) if max(start) <= self.last else None
            self.advance(1)
        return self._tried[start]

    @property
    def allowed(self) -> dict[Start, Odds]:
        return {start: odds for start, odds in self._tried.items() if odds}

    def best(self) -> Start:
        return chosen(*as_arrays(self.allowed), self.own, self.before.share, self.within)

    def is_small(self) -> bool:
        if self.before.method != "exact":
            return False
        effort = self.evaluator.effort
        budget = replace(effort.budget, bytes=min(SMALL_GAME_BYTES, effort.budget.bytes))
        try:
            return bool(replace(effort, budget=budget).engine(self.game).solve())
        except TooLarge:
            return False

    def _if_allowed(self, start: Start) -> Odds | None:
        odds = self.evaluator.trial(self.game, {HEAD_START: start}, self.before.method)
        if odds is None:
            return None
        gets_stuck = always_ends(self.before) and not always_ends(odds)
        if gets_stuck or sum(odds.share) < LEAST_STILL_WON * sum(self.before.share):
            return None
        if brings_ties(self.before, odds):
            self.least_gap_with_ties = min(self.least_gap_with_ties, odds.gap)
            return None
        return odds


def _close_in(trials: _Trials) -> None:
    """Level every seat with the strongest. A seat's stride doubles until it overshoots, and is then halved to 1."""
    shares = np.array(trials.allowed[trials.even].share)
    strongest = int(shares.argmax())
    places, strides = np.zeros(len(shares), int), np.ones(len(shares), int)
    directions = np.where(shares < shares[strongest] - EQUAL, 1, 0)
    overshot = np.zeros(len(shares), bool)
    while (moves := directions * strides).any():
        places = np.clip(places + moves, -trials.last, trials.last)
        odds = trials(_lowered(places))
        wanted = np.sign(odds.share[strongest] - np.array(odds.share)).astype(int) if odds else -np.sign(places)
        overshot |= (wanted != directions) | (abs(places) == trials.last)
        directions, strides = wanted * (moves != 0), np.where(overshot, strides // 2, strides * 2)


def _step_to_best(trials: _Trials) -> None:
    """Try one more for each seat that is behind and one less for each that is ahead, while the gap shrinks."""
    best = None
    while best != trials.best():
        best = trials.best()
        shares = np.array(trials.allowed[best].share)
        for seat in np.flatnonzero(abs(shares - shares.mean()) > EQUAL):
            places = np.array(best)
            places[seat] += 1 if shares[seat] < shares.mean() else -1
            trials(_lowered(places))


def _trim(trials: _Trials) -> None:
    """Take back from each seat what it does not need: from some place on, a start further ahead changes nothing."""
    for seat in range(len(trials.even)):
        stride = 1
        while stride and (best := trials.best())[seat]:
            trials((*best[:seat], max(0, best[seat] - stride), *best[seat + 1 :]))
            stride = stride // 2 if trials.best() == best else 2 * stride


def _solve_all_nearby(trials: _Trials, max_start: int | None) -> int | None:
    """Up to `max_start`, or else to well beyond the best so far. Returns how far that went, if it was done."""
    players, reach = len(trials.even), 2 * max(trials.best()) + 2 if max_start is None else max_start
    while (reach + 1) ** players - reach**players > MOST_STARTS_TO_SOLVE:
        reach -= 1
    if trials.allowed[trials.best()].gap <= EQUAL or not reach or not trials.is_small():
        return None
    for start in _head_starts(players, reach):
        trials(start)
    return reach


def _head_starts(players: int, last: int) -> Iterator[Start]:
    return (start for start in product(range(last + 1), repeat=players) if min(start) == 0)


def _lowered(places: Any) -> Start:
    return tuple((places - places.min()).tolist())
