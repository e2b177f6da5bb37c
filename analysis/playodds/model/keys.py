"""A game's name and its keys: the fields of a dataclass, which users set and vary."""

import dataclasses
from collections.abc import Iterable

from playodds import registry
from playodds.support import values
from playodds.support.errors import InputError, listed, shown, suggestion
from playodds.support.messages import Message

ITS_KEYS = Message("Its keys are {known}.")
NO_KEYS = Message("Make it a dataclass to give it keys.")
NO_SUCH_KEY = Message("{game} has no key {key}.{suggestion} {accepted}")


def name_of(game: object) -> str:
    """What a command calls a game or its class."""
    kind = _kind(game)
    entry = registry.entry_of(kind)
    return entry.name if entry else kind.__name__


def keys_of(game: object) -> list[str]:
    """What can be set on a game or its class."""
    if not dataclasses.is_dataclass(game):
        return []
    return [field.name for field in dataclasses.fields(game) if field.init]


def key_for(game: object, typed: str) -> str:
    """The key that a user means. Those of a user's own game are Python names, so their case counts."""
    if typed in keys_of(game):
        return typed
    entry, key = registry.ancestor_of(_kind(game)), values.key_name(typed)
    return entry.spellings.get(key, key) if entry else key


def require_keys(game: object, keys: Iterable[str]) -> None:
    known = keys_of(game)
    for key in keys:
        if key not in known:
            accepted = ITS_KEYS(known=listed(known)) if known else NO_KEYS()
            raise InputError(
                NO_SUCH_KEY(game=name_of(game), key=shown(key), suggestion=suggestion(key, known), accepted=accepted)
            )


def _kind(game: object) -> type:
    return game if isinstance(game, type) else type(game)
