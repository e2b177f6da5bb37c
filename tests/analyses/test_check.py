import pytest
from helpers import FirstSix
from scipy import stats

import playodds as po
from playodds.analyses import check
from playodds.engines import effort


@pytest.mark.parametrize("picks", ["blind", "collector", "blocker", "best"])
def test_passes_for_every_style(picks):
    assert po.check(po.HoppOlder(picks=picks), games=200_000)


@pytest.mark.parametrize(
    "game", [po.HoppToddler(players=4), po.HoppOlder(players=3, swaps="random"), po.HeliHopper(players=3)], ids=type
)
def test_passes_at_full_size(game):
    result = po.check(game)
    assert (result.passed, result.games) == (True, 1_000_000)
    assert result.threshold * len(result.comparisons) == pytest.approx(result.false_alarm_rate) == 1e-5


@pytest.mark.parametrize(
    ("game", "wrong"),
    [
        (["hopp-toddler"], {"occupied": "skip"}),
        (["hopp-toddler"], {"steps": 5}),  # slides from the last step instead of past it
        (["hopp-toddler"], {"pip_die": [1] * 33 + [2] * 33 + [3] * 34}),
        (["hopp-older", "--players", 3], {"swaps": "random"}),
        (["heli-hopper"], {"pilots": [{"red": {"blank": 1}}] * 2}),
    ],
)
def test_catches_a_simulator_with_one_rule_wrong(game, wrong, cli, monkeypatch):
    right = effort.played
    monkeypatch.setattr(
        effort, "played", lambda engine, plan: right(type(engine)(engine.game.replace(**wrong), engine.budget), plan)
    )
    result = cli("check", *game)
    assert result.status == 1
    assert "DISAGREES" in result.out


def test_catches_wrong_lengths_where_the_winners_are_right():
    class Dawdling(FirstSix):
        def start(self):
            return "late"

        def turn(self, seat):
            return [(1, 0)] if seat == "late" else super().turn(seat)

    result = check.against(po.solve(FirstSix()), po.simulate(Dawdling()))
    assert not result
    assert all(own.p_value > 1e-4 for own in result.comparisons if "wins" in own.event)


def test_p_values_are_those_of_the_binomial():
    assert check._p_value(40, 100, 0.5, 0.5) == pytest.approx(2 * stats.binom(100, 0.5).cdf(40))
    assert check._p_value(9, 100, 0.02, 0.02) == pytest.approx(2 * stats.binom(100, 0.02).sf(8))


@pytest.mark.parametrize(("games", "max_turns"), [(1, None), (30, None), (5000, None), (5000, 30)])
def test_few_games_and_time_outs_raise_no_false_alarm(games, max_turns):
    assert all(po.check(po.HoppToddler(), games, seed, max_turns=max_turns) for seed in range(40))
