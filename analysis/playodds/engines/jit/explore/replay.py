"""Explore a sample of a compiled graph's positions again, in Python."""

import random
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from playodds.engines.explore.odometer import Odometer, Wheel
from playodds.engines.explore.scripts import label_of
from playodds.engines.graph.graph import CHANCE, Graph, Label
from playodds.engines.jit.trust import Differs
from playodds.model.scripts.state import Layout, Position
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.turn import Script
from playodds.support.arrays import Array
from playodds.support.errors import InputError

_ONE_IN = 20_000  # readings of wheels
_FEWEST_POSITIONS = 2
_READINGS_IN_FULL = 40  # of one call

# A node's owner and edges. A target is a node of the same call, or else a tuple: a position, or the winners in a tuple.
Opened = Callable[[int], tuple[int, list[tuple[Any, Label]]]]
LeadsTo = Callable[[int, Label], Array | None]  # the position, if any, for an edge's target and label


def replay(game: Script, strategies: Strategies, graph: Graph, readings: int, leads_to: LeadsTo | None = None) -> None:
    """`readings` says how much work the graph was. Raises Differs."""
    positions = len(graph.roots)
    readings_each = min(max(1, readings / positions), 2 * _READINGS_IN_FULL)
    count = min(positions, max(_FEWEST_POSITIONS, int(readings / _ONE_IN / readings_each)))
    replayer = _Replayer(game, strategies)
    opened = partial(_opened, graph, replayer.layout, leads_to or (lambda node, _: graph.position_at(node)))
    for number in ((np.arange(count) + 0.5) * positions / count).astype(int):
        position = replayer.layout.position_in(graph.positions[number].tolist())
        compiled = _ways(opened, int(graph.roots[number]))
        try:
            # The chances of all ways have a fixed sum. So where Python lists them all, none larger means all equal.
            agrees = all(chance <= compiled[way] for way, chance in replayer.ways(position).items())
        except InputError:
            agrees = False
        if not agrees:
            raise Differs.at(replayer.layout, position)


class _Replayer(Odometer):
    """Of a call that can go very many ways, it lists only some."""

    def __init__(self, game: Script, strategies: Strategies) -> None:
        self._nodes: list[tuple[int, list[tuple[Any, Label]]]] = []
        self._dice = random.Random(0)
        super().__init__(game, strategies, self._target, self._add, lambda key, node: None)

    def ways(self, position: Position) -> dict[Any, Fraction]:
        self._nodes.clear()
        self.expand(position)
        return _ways(self._nodes.__getitem__, len(self._nodes) - 1)

    def _target(self, position: Position, winners: tuple[int, ...] | None) -> Any:
        return position if winners is None else (winners,)

    def _add(self, owner: int, edges: Any) -> int:
        self._nodes.append((owner, [(to, label_of(Fraction(*chance), *rest)) for (to, *rest), chance in edges]))
        return len(self._nodes) - 1

    def _mount(self, wheel: Wheel) -> None:
        if self._readings > _READINGS_IN_FULL and wheel.total > 1:  # no open choice, whose options count by place
            side = self._dice.randrange(len(wheel.indices))
            wheel.indices, wheel.weights = [wheel.indices[side]], wheel.weights and [wheel.weights[side]]
        super()._mount(wheel)


def _opened(graph: Graph, layout: Layout, leads_to: LeadsTo, node: int) -> tuple[int, list[tuple[Any, Label]]]:
    edges, found = slice(graph.bounds[node], graph.bounds[node + 1]), []
    for target, code in zip(graph.targets[edges].tolist(), graph.codes[edges].tolist(), strict=True):
        label = graph.labels.exact[code]
        if (position := leads_to(target, label)) is not None:
            found.append((layout.position_in(position.tolist()), label))
        else:
            found.append(((graph.endings[target],) if target < len(graph.endings) else target, label))
    return int(graph.owners[node]), found


def _ways(opened: Opened, node: int) -> dict[Any, Fraction]:
    """The chance of each way through a call, given its choices, however its nodes were merged."""
    owner, edges = opened(node)
    ways: dict[Any, Fraction] = defaultdict(Fraction)
    for option, (target, label) in enumerate(edges):
        before = label.events if owner == CHANCE else ((owner, option, label.is_unseen), *label.events)
        if isinstance(target, tuple):
            ways[*before, target, label.ends_turn] += label.chance
        else:
            for rest, chance in _ways(opened, target).items():
                ways[*before, *rest] += label.chance * chance
    return ways
