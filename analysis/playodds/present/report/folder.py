"""Write a report's files: all or none, and never over a file that playodds did not write."""

import hashlib
import json
import os
import secrets
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from playodds.support.errors import InputError
from playodds.support.messages import Message

# Lists each file that was written with its checksum, so that one edited since counts as the user's.
MANIFEST = ".playodds-report.json"
LOCK = ".playodds-lock"
_STAGING, _MEANWHILE = ".playodds-staging", ".playodds-meanwhile.json"
_SECONDS_TO_WAIT = 60

UNWRITABLE = Message("{path} cannot be written: {cause}. Give --out a place that can be written.")


def require_writable(folder: Path, names: Iterable[str]) -> None:
    """Fail before the long work, where that can be foreseen."""
    with _explained(folder):
        existing = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        # Not tempfile: on Windows it tries 2³¹ names in a folder that denies writing (cpython issue 66305).
        trial = existing / f".playodds-{secrets.token_hex(8)}"
        with _uninterrupted():
            trial.mkdir()
            trial.rmdir()
        if existing == folder:
            with _locked(folder):
                _require_ours(folder, names, _own_files(folder))


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replace the folder's report. If the process is killed meanwhile, the next report clears up after it."""
    checksums = {name: _checksum(content) for name, content in sorted(files.items())}
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder), _uninterrupted():
            own = _own_files(folder)
            _require_ours(folder, checksums, own)
            # While files are swapped, the manifest owns both the old ones and the new.
            either = {name: [own.get(name), checksums.get(name)] for name in own | checksums}
            manifests = {_MEANWHILE: json.dumps(either).encode(), MANIFEST: json.dumps(checksums, indent=1).encode()}
            staging = folder / _STAGING
            shutil.rmtree(staging, ignore_errors=True)
            staging.mkdir()
            try:
                if (folder / MANIFEST).exists():
                    manifests[f"old-{MANIFEST}"] = (folder / MANIFEST).read_bytes()
                for name, content in {**files, **manifests}.items():
                    with (staging / name).open("wb") as file:
                        file.write(content)
                        file.flush()
                        os.fsync(file.fileno())  # some file systems report a full disk only now
                _swap(folder, staging, list(own), list(files))
            finally:
                shutil.rmtree(staging, ignore_errors=True)


def write_new(name: str, content: bytes) -> None:
    path = Path(name).expanduser()
    if os.path.lexists(path):
        raise InputError(f"{name} exists already, and may hold your flights. Give the name of a new file.")
    with _explained(path), _uninterrupted():
        file = path.open("xb")
        try:
            with file:
                file.write(content)
        except OSError:
            path.unlink()  # Windows allows it only once the file is closed
            raise


def _swap(folder: Path, staging: Path, old: list[str], new: list[str]) -> None:
    """All old files leave before a new one comes, so that two reports never mix."""
    moves = [(folder / name, staging / f"old-{name}") for name in old]
    moves += [(staging / name, folder / name) for name in new]
    os.replace(staging / _MEANWHILE, folder / MANIFEST)
    done = []
    try:
        for source, target in moves:
            os.replace(source, target)
            done.append((target, source))
        os.replace(staging / MANIFEST, folder / MANIFEST)
    except BaseException:
        for source, target in reversed(done):
            os.replace(source, target)
        if (staging / f"old-{MANIFEST}").exists():
            os.replace(staging / f"old-{MANIFEST}", folder / MANIFEST)
        else:
            (folder / MANIFEST).unlink()
        raise


def _own_files(folder: Path) -> dict[str, str]:
    """The files of an earlier report that are still as it wrote them, with their checksums."""
    listed = {}
    with suppress(FileNotFoundError, ValueError):
        listed = json.loads((folder / MANIFEST).read_bytes())
    if not isinstance(listed, dict) or not listed:
        return {}
    files = (
        path for path in sorted(folder.iterdir()) if path.name in listed and path.is_file() and not path.is_symlink()
    )
    found = {path.name: _checksum(path.read_bytes()) for path in files}
    allowed = {name: entry if isinstance(entry, list) else [entry] for name, entry in listed.items()}
    return {name: checksum for name, checksum in found.items() if checksum in allowed[name]}


def _require_ours(folder: Path, names: Iterable[str], own: Mapping[str, str]) -> None:
    for name in names:
        if os.path.lexists(folder / name) and name not in own:
            raise InputError(
                f"{folder / name} was not written by playodds, or has been changed since, so it is left alone. "
                "Move it away, or give another folder with --out."
            )


def _locked(folder: Path) -> AbstractContextManager[object]:
    """Wait until no other report is writing to the folder. The system frees the lock of a process that is killed."""
    return FileLock(folder / LOCK, _SECONDS_TO_WAIT, mode=0o666)  # the file stays, and others may share the folder


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(UNWRITABLE(path=path, cause=error.strerror or error)) from None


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
