"""Hastened sweeps, on a fair walk between two walls, which takes i (n + 1 - i) steps from square i."""

import numpy as np
import pytest
import scipy.sparse.linalg

import playodds as po
from playodds.engines.solve import forward, iteration
from playodds.support import clock

SQUARES = np.arange(1, 101)


def walked(amounts):
    return np.convolve(amounts, [0.5, 0, 0.5], "same")


def test_many_nodes_are_no_breakdown_in_single_precision(monkeypatch):
    def as_if_many(system, first, usual=scipy.sparse.linalg.bicgstab, **options):
        """If 10,000 such walks shared a sum of 1, the products of their amounts would be as small as these."""
        scale = 100 if abs(first).sum() < 2 else 1
        found, outcome = usual(system, first / scale, **options)
        outcomes.append(outcome)
        return found * scale, outcome

    outcomes = []
    monkeypatch.setattr(iteration, "_MANY_NODES", 0)
    monkeypatch.setattr(scipy.sparse.linalg, "bicgstab", as_if_many)
    assert iteration.series(walked, np.ones(100), 1e-13)[0] == pytest.approx(SQUARES * SQUARES[::-1], rel=1e-10)
    assert set(outcomes) == {0}


def test_double_precision_takes_over_where_single_gains_little(monkeypatch):
    def weak_in_single(*given, usual=iteration._step):
        return usual(*given) * (0.6 if given[-1] else 1)

    monkeypatch.setattr(iteration, "_MANY_NODES", 0)
    monkeypatch.setattr(iteration, "_step", weak_in_single)
    assert iteration.series(walked, np.ones(100), 1e-13)[0] == pytest.approx(SQUARES * SQUARES[::-1], rel=1e-10)


class Walk:
    players = 1

    def setup(self):
        return po.State(at=5)

    def play(self, s, turn):
        s.at += turn.roll([-1, 1])
        if s.at in (0, 400):
            turn.finish(0)


def test_the_time_is_kept_within_a_component(monkeypatch):
    def late(*given):
        with clock.limit(0):
            iteration.series(*given)
        pytest.fail("The sweeps went on.")

    monkeypatch.setattr(clock, "MOMENT", -1)
    monkeypatch.setattr(forward.Band, "is_cheap", lambda *_, **__: False)
    monkeypatch.setattr(forward, "series", late)
    with pytest.raises(po.TooLarge):
        po.solve(Walk())
