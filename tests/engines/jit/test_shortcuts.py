"""Where the runtime takes a shorter way for small numbers, the edges of that way give what Python gives."""

import operator
from dataclasses import dataclass
from enum import Enum
from itertools import product

import numpy as np
import pytest
from fuzzing import _operation
from small_scripts import script
from twins import GO_ON, assert_same_games

import playodds as po
from playodds.engines.jit import words
from playodds.engines.jit.machine import Machine, run
from playodds.engines.jit.native import RUNTIME, Memory, Native
from playodds.engines.jit.simulate.player import DICE, _below
from playodds.engines.jit.translation import translate
from playodds.model.scripts.strategies import by_seat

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
    m[0] = _below(m, m[0])


@pytest.mark.parametrize("sides", [1, 3, 6, 100, 1023, 1024, 10**6 + 1, 10**15])
def test_a_roll_is_that_of_python_even_where_the_float_is_rounded_up(m, sides):
    roll, faces = Native(_roll_in_place), {1, sides // 3, sides // 2, sides - 1, sides}
    for face, step in product(faces, range(-3, 3)):
        bits = (face * 2**53 // sides + step) % 2**53
        m[0], m[DICE : DICE + 4] = sides, np.array([bits << 11, 0, 0, 0], np.uint64).view(np.int64)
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


def test_counts_sets_and_tables_at_the_edges_of_what_is_small():
    assert_same_games(Edges(), games=1000)
