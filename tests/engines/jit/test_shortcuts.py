"""Where the runtime takes a shorter way for small numbers, the edges of that way give what Python gives."""

import operator
from dataclasses import dataclass
from enum import Enum
from itertools import product

import numpy as np
import pytest
from fuzzing import _operation
from small_scripts import script
from twins import DICE, GO_ON, assert_same_games, counts

import playodds as po
from playodds.engines.jit import words
from playodds.engines.jit.machine import Machine, run
from playodds.engines.jit.native import RUNTIME, Memory, Native
from playodds.engines.jit.runtime.dice import random_below
from playodds.engines.jit.simulate.batch import Batch
from playodds.engines.jit.translation import translate
from playodds.model.scripts.strategies import by_seat
from playodds.model.scripts.totals import Kept

pytestmark = pytest.mark.slow


@pytest.fixture
def m():
    game = script(lambda s, turn: turn.finish(0), 2)
    memory = Machine(translate(game, by_seat(game, "random")), {}, GO_ON).memory
    memory[words.FREE] = memory[words.HEAP_START]
    for slot, routine in RUNTIME.items():
        if routine.py_func.__name__ in ("_multiply_others", "_divide_others"):
            memory[slot] = routine.compiled()
    return memory


def _roll_in_place(m: Memory) -> None:
    m[0] = random_below(m, m[0])


@pytest.mark.parametrize("sides", [1, 3, 6, 100, 1023, 1024, 10**6 + 1, 10**15])
def test_a_roll_is_that_of_python_even_where_the_float_is_rounded_up(m, sides):
    roll, faces = Native(_roll_in_place), {1, sides // 3, sides // 2, sides - 1, sides}
    for face, step in product(faces, range(-3, 3)):
        bits = (face * 2**53 // sides + step) % 2**53
        m[0], m[words.DICE : words.DICE + 4] = sides, np.array([bits << 11, 0, 0, 0], np.uint64).view(np.int64)
        assert run(roll, m)
        assert m[0] == int(bits * 2.0**-53 * sides)


@pytest.mark.parametrize(
    ("name", "meaning"), [("multiply", operator.mul), ("floor_divide", operator.floordiv), ("modulo", operator.mod)]
)
def test_arithmetic_at_the_edges_of_what_is_small(m, name, meaning):
    numbers = [sign * (2**power + step) for sign, power, step in product((1, -1), (1, 29, 30, 32), (-1, 0, 1))]
    for a, b in product([0, *numbers], numbers):
        if abs(meaning(a, b)) < words.LIMIT // 1.1:
            assert _operation(name)(m.data, a, b) == meaning(a, b)


class Suit(Enum):
    CLUBS = 1
    HEARTS = 2
    ALSO_CLUBS = 1


POOLS = (0, 31), (0, 1, 31, 32), (-1, 0, 63, 64), (1, 1.0, 2.5), ("a", "b", "ab"), ((1, "b"), (1, "a"), (0,), (-1, "b"))


@dataclass
class Edges:
    players: int = 1
    size: int = -7
    part: int = 2

    def setup(self):
        return po.State()

    def play(self, s, turn):
        pool = POOLS[turn.roll(len(POOLS)) - 1]
        items, face = [turn.roll(pool) for _ in range(turn.roll(11) - 1)], turn.roll(3)
        turn.count("count", items.count(turn.roll(pool)))
        distinct = sorted(set(items))
        distinct.append(pool[0])
        items.sort()
        turn.count("sorted", sum(place * pool.index(item) for place, item in enumerate([*distinct, *items], 1)))
        turn.count("tables", [5, True, -7][-face] + {1: 2, 3: 4}.get(face, 9) + {1: (1, 2), 2: (3,), 3: (5,)}[face][-1])
        turn.count("keys", self.size // self.part + sum(suit.value for suit in Suit))
        turn.finish(0)


ROWS = tuple(range(0, 40, 3)), (5, 10**6, -2, *range(9))


@dataclass
class Searches:
    players: int = 1

    def setup(self):
        return po.State()

    def twice(self, pair):
        """It is written in place of its call."""
        return 2 * sum(pair)

    def play(self, s, turn):
        items, row = [turn.roll(20) for _ in range(turn.roll(20) - 1)], ROWS[turn.roll(2) - 1]
        pair = before = (turn.roll(10), turn.roll(10))
        for _ in range(turn.roll(3)):
            turn.count("sums", self.twice(pair) + sum(before))
            before, pair = pair, (turn.roll(10), 1)
        sought = turn.roll(20)
        turn.count("new", items.index(sought) if sought in items else -100)
        turn.count("constant", row.index(sought) if sought in row else -100)
        turn.finish(0)


def test_numbers_are_found_in_lists_of_any_length():
    assert_same_games(Searches(), games=1000)


@dataclass
class Dawdle:
    """Long turns, calls without luck, and a trap that nobody leaves."""

    players: int = 3

    def setup(self):
        return po.State(waits=0, trapped=0)

    def play(self, s, turn):
        turn.count("calls", 1 + turn.seat)
        if s.trapped or s.waits:
            s.waits = max(0, s.waits - 1)
            return
        pips = turn.roll(300)
        s.waits, s.trapped = 20 * (pips < 5), int(pips == 5)
        if pips == 6:
            turn.finish(turn.seat)
        elif pips % 3:
            turn.again()
        elif pips % 2:
            turn.next(0)


@pytest.mark.parametrize("max_turns", [1, 2, 70, 199, 200, 201, 1000])
def test_calls_that_follow_at_once_keep_to_the_limits(max_turns):
    assert_same_games(Dawdle(), games=100, max_turns=max_turns)


def test_a_restarted_batch_plays_like_a_new_one():
    seats = by_seat(game := Dawdle(), "random")
    new, used = (Batch(translate(game, seats), seats, None, 50, dice, 300, GO_ON) for dice in (DICE, DICE + 1))
    used.play()
    for batch in new, used.restart(DICE):
        batch.play()
    assert counts(used.tally(Kept())) == counts(new.tally(Kept()))


def test_counts_sets_and_tables_at_the_edges_of_what_is_small():
    assert_same_games(Edges(), games=1000)


def test_a_batch_that_notes_its_positions_is_not_restarted():
    seats = by_seat(game := Dawdle(), "random")
    batches = (Batch(translate(game, seats), seats, None, 50, DICE, 300, GO_ON, visits) for visits in (0, 10))
    assert [batch.can_restart for batch in batches] == [True, False]


def test_a_machine_without_room_is_out_of_memory(monkeypatch):
    seats = by_seat(game := Dawdle(), "random")
    monkeypatch.setattr("playodds.engines.jit.machine.HEAP_WORDS", 1 << 58)
    with pytest.raises(MemoryError):
        Machine(translate(game, seats), {}, GO_ON)


STEP = 7


def _less(a, b):
    return b - a + STEP


def _down(number):
    return number + _down(number - 1) if number else 0


@dataclass
class InPlace:
    """Short functions, whose names are also the caller's."""

    key: int
    players: int = 2

    def setup(self):
        return po.State(pile=[1, 2, 3])

    def rolled(self, turn, a):
        return a * 10 + turn.roll(4) - a % 3

    def play(self, s, turn):
        a, b, STEP = turn.roll(6), turn.roll(6), turn.roll(2)
        turn.count("names", _less(b, a) * STEP)
        turn.count("order", _less(self.rolled(turn, turn.roll(3)), self.rolled(turn, a)) + _down(b))
        turn.count("key", _less(self.key, a) // 3 + self.key * b % 1000 + (self.key in [True, a]) + (1 in [a > 3]))
        for item in s.pile:
            if item == a:
                return
        if b == 6:
            turn.finish(turn.seat)


@pytest.mark.parametrize("key", [0, True, 1 - 2**28, 2**28 - 1, -(2**28), 2**40])
def test_short_functions_and_keys_of_any_size_mean_what_they_do_in_python(key):
    assert_same_games(InPlace(key))
