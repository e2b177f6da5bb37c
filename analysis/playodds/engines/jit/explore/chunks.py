"""Explore one chunk of positions. Chunks know nothing of each other, so threads can take one each."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playodds.engines.explore.odometer import MOST_WHEELS
from playodds.engines.jit.explore import registers as r
from playodds.engines.jit.explore.odometer import MOST_WEIGHTS, ROUTINES
from playodds.engines.jit.explore.table import Table
from playodds.engines.jit.machine import Machine
from playodds.engines.jit.translation import Translation
from playodds.model.scripts.strategies import Kind, Strategies
from playodds.support.arrays import Array

_KINDS = {Kind.RANDOM: r.RANDOM, Kind.FUNCTION: r.FUNCTION}
_GROWTH = 4
_WORD_ARRAYS = r.OWNERS, r.BOUNDS, r.CHOICE_KEYS, r.CHOICE_NODES


def narrowed(numbers: Array) -> Array:
    return numbers.astype(np.min_scalar_type(min(int(numbers.min(initial=0)), -1 - int(numbers.max(initial=0)))))


@dataclass(frozen=True)
class Chunk:
    """A piece of a Graph, numbered as registers.py says."""

    outcomes: Array
    """(outcomes, width), as narrow as they fit."""
    endings: Array
    labels: Array
    notes: Array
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


class ChunkExplorer:
    def __init__(
        self, translation: Translation, strategies: Strategies, stop: Array, require_room: Callable[[int, float], None]
    ) -> None:
        self._require_room = require_room
        self._machine = machine = Machine(translation, ROUTINES, stop)
        self._numbers = len(translation.start)
        self._wide = False
        machine.point(r.SEATS, np.array([_KINDS.get(each.kind, r.OPEN) for each in strategies], np.int64))
        sizes = {r.WHEELS: (MOST_WHEELS + 1) * r.WHEEL, r.WEIGHTS: MOST_WEIGHTS, r.TRAIL: MOST_WEIGHTS}
        for register, size in (sizes | {r.ROW: 3}).items():
            machine.point(register, np.empty(size, np.int64))

    def explore(self, positions: Array, room: int) -> Chunk:
        """`room` is a guess at the edges. Raises GaveUp."""
        machine, memory = self._machine, self._machine.memory
        machine.point(r.POSITIONS, positions)
        while (chunk := self._attempt(len(positions), room)) is None:
            if memory[r.WANT] == r.NO_ROOM:
                outcomes, words = memory[[r.OUTCOME_COUNT, r.OUTCOME_WORDS]].tolist()
                self._require_room(outcomes, 2 * _GROWTH * 8 * words * outcomes)  # they are copied once
                room *= _GROWTH
            elif memory[r.WANT] == r.TOO_NARROW:
                self._wide = True
            elif not machine.mend():
                raise machine.gave_up(tuple(positions[memory[r.DONE]].tolist()))
        return chunk

    def _attempt(self, count: int, room: int) -> Chunk | None:
        machine, memory = self._machine, self._machine.memory
        memory[r.POSITION_COUNT : r.POSITIONS] = 0
        words = self._numbers if self._wide else -(-self._numbers // 8)
        memory[r.POSITION_COUNT : r.WANT] = count, self._wide, words, room
        outcomes = machine.point(r.OUTCOMES, np.empty((room, words), np.int64))
        endings, labels, notes = Table(1, room // 256), Table(3, room // 64), Table(3, room // 64)
        for register, table in (r.ENDINGS, endings), (r.LABELS, labels), (r.NOTES, notes):
            machine.point(register, table.registers)
        owners, bounds, keys, keyed = (machine.point(each, np.empty(room + 1, np.int64)) for each in _WORD_ARRAYS)
        targets, codes = (machine.point(each, np.empty(room, np.uint32)) for each in (r.TARGETS, r.CODES))
        roots = machine.point(r.ROOTS, np.empty(count, np.int64))
        machine.point(r.WAITING, np.empty((room, 4), np.int64))
        for register in r.EDGE_HINTS, r.NODE_HINTS:
            machine.point(register, np.full(r.HINTS, 2**32 - 1, np.uint32))
        machine.point(r.OUTCOME_HINTS, np.zeros(r.HINTS, np.uint32))
        bounds[0] = 0
        began = time.thread_time()
        if not machine.run():
            return None
        nodes, edges, choices, found = memory[r.NODES : r.OUTCOME_COUNT + 1]
        return Chunk(
            narrowed(outcomes[:found]) if self._wide else outcomes[:found].view(np.int8)[:, : self._numbers],
            endings.rows[:, 0],
            labels.rows,
            notes.rows,
            owners[:nodes],
            bounds[1 : nodes + 1],
            targets[:edges],
            codes[:edges],
            roots,
            keys[:choices],
            keyed[:choices],
            time.thread_time() - began,
            int(memory[r.ALL_READINGS]),
        )
