"""What the built-in games have in common, apart from their rules."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from playodds.describe import setup_of, value_text
from playodds.game import require_keys
from playodds.summary import Summary

# The default of a key whose value follows from other keys.
AUTO: Any = None


class Start(tuple[int, ...]):
    """`game.start` is both a key and a method: it holds the start places, and calling it gives the state."""

    state: Any

    def __call__(self) -> Any:
        return self.state


class BuiltIn:
    _name: ClassVar[str]
    _title: ClassVar[str]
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

    def _with_changes(self, changes: Mapping[str, Any]) -> Self:
        kept = self._given - {self._rivals.get(key) for key in changes}
        return type(self)(**{key: getattr(self, key) for key in kept} | dict(changes))

    def _settle(self, **values: Any) -> None:
        for key, value in values.items():
            object.__setattr__(self, key, value)

    def _begin(self, places: tuple[int, ...], state: Any) -> None:
        start = Start(places)
        start.state = state
        self._settle(start=start)

    def _repr_html_(self) -> str:
        rows = [(key, value_text(value)) for key, value in setup_of(self).items()]  # type: ignore[arg-type]
        return Summary(self._title, [("key", "value"), *rows], assumptions=self.assumptions()).html()
