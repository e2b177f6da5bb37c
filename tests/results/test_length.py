import math
import pickle

import numpy as np
import pytest
from helpers import FirstSix, Table
from scipy import stats

import playodds as po

TURNS = np.array([-3, 0, 0.5, 1, 2, 2.5, 7, 100, 400, np.inf, np.nan])
PARTS = np.array([-0.1, 0, 1e-9, 1 / 6, 0.5, 0.9, 1 - 1e-9, 1, 1.1, np.nan])


@pytest.mark.parametrize(
    ("method", "points"),
    [("pmf", TURNS[:-2]), ("cdf", TURNS), ("sf", TURNS), ("ppf", PARTS), ("isf", PARTS[[0, 2, 4, 5]])],
)
def test_behaves_like_scipys_geometric_distribution(method, points):
    ours, theirs = getattr(po.solve(FirstSix()).length, method), getattr(stats.geom(1 / 6), method)
    assert ours(points) == pytest.approx(theirs(points), rel=1e-9, abs=0, nan_ok=True)
    assert isinstance(ours(points[3]), float)


def test_moments_and_draws():
    length = po.solve(FirstSix()).length
    assert (length.mean(), length.var(), length.median()) == pytest.approx((6, 30, 4))
    assert length.support() == (1, math.inf)
    assert length.interval(0.9) == stats.geom(1 / 6).interval(0.9)
    assert length.rvs((50, 80), random_state=1).mean() == pytest.approx(6, abs=0.4)


@pytest.mark.parametrize("game", [FirstSix(), po.HoppToddler(), po.HoppOlder(), po.HeliHopper()], ids=type)
def test_the_last_quantiles_of_an_unbounded_length(game):
    length = po.solve(game).length
    assert length.ppf(1 - 1e-12) < length.ppf(1 - 1e-16) < 1000
    assert length.ppf(1) == math.inf


def test_a_bounded_length_has_a_longest_game():
    assert po.solve(po.HoppToddler(toys=1, steps=1, pip_die=[1, 2], occupied="skip")).length.support() == (1, 2)
    # Its chance, 2 to the -500, is far below what the table holds.
    coin = Table({k: [(1, po.Finished(0)), (1, k + 1 if k < 499 else po.Finished(1))] for k in range(500)})
    assert po.solve(coin).length.ppf(1) == 500


def test_json_lists_turns_until_the_tail_is_negligible():
    length = po.solve(FirstSix()).to_dict()["length"]
    assert length["tail"] < 1e-12 <= length["tail"] + length["pmf"][-1]
    assert sum(length["pmf"]) + length["tail"] == pytest.approx(1, abs=1e-14)


@pytest.mark.parametrize(
    "game", [FirstSix(), po.HoppToddler(), po.HoppOlder(picks="best", toys=8), po.HeliHopper()], ids=type
)
def test_odds_survive_pickling(game):
    odds = po.solve(game)
    assert pickle.loads(pickle.dumps(odds)).to_dict() == odds.to_dict()


@pytest.mark.parametrize(("ends", "goes_on"), [(9, 1), (1, 1), (1, 5), (99, 1), (3, 7), (1, 999)])
def test_quantiles_undo_the_distribution_wherever_scipys_do(ends, goes_on):
    ours = po.solve(Table({0: [(ends, po.Finished(0)), (goes_on, 0)]})).length
    theirs, turns = stats.geom(ends / (ends + goes_on)), np.arange(1, 300)
    for there, back in (("cdf", "ppf"), ("sf", "isf")):
        with np.errstate(all="ignore"):
            undone = turns[getattr(theirs, back)(getattr(theirs, there)(turns)) == turns]
        # Where floats can no longer tell two turns apart, the first of them is the answer.
        undone = undone[getattr(theirs, there)(undone) != getattr(theirs, there)(undone - 1)]
        assert list(getattr(ours, back)(getattr(ours, there)(undone))) == list(undone)


def test_a_quantile_on_a_step_belongs_to_it():
    length = po.solve(Table({0: [(9, po.Finished(0)), (1, 0)]})).length
    assert list(length.ppf([0.9, 0.99, 0.999, 0.9999, 0.99999])) == [1, 2, 3, 4, 5]
    assert list(length.isf([0.1, 0.01, 0.001, 1e-4, 1e-30])) == [1, 2, 3, 4, 30]


def test_draws_intervals_and_plots_are_as_in_scipy_and_matplotlib():
    length = po.solve(FirstSix()).length
    assert length.rvs(5, random_state=np.random.RandomState(1)).dtype == np.int64
    assert isinstance(length.rvs(), int)
    assert np.array_equal(length.interval([0.5, 0.9]), stats.geom(1 / 6).interval([0.5, 0.9]))
    with pytest.raises(ValueError, match="from 0 to 1"):
        length.interval(1.5)
    ax = po.solve(FirstSix(3)).length.plot(length.plot(label="six faces"), label="three faces", color="red")
    assert ax.get_legend_handles_labels()[1] == ["six faces", "three faces"]
    assert ax.patches[-1].get_edgecolor() == (1, 0, 0, 1)


def test_the_length_of_the_games_that_end():
    game = Table({0: [(1, po.Finished(0)), (1, "trap"), (4, 0)], "trap": [(1, "trap")]})
    exact = po.solve(game).length
    for length in (exact.if_it_ends(), pickle.loads(pickle.dumps(exact)).if_it_ends()):
        assert (length.mean(), length.var(), length.ppf(0.9)) == pytest.approx((3, 6, stats.geom(1 / 3).ppf(0.9)))
    assert po.simulate(game).length.if_it_ends().mean() == pytest.approx(3, abs=0.05)
    assert po.solve(Table({0: [(1, 0)]})).length.if_it_ends() is None
