"""Ludo: a 6 brings a piece out and earns another roll. Land on others to send them back, and get all home."""

from dataclasses import dataclass

import playodds as po

YARD = 0  # each seat counts squares from its own start, which is 1


@dataclass
class Ludo:
    players: int = 4
    pieces: int = po.key(4, "Pieces for each player")
    track: int = po.key(52, "Squares round the board")
    seconds_per_turn: float = 8
    alternatives = {"pieces": [2, 3]}  # for playodds tune
    title = "Ludo"
    assumptions = ("There are no blocks and no safe squares on the track.", "Home needs an exact roll.")

    def __post_init__(self):
        if min(self.pieces, self.seconds_per_turn) <= 0 or self.track < self.players:
            raise po.InputError("pieces and seconds_per_turn must be above 0, and track needs a square for each seat.")

    def setup(self):
        return po.State(at=[[YARD] * self.pieces for _ in range(self.players)])

    def play(self, s, turn):
        mine, home, pips = s.at[turn.seat], self.track + 5, turn.roll(6)
        if pips == 6:
            turn.again()
        movable = []
        for square in mine:
            if (pips == 6 if square == YARD else square + pips <= home) and square not in movable:
                movable.append(square)
        if not movable:
            turn.say("No piece can move.")
            return
        square = turn.choose(movable, name="piece")
        to = 1 if square == YARD else square + pips
        mine[mine.index(square)] = to
        mine.sort()  # pieces are alike, so their order need not make another state
        for other, theirs in enumerate(s.at):
            met = (to + (turn.seat - other) * (self.track // self.players)) % self.track
            while other != turn.seat and to < self.track and met != YARD and met in theirs:
                turn.say("Sends a piece of {seat} back.", seat=other)
                turn.count("captures")
                theirs[theirs.index(met)] = YARD
                theirs.sort()
        if mine[0] == home:
            turn.finish(turn.seat)

    def scores(self, s):
        return [sum(pieces) for pieces in s.at]

    def foremost(self, s, turn, options):
        return max(options)

    def describe(self, s, say):
        for seat, squares in enumerate(s.at):
            say("{seat} has pieces on {squares}.", seat=seat, squares=squares)
