"""A call of `play` that never returns is named. One that is only slow goes on, until Ctrl-C."""

import gc
import itertools
import math
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from types import SimpleNamespace

import pytest
from secret_games import Kuhn
from small_scripts import script

import playodds as po
from playodds.engines.jit.warm_up import warm_up_of
from playodds.model.scripts import endless, mistakes, watchdog
from playodds.model.scripts.referee import Rehearsal, _is_to_end, set_up

both_engines = pytest.mark.parametrize("ask", [po.solve, lambda *game, **how: po.simulate(*game, 50, **how)])


@pytest.fixture(autouse=True)
def eager_watchdog(monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS_BETWEEN_LOOKS", 0.01)
    monkeypatch.setattr(watchdog, "LOOKS_UNTIL_OVERDUE", 3)
    monkeypatch.setattr(mistakes, "_warned_of", set())


@dataclass
class Circling:
    players: int = 2

    def setup(self):
        return po.State(at=[0, 0])

    def play(self, s, turn):
        s.at[turn.seat] += turn.roll(2)
        free = 0
        while s.at == [3, 2]:
            free = (free + 1) % 7
        if s.at[turn.seat] >= 5:
            turn.finish(turn.seat)


def never_ends(line):
    return rf"test_long_calls\.py, line \d+ \({re.escape(line)}\), from State\(.*never ends"


@both_engines
@pytest.mark.parametrize("seconds", [math.inf, 0], ids=["python", "compiled"])
def test_a_loop_without_end_is_named(ask, seconds):
    with warm_up_of(seconds), pytest.raises(po.InputError, match=never_ends("while s.at == [3, 2]:")):
        ask(Circling())


def is_taken(s, square):
    while square > 2:
        square -= 1
    return any(square == other for other in s.at)


def test_the_loop_that_is_named_is_the_one_without_end():
    def play(s, turn):
        for square in range(turn.draw([0, 0.5]), 5):
            while True:
                for _ in range(3):
                    square = min(9, square + 1)
                if not is_taken(s, square):
                    break

    with pytest.raises(po.InputError, match=never_ends("while True:")):
        po.solve(script(play, at=[2]))


@both_engines
def test_a_strategys_loop_is_named(ask):
    def dithers(s, turn, options):
        whim = turn.roll(6)
        while whim not in options:
            pass
        return whim

    game = script(lambda s, turn: turn.finish(turn.choose([turn.roll(2), 0])), 3)
    with pytest.raises(po.InputError, match=never_ends("while whim not in options:")):
        ask(game, strategies=dithers)
    with pytest.raises(po.InputError, match=never_ends("while whim not in options:")):
        ask(Kuhn(), strategies=dithers)


@pytest.mark.slow
def test_a_loop_is_named_in_another_process(monkeypatch, request):
    monkeypatch.syspath_prepend(request.config.rootpath)  # where that process finds this module
    with ProcessPoolExecutor(1, get_context("spawn")) as pool, pytest.raises(po.InputError, match="never ends"):
        po.simulate(Circling(), 50, executor=pool)


def counts(s, turn):
    left = 3_000_000
    while left:
        left -= 1
    turn.finish(0)


def repeats_itself(s, turn):
    for _ in itertools.repeat(None, 1_500_000):
        left = 2
        while left:
            left -= 1
    turn.finish(0)


def drains_a_generator(s, turn):
    ones = (1 for _ in range(2_000_000))
    while next(ones, 0):
        pass
    turn.finish(0)


def searches_in_its_condition(s, turn):
    left = 300_000
    while [left for row in [[0, 0, 0, 1]] for taken in row if taken and left]:
        left -= 1
    turn.finish(0)


def waits(s, turn):
    end = time.monotonic() + 0.5
    while time.monotonic() < end:
        pass
    turn.finish(0)


@pytest.mark.parametrize("play", [counts, repeats_itself, drains_a_generator, searches_in_its_condition, waits])
def test_a_slow_call_is_never_refused(play, monkeypatch):
    monkeypatch.setattr("playodds.model.scripts.endless._SECONDS", 0.05)
    with warm_up_of(math.inf):
        assert po.solve(script(play)).win == (1,)


@pytest.mark.parametrize(("mark", "is_told"), [(int, True), (po.Hidden, False)])
def test_the_warning_of_a_long_call_tells_no_secret(mark, is_told, monkeypatch):
    def play(s, turn):
        for _ in itertools.takewhile(lambda _: not lines, range(500_000_000)):
            pass
        turn.finish(0)

    lines = []
    monkeypatch.setattr("playodds.model.scripts.endless._SECONDS", 0.05)
    monkeypatch.setattr(mistakes.logging.getLogger("playodds.long_calls"), "warning", lines.append)
    referee = Rehearsal(game := script(play, code=mark(4711)), set_up(game)[0])
    referee.call(referee.start)
    assert ("4711" in lines[0]) == is_told


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs signals")
@both_engines
def test_a_loop_that_may_yet_end_is_named_and_ctrl_c_leaves_nothing_running(ask, monkeypatch):
    def play(s, turn):
        while s.at != 7:
            s.at += 2

    def press_ctrl_c(line):
        lines.append(line)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    lines, before = [], set(threading.enumerate())
    monkeypatch.setattr("playodds.model.scripts.endless._SECONDS", 0.05)
    monkeypatch.setattr(mistakes.logging.getLogger("playodds.long_calls"), "warning", press_ctrl_c)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with warm_up_of(math.inf), pytest.raises(KeyboardInterrupt):
        ask(script(play, at=0))
    signal.signal(signal.SIGINT, handler)
    assert re.match(r"test_long_calls\.py, line \d+ \((while s\.at != 7:|s\.at \+= 2)\)", *lines)
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
        assert not thread.is_alive()


@pytest.mark.parametrize("where", ["generator", "garbage"])
def test_the_search_for_a_proof_ends_though_its_time_runs_out_where_python_ignores_errors(where, monkeypatch):
    now, rounds = [0], []

    def let_time_pass(*_):
        now[0] = 100

    def run():
        if where == "generator":
            unfinished = (number for number in range(2))
            next(unfinished)
            now[0], unfinished = 100, None  # which closes it
        else:
            gc.callbacks.append(let_time_pass)
            rounds.extend([[] for _ in range(2000)][:0])
            let_time_pass()
        rounds.extend(range(3))

    monkeypatch.setattr(endless, "time", SimpleNamespace(thread_time=lambda: now[0]))
    try:
        assert endless.endless_loop(run, tuple, ()) is None
    finally:
        gc.callbacks[:] = [each for each in gc.callbacks if each is not let_time_pass]
    assert not rounds


def test_a_watchdog_that_fails_leaves_its_duty_to_another():
    subprocess.run([sys.executable, "-c", FAILS_ON_DUTY], check=True, timeout=60)


FAILS_ON_DUTY = """
import sys, threading
from playodds.model.scripts import watchdog

watchdog.SECONDS_BETWEEN_LOOKS = 0.001
watchdog.watch(sys._getframe().f_code, lambda *_: 1 / 0)
for thread in threading.enumerate()[1:]:
    thread.join()
assert not watchdog.on_duty.locked()
"""


def test_a_call_gets_one_more_look_after_the_stop_before_it_is_broken_off():
    referee = Rehearsal(game := Circling(), set_up(game)[0])
    call, verdicts = SimpleNamespace(f_locals={"self": referee}), []
    for stop in 0, 0, 1, 1:
        referee.stop = bytes([stop])
        verdicts.append(_is_to_end(call, call, is_overdue=False))
    assert verdicts == [False, False, False, True]


LOOKS_WHILE_GARBAGE_IS_DUE = """
import gc, threading
from playodds.model.scripts import watchdog

def look(allocations):
    gc.collect(0)
    garbage = [threading.local()]  # freeing it takes the lock that a look at the threads holds
    garbage.append(garbage)
    del garbage
    gc.set_threshold(gc.get_count()[0] + allocations)
    assert watchdog._calls(look.__code__)
    gc.set_threshold(700)

for allocations in range(10):
    look(allocations)
assert gc.isenabled()
"""


def test_a_look_does_not_freeze_python_when_garbage_is_due():
    subprocess.run([sys.executable, "-c", LOOKS_WHILE_GARBAGE_IS_DUE], check=True, timeout=60)
