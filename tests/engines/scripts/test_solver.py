"""The solver's short cuts against its plain ways."""

import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
from helpers import assert_same_odds
from small_scripts import script

import playodds as po
from playodds.engines.solve import lengths
from playodds.engines.solve.kernels import Kernel

GAMES = {
    "pig": po.load("pig", goal=12, sides=3),
    "three pigs": po.load("pig", goal=5, sides=3, players=3),
    "ur": po.load("ur", pieces=1),
    "box": po.load("shut-the-box", tiles=5),
}
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@each_game
def test_kernels_give_the_same_bits_in_python_and_compiled(game, monkeypatch):
    def answers(version):
        monkeypatch.setattr(Kernel, "__call__", lambda self, *arguments: version(self, arguments))
        odds = po.solve(game)
        return odds.share, odds.regret, odds.events, odds.length.pmf(range(60)).tolist()

    def in_python(kernel, arguments):
        return kernel._in_python(*(each.data if isinstance(each, np.ndarray) else each for each in arguments))

    assert answers(in_python) == answers(lambda kernel, arguments: kernel._compiled(*arguments))


def test_a_small_game_never_loads_the_compiler():
    code = "import sys, playodds as po; str(po.solve(po.load('pig', goal=6))); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@each_game
def test_a_large_games_length_follows_only_the_turns_that_it_needs(game, monkeypatch):
    plain, parts = po.solve(game), [0.001, 0.5, 0.9, 0.999]
    monkeypatch.setattr(lengths, "_MANY_EDGES", 0)
    odds = po.solve(game)
    assert odds.length.ppf(parts).tolist() == plain.length.ppf(parts).tolist()
    assert odds.length.cdf(range(3)) == pytest.approx(plain.length.cdf(range(3)), abs=1e-14)
    assert odds.length.var() == pytest.approx(plain.length.var(), rel=1e-9)
    assert "_table" not in vars(odds.length)
    assert_same_odds(odds, plain)


def test_a_tail_that_only_fades_is_not_followed_and_stays_right(monkeypatch):
    def play(s, turn):
        s.lap = min(s.lap + turn.roll([0, 1]), 5)
        if turn.draw([1000 - s.lap, s.lap]):
            turn.finish(turn.seat)

    game, steps, step = script(play, 3, lap=0), [], lengths._Walk._step
    plain = po.solve(game).length.pmf(range(7000))
    monkeypatch.setattr(lengths, "_MANY_EDGES", 0)
    monkeypatch.setattr(lengths._Walk, "_step", lambda walk: steps.append(step(walk)))
    assert np.abs(po.solve(game).length.pmf(range(7000)) - plain).sum() < 1e-12
    assert len(steps) <= 300


def test_the_longest_game_is_known_and_travels():
    for name, longest in (("box", 5), ("pig", math.inf)):
        assert pickle.loads(pickle.dumps(po.solve(GAMES[name]))).length.ppf(1) == longest
