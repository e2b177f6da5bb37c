"""The names of events that f-strings make. Compiled code only numbers them, and Python spells them afterwards.

A name is a chain: a template, followed by its fields. Each link is a record in a hash table, and passes for a TEXT
whose rank follows those of the constants. A tuple among the fields is TUPLE plus its length, then its items.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from playodds.engines.jit.native import Memory, helper, routine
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


def names_made(m: Array, texts: tuple[str, ...]) -> list[str]:
    """By rank, after `texts`. A link that ends no name gets an empty one."""
    if not m[NAMES]:
        return []
    first = int(m[NAMES]) + NAME_LINKS
    records = m[first : first + HEADER * LINK_CELLS].reshape(-1, HEADER)
    cells = np.flatnonzero(records[:, BEFORE])
    cells = cells[records[cells, EXTRA].argsort()]
    chains: dict[int, tuple[str, list[int]]] = {}
    names = []
    for cell, (before, field) in zip(cells.tolist(), records[cells][:, [BEFORE, FIELD]].tolist(), strict=True):
        template, fields = chains.get(before) or (texts[m[(before & ADDRESS) + EXTRA]], [])
        chains[TEXT + first + HEADER * cell] = template, (fields := [*fields, field])
        try:
            names.append(template.format(*(fields if max(fields) < LIMIT else _values(iter(fields), m, texts))))
        except IndexError:
            names.append("")
    return names


def _values(fields: Iterator[int], m: Array, texts: tuple[str, ...]) -> Iterator[Any]:
    for field in fields:
        if field & KIND == TUPLE:
            yield tuple(item for _, item in zip(range(field - TUPLE), _values(fields, m, texts), strict=False))
        else:
            yield field if field < LIMIT else None if field == NONE else texts[m[(field & ADDRESS) + EXTRA]]
