"""Have numba keep its machine code in our cache."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import llvmlite
import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from playodds.engines.jit.cache import fetch, keep, source_key


def cache_of(function: Callable[..., Any]) -> NullCache:
    """The function's name must hold all that it depends on besides our own source."""
    source = source_key(function.__module__)
    return CodeCache(f"{function.__module__}.{function.__qualname__} {source}") if source else NullCache()


class CodeCache(NullCache):  # type: ignore[misc]
    """The cache of one function. `identity` must change whenever its source, or any that it inlines, does.

    numba's own cache needs a source file, watches that file alone, and passes its errors on (numba issues 4032
    and 10434).
    """

    def __init__(self, identity: str) -> None:
        self.identity = identity

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba would first load all that it needs to compile, which takes longer than the rest of many a run."""
        with suppress(Exception):
            return CompileResult._rebuild(context, *fetch(self._key(context)))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            keep(self._key(result.target_context), result._reduce())

    def _key(self, context: Any) -> object:
        return self.identity, (sys.version, numba.__version__, llvmlite.__version__, context.codegen().magic_tuple())
