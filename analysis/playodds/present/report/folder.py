"""Write a report's files: all or none, and never over a file that playodds did not write."""

import hashlib
import json
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from playodds.support.errors import InputError

# Lists each file that was written with its checksum, so that one edited since counts as the user's.
MANIFEST = ".playodds-report.json"


def require_writable(folder: Path, names: Iterable[str]) -> None:
    """Fail before the long work, where that can be foreseen."""
    with _explained(folder):
        existing = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        tempfile.TemporaryFile(dir=existing).close()
        _require_ours(folder, names, _own_files(folder))


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    manifest = {name: _checksum(content) for name, content in sorted(files.items())}
    files = {**files, MANIFEST: json.dumps(manifest, indent=1).encode()}
    with _explained(folder), _uninterrupted():
        own = _own_files(folder)
        _require_ours(folder, manifest, own)
        folder.mkdir(parents=True, exist_ok=True)
        staging = Path(tempfile.mkdtemp(prefix=".playodds-", dir=folder))
        try:
            for name, content in files.items():
                with (staging / name).open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())  # some file systems report a full disk only now
            _swap(folder, staging, [name for name in (*own, MANIFEST) if (folder / name).exists()], list(files))
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def write_new(name: str, content: bytes) -> None:
    path = Path(name).expanduser()
    if os.path.lexists(path):
        raise InputError(f"{name} exists already, and may hold your flights. Give the name of a new file.")
    with _explained(path), _uninterrupted(), path.open("xb", buffering=0) as file:
        try:
            if file.write(content) != len(content):
                raise OSError("the disk is full")
        except OSError:
            path.unlink()
            raise


def _swap(folder: Path, staging: Path, old: list[str], new: list[str]) -> None:
    moves = [(folder / name, staging / f"old-{name}") for name in old] + [
        (staging / name, folder / name) for name in new
    ]
    done = []
    try:
        for source, target in moves:
            os.replace(source, target)
            done.append((target, source))
    except BaseException:
        for source, target in reversed(done):
            os.replace(source, target)
        raise


def _own_files(folder: Path) -> list[str]:
    """The files of an earlier report that are still as it wrote them."""
    listed = {}
    with suppress(FileNotFoundError, ValueError):
        listed = json.loads((folder / MANIFEST).read_bytes())
    if not isinstance(listed, dict) or not listed:
        return []
    files = (
        path for path in sorted(folder.iterdir()) if path.name in listed and path.is_file() and not path.is_symlink()
    )
    return [path.name for path in files if _checksum(path.read_bytes()) == listed[path.name]]


def _require_ours(folder: Path, names: Iterable[str], own: list[str]) -> None:
    for name in names:
        if os.path.lexists(folder / name) and name not in own:
            raise InputError(
                f"{folder / name} was not written by playodds, or has been changed since, so it is left alone. "
                "Move it away, or give another folder with --out."
            )


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"{path} cannot be written: {error.strerror or error}. Give --out a place that can be written."
        ) from None


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C and its kin back for the moment that writing takes."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    kinds = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {kind: signal.signal(kind, lambda number, _: held.append(number)) for kind in kinds}
    try:
        yield
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)
        for number in held:
            signal.raise_signal(number)
