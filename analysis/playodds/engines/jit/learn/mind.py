"""Set up the memory of a mind (see registers.py), and run it."""

import ctypes
from dataclasses import dataclass
from typing import Any

import numpy as np

from playodds.engines.jit.learn import judging, probe
from playodds.engines.jit.learn import registers as r
from playodds.engines.jit.learn.python_probe import PythonProbe
from playodds.engines.jit.learn.survey import Survey
from playodds.engines.jit.machine import Entry, Machine, run
from playodds.engines.jit.native import Native
from playodds.engines.jit.translation import Translation
from playodds.engines.jit.words import MAIN
from playodds.model.aims import Aim
from playodds.model.scripts import spelling
from playodds.model.scripts.referee import MOST_ROLLS_IN_A_CALL, set_up
from playodds.model.scripts.totals import final_scores
from playodds.model.scripts.turn import Script
from playodds.model.sides import Sides
from playodds.support.arrays import Array

_BREADTH = 72
_LEANING = np.resize(np.array([0.25, -0.25], np.float32), r.UNITS)
# What a game of the usual length costs, in shares. Under the aim win, that only parts options that are as good.
_PER_GAME = {Aim.WIN: 0.002, Aim.SPEED: 0.1}


@dataclass(eq=False)
class Network:
    """Its arrays, as registers.py has them."""

    cells: Array
    scales: Array
    weights: Array
    outputs: Array
    spreads: Array


class Mind:
    """With no translation, it probes in Python."""

    def __init__(
        self, game: Script, survey: Survey, network: Network, translation: Translation | None, stop: Array
    ) -> None:
        self.memory, self.arrays = np.zeros(r.SIZE, np.int64), dict[int, Array]()
        self.reals = self.memory.view(np.float64)
        self._network, self._aim = network, survey.seats[0].aim
        self._error: BaseException | None = None
        self.memory[list(judging.ROUTINES)] = [routine.compiled(stop) for routine in judging.ROUTINES.values()]
        self.memory[r.MIX] = judging.MIX.compiled(stop) if survey.mixes else 0
        self._describe(game, survey)
        self.adopt()
        self.machines = [Machine(translation, probe.ROUTINES, stop)] if translation else []
        for machine in self.machines:
            machine.point(probe.MIND, self.memory)
            self.point(r.PROBE, machine.memory)
        if not translation:
            self._probe, self._callback = PythonProbe(game, survey, self.memory, self.arrays), Entry(self._call_back)
            self.room(r.PROBE, MAIN + 1)[MAIN] = ctypes.cast(self._callback, ctypes.c_void_p).value

    def point(self, register: int, array: Array) -> Array:
        self.arrays[register], self.memory[register] = array, array.ctypes.data
        return array

    def room(self, register: int, shape: Any, dtype: type = np.int64) -> Array:
        return self.point(register, np.zeros(shape, dtype))

    def _describe(self, game: Script, survey: Survey) -> None:
        (layout, start), players, sides, memory = set_up(game), game.players, Sides.of(game), self.memory
        memory[[r.PLAYERS, r.FIELDS, r.FOR_POINTS]] = players, len(layout.example), self._aim.is_score
        memory[r.HAS_SCORES] = bool(final_scores(game, survey.seats)) and not survey.scores_fail
        memory[r.ROTATES] = r.BY_SEAT in survey.manners
        memory[[r.BREADTH, r.WORTHS_ROOM, r.START_LENGTH]] = _BREADTH, r.MOST_OPTIONS, len(start)
        memory[[r.HAS_SECRETS, r.ASKED]] = survey.has_secrets, r.EVERYBODY
        self.point(r.ITSELF, memory)
        self.point(r.START, np.array(start, np.int64))
        self.point(r.SIDES, np.array(sides.by_seat([sum(1 << seat for seat in own) for own in sides.seats]), np.int64))
        self.point(r.MANNERS, survey.manners)
        self.point(r.MARKS, np.array(survey.marks, np.int64))
        self.point(r.DIVISORS, np.array([*survey.divisors, 0], np.int64))
        self.point(r.LEANING, _LEANING)
        self.point(r.GUESSES, survey.guesses)
        self._tuples = [_spelled_out(layout.spelling, atom, survey.mixes) for atom in layout.spelling.atoms.values()]
        self.point(r.ATOMS, np.array([each.ctypes.data * (len(each) > 0) for each in self._tuples], np.int64))
        for register in r.POSITION, r.STATE, r.OPTIONS, r.KEYS, r.SHOWN, r.CHANCES, r.PARTS:
            self.room(register, layout.longest + r.MOST_OPTIONS)
        self.room(r.LEAVES, (r.MOST_LEAVES, 3))
        self.room(r.TRAIL, MOST_ROLLS_IN_A_CALL + 1)
        self.room(r.LATEST, 2 + r.MOST_LATEST)[0] = spelling.LIST
        self.room(r.POINTS, players)
        self.room(r.PLACES, r.MOST_ROWS)
        self.room(r.LOG_ROWS, r.MOST_ROWS, np.uint32)
        self.room(r.LOG_AMOUNTS, r.MOST_ROWS, np.float32)
        self.room(r.LAYERS, (5, r.UNITS), np.float32)
        self.room(r.ESTIMATES, (2 * r.MOST_NESTED + 4, players + 1), np.float64)
        self.room(r.WORTHS, (r.MOST_OPTIONS, 2), np.float64)

    def adopt(self) -> None:
        """The network as it is now."""
        registers = r.CELLS, r.SCALES, r.WEIGHTS, r.OUTPUTS, r.SPREADS
        for register, array in zip(registers, vars(self._network).values(), strict=True):
            self.point(register, array)
        self.reals[r.PER_VALUE] = -1 if self._aim is Aim.LOW_SCORE else 1
        self.reals[r.PER_TURN] = -_PER_GAME.get(self._aim, 0) / self._network.spreads[-1]

    def run(self, routine: Native) -> None:
        """Raises GaveUp, or the script's own mistake."""
        before = self.memory.copy()
        while not run(routine, self.memory):
            error, self._error = self._error, None
            before[r.ROWS] = self.memory[r.ROWS]
            self.memory[:] = before
            if error:
                raise error
            if not self.machines[0].mend():
                raise self.machines[0].gave_up()

    def _call_back(self, *_: object) -> int:
        try:
            self._probe.run()
        except BaseException as error:  # which cannot pass through compiled code
            self._error = error
        return 0


def _spelled_out(own: spelling.Spelling, atom: Any, by_letters: bool) -> Array:
    """The parts of an atom, such as a card's suit and rank: a tuple's items, or perhaps the letters of "7H"."""
    if by_letters and type(atom) is str and 2 <= len(atom) <= 3:
        atom = tuple(int(letter) if letter.isdecimal() else letter for letter in atom[-1] + atom[:-1])
    numbers = [spelling.TUPLE, len(atom)] if isinstance(atom, tuple) else []
    own.spell(atom if numbers else (), numbers)
    return np.array(numbers, np.int64)
