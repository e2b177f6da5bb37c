"""Hopp und Hui! for toddlers, as a script: climb, slide, take a toy. The most toys win."""

from dataclasses import dataclass

import playodds as po

GROUND = 0


@dataclass
class HoppToddlerScript:
    players: int = 2
    toys: int = 7
    steps: int = po.key(6, "Steps of the slide")
    pip_die: tuple[int, ...] = po.key((1, 1, 2, 2, 3, 3), "Pips on the die")
    head_start: tuple[int, ...] = po.key((), "Head start", unit="step {n}")
    seconds_per_turn: float = 12
    alternatives = {"toys": range(5, 13)}  # for playodds tune
    title = "Hopp und Hui!, toddler variant, as a script"
    assumptions = ("A player who may move or take a toy does.",)

    def __post_init__(self):
        if min(self.toys, self.steps, self.seconds_per_turn) <= 0 or min(self.pip_die, default=-1) < 0:
            raise po.InputError("toys, steps and seconds_per_turn must be above 0, and pip_die needs faces from 0 up.")
        if len(self.head_start) not in (0, self.players) or not all(0 <= at <= self.steps for at in self.head_start):
            raise po.InputError("head_start needs a step of the slide, or 0, for each seat.")
        if any(self.head_start.count(at) > 1 for at in self.head_start if at != GROUND):
            raise po.InputError("head_start puts two pieces on one step.")

    def setup(self):
        return po.State(at=list(self.head_start) or [GROUND] * self.players, held=[0] * self.players)

    def play(self, s, turn):
        step = s.at[turn.seat] + turn.roll(self.pip_die)
        if step in s.at:
            turn.count("knock-offs")
            s.at[s.at.index(step)] = GROUND
        s.at[turn.seat] = step
        if step > self.steps:
            turn.say("Slides down, and takes a toy.")
            s.at[turn.seat] = GROUND
            s.held[turn.seat] += 1
        if sum(s.held) == self.toys:
            turn.finish_highest(s.held)

    def scores(self, s):
        return s.held

    def describe(self, s, say):
        for seat, toys in enumerate(s.held):
            say("{seat} is on step {step}.", seat=seat, step=s.at[seat])
            say("{seat} has {n} toy.|{seat} has {n} toys.", seat=seat, n=toys)
