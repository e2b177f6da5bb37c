"""Run compiled code on a memory of its own. Threads need a machine each, and share the code."""

import ctypes
import hashlib
import threading
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numba.core.errors import NumbaError

from playodds.engines.jit import runtime
from playodds.engines.jit.native import RUNTIME, Memory, Native, Stopped, uint8s_at, within
from playodds.engines.jit.runtime.names import Speller
from playodds.engines.jit.translation import GaveUp, Translation
from playodds.engines.jit.words import (
    END,
    HEAP_START,
    LANES,
    LINE,
    MAIN,
    MISSING,
    OBSERVE,
    PICKED,
    REASON,
    RESHAPED,
    STOP,
)
from playodds.model.scripts.state import Position
from playodds.model.scripts.totals import Total
from playodds.support.arrays import Array, own_pages

HEAP_WORDS = 1 << 21  # only what a script touches takes up memory

# How numba calls a function: where to put the result and the exception, then the arguments. 0 means success.
Entry = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
_defining = threading.Lock()


class Machine:
    """Once `stop[0]` is set, it gives up soon, even while compiling."""

    def __init__(self, translation: Translation, host: Mapping[int, Native], stop: Array) -> None:
        self._translation, self._places, self._stop = translation, translation.places, stop
        self._routines = {**RUNTIME, **host, **{slot: _function(text) for slot, text in translation.sources.items()}}
        self._held: dict[int, Array] = {}
        # numpy would ask for huge pages, which are slow to clear, and might let a page end among the registers.
        self.memory = own_pages((int(translation.image[HEAP_START]) + HEAP_WORDS,), np.int64)
        self.memory[: len(translation.image)] = translation.image
        self.memory[END] = len(self.memory) - LANES
        self.memory[list(self._routines)] = [routine.address for routine in self._routines.values()]
        for slot in host.keys() & {OBSERVE, PICKED}:  # which are passed over while they are empty
            self.memory[slot] = host[slot].compiled()
        self.point(STOP, stop)
        self._speller = Speller(self.memory, translation.texts)

    def totals(self) -> tuple[Total, ...]:
        """Those of the translation, and then the names and spots that have been made so far. Some may be equal."""
        return *self._translation.totals, *self._speller.names()[len(self._translation.texts) :]

    def point(self, register: int, array: Array) -> Array:
        """Put an array's machine address into a register, and keep the array alive."""
        assert array.flags.c_contiguous
        self._held[register], self.memory[register] = array, array.ctypes.data
        return array

    def run(self) -> bool:
        """Run the host's MAIN routine, without the GIL. False if it gave up."""
        if not self.memory[MAIN]:
            self.memory[MISSING] = MAIN
            return False
        return run(self._routines[MAIN], self.memory)

    def mend(self) -> bool:
        """After giving up: if that was only for want of a routine, compile it and return True."""
        slot, self.memory[MISSING] = int(self.memory[MISSING]), 0
        if slot:
            try:
                self.memory[slot] = self._routines[slot].compiled(self._stop)
            except (NumbaError, SyntaxError, RecursionError, Stopped) as error:
                raise self.gave_up() from error
        return bool(slot)

    def gave_up(self, position: Position | None = None) -> GaveUp:
        place = self._places[self.memory[LINE]] if self._places else None
        return GaveUp(place, position, int(self.memory[REASON]), bool(self.memory[RESHAPED]))


def run(routine: Native, memory: Array) -> bool:
    results = (ctypes.c_int64 * 2)()
    place = ctypes.addressof(results)
    return Entry(routine.compiled())(place, place + 8, memory.ctypes.data) == 0


def _function(body: str) -> Native:
    with _defining:
        return _defined(body)


@cache
def _defined(body: str) -> Native:
    """The name holds all that the code depends on, and so keys the cache. Slots are read when the code runs."""
    name = f"script_{hashlib.sha256(body.encode()).hexdigest()}"
    names: dict[str, Any] = {key: value for module in runtime.MODULES for key, value in vars(module).items()}
    names |= {"__name__": __name__, "Memory": Memory, "uint8s_at": uint8s_at, "within": within}
    exec(f"def {name}(m: Memory) -> int:\n{body}", names)
    return Native(names[name])
