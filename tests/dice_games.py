"""Dice games for a score, or against the clock."""

from dataclasses import dataclass
from itertools import combinations

import playodds as po


@dataclass
class SoloPig:
    players: int = 1
    goal: int = 100
    aim = "speed"

    def setup(self):
        return po.State(banked=0, pot=0)

    def play(self, s, turn):
        if s.pot and turn.choose(["roll", "hold"]) == "hold":
            s.banked, s.pot = s.banked + s.pot, 0
        elif (pips := turn.roll(6)) == 1:
            s.pot = 0
        elif s.banked + s.pot + pips >= self.goal:
            turn.finish(0)
        else:
            s.pot += pips
            turn.again()


@dataclass
class KeepSome:
    """Keep at least one die after each roll."""

    players: int = 1
    dice: int = 5
    faces: tuple = (1, 2, 0, 4, 5, 6)
    aim: str = "low-score"

    def setup(self):
        return po.State(left=self.dice)

    def play(self, s, turn):
        dice = turn.roll_many(s.left, self.faces)
        kept = turn.choose(sorted({kept for size in range(s.left) for kept in combinations(dice, size + 1)}))
        turn.score(sum(kept))
        s.left -= len(kept)
        if not s.left:
            turn.finish(0)


@dataclass
class FiveAlike:
    players: int = 1
    aim = "speed"

    def setup(self):
        return po.State(kept=())

    def play(self, s, turn):
        dice = sorted([*s.kept, *turn.roll_many(5 - len(s.kept))])
        if dice[0] == dice[4]:
            turn.finish(0)
        else:
            s.kept = turn.choose(sorted({kept for size in range(6) for kept in combinations(dice, size)}))


@dataclass
class AllAlike:
    """Keep the commonest face."""

    players: int = 1
    dice: int = 10

    def setup(self):
        return po.State(kept=0)

    def play(self, s, turn):
        dice = turn.roll_many(self.dice - s.kept)
        s.kept = max(dice.count(face) + s.kept * (face == 1) for face in range(1, 7))
        if s.kept == self.dice:
            turn.finish(0)


@dataclass
class Sixes:
    players: int = 1
    dice: int = 25

    def setup(self):
        return po.State(left=self.dice)

    def play(self, s, turn):
        s.left -= turn.roll_many(s.left).count(6)
        if not s.left:
            turn.finish(0)


@dataclass
class UpperBoxes:
    """Three rolls a turn; then one of the open boxes scores the dice that show its number."""

    players: int = 1
    boxes: int = 6
    aim = "high-score"

    def setup(self):
        return po.State(open=list(range(1, self.boxes + 1)), kept=(), rolls=0)

    def play(self, s, turn):
        dice = sorted([*s.kept, *turn.roll_many(5 - len(s.kept))])
        if s.rolls < 2:
            s.kept = turn.choose(sorted({kept for size in range(6) for kept in combinations(dice, size)}), name="keep")
            s.rolls += 1
            turn.again()
            return
        box = turn.choose(s.open, name="box")
        turn.score(box * dice.count(box))
        s.open.remove(box)
        s.kept, s.rolls = (), 0
        if not s.open:
            turn.finish(0)


@dataclass
class Heap:
    """It has no choices, and only `scores`."""

    players: int = 1
    rolls: int = 2

    def setup(self):
        return po.State(rolled=0, pips=0)

    def play(self, s, turn):
        s.rolled, s.pips = s.rolled + 1, s.pips + turn.roll(3)
        if s.rolled == self.rolls:
            turn.finish(0)

    def scores(self, s):
        return [s.pips]
