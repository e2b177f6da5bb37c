"""Explore one chunk of positions. Chunks know nothing of each other, so threads can take one each."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playodds.engines.explore.odometer import MOST_WHEELS
from playodds.engines.jit.explore import odometer
from playodds.engines.jit.explore.hash_table import HashTable
from playodds.engines.jit.learn.learned import seat_minds
from playodds.engines.jit.machine import Machine
from playodds.engines.jit.translation import Translation
from playodds.engines.jit.words import WIDTH
from playodds.model.scripts.strategies import Kind, Strategies
from playodds.model.scripts.totals import Total
from playodds.support.arrays import Array

_KINDS = {Kind.RANDOM: odometer.RANDOM, Kind.FUNCTION: odometer.FUNCTION, Kind.GOOD: odometer.GOOD}
TO_EXIT = 3  # a further kind of target
_GROWTH, _SPARE_NUMBERS = 4, 8


def narrowed(numbers: Array) -> Array:
    return numbers.astype(np.min_scalar_type(min(int(numbers.min(initial=0)), -1 - int(numbers.max(initial=0)))))


def trimmed(positions: Array, flat: int) -> Array:
    """Without the columns of zeros in front, down to the width of a flat position."""
    return positions[:, np.append(positions[:, :-flat].any(axis=0), True).argmax() :]


@dataclass(frozen=True)
class Chunk:
    """A piece of a Graph, numbered as odometer.py says."""

    outcomes: Array
    """(outcomes, width), as narrow as they fit."""
    endings: Array
    labels: Array
    notes: Array
    totals: tuple[Total, ...]
    """As the notes number them."""
    owners: Array
    bounds: Array
    """(nodes,): where each node's edges end."""
    targets: Array
    codes: Array
    roots: Array
    choice_keys: Array
    choice_nodes: Array
    seconds: float
    readings: int
    exits: Array | None = None
    """In a layer: the outcomes that lie beyond it. Each label then has its shift as a fourth number."""


class ChunkExplorer:
    def __init__(
        self, translation: Translation, strategies: Strategies, stop: Array, require_room: Callable[[int, float], None]
    ) -> None:
        self._require_room = require_room
        self._machine = machine = Machine(translation, odometer.ROUTINES, stop)
        self._minds = seat_minds(machine, odometer.MINDS, strategies, stop)
        self._machines = [machine, *(own for mind in self._minds for own in mind.machines)]
        self._flat = int(translation.image[WIDTH])
        self._wide = False
        machine.point(odometer.SEATS, np.array([_KINDS.get(each.kind, odometer.OPEN) for each in strategies], np.int64))
        self._array(odometer.WHEELS, (MOST_WHEELS + 1, odometer.WHEEL))
        self._array(odometer.WEIGHTS, odometer.MOST_WEIGHTS)
        self._array(odometer.TRAIL, odometer.MOST_WEIGHTS)
        self._array(odometer.ROW, translation.longest)

    def explore(self, positions: Array, room: int) -> Chunk:
        """`room` is a guess at the edges. Raises GaveUp."""
        machine, memory = self._machine, self._machine.memory
        machine.point(odometer.POSITIONS, positions)
        numbers = positions.shape[1] + _SPARE_NUMBERS * (positions.shape[1] > self._flat)
        while (chunk := self._attempt(positions.shape, numbers, room)) is None:
            if memory[odometer.WANT] == odometer.NO_ROOM:
                outcomes, words = memory[[odometer.OUTCOME_COUNT, odometer.OUTCOME_WORDS]].tolist()
                self._require_room(outcomes, 2 * _GROWTH * 8 * words * outcomes)  # they are copied once
                room *= _GROWTH
            elif memory[odometer.WANT] == odometer.TOO_NARROW:
                self._wide = True
            elif memory[odometer.WANT] == odometer.TOO_SHORT:
                numbers = max(int(memory[odometer.OUTCOME_NUMBERS]) + _SPARE_NUMBERS, 2 * numbers)
            elif not any(each.mend() for each in self._machines):
                raise machine.gave_up(tuple(positions[memory[odometer.DONE], memory[odometer.SKIPPED] :].tolist()))
        return chunk

    def _array(self, register: int, shape: int | tuple[int, int], dtype: type = np.int64) -> Array:
        return self._machine.point(register, np.empty(shape, dtype))

    def _attempt(self, shape: tuple[int, ...], numbers: int, room: int) -> Chunk | None:
        machine, memory = self._machine, self._machine.memory
        count, outcome_words = shape[0], numbers if self._wide else math.ceil(numbers / 8)
        memory[odometer.COUNTERS] = 0
        memory[[odometer.POSITION_COUNT, odometer.POSITION_NUMBERS]] = shape
        memory[odometer.OUTCOME_NUMBERS], memory[odometer.EDGE_ROOM] = numbers, room
        memory[odometer.WIDE], memory[odometer.OUTCOME_WORDS] = self._wide, outcome_words
        outcomes = self._array(odometer.OUTCOMES, (room, outcome_words))
        endings, labels, notes = HashTable(1, room // 256), HashTable(3, room // 64), HashTable(3, room // 64)
        for register, table in (odometer.ENDINGS, endings), (odometer.LABELS, labels), (odometer.NOTES, notes):
            machine.point(register, table.registers)
        owners, bounds = self._array(odometer.OWNERS, room + 1), self._array(odometer.BOUNDS, room + 1)
        keys, keyed = self._array(odometer.CHOICE_KEYS, room + 1), self._array(odometer.CHOICE_NODES, room + 1)
        targets, codes = self._array(odometer.TARGETS, room, np.uint32), self._array(odometer.CODES, room, np.uint32)
        roots = self._array(odometer.ROOTS, count)
        self._array(odometer.WAITING, (room, odometer.EDGE))
        for register in odometer.EDGE_HINTS, odometer.NODE_HINTS:
            machine.point(register, np.full(odometer.HINTS, 2**32 - 1, np.uint32))
        machine.point(odometer.OUTCOME_HINTS, np.zeros(odometer.HINTS, np.uint32))
        bounds[0] = 0
        began = time.thread_time()
        if not machine.run():
            return None
        nodes, edges, choices, found = memory[[odometer.NODES, odometer.EDGES, odometer.KEYS, odometer.OUTCOME_COUNT]]
        rows = narrowed(outcomes[:found]) if self._wide else outcomes[:found].view(np.int8)[:, :numbers]
        return Chunk(
            trimmed(rows, self._flat),
            endings.rows[:, 0],
            labels.rows,
            notes.rows,
            machine.totals(),
            owners[:nodes],
            bounds[1 : nodes + 1],
            targets[:edges],
            codes[:edges],
            roots,
            keys[:choices],
            keyed[:choices],
            time.thread_time() - began,
            int(memory[odometer.ALL_READINGS]),
        )
