"""The key `start` of a built-in game: a place for each seat, of which only place 0 has room for several.

Its engine solves all starts at once. Beyond the budget, a search plays a few.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from playodds.analyses.balancing.found import Found, Start, as_arrays, brings_ties, chosen, confirmed, never_ends
from playodds.analyses.evaluator import Evaluator
from playodds.analyses.sweeps import Setup, setup_with
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.builtin import varied
from playodds.results.odds import EQUAL, Odds
from playodds.support import progress
from playodds.support.arrays import Array

SECONDS_FOR_A_LENGTH = 0.3  # beyond that, a simulation is quicker


def fair_places(game: Any, last: int, effort: Effort, within: float | None) -> Found:
    """No seat starts beyond the place `last`."""
    evaluator = Evaluator(effort)
    if (solved := evaluator.start_shares(game)) is None:
        return _searched(game, last, evaluator, within)
    starts, shares = solved
    before = shares[(starts == tuple(game.start)).all(axis=1)][0]
    starts, shares = head_starts_among(starts, shares, last)
    if not len(starts):
        raise never_ends()
    allowed = np.ones(len(starts), bool)
    while True:
        start = chosen(starts[allowed], shares[allowed], game.start, before, within)
        (row,) = np.flatnonzero((starts == start).all(axis=1))
        # Only a game that is won on a count can end in a tie, so a race is spared these solves.
        if allowed.sum() == 1 or not hooks.toys_of(game) or not brings_ties(*before_and_after(game, start, effort)):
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


def _searched(game: Any, last: int, evaluator: Evaluator, within: float | None) -> Found:
    """Bring all seats roughly level together, then move one at a time while the shares get more even."""
    tried: dict[Start, Odds] = {}

    def played(start: Start) -> Odds:
        if start not in tried:
            tried[start] = evaluator.odds(setup_with(game, {"start": start}), "simulated")
            advance(1)
        return tried[start]

    def unevenness(start: Start) -> float:
        return np.inf if played(start).timed_out else float(np.var(played(start).share))

    with progress.bar("Trying starts") as advance:
        wanted, stride = np.zeros(game.players), last / 4
        while stride > 0.2 or not tried:
            wanted += stride * (np.array(played(_nearest_legal(wanted, last)).share) < 1 / game.players)
            wanted, stride = np.minimum(wanted - wanted.min(), last), 0.85 * stride
        best, better = None, min(tried, key=unevenness)
        while better != best:
            best = better
            better = min([best, *_neighbours(best, last)], key=unevenness)
    ending = {start: odds for start, odds in tried.items() if not odds.timed_out}
    if not ending:
        raise never_ends()
    as_it_is = tried.get(tuple(game.start)) or evaluator.odds(Setup(game, {}), "simulated")
    ending = {start: odds for start, odds in ending.items() if not brings_ties(as_it_is, odds)} or ending
    best = chosen(*as_arrays(ending), game.start, as_it_is.share, within)
    return confirmed(evaluator, "start", ending, best, tuple(game.start), as_it_is)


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
