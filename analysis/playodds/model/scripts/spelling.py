"""Spell any value of a state as whole numbers, the same in every process and in compiled code.

| value | spelling |
|---|---|
| a number from SMALLEST up | itself. A bool and an IntEnum are numbers. |
| a lower number | NEGATIVE, the number |
| an *atom*: None, or a string, an enum member or a tuple that the script has from the start | its code |
| a list, a tuple, a set or a dict | its tag, its length, its items. A set's are sorted, a dict's keys come first. |
| any other string | TEXT, its length, its code points |
| any other named tuple or enum member | MADE, a length, the code of its class, and what that is called with |
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np

SMALLEST = -16
NEGATIVE, LIST, TUPLE, SET, FROZENSET, DICT, COUNTER, TEXT, MADE, FIRST_ATOM = range(SMALLEST - 1, SMALLEST - 11, -1)


def sort_key(item: Any) -> tuple[Any, ...]:
    """Orders any items of a set: numbers, None, enum members as they are defined, strings, tuples and frozensets."""
    if is_number(item):
        return 0, item
    if isinstance(item, str):
        return 3, str.__str__(item)
    if isinstance(item, Enum):
        names = [*type(item).__members__, item.name]
        return 2, type(item).__qualname__, names.index(item.name), item.name or ""
    if isinstance(item, tuple):
        return 4, *map(sort_key, item)
    return (5, *sorted(map(sort_key, item))) if isinstance(item, frozenset) else (1,)


def _keeping_order(name: str) -> Any:
    """A method of sets, whose result is sorted too."""

    def method(self: Any, *others: Any) -> Any:
        result = getattr(super(_Sorted, self), name)(*others)
        return result if result is NotImplemented else type(self)(result)

    return method


class _Sorted:
    """A set of the state, or one made from it. Python's own order would depend on its history, and on the process."""

    __or__, __and__, __sub__, __xor__ = map(_keeping_order, ["__or__", "__and__", "__sub__", "__xor__"])
    copy, union, intersection, difference = map(_keeping_order, ["copy", "union", "intersection", "difference"])

    def __iter__(self) -> Iterator[Any]:
        return iter(sorted(super().__iter__(), key=sort_key))  # type: ignore[misc]


class SortedSet(_Sorted, set[Any]):
    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"

    def pop(self) -> Any:
        if not self:
            raise KeyError("pop from an empty set")
        self.remove(first := next(iter(self)))
        return first


class SortedFrozenset(_Sorted, frozenset[Any]):
    def __repr__(self) -> str:
        return f"frozenset({SortedSet(self) or ''})"


COLLECTIONS = list, tuple, set, frozenset, dict
TAGS: dict[type, int] = {list: LIST, tuple: TUPLE, dict: DICT, Counter: COUNTER}
TAGS |= {set: SET, SortedSet: SET, frozenset: FROZENSET, SortedFrozenset: FROZENSET}
_MAKERS: dict[int, Any] = {TUPLE: tuple, SET: SortedSet, FROZENSET: SortedFrozenset}


def is_number(value: Any) -> bool:
    return isinstance(value, int | Integral | np.bool_)


def is_named_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and hasattr(kind, "_fields")


def parts_of(value: Any) -> Iterable[Any]:
    """What a collection holds. Of a dict, its keys and its values."""
    if isinstance(value, dict):
        return [*value, *value.values()]
    return value if isinstance(value, COLLECTIONS) else ()


class Spelling:
    """For one script: `start` has the fields that setup() gives, and `constants` all values that its rules name."""

    def __init__(self, start: list[Any], constants: Iterable[Any]) -> None:
        first, named = list(_within(start)), [each for each in constants if type(each) is not tuple]
        classes = {kind for each in first + named if _is_maker(kind := each if isinstance(each, type) else type(each))}
        members = [member for kind in classes if issubclass(kind, Enum) for member in kind]
        letters = {letter for each in first + named if isinstance(each, str) for letter in str.__str__(each)}
        # Those that a state is likeliest to hold get the codes that fit a byte.
        groups = [sorted(filter(is_atom, group), key=_rank) for group in ([None], first, members, named, letters)]
        found = [atom for group in groups for atom in group]
        richest = {atom: atom for atom in found[::-1] if type(atom) not in (str, tuple)}  # a StrEnum is a string too
        atoms = [richest.get(atom, atom) for atom in dict.fromkeys(found)] + sorted(classes, key=_name)
        self.atoms = dict(zip(range(FIRST_ATOM, FIRST_ATOM - len(atoms), -1), atoms, strict=True))
        """By code."""
        self._codes = {atom: code for code, atom in self.atoms.items()}

    def code_of(self, value: Any) -> int | None:
        """None unless it is an atom."""
        try:
            code = self._codes.get(value)
        except TypeError:
            return None
        return code if code and type(value) in (str, tuple, type(self.atoms[code])) else None

    def spell(self, values: Iterable[Any], numbers: list[int]) -> None:
        """Add their spellings to `numbers`. Raises TypeError for what no state can hold."""
        for value in values:
            kind = type(value)
            if kind is int and value >= SMALLEST:
                numbers.append(value)
            elif kind is list:
                numbers += LIST, len(value)
                self._spell_list(value, numbers)
            elif code := self.code_of(value):
                numbers.append(code)
            elif tag := TAGS.get(kind):
                numbers += tag, len(value)
                self.spell(sorted(value, key=sort_key) if tag in (SET, FROZENSET) else parts_of(value), numbers)
            else:
                self._spell_other(value, numbers)

    def _spell_list(self, items: list[Any], numbers: list[int]) -> None:
        """A pile of cards is mostly of one kind, and then needs no look at each."""
        kinds = set(map(type, items))
        if kinds == {int} and min(items) >= SMALLEST:
            numbers += items
            return
        if kinds <= {str, tuple}:
            with suppress(KeyError, TypeError):
                numbers += [*map(self._codes.__getitem__, items)]
                return
        self.spell(items, numbers)

    def _spell_other(self, value: Any, numbers: list[int]) -> None:
        if is_number(value):
            numbers += [NEGATIVE] * int(value < SMALLEST) + [value if isinstance(value, int) else int(value)]
        elif isinstance(value, np.ndarray | np.str_):
            self.spell([value.tolist()], numbers)
        elif type(value) is str:
            numbers += TEXT, len(value), *map(ord, value)
        elif type(value) in self._codes:
            parts = [type(value), *([value.value] if isinstance(value, Enum) else value)]
            numbers += MADE, len(parts)
            self.spell(parts, numbers)
        else:
            raise TypeError(type(value))

    def read(self, numbers: Iterator[int], count: int) -> list[Any]:
        """The next `count` values. No two share a list, a set or a dict."""
        atoms = self.atoms
        return [
            number if number >= SMALLEST else atoms[number] if number <= FIRST_ATOM else self._read(number, numbers)
            for number in islice(numbers, count)
        ]

    def _read(self, tag: int, numbers: Iterator[int]) -> Any:
        length = next(numbers)
        if tag == NEGATIVE:
            return length
        items = self.read(numbers, length)
        if tag == LIST:
            return items
        if tag in (DICT, COUNTER):
            table = dict(zip(items, self.read(numbers, length), strict=True))
            return table if tag == DICT else Counter(table)
        if tag == TEXT:
            return "".join(map(chr, items))
        return items[0](*items[1:]) if tag == MADE else _MAKERS[tag](items)


def _within(values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        yield value
        yield from _within(parts_of(value))


def _is_maker(kind: type) -> bool:
    return issubclass(kind, Enum) or is_named_tuple(kind)


def is_atom(value: Any) -> bool:
    """Whether it could be one."""
    if isinstance(value, Enum):
        return not isinstance(value, int)
    if type(value) is tuple or is_named_tuple(type(value)):
        return all(isinstance(part, int) or is_atom(part) for part in value)
    return value is None or type(value) is str


def _rank(atom: Any) -> tuple[Any, ...]:
    return len(atom) if isinstance(atom, str) else 0, sort_key(atom), _name(type(atom))


def _name(kind: type) -> tuple[str, ...]:
    """A module's name may differ from one process to the next."""
    return kind.__qualname__, *getattr(kind, "_fields", getattr(kind, "__members__", ()))
