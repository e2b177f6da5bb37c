"""Snakes and Ladders: climb the ladders, slide down the snakes, and be first on square 100."""

from dataclasses import dataclass

import playodds as po

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
SNAKES = {16: 6, 48: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
GOAL = 100


@dataclass
class SnakesAndLadders:
    players: int = 2
    sides: int = po.key(6, "Sides of the die")
    exact_finish: bool = po.key(True, "The goal needs an exact roll")
    head_start: tuple[int, ...] = po.key((), "Head start", unit="square {n}")
    seconds_per_turn: float = 10
    alternatives = {"exact_finish": [False], "sides": [8, 10, 12]}  # for playodds tune
    layout = {n + 1: (9 - n % 10 if n // 10 % 2 else n % 10, n // 10) for n in range(GOAL)}  # for playodds events
    title = "Snakes and Ladders"
    assumptions = ("The board is that of Chutes and Ladders.", "Pieces may share a square, and a 6 earns no turn.")

    def __post_init__(self):
        if min(self.sides, self.seconds_per_turn) <= 0:
            raise po.InputError("sides and seconds_per_turn must be above 0.")
        if len(self.head_start) not in (0, self.players) or not all(0 <= at < GOAL for at in self.head_start):
            raise po.InputError("head_start needs a square before the goal for each seat.")

    def setup(self):
        return po.State(at=list(self.head_start) or [0] * self.players)

    def play(self, s, turn):
        square = s.at[turn.seat] + turn.roll(self.sides)
        if square > GOAL and self.exact_finish:
            turn.say("That is too much for the goal.")
            return
        turn.count("landings", at=min(square, GOAL))
        if square in LADDERS:
            turn.count("ladders", at=square)
            square = LADDERS[square]
        elif square in SNAKES:
            turn.count("snakes", at=square)
            square = SNAKES[square]
        s.at[turn.seat] = square
        if square >= GOAL:
            turn.finish(turn.seat)

    def scores(self, s):
        return s.at

    def describe(self, s, say):
        for seat, square in enumerate(s.at):
            say("{seat} is on square {square}.", seat=seat, square=square)
