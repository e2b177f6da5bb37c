"""Solve v = rewards + matrix @ v, one strongly connected component at a time, last first.

Nothing here subtracts probabilities: a state's chance of being left is the sum of its ways out
(Grassmann, Taksar and Heyman, 1985), so a chance of 1e-20 keeps all its digits.
"""

import numpy as np
from scipy.sparse import csgraph

from playodds.support.arrays import Array, Sparse
from playodds.support.budget import Budget
from playodds.support.kernels import helper, kernel

SMALL = 100  # components up to this size never leave the kernel
UNACCOUNTED = 1e-17
_WORK_PER_CALL = 5e7  # so that Python sees Ctrl-C
_FLOPS = 2e9


class Components:
    """`members[bounds[c] : bounds[c + 1]]` are the states of component c, which leads only to earlier ones."""

    def __init__(self, matrix: Sparse) -> None:
        count, self.label = csgraph.connected_components(matrix, connection="strong")
        # scipy numbers them in this order, but does not promise to.
        if np.any(self.label[matrix.indices] > np.repeat(self.label, np.diff(matrix.indptr))):
            raise RuntimeError("This scipy numbers components in an unexpected order; please report it.")
        self.members = np.argsort(self.label, kind="stable")
        self.bounds = np.append(0, np.cumsum(np.bincount(self.label, minlength=count)))

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, number: int) -> Array:
        return self.members[self.bounds[number] : self.bounds[number + 1]]


def accumulate(
    matrix: Sparse, parts: Components, leaving: Array, values: Array, trapped: Array, budget: Budget
) -> None:
    """Turn `values` from each state's rewards for one turn into those for the rest of the game.

    `leaving` is each state's chance of ending the game. States with no way out get the row `trapped`.
    """
    local = np.empty(len(leaving), np.int32)
    local[parts.members] = np.arange(len(leaving)) - parts.bounds[parts.label[parts.members]]
    scratch = np.empty(SMALL * (2 * SMALL + 1)), np.empty(SMALL)
    graph = matrix.indptr, matrix.indices, matrix.data
    number = 0
    while number < len(parts):
        members = parts[number]
        if len(members) > SMALL:
            _solve_large(matrix, members, parts.label, local, leaving, values, trapped, budget)
            number += 1
        else:
            layout = parts.members, parts.bounds, parts.label, local
            number = _solve_small(number, *layout, *graph, leaving, values, trapped, *scratch)


def _solve_large(
    matrix: Sparse,
    members: Array,
    label: Array,
    local: Array,
    leaving: Array,
    values: Array,
    trapped: Array,
    budget: Budget,
) -> None:
    rows = matrix[members].tocoo()
    within = label[rows.col] == label[members[0]]
    inner = within & (rows.col != members[rows.row])
    size = len(members)
    inside = type(matrix)((rows.data[inner], (rows.row[inner], local[rows.col[inner]])), (size, size))
    rows.data[within] = 0
    leak = leaving[members] + rows.sum(axis=1)
    if not leak.any():
        values[members] = trapped
        return
    own = values[members] + rows @ values
    order = csgraph.reverse_cuthill_mckee(inside)
    banded = inside[order][:, order].tocoo()
    width = int(abs(banded.row - banded.col).max())
    memory, flops = 8.0 * size * (2 * width + 1), float(size) * width**2
    sweep_cost = inside.nnz * (values.shape[1] + 3)
    # Sweeps are quick for most games and hopeless for some, so they get as long as elimination would need.
    sweeps = min(flops, budget.seconds * _FLOPS / 10) / sweep_cost
    if sweeps > 20 and (swept := _sweeps(inside, leak, own, sweeps)) is not None:
        values[members] = swept
        return
    budget.require(f"Solving a loop of {size:,} states that is seldom left", memory, flops / _FLOPS)
    band = np.zeros((size, 2 * width + 1))
    band[banded.row, banded.col - banded.row + width] = banded.data
    values[members] = own
    ordered, leak, stride = members[order], leak[order], max(1, int(_WORK_PER_CALL / width**2))
    for first in range(0, size, stride):
        _eliminate_some(band.ravel(), width, leak, ordered, values, first, min(size, first + stride))


def _sweeps(inside: Sparse, leak: Array, rewards: Array, most: float) -> Array | None:
    """Gauss-Seidel sweeps until the probability still unaccounted for is negligible, if that is in reach."""
    values, unaccounted = np.zeros_like(rewards), np.ones(len(leak))
    leaves = leak + inside.sum(axis=1)
    for sweep in range(1, int(most) + 1):
        _sweep(inside.indptr, inside.indices, inside.data, leaves, rewards, values, unaccounted)
        if unaccounted.max() < UNACCOUNTED:
            return values
        if sweep % 200 == 0 and unaccounted.min() ** (most / sweep) > 1e-3:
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
