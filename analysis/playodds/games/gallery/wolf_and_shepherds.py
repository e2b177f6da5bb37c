"""Wolf and shepherds: the first seat is the wolf, and the others bring the sheep home. The board is made up."""

from dataclasses import dataclass

import playodds as po


@dataclass
class WolfAndShepherds:
    players: int = 3
    path: int = po.key(6, "Squares to the fold")
    dice: int = po.key(3, "Dice of the wolf")
    to_save: int = po.key(3, "Sheep that the shepherds need")
    to_catch: int = po.key(3, "Sheep that the wolf needs")
    seconds_per_turn: float = 10
    title = "Wolf and shepherds"
    assumptions = ("The board is made up.", "The wolf catches one sheep at a time, and none on the meadow.")

    def __post_init__(self):
        if min(self.players - 1, self.path, self.dice, self.to_save, self.to_catch, self.seconds_per_turn) <= 0:
            raise po.InputError("path, dice, to_save, to_catch and seconds_per_turn must be above 0, players above 1.")

    @property
    def teams(self):
        return po.Teams({"Wolf": [0], "Shepherds": range(1, self.players)})

    def setup(self):
        return po.State(sheep=[0] * (self.to_save + self.to_catch - 1), saved=0, caught=0)  # 0 is the meadow

    def play(self, s, turn):
        if turn.seat == 0:  # each die shows a square, and the wolf pounces on one
            if prey := {square for square in turn.roll_many(self.dice, self.path) if square in s.sheep}:
                s.sheep.remove(turn.choose(sorted(prey), name="square"))
                s.caught += 1
        else:
            steps = turn.roll(3)
            square = turn.choose(sorted(set(s.sheep)), name="square")
            s.sheep.remove(square)
            if square + steps > self.path:
                s.saved += 1
            else:
                s.sheep = sorted([*s.sheep, square + steps])
        if s.saved == self.to_save or s.caught == self.to_catch:
            turn.finish(turn.seat)

    def foremost(self, s, turn, options):
        return max(options)

    def describe(self, s, say):
        say("The shepherds have saved {saved} sheep, and the wolf has caught {caught}.", saved=s.saved, caught=s.caught)
        if s.sheep:
            say("Sheep are still on {squares}, where 0 is the meadow.", squares=s.sheep)
