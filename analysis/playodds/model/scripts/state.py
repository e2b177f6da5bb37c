"""A script's state, and its form as numbers.

A *position* is where a call of `play` begins: a tuple of whole numbers, of which the last is the seat to move. Before
the seat stands one of three things:

- *flat*: just the state's numbers, field by field and row by row. That is so whenever setup() gives only numbers, in
  lists and tuples, and the state has that same shape.
- SPELLED, and each field as spelling.py has it.
- UNSET, before a setup() that takes `turn` has been run.

The last two are filled up with zeros until they are longer than a flat position. In a table of positions, shorter ones
have zeros in front.
"""

import keyword
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from functools import cache, cached_property, lru_cache
from itertools import chain, dropwhile, islice
from operator import not_
from types import CodeType
from typing import TYPE_CHECKING, Any

import numpy as np

from playodds.model.scripts.marks import Mark, Marks
from playodds.model.scripts.spelling import (
    COLLECTIONS,
    TAGS,
    SortedFrozenset,
    SortedSet,
    Spelling,
    is_named_tuple,
    is_number,
    parts_of,
)
from playodds.support.arrays import Array
from playodds.support.errors import InputError, listed, shown, suggestion
from playodds.support.messages import Message, grouped

Position = tuple[int, ...]
SPELLED, UNSET = 1, 2
LARGEST = 2**63 - 1
_WIDEST_WRITTEN_OUT = 2000  # Python takes kilobytes for each number to compile such code
_MOST_NUMBERS, _MOST_GROWTH = 5000, 4  # a position may have so many, and so many times those of the first

UNNAMED_FIELD = Message("Give each field of a State a name: State(at=[0, 0], pot=0).")
BAD_NAME = Message("{name} cannot name a field of a State. Use a plain word, such as pot.")
BAD_SETUP = Message("setup() gives {state}, in which {fault}")
NO_FIELD = Message("the state has no field {name}.{suggestion} Its fields are {fields}, as in setup().")
NO_FIELDS = Message("the state has no field {name}. It has none, as in setup().")
FIELD_MISSING = Message("{name} is missing. A state always has the same fields.")
TOO_MANY_BITS = Message("{name} has outgrown 64 bits. Cap it with min().")
A_FLOAT = Message("{name} is the float {value}. Keep it whole: divide with //, or count in smaller units.")
OTHER_TYPE = Message(
    "{name} is {value}, of the type {type}. A state holds whole numbers, booleans, None, strings and enum members, "
    "and tuples, lists, sets and dicts of them."
)
STRAY_MARK = Message(
    "{name} is {value}. A mark goes once around a whole field, where setup makes the State: "
    "po.State(hands=po.Private(hands), deck=po.Hidden(deck)). It stays with the field, "
    "so assign plain values after that."
)
HOLDS_ITSELF = Message("{name} holds itself. Put a copy into it.")
KEEPS_GROWING = Message(
    "{name} keeps growing, and holds {count} values by now. Take out what the rules no longer need, "
    "and keep a mere tally out of the state with turn.count."
)


class State:
    """Everything that a game remembers: whole numbers, booleans, None, strings and enum members, and tuples, lists,
    sets and dicts of them, nested too.

    Each keyword becomes a field. The fields never change during a game, but what they hold may grow and shrink.
    All seats see a field, unless it is given as `Private` or `Hidden`.

    >>> s = po.State(at=[0, 0], pot=0)
    >>> s.at[1] += 3
    >>> s
    State(at=[0, 3], pot=0)
    """

    __slots__: tuple[str, ...] = ()
    __marks__: Marks = ()

    def __new__(cls, /, *unnamed: Any, **fields: Any) -> "State":
        if unnamed:
            raise InputError(UNNAMED_FIELD())
        marks: Marks = tuple((name, type(value)) for name, value in fields.items() if isinstance(value, Mark))
        state = object.__new__(_class_with(tuple(fields), marks))
        for name, value in fields.items():
            setattr(state, name, value.value if isinstance(value, Mark) else value)
        return state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and fields_of(self) == fields_of(other)

    def __hash__(self) -> int:
        return hash(_frozen(fields_of(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return with_marks, (fields_of(self), marks_of(self))

    def __repr__(self) -> str:
        return f"State({', '.join(f'{name}={value!r}' for name, value in fields_of(self).items())})"

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

        def __setattr__(self, name: str, value: Any) -> None: ...


def fields_of(state: State) -> dict[str, Any]:
    return {name: getattr(state, name, None) for name in state.__slots__}


def marks_of(state: State) -> Marks:
    return state.__marks__


def with_marks(fields: dict[str, Any], marks: Marks) -> State:
    return State(**fields | {name: mark(fields[name]) for name, mark in marks})


@cache
def _class_with(names: tuple[str, ...], marks: Marks) -> type[State]:
    """With slots, a misspelt field fails at its own line, whether it is read or written."""
    for name in names:
        if not name.isidentifier() or keyword.iskeyword(name) or name.startswith("__"):
            raise InputError(BAD_NAME(name=shown(name)))
    return type("State", (State,), {"__slots__": names, "__marks__": marks})


def _frozen(value: Any) -> Any:
    if isinstance(value, dict | set):
        return frozenset(map(_frozen, value.items() if isinstance(value, dict) else value))
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple | np.ndarray) else value


def _rebuilt(fields: dict[str, Any]) -> State:
    """Pickles of earlier releases name this."""
    return State(**fields)


class TooLong(TypeError):
    """A state has grown beyond any game's needs."""


class Layout:
    """Turns the states of one game into positions and back. `constants` gives the values that its rules name.

    `example` holds a copy of each field as `setup()` gave it. `width` is the count of a flat state's numbers.
    Its states have the `marks` of that first one; a position holds the secrets too.
    """

    def __init__(self, state: State, constants: Callable[[], Iterable[Any]] = tuple) -> None:
        self.example, self.marks, self._constants = fields_of(state), marks_of(state), constants
        self._kind = _class_with(tuple(self.example), self.marks)
        if fault := self._wrong_value(state):
            raise InputError(BAD_SETUP(state=shown(state), fault=fault))
        self.example = {name: copied(value) for name, value in self.example.items()}
        leaves = list(_leaves(self.example.values()))
        self.is_flat = all(isinstance(leaf, int) for leaf in leaves)
        self.width = len(leaves) * self.is_flat
        self.unset: Position = (UNSET, *[0] * self.width, 0)
        # Bools and IntEnums, with their places among the numbers.
        self._lookalikes = [
            (index, each)
            for index, each in enumerate(_within(leaves))
            if isinstance(each, int) and type(each) is not int
        ]
        if self.example and self.is_flat and self.width <= _WIDEST_WRITTEN_OUT:
            self._write_out()

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(list(self.example.values()), self._constants())

    @cached_property
    def longest(self) -> int:
        """The most numbers that a position may have."""
        return _MOST_NUMBERS + _MOST_GROWTH * len(self._spelled(self.example.values()))

    @property
    def number_names(self) -> list[str]:
        """One for each of a flat state's numbers: at_0, at_1, pot."""

        def names(name: str, value: Any) -> list[str]:
            if isinstance(value, int):
                return [name]
            return [inner for index, item in enumerate(value) for inner in names(f"{name}_{index}", item)]

        return [inner for name, value in self.example.items() for inner in names(name, value)]

    def position(self, state: State, seat: int) -> Position:
        """Raises TypeError for a state that can have none; `fault` says why."""
        try:
            fields = [getattr(state, name) for name in self.example]
            if self.is_flat and (numbers := _flat(fields, list(self.example.values()))) is not None:
                return *numbers, seat
            numbers = self._spelled(fields)
        except (AttributeError, RecursionError) as error:
            raise TypeError from error
        if len(numbers) > self.longest:
            raise TooLong
        return *numbers, *[0] * (self.width + 1 - len(numbers)), seat

    def state_at(self, position: Position) -> State:
        """Before setup(), that is the example."""
        state, numbers = object.__new__(self._kind), iter(position)
        if len(position) == self.width + 1:
            fields = _shaped(numbers, list(self.example.values()))
        elif next(numbers) == UNSET:
            fields = copied(list(self.example.values()))
        else:
            fields = self.spelling.read(numbers, len(self.example))
        for name, value in zip(self.example, fields, strict=True):
            setattr(state, name, value)
        return state

    def position_in(self, row: Sequence[int]) -> Position:
        """From a table of positions, which keeps bools and IntEnums as plain numbers."""
        flat = -self.width - 1
        position = [*dropwhile(not_, row[:flat]), *row[flat:]]
        if len(position) == self.width + 1:
            for index, example in self._lookalikes:
                position[index] = like(position[index], example)
        elif self._lookalikes and position[0] == SPELLED:
            fields = self.spelling.read(iter(position[1:]), len(self.example))
            spelled = self._spelled(like(fields, list(self.example.values()), is_typed=False))
            position[: len(spelled)] = spelled
        return tuple(position)

    def restored(self, numbers: Sequence[int]) -> State:
        """The State for a position or a row less its seat, for people to read. Before setup() it has no fields."""
        position = self.position_in((*numbers, 0))
        return State() if position == self.unset else self.state_at(position)

    def fault(self, state: State) -> str | None:
        """What keeps a state from having a position, and the fix."""
        for name in fields_of(state).keys() - self.example.keys():
            return no_field(name, list(self.example))
        if fault := self._wrong_value(state):
            return fault
        sizes = {}
        for name, value in fields_of(state).items():
            try:
                sizes[name] = len(self._spelled([value])) - 1
            except TypeError as error:  # a class that the rules come by in a roundabout way
                return OTHER_TYPE(name=f"s.{name}", value=shown(value), type=error.args[0].__name__)
        if 1 + sum(sizes.values()) <= self.longest:
            return None
        name = max(sizes, key=sizes.__getitem__)
        return KEEPS_GROWING(name=f"s.{name}", count=grouped(size_of(getattr(state, name))))

    def _wrong_value(self, state: State) -> str | None:
        for name in self.example:
            if not hasattr(state, name):
                return FIELD_MISSING(name=f"s.{name}")
            try:
                if fault := _fault(f"s.{name}", getattr(state, name)):
                    return fault
            except RecursionError:
                return HOLDS_ITSELF(name=f"s.{name}")
        return None

    def _spelled(self, fields: Iterable[Any]) -> list[int]:
        numbers = [SPELLED]
        self.spelling.spell(fields, numbers)
        return numbers

    def _write_out(self) -> None:
        """Put code for this flat layout in front of two methods. It is several times as fast as their walk."""
        numbers, unpacking = list[str](), list[str]()

        def unpacked(source: str, example: Any) -> str:
            """Write the lines that take a value apart. Returns the expression that puts it together again."""
            if isinstance(example, int):
                numbers.append(source)
                return source
            names = [f"{source}_{index}" for index in range(len(example))]
            fits = f"is list or type({source}) is tuple" if isinstance(example, list) else "is tuple"
            unpacking.append(f"  [{', '.join(names)}] = {source} if type({source}) {fits} else None")
            items = "".join(f"{unpacked(*pair)}, " for pair in zip(names, example, strict=True))
            return f"[{items}]" if isinstance(example, list) else f"({items})"

        fields = {name: unpacked(f"f{index}", value) for index, (name, value) in enumerate(self.example.items())}
        position = ", ".join([*numbers, "seat,"])
        lines = [
            "def position(s, seat):",
            " try:",
            *(f"  f{index} = s.{name}" for index, name in enumerate(fields)),
            *unpacking,
            f"  if type(sum(flat := ({position}))) is int: return flat",
            " except (TypeError, ValueError, AttributeError): pass",
            " return any_position(s, seat)",
            "def state_at(position):",
            f" if len(position) != {self.width + 1}: return any_state_at(position)",
            f" {position} = position",
            " s = new(kind)",
            *(f" s.{name} = {parts}" for name, parts in fields.items()),
            " return s",
        ]
        made = {"new": object.__new__, "kind": self._kind, "any_position": self.position, "any_state_at": self.state_at}
        exec(_compiled("\n".join(lines)), made)
        vars(self).update(position=made["position"], state_at=made["state_at"])

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout, (with_marks(self.example, self.marks), self._constants)


def no_field(name: str, fields: Sequence[str]) -> str:
    if not fields:
        return NO_FIELDS(name=repr(name))
    return NO_FIELD(name=repr(name), suggestion=suggestion(name, fields), fields=listed(fields))


def table_of(positions: Sequence[Position]) -> Array:
    width = max(map(len, positions))
    if min(map(len, positions)) < width:
        positions = [(0,) * (width - len(position)) + position for position in positions]
    return np.array(positions, np.int64)


def like(value: Any, example: Any, is_typed: bool = True) -> Any:
    """The value with the example's types for its numbers: True for 1. If it `is_typed`, for its collections too."""
    if type(value) is int and isinstance(example, int):
        with suppress(ValueError):
            return type(example)(value) if type(example)(value) == value else value
    if type(value) not in TAGS or type(example) not in TAGS or isinstance(value, dict) != isinstance(example, dict):
        return value
    kind = type(example if is_typed else value)
    if isinstance(example, dict):
        key, item = next(iter(example.items()), (None, None))
        return kind({like(own, key, is_typed): like(value[own], example.get(own, item), is_typed) for own in value})
    examples = list(example) if len(value) == len(example) else [next(iter(example), None)] * len(value)
    with suppress(TypeError):  # a set holds no lists
        return kind(like(*pair, is_typed) for pair in zip(value, examples, strict=True))
    return value


def has_shape(value: Any, example: Any) -> bool:
    """Whether both are numbers, in lists and tuples of the same lengths."""
    return all(isinstance(leaf, int) for leaf in _leaves([example])) and _flat([value], [example]) is not None


def size_of(value: Any) -> int:
    """How many values a collection holds, at any depth, or how many letters a string."""
    return len(value) if isinstance(value, str) else sum(1 for _ in _within(parts_of(value)))


def magnitude_of(value: Any) -> int:
    """The largest of its numbers, whatever their sign, or its size if that is larger."""
    return max([size_of(value), *(abs(int(each)) for each in _within([value]) if is_number(each))])


@lru_cache(64)
def _compiled(source: str) -> CodeType:
    return compile(source, "<layout>", "exec")


def _flat(values: Any, example: Sequence[Any]) -> list[int] | None:
    """The numbers, if the values have the example's shape. Any sequence will do for a list."""
    if isinstance(values, Iterator) or (isinstance(values, np.ndarray) and values.ndim):
        values = list(values)
    if not isinstance(values, tuple if type(example) is tuple else list | tuple | range) or len(values) != len(example):
        return None
    if {*map(type, values), *map(type, example)} <= {int, bool}:
        return list(values)
    numbers = []
    for value, own in zip(values, example, strict=True):
        if isinstance(own, int) and is_number(value):
            numbers.append(value if isinstance(value, int) else int(value))
        elif isinstance(own, int) or (inner := _flat(value, own)) is None:
            return None
        else:
            numbers += inner
    return numbers


def _shaped(numbers: Iterator[int], example: Sequence[Any]) -> Any:
    kind: Any = type(example)
    if {list, tuple}.isdisjoint(map(type, example)):
        return kind(islice(numbers, len(example)))
    return kind(next(numbers) if isinstance(own, int) else _shaped(numbers, own) for own in example)


def _leaves(values: Iterable[Any]) -> Iterator[Any]:
    """All that is in them and is no list or tuple."""
    return chain.from_iterable(_leaves(value) if type(value) in (list, tuple) else [value] for value in values)


def _within(values: Iterable[Any]) -> Iterator[Any]:
    """All that is in them and is no collection."""
    return chain.from_iterable(
        _within(parts_of(value)) if isinstance(value, COLLECTIONS) else [value] for value in values
    )


def copied(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, dict):
        return type(value)({key: copied(item) for key, item in value.items()})
    if isinstance(value, set | frozenset):
        return SortedSet(value) if isinstance(value, set) else SortedFrozenset(value)
    return type(value)(map(copied, value)) if type(value) in (list, tuple) else value


def _fault(name: str, value: Any) -> str | None:
    if isinstance(value, np.ndarray | np.str_):
        value = value.tolist()
    if is_number(value):
        return None if abs(int(value)) <= LARGEST else TOO_MANY_BITS(name=name)
    if value is None or type(value) is str or isinstance(value, Enum):
        return None
    if isinstance(value, Mark):
        return STRAY_MARK(name=name, value=shown(value))
    if isinstance(value, float):
        return A_FLOAT(name=name, value=repr(value))
    if type(value) not in TAGS and not is_named_tuple(type(value)):
        return OTHER_TYPE(name=name, value=shown(value), type=type(value).__name__)
    if isinstance(value, list | tuple):
        places = [(f"{name}[{index}]", item) for index, item in enumerate(value)]
    else:
        places = [(f"{name}{{{shown(key)}}}", key) for key in value]
        places += [(f"{name}[{shown(key)}]", value[key]) for key in value] if isinstance(value, dict) else []
    return next(filter(None, (_fault(*place) for place in places)), None)
