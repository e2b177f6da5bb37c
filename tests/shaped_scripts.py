"""Small scripts whose states hold more than lists of numbers."""

from collections import namedtuple
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum

import playodds as po

Suit, Wind = Enum("Suit", "SPADES HEARTS CLUBS"), StrEnum("Wind", "NORTH EAST")
Size, Card = IntEnum("Size", "SMALL LARGE"), namedtuple("Card", "suit steps")
COLOURS = ["red", "blue", "green"]
DECK = [("red", 1), ("red", 1), ("blue", 2), ("green", -20)]
CARDS = (Card(Suit.HEARTS, 1), Card(Suit.CLUBS, 2), Card(Suit.SPADES, 1))


@dataclass
class Beetles:
    """A dict by colour."""

    players: int = 3

    def setup(self):
        return po.State(beetle=dict.fromkeys(COLOURS, 0))

    def play(self, s, turn):
        colour = turn.choose([turn.roll(COLOURS), turn.roll(COLOURS)])
        s.beetle[colour] += 1
        if s.beetle[colour] == 3:
            turn.finish(COLOURS.index(colour))

    def scores(self, s):
        return list(s.beetle.values())


class FlatBeetles(Beetles):
    def setup(self):
        return po.State(beetle=[0, 0, 0])

    def play(self, s, turn):
        colour = turn.choose([turn.roll(3) - 1, turn.roll(3) - 1])
        s.beetle[colour] += 1
        if s.beetle[colour] == 3:
            turn.finish(colour)

    def scores(self, s):
        return s.beetle


@dataclass
class CardWalk:
    """A deck that shrinks and is refilled from a constant, and a field that begins as None."""

    players: int = 2

    def setup(self):
        return po.State(at=[0, 0], deck=list(DECK), last=None)

    def play(self, s, turn):
        card = s.deck.pop(turn.roll(len(s.deck)) - 1)
        steps = card[1] + (s.last is not None and s.last[0] == card[0])
        s.at[turn.seat] = max(0, s.at[turn.seat] + turn.choose([steps, 1]))
        s.deck, s.last = s.deck or DECK, card
        if s.at[turn.seat] >= 4:
            turn.finish(turn.seat)

    def scores(self, s):
        return s.at

    def careful(self, s, turn, options):
        return max(options) if len(s.deck) > 1 else options[0]


class FlatCardWalk(CardWalk):
    def setup(self):
        return po.State(at=[0, 0], deck=[2, 1, 1], last=-1)

    def play(self, s, turn):
        kind = turn.draw(s.deck)
        s.deck[kind] -= 1
        s.at[turn.seat] = max(0, s.at[turn.seat] + turn.choose([[1, 2, -20][kind] + (s.last == kind), 1]))
        s.deck, s.last = s.deck if sum(s.deck) else [2, 1, 1], kind
        if s.at[turn.seat] >= 4:
            turn.finish(turn.seat)

    def careful(self, s, turn, options):
        return max(options) if sum(s.deck) > 1 else options[0]


@dataclass
class Surprises:
    """Its setup shows nothing of what is to come."""

    players: int = 2

    def setup(self):
        return po.State(held=0, row=[1, 2], spot=(0, 0), moves=0)

    def play(self, s, turn):
        s.moves += 1
        if s.held is None or s.held == "red":
            s.row.append(s.held)
        elif s.row and turn.choose([False, True]):
            s.row.pop(0)
        s.held = turn.roll([0, None, "red", (s.moves, -300), Suit.CLUBS])
        s.spot = s.spot[1], len(s.row) % 2
        if s.moves == 4 or s.spot == (1, 1):
            turn.finish(s.row.count(None) % 2)


@dataclass
class Collector:
    """Sets and dicts that grow and shrink, and whose order decides."""

    players: int = 2

    def setup(self):
        return po.State(bag={"red", 9}, sheet={}, hands=[[], []], wind=Wind.NORTH, size=Size.SMALL, moves=0)

    def play(self, s, turn):
        found = turn.roll([1, None, "blue", Suit.HEARTS, Suit.SPADES, ("red", 2)])
        s.bag.add(found)
        for item in s.bag.copy():
            if item != found:
                s.bag.discard(item)
                s.sheet[item] = [s.sheet.pop(item)[0] + 1 if item in s.sheet else 1]
                break
        s.hands[turn.seat].append(turn.choose(CARDS[s.moves % 2 :][:2]))
        s.wind, s.size, s.moves = Wind.EAST, Size.LARGE, s.moves + 1
        if s.moves == 3:
            turn.finish((s.hands[1][0].steps + (next(key for key in s.sheet) == 9) + len(s.bag)) % 2)


@dataclass
class Mirror:
    """One list in two places is two lists from the next call on."""

    players: int = 2

    def setup(self):
        return po.State(piles=[[0]] * 2, spare=None)

    def play(self, s, turn):
        s.piles[turn.seat].append(turn.roll(2))
        if s.spare and s.spare != s.piles[0]:
            turn.count("apart", len(s.piles[0]) - len(s.spare))
        if turn.roll(2) == 1:
            s.spare = s.piles[1] = s.piles[0]
        if len(s.piles[0]) + len(s.piles[1]) > 6:
            turn.finish(sum(s.piles[0]) % 2)


@dataclass
class Battle:
    """The higher card takes both. After the deal there is no luck, and some games go round for ever."""

    cards: int = 5
    players: int = 2

    def setup(self, turn):
        deck, dealt = list(range(self.cards)), []
        while deck:
            dealt.append(deck.pop(turn.roll(len(deck)) - 1))
        s = po.State(piles=[dealt[::2], dealt[1::2]], rounds=0)
        turn.next(int(s.piles[0][0] < s.piles[1][0]))
        return s

    def play(self, s, turn):
        pot = [s.piles[0].pop(0), s.piles[1].pop(0)]
        taker = int(pot[1] > pot[0])
        s.piles[taker] += sorted(pot, reverse=True)
        turn.count("moves of seat 2", turn.seat)
        if not s.piles[1 - taker]:
            turn.finish(taker)

    def scores(self, s):
        return [len(pile) for pile in s.piles]


@dataclass
class Stake:
    """Keep the die that setup has rolled for you, or roll again. Then the higher one wins."""

    players: int = 2

    def setup(self, turn):
        return po.State(dice={"left": turn.roll(4), "right": turn.roll(4)}, done=False)

    def play(self, s, turn):
        if turn.choose(["keep", "roll"]) == "roll":
            s.dice["right" if s.done else "left"] = turn.roll(4)
        if s.done:
            turn.finish_highest(self.scores(s))
        s.done = True

    def scores(self, s):
        return [s.dice["left"], s.dice["right"]]
