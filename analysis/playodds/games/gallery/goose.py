"""Game of the Goose, by the Dutch rules. With two players, both may be trapped for ever."""

from dataclasses import dataclass

import playodds as po

INN, WELL, PRISON, GOAL = 19, 31, 52, 63
GEESE = (5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59)
OPENINGS = {(3, 6): 26, (6, 3): 26, (4, 5): 53, (5, 4): 53}
LEADS_TO = {6: 12, 42: 30, 58: 0}  # the bridge, the maze and death


@dataclass
class Goose:
    players: int = 2
    well: bool = po.key(True, "The well")
    prison: bool = po.key(True, "The prison")
    trap_turns: int = po.key(
        0, "Wait in the well or in prison", hint="0 waits for company.", unit="turn|turns", values={0: "until freed"}
    )
    head_start: tuple[int, ...] = po.key((), "Head start", unit="square {n}")
    seconds_per_turn: float = 10
    alternatives = {"trap_turns": [2, 3], "well": [False], "prison": [False]}  # for playodds tune
    title = "Game of the Goose"
    assumptions = ("A turn that is missed or spent in a trap counts toward the length.",)

    def __post_init__(self):
        if self.trap_turns < 0 or self.seconds_per_turn <= 0:
            raise po.InputError("trap_turns must be at least 0, and seconds_per_turn above 0.")
        if len(self.head_start) not in (0, self.players) or not all(0 <= at < GOAL for at in self.head_start):
            raise po.InputError("head_start needs a square before the goal for each seat.")

    def setup(self):
        return po.State(at=list(self.head_start) or [0] * self.players, waits=[0] * self.players)

    def play(self, s, turn):
        me, here = turn.seat, s.at[turn.seat]
        if s.waits[me] > 0 or (self.is_trap(here) and self.trap_turns == 0 and s.at.count(here) == 1):
            s.waits[me] = max(0, s.waits[me] - 1)
            return turn.say("Has to wait.")
        dice = (turn.roll(6), turn.roll(6))
        landing = OPENINGS[dice] if here == 0 and dice in OPENINGS else self.walk(here, sum(dice))
        if landing != here + sum(dice):
            turn.say("The rules carry the piece on to square {square}.", square=landing)
        square = LEADS_TO.get(landing, landing)
        if square != here and square in s.at and not self.is_trap(square):
            return turn.say("Square {square} is taken, so the piece goes back.", square=square)
        turn.count("landings", at=landing)
        s.at[me], s.waits[me] = square, int(square == INN)
        if self.is_trap(square):
            turn.count("trapped", at=square)
            s.waits[me] = self.trap_turns
        elif square == GOAL:
            turn.finish(me)

    def is_trap(self, square):
        return (square == WELL and self.well) or (square == PRISON and self.prison)

    def walk(self, square, pips):
        while True:
            square += pips
            if square > GOAL:
                square, pips = 2 * GOAL - square, -pips
            if square not in GEESE:
                return square

    def scores(self, s):
        return s.at

    def describe(self, s, say):
        if sorted(s.at) == [WELL, PRISON]:
            return say("One player is in the well and the other in prison.")
        for seat, square in enumerate(s.at):
            say("{seat} is on square {square}.", seat=seat, square=square)
