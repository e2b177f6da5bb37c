import json
import math
from dataclasses import dataclass

import pytest
from helpers import FirstSix
from matplotlib.figure import Figure

import playodds as po
from playodds.analyses.recommend import ToyCounts
from playodds.engines.effort import Effort

GOALS = ("nobody-loses", "tie", "winner", "fair")


@pytest.mark.parametrize(
    ("players", "goal", "toys"),
    [
        (2, "winner", 7),
        (2, "nobody-loses", 6),
        (2, "fair", 6),
        (3, "nobody-loses", 9),
        (3, "tie", 8),
        (3, "winner", 10),
        (4, "nobody-loses", 8),
    ],
)
def test_within_the_rulebooks_range(players, goal, toys):
    advice = po.recommend(po.HoppToddler(players=players), goal)
    assert (advice.toys, advice.goal_met, advice.method, advice.is_house_rule) == (toys, True, "exact", False)
    assert [own.toys for own in advice.candidates] == list(advice.rulebook_toys)
    assert advice.reason.startswith(f"Use {toys} toys")
    assert f"within {math.ceil(advice.chosen.minutes_p90)} minutes" in advice.reason


@pytest.mark.parametrize(
    ("players", "goal", "minutes", "toys", "why"),
    [
        (3, "winner", 20, 10, "the best of the rulebook's 8 to 12"),
        (3, "winner", 14, 9, "best count that fits the time"),
        (3, "winner", 13, 4, "take too long or do not meet the goal"),  # 8 toys fit, but tie in 65% of games
        (4, "winner", 10, 4, "house rule: the rulebook's 8 to 12 toys take too long."),
        (2, "winner", 1e6, 7, "the best of the rulebook's 6 to 8"),
    ],
)
def test_a_time_limit_only_narrows(players, goal, minutes, toys, why):
    advice = po.recommend(po.HoppToddler(players=players), goal, minutes=minutes)
    assert (advice.toys, advice.goal_met, advice.is_house_rule) == (toys, True, toys == 4)
    assert why in advice.reason


@pytest.mark.parametrize("game", [po.HoppToddler(players=n) for n in (2, 3, 4)] + [po.HoppOlder()], ids=range(4))
def test_no_limit_gives_absurd_advice(game):
    counts = ToyCounts(game, Effort.of())
    for goal in GOALS:
        unhurried = counts.recommend(goal)
        for minutes in range(1, 26):
            advice = counts.recommend(goal, minutes, asides=False)
            if unhurried.chosen.fits(minutes):
                assert advice.toys == unhurried.toys
            if advice.toys is None:
                assert not any(own.fits(minutes) for own in counts.candidates(range(game.players, 21)))
                continue
            assert game.players <= advice.toys <= max(advice.rulebook_toys)
            assert advice.chosen.minutes_p90 <= minutes
            assert advice.is_house_rule == ("This is a house rule" in advice.reason)


def test_where_nothing_fits_it_gives_the_shortest_real_game():
    advice = po.recommend(po.HoppToddler(players=4), "winner", minutes=5)  # 1 toy would fit
    assert (advice.toys, advice.goal_met) == (None, False)
    assert "No count fits" in advice.reason
    assert "shortest real game has 4 toys" in advice.reason
    assert "within 10 minutes" in advice.reason


def test_no_advice_for_a_game_that_may_not_end():
    stuck = po.recommend(po.HoppToddler(pip_die=[1]))
    assert stuck.toys is None
    assert "never end" in stuck.reason


def test_a_bound_is_rounded_up():
    advice = po.recommend(po.HoppToddler(), toys=15)
    assert advice.chosen.minutes_p90 == pytest.approx(15.4)
    assert "within 16 minutes" in advice.reason
    assert " 15.5 " in str(po.recommend(po.HoppToddler(seconds_per_turn=12.01), toys=15))


def test_a_far_better_count_is_named_as_a_house_rule():
    three, four = (po.recommend(po.HoppToddler(players=n), "winner") for n in (3, 4))
    assert (three.toys, three.house_rule.toys) == (10, 4)
    assert "With 4 toys, one child wins alone in 86 of 100 games" in three.reason
    assert (four.toys, four.house_rule) == (12, None)  # 20 toys are only 2.5 points better


@pytest.mark.slow
def test_the_older_variant_is_played_with_all_twenty():
    assert [po.recommend(po.HoppOlder(), goal).toys for goal in GOALS] == [20] * 4
    advice = po.recommend(po.HoppOlder(), "nobody-loses", minutes=30)
    assert (advice.toys, advice.goal_met, advice.house_rule.toys) == (20, False, 6)
    assert "With 6 toys nobody can collect a set" in advice.reason
    hurried = po.recommend(po.HoppOlder(), "winner", minutes=5)
    assert (hurried.toys, hurried.is_house_rule) == (3, True)
    assert "nobody can collect a set" in hurried.reason


@pytest.mark.slow
def test_it_says_how_far_picking_styles_move_the_answer():
    advice = po.recommend(po.HoppOlder(players=4), "winner", toys=20, memory=0.3, games=400_000)
    assert (advice.chosen.tie, advice.styles["blind"].tie) == (0, pytest.approx(0.156, abs=0.003))
    assert "84% if all draw blind (simulated), 100% if all collect one colour" in advice.reason


def test_a_given_range_may_be_anything():
    assert po.recommend(po.HoppToddler(players=3), "winner", toys=range(1, 5)).toys == 1
    advice = po.recommend(po.HoppToddler(), "winner", toys=range(4, 24))
    assert (advice.toys, advice.as_good[:2], advice.is_house_rule) == (23, (5, 7), True)
    assert "The box holds only 20 toys" in advice.reason


def test_of_counts_as_good_and_as_fair_the_fewest_toys_win():
    @dataclass
    class Idle(FirstSix):
        toys: int = 1

    advice = po.recommend(Idle(), "winner", toys=[5, 3, 4])
    assert (advice.toys, advice.is_house_rule) == (3, False)
    assert "about 6 turns" in advice.reason


@pytest.mark.parametrize(("players", "goal", "toys"), [(4, "nobody-loses", range(9, 12)), (2, "winner", [2, 4])])
def test_says_when_no_count_can_meet_the_goal(players, goal, toys):
    advice = po.recommend(po.HoppToddler(players=players), goal, toys=toys)
    assert not advice.goal_met
    assert advice.reason.startswith("No count can meet the goal")


@pytest.mark.parametrize(
    ("kind", "keys", "toys"),
    [(po.HoppToddler, {"steps": 2}, None), (po.HoppOlder, {"steps": 1, "colours": [2, 2], "set_size": 2}, [3, 4])],
)
def test_an_empty_subclass_gets_the_same_advice(kind, keys, toys):
    ours, theirs = (po.recommend(own(**keys), "tie", toys=toys, minutes=2) for own in (kind, type("Mine", (kind,), {})))
    assert ours.reason == theirs.reason
    assert ours.toys is not None
    assert [own.tie for own in ours.candidates] == pytest.approx([own.tie for own in theirs.candidates])


def test_json_csv_and_plot():
    advice = po.recommend(po.HoppOlder(), "nobody-loses", minutes=10)
    data = json.loads(json.dumps(advice.to_dict(), allow_nan=False))
    assert (data["house_rule"]["toys"], list(data["styles"])) == (6, ["blind", "collector", "blocker"])
    assert advice.to_frame().query("not house_rule")["toys"].tolist() == [20]
    ax = advice.plot(Figure().subplots())
    assert ax.lines[0].get_xydata()[4] == pytest.approx([6, advice.house_rule.all_tie])
    assert ax.collections[0].get_offsets().tolist() == [[20, 0]]
