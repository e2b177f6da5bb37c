"""Liar's dice, one round for two: roll under a cup, then outbid the other on all dice, or call the bid a lie."""

from dataclasses import dataclass
from functools import cached_property

import playodds as po


@dataclass
class LiarsDice:
    dice: int = po.key(1, "Dice for each player")
    faces: int = po.key(6, "Faces of a die")
    wild: bool = po.key(False, "The highest face is wild", hint="It counts towards every bid.")
    seconds_per_turn: float = 8
    players = 2
    player_counts = (2,)
    title = "Liar's dice"
    assumptions = (
        "The bid 2x5 says that at least two of all dice show a 5. A higher bid names more dice, or a higher face.",
        "One round decides the game.",
    )

    def __post_init__(self):
        if min(self.dice, self.faces, self.seconds_per_turn) <= 0:
            raise po.InputError("dice, faces and seconds_per_turn must be above 0.")

    @cached_property
    def bids(self):
        counts, faces = range(1, 2 * self.dice + 1), range(1, self.faces + 1)
        return {f"{count}x{face}": (count, face) for count in counts for face in faces}

    def setup(self, turn):
        return po.State(dice=po.Private([turn.roll_many(self.dice, self.faces) for _ in range(2)]), bid=None)

    def play(self, s, turn):
        higher = [bid for bid in self.bids if s.bid is None or self.bids[bid] > self.bids[s.bid]]
        bid = turn.choose([*higher, "liar"] if s.bid else higher, name="bid")
        if bid != "liar":
            s.bid = bid
            return
        turn.show(s.dice)
        count, face = self.bids[s.bid]
        found = sum(die == face or (self.wild and die == self.faces) for die in s.dice[0] + s.dice[1])
        turn.say("The cups go up, and {n} die counts.|The cups go up, and {n} dice count.", n=found)
        if found < count:
            turn.count("lies caught")
        turn.finish(turn.seat if found < count else 1 - turn.seat)

    def describe(self, s, say):
        if s.bid:
            say("The bid stands at {bid}.", bid=s.bid)
        for seat, dice in enumerate(s.dice):
            say("{seat} has {dice} under the cup.", seat=seat, dice=dice)
