"""Ordinary scripts compile, and give what Python gives, with every strategy."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from designers import ORDINARY
from twins import assert_same_games, assert_same_graph, both_ways

import playodds as po
from playodds.engines.jit.translation import translate
from playodds.engines.jit.warm_up import warm_up_of
from playodds.engines.script_engine import ScriptEngine
from playodds.games.gallery.berry_trail import BerryTrail
from playodds.games.gallery.card_race import CardRace
from playodds.games.gallery.goose import Goose
from playodds.games.gallery.honey_pot import HoneyPot
from playodds.games.gallery.hopp_older import HoppOlderScript
from playodds.games.gallery.hopp_toddler import HoppToddlerScript
from playodds.games.gallery.ludo import Ludo
from playodds.games.gallery.magpies import Magpies
from playodds.games.gallery.orchard import Orchard
from playodds.games.gallery.pig import Pig
from playodds.games.gallery.shut_the_box import ShutTheBox
from playodds.games.gallery.snakes_and_ladders import SnakesAndLadders
from playodds.games.gallery.ur import Ur
from playodds.games.gallery.wolf_and_shepherds import WolfAndShepherds
from playodds.model.scripts.strategies import by_seat
from playodds.support.budget import Budget

SMALL_GALLERY = [
    (Pig(goal=8), ["best", "hold_at_20"]),
    (Ludo(players=2, pieces=2, track=4), ["foremost", "random"]),
    (Orchard(fruit=2, raven=2), "best"),
    (HoppOlderScript(colours=(2, 1), set_size=2, steps=3), ["blind", "best"]),
    *(
        pytest.param(game, "best", marks=pytest.mark.slow)
        for game in (Goose(), Ur(), CardRace(), ShutTheBox(), HoppToddlerScript(), SnakesAndLadders())
    ),
    *(
        pytest.param(game, "best", marks=pytest.mark.slow)
        for game in (BerryTrail(goal=12), Magpies(copies=2), WolfAndShepherds(path=3), HoneyPot(dice=3))
    ),
]


def name(value):
    return type(value).__name__


@pytest.mark.parametrize("game", ORDINARY, ids=name)
def test_a_designers_script(game):
    assert len(assert_same_graph(game).roots) > 3
    assert assert_same_games(game).endings


@pytest.mark.parametrize(("game", "strategies"), SMALL_GALLERY, ids=name)
def test_the_gallery(game, strategies):
    assert_same_graph(game, strategies)
    assert_same_games(game)


@pytest.mark.parametrize("strategies", [["best", 0.5], ["blind", "best"], ["rollouts:3", "blind"]], ids=str)
def test_every_strategy_plays_the_same_games(strategies):
    game = HoppOlderScript(colours=(2, 1), set_size=2, steps=3)
    policy = ScriptEngine(game, Budget(), strategies).solution.profile.table if "best" in strategies else None
    assert_same_games(game, strategies, policy=policy)


def test_stuck_games_are_counted_alike():
    assert assert_same_games(Goose(), games=200, max_turns=100_000).timed_out > 20


def test_fractions_are_the_same():
    plain, compiled = both_ways(lambda: po.solve(Orchard(fruit=2, raven=2), fractions=True).win)
    assert plain == compiled
    assert plain[0].denominator > 1000


def figures(odds):
    return odds.win, odds.events, odds.length.mean()


def test_a_seed_gives_the_same_counts_on_any_threads_compiled_or_not():
    def simulate(threads):
        return figures(po.simulate(Pig(goal=10), games=3500, seed=5, strategies="random", threads=threads))

    plain, compiled = both_ways(lambda: simulate(1))
    with warm_up_of(0):
        assert plain == compiled == simulate(3)
    with warm_up_of(0.02):  # which runs out in the middle of a batch
        assert plain == simulate(2)


@pytest.mark.slow
def test_other_processes_give_the_same_counts():
    plan = {"games": 40_000, "strategies": "random"}
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert figures(po.simulate(Pig(), executor=pool, **plan)) == figures(po.simulate(Pig(), **plan))


def test_the_graph_does_not_depend_on_the_cores(monkeypatch):
    graphs = []
    for cores in 1, 4:
        monkeypatch.setattr("os.cpu_count", lambda cores=cores: cores)
        graphs.append(assert_same_graph(Pig(goal=12)))
    assert graphs[0].targets.tolist() == graphs[1].targets.tolist()


def test_other_keys_give_the_same_code():
    games = [Goose(), Goose(players=4, well=-1), Goose(head_start=(0, 3), trap_turns=2)]
    first, *others = (translate(game, by_seat(game, None)).sources for game in games)
    assert others == [first, first]
