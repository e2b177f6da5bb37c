"""The gallery against published values, independent solvers and the built-in games."""

from fractions import Fraction

import pytest
from helpers import assert_same_odds

import playodds as po
from playodds.games.gallery.hopp_older import HoppOlderScript
from playodds.games.gallery.hopp_toddler import HoppToddlerScript

FIRST_ORCHARD = {"fruit": 4, "raven": 5, "basket": 1}
OURS = "our own independent solver"
GOOSE = "the rules of the mCRL2 examples; Storm agrees"


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("name", "keys", "strategies", "wins", "source"),
    [
        ("pig", {"goal": 20}, "best", "0.6155585498", f"{OURS}; OpenSpiel gives 0.615559"),
        ("pig", {}, "best", "0.5305927253", f"{OURS}; Neller and Presser give 53.06%"),
        slow("pig", {"head_start": (0, 4)}, "best", "0.50159474", OURS),
        slow("pig", {}, ["best", "hold_at_20"], "0.58736762", OURS),
        slow("pig", {}, ["hold_at_20", "best"], "0.47761803", OURS),
        ("orchard", FIRST_ORCHARD, "best", "0.6313573066006", "github.com/Panadestein/blog"),
        ("orchard", FIRST_ORCHARD, "random", "0.5966320157196", "github.com/Panadestein/blog"),
        slow("orchard", {}, "best", "0.684047498128", OURS),
        slow("orchard", {}, "random", "0.631998012670", OURS),
        slow("orchard", {}, "emptiest", "0.532399142152", OURS),
        ("ur", {"pieces": 2}, "best", "0.5185729075", OURS),
        ("goose", {}, None, "0.39362514 0.37998531", GOOSE),
        slow("goose", {"players": 3}, None, "0.34595980 0.33289941 0.32114079", GOOSE),
        ("snakes-and-ladders", {}, None, "0.5078027734609", "github.com/RobinFiveWords/chutes-and-ladders"),
    ],
    ids=str,
)
def test_chances_to_win_to_the_last_digit(name, keys, strategies, wins, source):
    odds = po.solve(po.load(name, **keys), strategies=strategies)
    for found, digits in zip(odds.win, wins.split(), strict=False):
        assert found == pytest.approx(float(digits), abs=max(1e-12, 10.0 ** (2 - len(digits)))), source
    assert odds.regret <= 1e-9
    assert odds.error_bound <= 1e-10


def test_shut_the_box_as_a_fraction():
    # github.com/UnaryPlus/shut-the-box-strategy
    assert po.solve(po.load("shut-the-box"), fractions=True).win == (Fraction(956177159, 9795520512),)


def test_goose_for_two_gets_stuck_unless_the_traps_let_go():
    assert po.solve(po.load("goose")).unfinished == pytest.approx(0.22638955, abs=1e-8), GOOSE
    assert po.solve(po.load("goose", trap_turns=2)).unfinished == 0


@pytest.mark.parametrize(("players", "toys"), [(2, 7), (3, 4), slow(4, 12)])
def test_the_toddler_script_is_the_built_in_game(players, toys):
    keys = {"players": players, "toys": toys}
    assert_same_odds(po.solve(HoppToddlerScript(**keys)), po.solve(po.HoppToddler(**keys)), 1e-9)


@pytest.mark.parametrize(
    ("keys", "ways"),
    [
        ({"colours": (3, 2, 1), "set_size": 3, "steps": 4}, "best best"),
        ({"colours": (3, 2, 1), "set_size": 3, "steps": 4}, "blind best"),
        ({"colours": (2, 2), "set_size": 2, "steps": 3}, "blind blind blind"),
        ({"colours": (2, 2), "set_size": 2, "steps": 3}, "blind best blind"),
        slow({"colours": (3, 3, 3), "set_size": 3}, "best best"),
        slow({"colours": (4, 4, 4), "set_size": 4}, "best blind"),
    ],
    ids=str,
)
def test_the_older_script_is_the_built_in_game(keys, ways):
    picks = ways.split()
    swaps = ["best" if way == "best" else "leader" for way in picks]
    built_in = po.solve(po.HoppOlder(players=len(picks), picks=picks, swaps=swaps, **keys))
    odds = po.solve(HoppOlderScript(players=len(picks), **keys), strategies=picks)
    assert_same_odds(odds, built_in, 1e-9)
    assert odds.events["sets"] == pytest.approx(built_in.set_win, abs=1e-9)
