"""What every way of looking for a fair start comes back with."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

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
    measured: Odds | None = None
    """If the starts were tried one by one: the odds of one, which say how."""


def found_among(tried: Mapping[Start, Odds], start: Start, before: Odds, after: Odds) -> Found:
    shares = np.array([odds.share for odds in tried.values()], float)
    return Found(start, before.share, after.share, np.array(list(tried)), shares, measured=after)


def fairest(starts: Array, shares: Array) -> int:
    """The row with the smallest gap; of equals, the smallest total."""
    gaps = np.ptp(shares, axis=1)
    return int(min(np.flatnonzero(gaps <= gaps.min() + EQUAL), key=lambda row: (starts[row].sum(), *starts[row])))


def never_ends() -> InputError:
    return InputError("With these rules the game may never end, whatever the head starts. Change the dice or tables.")
