"""Against the layers: a game or result that shows itself asks a module of present/."""

from importlib import import_module
from typing import Any


def presenter(name: str) -> Any:
    """A module of present/ by its short name, or a game's own by its full name."""
    return import_module(name if "." in name else f"playodds.present.{name}")
