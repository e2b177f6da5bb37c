"""Inside a worker process: take one job after the other from a pipe, and send back its events."""

import math
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from playodds import registry
from playodds.app import messages as say
from playodds.app.problems import over_budget, problem_from
from playodds.app.shelf import Source
from playodds.app.stalls import watched
from playodds.app.tasks import TASKS
from playodds.app.tasks.matches import table_key
from playodds.engines.effort import Effort
from playodds.engines.simulate.plan import Plan
from playodds.present.controls import Event
from playodds.support import clock, progress
from playodds.support.budget import Budget
from playodds.support.languages import use_language
from playodds.support.messages import has_flags

STOP = "stop"
DONE = None
_SECONDS_BETWEEN_REPORTS = 0.1


@dataclass(frozen=True)
class Job:
    task: str
    """The name of one of `TASKS`, or with `page` of one of that page's tasks."""
    source: Source
    request: Mapping[str, Any]
    lang: str
    page: str = ""

    @property
    def keeps(self) -> str | None:
        """A name for the solved game that stays in its worker, if one does."""
        return table_key(self.source, self.request) if self.task == "match" else None

    def events(self, effort: Effort) -> Any:
        if self.page:
            return registry.imported(self.page).tasks[self.task](self.request, effort)
        return TASKS[self.task](self.source, self.request, effort)


class _Cancelled(BaseException):
    """No Exception, so that nothing on the way takes it for a game's mistake."""


def work(pipe: Connection, budget: Budget, scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its workers
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    tempfile.tempdir = scratch
    has_flags.set(False)
    sys.dont_write_bytecode = True  # bytecode misses a second save within one second
    try:
        while True:
            if (job := pipe.recv()) != STOP:  # a STOP may come after its job has ended
                with use_language(job.lang):
                    _run(job, pipe, budget)
                pipe.send(DONE)
    except (EOFError, OSError):
        return


def _run(job: Job, pipe: Connection, budget: Budget) -> None:
    reporter = _Reporter(pipe)
    progress.listener.set(reporter.bar)
    try:
        with (
            clock.limit(math.inf),
            watched(job.source, pipe.send),
            closing(job.events(Effort(budget, Plan()))) as events,
        ):
            for event in events:
                reporter.send(event)
    except _Cancelled:
        return
    except MemoryError:
        pipe.send(over_budget(budget, "memory"))
    except (Exception, SystemExit) as error:
        if not (problem := problem_from(error, job.source)):
            traceback.print_exc()
        pipe.send(problem or {"type": "problem", "text": say.CRASHED()})


class _Reporter:
    """Passes the engines' progress on, and takes each such moment to see whether the job is still wanted."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._totals, self._reported = pipe, list[float | None](), time.monotonic()
        self._progress: Event = {}

    def send(self, event: Event) -> None:
        if self._pipe.poll():
            raise _Cancelled
        self._pipe.send(event)

    @contextmanager
    def bar(self, label: str, total: float | None) -> Iterator[Callable[[float], object]]:
        """The outermost bar says what the work is, and the outermost with a total how much is done."""
        is_measure, count = not any(self._totals), 0.0
        if not self._totals:
            self._progress = {"type": "progress", "work": label, "done": None}

        def advance(amount: float) -> None:
            nonlocal count
            count += amount
            if is_measure and total:
                self._progress["done"] = min(1.0, float(count / total))
            if time.monotonic() - self._reported > _SECONDS_BETWEEN_REPORTS:
                self._reported = time.monotonic()
                self.send(self._progress)

        self._totals.append(total)
        try:
            yield advance
        finally:
            self._totals.pop()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
