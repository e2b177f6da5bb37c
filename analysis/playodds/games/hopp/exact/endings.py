"""From the toys that the seats hold when Hopp und Hui! ends, to its odds."""

from typing import Any

import numpy as np

from playodds.results.odds import chances_from, seats_in
from playodds.support.arrays import Array


def leader_masks(held: Array) -> Array:
    """For each row of toys by seat, a bit for each seat that has most."""
    return (held == held.max(axis=1, keepdims=True)) @ (1 << np.arange(held.shape[1]))


def odds_fields(held: Array, winners: Array, chances: Array, most_toys: int) -> dict[str, Any]:
    """Each row is an ending: the toys by seat, a bit for each winner, and its chance."""
    by_winners = np.bincount(winners, chances)
    endings = {seats_in(mask): chance for mask, chance in enumerate(by_winners)}
    toys = np.array([np.bincount(column, chances, most_toys + 1) for column in held.T], float)
    return {**chances_from(endings, held.shape[1]), "toy_distribution": toys}
