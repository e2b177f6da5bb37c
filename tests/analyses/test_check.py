from dataclasses import replace

import pytest
from helpers import FirstSix
from scipy import stats

import playodds as po
from playodds.analyses import check
from playodds.engines.engine import Engine


@pytest.mark.slow
@pytest.mark.parametrize("picks", ["blind", "collector", "blocker", "best"])
def test_passes_for_every_style(picks):
    assert po.check(po.HoppOlder(picks=picks), games=200_000)


@pytest.mark.parametrize(
    "game", [po.HoppToddler(players=4), po.HoppOlder(players=3, swaps="random"), po.HeliHopper(players=3)], ids=type
)
def test_passes_at_full_size(game):
    result = po.check(game)
    assert (result.passed, result.games) == (True, 1_000_000)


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
    right = Engine.played
    monkeypatch.setattr(
        Engine, "played", lambda engine, plan: right(type(engine)(engine.game.replace(**wrong), engine.budget), plan)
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
    exact = po.solve(po.HoppToddler())
    for seed in range(40):
        result = check.against(exact, po.simulate(exact.game, games, seed, max_turns=max_turns))
        assert (result.passed, result.inconclusive) == (not max_turns, bool(max_turns))


def test_false_alarms_are_no_more_frequent_than_stated(monkeypatch):
    monkeypatch.setattr(check, "FALSE_ALARM_RATE", 0.2)
    exact = po.solve(FirstSix())
    alarms = sum(not check.against(exact, po.simulate(FirstSix(), 2000, seed, threads=1)) for seed in range(150))
    assert 0 < alarms <= 0.2 * 150


def test_time_outs_that_hide_the_answer_are_inconclusive(cli):
    result = cli("check", "hopp-toddler", "--max-turns", 5, "--games", 1000)
    assert result.status == 1
    assert "INCONCLUSIVE" in result.out
    assert "Raise --max-turns" in result.out
    assert "agrees" not in result.out


def test_says_that_it_cannot_check_the_rules():
    result = po.check(FirstSix(), 1000)
    assert "a test of the arithmetic, and not of the rules" in " ".join(str(result).split())
    assert list(result.to_frame()["kind"][:3]) == ["win", "win", "ending"]
    assert len(result.plot().patches) >= 6


def test_catches_a_wrong_count_of_events():
    played = po.simulate(FirstSix(), 10_000)
    played = replace(played, events={"miss": 5.02}, intervals=played.intervals | {"events": {"miss": (4.91, 5.13)}})
    assert check.against(replace(po.solve(FirstSix()), events={"miss": 5.0}), played)
    assert not check.against(replace(po.solve(FirstSix()), events={"miss": 5.5}), played)
    assert not check.against(replace(po.solve(FirstSix()), events={"miss": 5.0, "never seen": 0.5}), played)
