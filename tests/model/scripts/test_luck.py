"""`deal`, `shuffle` and `roll_many`, against closed forms and against dice rolled one by one."""

import itertools
import math
import random
import re
from collections import Counter
from fractions import Fraction

import pytest
from small_scripts import script
from twins import warm_up_of

import playodds as po
from playodds.model.scripts.pools import Pool


@pytest.fixture(autouse=True)
def in_python():
    with warm_up_of(math.inf):
        yield


def chances(luck):
    """Of each result of a function of `turn`, which the simulator must find too."""

    def play(s, turn):
        turn.count(repr(luck(turn)))
        turn.finish(0)

    assert po.check(script(play), 600).passed
    return po.solve(script(play), fractions=True).events


def evenly(results):
    counts = Counter(map(repr, results))
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


@pytest.mark.parametrize(("count", "faces"), [(3, [1, 2, 3]), (3, ["b", "a", "b", (1, 2)]), (2, [7]), (0, [1, 2])])
def test_many_dice_fall_as_they_do_one_by_one(count, faces):
    expected = evenly(sorted(dice, key=faces.index) for dice in itertools.product(faces, repeat=count))
    assert chances(lambda turn: turn.roll_many(count, faces)) == expected


def test_the_ways_of_many_dice_do_not_overflow():
    pool = Pool.of(100, ["hit", "hit", "miss"])
    ways = [pool.combination(rank)[1] for rank in range(pool.size)]
    assert ways == [math.comb(100, misses) * 2 ** (100 - misses) for misses in range(101)]


def test_a_deal_takes_the_first_equal_item_and_keeps_the_order():
    def luck(turn):
        pile = ["a", "b", "a", "c"]
        return turn.deal(pile), turn.rolled, "".join(pile)

    assert chances(luck) == evenly([("a", "a", "bac")] * 2 + [("b", "b", "aac"), ("c", "c", "aba")])


def test_every_order_is_as_likely():
    def luck(turn):
        items = [1, 2, 1, 3]
        return turn.shuffle(items) or tuple(items)

    assert chances(luck) == evenly(itertools.permutations([1, 2, 1, 3]))


def test_equal_items_are_one_outcome():
    def play(s, turn):
        pile = [0] * 30 + [1]
        turn.shuffle(pile)
        turn.finish(*[0][: pile[0]])

    assert po.solve(script(play), fractions=True).no_winner == Fraction(30, 31)


def test_tenzi():
    def play(s, turn):
        dice = [1] * s.kept + turn.roll_many(10 - s.kept)
        s.kept = max(map(dice.count, range(1, 7)))
        if s.kept == 10:
            turn.finish(0)

    assert po.solve(script(play, kept=0)).length.mean() == pytest.approx(15.2943990755, abs=1e-10)


def guessing(s, turn):
    """Guess whether the card left over is a 3, or else whether two more dice will beat the first two."""
    cards = [1, 3, 3]
    first, dice = turn.deal(cards), turn.roll_many(2, 3)
    turn.shuffle(cards)
    if turn.choose(["card", "dice"]) == "card":
        turn.finish(*[0][: cards[0] == 3 == first])
    else:
        turn.finish(*[0][: sum(turn.roll_many(2, 3)) > sum(dice)])


def test_the_simulator_finds_the_solvers_policy():
    assert po.check(script(guessing), 1500, strategies="best").passed


@pytest.mark.parametrize("rolls", [[3, [2, 1], (1, 3)], [3, 1, 2, 1, 3]])
def test_a_position_is_given_by_what_luck_gave(rolls):
    advice = po.policy(script(guessing)).at(rolls=rolls)
    assert advice.rolls == (3, (1, 2), (1, 3))
    assert advice.shares == pytest.approx({"card": 0, "dice": 2 / 3})


@pytest.mark.parametrize(
    ("rolls", "message"),
    [([3], "roll_many gives a list of 2"), ([3, [1, 2, 3]], "a list of 2"), ([3, [1, 2], [3, 3]], "cannot be 3")],
)
def test_luck_that_cannot_have_been_is_refused(rolls, message):
    with pytest.raises(po.InputError, match=message):
        po.policy(script(guessing)).at(rolls=rolls)


def test_the_whole_policy_has_each_outcome_once():
    assert len(po.policy(script(guessing)).to_frame()) == (1 + 2) * 6 * 2


def test_a_strategy_may_use_luck_of_its_own():
    def whim(s, turn, options):
        turn.shuffle(options)
        return turn.deal(options) if turn.roll_many(2, 2) == [1, 2] else 0

    game = script(lambda s, turn: turn.finish(turn.choose([0, 1])), 2)
    assert po.solve(game, strategies=whim, fractions=True).win == (Fraction(3, 4), Fraction(1, 4))
    assert po.check(game, 600, strategies=whim).passed


def test_a_result_says_who_could_see_a_shuffled_order():
    def says_so(play, strategies):
        return any("shuffled" in line for line in po.solve(script(play), strategies=strategies).assumptions)

    assert says_so(guessing, "best")
    assert says_so(guessing, lambda s, turn, options: "card")
    assert not says_so(guessing, "random")
    assert not says_so(guessing, 0)
    assert not says_so(lambda s, turn: turn.finish(*turn.choose([(), (0,)])), "best")


@pytest.mark.parametrize(
    ("play", "message"),
    [
        (lambda s, turn: turn.deal([]), "empty"),
        (lambda s, turn: turn.deal((1, 2)), r"turn\.deal has \(1, 2\).*list"),
        (lambda s, turn: turn.shuffle("ab"), r"turn\.shuffle has 'ab'.*list"),
        (lambda s, turn: turn.roll_many(-1), "count -1"),
        (lambda s, turn: turn.roll_many([1, 2]), r"count \[1, 2\]"),
        (lambda s, turn: turn.roll_many(0, []), r"turn\.roll_many has \[\]"),
        (lambda s, turn: turn.roll_many(1000), "too many ways.*roll_many"),
        (lambda s, turn: random.shuffle([1]), r"turn\.shuffle\(deck\).*setup\(self, turn\)"),
    ],
)
def test_a_mistake_names_its_cure(play, message):
    with pytest.raises(po.InputError) as raised:
        po.solve(script(play))
    assert re.search(message, raised.value.cause)
