"""Scores, seconds and words, in Python and compiled."""

from dataclasses import dataclass

import pytest
from twins import assert_same_games, assert_same_graph

import playodds as po
from playodds.model.scripts.totals import SECONDS

pytestmark = pytest.mark.slow


@dataclass
class Market:
    players: int = 3
    aim: str = "win"
    teams = po.Teams({"Pair": [0, 2], "Single": [1]})
    seconds_per_turn = 2.5

    def setup(self):
        return po.State(day=0)

    def play(self, s, turn):
        stake = turn.choose([1, 3])
        turn.score(stake * (turn.roll(3) - 2))
        turn.score(-stake, seat=(turn.seat + 2) % 3)
        turn.lasts(stake / 4)
        turn.say(f"Day {s.day:02} of {', '.join(str(day) for day in range(4))} brings {turn.roll(2)}.")
        turn.count("deals", at=(s.day, f"stall {stake}"))
        s.day += 1
        if s.day > turn.rolled + 1:
            turn.finish(turn.seat if stake == 1 else 1)


@dataclass
class Purses:
    players: int = 2
    aim: str = "low-score"

    def setup(self):
        return po.State(score=[0, 0])

    def play(self, s, turn):
        s.score[turn.seat] += turn.roll(turn.choose([2, 4]))
        if max(s.score) > 3:
            turn.finish_highest(s.score)

    def scores(self, s):
        return s.score


@pytest.mark.parametrize("game", [Market(), Purses()])
def test_the_graphs_are_the_same(game):
    assert {0, 1} <= assert_same_graph(game).labels.events.keys()


@pytest.mark.parametrize("aim", ["win", "high-score", "low-score", "speed"])
@pytest.mark.parametrize("strategies", ["random", "rollouts:3"])
def test_the_games_are_the_same(aim, strategies):
    assert assert_same_games(Market(aim=aim), strategies).totals.keys() == {0, 1, SECONDS}


def test_final_scores_are_the_same():
    assert assert_same_games(Purses(), "rollouts:3").totals[1].total() == 40
