"""Imported once by the process from which workers are forked, so that a new worker is ready at once."""

import gc
import os
import pkgutil
import signal
from importlib import import_module

signal.signal(signal.SIGINT, signal.SIG_IGN)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads do not survive a fork, and the workers share the cores


def _import_solvers() -> None:
    import playodds

    for module in pkgutil.walk_packages(playodds.__path__, "playodds."):
        if {"engines", "exact", "simulator", "tasks", "worker"} & set(module.name.split(".")):
            import_module(module.name)


def _start_numba() -> None:
    """Its first use takes half a second, even to load a kernel from the cache."""
    import numba

    numba.njit(lambda: 0)()


_import_solvers()
_start_numba()
gc.freeze()  # or each worker's collector would walk all these objects, and so copy their pages
