"""The weights of a draw mean what those of a `turn` game do, in Python and compiled."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from twins import assert_same_games, assert_same_graph, both_ways

import playodds as po
from playodds.engines.jit.choosing import graph_of
from playodds.model.scripts.strategies import by_seat
from playodds.support.budget import Budget


@dataclass
class Draw:
    """The third weight leads into a trap."""

    weights: tuple
    players: int = 2

    def setup(self):
        return po.State(trapped=False)

    def play(self, s, turn):
        if not s.trapped:
            s.trapped = turn.draw(self.weights) == 2
            if not s.trapped:
                turn.finish(turn.rolled)


@dataclass
class Yielded:
    weights: tuple
    players: int = 2

    def start(self):
        return "start"

    def turn(self, state):
        yield from zip(
            self.weights if state == "start" else (0, 0, 1), (po.Finished(0), po.Finished(1), "trap"), strict=False
        )


@pytest.mark.parametrize(
    ("weights", "first", "trapped"),
    [
        ((1 / 6, 5 / 6), Fraction(1, 6), 0),
        ((0.7, 0.3, 1 - 0.7 - 0.3), Fraction(7, 10), 0),
        ((0.9, 0.1, 1 - 0.9 - 0.1), Fraction(9, 10), 0),
        ((0.5, 0.5, 2**-50), Fraction(2**49, 2**50 + 1), Fraction(1, 2**50 + 1)),
        ((0.7, 0.3, 1e-20), Fraction(7 * 10**19, 10**20 + 1), Fraction(1, 10**20 + 1)),
    ],
    ids=str,
)
def test_a_draw_is_weighed_as_a_turn_is(weights, first, trapped):
    for game in Draw(weights), Yielded(weights):
        odds = po.solve(game, fractions=True)
        assert (odds.win[0], odds.unfinished) == (first, trapped)
    assert_same_graph(Draw(weights))
    assert_same_games(Draw(weights))


@pytest.mark.parametrize(
    "weights", [(1 / 3, 5 / 3), (Decimal("0.1"), Decimal("0.5")), np.float32([0.1, 0.5]), (np.True_, 5)], ids=str
)
def test_weights_of_any_type_need_not_sum_to_1(weights):
    assert po.solve(Draw(weights), fractions=True).win[0] == Fraction(1, 6)


def test_a_rounded_float_is_refused_only_in_fractions():
    game = Draw((math.sqrt(0.5), 1 - math.sqrt(0.5)))
    assert both_ways(lambda: po.solve(game).win[0]) == pytest.approx([math.sqrt(0.5)] * 2, abs=1e-15)
    plain, compiled = both_ways(lambda: graph_of(game, by_seat(game, None), Budget(), exactly=True))
    assert plain == compiled
    assert "turn.draw(self.weights)" in plain
    assert "no simple fraction" in plain


@pytest.mark.parametrize("ask", [po.solve, po.simulate])
@pytest.mark.parametrize("weights", [(0.5, 0.6, -0.1), (0.0, 1 - 0.9 - 0.1)], ids=str)
def test_weights_below_0_or_all_0_are_refused(ask, weights):
    plain, compiled = both_ways(lambda: ask(Draw(weights)))
    assert plain == compiled
    assert "numbers of 0 or more, not all 0" in plain
