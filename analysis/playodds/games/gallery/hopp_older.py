"""Hopp und Hui! for older children, as a script: swap, take handfuls, and win with a set or the most toys."""

from dataclasses import dataclass

import playodds as po

GROUND = 0


@dataclass
class HoppOlderScript:
    players: int = 2
    colours: tuple[int, ...] = po.key(
        (3, 3, 3), "Toys of each colour", hint="The box holds 5, 5, 5, 5, with sets of 5."
    )
    set_size: int = po.key(3, "Toys in a set")
    steps: int = po.key(6, "Steps of the slide")
    seconds_per_turn: float = 12
    title = "Hopp und Hui!, older children's variant, as a script"
    translations = po.Translations(en={"held": "toy|toys", "left": "toy left|toys left", "toy": "colour"})
    assumptions = ("The arrow forces a swap, even with a piece on the ground.", "A set wins even within a handful.")

    def __post_init__(self):
        if min(self.set_size, self.steps, self.seconds_per_turn) <= 0 or self.players < 2:
            raise po.InputError("set_size, steps and seconds_per_turn must be above 0, and players at least 2.")
        if sum(self.colours) <= 0 or min(self.colours) < 0:
            raise po.InputError("colours needs a number of toys for each colour, and at least one toy.")

    def setup(self):
        held = [[0] * len(self.colours) for _ in range(self.players)]
        return po.State(at=[GROUND] * self.players, left=list(self.colours), held=held)

    def play(self, s, turn):
        me, face = turn.seat, turn.roll([0, 1, 2, 3, 4, "arrow"])
        if face == "arrow":
            other = turn.choose([(me + later) % self.players for later in range(1, self.players)], name="swap")
            turn.say("Swaps places with {seat}.", seat=other)
            s.at[me], s.at[other] = s.at[other], s.at[me]
        elif s.at[me] + face > self.steps:
            s.at[me] = GROUND
            turn.say("Slides down, and takes toys.")
            self.take_handful(s, turn)
        elif face > 0:
            step = s.at[me] + face
            if step in s.at:
                s.at[s.at.index(step)] = GROUND
            s.at[me] = step

    def take_handful(self, s, turn):
        for _ in range(min(turn.roll(3), sum(s.left))):
            colour = turn.choose([colour for colour, left in enumerate(s.left) if left > 0], name="toy")
            s.left[colour] -= 1
            s.held[turn.seat][colour] += 1
            if s.held[turn.seat][colour] == self.set_size:
                turn.count("sets")
                turn.finish(turn.seat)
                return
        if sum(s.left) == 0:
            turn.finish_highest(self.scores(s))

    def scores(self, s):
        return [sum(toys) for toys in s.held]

    def blind(self, s, turn, options):
        """Takes any toy, and swaps with the highest piece."""
        return max(options, key=lambda seat: s.at[seat]) if turn.choice == "swap" else turn.draw(s.left)

    def describe(self, s, say):
        for seat, toys in enumerate(self.scores(s)):
            say("{seat} is on step {step}.", seat=seat, step=s.at[seat])
            say("{seat} has {n} toy.|{seat} has {n} toys.", seat=seat, n=toys)
