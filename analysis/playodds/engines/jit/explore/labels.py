"""Turn the labels of a chunk (see registers.py) into exact ones, numbered for the whole graph."""

import struct
from fractions import Fraction

import numpy as np

from playodds.engines.explore.scripts import label_of
from playodds.engines.graph.graph import Label
from playodds.engines.jit.explore.registers import DRAWN, OVER, TIMES, WEIGHT
from playodds.model.weights import as_fraction
from playodds.support.arrays import Array


class LabelCodes:
    def __init__(self, texts: tuple[str, ...], exactly: bool) -> None:
        self.codes: dict[Label, int] = {}
        self._texts, self._exactly = texts, exactly
        self._notes: list[tuple[int, int, int]] = [(0, 0, 0)]  # as in a chunk, with 0 for none
        self._note_numbers: dict[tuple[int, int, int], int] = {}
        self._known: dict[tuple[int, int, int, int], int] = {}

    def codes_of(self, labels: Array, notes: Array) -> Array:
        numbers = [0]
        for before, tag, value in notes.tolist():
            note = numbers[before], tag, value
            numbers.append(self._note_numbers.setdefault(note, len(self._notes)))
            if numbers[-1] == len(self._notes):
                self._notes.append(note)
        codes = []
        for numerator, denominator, rest in labels.tolist():
            key = numerator, denominator, numbers[rest >> 1], rest & 1
            if key not in self._known:
                self._known[key] = self.codes.setdefault(self._label(*key), len(self.codes))
            codes.append(self._known[key])
        return np.array(codes, np.uint32)

    def _label(self, numerator: int, denominator: int, note: int, ends_turn: int) -> Label:
        chain = []
        while note:
            note, tag, value = self._notes[note]
            chain.append((tag, value))
        chance, weights, events = Fraction(numerator, denominator), [], []
        for tag, value in reversed(chain):
            if tag == WEIGHT:
                weights.append(as_fraction(_float_of(value), self._exactly))
            elif tag == DRAWN:
                chance, weights = chance * weights[value] / sum(weights), []
            elif tag in (TIMES, OVER):
                chance = chance * value if tag == TIMES else chance / value
            else:
                events.append((self._texts[tag >> 1], _float_of(value) if tag & 1 else value))
        return label_of(chance, bool(ends_turn), events)


def _float_of(bits: int) -> float:
    return struct.unpack("d", struct.pack("q", bits))[0]
