"""A script's state, and its flat form.

A *position* is where a call of `play` begins: a tuple of the state's numbers, field by field and row by row,
followed by the seat to move.
"""

import keyword
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, islice
from numbers import Integral
from types import CodeType
from typing import TYPE_CHECKING, Any

import numpy as np

from playodds.support.errors import InputError, listed, shown, suggestion

Position = tuple[int, ...]
LARGEST = 2**63 - 1
_WIDEST_WRITTEN_OUT = 2000  # Python takes kilobytes for each number to compile such code


class State:
    """Everything that a game remembers: whole numbers, booleans and lists of them, nested too.

    Each keyword becomes a field. Fields and list lengths never change during a game.

    >>> s = po.State(at=[0, 0], pot=0)
    >>> s.at[1] += 3
    >>> s
    State(at=[0, 3], pot=0)
    """

    __slots__: tuple[str, ...] = ()

    def __new__(cls, /, *unnamed: Any, **fields: Any) -> "State":
        if unnamed:
            raise InputError("Give each field of a State a name: State(at=[0, 0], pot=0).")
        state = object.__new__(_class_with(tuple(fields)))
        for name, value in fields.items():
            setattr(state, name, value)
        return state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and fields_of(self) == fields_of(other)

    def __hash__(self) -> int:
        return hash(tuple(_numbers([value for _, value in sorted(fields_of(self).items())])))

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (fields_of(self),)

    def __repr__(self) -> str:
        return f"State({', '.join(f'{name}={value!r}' for name, value in fields_of(self).items())})"

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

        def __setattr__(self, name: str, value: Any) -> None: ...


def fields_of(state: State) -> dict[str, Any]:
    return {name: getattr(state, name, None) for name in state.__slots__}


@cache
def _class_with(names: tuple[str, ...]) -> type[State]:
    """With slots, a misspelt field fails at its own line, whether it is read or written."""
    for name in names:
        if not name.isidentifier() or keyword.iskeyword(name) or name.startswith("__"):
            raise InputError(f"{shown(name)} cannot name a field of a State. Use a plain word, such as pot.")
    return type("State", (State,), {"__slots__": names})


def _rebuilt(fields: dict[str, Any]) -> State:
    return State(**fields)


class Layout:
    """The fields and list lengths of one game's state: turns a State into a position and back.

    `example` holds each field as `setup()` gave it, as an int, a bool or nested lists of them.
    """

    def __init__(self, state: State) -> None:
        self.example = {name: _as_lists(value) for name, value in fields_of(state).items()}
        if fault := self.fault(state):
            raise InputError(f"setup() gives {shown(state)}, in which {fault}")
        self._booleans = [isinstance(number, bool) for number in _numbers(list(self.example.values()))]
        self.width = len(self._booleans)
        self.flatten, self.state_at = self._converters() if self.width <= _WIDEST_WRITTEN_OUT else self._walkers()

    @property
    def number_names(self) -> list[str]:
        """One for each of the state's numbers: at_0, at_1, pot."""

        def names(name: str, value: Any) -> list[str]:
            if not isinstance(value, list):
                return [name]
            return [inner for index, item in enumerate(value) for inner in names(f"{name}_{index}", item)]

        return [inner for name, value in self.example.items() for inner in names(name, value)]

    @property
    def number_fields(self) -> list[str]:
        """The field of each of the state's numbers."""
        return [name for name, value in self.example.items() for _ in _numbers(value)]

    def position(self, state: State, seat: int) -> Position:
        """Raises TypeError, ValueError or AttributeError for a state that does not fit; `fault` says why."""
        position = self.flatten(state, seat)
        if type(sum(position)) is int:
            return position
        if fault := self.fault(state):
            raise TypeError(fault)
        return tuple(map(int, position))  # numpy's numbers

    def restored(self, numbers: Sequence[int], seat: int = 0) -> State:
        """The State for a row of plain numbers, with its booleans as booleans."""
        pairs = zip(numbers, self._booleans, strict=True)
        return self.state_at((*(bool(n) if boolean and n in (0, 1) else int(n) for n, boolean in pairs), seat))

    def fault(self, state: State) -> str | None:
        """What keeps a state from fitting, and the fix."""
        given = fields_of(state)
        for name in given.keys() - self.example.keys():
            return self.no_field(name)
        faults = (_fault(f"s.{name}", given.get(name), example) for name, example in self.example.items())
        return next(filter(None, faults), None)

    def no_field(self, name: str) -> str:
        known = f"Its fields are {listed(self.example)}" if self.example else "It has none"
        return f"the state has no field {name!r}.{suggestion(name, self.example)} {known}, as in setup()."

    def _walkers(self) -> tuple[Callable[[State, int], Position], Callable[[Position], State]]:
        names, fields = list(self.example), list(self.example.values())
        return (
            lambda state, seat: (*_flat([getattr(state, name) for name in names], fields), seat),
            lambda position: State(**dict(zip(names, _shaped(iter(position), fields), strict=True))),
        )

    def _converters(self) -> tuple[Callable[[State, int], Position], Callable[[Position], State]]:
        """Written out for this layout, they are several times as fast as a walk over the lists."""
        names = [f"n{index}" for index in range(self.width)]
        unused = iter(names)

        def pattern(value: Any) -> str:
            return f"[{', '.join(map(pattern, value))}]" if isinstance(value, list) else next(unused)

        patterns = {name: pattern(value) for name, value in self.example.items()}
        position = ", ".join([*names, "seat,"])
        lines = [
            "def flatten(s, seat):",
            *(f" {parts} = s.{name}" for name, parts in patterns.items()),
            f" return {position}",
            "def state_at(position):",
            f" {position} = position",
            " s = new(kind)",
            *(f" s.{name} = {parts}" for name, parts in patterns.items()),
            " return s",
        ]
        made: dict[str, Any] = {"new": object.__new__, "kind": _class_with(tuple(self.example))}
        exec(_compiled("\n".join(lines)), made)
        return made["flatten"], made["state_at"]

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout, (State(**self.example),)


@lru_cache(64)
def _compiled(source: str) -> CodeType:
    return compile(source, "<layout>", "exec")


def _flat(value: Any, example: list[Any]) -> Any:
    if len(value) != len(example):
        raise ValueError("a list has another length")
    if list not in map(type, example):
        return value
    parts = (_flat(item, like) if isinstance(like, list) else [item] for item, like in zip(value, example, strict=True))
    return chain.from_iterable(parts)


def _shaped(numbers: Iterator[int], example: list[Any]) -> list[Any]:
    if list not in map(type, example):
        return list(islice(numbers, len(example)))
    return [_shaped(numbers, like) if isinstance(like, list) else next(numbers) for like in example]


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _as_lists(value: Any) -> Any:
    if _is_list(value):
        return [_as_lists(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def _numbers(value: Any) -> Iterator[Any]:
    if _is_list(value):
        for item in value:
            yield from _numbers(item)
    else:
        yield value


def _fault(name: str, value: Any, example: Any) -> str | None:
    if not isinstance(example, list):
        if isinstance(value, Integral | np.bool_):
            return None if abs(int(value)) <= LARGEST else f"{name} has outgrown 64 bits. Cap it with min()."
        if isinstance(value, float):
            return f"{name} is the float {value!r}. Keep it whole: divide with //, or count in smaller units."
        if _is_list(value):
            return f"{name} is a list, and was a number in setup(). Make it a list there."
        return (
            f"{name} is {shown(value)}. A state holds whole numbers, booleans and lists of them: "
            "number the things, and use -1 for none."
        )
    if not _is_list(value):
        return f"{name} is {shown(value)}, and was a list in setup(). Change one entry: {name}[...] = ..."
    if len(value) != len(example):
        return (
            f"{name} has the length {len(value)}, and had {len(example)} in setup(). A list keeps its length: "
            "give it all its places in setup(), or keep a count of each kind."
        )
    faults = (_fault(f"{name}[{index}]", *pair) for index, pair in enumerate(zip(value, example, strict=True)))
    return next(filter(None, faults), None)
