"""What a family or a designer may want of a game, and how well some odds serve it."""

from dataclasses import dataclass
from typing import Literal

from playodds.analyses.evaluator import Candidate
from playodds.model.game import Game
from playodds.model.keys import name_of
from playodds.model.scripts.totals import has_clock
from playodds.results.odds import EQUAL
from playodds.support import clock, values
from playodds.support.errors import InputError
from playodds.support.messages import Message

FAIR_GAP = 0.01
NEARLY_AS_GOOD = 0.01  # a difference in a goal's measure that is not worth a larger change

NO_MINUTES = Message("{game} has no seconds_per_turn, so its minutes are unknown. Add one.")


@dataclass(frozen=True)
class Goal:
    """One measure, and the way in which it should move."""

    name: str
    measure: Literal["tie", "all_tie", "gap"]
    more_is_better: bool
    threshold: float | None
    """The measure must be better than this for the goal to count as met. None: the best on offer always does."""

    def value(self, candidate: Candidate) -> float:
        return float(getattr(candidate, self.measure))

    def cost(self, candidate: Candidate) -> float:
        """How far it is from the ideal, from 0 (perfect) to 1."""
        return 1 - self.value(candidate) if self.more_is_better else self.value(candidate)

    def met(self, candidate: Candidate) -> bool:
        """A tie must be possible for those who want one, and happen in under half the games for those who do not."""
        if self.threshold is None:
            return True
        lead = self.value(candidate) - self.threshold
        return (lead if self.more_is_better else -lead) > EQUAL


GOALS = {
    goal.name: goal
    for goal in (
        Goal("nobody-loses", "all_tie", more_is_better=True, threshold=0.0),
        Goal("tie", "tie", more_is_better=True, threshold=0.0),
        Goal("winner", "tie", more_is_better=False, threshold=0.5),
        Goal("fair", "gap", more_is_better=False, threshold=None),
    )
}


def is_within(reach: float, least: float, most: float) -> bool:
    """Whether a distance from a goal, given as an interval, counts as within `reach`.

    It misses only if its whole interval does. But a few hurried games rule nothing out, and so must show it.
    """
    return least <= reach + EQUAL and (most <= 2 * reach + EQUAL or not clock.current().is_cut_short)


def goal_named(name: object) -> Goal:
    """The goal that a user typed, or an error that lists them."""
    return GOALS[values.word("goal", name, list(GOALS))]


def time_limit(game: Game, minutes: object) -> float | None:
    """The minutes that a user typed, for a game with a clock."""
    if minutes is None:
        return None
    limit = float(values.amount("minutes", minutes))
    if not has_clock(game):
        raise InputError(NO_MINUTES(game=name_of(game)))
    return limit
