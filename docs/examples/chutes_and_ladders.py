"""Chutes and Ladders: one die, squares 0 to 100, and pieces that never meet."""

from dataclasses import dataclass

import playodds as po

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
CHUTES = {16: 6, 48: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
JUMPS = LADDERS | CHUTES
GOAL = 100


@dataclass(frozen=True)
class ChutesAndLadders:
    players: int = 2
    faces: int = 6

    def start(self):
        return 0, (0,) * self.players  # whose turn it is, and each seat's square

    def turn(self, state):
        seat, squares = state
        for roll in range(1, self.faces + 1):
            square = squares[seat] + roll
            square = squares[seat] if square > GOAL else JUMPS.get(square, square)
            if square == GOAL:
                yield 1, po.Finished(seat)
            else:
                yield 1, ((seat + 1) % self.players, (*squares[:seat], square, *squares[seat + 1 :]))
