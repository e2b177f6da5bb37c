"""The Royal Game of Ur, by Finkel's rules. The full game has pieces=7."""

from dataclasses import dataclass

import playodds as po

WAITING, SAFE, HOME = 0, 8, 15
ROSETTES = (4, 8, 14)


@dataclass
class Ur:
    pieces: int = po.key(2, "Pieces for each player", hint="The full game has 7.")
    seconds_per_turn: float = 8
    players = 2
    alternatives = {"pieces": [1, 2, 3]}  # for playodds tune
    title = "Royal Game of Ur"
    assumptions = ("A player who can move must.", "The throw that a rosette earns counts as a turn of its own.")

    def __post_init__(self):
        if min(self.pieces, self.seconds_per_turn) <= 0:
            raise po.InputError("pieces and seconds_per_turn must be above 0.")

    def setup(self):
        return po.State(at=[[WAITING] * self.pieces, [WAITING] * self.pieces])

    def play(self, s, turn):
        mine, theirs = s.at[turn.seat], s.at[1 - turn.seat]
        heads = turn.draw([1, 4, 6, 4, 1])  # among four coins
        turn.say("Throws {n} head.|Throws {n} heads.", n=heads)
        movable = []
        for square in mine:
            to = square + heads
            free = to == HOME or (to < HOME and to not in mine and not (to == SAFE and to in theirs))
            if heads > 0 and free and square not in movable:
                movable.append(square)
        if not movable:
            return
        square = turn.choose(movable, name="piece")
        to = square + heads
        mine[mine.index(square)] = to
        mine.sort()  # pieces are alike, so their order need not make another state
        if 5 <= to <= 12 and to in theirs:
            turn.count("captures")
            theirs[theirs.index(to)] = WAITING
            theirs.sort()
        if mine[0] == HOME:
            turn.finish(turn.seat)
        elif to in ROSETTES:
            turn.say("The rosette earns another throw.")
            turn.next(turn.seat)

    def scores(self, s):
        return [sum(pieces) for pieces in s.at]

    def describe(self, s, say):
        for seat, squares in enumerate(s.at):
            say("{seat} has pieces on {squares}.", seat=seat, squares=squares)
