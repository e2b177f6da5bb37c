"""One figure's moves as if it were alone on the track. The solvers add what happens where figures meet."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from playodds.games.heli.moves import BLACK_ADVANCE, GREEN_FLIGHTS, MAGENTA_BONUS, Flyer
from playodds.games.heli.pilots import COLOURS, HARD_FLIGHTS, result
from playodds.support.arrays import Array

# A *step* is how far a figure advances, or BACK.
BACK = -1
Steps = dict[int, float]


class Solo:
    """Each kind of move is a method that gives the chance of each step, for a figure on a number."""

    def __init__(self, flyer: Flyer) -> None:
        self.flyer = flyer
        self.colours = {colour: float(flyer.opening.get(colour, 0)) for colour in COLOURS}
        self._plain = defaultdict(float, {spot: float(p) for spot, p in flyer.opening.items() if spot not in COLOURS})
        for colour in HARD_FLIGHTS:
            for spot, chance in flyer.hard[colour].items():
                self._plain[spot] += self.colours[colour] * float(chance)

    def single(self, number: int) -> Steps:
        """Every turn that moves this figure once and no other: all but green, purple and white. The chances sum to
        that of such a turn."""
        steps, hit = _steps(self._plain, number), Fraction(0)
        if called := self.flyer.call(number):
            hit = self.flyer.counting[called]
            steps[result(called, number) + MAGENTA_BONUS] += self.colours["magenta"] * float(hit)
        steps[0] += self.colours["magenta"] * float(1 - hit)
        steps[BLACK_ADVANCE] += self.colours["black"]
        return steps

    def white(self, number: int) -> Steps:
        return _steps(self.flyer.white, number)

    def counting(self, number: int) -> Steps:
        """A flight on green or purple."""
        return {step: float(chance) for step, chance in self.flyer.results(number).items()}


class OnPurple(NamedTuple):
    """A figure's part in a purple with a given highest result."""

    moves: Array
    """The matrix of hitting that result and advancing, or of falling short and staying."""
    short: Array
    """By place: the chance of falling short."""


class Track:
    """Turns steps into matrices. The goal is one more place, which a figure never leaves."""

    def __init__(self, numbers: Sequence[int], overshoot_stays: bool) -> None:
        self.numbers, self.goal, self.overshoot_stays = np.array(numbers), len(numbers), overshoot_stays
        self._places_with = {number: np.flatnonzero(self.numbers == number) for number in sorted(set(numbers))}

    def matrix(self, steps_on: Callable[[int], Steps]) -> Array:
        """`matrix[p, q]` is the chance of going from place p to q: shape (goal + 1, goal + 1)."""
        moves = np.zeros((self.goal + 1, self.goal + 1))
        for number, places in self._places_with.items():
            for step, chance in steps_on(number).items():
                reached = np.maximum(places + step, 0)
                moves[places, np.where(reached <= self.goal, reached, self._beyond(places))] += chance
        moves[-1, -1] = moves[0].sum()
        return moves

    def results(self, solo: Solo) -> set[int]:
        """Every result that a pilot can have anywhere on this track."""
        return {step for number in self._places_with for step in solo.flyer.results(number)}

    def purple_results(self, solos: Sequence[Solo]) -> list[int]:
        """The results above 0 that can be the highest on purple; none if nobody ever lands there."""
        if not any(solo.colours["purple"] for solo in solos):
            return []
        return sorted(set().union(*map(self.results, solos)) - {0})

    def purple(self, solo: Solo, highest: int) -> OnPurple:
        short, tables = np.zeros(self.goal + 1), {number: solo.counting(number) for number in self._places_with}
        for number, places in self._places_with.items():
            short[places] = sum(chance for step, chance in tables[number].items() if step < highest)
        moves = self.matrix(lambda number: {highest: tables[number].get(highest, 0.0)})
        moves[-1, -1] = 0  # each figure moves once, so none starts from the goal
        return OnPurple(moves + np.diag(short), short)

    def rough_turn(self, solo: Solo) -> Array:
        """For estimates: a whole turn of a pilot who flies alone, between the places before the goal."""
        counting, colours = self.matrix(solo.counting), solo.colours
        moves = self.matrix(solo.single) + colours["green"] * np.linalg.matrix_power(counting, GREEN_FLIGHTS)
        return (moves + colours["purple"] * counting + colours["white"] * self.matrix(solo.white))[:-1, :-1]

    def _beyond(self, places: Array) -> Array | int:
        return places if self.overshoot_stays else self.goal


def _steps(table: Mapping[str, Fraction | float], number: int) -> Steps:
    steps: Steps = defaultdict(float)
    for spot, chance in table.items():
        steps[BACK if spot == "move" else result(spot, number)] += float(chance)
    return steps
