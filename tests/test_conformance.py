"""Every built-in game: on small setups, the general solver, the fast solver and the simulator agree."""

import pytest
from helpers import SHORT_TRACK, assert_same_odds
from hypothesis import given, settings
from hypothesis import strategies as st

import playodds as po
from playodds.games.heli.pilots import DEFAULT_LANDINGS

SMALL = {"steps": 3, "set_size": 2, "colours": [3, 2, 1]}
GAMES = [
    po.HoppToddler(),
    po.HoppToddler(players=4, toys=3, steps=3, start=[0, 3, 0, 1], held=[1, 0, 0, 2]),
    po.HoppToddler(players=3, toys=4, occupied="skip", pip_die=[1, 2, 9]),
    po.HoppToddler(pip_die=[1]),
    po.HoppToddler(pip_die=[1], start=[3, 0]),
    po.HoppOlder(**SMALL, picks="blind"),
    po.HoppOlder(**SMALL, picks="best"),
    po.HoppOlder(steps=2, colours=[4, 3, 3], set_size=3, picks=["blocker", "collector"], pip_die=[1, 2, 4]),
    po.HoppOlder(**SMALL, players=3, picks=["blind", "collector", "blocker"], swaps=["leader", "random", "leader"]),
    po.HoppOlder(**SMALL, players=3, picks=["blind", "best", "blocker"], swaps=["random", "best", "leader"]),
    po.HoppOlder(players=4, steps=2, colours=[2, 1], set_size=2, swaps=["leader", "leader", "random", "best"]),
    po.HoppOlder(**SMALL, number_die=[0, "arrow"]),
    po.HoppOlder(**SMALL, number_die=[1], start=[0, 2]),
    po.HeliHopper(track=SHORT_TRACK),
    po.HeliHopper(players=3, track=SHORT_TRACK[:6], start=[2, 0, 1]),
    po.HeliHopper(players=4, track=[1, 3, 1, 2]),
    po.HeliHopper(players=6, track=[1, 2, 1], landings={"-1": 2, "+1": 1, "move": 2, "purple": 3, "white": 3}),
    po.HeliHopper(track=SHORT_TRACK, pilots=[{"red": {"x2": 1, "move": 1}}, {"landings": {"purple": 1, "off": 1}}]),
    po.HeliHopper(track=SHORT_TRACK, landings={"magenta": 3, "-1": 1.5, "x0": 3.0, "off": 0.5}),
    po.HeliHopper(landings={"off": 1, "move": 1, "green": 1}),
    po.HeliHopper(track=[2, 3, 1, 2, 3, 2], landings={"-1": 1, "x0": 1, "blank": 1}),
    po.HeliHopper(track=[2, 2, 2, 1, 2], landings={"-1": 1, "blank": 1}),
]


def assert_conforms(game):
    assert_same_odds(po.solve(game), po.chain(game).odds())
    assert po.check(game, games=40_000, max_turns=400)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES, ids=lambda game: type(game).__name__)
def test_solvers_and_simulator_agree(game):
    assert_conforms(game)


@st.composite
def random_games(draw):
    def lists(items, low, high):
        return draw(st.lists(items, min_size=low, max_size=high))

    kind, players = draw(st.sampled_from(["toddler", "older", "heli"])), draw(st.integers(2, 3))
    if kind == "heli":
        tables = st.dictionaries(st.sampled_from(sorted(DEFAULT_LANDINGS)), st.integers(1, 4), min_size=2, max_size=7)
        pilots = [{"landings": draw(tables), "blue": draw(st.none() | tables)} for _ in range(players)]
        return po.HeliHopper(track=lists(st.integers(0, 3), 1, 6), pilots=pilots)
    slide = {"players": players, "steps": draw(st.integers(1, 3)), "pip_die": lists(st.integers(1, 4), 1, 4)}
    if kind == "toddler":
        held, occupied = lists(st.integers(0, 2), players, players), draw(st.sampled_from(["knock", "skip"]))
        return po.HoppToddler(**slide, toys=draw(st.integers(1, 4)), held=held, occupied=occupied)
    picks = lists(st.sampled_from(["blind", "collector", "blocker"]), players, players)
    swaps = lists(st.sampled_from(["leader", "random"]), players, players)
    best = draw(st.integers(0, players - 1))
    picks[best], swaps[best] = (draw(st.sampled_from([styles[best], "best"])) for styles in (picks, swaps))
    die, colours = lists(st.sampled_from([0, 1, 2, 4, "arrow"]), 1, 4), lists(st.integers(1, 3), 1, 2)
    return po.HoppOlder(
        **slide, number_die=die, colours=colours, set_size=draw(st.integers(1, 3)), picks=picks, swaps=swaps
    )


@pytest.mark.slow
@settings(max_examples=120)
@given(random_games())
def test_they_agree_on_random_setups(game):
    assert_conforms(game)


@pytest.mark.parametrize(
    "game", [GAMES[0], GAMES[3], GAMES[5], GAMES[6], GAMES[13]], ids=lambda game: type(game).__name__
)
def test_fractions_agree_and_sum_to_exactly_one(game):
    odds = po.solve(game, fractions=True)
    assert sum(odds.win) + odds.tie + odds.no_winner + odds.unfinished == 1
    assert_same_odds(odds, po.solve(game))


def test_a_chain_asks_the_general_solver_so_that_the_comparisons_above_can_fail(monkeypatch):
    monkeypatch.setattr("playodds.games.hopp.exact.toddler.solve_toy_counts", None)
    assert sum(po.chain(po.HoppToddler(toys=1)).odds().win) == pytest.approx(1)
