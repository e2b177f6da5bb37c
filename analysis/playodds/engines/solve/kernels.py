"""Kernels that run as plain Python while the work is small, so that a small game never waits for numba.

Both ways do the same arithmetic in the same order, so the answers are the same to the last bit.
"""

import time
from collections.abc import Callable
from functools import cached_property
from types import FunctionType, NoneType
from typing import Any, get_args

import numpy as np

from playodds.support.arrays import Array

unsigned: Any = np.uint64
"""For indices: numba then leaves out its test for negative ones."""
EDGES_PER_CALL = 50_000_000
"""A kernel that could run for long returns after so many, so that Python sees Ctrl-C."""
BEYOND_THE_CACHE, EDGES_AHEAD = 400_000, 96
"""With more nodes than the first, a sweep asks for its targets' amounts so many edges before it needs them."""
prefetch: Any = None  # in compiled code only

_IN_PYTHON = {"unsigned": int, "EDGES_PER_CALL": 200_000}
_LARGEST_ARRAY = 50_000


class Kernel:
    """Decorates a function of numbers and arrays. It may call other kernels, index and slice, and allocates nothing.

    Where an argument may be None, and is, the branches that need it are not compiled.
    """

    seconds_left = 0.3
    """For Python, over all kernels: about what loading them from numba's cache takes."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def __call__(self, *arguments: Any) -> Any:
        arrays = [each for each in arguments if isinstance(each, np.ndarray)]
        is_small = all(each.size <= _LARGEST_ARRAY and each.dtype.kind != "c" for each in arrays)  # see memoryview
        if not is_small or Kernel.seconds_left <= 0 or "_compiled" in vars(self):
            return self._compiled(*arguments)
        began = time.thread_time()
        try:  # a memoryview gives Python's own numbers, which are several times as fast as numpy's
            return self._in_python(*(each.data if isinstance(each, np.ndarray) else each for each in arguments))
        finally:
            Kernel.seconds_left -= time.thread_time() - began

    @cached_property
    def _in_python(self) -> Callable[..., Any]:
        return self._calling("_in_python", _IN_PYTHON)

    @cached_property
    def _compiled(self) -> Callable[..., Any]:
        from playodds.support.kernels import kernel

        prunes = any(NoneType in get_args(kind) for kind in self._function.__annotations__.values())
        return kernel(self._calling("_inlined", {}), allocates=False, prunes=prunes)

    @cached_property
    def _inlined(self) -> Callable[..., Any]:
        from playodds.support import kernels

        return kernels.helper(self._calling("_inlined", {"prefetch": kernels.prefetch}))

    def _calling(self, version: str, constants: dict[str, Any]) -> FunctionType:
        """A copy of the function that calls this version of the other kernels."""
        code, names = self._function.__code__, self._function.__globals__
        called = {name: getattr(names[name], version) for name in code.co_names if isinstance(names.get(name), Kernel)}
        return FunctionType(code, names | constants | called)


@Kernel
def fetch_target(amounts: Array, targets: Array, edge: int) -> None:
    """Have the amount at an edge's target brought into the cache. The edge may lie beyond either end."""
    if unsigned(edge) < unsigned(len(targets)):
        prefetch(np.int64(amounts.ctypes.data) + amounts.itemsize * np.int64(targets[unsigned(edge)]))
