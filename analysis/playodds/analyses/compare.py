"""The setups to compare: several games, or every combination of some keys."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from playodds.analyses.sweeps import MOST_SETUPS, Setup, setups_of
from playodds.model.game import Game, require_game
from playodds.model.keys import name_of
from playodds.support.errors import InputError

Games = Game | Sequence[Game] | Mapping[str, Game]


def by_name(games: Games) -> dict[str, Game]:
    """One game has the empty name. Those in a list are named after their class, and numbered if that is the same."""
    several = isinstance(games, Mapping | list | tuple) and not hasattr(games, "players")
    given: Any = games
    subjects = list(given.values() if isinstance(given, Mapping) else given) if several else [given]
    if not subjects:
        raise InputError("There is no game in the list; give at least one.")
    for game in subjects:
        require_game(game)
    if not several:
        return {"": subjects[0]}
    names = [str(name) for name in given] if isinstance(given, Mapping) else list(map(name_of, subjects))
    return dict(zip(told_apart(names), subjects, strict=True))


def told_apart(names: Sequence[str]) -> list[str]:
    counts = Counter(names)
    return [
        f"{name} {number}".strip() if counts[name] > 1 or not name else name for number, name in enumerate(names, 1)
    ]


def setups_in(variants: Mapping[str, Game], alternatives: Mapping[str, Any]) -> list[Setup]:
    """Each game with each combination of the alternatives."""
    # A generator can be read only once.
    listed = {
        key: list(own) if hasattr(own, "__next__") and len(variants) > 1 else own for key, own in alternatives.items()
    }
    setups = [replace(setup, variant=name) for name, game in variants.items() for setup in setups_of(game, listed)]
    if len(setups) > MOST_SETUPS:
        raise InputError(f"That is more than {MOST_SETUPS:,} setups; compare fewer at a time.")
    return setups
