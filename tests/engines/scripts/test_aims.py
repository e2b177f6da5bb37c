"""Each aim against published values, and a search through every policy that shares no code with our solver."""

import math
import random
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from dice_games import AllAlike, FiveAlike, KeepSome, Sixes, SoloPig, UpperBoxes
from small_scripts import script

import playodds as po

SIGNS = {"high-score": 1, "low-score": -1}


@dataclass
class Vault:
    """Each room has a chooser and doors. A door has a toll, and weighted ways to a room, or to a tuple of winners."""

    players: int
    rooms: list
    cooperative: bool = False

    def setup(self):
        return po.State(room=0)

    def play(self, s, turn):
        chooser, doors = self.rooms[s.room]
        toll, ways = doors[turn.choose(list(range(len(doors))), seat=chooser)]
        turn.score(toll, chooser)
        _, target, again, points = ways[turn.draw([way[0] for way in ways])]
        for seat, own in enumerate(points):
            turn.score(own, seat)
        if isinstance(target, tuple):
            turn.finish(*target)
            return
        s.room = target
        if again:
            turn.again()
        else:
            turn.next(0)


def vault(seed, players=1, cooperative=False, ending=0.3):
    dice, size = random.Random(seed), 2 + seed % 3
    amounts = dice.choice([[0, 0, 0, 1, -1], [0, 0, -1, -2], [0, 0, 1, 2], [1, -1], [-3, -1, 0, 1], [0, 0, 0, 0, 0, 2]])

    def way(room):
        ends = dice.random() < ending
        target = dice.choice([(0,), (0,), ()]) if ends else dice.randrange(size)
        points = [dice.choice([-5, 0, 3] if ends else amounts) for _ in range(players)]
        return dice.choice([1, 1, 2]), target, not ends and target > room and dice.random() < 0.4, points

    def door(room):
        return dice.choice([0, *amounts]), [way(room) for _ in range(dice.choice([1, 1, 2, 3]))]

    rooms = [(dice.randrange(players), [door(room) for _ in range(dice.randint(2, 3))]) for room in range(size)]
    return Vault(players, rooms, cooperative)


def steps(game, policy):
    """The chances between rooms. By room: the chance of an end and of a win, the turns, and each seat's points."""
    moves, gains = np.zeros((len(policy), len(policy))), np.zeros((len(policy), 3 + game.players))
    for room, (chooser, doors) in enumerate(game.rooms):
        for taken, (toll, ways) in zip(policy[room], doors, strict=True):
            gains[room, 3 + chooser] += taken * toll
            for weight, target, again, points in ways:
                chance, ends = taken * weight / sum(way[0] for way in ways), isinstance(target, tuple)
                gains[room] += chance * np.array([ends, target == (0,), not again, *points])
                if not ends:
                    moves[room, target] += chance
    return moves, gains


def reach(moves):
    return np.linalg.matrix_power(np.eye(len(moves)) + moves, len(moves)) > 0


def totals(game, policy):
    """By room, the sums of the gains of `steps`, and whether the game surely ends."""
    moves, gains = steps(game, policy)
    live, found = reach(moves) @ gains[:, 0] > 0, np.zeros_like(gains)
    found[live] = np.linalg.solve(np.eye(live.sum()) - moves[np.ix_(live, live)], gains[live])
    return found, ~(reach(moves) @ ~live)


def policies(game, seats, others=None):
    rooms = enumerate(game.rooms)
    return product(*(np.eye(len(doors)) if chooser in seats else [others[room]] for room, (chooser, doors) in rooms))


def evenly(game):
    return [np.full(len(doors), 1 / len(doors)) for _, doors in game.rooms]


def best_mean(game, seats, sign):
    """The best total of all seats' points that these can get; None if they cannot end it, and inf without a bound."""
    means, safe, loops = [], set(), []
    for policy in policies(game, seats, evenly(game)):
        (moves, gains), (found, sure) = steps(game, policy), totals(game, policy)
        own = slice(3, None) if game.cooperative else [3 + seats[0]]
        safe |= set(np.flatnonzero(sure))
        means += [sign * found[0, own].sum()] if sure[0] else []
        in_the_long_run = np.linalg.matrix_power((np.eye(len(moves)) + moves) / 2, 2**20) @ gains[:, own].sum(axis=1)
        ways = reach(moves)
        loops += [
            np.flatnonzero(ways[room])
            for room in range(len(moves))
            if sign * in_the_long_run[room] > 1e-9 and ways[ways[room], room].all()
        ]
    if not means:
        return None
    cautious = [
        [all(isinstance(way[1], tuple) or way[1] in safe for way in ways) for _, ways in doors]
        for _, doors in game.rooms
    ]
    reached = reach(steps(game, np.array([np.array(own, float) for own in cautious] + [None], object)[:-1])[0])[0]
    return math.inf if any(reached[loop].all() and safe >= set(loop) for loop in loops) else max(means)


def seeds(quick, in_all):
    return [range(quick), pytest.param(range(quick, in_all), marks=pytest.mark.slow)]


@pytest.mark.parametrize("seeds", seeds(6, 50))
@pytest.mark.parametrize(("players", "cooperative", "best"), [(1, False, [0]), (2, True, [0, 1]), (2, False, [1])])
def test_one_side_gets_the_best_mean_among_the_policies_that_surely_end(players, cooperative, best, seeds):
    strategies, seen = ["best" if seat in best else "random" for seat in range(players)], Counter()
    for seed, (aim, sign) in product(seeds, SIGNS.items()):
        game = vault(seed, players, cooperative)
        expected = best_mean(game, best, sign)
        for fractions in False, True:
            try:
                odds = po.solve(game, aim=aim, strategies=strategies, fractions=fractions)
            except po.InputError as error:
                text = str(error)
                assert {None: "no way of choosing", math.inf: "has no bound"}.get(expected, "?") in text, (seed, aim)
                assert "room" in text
                seen[expected] += 1
                continue
            if odds.notes != ("options-tie",) and po.policy(game, aim=aim, strategies=strategies).to_frame().empty:
                continue  # no game comes to a choice of theirs
            found = sign * sum(odds.score[seat].mean() for seat in best)
            assert (found, odds.unfinished) == (pytest.approx(expected, abs=1e-10), 0), (seed, aim)
            assert expected - found - 1e-13 <= odds.regret < 1e-8
            seen["solved"] += 1
    assert seen["solved"] > len(seeds)
    assert seen[math.inf] > 0


@pytest.mark.parametrize("seeds", seeds(8, 80))
def test_speed_takes_the_fewest_turns_among_the_ways_with_the_best_chance(seeds):
    gained = 0
    for seed in seeds:
        game = vault(seed, ending=0.25)
        results = [
            (found[0, 1], found[0, 2] if sure[0] else math.inf)
            for found, sure in (totals(game, own) for own in policies(game, [0]))
        ]
        chance = max(win for win, _ in results)
        turns = min(turns for win, turns in results if win > chance - 1e-12)
        for fractions in False, True:
            odds = po.solve(game, aim="speed", fractions=fractions)
            assert (odds.win[0], odds.length.mean()) == pytest.approx((chance, turns), abs=1e-10), seed
            assert odds.regret < 1e-8
        gained += po.solve(game).length.mean() > turns + 1e-6
    assert gained > len(seeds) / 5


@pytest.mark.parametrize("seeds", seeds(8, 40))
@pytest.mark.parametrize("aim", SIGNS)
def test_of_two_sides_neither_gains_more_than_the_regret_unless_one_can_prevent_the_end(aim, seeds):
    seen = Counter()
    for seed in seeds:
        game = vault(seed, 2, ending=0.5)
        try:
            odds, frame = po.solve(game, aim=aim), po.policy(game, aim=aim).to_frame()
        except po.InputError as error:
            assert "surely ends" in str(error)  # noqa: PT017
            assert not all(totals(game, policy)[1].all() for policy in policies(game, [0, 1]))
            seen["refused"] += 1
            continue
        played = evenly(game)
        for room, best in frame.groupby("room")["best"]:
            played[room] = best.to_numpy() / best.sum()
        for seat in range(2):
            mean, others = odds.score[seat].mean(), [totals(game, own) for own in policies(game, [seat], played)]
            assert mean == pytest.approx(totals(game, played)[0][0, 3 + seat], abs=1e-10)
            assert all(sure[0] for _, sure in others)
            assert max(SIGNS[aim] * (found[0, 3 + seat] - mean) for found, _ in others) <= odds.regret + 1e-12
        seen["proved"] += odds.regret < 1e-8
    assert min(seen["refused"], seen["proved"]) > len(seeds) / 8


def duel(s, turn):
    """What one scores, the other loses."""
    points = turn.choose([1, 2]) * (turn.roll(4) - 2)
    turn.score(points)
    turn.score(-points, 1 - turn.seat)
    if turn.roll(2) == 1:
        turn.finish(turn.seat)


@pytest.mark.parametrize(("aim", "mean"), [("high-score", Fraction(2, 3)), ("low-score", Fraction(1, 3))])
def test_two_opposed_sides_have_one_value(aim, mean):
    odds = po.solve(script(duel, 2), aim=aim)
    assert (odds.score[0].mean(), odds.equilibrium) == (pytest.approx(mean), None)
    assert po.solve(script(duel, 2), aim=aim, fractions=True).score[1].mean() == -mean
    assert po.policy(script(duel, 2), aim=aim).at(seat=1).worth == pytest.approx((0.5 - mean / 2, 1 - mean / 2))


def waiting(wage):
    def play(s, turn):
        if turn.choose(["wait", "leave"]) == "leave":
            turn.score(-4)
            turn.finish(turn.seat)
        else:
            turn.score(wage)

    return play


def test_a_player_does_not_stall_to_put_off_a_loss_of_points():
    assert po.solve(script(waiting(0)), aim="high-score").score[0].mean() == -4


def test_the_errors_name_the_loop():
    def pit(s, turn):
        turn.score(1)
        s.fallen = s.fallen or turn.roll(turn.choose([2, 6])) == 1
        if not s.fallen:
            turn.finish(0)

    with pytest.raises(po.InputError, match=r"no way of choosing makes sure.*fallen=True"):
        po.solve(script(pit, fallen=False), aim="low-score")
    with pytest.raises(po.InputError, match=r"has no bound.*here=7"):
        po.solve(script(waiting(1), here=7), aim="high-score")
    with pytest.raises(po.InputError, match=r"one of several best players can keep it going.*here=7"):
        po.solve(script(lambda s, turn: waiting(0)(s, turn) or turn.next(turn.seat), 2, here=7), aim="high-score")


def test_an_option_that_may_not_end_is_the_worst_whatever_lies_behind_it():
    def play(s, turn):
        if s.room == "hall":
            if turn.choose(["leave", "jump"]) == "leave":
                turn.finish(0)
            else:
                s.room = turn.roll(["pit", "mint"])
        elif s.room == "mint":
            waiting(1)(s, turn)

    policy = po.policy(script(play, room="hall"), aim="high-score")
    assert policy.at().shares == {"leave": 0, "jump": -math.inf}
    with pytest.raises(po.InputError, match="has no bound"):
        policy.at({"room": "mint"})


def test_the_aim_is_a_member_an_argument_or_the_users_own():
    game = KeepSome(dice=1, faces=(1, 2))
    assert (po.solve(game).aim, po.solve(game, aim="win").aim) == ("low-score", "win")
    assert any("lowest score" in line for line in po.solve(game).assumptions)
    assert po.solve(script(duel, 2, {"aim": "bullseye"})).aim == "win"
    with pytest.raises(po.InputError, match="Did you mean 'high-score'"):
        po.solve(game, aim="highscore")
    with pytest.raises(po.InputError, match="needs a score"):
        po.solve(SoloPig(goal=5), aim="high-score")
    with pytest.raises(po.InputError, match="one player or team"):
        po.solve(po.load("pig", goal=5), aim="speed")
    with pytest.raises(po.InputError, match="not a script"):
        po.solve(po.HoppToddler(), aim="speed")


def test_the_flag(cli):
    found = cli("odds", "pig", "--set", "goal=10", "--players", 1, "--aim", "speed", "--json").json
    assert (found["aim"], found["length"]["mean"]) == ("speed", pytest.approx(po.solve(SoloPig(goal=10)).length.mean()))


def test_learners_and_rollouts_follow_the_aim():
    def play(s, turn):
        turn.score(turn.choose([0, 4, 8]))
        turn.finish(0)

    assert po.solve(script(play), aim="low-score", strategies=0.5).score[0].mean() == pytest.approx(2)
    for aim, points in ("low-score", 0), ("high-score", 8):
        assert po.simulate(script(play), 5, aim=aim, strategies="rollouts:1").score[0].mean() == points


def test_speed_shows_turns_beside_the_chance_to_win():
    def play(s, turn):
        s.left = s.left or turn.choose([1, 2, 3])
        if s.left == 1:
            turn.finish(*[0] * s.has_waited)
        s.left, s.has_waited = s.left - 1, True

    decision = po.policy(script(play, left=0, has_waited=False), aim="speed").at()
    assert (decision.best, decision.worth, decision.win) == ((2,), (1, 2, 3), (0, 1, 1))


@pytest.mark.slow
def test_published_scores():
    assert po.solve(KeepSome()).score[0].mean() == pytest.approx(6.253978525, abs=1e-9)
    four = KeepSome(dice=4, faces=(1, 2, 3, 4, 5, 6), aim="high-score")
    assert po.solve(four, fractions=True).score[0].mean() == Fraction(989065, 52488)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "turns"),
    [(SoloPig(), 12.5452323519), (FiveAlike(), 191283 / 17248), (AllAlike(), 15.2943990755), (Sixes(), 21.4298244533)],
)
def test_published_lengths(game, turns):
    odds = po.solve(game)
    assert odds.length.mean() == pytest.approx(turns, abs=1e-10)
    assert odds.regret < 1e-9


@pytest.mark.slow
def test_five_alike_in_fractions():
    assert po.solve(FiveAlike(), fractions=True).length.mean() == Fraction(191283, 17248)


@pytest.mark.slow
def test_one_upper_box_scores_each_die_that_shows_it_within_three_rolls():
    score, hit = po.solve(UpperBoxes(boxes=1)).score[0], 1 - (5 / 6) ** 3
    assert score.pmf(range(6)) == pytest.approx([math.comb(5, k) * hit**k * (1 - hit) ** (5 - k) for k in range(6)])
