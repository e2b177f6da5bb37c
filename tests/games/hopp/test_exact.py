from collections import defaultdict
from functools import cache

import numpy as np
import pytest
from helpers import assert_same_odds

import playodds as po
from playodds.engines.effort import engine_for
from playodds.games.hopp.slide import climb
from playodds.support.budget import Budget


def test_toy_distribution_against_playing_every_turn():
    game = po.HoppToddler(players=3, toys=3, steps=2, held=[0, 2, 0])
    mass, expected = {game.start(): 1.0}, np.zeros((3, 6))
    while sum(mass.values()) > 1e-14:
        before, mass = mass, defaultdict(float)
        for state, chance in before.items():
            for faces, after in game.turn(state):
                if isinstance(after, po.Finished):
                    expected[range(3), np.add(state.held, np.eye(3, dtype=int)[state.seat])] += chance * faces / 6
                else:
                    mass[after] += chance * faces / 6
    assert po.solve(game).toy_distribution == pytest.approx(expected, abs=1e-12)


def test_one_pass_serves_every_toy_count():
    games = [po.HoppToddler(players=3, toys=toys) for toys in (1, 2, 7, 8)]
    for game, odds in zip(games, engine_for(games[0], Budget()).sweep(games), strict=True):
        assert_same_odds(odds, po.solve(game))


def test_the_chance_that_a_set_decides():
    # One handful takes everything: three toys of one colour are always a set, and two never are.
    assert po.solve(po.HoppOlder(colours=[3], set_size=3, pip_die=[3])).set_win == pytest.approx(1)
    assert po.solve(po.HoppOlder(colours=[2, 2], set_size=3)).set_win == 0
    # Whoever slides first draws two of a, a, b, and the last toy can complete no set unless they slide again.
    odds = po.solve(po.HoppOlder(colours=[2, 1], set_size=2, picks="blind", pip_die=[2], number_die=[7]))
    assert (odds.set_win, odds.win) == (pytest.approx(1 / 3), pytest.approx((1, 0)))


def test_perfect_play_against_plain_minimax():
    """With a die that always slides, the game is a finite tree."""
    game = po.HoppOlder(colours=[4, 3, 3], set_size=3, number_die=[7], pip_die=[1, 2], picks="best")

    @cache
    def share(hands, seat, to_take):
        left = [toys - a - b for toys, a, b in zip(game.colours, *hands, strict=True)]
        if 3 in hands[0] + hands[1]:
            return float(3 in hands[0])
        if not any(left):
            return (1 + np.sign(sum(hands[0]) - sum(hands[1]))) / 2
        if not to_take:
            return (share(hands, 1 - seat, 1) + share(hands, 1 - seat, 2)) / 2
        return (min if seat else max)(options(hands, seat, to_take).values())

    def options(hands, seat, to_take):
        found = {}
        for colour in range(3):
            after = [list(hand) for hand in hands]
            after[seat][colour] += 1
            if after[0][colour] + after[1][colour] <= game.colours[colour]:
                found[colour] = share(tuple(map(tuple, after)), seat, to_take - 1)
        return found

    assert po.solve(game).share[0] == pytest.approx(share(((0,) * 3,) * 2, 1, 0))
    hands = ((1, 0, 2), (1, 1, 0))
    expected = {colour: 1 - first for colour, first in options(hands, 1, 1).items()}
    choice = po.best_choice(game, 1, hands=hands, to_take=1)
    assert choice.shares == pytest.approx(expected)
    assert choice.best == (2,)


def test_best_swaps_against_value_iteration():
    """One toy, so the first to slide wins."""
    game = po.HoppOlder(players=3, steps=3, colours=[1], number_die=[1, 2, "arrow"], swaps=["random", "best", "random"])
    values = dict.fromkeys((state[:2] for state in po.chain(game.replace(swaps="random")).states), 0.0)

    def swapped(seat, places):
        orders = {
            other: [{seat: other, other: seat}.get(k, k) for k in range(3)] for other in range(3) if other != seat
        }
        return {other: values[(seat + 1) % 3, tuple(places[k] for k in order)] for other, order in orders.items()}

    for _ in range(200):
        for seat, places in values:
            climbs = (climb(places, seat, pips, 3, "knock") for pips in (1, 2))
            total = sum(seat == 1 if slid else values[(seat + 1) % 3, after] for after, slid in climbs)
            options = list(swapped(seat, places).values())
            values[seat, places] = (total + (max(options) if seat == 1 else np.mean(options))) / 3
    assert po.solve(game).share[1] == pytest.approx(values[0, (0, 0, 0)], abs=1e-12)
    assert po.best_choice(game, 1, places=[2, 0, 3]).shares == pytest.approx(swapped(1, (2, 0, 3)), abs=1e-12)


@pytest.mark.parametrize("other", ["blind", "collector", "blocker"])
def test_best_beats_every_simple_style(other):
    shares = {
        own: po.solve(po.HoppOlder(picks=[other, own])).share[1] for own in ("blind", "collector", "blocker", "best")
    }
    assert max(shares, key=shares.get) == "best"


@pytest.mark.parametrize(
    "game",
    [
        po.HoppToddler(players=4, toys=200),
        po.HoppToddler(players=4, steps=20),
        po.HoppOlder(players=4, toys=200, picks="blind"),
        po.HoppOlder(players=4, colours=[50] * 4, set_size=40, picks="blind"),
        po.HoppOlder(colours=[10] * 20, picks="best"),
        po.HeliHopper(players=6),
        po.HeliHopper(players=3, track=[1] * 1000),
    ],
    ids=type,
)
def test_the_largest_setups_are_refused(game):
    with pytest.raises(po.TooLarge, match=r"--memory|--insist"):
        po.solve(game)


def test_too_many_patterns_are_refused_with_a_remedy(monkeypatch):
    monkeypatch.setattr("playodds.games.hopp.exact.patterns.MOST_PATTERNS", 1)
    with pytest.raises(po.TooLarge, match=r"can lie in more than .* add --insist"):
        po.solve(po.HoppOlder(colours=[3, 4, 5], set_size=3, picks="blind"))


@pytest.mark.parametrize(
    "game",
    [po.HoppToddler(players=4, toys=12), po.HoppOlder(picks="blind"), po.HeliHopper(players=3)],
    ids=type,
)
def test_fractions_that_would_take_hours_are_refused(game):
    with pytest.raises(po.TooLarge, match="fractions"):
        po.solve(game, fractions=True)
