"""Time limits, Ctrl-C and the heartbeat, on a clock that moves only when a test's game says so."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest

import playodds as po
from playodds.analyses import policy
from playodds.engines.effort import Effort
from playodds.engines.explore.attempts import attempt
from playodds.engines.jit import choosing
from playodds.engines.jit.explore.limits import Limits
from playodds.engines.jit.warm_up import warm_up_of
from playodds.engines.simulate import run
from playodds.support import clock, progress
from playodds.support.budget import Budget
from playodds.support.errors import duration


@dataclass
class Race:
    goal: int = 6
    head_start: tuple = (0, 0)
    players = 2

    def setup(self):
        return po.State(at=list(self.head_start))

    def play(self, s, turn):
        s.at[turn.seat] += turn.roll(3)
        if s.at[turn.seat] >= self.goal:
            turn.finish(turn.seat)


@pytest.fixture(autouse=True)
def fake(monkeypatch):
    """`fake.now` is the time."""
    fake = SimpleNamespace(now=0.0, monotonic=lambda: fake.now)
    for module in clock, progress:
        monkeypatch.setattr(module, "time", fake)
    monkeypatch.setattr(clock, "compiler", type(clock.compiler)())
    monkeypatch.setattr(clock, "_SECONDS_TO_GIVE_UP", 600)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with warm_up_of(float("inf")):
        yield fake
    signal.signal(signal.SIGINT, usual)


def costs(monkeypatch, fake, owner, name, seconds):
    """Each call of a function moves the clock on."""
    real = getattr(owner, name)

    def slow(*arguments):
        fake.now += seconds
        return real(*arguments)

    monkeypatch.setattr(owner, name, slow)


@pytest.fixture
def slow_batches(monkeypatch, fake):
    """Each batch of 50 games takes a second, and is played when it is asked for."""
    monkeypatch.setattr("playodds.engines.jit.simulate.simulator.CompilingSimulator.batch", 50)
    monkeypatch.setattr(run, "_IN_FLIGHT", 0)
    costs(monkeypatch, fake, run.Tally, "add", 1)


def test_shares_nest_and_compiling_does_not_count(fake):
    with clock.limit(12) as call:
        with clock.share(1 / 2), clock.share(1 / 3):
            with clock.compiler:
                fake.now += 100
                assert clock.left() == 2
            assert not clock.is_up()
            assert not call.is_cut_short
            fake.now += 2
            assert clock.is_up()
        assert (clock.left(), call.is_cut_short) == (10, True)
        assert list(clock.in_equal_shares(lambda _: clock.left(), "ab")) == [5, 10]
    assert clock.left() == float("inf")


def test_ample_time_changes_nothing():
    exact, played = po.solve(Race(), seconds=5), po.simulate(Race(), 300, seconds=5)
    assert (exact.method, exact.cut_short, played.cut_short) == ("exact", None, None)
    assert played.to_dict() == po.simulate(Race(), 300).to_dict()


def test_a_simulation_plays_for_as_long_as_it_may(slow_batches):
    odds = po.simulate(Race(), threads=1, seconds=10)
    assert 9 * 50 <= odds.games <= 12 * 50
    assert not odds.timed_out
    assert "Cut short by the time limit" in str(odds)
    assert sum(odds.win) == pytest.approx(1)


def test_an_exact_answer_that_does_not_fit_is_simulated_or_refused(monkeypatch, fake, slow_batches):
    costs(monkeypatch, fake, choosing.Explorer, "expand", 1)
    odds = po.solve(Race(), seconds=10)
    assert (odds.method, bool(odds.intervals)) == ("simulated", True)
    assert "does not fit into the time" in odds.refusal
    with pytest.raises(po.TooLarge, match="--seconds"):
        po.solve(Race(), fractions=True, seconds=10)


def test_a_batch_that_is_stopped_counts_the_games_before(monkeypatch):
    simulator, dice, stop = Effort.of().engine(Race()).simulator(), np.arange(1, 5, dtype=np.uint64), np.zeros(1, "u1")
    whole = simulator.play(40, dice, 100, stop)
    monkeypatch.setattr(progress, "under_way", lambda games: stop.fill(games == 40))
    part = simulator.play(1000, dice, 100, stop)
    assert (part.games, part.endings) == (40, whole.endings)


def test_searches_say_that_they_were_cut_short(monkeypatch, fake):
    costs(monkeypatch, fake, choosing.Explorer, "graph", 3)
    with pytest.warns(UserWarning, match="Cut short"):
        assert po.compare(Race(), goal=range(2, 12), seconds=10)["goal"].unique().tolist() == [2, 3, 4]
    tuning = po.tune(Race(), goal="fair", vary={"goal": range(2, 12)}, seconds=30)
    assert (bool(tuning.cut_short), tuning.exhaustive, len(tuning.candidates) < 10) == (True, False, True)
    found = po.balance(Race(), seconds=10)
    assert (bool(found.cut_short), found.complete_up_to) == (True, None)
    assert found.gap_after < found.gap_before


@pytest.mark.parametrize("search", [po.balance, lambda game, **more: po.tune(game, within=0.05, goal="fair", **more)])
def test_a_few_hurried_games_meet_no_goal(monkeypatch, fake, slow_batches, search):
    costs(monkeypatch, fake, choosing.Explorer, "expand", 1)
    monkeypatch.setattr("playodds.engines.jit.simulate.simulator.CompilingSimulator.batch", 5)
    found = search(Race(), seconds=2)
    assert not found.goal_met
    assert "There was too little time" in str(found)


def test_a_worker_that_is_cut_short_labels_the_answer(monkeypatch, fake):
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    graph = choosing.Explorer.graph

    def late(explorer):
        if explorer._game.goal == 2:
            fake.now += 50  # its share, but not the call's whole time
            assert clock.is_up()
        return graph(explorer)

    monkeypatch.setattr(choosing.Explorer, "graph", late)
    with ThreadPoolExecutor(1) as pool, pytest.warns(UserWarning, match="Cut short"):
        assert len(po.compare(Race(), goal=[2, 3], executor=pool, seconds=100)) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_does_not_keep_the_deadline_of_the_call_that_started_it():
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool, clock.limit(5):
        assert pool.submit(clock.left).result(600) == float("inf")


def test_an_error_leaves_no_heartbeat_going(monkeypatch):
    monkeypatch.setattr(policy.Walk, "questions", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError) as kept:  # as Jupyter keeps it
        po.policy(po.load("pig", goal=4)).to_frame()
    assert (kept.tb is not None, progress._heartbeat.get()) == (True, None)


def test_a_games_own_key_wins_over_the_argument():
    @dataclass
    class Timed(Race):
        seconds: int = 1

    assert po.compare(Timed(), seconds=[3, 4])["seconds"].unique().tolist() == [3, 4]


@pytest.mark.parametrize("given", ["0", "-1", "soon", "nan", "inf"])
def test_a_bad_limit_is_refused(cli, given):
    done = cli("odds", "hopp-toddler", f"--seconds={given}")
    assert (done.status, "seconds is" in done.err) == (2, True)


def test_ctrl_c_prints_the_rows_so_far_and_then_interrupts(monkeypatch, fake, capsys):
    graph = choosing.Explorer.graph

    def interrupted(explorer):
        if explorer._game.goal == 4:
            signal.raise_signal(signal.SIGINT)
            fake.now += 5
        return graph(explorer)

    monkeypatch.setattr(choosing.Explorer, "graph", interrupted)
    with pytest.warns(UserWarning, match="Ctrl-C"), pytest.raises(KeyboardInterrupt):
        po.compare(Race(), goal=range(2, 12))
    assert "6 rows" in capsys.readouterr().err
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_after_ctrl_c_no_player_is_learned_in_haste_to_judge_a_choice(monkeypatch, fake):
    def interrupted(*_):
        clock.is_up()
        signal.raise_signal(signal.SIGINT)
        raise po.TooLarge

    monkeypatch.setattr(policy.Policy, "_solved", interrupted)
    monkeypatch.setattr(policy.Policy, "_estimated", lambda *_: pytest.fail("It learns."))
    with pytest.raises(KeyboardInterrupt):
        policy.Policy(po.load("pig"), Budget(), may_estimate=True).at({"pot": 5})


@pytest.mark.slow
def test_ctrl_c_in_a_command_prints_the_games_so_far():
    code = "from playodds import cli; from playodds.support import clock; clock._SECONDS_TO_GIVE_UP = 600; cli.run()"
    with subprocess.Popen(
        [sys.executable, "-c", code, "simulate", "goose", "--games", "1000000000000", "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, "PLAYODDS_QUIET": ""},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        (guard := threading.Timer(600, process.kill)).start()
        next(line for line in process.stderr if b"to go" in line)
        process.send_signal(signal.SIGINT)
        printed = json.loads(process.communicate()[0])
        guard.cancel()
    assert (process.returncode, "Ctrl-C" in printed["cut_short"]) == (-signal.SIGINT, True)
    assert printed["intervals"]["win"][0][0] < printed["win"][0] < printed["intervals"]["win"][0][1]


def beats(fake, heartbeat, seconds, advance=lambda amount: None, speed=1):
    for _ in range(4 * seconds):
        fake.now += 0.25
        advance(speed / 4)
        heartbeat.beat()


def test_a_log_gets_a_line_every_few_seconds_with_a_forecast_from_the_latest_speed(fake, capsys):
    with progress.shown() as heartbeat, progress.bar("Counting", 1000) as advance:
        beats(fake, heartbeat, 2, advance)
        assert capsys.readouterr().err == ""
        with clock.compiler:
            beats(fake, heartbeat, 5)
        beats(fake, heartbeat, 8, advance, speed=20)
    assert capsys.readouterr() == (
        "",
        "playodds [0:02] Counting (0%): Compiling. Ctrl-C stops with what is known so far.\n"
        "playodds [0:06] Counting (0%): Compiling\n"
        "playodds [0:10] Counting (7%, about 45 seconds to go)\n"
        "playodds [0:14] Counting (15%, about 40 seconds to go)\n",
    )


def test_a_terminal_gets_one_line_in_its_language_which_goes_away(fake, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with po.use_language("de"), progress.shown() as heartbeat:
        beats(fake, heartbeat, 4)
        (is_over := threading.Event()).set()
        copy_context().run(heartbeat.keep_beating, is_over)
    *lines, last, end = capsys.readouterr().err.split("\r")
    assert lines[-1].startswith("playodds [0:04] Rechne")
    assert ("\n" in "".join(lines), last.strip(), end) == (False, "", "")


def test_long_solving_gives_one_rough_answer_first(monkeypatch, fake, capsys, slow_batches):
    with progress.shown() as heartbeat:
        beats(fake, heartbeat, 6)
        assert po.solve(Race()).method == "exact"
    assert capsys.readouterr().err.count("simulated games: Seat 1 wins") == 1


def test_no_rough_answer_breaks_into_work_of_known_size_or_a_time_limit(fake, capsys):
    with progress.shown() as heartbeat:
        beats(fake, heartbeat, 6)
        with progress.meanwhile(lambda: "roughly"), progress.bar("Learning", 1) as advance:
            advance(0.5)
        with clock.limit(60), progress.meanwhile(lambda: "roughly"), progress.bar("Exploring") as advance:
            advance(1)
    assert "roughly" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("seconds", "said"),
    [
        (0.3, "1 second"),
        (7.6, "8 seconds"),
        (43, "45 seconds"),
        (83, "80 seconds"),
        (400, "7 minutes"),
        (8e4, "20 hours"),
    ],
)
def test_durations_are_rounded_as_a_person_would(seconds, said):
    assert duration(seconds) == said


def test_a_size_that_is_too_large_is_explored_once_and_a_small_setting_is_still_solved(monkeypatch):
    explored, explore = [], choosing._graph_of
    monkeypatch.setattr(choosing, "_graph_of", lambda game, *rest: explored.append(game.goal) or explore(game, *rest))
    frame = po.compare(Race(), goal=[60, 60, 4], memory="200kB", games=50)
    assert (explored, frame["method"].tolist()[::2]) == ([60, 4], ["simulated", "simulated", "exact"])


@pytest.mark.parametrize(
    ("census", "insist", "is_refused"), [(5e7, False, True), (2e6, False, False), (5e7, True, False)]
)
def test_a_setup_with_as_large_a_census_as_one_that_was_too_large_is_not_explored(census, insist, is_refused):
    with clock.limit(60):
        with pytest.raises(po.TooLarge, match="memory"), attempt(Race(1), None, Budget()) as first:
            Limits("race", Budget(), lambda times: 1e8, first).look_ahead(100)
        with attempt(Race(2), None, Budget.of(insist=insist)) as second:
            try:
                Limits("race", Budget(), lambda times: census, second).compare_with_earlier()
                refusal = ""
            except po.TooLarge as error:
                refusal = str(error)
    assert ("has proved too large" in refusal) == is_refused
