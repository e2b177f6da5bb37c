"""Best play on an ordered graph: guess it by sweeps, prove it, and work in fractions where the proof fails."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from playodds.engines.solve import value_iteration
from playodds.engines.solve.backward import own_rewards, totals
from playodds.engines.solve.choices import Choices, Mix, by_chance, pruned
from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.end_components import UNBOUNDED, Endless, can_stall, nearest_the_end, surely_ending
from playodds.engines.solve.markov_chain import MarkovChain
from playodds.engines.solve.regret import ceiling
from playodds.engines.solve.stakes import Stakes
from playodds.engines.solve.together import Tables, answering
from playodds.engines.solve.value_iteration import TIE
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import TooLarge
from playodds.support.messages import Message

MOST_REGRET = 1e-9
_WIDE_TIE, _FIRST_SWEEPS = 1e-9, 200  # for an early look at whether a score has a bound
NARROW_TIE = 1e-14  # where taking near ties evenly would lose too much over a long game
_MOST_EDGES_TO_SEARCH, _LARGEST_COMPONENT_TO_SEARCH = 100_000, 1000
_CAN_PREVENT_THE_END = Message(
    "The aim {aim} needs a game that surely ends, but one of several best players can keep it going for ever, in this "
    "loop: {loop}. Add a rule against that, or give the others a fixed strategy."
)


@dataclass(frozen=True, eq=False)
class BestPlay:
    picked: Array
    """bool (options,): those that are ever taken. Without a `mix`, those of a choice are equally likely."""
    values: Array
    """(nodes, sides): each side's gain from there (see stakes.py). For two who are opposed, the first's alone."""
    chain: MarkovChain
    """The one that these choices induce."""
    regret: float = 0.0
    one_of_many: bool = False
    """Whether other equilibria may give other odds."""
    whole: int = 1
    """As in `Stakes`."""
    scale: float = 1.0
    """The size of the largest value, or 1 if that is more."""
    ties: Array | None = None
    """bool (options,): if found in fractions, all that are as good as the picked ones."""
    winning: Array | None = None
    """For the aim speed: the `values` of the aim to win."""
    mix: Mix | None = None

    @property
    def is_proved(self) -> bool:
        return self.regret <= MOST_REGRET * self.scale

    @property
    def is_indifferent(self) -> bool:
        """Whether no choice matters. In a mix, options are only as good as each other while the others mix too."""
        return self.mix is None and bool(self.picked.all())

    def values_of(self, side: int, nodes: Array | slice = slice(None)) -> Array:
        return self.values[nodes, side].copy() if side < self.values.shape[1] else self.whole - self.values[nodes, 0]


def best_play(choices: Choices, sides: Stakes, budget: Budget, exactly: bool = False) -> BestPlay:
    """If `exactly`, only equal options tie, and the regret is 0.

    With rewards, there must be a way to end the game surely from every node. Raises Endless.
    """
    if not len(choices.nodes):
        return BestPlay(np.zeros(0, bool), np.zeros((0, 0)), MarkovChain(choices.graph, budget, is_reachable=True))
    search = Search(choices, sides, budget)
    if not exactly:
        return _in_floats(search)
    # Among several equilibria, fractions confirm the one that floats find, so that both give one answer.
    guess = _in_floats(search).picked if search.one_of_many else search.picks(search.swept()[0], TIE)
    if found := search.in_fractions(guess, rounded=False):
        return found
    raise TooLarge("Working in exact fractions found no equilibrium. Solve without fractions to see how near one is.")


def _in_floats(search: "Search") -> BestPlay:
    values, converged = search.swept()
    picked = search.picks(values, TIE)
    play, tight = search.proved(picked, values)
    if not play.is_proved and tight and not np.array_equal(picked, narrow := search.picks(values, NARROW_TIE)):
        play = min(play, search.proved(narrow, values)[0], key=lambda each: each.regret)
    if search.one_of_many and (search.may_stall or not converged):  # then the sweeps valued another policy
        play, converged = search.revalued(play)
    if play.is_proved and tight and converged:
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


class Search:
    def __init__(self, choices: Choices, sides: Stakes, budget: Budget, together: Sequence[Tables] = ()) -> None:
        self.choices, self.graph, self.sides, self.budget = choices, choices.graph, sides, budget
        self.together = together
        self.may_stall = bool(can_stall(self.graph).any())
        self.one_of_many = len(sides) > 1 and (self.may_stall or not sides.are_opposed(self.graph.labels))
        self.rewards = sides.rewards(self.graph.labels)
        self.must_end = self.may_stall and self.rewards is not None
        if len(sides) > 1 and self.must_end:
            self._require_end(self.weighed(np.ones(len(choices.owners), bool)))

    def weighed(self, taken: Array | Mix) -> OrderedGraph:
        """`taken` is a mix, or the options (bool) that are taken evenly."""
        return self.choices.weighed(taken if isinstance(taken, Mix) else self.choices.evenly(taken))

    def swept(self) -> tuple[Array, bool]:
        """The values from 0 upward, since a game that never ends is worth 0; and whether they settled."""
        graph, sides, values = self.graph, self.sides, self._first_values()
        if self.one_of_many:
            return values, value_iteration.iterate_for_each_side(graph, values, self.rewards, sides.columns)
        rewards = None if self.rewards is None else self.rewards[:, 0].copy()
        if self.must_end:
            return self._swept_from_below(rewards)
        return values, value_iteration.iterate(graph, values[:, 0], rewards, sides.seats[1] if len(sides) == 2 else ())

    def _swept_from_below(self, rewards: Array | None) -> tuple[Array, bool]:
        """From the values of a policy that ends, sweeps rise to those of the best such policy.

        On the way, the best options can all keep to a loop only if that loop gains something on average.
        """
        choices = self.choices
        chain = self._chain(self.weighed(self._ending(np.ones(len(choices.owners), bool))))
        own = own_rewards(chain, np.ravel(cast(Array, self.sides.rewards(chain.labels)))[chain.codes])
        values = totals(chain, own[:, None], self.budget)
        values[len(chain.endings) :] -= _WIDE_TIE * abs(values).max()  # more than their rounding
        for most_sweeps in _FIRST_SWEEPS, 0:
            if value_iteration.iterate(self.graph, values[:, 0], rewards, most_sweeps=most_sweeps):
                return values, True
            best = choices.edges(self._near_best(values, _WIDE_TIE))
            if not surely_ending(self.graph, best).all():
                raise Endless(UNBOUNDED, self.graph, best)
        return values, False

    def stalling_replies(self, weighed: OrderedGraph) -> Iterator[tuple[OrderedGraph, Array]]:
        """For each side that can stall while the others keep to these chances: its graph, and the nodes (bool)."""
        for side in range(len(self.sides)):
            graph = pruned(answering(self.together, weighed, self.sides.others(side))[0])
            if (stalling := can_stall(graph)).any():
                yield graph, stalling

    def _require_end(self, weighed: OrderedGraph) -> None:
        for graph, stalling in self.stalling_replies(weighed):
            raise Endless(_CAN_PREVENT_THE_END, graph, stalling[graph.sources()] & stalling[graph.targets])

    def values_under(self, weighed: OrderedGraph) -> tuple[Array, bool]:
        """And whether they settled."""
        chain, values = self._chain(weighed), self._first_values()
        rewards = self.sides.rewards(chain.labels)
        return values, value_iteration.iterate_for_each_side(chain, values, rewards, self.sides.columns)

    def revalued(self, play: BestPlay) -> tuple[BestPlay, bool]:
        """With the values of the policy itself; and whether it is best in every position, reached or not."""
        values, converged = self.values_under(self.weighed(play.picked))
        return replace(play, values=values), converged and bool(self._near_best(values, TIE)[play.picked].all())

    def picks(self, values: Array, tie: float) -> Array:
        picked = self._near_best(values, tie)
        if self.must_end and len(self.sides) == 1:  # rounding may have hidden the way out of a loop
            picked |= self.choices.by_option(~surely_ending(self.graph, self.choices.edges(picked))[self.choices.nodes])
        return self._ending(picked)

    def _first_values(self) -> Array:
        values = np.zeros((len(self.graph.owners), len(self.sides) if self.one_of_many else 1))
        values[: len(self.graph.endings)] = self.sides.worth_in_floats[:, : values.shape[1]]
        return values

    def _near_best(self, values: Array, tie: float) -> Array:
        codes = self.graph.codes[:0] if self.rewards is None else self.graph.codes[self.choices.is_option]

        def worth_of(targets: Array, options: slice) -> Array:
            side = self.sides.columns.take(self.choices.owners[options])
            has_own = values.shape[1] == len(self.sides)
            worth = values[targets, side] if has_own else values[:, 0].take(targets) * (1 - 2.0 * side)
            return worth if self.rewards is None else worth + self.rewards[codes[options], side]

        return self.choices.near_best(worth_of, tie)

    def proved(self, taken: Array | Mix, values: Array) -> tuple[BestPlay, bool]:
        """The play with its regret, and whether that bound is tight."""
        weighed = self.weighed(taken)
        play, regret, tight = self.played(taken, weighed, values), 0.0, True
        error = play.chain.absorption.error_bound * play.scale
        for side, gain in enumerate(self.sides.gains(play.chain)):
            most, converged = ceiling(self.together, weighed, self.sides, side, play.values_of(side), self.may_stall)
            regret, tight = max(regret, most - float(gain) + error), tight and converged
        return replace(play, regret=regret), tight

    def in_fractions(self, guess: Array, rounded: bool) -> BestPlay | None:
        from playodds.engines.solve.rational import best_exactly

        if not (found := best_exactly(self.choices, self.sides, guess, self.budget, rounded)):
            return None
        picked, ties, values = found
        # Among several equilibria, one side's tie matters to the others, so it stays as it was settled.
        picked = picked if self.one_of_many else self._ending(ties)
        return replace(self.played(picked, self.weighed(picked), values), ties=ties)

    def _ending(self, picked: Array) -> Array:
        return nearest_the_end(self.choices, picked) if self.may_stall else picked

    def _chain(self, weighed: OrderedGraph) -> OrderedGraph:
        return by_chance(weighed, [seat for side in self.sides.seats for seat in side])

    def played(self, taken: Array | Mix, weighed: OrderedGraph, values: Array) -> BestPlay:
        if self.must_end and len(self.sides) > 1:
            self._require_end(weighed)
        chain = MarkovChain(self._chain(weighed), self.budget)
        if self.may_stall:  # then these choices may make new traps
            chain = MarkovChain(chain.reachable, self.budget, is_reachable=True)
        scale = 1.0 if self.rewards is None else max(1.0, float(abs(values).max()))
        picked, mix = (taken.codes > 0, taken) if isinstance(taken, Mix) else (taken, None)
        play = BestPlay(picked, values, chain, one_of_many=self.one_of_many, whole=self.sides.whole, scale=scale)
        return replace(play, mix=mix)
