"""Whole games of a script with random dice, for seats that need neither a solver nor rollouts."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from playodds.model.scripts import mistakes
from playodds.model.scripts.referee import MOST_ROLLS_IN_A_CALL, QUIET_TURNS, Referee, Winners
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.totals import Total
from playodds.model.scripts.turn import Script
from playodds.support.errors import InputError
from playodds.support.messages import Message

MOST_CALLS_IN_A_TURN = 100_000

ENDLESS_ROLLS = Message("one call of play never stops rolling or choosing. {cure}")
ENDLESS_DRAWS = Message("one call of play never stops drawing. {cure}")


class RandomPlay(Referee):
    """Takes one number from `uniform` for each roll, draw, and choice by a random seat."""

    counts_on = False
    """Whether a game that is known to be endless is played to its limit, if it has totals."""

    def __init__(self, game: Script, strategies: Strategies, uniform: Callable[[], float]) -> None:
        super().__init__(game, strategies)
        self._uniform = uniform
        self.counted: Counter[Total] = Counter()
        """The totals of the latest game."""

    def play_game(self, position: Position, max_turns: int) -> tuple[Winners | None, int]:
        """The winners and the turns played. No winners means that the game was stopped, perhaps as `is_endless`."""
        self.counted, self.is_endless = Counter(), False
        turns = calls = quiet = 0
        landmark, stop = None, self.stop
        while turns < max_turns and not stop[0]:
            position = self.call(position)
            for name, amount in self.noted:
                self.counted[name] += amount
            turns, calls = (turns + 1, 0) if self.ends_turn else (turns, calls + 1)
            if self.winners is not None:
                return self.winners, turns
            if calls == MOST_CALLS_IN_A_TURN:
                raise mistakes.at_position(self.game, self.layout, position, mistakes.ENDLESS_TURN())
            if self.trail:
                quiet = 0
            elif self.ends_turn and (quiet := quiet + 1) % QUIET_TURNS == 0:
                self.is_endless |= quiet > QUIET_TURNS and position == landmark  # it goes round like this for ever
                if self.is_endless and not (self.counts_on and self.counted):
                    break
                if quiet & quiet - 1 == 0:  # Brent's method
                    landmark = position
        return None, max_turns

    def evenly(self, count: int) -> int:
        if len(self.trail) >= MOST_ROLLS_IN_A_CALL:
            raise InputError(ENDLESS_ROLLS(cure=mistakes.LOOP_WITH_AGAIN()))
        return int(self._uniform() * count)

    def by_weight(self, weights: list[Any]) -> int:
        if len(self.trail) >= MOST_ROLLS_IN_A_CALL:
            raise InputError(ENDLESS_DRAWS(cure=mistakes.LOOP_WITH_AGAIN()))
        sums = list(accumulate(map(float, weights)))
        return bisect_right(sums, self._uniform() * sums[-1])
