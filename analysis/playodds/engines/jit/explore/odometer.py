"""The compiled twin of engines/explore/odometer.py, which explains the method.

It explores a *chunk* of positions at a time, and numbers all that it finds from 0 within that chunk:

- An *outcome* is a position that follows a call, with a byte for each number, or a word if they are WIDE.
  As in the table of positions, a shorter one has zeros in front.
- A *target* is 4 times the number of an outcome, a node or an ending, plus TO_POSITION, TO_NODE or TO_ENDING.
- A *label* is the row (numerator, denominator, rest), where the *rest* is 2 * note + whether the turn ends.
- A *note* holds whatever else lies along an edge, as a chain: it is 0, or 1 + the number of the row (the note before,
  tag, value). A tag from 0 up is an event: twice the rank of its name, plus 1 if the value is a float's bits.
  Chances that are no small fractions are noted too, for Python to work out exactly.
"""

import numpy as np

from playodds.engines.explore.odometer import MOST_READINGS, MOST_WHEELS
from playodds.engines.graph.graph import CHANCE
from playodds.engines.jit.explore.hash_table import number_of
from playodds.engines.jit.learn.judging import ask, weight
from playodds.engines.jit.native import (
    Memory,
    Native,
    bits_of,
    called_through,
    helper,
    require,
    uint8s_at,
    uint32s_at,
    usually,
    words_at,
)
from playodds.engines.jit.runtime.state import load, write_position
from playodds.engines.jit.runtime.tables import find, key_of, mixed
from playodds.engines.jit.runtime.turn import ask_strategy, play, total_weight, weight_at
from playodds.engines.jit.words import (
    ADDRESS,
    AGAIN,
    CHOOSE,
    COUNT,
    DRAW,
    FLAT,
    FORM,
    HOST,
    HOST_ROUTINES,
    ITEMS,
    LENGTH,
    LIMIT,
    MAIN,
    PICKED,
    PLACES,
    ROLL,
    ROLL_MANY,
    STOP,
    TOGETHER,
    WIDTH,
    WINNERS,
)

TO_POSITION, TO_NODE, TO_ENDING = range(3)

# Tags: a float among the weights of a draw; the index then drawn; a factor and a divisor of the chance; and
# the way from one seat to the next in `choose_together`.
WEIGHT, DRAWN, TIMES, OVER, BLIND = range(-5, 0)

# What a seat does at a choice
RANDOM, FUNCTION, OPEN, GOOD = range(4)

# Why the explorer gave up, if it was for want of something that it can be given
NO_ROOM, TOO_NARROW, TOO_SHORT = 1, 2, 3

(
    POSITION_COUNT,
    POSITION_NUMBERS,  # in a row of POSITIONS
    SKIPPED,  # the zeros in front of this call's
    OUTCOME_NUMBERS,
    WIDE,
    OUTCOME_WORDS,
    EDGE_ROOM,  # the size of every array that is filled
    WANT,
    DONE,  # the positions that have been explored
    NODES,  # how many have been written
    EDGES,
    KEYS,
    OUTCOME_COUNT,
    FIRST_NODE,  # of this call
    FIRST_OUTCOME,
    PENDING,  # how many edges wait for their node to be complete
    SEGMENT,  # the first of them that follows the latest open choice
    MOUNTED,  # how many wheels there are
    READ,  # and how many of them this run has read
    READINGS,  # over all runs of this call
    ALL_READINGS,
    STEPS,  # the length of the trail
    NUMERATOR,  # of the chance since the latest open choice
    DENOMINATOR,
    NOTE,
    # Machine addresses:
    POSITIONS,  # (POSITION_COUNT, POSITION_NUMBERS)
    SEATS,  # (players,)
    MINDS,  # (players,): the machine address of each GOOD seat's
    WHEELS,  # (MOST_WHEELS, WHEEL)
    WEIGHTS,  # those of the wheels, one after the other
    TRAIL,
    ROW,  # room for one row of any table, or a position
    WAITING,  # (EDGE_ROOM, EDGE): the pending edges
    EDGE_HINTS,  # (HINTS,): by hash, a pending edge that may be equal to a new one
    NODE_HINTS,  # and a node
    OUTCOME_HINTS,  # and 1 + an outcome
    OUTCOMES,  # (EDGE_ROOM, OUTCOME_WORDS)
    ENDINGS,  # tables
    LABELS,
    NOTES,
    OWNERS,  # the results, as in Graph
    BOUNDS,
    TARGETS,
    CODES,
    ROOTS,
    CHOICE_KEYS,
    CHOICE_NODES,
) = range(HOST, HOST + 47)
COUNTERS = slice(POSITION_COUNT, POSITIONS)  # all but the addresses
HINTS = 1 << 13

# A wheel's record
(
    SIDES,
    SHOWS,
    TOTAL,  # of its weights
    FIRST_WEIGHT,  # where they lie among WEIGHTS; there are none if its sides are equally likely
    LAST_WEIGHT,  # where the next wheel's begin
    SIMPLE,  # for a draw: whether its weights are small whole numbers, and need no note
    LAST_FACE,  # for several dice: the last that equals no earlier one
    CHOOSER,  # CHANCE, or the seat that has an open choice, for which the rest is:
    KEY,
    OUTER_SEGMENT,  # the segment that it interrupts
    OPTIONS,  # where its options' edges begin among the pending ones
    IS_BLIND,  # whether it follows another in `choose_together`, so that its node must not be merged
    LED_BY,  # three words: the numerator, the denominator and the note that led to it
) = range(13)
WHEEL = LED_BY + 3


# A pending edge's record: its target, and then its label
EDGE_TARGET, EDGE_NUMERATOR, EDGE_DENOMINATOR, EDGE_REST = range(4)
EDGE = 4

MOST_WEIGHTS = 1 << 20
_NUMBER_ROW, _CLOSE_NODE, _READ, _CLOSE_OPTION, _PACK_OTHER = range(HOST_ROUTINES, HOST_ROUTINES + 5)
_LARGE = 1 << 31  # a product of two numbers below this fits a word
_PROBES = 4
_SCATTER, _PRIME, _OTHER_PRIME = 0x2545F4914F6CDD1D, 1021, 509  # for hashes: any odd numbers would do


@helper
def _need(m: Memory, condition: bool, want: int) -> None:
    if not usually(condition):
        m[WANT] = want
        require(False)


@called_through(_NUMBER_ROW)
def _number_row(m: Memory, table: int, row: int) -> int:
    """Both are machine addresses."""
    found = number_of(words_at(table), words_at(row))
    _need(m, found >= 0, NO_ROOM)
    return found


@helper
def _note(m: Memory, tag: int, value: int) -> None:
    row = words_at(m[ROW])
    row[0], row[1], row[2] = m[NOTE], tag, value
    m[NOTE] = _number_row(m, m[NOTES], m[ROW]) + 1


@helper
def _target_of_run(m: Memory) -> int:
    if m[WINNERS] >= 0:
        words_at(m[ROW])[0] = m[WINNERS]
        return 4 * _number_row(m, m[ENDINGS], m[ROW]) + TO_ENDING
    count, size = m[OUTCOME_COUNT], m[OUTCOME_WORDS]
    _need(m, count < m[EDGE_ROOM], NO_ROOM)
    row = words_at(m[OUTCOMES] + 8 * size * count)
    hints, cell = uint32s_at(m[OUTCOME_HINTS]), _pack(m, row) >> 51
    # An equal outcome that is missed here costs an edge, and is found when the chunks are joined.
    for _ in range(_PROBES):
        cell = (cell + 1) & (HINTS - 1)
        twin = np.int64(hints[cell]) - 1
        if twin >= 0:
            other, word = words_at(m[OUTCOMES] + 8 * size * twin), 0
            while word < size and other[word] == row[word]:
                word += 1
            if word == size:
                return 4 * twin + TO_POSITION  # type: ignore[return-value]
        if twin < m[FIRST_OUTCOME]:
            break
    hints[cell] = m[OUTCOME_COUNT] = count + 1
    return 4 * count + TO_POSITION


@helper
def _pack(m: Memory, row: Memory) -> int:
    """Write the position that has been reached as an outcome. Returns a hash, whose upper bits are the best."""
    places, words = m[PLACES], m[OUTCOME_WORDS]
    if not usually((m[FORM] == FLAT) & (m[OUTCOME_NUMBERS] == m[WIDTH])):
        _pack_other(m)
    elif usually(m[WIDE] == 0):
        numbers, spread, row[words - 1] = uint8s_at(m[OUTCOMES] + 8 * words * m[OUTCOME_COUNT]), 0, 0
        for index in range(m[WIDTH]):
            numbers[index] = number = m[m[places + index]]
            spread |= number + 128
        _need(m, 0 <= spread < 256, TOO_NARROW)
    else:
        for index in range(words):
            row[index] = m[m[places + index]]
    key = 0
    for index in range(words):
        key = (key + row[index] ^ key >> 32) * _SCATTER
    return key


@called_through(_PACK_OTHER)
def _pack_other(m: Memory) -> None:
    position, outcome = words_at(m[ROW]), m[OUTCOMES] + 8 * m[OUTCOME_WORDS] * m[OUTCOME_COUNT]
    length, spread = write_position(m, position), 0
    zeros = m[OUTCOME_NUMBERS] - length
    m[OUTCOME_NUMBERS] -= min(zeros, 0)
    _need(m, zeros >= 0, TOO_SHORT)
    for index in range(m[OUTCOME_WORDS]):
        words_at(outcome)[index] = 0
    for index in range(length):
        if m[WIDE] == 0:
            uint8s_at(outcome)[zeros + index] = position[index]
            spread |= position[index] + 128
        else:
            words_at(outcome)[zeros + index] = position[index]
    _need(m, 0 <= spread < 256, TOO_NARROW)


@helper
def _push_edge(m: Memory, target: int, numerator: int, denominator: int, rest: int) -> None:
    _need(m, m[PENDING] < m[EDGE_ROOM], NO_ROOM)
    edge = words_at(m[WAITING] + 8 * EDGE * m[PENDING])
    edge[EDGE_TARGET], edge[EDGE_REST] = target, rest
    edge[EDGE_NUMERATOR], edge[EDGE_DENOMINATOR] = numerator, denominator
    m[PENDING] += 1


@helper
def _add_edge(m: Memory, target: int, numerator: int, denominator: int, rest: int) -> None:
    """Add an edge to the current segment, or its chance to an edge that is otherwise the same."""
    edge_hash = target + _PRIME * rest + _OTHER_PRIME * denominator
    hints, cell = uint32s_at(m[EDGE_HINTS]), edge_hash & (HINTS - 1)
    candidate = int(hints[cell])  # the latest edge with that hash, which may belong to an earlier segment
    if m[SEGMENT] <= candidate < m[PENDING]:
        edge = words_at(m[WAITING] + 8 * EDGE * candidate)
        if edge[EDGE_TARGET] == target and edge[EDGE_DENOMINATOR] == denominator and edge[EDGE_REST] == rest:
            edge[EDGE_NUMERATOR] += numerator
            return
    hints[cell] = m[PENDING]
    _push_edge(m, target, numerator, denominator, rest)


@called_through(_CLOSE_NODE)
def _close_node(m: Memory, owner: int, first: int, is_blind: int) -> int:
    """Make a node of the pending edges from `first` on, unless this call has an equal one. Returns its target."""
    count, start, node = m[PENDING] - first, m[EDGES], m[NODES]
    _need(m, start + count <= m[EDGE_ROOM], NO_ROOM)
    targets, codes, bounds = uint32s_at(m[TARGETS]), uint32s_at(m[CODES]), words_at(m[BOUNDS])
    key = owner
    for index in range(count):
        edge_at = m[WAITING] + 8 * EDGE * (first + index)
        label_at = edge_at + 8 * EDGE_NUMERATOR
        target, code = words_at(edge_at)[EDGE_TARGET], _number_row(m, m[LABELS], label_at)
        targets[start + index], codes[start + index] = target, code
        key = (key * 31 + target + _PRIME * code) & 0xFFFFFFFF
    m[PENDING] = first
    hints, cell = uint32s_at(m[NODE_HINTS]), mixed(0, key) & (HINTS - 1)
    twin = int(hints[cell]) if is_blind == 0 else -1
    if m[FIRST_NODE] <= twin < node and words_at(m[OWNERS])[twin] == owner and bounds[twin + 1] - bounds[twin] == count:
        same, other = True, bounds[twin]
        for index in range(count):
            same &= targets[other + index] == targets[start + index] and codes[other + index] == codes[start + index]
        if same:
            return 4 * twin + TO_NODE
    if is_blind == 0:
        hints[cell] = node
    words_at(m[OWNERS])[node] = owner
    m[EDGES] = bounds[node + 1] = start + count
    m[NODES] = node + 1
    return 4 * node + TO_NODE


@helper
def _wheel(m: Memory, depth: int) -> Memory:
    return words_at(m[WHEELS] + 8 * WHEEL * depth)


@helper
def _position(m: Memory) -> Memory:
    return words_at(m[POSITIONS] + 8 * (m[POSITION_NUMBERS] * m[DONE] + m[SKIPPED]))


@helper
def _length(m: Memory) -> int:
    return m[POSITION_NUMBERS] - m[SKIPPED]


@helper
def _mount(m: Memory, sides: int, weights: int) -> Memory:
    """Add a wheel of luck. Returns room for so many weights, for the caller to fill in."""
    depth = m[MOUNTED]
    first = _wheel(m, depth - 1)[LAST_WEIGHT] if depth > 0 else 0
    last = first + weights
    require(depth < MOST_WHEELS and m[READINGS] + sides <= MOST_READINGS and last <= MOST_WEIGHTS)
    wheel = _wheel(m, depth)
    wheel[SIDES], wheel[SHOWS], wheel[TOTAL], wheel[CHOOSER] = sides, 0, sides, CHANCE
    wheel[FIRST_WEIGHT], wheel[LAST_WEIGHT] = first, last
    m[MOUNTED] = depth + 1
    return words_at(m[WEIGHTS] + 8 * first)


@helper
def _step(m: Memory, index: int) -> int:
    require(m[STEPS] < MOST_WEIGHTS)
    words_at(m[TRAIL])[m[STEPS]] = index
    m[STEPS] += 1
    return index


@helper
def _skip_impossible(m: Memory, wheel: Memory) -> None:
    weights = words_at(m[WEIGHTS] + 8 * wheel[FIRST_WEIGHT])
    while wheel[SHOWS] < wheel[LAST_WEIGHT] - wheel[FIRST_WEIGHT] and weights[wheel[SHOWS]] == 0:
        wheel[SHOWS] += 1


@helper
def _keep_small(m: Memory) -> None:
    """Before the chance is multiplied."""
    if not usually(m[DENOMINATOR] < _LARGE):
        _note(m, TIMES, m[NUMERATOR])
        _note(m, OVER, m[DENOMINATOR])
        m[NUMERATOR] = m[DENOMINATOR] = 1


@called_through(_READ)
def _read(m: Memory) -> int:
    """The index that the next wheel of luck shows."""
    wheel = _wheel(m, m[READ])
    m[READ] += 1
    _keep_small(m)
    m[DENOMINATOR] *= wheel[TOTAL]
    if wheel[LAST_WEIGHT] > wheel[FIRST_WEIGHT]:
        _skip_impossible(m, wheel)
        m[NUMERATOR] *= words_at(m[WEIGHTS])[wheel[FIRST_WEIGHT] + wheel[SHOWS]]
    return _step(m, wheel[SHOWS])


def _roll(m: Memory, sides: int, faces: int) -> int:
    if usually((m[READ] < m[MOUNTED]) & (faces == 0) & (m[DENOMINATOR] < _LARGE)):  # `_read`, for a plain die
        wheel = _wheel(m, m[READ])
        m[READ] += 1
        m[DENOMINATOR] *= sides
        return _step(m, wheel[SHOWS])
    if m[READ] == m[MOUNTED]:
        copies = _mount(m, sides, sides if faces != 0 else 0)
        for index in range(sides if faces != 0 else 0):
            copies[index] = 0
            copies[find(m, faces, m[m[(faces & ADDRESS) + ITEMS] + index])] += 1
    return _read(m)


def _roll_many(m: Memory, dice: int, sides: int, faces: int) -> None:
    """One wheel, with a side for each combination. In place of weights it has the side that it last showed, the copies
    of each face, and that side's faces: each plus 1, so that none is taken for an impossible side."""
    count, wheel = m[dice + LENGTH], _wheel(m, m[READ])
    if m[READ] == m[MOUNTED]:
        _mount_pool(m, count, sides, faces)
    m[READ] += 1
    kept = m[WEIGHTS] + 8 * wheel[FIRST_WEIGHT]
    shown, copies, picks = words_at(kept), words_at(kept + 8), words_at(kept + 8 * (1 + sides))
    if shown[0] != wheel[SHOWS] + 1:
        shown[0], moving = wheel[SHOWS] + 1, count - 1
        while picks[moving] - 1 == wheel[LAST_FACE]:
            moving -= 1
        following = picks[moving]
        while copies[following] == 1:
            following += 1
        for die in range(moving, count):
            picks[die] = following + 1
    _keep_small(m)
    is_small = wheel[TOTAL] < _LARGE
    total = 1
    for _ in range(0 if is_small else count):
        total = _noted_product(m, OVER, total, sides)
    ways = alike = 1
    for die in range(count):  # the multinomial, one factor at a time
        m[m[dice + ITEMS] + die] = face = _step(m, picks[die] - 1)
        alike = alike + 1 if die > 0 and picks[die] == picks[die - 1] else 1
        factor = (die + 1) * (copies[face] - 1)
        ways = ways * factor if is_small else _noted_product(m, TIMES, ways, factor)
        if is_small or ways % alike == 0:
            ways //= alike
        else:
            _note(m, OVER, alike)
    if is_small:
        m[NUMERATOR] *= ways
        m[DENOMINATOR] *= wheel[TOTAL]
    else:
        _note(m, OVER, total)
        _note(m, TIMES, ways)


@helper
def _mount_pool(m: Memory, count: int, sides: int, faces: int) -> None:
    kept, wheel = _mount(m, 1, 1 + sides + count), _wheel(m, m[READ])
    for index in range(1 + sides + count):
        kept[index] = 1
    different = 0
    for index in range(sides):
        first = index if faces == 0 else find(m, faces, m[m[(faces & ADDRESS) + ITEMS] + index])
        kept[1 + first] += 1
        if first == index:
            wheel[LAST_FACE], different = index, different + 1
    for die in range(count):
        wheel[SIDES], wheel[TOTAL] = wheel[SIDES] * (different + die) // (die + 1), min(wheel[TOTAL] * sides, _LARGE)
        require(m[READINGS] + wheel[SIDES] <= MOST_READINGS)


@helper
def _noted_product(m: Memory, tag: int, product: int, factor: int) -> int:
    """A product that would not fit a word is noted, and begun anew."""
    if product <= _LARGE * _LARGE // factor:
        return product * factor
    _note(m, tag, product)
    return factor


def _draw(m: Memory, at: int) -> int:
    count, items = m[at + LENGTH], m[at + ITEMS]
    if m[READ] == m[MOUNTED]:
        total = total_weight(m, at)
        simple = total < _LARGE
        for index in range(count):
            simple &= m[items + index] < LIMIT
        weights = _mount(m, count, count)
        for index in range(count):
            weights[index] = m[items + index] if simple else int(weight_at(m, at, index) > 0)
        _wheel(m, m[READ])[TOTAL], _wheel(m, m[READ])[SIMPLE] = int(total) if simple else 1, int(simple)
    simple = _wheel(m, m[READ])[SIMPLE] != 0
    drawn = _read(m)
    if not simple:
        for index in range(count):
            _note(m, WEIGHT, bits_of(weight_at(m, at, index)))
        _note(m, DRAWN, drawn)
    return drawn


def _choose(m: Memory, options: int, count: int, seat: int) -> int:
    steps = m[STEPS]  # what a strategy rolls is no part of the trail
    index = _pick(m, options, count, seat)
    m[STEPS] = steps
    return _step(m, index) if m[TOGETHER] == 0 else index


def _picked(m: Memory, index: int) -> None:
    _step(m, index)


@helper
def _pick(m: Memory, options: int, count: int, seat: int) -> int:
    kind = words_at(m[SEATS])[seat]
    if kind == FUNCTION:
        return ask_strategy(m, options, seat)
    wheel = _wheel(m, m[READ])
    if m[READ] == m[MOUNTED] and kind == GOOD:
        mind = words_at(words_at(m[MINDS])[seat])
        total = ask(mind, _position(m), _length(m), words_at(m[TRAIL]), m[STEPS], seat)
        weights, wheel[TOTAL] = _mount(m, count, count), total
        for option in range(count):
            weights[option] = weight(mind, option)
    elif m[READ] == m[MOUNTED]:
        _mount(m, count, 0)
        if kind == OPEN:
            key = key_of(_position(m), _length(m))
            for step in range(m[STEPS]):
                key = mixed(key, words_at(m[TRAIL])[step])
            if m[TOGETHER] != 0:
                key = mixed(key, -1 - seat)
            wheel[IS_BLIND] = m[TOGETHER] > 1
            if m[TOGETHER] > 1:
                _note(m, BLIND, 1)
            wheel[CHOOSER], wheel[KEY], wheel[OUTER_SEGMENT], wheel[OPTIONS] = seat, key, m[SEGMENT], m[PENDING]
            wheel[LED_BY], wheel[LED_BY + 1], wheel[LED_BY + 2] = m[NUMERATOR], m[DENOMINATOR], m[NOTE]
            m[SEGMENT] = m[PENDING]
    if kind != OPEN:
        return _read(m)
    m[NUMERATOR], m[DENOMINATOR], m[NOTE] = 1, 1, 0
    m[READ] += 1
    return wheel[SHOWS]


def _count(m: Memory, rank: int, amount: int) -> None:
    is_float = amount >= LIMIT
    _note(m, 2 * rank + is_float, m[amount & ADDRESS] if is_float else amount)


@called_through(_CLOSE_OPTION)
def _close_option(m: Memory, depth: int) -> None:
    """Leave one edge for the option that the wheel shows; after the last option, one for the whole choice."""
    wheel = _wheel(m, depth)
    if m[PENDING] - m[SEGMENT] > 1:
        _push_edge(m, _close_node(m, CHANCE, m[SEGMENT], 0), 1, 1, 0)
    m[SEGMENT] = m[PENDING]
    if wheel[SHOWS] == wheel[SIDES] - 1:
        target = _close_node(m, wheel[CHOOSER], wheel[OPTIONS], wheel[IS_BLIND])
        _need(m, m[KEYS] < m[EDGE_ROOM], NO_ROOM)
        words_at(m[CHOICE_KEYS])[m[KEYS]], words_at(m[CHOICE_NODES])[m[KEYS]] = wheel[KEY], target >> 2
        m[KEYS] += 1
        m[SEGMENT] = wheel[OUTER_SEGMENT]
        _add_edge(m, target, wheel[LED_BY], wheel[LED_BY + 1], 2 * wheel[LED_BY + 2])


@helper
def _turn_on(m: Memory) -> bool:
    """Set the wheels for the next run. False after the last."""
    while m[MOUNTED] > 0:
        wheel = _wheel(m, m[MOUNTED] - 1)
        if wheel[CHOOSER] != CHANCE:
            _close_option(m, m[MOUNTED] - 1)
        wheel[SHOWS] += 1
        _skip_impossible(m, wheel)
        if wheel[SHOWS] < wheel[SIDES]:
            return True
        m[MOUNTED] -= 1
    return False


def _explore(m: Memory) -> None:
    while m[DONE] < m[POSITION_COUNT]:
        m[FIRST_NODE], m[FIRST_OUTCOME] = m[NODES], m[OUTCOME_COUNT]
        m[MOUNTED] = m[PENDING] = m[SEGMENT] = m[READINGS] = m[SKIPPED] = 0
        while _length(m) > m[WIDTH] and _position(m)[0] == 0:
            m[SKIPPED] += 1
        running = True
        while running:
            require(uint8s_at(m[STOP])[0] == 0)
            load(m, _position(m), _length(m))
            m[NUMERATOR] = m[DENOMINATOR] = 1
            m[READ] = m[STEPS] = m[NOTE] = 0
            play(m)
            _add_edge(m, _target_of_run(m), m[NUMERATOR], m[DENOMINATOR], 2 * m[NOTE] + 1 - m[AGAIN])
            m[READINGS] += m[READ]
            running = _turn_on(m)
        edge, latest_node = words_at(m[WAITING]), 4 * (m[NODES] - 1) + TO_NODE
        begins_with_choice = m[PENDING] == 1 and edge[EDGE_TARGET] == latest_node and edge[EDGE_REST] == 0
        if not begins_with_choice:
            m[FIRST_NODE] = m[NODES]  # a root is always new
            _close_node(m, CHANCE, 0, 0)
        words_at(m[ROOTS])[m[DONE]] = m[NODES] - 1
        m[ALL_READINGS] += m[READINGS]
        m[DONE] += 1


ROUTINES = {
    MAIN: Native(_explore),
    ROLL: Native(_roll),
    ROLL_MANY: Native(_roll_many),
    DRAW: Native(_draw),
    CHOOSE: Native(_choose),
    PICKED: Native(_picked),
    COUNT: Native(_count),
    _NUMBER_ROW: Native(_number_row),
    _CLOSE_NODE: Native(_close_node),
    _READ: Native(_read),
    _CLOSE_OPTION: Native(_close_option),
    _PACK_OTHER: Native(_pack_other),
}
