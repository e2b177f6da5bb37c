"""What a round of learning does besides, where choices are MIXED.

Rival mixes chase each other in circles: more rock, so more paper, so more scissors. Three things bring them to rest
at the centre. A round keeps near the mix that it was played with, weights are pulled towards their own recent mean,
and the player is the mean of the last rounds. The first two also slow learning down, so a large game with secrets,
in which there is more to find out than to balance, gets little of them.
"""

import numpy as np

from playodds.engines.jit.learn import registers as r
from playodds.engines.jit.learn.mind import Mind
from playodds.engines.jit.learn.network import LEARN_TO_MIX

# These were found by trial, on card games and games of bluff. Pairs are for the first round and the last.
_OPTION_RATE, _VIEW_RATE, _TEMPERATURE = 0.15, 0.03, (0.07, 0.005)
_CAUTION, _CAUTION_TO_BALANCE = (0.3, 1.0), (2.0, 5.0)
_PULL, _RECENT_ROUNDS, _AVERAGED_FROM = 0.1, 20, 0.65


class MixTraining:
    def __init__(self, mind: Mind) -> None:
        self._mind, self._weights, self._rounds = mind, mind.arrays[r.WEIGHTS], 0
        self._recent, self._sum = np.zeros_like(self._weights), np.zeros_like(self._weights)
        mind.room(r.CUTS, mind.memory[r.LOG_ROOM])
        mind.memory[r.LEARN_TO_MIX] = LEARN_TO_MIX.compiled()

    def prepare(self, done: float) -> None:
        arrays, reals, pace = self._mind.arrays, self._mind.reals, 1 - done
        if not done:
            self._recent[:] = self._weights
        reals[[r.OPTION_RATE, r.VIEW_RATE]] = _OPTION_RATE * pace, _VIEW_RATE * pace
        for register, (first, last) in (r.TEMPERATURE, _TEMPERATURE), (r.CAUTION, self._caution):
            reals[register] = first**pace * last**done
        lessons = np.flatnonzero(arrays[r.DECISIONS][: self._mind.memory[r.LESSONS]] >= 0)
        values, turns = arrays[r.ERRORS][lessons, arrays[r.VIEWS][lessons] // 2], arrays[r.ERRORS][lessons, -1]
        if (gains := reals[r.PER_VALUE] * values + reals[r.PER_TURN] * turns).any():
            reals[r.GAIN_SCALE] = 1 / np.sqrt(np.mean(gains**2))

    def steady(self, done: float) -> None:
        rows = np.flatnonzero(self._mind.arrays[r.OF_VIEWS])
        if self._balances:
            ahead = self._weights[rows] - self._recent[rows]
            self._recent[rows] += ahead / _RECENT_ROUNDS
            self._weights[rows] -= ahead * _PULL
        if done > _AVERAGED_FROM:
            self._sum[rows] += self._weights[rows]
            self._rounds += 1

    def finish(self) -> None:
        if self._rounds:
            rows = np.flatnonzero(self._mind.arrays[r.OF_VIEWS])
            self._weights[rows] = self._sum[rows] / self._rounds

    @property
    def _balances(self) -> bool:
        return bool(self._mind.memory[r.ROWS] < r.FEW_ROWS or not self._mind.memory[r.HAS_SECRETS])

    @property
    def _caution(self) -> tuple[float, float]:
        return _CAUTION_TO_BALANCE if self._balances else _CAUTION
