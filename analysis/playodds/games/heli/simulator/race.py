"""Heli Hopper, one game at a time. An ordinary flight takes one draw and almost no branch."""

from typing import NamedTuple

import numpy as np

from playodds.engines.simulate.dice import next_word, u64
from playodds.engines.simulate.story import LEADER, NOTES, leading, note_lead, record_lead
from playodds.engines.simulate.tally import STORY_ROWS, Tally, all_timed_out
from playodds.games.heli.game import HeliHopper
from playodds.games.heli.simulator.tables import (
    BACK,
    GREEN,
    GUIDE_BITS,
    ON_WHITE,
    PURPLE,
    RESULT,
    TURN,
    UNSURE,
    Tables,
    tables_of,
)
from playodds.support.arrays import Array
from playodds.support.kernels import helper, kernel

NOBODY = -1


class Board(NamedTuple):
    places: Array
    """By seat."""
    occupied: Array
    """By place, up to the goal. Place 0 never is."""
    results: Array
    """By seat: room for the flights on purple."""


class HeliSimulator:
    batch = 2**15

    def __init__(self, game: HeliHopper, half_time: int = 0) -> None:
        """`half_time` is the place that the leader has reached at half time; 0 to tell no story."""
        self.tables, self.start, self.half_time = tables_of(game), np.array(game.start), half_time

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        if self.tables.steps.max() <= 0:  # nobody can ever advance
            return all_timed_out(games)
        shapes = 2 ** len(self.start), max_turns + 1, (STORY_ROWS, 2), 2 * self.tables.first.shape[1] + 1
        endings, lengths, story, margins = counts = tuple(np.zeros(shape, np.int64) for shape in shapes)
        longest = _play(self.tables, self.start, self.half_time, games, state, stop, *counts)
        return Tally.of(games, endings, lengths[: longest + 1], story=story, margins=margins)


@kernel
def _play(
    tables: Tables,
    start: Array,
    half_time: int,
    games: int,
    state: Array,
    stop: Array,
    endings: Array,
    lengths: Array,
    story: Array,
    margins: Array,
) -> int:
    players, goal, longest = len(start), tables.first.shape[1], 0
    board = Board(np.zeros(players, np.int64), np.zeros(goal + 1, np.bool_), np.zeros(players, np.int64))
    notes, before = np.zeros(NOTES, np.int64), np.zeros(players, np.int64)
    for _ in range(games):
        for seat in range(players):
            board.occupied[board.places[seat]] = False
        for seat in range(players):
            board.places[seat], board.occupied[start[seat]] = start[seat], start[seat] > 0
        if half_time:
            notes[:], notes[LEADER] = 0, NOBODY
        seat, first_half = 0, True
        for turn in range(1, len(lengths)):
            if half_time:
                first_half = _note_turn(board.places, half_time, first_half, notes, before)
            winner = _turn(tables, board, seat, state)
            if winner != NOBODY:
                endings[1 << winner] += 1
                lengths[turn] += 1
                longest = max(longest, turn)
                if half_time:
                    _record(winner, goal, before, notes, story, margins)
                break
            seat = seat + 1 if seat + 1 < players else 0
        if stop[0]:
            break
    return longest


@helper
def _turn(tables: Tables, board: Board, seat: int, state: Array) -> int:
    """Returns the winner, or NOBODY."""
    step, players = _draw(tables, board, seat, TURN, state), len(board.places)
    if step >= BACK:
        return _shift(tables, board, seat, step)
    if step == GREEN:
        for _ in range(3):
            if _shift(tables, board, seat, _draw(tables, board, seat, RESULT, state)) != NOBODY:
                return seat
        return NOBODY
    if step == PURPLE:
        highest = 0
        for flyer in range(players):
            board.results[flyer] = _draw(tables, board, flyer, RESULT, state)
            highest = max(highest, board.results[flyer])
        for later in range(seat, seat + players):
            flyer = later - players * (later >= players)
            if _shift(tables, board, flyer, highest * (board.results[flyer] == highest)) != NOBODY:
                return flyer
        return NOBODY
    last = seat  # white
    for later in range(seat + 1, seat + players):
        flyer = later - players * (later >= players)
        last = flyer if board.places[flyer] < board.places[last] else last
    if tables.white_helps_last_seat:
        last = players - 1
    if _shift(tables, board, seat, _draw(tables, board, seat, ON_WHITE, state)) != NOBODY:
        return seat
    return _shift(tables, board, last, _draw(tables, board, last, ON_WHITE, state))


@helper
def _draw(tables: Tables, board: Board, seat: int, kind: int, state: Array) -> int:
    word, table = next_word(state), u64(tables.first[u64(seat), u64(board.places[u64(seat)])] + kind)
    step = tables.guide[table, word >> u64(64 - GUIDE_BITS)]
    if step != UNSURE:
        return step
    draw, row = np.int64(word >> u64(11)) * 2.0**-53, tables.bounds[table]
    while tables.edges[row] <= draw:
        row += 1
    return tables.steps[row]


@helper
def _shift(tables: Tables, board: Board, seat: int, step: int) -> int:
    """Move by `step`, and on in that direction to a free place. Returns the seat if it has won."""
    goal, place = len(board.occupied) - 1, board.places[u64(seat)]
    board.occupied[u64(place)] = False
    place += step
    place += place < 0
    if place >= goal:
        if place == goal or not tables.overshoot_stays:
            return seat
        place -= step
    while board.occupied[u64(place)]:
        place += 1 if step > 0 else -1
    board.places[u64(seat)], board.occupied[u64(place)] = place, place > 0
    return seat if place == goal else NOBODY


@helper
def _note_turn(places: Array, half_time: int, first_half: bool, notes: Array, before: Array) -> bool:
    halfway = False
    for seat in range(len(places)):
        before[seat] = places[seat]
        halfway |= first_half and places[seat] >= half_time
    note_lead(leading(places), len(places), halfway, notes)
    return first_half and not halfway


@helper
def _record(winner: int, goal: int, before: Array, notes: Array, story: Array, margins: Array) -> None:
    note_lead(1 << winner, len(before), False, notes)
    record_lead(1 << winner, notes, story)
    runner_up = 0
    for seat in range(len(before)):
        runner_up = max(runner_up, before[seat] * (seat != winner))
    margins[len(margins) // 2 + goal - runner_up] += 1
