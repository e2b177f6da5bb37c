"""A large grid is followed slab by slab. Small ones get the same answers that way."""

import os

import numpy as np
import pytest
from helpers import assert_same_odds

import playodds as po
from playodds.games.heli.exact import race, recurrence
from playodds.games.heli.exact.plan import NEGLIGIBLE, plan_for
from playodds.support.budget import Budget

SPOTS = ["off", "move", "+2", "x2", "x9", "-1", "green", "purple", "white", "magenta", "black"]
READINGS = [{}, {"overshoot": "stays"}, {"white_helps": "last-seat"}]
FIELDS = [2, 3, 1, 4, 2, 1, 3]


def pilots_for(players, without=()):
    dice, spots = np.random.default_rng(players), [spot for spot in SPOTS if spot not in without]
    return [
        {"landings": dict(zip(spots, dice.integers(1, 6, len(spots)).tolist(), strict=True))} for _ in range(players)
    ]


def assert_same_by_slabs(game, monkeypatch):
    whole = po.solve(game)
    monkeypatch.setattr(race, "FEWEST_CELLS_FOR_SLABS", 0)
    assert_same_odds(po.solve(game), whole, tolerance=1e-12)


@pytest.mark.parametrize(("players", "fields"), [(3, 7), (4, 7), (5, 5)])
@pytest.mark.parametrize("reading", READINGS, ids=str)
def test_slabs_give_the_odds_of_the_whole_grid(players, fields, reading, monkeypatch):
    start = [2, 0, 1, 0, 0][:players]
    game = po.HeliHopper(fields=FIELDS[:fields], pilots=pilots_for(players), start=start, **reading)
    assert_same_by_slabs(game, monkeypatch)


def test_slabs_where_pilots_never_hit_some_colours(monkeypatch):
    lacking = [["purple"], ["white"], ["purple", "white", "green"], ["+2", "x2", "x9", "-1"]]
    pilots = [pilots_for(1, without)[0] for without in lacking]
    assert_same_by_slabs(po.HeliHopper(fields=FIELDS, pilots=pilots), monkeypatch)


def test_no_digit_depends_on_the_number_of_cores(monkeypatch):
    def wins(cores):
        monkeypatch.setattr(os, "cpu_count", lambda: cores)
        return list(po.solve(po.HeliHopper(fields=FIELDS, pilots=pilots_for(3))).win)

    monkeypatch.setattr(race, "FEWEST_CELLS_FOR_SLABS", 0)
    assert wins(1) == wins(3)


def test_the_recurrence_spares_turns_and_keeps_its_bound(monkeypatch):
    game = po.HeliHopper(fields=FIELDS * 2, pilots=pilots_for(3))
    monkeypatch.setattr(race, "NEGLIGIBLE", 1e-20)
    truth = po.solve(game)
    monkeypatch.undo()
    followed, outcome = [], recurrence.Recurrence.outcome
    monkeypatch.setattr(
        recurrence.Recurrence, "outcome", lambda *given: followed.append(len(given[1])) or outcome(*given)
    )
    monkeypatch.setattr(race, "FEWEST_CELLS_FOR_SLABS", 0)
    for negligible in (1e-4, 1e-8, NEGLIGIBLE):
        for module in (race, recurrence):
            monkeypatch.setattr(module, "NEGLIGIBLE", negligible)
        odds = po.solve(game)
        assert 0 < odds.error_bound <= negligible
        assert odds.win == pytest.approx(truth.win, abs=odds.error_bound, rel=0)
        listed = np.flatnonzero(truth.length.sf(range(300)) > 2 * negligible)
        assert np.abs(odds.length.pmf(listed) - truth.length.pmf(listed)).sum() <= odds.error_bound
        assert odds.length.sf(listed) == pytest.approx(truth.length.sf(listed), abs=odds.error_bound, rel=0)
        assert truth.length.pmf(range(followed[-1] + 1, 300)).sum() > 10 * negligible


def test_a_misleading_sample_proves_nothing(monkeypatch):
    monkeypatch.setattr(recurrence, "_SAMPLE", 6)
    assert_same_by_slabs(po.HeliHopper(fields=FIELDS, pilots=pilots_for(3)), monkeypatch)


@pytest.mark.parametrize("masses", [0, 1, 2, 5])
def test_the_recurrence_takes_only_the_memory_that_is_left(masses, monkeypatch):
    game = po.HeliHopper(fields=FIELDS, pilots=pilots_for(3))
    whole, needs = po.solve(game), []
    with monkeypatch.context() as patch:
        patch.setattr(Budget, "begin", lambda self, work, memory, seconds: needs.append(memory))
        grid = plan_for(game, Budget(), grids=1, by_slabs=True).turns.grid
    budget = Budget(bytes=needs[0] + 8 * grid.legal.size * (masses + 0.5))
    assert plan_for(game, budget, grids=1, by_slabs=True).kept_masses == masses
    monkeypatch.setattr(race, "FEWEST_CELLS_FOR_SLABS", 0)
    assert_same_odds(race.solve(game, budget), whole, tolerance=1e-12)


def test_the_forecast_allows_for_slabs_being_quicker(monkeypatch):
    game, budget = po.HeliHopper(players=4), Budget(seconds=1)
    with pytest.raises(po.TooLarge, match=r"take [5-9] seconds"):
        race.solve(game, budget)
    monkeypatch.setattr(race, "FEWEST_CELLS_FOR_SLABS", np.inf)
    with pytest.raises(po.TooLarge, match=r"take [45]\d seconds"):
        race.solve(game, budget)
