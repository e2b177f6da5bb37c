"""An empty subclass of a built-in game goes through the default engine, and gets the game's own numbers."""

from dataclasses import fields

import numpy as np
import pytest
from helpers import SHORT_TRACK, assert_same_odds

import playodds as po
from playodds.engines.effort import Effort
from playodds.engines.engine import Engine


class MyToddler(po.HoppToddler):
    pass


class MyOlder(po.HoppOlder):
    pass


class MyHeli(po.HeliHopper):
    pass


SETUPS = [
    (MyToddler, {"players": 3, "toys": 4, "steps": 3}, {"toys": [2, 3]}),
    (MyOlder, {"steps": 2, "colours": [3, 2, 1], "set_size": 3, "picks": ["blind", "blocker"]}, {"steps": [1, 2]}),
    (MyHeli, {"track": SHORT_TRACK}, {"start": [(0, 1), (2, 0)]}),
]


@pytest.fixture(params=SETUPS, ids=lambda setup: setup[0].__name__)
def games(request):
    kind, keys, varied = request.param
    return kind(**keys), kind.__base__(**keys), varied


def test_it_has_the_default_engine_and_its_own_name(games):
    mine, theirs, _ = games
    assert type(Effort.of().engine(mine)) is Engine
    assert type(Effort.of().engine(theirs)) is not Engine
    odds = po.solve(mine)
    assert odds.to_dict()["game"] == type(mine).__name__
    assert repr(odds).startswith(type(mine).__name__)


def test_solve(games):
    mine, theirs, _ = games
    odds, expected = po.solve(mine), po.solve(theirs)
    assert_same_odds(odds, expected)
    assert odds.set_win == pytest.approx(expected.set_win)
    assert odds.toy_distribution == pytest.approx(expected.toy_distribution)


def test_simulate(games):
    mine, theirs, _ = games
    played, exact = po.simulate(mine, 3000), po.solve(theirs)
    for share, seen, (low, high) in zip(exact.share, played.share, played.intervals["share"], strict=True):
        assert abs(share - seen) <= high - low


def test_compare(games):
    mine, theirs, varied = games
    columns = ["win", "share", "tie", "gap", "mean"]
    assert np.allclose(po.compare(mine, varied)[columns], po.compare(theirs, varied)[columns], atol=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["fair", "winner"])
@pytest.mark.parametrize("setup", SETUPS[:2], ids=lambda setup: setup[0].__name__)
def test_recommend(setup, goal):
    kind, keys, _ = setup
    mine, theirs = (po.recommend(own(**keys), goal, toys=range(2, 6)) for own in (kind, kind.__base__))
    assert (mine.toys, mine.goal_met, mine.as_good) == (theirs.toys, theirs.goal_met, theirs.as_good)


def test_balance(games):
    mine, theirs = (po.balance(game, 2) for game in games[:2])
    assert mine.start == theirs.start
    assert (mine.gap_before, mine.gap_after) == pytest.approx((theirs.gap_before, theirs.gap_after), abs=1e-9)


def test_feelings(games):
    mine, theirs = (po.feelings(game) for game in games[:2])
    for field in fields(po.Feelings):
        if field.name not in ("game", "swings"):
            expected = getattr(theirs, field.name)
            assert getattr(mine, field.name) == pytest.approx(expected, abs=1e-8), field.name
