"""A proof of how much a side could get at most, while the others keep to their play.

With the others' choices made, let T be one step of the side's best play: T(u) is the mean of u at a chance node,
and the highest u at a choice node. The side's best values are the *least* solution of u = T(u), so any u with
T(u) <= u lies above them. Such a u is found by sweeping u = T(u) + bonus until no value moves by more than half
the bonus: then T(u) <= u - bonus / 2, and that half covers the rounding of the sums. The idea of guessing a bound
and checking it is that of optimistic value iteration (Hartmanns and Kaminski, 2020).

With rewards, T adds them. Then any u with T(u) <= u lies above the values of every policy that surely ends.

The bound exceeds the true value by the bonus for each node that a game passes.
"""

import math
from collections.abc import Sequence

import numpy as np

from playodds.engines.solve.choices import pruned
from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.end_components import collapsed
from playodds.engines.solve.stakes import Stakes
from playodds.engines.solve.together import Tables, answering
from playodds.engines.solve.value_iteration import iterate
from playodds.support.arrays import Array

_LEAST_BONUS = 1e-14
_ROUNDING = 2.0**-53


def rounding_in(graph: OrderedGraph) -> float:
    """A bonus of this size covers the rounding of any node's sum, for values up to 1."""
    return 4 * _ROUNDING * (int(np.diff(graph.bounds).max()) + 2)


def ceiling(
    together: Sequence[Tables], weighed: OrderedGraph, sides: Stakes, side: int, guess: Array, may_stall: bool
) -> tuple[float, bool]:
    """At most this is the side's gain from the start; and whether the sweeps converged, so that the bound is tight.

    `weighed` has the chances of everybody's options. `guess` (nodes,) only saves sweeps, and is used up.
    """
    graph, old_nodes = answering(together, weighed, sides.others(side))
    guess, rewards = guess[old_nodes], sides.rewards(graph.labels)
    rewards = None if rewards is None else rewards[:, side].copy()
    if may_stall:  # where the bonus would add up for ever
        graph = pruned(graph)
        free = np.ones(len(graph.codes), bool) if rewards is None else (rewards == 0)[graph.codes]
        graph = collapsed(graph, sides.seats[side][0], free)
    bonus = max(_LEAST_BONUS, rounding_in(graph))
    guess[: len(graph.endings)] = sides.worth_in_floats[:, side]
    if rewards is None:
        converged = iterate(graph, guess, None, bonus=bonus)
        return min(1.0, float(guess[graph.start])), converged
    scale = 1 + abs(guess).max() + abs(rewards).max()
    converged = iterate(graph, guess, rewards, bonus=bonus * scale) and abs(guess).max() <= 2 * scale
    return float(guess[graph.start]) if converged else math.inf, bool(converged)
