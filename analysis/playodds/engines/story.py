"""What the players live through. The solvers and the simulators, general and built in, all tell it as a `Story`."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from playodds.model import hooks
from playodds.model.sides import AllBut
from playodds.model.story import Finals, Scores, half_way
from playodds.results.odds import Odds, always_ends
from playodds.support.errors import InputError
from playodds.support.messages import Message

OddsSource = Callable[[], Odds]
"""Gives the game's odds, for a game whose half time depends on them."""

MAY_NEVER_END = Message("With these rules the game may never end, so it has no half time and no winner's margin.")


@dataclass(frozen=True, kw_only=True)
class Story:
    """The fields of `Feelings` that come from a game's scores."""

    margin: dict[int, float]
    lead_changes: float
    comeback: float
    half_time: int
    no_toy: float | None = None
    knock_offs: tuple[float, ...] | None = None
    measure: str = "share"
    games: int | None = None
    intervals: dict[str, Any] = field(default_factory=dict)


def measure_of(finals: Finals) -> str:
    """As in `Feelings`."""
    return "lose" if any(isinstance(winners, AllBut) for winners, _ in finals) else "share"


def own_half_time(odds: Odds) -> int:
    """That of a game with the method `half_time`."""
    if not always_ends(odds):
        raise _never_ends()
    game: Any = odds.game
    return game.half_time(odds)


def half_time_of(game: Any, first_scores: Scores, finals: Finals, odds: OddsSource) -> int:
    """That of any game, from how its scores begin and end."""
    if not finals:
        raise _never_ends()
    if not hooks.method(game, "half_time"):
        return half_way(first_scores, finals)
    toys = np.zeros((game.players, 1 + int(max(max(scores) for _, scores in finals))))
    for (_, scores), chance in finals.items() if hooks.toys_of(game) else ():
        toys[range(game.players), np.array(scores, int)] += chance
    return own_half_time(replace(odds(), toy_distribution=toys))


def _never_ends() -> InputError:
    return InputError(MAY_NEVER_END())
