"""How many positions a script has at least, by how seldom random games meet (see support/census.py)."""

import math
import time
from collections import Counter

import numpy as np

from playodds.engines.jit.translation import GaveUp, Translation
from playodds.engines.simulate.scripts import Player, uniforms
from playodds.model.scripts.referee import set_up
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import RANDOM, Kind, Strategies
from playodds.model.scripts.turn import Script
from playodds.support import clock
from playodds.support.budget import Budget
from playodds.support.census import fewest_states

_GAMES, _TURNS, _VISITS = 20_000, 100, 1_500_000
_BYTES_PER_VISIT, _MOST_NUMBERS = 300, 2e8  # its share of the budget; those of all positions visited
_MOST_WORK = 10 * _VISITS  # a few seconds, however slow a call is
_SECONDS_IN_PYTHON, _GLANCE = 4, 0.1
_GAMES_TO_GUESS = 300
_SELDOM = 500  # positions for each meeting
_DICE = np.random.SeedSequence(0).generate_state(4, np.uint64)


def scout(translation: Translation, strategies: Strategies, budget: Budget, times: int = 1) -> float:
    from playodds.engines.jit.simulate.batch import Batch

    stop = np.zeros(1, np.uint8)
    visits = int(min(times * _VISITS, budget.bytes / _BYTES_PER_VISIT, _MOST_NUMBERS / len(translation.start)))
    batch = Batch(translation, wandering(strategies), None, times * _GAMES, _DICE, _TURNS, stop, visits)
    try:
        batch.play(times * _MOST_WORK)
    except GaveUp:  # exploring will come to that step too
        return 0
    return fewest_states(*batch.visits())


def scout_in_python(game: Script, strategies: Strategies, start: Position, times: int = 1) -> float:
    games = _wander(game, strategies, start, min(times * _SECONDS_IN_PYTHON, _GLANCE + clock.left() / 4))
    return fewest_states(np.array([key for keys in games for key in keys]), np.array([*map(len, games)]))


def seems_vast(game: Script, strategies: Strategies, start: Position) -> bool:
    """A quick guess: once half over, a few random games hardly ever meet before they near the end."""
    games = _wander(game, strategies, start, _GLANCE)
    visitors = Counter(key for keys in games for key in set(keys[len(keys) // 2 : len(keys) * 5 // 6]))
    return len(visitors) > _SELDOM * (1 + visitors.total() - len(visitors))


def guessed_positions(game: Script, strategies: Strategies) -> float:
    """Roughly, from how often a few random games meet in their second halves. Every machine guesses the same."""
    games = _wander(game, strategies, set_up(game)[1], math.inf, _GAMES_TO_GUESS)
    visitors = Counter(key for keys in games for key in set(keys[len(keys) // 2 :]))
    meetings = Counter(visitors.values())
    return len(visitors) + meetings[1] ** 2 / (2 * meetings[2] + 1)  # Chao's estimate


def _wander(
    game: Script, strategies: Strategies, start: Position, seconds: float, most: int = _GAMES
) -> list[list[int]]:
    """For each game, a hash of each position."""
    player = Player(game, wandering(strategies), None, uniforms(_DICE).__next__)
    games: list[list[int]] = []
    deadline = time.thread_time() + seconds
    while len(games) < most and time.thread_time() < deadline:
        position, keys = start, list[int]()
        for _ in range(_TURNS):
            keys.append(hash(position))
            position = player.call(position)
            if player.winners is not None:
                break
        games.append(keys)
    return games


def wandering(strategies: Strategies) -> Strategies:
    """An explorer follows every option of every seat that has no function."""
    return tuple(each if each.kind is Kind.FUNCTION else RANDOM for each in strategies)
