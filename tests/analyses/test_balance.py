from dataclasses import dataclass, replace
from itertools import product

import pytest
from helpers import SHORT_TRACK, FirstSix

import playodds as po
from playodds.analyses import balancing

UNEVEN = [{"landings": {"+2": 3, "off": 1, "white": 1}}, {"landings": {"+1": 1, "off": 3, "move": 1, "purple": 1}}]
TINY = {"steps": 3, "colours": [2, 2], "set_size": 2}


def by_trying_every_start(game, last):
    gaps, before = {}, po.solve(game)
    for start in product(range(last + 1), repeat=game.players):
        if min(start) == 0 and len(set(start)) == len(start) - start.count(0) + 1:
            odds = po.solve(game.replace(start=start))
            if not odds.unfinished and (before.unfinished or odds.tie <= before.tie + 0.1):
                gaps[start] = odds.gap
    return min(gaps, key=lambda start: (round(gaps[start], 9), sum(start))), min(gaps.values())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "last"),
    [
        (po.HoppToddler(start=[2, 0]), 6),
        (po.HoppToddler(players=3, toys=4, held=[1, 0, 0]), 4),
        (po.HoppToddler(pip_die=[1]), 6),
        (po.HoppOlder(**TINY, picks="best"), 3),
        (po.HoppOlder(**TINY, players=3, swaps=["random", "leader", "leader"]), 3),
        (po.HoppOlder(**TINY, players=3, swaps=["leader", "best", "leader"], picks=["blind", "best", "blind"]), 3),
        (po.HeliHopper(track=SHORT_TRACK, pilots=UNEVEN), 6),
        (po.HeliHopper(track=SHORT_TRACK, pilots=[*UNEVEN, {}]), 5),
        (po.HeliHopper(track=[2, 2, 2, 1, 2, 2], landings={"-1": 1, "blank": 1}), 5),
    ],
    ids=type,
)
def test_finds_the_true_optimum(game, last):
    result = po.balance(game, max_start=last)
    start, gap = by_trying_every_start(game, last)
    assert (result.start, result.method) == (start, "exact")
    assert (result.gap_before, result.gap_after) == pytest.approx((po.solve(game).gap, gap), abs=1e-9)


@pytest.mark.slow
def test_a_search_by_simulation_comes_close():
    game = po.HeliHopper(track=[1, *[1, 2, 3, 4] * 5], pilots=[*UNEVEN, {}])
    searched, exact = po.balance(game, memory="1MB", games=30_000), po.balance(game)
    assert searched.method == "simulated"
    assert po.solve(game.replace(start=searched.start)).gap < exact.gap_after + 0.1 < exact.gap_before


def test_refusals():
    with pytest.raises(ValueError, match="never end"):
        po.balance(po.HeliHopper(track=SHORT_TRACK, landings={"off": 1}))
    with pytest.raises(ValueError, match="no key head_start"):
        po.balance(FirstSix())
    with pytest.raises(po.TooLarge):
        po.balance(po.HeliHopper(players=6), exact=True)


@dataclass
class Dash:
    """A `turn` game. A piece on the square `trap` begins again."""

    players: int = 2
    goal: int = 12
    trap: int = -1
    head_start: tuple = ()

    def start(self):
        return 0, self.head_start or (0,) * self.players

    def turn(self, state):
        seat, places = state
        square = range(self.goal)[places[seat]]  # as a board would, it fails beyond its end
        for pips in (1, 2, 3) if seat == 0 else (0, 1, 3):
            place = 0 if square == self.trap else square + pips
            moved = (*places[:seat], place, *places[seat + 1 :])
            yield 1, po.Finished(seat) if place >= self.goal else ((seat + 1) % self.players, moved)


def by_trying_every_head_start(game, last, **how):
    starts = [start for start in product(range(last + 1), repeat=game.players) if min(start) == 0]
    return min(starts, key=lambda own: (round(po.solve(replace(game, head_start=own), **how).gap, 9), sum(own)))


@pytest.mark.parametrize(("game", "last"), [(Dash(), 11), (Dash(trap=4), 11), (Dash(players=3, goal=6), 5)], ids=str)
def test_a_head_start_in_a_small_game_is_the_true_optimum(game, last):
    result = po.balance(game, max_start=last)
    assert (result.start, result.complete_up_to) == (by_trying_every_head_start(game, last), last)
    assert result.share_after == pytest.approx(po.solve(replace(game, head_start=result.start)).share)


def test_starts_beyond_the_board_are_passed_over():
    assert po.balance(Dash(goal=5), max_start=30).start == by_trying_every_head_start(Dash(goal=5), 4)


@pytest.mark.parametrize(
    ("game", "last", "solves"), [(Dash(goal=30), 29, 9), (Dash(players=3, goal=9), 6, 14)], ids=str
)
def test_a_large_game_takes_few_solves(monkeypatch, game, last, solves):
    monkeypatch.setattr(balancing, "SMALL_GAME_BYTES", 1)
    result = po.balance(game)
    assert (result.start, result.complete_up_to) == (by_trying_every_head_start(game, last), None)
    assert result.tried <= solves
    assert "may be better" in " ".join(str(result).split())


@pytest.mark.slow
def test_a_script_is_balanced_for_the_strategies_given():
    game, strategies = po.load("pig", goal=12, sides=3), ["best", "random"]
    result = po.balance(game, max_start=11, strategies=strategies)
    assert result.start == by_trying_every_head_start(game, 11, strategies=strategies)
    assert list(result.to_frame()["strategy"]) == strategies


@pytest.mark.slow
def test_pig_gives_the_second_player_4_points():
    result = po.balance(po.load("pig"))
    assert (result.start, result.method) == ((0, 4), "exact")
    assert result.tried <= 6


def test_a_game_beyond_the_budget_is_searched_by_simulation():
    game = Dash(goal=30, head_start=(2, 0))
    result = po.balance(game, memory="0.05MB", games=1500)
    assert (result.method, result.games, result.start_before) == ("simulated", 1500, (2, 0))
    assert po.solve(replace(game, head_start=result.start)).gap < 0.15


def test_a_head_start_that_is_no_list_by_seat_is_refused():
    @dataclass
    class Single(FirstSix):
        head_start: int = 0

    with pytest.raises(ValueError, match="a whole number for each seat"):
        po.balance(Single())
    with pytest.raises(ValueError, match="no gap"):
        po.balance(po.load("orchard"))


def test_the_plot_shows_the_curve_of_the_seat_that_moves():
    result = po.balance(Dash())
    line = result.plot().lines[1]
    assert dict(zip(line.get_xdata(), line.get_ydata(), strict=True))[result.start[1]] == result.share_after[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        (po.HoppToddler, {"players": 3, "toys": 3, "steps": 3}),
        (po.HoppOlder, TINY),
        (po.HeliHopper, {"track": SHORT_TRACK, "pilots": UNEVEN, "start": [1, 0]}),
        (po.HeliHopper, {"fields": [1, 2, 3], "flights": UNEVEN, "first": 2}),
    ],
)
def test_an_empty_subclass_gets_the_same_head_start(kind, keys):
    ours, theirs = (po.balance(own(**keys), resamples=40) for own in (kind, type("Mine", (kind,), {})))
    assert (theirs.start, theirs.start_interval, theirs.unit) == (ours.start, ours.start_interval, ours.unit)
    assert theirs.share_before + theirs.share_after == pytest.approx(ours.share_before + ours.share_after)
    assert (theirs.to_dict()["game"], str(theirs).startswith("Mine (a variant of")) == ("Mine", True)
