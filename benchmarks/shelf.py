"""Games of the kinds on a children's shelf, written as they come: with dicts, piles, sets and pools of dice."""

from collections import Counter
from itertools import combinations

import playodds as po

BOATS = "amber", "coral", "indigo", "jade", "lilac"
TRAIL = [BOATS[square * 3 % len(BOATS)] for square in range(100)]
CARDS = [(colour, steps) for colour in BOATS for steps in (1,) * 7 + (2,) * 3]
HANDS = "pair", "triple", "run", "house", "odd", "even", "any"


class Regatta:
    """Each child backs a boat, and two dice say which boats sail."""

    players = len(BOATS)

    def setup(self):
        return po.State(sailed=dict.fromkeys(BOATS, 0))

    def play(self, s, turn):
        for boat in turn.roll(BOATS), turn.roll(BOATS):
            s.sailed[boat] += 1
            if s.sailed[boat] == 12:
                turn.finish(BOATS.index(boat))


class ColourTrail:
    """A card sends you to the next square of its colour, or the next but one. Every tenth square costs a turn."""

    players = 3

    def setup(self):
        return po.State(square=[0] * self.players, resting=[False] * self.players, cards=[])

    def play(self, s, turn):
        if s.resting[turn.seat]:
            s.resting[turn.seat] = False
            return
        s.cards = s.cards or list(CARDS)
        colour, steps = turn.deal(s.cards)
        square = s.square[turn.seat]
        for _ in range(steps):
            square = next((ahead for ahead in range(square + 1, len(TRAIL)) if TRAIL[ahead] == colour), len(TRAIL))
        s.square[turn.seat], s.resting[turn.seat] = square, square % 10 == 0
        turn.count(f"lands on {square}")
        if square == len(TRAIL):
            turn.finish(turn.seat)


class DicePoker:
    """Three throws, and then one of your open hands scores."""

    players = 2

    def setup(self):
        return po.State(sheets=[dict.fromkeys(HANDS) for _ in range(self.players)])

    def play(self, s, turn):
        dice = turn.roll_many(5)
        for _ in range(2):
            held = turn.choose(sorted({held for size in range(6) for held in combinations(dice, size)}))
            dice = sorted([*held, *turn.roll_many(5 - len(held))])
        sheet = s.sheets[turn.seat]
        hand = turn.choose([hand for hand, points in sheet.items() if points is None])
        sheet[hand] = sum(dice) * self.shows(hand, dice)
        if None not in s.sheets[-1].values():
            turn.finish_highest([sum(sheet.values()) for sheet in s.sheets])

    def shows(self, hand, dice):
        alike = [count for _, count in Counter(dice).most_common()]
        if hand in ("odd", "even"):
            return {pips % 2 for pips in dice} == {hand == "odd"}
        return {"pair": alike[0] > 1, "triple": alike[0] > 2, "run": alike[0] == 1, "house": alike == [3, 2]}.get(
            hand, True
        )


class RingRace:
    """Bring three pieces round a ring. Whoever is landed on begins again."""

    players, ring = 4, 32

    def setup(self):
        return po.State(pieces=[[0] * 3 for _ in range(self.players)])

    def play(self, s, turn):
        own, pips = s.pieces[turn.seat], turn.roll(6)
        if movable := [step for step in set(own) if step < self.ring and (step + pips not in own or pips == 6)]:
            step = turn.choose(sorted(movable))
            own[own.index(step)] = goal = min(self.ring, step + pips)
            for seat, pieces in enumerate(s.pieces):
                for piece, other in enumerate(pieces):
                    meets = (other + 8 * seat) % self.ring == (goal + 8 * turn.seat) % self.ring
                    if meets and seat != turn.seat and max(goal, other) < self.ring:
                        pieces[piece] = 0
        if min(own) == self.ring:
            turn.finish(turn.seat)


class HighCard:
    """The higher top card takes the table, mixed, under its pile. Equal cards stay there."""

    players = 2

    def setup(self, turn):
        cards = list(range(10)) * 4
        turn.shuffle(cards)
        return po.State(piles=[cards[::2], cards[1::2]], table=[])

    def play(self, s, turn):
        shown = [pile.pop(0) for pile in s.piles]
        s.table += shown
        if shown[0] != shown[1]:
            turn.shuffle(s.table)
            s.piles[shown.index(max(shown))] += s.table
            s.table = []
        if not all(s.piles):
            turn.finish_highest([len(pile) for pile in s.piles])
