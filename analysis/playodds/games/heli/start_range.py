"""How sure a head start is when it rests on a few test flights: the fair start of each resample."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import harmonic_mean
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from playodds.analyses.balancing import Start, fairest, head_starts_among
from playodds.engines.effort import Effort
from playodds.games.heli import messages as say
from playodds.games.heli.exact import duel
from playodds.games.heli.exact.solo import Solo, Track
from playodds.games.heli.game import HeliHopper
from playodds.games.heli.pilots import Pilot, launches
from playodds.games.heli.resampling import FEWEST_FLIGHTS, FEWEST_RESAMPLES, checked_resamples, middle_95, resampled
from playodds.results.plain import plain
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.errors import TooLarge

MOST_CELLS_TO_SOLVE = 2_500
MOST_CELLS_OF_A_VARIANT = 100  # beyond that it gets the fewest resamples: the general solver is slow
NARROW = 2  # places between the ends of a range that no family would fly more for
_LACKING = 1e-4  # of a resample's shares: far less than one place changes them
_HOPELESS_GAP = 0.999
_SLIGHT = 1e-4

Pilots = Sequence[Pilot]


@dataclass(frozen=True)
class StartRange:
    """The `uncertainty` of a `Balance`."""

    _presenter = "playodds.games.heli.present.start_range"

    interval: tuple[tuple[int, int], ...] | None
    """For each seat: the middle 95% of its fair starts. None without resamples."""
    share_interval: tuple[tuple[float, float], ...] | None
    """For each seat: the same of its share from the advised start. None if the range is estimated."""
    flights: tuple[int, ...]
    """Each seat's normal launches."""
    more_flights: tuple[int, ...]
    """For each seat: about how many more would halve the range. 0 for all where it is narrow already."""
    too_few: bool
    """True if a pilot has flown so seldom that even the range is too narrow."""
    resamples: int
    seed: int
    method: str
    """"exact" if each resample was solved, or "estimated" from how long each pilot would take alone."""

    def to_dict(self) -> dict[str, Any]:
        return plain(vars(self))


def start_range(game: HeliHopper, start: Start, last: int, effort: Effort, resamples: int) -> StartRange | None:
    """`start` is the fair one for the flights as they are, and none may be beyond the place `last`."""
    if not game.flights:
        return None
    flights, seed = tuple(map(launches, game.seated_pilots)), effort.plan.seed
    too_few = min(flights) < FEWEST_FLIGHTS
    if resamples in (0, "0"):
        return StartRange(None, None, flights, _more_flights(flights), too_few, 0, seed, "exact")
    races = resampled(game, checked_resamples(resamples), np.random.default_rng(seed))
    if type(game) is not HeliHopper and len(game.track) ** game.players > MOST_CELLS_OF_A_VARIANT:
        races = races[:FEWEST_RESAMPLES]
    solved = _solved(game, races, effort)
    if solved:
        fair = np.array([_fair(starts, shares, last, start) for starts, shares in solved])
        advised = np.array([shares[(starts == start).all(axis=1)][0] for starts, shares in solved])
    else:
        fair = _estimated(game, races, start, last)
    interval = tuple((min(low, own), max(high, own)) for (low, high), own in zip(middle_95(fair), start, strict=True))
    is_narrow = not too_few and all(high - low <= NARROW for low, high in interval)
    return StartRange(
        interval=interval,
        share_interval=middle_95(advised) if solved else None,
        flights=flights,
        more_flights=(0,) * game.players if is_narrow else _more_flights(flights),
        too_few=too_few,
        resamples=len(races),
        seed=seed,
        method="exact" if solved else "estimated",
    )


def _more_flights(flights: Sequence[int]) -> tuple[int, ...]:
    """The range goes with the root of the sum of 1 / flights, so it halves once all have four times their harmonic
    mean."""
    wanted = max(3 * FEWEST_FLIGHTS, 4 * harmonic_mean(flights))
    return tuple(10 * max(0, math.ceil((wanted - own) / 10 - 1e-9)) for own in flights)


def _solved(game: HeliHopper, races: Sequence[Pilots], effort: Effort) -> list[tuple[Array, Array]] | None:
    """For each race: its head starts, and the shares from them. None where that would take too long."""
    places, is_variant = len(game.track), type(game) is not HeliHopper
    if game.players == 2 and places <= duel.MOST_PLACES and not is_variant:
        shares = duel.start_shares(game, [game.race_of(pilots) for pilots in races], _LACKING)
        starts = np.array([(0, 0), *(own for place in range(1, places) for own in ((0, place), (place, 0)))])
        return None if shares is None else [(starts, own[tuple(starts.T)]) for own in shares]
    if places**game.players > (duel.MOST_PLACES**2 if is_variant and game.players == 2 else MOST_CELLS_TO_SOLVE):
        return None
    try:
        games = [game.replace(pilots=pilots, first=None, start=None) for pilots in races]
        return [effort.engine(own).solution.start_shares() for own in progress.steps(games, say.RESAMPLING())]
    except TooLarge:
        return None


def _fair(starts: Array, shares: Array, last: int, advised: Start) -> Array:
    starts, shares = head_starts_among(starts, shares, last, 2 * _LACKING)
    if not len(starts):  # nobody has a hit left in this resample
        return np.array(advised)
    best = fairest(starts, shares)
    if np.ptp(shares[best]) > _HOPELESS_GAP:  # whoever cannot win from anywhere needs all that there is
        return np.where(shares[best] < 1 - _HOPELESS_GAP, last, 0)
    return starts[best]


def _estimated(game: HeliHopper, races: Sequence[Pilots], start: Start, last: int) -> Array:
    """Pilots are about level where they would take equally long alone. The real fair start moves as that one does."""
    track = Track(game.track, game.overshoot == "stays")

    def level(pilots: Pilots) -> Array:
        turns = np.array([_mean_turns(track, Solo(flyer)) for flyer in game.race_of(pilots).flyers])
        return abs(turns - turns[:, 0].min()).argmin(axis=1)

    moved = np.array([level(pilots) for pilots in progress.steps(races, say.RESAMPLING())])
    moved += np.array(start) - level(game.seated_pilots)
    return np.minimum(moved - moved.min(axis=1, keepdims=True), last)


def _mean_turns(track: Track, solo: Solo) -> Array:
    """By place: t = 1 + turn @ t. A slight chance to advance gets even a pilot without a hit to the goal."""
    turn = sparse.csc_array(track.rough_turn(solo)) * (1 - _SLIGHT) + _SLIGHT * sparse.eye_array(track.goal, k=1)
    return spsolve(sparse.csc_array(sparse.eye_array(track.goal) - turn * (1 - _SLIGHT**2)), np.ones(track.goal))
