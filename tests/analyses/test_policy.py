"""Best play for people: `policy`, and the commands `best`, `games` and `new`."""

import pytest
from small_scripts import Doors, script

import playodds as po

PIG = po.load("pig", goal=20)


def test_an_option_is_worth_the_odds_of_the_position_that_it_leads_to():
    policy = po.policy(PIG)
    decision = policy.at({"banked": [3, 5], "pot": 12}, seat=1)
    assert decision.shares["hold"] == pytest.approx(policy.odds({"banked": [3, 17]}, seat=0).share[1])
    assert max(decision.worth) == pytest.approx(policy.odds({"banked": [3, 5], "pot": 12}, seat=1).share[1])
    assert (decision.seat, decision.best) == (1, ("roll",))


def test_a_position_that_no_game_reaches_is_solved_on_its_own():
    decision = po.policy(PIG).at(po.State(banked=[18, 19], pot=1))
    assert decision.shares == pytest.approx({"roll": 5 / 6 + 1 / 6 * 1 / 7, "hold": 1 / 7})


def test_rolls_and_choices_lead_up_to_the_question():
    policy, up = po.policy(po.load("shut-the-box")), {"up": [True] * 3 + [False] * 6}
    assert policy.at(up).name == "dice"
    decision = policy.at(up, chosen=[1], rolls=[3])
    # The 3 alone is then shut with 1 in 6; the 1 and 2 with a 3, or one after the other.
    assert decision.shares == pytest.approx({(1, 2): 1 / 6, (3,): 1 / 6 + 2 / 36})
    assert decision.best == ((3,),)


def test_the_chooser_need_not_be_the_mover_and_plays_best_whatever_its_strategy():
    decision = po.policy(Doors(), strategies="generous").at()
    assert (decision.seat, decision.shares, decision.strategies) == (1, {1: 0.75, 3: 0.25}, ("generous", "best"))


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({}, "Add what it gave"),
        ({"rolls": [7]}, "cannot be 7"),
        ({"rolls": [1]}, "nothing to choose"),
        ({"state": {"pot": 4}, "rolls": [3]}, "Add what was chosen"),
        ({"state": {"pott": 4}}, "Did you mean"),
        ({"state": {"banked": [4]}}, "always has the shape of"),
        ({"state": [4, 5]}, "Give a State"),
        ({"seat": 2}, "seat"),
    ],
)
def test_a_question_that_does_not_fit_says_why(question, words):
    with pytest.raises(po.InputError, match=words):
        po.policy(PIG).at(**question)


def test_the_frame_has_every_option_of_every_choice():
    def play(s, turn):
        pips = turn.roll(3)
        if turn.choose(["keep", "again"], name="first") == "again":
            pips = turn.roll(3)
        turn.finish(*[0] * (turn.roll(3) <= pips))

    frame = po.policy(script(play, share=0)).to_frame()
    assert list(frame) == ["seat", "s_share", "rolls", "chosen", "chooser", "choice", "option", "share", "best"]
    assert frame["share"].tolist() == pytest.approx([1 / 3, 2 / 3, 2 / 3, 2 / 3, 1, 2 / 3])
    best = frame.query("best")
    assert list(zip(best["rolls"], best["option"], strict=True)) == [
        ((1,), "again"),
        ((2,), "keep"),
        ((2,), "again"),
        ((3,), "keep"),
    ]


def test_the_command_takes_a_state_in_any_spelling(cli):
    expected = po.policy(PIG).at({"banked": [3, 5], "pot": 12}, seat=1).worth
    for state in (["banked=[3,5], pot=12"], ["State(banked=[3, 5], pot=12)"], ["banked=3,5", "--state", "pot=12"]):
        found = cli("best", "pig", "--set", "goal=20", "--seat", 2, "--json", "--state", *state).json
        assert found["worth"] == pytest.approx(expected)
    assert 'does best with "roll"' in cli("best", "pig", "--set", "goal=8", "--rolls", 4).out
    odds = cli("best", "pig", "--set", "goal=20", "--state", "banked=19,19", "--odds", "--json").json
    assert odds["win"] == pytest.approx([6 / 7, 1 / 7])


@pytest.mark.parametrize("flags", [["--state", "12"], ["--places", "1,2"], ["--odds", "--rolls", "3"], ["--seat", "3"]])
def test_the_command_refuses_what_does_not_fit(cli, flags):
    run = cli("best", "pig", *flags)
    assert run.status == 2
    assert flags[0] in run.err


def test_new_copies_a_script_that_then_runs_and_overwrites_nothing(cli, tmp_path):
    path = tmp_path / "mygame.py"
    assert f"{path}:Pig" in cli("new", path, "--like", "pig").out
    assert cli("odds", f"{path}:Pig", "--set", "goal=8", "--json").json["win"] == list(
        po.solve(po.load("pig", goal=8)).win
    )
    path.write_text("mine")
    assert "exists already" in cli("new", path).err
    assert path.read_text() == "mine"
    assert "Did you mean" in cli("new", tmp_path / "other.py", "--like", "gose").err
    assert "end it in .py" in cli("new", tmp_path / "other").err
    assert list(tmp_path.glob("other*")) == []
