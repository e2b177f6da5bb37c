"""Explore a compiled script breadth first: threads run the calls, and one joins their results in order."""

import os
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from playodds.engines.graph.graph import Graph
from playodds.engines.jit.explore.assembly import Assembly
from playodds.engines.jit.explore.chunks import Chunk, ChunkExplorer, narrowed
from playodds.engines.jit.explore.limits import Sizes
from playodds.engines.jit.translation import Translation
from playodds.engines.jit.words import WIDTH
from playodds.model.scripts.strategies import Strategies
from playodds.support.arrays import Array
from playodds.support.budget import EXPLORING_STATES, solving

# Nothing about the chunks depends on the number of threads, so neither does the graph.
_IN_FLIGHT = 8
_EDGES_PER_CHUNK, _READINGS_PER_CHUNK = 40_000, 1_000_000
_BYTES_PER_CHUNK = 3e6  # for its positions and their outcomes, which matters only where they are wide
_SMALLEST_CHUNK = 256  # unless no more positions are known
_WORTH_THREADS = 0.005  # seconds of exploring so far


def explore(
    translation: Translation,
    strategies: Strategies,
    check: Callable[[Sizes], None],
    exactly: bool = False,
    require_room: Callable[[int, float], None] = lambda outcomes, memory: None,
) -> Graph:
    """`check` sees the graph grow, and `require_room` the outcomes of one chunk. Both may raise.

    Raises GaveUp, and if `exactly` BadWeights.
    """
    assembly = Assembly(narrowed(np.array([translation.start])), int(translation.image[WIDTH]), exactly)
    fill(assembly, lambda stop: ChunkExplorer(translation, strategies, stop, require_room), check)
    return assembly.graph()


def fill(assembly: Assembly, new_explorer: Callable[[Array], ChunkExplorer], check: Callable[[Sizes], None]) -> None:
    """Explore its positions, and all that follow. Each thread has an explorer, which takes the flag to stop at."""
    stop, own = np.zeros(1, np.uint8), threading.local()

    def explored(positions: Array, room: int) -> Chunk:
        if not hasattr(own, "explorer"):
            own.explorer = new_explorer(stop)
        return own.explorer.explore(positions, room)

    waiting: deque[Callable[[], Chunk]] = deque()
    handed_out, size, edges_each, readings = 0, int(np.clip(len(assembly.positions) // 16, 16, 2048)), 64.0, 0
    threads, seconds = min(_IN_FLIGHT, os.cpu_count() or 1), 0.0
    begins_large = len(assembly.positions) > _IN_FLIGHT * _SMALLEST_CHUNK  # enough for all threads at once
    with ThreadPoolExecutor(threads) as pool, solving(EXPLORING_STATES) as advance:
        try:
            while assembly.done < len(assembly.positions):
                while len(waiting) < _IN_FLIGHT and (known := len(assembly.positions) - handed_out):
                    if waiting and known < min(size, _SMALLEST_CHUNK):
                        break
                    positions = assembly.positions[handed_out : handed_out + min(size, known)].astype(np.int64)
                    work = partial(explored, positions, int(2 * edges_each * len(positions)) + 1024)
                    waiting.append(pool.submit(work).result if begins_large or seconds > _WORTH_THREADS else work)
                    handed_out += len(positions)
                chunk = waiting.popleft()()
                width = max(assembly.positions.shape[1], chunk.outcomes.shape[1])
                position_bytes = width * chunk.outcomes.itemsize
                if position_bytes > assembly.sizes.position_bytes:  # all positions are about to be widened
                    check(assembly.sizes._replace(position_bytes=position_bytes))
                assembly.add(chunk)
                seconds, readings = seconds + chunk.seconds / threads, readings + chunk.readings
                check(assembly.sizes._replace(seconds=seconds, readings=readings))
                count = len(chunk.roots)
                advance(count)
                edges_each = len(chunk.targets) / count
                fitting = min(
                    _EDGES_PER_CHUNK / edges_each,
                    _READINGS_PER_CHUNK * count / (chunk.readings + 1),
                    _BYTES_PER_CHUNK / (8 * width + edges_each * assembly.sizes.position_bytes),
                )
                size = max(1, min(2 * size, int(fitting)))
        finally:  # after Ctrl-C or an error
            stop[0] = 1
