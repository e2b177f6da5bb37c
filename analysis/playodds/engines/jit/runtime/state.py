"""The state: real lists, sets and dicts, which a script may name, swap and replace as it likes.

Between two calls of `play` the state is *settled*: no part of it is on the heap, is a constant that could be changed,
or is in it twice. It then has one of two FORMs:

- FLAT: each of its numbers lies at its own fixed place. Most calls keep it so. One that does more sets RESHAPED, and
  the numbers are then fetched from wherever they have got to.
- SPELLED: its collections lie in an *area*, each before those that it holds, and its lists have room to grow. It stays
  there from call to call. If a call has spoilt that order, it is copied from the first such field on; or all of it,
  to the other area.

The *shape* of a flat state is its number of parts, then a record for each: fields first, and every list before its
items. It is -1 if no state is flat. A position (see model/scripts/state.py) is written only when a host asks for it.
"""

from playodds.engines.jit.native import Memory, helper, lanes_from, move_words, require, routine, usually
from playodds.engines.jit.runtime.heap import allocate, expect
from playodds.engines.jit.runtime.tables import find, in_sorted_order, mixed
from playodds.engines.jit.words import (
    ADDRESS,
    AREA,
    AREA_FREE,
    AREA_WORDS,
    ATOM_TUPLES,
    ATOMS,
    CHOOSING,
    CODE,
    COUNTER,
    DEEP_CALLS,
    DEPTH,
    DICT,
    EXTRA,
    FIELD_COUNT,
    FIELDS,
    FLAT,
    FORM,
    FREE,
    FROZEN,
    HEADER,
    HEAP_START,
    HOME,
    INDEX,
    ITEMS,
    KIND,
    LANES,
    LASTING,
    LENGTH,
    LIMIT,
    LIST,
    LONGEST,
    MOST_DEPTH,
    NEW_TEXT,
    NONE,
    PARENT,
    PART,
    PLACE,
    PLACES,
    POSITION,
    RANGE,
    REARRANGED,
    RESHAPED,
    RESIZED,
    ROOM,
    SEAT,
    SET,
    SHAPE,
    SIZE,
    SORTED,
    STATE_START,
    SUSPECT,
    TEXT,
    THING,
    TOGETHER,
    TUPLE,
    UNBOUND,
    WATCHED,
    WIDTH,
    WRITABLE,
)
from playodds.model.scripts import spelling
from playodds.model.scripts.state import SPELLED, UNSET

_SPARE_PART = 16  # until an area is filled to one part in so many, copies go behind what is there


@helper
def set_field(m: Memory, field: int, value: int) -> None:
    if not usually((value < LIMIT) & (m[field] < LIMIT)) and value != m[field]:
        m[RESHAPED], m[SUSPECT] = REARRANGED, min(m[SUSPECT], field)
    m[field] = value


@helper
def new_state(m: Memory) -> None:
    """There is room for one only: that which `setup` makes."""
    require(m[FORM] == UNSET)
    m[FORM] = FLAT


@routine
def settle(m: Memory) -> None:
    """Unless the state is flat it stays RESIZED, since a list that has room grows unnoticed."""
    m[RESHAPED] = RESIZED
    field, end, lowest = FIELDS, FIELDS + m[FIELD_COUNT], m[AREA] if m[FORM] == SPELLED else 0
    if lowest > 0 and m[SUSPECT] > FIELDS:  # the fields before it are in order, but may reach to the end of the area
        field, lowest = m[SUSPECT], m[AREA_FREE]
    m[SUSPECT] = end
    while lowest > 0:
        if field == end:
            return
        lowest = _in_order_to(m, field, 1, lowest)
        field += lowest > 0
    found = _flat_parts(m)
    if found == 0:
        if field == FIELDS or m[AREA_FREE] - m[AREA] > m[AREA_WORDS] // _SPARE_PART:
            _change_areas(m)
            field = FIELDS
        _copy_items(m, field, field, end - field, 0)
        return
    _restore_lists(m)
    for part in range(m[m[SHAPE]]):
        record = m[SHAPE] + 1 + part * PART
        if m[record + SIZE] < 0:
            m[m[record + PLACE]] = m[found + part]


@helper
def _flat_parts(m: Memory) -> int:
    """The address of a table: for each part its number, or the address of its first item. 0 for another shape."""
    parts = m[m[SHAPE]]
    if parts < 0:
        return 0
    found = allocate(m, parts)
    for part in range(parts):
        record = m[SHAPE] + 1 + part * PART
        parent = m[record + PARENT]
        value = m[(FIELDS if parent < 0 else m[found + parent]) + m[record + POSITION]]
        if m[record + SIZE] < 0:
            if value >= LIMIT:
                return 0
        elif TUPLE <= value <= m[record + HOME] | ADDRESS and m[(value & ADDRESS) + LENGTH] == m[record + SIZE]:
            value = m[(value & ADDRESS) + ITEMS]  # a tuple will do for a list
        else:
            return 0
        m[found + part] = value
    return found


@routine
def _restore_lists(m: Memory) -> None:
    for part in range(m[m[SHAPE]]):
        record = m[SHAPE] + 1 + part * PART
        if m[record + SIZE] >= 0:
            m[m[record + PLACE]] = m[record + HOME]
            at = m[record + HOME] & ADDRESS
            m[at + LENGTH], m[at + ITEMS], m[at + ROOM] = m[record + SIZE], at + HEADER, 0
    m[RESHAPED], m[FORM] = 0, FLAT


@helper
def _all_lasting(m: Memory, items: int, count: int) -> bool:
    """A quick test for values that the state can keep as they are."""
    others = 0
    for first in range(0, count, LANES):
        others |= lanes_from(m, items + first, m[LASTING]) & (1 << min(LANES, count - first)) - 1
    return others == 0


@helper
def _is_lasting(m: Memory, word: int) -> bool:
    return word < m[LASTING] or word & KIND == TEXT or (word < LIST and m[(word & ADDRESS) + CODE] < 0)


@routine
def _in_order_to(m: Memory, items: int, count: int, lowest: int) -> int:
    """If the collections among these items, at any depth, lie in the area in their order from `lowest` on: the address
    after the last one's. Otherwise 0.
    """
    for cell in range(items, items + count):
        word = m[cell]
        if not _is_lasting(m, word):
            at = word & ADDRESS
            if not (lowest <= at < m[AREA_FREE] and m[at + ITEMS] < m[AREA_FREE]):
                return 0
            lowest = at + 1
            if not _all_lasting(m, m[at + ITEMS], m[at + LENGTH]):
                lowest = _in_order_to(m, m[at + ITEMS], m[at + LENGTH], lowest)
            if word & KIND == DICT and lowest > 0:
                lowest = _in_order_to(m, at + EXTRA, 1, lowest)
            if lowest == 0:
                return 0
    return lowest


@helper
def _change_areas(m: Memory) -> None:
    """The two lie just below the heap."""
    upper = m[HEAP_START] - m[AREA_WORDS]
    m[AREA] = m[AREA_FREE] = upper - m[AREA_WORDS] if m[AREA] == upper else upper
    m[RESHAPED], m[FORM] = RESIZED, SPELLED


@helper
def _placed(m: Memory, length: int, can_grow: bool, extra: int) -> int:
    """The address of a new collection in the area. Its items are for the caller to fill in."""
    at, room = m[AREA_FREE], 2 * length + LANES if can_grow else 0
    m[AREA_FREE] = at + HEADER + max(length, room)
    require(m[AREA_FREE] <= m[AREA] + m[AREA_WORDS])
    m[at + LENGTH], m[at + ITEMS], m[at + ROOM], m[at + INDEX], m[at + EXTRA] = length, at + HEADER, room, 0, extra
    return at


@helper
def _as_atom(m: Memory, word: int) -> int:
    """The atom that equals this tuple, if there is one."""
    atoms = m[ATOM_TUPLES] & ADDRESS
    found = find(m, m[ATOM_TUPLES], word) if m[atoms + LENGTH] > 0 else -1
    return m[m[atoms + ITEMS] + found] if found >= 0 else word


@routine
def _copy_items(m: Memory, source: int, target: int, count: int, depth: int) -> None:
    expect(m, depth < MOST_DEPTH, DEEP_CALLS)
    if _all_lasting(m, source, count):
        move_words(m, target, source, count)
        return
    for i in range(count):
        word = m[source + i]
        if word & KIND == TUPLE and word & ADDRESS >= m[HEAP_START]:
            word = _as_atom(m, word)  # so that a card is never copied again
        if not _is_lasting(m, word):
            kind, at = word & KIND, word & ADDRESS
            is_named = kind == TUPLE and at < m[STATE_START] and m[at + EXTRA] != 0
            require((kind == TUPLE and not is_named) | (kind == LIST) | (kind == SET) | (kind == DICT))
            length = m[at + LENGTH]
            new = _placed(m, length, kind == LIST, SORTED | m[at + EXTRA] & FROZEN if kind == SET else 0)
            _copy_items(m, m[at + ITEMS], new + HEADER, length, depth + 1)
            if kind == DICT:
                values = m[at + EXTRA] & ADDRESS
                require((m[values + EXTRA] == 0) | (m[values + EXTRA] == COUNTER))
                copy = _placed(m, length, False, m[values + EXTRA])
                m[new + EXTRA] = LIST + copy
                _copy_items(m, m[values + ITEMS], copy + HEADER, length, depth + 1)
            word = kind + new
        m[target + i] = word


@helper
def load(m: Memory, position: Memory, length: int) -> None:
    """Set the state and the seat, and the registers that a call leaves as they were unless it gives up."""
    m[WATCHED], m[WRITABLE] = m[HEAP_START], m[STATE_START]
    m[DEPTH] = m[CHOOSING] = m[TOGETHER] = 0
    if not usually(length == m[WIDTH]):
        _load_other(m, position, length)
        return
    if not usually(m[RESHAPED] == 0):
        _restore_lists(m)
    places = m[PLACES]
    for index in range(length):
        m[m[places + index]] = position[index]


@routine
def _load_other(m: Memory, position: Memory, length: int) -> None:
    _change_areas(m)
    m[FORM], m[SEAT] = position[0], position[length - 1]
    if m[FORM] == SPELLED:
        _read(m, position, 1, FIELDS, m[FIELD_COUNT])


@routine
def _read(m: Memory, numbers: Memory, place: int, target: int, count: int) -> int:
    """Read so many values from a place in a position on. Returns the place after them."""
    for cell in range(target, target + count):
        number = word = numbers[place]
        place += 1
        if number <= spelling.FIRST_ATOM:
            word = m[m[ATOMS] + spelling.FIRST_ATOM - number]
            require(word != UNBOUND)
        elif number < spelling.SMALLEST:
            length = word = numbers[place]
            place += 1
            if number != spelling.NEGATIVE:
                expect(m, number >= spelling.COUNTER, NEW_TEXT)
                is_set = (number == spelling.SET) | (number == spelling.FROZENSET)
                marks = SORTED | FROZEN * (number == spelling.FROZENSET) if is_set else 0
                at = _placed(m, length, number == spelling.LIST, marks)
                place = _read(m, numbers, place, at + HEADER, length)
                word = at + (SET if is_set else LIST if number == spelling.LIST else TUPLE)
                if number <= spelling.DICT:
                    values = _placed(m, length, False, COUNTER * (number == spelling.COUNTER))
                    place = _read(m, numbers, place, values + HEADER, length)
                    m[at + EXTRA], word = LIST + values, DICT + at
        m[cell] = word
    return place


@helper
def glimpse(m: Memory) -> int:
    """A quick number that equal states share: from the first number in them, and the lengths on the way to it."""
    word, key = m[FIELDS] if m[FIELD_COUNT] > 0 else 0, 0
    while TUPLE <= word < RANGE and m[(word & ADDRESS) + LENGTH] > 0:
        word, key = m[m[(word & ADDRESS) + ITEMS]], mixed(key, m[(word & ADDRESS) + LENGTH])
    return mixed(key, min(word, LIMIT))


@helper
def write_position(m: Memory, position: Memory) -> int:
    """Between two calls. It needs room for LONGEST numbers and the seat. Returns its length."""
    if not usually(m[FORM] == FLAT):
        return _write_other(m, position)
    places = m[PLACES]
    for index in range(m[WIDTH]):
        position[index] = m[m[places + index]]
    return m[WIDTH]


@routine
def _write_other(m: Memory, position: Memory) -> int:
    m[FREE] = m[HEAP_START]
    found, place = _flat_parts(m) if m[FORM] == SPELLED else 0, 0
    if found != 0:
        for part in range(m[m[SHAPE]]):
            position[place] = m[found + part]
            place += m[m[SHAPE] + 1 + part * PART + SIZE] < 0
    else:
        position[0] = m[FORM]
        place = spell(m, position, 1, FIELDS, m[FIELD_COUNT]) if m[FORM] == SPELLED else 1
        while place < m[WIDTH]:
            position[place] = 0
            place += 1
    position[place] = m[SEAT]
    return place + 1


@routine
def spell(m: Memory, numbers: Memory, place: int, source: int, count: int) -> int:
    """Write so many values from a place in a position on. Returns the place after them."""
    for cell in range(source, source + count):
        require(place + 2 <= m[LONGEST])
        word = numbers[place] = m[cell]
        if usually(spelling.SMALLEST <= word < LIMIT):
            place += 1
            continue
        kind, at = word & KIND, word & ADDRESS
        if word >= THING and kind == TUPLE and m[at + CODE] >= 0:
            at = _as_atom(m, word) & ADDRESS
        if word < spelling.SMALLEST:
            numbers[place], numbers[place + 1] = spelling.NEGATIVE, word
            place += 2
        elif word <= NONE or (word < LIST and m[at + CODE] < 0):
            numbers[place] = spelling.FIRST_ATOM if word == NONE else m[at + CODE]
            place += 1
        else:
            expect(m, kind >= TUPLE, NEW_TEXT)
            require((kind != RANGE) & (kind <= DICT))  # within a call, a state may hold anything
            length, extra = m[at + LENGTH], m[at + EXTRA]
            tag = spelling.LIST if kind == LIST else spelling.TUPLE
            if kind == SET:
                tag, at = spelling.FROZENSET if extra & FROZEN else spelling.SET, in_sorted_order(m, at)
            elif kind == DICT:
                tag = spelling.COUNTER if m[(extra & ADDRESS) + EXTRA] == COUNTER else spelling.DICT
            numbers[place], numbers[place + 1] = tag, length
            place = spell(m, numbers, place + 2, m[at + ITEMS], length)
            if kind == DICT:
                place = spell(m, numbers, place, m[(extra & ADDRESS) + ITEMS], length)
    return place
