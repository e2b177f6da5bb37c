"""Scores and real times in the text, in tables, in advice and in the report."""

from dataclasses import dataclass

import pytest
from dice_games import Heap
from small_scripts import script

import playodds as po
from playodds.analyses.review import review
from playodds.engines.effort import Effort
from playodds.present import distribution, findings
from playodds.present.report import any_game


@dataclass
class Darts:
    """Each throw goes for a sure 2 points in 5 seconds, or for a roll of the die in 20."""

    players: int = 1
    throws: int = 3
    aim = "high-score"
    seconds_per_turn = 10

    def setup(self):
        return po.State(thrown=0)

    def play(self, s, turn):
        is_bold = turn.choose(["safe", "bold"]) == "bold"
        turn.score(turn.roll(6) if is_bold else 2)
        turn.lasts(20 if is_bold else 5)
        s.thrown += 1
        if s.thrown == self.throws * self.players:
            turn.finish(turn.seat)


def test_the_text_begins_with_the_score_and_gives_the_real_time():
    text = " ".join(str(po.solve(Darts(throws=4))).split())
    assert "1 in 10 games: at most 10 5 in 10 games: at most 14 9 in 10 games: at most 18" in text
    assert "The score is 14.00 points on average. Every game takes 4 turns (2 minutes). Choices" in text
    assert "The game is won" not in text


def test_a_length_is_spread_out_only_where_it_varies():
    assert findings.length(po.solve(Darts(throws=2), strategies="random")) == [
        "Every game takes 2 turns, and on average 45 seconds.",
        "Half of them are over within 45 seconds, 9 in 10 within 60 seconds, and 99 in 100 within 60 seconds.",
    ]
    seldom_longer = script(lambda s, turn: turn.finish(0) if turn.roll(200) > 1 else None)
    assert findings.length(po.solve(seldom_longer))[1] == "At least 99 in 100 are over within 1 turn."


def test_a_game_for_points_without_an_aim_is_told_of_one():
    assert "--aim" in str(po.solve(Darts(), aim="win"))
    assert "--aim" not in str(po.solve(Darts()))


def test_the_quickest_variant_is_that_by_the_clock():
    by_name = {"bold": po.solve(Darts(throws=2)), "safe": po.solve(Darts(throws=3), aim="low-score")}
    (quickest,) = any_game._best_variants(by_name)
    assert "safe" in quickest
    assert "3 turns (45 seconds)" in quickest


def test_tune_solves_a_setup_once_for_its_final_scores():
    tuning = po.tune(Heap(), "8 points", rolls=range(1, 6))
    assert tuning.changes == {"rolls": 4}
    assert tuning.after.to_dict()["score"][0]["mean"] == pytest.approx(8)


def test_rows_have_each_sides_score():
    frame = po.compare(Darts(players=2), throws=[1, 2], aim="low-score")
    assert frame["score"].tolist() == pytest.approx([2, 2, 4, 4])
    assert frame["minutes"].tolist() == pytest.approx([0.5, 0.5, 1, 1])
    row = po.simulate(Darts(), 100).to_frame().iloc[0]
    assert row["score_low"] < row["score"] < row["score_high"]
    assert row["minutes_low"] == pytest.approx(1.5)


@pytest.mark.parametrize(
    ("goal", "minutes", "throws"),
    [("21 points", None, 6), ("21 points", 2.5, 5), ("8 turns", None, 8), ("3.5 minutes", None, 7)],
)
def test_tune_aims_at_a_mean(goal, minutes, throws):
    tuning = po.tune(Darts(), goal, minutes, throws=range(1, 10))
    assert (tuning.changes, tuning.goal_met) == ({"throws": throws}, minutes is None)
    assert "%" not in str(tuning)


def test_tune_names_the_forms_of_a_goal():
    with pytest.raises(po.InputError, match="20 points"):
        po.tune(Darts(), 20)
    with pytest.raises(po.InputError, match="one player"):
        po.tune(Darts(players=2), "20 points")


def test_skill_counts_in_the_unit_of_the_aim():
    skill = po.skill(Darts(throws=2))
    assert (skill.measure, skill.share, skill.luck, skill.curve[0.5]) == pytest.approx(("score", 7, 5.5, 6.25))
    assert "Good choices come to 7.00 points on average, and random ones to 5.50 points." in " ".join(
        str(skill).split()
    )


def test_a_decision_shows_points():
    decision = po.policy(Darts()).at({"thrown": 1})
    assert decision.shares == pytest.approx({"safe": 5.5, "bold": 7})
    assert decision.to_frame()["worth"].tolist() == pytest.approx([5.5, 7])
    assert "%" not in str(decision)


def test_a_histogram_has_a_bar_for_each_score():
    heights, edges, _ = po.solve(Darts(throws=2)).score[0].plot().patches[0].get_data()
    assert edges.tolist() == [points - 0.5 for points in range(2, 14)]
    assert (36 * heights).round().tolist() == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]


@pytest.mark.slow
def test_the_report_has_the_score(tmp_path):
    po.report(Darts(), tmp_path)
    page = (tmp_path / "index.html").read_text()
    assert "The score is 10.50 points on average." in page
    assert "99 in 100 games: at most" in page


def test_the_range_of_a_score_claims_no_more_than_a_least_share():
    score = po.solve(Darts(throws=1)).score[0]  # one die: every game is in the range
    assert "in at least 8 games of 10 it is from 1 to 6." in distribution.spread(score)


class RiskyDarts(Darts):
    def play(self, s, turn):
        if turn.roll(4) == 1:
            turn.finish()
        else:
            turn.score(8)
            turn.finish(0)


def test_a_game_for_a_score_that_can_be_lost_has_its_score_on_the_card():
    bullets, _ = any_game._card(review(po.solve(RiskyDarts()), Effort.of()))
    assert "won in 75 of 100 games" in repr(bullets)
    assert "The score is 6.00 points on average." in repr(bullets)


def test_a_game_for_a_score_is_not_judged_by_its_wins():
    found = review(po.solve(RiskyDarts()), Effort.of())
    assert not found.needs_fix
    assert "played for its score" in " ".join(any_game._more_on_the_fix(found))


def test_the_check_compares_scores():
    check = po.check(Darts(), games=300, strategies="random")
    assert check.passed
    assert [own.subject for own in check.comparisons if own.kind == "score"] == [(0, 6), (0, 8), (0, 10)]


def test_the_bands_of_a_score_hold_every_game():
    bands = distribution.bands(po.solve(Darts(throws=2)))
    assert list(bands) == [*(f"{low} to {low + 1} points" for low in range(2, 12, 2)), "12 points"]
    assert [36 * chance for chance in bands.values()] == pytest.approx([3, 7, 11, 9, 5, 1])
