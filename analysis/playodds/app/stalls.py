"""Show the designer where their code is stuck, be it in `play`, in `setup`, in a helper or on import."""

import ast
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from types import FrameType

from playodds.app import messages as say
from playodds.app.problems import excerpt, nodes_in
from playodds.app.shelf import Source
from playodds.files.game_modules import is_users
from playodds.present.controls import Event
from playodds.support.collection import running_frames
from playodds.support.errors import Place

SECONDS_BETWEEN_LOOKS = 0.1
LOOKS_UNTIL_STALLED = 30


@contextmanager
def watched(source: Source, send: Callable[[Event], None]) -> Iterator[None]:
    """The job goes on after a stall, since the call may only be slow."""
    is_over = threading.Event()

    def watch() -> None:
        lines: dict[FrameType, list[int]] = {}
        while source.file and not is_over.wait(SECONDS_BETWEEN_LOOKS):
            stacks = map(traceback.walk_stack, running_frames().values())
            lines = {own: [*lines.get(own, ()), at] for stack in stacks for own, at in stack if at and is_users(own)}
            if any(len(seen) == LOOKS_UNTIL_STALLED for seen in lines.values()):
                innermost = next(own for own, seen in lines.items() if 2 * len(seen) > LOOKS_UNTIL_STALLED)
                place = _loop_around(innermost.f_code.co_filename, lines[innermost][-LOOKS_UNTIL_STALLED // 2 :])
                send({"type": "stall", "text": say.LOOK_FOR_A_LOOP()} | excerpt(place, source, say.STALLED))

    (watcher := threading.Thread(target=copy_context().run, args=(watch,), daemon=True)).start()
    try:
        yield
    finally:
        is_over.set()
        watcher.join()


def _loop_around(file: str, lines: list[int]) -> Place:
    """The innermost `while` that holds all the lines, or else the first of them."""
    loops = nodes_in(file, ast.While)
    heads = [own.lineno for own in loops if own.lineno <= min(lines) and max(lines) <= (own.end_lineno or 0)]
    return Place(file, max(heads, default=min(lines)))
