"""A graph without choices, and all that it adds up to. Each part is worked out on first use."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from playodds.engines.solve.backward import own_rewards, totals
from playodds.engines.solve.choices import pruned
from playodds.engines.solve.components import OrderedGraph, ordered
from playodds.engines.solve.forward import Absorption, absorption, at_start, by_edge, times_taken, visits_from
from playodds.model.scripts.totals import Total
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import InputError
from playodds.support.messages import Message

RARE = 1e6  # times the error bound: a smaller chance would have fewer than six sure digits
RARE_ENDING = 1e-3

TOO_SMALL = Message("Some chances of this game are too small for floats. Add --fractions (in Python, fractions=True).")


class MarkovChain:
    """That of a game without choices, or the one that a policy induces."""

    def __init__(self, graph: OrderedGraph, budget: Budget, is_reachable: bool = False) -> None:
        self.graph, self.budget, self._is_reachable = graph, budget, is_reachable
        """The graph may hold edges with the chance 0, and nodes that only those lead to; but then it has no traps."""

    @property
    def reachable(self) -> OrderedGraph:
        """Only what can happen, so that each of its components is a true one. It takes the place of `graph`."""
        if not self._is_reachable:
            self.graph = pruned(self.graph)
            self.graph, self._is_reachable = ordered(self.graph), True
        return self.graph

    @cached_property
    def absorption(self) -> Absorption:
        found = absorption(self.graph, self.budget)
        is_rare = found.endings < RARE * found.error_bound
        if is_rare.any():  # or is it impossible?
            targets = self.reachable.targets
            is_rare &= np.isin(range(len(is_rare)), targets[targets < len(is_rare)])
        if is_rare.any() or (found.trapped and sum(found.trapped.values()) < RARE * found.error_bound):
            return absorption(self.reachable, self.budget, careful=True)
        return found

    @cached_property
    def visits(self) -> Array:
        """(nodes,): how often a game comes to each reachable node, on average; 0 in a trap."""
        return visits_from(self.reachable, at_start(self.reachable), self.budget)

    def totals(self, rewards: Array) -> Array:
        """As `backward.totals`, for the reachable nodes."""
        return totals(self.reachable, rewards, self.budget, careful=self.absorption.endings.sum() < RARE_ENDING)

    def own_turns(self) -> Array:
        return own_rewards(self.reachable, self.reachable.labels.ends_turn[self.reachable.codes])

    @cached_property
    def finishing(self) -> Array:
        """(nodes,): the chance that the game ever ends."""
        graph = self.reachable
        if not graph.traps.any():
            return np.ones(len(graph.owners))
        return self.totals(np.arange(len(graph.owners))[:, None] < len(graph.endings))[:, 0]

    def means_if_it_ends(self) -> tuple[float, dict[Total, float]]:
        """The turns and the events of the games that end. An edge counts as often as the game ends after it."""
        graph, finishing = self.reachable, self.finishing
        if not finishing[graph.start]:
            return math.nan, {}
        amounts = [graph.labels.ends_turn, *graph.labels.events.values()]
        own = np.column_stack([own_rewards(graph, each[graph.codes] * finishing[graph.targets]) for each in amounts])
        turns, *events = (self.totals(own)[graph.start] / finishing[graph.start]).tolist()
        return turns, dict(zip(graph.labels.events, events, strict=True))

    def variance_of_turns(self) -> float:
        mean = self.absorption.turns
        with np.errstate(over="ignore", invalid="ignore"):
            variance: Any = 2 * np.float64(self._pairs_of_turns()) + mean - np.float64(mean) ** 2
            if not variance > 1e-4 * np.float64(mean) ** 2:  # too many digits have cancelled
                variance = self._total_variance()
        return float(variance) if math.isfinite(variance) else math.inf

    def _pairs_of_turns(self) -> float:
        """The mean of L (L - 1) / 2 for the length L: each turn sends off one more game, whose turns are counted."""
        graph = self.reachable
        visits = visits_from(graph, arrivals(graph, self.visits), self.budget)
        return float(times_taken(graph, visits) @ graph.labels.ends_turn)

    def _total_variance(self) -> float:
        """By the law of total variance: a sum of squares, which cannot cancel."""
        graph, turns = self.reachable, self.totals(self.own_turns()[:, None])[:, 0]
        surprises = (graph.labels.ends_turn[graph.codes] + turns[graph.targets] - turns[graph.sources()]) ** 2
        return float(self.visits @ own_rewards(graph, surprises))


def arrivals(graph: OrderedGraph, visits: Array) -> Array:
    """(nodes,): how often a turn ends by coming to each."""
    found, turn_chances = np.zeros(len(graph.owners)), graph.labels.chances * graph.labels.ends_turn
    for edges, of_source in by_edge(graph, visits):
        np.add.at(found, graph.targets[edges], of_source * turn_chances[graph.codes[edges]])
    return found


def too_small_for_floats() -> InputError:
    return InputError(TOO_SMALL())
