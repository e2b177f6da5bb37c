"""From a game's name, a setup file or `file.py:Name` to a game."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from playodds import registry
from playodds.files.text import read_text
from playodds.files.user_games import load_user_game, made_game
from playodds.model.builtin import BuiltIn, overridden
from playodds.model.game import Game
from playodds.model.keys import key_for
from playodds.support import values
from playodds.support.errors import InputError, Place, listed, shown, suggestion
from playodds.support.messages import Message

MOST_MEGABYTES = 1

_CURLY_QUOTES = re.compile("[\u201c\u201d\u201e\u2018\u2019\u201a\xab\xbb]")

NOT_TOML = Message("{file} is not valid TOML")
NOT_FOUND = Message("{text} is neither a game nor a file.{suggestion} Give {games}, a setup file, or file.py:Name.")
NO_GAME = Message('the key game is missing. Begin with game = "…": {games}.')
KEY_TWICE = Message("The key {key} is given twice; keep one.")
MANY_DOTS = Message("{path} has a key with hundreds of dots; use the keys of the game.")
TOO_DEEP = Message("it is nested too deeply")
IN_LINE = Message("{cause}, in {line}.")
HOW_TO_WRITE = Message('Write one key = value on each line, with text in "quotes" and lists in [brackets]')


def load(source: str | os.PathLike[str], /, **changes: Any) -> Game:
    """The game that `source` names, with `changes` overriding its keys.

    Parameters
    ----------
    source : a name that `playodds games` lists, the path of a setup file, or "file.py:Name".
    changes : keys, as values or as text.

    Examples
    --------
    >>> po.load("pig", goal=20).goal
    20
    """
    text = os.fspath(source)
    if re.search(r"\.py(:\w*)?$", text, re.IGNORECASE):
        return load_user_game(text, changes)
    entries, name = registry.entries(), values.key_name(text).replace("_", "-")
    if name in entries and not isinstance(source, os.PathLike):
        return _built(entries[name], {}, changes)
    if not re.search(r"[./\\]", text) and not os.path.exists(text):
        raise InputError(NOT_FOUND(text=shown(text), suggestion=suggestion(name, entries), games=", ".join(entries)))
    written = _parsed(text)
    try:
        keys = _clean_keys(None, written)
        if "game" not in keys:
            raise InputError(NO_GAME(games=listed(entries, "or")))
        entry = entries[values.word("game", keys.pop("game"), list(entries))]
        keys |= {key: _beside(text, keys[key]) for key in entry.file_keys if isinstance(keys.get(key), str)}
        return _built(entry, keys, changes)
    except InputError as error:
        raise error.within(f"{text}{' with your changes' if changes else ''}: ") from None


def typed_value(text: str) -> Any:
    """A value from the command line: TOML, also after a shell has eaten its quotes, or else a bare word."""
    bare_word = r"""("[^"]*"|'[^']*')|(?<![\w.+-])([A-Za-z][\w-]*|\+\d+(?=\s*=))"""
    quoted = re.sub(bare_word, lambda found: found[1] or f'"{found[2]}"', text)
    for candidate in (text, quoted) if text.lstrip().startswith(("[", "{")) else (text,):
        try:
            parsed = tomllib.loads(f"value = {candidate}")
        except (ValueError, RecursionError):
            continue
        if len(parsed) == 1:
            return parsed["value"]
    return text.strip()


def _built(entry: registry.Entry, keys: Mapping[str, Any], changes: Mapping[str, Any]) -> Any:
    kind = registry.imported(entry.rules)
    keys, changes = _clean_keys(kind, keys), _clean_keys(kind, changes)
    return overridden(kind, keys, changes) if issubclass(kind, BuiltIn) else made_game(kind, keys | changes)


def _clean_keys(kind: type | None, written: Mapping[str, Any]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for typed, value in written.items():
        key = key_for(kind, typed)
        if key in keys:
            raise InputError(KEY_TWICE(key=shown(key)))
        keys[key] = value
    return keys


def _beside(setup: str, path: str) -> str:
    # Between double quotes, TOML reads the \t or \f of a Windows path as a control character.
    path = path.translate({ord(c): f"\\{letter}" for c, letter in zip("\b\t\n\f\r", "btnfr", strict=True)})
    found = Path(setup).parent / os.path.expanduser(path)
    return str(found if os.path.exists(found) else Path(setup).parent / os.path.expanduser(path.replace("\\", "/")))


def _parsed(path: str) -> dict[str, Any]:
    text = read_text(path, MOST_MEGABYTES, "TOML")
    if re.search(r"(?:\.[^.,=\n]{1,50}){200}", text):
        raise InputError(MANY_DOTS(path=path))  # slow to parse
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = TOO_DEEP() if isinstance(error, RecursionError) else str(error)
    try:
        return tomllib.loads(_retyped(text))
    except (ValueError, RecursionError):
        number = re.search(r"line (\d+)", cause)
        lines = text.split("\n") if number else text.rstrip().split("\n")
        line = lines[int(number[1]) - 1 if number else -1]
        raise InputError(
            IN_LINE(cause=cause[:200], line=shown(line)),
            place=Place(path, int(number[1]) if number else None, NOT_TOML),
            remedy=HOW_TO_WRITE(),
        ) from None


def _retyped(text: str) -> str:
    """Undo what word processors and web pages do to quotes, spaces and dashes."""
    text = re.sub("[\xa0\u2007\u2009\u202f\u3000]", " ", text).replace("\u200b", "")
    # An apostrophe inside a word is no quote.
    return re.sub(rf"(?<!\w){_CURLY_QUOTES.pattern}|{_CURLY_QUOTES.pattern}(?!\w)", '"', text)
