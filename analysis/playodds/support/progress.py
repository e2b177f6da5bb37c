"""What a user sees of long work, on stderr. Work only says what it is and how far it has come; a thread tells the user.

A forecast goes by the speed that the work has lately had, so it holds on any machine.
"""

import os
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from typing import Any, TypeVar

from playodds.support import clock
from playodds.support.errors import duration
from playodds.support.messages import Message, grouped

T = TypeVar("T")

# If set: it is called in place of `bar`, for a front end that shows progress in its own way.
Bar = Callable[[str, float | None], AbstractContextManager[Callable[[float], object]]]
listener: ContextVar[Bar | None] = ContextVar("listener", default=None)

_SECONDS_BETWEEN_LOOKS, _QUIET_SECONDS, _SECONDS_BETWEEN_LINES = 0.25, 2.5, 4
_SECONDS_TO_MEASURE, _WORTH_A_FORECAST = 1.5, 3

WORKING, COMPILING = Message("Working"), Message("Compiling")
PERCENT_DONE = Message("{work} ({percent}%)")
TO_GO = Message("{work} ({percent}%, about {duration} to go)")
TO_STOP = Message("Ctrl-C stops with what is known so far.")
STOPPING = Message("Stopping. Ctrl-C again quits at once.")


@dataclass
class Work:
    label: str
    total: float | None = None
    done: float = 0
    under_way: dict[int, float] = field(default_factory=dict)
    """By thread, what it has done of a step that is not over."""
    _seen: list[tuple[float, float]] = field(default_factory=list)
    """When the amount was seen to grow, and to what."""

    def advance(self, amount: float) -> None:
        self.done += amount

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
        (earlier, before), (last, amount) = self._seen[(len(self._seen) - 1) // 2], self._seen[-1]
        return (self.total - amount) * (last - earlier) / (amount - before) - (clock.now() - last)

    def text(self, most_seconds: float) -> str:
        amount, seconds = self._seen[-1][1], self.seconds_left()
        if not self.total or amount >= self.total:
            return f"{self.label} ({grouped(int(amount))})" if amount and not self.total else self.label
        percent = int(100 * amount / self.total)
        if seconds is None or min(seconds, most_seconds) < _WORTH_A_FORECAST:
            return PERCENT_DONE(work=self.label, percent=percent)
        return TO_GO(work=self.label, percent=percent, duration=duration(min(seconds, most_seconds)))


# The pieces of work that are going on, each within the one before.
_works: ContextVar[list[Work] | None] = ContextVar("works", default=None)


class Heartbeat:
    """In a terminal and in Jupyter it rewrites one line, and removes it in the end. A log gets a line at a time."""

    def __init__(self, works: list[Work]) -> None:
        self._works, self._began, self._next = works, time.monotonic(), _QUIET_SECONDS
        self._is_in_jupyter = "ipykernel" in sys.modules and type(sys.stderr).__module__.startswith("ipykernel")
        self._is_in_place = self._is_in_jupyter or sys.stderr.isatty()
        self._display: Any = None
        self._has_spoken = False

    def keep_beating(self, is_over: threading.Event) -> None:
        with suppress(OSError):  # nobody reads any more
            while not is_over.wait(_SECONDS_BETWEEN_LOOKS):
                self.beat()
            if self._has_spoken and self._is_in_place:
                self._show("")

    def beat(self) -> None:
        works, seconds = self._works.copy(), time.monotonic() - self._began
        for work in works:
            work.look()
            if clock.compiler.depth:
                work.speeds_up()
        if seconds >= self._next:
            self._show(f"playodds [{seconds // 60:.0f}:{int(seconds % 60):02}] {self._status(works)}")
            self._has_spoken, self._next = True, 0 if self._is_in_place else seconds + _SECONDS_BETWEEN_LINES

    def _status(self, works: list[Work]) -> str:
        if (call := clock.current()).is_interrupted:
            return STOPPING()
        parts = [work.text(call.deadline - clock.now()) for work in works[:1] + works[1:][-1:]]
        status = ": ".join(parts + [COMPILING()] * bool(clock.compiler.depth)) or WORKING()
        has_hint = not self._is_in_jupyter and (self._is_in_place or not self._has_spoken)
        return f"{status}. {TO_STOP()}" if has_hint else status

    def _show(self, line: str) -> None:
        if self._is_in_jupyter:
            from IPython.display import display

            self._display = self._display or display({"text/plain": line}, raw=True, display_id=True)
            self._display.update({"text/plain": line}, raw=True)
        elif self._is_in_place:
            width = shutil.get_terminal_size().columns - 1
            print(f"{line:{width}.{width}}", end="\r", file=sys.stderr, flush=True)
        else:
            print(line, file=sys.stderr, flush=True)


@contextmanager
def shown() -> Iterator[None]:
    """Keep a heartbeat going, unless there is one."""
    if _works.get() is not None or listener.get() or not sys.stderr or os.environ.get("PLAYODDS_QUIET"):
        yield
        return
    works, is_over = list[Work](), threading.Event()
    thread = threading.Thread(target=copy_context().run, args=(Heartbeat(works).keep_beating, is_over), daemon=True)
    token = _works.set(works)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        _works.reset(token)
        thread.join()


@contextmanager
def bar(label: str, total: float | None = None) -> Iterator[Callable[[float], object]]:
    """Yield a function that takes the amount of work just done. Units of equal cost make the forecast right."""
    if own_bar := listener.get():
        with own_bar(label, total) as advance:
            yield advance
        return
    with shown():
        works, work = _works.get(), Work(label, total)
        works = [] if works is None else works
        works.append(work)
        try:
            yield work.advance
        finally:
            works[:] = [other for other in works if other is not work]


def expect(total: float | None) -> None:
    """The innermost work has found out how large it is, or that it does not know."""
    if works := _works.get():
        works[-1].total = total


def under_way(amount: float) -> None:
    """This thread has done so much of a long step of the innermost work. 0 when that step is over."""
    for work in (_works.get() or [])[-1:]:
        work.under_way[threading.get_ident()] = amount


@contextmanager
def hidden() -> Iterator[None]:
    """For the many small parts of work that has a bar of its own."""
    works, listening = _works.set([]), listener.set(None)
    try:
        yield
    finally:
        _works.reset(works)
        listener.reset(listening)


def steps(items: Iterable[T], label: str) -> Iterator[T]:
    with bar(label, len(items) if isinstance(items, Sized) else None) as advance:
        for item in items:
            yield item
            advance(1)
