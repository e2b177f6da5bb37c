"""Single rules, worked out by hand."""

from fractions import Fraction

import pytest

import playodds as po
from playodds.games.heli.game import State


def heli_turn(landings, places, seat=0, **readings):
    game = po.HeliHopper(players=len(places), landings=landings, **readings)
    return {getattr(after, "places", after): chance for chance, after in game.turn(State(seat, places))}


@pytest.mark.parametrize(
    ("landings", "places", "expected"),
    [
        ({"off": 1, "x3": 1}, (2, 8, 9), {(2, 8, 9): "1/4", (10, 8, 9): "3/4"}),
        ({"move": 1}, (3, 2, 1), {(0, 2, 1): 1}),
        ({"-1": 1}, (5, 0), {(5, 0): 1}),
        ({"black": 1}, (36, 40), {po.Finished(0): 1}),
        ({"red": 1, "off": 1}, (1, 0), {(1, 0): 1}),
        ({"green": 1, "+1": 1}, (0, 30), {(0, 30): "1/16", (2, 30): "11/16", (5, 30): "3/16", (7, 30): "1/16"}),
        ({"magenta": 1, "-1": 1}, (1, 9), {(1, 9): "3/4", (2, 9): "1/4"}),
        ({"purple": 1, "+1": 1}, (0, 0), {(0, 0): "1/8", (2, 0): "5/8", (0, 2): "1/8", (2, 3): "1/8"}),
        ({"white": 1, "move": 1}, (5, 9), {(5, 9): "1/8", (4, 9): "3/4", (3, 9): "1/8"}),
    ],
)
def test_heli_turns(landings, places, expected):
    assert heli_turn(landings, places) == {after: Fraction(chance) for after, chance in expected.items()}


@pytest.mark.parametrize(
    ("reading", "landings", "places", "expected"),
    [
        ({"overshoot": "stays"}, {"black": 1}, (38, 0), {(38, 0): 1}),
        ({"overshoot": "stays"}, {"black": 1}, (36, 40), {po.Finished(0): 1}),
        (
            {"white_helps": "last-seat"},
            {"white": 1, "move": 1},
            (5, 9),
            {(5, 9): "1/8", (4, 9): "5/8", (5, 8): "1/8", (4, 8): "1/8"},
        ),
        ({}, {"red": 1, "off": 1, "+1": 1}, (0, 0), {(0, 0): "7/18", (2, 0): "11/18"}),
        ({"action_retries": "none"}, {"red": 1, "off": 1, "+1": 1}, (0, 0), {(0, 0): "4/9", (2, 0): "5/9"}),
        ({"hard_misses": 1}, {"red": 1, "off": 1, "+1": 1}, (0, 0), {(0, 0): "29/81", (2, 0): "52/81"}),
        (
            {"action_retries": "all"},
            {"magenta": 1, "off": 1, "+1": 1},
            (0, 0),
            {(0, 0): "29/81", (2, 0): "4/9", (3, 0): "16/81"},
        ),
    ],
)
def test_other_readings(reading, landings, places, expected):
    assert heli_turn(landings, places, **reading) == {after: Fraction(chance) for after, chance in expected.items()}


def test_each_reading_is_among_the_assumptions():
    usual = po.HeliHopper().assumptions()
    for key, value, words in [
        ("overshoot", "stays", "reached exactly"),
        ("white_helps", "last-seat", "in the last seat"),
        ("action_retries", "all", "In every action"),
        ("hard_misses", 3, "3 times as often"),
    ]:
        (changed,) = set(po.HeliHopper(**{key: value}).assumptions()) - set(usual)
        assert words in changed


def test_fields_are_the_numbers_as_printed():
    game = po.HeliHopper(fields=[3, 1, 4])
    assert (game.track, game.replace(track=[1, 2]).track, game.replace(fields=[2]).track) == (
        (1, 3, 1, 4),
        (1, 2),
        (1, 2),
    )
    assert not any("one field short" in line for line in game.assumptions())
    assert "one field short" in po.HeliHopper(track=[3, 1, 4]).assumptions()[0]


def test_the_first_player_becomes_seat_1_and_takes_her_start_along():
    pilots = [{"name": "Mum"}, {"name": "Ida", "landings": {"+1": 1, "off": 2}}, {"name": "Ben"}]
    game = po.HeliHopper(pilots=pilots, start=[0, 5, 2], first="ida")
    assert (game.names, game.start, game.pilots[0].landings) == (["Ida", "Ben", "Mum"], (5, 2, 0), {"+1": 1, "off": 2})
    assert game.replace(overshoot="stays").start == (5, 2, 0)
    assert "Ida begins, and so is seat 1." in game.assumptions()
    assert any(line.startswith("Mum is listed first") for line in po.HeliHopper(pilots=pilots).assumptions())


def test_only_default_boards_and_hit_rates_are_called_an_illustration():
    def illustrations(**keys):
        return sum("illustration" in line for line in po.HeliHopper(**keys).assumptions())

    own = {"landings": {"+1": 1}}
    assert (illustrations(), illustrations(**own), illustrations(track=[1, 2], pilots=[own, own])) == (2, 1, 0)
    assert illustrations(track=[1, 2], pilots=[own, {}]) == 1


def test_a_default_makes_the_same_game():
    assert len({po.HeliHopper(), po.HeliHopper(players=2)}) == 1


@pytest.mark.parametrize(
    ("kind", "keys", "message"),
    [
        (po.HeliHopper, {"fields": [1, 2], "track": [1, 2]}, "Both fields and track"),
        (po.HeliHopper, {"overshoot": "bounces"}, "wins or stays"),
        (po.HeliHopper, {"pilots": [{"name": "Ida"}, {}], "first": "Ada"}, "Ida"),
        (po.HeliHopper, {"players": 7}, "from 2 to 6"),
        (po.HeliHopper, {"track": [1] * 1001}, "more than 1,000"),
        (po.HeliHopper, {"track": [1, 1001]}, "from 0 to 1,000"),
        (po.HeliHopper, {"start": [41, 0]}, "from 0 to 40"),
        (po.HeliHopper, {"landings": {"x1001": 1}}, "not a spot"),
        (po.HeliHopper, {"landings": {"off": -1}}, "off is -1"),
        (po.HeliHopper, {"landings": {"off": 0}}, "no weight above 0"),
        (po.HeliHopper, {"pilots": [{}, {"nam": "x"}]}, "Did you mean 'name'"),
        (po.HeliHopper, {"pilots": [{}, {}], "players": 3}, "has 2 pilots"),
    ],
)
def test_bad_keys_name_the_cause(kind, keys, message):
    with pytest.raises(ValueError, match=message):
        kind(**keys)
