"""What each option of a choice is worth: the network's estimate, after looking through the rest of the call."""

import numpy as np

from playodds.engines.jit.learn import features
from playodds.engines.jit.learn import registers as r
from playodds.engines.jit.learn.features import see_option, see_position
from playodds.engines.jit.learn.mixing import in_whole_parts, mix
from playodds.engines.jit.learn.network import add_up, entry, gained, layer, rectify
from playodds.engines.jit.native import (
    Memory,
    Native,
    attempt,
    call,
    called_through,
    floats_at,
    helper,
    require,
    words_at,
)
from playodds.engines.jit.runtime.tables import key_of, mixed
from playodds.engines.jit.words import MAIN
from playodds.model.scripts.referee import MOST_ROLLS_IN_A_CALL

_FEWEST_OUTCOMES = 6  # that are tried for an option, so that a die is exact
_ALMOST = 0.999


@helper
def uniform(key: int) -> float:
    return float(key >> 11 & (1 << 53) - 1) * 2.0**-53


@helper
def probe(b: Memory, forced: int) -> None:
    b[r.FORCED], b[r.STOP] = forced, r.FAILED
    attempt(words_at(b[r.PROBE]), MAIN)
    require(b[r.STOP] != r.FAILED)


@helper
def estimate_at(b: Memory, number: int) -> int:
    """The first is the network's own part of the second, which is the latest. Each nested choice has two more."""
    return b[r.ESTIMATES] + 8 * number * (b[r.PLAYERS] + 1)


@called_through(r.ESTIMATE)
def estimate(b: Memory, seen: int) -> None:
    """Where the probe has stopped. The features before `seen` in the log have been added up in layer 1."""
    own, whole, players, winners = floats_at(b[r.ESTIMATES]), floats_at(estimate_at(b, 1)), b[r.PLAYERS], b[r.WINNERS]
    if b[r.STOP] == r.OVER:
        sharing = 0
        for seat in range(players):
            sharing += winners >> seat & 1 if words_at(b[r.SIDES])[seat] >> seat == 1 else 0  # once for a side
        for index in range(players + 1):
            has_share = index < players and winners >> index & 1 == 1 and b[r.FOR_POINTS] == 0
            own[index] = 1 / sharing if has_share else 0.0
    else:
        add_up(b, layer(b, 2), layer(b, seen > b[r.FIRST]), seen, b[r.LOGGED])
        rectify(layer(b, 2))
        for index in range(players + 1):
            own[index] = entry(b, layer(b, 2), 2 * b[r.SEAT] + (b[r.STOP] == r.GUESSED), index)
    for index in range(players + 1):
        whole[index] = own[index] + gained(b, index)


@helper
def estimate_position(b: Memory) -> None:
    if b[r.STOP] == r.ENDED or b[r.STOP] == r.MIXED:
        see_position(b)
    estimate(b, b[r.FIRST])


@helper
def _look_ahead(b: Memory, steps: int, depth: int, key: int, outcomes: int) -> None:
    """The mean estimate over the luck that follows the trail. An outcome that is likelier than 1 / `outcomes` is
    tried once, with its exact chance. Rarer ones are sampled, with the same numbers for each option."""
    reals, mean, width = floats_at(b[r.ITSELF]), floats_at(estimate_at(b, 2 * depth + 3)), b[r.PLAYERS] + 1
    for index in range(width):
        mean[index] = 0.0
    covered = 0.0
    while covered < 1 - 1e-9:
        key, step = mixed(key, 1), min(1 / outcomes, 1 - covered)
        point = covered + uniform(key) * step * _ALMOST
        b[r.DICE], reals[r.POINT], reals[r.FINEST] = ~key, point, _ALMOST / outcomes
        b[r.MUST_GUESS] = depth + 1 == r.MOST_NESTED
        probe(b, steps)
        b[r.MUST_GUESS] = 0
        is_likely = reals[r.CHANCE] >= reals[r.FINEST]
        end = point + (1 - reals[r.POINT]) * reals[r.CHANCE] if is_likely else covered + step
        if r.OPEN <= b[r.STOP] <= r.GUESSED:
            judge(b, depth + 1, ~key)
        else:
            estimate_position(b)
        for index in range(width):
            mean[index] += (end - covered) * floats_at(estimate_at(b, 1))[index]
        covered = end


@called_through(r.JUDGE)
def judge(b: Memory, depth: int, key: int) -> int:
    """The best option of the choice at which the probe has stopped. Its estimate becomes the latest."""
    reals, players, count, seat, steps = floats_at(b[r.ITSELF]), b[r.PLAYERS], b[r.COUNT], b[r.SEAT], b[r.STEPS]
    is_guessed = b[r.STOP] == r.GUESSED
    best, trial = (
        floats_at(estimate_at(b, 2 * depth + 2)),
        floats_at(estimate_at(b, 1 if is_guessed else 2 * depth + 3)),
    )
    top, leader, seen, at = -np.inf, 0, 0, b[r.OPTIONS]
    if is_guessed:
        see_position(b)
        seen = b[r.LOGGED]
        add_up(b, layer(b, 1), layer(b, 0), b[r.FIRST], seen)
    for option in range(count):
        if is_guessed:
            b[r.LOGGED] = seen
            at = see_option(b, at)
            estimate(b, seen)
        else:
            words_at(b[r.TRAIL])[steps] = option
            _look_ahead(b, steps + 1, depth, key, max(_FEWEST_OUTCOMES, b[r.BREADTH] // count * (depth == 0)))
        if depth == 0 and option < b[r.WORTHS_ROOM]:
            floats_at(b[r.WORTHS])[2 * option], floats_at(b[r.WORTHS])[2 * option + 1] = trial[seat], trial[players]
        worth = reals[r.PER_VALUE] * trial[seat] + reals[r.PER_TURN] * trial[players]
        if worth > top:
            top, leader = worth, option
            for index in range(players + 1):
                best[index] = trial[index]
    for index in range(players + 1):
        floats_at(estimate_at(b, 1))[index] = best[index]
    return leader


def _pick(b: Memory) -> int:
    """The luck that it tries depends on nothing but the choice, so the same choice always gets the same answer."""
    b[r.MUST_GUESS] = 0
    probe(b, b[r.FORCED])
    b[r.ASKED], b[r.JUDGED], b[r.WHOLE] = r.EVERYBODY, b[r.COUNT], 1
    if b[r.STOP] < r.OPEN:
        estimate_position(b)
        return 0
    if b[r.STOP] == r.MIXED:
        b[r.LOGGED] = b[r.FIRST]
        mix(b)
        in_whole_parts(b)
        return 0
    key = mixed(key_of(words_at(b[r.POSITION]), b[r.LENGTH]), key_of(words_at(b[r.TRAIL]), b[r.STEPS]))
    b[r.PICKED] = judge(b, 0, key)
    return 0


@helper
def ask(b: Memory, position: Memory, length: int, trail: Memory, steps: int, seat: int) -> int:
    """For a host: ask a mind. Returns the sum of what `weight` then gives for the options."""
    require(steps < MOST_ROLLS_IN_A_CALL)
    for index in range(length):
        words_at(b[r.POSITION])[index] = position[index]
    for step in range(steps):
        words_at(b[r.TRAIL])[step] = trail[step]
    b[r.LENGTH], b[r.FORCED], b[r.ASKED], b[r.WORK] = length, steps, seat, 0
    call(b, r.PICK)
    return b[r.JUDGED] * b[r.WHOLE] * (b[r.WELL] + b[r.BADLY])


@helper
def is_sure(b: Memory) -> bool:
    """Whether it takes the option that is `picked`, with no need of dice."""
    return b[r.BADLY] == 0 and b[r.WHOLE] == 1


@helper
def picked(b: Memory) -> int:
    return b[r.PICKED]


@helper
def weight(b: Memory, option: int) -> int:
    parts = words_at(b[r.PARTS])[option] if b[r.WHOLE] > 1 else int(option == b[r.PICKED])
    return b[r.BADLY] * b[r.WHOLE] + b[r.WELL] * b[r.JUDGED] * parts


PICK, MIX = Native(_pick), Native(mix)
ROUTINES = features.ROUTINES | {r.PICK: PICK, r.JUDGE: Native(judge), r.ESTIMATE: Native(estimate)}
