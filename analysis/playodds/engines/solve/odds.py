"""From a Markov chain to its odds."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

import numpy as np

from playodds.engines.graph.state_space import StateSpace
from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.distributions import outcomes_of
from playodds.engines.solve.lengths import length_of
from playodds.engines.solve.markov_chain import MarkovChain, too_small_for_floats
from playodds.model.scripts.totals import SECONDS, Kept, Total, events_among
from playodds.model.sides import Sides, allies_in
from playodds.model.weights import SMALLEST_CHANCE, as_fraction
from playodds.results.distribution import Distribution
from playodds.results.length import or_none
from playodds.results.odds import Odds, chances_from
from playodds.support.arrays import Array

Means = tuple[Any, dict[Total, Any]]  # of the turns, and of each total
_MOST_STUCK = 5
_TICKS = 10  # in a second
_TOO_MANY_TURNS = 1e280  # with fewer, a chance that was too small for a float changes no digit


def odds_of(space: StateSpace, chain: MarkovChain, exactly: bool) -> Odds:
    """If `exactly`, with Fractions. The distribution of lengths stays in floats."""
    game, found = space.game, chain.absorption
    require_turns_to_end(space, chain.graph)
    forever = _counted_for_ever(chain.graph)
    endings: Any
    events: Any
    if exactly:
        from playodds.engines.solve.rational import totals_exactly  # FLINT is slow to import

        endings, turns, events = totals_exactly(chain.reachable, chain.budget)
        unfinished: Any = 1 - sum(endings, Fraction(0))
    else:
        endings, turns, events = _in_floats(chain)
        unfinished = float(np.clip(sum(found.trapped.values()), SMALLEST_CHANCE, 1)) if found.trapped else 0.0
    by_winners, ended = dict(zip(chain.graph.endings, endings, strict=True)), _EndedGames(chain)
    sides = Sides.listed(game)
    return Odds(
        game=game,
        **chances_from(sides.endings(by_winners), len(sides), Fraction(0) if exactly else 0.0),
        unfinished=unfinished,
        length=length_of(chain, math.inf if unfinished else turns, float(unfinished), ended.turns),
        error_bound=0.0 if exactly else found.error_bound,
        events=events_among(events | forever),
        **_distributions(chain, space.kept, ended.means if unfinished else lambda: (turns, events)),
        _ended_events=ended.events if unfinished and events else None,
        allies={group: by_winners[group] for group in allies_in(game, by_winners)},
        **_stuck(space, chain),
        **({} if exactly else space.final_odds(lambda: _last_steps(chain))),
    )


def _distributions(chain: MarkovChain, kept: Kept, means: Callable[[], Means]) -> dict[str, Any]:
    """Fields of `Odds`, for the games that end."""
    if kept == Kept() or not chain.absorption.endings.any():
        return {}
    (turns, totals), labels = means(), chain.graph.labels
    nothing, scores = np.zeros(len(labels.chances)), []
    for seats in kept.sides:
        points = sum((labels.events.get(seat, nothing) for seat in seats), nothing)
        mean = sum((totals.get(seat, 0) for seat in seats), 0 * turns)
        scores.append(Distribution(partial(outcomes_of, chain, points, 1), mean))
    if kept.pace is None:
        return {"score": tuple(scores)}
    ticks = _TICKS * (labels.events.get(SECONDS, 0) + float(kept.pace) * labels.ends_turn)
    mean = (turns * as_fraction(kept.pace) + totals.get(SECONDS, 0)) / 60
    minutes = Distribution(partial(outcomes_of, chain, ticks, 60 * _TICKS), mean, is_time=True)
    return {"score": tuple(scores), "minutes": minutes}


def _last_steps(chain: MarkovChain) -> Iterator[tuple[Array, float]]:
    """In a graph without inner nodes: the positions that can end the game, each with its visits."""
    graph = chain.reachable
    ending = np.minimum.reduceat(graph.targets, graph.bounds[len(graph.endings) : -1]) < len(graph.endings)
    last = ending[graph.roots - len(graph.endings)]
    return zip(graph.positions[last], chain.visits[graph.roots[last]].tolist(), strict=True)


def _in_floats(chain: MarkovChain) -> tuple[Any, Any, dict[Total, Any]]:
    found, chances = chain.absorption, chain.graph.labels.chances
    has_tiny_chances = chances[chances > 0].min() < 100 * SMALLEST_CHANCE
    adds_up = abs(found.endings.sum() + sum(found.trapped.values()) - 1) < 1e-6  # which no inf or nan does
    if not adds_up or (has_tiny_chances and not found.turns < _TOO_MANY_TURNS):
        raise too_small_for_floats()
    return found.endings.tolist(), found.turns, found.events


class _EndedGames:
    """Means over the games that end, worked out on first use."""

    def __init__(self, chain: MarkovChain) -> None:
        self._chain = chain

    def turns(self) -> float:
        return self._means[0]

    def events(self) -> dict[str, float]:
        return events_among(self._means[1])

    def means(self) -> Means:
        return self._means

    @cached_property
    def _means(self) -> Means:
        return self._chain.means_if_it_ends()

    def __getstate__(self) -> dict[str, Any]:
        # A copy takes the answers, and not the graph.
        return {"_means": or_none(lambda: self._means) or (math.nan, {})}


def require_turns_to_end(space: StateSpace, graph: OrderedGraph) -> None:
    if len(traps := np.flatnonzero(graph.traps)):
        has_turns = np.logical_or.reduceat(graph.labels.ends_turn[graph.codes], graph.bounds[graph.blocks[:-1]])
        if len(endless := traps[~has_turns[traps]]):
            raise space.endless_turn(_positions_in(graph, endless[0])[0])


def _counted_for_ever(graph: OrderedGraph) -> dict[Total, float]:
    """The events that a stuck game goes on counting, which have no finite mean."""
    if not graph.traps.any():
        return {}
    used = np.unique(graph.codes[np.repeat(graph.traps, np.diff(graph.bounds[graph.blocks]))])
    signs = {name: set(np.sign(amounts[used]).tolist()) - {0} for name, amounts in graph.labels.events.items()}
    return {name: sum(sign * math.inf for sign in found) for name, found in signs.items() if found}


def _stuck(space: StateSpace, chain: MarkovChain) -> dict[str, Any]:
    """Fields of `Odds`. A trap is named by the first of its positions to be found."""
    graph, trapped = chain.graph, chain.absorption.trapped
    if not trapped:
        return {}
    found_in = dict.fromkeys(graph.by_node(np.arange(len(graph.cyclic)))[graph.roots].tolist())
    likeliest = sorted((block for block in found_in if block in trapped), key=lambda block: -trapped[block])
    traps = [(_positions_in(graph, block), trapped[block]) for block in likeliest[:_MOST_STUCK]]
    return {
        "stuck": tuple((space.text_of(positions[0]), chance) for positions, chance in traps),
        "_stuck_states": tuple(space.states_at(positions[:1])[0] for positions, _ in traps),
        # Where nothing moves, only the turn passes.
        "_goes_round": any(len(positions) > space.game.players for positions, _ in traps),
    }


def _positions_in(graph: OrderedGraph, block: int) -> Array:
    return graph.positions[(graph.roots >= graph.blocks[block]) & (graph.roots < graph.blocks[block + 1])]
