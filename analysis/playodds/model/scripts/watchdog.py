"""Notice a call of `play` that goes on and on, in whichever thread it runs.

A thread of its own looks at the others' stacks now and then, so a call need not note when it begins or ends. That
thread ends as soon as it finds no call.
"""

import ctypes
import os
import threading
import time
from collections.abc import Callable
from contextvars import copy_context
from types import CodeType, FrameType

from playodds.support.collection import running_frames

SECONDS_BETWEEN_LOOKS = 0.25
LOOKS_UNTIL_OVERDUE = 16
on_duty = threading.Lock()

Judge = Callable[[FrameType, FrameType, bool], bool]
"""Given a call's frame, the frame that is running within it, and whether it has just become overdue: is it to end?"""


class Interrupt(BaseException):
    """Raised inside a call that is to end. It is no Exception, so that the script does not catch it."""


def watch(call: CodeType, judge: Judge) -> None:
    """Look after all calls of this function, for as long as there are any."""
    if on_duty.acquire(blocking=False):
        in_this_language = copy_context().run
        threading.Thread(
            target=in_this_language, args=(_keep_watch, call, judge), name="playodds watchdog", daemon=True
        ).start()


def _keep_watch(call: CodeType, judge: Judge) -> None:
    looks: dict[FrameType, int] = {}
    while True:
        time.sleep(SECONDS_BETWEEN_LOOKS)
        on_duty.release()  # before looking, so that a call which begins just now is missed by nobody
        calls = _calls(call)
        if not calls or not on_duty.acquire(blocking=False):
            return
        looks = {frame: looks.get(frame, 0) + 1 for frame, _ in calls.values()}
        try:
            for thread, (frame, running) in calls.items():
                if looks[frame] > 1 and judge(frame, running, looks[frame] == LOOKS_UNTIL_OVERDUE):
                    _interrupt(thread, frame)
        except BaseException:
            on_duty.release()  # or no later call would be watched
            raise


def _interrupt(thread: int, frame: FrameType) -> None:
    if _calls(frame.f_code).get(thread, [None])[0] is frame:  # judging may have taken a while
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Interrupt))


def _calls(call: CodeType) -> dict[int, tuple[FrameType, FrameType]]:
    """By thread: the frame of its innermost call, and the frame that is running."""
    found = {}
    for thread, running in running_frames().items():
        frame: FrameType | None = running
        while frame and frame.f_code is not call:
            frame = frame.f_back
        if frame:
            found[thread] = frame, running
    return found


def _go_off_duty() -> None:
    global on_duty
    on_duty = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_go_off_duty)  # threads do not survive a fork
