"""The strategy good, against the exact solver. Its learner takes some seconds to compile."""

import pickle
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pytest
from small_scripts import Doors

import playodds as po
from playodds.engines.jit import cache
from playodds.engines.jit.learn import learned as learning
from playodds.engines.jit.warm_up import warm_up_of
from playodds.engines.script_engine import ScriptEngine
from playodds.games.gallery.pig import Pig
from playodds.model.aims import Aim
from playodds.model.scripts.strategies import GOOD, by_seat, copying_good
from playodds.support import clock
from playodds.support.budget import Budget

BRIEF = "good:0.03"
PIG = Pig(goal=20)


@dataclass
class Rerolls:
    """Three throws in one call, and the dice are in no field."""

    players = 1
    aim: str = "high-score"

    def setup(self):
        return po.State(boxes={"high": None, "low": None})

    def play(self, s, turn):
        dice = turn.roll_many(2, 4)
        for _ in range(2):
            kept = turn.choose([(), (dice[0],), (dice[1],), (dice[0], dice[1])], name="keep")
            dice = sorted([*kept, *turn.roll_many(2 - len(kept), 4)])
        box = turn.choose([box for box, points in s.boxes.items() if points is None], name="box")
        s.boxes[box] = 0
        turn.score(sum(dice) if box == "high" else 10 - sum(dice))
        if None not in s.boxes.values():
            turn.finish(0)


@dataclass
class Gifts:
    """The next seat picks the mover's card, so partners never choose for each other. The last team to 4 loses."""

    players = 4
    teams = po.Teams({"Even": [0, 2], "Odd": [1, 3]})
    label: object = str

    def setup(self, turn):
        return po.State(points=[0, 0], cards=[("sun", 1), ("sun", 2), ("rain", 0)], last=turn.roll(["a", "b"]))

    def play(self, s, turn):
        weather, points = turn.choose([s.cards[turn.roll(3) - 1], ("sun", 1)], seat=(turn.seat + 1) % 4)
        s.points[turn.seat % 2] += points
        s.last = self.label(weather)
        if max(s.points) >= 4:
            turn.lose(1 - turn.seat % 2)


@dataclass
class Standoff:
    """Whoever takes the third step loses, and nobody has to."""

    players: int = 2
    aim: str = "win"

    def setup(self):
        return po.State(steps=0)

    def play(self, s, turn):
        s.steps += turn.choose([0, 1])
        if s.steps == 3:
            turn.score(5)
            turn.lose(turn.seat)


@dataclass
class Fidget:
    """To think again costs nothing, and is the first option."""

    players = 1
    aim = "high-score"

    def setup(self):
        return po.State()

    def play(self, s, turn):
        while turn.choose(["think", "roll"]) == "think":
            pass
        turn.score(turn.roll(2))
        turn.finish(0)


@dataclass
class Boxes:
    """Its scores fail until both boxes are filled."""

    players = 1
    aim = "high-score"

    def setup(self):
        return po.State(boxes=[None, None])

    def play(self, s, turn):
        pips = turn.roll(6)
        s.boxes[turn.choose([box for box in range(2) if s.boxes[box] is None])] = pips
        if None not in s.boxes:
            turn.finish(0)

    def scores(self, s):
        return [10 * s.boxes[0] + s.boxes[1]]


def test_the_key_of_a_player_that_learned_in_python_has_the_scores_and_the_constants_of_a_helper():
    class Bonus:
        points = 35

    def key(scores):
        return learning._rules(type("Game", (Boxes,), {"scores": scores, "__reduce__": lambda _: (Boxes, ())})(), None)

    def with_bonus(self, s):
        return [Bonus.points]

    first = key(with_bonus)
    assert first == key(with_bonus)
    assert key(lambda self, s: [1]) != key(lambda self, s: [2])
    Bonus.points = 36
    assert key(with_bonus) != first


def test_a_method_or_a_function_named_good_keeps_its_meaning():
    class Own(Doors):
        def good(self, s, turn, options):
            return self.generous(s, turn, options)

    def good(s, turn, options):
        return Doors().generous(s, turn, options)

    for strategy in "good", good:
        odds = po.solve(Own(), strategies=["random", strategy])
        assert odds.win[0] == 0.75
        assert "learned" not in str(odds)
    assert [each.practice for each in by_seat(Own(), ["good:2.5", GOOD.name])] == [2.5, 1]


@pytest.mark.parametrize("word", ["good:0", "good:", "good:-1", "good:lots", "good:1001"])
def test_the_amount_of_learning_must_be_a_number(word):
    with pytest.raises(po.InputError, match="needs a number above 0"):
        by_seat(Doors(), word)


@pytest.mark.slow
def test_it_comes_near_best_play_and_says_that_it_is_learned():
    odds = po.solve(PIG, strategies=["good:0.1", "best"], rotate=True)
    assert 0.485 < odds.share[0] <= 0.5 + 1e-9
    assert "learned by playing itself (good:0.1), which is not perfect." in " ".join(str(odds).split())


@pytest.mark.slow
def test_its_estimates_are_near_the_exact_values():
    player = ScriptEngine(PIG, Budget(), "good:0.1").learned
    exact = po.policy(PIG).at({"banked": [4, 6], "pot": 8}).shares
    assert player.worths((4, 6, 8, 0), []) == pytest.approx([exact["roll"], exact["hold"]], abs=0.06)
    assert player.shares((0, 0, 0, 0)) == pytest.approx(po.solve(PIG).share, abs=0.03)


@pytest.mark.slow
@pytest.mark.parametrize("skill", [1, Fraction(1, 3)])
def test_all_four_hosts_play_the_same_player(skill):
    seats = [replace(copying_good(by_seat(PIG, skill), 0.03)[0]), "hold_at_20"]
    results = []
    for seconds in 0, np.inf:
        with warm_up_of(seconds):
            results.append(po.solve(PIG, strategies=seats).win[0])
    assert results[0] == pytest.approx(results[1], abs=1e-12)
    played = [po.simulate(PIG, 20_000, strategies=seats, threads=threads).win[0] for threads in (1, 3)]
    assert played[0] == played[1] == pytest.approx(results[0], abs=0.015)


@pytest.mark.slow
def test_a_child_copies_it_with_its_chance():
    seats = copying_good(by_seat(Doors(), ["random", 0.6]), 0.03)
    assert po.solve(Doors(), strategies=seats, fractions=True).win[0] == Fraction(7, 20)


@pytest.mark.slow
@pytest.mark.parametrize("aim", ["high-score", "low-score"])
def test_it_follows_a_score_through_choices_in_one_call(aim):
    best, good, random = (po.solve(Rerolls(aim), strategies=own).score[0].mean() for own in ("best", BRIEF, "random"))
    assert 0.85 < (good - random) / (best - random) <= 1 + 1e-9


@pytest.mark.slow
def test_it_plays_for_speed():
    game = Pig(players=1, goal=20)
    best, good = (po.solve(game, strategies=own, aim="speed").length.mean() for own in ("best", "good:0.1"))
    assert best - 1e-9 <= good < 1.05 * best


@pytest.mark.slow
def test_a_script_that_does_not_compile_learns_in_python_and_says_so():
    game = Gifts(label=str.upper)
    odds = po.solve(game, strategies=["good:0.1", "best"] * 2, rotate=True)
    assert odds.share[0] > 0.48 > po.solve(game, strategies=["random", "best"] * 2, rotate=True).share[0] + 0.2
    assert "runs in Python" in " ".join(str(po.solve(game, strategies="good:0.1")).split())


@pytest.mark.slow
def test_the_two_probes_agree():
    for game in Rerolls(), PIG:
        compiled = ScriptEngine(game, Budget(), BRIEF).learned
        plain = learning.Learned(game, replace(compiled.training, in_python=True))
        start = compiled.mind(np.zeros(1, np.uint8)).arrays[learning.r.START].tolist()
        choices = (
            [((4, 6, 8, 0), [])] if game is PIG else [(start, [0, 2]), (start, [0, 2, 1, 3]), (start, [0, 2, 3, 3])]
        )
        assert not compiled.in_python
        for position, trail in choices:
            assert plain.worths(position, trail) == pytest.approx(compiled.worths(position, trail))


@pytest.mark.slow
@pytest.mark.parametrize("game", [Standoff(), Standoff(1, "low-score")])
def test_it_ends_a_game_that_random_play_ends(game):
    assert po.solve(game, strategies=BRIEF).unfinished == 0


@pytest.mark.slow
def test_it_leaves_a_loop_of_choices_within_one_call():
    assert 1 <= po.simulate(Fidget(), 20, strategies="good:0.001").score[0].mean() <= 2


@pytest.mark.slow
def test_scores_need_only_work_at_the_end():
    engine = ScriptEngine(Boxes(), Budget(), BRIEF)
    assert not engine.learned.in_python
    assert 43 < engine.solve(False).score[0].mean() <= 45.25 + 1e-9  # the best, where random play has 38.5


@pytest.mark.slow
def test_a_player_that_was_cut_short_serves_only_its_own_call(tmp_path, monkeypatch):
    learning.learned(PIG, Aim.WIN, 0.03)  # which compiles
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    with clock.limit(0) as call:
        hurried, again = (learning.learned(PIG, Aim.WIN, 0.02) for _ in range(2))
    assert call.is_cut_short
    assert hurried.training is again.training
    assert learning.learned(PIG, Aim.WIN, 0.02).games > 10 * hurried.games


@pytest.mark.slow
def test_a_player_is_kept_and_a_damaged_one_is_learned_again(tmp_path, monkeypatch):
    first = learning.learned(PIG, Aim.WIN, 0.03)  # which also compiles
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    trainings, train = [], learning.train
    monkeypatch.setattr(learning, "train", lambda *given: trainings.append(given) or train(*given))

    def in_a_new_process(game):
        learning._remembered.clear()
        return learning.learned(game, Aim.WIN, 0.03).training.network.weights

    assert np.array_equal(in_a_new_process(PIG), in_a_new_process(replace(PIG, seconds_per_turn=1)))
    assert len(trainings) == 1
    for file in tmp_path.iterdir():
        file.write_bytes(file.read_bytes()[:-100])
    assert np.array_equal(in_a_new_process(PIG), pickle.loads(pickle.dumps(first)).training.network.weights)
    in_a_new_process(Pig(goal=21))
    assert len(trainings) == 3
