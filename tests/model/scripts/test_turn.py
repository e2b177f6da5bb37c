"""What each member of `turn` means, in the solver and in the simulator."""

import pickle
from fractions import Fraction

import pytest
from small_scripts import script

import playodds as po


def solved_and_checked(game):
    assert po.check(game, 1500).passed
    return po.solve(game, fractions=True)


def test_dice_and_weights():
    def play(s, turn):
        turn.count("pips", turn.roll(6))
        turn.count("arrows", turn.roll([0, "arrow", "arrow"]) == "arrow")
        turn.draw([0.1, 0, 0.9])
        turn.count("index", turn.rolled)
        turn.finish(0)

    events = {"pips": Fraction(7, 2), "arrows": Fraction(2, 3), "index": Fraction(9, 5)}
    assert solved_and_checked(script(play)).events == events


def test_the_first_finish_stands_and_the_call_goes_on():
    def play(s, turn):
        turn.finish(*[(), (0,), (1, 2), (0, 1, 2)][turn.roll(4) - 1])
        turn.finish(2)
        turn.count("afterwards", turn.roll([0, 2]))
        turn.again()

    odds, quarter = solved_and_checked(script(play, 3)), Fraction(1, 4)
    assert (odds.win, odds.tie, odds.all_tie, odds.no_winner) == ((quarter, 0, 0), 2 * quarter, quarter, quarter)
    assert (odds.events, odds.length.mean()) == ({"afterwards": 1}, 1)


def test_finish_highest_lets_equal_scores_tie():
    odds = solved_and_checked(script(lambda s, turn: turn.finish_highest([turn.roll(6), turn.roll(6)]), 2))
    assert (odds.win, odds.tie) == ((Fraction(5, 12),) * 2, Fraction(1, 6))


def test_next_turns_the_order_round():
    def play(s, turn):
        if turn.roll(2) == 1:
            turn.finish(turn.seat)
        turn.next((turn.seat - 1) % 3)

    assert solved_and_checked(script(play, 3)).win == (Fraction(4, 7), Fraction(1, 7), Fraction(2, 7))


def test_a_deal_with_again_is_part_of_the_first_turn():
    def play(s, turn):
        if not s.card:
            s.card = turn.roll(3)
            turn.again()
        elif turn.roll(3) <= s.card:
            turn.finish(0)

    assert solved_and_checked(script(play, card=0)).length.mean() == (3 + Fraction(3, 2) + 1) / 3


def test_any_seats_finish_is_a_teams_win():
    def play(s, turn):
        turn.finish(*turn.choose([(), (1,)]))

    odds = solved_and_checked(script(play, 2, {"cooperative": True}))
    assert (odds.all_tie, odds.no_winner) == (1, 0)


def test_states_are_values():
    state = po.State(at=[[0, 1], [2, 3]], up=True)
    assert pickle.loads(pickle.dumps(state)) == state != po.State(at=[[0, 1], [2, 4]], up=True)
    assert len({state, po.State(up=True, at=[[0, 1], [2, 3]])}) == 1
    with pytest.raises(po.InputError, match="a name"):
        po.State([0, 0])


def test_rows_that_setup_shares_are_separate_in_play():
    def play(s, turn):
        s.at[0][0] = 1
        turn.finish(s.at[1][0])

    assert solved_and_checked(script(play, 2, at=[[0]] * 2)).win == (1, 0)
