"""Number positions in the order in which they first come, each kept as narrow as all of them allow."""

import math

import numpy as np

from playodds.engines.jit.explore.hash_table import UNKNOWN, HashTable
from playodds.support.arrays import Array


class PositionTable:
    def __init__(self, first: Array) -> None:
        self._width, self._dtype = first.shape[1], first.dtype
        self._fill(first)

    def __len__(self) -> int:
        return len(self._table)

    def __reduce__(self) -> tuple[type, tuple[Array]]:
        return PositionTable, (self.positions,)  # its table holds machine addresses

    @property
    def positions(self) -> Array:
        return self._table.rows.view(self._dtype)[:, : self._width]

    @property
    def position_bytes(self) -> int:
        return self._width * self._dtype.itemsize

    @property
    def memory(self) -> int:
        return self._table.memory

    def numbers(self, positions: Array) -> Array:
        """New ones are added."""
        width = positions.shape[1]
        if positions.itemsize > self._dtype.itemsize or width > self._width:
            known, self._dtype = self.positions, np.promote_types(self._dtype, positions.dtype)
            self._width = max(width, self._width * 5 // 4) if width > self._width else self._width
            self._fill(known)
        return self._table.numbers(self._rows(positions))

    def find(self, positions: Array) -> Array:
        """As `numbers`, but a new one is UNKNOWN. Threads may ask at once."""
        numbers = self._table.find(self._rows(positions))
        if positions.itemsize > self._dtype.itemsize:
            numbers[(positions.astype(self._dtype) != positions).any(axis=1)] = UNKNOWN
        return numbers

    def _fill(self, positions: Array) -> None:
        self._table = HashTable(math.ceil(self.position_bytes / 8), len(positions) + 1)
        self._table.numbers(self._rows(positions))

    def _rows(self, positions: Array) -> Array:
        rows = np.zeros((len(positions), self._table.rows.shape[1]), np.int64)
        rows.view(self._dtype)[:, self._width - positions.shape[1] : self._width] = positions
        return rows
