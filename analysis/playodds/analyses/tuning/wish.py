"""What a designer wants of a rule change, and how well one tried change serves it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

from playodds.analyses.goals import GOALS, goal_named
from playodds.analyses.sweeps import Setup
from playodds.model import hooks
from playodds.model.game import Game
from playodds.model.keys import name_of
from playodds.results.length import or_none
from playodds.results.odds import EQUAL, RANDOM_FOR_BEST, Odds, always_ends, team_win
from playodds.support import values
from playodds.support.errors import InputError, shown


@dataclass(frozen=True)
class Candidate:
    """One rule change that was tried."""

    changes: dict[str, Any]
    """The keys that differ from the game as it is."""
    value: float
    """The goal's measure: the gap, a chance of a tie, or the team's chance to win."""
    interval: tuple[float, float]
    """Of `value`: 95% if simulated, and otherwise the value twice."""
    gap: float
    tie: float
    all_tie: float
    mean_turns: float
    minutes_p90: float | None
    """9 games in 10 are over by then. Worked out only where there is a time limit."""
    always_ends: bool
    certain: bool
    """True if the game always ends the same way."""
    method: str
    games: int | None
    random_for_best: bool


@dataclass(frozen=True)
class Wish:
    """Bring one measure as close as can be to an ideal, or `within` some distance of it, in so many `minutes`."""

    goal: str | float
    measure: str
    ideal: float
    within: float | None
    minutes: float | None

    @classmethod
    def of(cls, game: Game, goal: object, minutes: object, within: object) -> "Wish":
        if minutes is not None and hooks.minutes(game, 1) is None:
            raise InputError(f"{name_of(game)} has no seconds_per_turn, so its minutes are unknown. Add one.")
        reach = None if within is None else _chance("within", within)
        limit = None if minutes is None else float(values.amount("minutes", minutes))
        is_word = isinstance(goal, str) and not any(map(str.isdigit, goal))
        if not is_word and not isinstance(goal, str | Real):
            raise InputError(f"goal is {shown(goal)}. To vary a key called goal, write vary={{'goal': ...}}.")
        if not hooks.is_cooperative(game):
            if not is_word:
                raise InputError(
                    f"goal is {shown(goal)}, but a chance to win is a goal for a cooperative game. "
                    f"Give one of {', '.join(GOALS)}."
                )
            aim = goal_named(goal)
            return cls(aim.name, aim.measure, float(aim.more_is_better), reach, limit)
        if is_word and goal_named(goal).name != "fair":
            raise InputError(f"In {name_of(game)} all win or lose together. As the goal, give a chance to win: 0.6.")
        chance = 0.5 if is_word else _chance("goal", goal)
        return cls(chance, "team_win", chance, reach, limit)

    def candidate(self, odds: Odds, setup: Setup) -> Candidate:
        value = float(team_win(odds) if self.measure == "team_win" else getattr(odds, self.measure))
        ends = always_ends(odds)
        turns = or_none(lambda: odds.length.ppf(0.9)) if self.minutes and ends else None
        return Candidate(
            changes=dict(setup.changes),
            value=value,
            interval=self._interval(odds) if odds.intervals else (value, value),
            gap=odds.gap,
            tie=odds.tie,
            all_tie=odds.all_tie,
            mean_turns=odds.length.mean(),
            minutes_p90=None if turns is None else hooks.minutes(odds.game, turns),
            always_ends=ends,
            certain=_is_certain(odds),
            method=odds.method,
            games=odds.games,
            random_for_best=RANDOM_FOR_BEST in odds.notes,
        )

    def _interval(self, odds: Odds) -> tuple[float, float]:
        if self.measure != "team_win":
            return odds.intervals[self.measure]
        return odds.intervals["win"][0] if odds.players == 1 else odds.intervals["tie"]

    def cost(self, candidate: Candidate) -> float:
        return abs(candidate.value - self.ideal)

    def cost_interval(self, candidate: Candidate) -> tuple[float, float]:
        low, high = (bound - self.ideal for bound in candidate.interval)
        return max(0.0, low, -high), max(high, -low)

    def overtime(self, candidate: Candidate) -> float:
        """The minutes by which a candidate misses the limit."""
        if self.minutes is None:
            return 0.0
        return math.inf if candidate.minutes_p90 is None else max(0.0, candidate.minutes_p90 - self.minutes - EQUAL)

    def allows(self, candidate: Candidate) -> bool:
        return candidate.always_ends and not candidate.certain and not self.overtime(candidate)

    def is_good_enough(self, candidate: Candidate) -> bool:
        return self.within is not None and self.allows(candidate) and self.cost(candidate) <= self.within + EQUAL

    def is_met_by(self, candidate: Candidate) -> bool:
        if self.within is not None:
            return self.is_good_enough(candidate)
        return self.allows(candidate) and (not isinstance(self.goal, str) or GOALS[self.goal].met(candidate))

    def finalists(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """All that are good enough, or else all that are as good as the best."""
        allowed = list(filter(self.allows, candidates))
        least = min(map(self.cost, allowed), default=0)
        enough = list(filter(self.is_good_enough, allowed))
        return enough or [candidate for candidate in allowed if self.cost(candidate) <= least + EQUAL]


def _is_certain(odds: Odds) -> bool:
    same_pair = odds.tie if sum(share > EQUAL for share in odds.share) == 2 else 0
    return max(*odds.win, odds.all_tie, odds.no_winner, same_pair) >= 1 - EQUAL


def _chance(key: str, given: object) -> float:
    """From 0.6 or "60%"."""
    in_percent = isinstance(given, str) and given.strip().endswith("%")
    chance = values.amount(key, str(given).strip(" %") if in_percent else given, zero=True) / (100 if in_percent else 1)
    if chance > 1:
        raise InputError(f"{key} is {shown(given)}; give a number from 0 to 1, such as 0.05, or a percentage: 5%.")
    return float(chance)
