"""What a family or a designer may want of a game, and how well some odds serve it."""

from dataclasses import dataclass
from typing import Literal, Protocol

from playodds.results.odds import EQUAL
from playodds.support import values

FAIR_GAP = 0.01
NEARLY_AS_GOOD = 0.01  # a difference in a goal's measure that is not worth a larger change


class Measures(Protocol):
    """What a goal reads. `Odds` has these, and so has any digest of odds that keeps their names."""

    @property
    def tie(self) -> float: ...
    @property
    def all_tie(self) -> float: ...
    @property
    def gap(self) -> float: ...


@dataclass(frozen=True)
class Goal:
    """One measure, and the way in which it should move."""

    name: str
    measure: Literal["tie", "all_tie", "gap"]
    more_is_better: bool
    threshold: float | None
    """The measure must be better than this for the goal to count as met. None: the best on offer always does."""

    def value(self, odds: Measures) -> float:
        return float(getattr(odds, self.measure))

    def cost(self, odds: Measures) -> float:
        """How far the odds are from the ideal, from 0 (perfect) to 1."""
        return 1 - self.value(odds) if self.more_is_better else self.value(odds)

    def met(self, odds: Measures) -> bool:
        """A tie must be possible for those who want one, and happen in under half the games for those who do not."""
        if self.threshold is None:
            return True
        lead = self.value(odds) - self.threshold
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


def goal_named(name: object) -> Goal:
    """The goal that a user typed, or an error that lists them."""
    return GOALS[values.word("goal", name, list(GOALS))]
