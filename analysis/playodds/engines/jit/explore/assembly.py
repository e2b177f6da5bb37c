"""Join chunks, in the order of their positions, into one decision graph."""

import struct
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from playodds.engines.explore.scripts import label_of
from playodds.engines.graph.graph import CHANCE, UNSEEN, Graph, Label, Labels
from playodds.engines.jit.explore.chunks import TO_EXIT, Chunk, trimmed
from playodds.engines.jit.explore.limits import Sizes
from playodds.engines.jit.explore.odometer import BLIND, DRAWN, OVER, TIMES, TO_ENDING, TO_NODE, TO_POSITION, WEIGHT
from playodds.engines.jit.explore.position_table import PositionTable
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

    def __init__(self, starts: Array, flat: int, exactly: bool) -> None:
        self._table, self._exits, self._flat = PositionTable(starts), PositionTable(starts[:0]), flat
        self._starts = len(self._table)
        self._labels, self._endings = _LabelCodes(exactly), dict[int, int]()
        self._owners, self._codes, self._keys = _Column(np.int8), _Column(np.uint16), _Column(np.uint64)
        self._bounds, self._targets, self._roots, self._keyed = (_Column(np.uint32) for _ in range(4))

    @property
    def positions(self) -> Array:
        """All that have been found, of which the first `done` are explored."""
        return self._table.positions

    @property
    def exits(self) -> Array:
        """Those that were found, and lie beyond the graph."""
        return self._exits.positions

    @property
    def done(self) -> int:
        return len(self._roots)

    @property
    def sizes(self) -> Sizes:
        graph = len(self._owners), len(self._targets), len(self._keys)
        return Sizes(len(self._table) + len(self._exits), self.done, self._table.position_bytes, *graph)

    def add(self, chunk: Chunk) -> None:
        nodes, edges = len(self._owners), len(self._targets)
        endings = [self._endings.setdefault(mask, len(self._endings)) for mask in chunk.endings.tolist()]
        exits = np.zeros(0, np.uint32) if chunk.exits is None else self._exits.numbers(chunk.exits)
        renumbered = np.empty((max(map(len, [chunk.outcomes, chunk.owners, endings, exits])), 4), np.uint32)
        for kind, numbers in (
            (TO_POSITION, self._table.numbers(chunk.outcomes)),
            (TO_EXIT, exits),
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

    def graph(self) -> Graph:
        """Can be called once."""
        positions, endings = trimmed(self.positions, self._flat).copy(), len(self._endings) + len(self._exits)
        del self._table
        roots, keyed, targets = self._roots.array, self._keyed.array, self._targets.array
        roots += endings
        keyed += endings
        firsts = np.zeros(4, np.uint32)
        firsts[[TO_NODE, TO_EXIT]] = endings, len(self._endings)
        for first in range(0, len(targets), _BLOCK):
            block = targets[first : first + _BLOCK]
            kinds, numbers = block & 3, block >> 2
            block[:] = np.where(kinds == TO_POSITION, roots.take(numbers, mode="clip"), numbers + firsts.take(kinds))
        return Graph(
            endings=[seats_in(mask) for mask in self._endings] + [()] * len(self._exits),
            owners=np.append(np.full(endings, CHANCE, np.int8), self._owners.array),
            bounds=np.append(np.zeros(endings + 1, np.uint32), self._bounds.array),
            targets=targets,
            codes=self._codes.array,
            labels=Labels.of(list(self._labels.codes)),
            roots=roots,
            positions=positions,
            choice_keys=self._keys.array,
            choice_nodes=keyed,
            starts=self._starts,
        )


class _LabelCodes:
    """Turns the labels of a chunk (see odometer.py) into exact ones, numbered for the whole graph."""

    def __init__(self, exactly: bool) -> None:
        self.codes: dict[Label, int] = {}
        self._exactly = exactly
        self._notes: list[_Note] = [(0, 0, 0, None)]  # with 0 for none
        self._note_numbers: dict[_Note, int] = {}
        self._known: dict[tuple[int, ...], int] = {}

    def codes_of(self, labels: Array, notes: Array, totals: tuple[Total, ...]) -> Array:
        numbers = [0]
        for before, tag, value in notes.tolist():
            note = numbers[before], tag, value, totals[tag >> 1] if tag >= 0 else None
            numbers.append(self._note_numbers.setdefault(note, len(self._notes)))
            if numbers[-1] == len(self._notes):
                self._notes.append(note)
        codes = []
        for numerator, denominator, rest, *shift in labels.tolist():
            key = numerator, denominator, numbers[rest >> 1], rest & 1, *shift
            if key not in self._known:
                self._known[key] = self.codes.setdefault(self._label(*key), len(self.codes))
            codes.append(self._known[key])
        return np.array(codes, np.uint32)

    def _label(self, numerator: int, denominator: int, note: int, ends_turn: int, shift: int = 0) -> Label:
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
        return label_of(chance, bool(ends_turn), events)._replace(shift=shift)


def _float_of(bits: int) -> float:
    return struct.unpack("d", struct.pack("q", bits))[0]
