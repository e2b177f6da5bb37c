"""Explore a script with secrets for the solver: the same positions, with what its seats observe along each edge."""

from array import array
from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple, cast

import numpy as np

from playodds.engines.explore.odometer import TOO_MANY_HANDS, TOO_MANY_SETUPS, Edges, Odometer
from playodds.engines.explore.scripts import Explorer
from playodds.engines.graph.graph import CHANCE, Graph
from playodds.engines.graph.observed import LOOK_ALIKE, ObservedGraph, Trail, require_room
from playodds.model.scripts.observing import MULTIPLIER, Observing, extended, first_key, observation
from playodds.model.scripts.state import Position, State
from playodds.model.scripts.strategies import Kind, Strategies
from playodds.model.scripts.turn import Script
from playodds.model.sides import Sides
from playodds.support.budget import Budget
from playodds.support.errors import SIMULATE, TooLarge
from playodds.support.messages import Message

_BYTES_PER_SIGHT, _BYTES_PER_TRAIL = 400, 100
_FIRST_LOOK = 4000  # positions, before which it is quicker to finish than to see whether the tree will fit
_PROBES, _MARGIN = 3, 0.25  # the other deals may have smaller trees than the smallest of so many

THREE_SIDES = Message("With secrets, best play is known only for one side or two, and this game has {count}.")
TOO_MANY_DEALS = Message("With secrets, best play has to weigh every way to deal, and this game has too many.")
FROM_A_STATE = Message(
    "With secrets, best play depends on what each player has seen so far, and a state alone does not say that."
)

Run = tuple[int, ...]  # of observations


class _Sight(tuple[tuple[int, ...], tuple[Run, ...]]):
    """For each seat: where an edge's observations begin, and all those of the call up to the edge's end."""

    trail: Trail
    """That of one run. Others that look the same and lead to the same node are the same edge."""


class _Choosing(NamedTuple):
    """A choice that is being explored."""

    sight: _Sight
    listed: list[int]
    """Which distinct option each option is."""
    choosers: Iterable[int]
    """Of seats that choose together, the first one's choice names all, and the later ones name none."""


class _ObservingOdometer(Observing, Odometer):
    """The last of an edge's events is its sight. Between two seats that choose together there is none."""

    under_way: list[_Choosing]
    asked: tuple[int, ...]
    """The seats that last chose together, from this position."""

    def _begin(self, position: Position) -> State:
        state = super()._begin(position)
        self._begins = (0,) * len(self.observed)
        if self.under_way:  # up to that choice, all is as it was
            self.observed = {}
        return state

    def call(self, position: Position) -> Position:
        following = super().call(position)
        self._note_sight()
        return following

    def pick_together(self, offers: dict[int, list[Any]]) -> list[int]:
        self.asked = tuple(offers)
        return super().pick_together(offers)

    def open_choice(self, options: list[Any], seat: int) -> int:
        if self._depth == len(self._wheels):
            self._note_sight()
            distinct: dict[object, int] = {}
            listed = [distinct.setdefault((repr(own), observation(own)), len(distinct)) for own in options]
            choosers = (seat,) if not self.together else self.asked if self.together == 1 else ()
            self.under_way.append(_Choosing(self.sight, listed, choosers))
            self._begins = tuple(map(len, self.sight[1]))
        elif self._depth == self._choices[-1].depth:
            runs = self.under_way[-1].sight[1]
            self.observed = dict(zip(self.followed or (), map(list, runs), strict=True))
            self._begins = tuple(map(len, runs))
        return super().open_choice(options, seat)

    def _note_sight(self) -> None:
        self.sight = _Sight((self._begins, tuple(map(tuple, self.observed.values()))))
        self.sight.trail = tuple(self.trail)
        self.noted += (self.sight,)  # type: ignore[operator]


class SecretExplorer(Explorer):
    """While all that a seat observes in a call tells it where the call has got to, the game `is_open` to it in spite
    of its secrets, as with a hidden deck that is dealt face up. If that holds to the end, the graph is a plain one."""

    _odometer: _ObservingOdometer
    _new_odometer = _ObservingOdometer

    def __init__(
        self, game: Script, strategies: Strategies, budget: Budget, start: Position | None = None, exactly: bool = False
    ) -> None:
        super().__init__(game, strategies, budget, start, exactly)
        if self.positions[0] != self._odometer.start:
            raise TooLarge(FROM_A_STATE())
        copies_all = any(each.kind is Kind.LEARNER for each in strategies)
        self._seats = tuple(seat for seat, each in enumerate(strategies) if copies_all or each.needs_solver)
        self._odometer.followed, self._odometer.under_way = self._seats, []
        self.is_open, self._next_look, self._has_probed, self._has_lookalikes = True, _FIRST_LOOK, False, False
        self._twins: dict[int, int] = {}  # for a node, an earlier equal one: the odometer keeps joint choices apart
        self._runs: dict[tuple[Run, ...], int] = {((),) * len(self._seats): 0}
        self._sights, self._listed, self._trails = array("I"), array("I"), list[Trail | None]()

    def expand(self, position: Position) -> None:
        self._led_to: dict[tuple[int, Run], int] = {}
        self._nodes: dict[tuple[int, Edges], int] = {}
        self._odometer.asked = ()
        try:
            super().expand(position)
        except TooLarge as refusal:
            if self.is_open or refusal.cause not in (TOO_MANY_HANDS(), TOO_MANY_SETUPS()):
                raise
            raise TooLarge(TOO_MANY_DEALS(), alternative=SIMULATE()) from None  # dealing in play would not help

    def _target_of(self, position: Position, winners: tuple[int, ...] | None) -> int:
        target = super()._target_of(position, winners)
        if self.is_open and winners is None:
            self._note_way(self._seats, self._odometer.sight, target)
        return target

    def _note_way(self, seats: Iterable[int], sight: _Sight, target: int) -> None:
        """These seats must be able to tell that the call has come to `target`."""
        ways = [way for way in zip(self._seats, sight[1], strict=True) if way[0] in seats]
        if any(self._led_to.setdefault(way, target) != target for way in ways):
            self.is_open, sides = False, Sides.of(self._game)
            if (count := len({sides.of_seat[own] for own in self._seats})) > 2:
                raise TooLarge(THREE_SIDES(count=count), alternative=SIMULATE())

    def _add_node(self, owner: int, edges: Edges) -> int:
        plain = []
        for (target, ends_turn, events), chance in edges:
            sight = events[-1] if events and isinstance(events[-1], _Sight) else None
            plain.append(((target, ends_turn, events[:-1] if sight else events), chance))
            self._sights.append(self._number_of(sight) if sight else 0)
            self._trails.append(sight.trail if sight else None)
        node = super()._add_node(owner, tuple(plain))
        if self._odometer.asked:
            edges = tuple(((self._twins.get(step[0], step[0]), *step[1:]), chance) for step, chance in edges)
            if (twin := self._nodes.setdefault((owner, edges), node)) != node:
                self._twins[node] = twin
        listed = range(len(edges)) if owner == CHANCE else self._odometer.under_way[-1].listed
        self._listed.extend(listed)
        if listed[-1] < len(listed) - 1:  # equal options may be different things, such as two empty piles
            self._has_lookalikes |= len({*zip(listed, edges, strict=True)}) > len({*listed})
        return node

    def _add_key(self, key: int, node: int) -> None:
        super()._add_key(key, node)
        sight, _, choosers = self._odometer.under_way.pop()
        if self.is_open:
            self._note_way(choosers, sight, self._twins.get(node, node))

    def _number_of(self, sight: _Sight) -> int:
        runs = tuple([run[begin:] for begin, run in zip(*sight, strict=True)])
        return self._runs.setdefault(runs, len(self._runs))

    @property
    def memory(self) -> int:
        return super().memory + len(self._trails) * _BYTES_PER_TRAIL + len(self._runs) * _BYTES_PER_SIGHT

    def _check_budget(self, seconds: float) -> None:
        super()._check_budget(seconds)
        if not seconds or self.is_open or self.done == len(self.positions):
            return
        if len(self.positions) > _FIRST_LOOK and not (self._has_probed or self._budget.insists):
            self._has_probed, deals = True, {target // 3 for target in self._first_targets() if target % 3 == 0}
            sample = Random(0).sample(sorted(deals), _PROBES if len(deals) > _PROBES else 0)
            require_room(min(map(self._probe, sample), default=0) * len(deals) * _MARGIN, self._budget)
        if self.done >= self._next_look:
            self._next_look = 3 * self.done // 2
            require_room(self._graph_so_far().fewest_ways(), self._budget)

    def _first_targets(self) -> Iterable[int]:
        return self._targets[: self._bounds[self._roots[0] + 1]]

    def _probe(self, number: int) -> float:
        """The fewest ways from one position. Breadth first, the deep ones would show only near the end."""
        probe = SecretExplorer(self._game, self._odometer.strategies, self._budget)
        probe.positions, probe._numbers, probe.is_open = [self.positions[number]], {self.positions[number]: 0}, False
        while probe.done < min(len(probe.positions), _FIRST_LOOK // 10):
            probe.expand(probe.positions[probe.done])
            probe.done += 1
        return probe._graph_so_far().fewest_ways()

    def _graph_so_far(self) -> ObservedGraph:
        """A position that is still to be explored has a root without edges."""
        so_far, waiting = copy(self), len(self.positions) - self.done
        so_far._roots = self._roots + array("I", range(len(self._owners), len(self._owners) + waiting))
        so_far._owners = self._owners + array("b", [CHANCE]) * waiting
        so_far._bounds = self._bounds + self._bounds[-1:] * waiting
        return cast(ObservedGraph, so_far.graph())

    def graph(self) -> Graph:
        graph = super().graph()
        if self.is_open:
            return graph
        if self._has_lookalikes:
            raise TooLarge(LOOK_ALIKE(), alternative=SIMULATE())
        listed, rows, sources = np.array(self._listed, np.uint32), list(self._runs), graph.sources()
        same = np.arange(len(graph.owners), dtype=np.uint32)
        twins = np.array([*self._twins.items()], np.uint32).reshape(-1, 2) // 3 + len(graph.endings)
        same[twins[:, 0]] = twins[:, 1]
        kept = np.sort(np.unique(graph.bounds[sources] + listed, return_index=True)[1])
        kept = kept[(same[sources] == sources)[kept]]
        graph = replace(graph, targets=same[graph.targets], choice_nodes=same[graph.choice_nodes])
        bounds = kept.searchsorted(graph.bounds).astype(np.uint32)
        return ObservedGraph(
            **vars(replace(graph, bounds=bounds, targets=graph.targets[kept], codes=graph.codes[kept])),
            seats=self._seats,
            first_keys=np.array([*map(first_key, self._seats)], np.uint64),
            sights=np.array(self._sights, np.uint32)[kept],
            factors=np.uint64(MULTIPLIER) ** np.array([[*map(len, runs)] for runs in rows], np.uint64),
            terms=np.array([[extended(0, run) for run in runs] for runs in rows], np.uint64),
            trails=[self._trails[edge] for edge in kept.tolist()],
            listed_bounds=graph.bounds,
            listed=listed,
        )
