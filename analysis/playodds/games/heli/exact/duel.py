"""Many races of two pilots at once, solved from every start. They share a track, and differ in their hit rates.

A *lane* is one race and one seat, whose chance of winning it holds. The lanes are the last axis of every array, so one
pass over the positions serves them all.

A turn is cut into *phases* by what is still to come. `values[seat, phase, own, other]` is the chance of winning in that
phase of this seat's turn, with its figure on the place `own` and the other on `other`. Each value is a mean of others,
nearly all further on. So sweeps from the goal backward raise them from 0 to the truth in a few rounds, and what the two
seats' chances lack of 1 bounds the error.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from playodds.games.heli.exact.solo import Solo
from playodds.games.heli.game import HeliHopper
from playodds.games.heli.messages import RESAMPLING
from playodds.games.heli.moves import Race
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.kernels import helper, kernel

MOST_PLACES = 150
_STUCK = 1e-15  # a sweep that adds no more: what is lacking never ends
_MOST_SWEEPS = 400
_RACES_AT_ONCE = 20  # their values stay in the processor's cache

# What is still to come: nothing, one or two flights on green, or on white the second flight, by either figure.
PHASES = 5
OVER, ONE_GREEN, TWO_GREEN, OWN_WHITE, OTHERS_WHITE = range(PHASES)
# Kinds of move, as in `Solo`, and the colours that take more than one.
SINGLE, COUNTING, ON_WHITE = range(3)
GREEN, PURPLE, WHITE = range(3)


class Tables(NamedTuple):
    steps: Array
    """All that occur, in rising order, beginning with BACK and 0."""
    numbers: Array
    """By place: which of the track's different numbers it has."""
    chances: Array
    """Of each step: shape (seats, kinds, numbers, steps, lanes)."""
    occurs: Array
    """The same without the lanes: whether any has a chance."""
    colours: Array
    """The chance of each: shape (seats, 3, lanes)."""
    overshoot_stays: bool
    white_helps_last_seat: bool


def start_shares(game: HeliHopper, races: Sequence[Race], lacking: float) -> Array | None:
    """`shares[race, a, b, seat]` for seat 0 on place a and seat 1 on b; None for pilots who mostly go back.

    The two seats' shares are at most `lacking` short of 1, unless the race may never end.
    """
    goal, found = len(game.track), []
    for first in progress.steps(range(0, len(races), _RACES_AT_ONCE), RESAMPLING()):
        some = races[first : first + _RACES_AT_ONCE]
        tables, winner = _tables(game, some), np.tile([0, 1], len(some))
        values = np.zeros((2, PHASES, goal + 1, goal + 1, len(winner)))
        for seat in range(2):
            values[seat, :, :, goal], values[seat, :, goal, :] = winner != seat, winner == seat
        # The race begins as if seat 1 had just moved.
        shares = values[1, OVER, :goal, :goal].reshape(goal, goal, -1, 2).transpose(2, 1, 0, 3)
        apart, accounted = ~np.eye(goal, dtype=bool), np.zeros(shares.shape[:-1])
        apart[0, 0] = True
        for _ in range(_MOST_SWEEPS):
            _sweep(tables, values.reshape(-1, len(winner)), np.empty((7, len(winner))))
            before, accounted = accounted, shares[..., 0] + shares[..., 1]
            if accounted[:, apart].min() > 1 - lacking or (accounted - before).max() < _STUCK:
                break
        else:
            return None
        found.append(shares.copy())
    return np.concatenate(found)


def _tables(game: HeliHopper, races: Sequence[Race]) -> Tables:
    numbers, by_place = np.unique(game.track, return_inverse=True)
    solos = [[Solo(race.flyers[seat]) for race in races] for seat in range(2)]
    entries = {
        (seat, kind, row, step, race): chance
        for seat in range(2)
        for race, solo in enumerate(solos[seat])
        for kind, steps_on in enumerate((solo.single, solo.counting, solo.white))
        for row, number in enumerate(numbers.tolist())
        for step, chance in steps_on(number).items()
    }
    *where, taken, race = np.array(list(entries)).T
    steps = np.union1d(taken, [-1, 0])
    chances = np.zeros((2, 3, len(numbers), len(steps), len(races)))
    chances[(*where, np.searchsorted(steps, taken), race)] = list(entries.values())
    colours = np.array([[[solo.colours[c] for solo in own] for c in ("green", "purple", "white")] for own in solos])
    arrays = steps, by_place, chances.repeat(2, axis=-1), np.asarray(chances.any(axis=-1)), colours.repeat(2, axis=-1)
    return Tables(*arrays, game.overshoot == "stays", game.white_helps == "last-seat")


@kernel
def _sweep(tables: Tables, values: Array, scratch: Array) -> None:
    """Improve every value once. `values` has the shape (rows, lanes): see `_row`."""
    goal, turn, stay = len(tables.numbers), scratch[:2], scratch[2:4]
    for a in range(goal - 1, -1, -1):
        for b in range(goal - 1, -1, -1):
            if a == b > 0:
                continue
            for seat, own, other in ((0, a, b), (1, b, a)):
                _phases(tables, values, seat, own, other)
                _turn(tables, values, seat, own, other, turn[seat], scratch[4:])
                _nobody_moves(tables, seat, own, other, stay[seat])
            # A turn often moves nobody, so the two turns from here are solved together. They have just risen by
            # x and y, and each passes its rise on to the other: dx = x + stay[0] dy, and dy = y + stay[1] dx.
            first, second = values[_row(goal, 1, OVER, b, a)], values[_row(goal, 0, OVER, a, b)]
            for lane in range(len(first)):
                x, y = turn[0, lane] - first[lane], turn[1, lane] - second[lane]
                dx = (x + stay[0, lane] * y) / max(1 - stay[0, lane] * stay[1, lane], 1e-6)
                first[lane] += dx
                second[lane] += y + stay[1, lane] * dx
            for seat, own, other in ((0, a, b), (1, b, a)):
                _phases(tables, values, seat, own, other)


@kernel
def _phases(tables: Tables, values: Array, seat: int, own: int, other: int) -> None:
    goal = len(tables.numbers)
    for phase, kind, then in (
        (ONE_GREEN, COUNTING, OVER),
        (TWO_GREEN, COUNTING, ONE_GREEN),
        (OWN_WHITE, ON_WHITE, OVER),
    ):
        after = values[_row(goal, seat, then, 0, other) :]
        _fly(tables, seat, kind, own, other, after, goal + 1, values[_row(goal, seat, phase, own, other)])
    after = values[_row(goal, seat, OVER, own, 0) :]
    _fly(tables, 1 - seat, ON_WHITE, other, own, after, 1, values[_row(goal, seat, OTHERS_WHITE, own, other)])


@kernel
def _turn(tables: Tables, values: Array, seat: int, own: int, other: int, out: Array, scratch: Array) -> None:
    goal, part = len(tables.numbers), scratch[0]
    _fly(tables, seat, SINGLE, own, other, values[_row(goal, seat, OVER, 0, other) :], goal + 1, out)
    second_flight = OWN_WHITE if _is_last(tables, seat, own, other) else OTHERS_WHITE
    for colour, kind, then in ((GREEN, COUNTING, TWO_GREEN), (WHITE, ON_WHITE, second_flight)):
        _fly(tables, seat, kind, own, other, values[_row(goal, seat, then, 0, other) :], goal + 1, part)
        for lane in range(len(out)):
            out[lane] += tables.colours[seat, colour, lane] * part[lane]
    # Purple, by its highest result: this seat has it alone, the other has, or both.
    own_short, others_short = scratch[1], scratch[2]
    for lane in range(len(out)):
        own_short[lane] = others_short[lane] = 0.0
    for index, step in enumerate(tables.steps):
        own_hit = tables.chances[seat, COUNTING, tables.numbers[own], index]
        others_hit = tables.chances[1 - seat, COUNTING, tables.numbers[other], index]
        ahead = _landing(tables, own, step, other)
        alone = values[_row(goal, seat, OVER, ahead, other)]
        beaten = values[_row(goal, seat, OVER, own, _landing(tables, other, step, own))]
        both = values[_row(goal, seat, OVER, ahead, _landing(tables, other, step, ahead))]
        for lane in range(len(out)):
            worth = own_hit[lane] * (others_short[lane] * alone[lane] + others_hit[lane] * both[lane])
            out[lane] += tables.colours[seat, PURPLE, lane] * (
                worth + own_short[lane] * others_hit[lane] * beaten[lane]
            )
        for lane in range(len(out)):
            own_short[lane] += own_hit[lane]
            others_short[lane] += others_hit[lane]


@helper
def _nobody_moves(tables: Tables, seat: int, own: int, other: int, out: Array) -> None:
    """The chance that every step of the turn is 0."""
    mine, others = (
        tables.chances[seat, :, tables.numbers[own], 1],
        tables.chances[1 - seat, :, tables.numbers[other], 1],
    )
    last, colours = mine if _is_last(tables, seat, own, other) else others, tables.colours[seat]
    for lane in range(len(out)):
        none = mine[COUNTING, lane]
        out[lane] = (
            mine[SINGLE, lane]
            + colours[GREEN, lane] * none * none * none
            + colours[PURPLE, lane] * none * others[COUNTING, lane]
            + colours[WHITE, lane] * mine[ON_WHITE, lane] * last[ON_WHITE, lane]
        )


@helper
def _fly(tables: Tables, seat: int, kind: int, place: int, other: int, after: Array, stride: int, out: Array) -> None:
    """The mean of `after[stride * landing]` over one move of a seat's figure."""
    number = tables.numbers[place]
    for lane in range(len(out)):
        out[lane] = 0.0
    for index in range(len(tables.steps)):
        if tables.occurs[seat, kind, number, index]:
            chance = tables.chances[seat, kind, number, index]
            worth = after[stride * _landing(tables, place, tables.steps[index], other)]
            for lane in range(len(out)):
                out[lane] += chance[lane] * worth[lane]


@helper
def _landing(tables: Tables, place: int, step: int, other: int) -> int:
    goal, reached = len(tables.numbers), max(0, place + step)
    if reached >= goal:
        return place if reached > goal and tables.overshoot_stays else goal
    return reached + (1 if step > 0 else -1) if reached == other > 0 else reached


@helper
def _is_last(tables: Tables, seat: int, own: int, other: int) -> bool:
    return seat == 1 if tables.white_helps_last_seat else own <= other


@helper
def _row(goal: int, seat: int, phase: int, own: int, other: int) -> int:
    return ((seat * PHASES + phase) * (goal + 1) + own) * (goal + 1) + other
