"""Single rules, worked out by hand."""

import dataclasses
from fractions import Fraction

import pytest

import playodds as po
from playodds.games.heli_hopper import State
from playodds.games.slide import climb
from playodds.games.styles import Colour, aimed_at, swap_partners


@pytest.mark.parametrize(
    ("places", "pips", "occupied", "after", "slid"),
    [
        ((3, 0, 0), 3, "knock", (6, 0, 0), False),
        ((5, 6, 0), 3, "knock", (0, 6, 0), True),
        ((1, 3, 4), 2, "knock", (3, 0, 4), False),
        ((1, 3, 4), 2, "skip", (5, 3, 4), False),
        ((4, 5, 6), 1, "skip", (0, 5, 6), True),
    ],
)
def test_climbing(places, pips, occupied, after, slid):
    assert climb(places, 0, pips, 6, occupied) == (after, slid)


def test_styles():
    colours = [Colour(2, (3, 0)), Colour(1, (0, 4)), Colour(5, (0, 0)), Colour(3, (1, 1))]
    assert aimed_at("collector", colours, 0, 1, 5) == [0]
    assert aimed_at("blocker", colours, 0, 1, 5) == [1]
    assert aimed_at("blocker", colours, 0, 2, 5) == [0]
    assert aimed_at("collector", colours[3:], 0, 1, 5) == []
    assert swap_partners("leader", (0, 6, 0, 0), 1) == [2]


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


def test_defaults_follow_a_change():
    game = po.HoppToddler()
    assert (game.toys, game.replace(players=3).toys, game.replace(players=3).start) == (7, 10, (0, 0, 0))
    assert po.HoppToddler(toys=7).replace(players=3).toys == 7
    assert dataclasses.replace(po.HoppToddler(start=[4, 2]), toys=3).start().places == (4, 2)
    assert po.HoppOlder(toys=10).colours == (3, 3, 2, 2)
    assert po.HoppOlder(colours=[4] * 5).replace(toys=12).colours == (3, 3, 2, 2, 2)
    assert po.HoppOlder(toys=10).replace(colours=[6, 6]).toys == 12
    assert po.HoppOlder(picks="blind").replace(players=3).picks == ("blind",) * 3
    assert len({po.HeliHopper(), po.HeliHopper(players=2)}) == 1


def test_only_default_boards_and_hit_rates_are_called_an_illustration():
    def illustrations(**keys):
        return sum("illustration" in line for line in po.HeliHopper(**keys).assumptions())

    own = {"landings": {"+1": 1}}
    assert (illustrations(), illustrations(**own), illustrations(track=[1, 2], pilots=[own, own])) == (2, 1, 0)
    assert illustrations(track=[1, 2], pilots=[own, {}]) == 1


@pytest.mark.parametrize(
    ("kind", "keys", "message"),
    [
        (po.HoppToddler, {"players": 5}, "players is 5; give a whole number from 2 to 4"),
        (po.HoppToddler, {"players": True}, "players is True"),
        (po.HoppToddler, {"toys": 0}, "from 1 to 200"),
        (po.HoppToddler, {"toys": 201}, "from 1 to 200"),
        (po.HoppToddler, {"toys": 7.5}, "whole"),
        (po.HoppToddler, {"toys": float("nan")}, "whole"),
        (po.HoppToddler, {"toy": 9}, "Did you mean 'toys'"),
        (po.HoppToddler, {"steps": 21}, "from 1 to 20"),
        (po.HoppToddler, {"start": [3, 3]}, "two pieces on step 3"),
        (po.HoppToddler, {"start": [7, 0]}, "from 0 to 6"),
        (po.HoppToddler, {"held": [1]}, "one entry for each of the 2 players"),
        (po.HoppToddler, {"pip_die": [0, 1]}, "from 1 to 1,000"),
        (po.HoppToddler, {"pip_die": range(1, 10**12)}, "more than 100"),
        (po.HoppToddler, {"pip_die": []}, "no entries"),
        (po.HoppToddler, {"occupied": "knok"}, "Did you mean 'knock'"),
        (po.HoppToddler, {"seconds_per_turn": 0}, "above 0"),
        (po.HoppOlder, {"picks": ["blind"] * 3}, "one entry for each of the 2 players"),
        (po.HoppOlder, {"picks": "greedy"}, "blind, collector, blocker or best"),
        (po.HoppOlder, {"players": 3, "picks": "best"}, "only one seat"),
        (po.HoppOlder, {"players": 3, "picks": "best,blind,blind", "swaps": "leader,best,leader"}, "Seats 1 and 2"),
        (po.HoppOlder, {"colours": [5, 5], "toys": 9}, "only one of the two"),
        (po.HoppOlder, {"colours": [150, 51]}, "sum of colours is 201"),
        (po.HoppOlder, {"number_die": [1, "arow"]}, '"arrow"'),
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
