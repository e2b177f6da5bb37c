"""Picks the sentences that suit a game: of seats, teams or strategies, and of winners or of a loser."""

from dataclasses import dataclass, replace
from typing import TypeVar

from playodds.model.game import Game
from playodds.model.sides import Sides
from playodds.present.messages.sides import FOR_A_LOSER, FOR_STRATEGIES, FOR_TEAMS
from playodds.results.odds import Odds
from playodds.support.messages import Message, Plural

M = TypeVar("M", Message, Plural)


@dataclass(frozen=True)
class Wording:
    """Call it with a message about seats and their shares, for the one to use."""

    has_teams: bool
    has_loser: bool
    rotates: bool = False

    @classmethod
    def of(cls, game: Game, has_loser: object = False) -> "Wording":
        return cls(bool(Sides.listed(game).names), bool(has_loser))

    @classmethod
    def of_odds(cls, odds: Odds) -> "Wording":
        return replace(cls.of(odds.game, odds.gap_by == "lose"), rotates=odds.rotate)

    def __call__(self, message: M) -> M:
        if self.has_loser and message in FOR_A_LOSER:
            return FOR_A_LOSER[message]
        if self.rotates and message in FOR_STRATEGIES:
            return FOR_STRATEGIES[message]
        return FOR_TEAMS.get(message, message) if self.has_teams else message
