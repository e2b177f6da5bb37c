from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product

import pytest
from first_orchard import FirstOrchard
from helpers import FirstSix
from matplotlib.figure import Figure

import playodds as po
from playodds.analyses.tuning import search


@dataclass
class Duel:
    """Each seat wins its own turn with so many faces in 100, which gives a closed form."""

    first: int = 30
    second: int = 30
    goal: int = 0
    seconds_per_turn: float = 60
    players = 2

    def start(self):
        return 0

    def turn(self, seat):
        faces = self.second if seat else self.first
        return [(faces, po.Finished(seat)), (100 - faces, 1 - seat)]


def gap(first, second):
    return abs(2 * first / (first + (1 - first / 100) * second) - 1)


def test_it_finds_the_best_of_all_combinations():
    firsts, seconds = range(10, 40, 7), range(20, 60, 9)
    result = po.tune(Duel(), first=firsts, second=seconds)
    best = min(product([30, *firsts], [30, *seconds]), key=lambda pair: gap(*pair))
    assert (result.game.first, result.game.second) == best
    assert (result.before.gap, result.after.gap) == pytest.approx((gap(30, 30), gap(*best)))
    assert (result.exhaustive, result.method, len(result.candidates)) == (True, "exact", 36)


def test_within_takes_fewest_keys_then_nearest_numbers_then_the_earliest():
    assert po.tune(Duel(), within=0.05, second=range(30, 50), first=range(20, 30)).changes == {"first": 24}
    assert po.tune(Duel(), within=0.001, first=[20, 29], second=[25, 41]).changes == {"first": 20, "second": 25}
    assert po.tune(Duel(), within=0.16, second=[32], first=[28]).changes == {"second": 32}
    assert po.tune(Duel(), within=0.16, first=[28], second=[32]).changes == {"first": 28}
    assert po.tune(Duel(), within="20%", first=[23]).changes == {}


def test_a_goal_out_of_reach_gets_the_closest_and_says_so():
    result = po.tune(Duel(), within=0.01, first=[28, 29])
    assert (result.changes, result.goal_met) == ({"first": 28}, False)
    assert str(result).startswith("No suitable change brings the gap down to")


def test_a_time_limit_rules_out_fairer_games():
    assert po.tune(Duel(), first=[1, 40], second=[1, 60]).changes == {"first": 1, "second": 1}
    assert po.tune(Duel(), minutes=5, first=[1, 40], second=[1, 60]).changes == {"first": 40, "second": 60}
    nothing = po.tune(Duel(), minutes=1, first=[1, 40])
    assert (nothing.changes, nothing.game, nothing.after, nothing.goal_met) == (None, None, None, False)
    assert "No change fits into 1 minute" in str(nothing)


def test_it_never_advises_a_game_that_may_not_end_or_is_certain():
    assert po.tune(Duel(), first=[0], second=[0]).changes == {}
    # Every roll slides, so that two toys are always a tie.
    assert po.tune(po.HoppToddler(toys=2), "nobody-loses", pip_die=[[7]]).changes == {}
    assert po.tune(po.HoppToddler(pip_die=[1]), steps=[5, 7]).changes is None


def test_a_cooperative_game_is_made_as_hard_as_wanted():
    game = FirstOrchard(fruit=2)
    wins = {steps: po.solve(FirstOrchard(fruit=2, raven_steps=steps)).win[0] for steps in range(1, 7)}
    wanted = min(wins, key=lambda steps: abs(wins[steps] - 0.4))
    assert po.tune(game, 0.4, raven_steps=range(1, 7)).changes == {"raven_steps": wanted}


def test_values_that_do_not_go_together_are_passed_over_and_mistakes_are_not():
    result = po.tune(po.HoppToddler(toys=2), steps=[3, 8], start=[[0, 5], [0, 7]])
    assert len(result.candidates) == 6
    with pytest.raises(ValueError, match="steps is 21"):
        po.tune(po.HoppToddler(), steps=[5, 21])


def test_too_many_alternatives_are_searched():
    result = po.tune(Duel(), first=range(5, 60), second=range(5, 100), vary={"goal": range(3)})
    assert not result.exhaustive
    assert len(result.candidates) <= search.MOST_IN_A_SEARCH + 50
    assert result.after.gap < 0.003
    assert "a better one may exist" in str(result).replace("\n", " ")


def test_simulated_losers_are_dropped_early_and_the_winner_gets_fresh_games():
    game = po.HeliHopper(track=[1, *[1, 2, 3, 4] * 5], pilots=[{}, {"landings": {"+1": 1, "off": 3}}])
    starts = [[0, place] for place in range(1, 20)]
    exact, played = po.tune(game, start=starts), po.tune(game, start=starts, memory="10kB", games=30_000)
    assert (exact.method, played.method, played.after.games) == ("exact", "simulated", 30_000)
    assert played.after.seed != played.before.seed
    assert po.solve(played.game).gap < exact.after.gap + 0.02
    assert min(own.games for own in played.candidates) < max(own.games for own in played.candidates) == 30_000


def test_without_alternatives_it_tries_nearby_values():
    with ThreadPoolExecutor(2) as pool:
        result = po.tune(FirstSix(), executor=pool)
    # Twelve faces are the most that leave the game at most twice as long, and ten are nearly as fair.
    assert result.changes == {"faces": 10}
    assert max(own.changes.get("faces", 0) for own in result.candidates if not own.ruled_out) == 12


def test_the_command_and_the_plot(cli):
    flags = ["hopp-toddler", "--within", "1%", "--vary", "start=[[0,1],[0,2],[0,3]]", "--vary", "steps=5-7"]
    found = cli("tune", *flags, "--json").json
    assert found["after"]["gap"] <= 0.01 < found["before"]["gap"]
    assert len(cli("tune", *flags, "--csv").out.splitlines()) == 1 + len(found["candidates"]) == 13
    result = po.tune(Duel(), first=[20, 25])
    points = {line.get_label(): line.get_xydata()[0] for line in result.plot(Figure().subplots()).lines}
    assert points[f"First: {result.changes['first']} (advised)"] == pytest.approx(
        [result.after.length.mean(), result.after.gap]
    )


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (Duel(), {"goal": [1, 2]}, "vary="),
        (Duel(), {"goal": 0.5}, "cooperative"),
        (Duel(), {"within": 5}, "from 0 to 1"),
        (Duel(), {"frist": [1]}, "Did you mean 'first'"),
        (FirstOrchard(), {"goal": "tie"}, "chance to win"),
        (FirstSix(), {"minutes": 5}, "seconds_per_turn"),
    ],
)
def test_bad_objectives(game, options, message):
    with pytest.raises(ValueError, match=message):
        po.tune(game, **options)
