"""Magpies: all turn up a card, and the highest takes the lot. Once a pile is empty, the largest one wins."""

from dataclasses import dataclass

import playodds as po


@dataclass
class Magpies:
    players: int = 2
    ranks: int = po.key(4, "Values on the cards")
    copies: int = po.key(3, "Cards of each value")
    seconds_per_turn: float = 4
    title = "Magpies"
    assumptions = (
        "Won cards are shuffled into the winner's pile at once.",
        "If the highest cards are equal, the cards stay on the table, for whoever takes the next lot.",
    )

    def __post_init__(self):
        if min(self.ranks, self.seconds_per_turn) <= 0 or not 2 <= self.players <= self.ranks * self.copies:
            raise po.InputError("ranks, copies and seconds_per_turn must be above 0, with cards for 2 or more players.")

    def setup(self, turn):
        deck = [rank for rank in range(1, self.ranks + 1) for _ in range(self.copies)]
        each, spare = divmod(len(deck), self.players)
        table = sorted(turn.deal(deck) for _ in range(spare))  # these go with the first lot
        piles = [sorted(turn.deal(deck) for _ in range(each)) for _ in range(self.players - 1)]
        return po.State(piles=[*piles, deck], table=table)  # the last seat takes the rest

    def play(self, s, turn):
        cards = [turn.deal(pile) for pile in s.piles]  # piles are kept sorted, since their order does not matter
        s.table = sorted(s.table + cards)
        if cards.count(max(cards)) == 1:
            taker = cards.index(max(cards))
            s.piles[taker], s.table = sorted(s.piles[taker] + s.table), []
        else:
            turn.count("stand-offs")
        if not all(s.piles):
            turn.finish_highest(self.scores(s))

    def scores(self, s):
        return [len(pile) for pile in s.piles]

    def describe(self, s, say):
        for seat, pile in enumerate(s.piles):
            say("{seat} has {n} card.|{seat} has {n} cards.", seat=seat, n=len(pile))
