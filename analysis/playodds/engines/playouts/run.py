"""Play many games in batches, on threads or on any executor, with the same counts however they are run."""

import os
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from playodds.engines.playouts.plan import Plan
from playodds.engines.playouts.tally import Simulator, Tally
from playodds.engines.playouts.turn_games import TurnPlayer
from playodds.support import progress
from playodds.support.arrays import Array

GAMES, MAX_TURNS = 100_000, 100_000
GAMES_IN_PYTHON, MAX_TURNS_IN_PYTHON = 10_000, 10_000
_IN_FLIGHT = 32  # batches handed out at a time, which keeps memory flat


def run(simulator: Simulator, plan: Plan) -> tuple[Tally, Plan]:
    """The counts, and the plan with its defaults filled in."""
    in_python = isinstance(simulator, TurnPlayer)
    games = plan.games or (GAMES_IN_PYTHON if in_python else GAMES)
    max_turns = plan.max_turns or (MAX_TURNS_IN_PYTHON if in_python else MAX_TURNS)
    threads = 1 if in_python else plan.threads or os.cpu_count() or 1
    total, stop, waiting = Tally(), np.zeros(1, np.uint8), deque[Future[Tally]]()
    with ExitStack() as stack:
        advance = stack.enter_context(progress.bar("Simulating", games))
        executor = plan.executor or stack.enter_context(ThreadPoolExecutor(threads))

        def collect(down_to: int) -> None:
            while len(waiting) > down_to:
                tally = waiting.popleft().result()
                total.add(tally)
                advance(tally.games)

        try:
            for number, first in enumerate(range(0, games, simulator.batch)):
                size = min(simulator.batch, games - first)
                waiting.append(executor.submit(_play_batch, simulator, size, plan.seed, number, max_turns, stop))
                collect(max(_IN_FLIGHT, 2 * threads))
            collect(0)
        finally:  # after Ctrl-C or an error
            stop[0] = 1
            for future in waiting:
                future.cancel()
    return total, replace(plan, games=games, max_turns=max_turns)


def _play_batch(simulator: Simulator, games: int, seed: int, number: int, max_turns: int, stop: Array) -> Tally:
    state = np.random.SeedSequence(seed, spawn_key=(number,)).generate_state(4, np.uint64)
    return simulator.play(games, state, max_turns, stop)
