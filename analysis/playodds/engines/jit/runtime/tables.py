"""Find an item in any collection; sets and dicts.

Constants have an index. What the script builds itself is small, and is searched item by item.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from playodds.engines.graph.policy_table import MULTIPLIER, OFFSET
from playodds.engines.jit.native import Memory, helper, lanes_equal, lanes_from, require, routine, usually
from playodds.engines.jit.runtime.comparing import equal, ranks_of
from playodds.engines.jit.runtime.heap import allocate, changing, copied, expect, header, new_header, push
from playodds.engines.jit.words import (
    ADDRESS,
    CACHED,
    CELLS,
    COUNTER,
    DEEP_CALLS,
    DEPTH,
    DICT,
    EXTRA,
    FLOAT,
    FROZEN,
    HEADER,
    INDEX,
    ITEMS,
    KIND,
    LANES,
    LENGTH,
    LIMIT,
    LIST,
    LOWEST,
    MASK,
    MOST_DEPTH,
    NEW_TEXT,
    ORDERED,
    RANK,
    SET,
    SET_ORDER,
    SORTED,
    SPAN,
    STATE_START,
    TEXT,
    THING,
    TUPLE,
    UNBOUND,
    UNHASHABLE,
    WRITABLE,
)

_OFFSET, _MULTIPLIER, _HALF = np.uint64(OFFSET), np.uint64(MULTIPLIER), np.uint64(32)
# Those of CPython's hash of a tuple
_XX_1, _XX_2, _XX_5 = (np.uint64(prime) for prime in (11400714785074694791, 14029467366897019727, 2870177450012600261))
_XX_END = _XX_5 ^ np.uint64(3527539)


@helper
def mixed(key: int, number: int) -> int:
    """As in engines/graph/policy_table.py. It makes the key of a choice, and hashes rows of words."""
    bits = (np.uint64(key) + np.uint64(number) + _OFFSET) * _MULTIPLIER
    return int(np.int64(bits ^ bits >> _HALF))


@helper
def key_of(numbers: Memory, count: int) -> int:
    key = 0
    for index in range(count):
        key = mixed(key, numbers[index])
    return key


@helper
def find(m: Memory, collection: int, item: int) -> int:
    """The position of the first equal item, or -1."""
    require((collection >= TUPLE) & (collection < FLOAT))
    at = collection & ADDRESS
    index = m[at + INDEX]
    if index == 0:
        if usually((m[at + LENGTH] <= LANES) & (item < TUPLE)):
            items, used = m[at + ITEMS], (1 << m[at + LENGTH]) - 1
            if usually(lanes_from(m, items, FLOAT) & used == 0):  # else 2.0 might be among them, and equal 2
                found = lanes_equal(m, items, item) & used
                return trailing_zeros(found) if found != 0 else -1
    elif usually((item < LIMIT) & (m[index + SPAN] > 0)):
        cell = item - m[index + LOWEST]  # beyond the span lies one more cell, which is empty
        return m[index + CELLS + np.int64(min(np.uint64(cell), np.uint64(m[index + SPAN])))]
    return _search(m, collection, item)


@helper
def find_number(m: Memory, sequence: int, number: int) -> int:
    """`find`, for a whole number in a script without floats."""
    require((sequence >= TUPLE) & (sequence < SET))
    items, length = m[(sequence & ADDRESS) + ITEMS], m[(sequence & ADDRESS) + LENGTH]
    if not usually(length <= LANES):
        return _find_number_far(m, sequence, number)
    found = lanes_equal(m, items, number) & (1 << length) - 1
    return trailing_zeros(found) if found != 0 else -1


@routine
def _find_number_far(m: Memory, sequence: int, number: int) -> int:
    at = sequence & ADDRESS
    if m[at + INDEX] != 0:
        return find(m, sequence, number)
    for first in range(0, m[at + LENGTH], LANES):
        found = lanes_equal(m, m[at + ITEMS] + first, number) & (1 << min(LANES, m[at + LENGTH] - first)) - 1
        if found != 0:
            return first + trailing_zeros(found)
    return -1


@routine
def _search(m: Memory, collection: int, item: int) -> int:
    at = collection & ADDRESS
    index, items = m[at + INDEX], m[at + ITEMS]
    code, flat = (0, 0) if item & KIND == TUPLE else (mixed(0, item), item)
    if item & KIND == TUPLE:
        for i in range(m[(item & ADDRESS) + LENGTH]):
            part = m[m[(item & ADDRESS) + ITEMS] + i]
            code, flat = mixed(code, part), max(flat, part)
    require(collection < SET or flat < THING or is_key(m, item, True))
    if index == 0 or m[index + MASK] == 0 or flat >= TUPLE:
        is_flat_tuple = item & KIND == TUPLE and flat < TUPLE
        for position in range(m[at + LENGTH]):
            other = m[items + position]
            if _equals_flat_tuple(m, other, item) if is_flat_tuple else equal(m, other, item):
                return position
        return -1
    cell = code & m[index + MASK]
    while True:
        position = m[index + CELLS + (cell & m[index + MASK])]
        if position < 0 or equal(m, m[items + position], item):
            return position
        cell += 1


@helper
def _equals_flat_tuple(m: Memory, other: int, item: int) -> bool:
    """`equal`, but quick to see a difference, as between the cards of a deck."""
    if other & KIND != TUPLE or m[(other & ADDRESS) + LENGTH] != m[(item & ADDRESS) + LENGTH]:
        return False
    theirs, ours = m[(other & ADDRESS) + ITEMS], m[(item & ADDRESS) + ITEMS]
    for i in range(m[(item & ADDRESS) + LENGTH]):
        if m[theirs + i] != m[ours + i]:
            return m[theirs + i] >= FLOAT and equal(m, other, item)
    return True


@helper
def is_key(m: Memory, word: int, with_floats: bool) -> bool:
    """Whether Python is sure to hash it."""
    return usually((word < THING) | (word & KIND == TEXT)) or _is_other_key(m, word, with_floats)


@routine
def _is_other_key(m: Memory, word: int, with_floats: bool) -> bool:
    at = word & ADDRESS
    if word & KIND != TUPLE:
        return m[at + UNHASHABLE] == 0 if word & KIND == THING else with_floats and word >= FLOAT
    m[DEPTH] += 1
    expect(m, m[DEPTH] < MOST_DEPTH, DEEP_CALLS)
    fits = True
    for i in range(m[at + LENGTH]):
        fits &= is_key(m, m[m[at + ITEMS] + i], with_floats)
    m[DEPTH] -= 1
    return fits


@helper
def cacheable(m: Memory, word: int, is_result: bool) -> None:
    """A cache would share a list between calls, and take an argument of 1.0 for 1."""
    expect(m, is_key(m, word, is_result), CACHED)


@helper
def contains(m: Memory, collection: int, item: int) -> bool:
    if usually(collection & KIND != TEXT):
        return find(m, collection, item) >= 0
    return _has_letter(m, collection, item)


@routine
def _has_letter(m: Memory, text: int, letter: int) -> bool:
    expect(m, letter & KIND == TEXT and m[(letter & ADDRESS) + LENGTH] == 1, NEW_TEXT)
    return find(m, TUPLE + (text & ADDRESS), letter) >= 0


@helper
def value_at(m: Memory, table: int, position: int) -> int:
    return m[m[(m[(table & ADDRESS) + EXTRA] & ADDRESS) + ITEMS] + position]


@helper
def get(m: Memory, table: int, key: int, default: int) -> int:
    require(table & KIND == DICT)
    position = find(m, table, key)
    return default if position < 0 else value_at(m, table, position)


@routine
def look_up(m: Memory, table: int, key: int) -> int:
    value = get(m, table, key, UNBOUND)
    require(value != UNBOUND or variety(m, table) == COUNTER)
    return 0 if value == UNBOUND else value


@routine
def member(m: Memory, owner: int, name: int) -> int:
    """An attribute of an object among the constants."""
    require((owner & KIND == THING or owner & KIND == TUPLE) and owner & ADDRESS < m[STATE_START])
    return look_up(m, m[(owner & ADDRESS) + EXTRA], name)


@helper
def values_of(m: Memory, table: int) -> int:
    require(table & KIND == DICT)
    return m[(table & ADDRESS) + EXTRA]


@helper
def variety(m: Memory, table: int) -> int:
    return m[(values_of(m, table) & ADDRESS) + EXTRA]


@routine
def new_dict(m: Memory, its_variety: int) -> int:
    at, values = new_header(m, 0, 8), new_header(m, 0, 8)
    m[at + EXTRA], m[values + EXTRA] = LIST + values, its_variety
    return DICT + at


@routine
def store(m: Memory, table: int, key: int, value: int) -> None:
    require(is_key(m, key, True))
    values, position = values_of(m, table) & ADDRESS, find(m, table, key)
    if position < 0 or value >= LIMIT or m[m[values + ITEMS] + position] >= LIMIT or values < m[WRITABLE]:
        changing(m, table & ADDRESS)
    if position < 0:
        push(m, table & ADDRESS, key)
        push(m, values, value)
    else:
        m[m[values + ITEMS] + position] = value


@helper
def new_set(m: Memory, marks: int) -> int:
    """A set is marked ORDERED while we know the order in which Python would loop over it (see `in_order`)."""
    at = new_header(m, 0, 8)
    m[at + EXTRA] = marks
    return SET + at


@helper
def is_frozen(m: Memory, collection: int) -> bool:
    return collection & KIND == SET and m[(collection & ADDRESS) + EXTRA] & FROZEN != 0


@routine
def include(m: Memory, group: int, item: int) -> None:
    require(group & KIND == SET and not is_frozen(m, group) and is_key(m, item, True))
    changing(m, group & ADDRESS)
    if find(m, group, item) < 0:
        push(m, group & ADDRESS, item)


@routine
def set_of(m: Memory, collection: int) -> int:
    at = header(collection)
    items, length = m[at + ITEMS], m[at + LENGTH]
    ranks = ranks_of(m, at) if length > LANES else 0
    if length <= LANES and lanes_from(m, items, THING) & (1 << length) - 1 == 0:
        group, count = new_set(m, 0), 0
        for i in range(length):
            m[(group & ADDRESS) + HEADER + count] = m[items + i]
            count += trailing_zeros(lanes_equal(m, items, m[items + i])) == i
        m[(group & ADDRESS) + LENGTH] = count
    elif ranks != 0:
        group = SET + _distinct(m, at, ranks)
    else:
        group = new_set(m, 0)
        for i in range(length):
            include(m, group, m[items + i])
    m[(group & ADDRESS) + EXTRA] = ORDERED * (collection < SET)
    return group


@routine
def _distinct(m: Memory, at: int, ranks: int) -> int:
    """The address of a sequence with the first item of each rank."""
    size = 2 * LANES
    while size < 2 * m[at + LENGTH]:
        size *= 2
    result, table, count = new_header(m, 0, m[at + LENGTH]), _empty_table(m, size), 0
    for i in range(m[at + LENGTH]):
        rank = m[ranks + i]
        cell = mixed(0, rank + (rank >> 32)) & size - 1
        while m[table + cell] != UNBOUND and m[table + cell] != rank:
            cell = cell + 1 & size - 1
        m[result + HEADER + count] = m[m[at + ITEMS] + i]
        count += m[table + cell] == UNBOUND
        m[table + cell] = rank
    m[result + LENGTH] = count
    return result


@routine
def sifted(m: Memory, a: int, b: int, shared: bool, like: int) -> int:
    require(a & KIND == SET and b & KIND == SET)
    at, group = a & ADDRESS, new_set(m, m[(like & ADDRESS) + EXTRA] & (FROZEN | SORTED))
    for i in range(m[at + LENGTH]):
        if (find(m, b, m[m[at + ITEMS] + i]) >= 0) == shared:
            push(m, group & ADDRESS, m[m[at + ITEMS] + i])
    return group


@helper
def common(m: Memory, a: int, b: int) -> int:
    """Of two equal items, such as 1 and 1.0, Python takes that of the smaller set."""
    swapped = m[header(b) + LENGTH] <= m[header(a) + LENGTH]
    return sifted(m, b if swapped else a, a if swapped else b, True, a)


@helper
def differing(m: Memory, a: int, b: int) -> int:
    return sifted(m, a, b, False, a)


@routine
def united(m: Memory, a: int, b: int) -> int:
    group = sifted(m, b, a, False, a)
    for i in range(m[(a & ADDRESS) + LENGTH]):
        push(m, group & ADDRESS, m[m[(a & ADDRESS) + ITEMS] + i])
    return group


@helper
def in_order(m: Memory, collection: int) -> int:
    """The address of a collection whose items are in the order of a loop in Python."""
    if usually(collection & KIND != SET):
        return header(collection)
    return _in_hash_order(m, collection & ADDRESS)


@helper
def in_some_order(m: Memory, collection: int) -> int:
    """`in_order`, where the order decides only which items are looked at. Python's order of texts may be any."""
    at = header(collection)
    is_any = collection & KIND == SET and m[at + LENGTH] > 0 and m[at + EXTRA] & SORTED == 0 and at >= m[STATE_START]
    for cell in range(m[at + ITEMS], m[at + ITEMS] + m[at + LENGTH] * is_any):
        is_any &= m[cell] & KIND == TEXT
    return at if is_any else in_order(m, collection)


@routine
def _in_hash_order(m: Memory, at: int) -> int:
    """Python loops over a set in the order of its hash table, so we fill that table as CPython does."""
    if at < m[STATE_START] or m[at + LENGTH] < 2:
        return at
    if m[at + EXTRA] & SORTED != 0:
        return in_sorted_order(m, at)
    expect(m, m[at + EXTRA] & ORDERED != 0, SET_ORDER)
    size, table = 8, _empty_table(m, 8)
    for used in range(1, m[at + LENGTH] + 1):
        _enter(m, table, size - 1, m[m[at + ITEMS] + used - 1])
        if used * 5 >= (size - 1) * 3:
            old, old_size = table, size
            while size <= used * 4:
                size *= 2
            table = _empty_table(m, size)
            for cell in range(old, old + old_size):
                if m[cell] != UNBOUND:
                    _enter(m, table, size - 1, m[cell])
    result, count = new_header(m, m[at + LENGTH], m[at + LENGTH] + 1), 0
    for cell in range(table, table + size):
        m[result + HEADER + count] = m[cell]
        count += m[cell] != UNBOUND
    return result


@routine
def in_sorted_order(m: Memory, at: int) -> int:
    if m[at + LENGTH] < 2:
        return at
    result = copied(m, at)
    items = m[result + ITEMS]
    for last in range(items + 1, items + m[at + LENGTH]):
        item, cell = m[last], last
        while cell > items and (item < m[cell - 1] if item < THING else _rank_against(m, item, m[cell - 1]) < 0):
            m[cell] = m[cell - 1]
            cell -= 1
        m[cell] = item
    return result


@routine
def _rank_against(m: Memory, a: int, b: int) -> int:
    """Below 0 if `a` comes first by `sort_key` in model/scripts/spelling.py, and 0 if they are equal."""
    expect(m, (a < LIST) & (b < LIST), SET_ORDER)
    kind, one, other = a & KIND, a & ADDRESS, b & ADDRESS
    if a < THING or kind != b & KIND:
        return a - b
    if kind != TUPLE:
        return m[one + RANK] - m[other + RANK] if kind == THING else m[one + EXTRA] - m[other + EXTRA]
    for i in range(min(m[one + LENGTH], m[other + LENGTH])):
        order = _rank_against(m, m[m[one + ITEMS] + i], m[m[other + ITEMS] + i])
        if order != 0:
            return order
    return m[one + LENGTH] - m[other + LENGTH]


@helper
def _empty_table(m: Memory, size: int) -> int:
    table = allocate(m, size)
    for cell in range(table, table + size):
        m[cell] = UNBOUND
    return table


@routine
def _hash_of_tuple(m: Memory, item: int) -> int:
    expect(m, item & KIND == TUPLE, SET_ORDER)
    at, bits = item & ADDRESS, _XX_5
    for cell in range(m[at + ITEMS], m[at + ITEMS] + m[at + LENGTH]):
        bits += np.uint64(_hash(m, m[cell])) * _XX_2
        bits = (bits << np.uint64(31) | bits >> np.uint64(33)) * _XX_1
    code = int(np.int64(bits + (np.uint64(m[at + LENGTH]) ^ _XX_END)))
    return 1546275796 if code == -1 else code


@helper
def _hash(m: Memory, item: int) -> int:
    """Only those of whole numbers, and of tuples of them, are the same in every process."""
    return _hash_of_tuple(m, item) if item >= LIMIT else -2 if item == -1 else item


@helper
def _enter(m: Memory, table: int, mask: int, item: int) -> None:
    code = _hash(m, item)
    first, perturbation = code & mask, np.uint64(code)
    while True:
        for cell in range(first, first + (10 if first + 9 <= mask else 1)):
            if m[table + cell] == UNBOUND:
                m[table + cell] = item
                return
        perturbation >>= np.uint64(5)
        first = (first * 5 + 1 + int(np.int64(perturbation))) & mask
