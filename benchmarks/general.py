"""The general solver, against the time that a game's own turns take."""

import gc
from dataclasses import dataclass

from measure import goal, in_new_process, side_by_side

import playodds as po


@dataclass
class Race:
    """Two players race with one die. A state is the mover and both squares."""

    squares: int
    players = 2

    def start(self):
        return 0, (0, 0)

    def turn(self, state):
        seat, places = state
        for roll in range(1, 7):
            after = list(places)
            after[seat] += roll
            yield 1, po.Finished(seat) if after[seat] >= self.squares else (1 - seat, tuple(after))


@dataclass
class Count:
    """The cheapest turn there can be: one addition for each outcome."""

    squares: int
    players = 1

    def start(self):
        return 0

    def turn(self, square):
        for roll in range(1, 7):
            yield 1, square + roll if square + roll < self.squares else po.Finished(0)


class Toddler(po.HoppToddler):
    """A real rulebook's turn. As a subclass it has no fast path."""


def _against_turns(game):
    states = po.chain(game).states

    def turns():
        for state in states:
            for _ in game.turn(state):
                pass

    def bare_search():
        """The least that any solver in Python must do: tell new states from known ones."""
        gc.disable()
        known = set()
        for state in states:
            for _, target in game.turn(state):
                known.add(target)
        gc.enable()

    own, search, solving = side_by_side(turns, bare_search, lambda: po.solve(game), rounds=2)
    return {"turns": own, "search": search, "seconds": solving, "states": len(states)}


def large_toddler():
    return _against_turns(Toddler(players=2, toys=172))


def large_race():
    return _against_turns(Race(775))


def small_race():
    return _against_turns(Race(245))


def large_count():
    return _against_turns(Count(1_000_000))


def run():
    names = ("large_toddler", "large_race", "small_race", "large_count")
    rulebook, large, small, count = (in_new_process("general", name) for name in names)
    for name, own in (
        ("the toddler rules", rulebook),
        ("a race of two", large),
        ("one addition a turn", count),
    ):
        work = f"General solver against the game's own turns: {name}, {own['states']:,} states"
        detail = (
            f"{own['seconds']:.1f} s; putting the states in a set alone takes {own['search'] / own['turns']:.1f} times"
        )
        goal(work, own["seconds"] / own["turns"], "times", at_most=2.5, detail=detail)
    goal("The race: memory", large["gb"], "GB", at_most=2)
    growth = 10 * large["seconds"] / small["seconds"] * small["states"] / large["states"]
    goal("The race: time for ten times the states", growth, "times", at_most=13)
