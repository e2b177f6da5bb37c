"""Make values on the heap, and look into them."""

import math

import numpy as np

from playodds.engines.jit.native import Memory, bits_of, float_of, helper, require, routine, usually
from playodds.engines.jit.words import (
    ADDRESS,
    END,
    FLOAT,
    FREE,
    FUEL,
    FULL_HEAP,
    HEADER,
    INDEX,
    ITEMS,
    KIND,
    LARGE_NUMBER,
    LENGTH,
    LIMIT,
    LOOKALIKES,
    MANY_ROUNDS,
    NEW_TEXT,
    ODD_FLOAT,
    OTHER,
    REARRANGED,
    REASON,
    RESHAPED,
    RESIZED,
    ROOM,
    SUSPECT,
    TEXT,
    TRUE_OR_ONE,
    WATCHED,
    WRITABLE,
)


@helper
def expect(m: Memory, condition: bool, reason: int) -> None:
    """`require`, where Python may well go on, so that the user is told why."""
    if not usually(condition):
        m[REASON] = reason
        require(False)


@helper
def no_bool(m: Memory, doubt: int) -> None:
    """Where a 0 or a 1 must be a number. `doubt` is that of its Word."""
    expect(m, m[LOOKALIKES] & doubt == 0, TRUE_OR_ONE)


@helper
def allocate(m: Memory, words: int) -> int:
    at = m[FREE] & ADDRESS  # which it is anyway, but so LLVM can drop every test of the new value's kind
    expect(m, words <= m[END] - at, FULL_HEAP)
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
    expect(m, not math.isnan(number), ODD_FLOAT)
    at = allocate(m, 1)
    m[at] = bits_of(number)
    return FLOAT + at


@helper
def as_float(m: Memory, word: int) -> float:
    if np.uint64(word + 2**53) <= np.uint64(2**54):
        return float(word)
    expect(m, word & KIND == FLOAT, LARGE_NUMBER if word < LIMIT else NEW_TEXT if word & KIND == TEXT else OTHER)
    return float_of(m[word & ADDRESS])


@helper
def whole(word: int) -> int:
    require(word < LIMIT)
    return word


@helper
def is_below(index: int, count: int) -> bool:
    """`0 <= index < count`, in one comparison."""
    return bool(np.uint64(index) < np.uint64(count))


@helper
def header(word: int) -> int:
    """The address of anything that has a length."""
    require((word >= TEXT) & (word < FLOAT))
    return word & ADDRESS


@helper
def burn(m: Memory, rounds: int) -> None:
    """Count rounds of a loop, so that one without end comes back to Python."""
    m[FUEL] -= rounds
    expect(m, m[FUEL] >= 0, MANY_ROUNDS)


@helper
def changing(m: Memory, at: int) -> None:
    """Before the collection at this address changes in length, or in more than a number."""
    if at < m[WATCHED]:
        require(at >= m[WRITABLE])
        m[RESHAPED], m[SUSPECT] = REARRANGED, 0


@helper
def shrinking(m: Memory, at: int) -> None:
    """`changing`, for a list that only loses items."""
    if at < m[WATCHED]:
        require(at >= m[WRITABLE])
        m[RESHAPED] |= RESIZED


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
