"""Play many games in batches, on threads or on any executor, with the same counts however they are run."""

import os
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from contextvars import Context, copy_context
from dataclasses import replace
from typing import Protocol, cast, runtime_checkable

import numpy as np

from playodds.engines.simulate.plan import MOST_GAMES, Plan
from playodds.engines.simulate.tally import Simulator, Tally
from playodds.model.sides import Sides
from playodds.support import clock, progress
from playodds.support.arrays import Array
from playodds.support.messages import Message

GAMES, MAX_TURNS = 100_000, 100_000
GAMES_IN_PYTHON, MAX_TURNS_IN_PYTHON = 10_000, 10_000
_IN_FLIGHT = 32  # batches handed out at a time, which keeps memory flat
_PILOT = (1,)  # added to a batch's number, it gives other dice
FEWEST_GAMES = 5  # however little time there is

SIMULATING = Message("Simulating games")


class StartOver(Exception):
    """A simulator has found its own counts wrong, or a better way to play."""


@runtime_checkable
class ChecksItself(Protocol):
    """A simulator whose `play` may raise StartOver."""

    def for_batch(self, number: int) -> Simulator:
        """Which batches are checked depends on nothing but their numbers."""

    def after(self, fault: StartOver) -> Simulator:
        """The one that plays all the games again."""


def run(simulator: Simulator, plan: Plan, sides: Sides) -> tuple[Tally, Plan]:
    """Play the games of a plan.

    Parameters
    ----------
    simulator : plays one batch. If it has `in_python` set, it gets one thread and smaller defaults.
    plan : how many games, with which seed, and where.
    sides : those whose chances a precision is meant for.

    Returns
    -------
    The counts, and the plan with `games` and `max_turns` filled in.
    """
    try:
        return _run(simulator, plan, sides)
    except StartOver as fault:
        return run(cast(ChecksItself, simulator).after(fault), plan, sides)


def _run(simulator: Simulator, plan: Plan, sides: Sides) -> tuple[Tally, Plan]:
    in_python = getattr(simulator, "in_python", False)
    filled = replace(
        plan,
        games=plan.games or (GAMES_IN_PYTHON if in_python else GAMES),
        max_turns=plan.max_turns or (MAX_TURNS_IN_PYTHON if in_python else MAX_TURNS),
        threads=1 if in_python else plan.threads or min(1024, os.cpu_count() or 1),
    )
    if plan.precision:
        from playodds.engines.simulate import precision  # scipy.special is slow to import

        size = precision.pilot_games(plan.precision)
        wanted = not plan.games or plan.games > size
        with clock.share(1 / 4):
            pilot = _play(simulator, replace(filled, games=size), _PILOT) if size and wanted else Tally()
        parts = precision.parts_of(pilot, sides) if pilot.games else ()
        needed = precision.games_for(plan.precision, parts, pilot.games)
        filled = replace(filled, games=min(needed, plan.games or needed))
    tally = _play(simulator, filled)
    return tally, replace(filled, games=tally.games, threads=plan.threads)


def _play(simulator: Simulator, plan: Plan, stream: tuple[int, ...] = (), tries: int = 0) -> Tally:
    """As many games as there is time for, and at least a few: each further try has small batches, and more time."""
    assert plan.games and plan.threads and plan.max_turns  # noqa: PT018
    games, total, stop, began = plan.games, Tally(), np.zeros(1, np.uint8), clock.now()
    batch, patience = FEWEST_GAMES if tries else simulator.batch, clock.MOMENT * 3**tries
    waiting: deque[Future[Tally]] = deque()
    for_batch = simulator.for_batch if isinstance(simulator, ChecksItself) else lambda number: simulator
    with ExitStack() as stack:
        advance = stack.enter_context(progress.bar(SIMULATING(), games if games < MOST_GAMES else None))
        executor = plan.executor or stack.enter_context(
            ThreadPoolExecutor(plan.threads, initializer=_adopt, initargs=(copy_context(),))
        )

        def collect(down_to: int) -> bool:
            """False if the time runs out first."""
            while len(waiting) > down_to:
                if wait([waiting[0]], clock.MOMENT).done:
                    tally = waiting.popleft().result()
                    total.add(tally)
                    advance(tally.games)
                if total.games < games and clock.now() - began > patience and clock.is_up():
                    return False
            return True

        try:
            for number, first in enumerate(range(0, games, batch)):
                size, key = min(batch, games - first), (number, *stream)
                playing = for_batch(number)
                waiting.append(executor.submit(_play_batch, playing, size, plan.seed, key, plan.max_turns, stop))
                if not collect(max(_IN_FLIGHT, 2 * plan.threads)):
                    break
            else:
                collect(0)
        finally:
            stop[0] = 1
            begun = [future for future in waiting if not future.cancel()]
        for future in begun:
            total.add(future.result())
    return total if total.games >= min(games, FEWEST_GAMES) else _play(simulator, plan, stream, tries + 1)


def _adopt(context: Context) -> None:
    """A thread gets the language and the progress bar of its caller."""
    for variable, value in context.items():
        variable.set(value)


def _play_batch(
    simulator: Simulator, games: int, seed: int, key: tuple[int, ...], max_turns: int, stop: Array
) -> Tally:
    state = np.random.SeedSequence(seed, spawn_key=key).generate_state(4, np.uint64)
    tally = simulator.play(games, state, max_turns, stop)
    progress.under_way(0)
    return Tally() if stop[0] and tally.games == games else tally
