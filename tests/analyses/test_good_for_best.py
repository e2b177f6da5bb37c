"""Where best play is out of reach, good play stands in. A tiny budget puts a game there whose true answers we know."""

from dataclasses import dataclass, replace

import pytest

import playodds as po
from playodds.analyses.balance import unchanged
from playodds.analyses.review import Review, needs_fix, review
from playodds.engines.effort import Effort
from playodds.engines.in_time import labelled
from playodds.engines.solve import profile
from playodds.present.report import any_game
from playodds.support import clock
from playodds.support.budget import Budget

TINY = {"memory": "1kB"}


@dataclass
class Climb:
    """The sure step is 1, and the bold one 3 in two throws of three. Bold is better until the last step."""

    players: int = 2
    top: int = 8
    head_start: tuple = (0, 0)

    def setup(self):
        return po.State(at=list(self.head_start))

    def play(self, s, turn):
        s.at[turn.seat] += turn.roll([0, 3, 3]) if turn.choose(["sure", "bold"]) == "bold" else 1
        if s.at[turn.seat] >= self.top:
            turn.count("arrives")
            turn.finish(turn.seat)

    def scores(self, s):
        return s.at


@pytest.mark.slow
def test_skill_comes_close_to_that_of_best_play():
    true, found = po.skill(Climb()), po.skill(Climb(), **TINY)
    assert (found.expert, found.method, list(found.duels)) == ("good", "simulated", ["good", "random"])
    assert found.error <= 0.01
    assert found.share == pytest.approx(true.share, abs=0.03)
    assert found.curve == pytest.approx(true.curve, abs=0.04)
    assert "learned, and not perfect" in " ".join(repr(found).split())
    assert "best" not in set(found.to_frame()["others"])


@pytest.mark.slow
def test_the_head_start_evens_a_child_among_good_players():
    start = po.skill(Climb(), child=0, games=2000, **TINY).head_start
    share = po.solve(Climb(head_start=start.start), strategies=["random", "best"]).share[0]
    assert start.start[0] > 0
    assert share == pytest.approx(0.5, abs=0.08)


@pytest.mark.slow
def test_a_learning_child_copies_good_play():
    odds = po.simulate(Climb(), 5000, strategies=[0.5, "random"], **TINY)
    assert (odds.strategies, odds.notes) == ((0.5, "random"), ("good-for-best",))
    assert odds.share == pytest.approx(po.solve(Climb(), strategies=[0.5, "random"]).share, abs=0.04)
    assert "good play stands in" in repr(odds)


@pytest.mark.slow
def test_feelings_are_estimated_and_never_called_exact():
    true, felt = po.feelings(Climb()), po.feelings(Climb(), games=400, **TINY)
    assert (felt.strategies, felt.notes, felt.are_estimates) == (("good", "good"), ("good-for-best",), True)
    assert felt.open_turns == pytest.approx(true.open_turns, abs=0.8)
    assert felt.comeback == pytest.approx(true.comeback, abs=0.08)
    assert set(felt.to_frame()["method"]) == {"simulated", "estimated"}
    assert "are exact" not in repr(felt) + felt.plot().get_title("left")
    assert po.feelings(Climb(), strategies="random", games=50, **TINY).open_turns is None


@pytest.mark.slow
def test_a_choice_is_estimated(cli):
    true, found = (po.policy(Climb(), **how).at({"at": [0, 2]}) for how in ({}, TINY | {"strategies": "good"}))
    assert (found.best, found.method, found.strategies) == (true.best, "estimated", ("good", "good"))
    assert found.worth == pytest.approx(true.worth, abs=0.08)
    assert "(estimated)" in repr(found)
    assert cli("best", f"{__file__}:Climb", "--memory", "1kB", "--json").json["method"] == "estimated"


@pytest.mark.slow
def test_a_built_in_games_strongest_style_stands_in():
    game = po.HoppOlder(steps=2, colours=[3, 3], set_size=3)
    true, found = po.skill(game), po.skill(game, games=4000, **TINY)
    assert (found.expert in game.styles, found.method, "best" in found.duels) == (True, "simulated", False)
    assert found.share == pytest.approx(true.duels[found.expert]["random"], abs=0.025)
    assert ("stands in" in repr(found), "learned" in repr(found)) == (True, False)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: po.solve(Climb(), strategies="best", **TINY),
        lambda: po.simulate(Climb(), strategies=[0.5, "best"], **TINY),
        lambda: po.skill(Climb(), strategies="best", **TINY),
        lambda: po.feelings(Climb(), strategies="best", **TINY),
        lambda: po.policy(Climb(), strategies="best", **TINY).at(),
        lambda: po.policy(Climb(), **TINY).at(),
    ],
)
def test_best_by_name_refuses_and_points_to_good(ask):
    with pytest.raises(po.TooLarge, match="the strategy “good”"):
        ask()


def test_a_refusal_while_solving_points_to_good_too(monkeypatch):
    monkeypatch.setattr(profile, "profile_of", lambda *_: Budget(1).require("Solving", memory=2))
    with pytest.raises(po.TooLarge, match="the strategy “good”"):
        po.solve(Climb(), strategies="best")


@pytest.mark.parametrize("ask", [po.solve, po.events, po.watch, po.balance, po.skill, po.feelings])
def test_the_data_say_when_an_answer_was_cut_short(ask):
    found = ask(Climb(top=2))
    assert "cut_short" not in found.to_dict()
    with clock.limit(0):
        assert clock.is_up()
        assert "time limit" in labelled(found).to_dict()["cut_short"]


def test_a_hurried_search_does_not_claim_that_no_head_start_helps():
    found = po.skill(Climb(top=3), child=0)
    found = replace(found, curve={0: 0.1}, head_start=unchanged(found.head_start))
    with clock.limit(0):
        assert clock.is_up()
        assert ["No head start" in repr(own) for own in (found, labelled(found))] == [True, False]


def test_the_default_odds_are_random_and_point_to_good():
    odds = po.simulate(Climb(), 20, **TINY)
    assert odds.strategies == ("random", "random")
    assert "--strategies good" in repr(odds)


@pytest.mark.slow
def test_a_report_gives_random_and_good_play():
    effort = Effort.of(**TINY, games=3000)
    found = review(effort.odds(Climb()), effort)
    assert found.with_good.share == pytest.approx(po.solve(Climb()).share, abs=0.04)
    assert "the verdict stays. The seat matters." in any_game._with_good(found)[0]
    assert "stand in" not in any_game._random_and_good(found.odds, found.with_good).note
    assert all(own.finding.endswith("(simulated)") for own in any_game._choices(found) + any_game._feelings(found))


@dataclass
class Biased:
    players: int = 2
    wins: int = 50

    def setup(self):
        return po.State()

    def play(self, s, turn):
        if turn.roll(100) <= self.wins:
            turn.finish(0)
        else:
            turn.finish(*range(1, self.players))


@pytest.mark.parametrize(
    ("players", "at_random", "with_good", "changes"),
    [
        (2, 50, 50, False),
        (2, 70, 80, False),
        (2, 50, 70, True),
        (2, 70, 30, True),
        (2, 70, 50, True),
        (2, 52, 52, None),
        (1, 50, 70, False),
        (1, 10, 60, True),
        (1, 10, 95, True),
    ],
)
def test_the_verdict_changes_only_where_the_games_show_it(players, at_random, with_good, changes):
    random, good = po.solve(Biased(players, at_random)), po.simulate(Biased(players, with_good), 300)
    random = replace(random, intervals={"gap": (random.gap, random.gap)})
    found = Review(random, [], None, None, needs_fix(random), None, None, False, with_good=good)
    assert found.verdict_changes is changes


@pytest.mark.parametrize(
    ("asked", "waits"),
    [
        ({"strategies": "good,random", "rotate": True}, False),
        ({"strategies": "good,best"}, True),
        ({"strategies": "good", "exact": True}, True),
        ({"strategies": "good", "insist": True}, True),
        ({"strategies": "random"}, True),
    ],
)
def test_exact_odds_of_good_play_are_not_waited_for_unless_they_are_needed(monkeypatch, asked, waits):
    monkeypatch.setattr(Effort, "solved", lambda effort, engine: engine.budget.seconds)
    assert (Effort.of(**asked).odds(Climb()) >= Budget().seconds) == waits
