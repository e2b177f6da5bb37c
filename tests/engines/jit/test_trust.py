"""Where compiled code may be wrong, or is, Python takes over and a line says so."""

import math
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from unittest.mock import MagicMock

import pytest
from small_scripts import script
from twins import module_from

import playodds as po
from playodds import support
from playodds.engines.jit import choosing, trust
from playodds.engines.jit.explore import replay
from playodds.engines.jit.translation import translate
from playodds.engines.jit.warm_up import warm_up_of
from playodds.games.gallery.goose import Goose
from playodds.games.gallery.hopp_older import HoppOlderScript
from playodds.games.gallery.pig import Pig

SCRIPT = """\
from dataclasses import dataclass

import playodds as po


@dataclass
class Game:
    players: int = 2
    dice: int = 1
    sides: int = 3
    coins: int = 1
    spot: int = 1
    winner: int = 0

    def setup(self):
        return po.State(at=[0, 0], mark=0)

    def play(self, s, turn):
        s.at[turn.seat] += min(3, max(turn.roll(self.sides) for _ in range(self.dice)))
        s.mark = self.spot
        turn.count("coins", self.coins)
        if s.at[turn.seat] >= 4:
            turn.finish((turn.seat + self.winner) % 2)
"""
FAULTS = [{"sides": 4}, {"coins": 2}, {"spot": 2}, {"winner": 1}]


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    monkeypatch.setattr(trust, "_caught", set())
    monkeypatch.setattr(trust, "_told", set())


@pytest.fixture
def game(tmp_path):
    return module_from(SCRIPT, tmp_path / "trusted.py").Game()


@pytest.fixture
def miscompile(monkeypatch):
    """The machine code gets other keys than Python."""
    return lambda fault: monkeypatch.setattr(
        choosing, "translate", lambda game, *rest: translate(replace(game, **fault), *rest)
    )


def figures(ask, seconds):
    with warm_up_of(seconds):
        odds = ask()
    return odds.win, odds.events, odds.length.mean()


def assert_python_takes_over(ask, caplog, line):
    assert figures(ask, 0) == figures(ask, math.inf)
    assert [line in message and "runs in Python" in message for message in caplog.messages] == [True]


@pytest.mark.parametrize("fault", FAULTS, ids=str)
@pytest.mark.parametrize("dice", [1, 4])
def test_a_wrong_graph_is_thrown_away(game, miscompile, fault, dice, caplog, monkeypatch):
    monkeypatch.setattr(replay, "_FEWEST_POSITIONS", 6)
    miscompile(fault)
    assert_python_takes_over(lambda: po.solve(replace(game, dice=dice)), caplog, "thrown away")


@pytest.mark.parametrize(("fault", "threads"), [*zip(FAULTS, [1, 3, 1, 3], strict=True)], ids=str)
def test_wrong_games_are_thrown_away(game, miscompile, fault, threads, caplog, monkeypatch):
    monkeypatch.setattr(choosing.CompilingSimulator, "batch", 5)
    miscompile(fault)
    assert_python_takes_over(lambda: po.simulate(game, 1000, threads=threads), caplog, "thrown away")


def test_code_that_was_wrong_once_is_not_used_where_no_replay_would_notice(game, miscompile, caplog):
    miscompile({"winner": 1})
    with ThreadPoolExecutor(2) as pool, warm_up_of(0):
        po.simulate(game, 2000, executor=pool)
    assert_python_takes_over(lambda: po.simulate(game, 100), caplog, "thrown away")


def rolls_around_a_choice(s, turn):
    pips = turn.roll(6)
    if turn.choose([False, True]):
        pips = turn.roll(6)
    s.at[turn.seat] += pips
    if s.at[turn.seat] >= 8:
        turn.finish(turn.seat)


@pytest.mark.parametrize(
    ("game", "strategies"),
    [
        (Pig(goal=8), ["best", "hold_at_20"]),
        (HoppOlderScript(colours=(2, 1), set_size=2, steps=3), [0.5, "best"]),
        (script(rolls_around_a_choice, 2, at=[0, 0]), "best"),
        pytest.param(Goose(), None, marks=pytest.mark.slow),
    ],
    ids=lambda value: type(value).__name__,
)
def test_right_code_passes_every_replay(game, strategies, caplog, monkeypatch):
    monkeypatch.setattr(replay, "_ONE_IN", 1)
    monkeypatch.setattr(choosing.CompilingSimulator, "batch", 5)
    monkeypatch.setattr("playodds.engines.jit.simulate.simulator._BATCHES_PER_REPLAY", 2)
    with warm_up_of(0):
        po.solve(game, strategies=strategies)
        po.simulate(game, 300, strategies=strategies)
    assert not caplog.messages


both_engines = pytest.mark.parametrize("ask", [po.solve, lambda game: po.simulate(game, 100)])


@both_engines
def test_a_newer_numba_is_not_used(game, ask, caplog, monkeypatch):
    monkeypatch.setattr(trust, "NEWEST_NUMBA", (0, 1))
    assert_python_takes_over(lambda: ask(game), caplog, "not tested with. Install numba 0.1")


@both_engines
def test_a_numba_without_the_internals_is_not_used(game, ask, caplog, monkeypatch):
    ask(game)  # the solver's own kernels are not in question
    monkeypatch.delitem(sys.modules, "playodds.engines.jit.native", raising=False)
    monkeypatch.setitem(sys.modules, "numba.core.registry", None)
    assert_python_takes_over(lambda: ask(game), caplog, "numba.core.registry")


def test_machine_code_is_kept_under_the_key_of_the_source_that_was_imported(tmp_path, monkeypatch):
    from playodds.engines.jit import cache
    from playodds.engines.jit.native import Native

    def imported(module):
        def routine(number: int) -> int:
            return number + 1

        routine.__module__ = f"{tmp_path}.{module}"
        return Native(routine)

    def files_after(routine):
        routine.compiled()
        return {path.name for path in tmp_path.glob("cache/*")}

    source = tmp_path / "source.py"
    source.write_text("old")
    monkeypatch.setattr(cache, "folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(cache, "_BORROWED_FROM", [source])
    monkeypatch.setattr(support, "IMPORTED_AT", max(time.time(), source.stat().st_ctime))
    first, second = imported("early"), imported("early")
    (old,) = files_after(first)
    source.write_text("new")
    assert files_after(second) == files_after(imported("late")) == {old}


def test_the_cache_watches_every_file_whose_limits_are_compiled_in():
    from playodds.engines.jit import cache

    texts = [path.read_text("utf-8") for path in Path(cache.__file__).parent.rglob("*.py")]
    compiled = "".join(text for text in texts if "@helper" in text)
    lenders = re.findall(r"^from playodds\.(?!engines\.jit)(\S+) import .*\b[A-Z_]{4,}\b", compiled, re.MULTILINE)
    assert "engines.simulate.rollouts" in lenders
    assert {name.replace(".", "/") + ".py" for name in lenders} <= {*cache._BORROWED_FROM}


@pytest.mark.parametrize(("newest", "is_set_up"), [((0, 1), True), ((99, 0), False)])
def test_only_a_tested_numba_loads_a_kernel_without_its_set_up(monkeypatch, newest, is_set_up):
    from playodds.support import kernels

    monkeypatch.setattr(kernels, "NEWEST_NUMBA", newest)
    assert kernels._ForgivingCache(script, allocates=False).load_overload((), context := MagicMock()) is None
    assert context.refresh.called == is_set_up
