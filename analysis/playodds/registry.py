"""The games that ship with playodds. Their parts are named as "module:name", and imported when they are needed."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

# Each is a folder in games/, whose __init__.py defines FAMILY.
FAMILIES = ("hopp", "heli", "gallery")


class Entry(NamedTuple):
    """One game. Without an engine or a chapter it gets those that serve any game."""

    name: str
    rules: str
    engine: str = ""
    chapter: str = ""
    uncertainty: str = ""
    """A function `(game, seed)` that says how unsure the odds are where a setup rests on measurements, or None."""
    file_keys: tuple[str, ...] = ()
    """Keys that hold a path, which in a setup file starts from that file's folder."""
    not_rules: tuple[str, ...] = ()
    """Keys that describe the players, or parts that the rulebook does not print. Setting them changes no rule."""
    spellings: Mapping[str, str] = {}
    """Other names for keys."""
    adviser: str = ""
    """A subclass of `analyses.recommend.Adviser`, for what `recommend` needs to know of the box."""
    start_uncertainty: str = ""
    """A function `(game, start, last, effort, resamples)` that says how far the fair start could move where a
    setup rests on measurements, or None."""
    controls: str = ""
    """For the app: by key, a `present.controls.Control`."""
    page: str = ""
    """For the app: a `present.controls.Page` of the game's own."""


class Family(NamedTuple):
    """What a folder adds to playodds. It is read for `--help`, so its module imports nothing else."""

    games: tuple[Entry, ...]
    flags: Mapping[str, str] = {}
    """Keys that get a flag of their own, with its help."""
    examples: Mapping[str, str] = {}
    """By command: arguments to show in its help."""
    commands: Mapping[str, str] = {}
    """Commands of its own: their modules, by name."""


@cache
def families() -> tuple[Family, ...]:
    return tuple(import_module(f"playodds.games.{folder}").FAMILY for folder in FAMILIES)


def entries() -> dict[str, Entry]:
    return {entry.name: entry for family in families() for entry in family.games}


@cache
def _by_rules() -> dict[str, Entry]:
    return {entry.rules: entry for entry in entries().values()}


def entry_of(kind: type) -> Entry | None:
    """By exact type: a subclass has other rules."""
    return _by_rules().get(f"{kind.__module__}:{kind.__qualname__}")


def ancestor_of(kind: type) -> Entry | None:
    """The entry of this class, or of the nearest one that it is derived from."""
    return next(filter(None, map(entry_of, kind.__mro__)), None)


def imported(part: str) -> Any:
    """A part of a game's folder, given as "module" or "module:name"."""
    module, _, name = part.partition(":")
    return getattr(import_module(module), name) if name else import_module(module)
