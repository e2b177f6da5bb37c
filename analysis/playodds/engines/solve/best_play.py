"""Best play on an ordered graph: guess it by sweeps, prove it, and work in fractions where the proof fails."""

from dataclasses import dataclass, replace

import numpy as np

from playodds.engines.solve import value_iteration
from playodds.engines.solve.choices import Choices, by_chance
from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.end_components import can_stall, nearest_the_end
from playodds.engines.solve.markov_chain import MarkovChain
from playodds.engines.solve.regret import ceiling
from playodds.engines.solve.sides import Sides
from playodds.engines.solve.value_iteration import TIE
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import TooLarge

MOST_REGRET = 1e-9
_NARROW_TIE = 1e-14  # where taking near ties evenly would lose too much over a long game
_MOST_EDGES_TO_SEARCH, _LARGEST_COMPONENT_TO_SEARCH = 100_000, 1000


@dataclass(frozen=True, eq=False)
class BestPlay:
    picked: Array
    """bool (options,): those of a choice are equally likely."""
    values: Array
    """(nodes, sides): each side's share. For two who share all, the first's alone."""
    chain: MarkovChain
    """The one that these choices induce."""
    regret: float = 0.0
    one_of_many: bool = False
    """Whether other equilibria may give other odds."""

    def values_of(self, side: int, nodes: Array | slice = slice(None)) -> Array:
        return self.values[nodes, side].copy() if side < self.values.shape[1] else 1 - self.values[nodes, 0]


def best_play(choices: Choices, sides: Sides, budget: Budget, exactly: bool = False) -> BestPlay:
    """If `exactly`, only equal options tie, and the regret is 0."""
    if not len(choices.nodes):
        return BestPlay(np.zeros(0, bool), np.zeros((0, 0)), MarkovChain(choices.graph, budget, is_reachable=True))
    search = _Search(choices, sides, budget)
    if not exactly:
        return _in_floats(search)
    # Among several equilibria, fractions confirm the one that floats find, so that both give one answer.
    guess = _in_floats(search).picked if search.one_of_many else search.picks(search.swept()[0], TIE)
    if found := search.in_fractions(guess, rounded=False):
        return found
    raise TooLarge("Working in exact fractions found no equilibrium. Solve without fractions to see how near one is.")


def _in_floats(search: "_Search") -> BestPlay:
    values, converged = search.swept()
    picked = search.picks(values, TIE)
    play, tight = search.proved(picked, values)
    if play.regret > MOST_REGRET and tight and not np.array_equal(picked, narrow := search.picks(values, _NARROW_TIE)):
        play = min(play, search.proved(narrow, values)[0], key=lambda each: each.regret)
    if search.one_of_many and (search.may_stall or not converged):  # then the sweeps valued another policy
        play, converged = search.revalued(play)
    if play.regret <= MOST_REGRET and tight and converged:
        return play
    if search.one_of_many and not _is_worth_searching(search.graph, search.budget):
        return play
    try:
        return search.in_fractions(play.picked, rounded=True) or play
    except TooLarge:
        return play


def _is_worth_searching(graph: OrderedGraph, budget: Budget) -> bool:
    """In fractions, for an equilibrium that may not exist. Each try solves a whole component again."""
    largest = np.diff(graph.blocks)[graph.cyclic].max(initial=0)
    return len(graph.targets) <= _MOST_EDGES_TO_SEARCH and (largest <= _LARGEST_COMPONENT_TO_SEARCH or budget.insists)


class _Search:
    def __init__(self, choices: Choices, sides: Sides, budget: Budget) -> None:
        self.choices, self.graph, self.sides, self.budget = choices, choices.graph, sides, budget
        self.may_stall = bool(can_stall(self.graph).any())
        self.one_of_many = len(sides) > 1 and (self.may_stall or not sides.share_all)

    def swept(self) -> tuple[Array, bool]:
        """The values from 0 upward, since a game that never ends is worth 0; and whether they settled."""
        graph, sides, values = self.graph, self.sides, self._first_values()
        if self.one_of_many:
            return values, value_iteration.iterate_for_each_side(graph, values, sides.columns)
        return values, value_iteration.iterate(graph, values[:, 0], sides.seats[1] if len(sides) == 2 else ())

    def revalued(self, play: BestPlay) -> tuple[BestPlay, bool]:
        """With the values of the policy itself; and whether it is best in every position, reached or not."""
        chain, values = self._chain(self.choices.weighed(self.choices.evenly(play.picked))), self._first_values()
        converged = value_iteration.iterate_for_each_side(chain, values, self.sides.columns)
        return replace(play, values=values), converged and bool(self._near_best(values, TIE)[play.picked].all())

    def picks(self, values: Array, tie: float) -> Array:
        return self._ending(self._near_best(values, tie))

    def _first_values(self) -> Array:
        values = np.zeros((len(self.graph.owners), len(self.sides) if self.one_of_many else 1))
        values[: len(self.graph.endings)] = self.sides.worth_in_floats[:, : values.shape[1]]
        return values

    def _near_best(self, values: Array, tie: float) -> Array:
        def worth_of(targets: Array, owners: Array) -> Array:
            side = self.sides.columns.take(owners)
            if values.shape[1] == len(self.sides):
                return values[targets, side]
            return values[:, 0].take(targets) * (1 - 2.0 * side)

        return self.choices.near_best(worth_of, tie)

    def proved(self, picked: Array, values: Array) -> tuple[BestPlay, bool]:
        """The play with its regret, and whether that bound is tight."""
        weighed = self.choices.weighed(self.choices.evenly(picked))
        play, regret, tight = self._played(picked, weighed, values), 0.0, True
        for side, share in enumerate(play.chain.absorption.endings @ self.sides.worth_in_floats):
            most, converged = ceiling(weighed, self.sides, side, play.values_of(side), self.may_stall)
            regret, tight = max(regret, most - float(share) + play.chain.absorption.error_bound), tight and converged
        return replace(play, regret=regret), tight

    def in_fractions(self, guess: Array, rounded: bool) -> BestPlay | None:
        from playodds.engines.solve.rational import best_exactly

        if not (found := best_exactly(self.choices, self.sides, guess, self.budget, rounded)):
            return None
        picked, ties, values = found
        # Among several equilibria, one side's tie matters to the others, so it stays as it was settled.
        picked = picked if self.one_of_many else self._ending(ties)
        return self._played(picked, self.choices.weighed(self.choices.evenly(picked)), values)

    def _ending(self, picked: Array) -> Array:
        return nearest_the_end(self.choices, picked) if self.may_stall else picked

    def _chain(self, weighed: OrderedGraph) -> OrderedGraph:
        return by_chance(weighed, [seat for side in self.sides.seats for seat in side])

    def _played(self, picked: Array, weighed: OrderedGraph, values: Array) -> BestPlay:
        chain = MarkovChain(self._chain(weighed), self.budget)
        if self.may_stall:  # then these choices may make new traps
            chain = MarkovChain(chain.reachable, self.budget, is_reachable=True)
        return BestPlay(picked, values, chain, one_of_many=self.one_of_many)
