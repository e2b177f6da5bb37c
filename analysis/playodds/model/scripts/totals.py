"""What a script adds up outside its state: events, seconds and scores."""

import dis
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

from playodds.model import hooks
from playodds.model.game import is_script
from playodds.model.scripts.reach import _nested, functions_of
from playodds.model.scripts.strategies import Strategies
from playodds.model.sides import Sides
from playodds.support.signatures import signature_of

Total = str | int
"""The name of an event, the seat whose score it is, or SECONDS."""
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


def calls_on_turn(game: Any, name: str) -> bool:
    """Whether the rules call this method of `turn`. A field or a method of the script's own may have the same name."""
    functions, turn = functions_of(game, ()), list(signature_of(game.play).parameters)[1:2]
    has_own = hasattr(game, name) or any(function.__name__ == name for function in functions)
    for code in (code for function in functions for code in _nested(function.__code__) if name in code.co_names):
        for before, step in pairwise(dis.get_instructions(code)):
            if step.argval == name and step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                owner = before.argval[-1] if isinstance(before.argval, tuple) else before.argval
                is_called = step.opname == "LOAD_METHOD" or "NULL" in step.argrepr
                if owner in (*turn, "turn") or (is_called and not has_own):
                    return True
    return False


def events_among(totals: dict[Total, Any]) -> dict[str, Any]:
    return {name: amount for name, amount in totals.items() if isinstance(name, str)}


def in_order(total: Total) -> tuple[bool, Total]:
    """A key for sorting."""
    return isinstance(total, str), total
