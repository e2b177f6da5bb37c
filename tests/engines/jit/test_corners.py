"""Corners of Python: each is compiled to mean the same, or else runs in Python with the true reason."""

import sys
import textwrap

import pytest
from twins import assert_same_games, both_ways, module_from

import playodds as po
from playodds.engines.jit.translating.program import Program
from playodds.engines.jit.warm_up import warm_up_of

SCRIPT = """\
import enum
from dataclasses import dataclass
from functools import cache

import numpy as np

import playodds as po


@dataclass(frozen=True)
class Tile:
    colour: str


class Badge(enum.IntFlag):
    SUN, MOON = 1, 2


class Clock(enum.IntEnum):
    TEN = 10

    def __add__(self, hours):
        return (int(self) + hours) % 12


class Restless:
    def __getattr__(self, name):
        return [1]


@cache
def pile(size):
    return [size]


@cache
def half(size):
    return size / 2


TILES, HOMES, COUNTS, HOUSE = [Tile("red"), Tile("red")], frozenset({{1, 2}}), list(np.arange(3)), Restless()


class Game:
    players = 2

    def setup(self):
        return po.State(left=3, dealt=False)

    def points(self, s, turn):
{body}

    def play(self, s, turn):
        turn.count("points", self.points(s, turn))
        s.left, s.dealt = s.left - 1, True
        if s.left == 0:
            turn.finish(turn.roll(2) - 1)
"""


COMPILED = {
    "in stops a generator": "found = 2 in (turn.roll(2) for _ in range(3)); return found + turn.rolled",
    "extend reads as it grows": "a = []; a.extend(d for d in [turn.roll(2), 2, 1] if d not in a); return len(a)",
    "a list is empty while sorted": "a = [turn.roll(2), 2, 1]; a.sort(key=a.count); return a[0] + 2 * a[2]",
    "a frozenset stays": "a = b = HOMES | {turn.roll(4)}; b |= {5}; return len(a)",
    "a default is worked out first": "return min((turn.roll(3) for _ in range(2)), default=turn.roll(5))",
    "keywords in their order": "return turn.choose(seat=turn.roll(2) - 1, options=[turn.roll(3), 7])",
    "negative numbers in a set": "return [x for x in set([turn.roll(9), -1, -2, -9, 40])][turn.roll(5) - 1]",
    "a comparison is True": "return (turn.roll(6) > 3) is True",
    "a sum of floats": "return (sum([0.1] * 10 + [turn.roll(2)]) - 2) * 1e16",
    "a name that is set in a branch": "if s.left > 1: tile = HOUSE\nif s.left > 1: tile\nreturn 1",
    "a sum of a set beside floats": "return sum(HOMES | {turn.roll(4)}) / 2",
    "a cached float": "return half(turn.roll(3))",
    "an inner function's own names": "def f(): return max([i for i in [1, 3]], key=lambda k: k)\ni = k = f(); return i",
    "a comprehension's first source": "i = [turn.roll(3)]\ndef f(): return sum(i for i in i)\nreturn f()",
    "a die with one side": "return turn.roll(s.left)",
}
LEFT_TO_PYTHON = {
    "for x in {3, 7, 11}:\n    if x > turn.roll(8): return x": "the order of a set",
    "return sum({0.1, 0.2, turn.roll(3) / 10})": "order of a set",
    "return TILES[0] is TILES[turn.roll(2) - 1]": "`is` compares",
    "return s.dealt is True": "a bool or a number",
    "return 2 ** (60 + turn.roll(2)) % 7": "passes 10**17",
    "return len('a' * turn.roll(2))": "a string",
    "return len(pile(turn.roll(2)))": "a cached function",
    "return half(turn.roll(2) / 1)": "takes a float",
    "return isinstance(turn.roll(COUNTS), int)": "a value of the type numpy.int64",
    "return int(~Badge.SUN)": ".Badge",
    "return Clock.TEN + turn.roll(4)": ".Clock",
    "return HOUSE.rooms is HOUSE.rooms": "HOUSE.rooms",
    "down = lambda n: n and down(n - 1); return down(2)": "a lambda that calls itself",
    "return round(0.25, 1)": "round() with these arguments",
    "try: return 1\nfinally: pass": "cannot compile try",
    "return len([0 "
    + "for _ in [1] " * 19
    + "if any(1 for _ in [1] "
    + "for _ in [1] " * 9
    + ")])": "nested so deeply",
    "x = 1\ndef f(): return x\ndef g(x):\n  def h(): return f() + x\n  return h()\nreturn g(2)": "things by x",
}
MISTAKES = {
    "table = {0: 1}\nfor value in table.values(): table[len(table)] = 1": "changed size",
    "return turn.roll(turn.roll(2) > 0)": "turn.roll has True",
    "return turn.roll(s.dealt or 2)": "turn.roll has True",
    "if turn.roll(2) == 1: twice = lambda n: 2 * n\nreturn twice(1)": "twice",
    "(HOMES | {3}).add(4)": "frozenset",
    "return len({(1, [2])})": "unhashable",
}


@pytest.fixture
def game_with(tmp_path, request):
    def game(body):
        source = SCRIPT.format(body=textwrap.indent(body, 8 * " "))
        return module_from(source, tmp_path / f"{request.node.originalname}.py").Game()

    return game


def points(game):
    return po.simulate(game, 200).events["points"]


@pytest.mark.parametrize("body", COMPILED.values(), ids=COMPILED)
def test_it_compiles_to_what_python_does(game_with, body):
    assert assert_same_games(game_with(body)).counts


@pytest.mark.parametrize(("body", "reason"), LEFT_TO_PYTHON.items(), ids=LEFT_TO_PYTHON.values())
def test_it_runs_in_python_and_says_why(game_with, body, reason, caplog):
    game = game_with(body)
    plain, compiled = both_ways(lambda: points(game))
    assert plain == compiled
    (line,) = caplog.messages
    assert reason in line


@pytest.mark.parametrize(("body", "error"), MISTAKES.items(), ids=MISTAKES.values())
def test_a_mistake_is_pythons(game_with, body, error):
    game = game_with(body + "\nreturn 1")
    plain, compiled = both_ways(lambda: points(game))
    assert plain == compiled
    assert error in compiled


@pytest.mark.slow
@pytest.mark.parametrize(("head", "case"), [("if n == 0: pass", "elif n == {}"), ("match n:", "  case {}")])
def test_a_hundred_cases_compile(game_with, head, case):
    cases = [f"{case.format(number)}: n = {number * 7 % 11}" for number in range(1, 121)]
    assert assert_same_games(game_with("\n".join(["n = turn.roll(125)", head, *cases, "return n"]))).counts


def test_whatever_stops_the_translator_leaves_the_script_to_python(game_with, monkeypatch, caplog):
    monkeypatch.setattr(Program, "field", lambda program, name: 1 / 0)
    game = game_with("return 2")
    with warm_up_of(0):
        assert points(game) == 6
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.skipif(sys.version_info < (3, 14), reason="older Pythons refuse such a file")
def test_annotations_may_name_what_only_a_type_checker_imports(tmp_path, caplog):
    (tmp_path / "typed.py").write_text("""
from dataclasses import dataclass
from typing import TYPE_CHECKING

import playodds as po

if TYPE_CHECKING:
    from playodds import State, Turn
    from units import Squares


@dataclass
class Typed:
    players: int = 2
    goal: Squares = 3

    def setup(self) -> State:
        return po.State(at=[0, 0])

    def play(self, s: State, turn: Turn) -> None:
        s.at[turn.seat] += turn.choose([1, 2])
        if s.at[turn.seat] >= self.goal:
            turn.finish(turn.seat)

    def bold(self, s: State, turn: Turn, options: list[Squares]) -> Squares:
        return max(options)
""")
    with warm_up_of(0):
        assert po.simulate(po.load(tmp_path / "typed.py", goal="4"), 50, strategies="bold").win == (1, 0)
    assert caplog.messages == []
