import math

import numpy as np
import pytest
from helpers import FirstSix, Table
from scipy import stats

import playodds as po
from playodds.engines.simulate import intervals, precision


def coin(*weights):
    return Table({0: [(weight, po.Finished(seat)) for seat, weight in enumerate(weights)]}, len(weights))


@pytest.mark.parametrize(("hits", "games"), [(0, 1), (1, 1), (0, 50), (7, 20), (999, 1000), (31_234, 100_000)])
def test_a_proportion_is_clopper_and_pearsons(hits, games):
    expected = tuple(stats.binomtest(hits, games).proportion_ci())
    assert intervals.proportion(hits / games, games) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("games", [10**9, 10**11])
@pytest.mark.parametrize("hits", [1, 999, 1000, 1001])
def test_a_rare_event_in_very_many_games_has_poissons_interval(hits, games):
    expected = stats.gamma(hits).ppf(0.025) / games, stats.gamma(hits + 1).ppf(0.975) / games
    assert intervals.proportion(hits / games, games) == pytest.approx(expected, rel=1e-5, abs=0)


@pytest.mark.parametrize("games", [30, 60, 300])
def test_a_mean_of_skewed_lengths_is_covered(games):
    lengths = np.random.default_rng(games).geometric(1 / 6, (5000, games)).astype(float)
    bounds = [intervals.mean_interval(row.sum(), row @ row, games) for row in lengths]
    assert 0.945 < np.mean([low <= 6 <= high for low, high in bounds]) < 0.975


def test_too_few_games_give_no_interval_for_the_mean_and_say_so():
    odds = po.simulate(FirstSix(), games=5)
    assert odds.intervals["length"] == {"mean": (1, math.inf), "median": (1, math.inf)}
    assert "too few" in str(odds).lower()
    assert "too few" not in str(po.simulate(FirstSix(), games=30)).lower()


@pytest.mark.parametrize("games", [1, 5, 6, 17, 100, 10_001])
def test_the_medians_interval_is_the_narrowest_that_covers(games):
    rank = intervals.median_rank(games)
    assert stats.binom(games, 0.5).cdf(rank - 1) <= 0.025 < stats.binom(games, 0.5).cdf(rank)


@pytest.mark.parametrize("wanted", [0.4, 0.1, 0.03])
def test_without_a_pilot_every_count_meets_the_precision(wanted):
    games = precision.games_for(wanted)
    for part in np.arange(games + 1) / games:
        assert intervals.proportion(part, games) == pytest.approx((part, part), abs=wanted)


@pytest.mark.parametrize(
    ("game", "most"), [(coin(1, 1), 242_000), (coin(1, 49), 50_000), (po.HoppToddler(players=4), 242_000)], ids=str
)
def test_precision_is_met_with_the_same_counts_on_any_threads(game, most):
    one, three = (po.simulate(game, precision=0.002, threads=threads) for threads in (1, 3))
    assert one.to_dict() == three.to_dict() == po.simulate(game, one.games).to_dict()
    assert one.games <= most
    for share, bounds in zip(one.share, one.intervals["share"], strict=True):
        assert bounds == pytest.approx((share, share), abs=0.002)


def test_intervals_stay_valid_with_a_precision():
    runs = [po.simulate(coin(1, 49), seed=seed, precision=0.005, threads=1) for seed in range(300)]
    assert len({run.games for run in runs}) > 1
    assert np.mean([low <= 0.02 <= high for low, high in (run.intervals["share"][0] for run in runs)]) > 0.92


def test_precision_on_the_command_line(cli):
    assert cli("simulate", "hopp-toddler", "--precision", "0.01", "--json").json["games"] == 9810
    assert cli("simulate", "hopp-toddler", "--precision", "0.01", "--games", 500, "--json").json["games"] == 500
    for bad in ("0", "2", "fine", "1e-9"):
        assert "precision is" in cli("simulate", "hopp-toddler", "--precision", bad).err
