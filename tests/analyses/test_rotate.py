import math
import pickle
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest
from small_scripts import Doors, script
from team_games import UNEVEN, Tug

import playodds as po
from playodds.engines.jit.warm_up import warm_up_of


@pytest.fixture(autouse=True)
def in_python():
    with warm_up_of(math.inf):
        yield


def first(s, turn, options):
    return options[0]


def last(s, turn, options):
    return options[-1]


@dataclass
class Dare:
    """Each seat in turn tries a die: a 1 ends the game with its points, and with it as the winner or the loser."""

    players: int = 3
    loses: bool = False
    rotate: bool = False

    def setup(self):
        return po.State()

    def play(self, s, turn):
        sides = turn.choose([2, 4])
        turn.count("tries")
        turn.lasts(sides)
        if turn.roll(sides) == 1:
            turn.score(sides + self.rotate)
            (turn.lose if self.loses else turn.finish)(turn.seat)


def test_a_strategy_gets_the_mean_of_its_chances_in_each_seat():
    # With 1/2 among two with 1/4, a round passes with 9/32. It ends the game with 16/23, 12/23 or 9/23.
    own = Fraction(16 + 12 + 9, 3 * 23)
    odds = po.solve(Dare(), strategies=[first, last, last], rotate=True, fractions=True)
    assert odds.sides == ("first", "last (1)", "last (2)")
    assert (odds.win[0], sum(odds.win), odds.favoured) == (own, 1, (0,))
    assert (odds.score[0].mean(), odds.score[0].pmf(2)) == (2 * own, pytest.approx(float(own)))
    assert odds.events["tries"] == odds.length.mean()
    assert po.solve(Dare(loses=True), strategies=[first, last, last], rotate=True, fractions=True).lose[0] == own


def test_lengths_and_times_are_those_of_all_seatings():
    odds = po.solve(Dare(players=2), strategies=[first, last], rotate=True)
    seatings = [po.solve(Dare(players=2), strategies=order) for order in ([first, last], [last, first])]
    turns = np.arange(200)
    chances = sum(own.length.pmf(turns) for own in seatings) / 2
    for found in odds, pickle.loads(pickle.dumps(odds)):
        assert found.length.pmf(turns) == pytest.approx(chances, abs=1e-12)
        assert found.length.var() == pytest.approx(chances @ turns**2 - (chances @ turns) ** 2)
        assert found.minutes.cdf([2 / 60, 4 / 60]) == pytest.approx([1 / 4, 3 / 8])


@pytest.mark.parametrize(
    ("game", "strategies"),
    [
        (Dare(), [first, last, "random"]),
        (Dare(loses=True), [last, first, last]),
        (Dare(players=4), "random"),
        (Tug(rounds=1), [first, last, "random", last]),
        (Tug(rounds=1, teams=UNEVEN), [first, last, last, last]),
    ],
)
def test_the_simulation_agrees_with_the_solver(game, strategies):
    exact = po.solve(game, strategies=strategies, rotate=True)
    played = po.simulate(game, 1200, strategies=strategies, rotate=True)
    assert (played.games, played.sides, played.gap_by) == (1200, exact.sides, exact.gap_by)
    assert [*played.share, *played.lose] == pytest.approx([*exact.share, *exact.lose], abs=0.05)
    assert [own.mean() for own in played.score] == pytest.approx([own.mean() for own in exact.score], abs=0.2)


def test_a_strategy_plays_for_each_team_in_turn():
    game = Tug(rounds=1, teams=UNEVEN)
    as_hens, as_fox = (po.solve(game, strategies=[fox, *[hen] * 3]) for fox, hen in ((first, last), (last, first)))
    odds = po.solve(game, strategies=[first, last, last, last], rotate=True)
    assert odds.sides == ("last", "first")
    assert odds.share[0] == pytest.approx((as_hens.share[0] + as_fox.share[1]) / 2)
    with pytest.raises(po.InputError, match="give partners the same strategy"):
        po.solve(game, strategies=[first, first, last, last], rotate=True)


def test_final_scores_follow_their_strategy():
    def play(s, turn):
        s.got[turn.seat] = turn.choose([1, 5]) + turn.seat
        if turn.seat:
            turn.finish_highest(s.got)

    game = script(play, 2, {"scores": lambda self, s: s.got}, got=[0, 0])
    for answer in po.solve, lambda *game, **how: po.simulate(*game, 10, **how):
        assert [own.mean() for own in answer(game, strategies=[first, last], rotate=True).score] == [1.5, 5.5]


def test_a_seating_that_never_ends_counts_for_its_part():
    def play(s, turn):
        if turn.choose([False, True], seat=0):
            turn.count("ends")
            turn.finish(0)

    odds = po.solve(script(play, 2), strategies=[first, last], rotate=True)
    assert (odds.win, odds.unfinished, odds.length.if_it_ends().mean()) == ((0, 0.5), 0.5, 1)
    assert "in the games that end, on average: “ends” 1.00" in repr(odds)


def test_results_name_the_strategies_and_no_seat(cli):
    command = "pig", "--set", "goal=6", "--strategies", "random,best", "--rotate"
    text = cli("odds", *command).out
    assert "Strategy best comes out ahead" in text
    assert "Seat" not in text
    data = cli("simulate", *command, "--games", "50", "--json").json
    assert (data["sides"], data["rotate"], data["games"]) == (["random", "best"], True, 50)
    assert cli("odds", *command, "--csv").out.startswith("game,players,toys,side,method,strategy,win")
    assert "wins, by strategy" in cli("compare", *command, "--vary", "sides=4,6").out
    assert "--rotate" in cli("balance", *command).err


def test_a_games_own_key_comes_first():
    assert po.compare(Dare(), rotate=[False, True], strategies=first)["rotate"].unique().tolist() == [False, True]
    assert po.compare(Doors(), rotate=True, strategies=[first, last])["side"].tolist() == ["first", "last"]


@pytest.mark.parametrize("game", [po.HoppToddler(), script(lambda s, turn: turn.finish(0), 2)])
def test_a_game_without_choices_has_nothing_to_rotate(game):
    with pytest.raises(po.InputError, match="no strategies"):
        po.solve(game, rotate=True)
