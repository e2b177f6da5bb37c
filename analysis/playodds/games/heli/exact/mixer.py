"""A sparse matrix applied along one axis of a large array, at the speed of memory."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse

from playodds.support.arrays import Array
from playodds.support.kernels import kernel, section

_PIECE = 1024  # numbers that stay in the cache together

Call = Callable[[], object]


class Mixer:
    """Multiplies an array by a matrix along one axis: out[:, p] = sum over q of matrix[p, q] * source[:, q]."""

    def __init__(self, matrix: Array) -> None:
        rows = sparse.csr_array(matrix)
        self._rows = rows.indptr, rows.indices, rows.data
        self._matrix = matrix
        self._tiled: dict[int, tuple[Array, ...]] = {}
        targets, sources = np.nonzero(matrix[:-1, :-1])
        shifts = np.unique(sources - targets)
        self._shifts = np.array([0, *shifts[shifts != 0]])
        self._banded = len(self._shifts) * len(matrix) < 10 * rows.nnz

    def call(self, source: Array, out: Array, add: bool) -> Call:
        """What does it for these arrays. They have three axes, of which the middle one is mixed."""
        width = source.shape[2]
        if width > 8 or not self._banded:
            return partial(_mix_rows, *self._rows, source, out, add)
        if width not in self._tiled:
            self._tiled[width] = self._diagonals(width)
        return partial(_mix_diagonals, *self._tiled[width], source, out, add)

    def _diagonals(self, width: int) -> tuple[Array, ...]:
        """The band as shifts of the flat array with their weights, and apart from it the goal's entries."""
        size = len(self._matrix)
        weights = np.zeros((len(self._shifts), size))
        for row, shift in zip(weights, self._shifts, strict=True):
            diagonal = np.diagonal(self._matrix[:-1, :-1], shift)
            row[max(0, -shift) :][: len(diagonal)] = diagonal
        tiled = np.tile(np.repeat(weights, width, axis=1), max(1, _PIECE // (size * width)))
        goal = self._matrix.copy()
        goal[:-1, :-1] = 0
        targets, sources = np.nonzero(goal)
        return self._shifts * width, tiled, targets.copy(), sources.copy(), goal[targets, sources]


@partial(kernel, allocates=False)
def _mix_rows(bounds: Array, places: Array, chances: Array, source: Array, out: Array, add: bool) -> None:
    outers, size, width = source.shape
    before, after = source.reshape(-1), out.reshape(-1)
    for outer in range(outers):
        for first in range(0, width, _PIECE):
            count, base = min(_PIECE, width - first), outer * size * width + first
            for place in range(size):
                target, edge, fresh = after[base + place * width :], bounds[place], not add
                while fresh or edge < bounds[place + 1]:
                    terms = min(4, bounds[place + 1] - edge)
                    _weighted_sum(target, count, fresh, before[base:], width, places[edge:], chances[edge:], terms)
                    edge, fresh = edge + terms, False


@section
def _weighted_sum(
    out: Array, count: int, fresh: bool, source: Array, width: int, rows: Array, chances: Array, terms: int
) -> None:
    """Up to four rows in one pass, which spares most of the writing."""
    if terms == 0:
        for cell in range(count):
            out[cell] = 0.0
        return
    last = terms - 1
    a, wa = source[rows[0] * width :], chances[0]
    b, wb = source[rows[min(1, last)] * width :], chances[1] if terms > 1 else 0.0
    if terms <= 2:
        for cell in range(count):
            out[cell] = (0.0 if fresh else out[cell]) + wa * a[cell] + wb * b[cell]
        return
    c, wc = source[rows[2] * width :], chances[2]
    d, wd = source[rows[last] * width :], chances[3] if terms > 3 else 0.0
    for cell in range(count):
        out[cell] = (0.0 if fresh else out[cell]) + (wa * a[cell] + wb * b[cell]) + (wc * c[cell] + wd * d[cell])


@partial(kernel, allocates=False)
def _mix_diagonals(
    shifts: Array,
    weights: Array,
    targets: Array,
    sources: Array,
    chances: Array,
    source: Array,
    out: Array,
    add: bool,
) -> None:
    """The same sum where rows are too short to loop over."""
    _, size, width = source.shape
    before, after = source.reshape(-1), out.reshape(-1)
    for first in range(0, len(before), weights.shape[1]):
        count = min(weights.shape[1], len(before) - first)
        origin, target = before[first : first + count], after[first : first + count]
        staying = weights[0]  # the first shift is 0
        for cell in range(count):
            target[cell] = (target[cell] if add else 0.0) + staying[cell] * origin[cell]
        for diagonal in range(1, len(shifts)):
            skip, reach = max(0, -shifts[diagonal]), count - abs(shifts[diagonal])
            row, weight, shifted = target[skip:], weights[diagonal, skip:], origin[skip + shifts[diagonal] :]
            for cell in range(reach):
                row[cell] += weight[cell] * shifted[cell]
        for entry in range(len(chances)):
            for column in range(width):
                row, shifted = (
                    target[targets[entry] * width + column :],
                    origin[sources[entry] * width + column :],
                )
                for cell in range(count // (size * width)):
                    row[np.uint64(cell * size * width)] += chances[entry] * shifted[np.uint64(cell * size * width)]
