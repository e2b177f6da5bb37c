"""Play many games in batches, on threads or on any executor, with the same counts however they are run."""

import os
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from typing import Protocol, cast, runtime_checkable

import numpy as np

from playodds.engines.simulate import precision
from playodds.engines.simulate.plan import Plan
from playodds.engines.simulate.tally import Simulator, Tally
from playodds.model.sides import Sides
from playodds.support import progress
from playodds.support.arrays import Array
from playodds.support.messages import Message, grouped, language

GAMES, MAX_TURNS = 100_000, 100_000
GAMES_IN_PYTHON, MAX_TURNS_IN_PYTHON = 10_000, 10_000
_IN_FLIGHT = 32  # batches handed out at a time, which keeps memory flat
_PILOT = (1,)  # added to a batch's number, it gives other dice
_SPELLS, _SPELL_SECONDS = 4, 0.7
_FEWER_GAMES = Message("For a quick answer, stop with Ctrl-C and ask for fewer games with --games.")

SIMULATING = Message("Simulating {games} games")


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
        size = precision.pilot_games(plan.precision)
        wanted = not plan.games or plan.games > size
        pilot = _play(simulator, replace(filled, games=size), _PILOT) if size and wanted else None
        needed = precision.games_for(plan.precision, precision.parts_of(pilot, sides) if pilot else (), size)
        filled = replace(filled, games=min(needed, plan.games or needed))
    return _play(simulator, filled), replace(filled, threads=plan.threads)


def _play(simulator: Simulator, plan: Plan, stream: tuple[int, ...] = ()) -> Tally:
    assert plan.games and plan.threads and plan.max_turns  # noqa: PT018
    games, total, stop = plan.games, Tally(), np.zeros(1, np.uint8)
    waiting: deque[Future[Tally]] = deque()
    forecast = _Forecast(games)
    for_batch = simulator.for_batch if isinstance(simulator, ChecksItself) else lambda number: simulator
    with ExitStack() as stack:
        advance = stack.enter_context(progress.bar("Simulating", games))
        executor = plan.executor or stack.enter_context(
            ThreadPoolExecutor(plan.threads, initializer=language.set, initargs=(language.get(),))
        )

        def collect(down_to: int) -> None:
            while len(waiting) > down_to:
                tally = waiting.popleft().result()
                total.add(tally)
                advance(tally.games)
                forecast.note(total.games)

        try:
            for number, first in enumerate(range(0, games, simulator.batch)):
                size, key = min(simulator.batch, games - first), (number, *stream)
                playing = for_batch(number)
                waiting.append(executor.submit(_play_batch, playing, size, plan.seed, key, plan.max_turns, stop))
                collect(max(_IN_FLIGHT, 2 * plan.threads))
            collect(0)
        finally:  # after Ctrl-C or an error
            stop[0] = 1
            for future in waiting:
                future.cancel()
    return total


def _play_batch(
    simulator: Simulator, games: int, seed: int, key: tuple[int, ...], max_turns: int, stop: Array
) -> Tally:
    state = np.random.SeedSequence(seed, spawn_key=key).generate_state(4, np.uint64)
    return simulator.play(games, state, max_turns, stop)


class _Forecast:
    """Tells the user of a long wait. It goes by the fastest of a few spells, since some are spent compiling."""

    def __init__(self, games: int) -> None:
        self.games, self.played, self.since = games, 0, time.monotonic()
        self.seconds_per_game: list[float] = []

    def note(self, played: int) -> None:
        if (seconds := time.monotonic() - self.since) < _SPELL_SECONDS:
            return
        self.seconds_per_game.append(seconds / max(1, played - self.played))
        self.played, self.since = played, time.monotonic()
        if len(self.seconds_per_game) >= _SPELLS:
            left = min(self.seconds_per_game[-_SPELLS:]) * (self.games - played)
            progress.expect(SIMULATING(games=grouped(self.games)), left, _FEWER_GAMES)
