"""Honey pot: set dice aside, each number only once, and stop before a roll brings no new one. Alone, for a score."""

from dataclasses import dataclass

import playodds as po


@dataclass
class HoneyPot:
    dice: int = po.key(6, "Dice")
    rounds: int = po.key(3, "Rounds")
    seconds_per_turn: float = 40
    players = 1
    aim = "high-score"
    title = "Honey pot"
    translations = po.Translations(en={"taken": "number taken|numbers taken"})
    assumptions = ("A roll with no new number spills the pot, and that round scores nothing.",)

    def __post_init__(self):
        if min(self.dice, self.rounds, self.seconds_per_turn) <= 0:
            raise po.InputError("dice, rounds and seconds_per_turn must be above 0.")

    def setup(self):
        return po.State(rounds=self.rounds, dice=self.dice, taken=set(), pot=0)

    def play(self, s, turn):
        rolled = turn.roll_many(s.dice)
        if new := set(rolled) - s.taken:
            number = turn.choose(sorted(new), name="number")
            s.taken.add(number)
            s.dice -= rolled.count(number)
            s.pot += number * rolled.count(number)
            if s.dice > 0 and turn.choose(["roll", "stop"]) == "roll":
                turn.again()
                return
            turn.score(s.pot)
        else:
            turn.count("spills")
        s.rounds, s.dice, s.taken, s.pot = s.rounds - 1, self.dice, set(), 0
        if s.rounds == 0:
            turn.finish(turn.seat)

    def describe(self, s, say):
        say("The pot holds {pot}, with {n} die left.|The pot holds {pot}, with {n} dice left.", pot=s.pot, n=s.dice)
        say("Numbers taken: {taken}. Rounds left: {rounds}.", taken=s.taken, rounds=s.rounds)
