"""Two turns with every kind of secret, in a script that blurts them out wherever it can."""

from dataclasses import dataclass

import playodds as po


@dataclass
class Smugglers:
    players = 2

    def setup(self, turn):
        deck = [1, 2, 3]
        hands = [[turn.deal(deck)], [turn.deal(deck)]]
        return po.State(hands=po.Private(hands), deck=po.Hidden(deck), code=po.Hidden(turn.roll(2)), moves=0)

    def play(self, s, turn):
        (card,) = s.hands[turn.seat]
        turn.say("Holds {card}.", card=card)
        turn.count("cargo", card)
        if turn.choose(["stay"] if card == 1 else ["stay", "spy"]) == "spy":
            turn.show(s.code, to=turn.seat)
        s.moves += 1
        if turn.seat == 0:
            s.code += turn.roll(2, secret=True) + turn.draw([1, 1])
        else:
            s.code += turn.choose([0, 1], secret=True)
            first, second = turn.choose_together([0, 1])
            turn.finish((first + second + s.code) % 2)

    def scores(self, s):
        return [sum(hand) for hand in s.hands]

    def describe(self, s, say):
        say("The code is {code}.", code=s.code)
        for seat, hand in enumerate(s.hands):
            say("{seat} holds {hand}.", seat=seat, hand=hand)
