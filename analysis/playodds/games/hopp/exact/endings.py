"""From the ways in which Hopp und Hui! ends, to its odds."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from playodds.engines.explore.longest import longest_game
from playodds.games.hopp.exact.pieces import STUCK, TURNS
from playodds.model.game import Game
from playodds.results.length import Length, LengthTable
from playodds.results.odds import Odds, chances_from, seats_in
from playodds.support.arrays import Array
from playodds.support.budget import Budget


def leader_masks(held: Array) -> Array:
    """For each row of toys by seat, a bit for each seat that has most."""
    return (held == held.max(axis=1, keepdims=True)) @ (1 << np.arange(held.shape[1]))


def odds_of(
    game: Game,
    budget: Budget,
    endings: tuple[Array, Array, Array],
    *,
    most_toys: int,
    rewards: Array,
    lengths: Callable[[], LengthTable],
    set_win: float | None = None,
) -> Odds:
    """`endings` has a row for each way to end: the toys by seat, a bit for each winner, and its chance."""
    held, winners, chances = endings
    by_winners = {seats_in(mask): chance for mask, chance in enumerate(np.bincount(winners, chances))}
    stuck = min(1.0, float(rewards[STUCK]))
    length = Length(
        lambda: lengths().without_endless(stuck),
        mean=math.inf if stuck else float(rewards[TURNS]),
        endless=stuck,
        longest=partial(longest_game, game, budget),
    )
    return Odds(
        game=game,
        **chances_from(by_winners, game.players),
        toy_distribution=np.array([np.bincount(toys, chances, most_toys + 1) for toys in held.T], float),
        set_win=set_win,
        unfinished=stuck,
        length=length,
    )
