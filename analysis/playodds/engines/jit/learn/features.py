"""What a seat sees, as features. This is the only way from a state to the network.

A feature has a key, hashed from the *path* to a value in the state, and an amount. A number gives one feature with its
size, and one for being just that number. The items of a list also count wherever they lie in it.

In a view, each number, string or the like is also a *leaf*, and so are a number's quotient and remainder by a divisor
of the rules. An option's leaves are compared with all others, so "how many of my cards have its suit" is one feature.
"""

import numpy as np

from playodds.engines.jit.learn import registers as r
from playodds.engines.jit.native import Memory, Native, called_through, helper, singles_at, uint32s_at, words_at
from playodds.engines.jit.runtime.tables import mixed
from playodds.model.scripts import spelling

_UNSEEN = 0  # the path of a value that only gives its hash
_APART = 1 << 44  # `mixed` begins by adding its two numbers, so these marks lie far apart
_FIELD, _SEAT, _MOVER, _SCORE, _LEAD, _SITE, _CHOSEN, _PIPS, _LATEST, _OPTION = range(_APART, 11 * _APART, _APART)
_VIEW, _VIEWED, _SHOWN, _OFFERED, _CANDIDATE = range(11 * _APART, 16 * _APART, _APART)
_BIAS, _ANY, _TOP, _BOTTOM, _LENGTH, _COARSE, _LEAST, _TOTAL = range(-8 * _APART, 0, _APART)
_COARSENESS = 3  # bits
_LONG = 16  # in such a list, neighbours also count together
_SHORT = 4  # a longer list of numbers may be a row of counts, and its zeros say little
_WORK = 9


@helper
def _from_seat(b: Memory, seat: int) -> int:
    """How many seats after the one that looks."""
    return seat - b[r.SEAT] + b[r.PLAYERS] * (seat < b[r.SEAT])


@helper
def _add(b: Memory, key: int, amount: int) -> None:
    cells, cell = words_at(b[r.CELLS]), key & (1 << r.CELL_BITS) - 1
    while cells[2 * cell] != key:
        if cells[2 * cell] != 0:
            cell = cell + 1 & (1 << r.CELL_BITS) - 1
        elif b[r.GROWS] != 0 and b[r.ROWS] < r.MOST_ROWS:
            cells[2 * cell], cells[2 * cell + 1] = key, b[r.ROWS]
            words_at(b[r.OF_VIEWS])[b[r.ROWS]] = b[r.IN_VIEW]
            b[r.ROWS] += 1
        else:
            return
    row, end, rows = cells[2 * cell + 1], b[r.LOGGED], uint32s_at(b[r.LOG_ROWS])
    place = words_at(b[r.PLACES])[row]
    b[r.WORK] += _WORK
    if b[r.FIRST] <= place < end and rows[place] == row:
        singles_at(b[r.LOG_AMOUNTS])[place] += np.float32(amount)
    else:
        rows[end], singles_at(b[r.LOG_AMOUNTS])[end] = row, amount
        words_at(b[r.PLACES])[row], b[r.LOGGED] = end, end + 1


@called_through(r.SEE_NUMBER)
def _see_number(b: Memory, path: int, number: int) -> None:
    """0 and 1 need no feature of their own."""
    if number != 0:
        _add(b, path, number)
        if number != 1:
            _add(b, mixed(path, number), 1)
        if number >> _COARSENESS != 0:
            _add(b, mixed(path + _COARSE, number >> _COARSENESS), 1)


@called_through(r.SEE_KEY)
def _see_key(b: Memory, key: int, amount: int) -> None:
    _add(b, key, amount)


@helper
def _note_leaf(b: Memory, path: int, value: int, amount: int) -> None:
    if b[r.LEAF_COUNT] < r.MOST_LEAVES:
        leaf = words_at(b[r.LEAVES] + 24 * b[r.LEAF_COUNT])
        leaf[0], leaf[1], leaf[2] = path, value, amount
        b[r.LEAF_COUNT] += 1


@called_through(r.SEE_LEAF)
def _see_leaf(b: Memory, path: int, value: int, amount: int) -> None:
    _note_leaf(b, path, value, amount)
    divisors, index = words_at(b[r.DIVISORS]), 0
    while value >= 0 and divisors[index // 2] != 0:
        part = value % divisors[index // 2] if index & 1 else value // divisors[index // 2]
        index += 1
        _note_leaf(b, mixed(path - _APART, index), part, amount)
        _see_key(b, mixed(mixed(path - _APART, index), part), amount)


@helper
def _see_value(b: Memory, at: int, path: int, part: int) -> int:
    """The value that is spelled at a machine address. Returns the address after it."""
    number = words_at(at)[0]
    if number < spelling.SMALLEST:
        return _see_other(b, at, path, part)
    if number != 0 and path != _UNSEEN:
        _see_number(b, path, number)
    if b[r.IN_VIEW] != 0 and path != _UNSEEN:
        _see_leaf(b, path, number, 1)
    b[r.DIGEST] = number
    return at + 8


@helper
def _see_numbers(b: Memory, at: int, path: int, length: int) -> None:
    """The least and the sum of a list, if it has only numbers."""
    least, total = words_at(at)[0], 0
    for index in range(length):
        least, total = min(least, words_at(at)[index]), total + words_at(at)[index]
    if least >= spelling.SMALLEST:
        _see_number(b, mixed(path, _LEAST), least)
        _see_number(b, mixed(path, _TOTAL), total)


@called_through(r.SEE)
def _see_other(b: Memory, at: int, path: int, part: int) -> int:
    """`part` is the value's place among the MANNERS."""
    tag, length = words_at(at)[0], words_at(at)[1]
    if tag <= spelling.FIRST_ATOM and words_at(b[r.ATOMS])[spelling.FIRST_ATOM - tag] != 0:
        _see_other(b, words_at(b[r.ATOMS])[spelling.FIRST_ATOM - tag], path, part)
        return at + 8
    if tag <= spelling.FIRST_ATOM or tag == spelling.NEGATIVE:
        if path != _UNSEEN:
            _see_key(b, mixed(path, tag), length if tag == spelling.NEGATIVE else 1)
        b[r.DIGEST] = length if tag == spelling.NEGATIVE else tag
        if b[r.IN_VIEW] != 0 and path != _UNSEEN:
            _see_leaf(b, path, b[r.DIGEST], 1)
        return at + 8 + 8 * (tag == spelling.NEGATIVE)
    at += 16
    manner, inner = words_at(b[r.MANNERS])[part], part + (part % r.DEPTHS < r.DEPTHS - 1)
    is_table, keys = spelling.COUNTER <= tag <= spelling.DICT, b[r.KEY_COUNT]
    is_pile, by_seat = manner == r.PILE and not is_table, manner == r.BY_SEAT and length == b[r.PLAYERS]
    if is_table:
        b[r.KEY_COUNT] += length
        for index in range(length):
            at = _see_value(b, at, _UNSEEN, inner)
            words_at(b[r.KEYS])[keys + index] = b[r.DIGEST]
    if manner == r.PILE and path != _UNSEEN:
        _see_number(b, mixed(path, _LENGTH), length)
    if manner == r.BY_PLACE and path != _UNSEEN and length > 2:
        _see_numbers(b, at, path, length)
    digest = previous = alike = 0
    is_row = not is_pile and not is_table and (b[r.IN_VIEW] == 0 or length > _SHORT)
    for index in range(length):
        if is_row and words_at(at)[0] == 0:  # most of a long row of counts
            at += 8
            digest += digest
            continue
        if is_row and b[r.IN_VIEW] != 0 and path != _UNSEEN and words_at(at)[0] > 0:
            _see_leaf(b, mixed(path, _ANY), index, words_at(at)[0])
        place = words_at(b[r.KEYS])[keys + index] if is_table else _ANY if is_pile else index
        if by_seat:
            place = _from_seat(b, index)
        if is_pile and path != _UNSEEN and (index == 0 or index == length - 1):
            _see_value(b, at, mixed(path, _TOP if index == length - 1 else _BOTTOM), inner)
        is_plain = not spelling.FIRST_ATOM < words_at(at)[0] < spelling.SMALLEST
        at = _see_value(b, at, mixed(path, place) * (path != _UNSEEN), inner)
        item = b[r.DIGEST]
        if path != _UNSEEN and (is_pile or (is_plain and not by_seat)):
            # Wherever it lies, but as the first, second, ... of equal neighbours
            alike, previous = (alike + 1) * (item == previous), item
            _see_key(b, mixed(path + (1 + alike) * _APART, item), 1)
        if path != _UNSEEN and length >= _LONG and not is_pile and words_at(at)[-1] == item > 0:
            _see_key(b, mixed(path + _COARSE, index >> _COARSENESS), item)
        digest = mixed(digest, item)
    b[r.DIGEST], b[r.KEY_COUNT] = digest, keys
    return at


@called_through(r.SEE_POSITION)
def see_position(b: Memory) -> None:
    """All of where the probe has stopped, counted from SEAT. The features are logged from FIRST on."""
    b[r.LOGGED], b[r.KEY_COUNT], b[r.IN_VIEW] = b[r.FIRST], 0, 0
    seat, players, at = b[r.SEAT], b[r.PLAYERS], b[r.STATE]
    _see_key(b, _BIAS, 1)
    _see_key(b, mixed(_SEAT, seat if b[r.IS_SET_UP] else -1), 1)
    for field in range(b[r.FIELDS] * b[r.IS_SET_UP]):
        at = _see_value(b, at, mixed(_FIELD, field), field * r.DEPTHS)
    if b[r.HAS_SCORES] != 0:
        for other in range(players):
            place = _from_seat(b, other)
            _see_key(b, mixed(_SCORE, place), words_at(b[r.POINTS])[other])
            if place > 0:
                _see_key(b, mixed(_LEAD, place), words_at(b[r.POINTS])[other] - words_at(b[r.POINTS])[seat])
    if b[r.STOP] >= r.GUESSED:  # what the call has brought so far may be in no field
        _see_key(b, mixed(_SITE, b[r.SITE]), 1)
        _see_key(b, mixed(_MOVER, _from_seat(b, b[r.MOVER])), 1)
        _see_key(b, mixed(_CHOSEN, b[r.CHOSEN]), 1)
        _see_number(b, mixed(_PIPS, 0), b[r.PIPS])
        _see_number(b, mixed(_PIPS, 1), b[r.CHOICES])
        _see_other(b, b[r.LATEST], mixed(_LATEST, 0), (b[r.FIELDS] + 1) * r.DEPTHS)


@helper
def see_option(b: Memory, at: int) -> int:
    """Log one more thing, the option that is spelled at this address. Returns the address of the next."""
    return _see_value(b, at, mixed(_OPTION, 0), b[r.FIELDS] * r.DEPTHS)


@helper
def _spelled_out(b: Memory, at: int) -> int:
    """The address of a value's own spelling, if it is an atom that has one."""
    code = words_at(at)[0]
    own = words_at(b[r.ATOMS])[spelling.FIRST_ATOM - code] if code <= spelling.FIRST_ATOM else 0
    return own if own != 0 else at


@helper
def _see_length(b: Memory, at: int, path: int) -> None:
    """All that can be seen of a secret."""
    if words_at(at)[0] == spelling.LIST:
        _see_number(b, mixed(path, _LENGTH), words_at(at)[1])


@helper
def _see_private(b: Memory, at: int, path: int, part: int) -> None:
    at = _spelled_out(b, at)
    if not (spelling.TUPLE <= words_at(at)[0] <= spelling.LIST and words_at(at)[1] == b[r.PLAYERS]):
        return  # within a call, a field may hold anything
    at += 16
    for seat in range(b[r.PLAYERS]):
        if seat != b[r.SEAT]:
            _see_length(b, at, mixed(path, _from_seat(b, seat)))
        at = _see_value(b, at, mixed(path, 0) * (seat == b[r.SEAT]), part + 1)


@helper
def _is_shown(b: Memory, place: int) -> bool:
    return words_at(b[r.SHOWN])[place] >> b[r.SEAT] & 1 != 0


@helper
def _see_shown(b: Memory) -> None:
    """The last MOST_SHOWN values that SEAT has seen in the call, in any order, in their own, and the very last."""
    shown, count, place = words_at(b[r.SHOWN]), 0, 0
    while place < b[r.SHOWN_LENGTH]:
        count, place = count + _is_shown(b, place), place + 2 + shown[place + 1]
    index, place, part = min(0, r.MOST_SHOWN - count), 0, (b[r.FIELDS] + 1) * r.DEPTHS
    count = min(count, r.MOST_SHOWN)
    _see_key(b, mixed(mixed(_SHOWN, _LENGTH), count), 1)
    while place < b[r.SHOWN_LENGTH]:
        if _is_shown(b, place):
            index += 1
            for way in range(2 * (index > 0) + (index == count)):
                _see_value(b, b[r.SHOWN] + 8 * (place + 2), mixed(_SHOWN, index if way == 1 else -way), part)
        place += 2 + shown[place + 1]


@helper
def _name(b: Memory) -> int:
    """Of the choice. The rest of its site may give away that another seat had only one option."""
    return b[r.SITE] // (r.LAST_SITE + 1)


@helper
def see_view(b: Memory) -> int:
    """What SEAT sees at a MIXED choice, logged from FIRST on. No feature is one of `see_position`. Returns a hash."""
    b[r.LOGGED], b[r.KEY_COUNT], b[r.IN_VIEW], b[r.LEAF_COUNT] = b[r.FIRST], 0, 1, 0
    _see_key(b, mixed(mixed(_VIEW, _SITE), _name(b)), 1)
    _see_key(b, mixed(mixed(_VIEW, _SEAT), b[r.SEAT]), 1)
    _see_key(b, mixed(mixed(_VIEW, _MOVER), _from_seat(b, b[r.MOVER])), 1)
    for seat in range(b[r.PLAYERS]):
        _see_number(b, mixed(mixed(_VIEW, _SCORE), _from_seat(b, seat)), words_at(b[r.POINTS])[seat])
    if b[r.HAS_SECRETS] == 0:
        _see_key(b, mixed(mixed(_VIEW, _CHOSEN), b[r.CHOSEN]), 1)
        _see_other(b, b[r.LATEST], mixed(_VIEW, _LATEST), (b[r.FIELDS] + 1) * r.DEPTHS)
    at = b[r.STATE]
    for field in range(b[r.FIELDS]):
        mark, path = words_at(b[r.MARKS])[field], mixed(_VIEWED, field)
        if mark == r.PRIVATE:
            _see_private(b, at, path, field * r.DEPTHS)
        elif mark == r.HIDDEN:
            _see_length(b, at, path)
        at = _see_value(b, at, path * (mark == r.UNMARKED), field * r.DEPTHS)
    _see_shown(b)
    at = b[r.OPTIONS]
    for _ in range(min(b[r.COUNT], _LONG)):
        at = _see_value(b, at, mixed(_OFFERED, _name(b)), b[r.FIELDS] * r.DEPTHS)
    b[r.LEAF_COUNT] = min(b[r.LEAF_COUNT], r.MOST_LEAVES - _LONG)  # which leaves room for an option's
    key = 0
    for place in range(b[r.FIRST], b[r.LOGGED]):
        key = mixed(key + uint32s_at(b[r.LOG_ROWS])[place], int(singles_at(b[r.LOG_AMOUNTS])[place]) * _APART)
    return key


@helper
def see_option_in_view(b: Memory, at: int, key: int) -> int:
    """Like `see_option`, with how often each of its leaves is found along each path of the view. In a small game,
    the `key` of just this option in just this view gets a row too."""
    seen, leaves, grows = b[r.LEAF_COUNT], words_at(b[r.LEAVES]), b[r.GROWS]
    b[r.GROWS] = grows * (b[r.ROWS] < r.FEW_ROWS)
    _see_key(b, key, 1)
    b[r.GROWS] = grows
    at = _see_value(b, at, mixed(_CANDIDATE, _name(b)), b[r.FIELDS] * r.DEPTHS)
    for own in range(3 * seen, 3 * b[r.LEAF_COUNT], 3):
        for other in range(0, 3 * seen, 3):
            if leaves[own + 1] == leaves[other + 1]:
                _see_key(b, mixed(leaves[own], leaves[other]), leaves[other + 2])
        b[r.WORK] += seen
    b[r.LEAF_COUNT] = seen
    return at


ROUTINES = {
    r.SEE_LEAF: Native(_see_leaf),
    r.SEE: Native(_see_other),
    r.SEE_NUMBER: Native(_see_number),
    r.SEE_KEY: Native(_see_key),
    r.SEE_POSITION: Native(see_position),
}
