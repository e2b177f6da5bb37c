"""Best play and odds in exact fractions, one block at a time. FLINT does the arithmetic.

In a loop, the sides improve their choices in turn, and each new policy is valued exactly. When nobody can improve,
each side's values solve its equations and are attained, so no other play gives it more. For one side, or two who
share all, this always ends (Hoffman and Karp, 1966); otherwise it can go round.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from playodds.engines.exact.rational import require_time
from playodds.engines.scripts.exact.choices import Choices
from playodds.engines.scripts.exact.ordering import OrderedGraph
from playodds.engines.scripts.exact.sides import Sides
from playodds.engines.scripts.graph import CHANCE
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.budget import Budget

_WORK = "Working in exact fractions"
_BYTES_PER_EDGE, _SECONDS_PER_EDGE = 150, 1e-5
_BITS_KEPT = 1000
Row = Any  # an fmpq_mat with one row: a node's values


def best_exactly(
    choices: Choices, sides: Sides, guess: Array, budget: Budget, rounded: bool
) -> tuple[Array, Array, Array] | None:
    """The options picked and those as good (bool), and the values (nodes, sides) in floats. None if it goes round.

    It starts from the options in `guess`. If `rounded`, long fractions are cut short between blocks. Otherwise a
    guess that is right everywhere comes back unchanged.
    """
    graph = choices.graph
    solver = _Solver(graph, sides.worth, len(sides), budget)
    first_edges = graph.bounds[choices.nodes].tolist()
    for node, first, picked in zip(
        choices.nodes.tolist(), first_edges, np.split(guess, choices.firsts[1:]), strict=True
    ):
        solver.picks[node] = (first + np.flatnonzero(picked)).tolist()
    columns = sides.columns[graph.owners.view(np.uint8)].tolist()
    ties: dict[int, list[int]] = {}
    for nodes, is_loop in solver.blocks():
        own = [node for node in nodes if node in solver.picks]
        if not is_loop:
            best = {node: solver.best_edges(node, columns[node]) for node in own}
            solver.picks |= best if rounded else _better(solver, best)
            solver.value(nodes, is_loop)
        elif not _improve(solver, nodes, [[n for n in own if columns[n] == side] for side in range(len(sides))]):
            return None
        ties |= {node: solver.best_edges(node, columns[node]) for node in own}
        if rounded:
            solver.round(nodes)
    marks = np.zeros((2, len(graph.targets)), bool)
    for row, marked in zip(marks, (solver.picks, ties), strict=True):
        row[[edge for edges in marked.values() for edge in edges]] = True
    values = np.array([[float(value) for value in row.entries()] for row in solver.values])
    return marks[0, choices.is_option], marks[1, choices.is_option], values


def _improve(solver: "_Solver", nodes: range, by_side: list[list[int]]) -> bool:
    """A later side changes its choices only once the earlier ones are content."""
    tried = set()
    while (policy := tuple(tuple(solver.picks[node]) for own in by_side for node in own)) not in tried:
        tried.add(policy)
        solver.value(nodes, True)
        for side, own in enumerate(by_side):
            if better := _better(solver, {node: solver.best_edges(node, side) for node in own}):
                solver.picks |= better
                break
        else:
            return True
    return False


def _better(solver: "_Solver", best: dict[int, list[int]]) -> dict[int, list[int]]:
    """The `best` edges of those nodes that now take another."""
    return {node: edges for node, edges in best.items() if not set(solver.picks[node]) <= set(edges)}


def totals_exactly(graph: OrderedGraph, budget: Budget) -> tuple[list[Fraction], Fraction, dict[str, Fraction]]:
    """For a graph without choices: each ending's chance, the mean turns and the mean events, outside traps."""
    endings, names = len(graph.endings), list(graph.events)
    width = endings + 1 + len(names)
    solver = _Solver(graph, np.eye(endings, width, dtype=int).tolist(), width, budget)
    solver.rewards = [
        _row([0] * endings + [int(label.ends_turn), *(dict(label.events).get(name, 0) for name in names)])
        for label in graph.labels
    ]
    for nodes, is_loop in solver.blocks():
        solver.value(nodes, is_loop)
    totals = [Fraction(int(total.p), int(total.q)) for total in solver.values[graph.start].entries()]
    return totals[:endings], totals[endings], dict(zip(names, totals[endings + 1 :], strict=True))


class _Solver:
    """Solves value[node] = sum over its edges of chance * (reward + value[target]), which is 0 with no way out."""

    def __init__(self, graph: OrderedGraph, worth: Sequence[Sequence[Any]], width: int, budget: Budget) -> None:
        budget.require(_WORK, len(graph.targets) * _BYTES_PER_EDGE, len(graph.targets) * _SECONDS_PER_EDGE)
        self.graph, self.budget, self.zero = graph, budget, fmpq_mat(1, width)
        self.bounds, self.targets, self.codes = graph.bounds.tolist(), graph.targets.tolist(), graph.codes.tolist()
        self.chances = [fmpq(label.chance.numerator, label.chance.denominator) for label in graph.labels]
        self.values: list[Row] = [*map(_row, worth), *[self.zero] * (len(graph.owners) - len(worth))]
        self.rewards: list[Row] = []  # by label, if there are any
        self.picks: dict[int, list[int]] = {}  # by choice node: the edges that it takes evenly

    def blocks(self) -> Iterator[tuple[range, bool]]:
        """Each loop, and each other node alone. Refuses as soon as the fractions' growth shows that they won't fit."""
        graph, began, checked = self.graph, time.monotonic(), 0
        with progress.bar("Solving in fractions", len(self.values)) as advance:
            for block, is_loop in enumerate(graph.loops.tolist()):
                whole = graph.nodes_of(block)
                for nodes in [whole] if is_loop else (range(node, node + 1) for node in whole):
                    yield nodes, is_loop
                    if nodes.stop > checked + 2000:
                        size = self.zero.ncols() * _bits(self.values[nodes[-1]]) / 4
                        self.budget.require(_WORK, size * len(self.values), time.monotonic() - began)
                        advance(nodes.stop - checked)
                        checked = nodes.stop

    def best_edges(self, node: int, side: int) -> list[int]:
        worth = {edge: self.values[self.targets[edge]][0, side] for edge in range(*self.bounds[node : node + 2])}
        top = max(worth.values())
        return [edge for edge, value in worth.items() if value == top]

    def value(self, nodes: range, is_loop: bool) -> None:
        """In a loop, the unknowns are only the nodes that an edge points forward to. The others follow from them."""
        steps = {node: self._steps(node) for node in nodes}
        if is_loop:
            self.values[nodes.start : nodes.stop] = [self.zero] * len(nodes)
            steps = {node: steps[node] for node in _with_a_way_out(steps)}
            ahead = sorted({target for node in steps for _, target, _ in steps[node] if target >= node} & steps.keys())
            if ahead:
                for node, row in zip(ahead, self._solve(steps, ahead).tolist(), strict=True):
                    self.values[node] = fmpq_mat([row])
        for node, own in steps.items():
            self.values[node] = self._sum(own, self.values.__getitem__)

    def round(self, nodes: range) -> None:
        scale = 2**_BITS_KEPT
        for node in nodes:
            if _bits(self.values[node]) > 2 * _BITS_KEPT:
                self.values[node] = fmpq_mat([[fmpq((x * scale).floor(), scale) for x in self.values[node].entries()]])

    def _steps(self, node: int) -> list[tuple[Any, int, int]]:
        """Its edges in use, as chance, target and label."""
        if self.graph.owners[node] == CHANCE:
            edges = range(self.bounds[node], self.bounds[node + 1])
            return [(self.chances[self.codes[edge]], self.targets[edge], self.codes[edge]) for edge in edges]
        return [(fmpq(1, len(self.picks[node])), self.targets[edge], self.codes[edge]) for edge in self.picks[node]]

    def _sum(self, steps: list[tuple[Any, int, int]], value_of: Callable[[int], Row]) -> Row:
        total = self.zero
        for chance, target, code in steps:
            total = total + chance * (value_of(target) + self.rewards[code] if self.rewards else value_of(target))
        return total

    def _solve(self, steps: dict[int, list[tuple[Any, int, int]]], ahead: list[int]) -> Any:
        """Write each node's value as known[node] + factors[node] @ unknowns, and solve for the unknowns."""
        size, column = len(ahead), {node: index for index, node in enumerate(ahead)}
        bits = max(_bits(self.values[target]) for own in steps.values() for _, target, _ in own)
        require_time(self.budget, size, size, bits + 5 * len(steps))
        self.budget.require(_WORK, 40.0 * size * len(steps))
        known: dict[int, Row] = {}
        factors: dict[int, Row] = {}
        for node, own in steps.items():
            row = fmpq_mat(1, size)
            for chance, target, _ in own:
                if target in factors:
                    row = row + chance * factors[target]
                elif target in column:
                    row[0, column[target]] += chance
            known[node] = self._sum(own, lambda target: known.get(target, self.values[target]))
            factors[node] = row
        system = -fmpq_mat([factors[node].entries() for node in ahead])
        for index in range(size):
            system[index, index] += 1
        return system.solve(fmpq_mat([known[node].entries() for node in ahead]))


def _with_a_way_out(steps: dict[int, list[tuple[Any, int, int]]]) -> list[int]:
    sources = defaultdict(list)
    for node, own in steps.items():
        for _, target, _ in own:
            sources[target if target in steps else -1].append(node)
    found: set[int] = set()
    waiting = [-1]
    while waiting:
        fresh = set(sources[waiting.pop()]) - found
        found |= fresh
        waiting += fresh
    return sorted(found)


def _row(numbers: Sequence[Any]) -> Row:
    return fmpq_mat([[fmpq(number.numerator, number.denominator) for number in numbers]])


def _bits(row: Row) -> int:
    return max(int(value.q.bit_length()) for value in row.entries())
