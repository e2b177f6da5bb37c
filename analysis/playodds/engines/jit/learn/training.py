"""Rounds of practice and learning. They are counted in work and not timed, so the result is always the same."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from playodds.engines.jit.learn import registers as r
from playodds.engines.jit.learn.mind import Mind, Network
from playodds.engines.jit.learn.mix_training import MixTraining
from playodds.engines.jit.learn.network import LEARN
from playodds.engines.jit.learn.practice import PRACTISE
from playodds.engines.jit.learn.survey import Survey
from playodds.engines.jit.translation import Translation
from playodds.model.aims import Aim
from playodds.model.scripts.turn import Script
from playodds.support import clock, progress
from playodds.support.messages import Message

WORK, GAMES = 14e9, 100_000  # whichever comes first
_TO_MIX = 10e9, 400_000  # such work takes longer, and a game teaches only about the options that were taken
_ROUNDS, _ROUNDS_TO_CHECK = 500, 5
_ROOM, _LOG_ROOM = 1 << 16, 1 << 22
_FEWEST_CALLS, _PATIENCE = 2000, 10  # a game is given up after so many, or so many times those of a random game
_SLIPS = Fraction(0), Fraction(1, 64), Fraction(1, 8), Fraction(1, 2), Fraction(1)
_PART_OF_THE_TIME = 0.5

# These were found by trial, on races, card games and dice games. Pairs are for the first round and the last.
_EXPLORING, _TRACE = (0.15, 0.03), (0.85, 0.5)
_RATE, _OUTPUT_RATE, _DECAY = 0.3, 0.05, 0.004
_SQUARES_KEPT, _LEAST_SQUARES = 0.8, 0.4
_FIRST_OUTPUTS, _TURNS_WEIGHT, _BREADTH = 0.2, 0.2, 12
_MOST_PASSES, _WORK_OF_LEARNING = 4, 0.25  # where games cost much more than their lessons, these are repeated
_EARLY = 0.05  # until then, features get their scales

LEARNING = Message("Learning to play well")


@dataclass(frozen=True, eq=False)
class Training:
    """What came of it."""

    survey: Survey
    network: Network
    in_python: bool
    expects_types: bool
    games: int
    slips: Fraction
    """The chance of a random option that it takes to end a game as surely as random play does."""
    always_won: bool
    """Whether every game had a winner."""
    is_whole: bool
    """False if time ran out."""


def train(game: Script, survey: Survey, translation: Translation | None, practice: float) -> Training:
    """Raises GaveUp."""
    with progress.bar(LEARNING(), 1) as advance:
        trainer, done = _Trainer(game, survey, translation, practice), 0.0
        with clock.share(_PART_OF_THE_TIME):
            while done < 1 and not (done and clock.is_up()):
                trainer.play_and_learn(done)
                before, done = done, min(1, trainer.spent / practice)
                advance(done - before)
        if trainer.mixes:
            trainer.mixes.finish()
        slips, network, rows = trainer.fewest_slips(), trainer.network, trainer.mind.memory[r.ROWS]
    network.weights, network.scales = network.weights[:rows].copy(), network.scales[:rows].copy()
    expects_types, always_won = bool(translation and translation.expects_types), trainer.won == trainer.games
    return Training(survey, network, not translation, expects_types, trainer.games, slips, always_won, done == 1)


class _Trainer:
    def __init__(self, game: Script, survey: Survey, translation: Translation | None, practice: float) -> None:
        self._random, width, self._aim = np.random.default_rng(0), game.players + 1, survey.seats[0].aim
        self.network = Network(
            np.zeros((1 << r.CELL_BITS, 2), np.int64),
            np.zeros(r.MOST_ROWS, np.float32),
            np.zeros((r.MOST_ROWS, r.UNITS), np.float32),
            np.zeros((2 * game.players, width, r.OUTPUT_WIDTH), np.float32),
            np.ones(width),
        )
        self.mind = mind = Mind(game, survey, self.network, translation, np.zeros(1, np.uint8))
        mind.memory[[r.GROWS, r.ROOM, r.LOG_ROOM, r.BREADTH]] = 1, _ROOM, _LOG_ROOM, _BREADTH
        self._most = np.array(_TO_MIX if survey.mixes else (WORK, GAMES))
        size = min(1, practice) ** 0.5 / _ROUNDS
        mind.memory[[r.MOST_WORK, r.MOST_GAMES, r.MOST_CALLS]] = *(self._most * size + 1), _FEWEST_CALLS
        mind.reals[r.TURNS_WEIGHT] = 1 if self._aim is Aim.SPEED else _TURNS_WEIGHT
        mind.room(r.LOG_ROWS, _LOG_ROOM + 2 * r.MOST_ROWS, np.uint32)
        mind.room(r.LOG_AMOUNTS, _LOG_ROOM + 2 * r.MOST_ROWS, np.float32)
        mind.room(r.BOUNDS, _ROOM + 1)
        mind.room(r.VIEWS, _ROOM)
        mind.room(r.DECISIONS, _ROOM)
        mind.room(r.TARGETS, (_ROOM, width), np.float64)
        mind.room(r.ERRORS, (_ROOM, width), np.float64)
        mind.room(r.OF_VIEWS, r.MOST_ROWS)
        mind.room(r.SQUARES, r.MOST_ROWS, np.float32)
        mind.room(r.OUTPUT_SQUARES, 2 * game.players * width, np.float32)
        self.mixes = MixTraining(mind) if survey.mixes else None
        self.work = self.games = self.won = 0
        self._stalling = 0.0  # at random

    @property
    def spent(self) -> float:
        """Of one whole practice."""
        return float(max((self.work, self.games) / self._most))

    def play_and_learn(self, done: float) -> None:
        mind, is_first = self.mind, not self.work
        mind.reals[r.EXPLORING] = 1 if is_first else np.interp(done, (0, 1), _EXPLORING)
        mind.reals[r.TRACE] = 1 if is_first else np.interp(done, (0, 1), _TRACE)
        mind.run(PRACTISE)
        games, won, stalled, calls, played = mind.memory[[r.GAMES, r.WON, r.STALLED, r.CALLS, r.WORK]].tolist()
        if is_first:
            self._stalling = stalled / games if games else 1
            mind.memory[r.MOST_CALLS] = min(max(_FEWEST_CALLS, _PATIENCE * calls // max(games, 1)), _ROOM // 2)
        self._fit_scales(is_first, done < _EARLY)
        for squares in mind.arrays[r.SQUARES], mind.arrays[r.OUTPUT_SQUARES]:
            np.maximum(squares * np.float32(_SQUARES_KEPT), np.float32(_LEAST_SQUARES), out=squares)
        pace = 1 - done
        mind.reals[[r.RATE, r.OUTPUT_RATE]] = _RATE * pace, _OUTPUT_RATE * pace
        if self.mixes:
            self.mixes.prepare(done)
        self.network.weights[: mind.memory[r.ROWS]] *= np.float32(1 - _DECAY * pace)
        for _ in range(_MOST_PASSES):
            mind.point(r.ORDER, self._random.permutation(mind.memory[r.LESSONS]))
            mind.run(LEARN)
            if mind.memory[r.WORK] > (1 + _WORK_OF_LEARNING) * played:
                break
        if self.mixes:
            self.mixes.steady(done)
        self.work, self.games, self.won = self.work + int(mind.memory[r.WORK]), self.games + games, self.won + won

    def _fit_scales(self, is_first: bool, is_early: bool) -> None:
        """So that features and outputs are about 1 in size."""
        mind, network, arrays = self.mind, self.network, self.mind.arrays
        lessons, known = mind.memory[[r.LESSONS, r.ROWS]].tolist()
        logged, largest = arrays[r.BOUNDS][lessons], np.zeros(known, np.float32)
        rows, scales = arrays[r.LOG_ROWS][:logged], network.scales[:known]
        if is_early:
            np.maximum.at(largest, rows, abs(arrays[r.LOG_AMOUNTS][:logged]))
        if self.mixes:  # in a view, one more of a kind matters, so small counts are shrunk less
            largest = np.where(arrays[r.OF_VIEWS][:known], np.maximum(np.sqrt(largest), largest / 3), largest)
        scales[:] = np.minimum(np.where(scales, scales, 1), 1 / np.maximum(largest, 1))
        spreads = np.maximum(np.sqrt(np.mean(arrays[r.TARGETS][:lessons] ** 2, axis=0)), 1)
        spreads[:-1] = spreads[:-1].mean() if self._aim.is_score else 1
        if is_first:
            often = np.bincount(rows, minlength=known) / logged
            network.weights[:known] = self._random.normal(size=(known, r.UNITS)) * np.sqrt(often)[:, None]
            network.outputs[..., : r.UNITS] = self._random.normal(
                0, _FIRST_OUTPUTS, network.outputs[..., : r.UNITS].shape
            )
        else:
            spreads = 0.9 * network.spreads + 0.1 * spreads
            network.outputs *= (network.spreads / spreads)[:, None].astype(np.float32)
        network.spreads[:] = spreads
        mind.adopt()

    def fewest_slips(self) -> Fraction:
        """With which its games end about as surely as random ones, also against seats that play at random."""
        mind = self.mind
        mind.memory[r.GROWS], mind.reals[r.LOOSE] = 0, 0.25
        for slips in _SLIPS:
            mind.reals[r.EXPLORING], games, stalled = slips, 0, 0
            for _ in range(_ROUNDS_TO_CHECK):
                mind.run(PRACTISE)
                games, stalled = games + mind.memory[r.GAMES], stalled + mind.memory[r.STALLED]
            if stalled <= 2 * self._stalling * games:
                break
        return slips
