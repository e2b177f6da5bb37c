"""Number rows of words in the order in which they first come: a hash table, probed in line.

A cell is 0, or holds the upper half of a row's hash over the row's number plus 1. The hash's top bits say where a
row belongs, so the table can grow without a look at the rows.
"""

import numpy as np

from playodds.engines.jit import machine
from playodds.engines.jit.native import Memory, Native, helper, uint32s_at, words_at
from playodds.engines.jit.runtime.tables import key_of
from playodds.support.arrays import Array
from playodds.support.kernels import prefetch

# The registers of a table. Those that end in _AT hold machine addresses.
CELLS_AT, ROWS_AT, CELL_BITS, ROW_WORDS, USED, CAPACITY, GIVEN_AT, GIVEN, RESULTS_AT = range(9)
UNKNOWN = _LOWER_HALF = 0xFFFFFFFF
_AHEAD = 16  # rows between asking for a cell, asking for its row, and needing both


class HashTable:
    def __init__(self, row_words: int, capacity: int) -> None:
        self.registers = np.zeros(9, np.int64)
        self.registers[ROW_WORDS] = row_words
        self._rows = np.empty((0, row_words), np.int64)
        self._cells = np.empty(0, np.int64)
        self._make_room(capacity)

    def __len__(self) -> int:
        return int(self.registers[USED])

    @property
    def rows(self) -> Array:
        return self._rows[: len(self)]

    @property
    def memory(self) -> int:
        return self.rows.nbytes + self._cells.nbytes

    def find(self, rows: Array) -> Array:
        """The number of each row, or UNKNOWN. Threads may ask at once."""
        registers, results = self.registers.copy(), np.empty(len(rows), np.uint32)
        registers[CAPACITY] = len(self)
        _run(_NUMBER_ALL, registers, rows, results)
        return results

    def numbers(self, rows: Array) -> Array:
        """The number of each row. New ones are added."""
        if len(self) + len(rows) > len(self._rows):
            self._make_room(len(self) + len(rows))
        results = np.empty(len(rows), np.uint32)
        _run(_NUMBER_ALL, self.registers, rows, results)
        return results

    def _make_room(self, capacity: int) -> None:
        bits = (capacity * 3 // 2).bit_length()
        rows, old = np.empty((2**bits * 2 // 3 + 1, self._rows.shape[1]), np.int64), self._cells
        rows[: len(self)] = self.rows
        self._rows, self._cells = rows, np.zeros(2**bits, np.int64)
        self.registers[:3] = self._cells.ctypes.data, rows.ctypes.data, bits
        self.registers[CAPACITY] = len(rows)
        if len(self):
            _run(_MOVE_CELLS, self.registers, old, old)


def _run(routine: Native, registers: Array, given: Array, results: Array) -> None:
    assert given.flags.c_contiguous
    registers[GIVEN_AT:] = given.ctypes.data, len(given), results.ctypes.data
    machine.run(routine, registers)


@helper
def _home(table: Memory, key: int) -> int:
    return key >> 64 - table[CELL_BITS] & (1 << table[CELL_BITS]) - 1


@helper
def number_of(table: Memory, row: Memory) -> int:
    """-1 if the row is new and the table full."""
    cells, rows, width = words_at(table[CELLS_AT]), words_at(table[ROWS_AT]), table[ROW_WORDS]
    key = key_of(row, width)
    place = _home(table, key)
    while cells[place] != 0:
        if (cells[place] ^ key) >> 32 == 0:
            number, word = (cells[place] & _LOWER_HALF) - 1, 0
            while word < width and rows[number * width + word] == row[word]:
                word += 1
            if word == width:
                return number
        place = place + 1 & (1 << table[CELL_BITS]) - 1
    number = table[USED]
    if number == table[CAPACITY]:
        return -1
    for word in range(width):
        rows[number * width + word] = row[word]
    cells[place] = key & ~_LOWER_HALF | number + 1
    table[USED] = number + 1
    return number


def _number_all(table: Memory) -> None:
    """A large table is far from the processor, so we ask for what the next rows will need."""
    given, size, count = table[GIVEN_AT], 8 * table[ROW_WORDS], table[GIVEN]
    results = uint32s_at(table[RESULTS_AT])  # a row's home, until its number is known
    for index in range(count + 2 * _AHEAD):
        if index < count:
            results[index] = _home(table, key_of(words_at(given + index * size), table[ROW_WORDS]))
            prefetch(table[CELLS_AT] + 8 * np.int64(results[index]))
        if 0 <= index - _AHEAD < count:
            cell = words_at(table[CELLS_AT])[results[index - _AHEAD]]
            prefetch(table[ROWS_AT] + ((cell & _LOWER_HALF) - 1) * size)
        if index >= 2 * _AHEAD:
            results[index - 2 * _AHEAD] = number_of(table, words_at(given + (index - 2 * _AHEAD) * size))


def _move_cells(table: Memory) -> None:
    cells, old = words_at(table[CELLS_AT]), words_at(table[GIVEN_AT])
    for index in range(table[GIVEN]):
        if old[index] != 0:
            place = _home(table, old[index])
            while cells[place] != 0:
                place = place + 1 & (1 << table[CELL_BITS]) - 1
            cells[place] = old[index]


_NUMBER_ALL, _MOVE_CELLS = Native(_number_all), Native(_move_cells)
