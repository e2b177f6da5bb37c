"""Hopp und Hui! for toddlers, as a script: climb, slide, take a toy. The most toys win."""

from dataclasses import dataclass

import playodds as po

GROUND = 0


@dataclass
class HoppToddlerScript:
    players: int = 2
    toys: int = 7
    steps: int = 6
    pip_die: tuple[int, ...] = (1, 1, 2, 2, 3, 3)
    head_start: tuple[int, ...] = ()
    seconds_per_turn: float = 12
    alternatives = {"toys": range(5, 13)}  # for playodds tune
    title = "Hopp und Hui!, toddler variant, as a script"
    assumptions = ("A player who may move or take a toy does.",)

    def setup(self):
        return po.State(at=list(self.head_start) or [GROUND] * self.players, held=[0] * self.players)

    def play(self, s, turn):
        step = s.at[turn.seat] + turn.roll(self.pip_die)
        if step in s.at:
            turn.count("knock-offs")
            s.at[s.at.index(step)] = GROUND
        s.at[turn.seat] = step
        if step > self.steps:
            s.at[turn.seat] = GROUND
            s.held[turn.seat] += 1
        if sum(s.held) == self.toys:
            turn.finish_highest(s.held)

    def scores(self, s):
        return s.held
