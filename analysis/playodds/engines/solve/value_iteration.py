"""Value iteration on an ordered graph: one block at a time, sweeping in place.

    value[chance node] = sum over its edges of chance * (reward + value[target])
    value[choice node] = reward + value[target] of the option that its owner likes best
    value[head of a choice that two sides make together] = the value of the matrix game of those sums

Rewards are by label. Where there are none, a kernel gets an empty array.

A small last step proves nothing about the result. `regret` does the proving.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np

from playodds.engines.graph.graph import CHANCE
from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.kernels import BEYOND_THE_CACHE, EDGES_AHEAD, EDGES_PER_CALL, Kernel, fetch_target, unsigned
from playodds.engines.solve.matrix_games import matrix_value, room_for
from playodds.support.arrays import Array
from playodds.support.budget import solving
from playodds.support.messages import Message

TIE = 1e-12
_CONVERGED = 1e-15
FINDING_BEST_PLAY = Message("Finding best play")

_EDGES_IN_ALL = 2e10
_WORK_OF_A_BLOCK, _WORK_OF_A_CELL = 10, 20  # as much as so many edges
# A kernel goes on from its `place`: the block, the sweeps that it has had, and the components given up so far.
_BLOCK, _SWEEPS, _GIVEN_UP = range(3)


class Matrices(NamedTuple):
    """The matrix games among the nodes, and room to solve one."""

    cells: Array
    """int32: for each node 0, or where its game lies further on: its rows, its columns, and an edge for each cell."""
    tableau: Array
    basis: Array

    @classmethod
    def of(cls, graph: OrderedGraph, games: list[tuple[Array, Array]]) -> Self:
        """Each of `games` has nodes, and their edges (nodes, rows, columns)."""
        parts = [np.zeros(len(graph.owners), np.int32)]
        for nodes, edges in games:
            records = np.hstack([np.tile(edges.shape[1:], (len(nodes), 1)), edges.reshape(len(nodes), -1)])
            parts[0][nodes] = sum(map(len, parts)) + records.shape[1] * np.arange(len(nodes))
            parts.append(records.astype(np.int32).ravel())
        return cls(np.concatenate(parts), *room_for(*np.max([edges.shape[1:] for _, edges in games], axis=0)))


def iterate(
    graph: OrderedGraph,
    values: Array,
    rewards: Array | None,
    minimizers: Sequence[int] = (),
    bonus: float = 0.0,
    most_sweeps: int = 0,
    matrices: Matrices | None = None,
    factors: Array | None = None,
) -> bool:
    """Sweep `values` (nodes,), which every owner wants high except `minimizers`. True if every component converged.

    With a `bonus`, each node adds it to its value, a component has converged once no value moves by half of it,
    and one that does not converge is set to 1. `matrices` need `rewards`, if only of 0.
    Without rewards, `factors` multiply the values that the edges with each label lead to.
    """
    *edges, chances = graph.edges
    weights, factors = (chances, np.zeros(0)) if factors is None else (chances * factors, factors)
    arrays = graph.owners, *edges, weights, factors, graph.blocks, graph.cyclic
    signs, rewards = np.ones(256), np.zeros(0) if rewards is None else rewards
    signs[list(minimizers)] = -1
    rules = (
        signs,
        bonus,
        bonus / 2 or _CONVERGED,
        most_sweeps or _most_sweeps(graph, _WORK_OF_A_CELL if matrices else 1),
    )
    return _through(graph, lambda place: _sweep(*arrays, values, rewards, *rules, *matrices or [None] * 3, place))


def iterate_for_each_side(graph: OrderedGraph, values: Array, rewards: Array | None, columns: Array) -> bool:
    """Sweep `values` (nodes, sides), where seat s wants `columns[s]` high, and takes equal options evenly."""
    arrays = graph.owners, *graph.edges, graph.blocks, graph.cyclic
    most = _most_sweeps(graph) // 10  # these can go round and round
    fresh, rewards = np.empty(values.shape[1]), np.zeros((0, 1)) if rewards is None else rewards
    return _through(graph, lambda place: _sweep_sides(*arrays, values, rewards, columns, fresh, most, place))


def _most_sweeps(graph: OrderedGraph, work_per_edge: int = 1) -> int:
    return int(np.clip(_EDGES_IN_ALL / work_per_edge / max(1, len(graph.targets)), 5_000, 100_000))


def _through(graph: OrderedGraph, work_on: Callable[[Array], None]) -> bool:
    place = np.zeros(3, np.int64)
    with solving(FINDING_BEST_PLAY, len(graph.owners)) as advance:
        while place[_BLOCK] < len(graph.cyclic):
            before = int(graph.blocks[place[_BLOCK]])
            work_on(place)
            advance(int(graph.blocks[place[_BLOCK]]) - before)
    return not place[_GIVEN_UP]


@Kernel
def _sweep(
    owners: Array,
    bounds: Array,
    targets: Array,
    codes: Array,
    chances: Array,
    factors: Array,
    blocks: Array,
    cyclic: Array,
    values: Array,
    rewards: Array,
    signs: Array,
    bonus: float,
    tolerance: float,
    most_sweeps: int,
    cells: Array | None,
    tableau: Array,
    basis: Array,
    place: Array,
) -> None:
    one, work = unsigned(1), 0
    while place[_BLOCK] < len(cyclic) and work < EDGES_PER_CALL:
        block, change, scale = place[_BLOCK], 0.0, 1.0
        first, last = unsigned(blocks[block]), unsigned(blocks[block + 1])
        node, edge, is_large = first, unsigned(bounds[first]), last - first > BEYOND_THE_CACHE
        while node < last and len(rewards) > 0:
            end, sign = bounds[node + one], signs[owners[node]]
            mean, best = 0.0, -np.inf
            while edge < end:
                after = rewards[codes[edge]] + values[targets[edge]]
                mean, best = mean + chances[codes[edge]] * after, max(best, sign * after)
                edge += one
            value = (mean if owners[node] == CHANCE else sign * best) + bonus
            if cells is not None and cells[node] > 0:
                cell = cells[node] + 2
                rows, columns = cells[cell - 2], cells[cell - 1]
                for row in range(rows):
                    for column in range(columns):
                        tableau[row, column] = rewards[codes[cells[cell]]] + values[targets[cells[cell]]]
                        cell += 1
                value = matrix_value(tableau, basis, rows, columns)
                work += _WORK_OF_A_CELL * rows * columns
            change, values[node] = max(change, abs(value - values[node])), value
            scale = max(scale, abs(value)) if bonus == 0 else 1.0
            node += one
        while node < last:  # the same without rewards, which is a seventh quicker as a loop of its own
            end, value = bounds[node + one], 0.0
            if owners[node] == CHANCE:
                while edge < end:
                    if is_large:
                        fetch_target(values, targets, edge + unsigned(EDGES_AHEAD))
                    value += chances[codes[edge]] * values[targets[edge]]
                    edge += one
            else:
                sign = signs[owners[node]]
                value = -2.0
                while edge < end:
                    if is_large:
                        fetch_target(values, targets, edge + unsigned(EDGES_AHEAD))
                    option = sign * values[targets[edge]]
                    if len(factors) > 0:
                        option *= factors[codes[edge]]
                    value = option if option > value else value
                    edge += one
                value *= sign
            step = abs(value + bonus - values[node])
            change = step if step > change else change
            values[node] = value + bonus
            node += one
        work += _WORK_OF_A_BLOCK + bounds[last] - bounds[first]
        place[_SWEEPS] += 1
        if cells is not None:  # the rounding in a large matrix may never settle
            scale *= min(100.0, 1 + place[_SWEEPS] / 20)
        has_converged = not (cyclic[block] and change > tolerance * scale)
        gives_up = not has_converged and place[_SWEEPS] == most_sweeps
        place[_GIVEN_UP] += gives_up
        if gives_up and bonus > 0:
            for member in range(blocks[block], blocks[block + 1]):
                values[member] = 1.0
        if has_converged or gives_up:
            place[_BLOCK], place[_SWEEPS] = block + 1, 0


@Kernel
def _sweep_sides(
    owners: Array,
    bounds: Array,
    targets: Array,
    codes: Array,
    chances: Array,
    blocks: Array,
    cyclic: Array,
    values: Array,
    rewards: Array,
    columns: Array,
    fresh: Array,
    most_sweeps: int,
    place: Array,
) -> None:
    work, sides = 0, len(fresh)
    while place[_BLOCK] < len(cyclic) and work < EDGES_PER_CALL:
        block, change, scale = place[_BLOCK], 0.0, 1.0
        for node in range(blocks[block], blocks[block + 1]):
            own, top, taken = columns[owners[node]], -np.inf, 0
            if owners[node] != CHANCE:
                for edge in range(bounds[node], bounds[node + 1]):
                    top = max(top, _after(targets, codes, values, rewards, edge, own))
                top -= TIE * max(1.0, abs(top))
            for side in range(sides):
                fresh[side] = 0.0
            for edge in range(bounds[node], bounds[node + 1]):
                if owners[node] == CHANCE or _after(targets, codes, values, rewards, edge, own) >= top:
                    taken += 1
                    for side in range(sides):
                        fresh[side] += chances[codes[edge]] * _after(targets, codes, values, rewards, edge, side)
            for side in range(sides):
                value = fresh[side] if owners[node] == CHANCE else fresh[side] / taken
                change = max(change, abs(value - values[node, side]))
                values[node, side] = value
                if len(rewards) > 0:
                    scale = max(scale, abs(value))
            work += sides * taken
        place[_SWEEPS] += 1
        has_converged = not (cyclic[block] and change > _CONVERGED * scale)
        gives_up = not has_converged and place[_SWEEPS] == most_sweeps
        place[_GIVEN_UP] += gives_up
        if has_converged or gives_up:
            place[_BLOCK], place[_SWEEPS] = block + 1, 0


@Kernel
def _after(targets: Array, codes: Array, values: Array, rewards: Array, edge: int, side: int) -> float:
    """What an edge is worth to a side."""
    if len(rewards) == 0:
        return values[targets[edge], side]
    return values[targets[edge], side] + rewards[codes[edge], side]
