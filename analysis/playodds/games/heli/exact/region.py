"""A stage for some of the cells only. White needs it, since each figure is last in a small part of the grid."""

from functools import partial

import numpy as np
from scipy import sparse

from playodds.games.heli.exact.mixer import Call
from playodds.support.arrays import Array
from playodds.support.kernels import kernel


class Region:
    """The cells of a mask, as runs that have the same place on an axis.

    A run's cells are neighbours in memory or, where that axis is the last, on the one before it.
    """

    def __init__(self, mask: Array, width: int, size: int) -> None:
        """The axis has `size` places, which are `width` cells apart."""
        cells = np.arange(mask.size)
        lines = cells.reshape(-1, width) if width > 1 else cells.reshape(-1, size).T
        rows, columns = np.nonzero(np.diff(mask.take(lines), axis=1, prepend=False, append=False))
        firsts, lengths = lines[rows[::2], columns[::2]], columns[1::2] - columns[::2]
        self._runs = np.column_stack([firsts, lengths, firsts // width % size])[firsts.argsort()].astype(np.uint32)
        self._width = width

    def call(self, moves: sparse.csr_array, mass: Array, out: Array) -> Call:
        """What adds to `out` the mass of the region, moved along the axis as on an empty track."""
        rows = moves.indptr, moves.indices, moves.data
        return partial(_spread, self._runs, self._width, *rows, mass.reshape(-1), out.reshape(-1))


@partial(kernel, allocates=False)
def _spread(runs: Array, width: int, bounds: Array, targets: Array, chances: Array, mass: Array, out: Array) -> None:
    size = len(bounds) - 1
    for run in range(len(runs)):
        first, length, place = runs[run, 0], runs[run, 1], runs[run, 2]
        source = mass[first:]
        for edge in range(np.uint32(bounds[place]), np.uint32(bounds[place + 1])):
            target, chance = out[np.uint64(first + (np.int64(targets[edge]) - place) * width) :], chances[edge]
            if width == 1:
                for cell in range(length):
                    target[np.uint64(cell * size)] += chance * source[np.uint64(cell * size)]
            else:
                for cell in range(length):
                    target[cell] += chance * source[cell]
