"""A large grid is followed slab by slab. Small ones get the same answers that way."""

import numpy as np
import pytest
from helpers import assert_same_odds

import playodds as po
from playodds.games.heli.exact import race

SPOTS = ["off", "move", "+2", "x2", "-1", "green", "purple", "white", "magenta", "black"]
READINGS = [{}, {"overshoot": "stays"}, {"white_helps": "last-seat"}]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("reading", READINGS, ids=str)
def test_slabs_give_the_odds_of_the_whole_grid(players, reading, monkeypatch):
    dice = np.random.default_rng(players)
    pilots = [
        {"landings": dict(zip(SPOTS, dice.integers(1, 6, len(SPOTS)).tolist(), strict=True))} for _ in range(players)
    ]
    game = po.HeliHopper(fields=[2, 3, 1, 4, 2, 1, 3], pilots=pilots, start=[2, 0, 1, 0][:players], **reading)
    whole = po.solve(game)
    monkeypatch.setattr(race, "FEWEST_CELLS_FOR_SLABS", 0)
    assert_same_odds(po.solve(game), whole)
