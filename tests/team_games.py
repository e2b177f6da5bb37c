"""Small games of teams, and with a loser."""

from dataclasses import dataclass

import playodds as po

PAIRS = po.Teams({"Red": [0, 2], "Blue": [1, 3]})
UNEVEN = po.Teams({"Hens": [1, 2, 3], "Fox": [0]})  # not in the order of their seats
THREE = po.Teams({"A": [0, 3], "B": [1], "C": [2]})


@dataclass
class Sudden:
    """Each seat rolls one die in turn, until a face ends the game."""

    players: int = 4
    faces: tuple = ("win", "", "")
    teams: po.Teams | None = None

    def setup(self):
        return po.State(unused=0)

    def play(self, s, turn):
        face = turn.roll(self.faces)
        if face == "win":
            turn.finish(turn.seat)
        elif face == "lose":
            turn.lose(turn.seat)
            turn.finish(turn.seat)  # the first call stands
        elif face == "tie":
            turn.finish(0, 1)
        elif face == "flood":
            turn.finish()


@dataclass
class Tug:
    """The mover goes on by a sure 1 or a risky 0 or 3, or pushes the next seat back. The first to arrive ends it."""

    players: int = 4
    goal: int = 3
    rounds: int = 2
    head_start: tuple = ()
    teams: po.Teams | None = PAIRS
    arriving_loses: bool = False

    def setup(self):
        return po.State(at=list(self.head_start) or [0] * self.players, turns=0)

    def play(self, s, turn):
        move, following = turn.choose(["sure", "risky", "push"]), (turn.seat + 1) % self.players
        s.at[turn.seat] += turn.roll([0, 3]) if move == "risky" else 1
        if move == "push":
            s.at[following] = max(0, s.at[following] - turn.roll([-1, 1, 1]))
        s.turns += 1
        if s.at[turn.seat] >= self.goal or s.turns == self.rounds * self.players:
            if self.arriving_loses:
                turn.lose(s.at.index(max(s.at)))
            else:
                turn.finish_highest(s.at)

    def scores(self, s):
        return s.at


@dataclass
class Sprint:
    players: int = 4
    goal: int = 3
    head_start: tuple = ()
    teams: po.Teams | None = PAIRS
    last_loses: bool = False

    def setup(self):
        return po.State(at=list(self.head_start) or [0] * self.players)

    def play(self, s, turn):
        s.at[turn.seat] = min(self.goal, s.at[turn.seat] + turn.roll([0, 0, 1, 3]))
        running = [seat for seat, at in enumerate(s.at) if at < self.goal]
        if self.last_loses and len(running) <= 1:
            turn.lose(running[0] if running else turn.seat)
        elif not self.last_loses and s.at[turn.seat] == self.goal:
            turn.finish(turn.seat)

    def scores(self, s):
        return s.at


@dataclass
class Prowl:
    """A cat with a die of 6 catches each mouse that it reaches. The three mice win if one of them gets to place 16."""

    lead: int = 4
    players = 4
    teams = po.Teams({"Cat": [0], "Mice": [1, 2, 3]})

    def setup(self):
        return po.State(cat=0, mice=[self.lead] * 3)

    def play(self, s, turn):
        if turn.seat == 0:
            s.cat += turn.roll(6)
            s.mice = [at if at > s.cat else 0 for at in s.mice]
        elif s.mice[turn.seat - 1]:
            s.mice[turn.seat - 1] += turn.roll([1, 1, 2, 2, 3, 4])
        if max(s.mice) >= 16:
            turn.finish(*self.teams["Mice"])
        elif not any(s.mice):
            turn.finish(0)


@dataclass
class Partners:
    """Move your pawn or your partner's. A rival on that place starts again, and a pair wins with both on place 12."""

    players = 4
    teams = PAIRS

    def setup(self):
        return po.State(at=[0] * 4)

    def play(self, s, turn):
        ours, pips = [turn.seat % 2, turn.seat % 2 + 2], turn.roll(6)
        pawn = turn.choose([own for own in ours if s.at[own] < 12])
        place = min(12, s.at[pawn] + pips)
        s.at = [0 if at == place < 12 and other not in ours else at for other, at in enumerate(s.at)]
        s.at[pawn] = place
        if all(s.at[own] == 12 for own in ours):
            turn.finish(turn.seat)
