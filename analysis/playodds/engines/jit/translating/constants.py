"""Lay out Python values as words. words.py describes the result."""

import dataclasses
import math
import struct
from collections.abc import Iterable
from enum import Enum, Flag
from functools import lru_cache, partial
from types import FunctionType
from typing import Any

from playodds.engines.graph.policy_table import mixed
from playodds.engines.jit.translating.repertoire import REPERTOIRE, Uses
from playodds.engines.jit.translating.values import Unsupported
from playodds.engines.jit.words import (
    ADDRESS,
    ATOM_TUPLES,
    ATOMS,
    BOOLS,
    CODE,
    COPIES,
    COUNTER,
    DICT,
    ENUMS,
    EXTRA,
    FLOAT,
    FROZEN,
    HEADER,
    INDEX,
    KIND,
    LANES,
    LASTING,
    LENGTH,
    LIMIT,
    LIST,
    NONE,
    ORDERED_DICT,
    RANGE,
    RANK,
    SET,
    TEXT,
    THING,
    TUPLE,
    UNBOUND,
    UNHASHABLE,
)
from playodds.model.scripts.spelling import FIRST_ATOM, Spelling, is_atom, sort_key
from playodds.support.errors import shown

_SMALL = 1 << 28
_KINDS: dict[type, int] = {str: TEXT, tuple: TUPLE, list: LIST, dict: DICT}
_WIDEST_SPAN = 4096
_MOST_ITEMS = 2_000_000
_OBJECTS = "type Enum", "type IntEnum", "type StrEnum", "type namedtuple", "type dataclass"
_MAKERS = "abc", "collections", "dataclasses", "enum", "typing"
_HARMLESS = "init", "new", "post_init", "repr", "str", "format", "annotate", "annotate_func"


def is_data(value: Any) -> bool:
    """Whether a value is a number, a text or a collection, and not an object with methods of the user's."""
    kind: type = type(value)
    name = _entry_for(kind)
    return name in REPERTOIRE and name not in _OBJECTS


def nesting_of(value: Any) -> int:
    """As in a Word. It says nothing of lengths, so that other values of a key give the same code."""
    if type(value) not in (list, tuple, range) or len(value) > _MOST_ITEMS:
        return 0
    if all(isinstance(item, int) for item in value):
        return 1
    inner = {nesting_of(item) for item in value}
    return max(inner) + 1 if len(inner) == 1 and 0 not in inner else 0


def bounds_of(value: Any) -> tuple[int, int] | None:
    """A range that holds its word, and those of a key's other values."""
    if isinstance(value, int):
        return (-_SMALL, _SMALL) if abs(value) < _SMALL else None
    return (kind, kind + ADDRESS + 1) if (kind := _KINDS.get(type(value))) else None


def full_name(named: Any) -> str:
    """Of a class or a function."""
    return f"{named.__module__ or 'builtins'}.{named.__qualname__}".removeprefix("builtins.")


@lru_cache(maxsize=256)
def _entry_for(kind: Any) -> str:
    """A subclass is a type of its own, and so is an enum or a dataclass with operators of its own."""
    name, bases = full_name(kind), tuple(base for base in kind.__mro__ if base in (int, str, tuple))
    own = [base for base in kind.__mro__ if base not in (*bases, object) and base.__module__ not in _MAKERS]
    if not any(_is_own_operator(*member) for base in own for member in vars(base).items()):
        if issubclass(kind, Enum) and not issubclass(kind, Flag):
            name = {(): "Enum", (int,): "IntEnum", (str,): "StrEnum"}.get(bases, name)
        elif bases == (tuple,) and hasattr(kind, "_fields"):
            name = "namedtuple"
        elif dataclasses.is_dataclass(kind) and not bases:
            name = "dataclass"
    return f"type {name}"


def _is_own_operator(name: str, member: Any) -> bool:
    """Whether a class's member changes what compiled code does to its values. Python generates some itself."""
    if isinstance(member, FunctionType) and (
        member.__code__.co_filename == "<string>" or member.__globals__.get("__name__") in _MAKERS
    ):
        return False
    return callable(member) and (name in ("index", "count") or (name[-2:] == "__" and name.strip("_") not in _HARMLESS))


class Image:
    """The beginning of a compiled script's memory."""

    def __init__(self, reserved: int, uses: Uses) -> None:
        self.words = [0] * reserved
        self.texts: dict[str, int] = {}
        self.has_floats = False
        self.lookalikes = 0  # as in the register
        self._uses = uses
        self._seen: dict[int, tuple[Any, int]] = {}  # by id; holding the object keeps its id its own
        self._things: list[tuple[Any, str, int]] = []

    def place(self, words: list[int]) -> int:
        self.words += words
        return len(self.words) - len(words)

    def sequence(self, items: list[int], extra: int = 0) -> int:
        return self.place([len(items), len(self.words) + HEADER, 0, 0, extra, *items])

    def constant(self, value: Any) -> int:
        """The word for a value."""
        if id(value) not in self._seen:
            kind: type = type(value)
            name = kind.__name__ if "." in kind.__module__ else full_name(kind)  # a loaded file has a long name
            lay_out = self._uses.entry(_entry_for(kind), f"a value of the type {name}")
            self._seen[id(value)] = value, UNBOUND
            self._seen[id(value)] = value, lay_out(self, value)
        if self._seen[id(value)][1] == UNBOUND:
            raise Unsupported("a constant that holds itself")
        return self._seen[id(value)][1]

    def rank_texts(self) -> tuple[str, ...]:
        """All texts, in the order of their ranks."""
        ranked = tuple(sorted(self.texts))
        for rank, text in enumerate(ranked):
            self.words[(self.texts[text] & ADDRESS) + EXTRA] = rank
        return ranked

    def number_atoms(self, spelling: Spelling, wanted: Iterable[int]) -> None:
        """Tell compiled code the codes of the atoms that it knows. Those whose codes are `wanted` are added."""
        tuples = [atom for atom in spelling.atoms.values() if isinstance(atom, tuple)]
        self.words[ATOM_TUPLES] = self.constant(tuple(tuples))
        for code in sorted(spelling.atoms.keys() & wanted):
            self.constant(spelling.atoms[code])
        known = [*self.texts.items(), *self._seen.values()]
        codes = {word: spelling.code_of(value) for value, word in known if THING <= word < LIST}
        # Members of two StrEnums may be one text here, and two things in Python.
        codes |= {word: None for value, word in known if word in codes and spelling.code_of(value) is None}
        atoms = {FIRST_ATOM: NONE} | {code: word for word, code in codes.items() if code}
        for word in codes:
            self.words[(word & ADDRESS) + CODE] = codes[word] or 0
        self.words[ATOMS] = self.place([atoms.get(code, UNBOUND) for code in spelling.atoms])
        others = [word for value, word in known if word in codes and not (codes[word] or is_atom(value))]
        self.words[LASTING] = min([*others, TUPLE + len(self.words)])
        members = [(sort_key(value), word) for value, _, word in self._things if isinstance(value, Enum)]
        for rank, (_, word) in enumerate(sorted(members)):
            self.words[(word & ADDRESS) + RANK] = rank

    def whole(self, number: int, lookalike: int = 0) -> int:
        if not -LIMIT <= number < LIMIT:
            raise Unsupported("so large a number")
        self.lookalikes |= lookalike
        return int(number)

    def real(self, number: float) -> int:
        if math.isnan(number):
            raise Unsupported("the value nan")
        self.has_floats = True
        return FLOAT + self.place([*struct.unpack("q", struct.pack("d", number))])

    def text(self, text: str) -> int:
        text = str.__str__(text)
        if text not in self.texts:
            at = self.sequence([0] * len(text))
            self.texts[text] = TEXT + at
            for position, letter in enumerate(text):
                self.words[at + HEADER + position] = self.text(letter)
        return self.texts[text]

    def collection(self, value: Any, kind: int, extra: int = 0) -> int:
        if len(value) > _MOST_ITEMS:
            raise Unsupported("a huge constant")
        items = [self.constant(item) for item in value]
        at = self.sequence(items, extra)
        self.words[at + INDEX] = self._index(items)
        return kind + at

    def table(self, table: Any, variety: int = 0) -> int:
        values = self.sequence([self.constant(item) for item in table.values()], variety)
        return self.collection(table, DICT, LIST + values)

    def named_tuple(self, value: Any) -> int:
        return self.collection(value, TUPLE, self.table(_members(value, value._fields)))

    def thing(self, value: Any) -> int:
        """A member of an enum, or a dataclass: compiled code can compare it, and read its fields."""
        names = ["name", "value"] if isinstance(value, Enum) else [field.name for field in dataclasses.fields(value)]
        members = _members(value, names)
        for other, its_members, word in self._things:
            if other == value:
                if its_members != repr(members):
                    raise Unsupported(f"objects that are equal and yet differ, such as {shown(value, 40)}")
                self.words[(word & ADDRESS) + COPIES] = 1
                return word
        at = self.sequence([], self.table(members))
        self.words[at + UNHASHABLE] = int(not _can_hash(value))
        self._things.append((value, repr(members), THING + at))
        return THING + at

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


def _members(value: Any, names: list[str]) -> dict[str, Any]:
    return {name: getattr(value, name) for name in names}


def _can_hash(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


REPERTOIRE.update(
    {
        "type NoneType": lambda image, value: NONE,
        "type int": Image.whole,
        "type bool": partial(Image.whole, lookalike=BOOLS),
        "type IntEnum": partial(Image.whole, lookalike=ENUMS),
        "type float": Image.real,
        "type str": Image.text,
        "type StrEnum": Image.text,
        "type tuple": partial(Image.collection, kind=TUPLE),
        "type list": partial(Image.collection, kind=LIST),
        "type range": partial(Image.collection, kind=RANGE),
        "type set": partial(Image.collection, kind=SET),
        "type frozenset": partial(Image.collection, kind=SET, extra=FROZEN),
        "type dict": Image.table,
        "type collections.OrderedDict": partial(Image.table, variety=ORDERED_DICT),
        "type collections.Counter": partial(Image.table, variety=COUNTER),
        "type mappingproxy": partial(Image.table, variety=ORDERED_DICT),
        "type playodds.model.sides.Teams": partial(Image.table, variety=ORDERED_DICT),
        "type namedtuple": Image.named_tuple,
        "type Enum": Image.thing,
        "type dataclass": Image.thing,
    }
)
