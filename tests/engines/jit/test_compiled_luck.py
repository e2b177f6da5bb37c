"""Piles, pools of dice, Counters and f-strings come out the same in both compiled hosts as in Python."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from small_scripts import script
from twins import assert_same_games, assert_same_graph, both_ways

import playodds as po
from playodds.engines.jit.warm_up import warm_up_of
from playodds.engines.script_engine import ScriptEngine
from playodds.support.budget import Budget

pytestmark = pytest.mark.slow
CARDS = [("sun", 1), ("moon", 2), ("sun", 1), ("star", 0)]


class Market:
    players = 2

    def setup(self):
        return po.State(deck=list(CARDS), worn=False, gold=[0, 0])

    def play(self, s, turn):
        kind, worth = turn.deal(s.deck)
        dice = turn.roll_many(worth, [1, "blank", 1, 2])
        stalls = [0, 1, 1]
        turn.shuffle(stalls)
        kept = turn.choose(sorted({kept for size in range(3) for kept in combinations(stalls[1:], size)}))
        s.gold[turn.seat] += sum(kept) % 2 + Counter(dice)[1]
        s.worn = kind == "sun"
        turn.count(f"{kind} with {s.gold[turn.seat]}")
        turn.count("sun with 1", 2)
        if not s.deck:
            turn.finish_highest(s.gold)

    def whim(self, s, turn, options):
        turn.shuffle(options)
        return turn.deal(options[:2]) if turn.roll_many(2, 2) == [1, 2] else options[0]


@pytest.mark.parametrize("strategies", ["best", ["whim", "best"], "random"], ids=str)
def test_both_hosts_and_the_policy(strategies):
    assert_same_graph(Market(), strategies)
    policy = ScriptEngine(Market(), Budget(), strategies).solution.profile.table if "best" in strategies else None
    assert_same_games(Market(), strategies, policy=policy)


def test_rollouts_follow_the_same_luck():
    assert_same_games(Market(), "rollouts:2", games=5)


def test_twenty_five_dice(caplog):
    def play(s, turn):
        s.left -= turn.roll_many(s.left).count(6)
        if not s.left:
            turn.finish(0)

    with warm_up_of(0):
        mean = po.solve(script(play, left=25), fractions=True).length.mean()
    assert mean == sum((-1) ** (k + 1) * math.comb(25, k) / (1 - Fraction(5, 6) ** k) for k in range(1, 26))
    assert float(mean) == pytest.approx(21.4298244533, abs=1e-10)
    assert caplog.messages == []


def test_ways_beyond_a_word_are_exact():
    def play(s, turn):
        turn.count("hits", turn.roll_many(90, [1, 0, 1]).count(1) * turn.roll_many(2, 3).count(3))
        turn.finish(0)

    assert_same_graph(script(play))
    assert po.solve(script(play), fractions=True).events == {"hits": 60 * Fraction(2, 3)}


def test_more_names_than_there_was_room_for():
    def play(s, turn):
        turn.count(f"{turn.roll(40)} to {turn.roll(20):02d}")
        if turn.roll(20) == 1:
            turn.finish(0)

    assert len(assert_same_games(script(play), games=100).events) > 600


def a_bool_by_another_name(s, turn):
    row = s.at
    row[turn.roll(2) - 1] = s.at[0] == 0
    turn.count(f"at {s.at[1]}")
    turn.finish(0)


def texts_in_their_order(s, turn):
    turn.count("first", next(len(kind) for kind in {card[0] for card in CARDS[turn.roll(2) :]}))
    turn.finish(0)


@pytest.mark.parametrize(("play", "reason"), [(a_bool_by_another_name, "a bool"), (texts_in_their_order, "of a set")])
def test_what_compiled_code_cannot_know_is_left_to_python(play, reason, caplog):
    plain, compiled = both_ways(lambda: po.simulate(script(play, at=[0, 0]), 50).events)
    assert plain == compiled
    (line,) = caplog.messages
    assert reason in line


class Hoard:
    """Its lists grow and shrink where they lie, and then take in a list that is there already."""

    players = 1

    def setup(self):
        return po.State(rows=[[], [1]], left=9)

    def play(self, s, turn):
        s.rows[0] += turn.roll_many(2, 2)
        turn.count("dealt", turn.deal(s.rows[0]) + len(s.rows[-1]))
        if turn.roll(3) == 1:
            s.rows.append(s.rows[0] if turn.roll(2) == 1 else [s.left])
        s.left -= 1
        if not s.left:
            turn.finish(0)


def test_a_list_that_joins_the_state_is_noticed():
    assert_same_games(Hoard())


class Piles:
    """Cards leave piles at the top, and a later field is replaced, by a new list or by an earlier field's."""

    players = 1

    def setup(self):
        return po.State(pile=[3, 1, 1, 2], table=[], seen=[[0]])

    def play(self, s, turn):
        s.table += [s.pile.pop(0), turn.roll(3)]
        turn.shuffle(s.table)
        s.pile += s.table
        turn.count("cards", sum(place * card for place, card in enumerate(s.pile + s.seen[0])))
        s.seen = [s.pile] if turn.roll(4) == 1 else s.seen
        s.table = []
        s.pile.pop(0)
        if turn.roll(300) == 1:
            turn.finish(0)


def test_piles_that_wander_through_their_area():
    assert_same_games(Piles(), games=20)


def test_sorting_a_set_leaves_it_a_set():
    def play(s, turn):
        rows = [[turn.roll(3), 2]]
        turn.count("alike", sum(map(lambda group: sorted(group) == group, map(set, rows))))  # noqa: C417
        turn.finish(0)

    assert_same_games(script(play))
