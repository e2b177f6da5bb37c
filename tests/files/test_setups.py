import json
import shlex

import pytest
from helpers import DATA

import playodds as po
from playodds.files.setups import typed_value
from playodds.results.plain import plain, setup_of

SECOND_FORMAT = json.loads((DATA / "format-2/read.json").read_text(encoding="utf-8"))


def test_files_of_the_first_format_still_open():
    """tests/data/format-1 must never be edited: users have files like these."""
    folder = DATA / "format-1"
    assert po.load(folder / "toddler.toml") == po.HoppToddler(
        players=3,
        toys=9,
        steps=5,
        pip_die=[1, 2],
        occupied="skip",
        start=[0, 2, 0],
        held=[1, 0, 0],
        seconds_per_turn=9.5,
    )
    assert po.load(folder / "older.toml") == po.HoppOlder(
        colours=[4, 4, 3], set_size=4, number_die=[0, 2, "arrow"], picks=["best", "blind"], swaps="random"
    )
    pilots = (po.Pilot("Ada", {"off": 2, "x3": 1}, red={"+1": 3}), po.Pilot("Ben", {"-1": 1, "black": 4}))
    assert po.load(folder / "pilots.toml").pilots == po.load(folder / "flights.toml").pilots == pilots


@pytest.mark.parametrize("name", SECOND_FORMAT)
def test_files_of_the_second_format_still_give_what_their_release_read(cli, name):
    """tests/data/format-2 must never be edited either."""
    path = DATA / "format-2" / name
    if name.endswith("-command.txt"):
        odds = cli(*shlex.split(path.read_text())[1:], "--json").json
        found = odds["setup"] | {"strategies": odds["strategies"]}
    elif name.endswith(".toml"):
        found = setup_of(po.load(path))
    else:
        found = {"pilots": plain(po.HeliHopper(flights=path).pilots)}
    assert {key: found[key] for key in SECOND_FORMAT[name]} == SECOND_FORMAT[name]


@pytest.mark.parametrize(
    "content",
    [
        '\ufeffGame = "Hopp-Toddler"\r\nPlayers = 3\r\nTOYS = "9"\r\npip-die = [1, 1, 2, 2, 3, 3]\r\n'.encode(),
        'game = "hopp_toddler" # für Jörg\nplayers = 3.0\ntoys = 9'.encode("cp1252"),
        'game = "hopp toddler"\nplayers = 3\ntoys = 9\n'.encode("utf-16"),
        "game = \u201choPP-toddler\u201d\rplayers\xa0=\xa03\rtoys = 9".encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    (path := tmp_path / "setup.toml").write_bytes(content)
    assert po.load(path) == po.HoppToddler(players=3, toys=9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('game = "hopp-toddler"\ntoy = 9', "setup.toml: .*Did you mean 'toys'"),
        ('game = "hopp-toddler"\ntoys = 9\nToys = 8', "given twice"),
        ('game = "hopp-toddler"\ntoys = [9', "not valid TOML.*toys = \\[9"),
        ("game = hopp-toddler", "line 1.*quotes"),
        ("toys = 9", "key game is missing"),
        ('game = "chess"', "hopp-toddler, hopp-older, heli-hopper"),
        ('game = "heli-hopper"\nflights = "gone.csv"', "gone.csv cannot be read"),
        ("a = " + "[" * 9000, "not valid TOML"),
        ("a." * 400_000 + "a = 1", "hundreds of dots"),
        ("a = {" + "b." * 400_000 + "b = 1}", "hundreds of dots"),
        ("\n" * 900_000, "key game is missing"),
        ("#" * 1_100_000, "limit of 1 MB"),
    ],
    ids=range(12),
)
def test_refusals(tmp_path, text, message):
    (path := tmp_path / "setup.toml").write_text(text)
    with pytest.raises(ValueError, match=message):
        po.load(path)


def test_changes_override_the_file():
    folder = DATA / "format-1"
    assert po.load(folder / "older.toml", toys=7).colours == (3, 2, 2)
    assert po.load(folder / "pilots.toml", flights=folder / "flights.csv").flights.endswith("flights.csv")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("9", 9),
        ("skip", "skip"),
        ('"skip"', "skip"),
        ("[1, 2]", [1, 2]),
        ("[best,blind]", ["best", "blind"]),
        ("[0,1,arrow]", [0, 1, "arrow"]),
        ("{off=2,+4=1,x3=1.5,-1=1}", {"off": 2, "+4": 1, "x3": 1.5, "-1": 1}),
    ],
)
def test_values_from_the_command_line(text, value):
    assert typed_value(text) == value
