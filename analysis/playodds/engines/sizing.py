"""How many states a `turn` game has at least, from random playouts, long before a search would know."""

import random
from typing import Any

import numpy as np

from playodds.model.game import Finished, Game
from playodds.model.turns import checked_start, read_turn, weigh_turn
from playodds.support import clock
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.census import fewest_states

_LONGEST_PLAYOUT = 250  # short playouts give the census more that are independent
_FIRST_STEPS, _MOST_STEPS = 10_000, 1_500_000
_MOST_SECONDS = 8
_MOST_OUTCOMES = 15_000_000  # that are read in all


def states_at_least(game: Game, budget: Budget, enough: float, seconds_per_turn: float = 0) -> float:
    """A lower bound on the number of states.

    Parameters
    ----------
    game, budget : a game with `turn`, and the budget for one turn.
    enough : playouts go on only while they may yet show that there are more states than this.
    seconds_per_turn : where it is known that `turn` is slow, fewer are played.
    """
    dice, keys, lengths = random.Random(0), list[int](), list[int]()
    seconds = min(_MOST_SECONDS, clock.MOMENT + clock.left() / 4)
    most_steps = min(_MOST_STEPS, seconds / max(seconds_per_turn, 1e-9))
    steps, outcomes = min(_FIRST_STEPS, most_steps / 4), 0
    while True:
        while len(keys) < steps and outcomes < _MOST_OUTCOMES:
            visited, read = _playout(game, budget, dice)
            keys += visited
            lengths.append(len(visited))
            outcomes += read
        visits = np.array(keys, np.int64)
        bound = fewest_states(visits, np.array(lengths))
        hoped_for = _guess(visits) * (most_steps / steps) ** 0.5  # guesses grow with the steps, as rare states turn up
        if bound > enough or hoped_for < enough or steps >= most_steps or outcomes >= _MOST_OUTCOMES:
            return bound
        steps = min(most_steps, steps * min(3.0, max(1.3, (enough / max(1, bound)) ** 0.5)))


def _playout(game: Game, budget: Budget, dice: random.Random) -> tuple[list[int], int]:
    """The hash of each state visited, and the number of outcomes read.

    Every possible outcome is as likely as any other, which reaches more of a game than its own dice do.
    """
    state: Any = checked_start(game.start())
    visited, read = [hash(state)], 0
    while len(visited) < _LONGEST_PLAYOUT:
        _, outcomes = weigh_turn(game, state, budget)
        read += len(outcomes)
        onward = [target for target in outcomes if not isinstance(target, Finished)]
        if not onward or read > _MOST_OUTCOMES / 100:
            break
        before, state = state, dice.choice(onward)
        try:
            visited.append(hash(state))
        except TypeError:
            read_turn(game, before, budget)  # names the mistake
            raise
    return visited, read


def _guess(visits: Array) -> float:
    """Chao's estimate with no margin for luck."""
    counts = np.unique(visits, return_counts=True)[1]
    return len(counts) + np.count_nonzero(counts == 1) ** 2 / (2 * np.count_nonzero(counts == 2) + 1)
