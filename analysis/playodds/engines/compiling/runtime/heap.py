"""Make values on the heap, and look into them."""

import math

from playodds.engines.compiling.native import Memory, bits_of, float_of, helper, require, routine, usually
from playodds.engines.compiling.words import (
    ADDRESS,
    END,
    FLOAT,
    FREE,
    FUEL,
    HEADER,
    INDEX,
    ITEMS,
    KIND,
    LENGTH,
    LIMIT,
    RESHAPED,
    ROOM,
    TEXT,
    WATCHED,
    WRITABLE,
)


@helper
def allocate(m: Memory, words: int) -> int:
    at = m[FREE]
    require(words <= m[END] - at)
    m[FREE] = at + words
    return at


@helper
def new_header(m: Memory, length: int, room: int) -> int:
    """The address of a new sequence. Its items follow the header, and are for the caller to fill in."""
    at = allocate(m, HEADER + room)
    m[at + LENGTH] = length
    m[at + ITEMS] = at + HEADER
    m[at + ROOM] = room
    m[at + INDEX] = 0
    return at


@helper
def new_float(m: Memory, number: float) -> int:
    require(not math.isnan(number))
    at = allocate(m, 1)
    m[at] = bits_of(number)
    return FLOAT + at


@helper
def as_float(m: Memory, word: int) -> float:
    if word & KIND == FLOAT:
        return float_of(m[word & ADDRESS])
    require(-(2**53) <= word <= 2**53)
    return float(word)


@helper
def whole(word: int) -> int:
    require(word < LIMIT)
    return word


@helper
def header(word: int) -> int:
    """The address of anything that has a length."""
    require((word >= TEXT) & (word < FLOAT))
    return word & ADDRESS


@helper
def burn(m: Memory, rounds: int) -> None:
    """Count rounds of a loop, so that one without end comes back to Python."""
    m[FUEL] -= rounds
    require(m[FUEL] >= 0)


@helper
def changing(m: Memory, at: int) -> None:
    """Before the collection at this address changes in length, or in more than a number."""
    if at < m[WATCHED]:
        require(at >= m[WRITABLE])
        m[RESHAPED] = 1


@helper
def push(m: Memory, at: int, item: int) -> None:
    length = m[at + LENGTH]
    if not usually(length < m[at + ROOM]):
        _make_room(m, at)
    m[m[at + ITEMS] + length] = item
    m[at + LENGTH] = length + 1


@routine
def _make_room(m: Memory, at: int) -> None:
    changing(m, at)
    room = 2 * m[at + LENGTH] + 4
    old, new = m[at + ITEMS], allocate(m, room)
    for i in range(m[at + LENGTH]):
        m[new + i] = m[old + i]
    m[at + ITEMS] = new
    m[at + ROOM] = room


@helper
def copied(m: Memory, at: int) -> int:
    """The address of a new sequence with the items of the one at this address."""
    length, items = m[at + LENGTH], m[at + ITEMS]
    new = new_header(m, length, length)
    for i in range(length):
        m[new + HEADER + i] = m[items + i]
    return new
