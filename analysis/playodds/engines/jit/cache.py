"""Keep machine code, learned players and censuses on disk. A missing, read-only or damaged cache only costs time."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from playodds.support import disk
from playodds.support.sources import fingerprint

T = TypeVar("T")
MOST_FILES = 1500
_SUFFIX = ".code"
_BORROWED_FROM = (
    "engines/graph/graph.py",
    "engines/graph/policy_table.py",
    "engines/explore/odometer.py",
    "engines/simulate/random_play.py",
    "engines/simulate/rollouts.py",
    "model/scripts/referee.py",
    "model/scripts/spelling.py",
    "model/scripts/state.py",
    "model/sides.py",
    "model/weights.py",
    "support/census.py",
    "support/kernels.py",
)


def folder() -> Path:
    return disk.cache_folder() / "scripts"


def remembered(key: object, work: Callable[[], T]) -> T:
    """The result of some work, which must depend on nothing but the key and our own source."""
    if (known := recalled(key)) is None:
        known = work()
        if source := source_key(__name__):
            keep((source, key), known)
    return cast(T, known)


def recalled(key: object) -> Any:
    """What `remembered` has kept, or None."""
    return fetch((source_key(__name__), key))


def fetch(key: object) -> Any:
    """What was kept under a key, or None."""
    return disk.read(_path(key))


def keep(key: object, value: object) -> None:
    with suppress(OSError):
        disk.write(_path(key), pickle.dumps(value))
        _forget_the_oldest(folder())


def _path(key: object) -> Path:
    return folder() / (hashlib.sha256(repr(key).encode()).hexdigest() + _SUFFIX)


@cache
def source_key(module: str) -> str | None:
    """Once for each module, since some are imported late. Compiled code also holds some limits from elsewhere."""
    here = Path(__file__).parent
    return fingerprint([*here.rglob("*.py"), *(here.parents[1] / name for name in _BORROWED_FROM)])


def _forget_the_oldest(place: Path) -> None:
    files = list(place.glob("[0-9a-f]" * 64 + _SUFFIX))  # only ours
    if len(files) > MOST_FILES:
        for path in sorted(files, key=lambda path: path.stat().st_mtime)[: len(files) // 3]:
            path.unlink(missing_ok=True)
