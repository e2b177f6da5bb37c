import math
import re
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest
from chutes_and_ladders import ChutesAndLadders
from first_orchard import FirstOrchard
from helpers import Endless, FirstSix, Table
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import playodds as po
from playodds.engines.solve import forward
from playodds.engines.solve.kernels import Kernel

FIRST, SECOND = po.Finished(0), po.Finished(1)


def test_chutes_and_ladders():
    # github.com/RobinFiveWords/chutes-and-ladders
    assert po.solve(ChutesAndLadders(players=1)).length.mean() == pytest.approx(39.5983656402, abs=1e-9)
    assert po.solve(ChutesAndLadders(players=2)).win[0] == pytest.approx(0.50780277346091397787, abs=1e-13)


@pytest.mark.parametrize("fractions", [False, True])
def test_first_orchard(fractions):
    # github.com/loic-ehrhardt/jeu_du_verger_proba
    odds = po.solve(FirstOrchard(), fractions=fractions)
    assert float(odds.win[0]) == pytest.approx(0.6313573066006354, abs=1e-14)
    assert float(odds.no_winner) == pytest.approx(1 - 0.6313573066006354, abs=1e-14)
    assert odds.tie == odds.all_tie == 0


def test_fractions_are_exact():
    odds = po.solve(FirstSix(), fractions=True)
    assert (odds.win, odds.length.mean(), odds.gap) == ((Fraction(6, 11), Fraction(5, 11)), 6, Fraction(1, 11))
    assert odds.to_dict()["win"] == ["6/11", "5/11"]
    mixed = Table({0: [(Fraction(1, 3), FIRST), (Fraction(2, 3), 1)], 1: [(0.1, po.Finished(1, 0)), (0.9, SECOND)]})
    assert po.solve(mixed, fractions=True).share == (Fraction(11, 30), Fraction(19, 30))


def test_fractions_of_thousands_of_digits_print():
    game = Table({k: [(1, FIRST), (10**20, k + 1 if k < 300 else SECOND)] for k in range(301)})
    assert len(po.solve(game, fractions=True).to_dict()["win"][0]) > 10_000


def test_rounded_probabilities_are_rescaled():
    thirds = Table({0: [(0.333333, po.Finished(seat)) for seat in range(3)]}, players=3)
    assert po.solve(thirds).win == pytest.approx([1 / 3] * 3, abs=1e-15)
    assert po.solve(thirds, fractions=True).win == (Fraction(1, 3),) * 3
    assert sum(po.simulate(thirds, games=3_000_000).win) == pytest.approx(1, abs=1e-12)


def test_ints_and_probabilities_may_differ_from_turn_to_turn():
    game = Table(
        {
            0: [(np.int8(100), 1), (np.int8(100), 2), (0, "never")],
            1: [(0.25, FIRST), (0.75, SECOND)],
            2: [(10**400, FIRST)],
        }
    )
    assert po.solve(game).win == pytest.approx([0.625, 0.375])


@pytest.mark.parametrize(
    "run",
    [po.solve, lambda game: po.solve(game, fractions=True), po.simulate],
    ids=["floats", "fractions", "simulated"],
)
@pytest.mark.parametrize(
    ("outcomes", "cause"),
    [
        ([(1 / 3, FIRST), (1 / 3, SECOND)], "sum to 0.666667"),
        ([(1.0, FIRST), (1, SECOND)], "sum to 2"),
        ([(-1, FIRST), (2, SECOND)], "weight -1"),
        ([(math.nan, FIRST)], "weight nan"),
        ([(math.inf, FIRST)], "weight inf"),
        ([("1", FIRST)], "weight '1'"),
        ([(None, FIRST)], "weight None"),
        ([(FIRST, 1)], "before the next state"),
        ([], "no outcome"),
        ([(0, FIRST)], "no outcome"),
        (None, "Yield"),
        ([FIRST], "Yield pairs"),
        ([(1, [2, 3])], "not hashable"),
        ([(1, po.Finished(2))], "from 0 to 1"),
        ([(1, po.Finished(-1))], "from 0 to 1"),
        ([(1, po.Finished(0, 0))], "different"),
        ([(1, po.Finished([0, 1]))], "Finished(*seats)"),
        ([(1, po.Finished("Ada"))], "from 0 to 1"),
        ([(1, po.Finished)], "Call it"),
    ],
)
def test_a_mistake_names_the_state_and_the_fix(run, outcomes, cause):
    with pytest.raises(ValueError, match=rf"state 'there'.*{re.escape(cause)}"):
        run(Table({0: [(1, "there")], "there": outcomes, 1: [(1, FIRST)]}))


@pytest.mark.parametrize(
    ("game", "cause"), [(FirstSix, "is a class"), ("hopp", "not a game"), (Table(players=0), "players is 0")]
)
def test_what_is_no_game(game, cause):
    with pytest.raises(ValueError, match=cause):
        po.solve(game)


def test_a_loop_with_no_way_out():
    game = Table({0: [(1, FIRST), (1, 1)], 1: [(1, 2)], 2: [(1, 1)]})
    odds = po.solve(game)
    assert (odds.unfinished, odds.length.mean(), odds.to_dict()["length"]["mean"]) == (0.5, math.inf, None)
    assert (odds.length.cdf(1e9), odds.length.sf(5), odds.length.ppf(0.5), odds.length.ppf(0.6)) == (
        0.5,
        0.5,
        1,
        math.inf,
    )
    assert po.solve(game, fractions=True).unfinished == Fraction(1, 2)
    played = po.simulate(game)
    assert (played.unfinished, played.timed_out) == (None, pytest.approx(0.5, abs=0.01))
    assert po.check(game)


@pytest.mark.parametrize("size", [1, 3, 150, 5000])
def test_tiny_chances_keep_their_digits_in_a_cycle(size):
    ring = Table({k: [(1e-20, FIRST), (3e-20, SECOND), (1.0, (k + 1) % size)] for k in range(size)})
    odds = po.solve(ring)
    assert odds.win == pytest.approx([0.25, 0.75], rel=1e-12)
    assert odds.length.mean() == pytest.approx(2.5e19, rel=1e-12)


@pytest.mark.parametrize("chance", [1e-9, 1e-20])
def test_a_very_long_game_needs_no_walk_through_its_turns(chance):
    slow = Table({0: [(chance, 1), (1 - chance, 0)], 1: [(chance, FIRST), (1 - chance, 1)]})
    length = po.solve(slow).length
    assert (length.mean(), length.std()) == pytest.approx((2 / chance, math.sqrt(2) / chance), rel=1e-8)
    assert length.ppf([0.5, 0.9]) == pytest.approx(stats.gamma(2).ppf([0.5, 0.9]) / chance, rel=1e-7)
    assert len(po.solve(slow).to_dict()["length"]["pmf"]) == 100_000


@pytest.mark.parametrize("rooms", [1, 5, 2000])
def test_a_part_of_a_loop_that_is_seldom_entered_and_more_seldom_left_counts(rooms):
    """Six steps against the wind lead to a cellar, from which thirty steps against the wind lead back."""
    steps = [[(10**4, level - 1), (1, level + 1)] for level in range(6)]
    steps += [[(1, level - 1), (10**4, min(level + 1, 35))] for level in range(6, 36)]

    def with_rooms(count):
        def state(level, room):
            return FIRST if level < 0 else level * count + room % count

        return Table(
            {
                state(level, room): [(weight, state(to, room + 1)) for weight, to in ways]
                for level, ways in enumerate(steps)
                for room in range(count)
            }
        )

    mean = po.solve(with_rooms(1), fractions=True).length.mean()
    assert mean > 1e90
    assert po.solve(with_rooms(rooms)).length.mean() == pytest.approx(float(mean), rel=1e-9)


def test_more_turns_than_a_float_holds_are_refused():
    run = Table({k: [(10**4, 0), (1, k + 1)] for k in range(90)} | {90: [(1, 90), (1, FIRST)]})
    with pytest.raises(po.InputError, match="too small for floats"):
        po.solve(run)
    assert po.solve(run, fractions=True).win == (1, 0)
    with pytest.raises(po.TooLarge, match="lasts too long"):
        po.feelings(run)


def test_sweeps_in_python_pause_within_a_loop_and_change_no_digit(monkeypatch):
    ring = Table({k: [(4, (k + 1) % 200), (4, (k - 2) % 200), (1, FIRST if k % 3 else SECOND)] for k in range(200)})
    monkeypatch.setitem(forward._push._in_python.__globals__, "EDGES_PER_CALL", 2000)
    answers = []
    for seconds in (math.inf, 0):
        with monkeypatch.context() as patch:
            patch.setattr(Kernel, "seconds_left", seconds)
            patch.delitem(vars(forward._push), "_compiled", raising=False)
            odds = po.solve(ring)
        answers.append((odds.win, odds.length.mean()))
    assert answers[0] == answers[1]


def test_seats_that_are_alike_are_not_called_favoured():
    alike = Table({0: [(0.1, FIRST), (0.2, 1), (0.3, SECOND), (0.4, 0)], 1: [(1, FIRST)]})
    assert po.solve(alike).favoured == ()
    assert "No seat is favoured" in str(po.solve(alike))
    assert po.simulate(alike).favoured == ()
    assert po.solve(FirstSix()).favoured == (0,)


def test_a_race_of_5000_squares():
    race = Table({k: [(1, k), (1, k + 1 if k < 4999 else FIRST)] for k in range(5000)})
    length = po.solve(race).length
    assert length.mean() == pytest.approx(10_000)
    assert length.cdf(10_100) == pytest.approx(stats.nbinom(5000, 0.5).cdf(5100), abs=1e-12)


def test_the_far_tail_of_a_race_with_many_outcomes():
    race = Table({k: [(1, k)] * 60 + [(60, k + 1 if k < 999 else FIRST)] for k in range(1000)})
    assert po.solve(race).length.sf(2420) == pytest.approx(stats.nbinom(1000, 0.5).sf(1420), rel=1e-6, abs=0)


def test_gamblers_ruin_has_its_closed_form():
    ends = {-300: FIRST, 700: SECOND}
    odds = po.solve(Table({k: [(1, ends.get(k + step, k + step)) for step in (-1, 1)] for k in range(-299, 700)}))
    assert (*odds.win, odds.length.mean()) == pytest.approx((0.7, 0.3, 210_000), rel=1e-12)


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from([3, 30, 400]))
def test_random_chains_against_dense_algebra(seed, size):
    random = np.random.default_rng(seed)
    nodes = [*range(size), FIRST, SECOND]
    turns = {
        k: [(1, nodes[k + 1]), *((int(w), nodes[j]) for w, j in random.integers((1, 0), (5, size + 2), (2, 2)))]
        for k in range(size)
    }
    chain = po.chain(Table(turns))
    system = np.eye(size) - chain.matrix.toarray()
    frame = chain.to_frame()
    assert list(frame.index) == chain.states
    assert frame["turns"].to_numpy() == pytest.approx(np.linalg.solve(system, np.ones(size)), rel=1e-9)
    wins = chain.exits.toarray()[:, chain.endings.index(FIRST)]
    assert frame["win_0"].to_numpy() == pytest.approx(np.linalg.solve(system, wins), abs=1e-11)


@dataclass
class Swelling(Endless):
    def start(self):
        return ()

    def turn(self, history):
        yield 1, (*history, 1)


class Gushing(Endless):
    def turn(self, state):
        yield from ((1, count) for count in range(10**15))


@pytest.mark.parametrize("game", [Endless(), Swelling(), Gushing()], ids=type)
def test_endless_states_stop_at_the_budget(game):
    with pytest.raises(po.TooLarge, match=r"--memory.*simulate"):
        po.solve(game, memory="20MB")
