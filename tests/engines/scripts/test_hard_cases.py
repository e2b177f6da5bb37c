"""Cases that break solvers of choices."""

import math
from dataclasses import dataclass
from fractions import Fraction

import pytest
from small_scripts import script

import playodds as po
from playodds.games.gallery.pig import Pig

both_ways = pytest.mark.parametrize("fractions", [False, True], ids=["floats", "fractions"])


@dataclass
class PigWithPassing(Pig):
    def play(self, s, turn):
        if s.pot > 0 or turn.choose(["roll", "hold"]) == "roll":
            super().play(s, turn)


@both_ways
def test_holding_an_empty_pot_changes_nothing_and_the_game_ends(fractions):
    goal = 8 if fractions else 20
    odds = po.solve(PigWithPassing(goal=goal), fractions=fractions)
    assert odds.win == pytest.approx(po.solve(Pig(goal=goal), fractions=fractions).win, abs=0 if fractions else 1e-11)
    assert odds.unfinished == 0
    assert odds.regret <= 1e-9


@both_ways
@pytest.mark.parametrize("options", [["wait", "try"], ["try", "wait"]])
@pytest.mark.parametrize("players", [1, 2])
def test_waiting_is_not_worth_more_than_a_chance_of_a_third(fractions, options, players):
    def play(s, turn):
        if turn.choose(options, seat=0) == "try":
            turn.finish(*([0] if turn.roll(3) == 1 else range(1, players)))

    odds = po.solve(script(play, players), fractions=fractions)
    assert (odds.win[0], odds.unfinished, odds.length.mean()) == pytest.approx((1 / 3, 0, 1))
    assert odds.regret <= 1e-9


@both_ways
@pytest.mark.parametrize(("slow_wins", "expected"), [(6, 0.6), (4, 0.5)])
@pytest.mark.parametrize("players", [1, 2])
def test_a_loop_that_is_left_once_in_a_billion_turns(fractions, slow_wins, expected, players):
    def play(s, turn):
        if turn.choose(["quick", "slow"], seat=0) == "quick":
            wins = turn.roll(2) == 1
        elif turn.draw([999_999_999, 1]) == 1:
            wins = turn.roll(10) <= slow_wins
        else:
            return
        turn.finish(*([0] if wins else range(1, players)))

    odds = po.solve(script(play, players), fractions=fractions)
    assert odds.win[0] == pytest.approx(expected, abs=1e-12)
    assert odds.length.mean() == pytest.approx(1e9 if expected > 0.5 else 1)
    assert odds.regret <= 1e-9


def test_a_chooser_knows_the_rolls_so_far_and_no_later_one():
    def guess(s, turn):
        turn.finish(*[0] * (turn.choose(range(1, 7)) == turn.roll(6)))

    def name(s, turn):
        turn.finish(*[0] * (turn.roll(6) == turn.choose(range(1, 7))))

    assert [po.solve(script(play), fractions=True).win for play in (guess, name)] == [(Fraction(1, 6),), (1,)]
    assert po.simulate(script(name), 200).win == (1,)
    assert po.simulate(script(guess), 3000).win[0] == pytest.approx(1 / 6, abs=0.03)


def test_one_option_is_no_choice():
    def play(s, turn):
        turn.finish(turn.choose([1]))

    def never_asked(s, turn, options):
        raise AssertionError

    assert po.solve(script(play, 2), strategies=never_asked).win == (0, 1)
    assert po.policy(script(play, 2)).to_frame().empty


def test_a_loop_of_rolls_inside_play_is_refused_with_the_fix_and_can_be_simulated():
    def play(s, turn):
        while turn.roll(6) == 6:
            turn.count("sixes")
        turn.finish(0)

    with pytest.raises(po.TooLarge, match=r"while turn\.roll\(6\) == 6.*turn\.again\(\)"):
        po.solve(script(play))
    assert po.simulate(script(play), 4000).events["sixes"] == pytest.approx(1 / 5, abs=0.04)


@both_ways
def test_the_same_loop_with_again_is_one_turn(fractions):
    def play(s, turn):
        if turn.roll(6) == 6:
            turn.count("sixes")
            turn.again()
        else:
            turn.finish(0)

    odds = po.solve(script(play), fractions=fractions)
    assert (odds.events["sixes"], odds.length.mean(), odds.length.pmf(1)) == pytest.approx((1 / 5, 1, 1))


@pytest.mark.parametrize("ask", [po.solve, po.simulate])
@pytest.mark.parametrize("step", [0, 1])
def test_again_for_ever_is_refused(ask, step):
    def play(s, turn):
        s.calls += step
        turn.again()

    with pytest.raises(po.InputError, match=r"State\(calls=\d+\).*the turn never ends.*turn\.again"):
        ask(script(play, calls=0))


def test_equal_options_are_equally_likely():
    def play(s, turn):
        turn.count(turn.choose(["left", "right", "down"]) if turn.roll(2) == 1 else "none")
        turn.finish(0)

    assert po.solve(script(play)).events == pytest.approx({"left": 1 / 6, "right": 1 / 6, "down": 1 / 6, "none": 1 / 2})


def test_a_near_tie_is_not_taken_where_its_losses_would_add_up():
    def play(s, turn):
        if turn.choose(["safe", "leaky"]) == "leaky" and turn.draw([2 * 10**12 - 1, 1]) == 1:
            turn.finish()
        elif turn.draw([99_999, 1]) == 1:
            turn.finish(0)

    odds = po.solve(script(play))
    assert 1 - odds.win[0] <= 1e-9
    assert odds.regret <= 1e-9


def test_a_kingmaker_gives_one_of_several_equilibria():
    def play(s, turn):
        turn.finish(turn.choose([1, 2]))

    odds = po.solve(script(play, 3))
    assert (odds.win, odds.equilibrium) == ((0, 0.5, 0.5), True)
    assert odds.regret <= 1e-9
    assert "may exist" in " ".join(str(odds).split())


def test_a_game_without_an_equilibrium_of_pure_choices_says_so():
    """Each seat would rather have the next one stop the game than stop it itself, and least of all the third."""

    def play(s, turn):
        if turn.choose(["stop", "pass"]) == "stop":
            turn.finish((turn.seat + turn.draw([3, 1, 7])) % 3)

    odds = po.solve(script(play, 3))
    assert odds.equilibrium is False
    assert odds.regret > 0.01
    with pytest.raises(po.TooLarge, match="no equilibrium"):
        po.solve(script(play, 3), fractions=True)


def test_a_stuck_game_has_no_mean_length_and_counts_for_ever():
    def play(s, turn):
        if s.stuck:
            turn.count("sighs")
        elif turn.roll(4) == 1:
            turn.count("falls")
            s.stuck = True
        else:
            turn.finish(0)

    odds = po.solve(script(play, stuck=False))
    assert (odds.unfinished, odds.length.mean(), odds.events) == (0.25, math.inf, {"falls": 0.25, "sighs": math.inf})
    assert odds.stuck == (("State(stuck=True)", 0.25),)
    assert odds.length.if_it_ends().mean() == pytest.approx(1)


def test_a_wide_loop_that_is_seldom_left_meets_the_gamblers_ruin():
    """Two walks side by side, of which only one counts."""

    def play(s, turn):
        s.coins += turn.roll([-1, 1])
        s.weather = (s.weather + turn.roll(3)) % 50
        if s.coins in (0, 100):
            turn.finish(*[0] * (s.coins == 100))

    odds = po.solve(script(play, coins=30, weather=0))
    assert abs(odds.win[0] - 0.3) <= odds.error_bound + 1e-12 < 1e-9
    assert odds.length.mean() == pytest.approx(30 * 70, rel=1e-9)


@both_ways
def test_a_game_in_which_every_option_waits_for_ever(fractions):
    odds = po.solve(script(lambda s, turn: turn.choose(["wait", "rest"]) and None), fractions=fractions)
    assert (odds.win, odds.unfinished, odds.regret <= 1e-9) == ((0,), 1, True)
