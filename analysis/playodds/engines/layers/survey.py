"""Find a game's layers from the start on, with all their positions."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple, TypeVar, cast

import numpy as np
from threadpoolctl import ThreadpoolController

from playodds.engines.explore.scripts import EXPLORING_THEM, MORE_STATES
from playodds.engines.graph.graph import Label
from playodds.engines.jit.explore.limits import MOST_EDGES, MOST_NODES, Sizes
from playodds.engines.jit.explore.position_table import PositionTable
from playodds.engines.jit.explore.replay import replay
from playodds.engines.layers.forecast import Forecast
from playodds.engines.layers.kept_graphs import KeptGraphs
from playodds.engines.layers.layering import LayerGraph, Layering, Rules, Unfit
from playodds.engines.layers.played import Exits
from playodds.engines.layers.store import Store
from playodds.engines.solve.components import OrderedGraph, ordered
from playodds.engines.solve.end_components import can_stall
from playodds.model.keys import name_of
from playodds.support import clock, progress
from playodds.support.arrays import Array
from playodds.support.budget import EXPLORING_STATES, Budget, keep_to_time, solving
from playodds.support.errors import InputError
from playodds.support.messages import Message, grouped

T = TypeVar("T")

SMALLEST_LAYER = 30_000  # positions, roughly: thinner ranges of the measure are joined
VALUE_BYTES = 16  # for each position: its value and slack, and a part of what flows
_LEAST_BEHIND, _MARGIN = 0.1, 0.5
_LOWEST = -(2**63)


class Found(NamedTuple):
    """What a layer's first exploring leaves."""

    positions: Array
    exits: Array
    """By their measure, rising."""
    endings: list[tuple[int, ...]]
    memory: float
    """What work on its graph takes."""


@dataclass(eq=False)
class Layer:
    floor: int
    top: int
    table: PositionTable
    memory: float
    sources: list[int]
    """The earlier layers that lead here."""


class Survey:
    """Raises Unlike, Falls, Unfit and GaveUp, and TooLarge beyond the budget.

    `admit` sees each layer's endings, and `watch` its graph grow. Both may raise.
    """

    def __init__(
        self,
        rules: Rules,
        layering: Layering,
        budget: Budget,
        store: Store,
        name: str,
        admit: Callable[[list[tuple[int, ...]]], object],
        watch: Callable[[Sizes], None] = lambda sizes: None,
    ) -> None:
        """`name` tells this layering's parts from those of other guesses."""
        self.rules, self.layering, self.store, self.name = rules, layering, store, name
        self.layers: list[Layer] = []
        self._budget, self._began, self.kept = budget, clock.now(), KeptGraphs(budget.bytes)
        self._positions = self._stored = self._done = 0
        start = layering.symmetry.folded(rules.start)[0]
        # By the layer that they leave: the exits that no layer has taken in yet, and their measures.
        self._pending = {-1: (start, layering.measure.of(start))}
        self._watch, growth = watch, float(SMALLEST_LAYER)
        with solving(EXPLORING_STATES) as self._advance:
            while self._pending:
                top = self._next_top(SMALLEST_LAYER / growth)
                sources, starts = self._entering(top)
                floor = self.layers[-1].top if self.layers else _LOWEST
                self._range = floor, top
                found = store.kept(f"{name}-found-{len(self.layers)}", partial(self._explore, starts, floor, top))
                admit(found.endings)
                self._add(Layer(floor, top, PositionTable(found.positions), found.memory, sources), found.exits)
                growth = len(found.positions) / len(starts)
        self.tops = np.array([layer.top for layer in self.layers])

    def _next_top(self, entering: float) -> int:
        """The least measure that takes in so many exits, or all."""
        count = max(1, int(entering))
        measures = np.sort(np.concatenate([measures[:count] for _, measures in self._pending.values()]))
        return int(measures[:count][-1])

    def _entering(self, top: int) -> tuple[list[int], Array]:
        sources, starts = list[int](), list[Array]()
        for source, (exits, measures) in list(self._pending.items()):
            if count := measures.searchsorted(top, "right"):
                sources, starts = [*sources, source], [*starts, exits[:count]]
                self._pending[source] = exits[count:], measures[count:]
                if count == len(exits):
                    del self._pending[source]
        return [source for source in sources if source >= 0], np.concatenate(starts)

    def _explore(self, starts: Array, floor: int, top: int) -> Found:
        rules, symmetry, latest = self.rules, self.layering.symmetry, Sizes(0, 0, 0, 0, 0, 0)
        waiting = sum(exits.nbytes + measures.nbytes for exits, measures in self._pending.values())

        def check(sizes: Sizes) -> None:
            nonlocal latest
            if sizes.nodes + sizes.found >= MOST_NODES - 2**24 or sizes.edges >= MOST_EDGES:
                raise Unfit
            self._watch(sizes)
            self._require(sizes.done, waiting + sizes.memory)
            self._come_to(self._positions + sizes.done)
            latest = sizes

        with progress.hidden():
            found = rules.explore(self.layering, starts, floor, top, check)
        graph, exits, endings = found.graph, found.exits, found.endings

        def leads_to(node: int, label: Label) -> Array | None:
            folded = exits[node - len(endings)] if 0 <= node - len(endings) < len(exits) else graph.position_at(node)
            return None if folded is None else symmetry.seen_from(folded[None], -label.shift % symmetry.shifts)[0]

        replay(rules.game, rules.strategies, graph, latest.readings, leads_to)
        self.kept.put(len(self.layers), found if self.layers else self._ordered(found))  # stalling mostly shows at once
        rising = np.argsort(self.layering.measure.of(exits), kind="stable")  # the same on every processor
        return Found(graph.positions, exits[rising], endings, latest.memory)

    def _add(self, layer: Layer, exits: Array) -> None:
        if len(exits):
            self._pending[len(self.layers)] = exits, self.layering.measure.of(exits)
        if not self._pending:  # all are found, so a refusal need not guess
            self._range = layer.top, layer.top
        self.layers.append(layer)
        self._positions += len(layer.table)
        self._stored += layer.table.memory + VALUE_BYTES * len(layer.table)
        self._require(0, max(each.memory for each in self.layers))
        # Where the sample's games have far to go yet, a hopeless game shows long before the memory is full.
        if self._pending and _MARGIN * self._stored / self._behind() > self._budget.bytes:
            raise self._refusal(0, layer.memory)
        self._come_to(self._positions)

    @cached_property
    def _sample(self) -> Array:
        return np.sort(self.layering.measure.of(self.rules.sample.before))

    def _behind(self) -> float:
        """The share of the sample that lies before the middle of the latest layer."""
        return float(max(_LEAST_BEHIND, self._sample.searchsorted(self._range, "right").mean() / len(self._sample)))

    def _come_to(self, positions: int) -> None:
        self._advance(self.layering.symmetry.shifts * (positions - self._done))
        self._done = positions

    def _require(self, positions: int, working: float) -> None:
        self.kept.shrink_to(self._budget.bytes - self._stored - working)
        if self._stored + working > self._budget.bytes:
            raise self._refusal(positions, working)
        found = MORE_STATES(game=name_of(self.rules.game), count=grouped(max(1, self._positions + positions) - 1))
        self._budget.require(EXPLORING_THEM(found=found), seconds=clock.now() - self._began)

    def _refusal(self, positions: int, working: float) -> InputError:
        """With a forecast from how far the survey has come."""
        folded, memory = (self._positions + positions) / self._behind(), (self._stored + working) / self._behind()
        return Forecast(self.rules.game, folded, self.layering.symmetry.shifts, memory).refusal(self._budget)

    def graph(self, number: int) -> tuple[OrderedGraph, list[tuple[int, ...]], list[Exits]]:
        """With its true endings and its exits. Its positions are numbered as in the layer's table."""
        layer = self.layers[number]
        if not isinstance(found := self.kept.pop(number), LayerGraph):
            found = self.rules.explore(self.layering, layer.table.positions, layer.floor, layer.top)
        found, first = self._ordered(found), len(found.endings)
        exits = [
            Exits(later, first + which, self.layers[later].table.find(found.exits[which]))
            for later, which in by_layer(self.layering, self.tops, found.exits)
        ]
        return cast(OrderedGraph, found.graph), found.endings, exits

    def _ordered(self, found: LayerGraph) -> LayerGraph:
        """Raises Unfit where the game can go on for ever."""
        if isinstance(found.graph, OrderedGraph):
            return found
        graph = ordered(found.graph, self.layering.measure.order_of(found.graph))
        if can_stall(graph).any():
            raise Unfit
        return replace(found, graph=graph)

    def through(self, order: Sequence[int], label: Message, work: Callable[[int, Callable[[int], T]], T]) -> list[T]:
        """By layer: the result of `work`, which can wait for that of a layer earlier in the order.

        As many layers are worked on at once as there are cores, and room for.
        """
        room, largest = self._budget.bytes - self._stored, max(layer.memory for layer in self.layers)
        threads = int(np.clip(room // largest, 1, min(len(self.layers), os.cpu_count() or 1)))
        self._require(0, threads * largest)
        futures: dict[int, Future[T]] = {}

        def quietly(number: int) -> T:
            keep_to_time()
            with progress.hidden():
                return work(number, lambda earlier: futures[earlier].result())

        pool = ThreadPoolExecutor(threads)
        try:
            with _one_thread_for_blas(), solving(label, self._positions) as advance:
                for number in order:
                    futures[number] = pool.submit(copy_context().run, quietly, number)
                for number in order:
                    futures[number].result()
                    advance(len(self.layers[number].table))
                    self._require(0, threads * largest)
        finally:
            pool.shutdown(cancel_futures=True)
        return [futures[number].result() for number in range(len(self.layers))]


def _one_thread_for_blas() -> AbstractContextManager[object]:
    """Its own would spin, and take the cores from ours. A limit that another solve has set is for that one to lift."""
    blas = ThreadpoolController().select(user_api="blas")
    return blas.select(filepath=[each["filepath"] for each in blas.info() if each["num_threads"] != 1]).limit(limits=1)


def by_layer(layering: Layering, tops: Array, positions: Array) -> Iterator[tuple[int, Array]]:
    """The numbers of the layers in which these positions would lie, each with which of them."""
    layers = tops.searchsorted(layering.measure.of(positions)).astype(np.min_scalar_type(len(tops)))
    for which in np.split(order := np.argsort(layers, kind="stable"), np.flatnonzero(np.diff(layers[order])) + 1):
        if len(which):
            yield int(layers[which[0]]), which
