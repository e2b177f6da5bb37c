"""Mau-Mau: follow suit or rank, or take a card. A 7 costs the next seat two cards, an 8 its turn; a jack wishes."""

from dataclasses import dataclass

import playodds as po

SUITS = ("clubs", "diamonds", "hearts", "spades")
RANKS = ("7", "8", "9", "10", "jack", "queen", "king", "ace")
GERMAN = ("Kreuz", "Karo", "Herz", "Pik", "Bube", "Dame", "König", "Ass")


@dataclass
class MauMau:
    players: int = 3
    hand: int = po.key(5, "Cards in a first hand")
    seconds_per_turn: float = 6
    title = "Mau-Mau"
    translations = po.Translations(de=dict(zip(SUITS + RANKS[4:], GERMAN, strict=True)))
    assumptions = ("Whoever can play a card does. Taking one ends the turn, and the first card up has no effect.",)

    def __post_init__(self):
        if min(self.hand, self.seconds_per_turn) <= 0 or self.players < 2 or self.players * self.hand > 31:
            raise po.InputError("hand and seconds_per_turn must be above 0, with 31 cards for 2 or more players.")

    def setup(self, turn):
        deck = [(suit, rank) for suit in SUITS for rank in RANKS]
        hands = [sorted(turn.deal(deck) for _ in range(self.hand)) for _ in range(self.players)]
        top = turn.deal(deck)
        return po.State(hands=po.Private(hands), deck=po.Hidden(deck), played=[], top=top, suit=top[0])

    def play(self, s, turn):
        hand, following = s.hands[turn.seat], (turn.seat + 1) % self.players
        fitting = [card for card in hand if card[0] == s.suit or card[1] in (s.top[1], "jack")]
        if not fitting:
            self.take(s, turn, turn.seat, 1)
            return
        card = turn.choose(fitting, name="card")
        s.played, s.top, (s.suit, rank) = sorted([*s.played, s.top]), card, card
        hand.remove(card)
        if not hand:
            turn.finish(turn.seat)
        elif rank == "jack":
            s.suit = turn.choose(SUITS, name="suit")
        elif rank == "7":
            self.take(s, turn, following, 2)
        elif rank == "8":
            turn.next((following + 1) % self.players)

    def take(self, s, turn, seat, count):
        for _ in range(min(count, len(s.deck) + len(s.played))):
            if not s.deck:
                s.deck, s.played = s.played, []
            s.hands[seat] = sorted([*s.hands[seat], turn.deal(s.deck)])
            turn.say("{seat} takes a card.", seat=seat)

    def scores(self, s):
        return [-len(hand) for hand in s.hands]

    def keep_jacks(self, s, turn, options):
        suits = [suit for suit, _ in s.hands[turn.seat]]
        if turn.choice == "suit":
            return max(options, key=lambda suit: suits.count(suit))
        return max(options, key=lambda card: (card[1] != "jack", suits.count(card[0])))

    def describe(self, s, say):
        say("On top lies {top}, and the suit is {suit}.", top=s.top, suit=s.suit)
        for seat, hand in enumerate(s.hands):
            say("{seat} has {n} card.|{seat} has {n} cards.", seat=seat, n=len(hand))
            if hand:
                say("{seat} holds {hand}.", seat=seat, hand=hand)
