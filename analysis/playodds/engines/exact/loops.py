"""A large *loop*: a strongly connected component, in which every state can lead to every other.

With Q for the chances of going from one of its states to another, given that a state is left at all,

    values = own + Q @ values        (backward: what each state is worth)
    flow = entering + Q.T @ flow     (forward: how much probability passes each state).

Both have the form x = b + M @ x. A *sweep* works the right side out state by state, in place (Gauss and Seidel). Where
sweeps settle slowly, BiCGSTAB (van der Vorst, 1992) combines them. However an x was found, its *residual*
b + M @ x - x bounds its error: forward, the residual is the very probability that is misplaced.
"""

import math
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from playodds.model.weights import SMALLEST_CHANCE
from playodds.support.arrays import Array, Sparse
from playodds.support.kernels import kernel

WORST_ERROR = 1e-10  # relative; beyond it an iterated answer is not used
_QUICK_FLOPS = 2e9
_NEGLIGIBLE, _ROUNDING = 1e-17, 1e-15
_TRIAL_SWEEPS, _QUICK_FADING = 12, 0.6
_RESTARTS, _STEPS_PER_RESTART = 4, 1500


class Loop:
    """Its states are numbered from 0, in the order of `members`."""

    def __init__(self, matrix: Sparse, leaving: Array, members: Array, label: Array, local: Array) -> None:
        """`label` and `local` give each state of the chain its component, and its number there."""
        size, rows = len(members), matrix[members]
        within = label[rows.indices] == label[members[0]]
        moves = within & (rows.indices != np.repeat(members, np.diff(rows.indptr)))
        bounds = np.append(0, np.cumsum(moves))[rows.indptr].astype(np.int32)
        self.members = members
        self.inside = sparse.csr_array((rows.data[moves], local[rows.indices[moves]], bounds), (size, size))
        """(size, size): the chances between two different members."""
        rows.data[within] = 0
        rows.eliminate_zeros()
        self.outside = rows
        """(size, all states): the chances of going on to another component."""
        self.leak = leaving[members] + rows.sum(axis=1)
        """(size,): the chance of leaving the loop, by either way."""
        self.leaves = self.leak + self.inside.sum(axis=1)
        """(size,): the chance of leaving the state. It is a sum, since 1 less the chance of staying loses digits."""

    @cached_property
    def banded_order(self) -> Array:
        """An order of the members that keeps neighbours close."""
        return csgraph.reverse_cuthill_mckee(self.inside)

    @cached_property
    def width(self) -> int:
        """How far neighbours are apart in that order, at most."""
        place = np.empty(len(self.members), np.int32)
        place[self.banded_order] = np.arange(len(place))
        return int(abs(place[self.inside.indices] - np.repeat(place, np.diff(self.inside.indptr))).max())

    @property
    def flops(self) -> float:
        """What elimination costs."""
        return float(len(self.members)) * self.width**2

    @property
    def is_wide(self) -> bool:
        """Whether iterating is likely to be much quicker than elimination."""
        return len(self.members) ** 3 > _QUICK_FLOPS and self.flops > _QUICK_FLOPS

    def visits(self, entering: Array) -> tuple[Array, float] | None:
        """The mean number of turns in each member, and the probability misplaced. None if that is too much."""
        flow, residual = _solved(sparse.csr_array(self._onward().T), entering, descending=False)
        error = float(abs(residual).sum() + _ROUNDING * abs(flow).sum() * bool(residual.min() < 0))
        if not error <= WORST_ERROR * entering.sum():
            return None
        return np.maximum(flow, SMALLEST_CHANCE) / self.leaves, error

    def values(self, rewards: Array) -> tuple[Array, float] | None:
        """For each column of `rewards` (size, columns), the sums until the loop is left, and their relative error."""
        onward = self._onward()
        # An error in one state's equation counts each time that a game comes there: for `most_steps` times at most.
        steps, residual = _solved(onward, np.ones(len(self.leak)), descending=True)
        most_steps = steps.max() / (1 - abs(residual).max()) if abs(residual).max() < 1 else math.inf
        if not (most_steps * _ROUNDING < WORST_ERROR and np.isfinite(rewards).all()):
            return None
        values, worst, known = np.zeros_like(rewards), 0.0, dict[bytes, int]()
        for column in np.flatnonzero(rewards.any(axis=0)).tolist():
            own = rewards[:, column] / self.leaves
            if (twin := known.setdefault(own.tobytes(), column)) != column:  # without ties, shares are wins
                values[:, column] = values[:, twin]
                continue
            found, residual = _solved(onward, own, descending=True)
            worst = max(worst, most_steps * (abs(residual).max() / abs(found).max() + _ROUNDING))
            if not worst <= WORST_ERROR:
                return None
            values[:, column] = np.maximum(found, SMALLEST_CHANCE) if own.min() >= 0 else found
        return values, worst

    def _onward(self) -> Sparse:
        """Q."""
        onward = self.inside.copy()
        onward.data /= np.repeat(self.leaves, np.diff(onward.indptr))
        return onward


def _solved(matrix: Sparse, constant: Array, descending: bool) -> tuple[Array, Array]:
    """x and its residual, where x = constant + matrix @ x."""
    nothing = np.zeros(len(constant))

    def swept(amounts: Array, added: Array = nothing) -> Array:
        amounts = amounts.copy()
        _sweep(matrix.indptr.view(np.uint32), matrix.indices.view(np.uint32), matrix.data, added, amounts, descending)
        return amounts

    def residual_of(amounts: Array) -> Array:
        return constant + matrix @ amounts - amounts

    matrix.indptr, matrix.indices = (part.astype(np.int32, copy=False) for part in (matrix.indptr, matrix.indices))
    # x is the sum of the first sweep, the sweep of that, and so on. While those fade quickly, nothing is subtracted.
    term = swept(nothing, constant)
    total, sizes = term.copy(), [abs(term).sum()]
    while len(sizes) <= _TRIAL_SWEEPS or sizes[-1] < _QUICK_FADING**_TRIAL_SWEEPS * sizes[-1 - _TRIAL_SWEEPS]:
        if sizes[-1] <= _NEGLIGIBLE * sizes[0]:
            return total, abs(matrix @ term)
        term = swept(term)
        total += term
        sizes.append(abs(term).sum())
    from scipy.sparse.linalg import LinearOperator, bicgstab

    system = LinearOperator(matrix.shape, lambda amounts: amounts - swept(amounts), dtype=float)
    residual = residual_of(total)
    for _ in range(_RESTARTS):
        left, floor = abs(residual).sum(), _ROUNDING * abs(total).sum()
        if left <= 4 * floor:
            break
        with np.errstate(all="ignore"):  # a breakdown shows in the residual
            start = swept(nothing, residual / left)
            step, _ = bicgstab(system, start, rtol=max(1e-9, floor / left / 4), maxiter=_STEPS_PER_RESTART)
            better = total + left * step
            remaining = residual_of(better)
        if not abs(remaining).sum() < left / 2:
            break
        total, residual = better, remaining
    return total, residual


@kernel
def _sweep(bounds: Array, sources: Array, chances: Array, added: Array, amounts: Array, descending: bool) -> None:
    """States that were found late are near the end of the game, so values are swept descending, and flows ascending."""
    size, one = len(amounts), np.uint64(1)  # unsigned indices spare numba its test for negative ones
    for step in range(size):
        state = np.uint64(size - 1 - step if descending else step)
        total, edge = added[state], np.uint64(bounds[state])
        while edge < bounds[state + one]:
            total += chances[edge] * amounts[sources[edge]]
            edge += one
        amounts[state] = total
