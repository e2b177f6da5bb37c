"""What every way of looking for a fair start comes back with."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from playodds.analyses.character import MORE_TIES, Effect
from playodds.analyses.evaluator import Evaluator
from playodds.analyses.sweeps import Setup, setup_with
from playodds.results.odds import EQUAL, Odds
from playodds.support.arrays import Array
from playodds.support.errors import InputError

# A whole number for each seat. In a head start, at least one of them is 0.
Start = tuple[int, ...]
Shares = tuple[float, ...]


class Found(NamedTuple):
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


def found_among(tried: Mapping[Start, Odds], start: Start, before: Odds, after: Odds) -> Found:
    return Found(start, before.share, after.share, *as_arrays(tried), measured=(before, after))


def confirmed(
    evaluator: Evaluator, key: str, tried: Mapping[Start, Odds], best: Start, own: Start, before: Odds
) -> Found:
    """The end of a simulated search: the game's `own` start and the `best`, measured again."""
    if not before.favoured and own in tried:  # any other would be chosen by the noise
        best = own
    before = after = evaluator.afresh(Setup(before.game, {}), "simulated")
    if best != own:
        after = evaluator.afresh(setup_with(before.game, {key: best}), "simulated")
    return found_among({**tried, best: after}, best, before, after)


def as_arrays(tried: Mapping[Start, Odds]) -> tuple[Array, Array]:
    return np.array(list(tried)), np.array([odds.share for odds in tried.values()], float)


def brings_ties(before: Odds, after: Odds) -> bool:
    """Such a start looks fair only because the game no longer tells the seats apart."""
    return after.tie > before.tie and MORE_TIES in Effect.of(before, after).breaches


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


def never_ends() -> InputError:
    return InputError("With these rules the game may never end, whatever the head starts. Change the dice or tables.")
