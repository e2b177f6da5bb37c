"""A sparse matrix applied along one axis of a large array, at the speed of memory."""

import numpy as np
from scipy import sparse

from playodds.support.arrays import Array
from playodds.support.kernels import helper, kernel

_PIECE = 1024  # numbers that stay in the cache together


class Mixer:
    """Multiplies an array by a matrix along one axis: out[:, p] = sum over q of matrix[p, q] * source[:, q]."""

    def __init__(self, matrix: Array) -> None:
        rows = sparse.csr_array(matrix)
        self._rows = rows.indptr, rows.indices, rows.data
        self._matrix = matrix
        self._tiled: dict[int, tuple[Array, ...]] = {}
        targets, sources = np.nonzero(matrix[:-1, :-1])
        self._shifts = np.unique(sources - targets)
        self._banded = len(self._shifts) * len(matrix) < 10 * rows.nnz

    def __call__(self, source: Array, out: Array, add: bool) -> None:
        """The arrays have three axes, of which the middle one is mixed."""
        width = source.shape[2]
        if width > 8 or not self._banded:
            _mix_rows(*self._rows, source, out, add)
            return
        if width not in self._tiled:
            self._tiled[width] = self._diagonals(width)
        _mix_diagonals(*self._tiled[width], source, out, add)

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


@kernel
def _mix_rows(bounds: Array, places: Array, chances: Array, source: Array, out: Array, add: bool) -> None:
    outers, size, width = source.shape
    before, after = source.reshape(-1), out.reshape(-1)
    for outer in range(outers):
        for first in range(0, width, _PIECE):
            count, base = min(_PIECE, width - first), outer * size * width + first
            for place in range(size):
                at, fresh = base + place * width, not add
                if fresh and bounds[place] == bounds[place + 1]:
                    _scaled(after, at, 0.0, before, at, count, True)
                for edge in range(bounds[place], bounds[place + 1]):
                    _scaled(after, at, chances[edge], before, base + places[edge] * width, count, fresh)
                    fresh = False


@helper
def _scaled(out: Array, at: int, chance: float, source: Array, start: int, count: int, fresh: bool) -> None:
    target, origin = out[at:], source[start:]
    if fresh:
        for cell in range(count):
            target[cell] = chance * origin[cell]
    else:
        for cell in range(count):
            target[cell] += chance * origin[cell]


@kernel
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
        if not add:
            for cell in range(count):
                target[cell] = 0.0
        for diagonal in range(len(shifts)):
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
