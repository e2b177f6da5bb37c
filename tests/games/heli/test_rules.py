"""Single rules, worked out by hand."""

from fractions import Fraction

import pytest

import playodds as po
from playodds.games.heli.game import State


def heli_turn(landings, places, seat=0):
    game = po.HeliHopper(players=len(places), landings=landings)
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
