"""Single rules, worked out by hand."""

import dataclasses

import pytest

import playodds as po
from playodds.games.hopp.slide import climb
from playodds.games.hopp.styles import Colour, aimed_at, swap_partners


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


def test_defaults_follow_a_change():
    game = po.HoppToddler()
    assert (game.toys, game.replace(players=3).toys, game.replace(players=3).start) == (7, 10, (0, 0, 0))
    assert po.HoppToddler(toys=7).replace(players=3).toys == 7
    assert dataclasses.replace(po.HoppToddler(start=[4, 2]), toys=3).start().places == (4, 2)
    assert po.HoppOlder(toys=10).colours == (3, 3, 2, 2)
    assert po.HoppOlder(colours=[4] * 5).replace(toys=12).colours == (3, 3, 2, 2, 2)
    assert po.HoppOlder(toys=10).replace(colours=[6, 6]).toys == 12
    assert po.HoppOlder(picks="blind").replace(players=3).picks == ("blind",) * 3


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
    ],
)
def test_bad_keys_name_the_cause(kind, keys, message):
    with pytest.raises(ValueError, match=message):
        kind(**keys)
