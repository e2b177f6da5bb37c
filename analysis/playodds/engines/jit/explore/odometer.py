"""The compiled twin of engines/explore/odometer.py, which explains the method."""

from playodds.engines.explore.odometer import MOST_READINGS, MOST_WHEELS
from playodds.engines.graph.graph import CHANCE
from playodds.engines.jit.explore.nodes import (
    CLOSE_NODE,
    NUMBER_ROW,
    add_edge,
    close_node,
    need,
    note,
    number_row,
    push_edge,
    target_of_run,
)
from playodds.engines.jit.explore.registers import (
    ALL_READINGS,
    CHOICE_KEYS,
    CHOICE_NODES,
    CHOOSER,
    DENOMINATOR,
    DONE,
    DRAWN,
    EDGE_ROOM,
    FIRST_NODE,
    FIRST_OUTCOME,
    FIRST_WEIGHT,
    FUNCTION,
    KEY,
    KEYS,
    LAST_WEIGHT,
    LED_BY,
    MOUNTED,
    NO_ROOM,
    NODES,
    NOTE,
    NUMERATOR,
    OPEN,
    OPTIONS,
    OUTCOME_COUNT,
    OUTER_SEGMENT,
    OVER,
    PENDING,
    POSITION_COUNT,
    POSITIONS,
    RANDOM,
    READ,
    READINGS,
    ROOTS,
    SEATS,
    SEGMENT,
    SHOWS,
    SIDES,
    SIMPLE,
    STEPS,
    TIMES,
    TO_NODE,
    TOTAL,
    TRAIL,
    WAITING,
    WEIGHT,
    WEIGHTS,
    WHEEL,
    WHEELS,
)
from playodds.engines.jit.keys import key_of, mixed
from playodds.engines.jit.native import (
    Memory,
    Native,
    bits_of,
    called_through,
    helper,
    require,
    uint8s_at,
    usually,
    words_at,
)
from playodds.engines.jit.runtime.state import load
from playodds.engines.jit.runtime.tables import find
from playodds.engines.jit.runtime.turn import ask_strategy, play
from playodds.engines.jit.weights import total_weight, weight_at
from playodds.engines.jit.words import (
    ADDRESS,
    AGAIN,
    CHOOSE,
    COUNT,
    DRAW,
    ITEMS,
    LENGTH,
    LIMIT,
    MAIN,
    ROLL,
    STOP,
    WIDTH,
)

MOST_WEIGHTS = 1 << 20
_LARGE = 1 << 31  # a product of two numbers below this fits a word
_READ, _CLOSE_OPTION = range(CLOSE_NODE + 1, CLOSE_NODE + 3)


@helper
def _wheel(m: Memory, depth: int) -> Memory:
    return words_at(m[WHEELS] + 8 * WHEEL * depth)


@helper
def _position(m: Memory) -> Memory:
    return words_at(m[POSITIONS] + 8 * m[WIDTH] * m[DONE])


@helper
def _mount(m: Memory, sides: int, weighted: bool) -> Memory:
    """Add a wheel of luck. Returns its weights, for the caller to fill in."""
    depth = m[MOUNTED]
    first = _wheel(m, depth - 1)[LAST_WEIGHT] if depth > 0 else 0
    last = first + sides if weighted else first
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


@called_through(_READ)
def _read(m: Memory) -> int:
    """The index that the next wheel of luck shows."""
    wheel = _wheel(m, m[READ])
    m[READ] += 1
    if not usually(m[DENOMINATOR] < _LARGE):
        note(m, TIMES, m[NUMERATOR])
        note(m, OVER, m[DENOMINATOR])
        m[NUMERATOR] = m[DENOMINATOR] = 1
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
        copies = _mount(m, sides, faces != 0)
        for index in range(sides if faces != 0 else 0):
            copies[index] = 0
            copies[find(m, faces, m[m[(faces & ADDRESS) + ITEMS] + index])] += 1
    return _read(m)


def _draw(m: Memory, at: int) -> int:
    count, items = m[at + LENGTH], m[at + ITEMS]
    if m[READ] == m[MOUNTED]:
        total = total_weight(m, at)
        simple = total < _LARGE
        for index in range(count):
            simple &= m[items + index] < LIMIT
        weights = _mount(m, count, True)
        for index in range(count):
            weights[index] = m[items + index] if simple else int(weight_at(m, at, index) > 0)
        _wheel(m, m[READ])[TOTAL], _wheel(m, m[READ])[SIMPLE] = int(total) if simple else 1, int(simple)
    simple = _wheel(m, m[READ])[SIMPLE] != 0
    drawn = _read(m)
    if not simple:
        for index in range(count):
            note(m, WEIGHT, bits_of(weight_at(m, at, index)))
        note(m, DRAWN, drawn)
    return drawn


def _choose(m: Memory, options: int, count: int, seat: int) -> int:
    kind = words_at(m[SEATS])[seat]
    if kind == FUNCTION:
        steps = m[STEPS]  # what a strategy rolls is no part of the trail
        index = ask_strategy(m, options, seat)
        m[STEPS] = steps
        return _step(m, index)
    wheel = _wheel(m, m[READ])
    if m[READ] == m[MOUNTED]:
        _mount(m, count, False)
        if kind == OPEN:
            key = key_of(_position(m), m[WIDTH])
            for step in range(m[STEPS]):
                key = mixed(key, words_at(m[TRAIL])[step])
            wheel[CHOOSER], wheel[KEY], wheel[OUTER_SEGMENT], wheel[OPTIONS] = seat, key, m[SEGMENT], m[PENDING]
            wheel[LED_BY], wheel[LED_BY + 1], wheel[LED_BY + 2] = m[NUMERATOR], m[DENOMINATOR], m[NOTE]
            m[SEGMENT] = m[PENDING]
    if kind == RANDOM:
        return _read(m)
    m[NUMERATOR], m[DENOMINATOR], m[NOTE] = 1, 1, 0
    m[READ] += 1
    return _step(m, wheel[SHOWS])


def _count(m: Memory, rank: int, amount: int) -> None:
    is_float = amount >= LIMIT
    note(m, 2 * rank + is_float, m[amount & ADDRESS] if is_float else amount)


@called_through(_CLOSE_OPTION)
def _close_option(m: Memory, depth: int) -> None:
    """Leave one edge for the option that the wheel shows; after the last option, one for the whole choice."""
    wheel = _wheel(m, depth)
    if m[PENDING] - m[SEGMENT] > 1:
        push_edge(m, close_node(m, CHANCE, m[SEGMENT]), 1, 1, 0)
    m[SEGMENT] = m[PENDING]
    if wheel[SHOWS] == wheel[SIDES] - 1:
        target = close_node(m, wheel[CHOOSER], wheel[OPTIONS])
        need(m, m[KEYS] < m[EDGE_ROOM], NO_ROOM)
        words_at(m[CHOICE_KEYS])[m[KEYS]], words_at(m[CHOICE_NODES])[m[KEYS]] = wheel[KEY], target >> 2
        m[KEYS] += 1
        m[SEGMENT] = wheel[OUTER_SEGMENT]
        add_edge(m, target, wheel[LED_BY], wheel[LED_BY + 1], 2 * wheel[LED_BY + 2])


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
        m[MOUNTED] = m[PENDING] = m[SEGMENT] = m[READINGS] = 0
        running = True
        while running:
            require(uint8s_at(m[STOP])[0] == 0)
            load(m, _position(m))
            m[NUMERATOR] = m[DENOMINATOR] = 1
            m[READ] = m[STEPS] = m[NOTE] = 0
            play(m)
            add_edge(m, target_of_run(m), m[NUMERATOR], m[DENOMINATOR], 2 * m[NOTE] + 1 - m[AGAIN])
            m[READINGS] += m[READ]
            running = _turn_on(m)
        edge = words_at(m[WAITING])
        begins_with_choice = m[PENDING] == 1 and edge[0] == 4 * (m[NODES] - 1) + TO_NODE and edge[3] == 0
        if not begins_with_choice:
            m[FIRST_NODE] = m[NODES]  # a root is always new
            close_node(m, CHANCE, 0)
        words_at(m[ROOTS])[m[DONE]] = m[NODES] - 1
        m[ALL_READINGS] += m[READINGS]
        m[DONE] += 1


ROUTINES = {
    MAIN: Native(_explore),
    ROLL: Native(_roll),
    DRAW: Native(_draw),
    CHOOSE: Native(_choose),
    COUNT: Native(_count),
    NUMBER_ROW: Native(number_row),
    CLOSE_NODE: Native(close_node),
    _READ: Native(_read),
    _CLOSE_OPTION: Native(_close_option),
}
