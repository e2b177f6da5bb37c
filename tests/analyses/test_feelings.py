import pytest
from helpers import SHORT_TRACK

import playodds as po


def test_a_game_that_can_be_followed_by_hand():
    # Every roll slides, so the toys go 1, 2, 1: from 0:1 to 1:1, 1:2 and 2:2.
    level = po.feelings(po.HoppToddler(toys=3, pip_die=[7], held=[0, 1]))
    assert (level.margin, level.lead_changes, level.comeback, level.no_toy, level.knock_offs) == (
        {0: 1},
        0,
        0,
        0,
        (0, 0),
    )
    # Seat 1 knocks seat 2 off the top step, and slides in its next turn.
    lone = po.feelings(po.HoppToddler(toys=1, steps=2, pip_die=[1], start=[1, 2]))
    assert (lone.margin, lone.no_toy, lone.knock_offs) == ({1: 1}, 1, (0, 1))
    # Seat 2 leads from past half way and never moves; seat 1 goes 0, 4, and past the goal.
    pilots = [{"landings": {"black": 1}}, {"landings": {"off": 1}}]
    race = po.feelings(po.HeliHopper(track=SHORT_TRACK, start=[0, 5], pilots=pilots))
    assert (race.margin, race.lead_changes, race.comeback) == ({2: 1}, 1, 1)


@pytest.mark.parametrize(
    "game",
    [
        po.HoppToddler(players=3, held=[0, 1, 0]),
        po.HoppToddler(players=4, toys=6, occupied="skip"),
        po.HoppOlder(picks=["blind", "best"]),
        po.HoppOlder(players=3, toys=12, set_size=3, picks="blocker", swaps=["best", "leader", "random"]),
        po.HeliHopper(),
        po.HeliHopper(players=3, track=SHORT_TRACK, start=[0, 0, 2]),
    ],
    ids=type,
)
def test_the_simulation_agrees(game):
    exact, played = po.feelings(game), po.feelings(game, simulate=True, games=300_000)
    assert (exact.method, played.method) == ("exact", "simulated")
    for (label, value, _, _), (_, seen, _, (low, high)) in zip(exact._measures(), played._measures(), strict=True):
        assert abs(value - seen) <= 1.3 * (high - low), label
    assert sum(exact.margin.values()) == pytest.approx(1)
    assert {margin: played.margin.get(margin, 0) for margin in exact.margin} == pytest.approx(exact.margin, abs=0.005)


def test_beyond_the_budget_they_are_simulated():
    assert po.feelings(po.HeliHopper(players=6), games=1000).to_dict()["method"] == "simulated"
    with pytest.raises(po.TooLarge):
        po.feelings(po.HeliHopper(players=6), exact=True)
