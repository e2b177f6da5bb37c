"""Prove that a `while` loop never ends: it comes round to its head with everything as it was.

No time limit could tell such a loop from a slow one.
"""

import dis
import io
import linecache
import math
import pickle
import sys
import time
from collections.abc import Callable, Sequence
from types import FrameType, FunctionType, ModuleType
from typing import Any

from playodds.model.scripts.mistakes import place
from playodds.support.collection import seldom_collected
from playodds.support.errors import Place

_SECONDS = 0.5
_PURE_MODULES = {"builtins", "math", "itertools", "collections", "numpy", "_abc", "_bisect", "_heapq", "_operator"}


class Verdict(BaseException):
    """Ends the run: with the place of the loop, or with nothing if there can be no proof."""


def endless_loop(run: Callable[[], object], outside: Callable[[], object], fixed: Sequence[object]) -> Place | None:
    """The place of a loop that `run` never leaves, if that can soon be shown.

    `outside` gives all that a loop may depend on besides its function's variables. Of the `fixed` objects, only
    their identity counts.
    """
    deadline = time.thread_time() + _SECONDS

    def follow(*_: object) -> Any:
        """Within one call of one function, by Brent's method."""
        head, landmark, rounds = math.inf, b"", 0

        def step(frame: FrameType, event: str, _: object) -> Any:
            nonlocal head, landmark, rounds
            if event != "line":
                return step
            if time.thread_time() > deadline:
                raise Verdict
            file, line = frame.f_code.co_filename, frame.f_lineno
            if line < head:  # perhaps a `for` around the loop, whose progress no variable shows
                head = math.inf
            in_comprehension = frame.f_code.co_code[frame.f_lasti] == dis.opmap["FOR_ITER"]  # of a condition
            if not in_comprehension and linecache.getline(file, line).lstrip().startswith(("while ", "while(")):
                now = _snapshot((frame.f_lasti, dict(frame.f_locals), outside()), fixed)
                if line == head and now == landmark:
                    raise Verdict(place(file, line))
                rounds += 1
                if line < head or rounds & rounds - 1 == 0:
                    head, landmark = line, now
            return step

        return step

    # Python ignores a Verdict where it collects garbage or closes a generator, and would then run on untraced.
    with seldom_collected():
        sys.setprofile(_require_purity)
        sys.settrace(follow)
        try:
            run()
        except (Verdict, Exception) as end:  # such as a variable that cannot be pickled
            return end.args[0] if isinstance(end, Verdict) and end.args else None
        finally:
            sys.settrace(None)
            sys.setprofile(None)
    return None


def _require_purity(frame: FrameType, event: str, function: Any) -> None:
    """A loop may be waiting for the clock or a file."""
    if event == "c_call" and frame.f_code is not endless_loop.__code__:
        owner = function.__self__
        kind = owner if isinstance(owner, type) else type(owner)
        module = owner.__name__ if isinstance(owner, ModuleType) else kind.__module__
        if module not in _PURE_MODULES or function in (print, input):
            raise Verdict


def _snapshot(value: object, fixed: Sequence[object]) -> bytes:
    class Pickler(pickle.Pickler):
        def persistent_id(self, part: object) -> object:
            if isinstance(part, FunctionType):
                return id(part.__code__), [cell.cell_contents for cell in part.__closure__ or ()]
            return id(part) if isinstance(part, type | ModuleType) or any(part is each for each in fixed) else None

    file = io.BytesIO()
    Pickler(file).dump(value)
    return file.getvalue()
