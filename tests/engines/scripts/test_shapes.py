"""States of any shape, and luck in setup, against brute force and against the same games in flat lists."""

import os
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from itertools import permutations, product
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest
from shaped_scripts import (
    CARDS,
    Battle,
    Beetles,
    Card,
    CardWalk,
    Collector,
    FlatBeetles,
    FlatCardWalk,
    Mirror,
    Size,
    Stake,
    Suit,
    Surprises,
    Wind,
)
from small_scripts import script

import playodds as po
from playodds.cli.typed_states import fields_in
from playodds.engines.jit.warm_up import warm_up_of
from playodds.model.scripts.referee import set_up

TWINS = [(Beetles(), FlatBeetles(), None), (CardWalk(), FlatCardWalk(), ["best", "careful"])]
ODDMENTS = [
    *(0, -16, -17, -(10**12), None, "", "red", "made" + str(1), Suit.CLUBS, Wind.EAST, (), (1, ("a", None)), CARDS[0]),
    *(Card("new", [1]), [[], [[2]]], {3, "a", None, (1, 2)}, frozenset({frozenset({1}), 2}), {"b": {1: [0]}, "a": 1}),
    Counter("abb"),
]


@pytest.fixture(autouse=True)
def in_python():
    with warm_up_of(float("inf")):
        yield


def test_every_value_comes_back_from_its_position():
    layout, _ = set_up(script(lambda s, turn: (CARDS, Wind), held=[0, 0]))
    positions = [layout.position(po.State(held=value), 1) for value in ODDMENTS]
    assert len(set(positions)) == len(ODDMENTS)
    for value, position in zip(ODDMENTS, positions, strict=True):
        held = layout.state_at(layout.position_in([0, 0, 0, *position])).held
        assert held == value
        assert isinstance(held, type(value))


def test_a_table_of_positions_gives_back_bools_where_setup_has_them():
    layout, _ = set_up(script(lambda s, turn: None, seen=[False], hand=[1], last=None))
    state = po.State(seen=[True, False], hand=(1, 0), last=1)
    assert repr(layout.restored([int(number) for number in layout.position(state, 0)[:-1]])) == repr(state)


def test_a_dicts_order_is_part_of_the_state_and_a_sets_history_is_not():
    layout, _ = set_up(script(lambda s, turn: None, held=None))

    def position(value):
        return layout.position(po.State(held=value), 0)

    assert position({"a": 1, "b": 1}) != position({"b": 1, "a": 1})
    assert list(set([8, 0])) != list(set([0, 8]))  # noqa: C405
    assert position(set([8, 0])) == position(set([0, 8]))  # noqa: C405


def test_a_set_in_the_state_is_looped_over_in_order():
    def play(s, turn):
        s.bag |= {(1, "a"), "a", Suit.CLUBS, Suit.SPADES, 8, -1}
        order = [-1, 8, 16, None, Suit.SPADES, Suit.CLUBS, "a", "b", (1, "a")]
        turn.finish(list(s.bag) == list(s.bag.copy()) == list(s.bag - {0}) == order and s.bag.pop() == -1)

    assert po.solve(script(play, 2, bag={"b", None, 16})).win == (0, 1)


@pytest.mark.parametrize(("game", "flat", "strategies"), TWINS, ids=["dict", "deck"])
def test_a_game_is_that_with_flat_lists(game, flat, strategies):
    ours, theirs = (po.solve(each, strategies=strategies, fractions=True) for each in (game, flat))
    assert (ours.win, ours.length.mean()) == (theirs.win, theirs.length.mean())
    ours, theirs = (po.feelings(each, strategies=strategies) for each in (game, flat))
    assert (ours.comeback, ours.lead_changes) == pytest.approx((theirs.comeback, theirs.lead_changes))


@pytest.mark.parametrize(
    "game", [CardWalk(), Collector(), Surprises(), Battle(), Stake()], ids=lambda g: type(g).__name__
)
@pytest.mark.slow
def test_the_simulator_agrees_with_the_solver(game):
    assert po.check(game, games=300).passed


def test_a_list_in_two_places_is_two_lists_from_the_next_call_on():
    apart = Fraction(0)
    for dice in product((1, 2), repeat=10):  # enough for the longest game
        piles, spare = [[0], [0]], None
        for call in range(5):
            piles[call % 2].append(dice[2 * call])
            apart += len(piles[0]) - len(spare) if spare and spare != piles[0] else 0
            if dice[2 * call + 1] == 1:
                spare, piles[1] = list(piles[0]), list(piles[0])
            if len(piles[0]) + len(piles[1]) > 6:
                break
    assert po.solve(Mirror(), fractions=True).events["apart"] == apart / 2**10 > 0


def test_a_tuple_stays_a_tuple_unless_the_script_changes_it_like_a_list():
    def walks(s, turn):
        s.at = s.at[0] + 1, s.at[1]
        if s.at in {(2, 0)} and s.home == (0, 0):
            turn.finish(0)

    def counts(s, turn):
        s.at[0] += 1
        if s.at == [2, 0]:
            turn.finish(0)

    assert [po.solve(script(play, at=(0, 0), home=(0, 0))).length.mean() for play in (walks, counts)] == [2, 2]


def test_a_chain_lists_states_as_the_script_wrote_them():
    states = po.chain(Collector()).states
    assert "bag={9, 'red'}" in repr(states[0])
    assert {type(state.size) for state in states} | {type(state.wind) for state in states} == {Size, Wind}
    assert len({*states}) == len({repr(state) for state in states})
    assert pickle.loads(pickle.dumps(states)) == states


def battle(deal):
    """The winner and the turns, or None for a game without end."""
    piles, seen = [deal[::2], deal[1::2]], set()
    while all(piles):
        if (now := tuple(piles)) in seen:
            return None
        seen.add(now)
        (one, *rest), (other, *others) = piles
        piles = [(*rest, one, other), (*others,)] if one > other else [(*rest,), (*others, other, one)]
    return int(not piles[0]), len(seen)


def test_luck_in_setup_is_no_turn():
    results = [battle(deal) for deal in permutations(range(5))]
    ended = [result for result in results if result]
    odds = po.solve(Battle(), fractions=True)
    assert 0 < odds.unfinished == Fraction(results.count(None), 120)
    assert odds.win[1] == Fraction(sum(winner for winner, _ in ended), 120)
    assert odds.length.if_it_ends().mean() == pytest.approx(np.mean([turns for _, turns in ended]))


def test_a_simulation_says_which_games_never_end():
    odds = po.simulate(Battle(), 400)
    low, high = odds.intervals["endless"]
    assert low < po.solve(Battle()).unfinished < high
    assert odds.endless == odds.timed_out == odds.to_dict()["endless"]
    assert "never ends" in str(odds)
    assert "still running" not in str(odds)
    assert "still running" in str(po.simulate(Battle(), 400, max_turns=3))


def test_setup_may_name_the_first_mover():
    def setup(self, turn):
        turn.next(turn.draw([1, 2]))
        return po.State()

    odds = po.solve(script(lambda s, turn: turn.finish(turn.seat), 2, {"setup": setup}), fractions=True)
    assert (odds.win, odds.length.mean()) == ((Fraction(1, 3), Fraction(2, 3)), 1)


@pytest.mark.parametrize(
    "call", [lambda turn: turn.choose([1, 2]), lambda turn: turn.again(), lambda turn: turn.finish()]
)
def test_setup_is_refused_what_belongs_to_a_turn(call):
    game = script(lambda s, turn: turn.finish(), 1, {"setup": lambda self, turn: (call(turn), po.State())[1]})
    with pytest.raises(po.InputError, match=r"test_shapes\.py, line \d+.*while setting up: setup is no turn"):
        po.solve(game)


def test_a_parameter_of_setups_own_gets_no_turn():
    game = script(lambda s, turn: turn.finish(s.seat), 2, {"setup": lambda self, seat=1: po.State(seat=seat)})
    assert po.solve(game).win == (0, 1)


@pytest.mark.slow
def test_feelings_begin_after_the_deal():
    exact, played = po.feelings(Stake()), po.feelings(Stake(), simulate=True, games=1000)
    low, high = played.intervals["lead_changes"]
    assert low < exact.lead_changes < high


def test_a_policy_needs_the_fields_that_setup_leaves_to_luck():
    policy = po.policy(Stake())
    with pytest.raises(po.InputError, match="setup leaves dice to luck"):
        policy.at({"done": True}, seat=1)
    decision = policy.at({"dice": {"left": 3, "right": 3}, "done": True}, seat=1)
    assert decision.shares == pytest.approx({"keep": 1 / 2, "roll": 3 / 8})
    frame = policy.to_frame()
    assert list(frame.columns[:3]) == ["seat", "dice", "done"]
    assert len(frame) == 2 * 2 * 16


def test_a_policy_takes_a_shorter_deck():
    ours = po.policy(CardWalk()).at({"at": [2, 1], "deck": [["blue", 2], ("red", 1)], "last": ("red", 1)}, rolls=[1])
    theirs = po.policy(FlatCardWalk()).at({"at": [2, 1], "deck": [1, 1, 0], "last": 0}, rolls=[1])
    assert ours.shares == pytest.approx(theirs.shares)


def test_a_state_can_be_typed_as_it_is_printed():
    for state in po.chain(Collector()).states[::40]:
        assert po.State(**fields_in(repr(state), Collector())) == state
    assert fields_in("bag={red, HEARTS}, sheet={'a=b': 1}; size=Size.LARGE at=4,9", Collector()) == {
        "bag": {"red", Suit.HEARTS},
        "sheet": {"a=b": 1},
        "size": Size.LARGE,
        "at": (4, 9),
    }
    with pytest.raises(po.InputError, match="the word rde"):
        fields_in("bag={rde}", Collector())


def adds_rolls(s, turn):
    s.pile.append(turn.roll(6))
    if s.pile[-2:] == [6, 6]:
        turn.finish(0)


def adds_a_mark(s, turn):
    s.pile += ["miss"]
    if turn.roll(6) == 6:
        turn.finish(0)


def counts_its_pile(s, turn):
    s.pile.append(turn.roll(6))
    if sum(s.pile) % 7 == 0:
        turn.finish(0)


def adds_up(s, turn):
    s.total["red"] += turn.roll([0, 1])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("play", "words"),
    [
        (adds_rolls, r"s\.pile can go on growing"),
        (adds_a_mark, r"s\.pile (can go on|keeps) growing"),
        (counts_its_pile, r"s\.pile keeps growing"),
        (adds_up, r"s\.total can go on rising"),
    ],
)
def test_what_grows_without_bound_is_named(play, words):
    with pytest.raises(po.TooLarge, match=words):
        po.solve(script(play, pile=[], total={"red": 0}))


def test_a_pile_that_the_rules_bound_is_not_called_endless():
    from playodds.engines.simulate.growth import require_bounds
    from playodds.model.scripts.strategies import by_seat

    def play(s, turn):
        s.pile.append(turn.roll(2))
        if len(s.pile) == 300:
            turn.finish(0)

    game = script(play, pile=[])
    assert require_bounds(game, by_seat(game, "random"), set_up(game)[1], 0.05) is None


def test_a_simulation_names_a_pile_that_keeps_growing():
    with pytest.raises(po.InputError, match=r"s\.pile\.extend.*s\.pile keeps growing"):
        po.simulate(script(lambda s, turn: s.pile.extend(range(100)), pile=[], at=0))


def test_a_simulation_names_a_total_that_keeps_growing(caplog):
    assert po.simulate(script(adds_up, total={"red": 0}), 1, max_turns=10_000).timed_out == 1
    assert "after 10,000 turns, when s.total had come to {'red': " in caplog.text


@pytest.mark.slow
def test_positions_are_the_same_under_any_hash_seed():
    code = (
        "import playodds as po, shaped_scripts; from playodds.engines.script_engine import ScriptEngine; "
        "from playodds.support.budget import Budget; "
        "print(ScriptEngine(shaped_scripts.Collector(), Budget()).solution.profile.table.keys.tolist())"
    )
    runs = [
        subprocess.check_output(
            [sys.executable, "-c", code], cwd=Path(__file__).parents[2], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    ]
    assert runs[0] == runs[1]
    assert len(runs[0]) > 1000


@pytest.mark.slow
def test_another_process_follows_the_policy():
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        assert po.simulate(Collector(), 1000, executor=executor).win == po.simulate(Collector(), 1000).win


class Corner:
    """Its tuple meets a list, or a tuple, only by a comparison."""

    players = 2

    def __init__(self, corner):
        self.corner = corner

    def setup(self):
        return po.State(at=(0, 0))

    def play(self, s, turn):
        turn.finish(0 if s.at == self.corner else 1)


@pytest.mark.parametrize("corner", [[0, 0], (0, 0)])
def test_a_tuple_of_setup_equals_what_the_script_compares_it_with(corner):
    assert po.solve(Corner(corner)).win == (1, 0)


class RareStep:
    players = 2

    def setup(self):
        return po.State(at=(0, 0))

    def play(self, s, turn):
        if all(turn.roll(6) == 6 for _ in range(6)):
            s.at[0] += 1
        turn.finish(s.at[0])


def test_a_tuple_of_setup_is_a_list_however_rarely_it_is_changed():
    assert po.solve(RareStep()).win[1] == pytest.approx(6**-6)


class Squares:
    players = 2

    def setup(self):
        return po.State()

    def play(self, s, turn):
        for square in range(30):
            turn.count(f"square {square}", square)
        turn.finish(0)


def test_a_summary_names_only_the_commonest_of_many_events():
    text = " ".join(str(po.solve(Squares())).split())
    assert text.index("square 29") < text.index("square 25") < text.index("and 25 more")
    assert "square 24" not in text


def test_a_table_of_the_policy_never_loses_choices_in_silence():
    def play(s, turn):
        if s.seen is None:
            s.seen = True
        else:
            turn.finish(turn.choose([0, 1]) if s.seen is True else 0)

    with pytest.raises(po.InputError, match="compare them with =="):
        po.policy(script(play, 2, seen=None)).to_frame()


def test_a_pinned_simulation_says_which_games_never_end():
    from types import SimpleNamespace

    from playodds.app.tasks.pinning import digest_of

    odds = po.simulate(Battle(), 400)
    measures = digest_of(odds, SimpleNamespace(form=lambda: {"controls": []}, sent={}))["measures"]
    assert (measures["unfinished"][0], measures["timed_out"][0]) == (odds.endless, 0)


def test_a_tuple_that_grows_stays_a_tuple():
    def play(s, turn):
        s.hand = (*s.hand, 1)
        if len(s.hand) == 3:
            turn.finish(0)

    assert set_up(script(play, hand=()))[0].example == {"hand": ()}


@pytest.mark.parametrize("by_identity", ["scores", "play", None])
def test_a_story_never_takes_true_for_one_in_silence(by_identity):
    def is_seen(s, where):
        return s.seen is True if where == by_identity else s.seen == 1

    class Seen:
        players = 2

        def setup(self):
            return po.State(seen=None)

        def play(self, s, turn):
            if is_seen(s, "play"):
                turn.finish(turn.roll(2) - 1)
            s.seen = True

        def scores(self, s):
            return [3 if is_seen(s, "scores") else 0, 1]

    if by_identity:
        with pytest.raises(po.InputError, match="Compare them with =="):
            po.feelings(Seen())
    else:
        assert po.feelings(Seen()).lead_changes == pytest.approx(1)
