"""Seeds that tell their holder nothing about the luck, since the true seed takes a key that stays on this machine."""

import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from playodds.support.errors import InputError
from playodds.support.messages import Message

NO_KEY = Message(
    "To keep this game's secrets, playodds needs a key in {folder}, and cannot keep one there: {error}. "
    "Set PLAYODDS_STATE_DIR to a folder that you may write to."
)


def true_seed(sealed: str) -> int:
    return int.from_bytes(hmac.digest(_key(), sealed.encode(errors="replace"), "sha256")[:8])


def _key() -> bytes:
    """It is made on first use and outlasts the process, so that a game can be taken up again."""
    folder = Path(os.environ.get("PLAYODDS_STATE_DIR") or platformdirs.user_state_dir("playodds"))
    try:
        if not (file := folder / "key").exists():
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=folder, buffering=0) as new, suppress(FileExistsError):
                new.write(secrets.token_bytes(32))
                os.link(new.name, file)  # of two processes, the first wins, and neither reads half a key
        return file.read_bytes()
    except OSError as error:
        raise InputError(NO_KEY(folder=folder, error=error.strerror)) from None
