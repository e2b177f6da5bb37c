"""A proof of how much a side could get at most, while the others keep to their play.

With the others' choices made, let T be one step of the side's best play: T(u) is the mean of u at a chance node,
and the highest u at a choice node. The side's best values are the *least* solution of u = T(u), so any u with
T(u) <= u lies above them. Such a u is found by sweeping u = T(u) + bonus until no value moves by more than half
the bonus: then T(u) <= u - bonus / 2, and that half covers the rounding of the sums. The idea of guessing a bound
and checking it is that of optimistic value iteration (Hartmanns and Kaminski, 2020).

The bound exceeds the true value by the bonus for each node that a game passes.
"""

import numpy as np

from playodds.engines.solve.choices import by_chance, pruned
from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.end_components import collapsed
from playodds.engines.solve.sides import Sides
from playodds.engines.solve.value_iteration import iterate
from playodds.support.arrays import Array

_LEAST_BONUS = 1e-14
_ROUNDING = 2.0**-53


def ceiling(weighed: OrderedGraph, sides: Sides, side: int, guess: Array, may_stall: bool) -> tuple[float, bool]:
    """At most this is the side's share from the start; and whether the sweeps converged, so that the bound is tight.

    `weighed` has the chances of everybody's options. `guess` (nodes,) only saves sweeps, and is used up.
    """
    graph = by_chance(weighed, sides.others(side))
    if may_stall:  # where the bonus would add up for ever
        graph = collapsed(pruned(graph), sides.seats[side][0])
    bonus = max(_LEAST_BONUS, 4 * _ROUNDING * (int(np.diff(graph.bounds).max()) + 2))
    guess[: len(graph.endings)] = sides.worth_in_floats[:, side]
    converged = iterate(graph, guess, bonus=bonus)
    return min(1.0, float(guess[graph.start])), converged
