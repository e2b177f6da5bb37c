"""Load a game that a user wrote, from `file.py:Name`."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from playodds.files.game_modules import imported, send_sources_with
from playodds.model.builtin import varied
from playodds.model.game import Game, is_script, require_game
from playodds.model.key_types import with_key_types
from playodds.model.keys import require_keys
from playodds.support.errors import InputError, listed, shown, suggestion
from playodds.support.signatures import signature_of


def load_user_game(source: str, changes: Mapping[str, Any]) -> Game:
    path, name = (source, "") if source.lower().endswith(".py") else source.rsplit(":", 1)
    module = imported(Path(path))
    games = [key for key, item in vars(module).items() if _is_game(item)]
    if not name and len(games) == 1:
        name = games[0]
    if not hasattr(module, name):
        accepted = f"Write {path}:NAME with {listed(games, 'or')}." if games else "It defines no game."
        fault = f"has no game named {shown(name)}.{suggestion(name, games)}" if name else "does not hold just one game."
        raise InputError(f"{path} {fault} {accepted}")
    game = made_game(getattr(module, name), changes)
    send_sources_with(type(game))
    return game


def _is_game(item: object) -> bool:
    return is_script(item) or (hasattr(item, "turn") and hasattr(item, "start"))


def made_game(found: Any, changes: Mapping[str, Any]) -> Game:
    """From a game's class, a function that makes one, or a game, with keys as a user typed them."""
    changes = with_key_types(found, changes)
    game = _made(found, getattr(found, "__name__", "The game"), changes) if callable(found) else varied(found, changes)
    require_game(game)
    return game


def _made(maker: Any, name: str, changes: Mapping[str, Any]) -> Any:
    if dataclasses.is_dataclass(maker):
        require_keys(maker, changes)
    try:
        signature_of(maker).bind(**changes)
    except TypeError as error:
        raise InputError(f"{name} cannot be made: {error}. Give its arguments as --set KEY=VALUE.") from None
    return maker(**changes)
