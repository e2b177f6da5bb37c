"""Heli Hopper, one game at a time. An ordinary flight takes one draw and almost no branch."""

from typing import NamedTuple

import numpy as np

from playodds.arrays import Array
from playodds.compiled import helper, kernel
from playodds.games.heli_hopper import HeliHopper
from playodds.simulation.dice import next_word, u64
from playodds.simulation.heli_tables import (
    BLACK,
    FRACTION_BITS,
    GREEN,
    HARD,
    MAGENTA,
    MOVE,
    ONCE,
    PURPLE,
    RED,
    RETRIED,
    YELLOW,
    Tables,
    anybody_advances,
    tables_of,
)
from playodds.simulation.story import KNOCKED, LEADER, leading, note_lead, record_lead
from playodds.simulation.tally import KNOCK_OFFS, Tally, all_timed_out

NOBODY = -1


class Board(NamedTuple):
    places: Array
    occupied: Array
    results: Array


class HeliSimulator:
    batch = 2**15

    def __init__(self, game: HeliHopper, half_time: int = 0) -> None:
        """`half_time` is the place that the leader has reached at half time; 0 to tell no story."""
        self.tables, self.start, self.half_time = tables_of(game), np.array(game.start), half_time
        self.somebody_advances = anybody_advances(self.tables, game)

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        if not self.somebody_advances:
            return all_timed_out(games)
        shapes = 2 ** len(self.start), max_turns + 1, (KNOCK_OFFS, 2), 2 * len(self.tables.track) + 1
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
    players, goal, longest = len(start), len(tables.track), 0
    board = Board(np.zeros(players, np.int64), np.zeros(goal + 1, np.bool_), np.zeros(players, np.int64))
    notes, before = np.zeros(KNOCKED, np.int64), np.zeros(players, np.int64)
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
    spot = _draw(tables, seat, RETRIED, state)
    effect, players = tables.spots[spot, 0], len(board.places)
    if effect <= YELLOW:
        if effect >= RED:
            spot = _draw(tables, seat, HARD + effect - RED, state)
        return _land(tables, board, seat, spot)
    if effect == BLACK:
        return _shift(board, seat, 4)
    if effect == MAGENTA:
        spot = _draw(tables, seat, ONCE, state)
        hit = np.int64(spot) == tables.calls[seat, board.places[seat]]
        return _shift(board, seat, hit * (_result(tables, board, seat, spot) + 1))
    if effect == GREEN:
        for _ in range(3):
            if _shift(board, seat, _result(tables, board, seat, _draw(tables, seat, ONCE, state))) != NOBODY:
                return seat
        return NOBODY
    if effect == PURPLE:
        highest = 0
        for flyer in range(players):
            board.results[flyer] = _result(tables, board, flyer, _draw(tables, flyer, ONCE, state))
            highest = max(highest, board.results[flyer])
        for later in range(seat, seat + players):
            flyer = later - players * (later >= players)
            if _shift(board, flyer, highest * (board.results[flyer] == highest)) != NOBODY:
                return flyer
        return NOBODY
    last = seat
    for later in range(seat + 1, seat + players):
        flyer = later - players * (later >= players)
        last = flyer if board.places[flyer] < board.places[last] else last
    if _land(tables, board, seat, _draw(tables, seat, RETRIED, state)) != NOBODY:
        return seat
    return _land(tables, board, last, _draw(tables, last, RETRIED, state))


@helper
def _draw(tables: Tables, seat: int, table: int, state: Array) -> np.uint64:
    word = next_word(state)
    column = (word >> u64(FRACTION_BITS)) & u64(len(tables.spots) - 1)
    cell = u64(seat), u64(table), column
    moved = u64(word & u64(2**FRACTION_BITS - 1) >= tables.thresholds[cell])
    return column + moved * (tables.aliases[cell] - column)


@helper
def _result(tables: Tables, board: Board, seat: int, spot: int) -> int:
    return max(0, tables.track[u64(board.places[u64(seat)])] * tables.spots[spot, 1] + tables.spots[spot, 2])


@helper
def _land(tables: Tables, board: Board, seat: int, spot: int) -> int:
    return _shift(board, seat, _result(tables, board, seat, spot) - (tables.spots[spot, 0] == MOVE))


@helper
def _shift(board: Board, seat: int, distance: int) -> int:
    """Move by `distance`, and on in that direction to a free place. Returns the seat if it has won."""
    goal, place = len(board.occupied) - 1, board.places[u64(seat)]
    board.occupied[u64(place)] = False
    place = min(max(place + distance, 0), goal)
    while board.occupied[u64(place)]:
        place += 1 if distance > 0 else -1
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
