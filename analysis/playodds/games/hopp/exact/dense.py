"""Solve x = b + q @ x for a dense matrix of chances, in blocks, so that nearly all the work is matrix products."""

import numpy as np

from playodds.support.arrays import Array

_BLOCK = 64


class Elimination:
    """Unlike LAPACK it exchanges no rows, so outside the small blocks it only ever adds, and zeros stay exact.

    It also keeps to numpy's BLAS: scipy brings its own, and their threads compete for the cores.
    """

    def __init__(self, q: Array) -> None:
        """Overwrites `q`."""
        self._q, self._blocks = q, [(first, first + _BLOCK) for first in range(0, len(q), _BLOCK)]
        for a, b in self._blocks:
            q[a:, a:b] += q[a:, :a] @ q[:a, a:b]
            # Transposed, the diagonal dominates each column, so that inv exchanges no rows either.
            q[a:b, a:b] = np.linalg.inv(np.eye(len(q[a:b])) - q[a:b, a:b].T).T.clip(0)
            q[a:b, b:] = q[a:b, a:b] @ (q[a:b, b:] + q[a:b, :a] @ q[:a, b:])

    def solve(self, x: Array) -> Array:
        """Turns b into x, in place."""
        q = self._q
        for a, b in self._blocks:
            x[a:b] = q[a:b, a:b] @ (x[a:b] + q[a:b, :a] @ x[:a])
        for a, b in reversed(self._blocks):
            x[a:b] += q[a:b, b:] @ x[b:]
        return x
