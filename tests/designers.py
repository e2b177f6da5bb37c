"""Ordinary scripts that are not in the gallery, each in another style. All of them must compile."""

import itertools
import math
from collections import namedtuple
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from functools import cache

import playodds as po
from playodds.games.gallery.pig import Pig

GIMEL, HEI, SHIN = "gimel", "hei", "shin"


class Dreidel:
    """A plain class, with words for faces."""

    def __init__(self, players=3, coins=2):
        self.players, self.coins = players, coins

    def setup(self):
        return po.State(coins=[self.coins - 1] * self.players, pot=self.players, out=[False] * self.players)

    def play(self, s, turn):
        me = turn.seat
        side = turn.roll(["nun", GIMEL, HEI, SHIN])
        if side == GIMEL:
            s.coins[me] += s.pot
            s.pot = 0
        elif side == HEI:
            half = math.ceil(s.pot / 2)
            s.coins[me] += half
            s.pot -= half
        elif side == SHIN:
            self.pay(s, me)
        if not s.pot:
            for seat in range(self.players):
                self.pay(s, seat)
        left = [seat for seat, out in enumerate(s.out) if not out]
        if len(left) <= 1:
            turn.finish(*left)
        else:
            turn.next(next((seat for seat in left if seat > me), left[0]))

    @staticmethod
    def pay(s, seat):
        if s.coins[seat] == 0:
            s.out[seat] = True
        elif not s.out[seat]:
            s.coins[seat] -= 1
            s.pot += 1


@dataclass(frozen=True)
class DicePoker:
    """Sets, dicts and sorting."""

    players: int = 2
    prizes: dict = field(default_factory=lambda: {"run": 3, "triple": 4, "pair": 1})

    def setup(self):
        return po.State(points=[0] * self.players, round=0)

    def play(self, s, turn):
        dice = sorted(turn.roll(4) for _ in range(3))
        if turn.choose([True, False], name="reroll"):
            dice[0] = turn.roll(4)
        copies = {}
        for die in dice:
            copies[die] = copies.get(die, 0) + 1
        if {1, 2, 3} <= set(dice) or set(dice) == {2, 3, 4}:
            hand = "run"
        else:
            hand = {3: "triple", 2: "pair"}.get(max(copies.values()), "nothing")
        turn.count(hand)
        s.points[turn.seat] += self.prizes.get(hand, 0)
        if turn.seat == self.players - 1:
            turn.finish_highest(s.points)


LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(board, mark):
    return any(all(board[cell // 3][cell % 3] == mark for cell in line) for line in LINES)


class Noughts:
    """A grid, pairs as options, and a function of the module."""

    players = 2

    def setup(self):
        return po.State(board=[[1, 0, 2], [0, 0, 0], [2, 0, 1]])

    def play(self, s, turn):
        free = [(r, c) for r in range(3) for c in range(3) if not s.board[r][c]]
        if not free:
            return turn.finish(0, 1)
        row, column = turn.choose(free)
        if turn.roll(6) > 1:
            s.board[row][column] = turn.seat + 1
        if has_line(s.board, turn.seat + 1):
            turn.finish(turn.seat)


class Ground(Enum):
    GRASS, MUD, SPRING = "grass", "mud", "spring"


class Pace(IntEnum):
    WALK, RUN = 1, 2


Card = namedtuple("Card", "steps weight")


@cache
def bonus(square):
    return 0 if square < 2 else 1 + bonus(square // 2)


@dataclass
class Meadow:
    """Enums, named tuples, a property, probabilities, `match` and inner functions."""

    players: int = 2
    track: tuple = (Ground.GRASS, Ground.MUD, Ground.SPRING, Ground.GRASS, Ground.MUD)
    cards: tuple = (Card(1, 0.5), Card(2, 0.3), Card(-1, 0.2))

    @property
    def goal(self):
        return len(self.track)

    def setup(self):
        return po.State(at=[0] * self.players, dealt=False)

    def play(self, s, turn):
        def move(steps):
            s.at[turn.seat] = max(0, s.at[turn.seat] + steps)

        if not s.dealt:
            s.at[-1], s.dealt = turn.roll(2) - 1, True
            return turn.again()
        pace = turn.choose([Pace.WALK, Pace.RUN])
        move(pace * self.cards[turn.draw([card.weight for card in self.cards])].steps)
        if (square := s.at[turn.seat]) >= self.goal:
            turn.finish(turn.seat)
            return
        match self.track[square]:
            case Ground.MUD if pace == Pace.RUN:
                move(-square)
                turn.count("minutes lost", 0.5)
            case Ground.SPRING:
                move(bonus(square))


class Tiles:
    """Bits for a set of tiles, numbers beyond a byte, and itertools."""

    players = 1

    def setup(self):
        return po.State(open=0b11111 << 8, score=-200)

    def play(self, s, turn):
        pips = turn.roll(3) + turn.roll(3)
        tiles = [tile for tile in range(1, 6) if s.open >> tile + 7 & 1]
        ways = [way for size in (1, 2) for way in itertools.combinations(tiles, size) if sum(way) == pips]
        if len(ways) == 0:
            turn.finish(*([0] if s.score > 10**10 else []))
            return
        for tile in turn.choose(ways):
            s.open &= ~(1 << tile + 7)
            s.score = abs(s.score) * 500 + tile


@dataclass
class TaxedPig(Pig):
    """A house rule on top of another game."""

    goal: int = 8

    def play(self, s, turn):
        super().play(s, turn)
        if turn.rolled == 2 and s.banked[turn.seat] == max(*s.banked, 1):
            s.banked[turn.seat] -= 1


ORDINARY = [Dreidel(), DicePoker(), Noughts(), Meadow(), Tiles(), TaxedPig()]
