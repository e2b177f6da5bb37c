"""What one strategy comes to among others, in any game with strategies or styles."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from playodds.engines.effort import Effort
from playodds.engines.rotation import places_of, seatings_of
from playodds.engines.script_engine import ScriptEngine
from playodds.model import hooks
from playodds.model.aims import Aim, aim_of
from playodds.model.game import takes_strategies
from playodds.model.scripts.strategies import by_seat, copying_good
from playodds.model.sides import Sides, columns_by_seat
from playodds.results.odds import Odds
from playodds.support import clock
from playodds.support.errors import InputError, TooLarge

_POINT, _FIRST_GAMES = 0.01, 2500
GAMES_FOR_A_POINT = 10_000  # of any share; one far from a half needs fewer

Seating = tuple[Any, ...] | None
"""A strategy for each seat; None in a game without choices."""


class _Figures(NamedTuple):
    """All that is kept of a seating's odds, by seat."""

    share: Sequence[float]
    lose: Sequence[float]
    margins: Sequence[float]
    games: int

    def pooled_with(self, other: "_Figures") -> "_Figures":
        games = self.games + other.games
        ours, theirs = (np.array(each[:3]) * each.games / games for each in (self, other))
        return _Figures(ours[0] + theirs[0], ours[1] + theirs[1], np.hypot(ours[2], theirs[2]), games)


class Seatings:
    """Rotates strategies as `rotate` does, but keeps each seating's figures, since most serve several questions.

    In a game that is known to be too large, a share is played until it is known to one point, for `games` at most,
    unless the effort's plan says how many.
    """

    def __init__(self, game: Any, effort: Effort, games: int = GAMES_FOR_A_POINT) -> None:
        self.game, self.effort = game, effort
        self._most_games = games if effort.refusal and not (effort.plan.games or effort.plan.precision) else 0
        self._seeds = count(effort.plan.seed)
        self._aim = aim_of(game, effort.aim) if takes_strategies(game) else Aim.WIN
        self._known: dict[Seating, _Figures] = {}
        self._played: list[int] = []
        self._error = 0.0
        self._refusal: str | None = None
        self.allies: tuple[tuple[int, ...], ...] = ()
        self.by_losing = False

    def mean(self, one: Any, others: Any, key: str = "share") -> float:
        """The share of one seat or team among others, averaged over the places that it can have.

        With the `key` "lose", its chance to lose.
        """
        places = places_of(self.game)
        first = [one if seat in places[0] else others for seat in range(self.game.players)]
        seats: dict[Seating, list[int]] = {}
        for seating, own in zip(seatings_of(self.game, first), places, strict=True):
            seats.setdefault(None if one is None else seating, []).append(own[0])
        return self._over(seats, key)

    def share(self, seating: Seating, seat: int, key: str = "share") -> float:
        """That of the seat's side."""
        return self._over({seating: [seat]}, key)

    def seated(self, seating: Seating) -> tuple[Any, Effort]:
        """The game and the effort whose odds are those of this seating."""
        if seating and self.effort.refusal and takes_strategies(self.game):
            # Learned here, a strategy plays on in games that differ by a head start.
            asked = copying_good(by_seat(self.game, seating, self._aim))
            learned = ScriptEngine(self.game, self.effort.budget, asked, aim=self._aim).seated
            plan = replace(self.effort.plan, games=_FIRST_GAMES if self._most_games else self.effort.plan.games)
            return self.game, replace(self.effort, strategies=learned, plan=plan)
        if seating is None or takes_strategies(self.game):
            return self.game, replace(self.effort, strategies=seating and list(seating))
        try:
            return self.game.with_styles(seating), self.effort
        except InputError as refusal:  # such as several best seats where the game's solver knows only one
            raise TooLarge(refusal.cause) from None

    @cached_property
    def measure(self) -> str:
        if self._aim is not Aim.SPEED:
            return "score" if self._aim.is_score else "share"
        at_random = replace(self.effort, strategies="random").odds(self.game)
        return "turns" if hooks.is_cooperative(self.game) and not at_random.no_winner else "share"

    def method(self) -> dict[str, Any]:
        """Fields of a result, for all the answers so far."""
        about: dict[str, Any] = {"allies": self.allies, "refusal": self._refusal}
        about |= {"aim": self._aim.value, "measure": self.measure}
        if self._played:
            about |= {"method": "simulated", "games": min(self._played), "seed": self.effort.plan.seed}
        return about | {"error": self._error}

    def _over(self, seats: dict[Seating, list[int]], key: str) -> float:
        games = self._most_games and min(_FIRST_GAMES, self._most_games)
        while True:
            each = partial(self._figures, games and math.ceil(games / len(seats)))
            found = list(zip(clock.in_equal_shares(each, list(seats)), seats.values(), strict=True))
            margins = (fmean(figures.margins[seat] for seat in own) for figures, own in found)
            error = math.hypot(*margins) / len(found)  # each seating has dice of its own
            if error <= _POINT or games == self._most_games or self.measure != "share" or clock.is_up():
                break
            games = min(self._most_games, math.ceil(1.05 * games * (error / _POINT) ** 2))
        if played := sum(figures.games for figures, _ in found):
            self._played.append(played)
            self._error = max(self._error, error)
        return fmean(getattr(figures, key)[seat] for figures, own in found for seat in own)

    def _figures(self, games: int, seating: Seating) -> _Figures:
        """From so many games at least, or with 0 by the effort's plan."""
        known = self._known.get(seating)
        if known and known.games >= games:
            return known
        game, effort = self.seated(seating)
        more = games - (known.games if known else 0) or effort.plan.games
        plan = replace(effort.plan, games=more, seed=next(self._seeds) % 2**64)
        found = self._noted(replace(effort, plan=plan, known=None if effort.refusal else effort.known).odds(game))
        self._known[seating] = known.pooled_with(found) if known else found
        return self._known[seating]

    def _noted(self, odds: Odds) -> _Figures:
        self._refusal, self.allies = self._refusal or odds.refusal, self.allies or tuple(odds.allies)
        self.by_losing |= odds.gap_by == "lose"
        parts, sides = columns_by_seat(odds.game, self.allies), len(odds.share)
        amounts, bounds = odds.share, odds.intervals.get(odds.gap_by)
        if self.measure == "score":
            amounts = tuple(own.mean() for own in odds.score) or (math.nan,) * sides
            bounds = [own["mean"] for own in odds.intervals.get("score", ())]
        elif self.measure == "turns":
            parts, amounts = ([0],) * len(parts), (odds.length.mean(),)
            bounds = [odds.intervals["length"]["mean"]] if odds.games else None
        margins = [(high - low) / 2 for low, high in bounds] if bounds else [0.0] * sides
        share, margin = ([float(sum(each[side] for side in own)) for own in parts] for each in (amounts, margins))
        return _Figures(share, Sides.listed(odds.game).by_seat(odds.lose), margin, odds.games or 0)
