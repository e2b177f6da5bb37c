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
from playodds.engines.jit.runtime.heap import allocate, as_float
from playodds.engines.jit.runtime.lists import sort
from playodds.engines.jit.runtime.state import glimpse, load, write_position
from playodds.engines.jit.runtime.tables import find, key_of, mixed
from playodds.engines.jit.runtime.turn import ask_strategy, play, total_weight, weight_at
from playodds.engines.jit.words import (
    ADDRESS,
    AGAIN,
    CHOOSE,
    COUNT,
    DRAW,
    FUEL,
    FUEL_PER_CALL,
    HOST,
    HOST_ROUTINES,
    ITEMS,
    LENGTH,
    LIST,
    MAIN,
    PARTNERS,
    PICK,
    PICKED,
    PLAYERS,
    ROLL,
    ROLL_MANY,
    STOP,
    TOGETHER,
    WINNERS,
)
from playodds.engines.simulate.scripts import (
    MOST_CALLS_IN_A_TURN,
    MOST_ROLLS_IN_A_CALL,
    MOST_TURNS_IN_A_ROLLOUT,
    QUIET_TURNS,
)

DICE, DICE_BEFORE = HOST, HOST + 4  # four words each: the generator now, and when this game began
(
    GAME,  # the number of the game that is being played, of GAMES
    GAMES,
    MAX_TURNS,
    TURNS,  # of the latest game
    WORK,  # since Python last had a say: the calls of `play`, and one more for every 64 rounds of their loops
    STEPS,  # the rolls, draws and choices of this call
    FORCED,  # how many of them are taken from the trail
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
    WEIGHTS,  # float64 (3,): the ROLLOUT_WEIGHTS of the aim
) = range(HOST + 8, HOST + 42)
RANDOM, FUNCTION, POLICY, GOOD = 0, -1, -2, -3
STOPPED, ENDLESS = -1, -2
_AFRESH = -1  # in a forced trail: a pick of `choose_together` that is left to its seat
_PLAY_GAME, _DRAW_BY_FLOATS, _FOLLOW_POLICY, _ROLL_OUT, _PLAY_WELL = range(HOST_ROUTINES, HOST_ROUTINES + 5)
_WORK_AT_A_TIME = 1_000_000
_u64 = np.uint64


@helper
def _uniform(m: Memory) -> float:
    """The next number of numpy's SFC64."""
    a, b, c, counter = _u64(m[DICE]), _u64(m[DICE + 1]), _u64(m[DICE + 2]), _u64(m[DICE + 3])
    word = a + b + counter
    m[DICE] = b ^ b >> _u64(11)
    m[DICE + 1] = c + (c << _u64(3))
    m[DICE + 2] = (c << _u64(24) | c >> _u64(40)) + word
    m[DICE + 3] = counter + _u64(1)
    return float(np.int64(word >> _u64(11))) * 2.0**-53


@helper
def _is_forced(m: Memory) -> bool:
    return not usually(m[STEPS] >= m[FORCED])


@helper
def _step(m: Memory, index: int) -> int:
    require(m[STEPS] < MOST_ROLLS_IN_A_CALL)
    words_at(m[TRAIL])[m[STEPS]] = index
    m[STEPS] += 1
    return index


@helper
def _forced_step(m: Memory) -> int:
    m[STEPS] += 1
    return words_at(m[TRAIL])[m[STEPS] - 1]


def _roll(m: Memory, sides: int, faces: int) -> int:
    m[STEPS] += 1
    return int(_uniform(m) * sides)


@helper
def _face(m: Memory, sides: int, faces: int) -> int:
    """The first of equal faces stands for all."""
    index = int(_uniform(m) * sides)
    return index if faces == 0 else find(m, faces, m[m[(faces & ADDRESS) + ITEMS] + index])


def _roll_many(m: Memory, dice: int, sides: int, faces: int) -> None:
    cells, is_forced = range(m[dice + ITEMS], m[dice + ITEMS] + m[dice + LENGTH]), _is_forced(m)
    for cell in cells:
        m[cell] = _forced_step(m) if is_forced else _face(m, sides, faces)
    if not is_forced:
        sort(m, LIST + dice)
        for cell in cells:
            _step(m, m[cell])


@helper
def _drawn(m: Memory, weights: int) -> int:
    items, count = m[weights + ITEMS], m[weights + LENGTH]
    total = bits = index = 0
    for cell in range(items, items + count):
        total, bits = total + m[cell], bits | m[cell]
    if not usually((bits >> 32 == 0) & (total > 0)):
        return _draw_by_floats(m, weights)
    left = int(total * _uniform(m))
    for cell in range(items, items + count - 1):
        left -= m[cell]
        index += left >= 0
    return index


@called_through(_DRAW_BY_FLOATS)
def _draw_by_floats(m: Memory, weights: int) -> int:
    mark, passed, index = total_weight(m, weights) * _uniform(m), 0.0, 0
    for position in range(m[weights + LENGTH] - 1):
        passed += weight_at(m, weights, position)
        index += passed <= mark
    return index


def _draw(m: Memory, weights: int) -> int:
    m[STEPS] += 1
    return _drawn(m, weights)


def _choose(m: Memory, options: int, count: int, seat: int) -> int:
    m[STEPS] += 1
    return int(_uniform(m) * count) if words_at(m[SEATS])[seat] == RANDOM else ask_strategy(m, options, seat)


def _roll_on_trail(m: Memory, sides: int, faces: int) -> int:
    return _forced_step(m) if _is_forced(m) else _step(m, _face(m, sides, faces))


def _draw_on_trail(m: Memory, weights: int) -> int:
    return _forced_step(m) if _is_forced(m) else _step(m, _drawn(m, weights))


def _choose_on_trail(m: Memory, options: int, count: int, seat: int) -> int:
    if not usually(m[TOGETHER] == 0):
        forced = words_at(m[TRAIL])[m[STEPS] + m[PICK]] if _is_forced(m) else _AFRESH
        return _pick(m, options, count, seat) if forced == _AFRESH else forced
    return _forced_step(m) if _is_forced(m) else _step(m, _pick(m, options, count, seat))


def _note_pick(m: Memory, index: int) -> None:
    _step(m, index)


@helper
def _pick(m: Memory, options: int, count: int, seat: int) -> int:
    kind = words_at(m[SEATS])[seat]
    if kind == RANDOM:
        return int(_uniform(m) * count)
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
def _play_game(m: Memory, max_turns: int) -> int:
    """Play on from the loaded position. Returns a bit for each winner, or else STOPPED or ENDLESS."""
    turns = calls = quiet = landmark = its_glimpse = 0
    ending = STOPPED
    while turns < max_turns and uint8s_at(m[STOP])[0] == 0:
        if m[TRACKING] != 0:
            _note_position(m)
            if (m[VISITS] < m[MOST_VISITS]) & (m[GAME] >= m[FIRST_TRACED]):
                words_at(m[VISITED])[m[VISITS]] = _key_before(m)
                m[VISITS] += 1
        m[STEPS] = 0
        play(m)
        m[FORCED] = 0
        m[WORK] += 1 + (FUEL_PER_CALL - m[FUEL] >> 6)
        turns += 1 - m[AGAIN]
        if m[WINNERS] >= 0:
            m[TURNS] = turns
            return m[WINNERS]
        calls = (calls + 1) * m[AGAIN]
        require((calls < MOST_CALLS_IN_A_TURN) & (m[STEPS] <= MOST_ROLLS_IN_A_CALL))
        quiet = (quiet + 1 - m[AGAIN]) * (m[STEPS] == 0)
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
    for step in range(m[STEPS]):
        key = mixed(key, words_at(m[TRAIL])[step])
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
    mark, index = total * _uniform(m), 0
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
    left, index = int(_uniform(m) * total), 0
    for option in range(count - 1):
        left -= weight(mind, option)
        index += left >= 0
    return index


@called_through(_ROLL_OUT)
def _roll_out(m: Memory, count: int, seat: int, playouts: int) -> int:
    """One of the options that gain most over random games. The deputy plays them, with our dice."""
    deputy, trail = words_at(m[DEPUTY]), words_at(m[TRAIL])
    leaders, weights, points = allocate(m, count), floats_at(m[WEIGHTS]), floats_at(deputy[AMOUNTS] + 8)
    top, leading = -np.inf, 0
    for word in range(4):
        deputy[DICE + word] = m[DICE + word]
    for option in range(count):
        total = 0.0
        for _ in range(playouts):
            for step in range(m[STEPS]):
                words_at(deputy[TRAIL])[step] = trail[step]
            words_at(deputy[TRAIL])[m[STEPS]] = option
            deputy[FORCED] = m[STEPS] + 1
            for other in range(m[PLAYERS]):
                points[other] = 0.0
            load(deputy, words_at(m[BEFORE]), m[BEFORE_LENGTH])
            winners = _play_game(deputy, MOST_TURNS_IN_A_ROLLOUT)
            if winners > 0 and winners >> seat & 1 != 0:
                sharing = 0
                for other in range(m[PLAYERS]):
                    if m[m[PARTNERS] + other] >> other == 1:  # the last seat of its side
                        sharing += winners >> other & 1
                total += weights[0] / sharing
            scored = 0.0
            for other in range(m[PLAYERS]):
                scored += points[other] * (m[m[PARTNERS] + seat] >> other & 1)
            total += weights[1] * scored + weights[2] * (deputy[TURNS] if winners >= 0 else MOST_TURNS_IN_A_ROLLOUT)
        if total > top:
            top, leading = total, 0
        if total == top:
            m[leaders + leading] = option
            leading += 1
    for word in range(4):
        m[DICE + word] = deputy[DICE + word]
    m[WORK] += deputy[WORK]
    deputy[WORK] = 0
    return m[leaders + int(_uniform(m) * leading)]


def _play_games(m: Memory) -> None:
    """Play from GAME on, and come back in time for Ctrl-C."""
    m[WORK] = 0
    while m[GAME] < m[GAMES] and m[WORK] < _WORK_AT_A_TIME and uint8s_at(m[STOP])[0] == 0:
        for word in range(4):
            m[DICE_BEFORE + word] = m[DICE + word]
        m[TRACKING] |= (m[MOST_VISITS] > 0) & (m[GAME] >= m[FIRST_TRACED])
        load(m, words_at(m[START]), m[START_LENGTH])
        words_at(m[ENDINGS])[m[GAME]] = ending = _play_game(m, m[MAX_TURNS])
        m[HAS_ENDED] |= ending >= 0
        words_at(m[LENGTHS])[m[GAME]] = m[TURNS]
        words_at(m[VISITS_BY_GAME])[m[GAME]] = m[VISITS]
        m[GAME] += 1
        if 0 < m[MOST_VISITS] == m[VISITS]:
            m[GAME] = m[GAMES]


ROUTINES = {
    MAIN: Native(_play_games),
    ROLL: Native(_roll),
    ROLL_MANY: Native(_roll_many),
    DRAW: Native(_draw),
    CHOOSE: Native(_choose),
    COUNT: Native(_count),
    _PLAY_GAME: Native(_play_game),
    _DRAW_BY_FLOATS: Native(_draw_by_floats),
}
"""For seats that are random or functions."""
ROUTINES_WITH_TRAIL = ROUTINES | {
    ROLL: Native(_roll_on_trail),
    DRAW: Native(_draw_on_trail),
    CHOOSE: Native(_choose_on_trail),
    PICKED: Native(_note_pick),
    _FOLLOW_POLICY: Native(_follow_policy),
    _ROLL_OUT: Native(_roll_out),
    _PLAY_WELL: Native(_play_well),
}
