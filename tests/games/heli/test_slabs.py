"""A large grid is followed slab by slab. Small ones get the same answers that way."""

import os

import numpy as np
import pytest
from helpers import assert_same_odds

import playodds as po
from playodds.games.heli.exact import race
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


def test_the_forecast_allows_for_slabs_being_quicker(monkeypatch):
    game, budget = po.HeliHopper(players=4), Budget(seconds=1)
    with pytest.raises(po.TooLarge, match=r"take [12]\d seconds"):
        race.solve(game, budget)
    monkeypatch.setattr(race, "FEWEST_CELLS_FOR_SLABS", np.inf)
    with pytest.raises(po.TooLarge, match=r"take [45]\d seconds"):
        race.solve(game, budget)
