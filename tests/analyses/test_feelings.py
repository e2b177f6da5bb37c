from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import pytest
from helpers import SHORT_TRACK, FirstSix

import playodds as po
from playodds.present.feelings import measures


def assert_within_noise(exact, played):
    values = {own.label: own.value for own in measures(exact)}
    for label, seen, _, (low, high) in measures(played):
        assert abs(values[label] - seen) <= 1.3 * (high - low), label


def test_a_game_that_can_be_followed_by_hand():
    # Every roll slides, so the toys go 1, 2, 1: from 0:1 to 1:1, 1:2 and 2:2.
    level = po.feelings(po.HoppToddler(toys=3, pip_die=[7], held=[0, 1]))
    assert (level.margin, level.lead_changes, level.comeback, level.no_toy, level.knock_offs) == (
        {0: 1},
        0,
        0,
        0,
        (0, 0),
    )
    # Seat 1 knocks seat 2 off the top step, and slides in its next turn.
    lone = po.feelings(po.HoppToddler(toys=1, steps=2, pip_die=[1], start=[1, 2]))
    assert (lone.margin, lone.no_toy, lone.knock_offs) == ({1: 1}, 1, (0, 1))
    # Seat 2 leads from past half way and never moves; seat 1 goes 0, 4, and past the goal.
    pilots = [{"landings": {"black": 1}}, {"landings": {"off": 1}}]
    race = po.feelings(po.HeliHopper(track=SHORT_TRACK, start=[0, 5], pilots=pilots))
    assert (race.margin, race.lead_changes, race.comeback) == ({2: 1}, 1, 1)


@pytest.mark.parametrize(
    "game",
    [
        po.HoppToddler(players=3, held=[0, 1, 0]),
        po.HoppToddler(players=4, toys=6, occupied="skip"),
        po.HoppOlder(picks=["blind", "best"]),
        po.HoppOlder(players=3, toys=12, set_size=3, picks="blocker", swaps=["best", "leader", "random"]),
        po.HeliHopper(),
        po.HeliHopper(players=3, track=SHORT_TRACK, start=[0, 0, 2]),
    ],
    ids=type,
)
def test_the_simulation_agrees(game):
    exact, played = po.feelings(game), po.feelings(game, simulate=True, games=300_000)
    assert (exact.method, played.method) == ("exact", "simulated")
    assert_within_noise(exact, played)
    assert sum(exact.margin.values()) == pytest.approx(1)
    assert {margin: played.margin.get(margin, 0) for margin in exact.margin} == pytest.approx(exact.margin, abs=0.005)


def test_beyond_the_budget_they_are_simulated():
    assert po.feelings(po.HeliHopper(players=6), games=1000).to_dict()["method"] == "simulated"
    with pytest.raises(po.TooLarge):
        po.feelings(po.HeliHopper(players=6), exact=True)


FACES, GOAL = (1, 1, 2, 4), 8


@dataclass
class Race:
    players = 2

    def setup(self):
        return po.State(at=[0, 0])

    def play(self, s, turn):
        s.at[turn.seat] += turn.roll(FACES)
        if s.at[turn.seat] >= GOAL:
            turn.finish(turn.seat)

    def scores(self, s):
        return s.at


class RaceInTurns:
    players = 2

    def start(self):
        return (0, 0), 0

    def turn(self, state):
        for face in FACES:
            at = moved(*state, face)
            yield 1, po.Finished(state[1], scores=at) if max(at) >= GOAL else (at, 1 - state[1])

    def scores(self, state):
        return state[0]


def moved(at, seat, face):
    return tuple(place + face * (other == seat) for other, place in enumerate(at))


@cache
def first_wins(at, seat):
    if max(at) >= GOAL:
        return float(at[0] >= GOAL)
    return sum(first_wins(moved(at, seat, face), 1 - seat) for face in FACES) / len(FACES)


def every_race(path=((0, 0),), chance=1.0):
    if max(path[-1]) >= GOAL:
        yield chance, path
        return
    for face in set(FACES):
        after = moved(path[-1], (len(path) - 1) % 2, face)
        yield from every_race((*path, after), chance * FACES.count(face) / len(FACES))


@pytest.mark.parametrize("game", [Race(), RaceInTurns()], ids=type)
def test_a_users_game_against_every_way_that_it_can_go(game):
    felt = po.feelings(game)
    hopeless, margin, changes, comeback, decided = [0, 0], defaultdict(float), 0, 0, 0
    for chance, path in every_race():
        winner = len(path) % 2
        for turn, at in enumerate(path[:-1]):
            shares = first_wins(at, turn % 2), 1 - first_wins(at, turn % 2)
            hopeless[turn % 2] += chance * (shares[turn % 2] < 0.05)
            decided += chance * (max(shares) >= 0.9)
        margin[abs(path[-1][0] - path[-1][1])] += chance
        leaders = [first > second for first, second in path if first != second]
        changes += chance * sum(before != after for before, after in pairwise(leaders))
        half = next(at for at in path if max(at) >= felt.half_time)
        comeback += chance * (half[winner] < max(half))
    assert min(hopeless) > 0
    assert felt.hopeless_turns == pytest.approx(hopeless)
    assert felt.margin == pytest.approx(margin)
    assert (felt.lead_changes, felt.comeback, felt.decided_turns) == pytest.approx((changes, comeback, decided))
    assert felt.open_turns + felt.decided_turns == pytest.approx(po.solve(game).length.mean())
    assert_within_noise(felt, po.feelings(game, simulate=True, games=2000))


def test_sample_games_swing_from_the_odds_to_a_winner():
    swings = po.feelings(Race()).swings
    assert len(swings) > 1
    for shares in swings:
        assert shares[0, 0] == pytest.approx(first_wins((0, 0), 0))
        assert sorted(shares[-1]) == [0, 1]


def test_without_scores_there_are_hopes_alone():
    felt = po.feelings(FirstSix())
    assert (felt.hopeless_turns, felt.lead_changes, felt.open_turns) == ((0, 0), None, pytest.approx(6))
    with pytest.raises(po.InputError, match="no scores"):
        po.feelings(FirstSix(), simulate=True)


def test_a_team_is_hopeless_together():
    felt = po.feelings(po.load("orchard", players=2, fruit=4, raven=1, basket=1))
    assert felt.hopeless_turns[0] > 0
    assert "seat" not in repr(felt).lower()
