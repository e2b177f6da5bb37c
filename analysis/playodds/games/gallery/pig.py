"""Pig: roll as long as you dare. A 1 loses the pot, and holding banks it."""

from dataclasses import dataclass

import playodds as po


@dataclass
class Pig:
    players: int = 2
    goal: int = po.key(100, "Points to win")
    sides: int = po.key(6, "Sides of the die")
    head_start: tuple[int, ...] = po.key((), "Head start", unit="point|points")
    seconds_per_turn: float = 15
    player_counts = (2,)
    title = "Pig"
    assumptions = ("A player whose pot reaches the goal holds, and wins at once.",)

    def __post_init__(self):
        if min(self.goal, self.sides, self.seconds_per_turn) <= 0:
            raise po.InputError("goal, sides and seconds_per_turn must be above 0.")
        if len(self.head_start) not in (0, self.players) or any(points >= self.goal for points in self.head_start):
            raise po.InputError("head_start needs a number below the goal for each seat.")

    def setup(self):
        return po.State(banked=list(self.head_start) or [0] * self.players, pot=0)

    def play(self, s, turn):
        if s.pot > 0 and turn.choose(["roll", "hold"]) == "hold":
            s.banked[turn.seat] += s.pot
            s.pot = 0
            return
        pips = turn.roll(self.sides)
        if pips == 1:
            turn.say("The turn is over, with nothing banked.")
            turn.count("busts")
            s.pot = 0
            return
        s.pot += pips
        if s.banked[turn.seat] + s.pot >= self.goal:
            s.banked[turn.seat] += s.pot
            s.pot = 0
            turn.finish(turn.seat)
        else:
            turn.again()

    def scores(self, s):
        return s.banked

    def alternatives(self):  # for playodds tune
        return {"head_start": [[points * seat for seat in range(self.players)] for points in (2, 4, 6)]}

    def hold_at_20(self, s, turn, options):
        return "hold" if s.pot >= 20 else "roll"

    def describe(self, s, say):
        say("The scores are {scores}, with {pot} in the pot.", scores=s.banked, pot=s.pot)
