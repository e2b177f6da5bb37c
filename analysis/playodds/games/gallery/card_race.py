"""A card race: turn up a card and move as it says. An empty deck is shuffled anew."""

from dataclasses import dataclass

import playodds as po


@dataclass
class CardRace:
    players: int = 2
    goal: int = po.key(15, "Squares to the goal")
    moves: tuple[int, ...] = po.key((1, 2, 3, -2), "Moves on the cards")
    copies: tuple[int, ...] = po.key((4, 3, 3, 2), "Cards of each kind", hint="One number for each of the moves.")
    head_start: tuple[int, ...] = po.key((), "Head start", unit="square {n}")
    seconds_per_turn: float = 8
    title = "Card race"
    assumptions = ("Nobody moves back beyond the start, and the goal needs no exact card.",)

    def __post_init__(self):
        if min(self.goal, self.seconds_per_turn) <= 0:
            raise po.InputError("goal and seconds_per_turn must be above 0.")
        if len(self.copies) != len(self.moves) or sum(self.copies) <= 0 or min(self.copies) < 0:
            raise po.InputError("copies needs a number of cards for each of the moves, and at least one card.")
        if len(self.head_start) not in (0, self.players) or not all(0 <= at < self.goal for at in self.head_start):
            raise po.InputError("head_start needs a square before the goal for each seat.")

    def setup(self):
        return po.State(at=list(self.head_start) or [0] * self.players, deck=list(self.copies))

    def play(self, s, turn):
        if sum(s.deck) == 0:
            turn.count("shuffles")
            s.deck = list(self.copies)
        card = turn.draw(s.deck)  # the deck has no order: a card is drawn when it is turned up
        turn.say("Turns up a card that says {move}.", move=self.moves[card])
        s.deck[card] -= 1
        s.at[turn.seat] = max(0, s.at[turn.seat] + self.moves[card])
        if s.at[turn.seat] >= self.goal:
            turn.finish(turn.seat)

    def scores(self, s):
        return s.at

    def describe(self, s, say):
        for seat, square in enumerate(s.at):
            say("{seat} is on square {square}.", seat=seat, square=square)
