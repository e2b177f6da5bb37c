"""Solving by layers, against the whole graph of the same game."""

import os
import pickle
import re
import runpy
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import copy_context
from dataclasses import dataclass
from functools import cache

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import playodds as po
from playodds.engines import layered_solution
from playodds.engines.jit import cache as code_files
from playodds.engines.jit import choosing
from playodds.engines.jit.explore import limits
from playodds.engines.jit.warm_up import warm_up_of
from playodds.engines.layers import store
from playodds.engines.layers.seat_use import treats_seats_alike
from playodds.engines.script_engine import ScriptEngine
from playodds.engines.solve import lengths
from playodds.support import progress
from playodds.support.budget import Budget
from playodds.support.messages import has_flags

RARE = (3, 1, 7, 2, 1)  # laps of both, squares of both, and who bumped last: no game of the sample comes there


@dataclass(frozen=True)
class Laps:
    """Laps never fall, and seats are alike, unless a key spoils that in one state."""

    players: int = 2
    laps: int = 5
    squares: int = 9
    head_start: int = 0
    favour: tuple = ()
    setback: tuple = ()
    ties: bool = False
    all_lose: bool = False
    may_wait: bool = False
    cooperative: bool = False

    def setup(self):
        return po.State(laps=[0] * self.players, at=[0] * (self.players - 1) + [self.head_start], bumper=-1)

    def play(self, s, turn):
        me, here = turn.seat, (s.laps[0], s.laps[1], s.at[0], s.at[1], s.bumper)
        if me == 1 and here == self.favour:
            return turn.finish(1)
        for seat in range(self.players):
            one, other = seat, (seat + 1) % self.players
            seen = (s.laps[one], s.laps[other], s.at[one], s.at[other], int(s.bumper == other) - int(s.bumper < 0))
            if seat == me and seen == self.setback:
                s.laps[me] = 0
                return
        pace = turn.choose([1, 3, 0] if self.may_wait else [1, 3])
        if pace == 0:
            return
        to = s.at[me] + turn.roll(2) + (s.bumper == me) if pace == 1 else (s.at[me] + 4) * turn.draw([1, 2])
        for other in range(self.players):
            if other != me and s.at[other] == to > 0:
                turn.count("bumps")
                s.at[other], s.bumper = 0, me
        s.at[me] = to
        if to >= self.squares:
            s.at[me], s.laps[me] = 0, s.laps[me] + 1
        if s.laps[me] == self.laps:
            is_close = s.at[(me + 1) % self.players] == self.squares - 1
            if is_close and self.all_lose:
                turn.finish()
            elif self.cooperative or (is_close and self.ties):
                turn.finish(*range(self.players))
            else:
                turn.finish(me)


@dataclass(frozen=True)
class Race:
    players: int = 1

    def setup(self):
        return po.State(at=[0] * self.players)

    def play(self, s, turn):
        s.at[turn.seat] += turn.roll(2) if turn.choose(["walk", "run"]) == "walk" else turn.roll([0, 0, 4])
        if s.at[turn.seat] >= 14:
            self.end(turn)

    def end(self, turn):
        turn.finish(turn.seat)


class LastLoses(Race):
    def end(self, turn):
        turn.lose(1 - turn.seat)


@pytest.fixture
def layered(monkeypatch, tmp_path):
    """Turns to layers at once, and keeps them thin."""
    from playodds.engines.layers import flow, solver, survey

    monkeypatch.setattr(solver, "_IN_THE_CHAIN", 1e9)  # so that a note tells of the layers
    monkeypatch.setattr(flow, "GAMES_FOR_LENGTHS", 1000)
    monkeypatch.setattr(layered_solution.LayeredSolution, "_fits_whole", lambda self: False)
    monkeypatch.setattr(layered_solution, "forecast", lambda fewest: 100)
    monkeypatch.setattr(survey, "SMALLEST_LAYER", 1000)
    monkeypatch.setattr(store, "folder", lambda: tmp_path / "layers")
    with warm_up_of(0):
        yield


@cache
def whole(game, strategies=None):
    found = ScriptEngine(game, Budget(), strategies).solution
    assert found.profile
    return layered_solution.Solution.odds(found)  # and not from layers that are on disk


def by_layers(game, strategies=None, budget=Budget()):  # noqa: B008
    return ScriptEngine(game, budget, strategies).solution.by_layers()


def agreeing(game, strategies=None):
    solver, expected = by_layers(game, strategies), whole(game, strategies)
    odds = solver.odds()
    assert odds.win == pytest.approx(expected.win, abs=1e-11)
    assert (odds.tie, odds.no_winner) == pytest.approx((expected.tie, expected.no_winner), abs=1e-11)
    assert odds.length.mean() == pytest.approx(expected.length.mean(), rel=1e-8)
    assert odds.events == pytest.approx(expected.events, rel=1e-8)
    assert odds.regret < 1e-10
    assert odds.error_bound < 1e-11
    return solver.solved


@pytest.mark.slow
@pytest.mark.usefixtures("layered")
class TestByLayers:
    @pytest.mark.parametrize(
        ("game", "strategies", "shifts"),
        [
            (Laps(), None, 2),
            (Laps(head_start=4), None, 2),
            (Laps(ties=True), None, 2),
            (Laps(laps=2, head_start=-140), None, 2),  # too wide for a byte
            (Laps(cooperative=True, all_lose=True), None, 2),
            (Laps(), "best,random", 1),
            (Laps(all_lose=True), "random,best", 1),
            (Laps(players=3, laps=3, squares=6, head_start=2, ties=True), "random", 3),
        ],
    )
    def test_agrees_with_the_whole_graph(self, game, strategies, shifts):
        solved = agreeing(game, strategies)
        assert (solved.layering.symmetry.shifts, solved.name) == (shifts, "0")
        assert len(solved.tops) > 2

    def test_one_state_that_favours_a_seat_ends_the_folding(self):
        game = Laps(favour=RARE)
        solved = agreeing(game)
        assert abs(whole(game).win[0] - whole(Laps()).win[0]) > 1e-9
        assert (solved.layering.symmetry.shifts, solved.name) == (1, "1")

    def test_one_state_in_which_the_measure_falls_ends_that_measure(self, monkeypatch):
        monkeypatch.setattr("playodds.engines.layers.layering._GAMES", 10)
        game = Laps(setback=RARE)
        solved = agreeing(game)
        assert abs(whole(game).win[0] - whole(Laps()).win[0]) > 1e-9
        assert solved.layering.symmetry.shifts == 2
        assert solved.name != "0"

    @pytest.mark.parametrize(
        "game", [Laps(laps=2, may_wait=True), Laps(laps=2, all_lose=True), Laps(players=3, laps=1, squares=4)]
    )
    def test_where_best_play_may_not_be_unique_the_whole_graph_answers(self, game):
        assert by_layers(game) is None
        assert "lengths-simulated" not in po.solve(game).notes

    def test_the_published_value_of_ur(self):
        odds = po.solve(po.load("ur", pieces=2))
        assert odds.notes == ("lengths-simulated",)
        assert odds.win[0] == pytest.approx(0.5185729075, abs=1e-10)

    def test_the_regret_covers_a_policy_that_is_not_best(self, monkeypatch):
        from playodds.engines.layers import values

        monkeypatch.setattr(values, "TIE", 1e-3)
        monkeypatch.setattr(values, "_MOST_SLACK", 10)
        odds = po.solve(Laps(), strategies="best,random")
        assert 1e-8 < whole(Laps(), "best,random").win[0] - odds.win[0] <= odds.regret < 0.5
        assert odds.equilibrium is False

    @pytest.mark.parametrize("strategies", [None, "random"])
    def test_lengths_are_exact_where_the_folded_chain_fits(self, strategies, monkeypatch):
        monkeypatch.setattr("playodds.engines.layers.solver._IN_THE_CHAIN", 1)
        odds, expected, turns = by_layers(Laps(), strategies).odds(), whole(Laps(), strategies).length, np.arange(200)
        assert odds.notes == ()
        assert odds.length.pmf(turns) == pytest.approx(expected.pmf(turns), abs=1e-11)
        assert odds.length.std() == pytest.approx(expected.std(), rel=1e-8)
        assert odds.length.support() == expected.support()

    def test_what_only_large_layers_do_changes_no_answer(self, monkeypatch):
        game, turns = Laps(players=4, laps=1, squares=7), np.arange(100)
        expected = whole(game, "random").length.pmf(turns)
        monkeypatch.setattr("playodds.engines.layers.solver._IN_THE_CHAIN", 1)
        monkeypatch.setattr("playodds.engines.layers.measure._BEYOND_THE_CACHE", 0)
        monkeypatch.setattr("playodds.engines.solve.iteration._MANY_NODES", 0)
        monkeypatch.setattr("playodds.engines.solve.lengths._EDGES_FOR_TWO", 10)
        assert agreeing(game, "random").layering.symmetry.shifts == 4
        assert by_layers(game, "random").odds().length.pmf(turns) == pytest.approx(expected, abs=1e-13)

    def test_lengths_are_simulated_and_say_so(self, monkeypatch):
        monkeypatch.setattr("playodds.engines.layers.flow.GAMES_FOR_LENGTHS", 100_000)
        odds, turns = po.solve(Laps()), np.arange(200)
        assert abs(odds.length.cdf(turns) - whole(Laps()).length.cdf(turns)).max() < 0.006
        assert whole(Laps()).length.support()[0] <= odds.length.support()[0] < odds.length.support()[1] < np.inf
        assert "varies comes from 100,000 simulated games" in " ".join(str(odds).split())
        assert pickle.loads(pickle.dumps(odds)).length.median() == odds.length.median()
        assert "lengths-simulated" in po.solve(Laps(), strategies="best,random", rotate=True).notes

    @pytest.mark.parametrize(("for_whole", "for_played"), [(0, 0), (0, 1), (1, 0)])
    def test_the_answer_depends_on_neither_threads_nor_memory(self, for_whole, for_played, monkeypatch):
        from playodds.engines.layers import kept_graphs

        usual = by_layers(Laps()).solved
        monkeypatch.setattr(os, "cpu_count", lambda: 1)
        monkeypatch.setattr(kept_graphs, "_FOR_WHOLE", for_whole)
        monkeypatch.setattr(kept_graphs, "_FOR_PLAYED", for_played)
        again = by_layers(Laps()).solved
        assert (again.flow, again.regret) == (usual.flow, usual.regret)

    def test_a_refusal_comes_first_and_names_enough_memory(self, monkeypatch):
        monkeypatch.setattr(layered_solution, "forecast", lambda fewest: 2e8)
        with pytest.raises(po.TooLarge, match=r"about 200,000,000 states.* minutes and [\d.]+ GB") as refusal:
            po.solve(Laps(), memory=1)
        named = re.search(r"Try --memory (\S+) --insist \(in Python, memory=\1, insist=True\)", str(refusal.value))
        with pytest.raises(po.TooLarge, match="--insist"):
            po.solve(Laps(), memory=1, insist=True)
        assert po.solve(Laps(), memory=named[1], insist=True).notes == ("lengths-simulated",)

    @pytest.mark.parametrize("memory", [1e5, 2e5, 3e5])
    def test_layers_that_outgrow_the_budget_name_one_that_will_do(self, memory):
        with pytest.raises(po.TooLarge, match="seems to have about") as refusal:
            by_layers(Laps(), budget=Budget(bytes=memory))
        named = Budget.of(re.search(r"Try --memory (\S+) \(", str(refusal.value))[1])
        assert named.bytes < 5e6
        assert by_layers(Laps(), budget=named)

    def test_a_refusal_after_the_last_layer_gives_the_states_that_were_found(self, monkeypatch):
        from playodds.engines.layers.survey import Survey

        def add(survey, layer, exits, usual=Survey._add):
            sizes.append(len(layer.table))
            if not len(exits) and not survey._pending:
                survey._budget = Budget(bytes=1)
            usual(survey, layer, exits)

        sizes = []
        monkeypatch.setattr(Survey, "_add", add)
        monkeypatch.setattr("playodds.engines.layers.forecast.rounded_up", round)
        with pytest.raises(po.TooLarge) as refusal:
            by_layers(Laps())
        assert f"about {2 * sum(sizes):,} states" in str(refusal.value)

    @pytest.mark.parametrize("seat", [0, 1])
    def test_options_are_worth_what_the_whole_graph_says(self, seat, monkeypatch):
        state = {"laps": [2, 3], "at": [5, 2], "bumper": 0}
        found = po.policy(Laps()).at(state, seat)
        monkeypatch.setattr(layered_solution.LayeredSolution, "by_layers", lambda *_: None)
        expected = po.policy(Laps()).at(state, seat)
        assert found.worth == pytest.approx(expected.worth, abs=1e-12)
        assert found.best == expected.best

    def test_a_position_that_no_game_comes_to_is_solved_for_itself(self):
        assert by_layers(Laps()).profile_at((4, 4, 3, 300, 0, 0)) is None
        assert po.policy(Laps()).at({"laps": [4, 4], "at": [8, 300]}).shares[1] == 1

    def test_best_seats_are_simulated_by_looking_ahead(self, monkeypatch):
        def refuse(self, may_stand_in):
            raise po.TooLarge("No table.")

        monkeypatch.setattr(layered_solution.Solution, "policy_to_play", refuse)
        game, strategies = Laps(laps=2), "random,best"
        with monkeypatch.context() as patch:
            patch.setattr(layered_solution.LayeredSolution, "_solver", lambda _: pytest.fail("It has a stand-in."))
            assert po.simulate(game, 100).notes == ("random-for-best",)
        played, exact = po.simulate(game, 1000, strategies=strategies), whole(game, strategies)
        low, high = played.intervals["win"][1]
        assert played.games == 1000
        assert low - 0.01 < exact.win[1] < high + 0.01
        assert played.length.mean() == pytest.approx(exact.length.mean(), rel=0.05)
        assert played.events == pytest.approx(exact.events, rel=0.15)
        copy = pickle.loads(pickle.dumps(by_layers(game).policy))
        assert copy.at((0, 0, 0, 0, -1, 0)).chances.sum() == 1

    def test_a_game_that_can_stall_is_given_up_in_its_first_layer_and_for_good(self, monkeypatch):
        from playodds.engines.layers.survey import Survey

        monkeypatch.setattr(Survey, "_add", lambda *_: pytest.fail("The survey goes on."))
        assert by_layers(Laps(may_wait=True)) is None
        monkeypatch.setattr(Survey, "_explore", lambda *_: pytest.fail("It is tried again."))
        assert by_layers(Laps(may_wait=True)) is None
        assert by_layers(Laps(all_lose=True)) is None  # which the sample shows

    def test_a_game_with_a_loser_keeps_its_chances_to_lose(self):
        assert by_layers(LastLoses(2)) is None
        assert po.watch(LastLoses(2), strategies="best").chances[0] == pytest.approx(po.solve(Race(2)).win[::-1])

    def test_a_sure_win_is_sure(self):
        assert by_layers(Race(), "random").odds().win == (1,)

    @pytest.mark.parametrize("strategies", ["best", "best,random"])
    def test_a_watched_game_is_the_same(self, strategies, monkeypatch):
        monkeypatch.setattr(store, "WORTH_KEEPING", 0)
        po.solve(Laps(), strategies=strategies)
        found = po.watch(Laps(), seed=3, strategies=strategies)
        monkeypatch.setattr(layered_solution.LayeredSolution, "by_layers", lambda *_, **__: None)
        expected = po.watch(Laps(), seed=3, strategies=strategies)
        assert np.array(found.chances) == pytest.approx(np.array(expected.chances), abs=1e-11)


def test_solves_that_overlap_give_blas_its_threads_back():
    from playodds.engines.layers.survey import _one_thread_for_blas

    def threads():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        before = threads()
        first, second = _one_thread_for_blas(), _one_thread_for_blas()
        assert threads() <= {1}
        first.restore_original_limits()
        second.restore_original_limits()
        assert threads() == before


@pytest.mark.slow
@pytest.mark.usefixtures("layered")
class TestOnDisk:
    @pytest.fixture(autouse=True)
    def work(self, monkeypatch):
        """The layers that have been explored for the first time, or solved."""
        from playodds.engines.layers import survey, values

        def noted(name, function):
            return lambda *given: (done.append(name), function(*given))[1]

        done = []
        monkeypatch.setattr(store, "WORTH_KEEPING", 0)
        monkeypatch.setattr(survey.Survey, "_explore", noted("found", survey.Survey._explore))
        monkeypatch.setattr(values, "_solved", noted("values", values._solved))
        return done

    def test_an_interrupted_solve_goes_on(self, work, monkeypatch):
        from playodds.engines.layers import values

        def interrupted(survey, contest, number, values_of, solve=values._solved):
            if number < 3:
                raise KeyboardInterrupt
            return solve(survey, contest, number, values_of)

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
            patch.setattr(values, "_solved", interrupted)
            po.solve(Laps())
        work.clear()
        agreeing(Laps())
        assert work == ["values"] * 3

    def test_a_solve_that_is_stopped_says_what_is_saved_and_the_next_that_it_goes_on(self, monkeypatch):
        def stop(*_):
            raise po.TooLarge("Stopped.")

        with monkeypatch.context() as patch:
            patch.setattr("playodds.engines.layers.solver.flow_of", stop)
            with pytest.raises(po.TooLarge, match=r"^Stopped\. The finished parts are saved"):
                po.solve(Laps())
            (on_a_page := copy_context()).run(has_flags.set, False)
            with pytest.raises(po.TooLarge, match=r"^Stopped\.$"):
                on_a_page.run(po.solve, Laps())
            patch.setattr(store, "WORTH_KEEPING", np.inf)
            with pytest.raises(po.TooLarge, match=r"^Stopped\.$"):
                po.solve(Laps(laps=2))
        labels = []
        token = progress.listener.set(lambda label, total: labels.append(label) or nullcontext(lambda _: None))
        po.solve(Laps())
        progress.listener.reset(token)
        assert labels[0] == "Going on from what was saved"
        assert labels[-2].endswith("states, step 3 of 3")

    def test_a_second_guess_does_not_claim_to_go_on(self):
        labels, context = [], copy_context()
        context.run(progress.listener.set, lambda label, total: labels.append(label) or nullcontext(lambda _: None))
        assert context.run(by_layers, Laps(favour=RARE)).solved.name == "1"
        assert "Going on from what was saved" not in labels

    def test_best_and_watch_answer_from_it(self, work):
        odds, state = po.solve(Laps()), {"laps": [1, 0]}
        work.clear()
        assert po.solve(Laps()).win == odds.win
        assert max(po.policy(Laps()).at().worth) == pytest.approx(odds.win[0])
        from playodds.analyses.policy import Policy

        assert Policy(Laps(), Budget(), one_question=True).at(state).worth == po.policy(Laps()).at(state).worth
        assert po.watch(Laps()).chances[0] == pytest.approx(odds.win)
        assert not work

    @pytest.mark.parametrize("name", ["0-found-0", "0-values-0"])
    def test_a_damaged_file_is_worked_out_again(self, work, name):
        odds = po.solve(Laps())
        (path,) = store.folder().glob(f"*/{name}.*")
        content = bytearray(path.read_bytes())
        content[len(content) // 2] ^= 1
        path.write_bytes(content)
        work.clear()
        assert max(po.policy(Laps()).at().worth) == pytest.approx(odds.win[0], abs=1e-11)
        assert work == [name.split("-")[1]]

    def test_damage_that_the_budget_cannot_mend_is_refused_once(self):
        po.solve(Laps())
        (path,) = store.folder().glob("*/0-values-0.*")
        path.write_bytes(path.read_bytes()[:-1])
        with pytest.raises(po.TooLarge, match="--memory"):
            po.watch(Laps(), memory="0.3MB")
        assert "random choices stand in" in str(po.watch(Laps(), memory="0.3MB").notes[0])

    def test_a_choice_reads_only_the_layers_that_it_needs(self, monkeypatch):
        po.solve(Laps())
        read = []
        monkeypatch.setattr(store.disk, "read", lambda path, real=store.disk.read: read.append(path.stem) or real(path))
        po.policy(Laps()).at()
        assert {name for name in read if "values" in name} == {"0-values-0"}

    def test_a_smaller_budget_simulates_the_lengths(self):
        assert po.solve(Laps(), memory=1e9).notes == ()
        odds = po.solve(Laps())
        assert odds.notes == ("lengths-simulated",)
        assert odds.length.cdf(40) == pytest.approx(whole(Laps()).length.cdf(40), abs=0.06)

    def test_a_larger_budget_makes_the_lengths_exact(self, work):
        assert po.solve(Laps()).notes == ("lengths-simulated",)
        work.clear()
        for _ in "worked out", "read":
            odds = po.solve(Laps(), memory=1e9)
            assert odds.notes == ()
            assert odds.length.cdf(40) == pytest.approx(whole(Laps()).length.cdf(40), abs=1e-11)
        assert not work

    def test_a_chain_is_kept_only_if_there_is_room_for_a_copy(self):
        needed = by_layers(Laps()).solved.chain_memory
        for room, files in (1.5, 0), (2, 1):
            assert by_layers(Laps(), budget=Budget(bytes=room * needed)).odds().notes == ()
            assert len(list(store.folder().glob("*/chain.*"))) == files

    def test_other_rules_get_another_answer(self):
        po.solve(Laps())
        agreeing(Laps(ties=True))


@dataclass(frozen=True)
class Bumps:
    """Its text shows that seats are alike."""

    players: int = 2
    goal: int = 20
    head_start: int = 0
    paces: tuple = (1, 3)
    all_lose: bool = False

    def setup(self):
        return po.State(at=[0] * (self.players - 1) + [self.head_start])

    def play(self, s, turn):
        me, left = turn.seat, (turn.seat + 1) % self.players
        pace = turn.choose(self.paces)
        s.at[me] += pace * turn.roll([0, 1, 2]) - pace // 2
        s.at[me] = max(0, s.at[me])
        if pace and s.at[me] == s.at[left] > 0:
            turn.count("bumps")
            s.at[left] = 0
        if s.at[me] > self.goal + 2 and self.all_lose:
            turn.finish()
        elif s.at[me] >= self.goal:
            turn.finish(me)


@dataclass(frozen=True)
class Crawl:
    """Its count of moves tells who is to move, so folding saves nothing."""

    players: int = 2
    moves: int = 30

    def setup(self):
        return po.State(at=[0, 0], moves=0)

    def play(self, s, turn):
        s.at[turn.seat] += turn.roll(3) - 1
        s.moves += 1
        if s.moves >= self.moves:
            turn.finish(turn.seat) if s.at[turn.seat] == max(s.at) else turn.finish(1 - turn.seat)


@dataclass(frozen=True)
class Waits:
    players: int = 2

    def setup(self):
        return po.State(at=[0, 0])

    def play(self, s, turn):
        if turn.roll(1000) == 1:
            s.at[turn.seat] += turn.roll(2) if turn.choose([0, 1]) else turn.roll([0, 0, 4])
        if s.at[turn.seat] >= 10:
            turn.finish(turn.seat)


@pytest.mark.slow
class TestMiddlingGames:
    @pytest.fixture(autouse=True)
    def early(self, monkeypatch, tmp_path):
        monkeypatch.setattr(limits, "_MIDDLING", 50)
        monkeypatch.setattr(store, "WORTH_KEEPING", 0)
        monkeypatch.setattr(store, "folder", lambda: tmp_path)
        with warm_up_of(0):
            yield
        assert not any(tmp_path.iterdir())

    @pytest.mark.parametrize(
        ("game", "strategies", "is_folded"),
        [
            (Bumps(), None, True),
            (Bumps(head_start=3), None, True),
            (Bumps(players=3, goal=9, head_start=2, all_lose=True), "random", True),
            (Bumps(), "best,random", False),
            (Bumps(paces=(1, 3, 0)), None, False),  # which can stall
            (Bumps(all_lose=True), None, False),
            (Laps(laps=2), None, False),  # whose text leaves it open
        ],
    )
    def test_the_odds_are_those_of_the_whole_graph(self, game, strategies, is_folded):
        solution, expected = ScriptEngine(game, Budget(), strategies).solution, whole(game, strategies)
        odds, turns = solution.odds(), np.arange(100)
        assert solution.has_profile is not is_folded
        assert (*odds.win, odds.no_winner) == pytest.approx((*expected.win, expected.no_winner), abs=1e-11)
        assert odds.length.pmf(turns) == pytest.approx(expected.length.pmf(turns), abs=1e-11)
        assert odds.events == pytest.approx(expected.events, rel=1e-8)
        assert (odds.notes, odds.strategies, odds.equilibrium) == (
            expected.notes,
            expected.strategies,
            expected.equilibrium,
        )
        assert solution.chain().shares[0] == pytest.approx(expected.share, abs=1e-11)

    def test_a_tiny_chance_keeps_its_digits(self):
        game = Bumps(goal=100, head_start=99)
        assert 0 < whole(game, "random").win[0] < 1e-10
        assert po.solve(game, strategies="random").win == pytest.approx(whole(game, "random").win, rel=1e-9, abs=0)

    def test_best_play_in_a_very_long_game_is_proved(self):
        assert po.solve(Waits()).equilibrium is None

    def test_a_budget_for_the_whole_graph_is_enough(self, monkeypatch):
        needs, check = [], limits.Limits.check
        monkeypatch.setattr(choosing, "_COMPILER_BYTES", 0)
        monkeypatch.setattr(limits.Limits, "check", lambda own, sizes: needs.append(sizes.memory) or check(own, sizes))
        expected = whole.__wrapped__(Crawl())
        solution = ScriptEngine(Crawl(), Budget(bytes=1.05 * max(needs))).solution
        assert solution.odds().win == pytest.approx(expected.win)
        assert solution.has_profile

    def test_what_needs_the_whole_graph_anyway_does_not_fold_first(self, monkeypatch):
        from playodds.engines.effort import Effort
        from playodds.present.report.sample import odds_and_sample

        monkeypatch.setattr(layered_solution.LayeredSolution, "_solve_folded", lambda *_: pytest.fail("It folds."))
        assert odds_and_sample(Bumps(), Effort.of())[0].method == "exact"
        assert po.feelings(Bumps(), strategies="random").method == "exact"

    def test_two_cores_follow_the_turns_once_the_choices_are_made(self, monkeypatch):
        game, turns, pools = po.load("ur"), np.arange(150), []
        expected = whole.__wrapped__(game).length.pmf(turns)
        monkeypatch.setattr(lengths, "_EDGES_FOR_TWO", 10)
        monkeypatch.setattr(lengths, "ThreadPoolExecutor", lambda size: pools.append(size) or ThreadPoolExecutor(size))
        assert po.solve(game).length.pmf(turns) == pytest.approx(expected, abs=1e-11)
        assert pools

    def test_a_census_calls_the_folding_off(self, monkeypatch):
        monkeypatch.setattr(limits, "_SCOUT_AT_BYTES", 5e4)
        monkeypatch.setattr(choosing, "remembered", lambda key, _: key[0] == "census" and 1e12)
        with pytest.raises(po.TooLarge, match="more than 950,000,000,000 states"):
            po.solve(Bumps(goal=40))


@pytest.mark.parametrize(
    ("name", "by_seat", "of_numbers"),
    [("ur", ["at"], []), ("pig", ["banked"], ["banked"]), ("goose", ["at", "waits"], ["at", "waits"])],
)
def test_the_text_of_a_gallery_game_shows_its_seats_alike(name, by_seat, of_numbers):
    assert treats_seats_alike(po.load(name), by_seat, of_numbers)


@pytest.mark.parametrize(
    ("lines", "is_alike"),
    [
        ("left = (me + turn.roll(2)) % self.players; s.at[left] += left != me", True),
        ("s.pot = max(s.at) + s.at.count(1) + (2 in s.at); turn.next(me)", True),
        ("s.rows[me][0] = 1; turn.say('{seat}', seat=me)", True),
        *(
            (lines, False)
            for lines in [
                "s.at[0] += 1",
                "s.pot += me",
                "s.pot = me == 0",
                "s.pot = me < (me + 1) % self.players",
                "s.at[1 - me] = 0",  # among three
                "s.at[(me + 1) % 2] = 0",
                "s.at[(me + me) % self.players] = 0",
                "s.at[me - 1 :] = [0]",
                "me = 0; s.at[me] = 1",
                "me += 1; s.at[me] = 1",
                "me = other = 0",
                "s.pot = sum(s.at[me] for me in range(2))",
                "(me := 0); s.at[me] = 1",
                "s.pot = (lambda me: s.at[me])(0)",
                "s.pot = s.at.index(0)",
                "s.at.sort()",
                "del s.at[me]",
                "at = s.at; at[0] = 1",
                "s.at = [0, 0, 1]",
                "max(s.rows)[0] = 1",  # which takes the first of equals
                "max = self.first; s.pot = max(s.at)",
                "self.help(s)",
                "self.help(turn)",
                "self = self.other",
                "turn.finish(0)",
                "turn.next(seat=0)",
                "turn.choose([1, 2], 0)",
                "turn.choose([1, 2], seat=0)",
                "turn.choose(*[[1, 2], 0])",
                "turn.roll(me + 2)",
                "turn.count(f'{me}')",
                "turn.say('{n}', n=s.at.pop())",
            ]
        ),
    ],
)
def test_only_a_harmless_use_of_seats_proves_them_alike(lines, is_alike, tmp_path):
    path = tmp_path / "game.py"
    path.write_text(f"class Game:\n players = 3\n def play(self, s, turn):\n  me = turn.seat\n  {lines}\n")
    assert treats_seats_alike(runpy.run_path(str(path))["Game"](), ["at", "rows"], ["at"]) is is_alike


def test_the_store_keeps_to_its_space_and_forgets_the_oldest_game(monkeypatch, tmp_path):
    monkeypatch.setattr(store, "folder", lambda: tmp_path)
    monkeypatch.setattr(store, "_source", lambda: "one version")
    monkeypatch.setattr(store, "_LEFT_FREE", 0)
    monkeypatch.setattr(store, "MOST_BYTES", 2500)
    first, second, third = (store.Store(Laps(), number) for number in range(3))
    first.kept("early", lambda: bytes(500))
    assert not any(tmp_path.iterdir())
    monkeypatch.setattr(store, "WORTH_KEEPING", 0)
    first.kept("late", lambda: bytes(500))
    assert first.get("early") == bytes(500)
    os.utime(next(tmp_path.iterdir()), (0, 0))
    for own in second, third:
        own.kept("part", lambda: bytes(1000))
    assert ("early" in first, "part" in second, "part" in third) == (False, True, True)
    assert third.kept("vast", lambda: bytes(2000)) == bytes(2000)
    assert ("vast" in third, "part" in second) == (False, True)
    monkeypatch.setattr(store, "_source", lambda: "another version")
    assert store.Store(Laps(), 2).get("part") is None


def test_the_store_deletes_only_its_own_files(monkeypatch, tmp_path):
    monkeypatch.setattr(store, "folder", lambda: tmp_path)
    monkeypatch.setattr(store, "_source", lambda: "one version")
    for name, value in ("_LEFT_FREE", 0), ("MOST_BYTES", 1500), ("WORTH_KEEPING", 0):
        monkeypatch.setattr(store, name, value)
    first, second = store.Store(Laps(), 1), store.Store(Laps(), 2)
    first.kept("part", lambda: bytes(1000))
    theirs = [next(tmp_path.iterdir()) / "notes.txt", tmp_path / ".DS_Store", tmp_path / "maps" / "town.layers"]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(bytes(2000))
    second.kept("part", lambda: bytes(1000))
    assert ("part" in first, "part" in second) == (False, True)
    second.give_up()
    assert ("part" in second, store.UNFIT in second) == (False, True)
    assert all(path.exists() for path in theirs)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("census", "notes"),
    [
        (layered_solution.LARGE, ("lengths-simulated",)),
        (layered_solution.LARGE / 10, ()),
        (12 * layered_solution.LARGE, ()),
    ],
    ids=["large", "small", "forecast-too-large"],
)
def test_a_census_picks_layers_or_the_whole_graph(census, notes, monkeypatch, tmp_path):
    monkeypatch.setattr(store, "folder", lambda: tmp_path)
    monkeypatch.setattr("playodds.engines.layers.solver._IN_THE_CHAIN", 1e9)
    monkeypatch.setattr(limits, "_SCOUT_AT_BYTES", 1e5)
    monkeypatch.setattr(limits, "_MARGIN", 1e-6)  # so that the whole graph is not refused
    monkeypatch.setattr(choosing, "remembered", lambda *_: census)
    with warm_up_of(0):
        assert po.solve(Laps()).notes == notes


def test_the_cache_of_machine_code_deletes_only_its_own_files(monkeypatch, tmp_path):
    monkeypatch.setattr(code_files, "folder", lambda: tmp_path)
    monkeypatch.setattr(code_files, "MOST_FILES", 2)
    (theirs := tmp_path / "morse.code").touch()
    os.utime(theirs, (0, 0))
    for key in range(3):
        code_files.keep(key, key)
    assert theirs.exists()
    assert len(list(tmp_path.iterdir())) == 3
