"""numba's decorators, set up so that a read-only install works and no cache goes stale."""

import inspect
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first call, release the GIL, and cache the result where a folder can be written."""
    # numba names its cache after the function and watches only that function's file (its issue 4032).
    function.__qualname__ += f"_{_fingerprint(Path(inspect.getfile(function)).parent):08x}"
    try:
        return numba.njit(nogil=True, error_model="numpy", cache=True)(function)
    except RuntimeError:  # nowhere to write (numba issue 5566)
        return numba.njit(nogil=True, error_model="numpy")(function)


def helper(function: Callable[..., Any]) -> Any:
    """A function for kernels to call. It allocates nothing, so it goes without reference counts."""
    return numba.njit(error_model="numpy", forceinline=True, _nrt=False)(function)


@cache
def _fingerprint(folder: Path) -> int:
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py"))))
