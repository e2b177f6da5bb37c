"""Every strategy, in the solver and in the simulator."""

from fractions import Fraction

import pytest
from small_scripts import Doors, script

import playodds as po
from playodds.games.gallery.ludo import Ludo
from playodds.games.gallery.pig import Pig


def by_coin(s, turn, options):
    assert (turn.seat, turn.choice) == (1, "door")
    return options[turn.roll([0, 0, 0, 1])]


@pytest.mark.parametrize(
    ("strategy", "first_wins"),
    [
        ("best", Fraction(1, 4)),
        ("random", Fraction(1, 2)),
        (0, Fraction(1, 2)),
        (0.6, Fraction(7, 20)),
        ("0.6", Fraction(7, 20)),
        (1, Fraction(1, 4)),
        ("generous", Fraction(3, 4)),
        (by_coin, Fraction(3, 8)),
    ],
)
def test_each_strategy_meets_its_closed_form(strategy, first_wins):
    strategies = ["random", strategy]
    assert po.solve(Doors(), strategies=strategies, fractions=True).win[0] == first_wins
    assert po.solve(Doors(), strategies=strategies).win[0] == pytest.approx(first_wins)
    assert po.simulate(Doors(), 4000, strategies=strategies).win[0] == pytest.approx(first_wins, abs=0.03)


def test_results_name_their_strategies():
    assert po.solve(Doors()).strategies == ("best", "best")
    assert po.simulate(Doors(), 10, strategies=[0.5, by_coin]).to_dict()["strategies"] == [0.5, "by_coin"]
    assert "generous" in str(po.solve(Doors(), strategies="generous"))
    assert po.solve(Doors(), strategies="random").regret == 0


def test_rollouts_find_the_better_door_and_are_only_simulated():
    assert po.simulate(Doors(), 600, strategies="rollouts:30").win[0] == pytest.approx(1 / 4, abs=0.06)
    assert po.simulate(Doors(), 5, strategies=["best", "rollouts"]).strategies == ("best", "rollouts")
    with pytest.raises(po.TooLarge, match="rollouts has no exact odds"):
        po.solve(Doors(), strategies="rollouts")


def test_best_answers_the_others_strategies_and_a_learner_does_not():
    """A trap wins outright against a careless opponent, and loses against a careful one."""

    def play(s, turn):
        if turn.choose(["fair", "trap"], seat=0) == "fair":
            turn.finish(turn.draw([1, 1]))
        else:
            turn.finish(turn.choose([0, 0, 0, 1], seat=1))

    def first_wins(*strategies):
        return po.solve(script(play, 2), strategies=strategies, fractions=True).win[0]

    assert first_wins("best", "best") == first_wins(1, "random") == first_wins("best", 0.5) == Fraction(1, 2)
    assert first_wins("best", "random") == Fraction(3, 4)
    assert first_wins("best", 0.2) == Fraction(3, 5)


def test_a_strategy_sees_the_state_as_it_is_at_the_choice():
    def play(s, turn):
        s.pips = turn.roll(6)
        turn.finish(*[0] * (turn.choose(range(1, 7)) == s.pips))

    for strategy in (lambda s, turn, options: s.pips, lambda s, turn, options: turn.rolled):
        assert po.solve(script(play, pips=0), strategies=strategy).win == pytest.approx((1,))
        assert po.simulate(script(play, pips=0), 50, strategies=strategy).win == (1,)


@pytest.mark.parametrize(
    "strategies", ["best", ["best", 0.7], [0.3, "hold_at_20"], ["random", "best", "best"]], ids=str
)
def test_the_simulator_agrees_with_the_solver(strategies):
    players = 2 if strategies == "best" else len(strategies)
    game = Pig(players=players, goal=24 if players == 2 else 9, sides=5)
    assert po.check(game, 3000, strategies=strategies).passed


def test_the_default_gives_way_to_random_play_and_best_does_not(cli):
    odds = po.simulate(Ludo(), 5, memory="1MB")
    assert (odds.strategies, odds.notes) == (("random",) * 4, ("random-for-best",))
    with pytest.raises(po.TooLarge, match="best seat needs the exact solver"):
        po.simulate(Ludo(), 5, memory="1MB", strategies="best")
    assert "random" in cli("odds", "ludo", "--memory", "1MB", "--games", 5).out
    assert cli("odds", "ludo", "--memory", "1MB", "--strategies", "best").status != 0


@pytest.mark.parametrize(
    ("strategies", "words"),
    [
        ("generus", "Did you mean.*generous"),
        (["best"] * 3, "3 entries"),
        (1.5, "from 0 to 1"),
        (True, "not a strategy"),
        ("rollouts:0", "needs a count"),
        ("setup", r"takes \(s, turn, options\)"),
        (lambda s: 1, r"takes \(s, turn, options\)"),
    ],
)
def test_a_wrong_strategy_is_named(strategies, words):
    with pytest.raises(po.InputError, match=words):
        po.solve(Doors(), strategies=strategies)
