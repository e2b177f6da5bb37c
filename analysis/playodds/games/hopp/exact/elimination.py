"""Solve x = b + q @ x, nearly all by matrix products. q holds chances, and lists no cell twice.

Unlike LAPACK it exchanges no rows, so outside small blocks it only ever adds, and zeros stay exact. It also keeps to
numpy's BLAS: scipy brings its own, and their threads compete for the cores.
"""

from itertools import pairwise

import numpy as np
from scipy import sparse

from playodds.support.arrays import Array, Sparse

_BLOCK = 64


class System:
    """The unknowns are sorted into parts, each of which rests only on itself and on those before it.

    `steps` may be far sparser than q, as long as every cell of q is a path in it.
    """

    def __init__(self, q: Sparse, steps: Sparse) -> None:
        self._order, cuts = _parts(steps)
        self._place = np.argsort(self._order)
        cells = q[self._order].tocoo()  # sorted by row
        rows, columns = cells.row, self._place[cells.col]
        self._parts = []
        for (first, end), (low, high) in zip(pairwise(cuts), pairwise(np.searchsorted(rows, cuts)), strict=True):
            row, column, chance = rows[low:high] - first, columns[low:high], cells.data[low:high]
            inside, within = column >= first, np.zeros((end - first, end - first))
            within[row[inside], column[inside] - first] = chance[inside]
            starts = np.searchsorted(row[~inside], np.arange(end - first + 1))
            on_earlier = sparse.csr_array((chance[~inside], column[~inside], starts), (end - first, first))
            self._parts.append((first, end, on_earlier, _Elimination(within)))

    def solve(self, b: Array) -> Array:
        """b and x are (unknowns, columns)."""
        x = b[self._order]
        for first, end, on_earlier, elimination in self._parts:
            x[first:end] += on_earlier @ x[:first]
            elimination.solve(x[first:end])
        return x[self._place]


def _parts(steps: Sparse) -> tuple[Array, list[int]]:
    """The order of the unknowns, and where it is cut. Small strongly connected components share a part.

    Each unknown gets a bit for all that it can reach. A step never leads to a larger number, and leads to an equal one
    only within a component. scipy's csgraph would take longer to import than a whole game takes to solve.
    """
    edges = np.transpose(steps.nonzero()).tolist()
    reach, before = [1 << unknown for unknown in range(steps.shape[0])], None
    while reach != before:
        before = reach.copy()
        for source, target in reversed(edges):
            reach[source] |= reach[target]
    order = sorted(range(len(reach)), key=reach.__getitem__)
    ends = [place for place in range(1, len(order)) if reach[order[place]] != reach[order[place - 1]]]
    cuts = [0]
    for first, end in pairwise([*ends, len(order)]):
        if end - cuts[-1] > _BLOCK:
            cuts.append(first)
    return np.array(order), [*cuts, len(order)]


class _Elimination:
    """A block LU decomposition of 1 - q, kept in the dense `q` itself."""

    def __init__(self, q: Array) -> None:
        self._q, self._blocks = q, [(first, first + _BLOCK) for first in range(0, len(q), _BLOCK)]
        for a, b in self._blocks:
            q[a:, a:b] += q[a:, :a] @ q[:a, a:b]
            # Transposed, the diagonal dominates each column, so that inv exchanges no rows either.
            q[a:b, a:b] = np.linalg.inv(np.eye(len(q[a:b])) - q[a:b, a:b].T).T.clip(0)
            q[a:b, b:] = q[a:b, a:b] @ (q[a:b, b:] + q[a:b, :a] @ q[:a, b:])

    def solve(self, x: Array) -> None:
        """Turns b into x, in place."""
        q = self._q
        for a, b in self._blocks:
            x[a:b] = q[a:b, a:b] @ (x[a:b] + q[a:b, :a] @ x[:a] if a else x[a:b])
        for a, b in reversed(self._blocks[:-1]):
            x[a:b] += q[a:b, b:] @ x[b:]
