"""The one deadline of a call, which solvers, simulators and searches all consult. Ctrl-C brings it forward.

A question that is one of several gets a `share` of the time that is left. Time spent compiling does not count.
"""

import math
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")
U = TypeVar("U")

MOMENT = 0.05
"""Any piece of work may take so many seconds, however late it is."""
_SECONDS_TO_WIND_UP, _SECONDS_TO_GIVE_UP = 1.0, 15.0  # after Ctrl-C


class _Compiler:
    """Entered while numba compiles, or loads what it has compiled."""

    depth, began, seconds, _lock = 0, 0.0, 0.0, threading.Lock()

    def __enter__(self) -> None:
        with self._lock:
            self.began = self.began if self.depth else time.monotonic()
            self.depth += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self.seconds += time.monotonic() - self.began if self.depth == 1 else 0
            self.depth -= 1


compiler = _Compiler()


def now() -> float:
    """In seconds, on a clock that stands still while numba compiles."""
    return (compiler.began if compiler.depth else time.monotonic()) - compiler.seconds


@dataclass
class _Share:
    part: float
    end: float


@dataclass(eq=False)
class Call:
    """A command, or a call of a public function."""

    shares: list[_Share] = field(default_factory=list)
    """Each lies within the one before."""
    seconds: float = math.inf
    """Its whole time, which is over at `deadline`."""
    deadline: float = math.inf
    is_cut_short: bool = False
    interrupted_at: float = math.inf
    _usual_handler: Any = None
    _last_resort: threading.Timer | None = None

    @property
    def is_interrupted(self) -> bool:
        return self.interrupted_at < math.inf

    def catch_ctrl_c(self) -> None:
        """Unless the program has its own use for it."""
        is_free = signal.getsignal(signal.SIGINT) in (signal.SIG_DFL, signal.default_int_handler)
        if is_free and not self.is_interrupted and threading.current_thread() is threading.main_thread():
            self._usual_handler = signal.signal(signal.SIGINT, self._wind_up)

    def release_ctrl_c(self) -> None:
        if self._usual_handler is not None:
            signal.signal(signal.SIGINT, self._usual_handler)
            self._usual_handler = None

    def _wind_up(self, *_: object) -> None:
        self.release_ctrl_c()  # so a second one ends the work at once
        self.interrupted_at, self.is_cut_short, seconds = time.monotonic(), True, _SECONDS_TO_WIND_UP
        for own in self.shares:
            seconds *= own.part
            own.end = min(own.end, now() + seconds)
        self._last_resort = threading.Timer(_SECONDS_TO_GIVE_UP, signal.raise_signal, [signal.SIGINT])
        self._last_resort.start()

    def end(self) -> None:
        """Let a Ctrl-C that was caught take its usual course."""
        self.release_ctrl_c()
        if self._last_resort:
            self._last_resort.cancel()
            self._last_resort = None
            signal.raise_signal(signal.SIGINT)


_call: ContextVar[Call | None] = ContextVar("call", default=None)


def current() -> Call:
    return _call.get() or Call()


def _leave_call() -> None:
    """A forked worker outlives the call that started it, and must not keep its deadline."""
    current().release_ctrl_c()
    _call.set(None)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_leave_call)


@contextmanager
def share(part: float) -> Iterator[Call]:
    """Give the block this part of the time that is left. The outermost share begins a `Call`."""
    call = current()
    call.shares.append(_Share(part, now() + part * left()))
    token = _call.set(call)
    try:
        yield call
    finally:
        _call.reset(token)
        call.shares.pop()
        if not call.shares:
            call.end()


@contextmanager
def limit(seconds: float) -> Iterator[Call]:
    """Give the block so many seconds at most. The first limit is that of the whole call."""
    with share(1) as call:
        call.shares[-1].end = end = now() + min(seconds, left())
        if call.seconds == math.inf:
            call.seconds, call.deadline = seconds, end
        yield call


@contextmanager
def for_all_questions() -> Iterator[None]:
    """The time that the block takes comes off that of the whole call, and not off the current question's."""
    began, call = now(), current()
    yield
    for own in call.shares:
        own.end = max(own.end, min(own.end + now() - began, call.deadline))


def left() -> float:
    """In seconds; inf without a limit."""
    if not (call := _call.get()):
        return math.inf
    winding_up = call.interrupted_at + _SECONDS_TO_WIND_UP - time.monotonic()
    return max(0.0, min(call.shares[-1].end - now(), winding_up))


def is_up(needed: float = 0) -> bool:
    """Whether work must stop, or do without a step that has `needed` so many seconds. The answer is then cut short.

    Ctrl-C is caught only once somebody asks this, since other work would not hear it.
    """
    if not (call := _call.get()):
        return False
    call.catch_ctrl_c()
    is_late = left() <= needed
    call.is_cut_short |= is_late
    return is_late


def in_time_for(items: Iterable[T], fewest: int = 1) -> Iterator[T]:
    """The first of the items: as many as there is time for."""
    for number, item in enumerate(items, 1):
        yield item
        if number >= fewest and is_up():
            return


def in_equal_shares(work: Callable[[T], U], items: Sequence[T]) -> Iterator[U]:
    """As `map`. Time that one item leaves over goes to the later ones."""
    for number, item in enumerate(items):
        with share(1 / (len(items) - number)):
            answer = work(item)
        yield answer


@contextmanager
def ignored() -> Iterator[None]:
    """For a short step that would be worthless if it were hurried."""
    token = _call.set(None)
    try:
        yield
    finally:
        _call.reset(token)
