"""The files of our cache. Each holds a pickled value behind a checksum, and is written whole or not at all."""

import hashlib
import os
import pickle
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def cache_folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("playodds"))


def read(path: Path) -> Any:
    """None if it is missing or damaged."""
    with suppress(Exception):
        if hasattr(os, "getuid") and path.stat().st_uid not in (0, os.getuid()):
            return None  # loading it would run somebody else's code
        content = memoryview(path.read_bytes())
        if content[:_CHECKSUM_BYTES] == _checksum(path, content[_CHECKSUM_BYTES:]):
            with suppress(OSError):
                path.touch()
            return pickle.loads(content[_CHECKSUM_BYTES:])
    return None


def write(path: Path, pickled: bytes) -> None:
    """Raises OSError."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(path.suffix, dir=path.parent)
    try:
        with open(handle, "wb") as file:
            file.writelines([_checksum(path, pickled), pickled])
        os.replace(draft, path)  # so that no other process sees half a file
    finally:
        Path(draft).unlink(missing_ok=True)


def _checksum(path: Path, pickled: bytes | memoryview) -> bytes:
    digest = hashlib.sha256(path.name.encode())
    digest.update(pickled)
    return digest.digest()
