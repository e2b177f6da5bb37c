"""Follow the game from the start under its policy, a layer at a time, with solve/forward.py.

What is pending at a folded node must be kept apart by the seat that its seat 0 stands for. An edge only rotates those
seats, so in their Fourier transform it multiplies each *wave* by a phase, and the waves can be followed one by one.
Wave 0 is the sum of all seats. What is pending for the seats is at most what is pending in all waves.

Where chain.py is beyond the budget, a sample of games goes along for the distribution of lengths.
"""

import os
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from playodds.engines.jit.runtime.tables import mixed
from playodds.engines.layers.layering import Unfit
from playodds.engines.layers.played import Played
from playodds.engines.layers.survey import Survey
from playodds.engines.layers.values import Contest, Values, as_played
from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.forward import times_taken, visits_from
from playodds.engines.solve.iteration import WORST_ERROR
from playodds.results.odds import GAMES_FOR_LENGTHS
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.kernels import kernel
from playodds.support.messages import Message

ROUNDING = 1e-15  # of the transform, as a part of wave 0
_NODE, _TURNS, _DICE = range(3)  # a sampled game's row
_u64 = np.uint64

FINDING_THE_CHANCES = Message("Working out the chances")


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
    survey: Survey, contest: Contest, values: list[Values], pieces: dict[int, Played] | None, budget: Budget
) -> Flow:
    """`values` is empty where no seat plays best. If there are `pieces`, each layer adds its own. Raises Unfit."""
    symmetry, largest = survey.layering.symmetry, max(layer.memory for layer in survey.layers)
    threads = max(1, int(min((os.cpu_count() or 1) / len(survey.layers), budget.bytes / largest)))  # for waves
    games = np.zeros((GAMES_FOR_LENGTHS if pieces is None else 0, 3), np.int64)
    games[:, _DICE] = np.random.default_rng(0).integers(2**63, size=len(games))
    start = _Passing(np.zeros(1, int), np.eye(symmetry.shifts)[symmetry.folded(survey.rules.start)[1]], games)

    def work(number: int, result_of: Callable[[int], tuple[Flow, dict[int, _Passing]]]) -> Any:
        played = as_played(survey, contest, number, values)
        entering = [result_of(source)[1].pop(number) for source in survey.layers[number].sources] or [start]
        if values:
            played = played.entered_at(np.concatenate([passing.positions for passing in entering]))
        graph, first, onward = played.graph, len(played.endings), {}
        flow, pending = _through(graph, entering, symmetry.shifts, budget, threads)
        games = np.concatenate([passing.games for passing in entering])
        games[:, _NODE] = graph.roots[games[:, _NODE]]
        if len(games):
            _walk(*graph.edges, graph.labels.ends_turn, len(graph.endings), games)
        for seat in range(symmetry.shifts):
            ends = (symmetry.winners_from(winners, -seat) for winners in played.endings)
            flow.add(Flow(dict(zip(ends, pending[:first, seat].tolist(), strict=True))))
        flow.lengths.update(games[games[:, _NODE] < first, _TURNS].tolist())
        for later, nodes, numbers in played.exits():
            going = games[(first <= games[:, _NODE]) & (games[:, _NODE] < first + len(nodes))]
            going[:, _NODE] = numbers[going[:, _NODE] - first]
            onward[later], first = _Passing(numbers, pending[nodes], going), first + len(nodes)
        if pieces is not None:
            pieces[number] = played
        return flow, onward

    whole = Flow()
    for flow, _ in survey.through(range(len(survey.layers)), FINDING_THE_CHANCES, work):
        whole.add(flow)
    return whole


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
    is_noise = chances < ROUNDING * abs(arrived[:, :1])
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
