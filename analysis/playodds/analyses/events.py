"""Which squares and cards make a game what it is."""

import ast
from copy import copy
from dataclasses import replace
from typing import Any

from playodds.engines.effort import Effort
from playodds.engines.in_time import in_time
from playodds.model.game import Game, is_script
from playodds.model.scripts.reach import functions_of
from playodds.model.scripts.source import definition_of
from playodds.results.events import Events
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import TooLarge


def events(
    game: Game,
    *,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    seconds: float | None = None,
    games: int | None = None,
    seed: int = 1,
    max_turns: int | None = None,
    strategies: Any = None,
    aim: str | None = None,
) -> Events:
    """All that the game counts, place by place: exact within the budget, and otherwise simulated.

    Parameters
    ----------
    game : a script that calls `turn.count`, or a built-in game.
    exact : never simulate, not even the column `chance`, which then takes a solve for each row.
    memory, insist, seconds, games, seed, max_turns, strategies, aim : as in `simulate`.

    Examples
    --------
    >>> round(po.events(po.load("snakes-and-ladders", players=1)).chance["ladders", 1], 4)
    0.1667
    """
    effort = Effort.of(memory, insist, exact, strategies, aim, games=games, seed=seed, max_turns=max_turns)
    return in_time(seconds, lambda: events_of(game, effort))


def events_of(game: Game, effort: Effort) -> Events:
    engine = effort.engine(copy(game))  # the chances may be worked out after the game has been changed
    try:
        return engine.events(None if effort.exact else effort.plan)
    except TooLarge as refusal:
        effort.allow_simulation(engine, refusal)
        reason = str(refusal)  # the error itself holds all that was explored
    return replace(engine.played_events(effort.plan), refusal=reason)


def may_count_places(game: Any) -> bool:
    """Whether the source of a script gives `turn.count` a place, or is not to be had."""
    trees = [*map(definition_of, functions_of(game, ()))] if is_script(game) else []
    calls = (part for tree in filter(None, trees) for part in ast.walk(tree) if isinstance(part, ast.Call))
    counts = (call for call in calls if getattr(call.func, "attr", "") == "count")
    return None in trees or any(call.args[2:] or "at" in (each.arg for each in call.keywords) for call in counts)
