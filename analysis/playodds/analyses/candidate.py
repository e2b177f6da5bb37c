"""One toy count's odds, cut down to what advice needs."""

from dataclasses import dataclass

from playodds.model import hooks
from playodds.results.length import or_none
from playodds.results.odds import EQUAL, Odds, always_ends

# A game "fits" into a time if this part of all games is over by then.
MOST_GAMES = 0.9


@dataclass(frozen=True)
class Candidate:
    toys: int
    tie: float
    all_tie: float
    gap: float
    mean_turns: float
    minutes_p90: float | None
    """9 games in 10 are over by then. None if the game has no clock, or its lengths are beyond the budget."""
    always_ends: bool
    method: str
    share: tuple[float, ...] = ()
    mean_minutes: float | None = None
    turns_p90: float | None = None
    games: int | None = None
    """How many were played, if simulated."""
    strategies: tuple[str, ...] | None = None

    @classmethod
    def of(cls, odds: Odds) -> "Candidate":
        mean, turns = odds.length.mean(), or_none(lambda: odds.length.ppf(MOST_GAMES))
        return cls(
            toys=hooks.toys_of(odds.game) or 0,
            tie=odds.tie,
            all_tie=odds.all_tie,
            gap=odds.gap,
            mean_turns=mean,
            minutes_p90=None if turns is None else hooks.minutes(odds.game, turns),
            always_ends=always_ends(odds),
            method=odds.method,
            share=tuple(odds.share),
            mean_minutes=hooks.minutes(odds.game, mean),
            turns_p90=turns,
            games=odds.games,
            strategies=odds.strategies,
        )

    def fits(self, minutes: float | None) -> bool:
        return minutes is None or (self.minutes_p90 is not None and self.minutes_p90 <= minutes + EQUAL)

    @property
    def noise(self) -> float:
        """At most how far a simulated chance is off, 19 times in 20."""
        return self.games**-0.5 if self.games else 0.0
