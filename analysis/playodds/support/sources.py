"""A key for caches of machine code, which is that of the source as it was imported."""

import hashlib
import time
from collections.abc import Iterable
from pathlib import Path

from playodds import support


def fingerprint(files: Iterable[Path]) -> str | None:
    """A hash of these files. Ask while the module that needs it is being imported.

    None if any has changed since playodds was first imported, as in an upgrade under a running notebook. The code in
    memory may then be a mix of two versions, and must be neither saved nor served.
    """
    digest = hashlib.sha256()
    try:
        for path in sorted(files):
            digest.update(path.read_bytes())
            stamps = path.stat()
            # An installer may keep a file's old mtime, and an archive may bring one that lies in the future.
            if any(support.IMPORTED_AT < stamp <= time.time() for stamp in (stamps.st_mtime, stamps.st_ctime)):
                return None
    except OSError:
        return None
    return digest.hexdigest()
