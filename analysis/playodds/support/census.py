"""A lower bound on a game's number of states, from how seldom random playouts meet each other.

Call a state a *single* if exactly one of n independent playouts visits it, and a *double* if exactly two do.
However unevenly states are visited, the Cauchy-Schwarz inequality gives (Chao, 1987), for the expected counts,

    states never visited  >=  (n - 1) / n * singles² / (2 * doubles).

Two playouts that meet may stay together, so the counts vary in clumps as large as a whole playout. The margins
allow for that, which makes the bound safe even for a game of a few long corridors.
"""

import math

import numpy as np

from playodds.support.arrays import Array

_SURPRISE = 20  # a count is allowed to be off by as much as happens with a chance of exp(-20)


def fewest_states(keys: Array, lengths: Array) -> float:
    """So many states a game has at least.

    `keys` has a 64-bit hash for each state that the playouts visit, in order, one playout after the other.
    `lengths[i]` is the number of keys of playout i. Playouts may be cut short, and may move by any fixed random rule.
    Equal states must have equal keys; different states with equal keys only lower the bound.
    """
    playout = np.repeat(np.arange(len(lengths)), lengths)
    step = np.arange(len(keys)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    order = np.argsort(keys, kind="stable")  # by key, then by playout
    keys, playout, step = keys[order], playout[order], step[order]
    # Playouts meet often near the start and near the end, which hides how wide the middle is. Any window of steps
    # gives a valid bound, so the best one counts.
    cuts = np.unique(np.quantile(step, [0, 0.15, 0.4, 0.7, 1])).tolist() if len(keys) else []
    windows = ((low <= step) & (step <= high) for low in cuts for high in cuts if low < high)
    return max((_bound(keys[inside], playout[inside], len(lengths)) for inside in windows), default=0.0)


def _bound(keys: Array, playout: Array, playouts: int) -> float:
    """Both arrays are sorted by key, then by playout."""
    if not len(keys):
        return 0.0
    new_state = np.append(True, keys[1:] != keys[:-1])
    first_visit = new_state | np.append(True, playout[1:] != playout[:-1])
    visitors = np.add.reduceat(first_visit.astype(np.int64), np.flatnonzero(new_state))
    clump = int(np.bincount(playout[first_visit]).max())
    margin = math.sqrt(_SURPRISE * clump)
    singles = max(0.0, math.sqrt(np.count_nonzero(visitors == 1)) - margin) ** 2
    doubles = (math.sqrt(np.count_nonzero(visitors == 2)) + margin) ** 2
    return len(visitors) + (playouts - 1) / playouts * singles**2 / (2 * doubles)
