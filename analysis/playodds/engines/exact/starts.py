"""The shares from every start of a game whose key `start` holds a place for each seat, from its rules alone."""

from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np

from playodds.engines.exact.chain import Chain
from playodds.engines.exact.exploration import explore
from playodds.model.builtin import varied
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.errors import InputError

# At least: for each seat, a start has a state in which it is to move.
_BYTES_PER_STATE, _SECONDS_PER_STATE = 600, 2e-4


def start_shares(game: Any, budget: Budget) -> tuple[Array, Array]:
    """Every start that the game accepts, and each seat's share from there: two arrays of the shape (starts, seats).

    The starts are the roots of one graph, so a state that several of them reach is solved once.
    """
    places = range(game.last_start + 1)
    states = game.players * float(len(places)) ** game.players
    budget.require("Solving every start", states * _BYTES_PER_STATE, states * _SECONDS_PER_STATE)
    first_states = {}
    for start in product(places, repeat=game.players):
        with suppress(InputError):
            first_states[start] = varied(game, {"start": start}).start()
    numbers = {state: number for number, state in enumerate(dict.fromkeys(first_states.values()))}
    odds = Chain(game, explore(game, budget, list(numbers)), budget).to_frame()
    shares = odds[[f"share_{seat}" for seat in range(game.players)]].to_numpy()
    return np.array(list(first_states)), shares[[numbers[state] for state in first_states.values()]]
