"""What `recommend`, `tune` and `balance` have in common: trials that can be compared, and a reason for simulating."""

from dataclasses import dataclass

import playodds as po
from playodds.analyses.evaluator import Evaluator
from playodds.analyses.sweeps import Setup
from playodds.engines.effort import Effort
from playodds.engines.solve import lengths
from playodds.games.gallery.pig import Pig


@dataclass
class Grab:
    """A seat calls one or two toys, and gets them on heads. The last toy wins, for every second seat."""

    toys: int = 2
    players: int = 2
    seconds_per_turn = 60

    def setup(self):
        return po.State(left=self.toys)

    def play(self, s, turn):
        s.left -= turn.choose([1, 2]) * turn.roll([0, 1])
        if s.left <= 0:
            turn.finish(*range(turn.seat % 2, self.players, 2))


def test_a_search_that_turns_to_random_choices_keeps_the_character_of_random_play():
    game = type("Pig", (Pig,), {"alternatives": {"goal": [60]}})(goal=12)
    result = po.tune(game, "winner", memory="1MB", games=200)
    assert (result.changes, result.before.notes) == ({}, ("random-for-best",))
    assert [own.ruled_out for own in result.candidates if own.changes == {"goal": 60}] == ["much-longer"]
    assert all(own.random_for_best for own in result.candidates)


def test_once_random_choices_stand_in_they_do_in_all_that_follow():
    evaluator, small = Evaluator(Effort.of("4kB", games=200)), Setup(Grab(), {})
    assert evaluator.odds(small).strategies == ("best", "best")
    evaluator.answers([Setup(Grab(toys=50), {})], lambda odds, setup: None)
    odds = evaluator.odds(small)
    assert (odds.strategies, odds.method, odds.notes) == (("random", "random"), "exact", ("random-for-best",))


def test_recommend_says_why_it_simulated():
    advice = po.recommend(po.HoppToddler(), memory=1e-7, games=200)
    assert "budget is 0.0001 MB" in advice.to_dict()["refusal"]
    assert "budget is 0.0001 MB" in " ".join(str(advice).split())
    assert "refusal" not in po.recommend(po.HoppToddler()).to_dict()


def test_teams_get_no_toy_count():
    advice = po.recommend(Grab(players=4), "winner", strategies="random")
    assert (advice.toys, advice.goal_met, list(advice.allies)) == (None, False, [(0, 2), (1, 3)])
    assert "always win together" in advice.reason


def test_no_start_place_is_chosen_by_the_noise():
    result = po.balance(po.HoppToddler(), memory=1e-7, games=20, seed=3)
    assert (result.method, result.start) == ("simulated", (0, 0))


def test_a_length_beyond_the_budget_is_simulated_and_not_called_too_long(monkeypatch):
    def refuse(self):
        raise po.TooLarge("No time for the lengths.")

    monkeypatch.setattr(lengths._Turns, "table", property(refuse))
    result = po.tune(Grab(toys=12), "winner", minutes=8, toys=[2], games=200)
    assert (result.changes, result.after.refusal) == ({"toys": 2}, "No time for the lengths.")
