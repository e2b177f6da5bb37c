"""Examples from the rules of well-known games, and each way to give them wrongly."""

import pytest

import playodds as po

GOOSE, PIG, MAGPIES = po.load("goose"), po.load("pig"), po.load("magpies")


@pytest.mark.parametrize(
    ("square", "dice", "to"),
    [(0, [3, 6], 26), (0, [2, 4], 12), (10, [2, 2], 22), (60, [3, 3], 60), (55, [1, 2], 0)],
    ids=["opening", "bridge", "two geese", "back from the goal", "death"],
)
def test_the_game_of_the_goose(square, dice, to):
    after = po.replay(GOOSE, {"at": [1, square]}, seat=1, rolls=dice)
    assert (after.state.at, after.next_seat, after.winners) == ([1, to], 0, None)


def test_a_turn_that_goes_on_and_one_that_ends_the_game():
    after = po.replay(PIG, {"pot": 5}, seat=1, rolls=4, chosen="roll")
    assert (after.state.pot, after.next_seat, after.ends_turn) == (9, 1, False)
    assert po.replay(PIG, rolls=[1]).events == {"busts": 1}
    after = po.replay(PIG, {"banked": [98, 0]}, rolls=[2])
    assert (after.state.banked, after.next_seat, after.winners) == ([100, 0], None, (0,))
    assert po.replay(po.load("shut-the-box"), {"up": [False] * 8 + [True]}, rolls=[1, 1]).winners == ()


def test_each_kind_of_luck_and_a_loser():
    class Lucky:
        players = 3

        def setup(self):
            return po.State(got=None, pile=["a", "b", "c"])

        def play(self, s, turn):
            s.got = turn.draw([1, 0, 1]), turn.deal(s.pile), turn.roll_many(2)
            turn.shuffle(s.pile)
            turn.score(4, 2)
            turn.lose(1)

    after = po.replay(Lucky(), rolls=[2, "b", [5, 3], ["c", "a"]])
    assert after.state == po.State(got=(2, "b", [3, 5]), pile=["c", "a"])
    assert (after.winners, after.points) == ((0, 2), (0, 0, 4))
    assert "The game ends, and Seat 2 loses." in str(after)


@pytest.mark.parametrize(
    ("game", "given", "error"),
    [
        (GOOSE, {"rolls": [3]}, r"Too few rolls.*1, 2, 3, 4, 5 or 6"),
        (GOOSE, {"rolls": [3, 4, 5]}, r"Too many rolls.*\[5\]"),
        (GOOSE, {"rolls": [3, 7]}, "cannot be 7"),
        (GOOSE, {"rolls": [3, 4], "chosen": ["left"]}, "Too many choices"),
        (GOOSE, {"state": {"square": 3}}, "no field"),
        (GOOSE, {"seat": 2}, "seat"),
        (PIG, {"state": {"pot": 5}}, "Too few choices.*'roll' or 'hold'"),
        (PIG, {"state": {"pot": 5}, "chosen": ["pass"]}, "cannot be 'pass'"),
        (PIG, {"rolls": [3, 4]}, "Too many rolls.*another call"),
        (MAGPIES, {"rolls": [1, 2]}, "setup leaves piles to luck"),
    ],
)
def test_what_does_not_fit_is_named(game, given, error):
    with pytest.raises(po.InputError, match=error):
        po.replay(game, **given)


def test_the_command(cli):
    command = "replay", "pig", "--state", "banked=[3,9], pot=5", "--seat", 2, "--chosen", "hold"
    data = cli(*command, "--json").json
    assert (data["state"], data["next_seat"], data["winners"]) == ({"banked": [3, 14], "pot": 0}, 0, None)
    assert "Banked: 3 and 9 → 3 and 14. Pot: 5 → 0.\nSeat 1 is next." in cli(*command).out
    assert "pot,5,0" in cli(*command, "--csv").out
    assert cli("replay", "pig").status == 2
