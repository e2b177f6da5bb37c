"""Explore a script in Python: every position that it can reach, as a decision graph."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from playodds.engines.explore.odometer import Edges, Events, Odometer, Ratio
from playodds.engines.graph.graph import UNSEEN, Graph, Label, Labels
from playodds.model.keys import name_of
from playodds.model.scripts import mistakes
from playodds.model.scripts.purity import Watch
from playodds.model.scripts.state import LARGEST, Position, table_of
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.totals import Total, in_order
from playodds.model.scripts.turn import Script
from playodds.model.weights import as_fraction
from playodds.support import clock, progress
from playodds.support.arrays import Array
from playodds.support.budget import EXPLORING_STATES, Budget
from playodds.support.messages import Message, grouped

# Peak use while exploring and solving.
_BYTES_PER_POSITION, _BYTES_PER_NUMBER, _BYTES_PER_NODE, _BYTES_PER_EDGE = 170, 16, 70, 40
MORE_STATES = Message("{game} has more than {count} states, perhaps endlessly many.")
EXPLORING_THEM = Message("{found} Exploring them")
_LARGEST_CHUNK = 2000
MOST_CALLS_IN_A_TURN = 100_000


def explore(game: Script, strategies: Strategies, budget: Budget, start: Position | None = None) -> Graph:
    """The graph from `start`, or else from the start of the game."""
    explorer = Explorer(game, strategies, budget, start)
    explorer.run()
    return explorer.graph()


class Explorer:
    """Until the end, a target is 3 × its number among its own kind, plus 0 for a position, 1 for another node
    and 2 for an ending."""  # noqa: RUF002

    _new_odometer = Odometer

    def __init__(
        self, game: Script, strategies: Strategies, budget: Budget, start: Position | None = None, exactly: bool = False
    ) -> None:
        self._game, self._budget, self._watch = game, budget, Watch(game, strategies)
        self._odometer = self._new_odometer(game, strategies, self._target_of, self._add_node, self._add_key, exactly)
        self.positions = [start or self._odometer.start]
        """Those found so far, of which the first `done` are explored."""
        self.done, self._seconds = 0, 0.0
        self._width = len(self.positions[0])  # of the longest position
        self.position_bytes = _BYTES_PER_POSITION + _BYTES_PER_NUMBER * self._width
        self._numbers = {self.positions[0]: 0}
        self._calls = array("I", [0])  # by position: the calls of its turn that came before, as first found
        self._endings: dict[tuple[int, ...], int] = {}
        self._labels: dict[Label, int] = {}
        self._known_codes: dict[tuple[Ratio, bool, Events], int] = {}
        self._owners, self._bounds, self._roots = array("b"), array("I", [0]), array("I")
        self._targets, self._codes, self._keys, self._keyed = array("I"), array("I"), array("Q"), array("I")

    def run(self, seconds: float = math.inf) -> bool:
        """Explore on, for about `seconds` at most. True once all positions are done."""
        began, earlier = clock.now(), self._seconds
        with progress.bar(EXPLORING_STATES()) as advance:
            advance(self.done)
            while self.done < len(self.positions) and clock.now() - began < seconds:
                chunk = min(1 + self.done // 8, _LARGEST_CHUNK)  # small at first, so that a mistake shows early
                before = self.done
                while self.done < min(len(self.positions), before + chunk):
                    self.expand(self.positions[self.done])
                    self.done += 1
                self._watch.check(mistakes.origin(self._odometer.layout, self.positions[self.done - 1]))
                self._seconds = earlier + clock.now() - began
                self._check_budget(self._seconds)
                advance(self.done - before)
        return self.done == len(self.positions)

    def expand(self, position: Position) -> None:
        try:
            self._odometer.expand(position)
        except ValueError:
            self._watch.check(mistakes.origin(self._odometer.layout, position))  # the likelier cause, if so
            raise
        self._roots.append(len(self._owners) - 1)

    def _target_of(self, position: Position, winners: tuple[int, ...] | None) -> int:
        if winners is not None:
            return 3 * self._endings.setdefault(winners, len(self._endings)) + 2
        number = self._numbers.get(position)
        return 3 * (self._add_position(position) if number is None else number)

    def _add_position(self, position: Position) -> int:
        odometer = self._odometer
        if max(position) > LARGEST or min(position) < -LARGEST:
            fault = odometer.layout.fault(odometer.state)
            raise mistakes.at_position(self._game, odometer.layout, odometer.position, str(fault))
        self._calls.append(0 if odometer.ends_turn else self._calls[self.done] + 1)
        if self._calls[-1] > MOST_CALLS_IN_A_TURN:
            raise mistakes.at_position(self._game, odometer.layout, odometer.position, mistakes.ENDLESS_TURN())
        self._numbers[position] = len(self.positions)
        self.positions.append(position)
        if len(position) > self._width:
            self._width, self.position_bytes = len(position), _BYTES_PER_POSITION + _BYTES_PER_NUMBER * len(position)
        if len(self.positions) * self.position_bytes > self._budget.bytes:  # one call may find very many
            self._check_budget(0)
        return len(self.positions) - 1

    def _add_node(self, owner: int, edges: Edges) -> int:
        for (target, ends_turn, events), chance in edges:
            code = self._known_codes.get((chance, ends_turn, events))
            self._codes.append(self._add_label(chance, ends_turn, events) if code is None else code)
            self._targets.append(target)
        self._owners.append(owner)
        self._bounds.append(len(self._targets))
        return 3 * len(self._owners) - 2

    def _add_key(self, key: int, node: int) -> None:
        self._keys.append(key)
        self._keyed.append(node // 3)

    def _add_label(self, chance: Ratio, ends_turn: bool, events: Events) -> int:
        label = label_of(Fraction(*chance), ends_turn, events)
        code = self._known_codes[chance, ends_turn, events] = self._labels.setdefault(label, len(self._labels))
        return code

    @property
    def memory(self) -> int:
        graph = len(self._owners) * _BYTES_PER_NODE + len(self._targets) * _BYTES_PER_EDGE
        return graph + len(self.positions) * self.position_bytes

    def _check_budget(self, seconds: float) -> None:
        found = MORE_STATES(game=name_of(self._game), count=grouped(len(self.positions) - 1))
        self._budget.require(EXPLORING_THEM(found=found), self.memory, seconds)

    def graph(self) -> Graph:
        endings = len(self._endings)
        roots = np.array(self._roots, np.uint32) + np.uint32(endings)
        targets, kinds = np.divmod(np.array(self._targets, np.uint32), np.uint32(3))
        targets[kinds == 0] = roots[targets[kinds == 0]]
        targets[kinds == 1] += np.uint32(endings)
        return Graph(
            endings=list(self._endings),
            owners=np.append(np.full(endings, -1, np.int8), self._owners),
            bounds=np.append(np.zeros(endings, np.uint32), self._bounds),
            targets=targets,
            codes=np.array(self._codes, np.uint16 if len(self._labels) <= 2**16 else np.uint32),
            labels=Labels.of(list(self._labels)),
            roots=roots,
            positions=_narrowed(table_of(self.positions)),
            choice_keys=np.array(self._keys, np.uint64),
            choice_nodes=np.array(self._keyed, np.uint32) + np.uint32(endings),
        )


def label_of(chance: Fraction, ends_turn: bool, events: Iterable[tuple[Total, Any]]) -> Label:
    totals: dict[Total, Fraction] = defaultdict(Fraction)
    for name, amount in events:
        totals[name] += as_fraction(amount)
    is_unseen = bool(totals.pop(UNSEEN, 0))
    return Label(chance, ends_turn, tuple((name, totals[name]) for name in sorted(totals, key=in_order)), is_unseen)


def _narrowed(numbers: Array) -> Array:
    return numbers.astype(np.min_scalar_type(-1 - max(int(numbers.max()), -int(numbers.min()))))
