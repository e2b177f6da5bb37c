"""Events place by place, against whole turns listed by brute force, and against closed forms."""

import copy
import math
import pickle
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest
from small_scripts import Doors, script

import playodds as po
from playodds.present import events as present


class Unrolled(Exception):
    pass


class Listed:
    """A `turn` with given dice. Choices are random."""

    def __init__(self, seat, dice):
        self.seat, self.dice, self.counted = seat, list(dice), Counter()
        self.winners, self.goes_on = None, True

    def roll(self, sides):
        if not self.dice:
            raise Unrolled(sides)
        return self.dice.pop(0)

    def choose(self, options):
        return options[self.roll(len(options)) - 1]

    def count(self, name, amount=1, at=None):
        if amount:
            self.counted[name, at] += amount

    def again(self):
        self.goes_on = True

    def finish(self, *seats):
        self.winners = seats


def whole_turns(game, state, seat, dice=(), chance=1.0):
    turn, after = Listed(seat, dice), copy.deepcopy(state)
    try:
        while turn.goes_on and turn.winners is None:
            turn.goes_on = False
            game.play(after, turn)
        yield chance, after, turn
    except Unrolled as unrolled:
        (sides,) = unrolled.args
        for face in range(1, 1 + sides * (chance > 1e-13)):
            yield from whole_turns(game, state, seat, (*dice, face), chance / sides)


def by_brute_force(game, sides):
    """For each event and place: its mean, that per turn, its chance and its swing. `sides` is by seat."""
    states, numbers, ways = [(game.setup(), 0)], {(repr(game.setup()), 0): 0}, []
    for source, (state, seat) in enumerate(states):
        for chance, after, turn in whole_turns(game, state, seat):
            following, target = (seat + 1) % game.players, None
            if turn.winners is None and (target := numbers.setdefault((repr(after), following), len(states))) == len(
                states
            ):
                states.append((after, following))
            won = {sides[winner] for winner in turn.winners or ()}
            shares = np.array([(side in won) / (len(won) or 1) for side in range(game.players)])
            ways.append((source, target, chance, shares, turn.counted, sides[seat]))

    def visits_over(ways):
        steps = np.eye(len(states))
        for source, target, chance, *_ in ways:
            if target is not None:
                steps[source, target] -= chance
        return np.linalg.inv(steps)

    visits = visits_over(ways)
    values = sum(np.outer(visits[:, source], chance * shares) for source, _, chance, shares, *_ in ways)
    found = {}
    for spot in {spot for way in ways for spot in way[4]}:
        before, rows = visits_over([way for way in ways if spot not in way[4]])[0], []
        for source, target, chance, shares, counted, side in ways:
            if spot in counted:
                change = (shares if target is None else values[target])[side] - values[source, side]
                times = visits[0, source] * chance
                rows.append((times * counted[spot], before[source] * chance, times * change, times))
        mean, chance, changes, turns = np.sum(rows, axis=0, dtype=float)
        found[spot] = mean, mean / visits[0].sum(), chance, changes / turns
    return found


def columns_of(found):
    return {
        spot: (found.mean[spot], found.per_turn[spot], found.chance[spot], found.swing[spot]) for spot in found.mean
    }


@dataclass
class Ring:
    """A 3 rolls again without limit, so that a turn may come to one square many times."""

    players: int = 2
    teams: object = None

    def setup(self):
        return po.State(at=0, coins=[0] * self.players)

    def play(self, s, turn):
        pips = turn.roll(3)
        s.at = (s.at + pips) % 2
        turn.count("lands", at=s.at)
        turn.count("toll", Fraction(1, 3) * (2 * s.at - 1), at="bridge")  # which may cancel within a turn
        turn.count("threes", pips == 3)
        if pips == 3:
            return turn.again()
        s.coins[turn.seat] = max(0, s.coins[turn.seat] + (turn.choose([1, 2]) if s.at else -1))
        turn.count("lands", 2.5, at=(s.at, "shop") if pips == 1 else s.at)
        if s.coins[turn.seat] >= 2:
            turn.finish(*([turn.seat] if s.coins[turn.seat] > 2 else [turn.seat, 0]))


@pytest.mark.parametrize(
    ("game", "sides"),
    [(Ring(), [0, 1]), pytest.param(Ring(3, po.Teams({"A": [0, 2], "B": [1]})), [0, 1, 0], marks=pytest.mark.slow)],
)
def test_every_column_is_that_of_whole_turns(game, sides):
    found, expected = po.events(game, strategies="random"), by_brute_force(game, sides)
    assert (found.method, found.chance_method) == ("exact", "exact")
    assert columns_of(found) == {spot: pytest.approx(row, abs=1e-9) for spot, row in expected.items()}
    totals = found.to_frame().groupby("event")["mean"].sum().to_dict()
    assert totals == pytest.approx(po.solve(game, strategies="random").events)


@pytest.mark.slow
def test_a_game_beyond_the_budget_is_simulated_and_has_no_swing():
    exact, played = (po.events(Ring(), strategies="random", games=4000, memory=memory) for memory in (1, 1e-9))
    assert (played.method, played.chance_method, played.swing) == ("simulated", "simulated", {})
    for column in "mean", "per_turn", "chance":
        assert getattr(played, column) == pytest.approx(getattr(exact, column), rel=0.06, abs=0.03)
    assert played.chance["toll", "bridge"] == 1  # though its total is often 0
    assert "The swing is not known" in str(played)
    frame = played.to_frame()
    assert frame["swing"].isna().all()
    assert (frame["mean_low"] <= frame["mean"]).all()


@pytest.mark.slow
def test_only_the_chances_of_a_larger_game_are_simulated_and_only_they_are_marked():
    game = po.load("snakes-and-ladders")
    found = po.events(game, games=2000)
    assert (found.method, found.chance_method) == ("exact", "simulated")
    assert found.mean["ladders", 1] == pytest.approx(1 / 3)  # only by a first roll
    assert found.chance["ladders", 1] == pytest.approx(11 / 36, abs=0.03)
    assert "at least once*" in str(found)
    assert "simulated, 2,000 games" in str(found)
    assert len(str(found).splitlines()) < 50
    assert set(map(tuple, found.to_frame()[["method", "chance_method"]].values)) == {("exact", "simulated")}


def test_a_swing_rests_on_the_strategies_and_on_the_aim():
    def play(s, turn):
        sides = turn.choose([2, 4])
        turn.score(sides)
        turn.count("rolls", at=(pips := turn.roll(sides)))
        turn.lose(0 if pips > 1 else 1)

    game = script(play, 3)  # whoever does not lose has half of first place
    assert po.events(game).swing == pytest.approx({("rolls", 1): 1 / 4, ("rolls", 2): -1 / 4})
    for how in {"aim": "high-score"}, {"strategies": lambda s, turn, options: 4}:
        assert po.events(game, **how).swing["rolls", 1] == pytest.approx(3 / 8)


def test_a_cooperative_table_has_one_share():
    def play(s, turn):
        turn.count("rolls", at=(pips := turn.roll(4)))
        turn.finish(*[turn.seat] * (pips == 1))

    assert po.events(script(play, 2, {"cooperative": True})).swing["rolls", 1] == pytest.approx(3 / 4)


def test_the_luck_of_setup_is_no_part_of_the_first_turn():
    class Dealt:
        players = 2

        def setup(self, turn):
            turn.count("dealt", at=(sides := turn.roll([2, 4])))
            turn.next(1)
            return po.State(sides=sides)

        def play(self, s, turn):
            turn.count("plays", at=s.sides)
            turn.count("hits", hit := turn.roll(s.sides) == 1)
            turn.finish(int(hit))

    found = po.events(Dealt())
    hits = 2 / 3 * 1 / 2 + 1 / 3 * 3 / 4
    assert found.swing == pytest.approx({("plays", 2): 0, ("plays", 4): 0, ("hits", None): hits})
    assert found.mean["dealt", 2] == found.chance["dealt", 2] == found.per_turn["dealt", 2] == 0.5


def walks(s, turn):
    """From the gate into one of two worlds. In the first, square 1 is left half as often as square 0."""
    if not s.world:
        turn.count("gate")
        s.world = turn.roll([1, 1, 1, 2])
    elif s.world == 1:
        s.at = turn.roll([0, 1]) if s.at else 1
        turn.count("lands", at=s.at)
    else:
        s.at = 1 - s.at
        turn.count("lands", at=2)
        if s.at:
            turn.again()


def test_a_game_without_end_has_long_run_rates():
    found = po.events(script(walks, 2, world=0, at=0))
    rates = {("gate", None): 0, ("lands", 0): 3 / 4 / 3, ("lands", 1): 3 / 4 * 2 / 3, ("lands", 2): 2 / 4}
    assert found.per_turn == pytest.approx(rates)
    assert list(found.mean.values()) == [1, math.inf, math.inf, math.inf]
    assert list(found.chance.values()) == pytest.approx([1, 3 / 4, 3 / 4, 1 / 4])
    assert "long-run rate" in str(found)
    assert found.to_dict()["events"][1]["mean"] is None
    played = po.events(script(walks, 2, world=0, at=0), memory=1e-9, games=200, max_turns=50)
    assert played.mean == {}
    assert played.per_turn == pytest.approx(rates, abs=0.12)
    assert "No game ended within 50 turns" in str(played)


def test_a_ring_without_end_is_exact_in_every_column():
    def play(s, turn):
        s.at = (s.at + turn.roll(2)) % 3 or 1  # from square 0 straight on to 1
        turn.count("lands", at=s.at)

    found = po.events(script(play, at=0))
    assert columns_of(found) == {
        ("lands", 1): pytest.approx((math.inf, 2 / 3, 1, 0)),
        ("lands", 2): pytest.approx((math.inf, 1 / 3, 1, 0)),
    }


def test_turns_after_a_game_is_stuck_do_not_count():
    def play(s, turn):
        if not s.stuck:
            turn.count("rolls", at=(pips := turn.roll(3)))
            s.stuck = pips == 1
            if pips == 2:
                turn.finish(0)

    found = po.events(script(play, stuck=False))
    assert columns_of(found)["rolls", 1] == pytest.approx((1 / 2, 1 / 3, 1 / 2, -1 / 2))
    assert found.unfinished == pytest.approx(1 / 2)


def test_a_turn_that_cannot_end_is_refused():
    def play(s, turn):
        turn.count("rolls", at=turn.roll(2))
        turn.again()

    with pytest.raises(po.InputError, match="again"):
        po.events(script(play))


def counting(*places, **members):
    def play(s, turn):
        turn.count("lands", at=places[turn.roll(len(places)) - 1])
        turn.finish(0)

    return script(play, members=members)


def test_equal_places_are_one_and_keep_their_types():
    found = po.events(counting(1, True, 1.0, np.int8(1), [2, "a"], (2.0, "a"), "1", 0.5, None))
    assert found.to_frame()["at"].tolist() == [None, 0.5, 1, "1", (2, "a")]
    assert found.mean["lands", 1] == pytest.approx(4 / 9)


@pytest.mark.parametrize("at", [(1, 2, 3), (1,), {1}, {"a": 1}, math.nan, ((1, 2), 3), (1, None), b"a", object()])
def test_anything_else_is_no_place(at):
    with pytest.raises(po.InputError, match="a number, a string or a pair"):
        po.solve(counting(at))


def test_a_game_that_counts_nothing_says_so():
    found = po.events(Doors())
    assert "counts no events" in str(found)
    assert found.to_frame().columns.tolist() == ["event", "at", "mean", "per_turn", "chance", "swing"]


def test_a_copy_has_the_chances():
    assert pickle.loads(pickle.dumps(po.events(Ring()))).chance["toll", "bridge"] == pytest.approx(1)


def cells_of(ax):
    """The value in the middle of each cell that has one."""
    (cells,) = ax.collections
    middles = (tuple(path.vertices[:4].mean(axis=0).tolist()) for path in cells.get_paths())
    return {middle: value for middle, value in zip(middles, cells.get_array().tolist(), strict=True) if value}


@pytest.mark.parametrize(
    ("places", "layout", "cells"),
    [
        ((0, 12, 12, 12), None, {(0, 0): 0.25, (2, -1): 0.75}),
        (((1, 1), (3, 2)), None, {(0, 0): 0.5, (2, 1): 0.5}),
        (("jail", "$go$"), {"jail": "corner"}, {(0, 0): 0.5, (1, 0): 0.5}),
        (("room 10", "room 2", "room 2", "room 2"), {"door": (0, 0)}, {(0, 0): 0.75, (1, 0): 0.25}),
        ((1, 2, 2, 3), {1: (10, 10), 2: (10, 30), 9: (20, 10)}, {(0, 0): 0.25, (0, 2): 0.5, (0, -1.5): 0.25}),
    ],
)
def test_the_map_is_a_track_a_grid_a_row_or_the_layout(places, layout, cells):
    from matplotlib.figure import Figure

    found = po.events(counting(*places, layout=layout))
    assert cells_of(found.plot(Figure().subplots())) == cells
    is_used = 1 in (layout or {})
    assert ("follows the game's layout" in str(found)) == bool(found.to_dict()["layout"]) == is_used


def test_the_rows_of_a_long_track_begin_at_1():
    from matplotlib.figure import Figure

    cells = cells_of(po.events(counting(*range(2, 23))).plot(Figure().subplots()))
    assert [x for x, y in cells if y == 0] == list(range(1, 10))


def test_the_text_looks_past_the_goal():
    def play(s, turn):
        if s.ahead:
            return turn.finish(turn.roll([0, 0, 0, 1]))
        turn.count("lands", at=(square := turn.roll(["goal", "ladder", "pit", "pit"])))
        s.ahead = square == "ladder"
        if not s.ahead:
            turn.finish(int(square == "pit"))

    text = " ".join(str(po.events(script(play, 2, ahead=False))).split())
    # The first seat starts with 7/16, and has 3/4 after the ladder.
    assert "apart from where the game ends, the mover's chances rise most at ladder (+31." in text
    assert "fall most" not in text


def test_every_event_gets_a_row_and_no_row_comes_twice():
    def play(s, turn):
        turn.count("lands", at=(square := turn.roll(20)))
        if square <= 5:
            turn.count(f"trap {square}", at=square)
        turn.finish(*[1] if square <= 5 else [0])

    found = po.events(script(play, 2))
    labels = {row[0] for row in present.summary(found).rows}
    assert {f"trap {square} at {square}" for square in range(1, 6)} | {"lands at 6"} <= labels
    assert not labels & {f"lands at {square}" for square in range(1, 6)}
    assert present.shows(found, "trap 1") == "“trap 1” is counted only at 1 (on average in a game: 0.05)."


def test_the_text_names_the_places_that_matter():
    def play(s, turn):
        turn.count("lands", at=(square := min(turn.roll(132), 130)))
        turn.finish(*{7: [0], 99: [1]}.get(square, [0, 1]))

    found = po.events(script(play, 2))
    text = " ".join(str(found).split())
    assert "highest at 130 (0.02 a game); the mover's chances rise most at 7 (+50.0 percentage points)" in text
    assert "they fall most at 99 (-50.0)" in text
    assert len(str(found).splitlines()) < 30 < len(found.to_frame()) == 130
    for column, said in {"mean": "highest at 130", "chance": "most likely at 130", "swing": "rise most at 7"}.items():
        title = present.shows(found, "lands", column)
        assert said in title
        assert ("count" in title, "chances" in title) == (column == "mean", column == "swing")
    for wrong in {"event": "land"}, {"column": "means"}:
        with pytest.raises(po.InputError, match=r"lands|per_turn"):
            found.plot(**wrong)


@pytest.mark.slow
def test_the_command_gives_json_csv_and_a_picture(cli, tmp_path):
    command = "events", "snakes-and-ladders", "--players", 1
    rows = cli(*command, "--json").json["events"]
    assert rows[0] == pytest.approx(
        {"event": "ladders", "at": 1, "mean": 1 / 6, "chance": 1 / 6, "swing": 0, "per_turn": 1 / 6 / 39.598365640208}
    )
    assert len(cli(*command, "--csv").out.splitlines()) == 1 + len(rows)
    picture = tmp_path / "map.svg"
    assert "Leitern" in cli(*command, "--lang", "de", "--plot", picture).out
    drawn = picture.read_bytes()
    assert "exists already" in cli(*command, "--plot", picture, "--column", "chance").err
    assert picture.read_bytes() == drawn
    assert "end it in .png" in cli(*command, "--plot", tmp_path / "map.txt").err
