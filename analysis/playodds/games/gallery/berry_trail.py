"""Berry trail: turn up a card, and hop to the next square of its colour. The board is made up."""

from dataclasses import dataclass

import playodds as po

COLOURS = ("red", "yellow", "green", "blue")
BRIDGES = {3: 10, 13: 19}
BRAMBLES = {16: 8, 22: 14}


@dataclass
class BerryTrail:
    players: int = 2
    goal: int = po.key(25, "Squares to the goal")
    singles: int = po.key(2, "Single cards of each colour")
    doubles: int = po.key(1, "Double cards of each colour", hint="A double card hops twice.")
    head_start: tuple[int, ...] = po.key((), "Head start", unit="square {n}")
    seconds_per_turn: float = 10
    title = "Berry trail"
    translations = po.Translations(de={"red": "Rot", "yellow": "Gelb", "green": "Grün", "blue": "Blau"})
    assumptions = ("The board is made up.", "An empty deck is shuffled anew, and pieces may share a square.")

    def __post_init__(self):
        if min(self.goal, self.singles, self.seconds_per_turn) <= 0 or self.doubles < 0:
            raise po.InputError("goal, singles and seconds_per_turn must be above 0, and doubles at least 0.")
        if len(self.head_start) not in (0, self.players) or not all(0 <= at < self.goal for at in self.head_start):
            raise po.InputError("head_start needs a square before the goal for each seat.")

    def setup(self):
        return po.State(at=list(self.head_start) or [0] * self.players, deck=[])

    def play(self, s, turn):
        if not s.deck:
            s.deck = [(colour, hops) for colour in COLOURS for hops in [1] * self.singles + [2] * self.doubles]
        colour, hops = turn.deal(s.deck)
        square = s.at[turn.seat]
        for _ in range(hops):
            square = next((ahead for ahead in range(square + 1, self.goal) if COLOURS[ahead % 4] == colour), self.goal)
        turn.say("Hops to square {square}.", square=square)
        if square < self.goal and square in BRAMBLES:
            turn.count("brambles")
            square = BRAMBLES[square]
        s.at[turn.seat] = BRIDGES.get(square, square)
        if s.at[turn.seat] >= self.goal:
            turn.finish(turn.seat)

    def scores(self, s):
        return s.at

    def describe(self, s, say):
        for seat, square in enumerate(s.at):
            say("{seat} is on square {square}.", seat=seat, square=square)
