"""The probe of a compiled script (see registers.py): a third host. python_probe.py has its twin."""

from playodds.engines.jit import words as w
from playodds.engines.jit.learn import registers as r
from playodds.engines.jit.learn.judging import uniform
from playodds.engines.jit.native import Memory, Native, call, called_through, floats_at, helper, require, words_at
from playodds.engines.jit.runtime.lists import sort
from playodds.engines.jit.runtime.secrets import observe
from playodds.engines.jit.runtime.state import load, spell, write_position
from playodds.engines.jit.runtime.tables import find, mixed
from playodds.engines.jit.runtime.turn import play, score_all, total_weight, weight_at
from playodds.model.scripts.referee import MOST_ROLLS_IN_A_CALL
from playodds.model.scripts.spelling import SMALLEST
from playodds.model.scripts.state import UNSET

MIND = w.HOST  # its machine address
_OBSERVED = w.HOST + 1
_REPORT = w.HOST_ROUTINES
ALMOST_ONE = 1 - 2.0**-53
_WORK, _WORK_OF_A_STEP, _WORK_OF_A_WORD = 80, 15, 3


@helper
def _narrow(b: Memory, passed: float, weight: float, total: float) -> None:
    """POINT has fallen on an outcome with this weight. What is left of it decides the next."""
    reals = floats_at(b[r.ITSELF])
    reals[r.CHANCE] *= weight / total
    if reals[r.CHANCE] >= reals[r.FINEST]:
        reals[r.POINT] = min((reals[r.POINT] * total - passed) / weight, ALMOST_ONE)
    else:
        b[r.DICE] = mixed(b[r.DICE], 0)
        reals[r.POINT] = uniform(b[r.DICE])


@helper
def _face(m: Memory, sides: int, faces: int) -> int:
    b = words_at(m[MIND])
    index = int(floats_at(b[r.ITSELF])[r.POINT] * sides)
    _narrow(b, index, 1.0, sides)
    return index if faces == 0 else find(m, faces, m[m[(faces & w.ADDRESS) + w.ITEMS] + index])


@helper
def _is_forced(b: Memory) -> bool:
    return b[r.STEPS] < b[r.FORCED]


@helper
def _step(m: Memory, index: int, faces: int) -> int:
    """Note a piece of luck: a face that is a number as itself, and anything else by its place."""
    b = words_at(m[MIND])
    require(b[r.STEPS] < MOST_ROLLS_IN_A_CALL)
    words_at(b[r.TRAIL])[b[r.STEPS]] = index
    b[r.STEPS] += 1
    face, latest = m[m[(faces & w.ADDRESS) + w.ITEMS] + index] if faces != 0 else w.NONE, words_at(b[r.LATEST])
    pips = face if SMALLEST <= face < w.ADDRESS else index + 1
    b[r.PIPS] += pips
    if latest[1] < r.MOST_LATEST:
        latest[2 + latest[1]] = pips
        latest[1] += 1
    return index


def _roll(m: Memory, sides: int, faces: int) -> int:
    b = words_at(m[MIND])
    return _step(m, words_at(b[r.TRAIL])[b[r.STEPS]] if _is_forced(b) else _face(m, sides, faces), faces)


def _roll_many(m: Memory, dice: int, sides: int, faces: int) -> None:
    b, first, count = words_at(m[MIND]), m[dice + w.ITEMS], m[dice + w.LENGTH]
    for die in range(count):
        m[first + die] = words_at(b[r.TRAIL])[b[r.STEPS] + die] if _is_forced(b) else _face(m, sides, faces)
    sort(m, w.LIST + dice)
    for die in range(count):
        _step(m, m[first + die], faces)


def _draw(m: Memory, weights: int) -> int:
    b = words_at(m[MIND])
    if _is_forced(b):
        return _step(m, words_at(b[r.TRAIL])[b[r.STEPS]], 0)
    total = total_weight(m, weights)
    mark, passed, index = floats_at(b[r.ITSELF])[r.POINT] * total, 0.0, 0
    while passed + weight_at(m, weights, index) <= mark:
        passed += weight_at(m, weights, index)
        index += 1
    _narrow(b, passed, weight_at(m, weights, index), total)
    b[r.WORK] += _WORK_OF_A_WORD * m[weights + w.LENGTH]
    return _step(m, index, 0)


def _choose(m: Memory, options: int, count: int, seat: int) -> int:
    b = words_at(m[MIND])
    require(b[r.STEPS] < MOST_ROLLS_IN_A_CALL)
    if _is_forced(b):
        index = words_at(b[r.TRAIL])[b[r.STEPS]]
        if m[w.TOGETHER] == 0:
            b[r.CHOSEN], words_at(b[r.LATEST])[1] = index, 0
        b[r.STEPS] += 1
        b[r.CHOICES] += 1
        return index
    if m[w.TOGETHER] != 0 and b[r.ASKED] != r.EVERYBODY and b[r.ASKED] != seat:
        return 0  # which the seat that is asked does not see
    name = m[(m[w.CHOICE] & w.ADDRESS) + w.CODE] if m[w.CHOICE] & w.KIND == w.TEXT else 0
    b[r.SITE] = site = (name * (r.LAST_SITE + 1) + min(b[r.CHOICES], r.LAST_SITE)) % r.SITES
    b[r.COUNT], b[r.SEAT], b[r.MOVER] = count, seat, m[w.SEAT]
    is_guessed = words_at(b[r.GUESSES])[site] | b[r.MUST_GUESS] != 0
    stop = r.MIXED if b[r.HAS_SECRETS] | m[w.TOGETHER] != 0 else r.GUESSED if is_guessed else r.OPEN
    if stop != r.OPEN:
        spell(m, words_at(b[r.OPTIONS]), 0, m[(options & w.ADDRESS) + w.ITEMS], count)
    _report(m, stop)
    require(False)  # which leaves the call
    return 0


def _observe(m: Memory, value: int) -> None:
    """A list counts item by item."""
    b, at = words_at(m[MIND]), value & w.ADDRESS
    if b[r.HAS_SECRETS] == 0:
        return
    if value & w.KIND == w.LIST:
        m[w.DEPTH] += 1
        require(m[w.DEPTH] < w.MOST_DEPTH)
        for index in range(m[at + w.LENGTH]):
            observe(m, m[m[at + w.ITEMS] + index])
        m[w.DEPTH] -= 1
    else:
        require(b[r.SHOWN_LENGTH] + 2 < r.MOST_OPTIONS)
        m[_OBSERVED], record = value, b[r.SHOWN] + 8 * b[r.SHOWN_LENGTH]
        words_at(record)[0], words_at(record)[1] = m[w.AUDIENCE], spell(m, words_at(record + 16), 0, _OBSERVED, 1)
        b[r.SHOWN_LENGTH] += 2 + words_at(record)[1]


def _count(m: Memory, rank: int, amount: int) -> None:
    if 1 <= rank <= m[w.PLAYERS]:
        words_at(words_at(m[MIND])[r.POINTS])[rank - 1] += amount


@called_through(_REPORT)
def _report(m: Memory, stop: int) -> None:
    b = words_at(m[MIND])
    b[r.IS_SET_UP], numbers = m[w.FORM] != UNSET, 0
    if (stop == r.ENDED or stop >= r.GUESSED) and m[w.FORM] != UNSET:
        numbers = spell(m, words_at(b[r.STATE]), 0, w.FIELDS, m[w.FIELD_COUNT])
        if b[r.HAS_SCORES] != 0:
            score_all(m, call(m, m[m[w.STRATEGIES] + m[w.PLAYERS]]))
    words = numbers + w.FUEL_PER_CALL - m[w.FUEL] + m[w.FREE] - m[w.HEAP_START]
    b[r.WORK] += _WORK + _WORK_OF_A_STEP * b[r.STEPS] + _WORK_OF_A_WORD * words
    if stop == r.ENDED and b[r.MOVES_ON] != 0:
        b[r.LENGTH] = write_position(m, words_at(b[r.POSITION]))
    b[r.STOP] = stop


def _probe(m: Memory) -> None:
    b = words_at(m[MIND])
    b[r.STEPS] = b[r.CHOICES] = b[r.PIPS] = b[r.ENDS_TURN] = b[r.SHOWN_LENGTH] = words_at(b[r.LATEST])[1] = 0
    b[r.CHOSEN], floats_at(b[r.ITSELF])[r.CHANCE] = -1, 1.0
    for seat in range(m[w.PLAYERS]):
        words_at(b[r.POINTS])[seat] = 0
    load(m, words_at(b[r.POSITION]), b[r.LENGTH])
    if b[r.FORCED] == r.LOOK:
        m[w.FREE] = m[w.WATCHED] = m[w.WRITABLE] = m[w.HEAP_START]
        m[w.FUEL], m[w.WINNERS] = w.FUEL_PER_CALL, -1
    else:
        play(m)
        b[r.ENDS_TURN] = 1 - m[w.AGAIN]
    b[r.SEAT], b[r.WINNERS] = m[w.SEAT], m[w.WINNERS]
    _report(m, r.OVER if m[w.WINNERS] >= 0 else r.ENDED)


ROUTINES = {
    w.MAIN: Native(_probe),
    w.ROLL: Native(_roll),
    w.ROLL_MANY: Native(_roll_many),
    w.DRAW: Native(_draw),
    w.CHOOSE: Native(_choose),
    w.OBSERVE: Native(_observe),
    w.COUNT: Native(_count),
    _REPORT: Native(_report),
}
