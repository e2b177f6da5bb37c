"""What every command and public function is run in: a time limit, a sign of life, and a label if it was cut short."""

import math
import sys
import warnings
from collections.abc import Callable
from copy import copy
from typing import TypeVar

from playodds.results.result import Result
from playodds.support import clock, progress, values
from playodds.support.messages import Message

T = TypeVar("T")

OUT_OF_TIME = Message("Cut short by the time limit: this is the best answer that it allowed.")
INTERRUPTED = Message("Cut short by Ctrl-C: this is what was known by then.")


def in_time(seconds: object, work: Callable[[], T]) -> T:
    """After Ctrl-C this prints what is known, and then raises KeyboardInterrupt as usual."""
    with clock.limit(checked_seconds(seconds)) as call:
        with progress.shown():
            answer = labelled(work())
        if call.is_interrupted and len(call.shares) == 1:
            print(answer, file=sys.stderr)
        return answer


def checked_seconds(seconds: object) -> float:
    """Of those that a user gave, a tenth is kept for starting and summing up."""
    return math.inf if seconds is None else 0.9 * float(values.amount("seconds", seconds))


def labelled(answer: T) -> T:
    """If the work so far was cut short, a `Result` says so itself. Anything else comes with a warning."""
    if not (cut_short := why_cut_short()):
        return answer
    if isinstance(answer, Result):
        answer = copy(answer)
        vars(answer)["cut_short"] = cut_short
    elif len(clock.current().shares) == 1:
        warnings.warn(cut_short, stacklevel=4)
    return answer


def why_cut_short() -> str | None:
    call = clock.current()
    return INTERRUPTED() if call.is_interrupted else OUT_OF_TIME() if call.is_cut_short else None
