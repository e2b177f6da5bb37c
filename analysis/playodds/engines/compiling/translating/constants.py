"""Lay out Python values as words. words.py describes the result."""

import dataclasses
import math
import struct
from collections import OrderedDict
from enum import Enum
from numbers import Integral
from types import MappingProxyType
from typing import Any

import numpy as np

from playodds.engines.compiling.translating.values import Unsupported
from playodds.engines.compiling.words import (
    ADDRESS,
    DICT,
    EXTRA,
    FLOAT,
    HEADER,
    INDEX,
    KIND,
    LANES,
    LENGTH,
    LIMIT,
    LIST,
    NONE,
    RANGE,
    SET,
    TEXT,
    THING,
    TUPLE,
    UNBOUND,
)
from playodds.engines.scripts.policy_table import mixed
from playodds.support.errors import shown

_KINDS: dict[type, int] = {tuple: TUPLE, list: LIST, range: RANGE, set: SET, frozenset: SET}
_KINDS |= {dict: DICT, OrderedDict: DICT, MappingProxyType: DICT}
_WIDEST_SPAN = 4096
_MOST_ITEMS = 2_000_000


def is_data(value: Any) -> bool:
    """Whether a value is a number, a text or a collection, and not an object with methods of the user's."""
    return value is None or type(value) in _KINDS or isinstance(value, Integral | float | str | np.bool_)


def nesting_of(value: Any) -> int:
    """As in a Word. It says nothing of lengths, so that other values of a key give the same code."""
    if type(value) not in (list, tuple, range) or len(value) > _MOST_ITEMS:
        return 0
    if all(isinstance(item, int) for item in value):
        return 1
    inner = {nesting_of(item) for item in value}
    return max(inner) + 1 if len(inner) == 1 and 0 not in inner else 0


class Image:
    """The beginning of a compiled script's memory."""

    def __init__(self, reserved: int) -> None:
        self.words = [0] * reserved
        self.texts: dict[str, int] = {}
        self.has_floats = False
        self._seen: dict[int, tuple[Any, int]] = {}  # by id; holding the object keeps its id its own
        self._things: list[tuple[Any, int]] = []

    def place(self, words: list[int]) -> int:
        self.words += words
        return len(self.words) - len(words)

    def sequence(self, items: list[int], extra: int = 0) -> int:
        return self.place([len(items), len(self.words) + HEADER, 0, 0, extra, *items])

    def constant(self, value: Any) -> int:
        """The word for a value."""
        if value is None:
            return NONE
        if isinstance(value, Integral | np.bool_) and -LIMIT <= int(value) < LIMIT:
            return int(value)
        if isinstance(value, float) and not math.isnan(value):
            self.has_floats = True
            return FLOAT + self.place([*struct.unpack("q", struct.pack("d", value))])
        if isinstance(value, str):
            return self._text(str.__str__(value))
        if id(value) not in self._seen:
            self._seen[id(value)] = value, UNBOUND
            self._seen[id(value)] = value, self._collection(value) if is_collection(value) else self._thing(value)
        if self._seen[id(value)][1] == UNBOUND:
            raise Unsupported("a constant that holds itself")
        return self._seen[id(value)][1]

    def rank_texts(self) -> tuple[str, ...]:
        """All texts, in the order of their ranks."""
        ranked = tuple(sorted(self.texts))
        for rank, text in enumerate(ranked):
            self.words[(self.texts[text] & ADDRESS) + EXTRA] = rank
        return ranked

    def _text(self, text: str) -> int:
        if text not in self.texts:
            at = self.sequence([0] * len(text))
            self.texts[text] = TEXT + at
            for position, letter in enumerate(text):
                self.words[at + HEADER + position] = self._text(letter)
        return self.texts[text]

    def _collection(self, value: Any) -> int:
        if len(value) > _MOST_ITEMS:
            raise Unsupported("a huge constant")
        kind, items = _KINDS.get(type(value), TUPLE), [self.constant(item) for item in value]
        if kind == DICT:
            extra = LIST + self.sequence([self.constant(item) for item in value.values()])
        else:
            extra = self.constant(value._asdict()) if hasattr(value, "_asdict") else 0
        at = self.sequence(items, extra)
        self.words[at + INDEX] = self._index(items)
        return kind + at

    def _index(self, items: list[int]) -> int:
        if not items:
            return 0
        lowest, span = min(items), max(items) - min(items) + 1
        if max(items) < LIMIT and span <= min(_WIDEST_SPAN, 128 * len(items)):
            cells = [-1] * (span + 1)
            for position, item in reversed(list(enumerate(items))):
                cells[item - lowest] = position
            return self.place([lowest, span, 0, *cells])
        parts = [self._parts(item) for item in items]
        if (len(items) <= LANES and max(items) < TUPLE) or any(part >= TUPLE for group in parts for part in group):
            return 0
        cells = [-1] * (4 << len(items).bit_length())
        for position, (item, group) in enumerate(zip(items, parts, strict=True)):
            cell = mixed(0, group)
            while (other := cells[cell % len(cells)]) >= 0 and items[other] != item:
                cell += 1
            if other < 0:
                cells[cell % len(cells)] = position
        return self.place([0, 0, len(cells) - 1, *cells])

    def _parts(self, word: int) -> list[int]:
        if word & KIND != TUPLE:
            return [word]
        at = word & ADDRESS
        return self.words[at + HEADER : at + HEADER + self.words[at + LENGTH]]

    def _thing(self, value: Any) -> int:
        """A member of an enum, or a dataclass: compiled code can compare it, and read its fields."""
        if is_data(value) or hasattr(value, "__len__") or hasattr(value, "__bool__"):
            raise Unsupported(f"the value {shown(value, 40)}")
        if isinstance(value, Enum):
            members = {"name": value.name, "value": value.value}
        elif dataclasses.is_dataclass(value) and not isinstance(value, type):
            members = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        else:
            raise Unsupported(f"the value {shown(value, 40)}")
        for other, word in self._things:
            if other == value:
                if repr(other) != repr(value):
                    raise Unsupported("objects that are equal and yet differ")
                return word
        self._things.append((value, THING + self.sequence([], self.constant(members))))
        return self._things[-1][1]


def is_collection(value: Any) -> bool:
    return type(value) in _KINDS or (isinstance(value, tuple) and hasattr(value, "_asdict"))
