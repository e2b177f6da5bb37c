"""Small scripts with secrets, whose answers are published."""

from dataclasses import dataclass

import playodds as po

BEATS = {"rock": "scissors", "scissors": "paper", "paper": "rock"}


@dataclass(frozen=True)
class RockPaperScissors:
    """Played until somebody wins."""

    players: int = 2

    def setup(self):
        return po.State()

    def play(self, s, turn):
        first, second = turn.choose_together(["rock", "paper", "scissors"])
        if first != second:
            turn.finish(0 if BEATS[first] == second else 1)


@dataclass(frozen=True)
class Kuhn:
    """Kuhn's poker. The first seat's mean score is -1/18, and the two seats have 12 information sets."""

    players: int = 2
    aim = "high-score"

    def setup(self, turn):
        deck = [1, 2, 3]
        return po.State(card=po.Private([turn.deal(deck), turn.deal(deck)]), bet=False)

    def play(self, s, turn):
        me, higher = turn.seat, int(s.card[1] > s.card[0])
        move = turn.choose(["fold", "call"] if s.bet else ["check", "bet"])
        if move == "bet":
            s.bet = True
        elif move != "check" or me == 1:
            winner, stake = 1 - me if move == "fold" else higher, 2 if move == "call" else 1
            turn.score(stake, winner)
            turn.score(-stake, 1 - winner)
            turn.finish(winner)


@dataclass(frozen=True)
class Leduc:
    """Leduc poker as in OpenSpiel, but with cards that have no suit. The first seat's mean score is -0.0856064."""

    players: int = 2
    aim = "high-score"

    def setup(self, turn):
        deck = [1, 1, 2, 2, 3, 3]
        card = [turn.deal(deck), turn.deal(deck)]
        return po.State(card=po.Private(card), deck=po.Hidden(deck), board=0, paid=[1, 1], raises=0, moves=0)

    def play(self, s, turn):
        me, other = turn.seat, 1 - turn.seat
        move = turn.choose(["fold"] * (s.paid[me] < s.paid[other]) + ["call"] + ["raise"] * (s.raises < 2))
        s.moves += 1
        if move == "fold":
            self.pay(s, turn, other)
        elif move == "raise":
            s.paid[me] = s.paid[other] + (4 if s.board else 2)
            s.raises += 1
        else:
            s.paid[me] = s.paid[other]
            if s.moves > 1 and not s.board:
                s.board, s.raises, s.moves = turn.deal(s.deck), 0, 0
                turn.next(0)
            elif s.moves > 1:
                first, second = [card + 10 * (card == s.board) for card in s.card]
                if first == second:
                    turn.finish(0, 1)
                else:
                    self.pay(s, turn, int(second > first))

    def pay(self, s, turn, winner):
        turn.score(s.paid[1 - winner], winner)
        turn.score(-s.paid[1 - winner], 1 - winner)
        turn.finish(winner)


@dataclass(frozen=True)
class LiarsDice:
    """One die each, and the highest face is wild, as in OpenSpiel. Bids are numbered in rising order."""

    faces: int = 4
    players: int = 2

    def setup(self, turn):
        return po.State(die=po.Private([turn.roll(self.faces), turn.roll(self.faces)]), bid=-1)

    def play(self, s, turn):
        bid = turn.choose([*range(s.bid + 1, 2 * self.faces)] + ["liar"] * (s.bid >= 0))
        if bid == "liar":
            count, face = s.bid // self.faces + 1, s.bid % self.faces + 1
            is_true = sum(die in (face, self.faces) for die in s.die) >= count
            turn.finish(1 - turn.seat if is_true else turn.seat)
        else:
            s.bid = bid
