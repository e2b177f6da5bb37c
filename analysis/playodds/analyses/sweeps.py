"""The setups to try: a game with every combination of some keys."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice, product
from math import prod
from typing import Any

from playodds.model.builtin import varied
from playodds.model.game import Game, require_game, takes_strategies
from playodds.model.keys import keys_of, require_keys
from playodds.support.errors import InputError

MOST_SETUPS = 10_000
STRATEGIES = "strategies"  # a script's can be varied like a key


@dataclass(frozen=True)
class Setup:
    game: Game
    changes: Mapping[str, Any]
    """The varied keys, with their values as given."""
    strategies: Any = None
    """In place of the effort's own."""
    variant: str = ""
    """Among several games: the name of the one that it was made from."""


def setups_of(game: Game, alternatives: Mapping[str, Any]) -> list[Setup]:
    """Every setup is made, and so checked, before any is solved."""
    values = values_of(game, alternatives)
    if prod(map(len, values.values())) > MOST_SETUPS:
        raise InputError(f"That is more than {MOST_SETUPS:,} setups; compare fewer at a time.")
    return [setup_with(game, dict(zip(values, chosen, strict=True))) for chosen in product(*values.values())]


def setup_with(game: Game, changes: Mapping[str, Any]) -> Setup:
    keys = dict(changes)
    strategies = keys.pop(STRATEGIES, None) if _varies_strategies(game, STRATEGIES) else None
    changed = varied(game, keys)
    require_game(changed)
    return Setup(changed, changes, strategies)


def values_of(game: Game, alternatives: Mapping[str, Any]) -> dict[str, list[Any]]:
    """A list of values for each key, from a range, a list or a single value."""
    require_keys(game, [key for key in alternatives if not _varies_strategies(game, key)])
    return {key: _values(key, given, getattr(game, key, None)) for key, given in alternatives.items()}


def alternatives_from(
    game: Game, vary: Mapping[str, Any] | None, keywords: Mapping[str, Any], strategies: Any, aim: Any, seconds: Any
) -> tuple[dict[str, Any], Any, Any, Any]:
    """All alternatives in one dict, and those arguments that are left. The game may have keys of their names."""
    named = dict(keywords)
    by_keyword = named.pop("vary") if isinstance(named.get("vary"), Mapping) and "vary" not in keys_of(game) else {}
    if strategies is not None and STRATEGIES in keys_of(game) and not takes_strategies(game):
        named[STRATEGIES], strategies = strategies, None
    if aim is not None and "aim" in keys_of(game):
        named["aim"], aim = aim, None
    if seconds is not None and "seconds" in keys_of(game):
        named["seconds"], seconds = seconds, None
    return {**(vary or {}), **by_keyword, **named}, strategies, aim, seconds


def _varies_strategies(game: Game, key: str) -> bool:
    return key == STRATEGIES and takes_strategies(game) and not hasattr(game, STRATEGIES)


def _values(key: str, given: Any, current: Any) -> list[Any]:
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        return [given]
    values = list(islice(given, MOST_SETUPS + 1))
    if not values:
        raise InputError(f"{key} has nothing to compare; give at least one value.")
    if len(values) > MOST_SETUPS:
        raise InputError(f"{key} has more than {MOST_SETUPS:,} values; compare fewer at a time.")
    # For a key that holds a list of numbers, one such list is one value.
    holds_numbers = isinstance(current, list | tuple) and any(not isinstance(item, str) for item in current or values)
    flat = not any(isinstance(item, Iterable) and not isinstance(item, str) for item in values)
    return [values] if holds_numbers and flat else values
