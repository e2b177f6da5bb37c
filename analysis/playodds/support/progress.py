"""What a user sees of long work, on stderr. Work only says what it is and how far it has come; a thread tells the user.

A forecast goes by the speed that the work has lately had, so it holds on any machine.
"""

import math
import os
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from playodds.support import clock
from playodds.support.errors import InputError, duration
from playodds.support.messages import Message, grouped

T = TypeVar("T")

# If set: it is called in place of `bar`, for a front end that shows progress in its own way.
Bar = Callable[[str, float | None], AbstractContextManager[Callable[[float], object]]]
listener: ContextVar[Bar | None] = ContextVar("listener", default=None)

_SECONDS_BETWEEN_LOOKS, _QUIET_SECONDS, _SECONDS_BETWEEN_LINES = 0.25, 2.5, 4
_SECONDS_TO_MEASURE, _WORTH_A_FORECAST, _SECONDS_BEFORE_A_ROUGH_ANSWER = 1.5, 3, 5

WORKING, COMPILING = Message("Working"), Message("Compiling")
PERCENT_DONE = Message("{work} ({percent}%)")
TO_GO = Message("{work} ({percent}%, about {duration} to go)")
TO_STOP = Message("Ctrl-C stops with what is known so far.")
STOPPING = Message("Stopping. Ctrl-C again quits at once.")


@dataclass(eq=False)
class Work:
    label: str
    total: float | None = None
    done: float = 0
    under_way: dict[int, float] = field(default_factory=dict)
    """By thread, what it has done of a step that is not over."""
    _seen: list[tuple[float, float]] = field(default_factory=list)
    """When the amount was seen to grow, and to what."""

    def look(self) -> None:
        amount = self.done + sum(self.under_way.copy().values())
        if not self._seen or amount > self._seen[-1][1]:
            self._seen.append((clock.now(), amount))

    def speeds_up(self) -> None:
        self._seen = self._seen[-1:]

    def seconds_left(self) -> float | None:
        """By the later half of what has been seen."""
        if not self.total or self._seen[-1][0] - self._seen[0][0] < _SECONDS_TO_MEASURE:
            return None
        (earlier, before), (_, amount) = self._seen[(len(self._seen) - 1) // 2], self._seen[-1]
        return (self.total - amount) * (clock.now() - earlier) / (amount - before)

    def text(self, most_seconds: float) -> str:
        amount, seconds = self._seen[-1][1], self.seconds_left()
        if not self.total or amount >= self.total:
            return f"{self.label} ({grouped(int(amount))})" if amount and not self.total else self.label
        percent = int(100 * amount / self.total)
        if seconds is None or min(seconds, most_seconds) < _WORTH_A_FORECAST:
            return PERCENT_DONE(work=self.label, percent=percent)
        return TO_GO(work=self.label, percent=percent, duration=duration(min(seconds, most_seconds)))


class Heartbeat:
    """In a terminal and in Jupyter it rewrites one line, and removes it in the end. A log gets a line at a time."""

    def __init__(self) -> None:
        self.works: list[Work] = []
        """Each lies within the one before."""
        self.rough_answer: Callable[[], str] | None = None
        self._began, self._next, self._seconds = time.monotonic(), _QUIET_SECONDS, 0.0
        self._is_in_jupyter = type(sys.stderr).__module__.startswith("ipykernel")
        self._is_in_place = self._is_in_jupyter or bool(sys.stderr and sys.stderr.isatty())
        self._display: Any = None
        self._has_spoken, self._note = False, ""

    def keep_beating(self, is_over: threading.Event) -> None:
        with suppress(OSError):  # nobody reads any more
            while not is_over.wait(_SECONDS_BETWEEN_LOOKS):
                self.beat()
            if self._has_spoken and self._is_in_place:
                self._show("")

    def beat(self) -> None:
        works, seconds = self.works.copy(), time.monotonic() - self._began
        self._seconds = seconds
        for work in works:
            work.look()
            if clock.compiler.depth:
                work.speeds_up()
        if seconds >= self._next:
            self._show(f"playodds [{seconds // 60:.0f}:{int(seconds % 60):02}] {self._status(works)}")
            self._has_spoken, self._next = True, 0 if self._is_in_place else seconds + _SECONDS_BETWEEN_LINES

    def advance(self, work: Work, amount: float) -> None:
        """The working thread calls this between two steps, where it can spare a moment for the rough answer.

        Work of known size has a forecast instead. It may be learning, for which the rough answer would wait for ever.
        """
        work.done += amount
        is_due = not work.total and self._seconds > _SECONDS_BEFORE_A_ROUGH_ANSWER
        if self.rough_answer and not self._note and is_due:
            with hidden(), suppress(InputError, OSError):
                answer, self.rough_answer = self.rough_answer, None
                self._note = answer()
                if not self._is_in_jupyter:
                    print(f"playodds: {self._note}", file=sys.stderr, flush=True)

    def _status(self, works: list[Work]) -> str:
        if (call := clock.current()).is_interrupted:
            return STOPPING()
        parts = [work.text(call.deadline - clock.now()) for work in works[:1] + works[1:][-1:]]
        status = ": ".join(parts + [COMPILING()] * bool(clock.compiler.depth)) or WORKING()
        if self._is_in_jupyter:
            return f"{status}\n{self._note}".strip()
        return f"{status}. {TO_STOP()}" if self._is_in_place or not self._has_spoken else status

    def _show(self, line: str) -> None:
        if self._is_in_jupyter:
            from IPython.display import display

            data = {"text/plain": line} if line else {"text/html": ""}
            self._display = self._display or display(data, raw=True, display_id=True)
            self._display.update(data, raw=True)
        elif self._is_in_place:
            width = shutil.get_terminal_size().columns - 1
            print(f"{line:{width}.{width}}", end="\r", file=sys.stderr, flush=True)
        else:
            print(line, file=sys.stderr, flush=True)


_heartbeat: ContextVar[Heartbeat | None] = ContextVar("heartbeat", default=None)


@contextmanager
def shown() -> Iterator[Heartbeat]:
    """Keep a heartbeat going, unless there is one."""
    if going := _heartbeat.get():
        yield going
        return
    heartbeat, is_over = Heartbeat(), threading.Event()
    with ExitStack() as stack:
        stack.callback(_heartbeat.reset, _heartbeat.set(heartbeat))
        if sys.stderr and not listener.get() and not os.environ.get("PLAYODDS_QUIET"):
            thread = threading.Thread(target=copy_context().run, args=(heartbeat.keep_beating, is_over), daemon=True)
            thread.start()
            stack.callback(thread.join)
            stack.callback(is_over.set)
        yield heartbeat


@contextmanager
def bar(label: str, total: float | None = None) -> Iterator[Callable[[float], object]]:
    """Yield a function that takes the amount of work just done. Units of equal cost make the forecast right."""
    if own_bar := listener.get():
        with own_bar(label, total) as advance:
            yield advance
        return
    with shown() as heartbeat:
        heartbeat.works.append(work := Work(label, total))
        try:
            yield partial(heartbeat.advance, work)
        finally:
            heartbeat.works.remove(work)


def under_way(amount: float) -> None:
    """This thread has done so much of a long step of the innermost work. 0 when that step is over."""
    for work in heartbeat.works[-1:] if (heartbeat := _heartbeat.get()) else ():
        work.under_way[threading.get_ident()] = amount


@contextmanager
def meanwhile(rough_answer: Callable[[], str]) -> Iterator[None]:
    """For work of unknown size, without a time limit or a larger work: if it takes long, the user gets this first."""
    with shown() as heartbeat:
        heartbeat.rough_answer = None if heartbeat.works or math.isfinite(clock.left()) else rough_answer
        try:
            yield
        finally:
            heartbeat.rough_answer = None


@contextmanager
def in_its_place() -> Iterator[None]:
    """For work that may replace the innermost one, which is not shown meanwhile."""
    with shown() as heartbeat:
        heartbeat.works, innermost = heartbeat.works[:-1], heartbeat.works[-1:]
        try:
            yield
        finally:
            heartbeat.works += innermost


@contextmanager
def hidden() -> Iterator[None]:
    """For the many small parts of work that has a bar of its own."""
    unheard, listening = _heartbeat.set(Heartbeat()), listener.set(None)
    try:
        yield
    finally:
        _heartbeat.reset(unheard)
        listener.reset(listening)


def steps(items: Iterable[T], label: str) -> Iterator[T]:
    with bar(label, len(items) if isinstance(items, Sized) else None) as advance:
        for item in items:
            yield item
            advance(1)
