"""Simulate a game with `turn`, by its rules alone.

A kernel plays each game of a batch until it comes to a turn that has not been read. Python then reads those turns into
a table, and the kernel goes on. So a small game soon runs at compiled speed, and a vast one costs one call of `turn` a
turn. A game's dice depend only on its own key and the turn's number, so what the table holds changes no count.
"""

import threading
from collections import Counter
from functools import cached_property
from typing import Any

import numpy as np

from playodds.engines.simulate.dice import seed_streams, uniform_at
from playodds.engines.simulate.tally import Tally
from playodds.engines.simulate.turn_table import HOPELESS, UNREAD, TurnTable
from playodds.engines.sizing import states_at_least
from playodds.model import mistakes
from playodds.model.game import Game
from playodds.model.turns import checked_start
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.collection import seldom_collected
from playodds.support.kernels import kernel

MOST_STATES_TO_KEEP = 500_000  # a game with more counts as played in Python, and gets fewer games by default
_TRIAL_GAMES, _TRIAL_TURNS, _FEW_STATES = 50, 200, 1000
_FIRST_PAUSE = 1000  # turns, after which games may be stuck
_STATES_PER_CHECK = 200
_NO_ENDING = -1


def simulator_for(game: Game, budget: Budget) -> "TurnSimulator":
    """A simulator that has looked for the usual mistakes, and knows whether the game is vast."""
    simulator = TurnSimulator(game, budget)
    trial = simulator.play(_TRIAL_GAMES, np.arange(1, 5, dtype=np.uint64), _TRIAL_TURNS, np.zeros(1, np.uint8))
    if not trial.endings and not simulator.watch.trusted:
        mistakes.require_weights_first(game)
    if len(simulator.table.link_to) > _FEW_STATES:
        simulator.in_python = states_at_least(game, budget, MOST_STATES_TO_KEEP) > MOST_STATES_TO_KEEP
    return simulator


class TurnSimulator:
    """Threads share its table, and take turns to add to it, so `turn` is never called twice at once."""

    def __init__(self, game: Game, budget: Budget, in_python: bool = False) -> None:
        self.game, self.budget, self.in_python = game, budget, in_python
        self.start = checked_start(game.start())
        self.watch, self._unwatched = mistakes.Watch(game), list[Any]()
        self._lock = threading.Lock()
        self._begin_table()

    @property
    def batch(self) -> int:
        return 500 if self.in_python else 2**15

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        batch, table = _Batch(games, state, max_turns, stop), self.table
        with seldom_collected():
            while batch.advance(*table.cells):
                with self._lock:
                    table = self._make_way(batch, table)
        with self._lock:
            self._check_new_states()
        return batch.tally(table.endings)

    def _make_way(self, batch: "_Batch", table: TurnTable) -> TurnTable:
        """Read the turns that the batch waits for. Return the table to go on with."""
        if table.is_full:
            if table is self.table:
                self._begin_table()
            cells, own = np.unique(batch.cells[batch.running], return_inverse=True)
            batch.count_endings(table.endings)
            batch.cells[batch.running] = self.table.enter([table.states[cell] for cell in cells.tolist()])[own]
            table = self.table
        cells = batch.cells[batch.running]
        waiting = np.unique(cells[table.cells[1][cells] == UNREAD])
        if not len(waiting) and batch.turns[batch.running].min() >= batch.pause:
            if len(cells) * batch.pause > 10 * len(table.states):  # or else looking would cost more than playing on
                table.mark_hopeless()
            batch.pause *= 4
        while len(waiting) and not batch.stop[0]:
            self._unwatched += table.read(waiting)
            if len(self._unwatched) > _STATES_PER_CHECK:
                self._check_new_states()
            waiting = waiting[:0] if table.is_full else waiting[table.cells[1][waiting] == UNREAD]
        return table

    def _begin_table(self) -> None:
        table = TurnTable(self.game, self.budget)
        table.enter([self.start])  # as cell 1
        self.table = table

    def _check_new_states(self) -> None:
        self.watch.check(self._unwatched)
        self._unwatched = []

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets a small game as a whole table, which also serves where its class cannot be pickled."""
        return self._for_travel

    @cached_property
    def _for_travel(self) -> tuple[Any, ...]:
        with self._lock, seldom_collected():
            table = self.table
            while not self.in_python and not table.is_full and len(table.link_to) < MOST_STATES_TO_KEEP:
                if not len(waiting := table.unread()):
                    table.mark_hopeless()
                    return _WholeTable, (*(column[: len(table.states)] for column in table.cells), table.endings)
                self.watch.check(table.read(waiting))
        return TurnSimulator, (self.game, self.budget, self.in_python)


class _WholeTable:
    """The simulator of a game whose every turn has been read."""

    def __init__(self, sums: Array, links: Array, endings: list[tuple[int, ...]]) -> None:
        self.sums, self.links, self.endings = sums, links, endings

    def play(self, games: int, state: Array, max_turns: int, stop: Array) -> Tally:
        batch = _Batch(games, state, max_turns, stop)
        batch.pause = max_turns
        batch.advance(np.array(self.sums), np.array(self.links))
        return batch.tally(self.endings)


class _Batch:
    """Games under way. By game: its `keys` for the dice, the `cells` it last drew, and the `turns` it has played."""

    def __init__(self, games: int, state: Array, max_turns: int, stop: Array) -> None:
        self.max_turns, self.stop, self.pause = max_turns, np.asarray(stop), _FIRST_PAUSE
        self.keys = np.empty(games, np.uint64)
        _draw_keys(state, self.keys)
        self.cells, self.turns = np.ones(games, np.int32), np.zeros(games, np.int32)
        self.running = np.arange(games, dtype=np.int32)
        self._ended_as = np.full(games, _NO_ENDING, np.int32)  # the number of an ending, until it is counted
        self._endings: Counter[tuple[int, ...]] = Counter()
        self._lengths: list[Array] = []

    def advance(self, sums: Array, links: Array) -> bool:
        """Play as far as the table allows. Return whether any game is left."""
        games = self.running, self.keys, self.cells, self.turns, self._ended_as
        self.running = self.running[: _play(sums, links, *games, self.pause, self.max_turns, self.stop)]
        return bool(len(self.running)) and not self.stop[0]

    def count_endings(self, endings: list[tuple[int, ...]]) -> None:
        """Each table numbers its endings in its own way, so this comes before any change of table."""
        over = self._ended_as >= 0
        for number, count in enumerate(np.bincount(self._ended_as[over]).tolist()):
            self._endings[endings[number]] += count
        self._lengths.append(self.turns[over])
        self._ended_as[over] = _NO_ENDING

    def tally(self, endings: list[tuple[int, ...]]) -> Tally:
        self.count_endings(endings)
        return Tally.of(len(self.keys), +self._endings, np.bincount(np.concatenate(self._lengths), minlength=1))


@kernel
def _draw_keys(state: Array, keys: Array) -> None:
    seed_streams(state, keys)


@kernel
def _play(
    sums: Array,
    links: Array,
    running: Array,
    keys: Array,
    cells: Array,
    turns: Array,
    ended_as: Array,
    pause: int,
    max_turns: int,
    stop: Array,
) -> int:
    """Move the games that have to wait, for an unread turn or at `pause`, to the front of `running`, and count them."""
    waiting = 0
    for game in running:
        cell, turn, key = np.uint64(cells[game]), turns[game] + 0, keys[game]
        link = links[cell]
        while link > 0 and turn < min(pause, max_turns) and links[np.uint64(link)] != HOPELESS:
            turn += 1
            # The last outcome takes whatever rounding leaves, so no draw falls outside.
            cell, last = np.uint64(link + 1), np.uint64(links[np.uint64(link)])
            draw, span = uniform_at(key, turn) * sums[last], last - cell + np.uint64(1)
            while span > 1:
                half = span >> np.uint64(1)
                cell += half * np.uint64(sums[cell + half - np.uint64(1)] <= draw)
                span -= half
            link = links[cell]
        cells[game], turns[game] = cell, turn
        if link < 0:
            ended_as[game] = -1 - link
        elif link == UNREAD or (turn < max_turns and links[link] != HOPELESS):
            running[waiting] = game
            waiting += 1
        if stop[0]:
            break
    return waiting
