"""Games too large to solve, with keys to tune and strategies of their own, as a designer first writes them."""

from dataclasses import dataclass

import playodds as po

COLOURS, ROOST, DAWN = 6, 39, 6  # the last is the kind of card that brings the morning nearer


@dataclass
class NightFlight:
    """All bats must reach the roost by morning. A card flies one to the next free place of its colour."""

    players: int = 2
    bats: int = 4
    hours: int = 13
    cooperative = True
    alternatives = {"bats": [3, 4, 5, 6]}  # noqa: RUF012

    def setup(self):
        cards = [*range(COLOURS)] * 6 + [DAWN] * 14
        return po.State(
            at=list(range(6 - self.bats, 6)), cards=sorted(cards), hands=[[] for _ in range(self.players)], hour=0
        )

    def play(self, s, turn):
        hand = s.hands[turn.seat]
        while s.cards and len(hand) < 3:
            hand.append(turn.deal(s.cards))
        hand.sort()
        if DAWN in hand:
            hand.remove(DAWN)
            s.hour += 1
            if s.hour == self.hours:
                turn.finish()
        elif hand:
            flying = [bat for bat, place in enumerate(s.at) if place < ROOST]
            colour, bat = turn.choose([(colour, bat) for colour in sorted(set(hand)) for bat in flying])
            hand.remove(colour)
            s.at[bat] = self.landing(s, colour, bat)
            if min(s.at) == ROOST:
                turn.finish(0)

    def landing(self, s, colour, bat):
        return next((at for at in range(s.at[bat] + 1, ROOST) if at % COLOURS == colour and at not in s.at), ROOST)

    def straggler_first(self, s, turn, options):
        return min(options, key=lambda own: (s.at[own[1]], -self.landing(s, own[0], own[1])))

    def furthest(self, s, turn, options):
        return max(options, key=lambda own: self.landing(s, own[0], own[1]) - s.at[own[1]])


@dataclass
class Pairs:
    """Memory. Each player keeps a card in mind that was turned up with their own chance, in tenths."""

    pairs: int = 24
    tenths: tuple = (5, 9)
    head_start: tuple = (0, 0)
    players = 2

    def setup(self):
        forgotten = [[2] * self.pairs for _ in range(self.players)]
        return po.State(lying=[1] * self.pairs, forgotten=forgotten, taken=list(self.head_start))

    def play(self, s, turn):
        unknown = list(s.forgotten[turn.seat])
        sure = [pair for pair in range(self.pairs) if s.lying[pair] and not unknown[pair]]
        first = second = sure[0] if sure else turn.draw(unknown)
        if unknown[first] == 2:
            unknown[first] = 1
            second = turn.draw(unknown)
        for forgotten, tenths in zip(s.forgotten, self.tenths, strict=True):
            for pair in first, second:
                if forgotten[pair] and (first == second or turn.draw([10 - tenths, tenths])):
                    forgotten[pair] -= 1
        if first == second:
            s.lying[first] = 0
            s.taken[turn.seat] += 1
            if any(s.lying):
                turn.again()
            else:
                turn.finish_highest(s.taken)


SUITS, RANKS = 4, 8
TAKE_TWO, SKIP, WILD = 0, 1, 4  # ranks


@dataclass
class Shedding:
    """Like Mau-Mau: follow the suit or the rank, or else take a card. The first without cards wins."""

    players: int = 3
    dealt: int = 5

    def setup(self, turn):
        stock = [(suit, rank) for suit in range(SUITS) for rank in range(RANKS)]
        hands = [sorted(turn.deal(stock) for _ in range(self.dealt)) for _ in range(self.players)]
        top = turn.deal(stock)
        return po.State(hands=hands, stock=stock, played=[], top=top, suit=top[0])

    def play(self, s, turn):
        hand, following = s.hands[turn.seat], (turn.seat + 1) % self.players
        fitting = [card for card in hand if card[0] == s.suit or card[1] in (s.top[1], WILD)]
        if not fitting:
            self.take(s, turn, hand)
            return
        s.played = sorted([*s.played, s.top])
        s.top = s.suit, rank = turn.choose(fitting, name="card")
        hand.remove(s.top)
        if not hand:
            turn.finish(turn.seat)
        elif rank == WILD:
            s.suit = turn.choose(range(SUITS), name="suit")
        elif rank == SKIP:
            turn.next((following + 1) % self.players)
        elif rank == TAKE_TWO:
            for _ in range(2):
                self.take(s, turn, s.hands[following])

    def take(self, s, turn, hand):
        if not s.stock:
            s.stock, s.played = s.played, []
        if s.stock:
            hand.append(turn.deal(s.stock))
            hand.sort()

    def wilds_last(self, s, turn, options):
        suits = [card[0] for card in s.hands[turn.seat]]
        if turn.choice == "suit":
            return max(options, key=lambda suit: suits.count(suit))
        return max(options, key=lambda card: (card[1] != WILD, suits.count(card[0])))
