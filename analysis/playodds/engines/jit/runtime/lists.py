"""Lists, tuples and ranges: items, slices and methods."""

from numba.cpython.unsafe.numbers import trailing_zeros

from playodds.engines.jit.native import (
    Memory,
    bits_set,
    helper,
    lanes_equal,
    lanes_from,
    move_words,
    require,
    routine,
    usually,
)
from playodds.engines.jit.runtime.comparing import equal, ranks_of, sorts_before
from playodds.engines.jit.runtime.heap import (
    allocate,
    burn,
    changing,
    copied,
    expect,
    header,
    is_below,
    new_header,
    push,
    shrinking,
    whole,
)
from playodds.engines.jit.runtime.tables import find, in_order, is_frozen, look_up, set_of, store, values_of, variety
from playodds.engines.jit.words import (
    ADDRESS,
    CHANGED_IN_LOOP,
    DICT,
    END,
    EXTRA,
    FLOAT,
    FREE,
    FROZEN,
    FULL_HEAP,
    HEADER,
    ITEMS,
    KIND,
    LANES,
    LASTING,
    LENGTH,
    LIMIT,
    LIST,
    NEW_TEXT,
    NONE,
    ROOM,
    SET,
    SET_ORDER,
    SORTED,
    TEXT,
    TUPLE,
    UNBOUND,
    WRITABLE,
)

_MOST_RANKED = 56  # a bit for each fits a word


@helper
def _place(m: Memory, at: int, index: int) -> int:
    """The address of an item. A negative index counts from the end."""
    length = m[at + LENGTH]
    if not usually(is_below(index, length)):
        index += length
        require(is_below(index, length))
    return m[at + ITEMS] + index


@helper
def _list_at(word: int) -> int:
    require(word & KIND == LIST)
    return word & ADDRESS


@helper
def sequence_at(word: int) -> int:
    require((word >= TUPLE) & (word < SET))
    return word & ADDRESS


@helper
def length(m: Memory, collection: int) -> int:
    return m[header(collection) + LENGTH]


@helper
def stamp(m: Memory, collection: int) -> int:
    """A number that changes with the items of a set or the keys of a dict, since a removal moves them. Else -1."""
    at = collection & ADDRESS
    return m[at + ITEMS] << 32 | m[at + LENGTH] if collection >= SET else -1


@helper
def unchanged(m: Memory, collection: int, before: int) -> None:
    expect(m, before < 0 or before == stamp(m, collection), CHANGED_IN_LOOP)


@helper
def sequence_length(m: Memory, sequence: int) -> int:
    require(sequence < SET)
    return length(m, sequence)


@routine
def list_of(m: Memory, collection: int) -> int:
    return LIST + copied(m, in_order(m, collection))


@routine
def list_in_any_order(m: Memory, collection: int) -> int:
    return LIST + copied(m, header(collection))


@helper
def item(m: Memory, collection: int, index: int) -> int:
    if usually((collection >= TEXT) & (collection < SET)):
        return m[_place(m, collection & ADDRESS, index)]
    return look_up(m, collection, index)


@helper
def element(m: Memory, sequence: int, index: int) -> int:
    """`item`, where no dict is expected."""
    return m[_place(m, sequence_at(sequence), index)]


@helper
def set_element(m: Memory, sequence: int, index: int, value: int) -> None:
    at = _list_at(sequence)
    place = _place(m, at, index)
    if not usually((value < LIMIT) & (m[place] < LIMIT) & (at >= m[WRITABLE])):
        require(at >= m[WRITABLE])
        if value != m[place]:  # as it is after `+=`
            changing(m, at)
    m[place] = value


@helper
def set_item(m: Memory, collection: int, index: int, value: int) -> None:
    if usually(collection & KIND == LIST):
        set_element(m, collection, index, value)
    else:
        store(m, collection, index, value)


@helper
def unpacked(m: Memory, collection: int, length: int) -> int:
    """The address of the first item, of exactly so many."""
    at = in_order(m, collection)
    require(m[at + LENGTH] == length)
    return m[at + ITEMS]


@helper
def growing(m: Memory, sequence: int) -> int:
    """The address of a list that is about to grow."""
    at = _list_at(sequence)
    require(at >= m[WRITABLE])
    return at


@helper
def append(m: Memory, sequence: int, value: int) -> None:
    _add_to(m, growing(m, sequence), value)


@helper
def _add_to(m: Memory, at: int, value: int) -> None:
    if not usually(value < m[LASTING]):
        changing(m, at)
    push(m, at, value)


@routine
def extend(m: Memory, sequence: int, more: int) -> None:
    at, source = growing(m, sequence), in_order(m, more)
    length, added = m[at + LENGTH], m[source + LENGTH]
    if not usually((added <= LANES) & (length + added <= m[at + ROOM])):
        _extend_far(m, at, source)
        return
    items, end, highest = m[source + ITEMS], m[at + ITEMS] + length, 0
    for i in range(LANES):  # a fixed bound, so that the loop is unrolled
        if i >= added:
            break
        m[end + i] = word = m[items + i]
        highest = max(highest, word)
    m[at + LENGTH] = length + added
    if not usually(highest < m[LASTING]):
        changing(m, at)


@routine
def _extend_far(m: Memory, at: int, source: int) -> None:
    for i in range(m[source + LENGTH]):
        _add_to(m, at, m[m[source + ITEMS] + i])


@routine
def insert(m: Memory, sequence: int, index: int, value: int) -> None:
    at = growing(m, sequence)
    index = _clamped(whole(index), m[at + LENGTH], 0)
    _add_to(m, at, value)
    place = m[at + ITEMS] + index
    move_words(m, place + 1, place, m[at + LENGTH] - 1 - index)
    m[place] = value


@helper
def pop(m: Memory, sequence: int, index: int) -> int:
    at = _list_at(sequence)
    shrinking(m, at)
    place = _place(m, at, index)
    value = m[place]
    m[at + LENGTH] -= 1
    if (index == 0) & (m[at + ROOM] > 0):  # the top card of a pile: the rest stay where they are
        m[at + ITEMS], m[at + ROOM] = place + 1, m[at + ROOM] - 1
    else:
        move_words(m, place, place + 1, m[at + ITEMS] + m[at + LENGTH] - place)
    return value


@helper
def pop_any(m: Memory, collection: int) -> int:
    return pop(m, collection, -1) if usually(collection & KIND != SET) else _pop_first(m, collection)


@routine
def _pop_first(m: Memory, group: int) -> int:
    expect(m, length(m, group) < 2 or m[(group & ADDRESS) + EXTRA] & SORTED != 0, SET_ORDER)
    first = m[_place(m, in_order(m, group), 0)]
    remove(m, group, first)
    return first


@routine
def take_or(m: Memory, table: int, key: int, default: int) -> int:
    require(table & KIND == DICT and table & ADDRESS >= m[WRITABLE])
    return default if find(m, table, key) < 0 else take(m, table, key)


@routine
def take(m: Memory, collection: int, key: int) -> int:
    """`pop` for a list or a dict."""
    if collection & KIND != DICT:
        return pop(m, collection, key)
    position = find(m, collection, key)
    require(position >= 0)
    _drop(m, collection, position)
    return pop(m, values_of(m, collection), position)


@routine
def _drop(m: Memory, table: int, position: int) -> None:
    """Remove an item of a set, or a key of a dict."""
    at = table & ADDRESS
    changing(m, at)
    pop(m, LIST + at, position)
    _take_items(m, at, copied(m, at))


@helper
def _take_items(m: Memory, at: int, other: int) -> None:
    m[at + LENGTH], m[at + ITEMS], m[at + ROOM] = m[other + LENGTH], m[other + ITEMS], m[other + ROOM]


@routine
def remove(m: Memory, collection: int, value: int) -> None:
    position = find(m, collection, value)
    require(position >= 0)
    if collection & KIND == SET:
        require(not is_frozen(m, collection))
        _drop(m, collection, position)
        m[(collection & ADDRESS) + EXTRA] &= SORTED
    else:
        pop(m, collection, position)


@routine
def discard(m: Memory, group: int, value: int) -> None:
    require(group & KIND == SET and not is_frozen(m, group))
    if find(m, group, value) >= 0:
        remove(m, group, value)


@routine
def clear(m: Memory, collection: int) -> None:
    at = collection & ADDRESS
    if collection & KIND == DICT:
        clear(m, values_of(m, collection))
    if collection & KIND == DICT or (collection & KIND == SET and not is_frozen(m, collection)):
        refill(m, collection, new_header(m, 0, 8))
    else:
        changing(m, _list_at(collection))
        m[at + LENGTH] = 0


@routine
def refill(m: Memory, collection: int, source: int) -> None:
    """With the items of a new collection that nobody else holds."""
    at = collection & ADDRESS
    changing(m, at)
    _take_items(m, at, source & ADDRESS)
    if collection & KIND == SET:
        m[at + EXTRA] &= SORTED


@routine
def copy(m: Memory, collection: int) -> int:
    at = copied(m, header(collection))
    if collection & KIND == SET:
        m[at + EXTRA] = m[(collection & ADDRESS) + EXTRA] & (FROZEN | SORTED)
        return SET + at
    if collection & KIND == LIST:
        return LIST + at
    values = copied(m, values_of(m, collection) & ADDRESS)
    m[at + EXTRA], m[values + EXTRA] = LIST + values, variety(m, collection)
    return DICT + at


@helper
def position(m: Memory, sequence: int, value: int) -> int:
    found = find(m, sequence, value)
    require((found >= 0) & (sequence < SET))
    return found


@helper
def occurrences(m: Memory, sequence: int, value: int) -> int:
    at = sequence_at(sequence)
    items, length = m[at + ITEMS], m[at + LENGTH]
    if usually((length <= LANES) & (value < TUPLE)) and lanes_from(m, items, FLOAT) & (1 << length) - 1 == 0:
        return bits_set(lanes_equal(m, items, value) & (1 << length) - 1)
    return _count_equal(m, at, value)


@routine
def _count_equal(m: Memory, at: int, value: int) -> int:
    count = 0
    for i in range(m[at + LENGTH]):
        count += equal(m, m[m[at + ITEMS] + i], value)
    return count


@routine
def reverse(m: Memory, sequence: int) -> None:
    at = _list_at(sequence)
    changing(m, at)
    first, last = m[at + ITEMS], m[at + ITEMS] + m[at + LENGTH] - 1
    for i in range(m[at + LENGTH] // 2):
        m[first + i], m[last - i] = m[last - i], m[first + i]


@helper
def _are_whole(m: Memory, items: int, length: int) -> bool:
    """One by one, since a load of all lanes would wait for the item that has just been stored."""
    for i in range(LANES):
        if i >= length:
            break
        if m[items + i] >= LIMIT:
            return False
    return True


@routine
def sort(m: Memory, sequence: int) -> None:
    """A few whole numbers are sorted with no branch that depends on them."""
    at = _list_at(sequence)
    items, length = m[at + ITEMS], m[at + LENGTH]
    if not usually(length <= LANES and at >= m[WRITABLE] and _are_whole(m, items, length)):
        sort_by(m, sequence, sequence, False)
        return
    for last in range(1, LANES):
        if last >= length:
            break
        sinking = m[items + last]
        for cell in range(items + last, items, -1):
            m[cell], sinking = max(m[cell - 1], sinking), min(m[cell - 1], sinking)
        m[items] = sinking


@routine
def emptied(m: Memory, sequence: int) -> int:
    """Python's list is empty while the keys for sorting it are worked out. Returns a list of the items."""
    at = _list_at(sequence)
    changing(m, at)
    taken = copied(m, at)
    m[at + LENGTH] = m[at + ROOM] = 0
    return LIST + taken


@routine
def put_back(m: Memory, sequence: int, taken: int) -> None:
    require(m[(sequence & ADDRESS) + ROOM] == 0)  # no key has added to it
    _take_items(m, sequence & ADDRESS, taken & ADDRESS)


@routine
def sort_by(m: Memory, sequence: int, keys: int, falling: bool) -> None:
    """A stable sort, by a second list of keys or by the list itself."""
    at, free = _list_at(sequence), m[FREE]
    require(at >= m[WRITABLE])
    burn(m, m[at + LENGTH] * m[at + LENGTH] >> 4)
    ranks = ranks_of(m, keys & ADDRESS) if m[at + LENGTH] <= _MOST_RANKED else 0
    if ranks != 0:
        _sort_by_counting(m, at, ranks, -1 if falling else 1)
    else:
        _sort_by_insertion(m, at, m[(keys & ADDRESS) + ITEMS], falling)
    m[FREE] = free


@helper
def _sort_by_counting(m: Memory, at: int, ranks: int, sign: int) -> None:
    items, length, highest = m[at + ITEMS], m[at + LENGTH], 0
    before = allocate(m, length)
    for i in range(length):
        m[ranks + i] = sign * m[ranks + i] * _MOST_RANKED + i
        m[before + i], highest = m[items + i], max(highest, m[items + i])
    if highest >= LIMIT:
        changing(m, at)
    for i in range(length):
        m[items + _count_below(m, ranks, length, m[ranks + i])] = m[before + i]


@helper
def _count_below(m: Memory, ranks: int, length: int, rank: int) -> int:
    """That is an item's place in the order, and takes no branch to find."""
    others = 0
    for first in range(0, length, LANES):
        others |= lanes_from(m, ranks + first, rank) << first
    return length - bits_set(others & (1 << length) - 1)


@routine
def sorted_set_of(m: Memory, collection: int) -> int:
    """`sorted(set(collection))`, which need not build the set."""
    at = header(collection)
    seen = spread = 0  # a bit for each item, as long as all are small numbers, such as pips
    for cell in range(m[at + ITEMS], m[at + ITEMS] + m[at + LENGTH]):
        seen, spread = seen | 1 << (m[cell] & 31), spread | m[cell]
    if spread >> 5 != 0:
        return _sorted_set_of_others(m, collection)
    result = new_header(m, bits_set(seen), m[at + LENGTH])
    for cell in range(result + HEADER, result + HEADER + m[at + LENGTH]):  # some too many, which is easy to predict
        m[cell], seen = trailing_zeros(seen), seen & seen - 1
    return LIST + result


@routine
def _sorted_set_of_others(m: Memory, collection: int) -> int:
    at = collection & ADDRESS
    length, items = m[at + LENGTH], m[at + ITEMS]
    ranks = ranks_of(m, at) if length <= _MOST_RANKED else 0
    if ranks == 0:
        result = list_in_any_order(m, set_of(m, collection))
        sort(m, result)
        return result
    result, count = new_header(m, length, length) + HEADER, 0
    for cell in range(result, result + length):
        m[cell] = UNBOUND
    for i in range(length - 1, -1, -1):  # the first of equal items stays
        m[result + _count_below(m, ranks, length, m[ranks + i])] = m[items + i]
    for cell in range(result, result + length):
        m[result + count] = item = m[cell]
        count += item != UNBOUND
    m[result - HEADER + LENGTH] = count
    return LIST + result - HEADER


@routine
def _sort_by_insertion(m: Memory, at: int, ranks: int, falling: bool) -> None:
    items = m[at + ITEMS]
    for i in range(m[at + LENGTH]):
        value, rank, to = m[items + i], m[ranks + i], i
        if value >= LIMIT:
            changing(m, at)
        while to > 0:
            other = m[ranks + to - 1]
            if not sorts_before(m, other if falling else rank, rank if falling else other):
                break
            m[items + to], m[ranks + to] = m[items + to - 1], m[ranks + to - 1]
            to -= 1
        m[items + to], m[ranks + to] = value, rank


@routine
def joined(m: Memory, a: int, b: int) -> int:
    require(a & KIND == b & KIND)
    length = m[(a & ADDRESS) + LENGTH] + m[(b & ADDRESS) + LENGTH]
    at = new_header(m, 0, length)
    extend(m, LIST + at, a)
    extend(m, LIST + at, b)
    return (a & KIND) + at


@routine
def repeated(m: Memory, sequence: int, times: int) -> int:
    expect(m, whole(times) < m[END], FULL_HEAP)
    length, items = m[(sequence & ADDRESS) + LENGTH], m[(sequence & ADDRESS) + ITEMS]
    times = max(times, 0)
    at = new_header(m, length * times, length * times)
    for i in range(length):
        for turn in range(times):
            m[at + HEADER + turn * length + i] = m[items + i]
    return (sequence & KIND) + at


@helper
def _clamped(index: int, length: int, lowest: int) -> int:
    return max(index + length, lowest) if index < 0 else min(index, length + lowest)


@helper
def range_length(m: Memory, start: int, stop: int, step: int) -> int:
    require((start < LIMIT) & (stop < LIMIT) & (step < LIMIT) & (step != 0))
    return max(0, (stop - start + step + (-1 if step > 0 else 1)) // step)


@routine
def counted(m: Memory, start: int, step: int, count: int) -> int:
    """The address of a range's numbers."""
    at = new_header(m, count, count)
    for i in range(count):
        m[at + HEADER + i] = start + i * step
    return at


@routine
def sliced(m: Memory, sequence: int, start: int, stop: int, step: int) -> int:
    expect(m, TUPLE <= sequence < SET, NEW_TEXT)
    length, items = m[(sequence & ADDRESS) + LENGTH], m[(sequence & ADDRESS) + ITEMS]
    step = 1 if step == NONE else step
    lowest = -1 if step < 0 else 0
    start = (length - 1 if step < 0 else 0) if start == NONE else _clamped(whole(start), length, lowest)
    stop = (-1 if step < 0 else length) if stop == NONE else _clamped(whole(stop), length, lowest)
    count = max(0, stop - start) if step == 1 else range_length(m, start, stop, step)
    at = new_header(m, count, count)
    for i in range(count):
        m[at + HEADER + i] = m[items + start + i * step]
    return (sequence & KIND) + at


@routine
def set_slice(m: Memory, sequence: int, start: int, stop: int, values: int) -> None:
    at = _list_at(sequence)
    changing(m, at)
    start = 0 if start == NONE else _clamped(whole(start), m[at + LENGTH], 0)
    stop = m[at + LENGTH] if stop == NONE else max(start, _clamped(whole(stop), m[at + LENGTH], 0))
    middle, tail = list_of(m, values), sliced(m, sequence, stop, NONE, NONE)
    m[at + LENGTH] = start
    extend(m, sequence, middle)
    extend(m, sequence, tail)


@routine
def combinations(m: Memory, pool: int, size: int, skip: int) -> int:
    """A list of all tuples of `size` rising positions in `pool`. With a `skip` of 0, a position may repeat."""
    require(0 <= size < 1000)
    length, items = m[(pool & ADDRESS) + LENGTH], m[(pool & ADDRESS) + ITEMS]
    result, picks = new_header(m, 0, 16), new_header(m, size, size) + HEADER
    for i in range(size):
        m[picks + i] = i * skip
    moving = 0 if size == 0 or (size - 1) * skip < length else -1
    while moving >= 0:
        at = new_header(m, size, size)
        for i in range(size):
            m[at + HEADER + i] = m[items + m[picks + i]]
        push(m, result, TUPLE + at)
        moving = size - 1
        while moving >= 0 and m[picks + moving] == length - 1 - (size - 1 - moving) * skip:
            moving -= 1
        for i in range(moving if moving >= 0 else size, size):
            m[picks + i] = m[picks + i] + 1 if i == moving else m[picks + i - 1] + skip
    return LIST + result


@routine
def product(m: Memory, pools: int) -> int:
    """A list of all tuples with one item from each of the lists in `pools`."""
    size, lists = m[(pools & ADDRESS) + LENGTH], m[(pools & ADDRESS) + ITEMS]
    count = 1
    for i in range(size):
        count *= m[(m[lists + i] & ADDRESS) + LENGTH]
        expect(m, count < m[END], FULL_HEAP)
    result = new_header(m, count, count)
    for number in range(count):
        at, rest = new_header(m, size, size), number
        for i in range(size - 1, -1, -1):
            pool = m[lists + i] & ADDRESS
            m[at + HEADER + i] = m[m[pool + ITEMS] + rest % m[pool + LENGTH]]
            rest //= m[pool + LENGTH]
        m[result + HEADER + number] = TUPLE + at
    return LIST + result
