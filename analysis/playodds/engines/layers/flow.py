"""Follow the game from the start under its policy, a layer at a time, as solve/forward.py does in a whole graph.

What is pending at a folded node is kept apart by the seat that its seat 0 stands for. The distribution of lengths
would need it kept apart by turn too, so a sample of games goes along, in case chain.py is beyond the budget.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from playodds.engines.graph.graph import CHANCE
from playodds.engines.jit.runtime.tables import mixed
from playodds.engines.layers.chain import Piece
from playodds.engines.layers.layering import Unfit
from playodds.engines.layers.survey import Survey
from playodds.engines.layers.values import TIE, Contest, Values, at_exits
from playodds.engines.solve.choices import with_edges
from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.forward import times_taken
from playodds.engines.solve.kernels import EDGES_PER_CALL
from playodds.results.odds import GAMES_FOR_LENGTHS
from playodds.support.arrays import Array
from playodds.support.budget import FOLLOWING, keep_to_time
from playodds.support.kernels import kernel

_LEFT = 3e-14  # what may stay pending in a component, as a part of what entered it
_WORTH_PUSHING = 0.3  # of the mean: less waits for a later sweep
_MOST_SWEEPS = 5000
_NODE, _TURNS, _DICE = range(3)  # a sampled game's row
_BLOCK, _SWEEPS, _ENTERED = range(3)  # where `_push` goes on
_u64 = np.uint64


@dataclass
class Flow:
    """What a layer adds to the game, or all of them."""

    endings: dict[Any, float] = field(default_factory=dict)
    turns: float = 0.0
    events: dict[Any, float] = field(default_factory=dict)
    error_bound: float = 0.0
    lengths: Counter[int] = field(default_factory=Counter)
    """Of the sampled games."""

    def add(self, other: "Flow") -> None:
        for ours, theirs in (self.endings, other.endings), (self.events, other.events):
            ours |= {key: ours.get(key, 0.0) + amount for key, amount in theirs.items()}
        self.turns, self.error_bound = self.turns + other.turns, self.error_bound + other.error_bound
        self.lengths += other.lengths


class _Passing(NamedTuple):
    """From one layer into another, whose positions are known by their numbers."""

    positions: Array
    chances: Array
    """(positions, shifts)"""
    games: Array


def flow_of(survey: Survey, contest: Contest, values: list[Values], pieces: dict[int, Piece] | None) -> Flow:
    """`values` is empty where no seat plays best. If there are `pieces`, each layer adds its own. Raises Unfit."""
    symmetry = survey.layering.symmetry
    games = np.zeros((GAMES_FOR_LENGTHS, 3), np.int64)
    games[:, _DICE] = np.random.default_rng(0).integers(2**63, size=len(games))
    start = _Passing(np.zeros(1, int), np.eye(symmetry.shifts)[symmetry.folded(survey.rules.start)[1]], games)

    def work(number: int, result_of: Callable[[int], tuple[Flow, dict[int, _Passing]]]) -> Any:
        graph, found = survey.graph(number)
        survey.layers[number].kept = None
        if graph.traps.any():
            raise Unfit
        if values:
            leads = at_exits(survey, contest, found, values.__getitem__)[0]
            leads[graph.roots] = values[number].leads
            graph = with_edges(graph, contest.shortfalls(graph, leads)[0] <= TIE)
        entering = [result_of(source)[1].pop(number) for source in survey.layers[number].sources] or [start]
        flow, pending, games = _through(graph, entering, symmetry.shifts)
        first, onward = len(found.endings), {}
        for seat in range(symmetry.shifts):
            ends = (symmetry.winners_from(winners, -seat) for winners in found.endings)
            flow.add(Flow(dict(zip(ends, pending[:first, seat].tolist(), strict=True))))
        flow.lengths.update(games[games[:, _NODE] < first, _TURNS].tolist())
        layers, numbers = np.full((2, len(graph.endings)), -1, np.int32)
        for later, which, own in survey.located(found.exits):
            layers[first + which], numbers[first + which] = later, own
            going, is_reached = games[layers[games[:, _NODE]] == later], pending[first + which].any(axis=1)
            going[:, _NODE] = numbers[going[:, _NODE]]
            onward[later] = _Passing(own[is_reached], pending[first + which[is_reached]], going)
        if pieces is not None:
            pieces[number] = Piece(graph, layers, numbers)
        return flow, onward

    whole = Flow()
    for flow, _ in survey.through(range(len(survey.layers)), FOLLOWING, work):
        whole.add(flow)
    return whole


def _through(graph: OrderedGraph, entering: list[_Passing], shifts: int) -> tuple[Flow, Array, Array]:
    """Also what has come to each ending and exit, and the games there. The options of a choice are equally likely."""
    pending, visits = np.zeros((len(graph.owners), shifts)), np.zeros(len(graph.owners))
    for passing in entering:
        pending[graph.roots[passing.positions]] += passing.chances
    labels, place = graph.labels, np.array([len(graph.cyclic) - 1, 0, 0], float)
    by_label = np.array([label.shift for label in labels.exact])
    turned = ((by_label[:, None] + np.arange(shifts)) % shifts).astype(np.uint8)
    while place[_BLOCK] >= 0:
        _push(graph.owners, *graph.edges, turned, graph.blocks, graph.cyclic, pending, visits, (0,) * shifts, place)
        keep_to_time()
        if place[_SWEEPS] > _MOST_SWEEPS:
            raise Unfit
    games = np.concatenate([passing.games for passing in entering])
    games[:, _NODE] = graph.roots[games[:, _NODE]]
    _walk(graph.owners, *graph.edges, labels.ends_turn, len(graph.endings), games)
    times, left = times_taken(graph, visits), float(pending[len(graph.endings) :].sum())
    events = {name: float(times @ amounts) for name, amounts in labels.events.items()}
    return Flow({}, float(times @ labels.ends_turn), events, left), pending[: len(graph.endings)], games


@kernel
def _push(
    owners: Array,
    bounds: Array,
    targets: Array,
    codes: Array,
    chances: Array,
    turned: Array,
    blocks: Array,
    cyclic: Array,
    pending: Array,
    visits: Array,
    seats: tuple[int, ...],
    place: Array,
) -> None:
    """Empty blocks for a while. A choice's `visits` are those of each option.

    Only the length of `seats` counts, for which numba then unrolls the loops.
    """
    work, count, amounts, flat = 0, _u64(len(seats)), np.empty(len(seats)), pending.ravel()
    while place[_BLOCK] >= 0 and work < EDGES_PER_CALL:
        block = int(place[_BLOCK])
        first, last = _u64(blocks[block]), _u64(blocks[block + 1])
        left = flat[first * count : last * count].sum()
        place[_ENTERED] = place[_ENTERED] if place[_SWEEPS] else left
        if left <= _LEFT * place[_ENTERED]:
            place[_BLOCK], place[_SWEEPS] = block - 1, 0
            continue
        node, least = last, cyclic[block] * _WORTH_PUSHING * left / (last - first)
        while node > first:
            node -= _u64(1)
            total = 0.0
            for seat in range(len(seats)):
                total += flat[node * count + _u64(seat)]
            if total > least:
                edge, end = _u64(bounds[node]), _u64(bounds[node + _u64(1)])
                part = 1.0 if owners[node] == CHANCE else 1.0 / (end - edge)
                visits[node] += part * total
                for seat in range(len(seats)):
                    amounts[seat], flat[node * count + _u64(seat)] = part * flat[node * count + _u64(seat)], 0.0
                while edge < end:
                    row, chance = targets[edge] * count, chances[codes[edge]]
                    for seat in range(len(seats)):
                        flat[row + turned[codes[edge], seat]] += chance * amounts[seat]
                    edge += _u64(1)
        work += 10 + bounds[last] - bounds[first]
        place[_SWEEPS] += 1
        if place[_SWEEPS] > _MOST_SWEEPS:
            return


@kernel
def _walk(
    owners: Array,
    bounds: Array,
    targets: Array,
    codes: Array,
    chances: Array,
    ends_turn: Array,
    endings: int,
    games: Array,
) -> None:
    """Take each game on to an ending or an exit, all a step at a time, so that they wait for memory together."""
    going, count = np.arange(len(games)), len(games)
    while count:
        before, count = count, 0
        for game in going[:before]:
            games[game, _DICE] = mixed(games[game, _DICE], 0)
            node, word = games[game, _NODE], _u64(games[game, _DICE])
            left, edge, last = (word >> _u64(11)) * 2.0**-53, np.int64(bounds[node]), bounds[node + 1] - 1
            if owners[node] != CHANCE:
                edge += int(left * (last + 1 - edge))
            while owners[node] == CHANCE and edge < last and left >= chances[codes[edge]]:
                left, edge = left - chances[codes[edge]], edge + 1
            games[game, _NODE] = targets[edge]
            games[game, _TURNS] += ends_turn[codes[edge]]
            going[count] = game
            count += targets[edge] >= endings
