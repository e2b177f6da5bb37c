"""The late turns of a race from a linear recurrence, with a bound on its error. It spares nearly half of the turns.

In time the mass after a round is a weighted sum of the masses after the rounds before it, but for a *rest*. Turns are
linear, so each later turn's wins, and the chance that the race goes on, are the same sum of those whole rounds earlier,
but for what the rest adds to them. The recurrence hands each such error on to later rounds by its *echo*, which is what
it makes of a single 1.

Follow one game of the rest. Its win, n rounds before the last, spoils that and later wins by the echo's terms 0 to n.
In each earlier round it was running, and so spoils the last chance of going on by one of the terms after n. It meets no
term twice. So however the weights were found, all wins and that last chance together are wrong by at most the product
of the absolute sums of rest and echo. The bound adds the last chance itself, since no seat has its part of that.
"""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from playodds.games.heli.exact.plan import MOST_ROUNDS, NEGLIGIBLE
from playodds.support.arrays import Array

_SAMPLE = 4000  # cells to which the weights are fitted
_PIECE = 2**15  # cells that stay in the cache together
_ROUNDING = np.finfo(float).eps  # of each term. It counts towards the rest, since the echo enlarges it too.


class Outcome(NamedTuple):
    wins: Array
    """Shape (turns, seats)."""
    running: float
    """The chance that the race goes on after these turns."""
    error_bound: float


class Recurrence:
    def __init__(self, most_masses: int) -> None:
        self._most = most_masses
        # By round, the latest first.
        self._masses: list[Array] = []
        self._samples: list[Array] = []
        self._running: list[float] = []

    def outcome(self, wins: list[Array], running: float, mass: Array) -> Outcome | None:
        """Call it after each round, with the wins in all turns so far. It answers once its error is negligible."""
        if self._most < 2:
            return None
        cells = mass.reshape(-1)
        kept = self._masses.pop() if len(self._masses) == self._most else np.empty_like(cells)
        np.copyto(kept, cells)
        sample = cells[np.random.default_rng(0).integers(len(cells), size=_SAMPLE)] * (len(cells) / _SAMPLE)
        self._masses = [kept, *self._masses]
        self._samples = [sample, *self._samples][: self._most]
        self._running = [running, *self._running][: self._most]
        if len(self._masses) == 1 or sample.sum() < running / 100:  # it has missed the few cells that count
            return None
        weights = _fitted(np.array(self._samples), _ROUNDING * np.array(self._running))
        # The samples prove nothing. They only spare passes over the masses.
        return self._continued(wins, weights, self._samples) and self._continued(wins, weights, self._masses)

    def _continued(self, wins: list[Array], weights: Array, masses: list[Array]) -> Outcome | None:
        rest = _absolute_sum(weights, masses) + _ROUNDING * float(np.abs(weights) @ self._running)
        terms, players, error = -weights[:0:-1], len(wins[0]), 0.0
        echo = chain([1.0], _going_on(terms, np.eye(len(terms))[-1]))
        for rounds, running in enumerate(islice(_going_on(terms, np.array(self._running[::-1])), MOST_ROUNDS), 1):
            error += rest * abs(next(echo))
            if not (error < NEGLIGIBLE and running > 0):  # a tail of 0 would say that no race lasts longer
                break
            if error + running <= NEGLIGIBLE:
                later = list(islice(_going_on(terms, np.reshape(wins, (-1, players**2))), rounds))
                by_turn = np.vstack([wins, np.reshape(later, (-1, players))])
                return Outcome(by_turn, float(running), float(error + running))
        return None


def _going_on(terms: Array, by_round: Array) -> Iterator[Any]:
    """The numbers, or rows, of the rounds after these. Here, and in `terms`, the latest is last."""
    latest = by_round[-len(terms) :].copy()
    while True:
        following = terms @ latest
        latest[:-1], latest[-1] = latest[1:], following
        yield following


def _fitted(samples: Array, roundings: Array) -> Array:
    """Weights, the first of them 1, that make the sum of the samples small, and that of their roundings.

    Least squares by modified Gram-Schmidt: LAPACK's threads would spin beside the workers, and change digits.
    """
    latest = np.abs(samples[0])
    scale = np.sqrt(latest.sum() / (latest + 1e-3 * latest.mean()))  # so that squares stand in for the absolute sum
    rows, parts = np.roll(np.hstack([samples * scale, np.diag(roundings)]), -1, axis=0), np.eye(len(samples))
    for done, row in enumerate(rows[:-1], 1):
        parts[done - 1, done:] = (rows[done:] * row).sum(axis=1) / (row * row).sum()
        rows[done:] -= np.outer(parts[done - 1, done:], row)
    return np.append(1, -np.linalg.solve(parts[:-1, :-1], parts[:-1, -1]))


def _absolute_sum(weights: Array, masses: list[Array]) -> float:
    pieces = (slice(first, first + _PIECE) for first in range(0, len(masses[0]), _PIECE))
    sums = (sum(weight * mass[piece] for weight, mass in zip(weights, masses, strict=True)) for piece in pieces)
    return float(sum(np.abs(piece).sum() for piece in sums))
