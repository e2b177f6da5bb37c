"""How sure the odds are when they rest on a few test flights."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playodds.engines.effort import Effort, simulated
from playodds.games.heli.game import HeliHopper
from playodds.games.heli.pilots import TABLES, Pilot
from playodds.model.game import Game
from playodds.present import labels
from playodds.present.summary import Summary
from playodds.present.wording import percent
from playodds.results.odds import EQUAL
from playodds.results.plain import plain
from playodds.results.result import Result
from playodds.support import progress, values
from playodds.support.errors import InputError, listed

# Resampling never shows a spot that was not hit, so a handful of flights would look falsely certain.
FEWEST_FLIGHTS = 10
MOST_CELLS_TO_SOLVE = 2_000
GAMES_PER_RESAMPLE = 20_000


@dataclass(frozen=True, repr=False)
class FlightOdds(Result):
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

    _presenter = __name__

    def to_dict(self) -> dict[str, Any]:
        return plain(vars(self))

    def _columns(self, seat: int) -> dict[str, Any]:
        low, high = self.win[seat]
        return {"flights_win_low": low, "flights_win_high": high, "too_few_flights": self.too_few}

    def _summary(self) -> Summary:
        ranges = (f"{percent(low)} to {percent(high)}" for low, high in self.win)
        how = "solved exactly" if self.method == "exact" else f"simulated with {GAMES_PER_RESAMPLE:,} games"
        return Summary(
            f"How sure is that? The test flights were resampled {self.resamples} times (seed {self.seed}), each {how}.",
            [("", "flights", "wins, 95% interval"), *zip(self.seats, self.flights, ranges, strict=True)],
            [self.verdict],
            self.assumptions,
        )


def resample_flights(game: Game, resamples: int = 200, seed: int = 1) -> FlightOdds:
    """Redraw each pilot's launches from their own, with replacement, and see how far the odds move.

    The game needs `flights`, or `pilots` whose weights are counts of launches.
    """
    if not isinstance(game, HeliHopper) or not game.pilots or not all(map(_is_counted, game.pilots)):
        raise InputError("Resampling needs Heli Hopper with flights, or with pilots whose landings are whole counts.")
    resamples = values.whole("resamples", resamples, 40, 100_000)
    effort = Effort.of(games=GAMES_PER_RESAMPLE, seed=seed, max_turns=10_000)
    random = np.random.default_rng(effort.plan.seed)
    small = (len(game.track) + 1) ** game.players <= MOST_CELLS_TO_SOLVE
    wins, methods = np.zeros((resamples, game.players)), set()
    for row in progress.steps(wins, "Resampling the flights"):
        redrawn = game.replace(pilots=[_redrawn(pilot, random) for pilot in game.pilots])
        plan = replace(effort.plan, seed=int(random.integers(2**62)))
        odds = effort.odds(redrawn) if small else simulated(effort.engine(redrawn), plan)
        row[:] = odds.win
        methods.add(odds.method)
    flights = tuple(int(sum(pilot.landings.values())) for pilot in game.pilots)
    top = int(wins.mean(axis=0).argmax())
    clear = np.delete((wins[:, [top]] > wins + EQUAL).mean(axis=0), top).min() >= 0.975
    favoured = top if clear and min(flights) >= FEWEST_FLIGHTS else None
    seats = tuple(labels.seat_labels(game))
    return FlightOdds(
        win=tuple(map(tuple, np.quantile(wins, [0.025, 0.975], axis=0).T.tolist())),
        favoured=favoured,
        too_few=favoured is None,
        verdict=_verdict(seats, flights, favoured),
        flights=flights,
        seats=seats,
        resamples=resamples,
        seed=effort.plan.seed,
        method="exact" if methods == {"exact"} else "simulated",
        assumptions=tuple(game.assumptions()),
    )


def _verdict(seats: tuple[str, ...], flights: tuple[int, ...], favoured: int | None) -> str:
    if favoured is not None:
        return f"{seats[favoured]} is favoured, and there are enough flights to say so."
    short = [seat for seat, count in zip(seats, flights, strict=True) if count < FEWEST_FLIGHTS]
    why = (
        f"{listed(short)} should fly at least {FEWEST_FLIGHTS} times, or even the interval is too narrow"
        if short
        else "with as many again, another seat could come out ahead"
    )
    return f"There are too few flights to tell who is favoured: {why}."


def _is_counted(pilot: Pilot) -> bool:
    weights = [weight for key in TABLES for weight in (getattr(pilot, key) or {}).values()]
    return bool(pilot.landings) and all(weight == int(weight) for weight in weights) and sum(weights) < 2**62


def _redrawn(pilot: Pilot, random: np.random.Generator) -> Pilot:
    def redraw(table: Mapping[str, float]) -> dict[str, int]:
        spots = sorted(table)  # so that the order of a file's rows changes nothing
        counts = np.array([table[spot] for spot in spots], float)
        return dict(zip(spots, random.multinomial(int(counts.sum()), counts / counts.sum()).tolist(), strict=True))

    tables: dict[str, Any] = {key: redraw(getattr(pilot, key)) for key in TABLES if getattr(pilot, key)}
    return replace(pilot, **tables)


summary = FlightOdds._summary
seat_columns = FlightOdds._columns
JSON_KEY = "flight_intervals"


def uncertainty(game: HeliHopper, seed: int) -> FlightOdds | None:
    return resample_flights(game, seed=seed) if game.flights else None
