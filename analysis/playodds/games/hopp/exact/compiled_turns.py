"""The turns of older_length.py for simple styles, compiled: several times as fast, once numba is loaded.

| array | shape | holds |
|---|---|---|
| mass | (blocks, positions, WIDTH) | the sandboxes in blocks that fit the processor's cache |
| slid | (blocks * WIDTH, entries) | what has slid in a turn, and has yet to take its handful |
| slid_totals | (blocks * WIDTH,) | its sums |
| block_totals | (blocks,) | the sums of `mass` |
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from typing import NamedTuple

import numpy as np

from playodds.games.hopp.exact.pieces import Pieces
from playodds.support.arrays import Array, Sparse
from playodds.support.kernels import helper, kernel

WIDTH = 64
_THREADS = 2


class Rows(NamedTuple):
    """A sparse matrix, as in scipy's CSR. Zeros fill each row up to a multiple of three cells."""

    starts: Array
    columns: Array
    values: Array


def turns(pieces: Pieces, handfuls: Sequence[Sparse], dropped: float) -> Iterator[tuple[float, float]]:
    """Each turn's chance of ending the game, and of a later end. `handfuls[seat]` is (sandboxes + 1, sandboxes)."""
    players, size = pieces.players, handfuls[0].shape[1]
    count = -(-size // WIDTH)
    moves, slides = [_rows(matrix.T) for matrix in pieces.moves], _rows(pieces.slides.T)
    taking = [_rows(matrix[:-1]) for matrix in handfuls]
    mass, block_totals = np.zeros((count, pieces.size, WIDTH)), np.zeros(count)
    mass[0, pieces.start, 0] = block_totals[0] = 1
    slid, slid_before = np.zeros((2, count * WIDTH, pieces.entries))
    slid_totals, turns_idle = np.zeros(count * WIDTH), np.full(count, 3)
    with ThreadPoolExecutor(_THREADS) as pool:
        for seat in cycle(range(players)):
            turns_idle = np.where(block_totals > dropped, 0, turns_idle + 1)
            slid_before, slid, slid_totals[:], block_totals[:] = slid, slid_before, 0, 0
            # A block that is next to empty is cleared. That takes two turns for the two arrays of what has slid.
            mass[turns_idle == 1] = slid.reshape(count, -1)[(turns_idle == 1) | (turns_idle == 2)] = 0
            matrices = taking[seat - 1], moves[seat], slides
            arrays = mass, slid_before, slid, slid_totals, block_totals
            parts = np.array_split(np.flatnonzero(turns_idle == 0), _THREADS)
            for done in [pool.submit(_turn, active, matrices, *arrays) for active in parts]:
                done.result()
            landing = handfuls[seat] @ slid_totals[:size]
            block_totals += np.add.reduceat(landing[:-1], range(0, size, WIDTH))
            yield float(landing[-1]), float(block_totals.sum())


def _rows(matrix: Sparse) -> Rows:
    matrix = matrix.tocsr()
    lengths = np.diff(matrix.indptr)
    padding = np.repeat(matrix.indptr[1:], -lengths % 3)
    starts = np.append(0, np.cumsum(lengths + -lengths % 3))
    return Rows(starts, np.insert(matrix.indices, padding, 0).astype(np.uint32), np.insert(matrix.data, padding, 0))


@kernel
def _turn(
    active: Array,
    matrices: tuple[Rows, Rows, Rows],
    mass: Array,
    slid_before: Array,
    slid: Array,
    slid_totals: Array,
    block_totals: Array,
) -> None:
    """In the `active` blocks: add what comes back from the last turn's handful, then move and slide."""
    taking, moves, slides = matrices
    positions, entries = mass.shape[1], slid.shape[1]
    before, landed, row, sums = np.empty((positions, WIDTH)), np.empty(entries), np.empty(WIDTH), np.empty(WIDTH)
    for block in active:
        first, after = block * WIDTH, mass[block]
        for position in range(positions):
            for column in range(WIDTH):
                before[position, column] = after[position, column]
        for column in range(min(WIDTH, len(taking.starts) - 1 - first)):
            _row_times(taking, first + column, slid_before, landed, entries)
            for entry in range(entries):
                before[entry, column] += landed[entry]
        for entry in range(entries):
            _row_times(slides, entry, before, row, WIDTH)
            for column in range(WIDTH):
                slid[first + column, entry] = row[column]
                slid_totals[first + column] += row[column]
        for column in range(WIDTH):
            sums[column] = 0
        for position in range(positions):
            _row_times(moves, position, before, row, WIDTH)
            for column in range(WIDTH):
                after[position, column] = row[column]
                sums[column] += row[column]
        for column in range(WIDTH):
            block_totals[block] += sums[column]


@helper
def _row_times(matrix: Rows, row: int, dense: Array, result: Array, width: int) -> None:
    """Three cells at a time, since storing `result` is what takes longest."""
    starts, sources, values = matrix
    for column in range(width):
        result[column] = 0
    for cell in range(starts[row], starts[row + 1], 3):
        a, b, c = dense[sources[cell]], dense[sources[cell + 1]], dense[sources[cell + 2]]
        times_a, times_b, times_c = values[cell], values[cell + 1], values[cell + 2]
        for column in range(width):
            result[column] += times_a * a[column] + times_b * b[column] + times_c * c[column]
