"""Sets, dicts and Counters that take in another collection."""

from playodds.engines.jit.native import Memory, helper, require, routine
from playodds.engines.jit.runtime.arithmetic import fitting
from playodds.engines.jit.runtime.heap import header, new_header, whole
from playodds.engines.jit.runtime.lists import copy, sliced, sort_by, unpacked
from playodds.engines.jit.runtime.tables import (
    common,
    get,
    in_order,
    include,
    is_frozen,
    set_of,
    sifted,
    store,
    value_at,
    values_of,
    variety,
)
from playodds.engines.jit.words import (
    ADDRESS,
    COUNTER,
    DICT,
    EXTRA,
    FROZEN,
    HEADER,
    ITEMS,
    KIND,
    LENGTH,
    LIST,
    NONE,
    ORDERED,
    SET,
    TUPLE,
    UNBOUND,
    WRITABLE,
)


@helper
def counts_of(m: Memory, table: int) -> int:
    require(variety(m, table) == COUNTER)
    return values_of(m, table)


@helper
def fillable(m: Memory, owner: int) -> None:
    require(owner & KIND == DICT or (owner & KIND == SET and not is_frozen(m, owner)))
    require(owner & ADDRESS >= m[WRITABLE])


@routine
def take_in(m: Memory, owner: int, item: int, amount: int) -> None:
    """One step of `update`: a member for a set, a pair for a dict, or a key whose count grows by `amount`."""
    if owner & KIND == SET:
        include(m, owner, item)
    elif variety(m, owner) == COUNTER:
        store(m, owner, item, fitting(m, whole(get(m, owner, item, 0)) + amount))
    else:
        pair = unpacked(m, item, 2)
        store(m, owner, m[pair], m[pair + 1])


@routine
def update(m: Memory, owner: int, source: int, sign: int) -> None:
    """A `sign` of -1 makes it a Counter's `subtract`."""
    is_set = owner & KIND == SET
    at = header(source) if is_set else in_order(m, source)
    for i in range(m[at + LENGTH]):
        item = m[m[at + ITEMS] + i]
        if is_set or source & KIND != DICT:
            take_in(m, owner, item, sign)
        elif variety(m, owner) == COUNTER:
            take_in(m, owner, item, sign * whole(value_at(m, source, i)))
        else:
            store(m, owner, item, value_at(m, source, i))
    if is_set and source >= SET:  # Python takes those over in another way than item by item
        m[(owner & ADDRESS) + EXTRA] &= ~ORDERED


@routine
def set_default(m: Memory, table: int, key: int, default: int) -> int:
    fillable(m, table)
    value = get(m, table, key, UNBOUND)
    if value != UNBOUND:
        return value
    store(m, table, key, default)
    return default


@routine
def most_common(m: Memory, table: int, most: int) -> int:
    counts, at = copy(m, counts_of(m, table)), table & ADDRESS
    pairs = new_header(m, m[at + LENGTH], m[at + LENGTH])
    for i in range(m[at + LENGTH]):
        pair = new_header(m, 2, 2)
        m[pair + HEADER], m[pair + HEADER + 1] = m[m[at + ITEMS] + i], whole(value_at(m, table, i))
        m[pairs + HEADER + i] = TUPLE + pair
    sort_by(m, LIST + pairs, counts, True)
    return LIST + pairs if most == NONE else sliced(m, LIST + pairs, 0, max(0, whole(most)), 1)


@helper
def frozen_set_of(m: Memory, collection: int) -> int:
    group = set_of(m, collection)
    m[(group & ADDRESS) + EXTRA] |= FROZEN
    return group


@routine
def operand_for(m: Memory, owner: int, other: int) -> int:
    """A set's methods take any collection, and its operators only sets."""
    require(owner & KIND == SET)
    return other if other & KIND == SET else set_of(m, other)


@routine
def intersected(m: Memory, owner: int, other: int) -> int:
    """Of two equal items, such as 1 and 1.0, Python takes that of a collection that is no set."""
    return common(m, owner, other) if other & KIND == SET else sifted(m, set_of(m, other), owner, True, owner)
