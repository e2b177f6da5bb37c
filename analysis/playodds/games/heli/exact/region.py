"""A stage for some of the cells only. White needs it, since each figure is last in a small part of the grid."""

from functools import partial

import numpy as np
from scipy import sparse

from playodds.games.heli.exact.mixer import Call
from playodds.support.arrays import Array
from playodds.support.kernels import kernel


class Region:
    """The cells of a mask, as runs of neighbours in memory that have the same place on an axis."""

    def __init__(self, mask: Array, width: int, size: int) -> None:
        """The axis has `size` places, which are `width` cells apart."""
        edges = np.diff(mask.reshape(-1, width), axis=1, prepend=False, append=False)
        rows, columns = np.nonzero(edges)
        rows, begin, end = rows[::2], columns[::2], columns[1::2]
        self._runs = np.column_stack([rows * width + begin, end - begin, rows % size]).astype(np.uint32)
        self._width = width

    def call(self, moves: sparse.csr_array, mass: Array, out: Array) -> Call:
        """What adds to `out` the mass of the region, moved along the axis as on an empty track."""
        rows = moves.indptr, moves.indices, moves.data
        return partial(_spread, self._runs, self._width, *rows, mass.reshape(-1), out.reshape(-1))


@partial(kernel, allocates=False)
def _spread(runs: Array, width: int, bounds: Array, targets: Array, chances: Array, mass: Array, out: Array) -> None:
    for run in range(len(runs)):
        first, length, place = runs[run, 0], runs[run, 1], runs[run, 2]
        base, edges = first - place * width, range(np.uint32(bounds[place]), np.uint32(bounds[place + 1]))
        if length == 1:  # always so along the last axis, where a loop would cost more than its work
            alone = mass[first]
            for edge in edges:
                out[np.uint64(base + targets[edge] * width)] += chances[edge] * alone
            continue
        source = mass[first:]
        for edge in edges:
            target, chance = out[np.uint64(base + targets[edge] * width) :], chances[edge]
            for cell in range(length):
                target[cell] += chance * source[cell]
