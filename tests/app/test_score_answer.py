"""A game for a score on the Odds page."""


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
