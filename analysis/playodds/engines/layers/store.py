"""Keep the finished parts of a long solve on disk. A file that is missing, damaged or stale only costs time."""

import hashlib
import os
import pickle
import shutil
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from playodds.support import clock, disk
from playodds.support.budget import GB
from playodds.support.sources import fingerprint

T = TypeVar("T")

WORTH_KEEPING = 60  # seconds
MOST_BYTES = 12 * GB  # for all games together
SOLVED, UNFIT = "solved", "unfit"  # the names of the last part, or of the only one
_SUFFIX, _DIGITS = ".layers", 32
_DIGEST = "[0-9a-f]" * _DIGITS  # as a pattern
_LEFT_FREE = 2 * GB


@cache
def _source() -> str | None:
    package, parts = Path(__file__).parents[2], ("engines", "model", "results", "support")
    return fingerprint(path for part in parts for path in (package / part).rglob("*.py"))


def folder() -> Path:
    return disk.cache_folder() / "layers"


def has_solved(game: object) -> bool:
    """A quick look: whether any setup of a game of this name is there."""
    with suppress(OSError):
        return any(folder().glob(f"{_digest(type(game).__name__)}-*/{SOLVED}{_SUFFIX}"))
    return False


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:_DIGITS]


def _files_in(game: Path) -> list[Path]:
    """Only ours: the cache may lie among a user's files."""
    return [] if game.is_symlink() else list(game.glob(f"*{_SUFFIX}"))


def _forget(game: Path) -> None:
    for path in _files_in(game):
        with suppress(OSError):
            path.unlink()
    with suppress(OSError):
        game.rmdir()


class Store:
    """`identity` has all that the parts depend on, besides our source and numpy. Without one, nothing is kept.

    Threads may share it.
    """

    def __init__(self, game: object, identity: object) -> None:
        self._source = identity is not None and _source()
        self._folder = folder() / f"{_digest(type(game).__name__)}-{_digest((identity, self._source, np.__version__))}"
        self._began, self._waiting, self._lock = clock.now(), dict[str, Any](), threading.Lock()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_waiting": {}, "_lock": nullcontext()}

    def __contains__(self, name: str) -> bool:
        return os.path.exists(self._path(name))

    @property
    def has_parts(self) -> bool:
        return os.path.exists(self._folder)

    def get(self, name: str) -> Any:
        """None if it is not there, or damaged. Then it goes, so that the next run does not count on it."""
        if not self._source or name not in self:
            return None
        if (found := disk.read(self._path(name))) is None:
            with suppress(OSError):
                self._path(name).unlink()
        return found

    def kept(self, name: str, work: Callable[[], T]) -> T:
        """What was kept under the name, or else the result of the work. Nothing is written in the first minute."""
        if (found := self.get(name)) is not None:
            return found
        found = work()
        with self._lock:
            self._waiting[name] = found
            if clock.now() - self._began >= WORTH_KEEPING or self.has_parts:
                while self._waiting:
                    self._write(*self._waiting.popitem())
        return found

    def give_up(self) -> None:
        """Forget the parts, and note that this game needs its whole graph."""
        self._waiting.clear()
        with suppress(OSError):
            _forget(self._folder)
        self._write(UNFIT, True)

    def _path(self, name: str) -> Path:
        return self._folder / (name + _SUFFIX)

    def _write(self, name: str, value: object) -> None:
        with suppress(OSError):
            if self._source and self._make_room(len(content := pickle.dumps(value, pickle.HIGHEST_PROTOCOL))):
                disk.write(self._path(name), content)

    def _make_room(self, needed: int) -> bool:
        """Other games go, those first that were written longest ago."""
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        games = sorted(folder().glob(f"{_DIGEST}-{_DIGEST}"), key=lambda game: game.stat().st_mtime)
        sizes = {game: sum(path.stat().st_size for path in _files_in(game)) for game in games}
        if sizes.get(self._folder, 0) + needed > MOST_BYTES:
            return False
        for game in games:
            if game != self._folder and sum(sizes.values()) + needed > MOST_BYTES:
                _forget(game)
                del sizes[game]
        return shutil.disk_usage(folder()).free > needed + _LEFT_FREE
