"""Scripts work wherever a game does."""

import inspect
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

import playodds as po
from playodds.games.gallery import FAMILY

NAMES = [entry.name for entry in FAMILY.games]
SMALL = {
    "pig": {"goal": 10},
    "shut-the-box": {"tiles": 6},
    "orchard": {"fruit": 2, "raven": 3, "players": 2},
    "goose": {"players": 1, "trap_turns": 2},
    "ur": {"pieces": 1},
    "snakes-and-ladders": {"players": 1},
    "ludo": {"players": 2, "pieces": 1, "track": 8},
    "card-race": {"goal": 4, "copies": (2, 1, 1, 1)},
    "hopp-toddler-script": {"toys": 2},
    "hopp-older-script": {"colours": (2, 1), "set_size": 2, "steps": 2},
}


@pytest.mark.parametrize("name", NAMES)
def test_each_game_is_listed_is_short_and_passes_its_check(name, cli):
    game = po.load(name, **SMALL[name])
    assert name in cli("games").out
    lines = inspect.getsource(sys.modules[type(game).__module__]).splitlines()
    assert len([line for line in lines if line.strip()]) <= 46
    assert po.check(game, 300).passed


def test_compare_keeps_its_strategies_by_seat():
    frame = po.compare(po.load("pig"), goal=[6, 8], strategies=["best", "random"])
    wins = [po.solve(po.load("pig", goal=goal), strategies=["best", "random"]).win[0] for goal in (6, 8)]
    assert frame.query("seat == 0")["win"].tolist() == pytest.approx(wins)


def test_the_chain_has_the_odds_from_every_position():
    game = po.load("pig", goal=10)
    chain, policy = po.chain(game), po.policy(game)
    assert chain.matrix.sum(axis=1) + chain.exits.sum(axis=1) == pytest.approx(1)
    for state, row in chain.to_frame().iloc[::4].iterrows():
        odds = policy.odds(state, int(row["seat"]))
        assert (row["win_0"], row["turns"]) == pytest.approx((odds.win[0], odds.length.mean()))


def test_the_story_of_a_script_is_that_of_the_built_in_game():
    keys = {"toys": 3, "steps": 3}
    ours, theirs = po.feelings(po.load("hopp-toddler-script", **keys)), po.feelings(po.HoppToddler(**keys))
    assert ours.margin == pytest.approx(theirs.margin)
    assert (ours.lead_changes, *ours.hopeless_turns) == pytest.approx((theirs.lead_changes, *theirs.hopeless_turns))


def test_a_simulated_story_agrees_with_the_exact_one():
    game, strategies = po.load("pig", goal=12), ["random", 0.5]
    exact, played = (po.feelings(game, strategies=strategies, simulate=flag) for flag in (False, True))
    assert played.lead_changes == pytest.approx(exact.lead_changes, abs=0.08)
    assert played.mean_margin == pytest.approx(exact.mean_margin, abs=0.5)
    assert all(swing[0] == pytest.approx(po.solve(game, strategies=strategies).share) for swing in exact.swings)


def test_another_process_plays_the_same_games():
    game, plan = po.load("pig", goal=10), {"games": 300, "strategies": ["best", "hold_at_20"]}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        there = po.simulate(game, executor=pool, **plan)
    here = po.simulate(game, **plan)
    assert (there.win, there.events) == (here.win, here.events)


@pytest.mark.slow
def test_a_report_on_a_script(tmp_path):
    page = po.report(po.load("shut-the-box", tiles=5), tmp_path / "report").read_text(encoding="utf-8")
    assert "Shut the Box" in page
    assert "tiles shut" in page
