"""Run a script in Python and compiled, and compare all that comes out."""

import importlib.util
import math
import sys
from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np

from playodds.engines.explore.scripts import explore
from playodds.engines.graph.graph import CHANCE
from playodds.engines.jit.explore.explorer import explore as explore_compiled
from playodds.engines.jit.simulate.batch import Batch
from playodds.engines.jit.translation import translate
from playodds.engines.jit.warm_up import warm_up_of
from playodds.engines.simulate.scripts import ScriptSimulator
from playodds.model.scripts.strategies import by_seat
from playodds.support.budget import Budget
from playodds.support.errors import InputError

DICE = np.random.SeedSequence(7).generate_state(4, np.uint64)
GO_ON = np.zeros(1, np.uint8)


def module_from(source, path):
    path.write_text(source)
    spec = importlib.util.spec_from_file_location(path.stem, path)
    sys.modules[path.stem] = module = importlib.util.module_from_spec(spec)
    exec(compile(source, path, "exec"), vars(module))
    return module


def both_ways(work):
    """What `work` returns, or the text of its error: in Python, then compiled."""
    outcomes = []
    for seconds in math.inf, 0:
        with warm_up_of(seconds):
            try:
                outcomes.append(work())
            except InputError as error:
                outcomes.append(str(error))
    return outcomes


def meaning(graph):
    """For each position, all that can happen in its call, however the nodes were merged and numbered."""
    named = dict(enumerate(graph.endings))
    named |= {root: ("at", *row) for root, row in zip(graph.roots.tolist(), graph.positions.tolist(), strict=True)}
    owners, bounds, targets, codes = (a.tolist() for a in (graph.owners, graph.bounds, graph.targets, graph.codes))

    def ways(edge):
        target, label = targets[edge], graph.labels.exact[codes[edge]]
        if target not in named and owners[target] == CHANCE:
            return content(target)
        goal = named[target] if target in named else choice(target)
        return frozenset([((goal, label.ends_turn, label.events), label.chance)])

    @cache
    def choice(node):
        return owners[node], *map(ways, range(bounds[node], bounds[node + 1]))

    def content(node):
        if owners[node] != CHANCE:
            return frozenset([((choice(node), False, ()), 1)])
        chances = Counter()
        for edge in range(bounds[node], bounds[node + 1]):
            chances.update(dict(ways(edge)))
        return frozenset(chances.items())

    choices = dict(zip(graph.choice_keys.tolist(), map(choice, graph.choice_nodes.tolist()), strict=True))
    return {named[root]: content(root) for root in graph.roots.tolist()}, choices


def seated(game, strategies, places):
    return tuple(replace(each, wants_places=places) for each in by_seat(game, strategies))


def assert_same_graph(game, strategies=None, places=False):
    """Compiled code must do all the work: nothing falls back to Python here."""
    strategies = seated(game, strategies, places)
    compiled = explore_compiled(translate(game, strategies), strategies, lambda sizes: None)
    assert meaning(compiled) == meaning(explore(game, strategies, Budget()))
    return compiled


def counts(tally):
    return (
        tally.games,
        tally.endless,
        tally.endings,
        tally.totals,
        tally.hits,
        {name: values.tolist() for name, values in (tally.counts | tally.events).items()},
    )


def assert_same_games(game, strategies="random", games=40, max_turns=200, policy=None, places=False):
    strategies = seated(game, strategies, places)
    batch = Batch(translate(game, strategies), strategies, policy, games, DICE, max_turns, GO_ON)
    batch.play()
    simulator = ScriptSimulator(game, strategies, policy)
    plain = simulator.play(games, DICE, max_turns, GO_ON)
    assert counts(batch.tally(simulator.kept)) == counts(plain)
    return plain
