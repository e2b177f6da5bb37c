"""What every seat chooses in a game with secrets. As in an open game, the best seats answer the learners."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from types import SimpleNamespace
from typing import Any, cast

import numpy as np

from playodds.engines.graph.graph import Graph
from playodds.engines.graph.observed import ObservedGraph
from playodds.engines.graph.policy_table import PolicyTable
from playodds.engines.graph.state_space import StateSpace
from playodds.engines.solve.best_play import BestPlay
from playodds.engines.solve.choices import Choices, Mix
from playodds.engines.solve.markov_chain import MarkovChain
from playodds.engines.solve.profile import Profile, profile_of
from playodds.engines.solve.stakes import Stakes
from playodds.engines.solve.trees.histories import Tree
from playodds.engines.solve.trees.play import Play, best_play
from playodds.model.aims import Aim
from playodds.model.scripts.strategies import BEST, Kind, Strategies, all_like
from playodds.model.sides import AllBut
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import SIMULATE, TooLarge
from playodds.support.messages import Message

_TRACE = 1e-12  # what the slips that a seat allows for leave in a whole number

NOTHING_TO_COPY = Message("A learner copies best play, and that keeps secrets here which these strategies give away.")


@dataclass(frozen=True, eq=False)
class SecretProfile(Profile):
    """Its graph has the histories. Its options are those of `table`: by information set, and not by node."""

    found: Play

    @cached_property
    def mix(self) -> Mix:
        return _mix_of(self.found)

    @cached_property
    def table(self) -> PolicyTable:
        return self.found.tree.table(self.found.policy)

    def table_from(self, position: int) -> PolicyTable:
        return self.found.tree.table_in_call(self._reached_roots[position], self.table)

    @cached_property
    def _reached_roots(self) -> Array:
        graph = self.found.tree.graph
        reached = np.append(graph.start, graph.targets[self.found.tree.flows(self.found.policy > 0)])
        return graph.roots[np.isin(graph.roots, reached)]

    @cached_property
    def seats(self) -> Array:
        """By option: the seat that chooses."""
        tree = self.found.tree
        return tree.by_option(tree.seats)[tree.listed]

    def reach(self, options: Array) -> Array:
        """The chance that a game comes to the information set of each."""
        return self._reach[self.found.tree.listed[options]]

    def example(self, key: int) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
        """A likely way to this information set: each call's position and trail. The last stops before the choice."""
        tree, (into, taking) = self.found.tree, self._likeliest
        first = self.table.first_of(key)
        assert first is not None
        way = tree.way_to(tree.sources[taking[tree.listed[first]]], into)
        return [(tuple(position.tolist()), trail) for position, trail in way]

    def worth(self, seat: int, options: Array) -> Array:
        """Given what the seat knows. Where the others never lead, it takes them to have slipped as seldom as can be."""
        worth = self._worths[self.found.tree.listed[options]]
        return worth.clip(0, 1) if self.sides.aim is Aim.WIN else self.sides.aim.sign * worth + 0.0

    def chances_to_win(self, options: Array) -> Array | None:
        return self._winning[self.found.tree.listed[options]].clip(0, 1) if self.sides.aim is Aim.SPEED else None

    def chances_to_lose(self, seats: Array | int, options: Array) -> Array | None:
        return None if self._losing is None else self._losing[self.found.tree.listed[options]].clip(0, 1)

    @cached_property
    def _worths(self) -> Array:
        worths = self.found.worths(self.found.gains)
        return np.where(abs(worths - worths.round()) < _TRACE, worths.round() + 0.0, worths)

    @cached_property
    def _winning(self) -> Array:
        return self.found.worths(self.found.gains_for(self.sides.aiming(Aim.WIN)))

    @cached_property
    def _losing(self) -> Array | None:
        graph = self.choices.graph
        if self.sides.aim is not Aim.WIN or not any(isinstance(winners, AllBut) for winners in graph.endings):
            return None
        return self.found.worths([(graph.targets < len(graph.endings)) & (own == 0) for own in self.found.gains])

    @cached_property
    def _reach(self) -> Array:
        tree = self.found.tree
        taken = np.bincount(tree.options, tree.flows(self.found.policy.astype(float)), tree.count + 1)
        return tree.by_option(np.add.reduceat(taken[:-1], tree.firsts))

    @cached_property
    def _likeliest(self) -> tuple[Array, Array]:
        return self.found.tree.likeliest_edges(self.found.tree.flows(self.found.trembling))


def profile_with_secrets(space: StateSpace, strategies: Strategies, budget: Budget, exactly: bool) -> Profile:
    graph = space.explore(strategies, exactly)
    if isinstance(graph, ObservedGraph):
        return _on_tree(space, graph, strategies, budget, exactly)

    def explore(these: Strategies, exactly: bool) -> Graph:
        """The seats can work out all that is hidden. That must hold for the play that learners copy, too."""
        if isinstance(found := graph if these == strategies else space.explore(these, exactly), ObservedGraph):
            raise TooLarge(NOTHING_TO_COPY(), alternative=SIMULATE())
        return found

    as_if_open: Any = SimpleNamespace(game=space.game, text_of=space.text_of, explore=explore)
    return profile_of(as_if_open, strategies, budget, exactly)


def _on_tree(space: StateSpace, graph: ObservedGraph, strategies: Strategies, budget: Budget, exactly: bool) -> Profile:
    tree, aim, one = Tree(graph, budget), strategies[0].aim, Fraction(1) if exactly else 1.0
    policy, plays = tree.at_random(one), []
    if any(strategies[seat].kind is Kind.LEARNER for seat in np.unique(tree.seats)):
        theirs = tree
        if not all(each.needs_solver for each in strategies):
            theirs = Tree(cast(ObservedGraph, space.explore(all_like(BEST, strategies), exactly)), budget)
        everybody = Stakes(space.game, range(len(strategies)), theirs.graph.endings, aim)
        plays.append(best_play(theirs, everybody, theirs.at_random(one), budget))
        skills = np.append(tree.by_option(np.array([each.skill * one for each in strategies])[tree.seats]), 0)
        policy = skills * plays[0].policy[_same_options(tree, theirs)] + (1 - skills) * policy
    best = [seat for seat, each in enumerate(strategies) if each.kind is Kind.BEST]
    sides = Stakes(space.game, best, graph.endings, aim)
    plays.append(found := best_play(tree, sides, policy, budget))
    choices, mix = Choices(tree.graph), _mix_of(found)
    chain = MarkovChain(choices.made(mix, graph.seats), budget)
    return SecretProfile(
        choices=choices,
        sides=sides,
        play=BestPlay(mix.codes > 0, np.zeros((0, 0)), chain, found.regret, scale=found.scale, mix=mix),
        slips=None,
        regret=max(play.regret for play in plays),
        one_of_many=False,
        is_proved=all(play.is_proved for play in plays),
        options_tie=any(play.sides for play in plays) and all(play.is_indifferent for play in plays if play.sides),
        found=found,
    )


def _mix_of(play: Play) -> Mix:
    """For the options of every history."""
    by_set, options = Mix.of(play.policy[:-1]), play.tree.options
    return Mix(by_set.codes[options[options < play.tree.count]], by_set.chances)


def _same_options(ours: Tree, theirs: Tree) -> Array:
    """For each place in our policy, that in the policy of a tree of the same game in which more choices are open."""
    order = np.argsort(theirs.keys)
    sets = order[np.searchsorted(theirs.keys, ours.keys, sorter=order)]
    return np.append(ours.by_option(theirs.firsts[sets] - ours.firsts) + np.arange(ours.count), theirs.count)
