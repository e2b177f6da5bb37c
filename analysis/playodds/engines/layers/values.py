"""Best play for one side, or two that are opposed, a layer at a time from the end; and the proof of its regret.

A node's value is the first side's *lead*: its share, less the other side's. Where folding makes the sides change
places, an edge negates it. Only the values of roots are kept. Those of inner nodes follow from them, and the policy
takes evenly the options that fall short of the best by no more than TIE.

Each node also gets a *slack*, such that no side can push the lead beyond the value by more than that, while the other
keeps to the policy. In one step it can gain at most TIE and the residual of the sweeps. An option that falls short by
more than any slack gains nothing. So it is enough that the slack grows by that gain with each node, along any of the
other options, whoever chooses. Such a slack is found by sweeps with a bonus, as in solve/regret.py.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from playodds.engines.graph.graph import CHANCE
from playodds.engines.layers.layering import Rules, Unfit
from playodds.engines.layers.played import Exits, Played
from playodds.engines.layers.survey import Survey
from playodds.engines.solve.choices import with_edges
from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.regret import rounding_in
from playodds.engines.solve.stakes import Stakes
from playodds.engines.solve.value_iteration import FINDING_BEST_PLAY, iterate
from playodds.model.scripts.reach import has_choices
from playodds.model.sides import Sides
from playodds.support.arrays import Array
from playodds.support.kernels import kernel

TIE = 2e-13
_USUAL_SLACK, _MOST_SLACK = 1e-8, 1e-3


class Values(NamedTuple):
    """Of one layer, by position."""

    leads: Array
    slack: Array
    """float32"""
    has_choices: bool
    is_indifferent: bool
    """Whether every option is taken."""


class Contest:
    """Who plays best, and what the endings are worth to them."""

    def __init__(self, rules: Rules) -> None:
        game, is_open = rules.game, has_choices(rules.game, rules.strategies)
        self._game, self._best = game, [s for s, each in enumerate(rules.strategies) if is_open and each.needs_solver]
        self.sides, of_seat = self.stakes([]).seats, Sides.of(game).of_seat
        self.minimizers = self.sides[1] if len(self.sides) == 2 else ()
        self.signs = np.array([-1.0 if self.minimizers and side != of_seat[0] else 1.0 for side in of_seat])
        """By shift: what becomes of a lead."""

    def stakes(self, endings: list[tuple[int, ...]]) -> Stakes:
        return Stakes(self._game, self._best, endings)

    def leads(self, endings: list[tuple[int, ...]]) -> Array:
        """Raises Unfit where two sides can both lose."""
        worth = self.stakes(endings).worth
        if self.minimizers and any(sum(shares) != 1 for shares in worth):
            raise Unfit
        return np.array([sum(shares[:1]) - sum(shares[1:]) for shares in worth], float)

    def shares(self, leads: Array) -> Array:
        """The first side's."""
        return (1 + leads) / 2 if self.minimizers else leads

    def signs_of(self, graph: OrderedGraph) -> Array:
        """By label."""
        return self.signs[[label.shift for label in graph.labels.exact]]

    def shortfalls(self, graph: OrderedGraph, leads: Array) -> tuple[Array, float]:
        """From the `leads` of endings and roots, fill in those of the inner nodes.

        Returns by edge how much worse an option is than the best (float32), and the largest residual of a root.
        """
        wishes, is_root = np.ones(256), np.zeros(len(leads), bool)
        wishes[list(self.minimizers)], is_root[graph.roots] = -1, True
        shortfalls = np.zeros(len(graph.targets), np.float32)
        residual = _look_ahead(graph.owners, *graph.edges, self.signs_of(graph), wishes, is_root, leads, shortfalls)
        return shortfalls, residual


def best_values(survey: Survey, contest: Contest) -> list[Values]:
    """By layer. Raises Unfit."""

    def work(number: int, values_of: Callable[[int], Values]) -> Values:
        return survey.store.kept(f"{survey.name}-values-{number}", lambda: _solved(survey, contest, number, values_of))

    return survey.through(range(len(survey.layers))[::-1], FINDING_BEST_PLAY, work)


def as_played(survey: Survey, contest: Contest, number: int, values: list[Values]) -> Played:
    """`values` is empty where no seat plays best."""
    if isinstance(kept := survey.kept.get(number), Played):
        survey.kept.pop(number)
        return kept
    graph, endings, exits = survey.graph(number)
    if not values:
        return Played.of(graph, endings, exits)
    leads = _at_exits(contest, graph, endings, exits, values.__getitem__)[0]
    leads[graph.roots] = values[number].leads
    return Played.taking(contest.shortfalls(graph, leads)[0] <= TIE, graph, endings, exits)


def _at_exits(
    contest: Contest,
    graph: OrderedGraph,
    endings: list[tuple[int, ...]],
    exits: list[Exits],
    values_of: Callable[[int], Values],
) -> tuple[Array, Array]:
    """The leads and the slack of a layer's nodes, as far as they are endings or exits."""
    leads, slack = np.zeros((2, len(graph.owners)))
    leads[: len(endings)] = contest.leads(endings)
    for later, nodes, numbers in exits:
        leads[nodes], slack[nodes] = values_of(later).leads[numbers], values_of(later).slack[numbers]
    return leads, slack


def _solved(survey: Survey, contest: Contest, number: int, values_of: Callable[[int], Values]) -> Values:
    graph, endings, exits = survey.graph(number)
    leads, slack = _at_exits(contest, graph, endings, exits, values_of)
    if not iterate(graph, leads, None, contest.minimizers, factors=contest.signs_of(graph)):
        raise Unfit
    shortfalls, residual = contest.shortfalls(graph, leads)
    bonus = 2 * (TIE + residual + rounding_in(graph))
    most = max(_USUAL_SLACK, 4 * slack.max())
    while not (iterate(with_edges(graph, shortfalls <= 2 * most), slack, None, bonus=bonus) and slack.max() <= most):
        if (most := 4 * max(most, slack.max())) > _MOST_SLACK:
            raise Unfit
    survey.kept.put(number, Played.taking(shortfalls <= TIE, graph, endings, exits))
    rounded_up = np.nextafter(slack[graph.roots].astype(np.float32), np.float32(1))
    return Values(leads[graph.roots], rounded_up, bool((graph.owners != CHANCE).any()), shortfalls.max() <= TIE)


@partial(kernel, allocates=False)
def _look_ahead(
    owners: Array,
    bounds: Array,
    targets: Array,
    codes: Array,
    chances: Array,
    signs: Array,
    wishes: Array,
    is_root: Array,
    leads: Array,
    shortfalls: Array,
) -> float:
    residual = 0.0
    for node in range(len(owners)):
        edges, wish, mean, best = range(bounds[node], bounds[node + 1]), wishes[owners[node]], 0.0, -2.0
        for edge in edges:
            lead = signs[codes[edge]] * leads[targets[edge]]
            mean, best = mean + chances[codes[edge]] * lead, max(best, wish * lead)
        if owners[node] != CHANCE:
            for edge in edges:
                shortfalls[edge] = best - wish * signs[codes[edge]] * leads[targets[edge]]
        value = mean if owners[node] == CHANCE else wish * best
        if is_root[node]:
            residual = max(residual, abs(value - leads[node]))
        elif len(edges):
            leads[node] = value
    return residual
