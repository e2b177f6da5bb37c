"""A game's character, which a fix should keep: how it ends, and how long it takes."""

from dataclasses import dataclass
from typing import Any

from playodds.model import hooks
from playodds.results.odds import EQUAL, Odds, always_ends, ended_length, level_tie, minutes_of

MOST_RISE = 0.1
MORE_TIES, FEWER_WINNERS, LESS_FAIR = "more-ties", "fewer-winners", "less-fair"
MUCH_SHORTER, MUCH_LONGER = "much-shorter", "much-longer"


@dataclass(frozen=True)
class Character:
    """Of the games that end. Where all win or lose together, only the length counts."""

    tie: float
    no_winner: float
    gap: float
    mean_turns: float | None
    """None if no game ends, or the length is beyond the budget."""
    mean_minutes: float | None
    always_ends: bool
    method: str

    @classmethod
    def of(cls, odds: Odds) -> "Character":
        ends, length = sum(odds.share) + odds.no_winner, ended_length(odds)
        scale = 1 / ends if ends and not hooks.is_cooperative(odds.game) else 0
        tie, no_winner, gap = (float(scale * chance) for chance in (level_tie(odds), odds.no_winner, odds.gap))
        mean = None if length is None else float(length.mean())
        return cls(tie, no_winner, gap, mean, minutes_of(odds), always_ends(odds), odds.method)

    def breaches(self, after: "Character", shortened_to: float = 1) -> list[str]:
        """The ways in which `after` is another game, those of length last. A part of the length may be asked for."""
        if self.mean_turns is None or after.mean_turns is None:
            return []
        found = {
            MORE_TIES: after.tie - self.tie - MOST_RISE,
            FEWER_WINNERS: after.no_winner - self.no_winner - MOST_RISE,
            LESS_FAIR: after.gap - self.gap - MOST_RISE,
            MUCH_SHORTER: shortened_to * self.mean_turns / 2 - after.mean_turns,
            MUCH_LONGER: after.mean_turns - 2 * self.mean_turns,
        }
        return [breach for breach, excess in found.items() if excess > EQUAL]


@dataclass(frozen=True)
class Effect:
    """What a fix does besides its job."""

    before: Character
    after: Character

    @classmethod
    def of(cls, before: Odds, after: Odds) -> "Effect":
        return cls(Character.of(before), Character.of(after))

    @property
    def breaches(self) -> list[str]:
        return self.before.breaches(self.after)

    @property
    def method(self) -> str:
        return "exact" if self.before.method == self.after.method == "exact" else "simulated"

    def to_dict(self) -> dict[str, Any]:
        return {
            "tie_before": self.before.tie,
            "tie_after": self.after.tie,
            "mean_turns_before": self.before.mean_turns,
            "mean_turns_after": self.after.mean_turns,
            "method": self.method,
        }
