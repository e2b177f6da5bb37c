"""The staircase game: play rock, paper, scissors, and climb as many stairs as your winning sign is worth."""

from dataclasses import dataclass

import playodds as po

SIGNS = ("rock", "paper", "scissors")
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


@dataclass
class Staircase:
    stairs: int = po.key(30, "Stairs to the top")
    climbs: tuple[int, ...] = po.key((3, 6, 6), "Stairs for a win", hint="With rock, with paper and with scissors.")
    head_start: tuple[int, ...] = po.key((), "Head start", unit="stair {n}")
    seconds_per_turn: float = 6
    players = 2
    player_counts = (2,)
    title = "The staircase game"
    translations = po.Translations(de={"rock": "Stein", "paper": "Papier", "scissors": "Schere"})
    assumptions = ("The top needs no exact count, and each showing of hands is one turn.",)

    def __post_init__(self):
        if len(self.climbs) != len(SIGNS) or min(self.stairs, *self.climbs, self.seconds_per_turn) <= 0:
            raise po.InputError("stairs, the three climbs and seconds_per_turn must be above 0.")
        if len(self.head_start) not in (0, 2) or not all(0 <= at < self.stairs for at in self.head_start):
            raise po.InputError("head_start needs a stair below the top for each seat.")

    def setup(self):
        return po.State(at=list(self.head_start) or [0, 0])

    def play(self, s, turn):
        signs = turn.choose_together(SIGNS, name="sign")
        if signs[0] == signs[1]:
            turn.say("Nobody climbs.")
            turn.count("stand-offs")
            return
        climber = 0 if BEATS[signs[0]] == signs[1] else 1
        s.at[climber] += self.climbs[SIGNS.index(signs[climber])]
        if s.at[climber] >= self.stairs:
            turn.finish(climber)

    def scores(self, s):
        return s.at

    def describe(self, s, say):
        for seat, stair in enumerate(s.at):
            say("{seat} is on stair {stair}.", seat=seat, stair=stair)
