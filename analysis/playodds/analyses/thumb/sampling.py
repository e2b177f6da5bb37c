"""Find rules by playing them: note the choices that they come to, ask an expert, and choose the rules anew."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np

from playodds.analyses.thumb.cues import Sample
from playodds.analyses.thumb.fitting import Table, fitted
from playodds.analyses.thumb.rules import Rules
from playodds.engines.simulate.scripts import Player
from playodds.model.scripts.preview import preview
from playodds.model.scripts.state import Position, State, copied, fields_of
from playodds.model.scripts.strategies import by_seat
from playodds.support import clock, progress
from playodds.support.arrays import Array
from playodds.support.messages import Message

_OPTIONS = 8_000, 40_000  # to note in each round
_FEWEST_IN_A_GAME = 30  # a game counts for so many, even with fewer
_OFTEN = 20  # a small game is known once its choices have come up so many times each
_MOST_TURNS, _MOST_STEPS = 1000, 50  # a step is a call or a choice within a turn

SEEKING = Message("Looking for tips")

Expert = Callable[[Position, list[int], int, int], Array]
"""What each option gains the chooser. It is given the position, the trail, the chooser and the count of options."""


def rules_for(game: Any, expert: Expert, least_gain: float, seed: int) -> tuple[Rules, float]:
    """Rules that each save `least_gain` in a game, and the calls of `play` that a game takes.

    The expert plays the first round, and the rules so far the others.
    """
    rules = Rules()
    notes = _Notes(game, expert, np.random.default_rng(seed))
    for options in clock.in_time_for(progress.steps(_OPTIONS, SEEKING())):
        with clock.share(1 / 3):
            notes.play(rules.tips if notes.games else None, options)
        tables = [Table(game, samples) for samples in notes.by_choice.values()]
        rules = fitted(tables, least_gain * notes.games) if tables else rules
        if sum(table.losses(rules.rules).sum() for table in tables) <= least_gain * notes.games:
            break  # no other rule could earn its place
    return rules, notes.calls / notes.games


class _Notes:
    """Where a seat ends a turn that could go on, the turn is first played on without it, only for the notes.
    Else a rule that stops later could not be judged."""

    def __init__(self, game: Any, expert: Expert, dice: np.random.Generator) -> None:
        self.by_choice: dict[str, list[Sample]] = {}
        self.games = self.calls = 0
        self._expert, self._player = expert, Player(game, by_seat(game, self._choose), None, dice.random)
        self._stop: tuple[Position, list[int]] | None = None
        self._in_this_turn: list[Sample] = []

    def play(self, strategy: Any, options: int) -> None:
        """Note so many options in whole games. All seats play this strategy, or without one as the expert does."""
        self._strategy, self._options, self._noted, self._distinct = strategy, 0, 0, set[int]()
        for _ in clock.in_time_for(range(options // _FEWEST_IN_A_GAME)):
            position, self.games = self._player.start, self.games + 1
            for _ in range(_MOST_TURNS):
                position = self._turn(position)
                if self._player.winners is not None:
                    break
            if self._options >= options or (self._noted > _OFTEN * (len(self._distinct) + 1)):
                break

    def _turn(self, position: Position) -> Position:
        self._in_this_turn, self._stop = [], None
        for _ in range(_MOST_STEPS):
            position, self.calls = self._player.call(position), self.calls + 1
            if self._player.ends_turn:
                break
        if self._stop:
            position, self._player.forced = self._stop
            return self._player.call(position)
        return position

    def _choose(self, s: State, turn: Any, options: list[Any]) -> Any:
        trail = turn._trail_before_strategy
        sample = self._sample(s, turn, options, self._expert(turn.position, trail, turn.seat, len(options)))
        if any(sample.stops) or not self._stop:
            self.by_choice.setdefault(turn.choice, []).append(sample)
            self._in_this_turn.append(sample)
            self._distinct.add(hash((*turn.position, *trail)))
            self._options, self._noted = self._options + len(options), self._noted + 1
        taken = options.index(self._strategy(s, turn, options)) if self._strategy else _least(turn, sample.regrets)
        if sample.stops[taken] and len(self._in_this_turn) < _MOST_STEPS:
            self._stop = self._stop or (turn.position, [taken, *reversed(trail)])
            taken = _least(turn, np.where(sample.stops, np.inf, sample.regrets))
        return options[taken]

    def _sample(self, s: State, turn: Any, options: list[Any], gains: Array) -> Sample:
        follows = any(any(each.stops) for each in self._in_this_turn if each.turn.choice == turn.choice)
        seen = SimpleNamespace(rolled=copied(turn.rolled), choice=turn.choice, game=turn.game)
        previews = [preview(turn, index) for index in range(len(options))]
        ends = [then.ends_turn for then in previews]
        stops = [False] * len(ends) if all(ends) else ends
        state = State(**copied(fields_of(s)))
        return Sample(state, seen, turn.seat, options, previews, gains.max() - gains, stops, follows)


def _least(turn: Any, regrets: Array) -> int:
    return turn.roll(np.flatnonzero(regrets == regrets.min()).tolist())
