"""Load a game that a user wrote, from `file.py:Name`."""

import dataclasses
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from playodds.files.game_modules import imported, send_sources_with
from playodds.model.builtin import varied
from playodds.model.game import Game, is_script, require_game
from playodds.model.key_types import with_key_types
from playodds.model.keys import require_keys
from playodds.model.scripts.mistakes import place_of
from playodds.model.words import translated_refusals
from playodds.support.errors import InputError, listed, shown, suggestion
from playodds.support.messages import Message
from playodds.support.signatures import signature_of

NO_SUCH_GAME = Message("{path} has no game named {name}.{suggestion}")
NOT_ONE_GAME = Message("{path} does not hold just one game.")
THE_GAME = Message("The game")
NAME_ONE = Message("Write {path}:NAME with {games}.")
NO_GAME = Message("It defines no game.")
NO_METHOD = Message("{name} is not a game: it has the method {found}, but no {method}.")
MISSPELT = Message("{name} is not a game: it has no method {method}. Is {found} misspelt?")
NEEDS_ARGUMENTS = Message("{name} cannot be made: {error}. Give its arguments as --set KEY=VALUE.")


def load_user_game(source: str, changes: Mapping[str, Any]) -> Game:
    path, name = (source, "") if source.lower().endswith(".py") else source.rsplit(":", 1)
    module = imported(Path(path))
    games = [key for key, item in vars(module).items() if _is_game(item)]
    if not name and len(games) == 1:
        name = games[0]
    if not hasattr(module, name):
        for kind in () if name or games else vars(module).values():
            _refuse_half_a_game(kind, module)
        accepted = NAME_ONE(path=path, games=listed(games, "or")) if games else NO_GAME()
        unknown = NO_SUCH_GAME(path=path, name=shown(name), suggestion=suggestion(name, games))
        raise InputError(f"{unknown if name else NOT_ONE_GAME(path=path)} {accepted}")
    try:
        game = made_game(getattr(module, name), changes)
    except InputError:  # not before, since a game may get a method only as it is made
        _refuse_half_a_game(getattr(module, name), module)
        raise
    send_sources_with(type(game))
    return game


def _is_game(item: object) -> bool:
    return is_script(item) or (hasattr(item, "turn") and hasattr(item, "start"))


def _refuse_half_a_game(kind: object, module: ModuleType) -> None:
    """A class with one of a game's two methods has misspelt the other, or lacks it."""
    if not isinstance(kind, type) or kind.__module__ != module.__name__ or _is_game(kind):
        return
    methods = {name: own for name, own in vars(kind).items() if isinstance(own, FunctionType)}
    for has, lacks in (("setup", "play"), ("play", "setup"), ("turn", "start"), ("start", "turn")):
        if has in methods:
            close = get_close_matches(lacks, methods.keys() - {has}, n=1)
            cause = (MISSPELT if close else NO_METHOD)(name=kind.__name__, method=lacks, found=(close or [has])[0])
            raise InputError(cause, place=place_of(methods[(close or [has])[0]]))


def made_game(found: Any, changes: Mapping[str, Any]) -> Game:
    """From a game's class, a function that makes one, or a game, with keys as a user typed them."""
    changes = with_key_types(found, changes)
    game = _made(found, getattr(found, "__name__", THE_GAME()), changes) if callable(found) else varied(found, changes)
    require_game(game)
    return game


def _made(maker: Any, name: str, changes: Mapping[str, Any]) -> Any:
    if dataclasses.is_dataclass(maker):
        require_keys(maker, changes)
    try:
        signature_of(maker).bind(**changes)
    except TypeError as error:
        raise InputError(NEEDS_ARGUMENTS(name=name, error=error)) from None
    with translated_refusals(maker):
        return maker(**changes)
