"""How sure the odds are when they rest on a few test flights.

A *resample* draws each pilot's launches again from their own, with replacement: what another day might have given.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playodds.engines.effort import Effort, simulated
from playodds.engines.in_time import in_time
from playodds.games.heli import messages as say
from playodds.games.heli.game import HeliHopper
from playodds.games.heli.pilots import TABLES, Pilot, is_counted, launches
from playodds.model.game import Game
from playodds.results.labels import seat_labels
from playodds.results.odds import EQUAL
from playodds.results.plain import plain
from playodds.results.result import Result
from playodds.support import clock, progress, values
from playodds.support.arrays import Array
from playodds.support.errors import InputError, listed
from playodds.support.messages import Message

NEEDS_COUNTS = Message("Resampling needs Heli Hopper with flights, or with pilots whose landings are whole counts.")

# Resampling never shows a spot that was not hit, so a handful of flights would look falsely certain.
FEWEST_FLIGHTS = 10
FEWEST_RESAMPLES = 40
MOST_CELLS_TO_SOLVE = 2_000
GAMES_PER_RESAMPLE = 20_000


@dataclass(frozen=True, repr=False)
class FlightOdds(Result):
    """How far the chances move over resamples of the test flights."""

    _presenter = "playodds.games.heli.present.flight_odds"

    win: tuple[tuple[float, float], ...]
    """For each seat: the middle 95% of its chances of winning over the resamples."""
    favoured: int | None
    """The seat that beats each other one in at least 97.5% of the resamples, if any."""
    too_few: bool
    """True if the flights cannot tell who is favoured."""
    verdict: str
    flights: tuple[int, ...]
    """Each seat's normal launches."""
    seats: tuple[str, ...]
    resamples: int
    seed: int
    method: str
    """How each resample was solved."""
    assumptions: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints under `flight_intervals`."""
        return plain(vars(self))


def resample_flights(game: Game, resamples: int = 200, seed: int = 1, *, seconds: float | None = None) -> FlightOdds:
    """Redraw each pilot's launches from their own, with replacement, and see how far the odds move.

    Parameters
    ----------
    game : Heli Hopper with `flights`, or with `pilots` whose weights are counts of launches.
    resamples : how often to redraw; at least 40.
    seed : the same seed gives the same draws.
    seconds : redraw less often, though 40 times at least, if it would take longer.

    Examples
    --------
    >>> pilots = po.parse_flights("landing,Ida,Mum\\noff,9,6\\n+2,3,6")
    >>> po.resample_flights(po.HeliHopper(fields=[1, 2, 3, 4], flights=pilots), 40).too_few
    True
    """
    if not isinstance(game, HeliHopper) or not game.pilots or not all(map(is_counted, game.pilots)):
        raise InputError(NEEDS_COUNTS())
    effort = Effort.of(games=GAMES_PER_RESAMPLE, seed=seed, max_turns=10_000)
    return in_time(seconds, lambda: _flight_odds(game, checked_resamples(resamples), effort))


def _flight_odds(game: HeliHopper, resamples: int, effort: Effort) -> FlightOdds:
    random = np.random.default_rng(effort.plan.seed)
    small = (len(game.track) + 1) ** game.players <= MOST_CELLS_TO_SOLVE
    rows, methods = [], set()
    for pilots in clock.in_time_for(
        progress.steps(resampled(game, resamples, random), say.RESAMPLING()), FEWEST_RESAMPLES
    ):
        redrawn = game.replace(pilots=pilots, first=None, start=game.start)
        plan = replace(effort.plan, seed=int(random.integers(2**62)))
        with clock.ignored():
            odds = effort.odds(redrawn) if small else simulated(effort.engine(redrawn), plan)
        rows.append(odds.win)
        methods.add(odds.method)
    wins, flights, seats = np.array(rows), tuple(map(launches, game.pilots or ())), seat_labels(game)
    top = int(wins.mean(axis=0).argmax())
    clear = np.delete((wins[:, [top]] > wins + EQUAL).mean(axis=0), top).min() >= 0.975
    favoured = top if clear and min(flights) >= FEWEST_FLIGHTS else None
    return FlightOdds(
        win=middle_95(wins),
        favoured=favoured,
        too_few=favoured is None,
        verdict=_verdict(seats, flights, favoured),
        flights=flights,
        seats=seats,
        resamples=len(wins),
        seed=effort.plan.seed,
        method="exact" if methods == {"exact"} else "simulated",
        assumptions=tuple(game.assumptions()),
    )


def uncertainty(game: HeliHopper, seed: int) -> FlightOdds | None:
    return resample_flights(game, seed=seed) if game.flights else None


def _verdict(seats: Sequence[str], flights: Sequence[int], favoured: int | None) -> str:
    if favoured is not None:
        return say.CLEARLY_FAVOURED(seat=seats[favoured])
    short = [seat for seat, count in zip(seats, flights, strict=True) if count < FEWEST_FLIGHTS]
    return say.FLY_MORE(len(short), seats=listed(short), fewest=FEWEST_FLIGHTS) if short else say.COULD_TURN()


def checked_resamples(resamples: object) -> int:
    return values.whole("resamples", resamples, FEWEST_RESAMPLES, 100_000)


def resampled(game: HeliHopper, resamples: int, random: np.random.Generator) -> list[list[Pilot]]:
    """For each resample, the pilots by seat."""
    return [[_redrawn(pilot, random) for pilot in game.seated_pilots] for _ in range(resamples)]


def middle_95(samples: Array) -> tuple[tuple[Any, Any], ...]:
    """For each column: the k-th smallest and k-th largest of n values, which hold 1 - 2k / (n + 1) of all between them.

    numpy's default quantiles lie further in, and for 200 values hold only 94%.
    """
    ordered, k = np.sort(samples, axis=0), (len(samples) + 1) // 40
    return tuple(zip(ordered[k - 1].tolist(), ordered[-k].tolist(), strict=True))


def _redrawn(pilot: Pilot, random: np.random.Generator) -> Pilot:
    def redraw(table: Mapping[str, float]) -> dict[str, int]:
        spots = sorted(table)  # so that the order of a file's rows changes nothing
        counts = np.array([table[spot] for spot in spots], float)
        return dict(zip(spots, random.multinomial(int(counts.sum()), counts / counts.sum()).tolist(), strict=True))

    tables: dict[str, Any] = {key: redraw(getattr(pilot, key)) for key in TABLES if getattr(pilot, key)}
    return replace(pilot, **tables)
