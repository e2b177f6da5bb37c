"""The recurrence on small chains that fit it badly, against following them to the end."""

from itertools import islice

import numpy as np
import pytest

from playodds.games.heli.exact import recurrence

SEATS, CELLS = 2, 6


def race_of(seed):
    """Few ways lead out of a cell, so the mass may go round in circles for long."""
    dice = np.random.default_rng(seed)
    turns = dice.dirichlet([0.1] * CELLS + [0.05] * SEATS, (SEATS, CELLS)) * 0.98 + 0.02 / (CELLS + SEATS)
    mass = np.eye(CELLS)[0]
    while True:
        for turn in turns:
            mass, won = np.split(mass @ turn, [CELLS])
            yield won, mass.sum(), mass


def outcome_of(seed, masses):
    late, wins = recurrence.Recurrence(masses), []
    for won, running, mass in race_of(seed):
        wins.append(won)
        if running <= recurrence.NEGLIGIBLE:
            return None
        if len(wins) % SEATS == 0 and (outcome := late.outcome(wins, running, mass)):
            return outcome


@pytest.mark.parametrize(("masses", "swing"), [(2, 0), (4, 0), (3, 0.9), (3, 1.5)])
def test_the_bound_holds_for_all_wins_and_a_tail_above_zero(masses, swing, monkeypatch):
    """With a `swing`, the echo changes its sign from round to round. Above 1, it grows."""
    fitted = recurrence._fitted

    def swinging(samples, roundings):
        return np.convolve(fitted(samples[:-1], roundings[:-1]), [1, swing])

    monkeypatch.setattr(recurrence, "_fitted", swinging if swing else fitted)
    monkeypatch.setattr(recurrence, "NEGLIGIBLE", 0.03)
    monkeypatch.setattr(recurrence, "_SAMPLE", 100)
    outcomes = {seed: outcome for seed in range(100) if (outcome := outcome_of(seed, masses))}
    assert len(outcomes) > 20
    for seed, (wins, running, bound) in outcomes.items():
        true_wins, true_running, _ = zip(*islice(race_of(seed), len(wins)), strict=True)
        assert 0 < running < bound <= 0.03
        assert np.abs(wins - true_wins).sum() + abs(running - true_running[-1]) <= bound - running + 1e-15
