"""Seats that choose at the same time, in an otherwise open game."""

import itertools
import math
import random
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pytest
from secret_games import RockPaperScissors
from twins import assert_same_games, assert_same_graph, both_ways

import playodds as po
from playodds.engines.graph.policy_table import choice_key
from playodds.engines.script_engine import ScriptEngine
from playodds.engines.solve.matrix_games import guarantees, mixes
from playodds.support.budget import Budget

AGAIN, NOBODY, BOTH = "again", "nobody", "both"
PAIRS = po.Teams({"Red": [0, 2], "Blue": [1, 3]})


@dataclass(frozen=True)
class Table:
    """Each seat picks an index, and the cell has the winner, AGAIN, NOBODY, BOTH, or equally likely ones of those."""

    cells: tuple
    players: int = 2
    teams: po.Teams | None = None

    def setup(self):
        return po.State()

    def play(self, s, turn):
        offers, cell = {}, self.cells
        for seat in range(self.players):
            offers[seat], cell = range(len(cell)), cell[0]
        cell = self.cells
        for pick in turn.choose_together(offers):
            cell = cell[pick]
        result = turn.roll(cell) if isinstance(cell, list) else cell
        if result == NOBODY:
            turn.finish()
        elif result == BOTH:
            turn.finish(0, 1)
        elif result != AGAIN:
            turn.finish(result)


def table_of(rule, *sizes, **keys):
    def cells(picks):
        return rule(*picks) if len(picks) == len(sizes) else tuple(cells((*picks, n)) for n in range(sizes[len(picks)]))

    return Table(cells(()), len(sizes), **keys)


@dataclass(frozen=True)
class Points:
    """One move, for which each seat has a matrix of points."""

    points: tuple
    players = 2
    aim = "high-score"

    def setup(self):
        return po.State()

    def play(self, s, turn):
        row, column = turn.choose_together({0: range(len(self.points[0])), 1: range(len(self.points[0][0]))})
        for seat in range(2):
            turn.score(self.points[seat][row][column], seat)
        turn.finish(0, 1)


def opposed(matrix):
    return Points((matrix, [[-points for points in row] for row in matrix]))


def profile_of(game, strategies=None):
    return ScriptEngine(game, Budget(), strategies).solution.profile


def first_mix(game, seat, size, strategies=None):
    """And what each option is worth."""
    profile = profile_of(game, strategies)
    options = profile.table.first_of(choice_key(profile.choices.graph.positions[0].tolist(), (), seat, 1)) + np.arange(
        size
    )
    return profile.table.chances[options].tolist(), profile.worth(seat, options).tolist()


def near(expected):
    return pytest.approx(expected, abs=1e-9)


def test_a_draw_is_played_again():
    odds = po.solve(RockPaperScissors(), fractions=True)
    assert (odds.share, odds.length.mean()) == ((Fraction(1, 2),) * 2, Fraction(3, 2))
    assert (odds.regret, odds.equilibrium, odds.notes) == (0, None, ())


@pytest.mark.parametrize(
    ("head_start", "share"), [pytest.param((0, 0), 0.5, marks=pytest.mark.slow), ((0, 3), 0.4288714983)]
)
def test_the_staircase(head_start, share):
    odds = po.solve(po.load("staircase", head_start=head_start))
    assert odds.share[0] == pytest.approx(share, abs=1e-10)
    assert odds.regret < 1e-9
    assert odds.equilibrium is None


def test_two_finger_morra():
    game = opposed([[-2, 3], [3, -4]])
    assert po.solve(game, fractions=True).score[0].mean() == Fraction(1, 12)
    for seat, worth in enumerate([1 / 12, -1 / 12]):
        assert first_mix(game, seat, 2) == (near([7 / 12, 5 / 12]), near([worth] * 2))


def test_an_option_is_valued_against_the_mix():
    game = opposed([[1, -1], [-1, 1], [3, -5]])
    assert first_mix(game, 0, 3) == (near([1 / 2, 1 / 2, 0]), near([0, 0, -1]))


def test_an_irrational_value_has_no_fraction():
    game = Table((([AGAIN, 0], 1), (1, 0)))
    # v = a / (1 + a), where a = (1 + v) / 2 is the first cell.
    assert po.solve(game).share[0] == near(2**0.5 - 1)
    with pytest.raises(po.InputError, match="no simple fractions"):
        po.solve(game, fractions=True)


@pytest.mark.parametrize("exactly", [False, True])
@pytest.mark.parametrize("best", [0, 1])
@pytest.mark.parametrize(("other", "share"), [("random", 2 / 3), (0.5, 7 / 12), ("last", 1)])
def test_one_best_seat_does_not_see_the_other_pick(best, other, share, exactly):
    """Matching pennies, in which the other seat has two ways to show tails."""
    rule = (
        (lambda own, theirs: int(own != min(theirs, 1)))
        if best == 0
        else lambda theirs, own: int(own == min(theirs, 1))
    )
    strategies = [(lambda s, turn, options: options[-1]) if other == "last" else other] * 2
    strategies[best] = "best"
    odds = po.solve(table_of(rule, 2 + best, 3 - best), strategies=strategies, fractions=exactly)
    assert odds.share[best] == near(share)


def test_one_best_seat_at_a_table_of_three():
    odd_one_out = table_of(lambda *picks: next((s for s in range(3) if picks.count(picks[s]) == 1), AGAIN), 2, 2, 2)
    assert po.solve(odd_one_out, strategies=["random", "random", "best"]).share == near([1 / 3] * 3)
    with pytest.raises(po.TooLarge, match="two sides at most"):
        po.solve(odd_one_out)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([[1, -1], [1, -1], [-1, 1]], [1 / 4, 1 / 4, 1 / 2]),
        ([[1, -1], [-1, 1], [0, 0]], [1 / 3] * 3),
        ([[2, 2], [2, 2], [1, 5]], [1 / 2, 1 / 2, 0]),
        ([[0, 0], [0, 0], [0, 0]], [1 / 3] * 3),
    ],
)
def test_equal_options_are_taken_evenly_from_either_seat(rows, expected):
    first = first_mix(opposed(rows), 0, 3)[0]
    assert first == near(expected)
    assert first_mix(opposed((-np.array(rows).T).tolist()), 1, 3)[0] == near(first)


@pytest.mark.parametrize("others", ["random", "best"])
@pytest.mark.parametrize("aim", ["win", "speed"])
def test_partners_agree_on_a_plan(others, aim):
    """Either number wins if both take it, and even chances would lose half the time."""
    game = table_of(lambda a, b, c, d: int(a != c), 2, 2, 2, 1, teams=PAIRS)
    if (others, aim) == ("best", "speed"):
        with pytest.raises(po.InputError, match="for one player or team"):
            po.solve(game, aim=aim)
        return
    strategies = ["best", others] * 2
    assert po.solve(game, strategies=strategies, aim=aim).share[0] == 1
    assert first_mix(game, 0, 2, strategies) == first_mix(game, 2, 2, strategies) == ([1, 0], [1, 0])


def test_partners_have_no_secret_coin():
    assert po.solve(table_of(lambda *picks: sum(picks) % 2, 2, 2, 2, 2, teams=PAIRS)).share == near([0.5, 0.5])
    with pytest.raises(po.TooLarge, match="secret coin"):
        po.solve(table_of(lambda a, b, c, d: int(not a == b == c), 2, 2, 2, 1, teams=PAIRS))


@pytest.mark.parametrize(("cell", "share"), [([0, 1, 1, 1], 1 / 4), ([0, 0, 0, 1], 3 / 4)])
@pytest.mark.parametrize("waits", [0, 1])
def test_waiting_for_ever_is_worth_nothing(cell, share, waits):
    odds = po.solve(table_of(lambda *picks: AGAIN if picks[waits] else cell, 2, 2))
    assert (odds.share[0], odds.unfinished, odds.equilibrium) == (near(share), 0, True)


def test_a_stand_off_favours_nobody():
    """Whoever moves first has a quarter, or nothing."""

    def waiting(first):
        return Table(((AGAIN, [1 - winner for winner in first]), (first, [0, 1])))

    with pytest.raises(po.TooLarge, match="stand-off"):
        po.solve(waiting([0, 1, 1, 1]))
    odds = po.solve(waiting([1]))
    assert (odds.unfinished, odds.equilibrium) == (1, True)


def test_a_score_needs_an_end():
    @dataclass(frozen=True)
    class Waiting(Points):
        def play(self, s, turn):
            if turn.choose_together([0, 1])[1]:
                turn.score(1)
                turn.finish(0)

    with pytest.raises(po.InputError, match="keep it going for ever"):
        po.solve(Waiting(()))


def test_a_draw_is_played_again_for_points():
    @dataclass(frozen=True)
    class ForPoints(Points):
        def play(self, s, turn):
            signs = turn.choose_together([0, 1, 2])
            if signs[0] != signs[1]:
                winner = int((signs[1] - signs[0]) % 3 == 1)
                for seat in range(2):
                    turn.score(self.points[signs[winner]] * (1 if seat == winner else -1), seat)
                turn.finish(winner)

    # Each sign is shown in proportion to the points at stake between the other two.
    assert first_mix(ForPoints((3, 6, 6)), 1, 3) == (near([2 / 5, 1 / 5, 2 / 5]), near([0, 0, 0]))


def test_the_chance_to_lose_is_against_the_mix_too():
    @dataclass(frozen=True)
    class Pennies(Table):
        def play(self, s, turn):
            turn.lose(sum(turn.choose_together([0, 1])) % 2)

    profile = profile_of(Pennies(()))
    assert profile.chances_to_lose(profile.choices.owners, np.arange(6)).tolist() == [0.5] * 6


def test_scores_that_are_not_opposed():
    prisoners = po.solve(Points(([[3, 0], [5, 1]], [[3, 5], [0, 1]])))
    assert ([score.mean() for score in prisoners.score], prisoners.equilibrium) == ([1, 1], True)
    inspection = Points(([[9, 0], [0, 1]], [[0, 1], [1, 0]]))
    with pytest.raises(po.TooLarge, match="not always what the other loses"):
        po.solve(inspection)
    played = po.simulate(inspection, games=20, seed=1)
    assert played.strategies == ("random", "random")
    assert "not always what the other loses" in played.refusal


def test_a_tie_is_half_a_win_and_a_loss_for_all_is_not():
    assert po.solve(Table(((0, BOTH), (1, 0))), fractions=True).share[0] == Fraction(2, 3)
    with pytest.raises(po.TooLarge, match="meant as a draw"):
        po.solve(Table(((0, NOBODY), (1, 0))))


@pytest.mark.parametrize("rounds", [4, pytest.param(1000, marks=pytest.mark.slow)])
def test_the_big_match(rounds):
    """The first seat may stop and bet on the other's coin. Otherwise one round in so many is the last, and counts."""
    waits = [AGAIN] * (rounds - 1)
    game = Table((([*waits, 0], [*waits, 1]), (1, 0)))
    odds = po.solve(game)
    assert (odds.share[0], odds.regret, odds.equilibrium) == (near(0.5), near(0), None)
    assert first_mix(game, 0, 2)[0][1] == near(1 / (rounds + 1))
    assert first_mix(game, 1, 2)[0] == near([0.5, 0.5])


@pytest.mark.slow
def test_hide_or_run_has_no_best_mix():
    """The runner can come as near to a sure win as it likes, by running ever more seldom."""
    odds = po.solve(Table(((AGAIN, 0), (0, 1))))
    assert odds.equilibrium is False
    assert 1e-9 < 1 - odds.share[0] < 1e-4
    assert odds.regret < 1e-3


@dataclass(frozen=True)
class Rooms:
    """In each room a die picks a table. Its cells give points, and equally likely rooms or winners (-1 and -2)."""

    rooms: tuple
    players: int = 2

    def setup(self):
        return po.State(room=0)

    def play(self, s, turn):
        tables = self.rooms[s.room]
        first, cells = tables[turn.roll(len(tables)) - 1]
        rows, columns = range(len(cells)), range(len(cells[0]))
        if first == 0:
            row, column = turn.choose_together({0: rows, 1: columns})
        elif first == 1:
            column, row = turn.choose_together({1: columns, 0: rows})
        else:
            row = turn.choose(rows, seat=0)
            column = turn.choose(columns, seat=1)
        points, faces = cells[row][column]
        turn.score(points, 0)
        turn.score(-points, 1)
        room = turn.roll(faces)
        turn.next(0)
        if room < 0:
            turn.finish(-1 - room)
        else:
            s.room = room


def random_rooms(seed):
    dice = random.Random(seed)
    count = dice.randint(1, 4)

    def table():
        rows, columns = dice.randint(1, 4), dice.randint(1, 4)
        cell = lambda: (dice.randint(-2, 2), (dice.choice([-1, -2]), dice.randrange(-2, count)))  # noqa: E731
        return dice.choice([0, 0, 1, 1, 2]), tuple(tuple(cell() for _ in range(columns)) for _ in range(rows))

    return Rooms(tuple(tuple(table() for _ in range(dice.randint(1, 2))) for _ in range(count)))


def swept(game, aim, value_of):
    """The first seat's gain in each room, where `value_of(room, die, first, matrix)` is that of a table."""
    gains = np.zeros(len(game.rooms) + 2)
    gains[-1] = aim == "win"
    for _ in range(45):  # every move ends the game with a chance of at least a half
        gains[:-2] = [np.mean([*values_in(game, aim, gains, room, value_of)]) for room in range(len(game.rooms))]
    return gains


def values_in(game, aim, gains, room, value_of):
    for die, (first, cells) in enumerate(game.rooms[room]):
        matrix = [
            [(aim != "win") * points + sum(gains[f] for f in faces) / 2 for points, faces in row] for row in cells
        ]
        yield value_of(room, die, first, np.array(matrix))


def by_linprog(room, die, first, matrix):
    from scipy.optimize import linprog

    if first == 2:
        return matrix.min(axis=1).max()
    moved = matrix - matrix.min() + 1
    return matrix.min() - 1 - 1 / linprog(-np.ones(moved.shape[1]), moved, np.ones(len(moved))).fun


def check_against_independent_solution(seed, aim):
    game = random_rooms(seed)
    solution = ScriptEngine(game, Budget(), aim=aim).solution
    odds, table = solution.odds(), solution.profile.table

    def mix(room, trail, seat, together, size):
        found = table.chances_at(choice_key((room, 0), trail, seat, together), size) if size > 1 else None
        return np.array(found or [1 / size] * size)  # which a room that no game reaches needs too

    def first_replies(room, die, first, matrix):
        rows, columns = matrix.shape
        trails = [(die, row) if first == 2 and rows > 1 else (die,) for row in range(rows)]
        return max(matrix[row] @ mix(room, trails[row], 1, first < 2, columns) for row in range(rows))

    def second_replies(room, die, first, matrix):
        own = mix(room, (die,), 0, first < 2, len(matrix))
        return own @ matrix.min(axis=1) if first == 2 else (own @ matrix).min()

    gain, most = odds.share[0] if aim == "win" else odds.score[0].mean(), swept(game, aim, first_replies)
    assert (odds.equilibrium, odds.regret) == (None, near(0))
    assert most[0] - odds.regret - 1e-12 <= gain <= swept(game, aim, second_replies)[0] + odds.regret + 1e-12
    assert np.mean([*values_in(game, aim, most, 0, by_linprog)]) == pytest.approx(gain, abs=1e-7)

    def against_random(room, die, first, matrix):
        return matrix.min(axis=1).mean() if first == 2 else matrix.mean(axis=0).min()

    odds = po.solve(game, strategies=["random", "best"], aim=aim)
    assert (odds.share[0] if aim == "win" else odds.score[0].mean()) == near(swept(game, aim, against_random)[0])


@pytest.mark.parametrize("aim", ["win", "high-score"])
@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 40))])
def test_random_games(seed, aim):
    check_against_independent_solution(seed, aim)


@dataclass(frozen=True)
class Maze:
    """A room has each asked seat's number of options, and for all picks equally likely rooms or winners (-1 - seat)."""

    rooms: tuple
    players: int
    teams: po.Teams | None
    moves_in_a_call: int = 1

    def setup(self):
        return po.State(room=0)

    def play(self, s, turn):
        turn.next(0)
        for _ in range(self.moves_in_a_call):
            sizes, cells = self.rooms[s.room]
            room = turn.roll(cells[tuple(turn.choose_together({seat: range(n) for seat, n in sizes.items()}))])
            if room < 0:
                return turn.finish(-1 - room)
            s.room = room


def random_maze(seed):
    """Most have loops that the seats can keep to."""
    dice = random.Random(seed)
    players, count, rooms = dice.choice([2, 2, 3, 4]), dice.randint(1, 3), []
    for _ in range(count):
        seats = dice.sample(range(players), dice.choice([players, 2]))
        sizes = {seat: dice.choice([1, 2, 2, 2 + (players < 4)]) for seat in seats}
        picks = itertools.product(*map(range, sizes.values()))
        rooms.append((sizes, {each: dice.choices(range(-players, count), k=dice.randint(1, 2)) for each in picks}))
    strategies = ["best", *dice.choices(["best", "random", 0.5], [4, 1, 1], k=players - 1)]
    return Maze(tuple(rooms), players, PAIRS if players == 4 else None), dice.sample(strategies, players)


def shares_in(maze, chances):
    """By side, from each seat's `chances[room, seat]`."""
    sides, count = len(maze.teams or range(maze.players)), len(maze.rooms)
    steps = np.eye(count + maze.players)
    steps[:count] = 0
    for room, (sizes, cells) in enumerate(maze.rooms):
        for picks, faces in cells.items():
            chance = math.prod(chances[room, seat][pick] for seat, pick in zip(sizes, picks, strict=True))
            np.add.at(steps[room], faces, chance / len(faces))
    return np.linalg.matrix_power(steps, 2**26)[0, : count - 1 : -1].reshape(-1, sides).sum(axis=0)


@pytest.mark.slow
def test_no_pure_reply_gains_more_than_the_regret():
    solved = 0
    for maze, strategies in map(random_maze, range(150)):
        try:
            solution = ScriptEngine(maze, Budget(), strategies).solution
            odds, table = solution.odds(), solution.profile.table
        except po.TooLarge:
            continue
        solved += 1
        chances = {
            (room, seat): table.chances_at(choice_key((room, 0), (), seat, 1), size) or [1 / size] * size
            for room, (sizes, _) in enumerate(maze.rooms)
            for seat, size in sizes.items()
        }
        assert shares_in(maze, chances) == pytest.approx(odds.share, abs=1e-6)
        for side, share in enumerate(odds.share):
            own = [key for key in chances if key[1] % len(odds.share) == side and strategies[key[1]] == "best"]
            for reply in itertools.product(*(np.eye(len(chances[key])) for key in own)):
                gain = shares_in(maze, chances | dict(zip(own, reply, strict=True)))[side]
                assert gain <= share + odds.regret + 1e-6
        if maze.players == 2 and odds.equilibrium is None and 0.5 not in strategies:
            side = strategies.index("best")
            twice = po.solve(replace(maze, moves_in_a_call=2), strategies=strategies)
            assert twice.share[side] == near(odds.share[side])
    assert solved >= 100


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "columns"), list(itertools.product([2, 5, 13], [3, 13])))
def test_matrices_with_ties_and_near_ties(rows, columns):
    dice = np.random.default_rng(rows * columns)
    shape = 300, rows, columns
    games = dice.integers(0, 3, shape) / 2 + dice.random(shape) * dice.choice([0, 1e-13, 1e-9, 1e-6, 1], (300, 1, 1))
    first, second = mixes(games, 1e-12)
    assert np.allclose([first.sum(axis=1), second.sum(axis=1)], 1, 0, 1e-14)
    assert min(first.min(), second.min()) >= 0
    assert -(guarantees(games, first) + guarantees(-games.transpose(0, 2, 1), second)).min() < 1e-10


@pytest.mark.slow
def test_simulation_agrees():
    game = po.load("staircase", stairs=9, head_start=(0, 3))
    exact, played = po.solve(game), po.simulate(game, games=3000, seed=1)
    assert played.share[0] == pytest.approx(exact.share[0], abs=0.03)
    assert played.length.mean() == pytest.approx(exact.length.mean(), rel=0.03)


@dataclass(frozen=True)
class Bids:
    """Luck and choices before and after, twice together in a call, and a seat with a single option."""

    players: int = 3

    def setup(self):
        return po.State(pot=0)

    def play(self, s, turn):
        die = turn.roll(2)
        last, first, second = turn.choose_together({2: range(die), 0: [0, 1], 1: [0, 1, 2]})
        extra = turn.choose([0, 1], seat=1)
        again = turn.choose_together({1: [0, 1], 0: [0, 1]})
        s.pot += (last + first + second + extra * turn.roll(2) + again[0] * again[1]) % 3
        if s.pot >= 3:
            turn.finish((s.pot + again[0] + again[1]) % 2)

    def changeable(self, s, turn, options):
        return options[0] if turn.roll(3) == 1 else options[-1]


@pytest.mark.slow
def test_compiled_explorer_finds_the_same_graph():
    game, two = Bids(), ["best", "best", "random"]
    for strategies in None, two, [0.5, "random", "best"], ["changeable", "best", 0.5]:
        assert_same_graph(game, strategies)
    assert_same_games(game, two, policy=profile_of(game, two).table)
    in_python, compiled = both_ways(lambda: po.solve(game, strategies=two).share)
    assert compiled == near(in_python)


@pytest.mark.slow
def test_a_long_staircase():
    odds = po.solve(po.load("staircase", stairs=450))
    assert (odds.share[0], odds.regret, odds.equilibrium) == (near(0.5), near(0), None)
