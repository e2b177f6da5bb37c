"""Compiled or not, Python's meaning holds, and nobody waits for nothing."""

import subprocess
import sys

import pytest
from twins import both_ways, module_from

import playodds as po
from playodds.engines.jit import cache
from playodds.engines.jit.warm_up import warm_up_of

SCRIPT = """\
import statistics

import playodds as po

TABLE = [0, 1, 2]


class Game:
    players = 2

    def setup(self):
        return po.State(at=[0, 0])

    def play(self, s, turn):
        s.at[turn.seat] += {step}
        if s.at[turn.seat] >= 4:
            turn.finish(turn.seat)
"""


@pytest.fixture
def game_with(tmp_path, request):
    return lambda step: module_from(SCRIPT.format(step=step), tmp_path / f"{request.node.originalname}.py").Game()


def test_what_cannot_compile_runs_in_python_and_one_line_says_where(game_with, caplog):
    expected = po.solve(game_with("turn.roll(2)")).win
    with warm_up_of(0):
        game = game_with("statistics.mode([turn.roll(2)])")
        assert po.solve(game).win == expected
        po.simulate(game, 100)
    (line,) = caplog.messages
    assert "runs in Python" in line
    assert "line" in line


def test_no_number_wraps_round(game_with):
    game = game_with("1 + (turn.roll(2) * 2**40) * 2**40 // 2**81")
    plain, compiled = both_ways(lambda: (po.solve(game).win, po.simulate(game, 500).win))
    assert plain == compiled
    assert plain[0] == po.solve(game_with("turn.roll(2)")).win


@pytest.mark.parametrize("work", [po.solve, lambda game: po.simulate(game, 500)], ids=["solve", "simulate"])
def test_an_index_out_of_range_names_the_state(game_with, work):
    game = game_with("TABLE[turn.roll(2) + s.at[turn.seat] // 3]")
    plain, compiled = both_ways(lambda: work(game))
    assert plain == compiled
    assert "State(at=[" in compiled


def test_a_changed_constant_is_never_served_from_the_cache(game_with):
    game = game_with("TABLE[turn.roll(2)]")
    with warm_up_of(0):
        before = po.solve(game).win
        sys.modules[type(game).__module__].TABLE[1:] = [4, 4]
        assert (before[0] < 1, po.solve(game).win) == (True, (1, 0))


@pytest.mark.slow
def test_a_damaged_cache_costs_only_time(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path / "cache")
    (tmp_path / "game.py").write_text(SCRIPT.format(step="turn.roll(3)"))
    code = """
import pathlib, playodds as po
from playodds.engines.jit import cache, warm_up
cache.folder = lambda: pathlib.Path("cache")
with warm_up.warm_up_of(0):
    print(po.simulate(po.load("game.py"), 1000).win)"""
    first = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
    files = list(cache.folder().iterdir())
    for number, path in enumerate(files):
        path.write_bytes(path.read_bytes()[: number % 2 * 100])
    assert files
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path) == first


def test_a_small_game_never_loads_the_compiler():
    code = "import sys, playodds as po; po.solve(po.load('pig', goal=8)).length.mean(); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.slow
def test_a_vast_game_is_refused_at_once_or_played_at_random(cli):
    with pytest.raises(po.TooLarge):
        po.solve(po.load("ludo"))
    answer = cli("odds", "ludo", "--games", 2000, "--json").json
    assert (answer["method"], answer["notes"], set(answer["strategies"])) == (
        "simulated",
        ["random-for-best"],
        {"random"},
    )
    assert cli("odds", "ludo", "--strategies", "best").status == 2
