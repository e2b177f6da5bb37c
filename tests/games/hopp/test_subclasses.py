"""A subclass gets the default engine, which knows only the rules and their hooks."""

import pickle
from itertools import product

import pytest
from helpers import assert_same_odds, assert_watched_chances

import playodds as po
from playodds.model.keys import keys_of


class Toddler(po.HoppToddler):
    pass


class Older(po.HoppOlder):
    pass


class Reversed(po.HoppOlder):
    def turn(self, state):
        for weight, after in super().turn(state):
            over = isinstance(after, po.Finished)
            yield weight, po.Finished(*(1 - seat for seat in after.winners)) if over else after


class OneAtATime(po.HoppOlder):
    def _handful(self, state, pips, chance):
        return super()._handful(state, 1, chance)

    def _picks(self, state, owed):
        return super()._picks(state, owed)


SMALL = {"steps": 2, "colours": [3, 2], "set_size": 3}
THREE = {"players": 3, "steps": 2, "colours": [2, 2], "set_size": 2}
SETUPS = [
    (Toddler, {"toys": 5, "steps": 3, "held": [0, 1]}),
    (Toddler, {"players": 3, "toys": 4, "steps": 2, "occupied": "skip"}),
    (Older, {"steps": 2, "colours": [4, 2], "set_size": 3, "picks": "blind", "hands": [[1, 0], [0, 0]]}),
    (Older, SMALL | {"picks": "best", "swaps": "best", "arrow": "optional"}),
    (Older, THREE | {"picks": ["blind", "best", "blocker"], "swaps": ["random", "best", "leader"]}),
    (Older, THREE | {"swaps": ["random", "leader", "leader"], "swappable": "on_slide"}),
]


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "keys"), SETUPS)
def test_an_empty_subclass_gets_the_same_numbers(kind, keys):
    own, published = kind(**keys), kind.__base__(**keys)
    odds = po.solve(own)
    assert_same_odds(odds, po.solve(published))
    assert odds.to_dict()["game"] == kind.__name__
    felt, expected = po.feelings(own), po.feelings(published)
    for key in ("margin", "lead_changes", "comeback", "half_time", "no_toy", "knock_offs", "hopeless_turns"):
        assert getattr(felt, key) == pytest.approx(getattr(expected, key), abs=1e-9), key
    assert felt.decided_turns == pytest.approx(expected.decided_turns)
    assert expected.open_turns + expected.decided_turns == pytest.approx(odds.length.mean())
    assert_watched_chances(published, po.chain(own))


@pytest.mark.parametrize("ask", [po.solve, po.simulate, po.feelings, lambda game: po.best_choice(game, 0, to_take=1)])
def test_best_play_under_other_rules_is_refused(ask):
    with pytest.raises(po.InputError, match="Reversed has its own turn"):
        ask(Reversed(**SMALL, picks="best"))


def test_simple_styles_under_other_rules_are_solved():
    assert po.solve(Reversed(**SMALL)).win == pytest.approx(po.solve(po.HoppOlder(**SMALL)).win[::-1])


def test_no_solver_writes_into_a_game():
    game = po.HoppOlder(**SMALL, picks="best")
    before = pickle.dumps(game)
    po.solve(game), po.chain(game), po.simulate(game, 10)
    assert pickle.dumps(game) == before


@pytest.mark.parametrize("game", [po.HoppToddler(players=4), po.HoppOlder(players=3)], ids=type)
def test_every_mix_of_alternatives_is_a_game(game):
    offered = game.alternatives()
    assert set(offered) <= set(keys_of(game))
    for values in product(*offered.values()):
        game.replace(**dict(zip(offered, values, strict=True)))


def test_skill_seats_the_styles():
    game = po.HoppOlder(steps=2, colours=[3, 3], set_size=3)
    assert game.with_styles(["random", "best"]) == game.replace(picks=["blind", "best"])  # two have no say in a swap
    free = game.replace(arrow="optional")
    assert free.with_styles(["random", "best"]) == free.replace(picks=["blind", "best"], swaps=["random", "best"])
    skill = po.skill(game)
    assert skill.share > skill.luck == pytest.approx(0.5)


def test_a_subclass_can_change_the_helpers_of_a_turn():
    assert po.solve(OneAtATime(**SMALL)).win == pytest.approx(po.solve(po.HoppOlder(**SMALL, pip_die=[1])).win)
