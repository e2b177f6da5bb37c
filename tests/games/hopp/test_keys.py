"""Names, who begins, hands and the readings of the arrow: the rules, both solvers and the simulator agree."""

import pytest
from helpers import assert_same_odds

import playodds as po
from playodds.games.hopp.styles import swap_partners

SMALL = {"steps": 3, "set_size": 2, "colours": [2, 1]}
READINGS = [
    {"arrow": "optional"},
    {"swappable": "on_slide"},
    {"arrow": "optional", "swappable": "on_slide"},
]
SEATINGS = [
    {"swaps": "leader"},
    {"swaps": "best", "picks": "best"},
    {"swaps": ["leader", "best"]},
    {"players": 3, "swaps": ["random", "leader", "random"]},
    {"players": 3, "swaps": ["random", "best", "leader"]},
]


def assert_conforms(game):
    assert_same_odds(po.solve(game), po.chain(game).odds())
    assert po.check(game, games=40_000, max_turns=600)


@pytest.mark.parametrize("reading", READINGS, ids=str)
@pytest.mark.parametrize("seating", SEATINGS, ids=str)
def test_every_reading_of_the_arrow(reading, seating):
    game = po.HoppOlder(**SMALL, **seating, **reading)
    assert_conforms(game)
    assert abs(po.solve(game).length.mean() - po.solve(po.HoppOlder(**SMALL, **seating)).length.mean()) > 1e-3


def test_swaps_by_hand():
    assert swap_partners("leader", (2, 1, 0), 0, "optional") == [0]
    assert swap_partners("random", (2, 1, 3, 4), 0, "optional") == [2, 3]
    assert swap_partners("random", (2, 1, 0), 0, "compulsory", "on_slide") == [1]
    assert swap_partners("leader", (0, 5, 6), 0, "compulsory", "on_slide") == [0]
    assert swap_partners("best", (2, 1, 0), 0, "optional", "on_slide") == [1, 0]


def test_perfect_swaps_against_plain_minimax():
    """One toy, so the first to slide wins. `wins[own, other]` is the mover's chance."""
    wins = {(own, other): 0.5 for own in range(4) for other in range(4) if own != other or not own}
    for _ in range(300):
        for own, other in wins:
            climbs = [1 if step > 3 else 1 - wins[other * (other != step), step] for step in (own + 1, own + 2)]
            wins[own, other] = (sum(climbs) + 1 - min(wins[other, own], wins[own, other])) / 3
    game = po.HoppOlder(steps=3, colours=[1], number_die=[1, 2, "arrow"], swaps="best", arrow="optional")
    assert po.solve(game).share[0] == pytest.approx(wins[0, 0], abs=1e-12)
    choice = po.best_choice(game, 1, places=[1, 3])
    assert choice.shares == pytest.approx({0: 1 - wins[3, 1], 1: 1 - wins[1, 3]})
    assert "Seat 2 should stay" in repr(choice)


@pytest.mark.parametrize("picks", ["blind", "blocker", "best"])
def test_a_game_under_way(picks):
    keys = {"steps": 2, "colours": [4, 3, 2], "set_size": 3, "picks": picks}
    assert_conforms(po.HoppOlder(**keys, hands=[[2, 0, 1], [1, 1, 0]], start=[0, 2]))


def test_hands_count_toward_the_most_toys():
    odds = po.solve(po.HoppOlder(colours=[2, 2], hands=[[0, 0], [2, 1]]))
    assert odds.win == pytest.approx((0, 1))
    assert odds.toy_distribution[1, 3:].sum() == pytest.approx(1)


def test_best_choice_starts_from_the_games_own_hands():
    hands = [[1, 0, 0], [0, 2, 0]]
    game = po.HoppOlder(colours=[3, 3, 3], set_size=3)
    own = po.best_choice(game.replace(hands=hands), 0, to_take=1)
    assert own.shares == po.best_choice(game, 0, hands=hands, to_take=1).shares
    assert own.best == (1,)


def test_who_begins_takes_everything_along():
    keys = {"players": 3, "colours": [3, 2], "set_size": 3, "steps": 3}
    lists = {
        "names": ["Papa", "Ida", "Ben"],
        "start": [0, 2, 1],
        "picks": ["blind", "blocker", "collector"],
        "swaps": ["leader", "random", "leader"],
        "hands": [[0, 0], [1, 0], [0, 1]],
    }
    game = po.HoppOlder(**keys, **lists, first="ida")
    by_hand = po.HoppOlder(**keys, **{key: own[1:] + own[:1] for key, own in lists.items()})
    assert game.start() == by_hand.start()
    assert po.solve(game).share == po.solve(by_hand).share == po.solve(game.replace(seconds_per_turn=3)).share
    assert "Ida" in game.assumptions()[0]
    toddler = po.HoppToddler(held=[0, 3], start=[1, 0], first=2)
    assert (toddler.held, toddler.start, toddler.replace(toys=3).held) == ((3, 0), (0, 1), (3, 0))


def test_results_list_the_dice_and_the_readings():
    assert "pip die shows 1, 2 and 6" in " ".join(po.solve(po.HoppToddler(pip_die=[1, 2, 6], toys=1)).assumptions)
    listed = " ".join(po.simulate(po.HoppOlder(arrow="optional", toys=8), 10).assumptions)
    for part in ("0, 1, 2, 3, 4 and an arrow", "may stay", "either side of a swap", "House rule", "pip die"):
        assert part in listed


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"hands": [[1, 0], [0, 0]]}, "needs 4 numbers"),
        ({"hands": [[3, 0, 0, 0], [3, 0, 0, 0]]}, "6 toys of colour 1, which has 5"),
        ({"hands": [[0, 5, 0, 0], [0, 0, 0, 0]]}, "That is a set"),
        ({"hands": [[1], [1]], "colours": [2]}, "hold every toy"),
        ({"arrow": "never"}, "compulsory or optional"),
        ({"names": ["Ida", "Ben"], "first": "Ina"}, "Ida or Ben"),
    ],
)
def test_bad_keys_name_the_cause(keys, message):
    with pytest.raises(po.InputError, match=message):
        po.HoppOlder(**keys)
