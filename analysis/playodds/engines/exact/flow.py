"""Follow the probability forward from the start, one strongly connected component at a time.

One pass gives every ending, the mean length and every trap, where working backward needs a column for each.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playodds.engines.exact.components import SMALL, Components
from playodds.engines.exact.loops import Loop
from playodds.support.arrays import Array, Sparse
from playodds.support.kernels import kernel

_NEGLIGIBLE = 1e-17  # of what entered a small loop
_MOST_SWEEPS = 2000
_WORK_PER_CALL = 2e7  # so that Python sees Ctrl-C


@dataclass(frozen=True, eq=False)
class Flow:
    visits: Array
    """(states,): the mean number of turns that begin there; 0 in a trap."""
    trapped: Array
    """(components,): the chance of coming to stay there."""
    error_bound: float
    """The probability that is misplaced, at most."""


def forward(
    matrix: Sparse, parts: Components, leaving: Array, traps: Array, loop: Callable[[int], Loop]
) -> Flow | None:
    """None if some loop is left so seldom that rounding would spoil this method.

    Parameters
    ----------
    matrix, parts : a chain that starts in state 0, and its components.
    leaving : (states,) the chance that a turn ends the game.
    traps : bool (components,) those with no way out.
    loop : gives a component by its number.
    """
    pending, visits = np.zeros(len(leaving)), np.zeros(len(leaving))
    pending[0], number, error = 1, len(parts) - 1, 0.0
    chain = parts.members, parts.bounds, traps, matrix.indptr, matrix.indices, matrix.data, leaving
    while number >= 0:
        number, needs_help = _push(number, *chain, pending, visits)
        if needs_help:
            members = parts[number]
            if (found := loop(number).visits(pending[members])) is None:
                return None
            visits[members] += found[0]
            pending += found[0] @ loop(number).outside
            pending[members] = 0
            number, error = number - 1, error + found[1]
    left = np.bincount(parts.label, pending, len(parts))
    return Flow(visits, left * traps, error + float(left[~traps].sum()))


@kernel
def _push(
    number: int,
    members: Array,
    bounds: Array,
    traps: Array,
    edges: Array,
    targets: Array,
    chances: Array,
    leaving: Array,
    pending: Array,
    visits: Array,
) -> tuple[int, bool]:
    """Empty components from `number` down. Return the first that is left, and whether it is too large or too slow."""
    work = 0
    while number >= 0 and work < _WORK_PER_CALL:
        first, last, entered = bounds[number], bounds[number + 1], 0.0
        for sweep in range(0 if traps[number] else _MOST_SWEEPS + 1):
            left = 0.0
            for slot in range(first, last):
                left += pending[members[slot]]
            entered = max(entered, left)
            if left <= _NEGLIGIBLE * entered:
                break
            if last - first > SMALL or sweep == _MOST_SWEEPS:
                return number, True
            for slot in range(first, last):
                state = members[slot]
                leaves = leaving[state]
                for edge in range(edges[state], edges[state + 1]):
                    leaves += chances[edge] * (targets[edge] != state)
                turns = pending[state] / leaves
                visits[state] += turns
                for edge in range(edges[state], edges[state + 1]):
                    pending[targets[edge]] += turns * chances[edge]
                pending[state] = 0
                work += 10 + edges[state + 1] - edges[state]
        number -= 1
    return number, False
