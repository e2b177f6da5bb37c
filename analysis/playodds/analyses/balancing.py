"""How `balance` looks for a fair start: among a built-in game's places, or any game's head starts."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from playodds.analyses.character import MORE_TIES, Effect
from playodds.analyses.evaluator import Evaluator
from playodds.analyses.sweeps import Setup, setup_with
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.builtin import HEAD_START, varied
from playodds.model.keys import name_of
from playodds.model.sides import Sides
from playodds.results.odds import EQUAL, Odds, always_ends, level_tie, standing
from playodds.support import clock, progress, values
from playodds.support.arrays import Array
from playodds.support.errors import InputError, TooLarge, shown
from playodds.support.messages import Message

SECONDS_FOR_A_LENGTH = 0.3  # beyond that, a simulation is quicker
SMALL_GAME_BYTES = 10e6  # memory, not time, tells a small game, so that every machine gives the same answer
MOST_STARTS_TO_SOLVE = 150
# A start must not look fair only because nobody wins: the seats keep this much of their shares' sum.
LEAST_STILL_WON = 0.9

# A whole number for each seat. In a head start, at least one of them is 0.
Start = tuple[int, ...]
Shares = tuple[float, ...]

TRYING = Message("Trying head starts")
MAY_NEVER_END = Message("With these rules the game may never end, whatever the head starts. Change the dice or tables.")
NOT_BY_SEAT = Message("{game} has head_start = {given}; balance needs a whole number for each seat, or () for none.")
NOBODY_WINS = Message("Nobody ever wins {game}, so there is no gap to close. Check how it finishes.")


def shares_in(odds: Odds) -> Shares:
    """What a search levels. A start is by seat, so each seat gets the `standing` of its side."""
    return Sides.listed(odds.game).by_seat(standing(odds))


class Found(NamedTuple):
    """Its shares are those of `shares_in`."""

    start: Start
    before: Shares
    after: Shares
    starts: Array
    """(starts, seats): all that were tried and are allowed."""
    shares: Array
    """(starts, seats)"""
    complete_up_to: int | None = None
    """No start up to this number was left out."""
    measured: tuple[Odds, Odds] | None = None
    """If the starts were tried one by one: the odds before and after."""
    ties_ruled_out: bool = False
    """Whether a fairer start was passed over for its ties."""


def _found_among(tried: Mapping[Start, Odds], start: Start, before: Odds, after: Odds) -> Found:
    return Found(start, shares_in(before), shares_in(after), *_as_arrays(tried), measured=(before, after))


def _confirmed(
    evaluator: Evaluator, key: str, tried: Mapping[Start, Odds], best: Start, own: Start, before: Odds
) -> Found:
    """The end of a simulated search: the game's `own` start and the `best`, measured again."""
    if not before.favoured and own in tried:  # any other would be chosen by the noise
        best = own
    with clock.share(1 if best == own else 1 / 2):
        before = after = evaluator.afresh(Setup(before.game, {}), "simulated")
    if best != own:
        after = evaluator.afresh(setup_with(before.game, {key: best}), "simulated")
    return _found_among({**tried, best: after}, best, before, after)


def _as_arrays(tried: Mapping[Start, Odds]) -> tuple[Array, Array]:
    return np.array(list(tried)), np.array([*map(shares_in, tried.values())], float)


def _brings_ties(before: Odds, after: Odds) -> bool:
    """Such a start looks fair only because the game no longer tells the seats apart."""
    return level_tie(after) > level_tie(before) and MORE_TIES in Effect.of(before, after).breaches


def chosen(starts: Array, shares: Array, own: Start, before: Shares, within: float | None) -> Start:
    """The fairest start, or with `within` the nearest to the game's `own` that leaves no more of a gap, if any does."""
    row, gaps = fairest(starts, shares), np.ptp(shares, axis=1)
    if within is not None and gaps[row] <= within:
        moves = starts - np.array(own)
        # On a board with traps a step ahead can be a handicap, but nobody would print it for the strongest seat.
        row = np.lexsort((gaps, np.abs(moves).sum(axis=1), moves[:, np.argmax(before)] > 0, gaps > within))[0]
    return tuple(starts[row].tolist())


def fairest(starts: Array, shares: Array) -> int:
    """The row with the smallest gap; of equals, the smallest total."""
    gaps = np.ptp(shares, axis=1)
    return int(min(np.flatnonzero(gaps <= gaps.min() + EQUAL), key=lambda row: (starts[row].sum(), *starts[row])))


def _never_ends() -> InputError:
    return InputError(MAY_NEVER_END())


def fair_places(game: Any, last: int, effort: Effort, within: float | None) -> Found:
    """For the key `start`, in which only place 0 has room for several. No seat starts beyond the place `last`.

    The engine solves all starts at once. Beyond the budget, a search plays a few.
    """
    evaluator = Evaluator(effort)
    if (solved := evaluator.start_shares(game)) is None:
        return _played_places(game, last, evaluator, within)
    (starts, shares), side_of_seat = solved, list(Sides.listed(game).of_seat)
    before = shares[(starts == tuple(game.start)).all(axis=1)][0, side_of_seat]
    starts, shares = head_starts_among(starts, shares, last)
    shares = shares[:, side_of_seat]
    if not len(starts):
        raise _never_ends()
    allowed = np.ones(len(starts), bool)
    while True:
        start = chosen(starts[allowed], shares[allowed], game.start, before, within)
        (row,) = np.flatnonzero((starts == start).all(axis=1))
        # Only a game that is won on a count can end in a tie, so a race is spared these solves.
        if allowed.sum() == 1 or not hooks.toys_of(game) or not _brings_ties(*before_and_after(game, start, effort)):
            break
        allowed[row] = False
    after = tuple(shares[row].tolist())
    return Found(start, tuple(before.tolist()), after, starts, shares, last, ties_ruled_out=not allowed.all())


def before_and_after(game: Any, start: Start, effort: Effort) -> tuple[Odds, Odds]:
    """The ties and lengths, which the pass over all starts does not give."""
    aside = effort.remembering().aside(SECONDS_FOR_A_LENGTH)
    return aside.odds(game), aside.odds(varied(game, {"start": start}))


def head_starts_among(starts: Array, shares: Array, last: int, lacking: float = EQUAL) -> tuple[Array, Array]:
    """The rows in which one seat is at 0 and none beyond `last`, and from which the game surely ends."""
    allowed = (starts.min(axis=1) == 0) & (starts.max(axis=1) <= last) & (shares.sum(axis=1) > 1 - lacking)
    return starts[allowed], shares[allowed]


def _played_places(game: Any, last: int, evaluator: Evaluator, within: float | None) -> Found:
    """Bring all seats roughly level together, then move one at a time while the shares get more even."""
    tried: dict[Start, Odds] = {}

    def played(start: Start) -> Odds:
        if start not in tried:
            with clock.share(1 / 25):
                tried[start] = evaluator.odds(setup_with(game, {"start": start}), "simulated")
            advance(1)
        return tried[start]

    def unevenness(start: Start) -> float:
        return np.inf if played(start).timed_out else float(np.var(played(start).share))

    with clock.share(2 / 3), progress.bar(TRYING()) as advance:
        wanted, stride, even = np.zeros(game.players), last / 4, 1 / len(Sides.listed(game))
        while not tried or (stride > 0.2 and not clock.is_up()):
            wanted += stride * (np.array(shares_in(played(_nearest_legal(wanted, last)))) < even)
            wanted, stride = np.minimum(wanted - wanted.min(), last), 0.85 * stride
        best, better = None, min(tried, key=unevenness)
        while better != best:
            best = better
            better = min(clock.in_time_for([best, *_neighbours(best, last)]), key=unevenness)
    ending = {start: odds for start, odds in tried.items() if not odds.timed_out}
    if not ending:
        raise _never_ends()
    with clock.share(1 / 5):
        as_it_is = tried.get(tuple(game.start)) or evaluator.odds(Setup(game, {}), "simulated")
    ending = {start: odds for start, odds in ending.items() if not _brings_ties(as_it_is, odds)} or ending
    best = chosen(*_as_arrays(ending), game.start, shares_in(as_it_is), within)
    return _confirmed(evaluator, "start", ending, best, tuple(game.start), as_it_is)


def _nearest_legal(wanted: Array, last: int) -> Start:
    start = [0] * len(wanted)
    for seat in np.argsort(wanted, kind="stable")[1:]:
        free = (place for place in range(last + 1) if place == 0 or place not in start)
        start[seat] = min(free, key=lambda place: abs(place - wanted[seat]))
    return tuple(start)


def _neighbours(start: Start, last: int) -> Iterator[Start]:
    """One seat a little further on or back, pushing along whoever is in its way."""
    for seat, stride in product(range(len(start)), (-2, -1, 1, 2)):
        moved, mover = list(start), seat
        moved[seat] += stride
        while others := [other for other, place in enumerate(moved) if other != mover and place == moved[mover] > 0]:
            mover = others[0]
            moved[mover] += 1 if stride > 0 else -1
        if min(moved) == 0 and max(moved) <= last:
            yield tuple(moved)


def head_start_of(game: Any) -> Start:
    """The game's own, in which none is 0 for all."""
    given = getattr(game, HEAD_START)
    if given is None or (isinstance(given, list | tuple) and not given):
        return (0,) * game.players
    if not isinstance(given, list | tuple) or len(given) != game.players:
        raise InputError(NOT_BY_SEAT(game=name_of(game), given=shown(given)))
    return tuple(values.whole(HEAD_START, own, -(10**9), 10**9) for own in given)


def fair_head_start(game: Any, max_start: int | None, effort: Effort, within: float | None) -> Found:
    """For the key `head_start`: a whole number for each seat, of whatever the game counts.

    Only the game knows what the numbers mean, so each start is a game of its own to solve, and few are tried. A search
    takes it that more helps. That fails on a board with traps, so a small game also has every start nearby solved.
    """
    evaluator = Evaluator(effort)
    return evaluator.search(game, partial(_tried_head_starts, evaluator, head_start_of(game), max_start, within))


def _tried_head_starts(
    evaluator: Evaluator, own: Start, max_start: int | None, within: float | None, before: Odds
) -> Found:
    if before.allies:
        return _found_among({own: before}, own, before, before)
    if not sum(before.share):
        nobody = NOBODY_WINS(game=name_of(before.game))
        raise InputError(nobody) if always_ends(before) else _never_ends()
    with clock.share(1 if before.method == "exact" else 2 / 3), progress.bar(TRYING()) as advance:
        trials = _Trials(evaluator, before, own, values.MOST_PLACES if max_start is None else max_start, advance)
        _close_in(trials)
        _step_to_best(trials)
        _trim(trials)
        complete_up_to = _solve_all_nearby(trials, max_start)
        _step_to_best(trials)
        if complete_up_to and (max(trials.best()) > complete_up_to or clock.current().is_cut_short):
            complete_up_to = None
        trials.within = within
        _trim(trials)
    best, tried = trials.best(), trials.allowed
    if before.method == "exact":
        found = _found_among(tried, best, before, tried[best])
    else:
        found = _confirmed(evaluator, HEAD_START, tried, best, own, before)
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
            self._tried[start] = self._if_allowed(start) if max(start) <= self.last and not clock.is_up() else None
            self.advance(1)
        return self._tried[start]

    @property
    def allowed(self) -> dict[Start, Odds]:
        return {start: odds for start, odds in self._tried.items() if odds}

    def best(self) -> Start:
        return chosen(*_as_arrays(self.allowed), self.own, shares_in(self.before), self.within)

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
        with clock.share(1 if self.before.method == "exact" else 1 / 8):
            odds = self.evaluator.trial(self.game, {HEAD_START: start}, self.before.method)
        if odds is None:
            return None
        gets_stuck = always_ends(self.before) and not always_ends(odds)
        if gets_stuck or sum(odds.share) < LEAST_STILL_WON * sum(self.before.share):
            return None
        if _brings_ties(self.before, odds):
            self.least_gap_with_ties = min(self.least_gap_with_ties, odds.gap)
            return None
        return odds


def _close_in(trials: _Trials) -> None:
    """Level every seat with the strongest. A seat's stride doubles until it overshoots, and is then halved to 1."""
    shares = np.array(shares_in(trials.allowed[trials.even]))
    strongest = int(shares.argmax())
    places, strides = np.zeros(len(shares), int), np.ones(len(shares), int)
    directions = np.where(shares < shares[strongest] - EQUAL, 1, 0)
    overshot = np.zeros(len(shares), bool)
    while (moves := directions * strides).any():
        places = np.clip(places + moves, -trials.last, trials.last)
        odds = trials(_lowered(places))
        wanted = (
            np.sign(np.subtract(shares_in(odds)[strongest], shares_in(odds))).astype(int) if odds else -np.sign(places)
        )
        overshot |= (wanted != directions) | (abs(places) == trials.last)
        directions, strides = wanted * (moves != 0), np.where(overshot, strides // 2, strides * 2)


def _step_to_best(trials: _Trials) -> None:
    """Try one more for each seat that is behind and one less for each that is ahead, while the gap shrinks."""
    best = None
    while best != trials.best():
        best = trials.best()
        shares = np.array(shares_in(trials.allowed[best]))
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
    for start in product(range(reach + 1), repeat=players):
        if min(start) == 0:
            trials(start)
    return reach


def _lowered(places: Any) -> Start:
    return tuple((places - places.min()).tolist())
