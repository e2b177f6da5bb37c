"""A fix is the smallest change that is good enough, keeps the game's character, and says first if it misses."""

import html
import pickle
from dataclasses import dataclass, replace
from itertools import product

import pytest
from helpers import SHORT_TRACK
from matplotlib.figure import Figure

import playodds as po
from playodds.analyses.balance import balanced
from playodds.analyses.goals import FAIR_GAP
from playodds.analyses.review import review
from playodds.engines.effort import Effort


def words(result):
    return " ".join(str(result).split())


def heading(result):
    return " ".join(result.plot(Figure().subplots()).get_title(loc="left").split())


@dataclass
class Shots:
    """In turn, each seat wins with so many faces in 100, and with `draws` of them both do."""

    first: int = 30
    second: int = 30
    draws: int = 0
    flops: int = 0
    seconds_per_turn = 60
    players = 2

    def start(self):
        return 0

    def turn(self, seat):
        faces = self.second if seat else self.first
        ends = [(faces, po.Finished(seat)), (self.draws, po.Finished(0, 1)), (self.flops, po.Finished())]
        return [*ends, (100 - faces - self.draws - self.flops, 1 - seat)]


def shots(alternatives, **keys):
    return type("Shots", (Shots,), {"alternatives": alternatives})(**keys)


@dataclass
class Sprint:
    """A start beyond the goal is as good as one just before it."""

    players: int = 4
    goal: int = 4
    head_start: tuple = ()

    def start(self):
        return 0, self.head_start or (0,) * self.players

    def turn(self, state):
        seat, places = state
        for pips in range(1, 7):
            moved = (*places[:seat], places[seat] + pips, *places[seat + 1 :])
            yield 1, self.end(seat) if moved[seat] >= self.goal else ((seat + 1) % self.players, moved)

    def end(self, seat):
        return po.Finished(seat)


class Relay(Sprint):
    def end(self, seat):
        return po.Finished(seat % 2, seat % 2 + 2)


@pytest.mark.parametrize(
    ("keys", "change", "reason"),
    [
        ({"first": 5, "second": 20}, {"draws": 10}, "more-ties"),
        ({"first": 5, "second": 20}, {"flops": 10}, "fewer-winners"),
        ({}, {"first": 10, "second": 11}, "much-longer"),
        ({"first": 10, "second": 5}, {"first": 20, "second": 25}, "much-shorter"),
    ],
)
def test_a_fairer_game_of_another_character_is_ruled_out_unless_asked_for(keys, change, reason):
    values = {key: [value] for key, value in change.items()}
    result = po.tune(shots(values, **keys))
    (drastic,) = [own for own in result.candidates if own.changes == change]
    assert (drastic.ruled_out, drastic.gap < result.after.gap) == (reason, True)
    asked = po.tune(Shots(**keys), **values)
    assert asked.changes == change
    assert "quite another game" in words(asked)


def test_the_goal_may_ask_for_ties_but_gets_no_unfair_game():
    assert po.tune(shots({"draws": [10]}), "tie").changes["draws"] >= 10
    result = po.tune(shots({"first": [60]}, draws=20), "winner")
    assert (result.changes, result.candidates[-1].ruled_out) == ({}, "less-fair")


def test_a_time_limit_shortens_a_game_no_more_than_it_must():
    game = shots({"first": [6, 30], "second": [7, 43]}, first=5, second=5)
    assert po.tune(game, minutes=44).changes == {"first": 6, "second": 7}
    hurried = po.tune(game, minutes=6)
    assert (hurried.changes, hurried.effect.breaches) == ({"first": 30, "second": 43}, ["much-shorter"])


def test_the_toddler_game_for_three_stays_itself_and_the_miss_comes_first():
    result = po.tune(po.HoppToddler(players=3))
    assert (result.changes, result.goal_met) == ({"start": po.balance(po.HoppToddler(players=3)).start}, False)
    for text in words(result), heading(result):
        assert text.startswith("No suitable change brings the gap down to 1.0")
        assert "Ties go from 23.0%" in text
        assert "length goes from 61.6 turns" in text
    assert words(result).index("“Toys” 3 to 9") < words(result).index("player starts on step")
    assert result.to_dict()["effect"] == {
        "tie_before": pytest.approx(result.before.tie),
        "tie_after": pytest.approx(result.after.tie),
        "mean_turns_before": result.before.length.mean(),
        "mean_turns_after": result.after.length.mean(),
        "method": "exact",
    }


def test_the_toddler_game_for_two_needs_only_a_head_start():
    result = po.tune(po.HoppToddler())
    assert (result.changes, result.goal_met) == ({"start": (0, 1)}, True)


@pytest.mark.slow
def test_it_goes_on_past_the_values_of_the_game_but_not_past_those_of_the_user():
    game = po.load("orchard", fruit=4)
    found = review(po.solve(game), Effort.of()).fix
    assert (found.changes, found.goal_met) == ({"raven": 5}, True)
    given = po.tune(game, raven=[7, 8])
    assert (given.changes, given.goal_met) == ({"raven": 7}, False)
    assert words(given).startswith("No suitable change brings the chance to win to between 45.0% and 55.0%.")


def test_a_value_past_the_edge_may_break_the_rules():
    class Brittle(Shots):
        alternatives = {"second": [32, 34]}  # noqa: RUF012

        def turn(self, seat):
            return [range(38)[self.second] and way for way in super().turn(seat)]

    assert po.tune(Brittle()).changes == {"second": 37}


@pytest.mark.slow
def test_a_rule_change_and_a_head_start_agree():
    game = po.load("pig", goal=20)
    assert po.tune(game).changes == {"head_start": (0, 10)}
    assert balanced(game, None, Effort.of(), within=FAIR_GAP).start == (0, 10)


@pytest.mark.slow
def test_a_head_start_comes_before_the_changes_that_a_game_lists():
    game = type("Sprint", (Sprint,), {"alternatives": {"goal": range(20, 50, 9)}})(players=2, goal=20)
    assert po.tune(game, within=0.17).changes == {"head_start": (0, 1)}


@pytest.mark.slow
def test_the_favoured_seat_is_not_given_a_head_start_as_a_handicap():
    (start,) = po.tune(po.load("snakes-and-ladders")).changes.values()
    assert start[0] == 0 < start[1]


def test_the_smallest_start_that_is_fair_is_taken_or_named():
    @dataclass
    class Aided(Shots):
        head_start: tuple = (0, 0)

        def turn(self, seat):
            faces = 60 + self.head_start[seat]
            return [(faces, po.Finished(seat)), (200 - faces, 1 - seat)]

    # The seats are even at 42.9 faces. 42.5 leave a gap of 0.4 points, and 42 one of 1.01.
    fairest = po.balance(Aided())
    assert (fairest.start, balanced(Aided(), None, Effort.of(), within=FAIR_GAP).start) == ((0, 26), (0, 25))
    assert "fair enough too, with a gap of 0.4 percentage points: The second player gets a head start of 25" in words(
        fairest
    )


@pytest.mark.parametrize(("players", "goal"), [(3, 5), (4, 4), (3, 3), (3, 4), (4, 3), (2, 2)])
def test_a_head_start_is_the_best_on_the_track(players, goal):
    game = Sprint(players, goal)
    starts = [start for start in product(range(goal), repeat=players) if min(start) == 0]
    best = min(starts, key=lambda own: (round(po.solve(replace(game, head_start=own)).gap, 9), sum(own)))
    assert po.balance(game).start == best


def test_balance_says_first_that_it_misses_and_then_what_happens_to_the_length():
    result = po.balance(Sprint())
    assert (result.start, result.goal_met) == ((0, 0, 0, 3), False)
    for text in words(result), heading(result):
        assert (
            text.index("No head start that was tried evens") < text.index("fourth player") < text.index("mean length")
        )


def test_no_head_start_turns_a_game_into_a_tie():
    result = po.balance(po.HoppToddler(players=4, toys=4, occupied="skip"))
    assert (result.start, result.effect.breaches) == ((0, 0, 0, 1), [])
    assert "ruled out" in words(result)


def test_a_built_in_game_states_its_lengths_also_after_pickling():
    game = po.HeliHopper(track=SHORT_TRACK, pilots=[{"landings": {"+1": 1, "off": 3}}, {}])
    result = pickle.loads(pickle.dumps(po.balance(game)))
    lengths = [po.solve(own).length.mean() for own in (game, game.replace(start=result.start))]
    effect = result.to_dict()["effect"]
    assert [effect["mean_turns_before"], effect["mean_turns_after"]] == pytest.approx(lengths)


def test_no_change_is_advised_for_luck():
    result = po.tune(shots({"flops": [1, 2]}, first=2, second=2), memory=1e-9, games=300)
    assert (result.method, result.changes) == ("simulated", {})


@pytest.mark.slow
def test_teams_get_no_fix(tmp_path):
    tuning, start = po.tune(Relay()), po.balance(Relay())
    assert (tuning.changes, tuning.goal_met, start.start, start.goal_met) == (None, False, (0, 0, 0, 0), False)
    page = html.unescape(po.report(Relay(), tmp_path, games=500).read_text(encoding="utf-8"))
    for text in words(tuning), words(start), heading(tuning), heading(start), page:
        assert "always win together" in text
        assert "head start of" not in text
        assert "game is fair:" not in text


def test_a_game_that_nobody_wins_is_told_so():
    game = type("Futile", (Sprint,), {"end": lambda self, seat: po.Finished()})(players=2)
    assert words(po.tune(game)).startswith("Nobody ever wins.")
    with pytest.raises(po.InputError, match="Nobody ever wins"):
        po.balance(game)


@pytest.mark.slow
def test_the_goose_keeps_its_well():
    result = po.tune(po.load("goose"))
    assert result.changes == {"trap_turns": 2}
    assert "take 39.2 turns (7 minutes) on average now, and 37.4 turns" in words(result)
    assert "without the rule “The well”. That leaves a gap of 1.6 percentage points, in a game of 48.6" in words(result)
    fairest = po.tune(po.load("goose"), well=[False], trap_turns=[3])
    assert fairest.changes == {"well": False}
    assert "no rule is dropped: Change “Wait in the well or in prison” from “until freed” to 3 turns" in words(fairest)
