"""The late turns of a race from a linear recurrence, with a bound on its error. It spares nearly half of the turns.

In time the mass after a round is a weighted sum of the masses after the rounds before it, but for a *rest*. Turns are
linear, so each later turn's wins are the same sum of the wins whole rounds earlier, but for what the rest wins in that
turn. Over all turns and seats together, that is at most the rest's absolute sum. The recurrence hands each such error
on to later rounds by its *echo*, which is what it makes of a single 1. So however the weights were found, all its wins
together are wrong by at most the product of the absolute sums of rest and echo.

A seat's total also lacks its part of what is truly left at the end. That is what the recurrence leaves, less all its
errors, so the seat's own error counts only once.
"""

from typing import NamedTuple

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
        players, terms = len(wins[0]), -weights[:0:-1]
        wins, running, echo = wins.copy(), self._running[::-1], [0.0] * len(terms) + [1.0]
        error, left = 0.0, running[-1]
        for _ in range(MOST_ROUNDS):
            error += rest * abs(echo[-1])
            if not error < NEGLIGIBLE or running[-1] < NEGLIGIBLE / 1000:  # more rounds cannot help
                break
            for by_round in (echo, running):
                by_round.append(float(terms @ by_round[-len(terms) :]))
            for _ in range(players):
                wins.append(terms @ wins[-players * len(terms) :: players])
                left -= wins[-1].sum()
            # The proof is about `left`, but as a difference it has few right digits.
            if (bound := error + max(0.0, left, running[-1])) <= NEGLIGIBLE:
                return Outcome(np.array(wins), max(0.0, running[-1]), float(bound))
        return None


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
