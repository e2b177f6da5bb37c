"""Random playouts of scripts on one thread, against the same script in plain Python with `random`."""

import random
from dataclasses import dataclass
from functools import partial
from inspect import signature

import shelf
from choices import Dreidel
from measure import goal, side_by_side

import playodds as po
from playodds.engines.jit.warm_up import warm_up_of


@dataclass
class Yacht:
    """Not from the gallery: local lists, a dict and a helper."""

    players: int = 3
    target: int = 100

    def setup(self):
        return po.State(points=[0] * self.players)

    def play(self, s, turn):
        dice = [turn.roll(6) for _ in range(5)]
        kept = turn.choose(sorted(set(dice)))
        dice = [pips if pips == kept else turn.roll(6) for pips in dice]
        s.points[turn.seat] += self.worth(dice, kept)
        if turn.seat == self.players - 1 and max(s.points) >= self.target:
            turn.finish_highest(s.points)

    def worth(self, dice, kept):
        return kept * dice.count(kept) + {4: 10, 5: 25}.get(dice.count(kept), 0)


class PlainTurn:
    """The least that a designer would write to run their script. It checks nothing, and counts no events."""

    def __init__(self):
        self.seat, self.following, self.winners = 0, None, None

    def roll(self, die):
        return random.randint(1, die) if type(die) is int else random.choice(die)

    def draw(self, weights):
        return random.choices(range(len(weights)), weights)[0]

    def roll_many(self, count):
        return sorted(random.choices(range(1, 7), k=count))

    def deal(self, pile):
        pile.remove(card := random.choice(pile))
        return card

    def shuffle(self, items):
        random.shuffle(items)

    def choose(self, options, seat=None, name=""):
        return random.choice(options)

    def again(self):
        self.following = self.seat

    def next(self, seat):
        self.following = seat

    def count(self, name, amount=1, at=None):
        pass

    def say(self, text, **fields):
        pass

    def finish(self, *seats):
        self.winners = seats

    def finish_highest(self, scores):
        self.winners = [seat for seat, score in enumerate(scores) if score == max(scores)]


def plain_share(game, games, most_calls=10**6):
    """That of the first seat."""
    share, has_luck = 0, "turn" in signature(game.setup).parameters
    for _ in range(games):
        turn = PlainTurn()
        s = game.setup(turn) if has_luck else game.setup()
        for _ in range(most_calls):
            game.play(s, turn)
            if turn.winners is not None:
                share += 1 / len(turn.winners) if 0 in turn.winners else 0
                break
            turn.seat = (turn.seat + 1) % game.players if turn.following is None else turn.following
            turn.following = None
    return share / games


CASES = {
    "Pig": (po.load("pig"), 2000),
    "Goose for four": (po.load("goose", players=4), 3000),
    "Ur with 7 pieces": (po.load("ur", pieces=7), 600),
    "Ludo": (po.load("ludo"), 150),
    "Dreidel, not from the gallery": (Dreidel(), 300),
    "a dice game with lists, not from the gallery": (Yacht(), 1500),
}
SHELF = {
    "a race of boats in a dict": (shelf.Regatta(), 3000),
    "a race along colours with a deck": (shelf.ColourTrail(), 1000),
    "dice poker with sets and a Counter": (shelf.DicePoker(), 400),
    "a race round a ring": (shelf.RingRace(), 200),
    "a card game with shuffled piles": (shelf.HighCard(), 300),
}
MORE = 50  # times as many games are played compiled


def run():
    compare(CASES, at_least=40)


def run_shelf():
    compare(SHELF, at_least=10)


def compare(cases, at_least):
    random.seed(1)
    for name, (game, games) in cases.items():
        plain, compiled = partial(plain_share, game, games), partial(po.simulate, game, MORE * games, 1, 1)
        with warm_up_of(0):
            theirs, ours = side_by_side(plain, partial(compiled, strategies="random"), rounds=3)
            if abs(plain() - compiled(strategies="random").share[0]) > 2.5 / games**0.5:
                raise RuntimeError(f"{name}: the plain loop plays another game")
        detail = f"{MORE * games / ours:,.0f} games a second"
        goal(
            f"Random playouts of {name}, against plain Python",
            MORE * theirs / ours,
            "times",
            at_least=at_least,
            detail=detail,
        )
