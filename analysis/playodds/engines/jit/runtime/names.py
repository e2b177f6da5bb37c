"""The names of events that f-strings make, and their places. Compiled code only numbers them, and Python spells them.

A name is a chain: a template, followed by its fields. Each link is a record in a hash table, and passes for a TEXT
whose rank follows those of the constants. A tuple among the fields is TUPLE plus its length, then its items.
An event at a place is its name, then LIST plus the number of the place's parts, then those.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from playodds.engines.jit.native import Memory, helper, require, routine
from playodds.engines.jit.runtime.heap import expect
from playodds.engines.jit.runtime.tables import mixed
from playodds.engines.jit.words import (
    ADDRESS,
    BEFORE,
    BOOLS,
    ENUMS,
    EXTRA,
    FIELD,
    HEADER,
    IN_TUPLES,
    ITEMS,
    KIND,
    LENGTH,
    LIMIT,
    LINK_CELLS,
    LIST,
    MANY_NAMES,
    MOST_LINKS,
    NAME_DOUBTS,
    NAME_LINKS,
    NAMES,
    NONE,
    ODD_NAME,
    TEXT,
    TEXT_COUNT,
    TRUE_OR_ONE,
    TUPLE,
    USED_LINKS,
)
from playodds.model.scripts.totals import Spot, Total
from playodds.support.arrays import Array


@routine
def spelt(m: Memory, name: int, field: int, is_as_number: bool) -> int:
    """The name with one more field. With a format, a bool `is_as_number`."""
    doubts = m[m[NAMES] + NAME_DOUBTS]
    expect(m, doubts & ENUMS == 0, ODD_NAME)
    if field & KIND != TUPLE:
        return _linked(m, name, field, doubts & BOOLS != 0 and not is_as_number)
    expect(m, doubts & IN_TUPLES == 0, ODD_NAME)
    at = field & ADDRESS
    name = _link(m, name, TUPLE + m[at + LENGTH])
    for i in range(m[at + LENGTH]):
        name = _linked(m, name, m[m[at + ITEMS] + i], doubts & BOOLS != 0)
    return name


@routine
def placed(m: Memory, name: int, at: int) -> int:
    """As `place` in model/scripts/arguments.py, which takes True for 1."""
    if at == NONE:
        return _link(m, name, LIST)
    if at & KIND != TUPLE and at & KIND != LIST:
        return _with_part(m, _link(m, name, LIST + 1), at)
    require(m[(at & ADDRESS) + LENGTH] == 2)
    items = m[(at & ADDRESS) + ITEMS]
    return _with_part(m, _with_part(m, _link(m, name, LIST + 2), m[items]), m[items + 1])


@helper
def _with_part(m: Memory, name: int, part: int) -> int:
    require(part != NONE)
    return _linked(m, name, part, False)


@helper
def _linked(m: Memory, name: int, field: int, may_be_bool: bool) -> int:
    expect(m, field < LIMIT or field == NONE or field & KIND == TEXT, ODD_NAME)
    expect(m, not (may_be_bool and 0 <= field <= 1), TRUE_OR_ONE)
    return _link(m, name, field)


@helper
def _link(m: Memory, name: int, field: int) -> int:
    table, cell = m[NAMES], mixed(mixed(0, name), field)
    while True:
        at = table + NAME_LINKS + HEADER * (cell & LINK_CELLS - 1)
        if m[at + BEFORE] == 0:
            expect(m, m[table + USED_LINKS] < MOST_LINKS, MANY_NAMES)
            m[at + BEFORE], m[at + FIELD], m[at + EXTRA] = name, field, m[table + TEXT_COUNT] + m[table + USED_LINKS]
            m[table + USED_LINKS] += 1
        if m[at + BEFORE] == name and m[at + FIELD] == field:
            return TEXT + at
        cell += 1


class Speller:
    """Spells each link of one memory once."""

    def __init__(self, m: Array, texts: tuple[str, ...]) -> None:
        self._m, self._names = m, list[Any](texts)
        self._chains: dict[int, tuple[Callable[..., Any], list[int]]] = {}

    def names(self) -> list[Total]:
        """By rank: the texts, and then the links so far. A link that ends no name gets an empty one."""
        m, names = self._m, self._names
        if not m[NAMES]:
            return names
        first = int(m[NAMES]) + NAME_LINKS
        records = m[first : first + HEADER * LINK_CELLS].reshape(-1, HEADER)
        cells = np.flatnonzero((records[:, BEFORE] != 0) & (records[:, EXTRA] >= len(names)))
        cells = cells[records[cells, EXTRA].argsort()]
        for cell, (before, field) in zip(cells.tolist(), records[cells][:, [BEFORE, FIELD]].tolist(), strict=True):
            name = names[m[(before & ADDRESS) + EXTRA]]
            spell, fields = self._chains.get(before) or (name.format, [])
            spell, fields = (partial(_spot, name), []) if field & KIND == LIST else (spell, [*fields, field])
            self._chains[TEXT + first + HEADER * cell] = spell, fields
            try:
                names.append(spell(*_values(iter(fields), m, names)))
            except IndexError:
                names.append("")
        return names


def _spot(event: str, *parts: Any) -> Spot:
    return Spot(event, parts[0] if len(parts) == 1 else parts or None)


def _values(fields: Iterator[int], m: Array, names: list[str]) -> Iterator[Any]:
    for field in fields:
        if field & KIND == TUPLE:
            yield tuple(item for _, item in zip(range(field - TUPLE), _values(fields, m, names), strict=False))
        else:
            yield field if field < LIMIT else None if field == NONE else names[m[(field & ADDRESS) + EXTRA]]
