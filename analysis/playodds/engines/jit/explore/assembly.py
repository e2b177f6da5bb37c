"""Join chunks, in the order of their positions, into one decision graph."""

import math
import struct
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from playodds.engines.explore.scripts import label_of
from playodds.engines.graph.graph import CHANCE, UNSEEN, Graph, Label, Labels
from playodds.engines.jit.explore.chunks import Chunk, narrowed, trimmed
from playodds.engines.jit.explore.hash_table import HashTable
from playodds.engines.jit.explore.limits import Sizes
from playodds.engines.jit.explore.odometer import BLIND, DRAWN, OVER, TIMES, TO_ENDING, TO_NODE, TO_POSITION, WEIGHT
from playodds.model.scripts.state import Position
from playodds.model.scripts.totals import Total
from playodds.model.weights import as_fraction
from playodds.results.odds import seats_in
from playodds.support.arrays import Array

_BLOCK = 1 << 18
_Note = tuple[int, int, int, Any]  # as in a chunk, and the total that its tag stands for there


class _Column:
    """An array that grows in place."""

    def __init__(self, dtype: DTypeLike) -> None:
        self.dtype, self._bytes = np.dtype(dtype), bytearray()

    def __len__(self) -> int:
        return len(self._bytes) // self.dtype.itemsize

    def extend(self, values: Array) -> None:
        self._bytes += np.ascontiguousarray(values, self.dtype).data

    @property
    def array(self) -> Array:
        return np.frombuffer(self._bytes, self.dtype)


class Assembly:
    """Until the end, a target is 4 times its number among its own kind, plus that kind."""

    def __init__(self, start: Position, flat: int, exactly: bool) -> None:
        self._numbers, self._dtype = len(start), np.dtype(np.int8)
        self._table, self._flat = HashTable(math.ceil(len(start) / 8), 1), flat
        self._labels, self._endings = _LabelCodes(exactly), dict[int, int]()
        self._owners, self._codes, self._keys = _Column(np.int8), _Column(np.uint16), _Column(np.uint64)
        self._bounds, self._targets, self._roots, self._keyed = (_Column(np.uint32) for _ in range(4))
        self._numbered(narrowed(np.array([start], np.int64)))

    @property
    def positions(self) -> Array:
        """All that have been found, of which the first `done` are explored."""
        return self._table.rows.view(self._dtype)[:, : self._numbers]

    @property
    def done(self) -> int:
        return len(self._roots)

    @property
    def sizes(self) -> Sizes:
        graph = len(self._owners), len(self._targets), len(self._keys)
        return Sizes(len(self._table), self.done, self._numbers * self._dtype.itemsize, *graph)

    def add(self, chunk: Chunk) -> None:
        nodes, edges = len(self._owners), len(self._targets)
        endings = [self._endings.setdefault(mask, len(self._endings)) for mask in chunk.endings.tolist()]
        renumbered = np.empty((max(len(chunk.outcomes), len(chunk.owners), len(endings)), 4), np.uint32)
        for kind, numbers in (
            (TO_POSITION, self._numbered(chunk.outcomes)),
            (TO_NODE, np.arange(nodes, nodes + len(chunk.owners), dtype=np.uint32)),
            (TO_ENDING, np.array(endings, np.uint32)),
        ):
            renumbered[: len(numbers), kind] = 4 * numbers + kind
        self._targets.extend(renumbered.take(chunk.targets))
        codes = self._labels.codes_of(chunk.labels, chunk.notes, chunk.totals)
        if len(self._labels.codes) > 2**16 and self._codes.dtype == np.uint16:
            narrow, self._codes = self._codes, _Column(np.uint32)
            self._codes.extend(narrow.array)
        self._codes.extend(codes.take(chunk.codes))
        self._owners.extend(chunk.owners)
        self._bounds.extend(chunk.bounds + edges)
        self._roots.extend(chunk.roots + nodes)
        self._keys.extend(chunk.choice_keys.view(np.uint64))
        self._keyed.extend(chunk.choice_nodes + nodes)

    def _numbered(self, positions: Array) -> Array:
        width = positions.shape[1]
        if positions.itemsize > self._dtype.itemsize or width > self._numbers:
            known, self._dtype = self.positions, np.promote_types(self._dtype, positions.dtype)
            self._numbers = max(width, self._numbers * 5 // 4) if width > self._numbers else self._numbers
            self._table = HashTable(math.ceil(self._numbers * self._dtype.itemsize / 8), len(known) + 1)
            self._numbered(known)
        rows = np.zeros((len(positions), self._table.rows.shape[1]), np.int64)
        rows.view(self._dtype)[:, self._numbers - width : self._numbers] = positions
        return self._table.numbers(rows)

    def graph(self) -> Graph:
        """Can be called once."""
        positions, endings = trimmed(self.positions, self._flat).copy(), len(self._endings)
        del self._table
        roots, keyed, targets = self._roots.array, self._keyed.array, self._targets.array
        roots += endings
        keyed += endings
        for first in range(0, len(targets), _BLOCK):
            block = targets[first : first + _BLOCK]
            kinds, numbers = block & 3, block >> 2
            others = np.where(kinds == TO_NODE, numbers + endings, numbers)
            block[:] = np.where(kinds == TO_POSITION, roots.take(numbers, mode="clip"), others)
        return Graph(
            endings=[seats_in(mask) for mask in self._endings],
            owners=np.append(np.full(endings, CHANCE, np.int8), self._owners.array),
            bounds=np.append(np.zeros(endings + 1, np.uint32), self._bounds.array),
            targets=targets,
            codes=self._codes.array,
            labels=Labels.of(list(self._labels.codes)),
            roots=roots,
            positions=positions,
            choice_keys=self._keys.array,
            choice_nodes=keyed,
        )


class _LabelCodes:
    """Turns the labels of a chunk (see odometer.py) into exact ones, numbered for the whole graph."""

    def __init__(self, exactly: bool) -> None:
        self.codes: dict[Label, int] = {}
        self._exactly = exactly
        self._notes: list[_Note] = [(0, 0, 0, None)]  # with 0 for none
        self._note_numbers: dict[_Note, int] = {}
        self._known: dict[tuple[int, int, int, int], int] = {}

    def codes_of(self, labels: Array, notes: Array, totals: tuple[Total, ...]) -> Array:
        numbers = [0]
        for before, tag, value in notes.tolist():
            note = numbers[before], tag, value, totals[tag >> 1] if tag >= 0 else None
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
            note, tag, value, total = self._notes[note]
            chain.append((tag, value, total))
        chance, weights, events = Fraction(numerator, denominator), [], list[tuple[Total, Any]]()
        for tag, value, total in reversed(chain):
            if tag == WEIGHT:
                weights.append(as_fraction(_float_of(value), self._exactly))
            elif tag == DRAWN:
                chance, weights = chance * weights[value] / sum(weights), []
            elif tag in (TIMES, OVER):
                chance = chance * value if tag == TIMES else chance / value
            elif tag == BLIND:
                events.append((UNSEEN, value))
            else:
                events.append((total, _float_of(value) if tag & 1 else value))
        return label_of(chance, bool(ends_turn), events)


def _float_of(bits: int) -> float:
    return struct.unpack("d", struct.pack("q", bits))[0]
