"""Best play and odds in exact fractions, one block at a time. FLINT does the arithmetic.

On a cycle, the sides improve their choices in turn, and each new policy is valued exactly. When nobody can improve,
each side's values solve its equations and are attained, so no other play gives it more. For one side, or two who
are opposed, this always ends (Hoffman and Karp, 1966); otherwise it can go round. With rewards, a policy that surely
ends is improved to another, unless there is a loop that gains something on average.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from playodds.engines.solve.choices import Choices
from playodds.engines.solve.components import OrderedGraph
from playodds.engines.solve.end_components import UNBOUNDED, Endless
from playodds.engines.solve.stakes import Stakes
from playodds.model.scripts.totals import Total
from playodds.support import clock
from playodds.support.arrays import Array
from playodds.support.budget import Budget, solving
from playodds.support.messages import Message

_WORK = Message("Working in exact fractions")
_BYTES_PER_EDGE, _SECONDS_PER_EDGE = 150, 1e-5
_SECONDS_PER_TURN = 1e-3  # a built-in game's turn works in Fractions
_BITS_KEPT = 1000
_IN_FRACTIONS = Message("Solving in fractions")

Row = Any  # an fmpq_mat with one row: a node's values
Steps = list[tuple[Any, int]]  # each an fmpq chance and a target


def require_time(budget: Budget, states: float, component: float, bits: float) -> None:
    """Refuse `states` in components of about `component` states each, whose answers have about `bits` bits."""
    bits = max(bits, component)
    # Roughly fitted to FLINT 3: factor once, lift digit by digit, and reduce each state's fraction.
    each = 5e-10 * component**3 + 3e-10 * component**2 * bits + component * (1e-4 + 2e-10 * bits**1.5)
    memory = states * (400 + bits / 50) + 100 * component**2 + component * bits
    budget.require(_WORK(), memory, states * _SECONDS_PER_TURN + states / component * each)


def totals_exactly(graph: OrderedGraph, budget: Budget) -> tuple[list[Fraction], Fraction, dict[Total, Fraction]]:
    """For a graph without choices: each ending's chance, the mean turns and the mean events, outside traps.

    All follow from the visits to each node, whose equations are those of values with every edge turned round. So node
    n is numbered `size - n` there, and 0 is a source that feeds the start.
    """
    size, names, labels = len(graph.owners), list(graph.labels.events), graph.labels.exact
    equations = _Equations(graph, [_row([1]), *[_row([0])] * size], budget)
    amounts = [[int(label.ends_turn), *(dict(label.events).get(name, 0) for name in names)] for label in labels]
    rewards = [chance * _row(own) for chance, own in zip(equations.chances, amounts, strict=True)]
    arriving: list[Steps] = [[] for _ in range(size + 1)]
    arriving[size - graph.start].append((fmpq(1), 0))
    free = np.flatnonzero(~graph.by_node(graph.traps))[len(graph.endings) :].tolist()
    for node in free:
        for chance, target in equations.steps_from(node):
            arriving[size - target].append((chance, size - node))
    parts = [*((range(k, k + 1), False) for k in range(len(graph.endings))), *_components(graph)]
    turned = [(range(size - nodes.stop + 1, size - nodes.start + 1), is_cyclic) for nodes, is_cyclic in parts[::-1]]
    for nodes, is_cyclic in equations.watched(turned):
        equations.solve({node: arriving[node] for node in nodes}, is_cyclic)
    visits, totals = [row[0, 0] for row in equations.values[:0:-1]], _row([0] * (1 + len(names)))
    for node in free:
        first, *others = (
            rewards[code] for code in equations.codes[equations.bounds[node] : equations.bounds[node + 1]]
        )
        totals += visits[node] * sum(others, first)
    turns, *events = map(_fraction, totals.entries())
    return [*map(_fraction, visits[: len(graph.endings)])], turns, dict(zip(names, events, strict=True))


def best_exactly(
    choices: Choices, sides: Stakes, guess: Array, budget: Budget, rounded: bool
) -> tuple[Array, Array, Array] | None:
    """The options picked and those as good (bool), and the values (nodes, sides) in floats. None if it goes round.

    It starts from the options in `guess`. If `rounded`, long fractions are cut short between blocks. Otherwise a
    guess that is right everywhere comes back unchanged.
    """
    graph, policy = choices.graph, _PolicyIteration(choices, sides, guess, budget)
    ties: dict[int, list[int]] = {}
    for nodes, is_cyclic in policy.watched(_components(graph)):
        own = [node for node in nodes if node in policy.picks]
        if not is_cyclic:
            policy.picks |= policy.best_edges(own) if rounded else policy.improvements(own)
            policy.evaluate(nodes, is_cyclic)
        elif not policy.iterate(nodes, own):
            return None
        ties |= policy.best_edges(own)
        if rounded:
            policy.round(nodes)
    values = np.array([[float(value) for value in row.entries()] for row in policy.values[: len(graph.owners)]])
    return _marked(choices, policy.picks), _marked(choices, ties), values


def _marked(choices: Choices, by_node: dict[int, list[int]]) -> Array:
    """bool (options,), from the numbers of their edges."""
    marks = np.zeros(len(choices.is_option), bool)
    marks[[edge for edges in by_node.values() for edge in edges]] = True
    return marks[choices.is_option]


def _components(graph: OrderedGraph) -> Iterator[tuple[range, bool]]:
    """The nodes of each strongly connected component, and whether it is cyclic."""
    for block, is_cyclic in enumerate(graph.cyclic.tolist()):
        whole = graph.nodes_of(block)
        for nodes in [whole] if is_cyclic else (range(node, node + 1) for node in whole):
            yield nodes, is_cyclic


class _Equations:
    """values[node] = sum over its steps of chance * values[target], which is 0 with no way out."""

    def __init__(self, graph: OrderedGraph, values: list[Row], budget: Budget) -> None:
        budget.require(_WORK(), len(graph.targets) * _BYTES_PER_EDGE, len(graph.targets) * _SECONDS_PER_EDGE)
        self.values, self.budget, self.zero = values, budget, fmpq_mat(1, values[-1].ncols())
        self.bounds, self.targets, self.codes = graph.bounds.tolist(), graph.targets.tolist(), graph.codes.tolist()
        self.chances = [fmpq(label.chance.numerator, label.chance.denominator) for label in graph.labels.exact]

    def steps_from(self, node: int) -> Steps:
        edges = range(self.bounds[node], self.bounds[node + 1])
        return [(self.chances[self.codes[edge]], self.targets[edge]) for edge in edges]

    def watched(self, components: Iterable[tuple[range, bool]]) -> Iterator[tuple[range, bool]]:
        """Refuses as soon as the growth of the fractions shows that they won't fit."""
        began, checked = time.monotonic(), 0
        with solving(_IN_FRACTIONS, len(self.values)) as advance:
            for nodes, is_cyclic in components:
                yield nodes, is_cyclic
                if nodes.stop > checked + 2000:
                    size = self.zero.ncols() * _bits(self.values[nodes[-1]]) / 4
                    self.budget.require(_WORK(), size * len(self.values), time.monotonic() - began)
                    advance(nodes.stop - checked)
                    checked = nodes.stop

    def solve(self, steps: dict[int, Steps], is_cyclic: bool) -> None:
        """One component. On a cycle, the unknowns are only the nodes that a step points forward to."""
        ahead: list[int] = []
        if is_cyclic:
            for node in steps:
                self.values[node] = self.zero
            steps = {node: steps[node] for node in _with_a_way_out(steps)}
            ahead = sorted({target for node in steps for _, target in steps[node] if target >= node} & steps.keys())
            for node, row in zip(ahead, self._unknowns(steps, ahead) if ahead else (), strict=True):
                self.values[node] = fmpq_mat([row])
        for node in sorted(steps.keys() - ahead):
            self.values[node] = self._sum(steps[node], self.values.__getitem__)

    def _sum(self, steps: Steps, value_of: Callable[[int], Row]) -> Row:
        total = self.zero
        for chance, target in steps:
            total = total + chance * value_of(target)
        return total

    def _unknowns(self, steps: dict[int, Steps], ahead: list[int]) -> list[list[Any]]:
        """Write each node's value as known[node] + factors[node] @ unknowns, and solve for the unknowns."""
        size, column = len(ahead), {node: index for index, node in enumerate(ahead)}
        bits = max(_bits(self.values[target]) for target in {target for own in steps.values() for _, target in own})
        require_time(self.budget, size, size, bits + 5 * len(steps))
        self.budget.require(_WORK(), 40.0 * size * len(steps))
        known: dict[int, Row] = {}
        factors: dict[int, Row] = {}
        for node, own in steps.items():
            row = fmpq_mat(1, size)
            for chance, target in own:
                if target in column:
                    row[0, column[target]] += chance
                elif target in factors:
                    row = row + chance * factors[target]
            factors[node] = row
            known[node] = self._sum(own, lambda at: self.zero if at in column else known.get(at, self.values[at]))
        system = -fmpq_mat([factors[node].entries() for node in ahead])
        for index in range(size):
            system[index, index] += 1
        clock.current().release_ctrl_c()  # this call can take minutes, in which Python hears nothing
        return system.solve(fmpq_mat([known[node].entries() for node in ahead])).tolist()


class _PolicyIteration(_Equations):
    """A node's values are the sides' gains. After the nodes come the labels' rewards, as further targets of steps."""

    def __init__(self, choices: Choices, sides: Stakes, guess: Array, budget: Budget) -> None:
        graph, nodes = choices.graph, choices.nodes.tolist()
        unknown = [_row([0] * len(sides))] * (len(graph.owners) - len(graph.endings))
        rewards = sides.rewards(graph.labels)
        self._rewards = [] if rewards is None else [[*map(int, own)] for own in rewards.tolist()]
        super().__init__(graph, [*map(_row, sides.worth), *unknown, *map(_row, self._rewards)], budget)
        self._choices = choices
        self._side_at = dict(zip(nodes, sides.columns[graph.owners[nodes]].tolist(), strict=True))
        guessed = zip(nodes, np.split(guess, choices.firsts[1:]), strict=True)
        self.picks = {node: (self.bounds[node] + np.flatnonzero(picked)).tolist() for node, picked in guessed}
        """By choice node: the edges that it takes evenly."""

    def iterate(self, nodes: range, choosing: list[int]) -> bool:
        """A later side changes its choices only once the earlier ones are content. False if that goes round."""
        by_side = [[node for node in choosing if self._side_at[node] == side] for side in range(self.zero.ncols())]
        tried = set()
        while (policy := tuple(tuple(self.picks[node]) for node in choosing)) not in tried:
            tried.add(policy)
            if self._rewards and len(_with_a_way_out({node: self._steps_taken(node) for node in nodes})) < len(nodes):
                if len(by_side) > 1:
                    return False
                raise Endless(UNBOUNDED, self._choices.graph, self._choices.edges(_marked(self._choices, self.picks)))
            self.evaluate(nodes, True)
            if not (better := next(filter(None, map(self.improvements, by_side)), None)):
                return True
            self.picks |= better
        return False

    def evaluate(self, nodes: range, is_cyclic: bool) -> None:
        self.solve({node: self._steps_taken(node) + self._rewards_taken(node) for node in nodes}, is_cyclic)

    def best_edges(self, nodes: list[int]) -> dict[int, list[int]]:
        found = {}
        for node in nodes:
            edges, side = range(self.bounds[node], self.bounds[node + 1]), self._side_at[node]
            worth = [self.values[self.targets[edge]][0, side] for edge in edges]
            if self._rewards:
                worth = [
                    value + self._rewards[self.codes[edge]][side] for edge, value in zip(edges, worth, strict=True)
                ]
            top = max(worth)
            found[node] = [edge for edge, value in zip(edges, worth, strict=True) if value == top]
        return found

    def improvements(self, nodes: list[int]) -> dict[int, list[int]]:
        """The best edges of those nodes that now take another."""
        return {node: best for node, best in self.best_edges(nodes).items() if not set(self.picks[node]) <= set(best)}

    def round(self, nodes: range) -> None:
        scale = 2**_BITS_KEPT
        for node in nodes:
            if _bits(self.values[node]) > 2 * _BITS_KEPT:
                self.values[node] = fmpq_mat([[fmpq((x * scale).floor(), scale) for x in self.values[node].entries()]])

    def _steps_taken(self, node: int) -> Steps:
        if node not in self.picks:
            return self.steps_from(node)
        return [(fmpq(1, len(self.picks[node])), self.targets[edge]) for edge in self.picks[node]]

    def _rewards_taken(self, node: int) -> Steps:
        if not self._rewards:
            return []
        edges, first = self.picks.get(node, range(self.bounds[node], self.bounds[node + 1])), len(self.bounds) - 1
        codes = zip(self._steps_taken(node), (self.codes[edge] for edge in edges), strict=True)
        return [(chance, first + code) for (chance, _), code in codes if any(self._rewards[code])]


def _with_a_way_out(steps: dict[int, Steps]) -> list[int]:
    sources = defaultdict(list)
    for node, own in steps.items():
        for _, target in own:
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


def _fraction(number: Any) -> Fraction:
    return Fraction(int(number.p), int(number.q))


def _bits(row: Row) -> int:
    return max(int(value.q.bit_length()) for value in row.entries())
