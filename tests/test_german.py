"""What a German reader gets: no English word and no decimal point, and the same keys and numbers in the data."""

import io
import re
import shlex
from functools import cache

import pytest

from catalogues import LOCALES, catalogue_at, forms_of
from playodds import registry
from playodds.cli.parser import COMMANDS as NAMES
from playodds.results.plain import setup_of

OLDER = "hopp-older --set steps=2 --set colours=[2,2] --set set_size=2"
HELI = "heli-hopper --set track=[1,2,3,1]"
PIG = "pig --set goal=8"
COMMANDS = [
    f"odds {OLDER} --players 3",
    f"odds {HELI}",
    f"odds {PIG} --strategies best,0.5",
    "odds hopp-toddler --set pip_die=[1]",
    "simulate hopp-toddler --games 2000",
    "check hopp-toddler --games 2000",
    "compare hopp-toddler --toys 5..7",
    "recommend hopp-toddler --players 3 --minutes 12.5",
    "balance hopp-toddler",
    f"balance {HELI}",
    "feelings hopp-toddler",
    f"tune {PIG}",
    f"skill {PIG}",
    f"tips {OLDER}",
    f"best {PIG} --rolls 2",
    "events hopp-toddler",
    f"watch {PIG}",
    f"replay {PIG} --rolls 1",
]
OTHERS = {"report", "games", "new", "sheet", "app", "play"}
# What users type, and so stays as it is.
TYPED = "playodds csv svg png pdf"


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.casefold()))


@cache
def vocabulary():
    german = " ".join(
        form for message in catalogue_at(LOCALES / "de.po") if message.id for form in forms_of(message.string)
    )
    games = {name: setup_of(registry.imported(entry.rules)()) for name, entry in registry.entries().items()}
    return words_in(re.sub(r"{\w+}", " ", german)) | words_in(f"{games} {TYPED}")


def not_german(text):
    """The words that no translation has, and the numbers in English notation."""
    numbers = re.findall(r"\d[\d.,]*\d(?:%)?|\d%", re.sub(r"playodds \d\S+", "", text))
    english = [own for own in numbers if not re.fullmatch(r"(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?", own)]
    return sorted(words_in(text) - vocabulary()) + english


def without_text(data):
    if isinstance(data, dict):
        return {key: without_text(value) for key, value in data.items()}
    return [without_text(value) for value in data] if isinstance(data, list) else "" if isinstance(data, str) else data


def test_english_is_noticed():
    assert not_german("Spieler 1 gewinnt 1.000 Partien (51,9 %)") == []
    assert not_german("Winner 1 gewinnt 0.125 Partien (51.9 %, 5%)") == ["winner", "0.125", "51.9", "5%"]


def test_every_command_is_tried():
    assert {command.split()[0] for command in COMMANDS} | OTHERS >= set(NAMES)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_speaks_german_and_keeps_its_data(cli, command):
    def run(*flags):
        return cli(*shlex.split(command), *flags)

    said = run("--lang", "de")
    assert (said.status, not_german(said.out)) == (0, [])
    assert without_text(run("--json", "--lang", "de").json) == without_text(run("--json").json)
    assert run("--csv", "--lang", "de").out.splitlines()[0] == run("--csv").out.splitlines()[0]


def test_play_speaks_german(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("?\nx\n1\nu\n" + "2\n" * 20))
    said = cli("play", *PIG.split(), "--seed", 3, "--lang", "de")
    assert (said.status, not_german(said.out)) == (0, [])
