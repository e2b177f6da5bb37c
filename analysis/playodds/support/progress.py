"""What a user sees of long work: a forecast, then a progress bar. Only the command line turns them on."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

from playodds.support.errors import duration
from playodds.support.messages import Message

T = TypeVar("T")

visible: ContextVar[bool] = ContextVar("visible", default=False)
# If a list: forecasts go to stderr, and this holds the seconds of those made so far.
forecasts: ContextVar[list[float] | None] = ContextVar("forecasts", default=None)
# If set: it is called in place of `bar`, for a front end that shows progress in its own way.
Bar = Callable[[str, float | None], AbstractContextManager[Callable[[float], object]]]
listener: ContextVar[Bar | None] = ContextVar("listener", default=None)

LONG_SECONDS = 10
QUICK_ANSWER = Message("For a quick answer, stop with Ctrl-C and use playodds simulate.")

AT_LEAST = Message("{duration} or more")
ABOUT = Message("about {duration}")
FORECAST = Message("playodds: {work} will take {span}. {quicker}")


@contextmanager
def shown() -> Iterator[None]:
    """Turn forecasts on, and bars too if stderr is a terminal."""
    bars, made = visible.set(bool(sys.stderr and sys.stderr.isatty())), forecasts.set([])
    try:
        yield
    finally:
        visible.reset(bars)
        forecasts.reset(made)


def expect(work: str, seconds: float, quicker: Message = QUICK_ANSWER, *, at_least: bool = False) -> None:
    """Say that `work` is about to take long, if it is. After one forecast, only a far longer one is worth a line."""
    made = forecasts.get()
    if made is None or sys.stderr is None or seconds < max(LONG_SECONDS, 4 * max(made, default=0)):
        return
    made.append(seconds)
    rough = duration(float(f"{seconds:.1g}"))
    span = AT_LEAST(duration=rough) if at_least else ABOUT(duration=rough)
    print(FORECAST(work=work, span=span, quicker=quicker()), file=sys.stderr, flush=True)


@contextmanager
def bar(label: str, total: float | None = None) -> Iterator[Callable[[float], object]]:
    """Yield a function that takes the amount of work just done."""
    if own_bar := listener.get():
        with own_bar(label, total) as advance:
            yield advance
        return
    if not visible.get():
        yield lambda done: None
        return
    from tqdm import tqdm

    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}" if total else "{desc}: {n:,} [{elapsed}]"
    with tqdm(desc=label, total=total, delay=1, leave=False, file=sys.stderr, bar_format=layout) as meter:
        yield meter.update


@contextmanager
def hidden() -> Iterator[None]:
    """For the many small parts of work that has a bar of its own."""
    bars, listening = visible.set(False), listener.set(None)
    try:
        yield
    finally:
        visible.reset(bars)
        listener.reset(listening)


def steps(items: Iterable[T], label: str) -> Iterator[T]:
    with bar(label, len(items) if isinstance(items, Sized) else None) as advance:
        for item in items:
            yield item
            advance(1)
