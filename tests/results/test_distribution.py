"""Scores and minutes, against closed forms."""

import math
import pickle
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest
from dice_games import Heap
from scipy import stats
from small_scripts import script

import playodds as po


@dataclass
class Bets:
    """Each of so many rounds wins 3 points with 1 in 3, and else loses 2."""

    players: int = 1
    rounds: int = 6

    def setup(self):
        return po.State(played=0)

    def play(self, s, turn):
        turn.score(turn.roll([3, -2, -2]))
        s.played += 1
        if s.played == self.rounds:
            turn.finish(0)


def until_a_six(points):
    def play(s, turn):
        if turn.roll(6) == 6:
            turn.finish(0)
        else:
            turn.score(turn.roll(points))

    return script(play)


def test_a_score_has_the_methods_of_a_length():
    score, wins = po.solve(Bets()).score[0], stats.binom(6, 1 / 3)
    points, parts = np.arange(-14, 21), np.array([0.01, 0.1, 0.5, 0.9, 0.999, 1])
    for name in "pmf", "cdf", "sf":
        assert getattr(score, name)(points) == pytest.approx(getattr(wins, name)((points + 12) / 5))
    assert score.ppf(parts).tolist() == (5 * wins.ppf(parts) - 12).tolist()
    assert score.isf(parts[:-1]).tolist() == (5 * wins.isf(parts[:-1]) - 12).tolist()
    assert (score.mean(), score.std(), score.median()) == pytest.approx((-2, 5 * wins.std(), -2))
    assert (score.support(), score.interval(0.5)) == ((-12, 18), (-7, 3))
    assert set(score.rvs(200, random_state=1).tolist()) <= set(range(-12, 19, 5))
    assert math.isnan(score.ppf(2))
    assert {name for name in vars(po.Length) if not name.startswith("_")} <= set(dir(score))


@pytest.mark.parametrize("step", [5, -5])
def test_a_score_without_a_bound_is_geometric(step):
    score, misses = po.solve(until_a_six([step])).score[0], np.arange(100)
    assert score.pmf(step * misses) == pytest.approx((5 / 6) ** misses / 6, rel=1e-12)
    assert (score.mean(), score.var()) == pytest.approx((5 * step, 30 * 25))
    assert score.support() == ((0, math.inf) if step > 0 else (-math.inf, 0))


@pytest.mark.slow
def test_a_score_that_rises_and_falls_in_a_loop():
    score, points, root = po.solve(until_a_six([1, -1])).score[0], np.arange(-20, 21), math.sqrt(11) / 6
    assert score.pmf(points) == pytest.approx(((1 - root) * 6 / 5) ** abs(points) / 6 / root, abs=1e-14)
    assert score.support() == (-math.inf, math.inf)


def test_a_score_is_that_of_the_games_that_end():
    def play(s, turn):
        pips = 0 if s.stuck else turn.roll(4)
        turn.score(pips or 9)
        s.stuck = pips in (0, 4)
        if not s.stuck:
            turn.finish(0)

    game = script(play, stuck=False)
    for odds, error in (po.solve(game), 1e-12), (po.simulate(game, 300, max_turns=3), 0.15):
        assert [odds.score[0].mean(), odds.score[0].cdf(3)] == pytest.approx([2, 1], abs=error)
        assert odds.events == {}


def test_a_team_scores_the_sum_of_its_seats():
    def play(s, turn):
        pips = turn.roll(2)
        turn.score(pips)
        turn.score(-pips, seat=2)
        turn.score(7, seat=1)
        turn.finish(0)

    game = script(play, 3, {"teams": po.Teams({"Single": [1], "Pair": [0, 2]})})
    for odds in po.solve(game), po.simulate(game, 20):
        assert [score.support() for score in odds.score] == [(7, 7), (0, 0)]


def test_json_and_fractions():
    listed = po.solve(Bets(rounds=1), fractions=True).to_dict()["score"][0]
    assert listed == {
        "mean": "-1/3",
        "median": -2,
        "std": pytest.approx(50**0.5 / 3),
        "values": [-2, 3],
        "pmf": pytest.approx([2 / 3, 1 / 3]),
    }


def test_a_simulated_score_has_intervals_and_survives_pickling():
    odds = pickle.loads(pickle.dumps(po.simulate(Bets(), 1000)))
    low, high = odds.intervals["score"][0]["mean"]
    assert low < -2 < high < low + 1
    assert odds.score[0].cdf(-2) == pytest.approx(stats.binom(6, 1 / 3).cdf(2), abs=0.04)


@pytest.mark.slow
def test_an_executor_gives_the_same_scores():
    with ProcessPoolExecutor(1) as pool:
        assert po.simulate(Bets(), 2500, executor=pool).to_dict() == po.simulate(Bets(), 2500).to_dict()


@dataclass
class Purse:
    """It has a field and a method called score, and never calls that of turn."""

    players: int = 2

    def setup(self):
        return po.State(score=[0, 0])

    def play(self, s, turn):
        s.score[turn.seat] = self.score(turn.roll(turn.choose([2, 4])))
        if turn.seat:
            turn.finish_highest(s.score)

    def score(self, pips):
        return 10 * pips

    def scores(self, s):
        return s.score


def test_a_script_that_never_calls_score_is_scored_at_the_end_when_asked():
    odds = po.solve(Purse(), strategies=[lambda s, turn, options: 2, "random"], fractions=True)
    assert "score" not in odds.to_dict()
    pickle.dumps(odds)
    assert [score.mean() for score in odds.score] == [15, 20]
    assert pickle.loads(pickle.dumps(po.solve(Purse(), strategies="random"))).score[0].pmf(40) == pytest.approx(1 / 8)
    assert po.simulate(Purse(), 200, strategies="random").score[1].support() == (10, 40)
    assert [score.mean() for score in po.solve(Purse(), aim="low-score").score] == pytest.approx([15, 15])


@pytest.mark.parametrize("how", [{}, {"fractions": True}, {"aim": "high-score"}])
def test_a_script_without_choices_is_scored_at_the_end_too(how):
    assert po.solve(Heap(), **how).score[0].pmf(range(2, 7)) * 9 == pytest.approx([1, 2, 3, 2, 1])


def test_a_score_that_is_asked_for_later_is_that_of_the_game_as_it_was_solved():
    odds = po.solve(game := Heap())
    game.rolls = 5
    assert odds.score[0].mean() == pytest.approx(4)


@pytest.mark.parametrize(("members", "pace"), [({"seconds_per_turn": 10}, 10), ({}, 0)])
def test_a_turn_lasts_on_top_of_the_pace(members, pace):
    def play(s, turn):
        turn.lasts(2.5)
        if not s.half:
            turn.again()
        elif turn.roll(6) == 6:
            turn.finish(0)
        s.half = not s.half

    game, each = script(play, 1, members, half=False), Fraction(pace + 5, 60)
    minutes = po.solve(game, fractions=True).minutes
    assert minutes.mean() == 6 * each
    assert minutes.ppf([0.5, 0.9, 0.99]) == pytest.approx(stats.geom(1 / 6).ppf([0.5, 0.9, 0.99]) * float(each))
    assert minutes.std() == pytest.approx(30**0.5 * each)
    played = po.simulate(game, 300)
    assert played.minutes.mean() == pytest.approx(played.length.mean() * each)
    assert played.to_dict()["minutes"]["p90"] == pytest.approx(played.length.ppf(0.9) * each)


@pytest.mark.parametrize(
    ("play", "error"),
    [
        (lambda s, turn: turn.score(1.5), "whole number of points"),
        (lambda s, turn: turn.score(1, seat=1), "has the seat 1"),
        (lambda s, turn: turn.lasts(-1), "0 or more"),
        (lambda s, turn: turn.lasts("long"), "0 or more"),
    ],
)
def test_mistakes(play, error):
    with pytest.raises(po.InputError, match=error):
        po.solve(script(play))
