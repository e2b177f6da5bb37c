"""What a script adds up outside its state: events, seconds and scores."""

from collections.abc import Callable
from typing import Any, NamedTuple

from playodds.model import hooks
from playodds.model.game import is_script
from playodds.model.scripts.reach import calls_on_turn
from playodds.model.scripts.strategies import Strategies
from playodds.model.sides import Sides

At = float | str | tuple[float | str, float | str]
"""A place."""


class Spot(NamedTuple):
    """An event at one place, or at none."""

    event: str
    at: At | None


Total = str | Spot | int
"""An event, by its name or where places are wanted by its spot; the seat whose score it is; or SECONDS."""
SECONDS = -1


class Kept(NamedTuple):
    """The totals of which a result has the whole distribution."""

    sides: tuple[tuple[int, ...], ...] = ()
    """The seats whose points make each score. There are none if the script is not scored."""
    pace: float | None = None
    """If the script calls `turn.lasts`: the seconds that every turn takes besides."""

    @classmethod
    def of(cls, game: Any, strategies: Strategies) -> "Kept":
        is_scored = calls_on_turn(game, "score") or final_scores(game, strategies)
        pace = (hooks.seconds_per_turn_of(game) or 0) if calls_on_turn(game, "lasts") else None
        return cls(Sides.listed(game).seats if is_scored else (), pace)


def has_clock(game: Any) -> bool:
    """Whether a game of either kind says how long its turns take."""
    return hooks.seconds_per_turn_of(game) is not None or (is_script(game) and calls_on_turn(game, "lasts"))


def final_scores(game: Any, strategies: Strategies) -> Callable[..., Any] | None:
    """The script's `scores`, if it is to be scored by them at the end."""
    return hooks.method(game, "scores") if strategies[0].wants_score and not calls_on_turn(game, "score") else None


def events_among(totals: dict[Total, Any]) -> dict[Any, Any]:
    return {event: amount for event, amount in totals.items() if not isinstance(event, int)}


def in_order(total: Any) -> tuple[int, Any]:
    """A key for sorting totals, or places: None, numbers, strings, and then tuples of them."""
    if isinstance(total, tuple):
        return 2, tuple(map(in_order, total))
    return (-1, 0) if total is None else (isinstance(total, str), total)
