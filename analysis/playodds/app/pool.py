"""Worker processes, kept warm between jobs, and killed where a job outstays its welcome or its budget."""

import asyncio
import multiprocessing
import os
import tempfile
import threading
import time
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import psutil

from playodds.app import messages as say
from playodds.app.problems import over_budget
from playodds.app.worker import DONE, STOP, Job, work
from playodds.present.controls import Event
from playodds.support.budget import GB, Budget
from playodds.support.languages import use_language

MOST_AT_ONCE = 24
"""Ten visitors, each with a simulation beside the exact answer, and some to spare. Further jobs wait."""
MOST_IDLE = 4
GRACE_SECONDS = 1.0
"""For a cancelled job to stop by itself, which keeps its worker warm."""
LOOK_SECONDS = 0.05
HEARTBEAT_SECONDS = 0.25
LIBRARY_BYTES = 0.5 * GB
"""What a worker holds before any game, on top of the budget."""
RESERVE_BYTES = 0.3 * GB
"""If the machine has less than this left, large jobs end, however much budget each has."""


class _Worker:
    def __init__(self, context: Any, budget: Budget, scratch: str, edition: int) -> None:
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=work, args=(theirs, budget, scratch))
        self.process.start()
        theirs.close()
        self.edition = edition
        self.lang: str | None = None
        self.keeps: str | None = None
        self.is_large = False
        self.has_done = set[tuple[str, str]]()

    def memory(self) -> int:
        with suppress(psutil.Error):
            return psutil.Process(self.process.pid).memory_info().rss
        return 0

    def kill(self) -> None:
        with suppress(psutil.Error):
            for child in psutil.Process(self.process.pid).children(recursive=True):
                child.kill()
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Pool:
    """Each running job has a worker, and a thread here that watches it."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        os.environ["PYTHONSAFEPATH"] = "1"  # or a new Python would take a numbers.py in the current folder for its own
        self._context: Any = multiprocessing.get_context("spawn")
        if "forkserver" in multiprocessing.get_all_start_methods():
            self._context = multiprocessing.get_context("forkserver")
            self._context.set_forkserver_preload([f"{__package__}.preload"])
        self._scratch = tempfile.TemporaryDirectory(prefix="playodds-app-", ignore_cleanup_errors=True)
        self._threads, self._lock = ThreadPoolExecutor(MOST_AT_ONCE), threading.Lock()
        self._idle: list[_Worker] = []
        self._edition, self._closed = 0, False
        self._threads.submit(lambda: self._give_back(self._new_worker()))

    def renew(self, edition: int) -> None:
        """Workers from before a game's files changed may hold old modules, so they take no more jobs."""
        self._edition = edition

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown(cancel_futures=True)
        for worker in self._idle:
            worker.kill()
        self._scratch.cleanup()

    async def events(self, job: Job) -> AsyncGenerator[Event, None]:
        """The job's events, with a sign of life between them. It is cancelled when the caller stops listening."""
        loop, queue, cancelled = asyncio.get_running_loop(), asyncio.Queue[Event | None](), threading.Event()

        def emit(event: Event | None) -> None:
            with suppress(RuntimeError):  # the server is shutting down
                loop.call_soon_threadsafe(queue.put_nowait, event)

        self._threads.submit(self._run, job, emit, cancelled).add_done_callback(lambda _: emit(DONE))
        try:
            while True:
                try:
                    event = await asyncio.wait_for(queue.get(), HEARTBEAT_SECONDS)
                except TimeoutError:
                    event = {"type": "progress"}
                if event is DONE:
                    return
                yield event
        finally:
            cancelled.set()

    def _run(self, job: Job, emit: Callable[[Event], None], cancelled: threading.Event) -> None:
        if cancelled.is_set():
            return
        worker, is_fit = None, False
        with use_language(job.lang):
            try:
                worker = self._take(job)
                worker.pipe.send(job)
                is_fit = self._watch(worker, emit, cancelled)
            except (EOFError, OSError):
                emit({"type": "problem", "text": say.CRASHED()})
        if worker and is_fit:
            self._give_back(worker)
        elif worker:
            worker.kill()

    def _watch(self, worker: _Worker, emit: Callable[[Event], None], cancelled: threading.Event) -> bool:
        """True if the job ended by itself."""
        deadline, is_stopping = time.monotonic() + self.budget.seconds, False
        while not self._closed:
            if cancelled.is_set() and not is_stopping:
                worker.pipe.send(STOP)
                deadline, is_stopping = min(deadline, time.monotonic() + GRACE_SECONDS), True
            if worker.pipe.poll(LOOK_SECONDS):
                if (event := worker.pipe.recv()) is DONE:
                    return True
                emit(event)
            if lacking := "time" if time.monotonic() > deadline else self._is_too_big(worker) and "memory":
                emit(over_budget(self.budget, lacking))
                break
        return False

    def _is_too_big(self, worker: _Worker) -> bool:
        used = worker.memory() - LIBRARY_BYTES
        return used > self.budget.bytes or (used > 0 and psutil.virtual_memory().available < RESERVE_BYTES)

    def _take(self, job: Job) -> _Worker:
        """By preference a worker that has done the like, and so has its kernels loaded.

        Each keeps to one language, because what it has cached may hold words, and to the one game that it holds solved.
        """
        like = job.task, job.source.id
        with self._lock:
            stale = [own for own in self._idle if own.edition != self._edition or not own.process.is_alive()]
            self._idle = [own for own in self._idle if own not in stale]
            fit = [own for own in self._idle[::-1] if own.lang in (None, job.lang) and own.keeps in (None, job.keeps)]
            if worker := max(fit, key=lambda own: (bool(own.keeps), like in own.has_done), default=None):
                self._idle.remove(worker)
        for own in stale:
            own.kill()
        worker = worker or self._new_worker()
        worker.has_done.add(like)
        worker.lang, worker.keeps = job.lang, job.keeps
        return worker

    def _new_worker(self) -> _Worker:
        return _Worker(self._context, self.budget, self._scratch.name, self._edition)

    def _give_back(self, worker: _Worker) -> None:
        """Python seldom hands memory back, so of the large workers only one stays: the last that holds a game."""
        worker.is_large = worker.memory() > 2 * LIBRARY_BYTES
        if worker.is_large and not worker.keeps:
            worker.kill()
            return
        with self._lock:
            before = self._idle
            self._idle = [*(own for own in before if not (own.is_large and worker.is_large)), worker][-MOST_IDLE:]
            surplus = [own for own in before if own not in self._idle]
        for own in surplus:
            own.kill()
