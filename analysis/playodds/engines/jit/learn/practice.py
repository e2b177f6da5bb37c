"""A mind plays against itself, and notes a lesson for each position, each guess and each mix: TD(λ)."""

from playodds.engines.jit.learn import registers as r
from playodds.engines.jit.learn.features import see_option, see_position
from playodds.engines.jit.learn.judging import estimate, estimate_at, estimate_position, judge, probe, uniform
from playodds.engines.jit.learn.mixing import mix, option_at
from playodds.engines.jit.learn.network import gained
from playodds.engines.jit.native import Memory, Native, floats_at, helper, words_at
from playodds.engines.jit.runtime.tables import mixed

_MOST_CHOICES = 1000  # in one call, before the game is given up
_ESTIMATED = 1 / 8  # of the positions in a game with secrets, where no choice rests on them


@helper
def _dice(b: Memory) -> int:
    b[r.GAME_DICE] += 1
    return mixed(mixed(0, b[r.GAME_DICE]), 0)


@helper
def _play_on(b: Memory, forced: int) -> None:
    reals = floats_at(b[r.ITSELF])
    b[r.DICE], b[r.MOVES_ON], reals[r.POINT], reals[r.FINEST] = _dice(b), 1, uniform(_dice(b)), 2.0
    probe(b, forced)
    b[r.MOVES_ON] = 0


@helper
def _begin_lesson(b: Memory) -> None:
    """For the features and the estimate that were made last."""
    lesson, width, own = b[r.LESSONS], b[r.PLAYERS] + 1, floats_at(b[r.ESTIMATES])
    for index in range(width):
        floats_at(b[r.TARGETS])[lesson * width + index] = own[index]
        floats_at(b[r.ERRORS])[lesson * width + index] = -own[index] - gained(b, index)
    words_at(b[r.VIEWS])[lesson] = 2 * b[r.SEAT] + (b[r.STOP] == r.GUESSED)
    words_at(b[r.DECISIONS])[lesson] = -1
    words_at(b[r.BOUNDS])[lesson + 1] = b[r.FIRST] = b[r.LOGGED]
    b[r.LESSONS] += 1


@helper
def _end_lesson(b: Memory) -> None:
    """The latest estimate is a step further on, and so knows better."""
    width = b[r.PLAYERS] + 1
    for index in range(width):
        floats_at(b[r.ERRORS])[(b[r.LESSONS] - 1) * width + index] += floats_at(estimate_at(b, 1))[index]


@helper
def _has_room(b: Memory) -> bool:
    return b[r.LESSONS] < b[r.ROOM] and b[r.FIRST] < b[r.LOG_ROOM]


@helper
def _mixed_option(b: Memory, begins_lesson: bool) -> int:
    is_kept = mix(b)
    option = option_at(b, uniform(_dice(b)))
    if begins_lesson:
        _begin_lesson(b)
        if is_kept:
            words_at(b[r.DECISIONS])[b[r.LESSONS] - 1], words_at(b[r.CUTS])[b[r.CUT] + r.TAKEN] = b[r.CUT], option
            floats_at(b[r.CUTS])[b[r.CUT] + r.ITS_CHANCE] = floats_at(b[r.CHANCES])[option]
            b[r.CUT] += r.OPTIONS_BEGIN + 1 + b[r.COUNT]
    return option


@helper
def _play_call(b: Memory, is_estimated: bool, is_last: bool) -> bool:
    """Returns whether the position that follows is estimated. If not, the latest lesson stays open. After the last
    call, a game that is not over is worth nothing more."""
    b[r.ENDS_TURN] = 0
    for seat in range(b[r.PLAYERS]):
        words_at(b[r.POINTS])[seat] *= b[r.HAS_SCORES]
    if is_estimated:
        _begin_lesson(b)
    is_open, forced = True, 0
    while True:
        _play_on(b, forced)
        if b[r.STOP] < r.OPEN or b[r.CHOICES] == _MOST_CHOICES:
            break
        count, steps, is_guessed = b[r.COUNT], b[r.STEPS], b[r.STOP] == r.GUESSED
        is_loose = b[r.LOOSE_SEATS] >> b[r.SEAT] & 1 != 0
        is_mixed, option = b[r.STOP] == r.MIXED, 0
        if is_mixed:
            estimate_position(b)
        else:
            option = judge(b, 0, _dice(b))
        if is_open:
            _end_lesson(b)
        is_open = (is_guessed or is_mixed) and _has_room(b)
        if is_mixed:
            option = _mixed_option(b, is_open)
        explores = not (is_mixed and b[r.GROWS] != 0)  # a mix is learned from the options that it gives
        if explores and (is_loose or uniform(_dice(b)) < floats_at(b[r.ITSELF])[r.EXPLORING]):
            option = int(uniform(_dice(b)) * count)
        if is_open and is_guessed:
            see_position(b)
            seen, at = b[r.LOGGED], b[r.OPTIONS]
            for _ in range(option + 1):
                b[r.LOGGED] = seen
                at = see_option(b, at)
            estimate(b, b[r.FIRST])
            _begin_lesson(b)
        words_at(b[r.TRAIL])[steps], forced = option, steps + 1
    if b[r.STOP] >= r.OPEN or (is_last and b[r.STOP] == r.ENDED):
        b[r.STOP], b[r.WINNERS] = r.OVER, 0
        b[r.STALLED] += 1
    if b[r.HAS_SECRETS] != 0 and b[r.STOP] == r.ENDED and _has_room(b) and uniform(_dice(b)) > _ESTIMATED:
        for index in range(b[r.PLAYERS] + 1):
            floats_at(estimate_at(b, 1))[index] = gained(b, index)
        _end_lesson(b)
        return False
    estimate_position(b)
    if is_open:
        _end_lesson(b)
    return True


def _practise(b: Memory) -> None:
    """Whole games, until MOST_WORK is done. Only want of room breaks one off."""
    b[r.FIRST] = b[r.CUT] = b[r.LESSONS] = b[r.WORK] = b[r.GAMES] = b[r.STALLED] = b[r.WON] = b[r.CALLS] = 0
    width, errors, trace = b[r.PLAYERS] + 1, floats_at(b[r.ERRORS]), floats_at(b[r.ITSELF])[r.TRACE]
    while b[r.WORK] < b[r.MOST_WORK] and b[r.GAMES] < b[r.MOST_GAMES] and _has_room(b):
        for index in range(b[r.START_LENGTH]):
            words_at(b[r.POSITION])[index] = words_at(b[r.START])[index]
        b[r.LENGTH], first, calls = b[r.START_LENGTH], b[r.LESSONS], 0
        b[r.LOOSE_SEATS] = 0
        for seat in range(b[r.PLAYERS]):
            b[r.LOOSE_SEATS] |= (uniform(_dice(b)) < floats_at(b[r.ITSELF])[r.LOOSE]) << seat
        probe(b, r.LOOK)
        estimate_position(b)
        is_estimated = True
        while b[r.STOP] == r.ENDED and _has_room(b):
            calls += 1
            is_estimated = _play_call(b, is_estimated, calls == b[r.MOST_CALLS])
        b[r.GAMES] += b[r.STOP] == r.OVER
        b[r.WON] += b[r.STOP] == r.OVER and b[r.WINNERS] > 0
        b[r.CALLS] += calls
        for cell in range(b[r.LESSONS] * width - 1, first * width - 1, -1):
            if cell + width < b[r.LESSONS] * width:
                errors[cell] += trace * errors[cell + width]
            floats_at(b[r.TARGETS])[cell] += errors[cell]


PRACTISE = Native(_practise)
