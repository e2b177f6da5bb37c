"""The layers' graphs that there is room for, which then need not be explored again."""

import threading

from playodds.engines.layers.layering import LayerGraph
from playodds.engines.layers.played import Played

# Shares of the budget. A whole graph is three times as large as one that is played, and saves no more.
_FOR_WHOLE, _FOR_PLAYED = 0.05, 0.35


class KeptGraphs:
    """The oldest make room, since each pass begins where the one before has ended. Threads may share it."""

    def __init__(self, budget: float) -> None:
        self._budget, self._bytes, self._lock = budget, 0, threading.RLock()
        self._graphs: dict[int, LayerGraph | Played] = {}

    def get(self, layer: int) -> LayerGraph | Played | None:
        return self._graphs.get(layer)

    def pop(self, layer: int) -> LayerGraph | Played | None:
        with self._lock:
            if kept := self._graphs.pop(layer, None):
                self._bytes -= _bytes_of(kept)
            return kept

    def put(self, layer: int, graph: LayerGraph | Played) -> None:
        """It has just been at work, so there is room for it."""
        with self._lock:
            self.shrink_to(self._budget * (_FOR_PLAYED if isinstance(graph, Played) else _FOR_WHOLE))
            self._graphs[layer], self._bytes = graph, self._bytes + _bytes_of(graph)

    def shrink_to(self, most_bytes: float) -> None:
        with self._lock:
            while self._graphs and self._bytes > most_bytes:
                self.pop(next(iter(self._graphs)))


def _bytes_of(kept: LayerGraph | Played) -> int:
    graph, exits = kept.graph, kept.leads_to.values() if isinstance(kept, Played) else [kept.exits]
    parts = graph.owners, graph.bounds, graph.targets, graph.codes, graph.roots, graph.positions, *exits
    return sum(part.nbytes for part in parts) + 8 * len(graph.endings)
