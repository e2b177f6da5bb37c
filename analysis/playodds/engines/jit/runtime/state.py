"""The state: real lists, which a script may name, swap and replace as it likes.

Between two calls of `play` the state is *settled*: each of its numbers lies at its own fixed place. Most calls
keep it so. One that does more sets RESHAPED, and the numbers are then fetched from wherever they have got to.

The *shape* is its number of parts, then a record for each: fields first, and every list before its items.
"""

from playodds.engines.jit.native import Memory, helper, require, routine, usually
from playodds.engines.jit.runtime.heap import allocate
from playodds.engines.jit.words import (
    ADDRESS,
    FIELDS,
    HEADER,
    HOME,
    ITEMS,
    LENGTH,
    LIMIT,
    PARENT,
    PART,
    PLACE,
    PLACES,
    POSITION,
    RANGE,
    RESHAPED,
    ROOM,
    SHAPE,
    SIZE,
    TUPLE,
    WIDTH,
)


@helper
def set_field(m: Memory, field: int, value: int) -> None:
    if not usually((value < LIMIT) & (m[field] < LIMIT)):
        m[RESHAPED] = 1
    m[field] = value


@helper
def load(m: Memory, position: Memory) -> None:
    """Set the state and the seat."""
    if not usually(m[RESHAPED] == 0):
        _restore_lists(m)
    places = m[PLACES]
    for index in range(m[WIDTH]):
        m[m[places + index]] = position[index]


@routine
def _restore_lists(m: Memory) -> None:
    for part in range(m[m[SHAPE]]):
        record = m[SHAPE] + 1 + part * PART
        if m[record + SIZE] >= 0:
            m[m[record + PLACE]] = m[record + HOME]
            at = m[record + HOME] & ADDRESS
            m[at + LENGTH], m[at + ITEMS], m[at + ROOM] = m[record + SIZE], at + HEADER, 0
    m[RESHAPED] = 0


@routine
def settle(m: Memory) -> None:
    parts = m[m[SHAPE]]
    found = allocate(m, parts)  # for each part its number, or the address of its first item
    for part in range(parts):
        record = m[SHAPE] + 1 + part * PART
        parent = m[record + PARENT]
        value = m[(FIELDS if parent < 0 else m[found + parent]) + m[record + POSITION]]
        if m[record + SIZE] < 0:
            require(value < LIMIT)
        else:
            require(TUPLE <= value < RANGE and m[(value & ADDRESS) + LENGTH] == m[record + SIZE])
            value = m[(value & ADDRESS) + ITEMS]
        m[found + part] = value
    _restore_lists(m)
    for part in range(parts):
        record = m[SHAPE] + 1 + part * PART
        if m[record + SIZE] < 0:
            m[m[record + PLACE]] = m[found + part]
