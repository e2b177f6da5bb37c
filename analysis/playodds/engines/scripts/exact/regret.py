"""A proof of how much a side could get at most, while the others keep to their play.

With the others' choices made, let T be one step of the side's best play: T(u) is the mean of u at a chance node,
and the highest u at a choice node. The side's best values are the *least* solution of u = T(u), so any u with
T(u) <= u lies above them. Such a u is found by sweeping u = T(u) + bonus until no value moves by more than half
the bonus: then T(u) <= u - bonus / 2, and that half covers the rounding of the sums. The idea of guessing a bound
and checking it is that of optimistic value iteration (Hartmanns and Kaminski, 2020).

The bound exceeds the true value by the bonus for each node that a game passes.
"""

import numpy as np

from playodds.engines.scripts.exact.choices import by_chance, pruned
from playodds.engines.scripts.exact.circles import without_circles
from playodds.engines.scripts.exact.ordering import OrderedGraph
from playodds.engines.scripts.exact.sides import Sides
from playodds.engines.scripts.exact.sweeps import settle
from playodds.support.arrays import Array

_LEAST_BONUS = 1e-14
_ROUNDING = 2.0**-53


def ceiling(weighed: OrderedGraph, sides: Sides, side: int, guess: Array, may_circle: bool) -> tuple[float, bool]:
    """At most this is the side's share from the start; and whether every loop settled, which makes the bound tight.

    `weighed` has the chances of everybody's options. `guess` (nodes,) only saves sweeps, and is used up.
    """
    graph = by_chance(weighed, sides.others(side))
    if may_circle:  # where the bonus would add up for ever
        graph = without_circles(pruned(graph), sides.seats[side][0])
    bonus = max(_LEAST_BONUS, 4 * _ROUNDING * (int(np.diff(graph.bounds).max()) + 2))
    guess[: len(graph.endings)] = sides.worth_in_floats[:, side]
    settled = settle(graph, guess, bonus=bonus)
    return min(1.0, float(guess[graph.start])), settled
