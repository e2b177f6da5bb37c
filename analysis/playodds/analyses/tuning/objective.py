"""What a designer wants of a rule change, and how well one tried change serves it."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Literal

from playodds.analyses.character import MORE_TIES, MUCH_LONGER, MUCH_SHORTER, Character
from playodds.analyses.evaluator import Candidate, turns_p90
from playodds.analyses.goals import FAIR_GAP, GOALS, NEARLY_AS_GOOD, goal_named, is_within, time_limit
from playodds.analyses.sweeps import Setup
from playodds.model import hooks
from playodds.model.game import Game
from playodds.model.keys import name_of
from playodds.results.odds import EQUAL, RANDOM_FOR_BEST, Odds, always_ends, level_tie, team_win
from playodds.support import values
from playodds.support.errors import InputError, shown
from playodds.support.messages import Message

MAY_NOT_END, CERTAIN, TOO_LONG = "may-not-end", "certain", "too-long"
# How near to its ideal a measure must come, unless the user says. The others have a threshold in their goal.
USUAL_REACH = {"gap": FAIR_GAP, "team_win": 0.05}
AMOUNTS = {"point": "score", "turn": "mean_turns", "minute": "mean_minutes"}
"""The measures that are means and no chances, by the unit that a goal names."""
_GAMES_TO_BE_CERTAIN = 200
_REACH_OF_AN_AMOUNT = 0.05  # as a part of the ideal

NOT_COOPERATIVE = Message("goal is {goal}, but a chance to win is a goal for a cooperative game. Give one of {goals}.")
GIVE_A_CHANCE = Message(
    'In {game} all win or lose together. As the goal, give a chance to win, such as 0.6, or a mean: "20 points", '
    '"12 turns" or "5 minutes".'
)
NO_SCORE = Message("The goal is a score, and {game} has none. Call turn.score in play, or add a method scores(s).")
SCORE_AMONG_RIVALS = Message("A mean score is a goal for a game of one player, or a cooperative one.")
NO_CHANCE = Message("{key} is {given}; give a number from 0 to 1, such as 0.05, or a percentage: 5%.")


@dataclass(frozen=True)
class RuleChange(Candidate):
    """Its `minutes_p90` is worked out only where there is a time limit."""

    changes: dict[str, Any]
    """The keys that differ from the game as it is."""
    value: float
    """The goal's measure: the gap, a chance of a tie, the team's chance to win, or a mean score or length."""
    interval: tuple[float, float]
    """Of `value`: 95% if simulated, and otherwise the value twice."""
    certain: bool
    """True if the game always ends the same way."""
    random_for_best: bool
    ruled_out: str | None = None
    """Why it cannot be advised: "may-not-end", "certain", "too-long" for the time limit, or for the game's character
    "more-ties", "fewer-winners", "less-fair", "much-shorter" or "much-longer"."""


@dataclass(frozen=True)
class Objective:
    """Bring one measure as close as can be to an ideal, or `within` some distance of it, in so many `minutes`."""

    goal: str | float
    measure: str
    ideal: float
    within: float | None
    minutes: float | None
    character: Character | None = None
    """To be kept. With it, a change that is nearly as good as the best is good enough."""
    shortened_to: float = 1
    """The part of the game's length that the time limit leaves."""
    tolerated: tuple[str, ...] = ()
    """Breaches of the character that the goal asks for."""

    @classmethod
    def of(cls, game: Game, goal: object, minutes: object, within: object) -> "Objective":
        limit = time_limit(game, minutes)
        if isinstance(goal, str) and (
            amount := re.fullmatch(r"(-?\d{1,15}(?:[.,]\d+)?) *(point|turn|minute)s?", goal.strip())
        ):
            return cls._of_amount(
                game, amount[0], AMOUNTS[amount[2]], float(amount[1].replace(",", ".")), within, limit
            )
        reach = None if within is None else _chance("within", within)
        is_word = isinstance(goal, str) and not any(map(str.isdigit, goal))
        if not is_word and not isinstance(goal, str | Real):
            raise InputError(f"goal is {shown(goal)}. To vary a key called goal, write vary={{'goal': ...}}.")
        if not hooks.is_cooperative(game):
            if not is_word:
                raise InputError(NOT_COOPERATIVE(goal=shown(goal), goals=", ".join(GOALS)))
            aim = goal_named(goal)
            return cls(aim.name, aim.measure, float(aim.more_is_better), reach, limit)
        if (is_word and goal_named(goal).name != "fair") or (isinstance(goal, Real) and float(goal) > 1):
            raise InputError(GIVE_A_CHANCE(game=name_of(game)))
        chance = 0.5 if is_word else _chance("goal", goal)
        return cls(chance, "team_win", chance, reach, limit)

    @classmethod
    def _of_amount(
        cls, game: Game, goal: str, measure: str, ideal: float, within: object, limit: float | None
    ) -> "Objective":
        """`within` is in the goal's unit, or a percentage of the goal."""
        if measure == "score" and not hooks.is_cooperative(game):
            raise InputError(SCORE_AMONG_RIVALS())
        if measure != "score":
            values.amount("goal", ideal)
            time_limit(game, ideal if measure == "mean_minutes" else None)
        if isinstance(within, str) and within.strip().endswith("%"):
            within = _chance("within", within) * abs(ideal)
        reach = None if within is None else float(values.amount("within", within, zero=True))
        return cls(goal, measure, ideal, reach, limit)

    @property
    def is_amount(self) -> bool:
        return self.measure in AMOUNTS.values()

    @property
    def nearly_as_good(self) -> float:
        """A difference in the measure that is not worth a larger change."""
        return NEARLY_AS_GOOD * (max(1, abs(self.ideal)) if self.is_amount else 1)

    def keeping(self, before: Odds) -> "Objective":
        """The same objective where playodds picks the values: for the smallest change, in the game's character."""
        minutes = self.candidate(before, Setup(before.game, {})).minutes_p90
        wants_ties = self.measure != "team_win" and bool(self.ideal)
        return replace(
            self,
            within=self.reach,
            character=Character.of(before),
            shortened_to=min(1, self.minutes / minutes) if self.minutes and minutes else 1,
            tolerated=(MUCH_SHORTER, MUCH_LONGER) if self.is_amount else (MORE_TIES,) * wants_ties,
        )

    @property
    def reach(self) -> float | None:
        usual = _REACH_OF_AN_AMOUNT * max(1, abs(self.ideal)) if self.is_amount else USUAL_REACH.get(self.measure)
        return usual if self.within is None else self.within

    def value(self, odds: Odds) -> float:
        if self.is_amount:
            return self._amount(odds, "mean") if always_ends(odds) else math.inf
        own = {"team_win": team_win, "tie": level_tie}.get(self.measure)
        return float(own(odds) if own else getattr(odds, self.measure))

    def _amount(self, odds: Odds, statistic: Literal["mean", "std"]) -> float:
        """Of a score, the sum over the seats, which is at least the deviation of their total."""
        if self.measure == "score" and not odds.score:
            raise InputError(NO_SCORE(game=name_of(odds.game)))
        in_minutes = self.measure == "mean_minutes"
        parts = odds.score if self.measure == "score" else [(in_minutes and odds.minutes) or odds.length]
        amount = sum(float(getattr(own, statistic)()) for own in parts)
        return (hooks.minutes(odds.game, amount) or 0) if in_minutes and not odds.minutes else amount

    def candidate(self, odds: Odds, setup: Setup) -> RuleChange:
        value = self.value(odds)
        found = RuleChange(
            **Candidate.fields_from(odds, turns_p90(odds) if self.minutes and always_ends(odds) else None),
            changes=dict(setup.changes),
            value=value,
            interval=self._interval(odds) if odds.intervals else (value, value),
            certain=_is_certain(odds) and not (self.is_amount and hooks.is_cooperative(odds.game)),
            random_for_best=RANDOM_FOR_BEST in odds.notes,
        )
        return replace(found, ruled_out=self._objection(found, odds))

    def _objection(self, candidate: RuleChange, odds: Odds) -> str | None:
        if not candidate.always_ends:
            return MAY_NOT_END
        if candidate.certain or candidate.overtime(self.minutes):
            return CERTAIN if candidate.certain else TOO_LONG
        breaches = self.character.breaches(Character.of(odds), self.shortened_to) if self.character else []
        return next((breach for breach in breaches if breach not in self.tolerated), None)

    def _interval(self, odds: Odds) -> tuple[float, float]:
        from playodds.engines.simulate.intervals import Z, proportion  # scipy is slow to import

        if self.is_amount:
            margin = Z * self._amount(odds, "std") / math.sqrt(odds.games or 1) if always_ends(odds) else 0
            return self.value(odds) - margin, self.value(odds) + margin
        return odds.intervals["gap"] if self.measure == "gap" else proportion(self.value(odds), odds.games or 1)

    def cost(self, candidate: RuleChange) -> float:
        return abs(candidate.value - self.ideal)

    def cost_interval(self, candidate: RuleChange) -> tuple[float, float]:
        low, high = (bound - self.ideal for bound in candidate.interval)
        return max(0.0, low, -high), max(high, -low)

    def is_good_enough(self, candidate: RuleChange) -> bool:
        return self.within is not None and not candidate.ruled_out and self.cost(candidate) <= self.within + EQUAL

    def is_met_by(self, candidate: RuleChange) -> bool:
        if candidate.ruled_out:
            return False
        if self.reach is None:
            return GOALS[str(self.goal)].met(candidate)
        return is_within(self.reach, *self.cost_interval(candidate))

    def bar(self, least: float) -> float:
        """The cost up to which the smallest change wins, where the best one costs `least`."""
        if self.within is not None and least <= self.within + EQUAL:
            return self.within + EQUAL
        return least + (self.nearly_as_good if self.character else EQUAL)

    def finalists(self, as_it_is: RuleChange, candidates: Iterable[RuleChange]) -> list[RuleChange]:
        """All that are good enough. No change is made for a gain that may be luck."""
        allowed = [own for own in candidates if not own.ruled_out]
        allowed = list(filter(self.is_met_by, allowed)) or allowed if self.reach is None else allowed
        if not as_it_is.ruled_out:
            allowed = [own for own in allowed if own is as_it_is or self.beats(own, as_it_is)]
        bar = self.bar(least := min(map(self.cost, allowed), default=0))
        if not as_it_is.ruled_out and self.cost(as_it_is) > bar and not any(map(self.is_good_enough, allowed)):
            bar = min(bar, max(least + EQUAL, self.cost(as_it_is) - self.nearly_as_good))  # it must be worth its while
        return [own for own in allowed if self.cost(own) <= bar]

    def beats(self, one: RuleChange, other: RuleChange) -> bool:
        """Whether `one` comes closer to the goal, by more than the luck of a simulation."""
        luck = math.hypot(*((high - low) / 2 for low, high in (one.interval, other.interval)))
        return self.cost(one) + luck + EQUAL < self.cost(other)


def _is_certain(odds: Odds) -> bool:
    same_pair = odds.tie if sum(share > EQUAL for share in odds.share) == 2 else 0
    likeliest = max(*odds.win, *odds._named_loser, odds.all_tie, odds.no_winner, same_pair)
    return likeliest >= 1 - EQUAL and (odds.games or math.inf) >= _GAMES_TO_BE_CERTAIN


def _chance(key: str, given: object) -> float:
    """From 0.6 or "60%"."""
    in_percent = isinstance(given, str) and given.strip().endswith("%")
    chance = values.amount(key, str(given).strip(" %") if in_percent else given, zero=True) / (100 if in_percent else 1)
    if chance > 1:
        raise InputError(NO_CHANCE(key=key, given=shown(given)))
    return float(chance)
