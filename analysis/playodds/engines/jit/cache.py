"""Keep machine code and learned players on disk. A cache that is missing, read-only or damaged only costs time."""

import hashlib
import os
import pickle
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite  # type: ignore[import-untyped,unused-ignore]
import numba
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from playodds.support.sources import fingerprint

MOST_FILES = 1500
_SUFFIX = ".code"
_BORROWED_FROM = (
    "engines/graph/graph.py",
    "engines/graph/policy_table.py",
    "engines/explore/odometer.py",
    "engines/simulate/scripts.py",
    "model/scripts/referee.py",
    "model/scripts/spelling.py",
    "model/scripts/state.py",
    "model/sides.py",
    "model/weights.py",
)
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("playodds")) / "scripts"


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
        context.refresh()
        with suppress(Exception):
            return CompileResult._rebuild(context, *fetch(self._key(context)))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            keep(self._key(result.target_context), result._reduce())

    def _key(self, context: Any) -> object:
        return self.identity, (sys.version, numba.__version__, llvmlite.__version__, context.codegen().magic_tuple())


def fetch(key: object) -> Any:
    """What was kept under a key, or None."""
    with suppress(Exception):
        path = _path(key)
        if hasattr(os, "getuid") and path.stat().st_uid not in (0, os.getuid()):
            return None  # loading it would run somebody else's code
        content = path.read_bytes()
        checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum == _checksum(path, code):
            with suppress(OSError):
                path.touch()
            return pickle.loads(code)
    return None


def keep(key: object, value: object) -> None:
    with suppress(OSError):
        path, code = _path(key), pickle.dumps(value)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(_SUFFIX, dir=path.parent)
        try:
            with open(handle, "wb") as file:
                file.write(_checksum(path, code) + code)
            os.replace(draft, path)  # so that no other process sees half a file
        finally:
            Path(draft).unlink(missing_ok=True)
        _forget_the_oldest(path.parent)


def _path(key: object) -> Path:
    return folder() / (hashlib.sha256(repr(key).encode()).hexdigest() + _SUFFIX)


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


@cache
def source_key(module: str) -> str | None:
    """Once for each module, since some are imported late. Compiled code also holds some limits from elsewhere."""
    here = Path(__file__).parent
    return fingerprint([*here.rglob("*.py"), *(here.parents[1] / name for name in _BORROWED_FROM)])


def _forget_the_oldest(place: Path) -> None:
    files = list(place.glob(f"*{_SUFFIX}"))
    if len(files) > MOST_FILES:
        for path in sorted(files, key=lambda path: path.stat().st_mtime)[: len(files) // 3]:
            path.unlink(missing_ok=True)
