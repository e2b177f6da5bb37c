"""The `s` and the `turn` that a function strategy gets in a game with secrets. Neither holds a secret to peek at."""

from collections.abc import Iterator
from typing import Any, NoReturn

from playodds.model.scripts.secrets import Unseen, seen
from playodds.model.scripts.state import State, fields_of, marks_of
from playodds.model.scripts.turn import Turn
from playodds.support.errors import InputError
from playodds.support.messages import Message

PEEKS = Message(
    "the strategy reads {name}, which its seat cannot see. It may use the open fields, its own entry of a private one, "
    "and len() of a private or hidden list."
)

_ARITHMETIC = "add sub mul truediv floordiv mod pow and or xor"
_READING = "eq ne lt le gt ge hash iter reversed contains getitem setitem delitem index int float neg abs round"


class Peek(InputError):
    """Its text holds no secret."""


class Veil:
    """Stands for a value that is not seen. Of a list it gives the length; all else is an error."""

    __slots__ = ("_name", "_unseen")

    def __init__(self, name: str, unseen: Unseen) -> None:
        self._name, self._unseen = name, unseen

    def _refuse(self, *_: Any) -> NoReturn:
        raise Peek(PEEKS(name=self._name))

    def __len__(self) -> int:
        return self._refuse() if self._unseen.length is None else self._unseen.length

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # as numpy and copy try
            raise AttributeError(name)
        self._refuse()

    def __repr__(self) -> str:
        return repr(self._unseen)


for _method in (*_READING.split(), *(side + name for name in _ARITHMETIC.split() for side in ("", "r"))):
    setattr(Veil, f"__{_method}__", Veil._refuse)


def _fetched(value: Any) -> Any:
    """Only a list may be held unread. For anything else, `is None` would quietly give a wrong answer."""
    return value._refuse() if type(value) is Veil and value._unseen.length is None else value


class _Entries(list[Any]):
    """Of a private field."""

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return [*map(_fetched, found)] if isinstance(index, slice) else _fetched(found)

    def __iter__(self) -> Iterator[Any]:
        return map(_fetched, super().__iter__())

    def __reversed__(self) -> Iterator[Any]:
        return map(_fetched, super().__reversed__())

    def copy(self) -> "_Entries":
        return _Entries(super().__iter__())

    def __reduce__(self) -> tuple[Any, ...]:
        return _Entries, ([*super().__iter__()],)


class VeiledState(State):
    """Shares the lists that the seat sees."""

    def __new__(cls, *_: Any) -> "VeiledState":
        return object.__new__(cls)

    def __init__(self, state: State, seat: int) -> None:
        fields = fields_of(seen(state, seat))
        for name, _ in marks_of(state):
            if isinstance(value := fields[name], Unseen):
                fields[name] = Veil(f"s.{name}", value)
            else:
                fields[name] = _Entries(
                    entry if owner == seat else Veil(f"s.{name}[{owner}]", entry) for owner, entry in enumerate(value)
                )
        vars(self).update(fields, __slots__=state.__slots__)

    def __getattribute__(self, name: str) -> Any:
        return _fetched(object.__getattribute__(self, name))

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"'State' object has no attribute {name!r}")

    def __reduce__(self) -> tuple[Any, ...]:
        return VeiledState.__new__, (VeiledState,), vars(self)

    def __repr__(self) -> str:
        return repr(State(**{name: vars(self)[name] for name in self.__slots__}))


def bindings(state: VeiledState) -> list[Any]:
    """These change if a strategy assigns to a field, or to an entry of a private one."""
    return [[*list.__iter__(value)] if type(value) is _Entries else value for value in vars(state).values()]


class VeiledTurn:
    """Has what `Turn` promises, and not the referee's own records."""

    __slots__ = ("_referee",)
    _PASSED_ON = frozenset([*Turn.__annotations__, *(name for name in vars(Turn) if name[0] != "_"), "players", "game"])

    def __init__(self, referee: Any) -> None:
        self._referee = referee

    def __getattr__(self, name: str) -> Any:
        return getattr(self._referee, name) if name in self._PASSED_ON else object.__getattribute__(self, name)


def referee_behind(turn: Any) -> Any:
    """For our own strategies, which take care not to go by a secret."""
    return turn._referee if type(turn) is VeiledTurn else turn
