"""What one process has found out about a large game spares the next, but only under the very same rules."""

import subprocess
import sys
from collections import defaultdict
from types import SimpleNamespace

import pytest

import playodds as po
from playodds.engines.explore.scripts import Explorer
from playodds.engines.jit import cache, choosing, warm_up


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """As in a new process: that of a game, how many censuses it took, and how often Python explored a while."""
    censuses, glances, run = [], [], Explorer.run
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    monkeypatch.setattr(choosing, "seems_vast", lambda *_: True)
    monkeypatch.setattr(choosing, "require_bounds", lambda *_: None)
    monkeypatch.setattr(choosing, "scout", lambda *_: censuses.append(1) or 1e9)
    monkeypatch.setattr(choosing, "_CHUNK_SECONDS", 0)
    monkeypatch.setattr(warm_up.WarmUp, "end", lambda self: None)
    monkeypatch.setattr(Explorer, "run", lambda *arguments: glances.append(1) or run(*arguments))

    def refuse(game, is_impatient=True):
        del censuses[:], glances[:]
        monkeypatch.setattr(warm_up.WarmUp, "is_over", lambda self, ahead=None: ahead is not None and is_impatient)
        with pytest.raises(po.TooLarge) as error:
            po.solve(game)
        return str(error.value), len(censuses), len(glances)

    return refuse


def test_a_second_run_needs_no_warm_up_and_no_census(refusal):
    text, censuses, _ = refusal(po.load("ludo"))
    assert censuses == 1
    assert refusal(po.load("ludo"), is_impatient=False) == (text, 0, 1)


def test_other_keys_constants_or_source_need_a_new_census(refusal, monkeypatch):
    game = po.load("ludo")
    assert refusal(game)[1] == refusal(po.load("ludo", track=48))[1] == 1
    monkeypatch.setattr(sys.modules[type(game).__module__], "YARD", -1)
    assert refusal(game)[1] == 1
    monkeypatch.setattr(cache, "source_key", lambda module: "a later release")
    assert [refusal(game)[1] for _ in range(2)] == [1, 0]
    monkeypatch.setattr(cache, "source_key", lambda module: None)
    assert [refusal(game)[1] for _ in range(2)] == [1, 1]


@pytest.mark.parametrize(("rounds", "played"), [(1000, 7), (60, 60)])
def test_python_hands_over_as_soon_as_the_games_ahead_would_take_long(monkeypatch, rounds, played):
    done = []
    monkeypatch.setattr(warm_up, "time", SimpleNamespace(thread_time=lambda: len(done) / 64))
    monkeypatch.setattr(warm_up, "_spent", defaultdict(float))
    with warm_up.warm_up_of(1):
        is_over = warm_up.WarmUp("playing", po.load("pig")).over_rounds(rounds)
        for _ in range(rounds):
            done.append(1)
            if is_over():
                break
    assert len(done) == played


@pytest.mark.slow
def test_machine_code_is_loaded_without_what_numba_needs_to_compile():
    code = """
import sys, playodds as po
from playodds.engines.jit.warm_up import warm_up_of
with warm_up_of(0):
    print(po.solve(po.load("pig", goal=50)).win, "numba.np.linalg" in sys.modules)"""
    first, second = (subprocess.check_output([sys.executable, "-c", code], text=True) for _ in range(2))
    assert second == first.replace("True", "False")
