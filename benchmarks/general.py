"""The general solver, against the time that a game's own turns take."""

import gc
import time
from dataclasses import dataclass

import numpy as np
from measure import goal, in_new_process, seconds, side_by_side
from scipy import sparse
from scipy.sparse.linalg import bicgstab

import playodds as po

OUT = -1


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


@dataclass
class Dreidel:
    """A wide chain that is seldom left. A state is the spinner and everybody's coins, with OUT for who has lost.

    A spin takes nothing, the pot or half of it, or pays one coin. When the pot is empty all pay one. Who cannot pay is
    out, and the last one left wins.
    """

    players: int = 4
    coins: int = 10

    def start(self):
        return 0, (self.coins - 1,) * self.players

    def turn(self, state):
        seat, held = state
        pot = self.players * self.coins - sum(held) - held.count(OUT)
        for gain in (0, pot, (pot + 1) // 2, -1):
            after = list(held)
            after[seat] += gain
            if gain == pot:
                after = [coins if coins == OUT else coins - 1 for coins in after]
            if after.count(OUT) == self.players - 1:
                yield 1, po.Finished(after.index(max(after)))
                continue
            following = (seat + 1) % self.players
            while after[following] == OUT:
                following = (following + 1) % self.players
            yield 1, (following, tuple(after))


@dataclass
class Crowd(Race):
    """Six in a race: far too many states."""

    players = 6

    def start(self):
        return 0, (0,) * self.players

    def turn(self, state):
        seat, places = state
        for roll in range(1, 7):
            after = list(places)
            after[seat] += roll
            yield 1, po.Finished(seat) if after[seat] >= self.squares else ((seat + 1) % self.players, tuple(after))


def plain_bicgstab(game):
    """What a user might write: search the states, then one solve for each seat's wins and one for the mean length."""
    numbers, states = {game.start(): 0}, [game.start()]
    rows, columns, chances, wins = [], [], [], []
    for row, state in enumerate(states):
        outcomes = list(game.turn(state))
        total = sum(weight for weight, _ in outcomes)
        for weight, target in outcomes:
            if isinstance(target, po.Finished):
                wins.append((target.winners[0], row, weight / total))
                continue
            if target not in numbers:
                numbers[target] = len(states)
                states.append(target)
            rows.append(row)
            columns.append(numbers[target])
            chances.append(weight / total)
    size = len(states)
    system = sparse.eye_array(size, format="csr") - sparse.csr_array((chances, (rows, columns)), (size, size))
    sides = np.zeros((game.players + 1, size))
    sides[-1] = 1
    for seat, row, chance in wins:
        sides[seat, row] += chance
    return [bicgstab(system, side, rtol=1e-12)[0][0] for side in sides], size


def dreidel():
    game, found = Dreidel(), {}
    po.solve(Dreidel(coins=5))  # compiles
    plain = seconds(lambda: found.update(plain=plain_bicgstab(game)))
    ours = seconds(lambda: found.update(ours=po.solve(game)))
    (answers, states), odds = found["plain"], found["ours"]
    np.testing.assert_allclose([*odds.win, odds.length.mean()], answers, rtol=1e-7)
    return {"plain": plain, "seconds": ours, "states": states, "turns": answers[-1], "bound": odds.error_bound}


def verdict():
    began = time.perf_counter()
    try:
        po.solve(Crowd(60))
    except po.TooLarge:
        return {"seconds": time.perf_counter() - began}
    raise AssertionError("a race of six cannot fit")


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
    wide = in_new_process("general", "dreidel")
    work = f"Dreidel with `turn`, {wide['states']:,} states and {wide['turns']:.0f} turns: against scipy's bicgstab"
    detail = f"{wide['seconds']:.1f} s against {wide['plain']:.1f} s; error at most {wide['bound']:.0e}"
    goal(work, wide["plain"] / wide["seconds"], "times", at_least=3, detail=detail)
    goal(
        "A race of six with `turn` is found too large", in_new_process("general", "verdict")["seconds"], "s", at_most=10
    )
