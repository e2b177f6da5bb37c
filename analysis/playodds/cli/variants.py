"""The games of a command that takes several, or that varies their keys."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from playodds.analyses.compare import told_apart
from playodds.files.setups import load
from playodds.model.game import Game
from playodds.model.keys import key_for
from playodds.support.errors import InputError


def variants_of(
    sources: Sequence[str], changes: Mapping[str, Any], alternatives: Mapping[str, list[Any]] | None = None
) -> dict[str, Game]:
    """Several games by their short names, or one under the empty name."""
    games = [whole_game(source, changes, alternatives or {}) for source in sources]
    names = [_short_name(source) for source in sources]
    folders = [Path(source).parent.name for source in sources]
    if len(set(names)) < len(names) == len(set(folders) - {""}):  # as in old/game.py and new/game.py
        names = folders
    return dict(zip(told_apart(names) if len(sources) > 1 else [""], games, strict=True))


def whole_game(source: str, changes: Mapping[str, Any], alternatives: Mapping[str, list[Any]]) -> Game:
    """The first alternatives fill in what a game lacks, as when a list by seat needs its number of players."""
    keys = dict(changes)
    for key, values in alternatives.items():
        try:
            return load(source, **keys)
        except InputError:
            keys |= {key: values[0]} if values and key != "strategies" else {}
    return load(source, **keys)


def spelt_for(game: Game, alternatives: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
    return {key_for(game, key): values for key, values in alternatives.items()}


def _short_name(source: str) -> str:
    _, colon, name = source.rpartition(".py:")
    return name if colon and name else Path(source).stem
