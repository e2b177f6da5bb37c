"""Solve v = rewards + matrix @ v, one strongly connected component at a time, last first.

*Eliminating* a state sends whatever would come to it straight on. A *band* holds a matrix whose entries lie within
`width` of the diagonal, row after row: entry (i, j) is `band[i * 2 * width + width + j]`. A state's *leak* is its
chance of leaving the component.

Nothing here subtracts probabilities: a state's chance of being left is the sum of its ways out
(Grassmann, Taksar and Heyman, 1985), so a chance of 1e-20 keeps all its digits.
"""

import numpy as np
from scipy.sparse import csgraph

from playodds.engines.exact.loops import Loop
from playodds.support.arrays import Array, Sparse
from playodds.support.budget import Budget
from playodds.support.kernels import helper, kernel

SMALL = 100  # components up to this size never leave the kernel
UNACCOUNTED = 1e-17
_WORK_PER_CALL = 5e7  # so that Python sees Ctrl-C
_FLOPS = 2e9  # in a second
_QUICK_SWEEPS = 150


class Components:
    """`members[bounds[c] : bounds[c + 1]]` are the states of component c, which leads only to earlier ones.

    By state, `label` is its component, and `local` its place among the members.
    """

    def __init__(self, matrix: Sparse) -> None:
        count, self.label = csgraph.connected_components(matrix, connection="strong")
        # scipy numbers them in this order, but does not promise to.
        if np.any(self.label[matrix.indices] > np.repeat(self.label, np.diff(matrix.indptr))):
            raise RuntimeError("This scipy numbers components in an unexpected order; please report it.")
        self.members = np.argsort(self.label, kind="stable")
        self.bounds = np.append(0, np.cumsum(np.bincount(self.label, minlength=count)))
        self.local = np.empty(len(self.label), np.int32)
        self.local[self.members] = np.arange(len(self.label)) - self.bounds[self.label[self.members]]

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, number: int) -> Array:
        return self.members[self.bounds[number] : self.bounds[number + 1]]

    def loop(self, number: int, matrix: Sparse, leaving: Array) -> Loop:
        """A component of more than one state."""
        return Loop(matrix, leaving, self[number], self.label, self.local)


def accumulate(
    matrix: Sparse, parts: Components, leaving: Array, values: Array, trapped: Array, budget: Budget
) -> float:
    """Turn `values` from each state's rewards for one turn into those for the rest of the game.

    Parameters
    ----------
    matrix, parts : the chances between states, and their components.
    leaving : (states,) the chance that a turn ends the game.
    values : (states, columns), changed in place.
    trapped : (columns,) the values of states that have no way out.
    budget : for a loop that is large, wide and very seldom left.

    Returns
    -------
    A bound on the relative error, apart from rounding. It is 0 unless a wide loop had to be iterated.
    """
    scratch = np.empty(SMALL * (2 * SMALL + 1)), np.empty(SMALL)
    layout = parts.members, parts.bounds, parts.label, parts.local
    graph = matrix.indptr, matrix.indices, matrix.data
    number, error = 0, 0.0
    while number < len(parts):
        if len(parts[number]) > SMALL:
            error += _solve_large(parts.loop(number, matrix, leaving), values, trapped, budget)
            number += 1
        else:
            number = _solve_small(number, *layout, *graph, leaving, values, trapped, *scratch)
    return error


def _solve_large(loop: Loop, values: Array, trapped: Array, budget: Budget) -> float:
    """By the first method that works. Sweeps are quick for most games, and hopeless for some."""
    members, size = loop.members, len(loop.members)
    if not loop.leak.any():
        values[members] = trapped
        return 0.0
    own = values[members] + loop.outside @ values
    if loop.is_wide:
        if (swept := _sweeps(loop, own, _QUICK_SWEEPS)) is not None:
            values[members] = swept
            return 0.0
        if iterated := loop.values(own):
            values[members] = iterated[0]
            return iterated[1]
    as_long_as_elimination = min(loop.flops, budget.seconds * _FLOPS / 10) / (loop.inside.nnz * (values.shape[1] + 3))
    if as_long_as_elimination > 20 and (swept := _sweeps(loop, own, as_long_as_elimination)) is not None:
        values[members] = swept
        return 0.0
    order, width = loop.banded_order, loop.width
    work = f"Solving a loop of {size:,} states that is seldom left"
    budget.begin(work, 8.0 * size * (2 * width + 1), loop.flops / _FLOPS)
    banded, band = loop.inside[order][:, order].tocoo(), np.zeros((size, 2 * width + 1))
    band[banded.row, banded.col - banded.row + width] = banded.data
    values[members] = own
    ordered, leak, stride = members[order], loop.leak[order], max(1, int(_WORK_PER_CALL / width**2))
    for first in range(0, size, stride):
        _eliminate_some(band.ravel(), width, leak, ordered, values, first, min(size, first + stride))
    return 0.0


def _sweeps(loop: Loop, rewards: Array, most: float) -> Array | None:
    """Sweep until the probability still unaccounted for is negligible, if that takes at most so many sweeps."""
    values, unaccounted, inside = np.zeros_like(rewards), np.ones(len(rewards)), loop.inside
    for sweep in range(1, int(most) + 1):
        _sweep(inside.indptr, inside.indices, inside.data, loop.leaves, rewards, values, unaccounted)
        if unaccounted.max() < UNACCOUNTED:
            return values
        if sweep % 200 == 0 and unaccounted.min() ** (most / sweep) > 1e-3:
            break
        if sweep == most // 5 and unaccounted.max() > 0.5:
            break
    return None


@kernel
def _sweep(
    bounds: Array,
    targets: Array,
    chances: Array,
    leaves: Array,
    rewards: Array,
    values: Array,
    unaccounted: Array,
) -> None:
    for state in range(len(leaves) - 1, -1, -1):  # states found late are near the end of the game
        rest = 0.0
        for column in range(values.shape[1]):
            values[state, column] = rewards[state, column] / leaves[state]
        for edge in range(bounds[state], bounds[state + 1]):
            chance = chances[edge] / leaves[state]
            rest += chance * unaccounted[targets[edge]]
            _add_row(values, state, chance, targets[edge])
        unaccounted[state] = rest


@kernel
def _solve_small(
    number: int,
    members: Array,
    bounds: Array,
    label: Array,
    local: Array,
    edges: Array,
    targets: Array,
    chances: Array,
    leaving: Array,
    values: Array,
    trapped: Array,
    band: Array,
    leak: Array,
) -> int:
    """Solve components from `number` on. Return the first that is left."""
    work = 0
    while number < len(bounds) - 1 and work < _WORK_PER_CALL:
        size = bounds[number + 1] - bounds[number]
        if size > SMALL:
            break
        if size == 1:  # by far the most common, and worth its own few lines
            state = members[bounds[number]]
            leaves = leaving[state]
            for edge in range(edges[state], edges[state + 1]):
                if targets[edge] != state:
                    leaves += chances[edge]
                    _add_row(values, state, chances[edge], targets[edge])
            for column in range(len(trapped)):
                values[state, column] = values[state, column] / leaves if leaves > 0 else trapped[column]
            number, work = number + 1, work + 100
            continue
        states, width, outflow = members[bounds[number] : bounds[number + 1]], size - 1, 0.0
        for cell in range(size * (2 * width + 1)):
            band[cell] = 0
        for row in range(size):
            state = states[row]
            leak[row] = leaving[state]
            for edge in range(edges[state], edges[state + 1]):
                target = targets[edge]
                if label[target] == number:
                    band[row * 2 * width + width + local[target]] = chances[edge]
                else:
                    leak[row] += chances[edge]
                    _add_row(values, state, chances[edge], target)
            outflow += leak[row]
        if outflow > 0:
            _eliminate(band, width, leak, states, values, 0, size)
        else:
            for state in states:
                for column in range(len(trapped)):
                    values[state, column] = trapped[column]
        number, work = number + 1, work + size**3 + 100
    return number


@kernel
def _eliminate_some(band: Array, width: int, leak: Array, states: Array, values: Array, first: int, last: int) -> None:
    _eliminate(band, width, leak, states, values, first, last)


@helper
def _eliminate(band: Array, width: int, leak: Array, states: Array, values: Array, first: int, last: int) -> None:
    """Remove the states `first` to `last` from a band matrix; after the last of all, substitute back."""
    size = len(states)
    for pivot in range(first, last):
        reach = min(width, size - 1 - pivot)
        onward = band[pivot * (2 * width + 1) + width + 1 :][:reach]
        leaves = leak[pivot]
        for step in range(reach):
            leaves += onward[step]
        for step in range(reach):
            onward[step] /= leaves
        leak[pivot] /= leaves
        for column in range(values.shape[1]):
            values[states[pivot], column] /= leaves
        for row in range(pivot + 1, pivot + 1 + reach):
            cell = row * 2 * width + width + pivot
            chance, rest = band[cell], band[cell + 1 :]
            if chance > 0:
                for step in range(reach):
                    rest[step] += chance * onward[step]
                leak[row] += chance * leak[pivot]
                _add_row(values, states[row], chance, states[pivot])
    if last == size:
        for row in range(size - 2, -1, -1):
            for step in range(1, min(width, size - 1 - row) + 1):
                chance = band[row * (2 * width + 1) + width + step]
                if chance > 0:
                    _add_row(values, states[row], chance, states[row + step])


@helper
def _add_row(values: Array, state: int, chance: float, target: int) -> None:
    row, other = np.uint64(state), np.uint64(target)  # unsigned, so numba tests for no negative index
    for column in range(values.shape[1]):
        values[row, column] += chance * values[other, column]
