from dataclasses import dataclass

import pytest
from first_orchard import FirstOrchard
from helpers import FirstSix

import playodds as po
from playodds.analyses.recommend import Candidate
from playodds.games.hopp.audit import audit, corrected_wording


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
    assert (advice.toys, advice.goal_met, advice.method) == (toys, True, "exact")
    assert f"Use {toys} toys" in advice.reason
    assert f"runner-up, {advice.runner_up} toys" in advice.reason


def test_of_counts_as_good_the_fairest_wins():
    advice = po.recommend(po.HoppToddler(), "winner", toys=range(4, 10))
    assert (advice.toys, advice.as_good) == (9, (5, 7))
    assert "As good: 5 or 7 toys" in advice.reason


def test_then_the_fewest_toys():
    @dataclass
    class Idle(FirstSix):
        toys: int = 1

    assert po.recommend(Idle(), "winner", toys=[5, 3, 4]).toys == 3


def test_says_when_no_count_can_meet_the_goal():
    advice = po.recommend(po.HoppToddler(players=4), "nobody-loses", toys=range(9, 12))
    assert not advice.goal_met
    assert advice.reason.startswith("No count can meet the goal")


@pytest.mark.parametrize("minutes", [5, 7.8, 25])
def test_minutes_set_the_range(minutes):
    in_time = [
        toys for toys in range(1, 40, 2) if po.solve(po.HoppToddler(toys=toys)).length.ppf(0.9) * 12 <= minutes * 60
    ]
    assert po.recommend(po.HoppToddler(), "winner", minutes=minutes).toys == in_time[-1]


def test_no_advice_where_nothing_fits_or_ends():
    hurried, stuck = po.recommend(po.HoppToddler(), minutes=1), po.recommend(po.HoppToddler(pip_die=[1]))
    assert (hurried.toys, stuck.toys) == (None, None)
    assert "No count fits" in hurried.reason
    assert "never end" in stuck.reason


def test_compare_has_a_row_for_each_setup_and_seat():
    frame = po.compare(
        po.HoppToddler(), players=range(2, 4), toys=[8, 9], occupied=["knock", "skip"], pip_die=[1, 2, 3]
    )
    assert len(frame) == 4 * (2 + 3)
    row = frame.query("players == 3 and toys == 9 and occupied == 'skip' and seat == 0").squeeze()
    assert (row["win"], row["method"]) == (pytest.approx(0.08243625583560217), "exact")


def test_compare_varies_any_dataclass_field():
    assert list(po.compare(FirstSix(), faces=[2, 3]).query("seat == 0")["win"]) == pytest.approx([2 / 3, 3 / 5])
    assert po.compare(FirstOrchard(), {"raven_steps": [4, 5, 6]})["win"].is_monotonic_increasing
    with pytest.raises(ValueError, match="Did you mean 'faces'"):
        po.compare(FirstSix(), face=[2])


def test_compare_simulates_only_what_is_beyond_the_budget():
    frame = po.compare(po.HoppToddler(players=4), toys=[150, 4, 5], games=1000)
    assert list(frame.query("seat == 0")["method"]) == ["simulated", "exact", "exact"]
    with pytest.raises(po.TooLarge):
        po.compare(po.HoppToddler(players=4), toys=[4, 150], exact=True)


def table_for(game):
    return {
        n: {toys: Candidate.of(po.solve(game.replace(players=n, toys=toys))) for toys in range(6, 13)} for n in (2, 3)
    }


def test_the_rulebook_is_right_about_one_kind_of_tie_only():
    table = table_for(po.HoppToddler())
    assert [own.verdict for own in audit(table)] == ["holds", "holds", "does not hold", "holds", "holds"]
    assert table[3][9].tie / table[3][8].tie == pytest.approx(0.51, abs=0.01)
    assert "lose badly, use 9" in corrected_wording(po.HoppToddler(), table)[1]


def test_verdicts_follow_the_rules():
    assert audit(table_for(po.HoppToddler(pip_die=[1])))[1].verdict == "cannot be tested"
    uneven = {2: {toys: Candidate.of(po.solve(po.HoppToddler(toys=toys, held=[1, 0]))) for toys in (6, 7, 8)}}
    assert [own.verdict for own in audit(uneven)] == ["does not hold", "does not hold", "holds"]
