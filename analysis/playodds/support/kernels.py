"""numba's decorators, set up so that no cache goes stale, and no fault in a cache stops an answer."""

import inspect
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, event, types
from numba.core.caching import FunctionCache
from numba.extending import intrinsic, is_jitted

from playodds.support import NEWEST_NUMBA, clock
from playodds.support.sources import fingerprint

if os.name == "nt":
    # numba tries each folder with a temporary file. Where writing is denied, tempfile takes that for a name in use,
    # and tries 2³¹ others (cpython issue 66305).
    tempfile.TMP_MAX = min(tempfile.TMP_MAX, 100)  # type: ignore[misc]


class _StopsTheClock(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        clock.compiler.__enter__()

    def on_end(self, _: object) -> None:
        clock.compiler.__exit__()


event.register("numba:compiler_lock", _StopsTheClock())


def kernel(function: Callable[..., Any], allocates: bool = True, prunes: bool = False) -> Any:
    """Compile on first call, release the GIL, and cache the result where a folder can be written.

    If it `prunes`, it leaves out the branches that an argument of None rules out.
    """
    # numba names its cache after the function and watches only that function's file (its issue 4032).
    helpers = [item.py_func for item in function.__globals__.values() if is_jitted(item)]
    folders = frozenset(Path(inspect.getfile(each)).parent for each in (function, *helpers))
    key = _source_key(function.__module__, folders)
    function.__qualname__ += f"_{key}"[:9]
    lean = {} if allocates else {"_nrt": False, "no_cfunc_wrapper": True, "no_rewrites": not prunes}  # compiles sooner
    compiled = numba.njit(nogil=True, error_model="numpy", **lean)(function)
    if key:
        with suppress(RuntimeError, OSError):  # nowhere to write (numba issue 5566)
            compiled._cache = _ForgivingCache(function, allocates)
    return compiled


def helper(function: Callable[..., Any]) -> Any:
    """A function for kernels to call. It allocates nothing, so it goes without reference counts."""
    return numba.njit(error_model="numpy", forceinline=True, _nrt=False)(function)


def section(function: Callable[..., Any]) -> Any:
    """A helper that is called in one place. It is compiled there only, which takes less time."""
    return numba.njit(inline="always")(function)


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(typing: Any, address: Any) -> Any:
    """Have the word at a machine address fetched, which is about to be needed."""

    def lower(context: Any, builder: Any, _: Any, args: Any) -> Any:
        pointer, small = builder.inttoptr(args[0], cgutils.voidptr_t), ir.IntType(32)
        form = ir.FunctionType(ir.VoidType(), [pointer.type, small, small, small])
        fetch = cgutils.get_or_insert_function(builder.module, form, "llvm.prefetch.p0")
        builder.call(fetch, [pointer, small(0), small(3), small(1)])
        return context.get_dummy_value()

    return types.none(types.int64), lower


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """numba passes on every error in loading or saving (its issue 10434), though it could simply compile."""

    def __init__(self, function: Callable[..., Any], allocates: bool) -> None:
        super().__init__(function)
        self._needs_set_up = allocates or numba.version_info.short > NEWEST_NUMBA  # a missing symbol would crash

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # numba first sets up its allocator and all that it needs to compile, which is slow. Other code runs without.
        load = super().load_overload if self._needs_set_up else self._load_overload
        try:
            return load(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()  # or saving would stumble over the same index
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except Exception:
            with suppress(OSError):
                self.flush()  # the index is written first, and may now name a file with other code


@cache
def _source_key(module: str, folders: frozenset[Path]) -> str | None:
    """Once for each module, since some are imported late."""
    return fingerprint(path for folder in folders for path in folder.glob("*.py"))
