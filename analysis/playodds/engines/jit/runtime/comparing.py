"""Truth, equality and order."""

from playodds.engines.jit.native import Memory, helper, require, routine, usually
from playodds.engines.jit.runtime.heap import allocate, as_float, expect
from playodds.engines.jit.words import (
    ADDRESS,
    COPIES,
    COUNTER,
    DEEP_CALLS,
    DEPTH,
    DICT,
    EXTRA,
    FLOAT,
    IDENTITY,
    ITEMS,
    KIND,
    LENGTH,
    LIMIT,
    LIST,
    MOST_DEPTH,
    NONE,
    RANGE,
    SET,
    STATE_START,
    TEXT,
    THING,
    TUPLE,
)

_APART, _UNORDERED = 2, 3  # unequal: sets of which neither holds the other, and values that `<` refuses
_PART_BITS, _MOST_PARTS, _LOWEST_PART = 7, 8, -31  # of a tuple that has a rank
_RANK_LIMIT = 1 << _PART_BITS * _MOST_PARTS


@helper
def truth(m: Memory, word: int) -> bool:
    if word < LIMIT:
        return word != 0
    if word < TEXT:
        return word != NONE
    if word < FLOAT:
        return m[(word & ADDRESS) + LENGTH] != 0
    return m[word & ADDRESS] << 1 != 0  # all bits but the sign


@helper
def equal(m: Memory, a: int, b: int) -> bool:
    if usually((a < TUPLE) & (b < TUPLE)):
        return a == b
    return a == b or _compare(m, a, b) == 0


@helper
def less(m: Memory, a: int, b: int) -> bool:
    if usually((a < LIMIT) & (b < LIMIT)):
        return a < b
    return _order(m, a, b) < 0


@helper
def at_most(m: Memory, a: int, b: int) -> bool:
    if usually((a < LIMIT) & (b < LIMIT)):
        return a <= b
    return _order(m, a, b) <= 0


@helper
def sorts_before(m: Memory, a: int, b: int) -> bool:
    if usually((a < LIMIT) & (b < LIMIT)):
        return a < b
    order = _order(m, a, b)
    require(order != _APART)  # where some are in no order, the result depends on the method
    return order < 0


@routine
def _order(m: Memory, a: int, b: int) -> int:
    """Some values have none even where they are equal: not even None <= None."""
    order = _compare(m, a, b)
    require(order != _UNORDERED and (a < NONE or a >= TEXT) and a & KIND != RANGE and a & KIND != DICT)
    return order


@routine
def _compare(m: Memory, a: int, b: int) -> int:
    """-1 if a is the smaller, 0, 1, _APART or _UNORDERED."""
    kind = a & KIND
    if (a < LIMIT or a >= FLOAT) and (b < LIMIT or b >= FLOAT):
        left, right = as_float(m, a), as_float(m, b)
        return int(left > right) - int(left < right)
    if kind != b & KIND or kind < TEXT:
        return _UNORDERED if a != b else 0
    a, b = a & ADDRESS, b & ADDRESS
    if kind == TEXT:
        return int(m[a + EXTRA] > m[b + EXTRA]) - int(m[a + EXTRA] < m[b + EXTRA])
    if kind == SET:
        return _compare_sets(m, a, b)
    if kind == DICT:
        return 0 if _equal_dicts(m, a, b) else _UNORDERED
    if kind == RANGE and m[a + LENGTH] != m[b + LENGTH]:
        return _UNORDERED
    for i in range(min(m[a + LENGTH], m[b + LENGTH])):
        x, y = m[m[a + ITEMS] + i], m[m[b + ITEMS] + i]
        if x < LIMIT and y < LIMIT:
            if x != y:
                return _UNORDERED if kind == RANGE else -1 if x < y else 1
        elif x != y:
            m[DEPTH] += 1  # a list can hold itself
            expect(m, m[DEPTH] < MOST_DEPTH, DEEP_CALLS)
            order = _compare(m, x, y)
            m[DEPTH] -= 1
            if order != 0:
                return order
    return int(m[a + LENGTH] > m[b + LENGTH]) - int(m[a + LENGTH] < m[b + LENGTH])


@routine
def _compare_sets(m: Memory, a: int, b: int) -> int:
    shared = 0
    for i in range(m[a + LENGTH]):
        for j in range(m[b + LENGTH]):
            shared += equal(m, m[m[a + ITEMS] + i], m[m[b + ITEMS] + j])
    more, fewer = shared < m[a + LENGTH], shared < m[b + LENGTH]
    return _APART if more and fewer else int(more) - int(fewer)


@routine
def _equal_dicts(m: Memory, a: int, b: int) -> bool:
    """Two OrderedDicts are compared in order, and two Counters without their zeros. Both are left to Python."""
    ours, theirs = m[a + EXTRA] & ADDRESS, m[b + EXTRA] & ADDRESS
    if m[ours + EXTRA] == m[theirs + EXTRA] != 0:
        require(m[ours + EXTRA] == COUNTER)
        for counts in ours, theirs:
            for cell in range(m[counts + ITEMS], m[counts + ITEMS] + m[counts + LENGTH]):
                require(0 != m[cell] < LIMIT)
    m[DEPTH] += 1
    expect(m, m[DEPTH] < MOST_DEPTH, DEEP_CALLS)
    shared = 0
    for i in range(m[a + LENGTH]):
        for j in range(m[b + LENGTH]):
            if equal(m, m[m[a + ITEMS] + i], m[m[b + ITEMS] + j]):
                shared += equal(m, m[m[ours + ITEMS] + i], m[m[theirs + ITEMS] + j])
    m[DEPTH] -= 1
    return shared == m[a + LENGTH] == m[b + LENGTH]


@routine
def ranks_of(m: Memory, at: int) -> int:
    """The address of a number for each item, which compare as the items do, and leave six bits of a word free.

    That takes only numbers, only texts, or only short tuples of small numbers and texts, each in its own
    places. For other items it is 0.
    """
    items, ranks = m[at + ITEMS], allocate(m, m[at + LENGTH])
    with_texts = with_numbers = 0  # a bit for each place in the tuples
    for i in range(m[at + LENGTH]):
        item, rank = m[items + i], 0
        if -_RANK_LIMIT < item < _RANK_LIMIT and m[items] < LIMIT:
            rank = item
        elif item & KIND == TEXT == m[items] & KIND:
            rank = m[(item & ADDRESS) + EXTRA]
        elif item & KIND == TUPLE == m[items] & KIND and m[(item & ADDRESS) + LENGTH] <= _MOST_PARTS:
            parts, length, spread = m[(item & ADDRESS) + ITEMS], m[(item & ADDRESS) + LENGTH], 0
            for place in range(length):
                part = m[parts + place]
                if usually(part & KIND != TEXT):
                    digit, with_numbers = part - _LOWEST_PART, with_numbers | 1 << place
                else:
                    digit, with_texts = m[(part & ADDRESS) + EXTRA], with_texts | 1 << place
                rank, spread = (rank << _PART_BITS) + digit + 1, spread | digit | digit + 1
            if spread >> _PART_BITS | with_texts & with_numbers != 0:
                return 0
            rank <<= _PART_BITS * (_MOST_PARTS - length)
        else:
            return 0
        m[ranks + i] = rank
    return ranks


@helper
def identical(m: Memory, a: int, b: int) -> bool:
    """`a is b`. Python does not say when equal numbers, texts or tuples are the same object."""
    if usually((a == NONE) | (b == NONE)):
        return a == b
    kind = a & KIND
    if a != b:
        expect(m, kind != b & KIND or a < TUPLE or kind == LIST, IDENTITY)
    elif kind == THING:
        expect(m, m[(a & ADDRESS) + COPIES] == 0, IDENTITY)
    else:
        expect(m, kind == LIST and a & ADDRESS >= m[STATE_START], IDENTITY)
    return a == b
