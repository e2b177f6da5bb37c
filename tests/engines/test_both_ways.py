"""One seeded game, written with `turn` and as a script, has one answer. Dense algebra in fractions says which."""

import math
import random
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq, fmpq_mat

import playodds as po
from playodds.engines.jit.warm_up import warm_up_of


@pytest.fixture(autouse=True)
def in_python():
    with warm_up_of(math.inf):
        yield


@dataclass
class WithTurn:
    """By room, the ways on: a weight, and a room or a tuple of winners."""

    rooms: list
    players: int = 2

    def start(self):
        return 0, 0

    def turn(self, state):
        room, seat = state
        for weight, target in self.rooms[room]:
            yield weight, po.Finished(*target) if isinstance(target, tuple) else (target, 1 - seat)


@dataclass
class AsScript:
    rooms: list
    players: int = 2

    def setup(self):
        return po.State(room=0)

    def play(self, s, turn):
        ways = self.rooms[s.room]
        _, target = ways[turn.draw([weight for weight, _ in ways])]
        if isinstance(target, tuple):
            turn.finish(*target)
        else:
            s.room = target


ENDINGS = [(0,), (1,), (0, 1), ()]


def ordinary(dice, size):
    def ways(room):
        onward = room + 1 if room + 1 < size else (0,)
        others = [dice.choice(ENDINGS) if dice.random() < 0.15 else dice.randrange(size) for _ in range(2)]
        return [(dice.randint(1, 5), target) for target in (onward, *others)]

    return [ways(room) for room in range(size)]


def rare_endings(dice, size):
    """One ending is as rare as 1 in 10**25, and the others may be rare too."""
    scale = dice.choice([1, 10**9, 10**20])
    rooms = [[(w * (1 if isinstance(to, tuple) else scale), to) for w, to in ways] for ways in ordinary(dice, size)]
    rooms = [[(w, (0,) if to == (1,) else to) for w, to in ways] for ways in rooms]
    rooms[-1] = [*((w * 10**25, to) for w, to in rooms[-1]), (1, (1,))]
    return rooms


def far_ending(dice, size):
    """Seat 1 wins only by a long run of luck against the drift."""
    return [[(dice.randint(30, 60), room - 1 if room else (0,)), (1, room + 1)] for room in range(size)] + [[(1, (1,))]]


def traps(dice, size):
    rooms, entry = ordinary(dice, size), dice.choice([1, Fraction(1, 10**18)])
    for trap in (size, size + 1):
        room = dice.randrange(size)
        rooms[room] = [*((int(w / entry), to) for w, to in rooms[room]), (1, trap)]
    return [*rooms, [(1, size)], [(1, size + 1), (2, size + 2)], [(1, size + 1)]]


def rounding(dice, size):
    """What is left of 1 by rounding alone leads into a trap."""
    pairs = [(0.7, 0.3), (0.9, 0.1), (1 / 6, 5 / 6)]
    rooms = [[*zip(dice.choice(pairs), (to for _, to in ways), strict=False)] for ways in ordinary(dice, size)]
    return [*([*ways, (1 - ways[0][0] - ways[1][0], size)] for ways in rooms), [(1, size)]]


def never_ends(dice, size):
    return [[(w, 0 if isinstance(to, tuple) else to) for w, to in ways] for ways in ordinary(dice, size)]


def by_algebra(rooms):
    """Each ending's chance, and the mean length of the games that end."""

    def exact(weight):
        return weight if isinstance(weight, int) else round(weight * 60)

    chances = [[(fmpq(exact(w), sum(exact(w) for w, _ in ways)), to) for w, to in ways if exact(w)] for ways in rooms]
    live = set(ENDINGS)
    while more := {room for room, ways in enumerate(chances) if any(to in live for _, to in ways)} - live:
        live |= more
    system, exits = fmpq_mat(len(rooms), len(rooms)), fmpq_mat(len(rooms), len(ENDINGS))
    for room, ways in enumerate(chances):
        system[room, room] += 1
        for chance, to in ways if room in live else ():
            if isinstance(to, tuple):
                exits[room, ENDINGS.index(to)] += chance
            else:
                system[room, to] -= chance
    ends = system.solve(exits)
    found, turns = (
        [Fraction(int(each.p), int(each.q)) for each in matrix.tolist()[0]] for matrix in (ends, system.solve(ends))
    )
    return found, sum(turns) / sum(found) if any(found) else None


def relatively(values, tolerance=1e-6):
    return pytest.approx([float(value) for value in values], rel=tolerance, abs=0)


@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 120), marks=pytest.mark.slow)], ids=["few", "many"])
@pytest.mark.parametrize("kind", [ordinary, rare_endings, far_ending, traps, rounding, never_ends])
def test_both_ways_give_the_same_odds_lengths_and_fractions(kind, seeds):
    for seed in seeds:
        rooms = kind(random.Random(seed), [1, 3, 12, 70][seed % 4])
        chances, mean = by_algebra(rooms)
        expected, answers = [*chances, 1 - sum(chances)], []
        for game in (WithTurn(rooms), AsScript(rooms)):
            odds, exact = po.solve(game), po.solve(game, fractions=True)
            assert [*exact.win, exact.tie, exact.no_winner, exact.unfinished] == expected, seed
            assert exact.length.mean() == (math.inf if expected[-1] else mean), seed
            found = [*odds.win, odds.tie, odds.no_winner, odds.unfinished]
            assert found == relatively(expected), seed
            assert found == pytest.approx([*map(float, expected)], abs=1e-12), seed
            assert odds.error_bound < 1e-12, seed
            if mean and mean < 1000:
                assert odds.length.if_it_ends().mean() == pytest.approx(float(mean), rel=1e-9), seed
                lengths = [*odds.length.pmf(range(40)), *odds.length.ppf([0.3, 0.8, 1]), odds.length.std()]
            else:
                lengths = [odds.length.mean(), odds.length.std()]
            frame = po.chain(game).to_frame().iloc[0]
            answers.append([*lengths, *(chance for _, chance in odds.stuck), *frame[["win_0", "unfinished", "turns"]]])
        assert np.array(answers[0]) == pytest.approx(np.array(answers[1]), rel=1e-9, abs=1e-15), seed


@pytest.mark.parametrize("way", [WithTurn, AsScript])
@pytest.mark.parametrize(
    ("ways", "fractions", "cause"),
    [
        ([(math.sqrt(0.5), (0,)), (1 - math.sqrt(0.5), (1,))], True, "no simple fraction"),
        ([(1, (0,)), (10**400, 0)], False, "too small for floats"),
        ([(-1, (0,)), (2, (1,))], False, "0 or more"),
        ([(1, (2,))], False, "0 to 1"),
    ],
)
def test_both_ways_refuse_alike(way, ways, fractions, cause):
    with pytest.raises(po.InputError, match=cause):
        po.solve(way([ways]), fractions=fractions)
