"""Best play for each aim. Scores and turns are totals along the way, which mean something only if the game ends."""

from dataclasses import replace
from functools import partial

import numpy as np

from playodds.engines.solve.best_play import BestPlay, best_play
from playodds.engines.solve.choices import Choices, by_chance, pruned
from playodds.engines.solve.components import GONE, strong_components
from playodds.engines.solve.end_components import Endless, surely_ending
from playodds.engines.solve.markov_chain import MarkovChain
from playodds.engines.solve.mixed_play import mixed_play
from playodds.engines.solve.stakes import Stakes
from playodds.engines.solve.together import Tables, planned, tables_of
from playodds.engines.solve.value_iteration import TIE
from playodds.model.aims import Aim
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import InputError
from playodds.support.messages import Message

_MAY_NOT_END = Message(
    "The aim {aim} needs a game that surely ends, and no way of choosing makes sure of that. "
    "It can go round for ever in this loop: {loop}. Add a rule that ends the game there."
)
SPEED_IS_FOR_ONE = Message(
    "The aim speed is for one player or team. Give the other seats a fixed strategy, such as random, or aim to win."
)


def aimed_play(choices: Choices, sides: Stakes, budget: Budget, exactly: bool) -> BestPlay:
    """Raises Endless."""
    together = tables_of(choices)
    play = _aimed_play(choices, together, sides, budget, exactly)
    if len(sides) > 1 or not together:
        return play
    # Partners alone can do as well as if each saw the other's pick, once they have agreed on one of equal ways.
    picked = planned(together, play.picked)
    chain = _chain_of(choices, picked, sides, budget)
    regret = play.regret + _loss(sides, play.chain, chain) if np.isfinite(play.values[choices.graph.start, 0]) else 0.0
    return replace(play, picked=picked, chain=chain, regret=0.0 if exactly else max(regret, play.regret))


def _aimed_play(choices: Choices, together: list[Tables], sides: Stakes, budget: Budget, exactly: bool) -> BestPlay:
    graph = choices.graph
    solve = partial(mixed_play, together) if together and len(sides) > 1 else best_play
    if sides.aim is Aim.WIN or not len(choices.nodes):
        return solve(choices, sides, budget, exactly)
    if sides.aim is Aim.SPEED:
        return _quickest(choices, sides, budget, exactly)
    sure = surely_ending(graph)
    if not sure[graph.start]:
        raise Endless(_MAY_NOT_END, graph, np.ones(len(graph.targets), bool), graph.roots[:1])
    if len(sides) > 1:
        return solve(choices, sides, budget, exactly)
    anything = np.ones(len(choices.owners), bool)
    try:
        return _within(choices, sure, anything, anything, sides, budget, exactly)
    except Endless:  # which does not matter where only a policy that may not end comes
        safe = _restricted(choices, sure, sure[choices.targets]).graph
        reached = strong_components(safe.bounds, safe.targets, safe.roots[:1], len(safe.endings))[0] != GONE
        play = _within(choices, reached, anything, anything, sides, budget, exactly)
        play.values[sure & ~reached] = np.nan
        return play


def _quickest(choices: Choices, sides: Stakes, budget: Budget, exactly: bool) -> BestPlay:
    """A policy that surely ends, and takes only the options that are best for winning, has the best chance to win."""
    if len(sides) > 1:
        raise InputError(SPEED_IS_FOR_ONE())
    to_win = sides.aiming(Aim.WIN)
    winning = best_play(choices, to_win, budget, exactly)
    chances = winning.values_of(0)
    ties = choices.near_best(lambda targets, *_: chances[targets], TIE) if winning.ties is None else winning.ties
    play = _within(
        choices, surely_ending(choices.graph, choices.edges(ties)), ties, winning.picked, sides, budget, exactly
    )
    given_up = 0.0 if exactly else winning.regret + _loss(to_win, winning.chain, play.chain)
    return replace(play, regret=max(play.regret, given_up), winning=winning.values)


def _within(
    choices: Choices, inside: Array, allowed: Array, elsewhere: Array, sides: Stakes, budget: Budget, exactly: bool
) -> BestPlay:
    """One side's best play with the `allowed` options that keep to the nodes `inside`, from which it can surely end.

    At the other nodes it takes the options `elsewhere`, and nothing is worse than to come there.
    """
    if inside.all() and allowed.all():
        return best_play(choices, sides, budget, exactly)
    graph, allowed = choices.graph, allowed & inside[choices.targets]
    if graph.endings:
        play = best_play(_restricted(choices, inside, allowed), sides, budget, exactly)
    else:
        play = BestPlay(elsewhere, np.zeros((len(inside), 1)), MarkovChain(graph, budget))
    picked = np.where(choices.by_option(inside[choices.nodes]), play.picked & allowed, elsewhere)
    chain = _chain_of(choices, picked, sides, budget)
    regret = play.regret + _loss(sides, play.chain, chain) if inside[graph.start] and not exactly else 0.0
    return replace(
        play, picked=picked, values=np.where(inside[:, None], play.values, -np.inf), chain=chain, regret=regret
    )


def _chain_of(choices: Choices, picked: Array, sides: Stakes, budget: Budget) -> MarkovChain:
    weighed = pruned(by_chance(choices.weighed(choices.evenly(picked)), sides.seats[0]))
    return MarkovChain(MarkovChain(weighed, budget).reachable, budget, is_reachable=True)


def _restricted(choices: Choices, inside: Array, allowed: Array) -> Choices:
    """With the same numbers for all: an option that is not allowed repeats one that is, and outside the game ends."""
    graph, options = choices.graph, np.flatnonzero(choices.is_option)
    allowed = allowed | choices.by_option(~inside[choices.nodes])
    copied = np.arange(len(graph.targets), dtype=np.uint32)
    copied[options] = np.where(allowed, options, choices.highest(options * allowed))
    targets = np.where(inside[graph.sources()], graph.targets[copied], np.uint32(0))
    return Choices(replace(graph, targets=targets, codes=graph.codes[copied]))


def _loss(sides: Stakes, before: MarkovChain, after: MarkovChain) -> float:
    return max(0.0, float(sides.gains(before)[0] - sides.gains(after)[0]))
