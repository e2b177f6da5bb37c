"""The distribution of a total that rises and falls by any whole steps: a score, or the time that a game takes.

As for the length in turns, probability is followed from one level of the total to the next. Within a level it flows
along the edges that add nothing, and each other edge leaves it *pending* at the level that it leads to.
"""

import time
from collections import defaultdict

import numpy as np
from scipy import sparse

from playodds.engines.solve.forward import visits_from
from playodds.engines.solve.lengths import stopped_at
from playodds.engines.solve.markov_chain import MarkovChain
from playodds.results.distribution import Outcomes
from playodds.results.length_table import LISTED_TAIL, MOST_ENTRIES
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.errors import TooLarge
from playodds.support.messages import Message

_NEGLIGIBLE = 1e-15

_WORK = Message("The distribution of a score or a time")
_TOO_MANY_VALUES = Message("A score or a time has too many values to list their chances.")


def outcomes_of(chain: MarkovChain, steps: Array, per_unit: int, over: float = 1) -> Outcomes:
    """Among the games that end. An edge adds `steps[code]`, rounded, and so many of them make a unit.

    If the total never falls, the list may stop once it covers a part `over` of those games.
    """
    graph, began = chain.reachable, time.monotonic()
    levels, ending = _Levels(chain, np.round(steps).astype(np.int64)[graph.codes]), float(chain.finishing[graph.start])
    rises, falls = steps.max() > 0, steps.min() < 0
    negligible = _NEGLIGIBLE if len(levels.repeated) else 0.0
    enough = max(negligible, 0.0 if falls else 0.99 * (1 - over)) * ending
    for _ in progress.steps(iter(range(MOST_ENTRIES)), _WORK()):
        if (left := sum(levels.weights.values())) <= enough:
            values, chances = np.array(sorted(levels.ended.items())).T
            is_open = (chances[[0, -1]] < LISTED_TAIL * ending) & (left > 0)
            is_open &= [(levels.repeated < 0).any(), (levels.repeated > 0).any()]
            return Outcomes(values / per_unit, chances / ending, 0.0 if falls else left / ending, *is_open.tolist())
        # A total that goes one way comes to each level once. Otherwise the most is gained where most is pending.
        order = levels.weights.__getitem__ if rises and falls else (lambda level: -abs(level))
        levels.empty(max(levels.weights, key=order))
        chain.budget.require(_WORK(), levels.memory, time.monotonic() - began)
    raise TooLarge(_TOO_MANY_VALUES())


class _Levels:
    """What is pending at a level lies on the *arrivals*: the nodes that steps lead to, with 0 for every ending."""

    def __init__(self, chain: MarkovChain, steps: Array) -> None:
        graph, self._budget = chain.reachable, chain.budget
        sources, is_last = graph.sources(), graph.targets < len(graph.endings)
        stops, goes_on = (steps != 0) | is_last, chain.finishing[graph.targets] > 0
        on_cycle = graph.by_node(graph.cyclic)[sources] & (graph.targets >= graph.by_node(graph.blocks[:-1])[sources])
        self.repeated = np.unique(steps[stops & goes_on & on_cycle])
        """The steps that a game can take again and again."""
        self._within, kept = stopped_at(graph, stops), stops & goes_on
        targets = np.where(is_last, 0, graph.targets)[kept]
        self._arrivals = np.union1d(targets, [graph.start])
        self._finishing = chain.finishing[self._arrivals]
        # The flow has a row for each pair of a step and an arrival.
        sizes, which = np.unique(steps[kept], return_inverse=True)
        pairs, rows = np.unique(which * len(self._arrivals) + self._arrivals.searchsorted(targets), return_inverse=True)
        chances = graph.labels.chances[graph.codes[kept]]
        self._flow = sparse.csr_array((chances, (rows, sources[kept])), (len(pairs), len(graph.owners)))
        which, self._columns = np.divmod(pairs, len(self._arrivals))
        self._sizes, self._firsts = sizes.tolist(), which.searchsorted(np.arange(len(sizes) + 1))
        self._pending: dict[int, Array] = defaultdict(lambda: np.zeros(len(self._arrivals)))
        self._pending[0][self._arrivals == graph.start] = 1
        self.weights: dict[int, float] = defaultdict(float, {0: float(chain.finishing[graph.start])})
        """By level: the chance that is pending there, and will come to an end."""
        self.ended: dict[int, float] = defaultdict(float)

    @property
    def memory(self) -> float:
        return 8.0 * len(self._pending) * len(self._arrivals)

    def empty(self, level: int) -> None:
        pending = self._pending.pop(level)
        del self.weights[level]
        if pending[0]:
            self.ended[level] += pending[0]
        if not pending[1:].any():
            return
        mass = np.zeros(len(self._within.owners))
        mass[self._arrivals[1:]] = pending[1:]
        with progress.hidden():
            flow = self._flow @ visits_from(self._within, mass, self._budget)
        weights = np.add.reduceat(flow * self._finishing[self._columns], self._firsts[:-1])
        for index in np.flatnonzero(weights > 0).tolist():
            rows, reached = slice(self._firsts[index], self._firsts[index + 1]), level + self._sizes[index]
            self._pending[reached][self._columns[rows]] += flow[rows]
            self.weights[reached] += float(weights[index])
