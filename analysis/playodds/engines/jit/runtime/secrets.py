"""What the seats see, and choosing at the same time. The translator tells who sees a result by setting AUDIENCE."""

from playodds.engines.jit.native import Memory, called_through, helper, require, routine, usually
from playodds.engines.jit.runtime.heap import allocate, as_float, copied, expect, new_header
from playodds.engines.jit.runtime.lists import item, length
from playodds.engines.jit.runtime.tables import mixed, value_at
from playodds.engines.jit.runtime.turn import host_chooses, listed_options, seat_or_mover
from playodds.engines.jit.words import (
    ADDRESS,
    AUDIENCE,
    CHOICE,
    DEEP_CALLS,
    DEPTH,
    DICT,
    ENTRY,
    EVERYONE,
    FLOAT,
    HEADER,
    ITEMS,
    KIND,
    LENGTH,
    LIMIT,
    LIST,
    MOST_DEPTH,
    NONE,
    OBSERVE,
    PICK,
    PICKED,
    PICKS,
    PLAYERS,
    RANKS,
    SEAT,
    SEEN_ROLLS,
    SET,
    TOGETHER,
    TUPLE,
    UNSEEN,
    WITNESSES,
)
from playodds.model.scripts.referee import ASKED_FIRST

_FIRST_RANK = min(ASKED_FIRST.values())


@called_through(OBSERVE)
def _host_observes(m: Memory, value: int) -> None:
    """The AUDIENCE sees a roll, a choice, or what is shown."""
    raise NotImplementedError


@called_through(PICKED)
def _host_notes_pick(m: Memory, index: int) -> None:
    """Once all have chosen together, for each that had several options."""
    raise NotImplementedError


@helper
def audience(m: Memory, secret: int, seat: int) -> int:
    """Of a result that may be the secret of this seat, or of the mover."""
    require((secret == 0) | (secret == 1) | (secret == NONE))
    return 1 << seat_or_mover(m, seat) if secret == 1 else EVERYONE


@helper
def observe(m: Memory, value: int) -> None:
    if not usually(m[OBSERVE] == 0):
        _host_observes(m, value)


@helper
def _witness(m: Memory, roll: int) -> None:
    m[WITNESSES] |= m[AUDIENCE]
    for seat in range(m[PLAYERS]):
        if m[AUDIENCE] >> seat & 1 != 0:
            m[m[SEEN_ROLLS] + seat] = roll


@helper
def observe_roll(m: Memory, face: int) -> None:
    _witness(m, face)
    observe(m, face)


@routine
def observe_dice(m: Memory, dice: int) -> None:
    _witness(m, LIST + copied(m, dice & ADDRESS))  # the script may go on to keep secrets in its list
    for index in range(length(m, dice)):
        observe(m, item(m, dice, index))


@helper
def show(m: Memory, value: int, seat: int) -> None:
    m[AUDIENCE] = audience(m, int(seat != NONE), seat)
    observe(m, value)
    m[AUDIENCE] = EVERYONE


@helper
def digest(m: Memory, value: int) -> int:
    """A number that equal values share, wherever they lie."""
    return value if usually(value < TUPLE) else _digest_of_parts(m, value)


@routine
def _digest_of_parts(m: Memory, value: int) -> int:
    kind, at = value & KIND, value & ADDRESS
    if kind == FLOAT:
        number = as_float(m, value)
        return int(number) if abs(number) < LIMIT and number == int(number) else mixed(FLOAT, m[at])
    m[DEPTH] += 1
    expect(m, m[DEPTH] < MOST_DEPTH, DEEP_CALLS)
    key = kind
    for index in range(m[at + LENGTH]):
        part = digest(m, m[m[at + ITEMS] + index])
        if kind < SET:
            key = mixed(key, part)
        else:  # in any order
            key += mixed(mixed(0, part), digest(m, value_at(m, value, index)) if kind == DICT else 0)
    m[DEPTH] -= 1
    return mixed(key, m[at + LENGTH])


@helper
def in_sight(m: Memory, viewer: int) -> None:
    """Before a strategy reads what only this seat may see."""
    expect(m, viewer == m[SEAT], UNSEEN)


@helper
def in_outline(m: Memory, viewer: int, value: int) -> None:
    """Before it takes hold of that. All see the length of a list."""
    expect(m, (viewer == m[SEAT]) | (value & KIND == LIST), UNSEEN)


@routine
def all_in_outline(m: Memory, by_seat: int) -> None:
    for seat in range(length(m, by_seat)):
        in_outline(m, seat, item(m, by_seat, seat))


@routine
def choose_together(m: Memory, options: int, name: int) -> int:
    """`options` is for every seat, or a dict of them by seat."""
    is_by_seat = options & KIND == DICT
    count = m[(options & ADDRESS) + LENGTH] if is_by_seat else m[PLAYERS]
    seats, lists, picks = allocate(m, count), allocate(m, count), allocate(m, count)
    m[PICKS] = 0
    for entry in range(count):
        seat = m[m[(options & ADDRESS) + ITEMS] + entry] if is_by_seat else entry
        require(seat != NONE)
        m[seats + entry], m[picks + entry] = seat_or_mover(m, seat), 0
        m[lists + entry] = listed_options(m, value_at(m, options, entry) if is_by_seat else options)
        require(length(m, m[lists + entry]) > 0)
        if entry == 0 and not is_by_seat:
            for index in range(length(m, m[lists])):
                require(not LIST <= item(m, m[lists], index) < DICT)
        m[PICKS] += length(m, m[lists + entry]) > 1
    m[AUDIENCE] = EVERYONE
    for rank in range(_FIRST_RANK, 1):
        m[PICK] = 0
        for entry in range(count):
            size = length(m, m[lists + entry])
            if size > 1 and m[m[RANKS] + m[seats + entry]] == rank:
                m[TOGETHER], m[ENTRY], m[CHOICE] = m[TOGETHER] + 1, entry, name
                m[picks + entry] = host_chooses(m, m[lists + entry], size, m[seats + entry])
            m[PICK] += size > 1
    m[TOGETHER], chosen = 0, new_header(m, count, count)
    for entry in range(count):
        if m[PICKED] != 0 and length(m, m[lists + entry]) > 1:
            _host_notes_pick(m, m[picks + entry])
        m[chosen + HEADER + entry] = value = item(m, m[lists + entry], m[picks + entry])
        observe(m, value)
    return LIST + chosen
