"""Compiled code keeps states of any shape as Python does, and spells them alike."""

import pytest
from shaped_scripts import Battle, Beetles, CardWalk, Collector, Mirror, Stake, Surprises
from small_scripts import script
from twins import assert_same_games, assert_same_graph, both_ways

import playodds as po
from playodds.engines.script_engine import ScriptEngine
from playodds.support.budget import Budget

pytestmark = pytest.mark.slow
PILE = [1, 2]


@pytest.mark.parametrize("kind", [Beetles, CardWalk, Collector, Mirror, Battle, Stake])
def test_graph_and_games_are_the_same(kind):
    assert_same_graph(kind())
    assert_same_games(kind())


@pytest.mark.parametrize("strategies", [["best", "careful"], ["rollouts:3", "random"]], ids=str)
def test_every_strategy_finds_its_position(strategies):
    policy = ScriptEngine(CardWalk(), Budget(), strategies).solution.profile.table if "best" in strategies else None
    assert_same_games(CardWalk(), strategies, policy=policy)


def test_games_without_end_are_found_alike():
    assert 0 < assert_same_games(Battle(), games=200).endless < 200


def test_a_field_that_changes_its_type_stays_compiled(caplog):
    def answers():
        return po.solve(Surprises(), fractions=True).win, po.simulate(Surprises(), 3000, strategies="random").win

    plain, compiled = both_ways(answers)
    assert plain == compiled
    assert "runs in Python" not in caplog.text


def keeps_a_float(s, turn):
    s.pile.append(0.5 if len(s.pile) == 3 else 1)


def changes_a_constant(s, turn):
    s.pile = PILE
    s.pile.reverse()
    s.pile[0] += 1
    turn.finish(0)


def hoards(s, turn):
    s.pile += [turn.roll(2)] * 50


@pytest.mark.parametrize(
    ("play", "words"),
    [(keeps_a_float, "is the float"), (changes_a_constant, "changes PILE"), (hoards, "keeps growing")],
)
def test_mistakes_are_the_same(play, words):
    plain, compiled = both_ways(lambda: po.simulate(script(play, pile=[]), 1000))
    assert plain == compiled
    assert words in plain
