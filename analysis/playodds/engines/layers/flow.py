"""Follow the game from the start under its policy, a layer at a time, with solve/forward.py.

What is pending at a folded node must be kept apart by the seat that its seat 0 stands for. An edge only rotates those
seats, so in their Fourier transform it multiplies each *wave* by a phase, and the waves can be followed one by one.
Wave 0 is the sum of all seats. What is pending for the seats is at most what is pending in all waves.

For the distribution of lengths a sample of games goes along, in case chain.py is beyond the budget.
"""

import os
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from playodds.engines.graph.graph import Labels
from playodds.engines.jit.runtime.tables import mixed
from playodds.engines.layers.chain import Piece
from playodds.engines.layers.layering import Unfit
from playodds.engines.layers.survey import Survey
from playodds.engines.layers.values import TIE, Contest, Values, at_exits
from playodds.engines.solve.choices import Choices, with_edges
from playodds.engines.solve.components import OrderedGraph, looked_up, ordered
from playodds.engines.solve.forward import times_taken, visits_from
from playodds.engines.solve.iteration import WORST_ERROR
from playodds.results.odds import GAMES_FOR_LENGTHS
from playodds.support.arrays import Array
from playodds.support.budget import FOLLOWING, Budget
from playodds.support.kernels import kernel

_ROUNDING = 1e-15  # of the transform, as a part of wave 0
_NODE, _TURNS, _DICE = range(3)  # a sampled game's row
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


def flow_of(
    survey: Survey, contest: Contest, values: list[Values], pieces: dict[int, Piece] | None, budget: Budget
) -> Flow:
    """`values` is empty where no seat plays best. If there are `pieces`, each layer adds its own. Raises Unfit."""
    symmetry, largest = survey.layering.symmetry, max(layer.memory for layer in survey.layers)
    threads = max(1, int(min((os.cpu_count() or 1) / len(survey.layers), budget.bytes / largest)))  # for waves
    games = np.zeros((GAMES_FOR_LENGTHS, 3), np.int64)
    games[:, _DICE] = np.random.default_rng(0).integers(2**63, size=len(games))
    start = _Passing(np.zeros(1, int), np.eye(symmetry.shifts)[symmetry.folded(survey.rules.start)[1]], games)

    def work(number: int, result_of: Callable[[int], tuple[Flow, dict[int, _Passing]]]) -> Any:
        graph, found = survey.graph(number)
        survey.layers[number].kept = None
        if values:
            leads = at_exits(survey, contest, found, values.__getitem__)[0]
            leads[graph.roots] = values[number].leads
            taken = contest.shortfalls(graph, leads)[0] <= TIE
        entering = [result_of(source)[1].pop(number) for source in survey.layers[number].sources] or [start]
        graph = _as_played(graph, taken, entering) if values else graph
        flow, pending = _through(graph, entering, symmetry.shifts, budget, threads)
        games = np.concatenate([passing.games for passing in entering])
        games[:, _NODE] = graph.roots[games[:, _NODE]]
        _walk(*graph.edges, graph.labels.ends_turn, len(graph.endings), games)
        is_target = np.zeros(len(graph.endings), bool)
        is_target[graph.targets[graph.targets < len(is_target)]] = True
        first, onward = len(found.endings), {}
        for seat in range(symmetry.shifts):
            ends = (symmetry.winners_from(winners, -seat) for winners in found.endings)
            flow.add(Flow(dict(zip(ends, pending[:first, seat].tolist(), strict=True))))
        flow.lengths.update(games[games[:, _NODE] < first, _TURNS].tolist())
        layers, numbers = np.full((2, len(graph.endings)), -1, np.int32)
        for later, which, own in survey.located(found.exits):
            layers[first + which], numbers[first + which] = later, own
            going, is_reached = games[layers[games[:, _NODE]] == later], is_target[first + which]
            going[:, _NODE] = numbers[going[:, _NODE]]
            onward[later] = _Passing(own[is_reached], pending[first + which[is_reached]], going)
        if pieces is not None:
            pieces[number] = Piece(graph, layers, numbers)
        return flow, onward

    whole = Flow()
    for flow, _ in survey.through(range(len(survey.layers)), FOLLOWING, work):
        whole.add(flow)
    return whole


def _as_played(graph: OrderedGraph, taken: Array, entering: list[_Passing]) -> OrderedGraph:
    """What games can come to, if the `taken` options are equally likely. Other positions get the root 0."""
    entered = np.unique(np.concatenate([passing.positions for passing in entering]))
    roots, graph = np.zeros_like(graph.roots), _short_cut(with_edges(graph, taken))
    numbers = np.append(entered, np.arange(len(roots)))  # starts come first
    graph = ordered(replace(graph, roots=graph.roots[numbers], positions=numbers, starts=len(entered)))
    if len((choices := Choices(graph)).nodes):
        graph = choices.weighed(choices.evenly(np.ones(choices.sizes.sum(), bool)))
    roots[graph.positions] = graph.roots
    return replace(graph, roots=roots, positions=np.zeros((len(roots), 0), np.int8))


def _short_cut(graph: OrderedGraph) -> OrderedGraph:
    """Edges that add nothing lead on past an inner node with one edge. Under a policy, that is most nodes."""
    old, has_one = graph.labels.exact, np.diff(graph.bounds) == 1
    has_one[graph.roots] = False
    is_bare = np.array([not label.events for label in old])
    edges = np.flatnonzero(looked_up(has_one, graph.targets) & looked_up(is_bare, graph.codes))
    onward = graph.bounds[graph.targets[edges]]
    pairs = graph.codes[edges].astype(int) * len(old) + graph.codes[onward]
    kinds = np.unique(pairs)
    new = [old[kind % len(old)]._replace(chance=old[kind // len(old)].chance) for kind in kinds.tolist()]
    targets, codes = graph.targets.copy(), graph.codes.astype(np.uint16 if len(old) + len(new) <= 2**16 else np.uint32)
    targets[edges], codes[edges] = targets[onward], len(old) + kinds.searchsorted(pairs)
    return replace(graph, targets=targets, codes=codes, labels=Labels.of([*old, *new]))


def _through(
    graph: OrderedGraph, entering: list[_Passing], shifts: int, budget: Budget, threads: int
) -> tuple[Flow, Array]:
    """Also what has come to each ending and exit, by shift. Raises Unfit."""
    endings, labels = len(graph.endings), graph.labels
    by_label, entered = np.array([label.shift for label in labels.exact]), sum(each.chances.sum() for each in entering)
    arrived, times = np.empty((endings, shifts // 2 + 1), complex), np.empty(len(by_label))

    def left_by(wave: int) -> float:
        phases = np.real_if_close(np.fft.rfft(np.eye(shifts))[:, wave])
        pending: Array = np.zeros(len(graph.owners), phases.dtype)
        for passing in entering:
            pending[graph.roots[passing.positions]] += np.einsum("ij,j", passing.chances, phases)
        turned = replace(graph, labels=replace(labels, chances=labels.chances * phases[by_label]))
        visits, arrived[:, wave] = visits_from(turned, pending, budget), pending[:endings]
        if wave == 0:
            times[:] = times_taken(graph, visits)
        return float(abs(pending[endings:]).sum()) * (1 + np.iscomplexobj(phases))  # for its conjugate too

    with ThreadPoolExecutor(threads) as pool:
        waves = [pool.submit(copy_context().run, left_by, wave) for wave in range(arrived.shape[1])]
        left = sum(wave.result() for wave in waves)
    if not left <= shifts * WORST_ERROR * entered:
        raise Unfit
    chances = np.fft.irfft(arrived, shifts)
    is_noise = chances < _ROUNDING * abs(arrived[:, :1])
    left, chances[is_noise] = left + float(abs(chances[is_noise]).sum()), 0
    events = {name: float(times @ amounts) for name, amounts in labels.events.items()}
    return Flow({}, float(times @ labels.ends_turn), events, left), chances


@kernel
def _walk(
    bounds: Array, targets: Array, codes: Array, chances: Array, ends_turn: Array, endings: int, games: Array
) -> None:
    """Take each game on to an ending or an exit, all a step at a time, so that they wait for memory together."""
    going, count = np.arange(len(games)), len(games)
    while count:
        before, count = count, 0
        for game in going[:before]:
            games[game, _DICE] = mixed(games[game, _DICE], 0)
            node, word = games[game, _NODE], _u64(games[game, _DICE])
            left, edge, last = (word >> _u64(11)) * 2.0**-53, np.int64(bounds[node]), bounds[node + 1] - 1
            while edge < last and left >= chances[codes[edge]]:
                left, edge = left - chances[codes[edge]], edge + 1
            games[game, _NODE] = targets[edge]
            games[game, _TURNS] += ends_turn[codes[edge]]
            going[count] = game
            count += targets[edge] >= endings
