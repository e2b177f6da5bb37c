"""How many positions a script has at least, by how seldom random games meet (see support/census.py)."""

import time

import numpy as np

from playodds.engines.compiling.translation import GaveUp, Translation
from playodds.engines.scripts.playouts.player import Player, uniforms
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import RANDOM, Kind, Strategies
from playodds.model.scripts.turn import Script
from playodds.support.census import fewest_states

_GAMES, _TURNS, _VISITS = 20_000, 100, 1_500_000
_SECONDS_IN_PYTHON = 4
_DICE = np.random.SeedSequence(0).generate_state(4, np.uint64)


def scout(translation: Translation, strategies: Strategies) -> float:
    from playodds.engines.compiling.playouts.batch import Batch

    stop = np.zeros(1, np.uint8)
    batch = Batch(translation, _wandering(strategies), None, _GAMES, _DICE, _TURNS, stop, _VISITS)
    try:
        batch.play()
    except GaveUp:  # exploring will come to that step too
        return 0
    return fewest_states(*batch.visits())


def scout_in_python(game: Script, strategies: Strategies, start: Position) -> float:
    player = Player(game, _wandering(strategies), None, uniforms(_DICE).__next__)
    keys: list[int] = []
    lengths: list[int] = []
    deadline = time.thread_time() + _SECONDS_IN_PYTHON
    while len(lengths) < _GAMES and time.thread_time() < deadline:
        position, before = start, len(keys)
        for _ in range(_TURNS):
            keys.append(hash(position))
            position = player.call(position)
            if player.winners is not None:
                break
        lengths.append(len(keys) - before)
    return fewest_states(np.array(keys, np.int64), np.array(lengths))


def _wandering(strategies: Strategies) -> Strategies:
    """An explorer follows every option of every seat that has no function."""
    return tuple(each if each.kind is Kind.FUNCTION else RANDOM for each in strategies)
