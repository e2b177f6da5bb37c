"""A game for a score on the Odds page."""

import pytest


def test_a_game_for_a_score_shows_its_histogram_and_its_real_time(ask, tmp_path):
    (file := tmp_path / "throw.py").write_text(
        "import playodds as po\n"
        "class Throw:\n"
        "    players = 1\n"
        "    def setup(self): return po.State()\n"
        "    def play(self, s, turn): turn.score(turn.roll([1, 1, 3, 5])); turn.lasts(40); turn.finish(0)\n"
    )
    answer = ask("odds", f"{file}:Throw")["answer"]
    assert [bar[:2] for bar in answer["bars"]] == [["1 point", 0.5], ["3 points", 0.25], ["5 points", 0.25]]
    assert [text for _, text in answer["measures"]] == ["2.5", "1 turn (40 seconds)"]
    assert answer["digest"]["measures"]["score:0"] == [2.5, 0]


BET = """
from dataclasses import dataclass
import playodds as po

@dataclass
class Bet:
    players: int = 1
    bets: int = 2
    seconds_per_turn = 30
    {aim}
    def setup(self): return po.State(made=0)
    def play(self, s, turn):
        turn.score(turn.choose([1, 4]))
        s.made += 1
        if s.made == self.bets: turn.finish(0)
"""


@pytest.mark.parametrize(("aim", "key"), [("aim = 'high-score'", "@aim"), ("aim: str = 'high-score'", "aim")])
def test_the_aim_has_one_menu(ask, tmp_path, aim, key):
    (file := tmp_path / "bet.py").write_text(BET.format(aim=aim))
    events = ask("odds", f"{file}:Bet", changes={key: "low-score"})
    (menu,) = (control for control in events["form"]["controls"] if control["key"].endswith("aim"))
    assert (menu["key"], menu["text"], dict(menu["choices"])["low-score"]) == (key, "low-score", "the lowest score")
    assert events["answer"]["measures"][0] == ["Average score", "2.0"]
    assert "low-score" in events["answer"]["command"]


@pytest.mark.parametrize(("goal", "average"), [("points", "3"), ("turns", "3"), ("minutes", "1,5")])
def test_a_game_for_a_score_is_offered_averages_and_no_chance_to_win(ask, tmp_path, goal, average):
    (file := tmp_path / "bet.py").write_text(BET.format(aim=""))
    changes = {"@aim": "low-score", "@goal": goal, "@average": average}
    offered = ask("odds", f"{file}:Bet", changes=changes)["form"]["goals"]
    assert [name for name, _ in offered] == ["points", "turns", "minutes"]
    assert ask("fix", f"{file}:Bet", changes=changes, fix="tune")["fix"]["changes"] == {"bets": "3"}
