"""Play many games in batches, on threads or on any executor, with the same counts however they are run."""

import os
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from playodds import progress
from playodds.arrays import Array
from playodds.budget import Budget
from playodds.errors import TooLarge
from playodds.exploration import explore
from playodds.game import Game
from playodds.games.heli_hopper import HeliHopper
from playodds.games.hopp_older import HoppOlder
from playodds.games.hopp_toddler import HoppToddler
from playodds.policy import Policy
from playodds.simulation.any_game import ChainWalker, TurnPlayer
from playodds.simulation.heli import HeliSimulator
from playodds.simulation.older import OlderSimulator
from playodds.simulation.plan import Plan
from playodds.simulation.tally import Simulator, Tally
from playodds.simulation.toddler import ToddlerSimulator

GAMES, MAX_TURNS = 100_000, 100_000
GAMES_IN_PYTHON, MAX_TURNS_IN_PYTHON = 10_000, 10_000
MOST_STATES_TO_WALK = 500_000
_IN_FLIGHT = 32  # batches handed out at a time, which keeps memory flat


def simulator_for(game: Game, budget: Budget, policy: Policy | None = None, half_time: int = 0) -> Simulator:
    """With `half_time`, a built-in game's simulator also notes each game's story."""
    if type(game) is HoppToddler:
        return OlderSimulator(game, half_time=half_time) if half_time else ToddlerSimulator(game)
    if type(game) is HoppOlder:
        return OlderSimulator(game, policy, half_time)
    if type(game) is HeliHopper:
        return HeliSimulator(game, half_time)
    try:
        return ChainWalker(explore(game, budget, most_states=MOST_STATES_TO_WALK))
    except TooLarge:
        return TurnPlayer(game)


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
