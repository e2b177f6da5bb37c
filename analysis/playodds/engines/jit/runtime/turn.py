"""One call of `play`, and the methods of `turn`, as model/scripts/referee.py has them. The host rolls the dice."""

import math

from playodds.engines.jit.native import Memory, bits_of, call, called_through, helper, require, routine, usually
from playodds.engines.jit.runtime.comparing import equal, less
from playodds.engines.jit.runtime.dice import random_below
from playodds.engines.jit.runtime.heap import as_float, burn, changing, expect, header, is_below, new_header
from playodds.engines.jit.runtime.lists import list_in_any_order, pop, sort
from playodds.engines.jit.runtime.names import placed
from playodds.engines.jit.runtime.state import settle
from playodds.engines.jit.runtime.tables import find
from playodds.engines.jit.words import (
    ADDRESS,
    AGAIN,
    ARGUMENTS,
    AT_RANDOM,
    CALLS,
    CHOICE,
    CHOOSE,
    CHOOSING,
    COUNT,
    DEEP_CALLS,
    DEPTH,
    DICT,
    DRAW,
    EXTRA,
    FLAT,
    FORM,
    FREE,
    FUEL,
    FUEL_PER_CALL,
    GRANTED,
    HEADER,
    HEAP_START,
    ITEMS,
    KIND,
    LENGTH,
    LIMIT,
    LIST,
    MOST_DEPTH,
    NEXT,
    NONE,
    PARTNERS,
    PLAY,
    PLAYERS,
    PRIVATE,
    QUIET,
    RANGE,
    REARRANGED,
    RESHAPED,
    ROLL,
    ROLL_MANY,
    ROLLED,
    SEAT,
    SEEN_ROLLS,
    SET,
    SETUP,
    STATE_START,
    STEPS,
    STRATEGIES,
    TEXT,
    THE_STATE,
    TUPLE,
    TURNS,
    WATCHED,
    WINNERS,
    WITNESSES,
    WRITABLE,
)
from playodds.model.scripts.referee import MOST_DICE, MOST_ROLLS_IN_A_CALL, QUIET_TURNS
from playodds.model.scripts.state import UNSET
from playodds.model.sides import BY_LOSING
from playodds.model.weights import FEW_BITS, LARGEST_RESIDUE, SMALLEST_RESIDUE

_NEARLY_FULL = FUEL_PER_CALL - 100_000  # calls that follow at once share their fuel
_LAST_BITS = (1 << 53 - FEW_BITS) - 1


@called_through(ROLL)
def _host_rolls(m: Memory, sides: int, faces: int) -> int:
    """The index of a face. `faces` is a sequence, or 0 for a plain die."""
    raise NotImplementedError


@called_through(ROLL_MANY)
def _host_rolls_many(m: Memory, dice: int, sides: int, faces: int) -> None:
    """Fill the list at the address `dice` with rising indices of faces. The first of equal faces stands for all."""
    raise NotImplementedError


@called_through(DRAW)
def _host_draws(m: Memory, weights: int) -> int:
    """An index into the sequence at this address."""
    raise NotImplementedError


@called_through(CHOOSE)
def host_chooses(m: Memory, options: int, count: int, seat: int) -> int:
    """The index of one of two or more options."""
    raise NotImplementedError


@called_through(COUNT)
def _host_counts(m: Memory, total: int, amount: int) -> None:
    """Add to one of `Translation.totals`: the seconds, each seat's score, then an event for each text."""
    raise NotImplementedError


@helper
def _rolls(m: Memory, sides: int, faces: int) -> int:
    if m[AT_RANDOM] == 0:
        return _host_rolls(m, sides, faces)
    m[STEPS] += 1
    return random_below(m, sides)


@helper
def begin_call(m: Memory) -> None:
    m[FREE] = m[HEAP_START]
    m[FUEL] = FUEL_PER_CALL
    m[ROLLED] = NONE
    m[AGAIN] = m[WITNESSES] = 0
    m[NEXT] = m[WINNERS] = -1


@helper
def play(m: Memory) -> None:
    """Afterwards WINNERS is set, or else the state is settled, SEAT moves next and AGAIN says if the turn goes on."""
    begin_call(m)
    if not usually(m[FORM] != UNSET):
        _set_up(m)
        return
    require(call(m, PLAY) == NONE)
    if not usually(m[WINNERS] < 0):
        m[AGAIN] = 0
        if m[m[STRATEGIES] + m[PLAYERS]] != 0:
            score_all(m, call(m, m[m[STRATEGIES] + m[PLAYERS]]))
        return
    if not usually(m[RESHAPED] == 0):
        if m[PRIVATE] != 0:
            _require_by_seat(m)
        if m[RESHAPED] == REARRANGED or m[FORM] == FLAT:
            settle(m)
    _pass_on(m)


@helper
def _pass_on(m: Memory) -> None:
    if usually(m[NEXT] < 0):
        following = m[SEAT] + 1 - m[AGAIN]
        m[SEAT] = following if following < m[PLAYERS] else 0
    else:
        require(m[AGAIN] == 0)
        m[SEAT] = m[NEXT]


@helper
def count_call(m: Memory) -> None:
    """For the simulator, after one that has not ended the game."""
    again, steps = m[AGAIN], m[STEPS]
    require(steps <= MOST_ROLLS_IN_A_CALL)
    m[TURNS] += 1 - again
    m[CALLS] = m[CALLS] + 1 & -again
    m[QUIET] = (m[QUIET] + 1 - again) * (steps == 0)


@helper
def goes_on(m: Memory) -> bool:
    """At the end of a call: begin the next at once, if the simulator would do nothing in between but count."""
    if not (usually(m[GRANTED] > 0) and usually(m[WINNERS] < 0) and usually(m[RESHAPED] == 0)):
        return False
    if not (usually(m[QUIET] < QUIET_TURNS - 1) and usually(m[FUEL] > _NEARLY_FULL)):
        return False
    _pass_on(m)
    count_call(m)
    m[GRANTED] -= 1
    m[FREE], m[ROLLED], m[NEXT] = m[HEAP_START], NONE, -1
    m[AGAIN] = m[WITNESSES] = m[STEPS] = 0
    return True


@routine
def _require_by_seat(m: Memory) -> None:
    at = m[PRIVATE] & ADDRESS
    for cell in range(m[at + ITEMS], m[at + ITEMS] + m[at + LENGTH]):
        require(TUPLE <= m[m[cell]] < RANGE and m[(m[m[cell]] & ADDRESS) + LENGTH] == m[PLAYERS])


@routine
def _set_up(m: Memory) -> None:
    require(call(m, m[SETUP]) == THE_STATE and m[WINNERS] < 0 and m[AGAIN] == 0)
    settle(m)
    m[SEAT], m[AGAIN] = max(m[NEXT], 0), 1


@helper
def call_again(m: Memory, slot: int) -> int:
    """Call a function of the script from within itself."""
    m[DEPTH] += 1
    burn(m, 1)
    expect(m, m[DEPTH] < MOST_DEPTH, DEEP_CALLS)
    result = call(m, slot)
    m[DEPTH] -= 1
    return result


@helper
def _listed(m: Memory, collection: int) -> int:
    return collection if usually((collection >= TUPLE) & (collection < SET)) else _sorted_set(m, collection)


@routine
def _sorted_set(m: Memory, group: int) -> int:
    require(group & KIND == SET)
    items = list_in_any_order(m, group)
    sort(m, items)
    return items


@helper
def roll_pips(m: Memory, sides: int) -> int:
    require(sides > 0)
    m[ROLLED] = pips = _rolls(m, sides, 0) + 1
    return pips


@helper
def _faces(m: Memory, die: int) -> int:
    faces = TUPLE + (die & ADDRESS) if die & KIND == TEXT else _listed(m, die)
    require(m[(faces & ADDRESS) + LENGTH] > 0)
    return faces


@helper
def roll(m: Memory, die: int, among_floats: bool) -> int:
    if die < LIMIT:
        return roll_pips(m, die)
    faces = _faces(m, die)
    at = faces & ADDRESS
    face = m[m[at + ITEMS] + _rolls(m, m[at + LENGTH], faces)]
    if among_floats or face >= TUPLE:  # the first of equal faces stands for all
        face = m[m[at + ITEMS] + find(m, faces, face)]
    m[ROLLED] = face
    return face


@routine
def roll_many(m: Memory, count: int, die: int) -> int:
    require(0 <= count <= MOST_DICE and die > 0)
    faces, at = 0 if die < LIMIT else _faces(m, die), new_header(m, count, count + 4)
    if count > 0:
        _host_rolls_many(m, at, die if faces == 0 else m[(faces & ADDRESS) + LENGTH], faces)
    for cell in range(at + HEADER, at + HEADER + count):
        m[cell] = m[cell] + 1 if faces == 0 else m[m[(faces & ADDRESS) + ITEMS] + m[cell]]
    m[ROLLED] = LIST + at
    return LIST + at


@routine
def _take(m: Memory, pile: int) -> int:
    at = pile & ADDRESS
    require(pile & KIND == LIST and m[at + LENGTH] > 0)
    return pop(m, pile, find(m, pile, m[m[at + ITEMS] + _rolls(m, m[at + LENGTH], pile)]))


@helper
def deal(m: Memory, pile: int) -> int:
    m[ROLLED] = item = _take(m, pile)
    return item


@routine
def shuffle(m: Memory, items: int) -> None:
    require(items & KIND == LIST)
    at = items & ADDRESS
    require(at >= m[WRITABLE])
    first, length, highest = m[at + ITEMS], m[at + LENGTH], 0
    left = new_header(m, length, length)
    for i in range(length):
        m[left + HEADER + i] = item = m[first + i]
        highest = max(highest, item)
    if not usually(highest < TUPLE):
        changing(m, at)
    for cell in range(first, first + length):
        m[cell] = _take_plain(m, left) if usually(highest < TUPLE) else _take(m, LIST + left)


@helper
def _take_plain(m: Memory, at: int) -> int:
    """`_take` for a new list in which equal items are equal words. No branch depends on the luck."""
    item, is_past = m[at + HEADER + _rolls(m, m[at + LENGTH], LIST + at)], 0
    m[at + LENGTH] -= 1
    for cell in range(at + HEADER, at + HEADER + m[at + LENGTH]):
        is_past |= m[cell] == item
        m[cell] = m[cell + is_past]
    return item


@helper
def draw(m: Memory, weights: int) -> int:
    require((weights >= TUPLE) & (weights < SET))
    m[ROLLED] = index = _host_draws(m, weights & ADDRESS)
    return index


@helper
def _seat(m: Memory, seat: int) -> int:
    require(is_below(seat, m[PLAYERS]))
    return seat


@helper
def seat_or_mover(m: Memory, seat: int) -> int:
    return m[SEAT] if seat == NONE else _seat(m, seat)


@helper
def listed_options(m: Memory, options: int) -> int:
    return LIST + (options & ADDRESS) if options & KIND == DICT else _listed(m, options)


@helper
def choose(m: Memory, options: int, seat: int, name: int) -> int:
    options, seat = listed_options(m, options), seat_or_mover(m, seat)
    at = options & ADDRESS
    if m[at + LENGTH] == 1:
        return m[m[at + ITEMS]]
    require(m[at + LENGTH] > 1)
    if m[AT_RANDOM] >> seat & 1 != 0:
        m[STEPS] += 1
        index = random_below(m, m[at + LENGTH])
    else:
        m[CHOICE] = name
        index = host_chooses(m, options, m[at + LENGTH], seat)
    return m[m[at + ITEMS] + index]


@routine
def ask_strategy(m: Memory, options: int, seat: int) -> int:
    """The index of the option that the seat's function picks."""
    mover, rolled = m[SEAT], m[ROLLED]
    if m[SEEN_ROLLS] != 0:
        m[ROLLED] = m[m[SEEN_ROLLS] + seat] if m[WITNESSES] >> seat & 1 != 0 else NONE
    m[WRITABLE] = m[WATCHED] = m[FREE]
    m[SEAT], m[CHOOSING] = seat, 1
    m[ARGUMENTS] = list_in_any_order(m, options)
    index = find(m, options, call(m, m[m[STRATEGIES] + seat]))
    require(index >= 0)
    m[SEAT], m[ROLLED], m[CHOOSING] = mover, rolled, 0
    m[WRITABLE], m[WATCHED] = m[STATE_START], m[HEAP_START]
    return index


@helper
def pass_to(m: Memory, seat: int) -> None:
    m[NEXT] = _seat(m, seat)


@helper
def count(m: Memory, name: int, amount: int) -> None:
    require((name & KIND == TEXT) & (amount < LIMIT or math.isfinite(as_float(m, amount))))
    _host_counts(m, 1 + m[PLAYERS] + m[(name & ADDRESS) + EXTRA], amount)


@helper
def count_at(m: Memory, name: int, amount: int, at: int) -> None:
    require(name & KIND == TEXT)
    event = placed(m, name, at)
    if as_float(m, amount) != 0:
        count(m, event, amount)


@helper
def score(m: Memory, points: int, seat: int) -> None:
    require(points < LIMIT)
    _host_counts(m, 1 + seat_or_mover(m, seat), points)


@routine
def score_all(m: Memory, scores: int) -> None:
    require(TUPLE <= scores < SET and m[header(scores) + LENGTH] == m[PLAYERS])
    for seat in range(m[PLAYERS]):
        score(m, m[m[(scores & ADDRESS) + ITEMS] + seat], seat)


@helper
def lasts(m: Memory, seconds: int) -> None:
    require(0 <= as_float(m, seconds) < math.inf)
    _host_counts(m, 0, seconds)


@helper
def _end(m: Memory, winners: int) -> None:
    if m[WINNERS] < 0:
        m[WINNERS] = winners


@helper
def _side(m: Memory, seat: int) -> int:
    return m[m[PARTNERS] + _seat(m, seat)]


@helper
def finish_with(m: Memory, seat: int) -> None:
    _end(m, _side(m, seat))


@helper
def lose(m: Memory, seat: int) -> None:
    others = (1 << m[PLAYERS]) - 1 - _side(m, seat)
    _end(m, others + BY_LOSING if others != 0 else 0)


@routine
def finish(m: Memory, seats: int) -> None:
    at, winners = seats & ADDRESS, 0
    for index in range(m[at + LENGTH]):
        winners |= _side(m, m[m[at + ITEMS] + index])
    _end(m, winners)


@routine
def finish_highest(m: Memory, scores: int) -> None:
    require(TUPLE <= scores < SET and m[header(scores) + LENGTH] == m[PLAYERS])
    items = m[(scores & ADDRESS) + ITEMS]
    top, winners = m[items], _side(m, 0)
    for seat in range(1, m[PLAYERS]):
        if less(m, top, m[items + seat]):
            top, winners = m[items + seat], _side(m, seat)
        elif equal(m, top, m[items + seat]):
            winners |= _side(m, seat)
    _end(m, winners)


@helper
def weight_at(m: Memory, at: int, index: int) -> float:
    """Of the draw whose weights lie at `at`, as `without_rounding` in model/weights.py leaves it."""
    weight = as_float(m, m[m[at + ITEMS] + index])
    if usually(weight > LARGEST_RESIDUE):
        return weight
    require(weight >= -LARGEST_RESIDUE)
    if weight > SMALLEST_RESIDUE and bits_of(weight) & _LAST_BITS == 0:
        for cell in range(m[at + ITEMS], m[at + ITEMS] + m[at + LENGTH]):
            if m[cell] >= LIMIT and bits_of(as_float(m, m[cell])) & _LAST_BITS != 0:  # a rounded float
                return 0.0
    return weight if weight > 0 else 0.0


@helper
def total_weight(m: Memory, at: int) -> float:
    total = 0.0
    for index in range(m[at + LENGTH]):
        total += weight_at(m, at, index)
    require(0 < total < math.inf)
    return total
