import inspect
from dataclasses import dataclass
from functools import cache

import pytest

import playodds as po
from playodds.analyses.coverage import coverage_of
from playodds.cli import main
from playodds.engines.coverage import search
from playodds.engines.effort import Effort
from playodds.games.gallery import FAMILY


@dataclass
class Race:
    players: int = 2
    bounce: bool = False

    def setup(self):
        return po.State(at=[0] * self.players)

    def play(self, s, turn):
        """Steps of two never come to an odd square."""
        step = turn.choose([2, 4]) * turn.roll([0, 1])
        if step < 0:
            raise ValueError("a guard")
        square = s.at[turn.seat] + step
        if square == 5:
            square = self.slide(square)
            turn.again()
        elif self.bounce and square > 8:
            square = 16 - square
        elif step == 4:
            turn.count("bold")
        s.at[turn.seat] = square
        if square >= self.goal():
            turn.finish(turn.seat)

    def slide(self, square):
        return square + 3

    @staticmethod
    @cache
    def goal():
        return 8

    def bridge(self, s, turn):
        s.at[turn.seat] = 6

    def timid(self, s, turn, options, dares_at=7):
        if s.at[0] == dares_at:
            return 4
        return 2


class Streak:
    """One game in 6**7 begins with seven sixes, and none has a streak of nine."""

    players = 1

    def setup(self):
        return po.State(sixes=0)

    def play(self, s, turn):
        s.sixes += 1
        while turn.roll(6) < 6 or s.sixes == 8:
            turn.finish(0)
            return
        for _ in range(2):
            if s.sixes == 7:
                break
        if s.sixes == 9:
            turn.count("never")


def found(game, is_solved=True):
    coverage = coverage_of(game, Effort.of(), is_solved)
    return [(own.code, own.last - own.first + 1, own.key) for own in coverage.unreached], coverage.games


def test_check_names_dead_lines_whatever_the_strategies_choose():
    result = po.check(Race(), games=100, strategies="timid")
    assert result.passed
    assert [(own.code, own.last - own.first + 1, own.key) for own in result.coverage.unreached] == [
        ("square = self.slide(square)", 2, None),
        ("square = 16 - square", 1, "bounce"),
        ("def bridge(self, s, turn):", 2, None),
    ]
    line = inspect.getsourcelines(Race.bridge)[1]
    assert "No game can reach 2 parts of the script" in str(result)
    assert f"test_coverage.py, lines {line} to {line + 1}: def bridge" in str(result)
    assert result.to_dict()["coverage"]["unreached"][2]["first"] == line
    test = result.coverage.unreached[0].first - 1
    assert f"(this depends on line {test}: if square == 5)" in " ".join(str(result).split())
    assert result.coverage.unreached[2].guard is None


def test_the_guard_may_be_a_case_or_a_test_that_always_returns():
    class Early:
        players = 1

        def setup(self):
            return po.State()

        def play(self, s, turn):
            match turn.roll(2):
                case 3:
                    turn.count("three")
            if turn.seat == 0:
                return turn.finish(0)
            turn.count("late")

    unreached = coverage_of(Early(), Effort.of(), True).unreached
    assert [(own.first - own.guard[0], own.guard[1]) for own in unreached] == [(1, "case 3"), (2, "if turn.seat == 0")]


def test_a_rare_line_is_not_called_unreachable():
    assert found(Streak()) == ([('turn.count("never")', 1, None)], None)


def test_a_line_that_only_the_scores_come_to_is_not_called_unreachable():
    class Counted:
        players = 1

        def setup(self):
            return po.State(at=0)

        def play(self, s, turn):
            s.at += self.at_least_0(turn.roll(2))
            turn.finish(0)

        def scores(self, s):
            return [self.at_least_0(s.at - 2)]

        def at_least_0(self, number):
            if number < 0:
                return 0
            return number

    assert found(Counted()) == ([], None)


@pytest.mark.slow
def test_compiled_code_finds_the_same_lines(monkeypatch):
    monkeypatch.setattr(search, "_SECONDS_IN_PYTHON", 0)
    assert found(Streak()) == ([('turn.count("never")', 1, None)], None)
    lines, games = found(Race(), is_solved=False)
    assert (lines, games) == (found(Race())[0], 20_000)


@pytest.mark.slow
def test_a_game_too_large_to_check_still_has_its_lines_named(capsys):
    assert main(["check", f"{__file__}:Race", "--memory", "1kB"]) == 2
    assert "In 20,000 simulated games with random choices, 2 parts" in capsys.readouterr().err


@pytest.mark.slow
def test_the_report_warns_on_its_first_screen(tmp_path):
    page = po.report(Race(), out=tmp_path, games=1000).read_text(encoding="utf-8")
    assert page.index("2 rules never came up") < page.index("square = self.slide(square)")


@pytest.mark.slow
@pytest.mark.parametrize("name", [entry.name for entry in FAMILY.games])
def test_the_gallery_has_no_dead_rule(name):
    assert coverage_of(po.load(name), Effort.of(), is_solved=False).suspects == []


def test_a_game_without_a_script_has_no_lines():
    assert po.check(po.HoppToddler(), games=100).coverage is None
