"""The compiled twin of engines/simulate/scripts.py: the same random numbers give the same games."""

import numpy as np

from playodds.engines.jit.learn.judging import ask, is_sure, picked, weight
from playodds.engines.jit.learn.registers import WORK as MIND_WORK
from playodds.engines.jit.native import (
    Memory,
    Native,
    called_through,
    floats_at,
    helper,
    require,
    uint8s_at,
    uint32s_at,
    usually,
    words_at,
)
from playodds.engines.jit.runtime.dice import next_bits, random_below
from playodds.engines.jit.runtime.heap import as_float
from playodds.engines.jit.runtime.lists import sort
from playodds.engines.jit.runtime.state import glimpse, load, write_position
from playodds.engines.jit.runtime.tables import find, key_of, mixed
from playodds.engines.jit.runtime.turn import ask_strategy, count_call, play, total_weight, weight_at
from playodds.engines.jit.words import (
    ADDRESS,
    AGAIN,
    AT_RANDOM,
    CALLS,
    CHOOSE,
    COUNT,
    DICE,
    DRAW,
    FUEL,
    FUEL_PER_CALL,
    GRANTED,
    HOST,
    HOST_ROUTINES,
    ITEMS,
    LENGTH,
    LIST,
    MAIN,
    PICK,
    PICKED,
    QUIET,
    ROLL,
    ROLL_MANY,
    STEPS,
    STOP,
    TOGETHER,
    TURNS,
    WINNERS,
)
from playodds.engines.simulate.random_play import MOST_CALLS_IN_A_TURN
from playodds.model.scripts.referee import MOST_ROLLS_IN_A_CALL, QUIET_TURNS

DICE_BEFORE = HOST  # four words: the generator when this game began
(
    GAME,  # the number of the game that is being played, of GAMES
    GAMES,
    MAX_TURNS,
    WORK,  # since Python last had a say: the calls of `play`, and one more for every 64 rounds of their loops
    FORCED,  # how many STEPS are taken from the trail
    HAS_COUNTED,  # whether any game has added to a total
    HAS_ENDED,  # and whether any has ended. Until then, the totals of endless games are needed.
    START_LENGTH,
    BEFORE_LENGTH,
    TRACKING,  # whether the position is needed: for a seat, or to be noted
    VISITS,  # how many keys are in VISITED, of MOST_VISITS
    MOST_VISITS,
    FIRST_TRACED,  # the game from which on they are noted
    CHOICES,  # of the policy
    TOTALS,  # how many there is room for
    # The machine addresses of arrays:
    START,  # the position before the first turn
    BEFORE,  # the position where this call began
    LANDMARK,  # and one that a game without luck may come round to
    TRAIL,  # (MOST_ROLLS_IN_A_CALL,)
    SEATS,  # (players,): RANDOM, FUNCTION, POLICY, GOOD, or the number of rollouts
    MINDS,  # (players,): the machine address of each GOOD seat's
    ENDINGS,  # (games,): a bit for each winner, or STOPPED or ENDLESS
    LENGTHS,  # (games,)
    AMOUNTS,  # float64 (totals, games)
    COUNTED,  # (totals,): 1 for one that was added to
    VISITED,  # a key for each position played from
    VISITS_BY_GAME,  # (games,): VISITS at the end of each game
    POLICY_KEYS,
    POLICY_FIRSTS,
    POLICY_CHANCES,
    DEPUTY,  # the memory in which rollouts are played
    FREE_REGISTERS,  # from here on, those of rollouts.py
) = range(HOST + 4, HOST + 36)
RANDOM, FUNCTION, POLICY, GOOD = 0, -1, -2, -3
STOPPED, ENDLESS = -1, -2
_PLAY_GAME, _DRAW_BY_FLOATS, _FOLLOW_POLICY, ROLL_OUT, _PLAY_WELL, FREE_SLOTS = range(HOST_ROUTINES, HOST_ROUTINES + 6)
_WORK_AT_A_TIME = 1_000_000
_MOST_GRANTED = 200  # calls between two looks at STOP
_u64 = np.uint64


@helper
def uniform(m: Memory) -> float:
    return next_bits(m) * 2.0**-53


@helper
def is_forced(m: Memory) -> bool:
    return not usually(m[STEPS] >= m[FORCED])


@helper
def step(m: Memory, index: int) -> int:
    require(m[STEPS] < MOST_ROLLS_IN_A_CALL)
    words_at(m[TRAIL])[m[STEPS]] = index
    m[STEPS] += 1
    return index


@helper
def _forced_step(m: Memory) -> int:
    m[STEPS] += 1
    return words_at(m[TRAIL])[m[STEPS] - 1]


@helper
def _face(m: Memory, sides: int, faces: int) -> int:
    """The first of equal faces stands for all."""
    index = random_below(m, sides)
    return index if faces == 0 else find(m, faces, m[m[(faces & ADDRESS) + ITEMS] + index])


def _roll_many(m: Memory, dice: int, sides: int, faces: int) -> None:
    roll_many(m, dice, sides, faces)


@helper
def roll_many(m: Memory, dice: int, sides: int, faces: int) -> None:
    cells, is_given = range(m[dice + ITEMS], m[dice + ITEMS] + m[dice + LENGTH]), is_forced(m)
    for cell in cells:
        m[cell] = _forced_step(m) if is_given else _face(m, sides, faces)
    if not is_given:
        sort(m, LIST + dice)
        for cell in cells:
            step(m, m[cell])


@helper
def _drawn(m: Memory, weights: int) -> int:
    items, count = m[weights + ITEMS], m[weights + LENGTH]
    total = bits = index = 0
    for cell in range(items, items + count):
        total, bits = total + m[cell], bits | m[cell]
    if not usually((bits >> 32 == 0) & (total > 0)):
        return _draw_by_floats(m, weights)
    left = random_below(m, total)
    for cell in range(items, items + count - 1):
        left -= m[cell]
        index += left >= 0
    return index


@called_through(_DRAW_BY_FLOATS)
def _draw_by_floats(m: Memory, weights: int) -> int:
    mark, passed, index = total_weight(m, weights) * uniform(m), 0.0, 0
    for position in range(m[weights + LENGTH] - 1):
        passed += weight_at(m, weights, position)
        index += passed <= mark
    return index


def _draw(m: Memory, weights: int) -> int:
    m[STEPS] += 1
    return _drawn(m, weights)


def _choose(m: Memory, options: int, count: int, seat: int) -> int:
    m[STEPS] += 1
    return random_below(m, count) if words_at(m[SEATS])[seat] == RANDOM else ask_strategy(m, options, seat)


def _roll_on_trail(m: Memory, sides: int, faces: int) -> int:
    return roll_on_trail(m, sides, faces)


@helper
def roll_on_trail(m: Memory, sides: int, faces: int) -> int:
    return _forced_step(m) if is_forced(m) else step(m, _face(m, sides, faces))


def _draw_on_trail(m: Memory, weights: int) -> int:
    return _forced_step(m) if is_forced(m) else step(m, _drawn(m, weights))


def _choose_on_trail(m: Memory, options: int, count: int, seat: int) -> int:
    return forced_choice(m) if is_forced(m) else chosen(m, _pick(m, options, count, seat))


@helper
def forced_choice(m: Memory) -> int:
    return _forced_step(m) if usually(m[TOGETHER] == 0) else words_at(m[TRAIL])[m[STEPS] + m[PICK]]


@helper
def chosen(m: Memory, index: int) -> int:
    """Picks that are made together enter the trail later."""
    return step(m, index) if usually(m[TOGETHER] == 0) else index


def _note_pick(m: Memory, index: int) -> None:
    step(m, index)


@helper
def _pick(m: Memory, options: int, count: int, seat: int) -> int:
    kind = words_at(m[SEATS])[seat]
    if kind == RANDOM:
        return random_below(m, count)
    if kind == FUNCTION:
        steps = m[STEPS]  # what a strategy rolls is no part of the trail
        index = ask_strategy(m, options, seat)
        m[STEPS] = steps
        return index
    if kind == GOOD:
        return _play_well(m, count, seat)
    return _follow_policy(m, count, seat) if kind == POLICY else _roll_out(m, count, seat, kind)


def _count(m: Memory, rank: int, amount: int) -> None:
    require(rank < m[TOTALS])
    floats_at(m[AMOUNTS])[rank * m[GAMES] + m[GAME]] += as_float(m, amount)
    words_at(m[COUNTED])[rank] = m[HAS_COUNTED] = 1


@helper
def _note_position(m: Memory) -> None:
    m[BEFORE_LENGTH] = write_position(m, words_at(m[BEFORE]))


@helper
def _key_before(m: Memory) -> int:
    return key_of(words_at(m[BEFORE]), m[BEFORE_LENGTH])


@helper
def _is_at_landmark(m: Memory, length: int) -> bool:
    _note_position(m)
    index = 0
    while index < length and words_at(m[BEFORE])[index] == words_at(m[LANDMARK])[index]:
        index += 1
    return index == length == m[BEFORE_LENGTH]


@called_through(_PLAY_GAME)
def play_game(m: Memory, max_turns: int) -> int:
    """Play on from the loaded position. Returns a bit for each winner, or else STOPPED or ENDLESS."""
    m[TURNS] = m[CALLS] = m[QUIET] = landmark = its_glimpse = 0
    most_granted = _MOST_GRANTED if m[AT_RANDOM] != 0 and m[TRACKING] == 0 else 0
    ending = STOPPED
    while m[TURNS] < max_turns and uint8s_at(m[STOP])[0] == 0:
        if not usually(m[TRACKING] == 0):
            _note_position(m)
            if (m[VISITS] < m[MOST_VISITS]) & (m[GAME] >= m[FIRST_TRACED]):
                words_at(m[VISITED])[m[VISITS]] = _key_before(m)
                m[VISITS] += 1
        m[STEPS] = 0
        m[GRANTED] = granted = min(most_granted, max_turns - 1 - m[TURNS], MOST_CALLS_IN_A_TURN - 1 - m[CALLS])
        play(m)
        m[FORCED] = 0
        m[WORK] += 1 + granted - m[GRANTED] + (FUEL_PER_CALL - m[FUEL] >> 6)
        if m[WINNERS] >= 0:
            m[TURNS] += 1
            return m[WINNERS]
        count_call(m)
        require(m[CALLS] < MOST_CALLS_IN_A_TURN)
        quiet = m[QUIET]
        if not usually(quiet < QUIET_TURNS) and m[AGAIN] == 0 and quiet % QUIET_TURNS == 0:
            if quiet > QUIET_TURNS and glimpse(m) == its_glimpse and _is_at_landmark(m, landmark):
                ending = ENDLESS
                if m[HAS_ENDED] != 0 or m[HAS_COUNTED] == 0:
                    break
            if quiet & quiet - 1 == 0:
                landmark, its_glimpse = write_position(m, words_at(m[LANDMARK])), glimpse(m)
    return ending


@called_through(_FOLLOW_POLICY)
def _follow_policy(m: Memory, count: int, seat: int) -> int:
    key = _key_before(m)
    for index in range(m[STEPS]):
        key = mixed(key, words_at(m[TRAIL])[index])
    if m[TOGETHER] != 0:
        key = mixed(key, -1 - seat)
    keys, size = words_at(m[POLICY_KEYS]), m[CHOICES]
    require(size > 0)
    # Keys are spread evenly, so a key's size says nearly where it lies.
    row = min(size - 1, int(float(_u64(key)) * 2.0**-64 * size))
    for _ in range(3):
        row = max(0, min(size - 1, row + int((float(_u64(key)) - float(_u64(keys[row]))) * 2.0**-64 * size)))
    while row > 0 and _u64(keys[row]) > _u64(key):
        row -= 1
    while row < size - 1 and _u64(keys[row]) < _u64(key):
        row += 1
    require(keys[row] == key)
    chances = floats_at(m[POLICY_CHANCES] + 8 * np.int64(uint32s_at(m[POLICY_FIRSTS])[row]))
    total = passed = 0.0
    for option in range(count):
        total += chances[option]
    mark, index = total * uniform(m), 0
    for option in range(count - 1):
        passed += chances[option]
        index += passed <= mark
    return index


@called_through(_PLAY_WELL)
def _play_well(m: Memory, count: int, seat: int) -> int:
    mind = words_at(words_at(m[MINDS])[seat])
    total = ask(mind, words_at(m[BEFORE]), m[BEFORE_LENGTH], words_at(m[TRAIL]), m[STEPS], seat)
    m[WORK] += mind[MIND_WORK] >> 6
    if is_sure(mind):
        return picked(mind)
    left, index = int(uniform(m) * total), 0
    for option in range(count - 1):
        left -= weight(mind, option)
        index += left >= 0
    return index


@called_through(ROLL_OUT)
def _roll_out(m: Memory, count: int, seat: int, playouts: int) -> int:
    """See rollouts.py."""
    raise NotImplementedError


def _play_games(m: Memory) -> None:
    """Play from GAME on, and come back in time for Ctrl-C."""
    m[WORK] = 0
    while m[GAME] < m[GAMES] and m[WORK] < _WORK_AT_A_TIME and uint8s_at(m[STOP])[0] == 0:
        for word in range(4):
            m[DICE_BEFORE + word] = m[DICE + word]
        m[TRACKING] |= (m[MOST_VISITS] > 0) & (m[GAME] >= m[FIRST_TRACED])
        load(m, words_at(m[START]), m[START_LENGTH])
        words_at(m[ENDINGS])[m[GAME]] = ending = play_game(m, m[MAX_TURNS])
        m[HAS_ENDED] |= ending >= 0
        words_at(m[LENGTHS])[m[GAME]] = m[TURNS]
        words_at(m[VISITS_BY_GAME])[m[GAME]] = m[VISITS]
        m[GAME] += 1
        if 0 < m[MOST_VISITS] == m[VISITS]:
            m[GAME] = m[GAMES]


ROUTINES = {
    MAIN: Native(_play_games),
    ROLL_MANY: Native(_roll_many),
    DRAW: Native(_draw),
    CHOOSE: Native(_choose),
    COUNT: Native(_count),
    _PLAY_GAME: Native(play_game),
    _DRAW_BY_FLOATS: Native(_draw_by_floats),
}
"""For seats that are random or functions, with the register AT_RANDOM set."""
ROUTINES_WITH_TRAIL = ROUTINES | {
    ROLL: Native(_roll_on_trail),
    DRAW: Native(_draw_on_trail),
    CHOOSE: Native(_choose_on_trail),
    PICKED: Native(_note_pick),
    _FOLLOW_POLICY: Native(_follow_policy),
    _PLAY_WELL: Native(_play_well),
}
