"""Seeded random games with loops and ties, against a solver that tries every policy. It shares no code with ours."""

import random
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import playodds as po


@dataclass
class Maze:
    """Each room has a chooser and doors. A door has weighted ways: to a room, or to a tuple of winners."""

    players: int
    rooms: list
    cooperative: bool = False

    def setup(self):
        return po.State(room=0)

    def play(self, s, turn):
        chooser, doors = self.rooms[s.room]
        ways = doors[turn.choose(list(range(len(doors))), seat=chooser)]
        _, target, again, coins = ways[turn.draw([way[0] for way in ways])]
        turn.count("coins", coins)
        if isinstance(target, tuple):
            turn.finish(*target)
            return
        s.room = target
        if again:
            turn.again()
        else:
            turn.next(0)


def maze(seed, players, cooperative=False, always_ends=False):
    dice, size = random.Random(seed), 3 + seed % 3
    endings = [tuple(seat for seat in range(players) if mask >> seat & 1) for mask in range(always_ends, 2**players)]

    def way(room, must_end):
        ends = must_end or dice.random() < 0.25
        target = dice.choice(endings) if ends else dice.randrange(size)
        return dice.choice([1, 1, 2, 5]), target, not ends and target > room and dice.random() < 0.4, dice.randrange(3)

    def door(room):
        return [way(room, always_ends and not index) for index in range(dice.randint(1 + always_ends, 3))]

    rooms = [(dice.randrange(players), [door(room) for _ in range(dice.randint(1, 3))]) for room in range(size)]
    return Maze(players, rooms, cooperative)


def steps(game, policy):
    """Between rooms: the chances within a turn and across turns. By room: the end's chance, the shares, the coins."""
    size = len(game.rooms)
    within, across, gains = np.zeros((size, size)), np.zeros((size, size)), np.zeros((size, game.players + 2))
    for room, (_, doors) in enumerate(game.rooms):
        for taken, ways in zip(policy[room], doors, strict=True):
            for weight, target, again, coins in ways:
                chance = taken * weight / sum(way[0] for way in ways)
                gains[room, -1] += chance * coins
                if isinstance(target, tuple):
                    winners = list(range(game.players) if game.cooperative and target else target)
                    gains[room, 0] += chance
                    gains[room, 1:][winners] += chance / max(1, len(winners))
                else:
                    (within if again else across)[room, target] += chance
    return within, across, gains


def totals(game, policy):
    return totals_by_room(game, policy)[0]


def totals_by_room(game, policy):
    within, across, gains = steps(game, policy)
    live = np.linalg.matrix_power(np.eye(len(gains)) + within + across, len(gains)) @ gains[:, 0] > 0
    found = np.zeros_like(gains)
    found[live] = np.linalg.solve(np.eye(live.sum()) - (within + across)[np.ix_(live, live)], gains[live])
    return found


def policy_of(game, strategies):
    """By room, the chance of each door: evenly among those that the solver calls best, or among all."""
    policy = [np.full(len(doors), 1 / len(doors)) for _, doors in game.rooms]
    frame = po.policy(game, strategies=strategies).to_frame()
    for room, best in zip(frame["room"], frame["best"].groupby(frame["room"]).transform(list_of), strict=True):
        policy[room] = np.array(best) / sum(best)
    return policy


def list_of(column):
    return [list(column)] * len(column)


def most_for(seats, game, policy):
    pure = [np.eye(len(own)) if room[0] in seats else [own] for room, own in zip(game.rooms, policy, strict=True)]
    return max(totals(game, other)[1:][seats].sum() for other in product(*pure))


KINDS = {
    "alone": (1, False, False, ["best"]),
    "team": (2, True, False, ["best", "best"]),
    "team with a random child": (3, True, False, ["best", "random", "best"]),
    "two who share all": (2, False, True, ["best", "best"]),
    "two who may stall or both lose": (2, False, False, ["best", "best"]),
    "one among random ones": (3, False, False, ["random", "best", "random"]),
    "three": (3, False, True, ["best"] * 3),
    "three who may stall": (3, False, False, ["best"] * 3),
}


SEEDS = pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 600), marks=pytest.mark.slow)], ids=["few", "many"]
)


@SEEDS
@pytest.mark.parametrize("kind", KINDS)
def test_the_odds_are_the_policys_and_no_other_policy_gains_more_than_the_regret(kind, seeds):
    players, cooperative, always_ends, strategies = KINDS[kind]
    best, without_equilibrium = [seat for seat in range(players) if strategies[seat] == "best"], []
    for seed in seeds:
        game = maze(seed, players, cooperative, always_ends)
        odds, policy = po.solve(game, strategies=strategies), policy_of(game, strategies)
        ends, *shares, coins = totals(game, policy)
        assert [*odds.share, odds.unfinished] == pytest.approx([*shares, 1 - ends], abs=1e-11), seed
        if not odds.unfinished:
            assert odds.events["coins"] == pytest.approx(coins, abs=1e-9), seed

        within, across, gains = steps(game, policy)
        turn = np.linalg.inv(np.eye(len(gains)) - within)
        lengths = [(np.linalg.matrix_power(turn @ across, k) @ turn @ gains[:, 0])[0] for k in range(8)]
        assert odds.length.pmf(range(1, 9)) == pytest.approx(lengths, abs=1e-11), seed

        for side in [best] if cooperative else [[seat] for seat in best]:
            assert most_for(side, game, policy) - sum(shares[seat] for seat in side) <= odds.regret + 1e-12, seed
        assert (odds.regret > 1e-9) == (odds.equilibrium is False), seed
        without_equilibrium += [seed] * (odds.equilibrium is False)
    # With several sides whose interests are not opposed, there may be none without a mixed strategy.
    assert len(without_equilibrium) <= (len(seeds) / 25 if kind.startswith(("three", "two who may")) else 0)


@SEEDS
@pytest.mark.parametrize("kind", ["two who may stall or both lose", "three who may stall"])
def test_an_option_is_worth_what_the_policy_that_is_played_gets_from_it(kind, seeds):
    players, _, _, strategies = KINDS[kind]
    for seed in seeds:
        game = maze(seed, players)
        by_room = totals_by_room(game, policy_of(game, strategies))
        for row in po.policy(game).to_frame().itertuples():
            ways = game.rooms[row.room][1][row.option]
            worth = [
                (row.chooser in to) / max(1, len(to)) if isinstance(to, tuple) else by_room[to, 1 + row.chooser]
                for _, to, _, _ in ways
            ]
            assert row.share == pytest.approx(np.average(worth, weights=[way[0] for way in ways]), abs=1e-9), seed


@SEEDS
@pytest.mark.parametrize("kind", [*KINDS, "three learners"])
def test_fractions_agree_with_floats(kind, seeds):
    players, cooperative, always_ends, strategies = KINDS.get(kind, (3, False, False, 0.5))
    refused = []
    for seed in seeds:
        game = maze(seed, players, cooperative, always_ends)
        rounded = po.solve(game, strategies=strategies)
        try:
            exact = po.solve(game, strategies=strategies, fractions=True)
        except po.TooLarge:
            assert rounded.equilibrium is not None, seed
            refused.append(seed)
            continue
        assert exact.equilibrium == rounded.equilibrium, seed
        assert sum(exact.share) + exact.no_winner + exact.unfinished == 1
        assert all(isinstance(share, Fraction) for share in exact.share)
        assert [*map(float, exact.share), exact.regret] == pytest.approx([*rounded.share, 0], abs=1e-11), seed
        assert float(exact.length.mean()) == pytest.approx(rounded.length.mean(), rel=1e-10), seed
    assert len(refused) <= len(seeds) / 25
