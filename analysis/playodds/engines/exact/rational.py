"""Exact fractions for any game. FLINT solves each strongly connected component."""

import math
from collections import defaultdict
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from playodds.engines.exact.components import Components
from playodds.engines.exact.exploration import Graph, explore_exactly
from playodds.engines.exact.totals import Totals
from playodds.model.game import Game
from playodds.results.odds import Odds, allies_in, chances_from
from playodds.support import progress
from playodds.support.budget import Budget

MOST_STATES = 1_000_000
_SECONDS_PER_TURN = 1e-3  # a built-in game's turn works in Fractions
Row = dict[Any, Any]  # chances, by the number of a state or of an ending


def require_time(budget: Budget, states: float, loop: float, bits: float) -> None:
    """Refuse `states` in components of about `loop` states, whose answers have about `bits` bits."""
    bits = max(bits, loop)
    memory = states * (400 + bits / 50) + 100 * loop**2 + loop * bits
    budget.require(
        "Working in exact fractions", memory, states * _SECONDS_PER_TURN + states / loop * _seconds(loop, bits)
    )


def _seconds(loop: float, bits: float) -> float:
    # Roughly fitted to FLINT 3: factor once, lift digit by digit, and reduce each state's fraction.
    return 5e-10 * loop**3 + 3e-10 * loop**2 * bits + loop * (1e-4 + 2e-10 * bits**1.5)


def solve(game: Game, budget: Budget) -> Odds:
    """The odds as Fractions. The distribution of lengths stays in floats.

    Parameters
    ----------
    game : a game with `turn`.
    budget : beyond it, `TooLarge` is raised before the long work begins.
    """
    graph, rows = explore_exactly(game, budget, math.inf if budget.insists else MOST_STATES)
    totals = Totals(game, graph, budget)
    parts = totals.parts
    _require_budget(graph, parts, budget)
    rows = [{target: fmpq(chance.numerator, chance.denominator) for target, chance in row.items()} for row in rows]
    inflow: Row = defaultdict(fmpq, {0: fmpq(1)})  # what has come from the start, and not yet gone on
    turns, trapped = fmpq(0), dict[int, Any]()
    for part in progress.steps(range(len(parts) - 1, -1, -1), "Solving in fractions"):
        local = {state: index for index, state in enumerate(parts[part].tolist())}
        entering = [inflow.pop(state, fmpq(0)) for state in local]
        if all(target in local for state in local for target in rows[state]):
            trapped[part] = _fraction(sum(entering))
            continue
        for state, visits in zip(local, _visits(local, rows, entering), strict=True):
            turns += visits
            for target, chance in rows[state].items():
                if target not in local:
                    inflow[target] += visits * chance
    endings: Row = defaultdict(Fraction)
    for number, chance in inflow.items():
        endings[graph.endings[-1 - number]] += _fraction(chance)
    never = sum(trapped.values(), Fraction(0))
    return Odds(
        game=game,
        **chances_from(endings, graph.players, Fraction(0)),
        unfinished=never,  # type: ignore[arg-type]
        length=totals.length(math.inf if never else _fraction(turns), float(never)),
        allies={group: endings[group] for group in allies_in(game, set(graph.endings))},
        **totals.likeliest_stuck(trapped),
    )


def _visits(local: dict[int, int], rows: list[Row], entering: list[Any]) -> list[Any]:
    """How often each state of a component is visited, on average: solve visits = entering + visits @ chances."""
    size = len(local)
    system = fmpq_mat(size, size)
    for state, column in local.items():
        system[column, column] = 1
        for target, chance in rows[state].items():
            if target in local:
                system[local[target], column] -= chance
    if size == 1:
        return [entering[0] / system[0, 0]]
    return system.solve(fmpq_mat(size, 1, entering)).entries()


def _require_budget(graph: Graph, parts: Components, budget: Budget) -> None:
    """Denominators grow along the way, by about the bits of the smallest chance of every state passed."""
    turns = graph.outcomes()
    own_bits = np.maximum.reduceat(-np.log2(turns.data.clip(1e-300)), turns.indptr[:-1])
    bits, bounds, later = np.zeros(len(parts)), graph.matrix.indptr, parts.label[graph.matrix.indices]
    seconds = memory = 0.0
    for part in range(len(parts) - 1, -1, -1):
        members = parts[part]
        bits[part] += own_bits[members].sum()
        for state in members.tolist():
            following = later[bounds[state] : bounds[state + 1]]
            bits[following] = np.maximum(bits[following], bits[part])
        seconds += _seconds(len(members), bits[part])
        memory = max(memory, 100 * len(members) ** 2 + len(members) * bits[part])
        budget.require("Working in exact fractions", memory + 200 * turns.nnz + 500 * len(graph.states), seconds)


def _fraction(number: Any) -> Fraction:
    return Fraction(int(number.p), int(number.q))
