"""What the built-in games have in common, apart from their rules, and how any game's keys are changed."""

import dataclasses
from collections.abc import Mapping
from typing import Any, ClassVar, Self, TypeVar

from playodds.model import hooks
from playodds.model.key_types import with_key_types
from playodds.model.keys import keys_of, require_keys
from playodds.model.words import translated_refusals
from playodds.support.showing import presenter

G = TypeVar("G")
HEAD_START = "head_start"

# The default of a key whose value follows from other keys.
AUTO: Any = None


class Start(tuple[int, ...]):
    """Two things are called `start`: the key that holds each seat's first place, and the method of every game that
    gives its first state. A built-in game has both, so its `start` is a tuple of places that can also be called.
    """

    state: Any

    def __call__(self) -> Any:
        return self.state


class BuiltIn:
    """A frozen dataclass that checks its keys, and remembers which of them the user gave.

    The others are defaults that may depend on those, so a copy with changes works them out again.
    """

    # Keys that say the same thing in two ways: changing one drops the other.
    _rivals: ClassVar[Mapping[str, str]] = {}
    _given: frozenset[str]

    def __new__(cls, **keys: Any) -> Self:
        require_keys(cls, keys)
        game = super().__new__(cls)
        object.__setattr__(game, "_given", frozenset(key for key in keys if keys[key] is not None))
        return game

    def replace(self, **changes: Any) -> Self:
        """A copy with some keys changed. Defaults follow: one more player gets one more start place."""
        return self._with_changes(changes)

    def assumptions(self) -> list[str]:
        """Every assumption that a result for this setup rests on."""
        raise NotImplementedError

    @classmethod
    def _overridden(cls, keys: Mapping[str, Any], changes: Mapping[str, Any]) -> Self:
        replaced = {cls._rivals.get(key) for key in changes}
        return cls(**{key: value for key, value in keys.items() if key not in replaced} | dict(changes))

    def _with_changes(self, changes: Mapping[str, Any]) -> Self:
        kept = self._given - {self._rivals.get(key) for key in changes}
        return type(self)(**{key: getattr(self, key) for key in kept} | dict(changes))

    def _settle(self, **values: Any) -> None:
        """Store checked values, while the frozen game is being made."""
        for key, value in values.items():
            object.__setattr__(self, key, value)

    def _begin(self, places: tuple[int, ...], state: Any) -> None:
        start = Start(places)
        start.state = state
        self._settle(start=start)

    def _repr_html_(self) -> str:
        return presenter("labels").setup_summary(self).html()


def overridden(kind: type[BuiltIn], keys: Mapping[str, Any], changes: Mapping[str, Any]) -> Any:
    """The game of a setup file's `keys`, with `changes` taking their place."""
    require_keys(kind, [*keys, *changes])
    return kind._overridden(keys, changes)


def rival_of(game: object, key: str) -> str | None:
    """The key that a change of this one drops, since both say the same thing."""
    return game._rivals.get(key) if isinstance(game, BuiltIn) else None


def has_start_places(game: object) -> bool:
    """Whether the key `start` holds a place for each seat, up to `last_start`, so that one pass solves all starts."""
    return isinstance(game, BuiltIn)


def start_key(game: Any) -> str | None:
    """The key that `balance` chooses, if the game has one."""
    if hooks.is_cooperative(game):
        return None
    return "start" if has_start_places(game) else HEAD_START if HEAD_START in keys_of(game) else None


def lists_every_alternative(game: object) -> bool:
    """Whether `alternatives` has all that the box allows, so that a search need not go beyond them."""
    return isinstance(game, BuiltIn)


def varied(game: G, changes: Mapping[str, Any]) -> G:
    """A copy of any game with some keys changed."""
    if not changes:
        return game
    require_keys(game, changes)
    changes = with_key_types(game, changes)
    if isinstance(game, BuiltIn):
        return game.replace(**changes)
    with translated_refusals(game):
        return dataclasses.replace(game, **changes)  # type: ignore[type-var]
