import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction

import pytest

import playodds as po

SOURCE = """
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from typing import Literal, Optional

import playodds as po

class Deck(Enum):
    RED = 1
    BLUE = 2

@dataclass
class Easy:
    players: int = 2
    easy: bool = False
    limit: Optional[int] = 3
    luck: float = 0.5
    odds: Fraction = Fraction(1, 2)
    die: tuple[int, ...] = (1, 2)
    pair: "tuple[str, bool] | None" = None
    ladders: dict[int, int] = field(default_factory=dict)
    mode: Literal["short", "long"] = "short"
    deck: Deck = Deck.RED
    label: str = "x"

    def start(self):
        return 0

    def turn(self, seat):
        yield (3 if self.easy else 1), po.Finished(seat)
        yield (3 if self.easy else 5), 1 - seat

class Plain(Easy):
    def __init__(self, easy=False, luck=1, die=(1, 2), limit=None):
        self.easy, self.luck, self.die, self.limit = easy, luck, die, limit

class Quits(Easy):
    def turn(self, seat):
        raise SystemExit(1)
"""


@pytest.fixture(params=["", "from __future__ import annotations"], ids=["types", "strings"])
def file(request, tmp_path):
    path = tmp_path / "my gäme.py"
    path.write_text(request.param + SOURCE)
    return path


@pytest.mark.parametrize(
    ("name", "key", "given", "meant"),
    [
        ("Easy", "easy", "False", False),
        ("Easy", "easy", "yes", True),
        ("Easy", "easy", 0, False),
        ("Easy", "limit", "None", None),
        ("Easy", "limit", "4", 4),
        ("Easy", "limit", 4.0, 4),
        ("Easy", "luck", ".5", 0.5),
        ("Easy", "luck", "0,25", 0.25),
        ("Easy", "luck", "1/6", Fraction(1, 6)),
        ("Easy", "odds", 0.1, Fraction(1, 10)),
        ("Easy", "die", [1, "2"], (1, 2)),
        ("Easy", "die", "1,2,3", (1, 2, 3)),
        ("Easy", "pair", ["a", "False"], ("a", False)),
        ("Easy", "ladders", {"1": 38}, {1: 38}),
        ("Easy", "mode", "Long", "long"),
        ("Easy", "label", 12, "12"),
        ("Easy", "label", "None", "None"),
        ("Plain", "easy", "False", False),
        ("Plain", "luck", ".5", 0.5),
        ("Plain", "die", [3, "raven"], (3, "raven")),
        ("Plain", "limit", "None", None),
    ],
)
def test_a_value_takes_the_type_of_its_key(file, name, key, given, meant):
    assert repr(getattr(po.load(f"{file}:{name}", **{key: given}), key)) == repr(meant)


@pytest.mark.parametrize(
    ("setting", "wanted"),
    [
        ("easy=None", "true or false"),
        ("easy=.5", "true or false"),
        ("easy=2", "true or false"),
        ("limit=2.5", "a whole number"),
        ("limit=true", "a whole number"),
        ("luck=high", "a number"),
        ("die=3", "a list"),
        ("die=[1,x]", "a whole number"),
        ("pair=[a]", "2 entries"),
        ("mode=medium", "short or long"),
        ("deck=green", "RED or BLUE"),
    ],
)
def test_a_value_that_does_not_fit_is_refused(cli, file, setting, wanted):
    result = cli("odds", f"{file}:Easy", "--set", setting)
    assert result.status == 2
    assert f"{setting.split('=')[0]} is " in result.err
    assert wanted in result.err


def test_false_is_false_on_the_command_line(cli, file):
    assert cli("odds", f"{file}:Easy", "--set", "easy=False", "--json").json["win"][0] == pytest.approx(6 / 11)
    assert po.load(f"{file}:Easy", deck="blue").deck.name == "BLUE"
    earlier = po.load(f"{file}:Easy", deck="blue").deck  # of another load, and so of another class
    assert po.load(f"{file}:Easy", deck=earlier).deck.name == "BLUE"


def test_a_loaded_game_travels_to_a_new_process(tmp_path):
    (tmp_path / "game.py").write_text(SOURCE)
    game = po.load(f"{tmp_path}/game.py:Easy")
    po.load(f"{tmp_path}/game.py:Easy")  # a second run of the file must not spoil the first
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        wins = po.compare(game, easy=[True, False], executor=pool).query("seat == 0")["win"]
        assert list(wins) == pytest.approx([2 / 3, 6 / 11])
        assert po.simulate(game, 1000, executor=pool).win == po.simulate(game, 1000).win


def test_status_1_is_only_for_a_check(cli, file, monkeypatch):
    assert cli("check", f"{file}:Quits").status == 2
    monkeypatch.setattr("playodds.cli.output.answer", lambda arguments: 1 / 0)
    result = cli("check", f"{file}:Easy")
    assert result.status == 70
    assert "ZeroDivisionError" in result.err


def test_data_is_utf_8_whatever_the_console_uses():
    command = [sys.executable, "-m", "playodds", "sheet", "Łucja", "Ida"]
    printed = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert "Łucja" in printed.stdout.decode()


@pytest.mark.parametrize(("minutes", "reason"), [("1e300", "too large"), ("1e-999", "too small"), ("0", "above 0")])
def test_a_refused_number_gives_the_real_reason(cli, minutes, reason):
    assert reason in cli("recommend", "hopp-toddler", "--minutes", minutes).err
