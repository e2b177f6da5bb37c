"""Progress bars for long work. They are off unless the command line turns them on."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

visible: ContextVar[bool] = ContextVar("visible", default=False)


@contextmanager
def bar(label: str, total: float | None = None) -> Iterator[Callable[[float], object]]:
    """Yield a function that takes the amount of work just done."""
    if not visible.get():
        yield lambda done: None
        return
    from tqdm import tqdm

    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}" if total else "{desc}: {n:,} [{elapsed}]"
    with tqdm(desc=label, total=total, delay=1, leave=False, file=sys.stderr, bar_format=layout) as meter:
        yield meter.update


def steps(items: Iterable[T], label: str) -> Iterator[T]:
    with bar(label, len(items) if isinstance(items, Sized) else None) as advance:
        for item in items:
            yield item
            advance(1)
