"""A script that is too large is refused early, with the reason, and within its memory."""

import math
import subprocess
import sys
from contextlib import nullcontext, suppress
from fractions import Fraction

import pytest
from small_scripts import script

import playodds as po
from playodds.engines.explore import odometer
from playodds.engines.jit.explore.limits import Limits
from playodds.engines.jit.warm_up import warm_up_of
from playodds.engines.simulate.growth import require_bounds
from playodds.model.scripts.referee import set_up
from playodds.model.scripts.strategies import by_seat
from playodds.support.budget import Budget


def exploding_dice(s, turn):
    s.total[turn.seat] += turn.roll(6)
    if turn.rolled == 6:
        turn.again()
    elif turn.seat == 1:
        turn.finish_highest(s.total)


def test_a_total_without_bound_is_named_and_the_game_simulated():
    game = script(exploding_dice, 2, total=[0, 0], spare=0)
    with pytest.raises(po.TooLarge, match=r"endlessly many states, since s\.total can"):
        po.solve(game)
    odds = po.simulate(game, 5000)
    assert (*odds.win, odds.tie) == pytest.approx((3 / 7, 3 / 7, 1 / 7), abs=0.02)


def look_for_growth(play, strategies="random", seconds=0.05):
    game = script(play, 2, at=[0, 0], turns=0)
    require_bounds(game, by_seat(game, strategies), set_up(game)[1], seconds)


def slides_back(s, turn):
    s.at[turn.seat] += turn.roll([-1, 1, 2])
    if s.at[turn.seat] >= 10:
        turn.finish(turn.seat)


def counts_turns(s, turn):
    s.turns += 1
    turn.count("so far", s.turns)
    if turn.choose([s.turns % 2, turn.roll(6)]) == 6:
        turn.finish(turn.seat)


@pytest.mark.parametrize(("play", "field"), [(slides_back, "at"), (counts_turns, "turns")])
def test_other_fields_without_bound(play, field):
    with pytest.raises(po.TooLarge, match=rf"since s\.{field} can"):
        look_for_growth(play, seconds=60)


def looks_up(s, turn):
    with suppress(BaseException):
        turn.finish([s.turns].index(FAR))


FAR = 10**15
BOUNDED = {
    "reached": lambda s, turn: s.turns >= FAR and turn.finish(0),
    "hit": lambda s, turn: s.turns == FAR and turn.finish(0),
    "in a set": lambda s, turn: s.turns in {FAR} and turn.finish(0),
    "divided": lambda s, turn: s.turns // FAR and turn.finish(0),
    "capped": lambda s, turn: setattr(s, "turns", min(s.turns, FAR)),
    "wrapped": lambda s, turn: setattr(s, "turns", s.turns % FAR),
    "counted down": lambda s, turn: not FAR - s.turns and turn.finish(0),
    "drawn": lambda s, turn: turn.draw([FAR - s.turns, 1]) and turn.finish(0),
    "by its digits": lambda s, turn: str(s.turns) == str(FAR) and turn.finish(0),
    "in a try": looks_up,
    "by the strategy": lambda s, turn: turn.choose([False, True]) and turn.finish(0),
}


@pytest.mark.parametrize("end", BOUNDED)
def test_a_long_counter_is_not_taken_for_an_endless_one(end):
    def play(s, turn):
        s.turns += turn.roll([0, 1])
        BOUNDED[end](s, turn)

    assert look_for_growth(play, lambda s, turn, options: s.turns > FAR) is None


def test_a_flag_that_falls_is_not_taken_for_an_endless_field():
    def play(s, turn):
        card = turn.roll([0, 1])
        if not s.left[card]:
            turn.finish(0)
        s.left[card] = False

    game = script(play, left=[True, True])
    assert require_bounds(game, by_seat(game, "random"), set_up(game)[1], 0.05) is None


def test_a_call_with_far_too_many_ways_is_refused_after_few_runs(monkeypatch):
    runs, call = [], odometer.Odometer.call
    monkeypatch.setattr(odometer.Odometer, "call", lambda *arguments: runs.append(1) or call(*arguments))
    game = script(lambda s, turn: turn.finish(sum(turn.roll(6) for _ in range(10)) % 2), 2)
    with warm_up_of(math.inf), pytest.raises(po.TooLarge, match=r"too many ways.*turn\.again"):
        po.solve(game)
    assert len(runs) < 20_000


def test_a_call_whose_first_runs_only_look_hopeless_is_listed(monkeypatch):
    def play(s, turn):
        turn.finish(int(all(turn.roll(6) == 1 for _ in range(30))))

    monkeypatch.setattr(odometer, "_READINGS_BEFORE_SAMPLING", 10)
    assert po.solve(script(play, 2), fractions=True).win[1] == Fraction(1, 6**30)


@pytest.mark.parametrize(("bytes_each", "is_refused"), [(400, False), (600, True)])
def test_a_game_that_barely_passes_gets_a_closer_look(bytes_each, is_refused):
    limits = Limits("game", Budget(bytes=1e9), scout=lambda times: times * 1e6)
    with pytest.raises(po.TooLarge, match="3,800,000") if is_refused else nullcontext():
        limits.look_ahead(bytes_each)


def test_a_very_wide_state_means_the_same():
    def play(s, turn):
        s.rows[1][turn.roll([0, -1])] = s.last = 1
        if s.rows[1][-1]:
            turn.finish(s.rows[1][0])

    state = {"rows": [[0] * 1500] * 2, "last": 0}
    assert po.solve(script(play, 2, **state), fractions=True).win == (0.5, 0.5)
    with pytest.raises(po.InputError, match=r"s\.rows\[0\]\[1500\] is the float"):
        po.solve(script(lambda s, turn: s.rows[0].append(0.5), **state))


WIDE = """
import sys
import playodds as po

class Game:
    players = 2

    def setup(self):
        return po.State(at=[0, 0], trodden=[0] * {width})

    def play(self, s, turn):
        s.at[turn.seat] += turn.roll({sides})
        s.trodden[s.at[turn.seat] % 40] = 1
        if s.at[turn.seat] >= {goal}:
            turn.finish(turn.seat)

try:
    po.solve(Game(), memory=0.5)
except po.TooLarge:
    po.simulate(Game(), 2000)
    # getrusage would count the memory of the process that started this one.
    print(1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak of memory as Linux gives it")
@pytest.mark.parametrize(("width", "sides", "goal"), [(2000, 6, 30), (50_000, 6, 30), (2000, 300_000, 400_000)])
def test_a_wide_state_keeps_to_the_budget(tmp_path, width, sides, goal):
    (tmp_path / "wide.py").write_text(WIDE.format(width=width, sides=sides, goal=goal))
    peak = int(subprocess.check_output([sys.executable, tmp_path / "wide.py"], timeout=600))
    assert peak < 0.5e9 + 0.2e9  # Python and numba come on top
