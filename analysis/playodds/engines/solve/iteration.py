"""Gauss-Seidel sweeps in a component, forward or backward: when to give them up, and how to hasten them."""

from collections.abc import Callable

import numpy as np

from playodds.engines.solve.kernels import Kernel
from playodds.support.arrays import Array

NEGLIGIBLE = 1e-17
"""Sweeps inside a kernel go on until so little probability is unaccounted for."""
MANY_EDGES = 50_000
"""They are for components with no more edges than this."""
WORST_ERROR = 1e-10
"""Relative. Beyond it an iterated answer is not used."""

_MOST_SWEEP_WORK, _EDGES_PER_SWEEP = 4_000_000, 200  # edges visited, and what a sweep costs besides
_SWEEPS_TO_JUDGE = 200
_TRIAL_SWEEPS, _QUICK_FADING = 8, 0.6
_ROUNDS, _MOST_FAILURES, _STEPS_PER_ROUND = 12, 2, 1000
_MANY_NODES, _GAIN_IN_SINGLE = 1_000_000, 1e-5  # beyond so many, a round works in single precision, to save memory
_ROUNDS_IN_SINGLE, _STEPS_IN_SINGLE = 5, 200  # after those, or one that fails, double precision takes over


@Kernel
def is_slow(sweeps: float, edges: float, inside: float) -> bool:
    """Whether to give up sweeps in a kernel, after which a part of the probability is still `inside`."""
    spent = sweeps * (edges + _EDGES_PER_SWEEP) / _MOST_SWEEP_WORK
    return edges > MANY_EDGES or spent > 1 or (sweeps > _SWEEPS_TO_JUDGE and inside > NEGLIGIBLE**spent)


def series(swept: Callable[[Array], Array], first: Array, tolerance: float) -> tuple[Array, Array]:
    """The y with y = first + G y, where G is one sweep; and its residual first + G y - y.

    That is at most `tolerance` times `first`, unless rounding forbids.
    y is the sum of `first`, its sweep, the sweep of that, and so on. While those fade quickly, nothing is subtracted.
    Where they do not, BiCGSTAB (van der Vorst, 1992) takes over.
    """
    total, residual, failures = np.zeros_like(first), first, 0
    left = size = abs(first).sum()
    in_single = len(first) > _MANY_NODES
    for rounds in range(1, _ROUNDS + 1):
        before, sweeps = np.inf, 0
        while left > tolerance * size and (sweeps < _TRIAL_SWEEPS or left < _QUICK_FADING * before):
            total += residual
            residual = swept(residual)
            before, left, sweeps = left, abs(residual).sum(), sweeps + 1
        if left <= tolerance * size + rounding(total) or failures == _MOST_FAILURES:
            break
        wanted = max(tolerance * size, rounding(total)) / left / 4
        with np.errstate(all="ignore"):  # a breakdown shows in the residual
            unit = left / len(total) if in_single else left  # scipy takes small products for a breakdown
            better = total + _step(swept, residual, unit, wanted, in_single) * unit
            remainder = first + swept(better) - better
        has_gained = abs(remainder).sum() < left / 2
        failures += not (has_gained or in_single)
        in_single = in_single and has_gained and rounds < _ROUNDS_IN_SINGLE
        if abs(remainder).sum() < left:
            total, residual, left = better, remainder, abs(remainder).sum()
        else:  # `swept` may have written over the residual
            residual = first + swept(total) - total
    return total, residual.copy()


def _step(swept: Callable[[Array], Array], residual: Array, size: float, wanted: float, in_single: bool) -> Array:
    """The y with y = residual / size + G y, but for a part `wanted`."""
    from scipy.sparse.linalg import LinearOperator, bicgstab  # slow to import, and seldom needed

    kind = np.dtype(residual.dtype.char.replace("d", "f").replace("D", "F")) if in_single else residual.dtype
    system = LinearOperator((len(residual),) * 2, lambda y: np.subtract(y, swept(y), dtype=kind), dtype=kind)
    wanted, steps = (max(wanted, _GAIN_IN_SINGLE), _STEPS_IN_SINGLE) if in_single else (wanted, _STEPS_PER_ROUND)
    step: Array = bicgstab(system, (residual / size).astype(kind, copy=False), rtol=wanted, maxiter=steps)[0]
    return step


def rounding(amounts: Array) -> float:
    return 4e-16 * abs(amounts).sum()
