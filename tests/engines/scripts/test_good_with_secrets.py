"""The strategy good where a chooser does not know all."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import methodcaller

import numpy as np
import pytest
from secret_games import Kuhn, RockPaperScissors

import playodds as po
from playodds.engines.jit.learn.learned import Learned, learned
from playodds.engines.jit.learn.survey import survey_of
from playodds.engines.jit.warm_up import warm_up_of
from playodds.model.aims import Aim
from playodds.model.scripts.referee import set_up

BRIEF = "good:0.02"
WAYS = ("hidden", "private", "pile", "scores", "roll", "draw", "choice", "shown", "together", "order of a set")
OWN_WAYS = ("own field", "own roll", "open roll", "shown to it", "lists")


@dataclass
class Guess:
    """The second seat wins if it names a number, which is kept in one of many ways. Any peek would win always."""

    way: str = "hidden"
    players = 2

    def setup(self):
        return po.State(
            hidden=po.Hidden(0), hands=po.Private([[0], [0]]), pile=po.Hidden([0]), bag=set(), is_kept=False
        )

    def play(self, s, turn):
        numbers, way = [1, 2, 3], self.way
        if way == "together":
            number, guess = turn.choose_together(numbers)
            turn.finish(int(guess == number))
            return
        if s.is_kept:
            number = s.hidden + s.hands[0][0] + s.hands[1][0] + s.pile[0]
        elif way == "choice":
            number = turn.choose(numbers, secret=True)
        elif way in ("roll", "open roll"):
            number = turn.roll(3, secret=way == "roll")
        elif way == "own roll" and turn.seat == 0:
            return
        elif way == "own roll":
            number = turn.roll(3, secret=True)
        else:
            number = turn.draw([0, 1, 1, 1])
        if way == "order of a set":  # whose hashes collide, so Python keeps them as they came
            s.bag = set([8 * ((number + each) % 3) for each in numbers])  # noqa: C403
        if way == "lists":
            turn.choose_together({0: [[1, [2]]], 1: [[3, number]]})
        if way in ("shown", "shown to it"):
            turn.show(number, to=int(way == "shown to it"))
        if way in ("hidden", "private", "pile", "scores", "own field") and not s.is_kept:
            s.hidden, s.pile[0] = number * (way in ("hidden", "scores")), number * (way == "pile")
            s.hands[0][0], s.hands[1][0], s.is_kept = number * (way == "private"), number * (way == "own field"), True
            return
        turn.finish(int(turn.choose(numbers, seat=1, name="guess") == number))

    def scores(self, s):
        return [s.hidden * (self.way == "scores"), 0]


def in_python(player):
    return Learned(player.game, replace(player.training, in_python=True))


def test_cards_are_taken_apart_by_what_the_rules_divide_by():
    @dataclass
    class Cards:
        players: int = 3
        ranks: int = 13

        def setup(self):
            return po.State(card=po.Hidden(0))

        def play(self, s, turn):
            _, rank = divmod(turn.roll(52), self.ranks)
            turn.finish((rank // 4) % self.players)

    assert sorted(survey_of(Cards(), Aim.WIN).divisors) == [4, 13]


def test_it_mixes_where_only_playing_shows_that_seats_choose_together():
    class Roundabout:
        players = 2

        def setup(self):
            return po.State()

        def play(self, s, turn):
            turn.finish(methodcaller("choose_together", [0, 1])(turn)[turn.choose([0, 1])])

    assert survey_of(Roundabout(), Aim.WIN).mixes


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_it_cannot_guess_a_secret(way):
    assert po.solve(Guess(way), strategies=["random", BRIEF], fractions=True).win[1] == Fraction(1, 3)


@pytest.mark.slow
@pytest.mark.parametrize("way", OWN_WAYS)
def test_it_uses_what_it_sees(way):
    assert po.solve(Guess(way), strategies=["random", BRIEF]).win[1] > 0.9


@pytest.mark.slow
@pytest.mark.parametrize("way", ["roll", "choice", "shown", "order of a set", *OWN_WAYS[1:]])
def test_both_probes_see_the_same_of_a_call(way):
    player = learned(Guess(way), Aim.WIN, 0.02)
    position = (*set_up(player.game)[1][:-1], int(way == "own roll"))
    first = int(way not in ("roll", "choice", "own roll", "open roll"))
    answers = [
        [(own.mix(position, [step]), own.worths(position, [step])) for step in range(first, first + 3)]
        for own in (player, in_python(player))
    ]
    assert not player.in_python
    assert answers[0] == answers[1]
    assert (answers[0][0] == answers[0][1] == answers[0][2]) == (way in WAYS)


@pytest.mark.slow
def test_other_cards_where_it_cannot_see_change_nothing():
    game, dice = po.load("mau_mau"), random.Random(0)
    player, layout = learned(game, Aim.WIN, 0.02), set_up(game)[0]
    own, top = [("clubs", "7"), ("clubs", "jack"), ("hearts", "9"), ("hearts", "king")], ("clubs", "9")
    pack = [
        layout.example["top"],
        *layout.example["deck"],
        *(card for hand in layout.example["hands"] for card in hand),
    ]
    rest = [card for card in pack if card not in (*own, top)]

    def answers(size):
        dice.shuffle(rest)
        hands = [rest[:size], own, rest[size:8]]
        position = layout.position(po.State(hands=hands, deck=rest[8:], played=[], top=top, suit="clubs"), 1)
        asked = [(each, trail) for each in (player, in_python(player)) for trail in ([], [1])]
        return [(each.mix(position, trail), each.worths(position, trail)) for each, trail in asked]

    first = answers(5)
    assert first[:2] == first[2:]
    assert all(answers(5) == first for _ in range(3))
    assert answers(1) != first


@pytest.mark.slow
def test_it_mixes_so_that_the_best_reply_gains_little():
    assert -0.04 < po.solve(Kuhn(), strategies=["good:0.3", "best"], rotate=True).score[0].mean() <= 0
    assert 0.45 < po.solve(RockPaperScissors(), strategies=["good:0.1", "best"], rotate=True).share[0] <= 0.5 + 1e-9


@pytest.mark.slow
@pytest.mark.parametrize("game", [Kuhn(), RockPaperScissors()])
def test_all_four_hosts_play_the_same_mix(game):
    solved, played = [], []
    for seconds in 0, np.inf:
        with warm_up_of(seconds):
            solved.append(po.solve(game, strategies=["random", BRIEF]).length.mean())
            played.append(po.simulate(game, 2000, strategies=BRIEF).win[0])
    assert solved[0] == pytest.approx(solved[1], abs=1e-12)
    assert played[0] == played[1] == pytest.approx(po.solve(game, strategies=BRIEF).win[0], abs=0.04)
