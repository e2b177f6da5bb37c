"""Import matplotlib on machines where a plain import fails or complains."""

import logging
import os
import sys
import threading
from contextlib import suppress

_importing = threading.Lock()


def load_matplotlib() -> None:
    """A notebook hands MPLBACKEND to every program that it starts, even to one that lacks that backend. And with a
    read-only home folder matplotlib works as well, but says at length that it has no cache."""
    with _importing:
        if "matplotlib" in sys.modules:
            return
        backend, log = os.environ.pop("MPLBACKEND", None), logging.getLogger("matplotlib")
        log.disabled, was_disabled = True, log.disabled
        try:
            import matplotlib.font_manager
        finally:
            log.disabled = was_disabled
            if backend is not None:
                os.environ["MPLBACKEND"] = backend
        if backend:
            with suppress(ValueError):
                matplotlib.rcParams["backend"] = backend
