"""The layers' graphs that there is room for, which then need not be explored again."""

import threading
from dataclasses import replace
from typing import Any

from playodds.engines.layers.layering import LayerGraph
from playodds.engines.layers.played import Played
from playodds.support.arrays import Array, own_pages

# Shares of the budget. A whole graph is three times as large as one that is played, and saves no more.
_FOR_WHOLE, _FOR_PLAYED = 0.05, 0.3
_PARTS = "owners", "bounds", "targets", "codes", "roots", "positions"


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

    def put(self, layer: int, kept: LayerGraph | Played) -> None:
        """It has just been at work, so there is room for it."""
        self.shrink_to(self._budget * (_FOR_PLAYED if isinstance(kept, Played) else _FOR_WHOLE))
        parts: dict[str, Any] = {name: _in_own_pages(getattr(kept.graph, name)) for name in _PARTS}
        graph: Any = replace(kept.graph, **parts)
        with self._lock:
            self._graphs[layer] = replace(kept, graph=graph)
            self._bytes += _bytes_of(kept)

    def shrink_to(self, most_bytes: float) -> None:
        with self._lock:
            while self._graphs and self._bytes > most_bytes:
                self.pop(next(iter(self._graphs)))


def _in_own_pages(array: Array) -> Array:
    """A copy whose memory goes back to the system. What malloc gave to one thread, another would not use again."""
    copy = own_pages(array.shape, array.dtype)
    copy[...] = array
    return copy


def _bytes_of(kept: LayerGraph | Played) -> int:
    exits = kept.leads_to.values() if isinstance(kept, Played) else [kept.exits]
    parts = *(getattr(kept.graph, name) for name in _PARTS), *exits
    return sum(part.nbytes for part in parts) + 8 * len(kept.graph.endings)
