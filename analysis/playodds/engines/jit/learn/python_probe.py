"""The probe of a script that does not compile (see registers.py), which compiled code calls back."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any

import numpy as np

from playodds.engines.graph.policy_table import mixed
from playodds.engines.jit.learn import registers as r
from playodds.engines.jit.learn.probe import ALMOST_ONE
from playodds.engines.jit.learn.survey import Survey, site_of
from playodds.engines.jit.words import ADDRESS
from playodds.model.scripts import mistakes
from playodds.model.scripts.observing import Observing
from playodds.model.scripts.referee import MOST_ROLLS_IN_A_CALL
from playodds.model.scripts.spelling import SMALLEST
from playodds.model.scripts.state import fields_of
from playodds.model.scripts.turn import Script
from playodds.support.arrays import Array
from playodds.support.errors import InputError

_WORK, _WORK_OF_A_LINE, _WORK_OF_A_NUMBER = 15_000, 100, 150


class _AtChoice(BaseException):
    """Leaves `play` half way. It is no Exception, so that neither the script nor the referee catches it."""


class PythonProbe(Observing):
    followed = ()

    def __init__(self, game: Script, survey: Survey, memory: Array, arrays: dict[int, Array]) -> None:
        super().__init__(game, survey.seats)
        self._b, self._arrays = memory.data, arrays
        self._reals: Any = memory.view(np.float64).data
        self._work = _WORK + _WORK_OF_A_LINE * survey.lines

    def run(self) -> None:
        b, arrays = self._b, self._arrays
        position = self.layout.position_in(arrays[r.POSITION][: b[r.LENGTH]].tolist())
        self._given, self._latest = arrays[r.TRAIL][: max(0, b[r.FORCED])].tolist()[::-1], list[int]()
        self._shown: list[tuple[int | None, list[int]]] = []
        b[r.CHOICES] = b[r.PIPS] = b[r.ENDS_TURN] = 0
        b[r.CHOSEN], self._reals[r.CHANCE] = -1, 1.0
        try:
            if b[r.FORCED] == r.LOOK:
                self._begin(position)
            else:
                position = self.call(position)
                b[r.ENDS_TURN] = self.ends_turn
        except _AtChoice as choice:
            return self._report(choice.args[0])
        b[r.SEAT], b[r.WINNERS] = position[-1], sum(1 << seat for seat in self.winners or ())
        if b[r.MOVES_ON]:
            b[r.LENGTH], arrays[r.POSITION][: len(position)] = len(position), position
        return self._report(r.ENDED if self.winners is None else r.OVER, position != self.layout.unset)

    def _report(self, stop: int, is_set_up: bool = True) -> None:
        b, arrays = self._b, self._arrays
        if stop in (r.ENDED, r.GUESSED, r.MIXED) and is_set_up:
            self._spell(r.STATE, fields_of(self.state).values())
            if self._final_scores and b[r.HAS_SCORES]:
                with suppress(Exception):  # it need only work at the end
                    self._score_all(self._final_scores(self.state))
        points = [0] * self.players
        for total, amount in self.noted:
            if isinstance(total, int) and total >= 0:
                points[total] += amount
        arrays[r.POINTS][:], arrays[r.TRAIL][: len(self.trail)] = points, self.trail
        if stop == r.MIXED:
            seen = [numbers for seat, numbers in self._shown if seat in (None, b[r.SEAT])][-r.MOST_SHOWN :]
            shown = [number for numbers in seen for number in (r.EVERYBODY, len(numbers), *numbers)]
            arrays[r.SHOWN][: len(shown)], b[r.SHOWN_LENGTH] = shown, len(shown)
        if stop >= r.GUESSED:
            latest = self._latest[: r.MOST_LATEST]
            arrays[r.LATEST][1 : 2 + len(latest)] = len(latest), *latest
        b[r.WORK] += self._work
        pending = max(0, self.together - 1)  # picks that are not in the referee's trail yet
        b[r.STEPS], b[r.IS_SET_UP], b[r.STOP] = len(self.trail) + pending, is_set_up, stop

    def observe(self, seat: int | None, *what: Any) -> None:
        if self._b[r.HAS_SECRETS] and what[0] in ("roll", "chosen", "shown"):
            if type(what[1]) is list:
                for each in what[1]:
                    self.observe(seat, what[0], each)
            else:
                self._shown.append((seat, self._spelled(what[1:])))

    def _spell(self, register: int, values: Iterable[Any]) -> None:
        numbers = self._spelled(values)
        self._arrays[register][: len(numbers)] = numbers

    def _spelled(self, values: Iterable[Any]) -> list[int]:
        """What no state can hold counts by its place."""
        numbers: list[int] = []
        for place, value in enumerate(values):
            before = len(numbers)
            try:
                self.layout.spelling.spell([value], numbers)
            except TypeError:
                numbers[before:] = [place]
        self._b[r.WORK] += _WORK_OF_A_NUMBER * len(numbers)
        return numbers

    def _require_room(self) -> None:
        if len(self.trail) >= MOST_ROLLS_IN_A_CALL:
            raise InputError(mistakes.ENDLESS_LUCK())

    def _narrow(self, passed: float, weight: float, total: float) -> None:
        reals = self._reals
        self._require_room()
        reals[r.CHANCE] *= weight / total
        if reals[r.CHANCE] >= reals[r.FINEST]:
            reals[r.POINT] = min((reals[r.POINT] * total - passed) / weight, ALMOST_ONE)
        else:
            key = mixed(self._b[r.DICE], [0])
            self._b[r.DICE], reals[r.POINT] = key - (key >> 63 << 64), (key >> 11) * 2.0**-53

    def _face(self, faces: Sequence[Any]) -> int:
        if self._given:
            return self._given.pop()
        self._narrow(index := int(self._reals[r.POINT] * len(faces)), 1.0, len(faces))
        return faces.index(faces[index])

    def _noted(self, index: int, face: Any = None) -> int:
        self._latest.append(pips := face if isinstance(face, int) and SMALLEST <= face < ADDRESS else index + 1)
        self._b[r.PIPS] += pips
        return index

    def evenly(self, count: int) -> int:
        return self._noted(self._face(range(count)))

    def face_of(self, faces: Sequence[Any]) -> int:
        return self._noted(index := self._face(faces), faces[index])

    def faces_of(self, count: int, faces: Sequence[Any]) -> Sequence[int]:
        return [self._noted(index, faces[index]) for index in sorted(self._face(faces) for _ in range(count))]

    def by_weight(self, weights: list[Any]) -> int:
        if self._given:
            return self._noted(self._given.pop())
        sums = [0.0, *accumulate(map(float, weights))]
        index = bisect_right(sums, self._reals[r.POINT] * sums[-1]) - 1
        self._narrow(sums[index], float(weights[index]), sums[-1])
        return self._noted(index)

    def open_choice(self, options: list[Any], seat: int) -> int:
        b = self._b
        self._require_room()
        if self._given:
            if not self.together:
                b[r.CHOSEN], self._latest = self._given[-1], []
            b[r.CHOICES] += 1
            return self._given.pop()
        if self.together and b[r.ASKED] not in (r.EVERYBODY, seat):
            return 0  # which the seat that is asked does not see
        b[r.SITE], b[r.COUNT], b[r.SEAT], b[r.MOVER] = site_of(self, b[r.CHOICES]), len(options), seat, self.seat
        is_mixed = b[r.HAS_SECRETS] or self.together
        if not (is_mixed or b[r.MUST_GUESS] or self._arrays[r.GUESSES][b[r.SITE]]):
            raise _AtChoice(r.OPEN)
        self._spell(r.OPTIONS, options)
        raise _AtChoice(r.MIXED if is_mixed else r.GUESSED)
