"""The compiled twin of engines/simulate/rollouts.py. The random games have a memory of their own, the *deputy*."""

import numpy as np

from playodds.engines.jit import words as w
from playodds.engines.jit.native import (
    Memory,
    Native,
    attempt,
    bits_of,
    call,
    called_through,
    float_of,
    floats_at,
    helper,
    require,
    uint8s_at,
    usually,
    words_at,
)
from playodds.engines.jit.runtime.heap import allocate, new_header
from playodds.engines.jit.runtime.lists import item, length
from playodds.engines.jit.runtime.secrets import digest
from playodds.engines.jit.runtime.state import load, set_field, settle, write_position
from playodds.engines.jit.runtime.tables import mixed
from playodds.engines.jit.runtime.turn import begin_call, play
from playodds.engines.jit.simulate import player as p
from playodds.engines.simulate.rollouts import MOST_MISSES, MOST_TURNS_IN_A_ROLLOUT
from playodds.model.scripts.referee import MOST_ROLLS_IN_A_CALL

# The deputy's registers. Its games go on from START.
(
    VIEWER,  # the seat that rolls out
    OPTION,  # the one that is tried
    PLANNED,  # that option until it has been taken, and then -1
    PLAYOUTS,  # how many games are left for it
    GAIN,  # the bits of what they have gained
    WAY_LENGTH,
    MODE,
    OBSERVATIONS,  # how many the viewer has made on the way
    MATCHED,  # how many of them this call has come past
    THE_CHOICE,  # a digest of the view and the options
    # The machine addresses of arrays:
    WAY,  # (MOST_ROLLS_IN_A_CALL,): the trail from START to the choice
    OBSERVED,  # (MOST_ROLLS_IN_A_CALL,): a digest of each observation
    WEIGHTS,  # float64 (3,): the ROLLOUT_WEIGHTS of the aim
) = range(p.FREE_REGISTERS, p.FREE_REGISTERS + 13)
_PLAYING, _RECORDING, _RETRACING, _ARRIVED = range(4)
_GAIN, _PLAY, _GAIN_ON_GUESSES = range(p.FREE_SLOTS, p.FREE_SLOTS + 3)
_VIEW, _DONORS, _GUESS = range(3)  # in the table GUESSER


@helper
def _copy(target: int, source: int, count: int) -> None:
    """Between machine addresses."""
    for index in range(count):
        words_at(target)[index] = words_at(source)[index]


def _roll_out(m: Memory, count: int, seat: int, playouts: int) -> int:
    """One of the options that gain most. The deputy plays with our dice."""
    deputy, totals, leaders = words_at(m[p.DEPUTY]), allocate(m, count), allocate(m, count)
    for word in range(4):
        deputy[w.DICE + word] = m[w.DICE + word]
    _copy(deputy[p.START], m[p.BEFORE], m[p.BEFORE_LENGTH])
    _copy(deputy[WAY], m[p.TRAIL], m[w.STEPS])
    deputy[p.START_LENGTH], deputy[WAY_LENGTH] = m[p.BEFORE_LENGTH], m[w.STEPS]
    deputy[VIEWER], deputy[MODE] = seat, _PLAYING
    if m[w.GUESSER] != 0:
        _gain_on_guesses(m, totals, count, playouts)
    else:
        for option in range(count):
            deputy[OPTION], deputy[PLAYOUTS] = option, playouts
            _gain(deputy)
            m[totals + option] = deputy[GAIN]
    for word in range(4):
        m[w.DICE + word] = deputy[w.DICE + word]
    m[p.WORK] += deputy[p.WORK]
    deputy[p.WORK], top, leading = 0, -np.inf, 0
    for option in range(count):
        if float_of(m[totals + option]) > top:
            top, leading = float_of(m[totals + option]), 0
        if float_of(m[totals + option]) == top:
            m[leaders + leading] = option
            leading += 1
    return m[leaders + int(p.uniform(m) * leading)]


@helper
def _go_back(m: Memory) -> None:
    load(m, words_at(m[p.START]), m[p.START_LENGTH])
    _copy(m[p.TRAIL], m[WAY], m[WAY_LENGTH])
    m[w.STEPS], m[p.FORCED] = 0, m[WAY_LENGTH]


@called_through(_GAIN)
def _gain(m: Memory) -> None:
    total, seat, weights, points = 0.0, m[VIEWER], floats_at(m[WEIGHTS]), floats_at(m[p.AMOUNTS] + 8)
    while m[PLAYOUTS] > 0:
        for other in range(m[w.PLAYERS]):
            points[other] = 0.0
        _go_back(m)
        m[PLANNED] = m[OPTION]
        winners = p.play_game(m, MOST_TURNS_IN_A_ROLLOUT)
        if winners > 0 and winners >> seat & 1 != 0:
            sharing = 0
            for other in range(m[w.PLAYERS]):
                if m[m[w.PARTNERS] + other] >> other == 1:  # the last seat of its side
                    sharing += winners >> other & 1
            total += weights[0] / sharing
        scored = 0.0
        for other in range(m[w.PLAYERS]):
            scored += points[other] * (m[m[w.PARTNERS] + seat] >> other & 1)
        total += weights[1] * scored + weights[2] * (m[w.TURNS] if winners >= 0 else MOST_TURNS_IN_A_ROLLOUT)
        m[PLAYOUTS] -= 1
    m[GAIN] = bits_of(total)


@helper
def _try(m: Memory, slot: int) -> None:
    """Go on if the script fails, but not if compiled code must give up."""
    attempt(m, slot)
    require((m[w.MISSING] == 0) & (m[w.REASON] == w.OTHER))


def _play(m: Memory) -> None:
    play(m)


@helper
def _comes_to_the_choice(m: Memory, mode: int) -> bool:
    _go_back(m)
    m[MODE], m[MATCHED] = mode, 0
    _try(m, _PLAY)
    has_arrived, m[MODE] = m[MODE] == _ARRIVED, _PLAYING
    m[p.WORK] += 1
    return has_arrived


@helper
def _view(m: Memory) -> int:
    """Of the state as it is. It is also left as the first argument, and the viewer as the second."""
    count = m[w.FIELD_COUNT]
    fields = new_header(m, count + 1, count + 1)
    for field in range(count):
        m[fields + w.HEADER + field] = m[w.FIELDS + field]
    m[fields + w.HEADER + count] = m[w.SEAT]
    m[w.ARGUMENTS], m[w.ARGUMENTS + 1] = w.LIST + fields, m[VIEWER]
    view = call(m, m[m[w.GUESSER] + _VIEW])
    m[w.ARGUMENTS], m[w.ARGUMENTS + 1] = view, m[VIEWER]
    return view


@helper
def _look_at(m: Memory, position: int, its_length: int) -> None:
    load(m, words_at(position), its_length)
    begin_call(m)
    m[w.STEPS] = m[p.FORCED] = 0
    _view(m)


@helper
def _guess(m: Memory, donor: int) -> None:
    """After `_look_at`. The guess becomes START."""
    m[w.ARGUMENTS + 2] = donor
    fields = call(m, m[m[w.GUESSER] + _GUESS])
    for field in range(m[w.FIELD_COUNT]):
        set_field(m, w.FIELDS + field, item(m, fields, field))
    if m[w.RESHAPED] != 0:
        settle(m)
    m[p.START_LENGTH], m[WAY_LENGTH] = write_position(m, words_at(m[p.START])), 0


@called_through(_GAIN_ON_GUESSES)
def _gain_on_guesses(m: Memory, totals: int, count: int, playouts: int) -> None:
    deputy, gains, misses = words_at(m[p.DEPUTY]), allocate(m, count), 0
    for option in range(count):
        m[totals + option] = bits_of(0.0)
    deputy[OBSERVATIONS] = 0
    require(_comes_to_the_choice(deputy, _RECORDING))
    _look_at(deputy, m[p.BEFORE], m[p.BEFORE_LENGTH])
    found = call(deputy, m[m[w.GUESSER] + _DONORS])
    donor_count = length(deputy, found)
    donors = allocate(m, donor_count)
    for index in range(donor_count):
        m[donors + index] = item(deputy, found, index)
    while playouts > 0 and misses < MOST_MISSES and uint8s_at(m[w.STOP])[0] == 0:
        misses += 1
        _look_at(deputy, m[p.BEFORE], m[p.BEFORE_LENGTH])
        _guess(deputy, m[donors + int(p.uniform(deputy) * donor_count)])
        if not _comes_to_the_choice(deputy, _RETRACING):
            continue
        deputy[WAY_LENGTH], deputy[PLAYOUTS], option = deputy[w.STEPS], 0, 0
        _copy(deputy[WAY], deputy[p.TRAIL], deputy[w.STEPS])
        while option < count and deputy[PLAYOUTS] == 0:
            deputy[OPTION], deputy[PLAYOUTS] = option, 1
            _try(deputy, _GAIN)
            m[gains + option], option = deputy[GAIN], option + 1
        if deputy[PLAYOUTS] == 0:
            for option in range(count):
                m[totals + option] = bits_of(float_of(m[totals + option]) + float_of(m[gains + option]))
            playouts, misses = playouts - 1, 0


@helper
def _is_seen(m: Memory, mode: int) -> bool:
    return not usually(m[MODE] != mode) and m[w.AUDIENCE] >> m[VIEWER] & 1 != 0


@helper
def _expected(m: Memory, ahead: int, count: int, values: int) -> int:
    """The index of the value that gives an observation to come. With 0 for `values`, they are the pips of a die."""
    require(m[MATCHED] + ahead < m[OBSERVATIONS])
    wanted, index = words_at(m[OBSERVED])[m[MATCHED] + ahead], 0
    if values == 0:
        index = wanted - 1
    else:
        while index < count and digest(m, m[m[(values & w.ADDRESS) + w.ITEMS] + index]) != wanted:
            index += 1
    require(0 <= index < count)
    return index


def _roll(m: Memory, sides: int, faces: int) -> int:
    return p.step(m, _expected(m, 0, sides, faces)) if _is_seen(m, _RETRACING) else p.roll_on_trail(m, sides, faces)


def _roll_many(m: Memory, dice: int, sides: int, faces: int) -> None:
    if not _is_seen(m, _RETRACING):
        p.roll_many(m, dice, sides, faces)
        return
    for die in range(m[dice + w.LENGTH]):
        m[m[dice + w.ITEMS] + die] = p.step(m, _expected(m, die, sides, faces))


def _choose(m: Memory, options: int, count: int, seat: int) -> int:
    if p.is_forced(m):
        return p.forced_choice(m)
    if not usually(m[MODE] == _PLAYING):
        index = _pick_on_the_way(m, options, count, seat)
    elif usually(m[PLANNED] < 0) or seat != m[VIEWER]:
        index = int(p.uniform(m) * count)
    else:
        index, m[PLANNED] = m[PLANNED], -1
    return p.chosen(m, index)


@helper
def _pick_on_the_way(m: Memory, options: int, count: int, seat: int) -> int:
    is_together = m[w.TOGETHER] != 0
    if _is_seen(m, _RETRACING) and (m[MATCHED] < m[OBSERVATIONS] or (seat != m[VIEWER] and not is_together)):
        return _expected(m, m[w.ENTRY] * is_together, count, options)
    if seat != m[VIEWER]:
        return 0 if m[MODE] == _RECORDING else int(p.uniform(m) * count)
    choice = mixed(digest(m, _view(m)), digest(m, w.LIST + (options & w.ADDRESS)))
    if m[MODE] == _RECORDING:
        m[THE_CHOICE] = choice
    m[MODE] = _ARRIVED if choice == m[THE_CHOICE] else _PLAYING
    require(False)  # which leaves `play`
    return 0


def _observe(m: Memory, value: int) -> None:
    if _is_seen(m, _RECORDING):
        require(m[OBSERVATIONS] < MOST_ROLLS_IN_A_CALL)
        words_at(m[OBSERVED])[m[OBSERVATIONS]] = digest(m, value)
        m[OBSERVATIONS] += 1
    elif _is_seen(m, _RETRACING):
        require(m[MATCHED] < m[OBSERVATIONS] and words_at(m[OBSERVED])[m[MATCHED]] == digest(m, value))
        m[MATCHED] += 1


ROUTINES = p.ROUTINES_WITH_TRAIL | {p.ROLL_OUT: Native(_roll_out), _GAIN_ON_GUESSES: Native(_gain_on_guesses)}
"""For a table with a seat that rolls out."""
DEPUTYS_ROUTINES = p.ROUTINES_WITH_TRAIL | {
    w.ROLL: Native(_roll),
    w.ROLL_MANY: Native(_roll_many),
    w.CHOOSE: Native(_choose),
    w.OBSERVE: Native(_observe),
    _GAIN: Native(_gain),
    _PLAY: Native(_play),
}
