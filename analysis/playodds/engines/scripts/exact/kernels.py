"""Kernels that run as plain Python while the work is small, so that a small game never waits for numba.

Both ways do the same arithmetic in the same order, so the answers are the same to the last bit.
"""

import time
from collections.abc import Callable
from functools import cached_property
from types import FunctionType
from typing import Any

import numpy as np

unsigned: Any = np.uint64
"""For indices: numba then leaves out its test for negative ones."""
EDGES_PER_CALL = 50_000_000
"""A kernel that could run for long returns after so many, so that Python sees Ctrl-C."""

_IN_PYTHON = {"unsigned": int, "EDGES_PER_CALL": 200_000}
_LARGEST_ARRAY = 50_000


class Kernel:
    """Decorates a function of numbers and arrays that calls no other, and uses arrays only by index and `len`."""

    seconds_left = 0.3
    """For Python, over all kernels: about what loading them from numba's cache takes."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def __call__(self, *arguments: Any) -> Any:
        is_small = all(each.size <= _LARGEST_ARRAY for each in arguments if isinstance(each, np.ndarray))
        if not is_small or Kernel.seconds_left <= 0 or "_compiled" in vars(self):
            return self._compiled(*arguments)
        began = time.thread_time()
        try:  # a memoryview gives Python's own numbers, which are several times as fast as numpy's
            return self._in_python(*(each.data if isinstance(each, np.ndarray) else each for each in arguments))
        finally:
            Kernel.seconds_left -= time.thread_time() - began

    @cached_property
    def _in_python(self) -> Callable[..., Any]:
        return FunctionType(self._function.__code__, self._function.__globals__ | _IN_PYTHON)

    @cached_property
    def _compiled(self) -> Callable[..., Any]:
        from playodds.support.kernels import kernel

        return kernel(self._function, allocates=False)
