"""Load a game that a user wrote, from `file.py:Name`."""

import dataclasses
import importlib.util
import inspect
import re
import sys
import traceback
import zlib
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from types import ModuleType
from typing import Any

from playodds.model.builtin import varied
from playodds.model.game import Game, is_script, require_game
from playodds.model.keys import require_keys
from playodds.support.errors import InputError, listed, shown, suggestion

_PREFIX = "_playodds_user_"


def load_user_game(source: str, changes: Mapping[str, Any]) -> Game:
    path, name = (source, "") if source.lower().endswith(".py") else source.rsplit(":", 1)
    module = _imported(Path(path))
    games = [key for key, item in vars(module).items() if _is_game(item)]
    if not name and len(games) == 1:
        name = games[0]
    if not hasattr(module, name):
        accepted = f"Write {path}:NAME with {listed(games, 'or')}." if games else "It defines no game."
        raise InputError(f"{path} has no game named {shown(name)}.{suggestion(name, games)} {accepted}")
    return made_game(getattr(module, name), changes)


def _is_game(item: object) -> bool:
    return is_script(item) or (hasattr(item, "turn") and hasattr(item, "start"))


def made_game(found: Any, changes: Mapping[str, Any]) -> Game:
    """From a game's class, a function that makes one, or a game, with keys as a user typed them."""
    changes = {key: with_fractions(value) for key, value in changes.items()}
    game = _made(found, getattr(found, "__name__", "The game"), changes) if callable(found) else varied(found, changes)
    require_game(game)
    return game


def with_fractions(value: Any) -> Any:
    """TOML has no fractions, so 1/6 arrives as text."""
    return Fraction(value) if isinstance(value, str) and re.fullmatch(r"\d+/[1-9]\d*", value) else value


def blamed_on_user(error: BaseException) -> str | None:
    """Where in a loaded game file an error arose, if it did."""
    frames = [
        f"{frame.f_code.co_filename}, line {line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").startswith(_PREFIX)
    ]
    return frames[-1] if frames else None


def _made(maker: Any, name: str, changes: Mapping[str, Any]) -> Any:
    if dataclasses.is_dataclass(maker):
        require_keys(maker, changes)
    try:
        inspect.signature(maker).bind(**changes)
    except TypeError as error:
        raise InputError(f"{name} cannot be made: {error}. Give its arguments as --set KEY=VALUE.") from None
    return maker(**changes)


def _imported(path: Path) -> ModuleType:
    if not path.is_file():
        raise InputError(f"{path} is not a file. Give the path of your game as file.py:Name.")
    name = f"{_PREFIX}{zlib.crc32(bytes(path.resolve())):08x}"
    module = importlib.util.module_from_spec(importlib.util.spec_from_loader(name, loader=None))  # type: ignore[arg-type]
    module.__file__ = str(path)
    sys.modules[name] = module  # dataclasses look their module up
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # for modules that the game keeps beside it
    try:
        exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    except Exception as error:
        raise InputError(f"{blamed_on_user(error) or path}: {type(error).__name__}: {error}") from error
    return module
