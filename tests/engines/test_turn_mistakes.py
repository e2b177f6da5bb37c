"""Games as users really write them: each gives the right odds, or an error that names the mistake."""

import math
import random
import tracemalloc
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial
from itertools import count, product

import numpy as np
import pytest
from helpers import FirstSix, Table

import playodds as po
from playodds.engines.explore import turn_games
from playodds.model import turns

FIRST, SECOND = po.Finished(0), po.Finished(1)
in_fractions = partial(po.solve, fractions=True)
every_way = pytest.mark.parametrize("run", [po.solve, in_fractions, po.simulate], ids=["floats", "exact", "played"])


class RollsItsOwn(FirstSix):
    def __init__(self, wins):
        self.wins = wins

    def turn(self, seat):
        yield 1, po.Finished(seat) if self.wins() else 1 - seat


class RollsLate(FirstSix):
    def turn(self, square):
        yield 1, square + 1 if square < 700 else po.Finished(random.randint(0, 1))


class Deals(FirstSix):
    def start(self):
        return random.randint(0, 1)


class KeepsTheSeat(FirstSix):
    seat = 0

    def turn(self, state):
        self.seat = 1 - self.seat
        return [(1, po.Finished(self.seat)), (5, state)]


class Box:
    def __init__(self, seat, square=0):
        self.seat, self.square = seat, square


class ChangesItsState(FirstSix):
    def start(self):
        return Box(0)

    def turn(self, box):
        yield 1, po.Finished(box.seat)
        box.seat = 1 - box.seat
        yield 5, box


class PlainObjects(ChangesItsState):
    def turn(self, box):
        yield 1, po.Finished(box.seat)
        yield 5, Box(1 - box.seat)


class Swapped(FirstSix):
    def turn(self, at):
        return Counter(FIRST if at + pips >= 10 else at + pips for pips in range(1, 7)).items()


@every_way
@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (RollsItsOwn(lambda: random.randint(1, 6) == 6), "Roll no dice"),
        (RollsItsOwn(lambda: np.random.random() < 0.05), "Roll no dice"),
        (RollsItsOwn(partial(random.Random(1).choice, [0, 0, 0, 0, 0, 1])), "Roll no dice"),
        (RollsLate(), "state 700 differs between calls"),
        (Deals(), r"start\(\) differs"),
        (KeepsTheSeat(), "none of it in the game"),
        (ChangesItsState(), "changes that state"),
        (Swapped(), "wrong way round"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_an_error_names_the_mistake(run, game, cause):
    random.seed(1), np.random.seed(1)
    with pytest.raises(ValueError, match=cause):
        run(game)


@pytest.mark.parametrize("memory", [4, "2MB"])
def test_states_that_never_compare_equal_are_refused_soon_but_can_be_played(memory):
    with pytest.raises(ValueError, match="Equal states must compare equal") as caught:
        po.solve(PlainObjects(), memory=memory)
    assert not isinstance(caught.value, po.TooLarge)
    assert po.simulate(PlainObjects(), 5000).win == po.simulate(FirstSix(), 5000).win


@pytest.mark.parametrize(("depth", "run"), [(3, in_fractions), (15, po.solve)])
def test_a_finite_game_of_plain_objects_solves(depth, run):
    class Tosses(ChangesItsState):
        def turn(self, box):
            for seat in (box.seat, 1):
                yield 1, Box(seat, box.square + 1) if box.square + 1 < depth else po.Finished(seat)

    assert run(Tosses()).win[0] == Fraction(1, 2**depth)


@every_way
def test_harmless_habits_raise_no_alarm(run):
    @dataclass(frozen=True)
    class Seat:
        number: int

        @cached_property
        def other(self):
            return Seat(1 - self.number)

    class Shuffling(FirstSix):
        def start(self):
            return Seat(0)

        def turn(self, seat):
            return random.sample([(1, po.Finished(seat.number)), (5, seat.other)], 2)

    assert run(Shuffling()).win[0] == pytest.approx(6 / 11, abs=0.01)


@every_way
@pytest.mark.parametrize("weights", [(0.8, 0.2, 1 - 0.8 - 0.2), (0.7, 0.3, 1 - 0.7 - 0.3)])
@pytest.mark.parametrize("third", ["a trap", "no state at all", "known"])
def test_what_rounding_leaves_is_no_chance(run, weights, third):
    last = list(zip(weights, (FIRST, SECOND, 0 if third == "known" else third), strict=True))
    odds = run(Table({0: [(1, 1)], 1: last, "a trap": [(1, "a trap")]}))
    assert (odds.length.mean(), odds.length.support()) == (2, (2, 2))
    assert odds.win[0] == pytest.approx(weights[0], abs=0.01)


@pytest.mark.parametrize("weights", [(0.7, 0.3, 1e-20), (0.7, 0.3, 1e-16), (0.5, 0.5, 2.0**-54), (0.7, 0.3, 0.5**200)])
def test_a_tiny_chance_that_was_meant_counts(weights):
    odds = po.solve(Table({0: list(zip(weights, (FIRST, SECOND, 1), strict=True)), 1: [(1, 1)]}))
    assert (odds.unfinished, odds.length.mean()) == (pytest.approx(weights[2], abs=0), math.inf)


def first_to(win, miss):
    return Table({seat: [(win, po.Finished(seat)), (miss, 1 - seat)] for seat in (0, 1)})


@pytest.mark.parametrize(
    ("win", "miss", "meant"),
    [
        (1 / 6, 5 / 6, Fraction(1, 6)),
        ((1 / 6) ** 9, 1 - Fraction(1, 6**9), Fraction(1, 6**9)),
        (1 - 0.999, 0.999, Fraction(1, 1000)),
        (np.float32(0.1), np.float64(0.9), Fraction(1, 10)),
        (Decimal("0.1000000000000000000001"), Decimal("0.8999999999999999999999"), Fraction(10**21 + 1, 10**22)),
        (Decimal("0.25"), 0.75, Fraction(1, 4)),
    ],
)
def test_weights_mean_the_fraction_that_was_written(win, miss, meant):
    game = first_to(win, miss)
    assert in_fractions(game).win[0] == 1 / (2 - meant)
    assert po.solve(game).length.mean() == pytest.approx(float(1 / meant))
    assert po.check(game, 100, max_turns=50).comparisons[0].p_value > 1e-4


def test_a_float_that_is_no_fraction_is_not_called_exact():
    with pytest.raises(ValueError, match="as ints, as Fraction"):
        in_fractions(first_to(math.sqrt(0.5), 1 - math.sqrt(0.5)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "weights", [(Fraction(1, 10**400), 1 - Fraction(1, 10**400)), (1, 10**400 - 1)], ids=["Fraction", "int"]
)
def test_chances_and_means_beyond_floats(weights):
    odds = in_fractions(first_to(*weights))
    assert (odds.win[0], odds.length.mean()) == (Fraction(10**400, 2 * 10**400 - 1), 10**400)
    if weights[0] == 1:  # once is enough: the table of lengths takes a while to give up
        assert odds.to_dict()["length"]["mean"] == str(10**400)
        assert "50.00%" in str(odds)
        assert len(odds.to_frame()) == 2
    with pytest.raises(ValueError, match="fractions=True"):
        po.solve(first_to(*weights))
    assert po.solve(Table({0: [(weights[0], FIRST), (weights[1], SECOND)]})).win == pytest.approx((0, 1))


def test_assumptions_may_be_none():
    class Unassuming(FirstSix):
        assumptions = None

    assert po.solve(Unassuming()).to_dict()["assumptions"] == ["The rules are as written in the game's code."]


class ManyDice(FirstSix):
    def turn(self, seat):
        for dice in product(range(1, 7), repeat=6):
            yield 1, po.Finished(seat) if sum(dice) > 35 else 1 - seat


def test_a_long_turn_stays_within_the_budget():
    class Longer(FirstSix):
        def turn(self, seat):
            return ((1, 1 - seat if face else po.Finished(seat)) for face in range(300_000))

    po.solve(FirstSix())
    tracemalloc.start()
    mean = po.solve(Longer(), memory="5MB").length.mean()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert mean == pytest.approx(300_000)
    assert peak < 5e6
    assert in_fractions(ManyDice()).length.mean() == 6**6


@every_way
@pytest.mark.parametrize("weight", [0, 1])
def test_a_turn_that_yields_for_ever_is_stopped(run, weight, monkeypatch):
    class Babbling(FirstSix):
        def turn(self, seat):
            return ((weight, 1 - seat) for _ in count())

    monkeypatch.setattr(turns, "MOST_OUTCOMES", 50_000)
    with pytest.raises(ValueError, match="may never stop"):
        run(Babbling())


def test_the_check_notices_a_broken_explorer(monkeypatch):
    right = turn_games._Explorer._chances
    assert po.check(FirstSix(), 10_000)
    monkeypatch.setattr(
        turn_games._Explorer, "_chances", lambda self, typed, counts: right(self, [1] * len(typed), counts)
    )
    assert not po.check(FirstSix(), 10_000)
