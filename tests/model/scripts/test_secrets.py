"""Marks, what each seat observes, and that no function can peek."""

import copy
import pickle
import random
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pytest
from secret_games import Kuhn, Leduc, LiarsDice, RockPaperScissors

import playodds as po
from playodds.model.scripts.observing import Observing, extended, first_key
from playodds.model.scripts.reach import has_choices
from playodds.model.scripts.referee import Referee, secrets_of, set_up
from playodds.model.scripts.secrets import Secrets, Unseen, chooses_together, seen
from playodds.model.scripts.state import marks_of
from playodds.model.scripts.strategies import by_seat


@dataclass
class Table:
    """Any rules on a state with each kind of field."""

    play: Any
    fields: dict = field(default_factory=dict)
    players: int = 2

    def setup(self):
        marked = {"hands": po.Private([[1, 2], [3]]), "die": po.Private([4, 5]), "deck": po.Hidden([6, 7])}
        return po.State(**marked | {"trump": po.Hidden(8), "pot": 0} | self.fields)

    def scores(self, s):
        return [sum(hand) for hand in s.hands]


class Scripted(Observing):
    """Takes its luck and choices from a list, and notes each chooser's knowledge."""

    def __init__(self, game, strategies=None, path=()):
        super().__init__(game, by_seat(game, strategies))
        self.path, self.sizes, self.asked = list(path), [], []
        self.keys = [first_key(seat) for seat in range(game.players)]

    def evenly(self, count):
        self.sizes.append(count)
        return self.path[len(self.sizes) - 1] if len(self.sizes) <= len(self.path) else 0

    def by_weight(self, weights):
        return self.evenly(len(weights))

    def open_choice(self, options, seat):
        self.asked.append(extended(self.keys[seat], self.observed[seat]))
        return self.evenly(len(options))

    def call(self, position):
        following = super().call(position)
        self.keys = [extended(key, self.observed[seat]) for seat, key in enumerate(self.keys)]
        return following


def called(play, path=(), strategies=None, **fields):
    referee = Scripted(Table(play, fields), strategies, path)
    referee.call(referee.start)
    return referee


def information_sets(game):
    referee, found, waiting = Scripted(game), set(), [[]]
    while waiting:
        referee.path, referee.sizes, referee.keys = waiting.pop(), [], [first_key(0), first_key(1)]
        position = referee.call(referee.start)
        while referee.winners is None:
            position = referee.call(position)
        found.update(referee.asked)
        referee.asked, path = [], referee.path + [0] * (len(referee.sizes) - len(referee.path))
        for depth in range(len(referee.path), len(path)):
            waiting += [[*path[:depth], other] for other in range(1, referee.sizes[depth])]
    return len(found)


def test_marks_stay_with_their_fields():
    expected = (("hands", po.Private), ("die", po.Private), ("deck", po.Hidden), ("trump", po.Hidden))
    for fields in {}, {"die": po.Private((4, 5))}, {"die": po.Private(np.array([4, 5]))}, {"pot": None}:
        layout, start = set_up(Table(lambda s, turn: None, fields))
        state = layout.state_at(start)
        assert marks_of(state) == marks_of(copy.deepcopy(state)) == expected
        assert (list(state.die), state.trump) == ([4, 5], 8)
    layout = pickle.loads(pickle.dumps(set_up(Leduc())[0]))
    assert Secrets.of(Leduc(), layout) == Secrets(("card",), ("deck",))


def test_a_seat_sees_its_own_entries_and_the_lengths_of_lists():
    state = Table(None).setup()
    assert repr(seen(state, 1)) == "State(hands=[[?, ?], [3]], die=[?, 5], deck=[?, ?], trump=?, pot=0)"
    assert seen(state, None).die == [Unseen(), Unseen()]


class Open:
    players, covered, uncovered = 2, True, False

    def setup(self):
        return po.State()

    def throw(self, table, secret):
        return table.roll(6, secret=secret)


class Cup:
    def roll(self, table):
        return table.roll(6, secret=True)


def own_roll(sides, secret):
    return sides + secret


@pytest.mark.parametrize(
    ("play", "has_secrets"),
    [
        (lambda self, s, turn: turn.roll(6, secret=True), True),
        (lambda self, s, t: [t.roll_many(2 if s else 3, secret=self.covered, die=4) for _ in "ab"], True),
        (lambda self, s, turn: turn.choose(["ab"], secret=s == 1 if s else False), True),
        (lambda self, s, turn: self.throw(turn, True), True),
        (lambda self, s, turn: Cup().roll(turn), True),
        (lambda self, s, turn: getattr(self, s.phase)(turn, True), True),
        (lambda self, s, turn: turn.choose([1], secret=self.covered, seat=False), True),
        (lambda self, s, turn: turn.choose([1], secret=s or False, name="a"), True),
        (lambda self, s, turn: turn.choose([1], secret=self.uncovered, name=str(s) if s else "a"), False),
        (lambda self, s, turn: getattr(s, self.covered), False),
        (lambda self, s, turn: turn.roll(6, secret=False), False),
        (lambda self, s, turn: turn.roll(6, secret=self.uncovered), False),
        (lambda self, s, turn: po.State(secret=turn.roll(6)), False),
        (lambda self, s, turn: turn.roll(own_roll(turn.roll(2), secret=3)), False),
        (lambda self, s, turn: turn.say("{secret}", secret=turn.choose([1, 2])), False),
        (lambda self, s, turn: turn.show(turn.choose_together([1, 2])), False),
    ],
)
def test_only_a_secret_roll_or_choice_makes_a_secret(play, has_secrets):
    assert bool(secrets_of(type("Game", (Open,), {"play": play})())) is has_secrets


def test_a_scripts_own_roll_may_have_a_secret():
    class Game(Open):
        def roll(self, turn, secret):
            return turn.roll(secret)

        def play(self, s, turn):
            turn.finish(self.roll(turn, secret=2) - 1)

    assert not secrets_of(Game())


def test_a_secret_that_no_engine_would_know_of_is_refused():
    class Game(Open):
        def play(self, s, turn):
            turn.roll(6, **dict.fromkeys(["secret"], True))

    with pytest.raises(po.InputError, match="in the call itself"):
        po.replay(Game(), rolls=[1])


def test_choosing_together_gives_the_picks_in_the_order_asked_for():
    def play(s, turn):
        s.pot = turn.choose_together(iter("ab")), turn.choose_together({1: ["x", "y"], 0: ["z"]})

    referee = called(play, [0, 1, 1], pot=None)
    assert (referee.state.pot, referee.trail) == ((["a", "b"], ["y", "z"]), [0, 1, 1])
    assert has_choices(RockPaperScissors(), ())
    assert chooses_together(RockPaperScissors())
    assert not secrets_of(RockPaperScissors())


def test_rules_that_pick_a_method_by_its_name_are_seen_to_choose_together():
    class Game(RockPaperScissors):
        throw = RockPaperScissors.play

        def play(self, s, turn):
            getattr(self, "throw" * bool(s))(s, turn)

    assert has_choices(Game(), ())
    assert chooses_together(Game())


def test_nobody_knows_a_pick_before_all_have_chosen():
    def play(s, turn):
        turn.choose_together([1, 2])

    one, other = called(play, [0, 0]), called(play, [1, 0])
    assert one.asked == other.asked
    assert len({*one.asked}) == 2
    assert one.keys[1] != other.keys[1]


def assign(**fields):
    return lambda s, turn: [setattr(s, *pair) for pair in fields.items()] and None


@pytest.mark.parametrize(
    ("play", "fields", "words"),
    [
        (assign(), {"die": po.Private(3)}, "s.die is private, and is 3. Give a list with one entry for each of the 2"),
        (assign(), {"die": po.Private([1, 2, 3])}, "s.die is private"),
        (assign(), {"die": po.Private({0: 1, 1: 2})}, "s.die is private"),
        (assign(), {"die": po.Private("ab")}, "s.die is private"),
        (assign(die=[1]), {}, "s.die is private"),
        (lambda s, turn: s.hands.pop() and turn.choose([1, 2]), {}, "s.hands is private"),
        (assign(), {"die": [po.Private(1), po.Private(2)]}, r"s.die\[0\] is po.Private\(1\). A mark goes once"),
        (assign(), {"die": po.Private([po.Hidden(1), 2])}, r"s.die\[0\] is po.Hidden"),
        (assign(), {"die": po.Hidden(po.Private([1, 2]))}, "s.die is po.Private"),
        (assign(pot=po.Hidden(1)), {}, "s.pot is po.Hidden"),
        (assign(die=po.Private([1, 2])), {}, "s.die is po.Private.* assign plain values"),
        (lambda s, turn: turn.show(1, to=2), {}, "turn.show has the seat 2"),
        (lambda s, turn: turn.roll(6, secret=[0]), {}, "Give True or False"),
        (lambda s, turn: turn.choose_together([]), {}, "turn.choose_together has no options"),
        (lambda s, turn: turn.choose_together({"Ida": [1]}), {}, "turn.choose_together has the seat 'Ida'"),
        (lambda s, turn: turn.choose_together(s.hands), {}, r"a dict: turn.choose_together\({0: \[1, 2], 1: \[3]}\)"),
        (lambda s, turn: turn.choose_together([range(2), range(3)]), {}, "give a dict"),
        (lambda s, turn: turn.show(1, c=2), {}, r"TypeError: turn.show\(\) got an unexpected keyword"),
        (lambda s, turn: turn.again(1), {}, r"TypeError: turn.again\(\) takes"),
        (lambda s, turn: Table(None).scores(), {}, r"TypeError: Table.scores\(\) missing"),
    ],
)
def test_a_mark_or_call_that_cannot_work_is_an_error(play, fields, words):
    with pytest.raises(po.InputError, match=words):
        called(play, **fields)


def test_setup_cannot_mark_by_luck():
    class Game(Open):
        def setup(self, turn):
            return po.State(coin=po.Hidden(1) if turn.roll(2) == 1 else 1)

        def play(self, s, turn):
            turn.finish(0)

    layout, start = set_up(Game())
    with pytest.raises(po.InputError, match="marks other fields"):
        Scripted(Game(), path=[int(bool(layout.marks))]).call(start)


def ignore(_):
    pass


def by_luck(act):
    """Rules that do one of two things, by a draw that nobody sees."""
    return lambda s, turn: ignore(act(s, turn, turn.draw([1, 1])))


@pytest.mark.parametrize(
    ("act", "who_can_tell"),
    [
        (lambda s, turn, coin: None, []),
        (lambda s, turn, coin: setattr(s, "pot", coin), [0, 1]),
        (lambda s, turn, coin: setattr(s, "pot", [1, True][coin]), []),
        (lambda s, turn, coin: setattr(s, "trump", coin), []),
        (lambda s, turn, coin: setattr(s, "trump", "a" * coin), []),
        (lambda s, turn, coin: s.deck.pop(coin), []),
        (lambda s, turn, coin: coin and s.deck.pop(), [0, 1]),
        (lambda s, turn, coin: s.hands[1].append(coin), [1]),
        (lambda s, turn, coin: coin and s.hands[0].reverse(), [0]),
        (lambda s, turn, coin: coin and s.hands[1].pop(), [0, 1]),
        (lambda s, turn, coin: turn.roll([coin]), [0, 1]),
        (lambda s, turn, coin: turn.roll([9, coin]), []),
        (lambda s, turn, coin: turn.roll_many(2, [coin]), [0, 1]),
        (lambda s, turn, coin: coin and turn.roll({1, 2}, secret=True), [0]),
        (lambda s, turn, coin: coin and turn.roll_many(2, secret=True), [0]),
        (lambda s, turn, coin: turn.choose([coin]), [0, 1]),
        (lambda s, turn, coin: turn.choose([9, 8][: coin + 1]), [0]),
        (lambda s, turn, coin: turn.choose([coin, 9], seat=1, secret=True), [1]),
        (lambda s, turn, coin: turn.choose([9], seat=coin), [0, 1]),
        (lambda s, turn, coin: turn.choose([9], name="ab"[coin]), [0, 1]),
        (lambda s, turn, coin: turn.choose_together({0: [9], 1: [9, coin]}), [1]),
        (lambda s, turn, coin: [setattr(s, "pot", coin), turn.choose([9]), setattr(s, "pot", 0)], [0, 1]),
        (lambda s, turn, coin: [setattr(s, "pot", coin), turn.roll([9]), setattr(s, "pot", 0)], []),
        (lambda s, turn, coin: turn.show(coin, to=1), [1]),
        (lambda s, turn, coin: turn.show(coin), [0, 1]),
        (lambda s, turn, coin: turn.score(coin), [0, 1]),
        (lambda s, turn, coin: coin and turn.score(0), []),
        (lambda s, turn, coin: [turn.say(coin), turn.count("heads", coin), turn.lasts(coin)], []),
        (lambda s, turn, coin: turn.next(coin), [0, 1]),
        (lambda s, turn, coin: turn.again() if coin else turn.next(0), []),
    ],
)
def test_who_can_tell_two_calls_apart(act, who_can_tell):
    heads, tails = (called(by_luck(act), [coin]).keys for coin in (0, 1))
    assert [seat for seat in (0, 1) if heads[seat] != tails[seat]] == who_can_tell


def test_the_information_sets_are_those_that_are_known():
    assert information_sets(Kuhn()) == 12
    # Each face with each set of the four bids, except those that leave only the call.
    assert information_sets(LiarsDice(faces=2)) == 2 * (2**4 - 2**3)


def asking(strategy):
    return called(lambda s, turn: setattr(s, "pot", turn.choose([1, 2])), strategies=strategy)


@pytest.mark.parametrize(
    ("look", "name"),
    [
        (lambda s: s.trump is None, "s.trump"),
        (lambda s: s.die[1] is None, r"s.die\[1\]"),
        (lambda s: s.die[-1], r"s.die\[1\]"),
        (lambda s: s.die[1:], r"s.die\[1\]"),
        (lambda s: max(s.die), r"s.die\[1\]"),
        (lambda s: next(reversed(s.die)), r"s.die\[1\]"),
        (lambda s: 5 in s.die, r"s.die\[1\]"),
        (lambda s: s.die.count(5), r"s.die\[1\]"),
        (lambda s: s.die == [4, 5], r"s.die\[1\]"),
        (lambda s: s.die.copy()[1] is None, r"s.die\[1\]"),
        (lambda s: s.deck[0], "s.deck"),
        (lambda s: 6 in s.deck, "s.deck"),
        (lambda s: s.deck == [], "s.deck"),
        (lambda s: s.deck.count(6), "s.deck"),
        (lambda s: np.array(s.deck), "s.deck"),
        (lambda s: s.hands[0] + s.hands[1], r"s.hands\[1\]"),
        (lambda s: sorted(s.hands), r"s.hands\[1\]"),
        (lambda s: Table(None).scores(s), r"s.hands\[1\]"),
        (lambda s: copy.deepcopy(s).hands[1][0], r"s.hands\[1\]"),
        (lambda s: hash(s), "s.trump"),
    ],
)
def test_a_function_that_peeks_gets_an_error_with_the_name(look, name):
    with pytest.raises(po.InputError, match=f"reads {name}, which its seat cannot see"):
        asking(lambda s, turn, options: [look(s)] and 1)


def test_a_function_has_what_its_seat_sees():
    def strategy(s, turn, options):
        assert ([len(hand) for hand in s.hands], len(s.deck), len(s.die), all(s.hands)) == ([2, 1], 2, 2, True)
        assert (s.hands[turn.seat], s.die[0], s.pot, isinstance(s, po.State)) == ([1, 2], 4, 0, True)
        assert not hasattr(s, "pott")
        for own in copy.deepcopy(s), copy.copy(s):
            assert repr(own) == "State(hands=[[1, 2], [?]], die=[4, ?], deck=[?, ?], trump=?, pot=0)"
            own.pot = 9
        return turn.roll([2])

    assert asking(strategy).state.pot == 2


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda s, turn: setattr(s, "pot", 1), "changes s"),
        (lambda s, turn: s.hands[0].pop(), "changes s"),
        (lambda s, turn: s.die.__setitem__(0, 1), "changes s"),
        (lambda s, turn: s.pott, "no field 'pott'"),
        (lambda s, turn: turn.show(1), "a strategy calls turn.show"),
        *((lambda s, turn, name=name: getattr(turn, name), "turn has no") for name in ("state", "position", "trail")),
    ],
)
def test_a_function_only_looks(act, words):
    with pytest.raises(po.InputError, match=words):
        asking(lambda s, turn, options: [act(s, turn)] and 1)


def test_rolled_is_the_latest_roll_that_the_chooser_saw():
    def play(s, turn):
        turn.deal(s.deck)
        turn.choose([1, 2])
        s.deck = turn.roll_many(1, [3])
        s.deck.append(s.trump)
        turn.roll([4], secret=True)
        turn.draw([1])
        turn.choose_together([1, 2])

    rolled = []
    called(play, strategies=lambda s, turn, options: rolled.append(turn.rolled) or turn.roll(options))
    assert rolled == [None, 4, [3]]


class Seeded(Referee):
    def first_pick(self, state, seed):
        self.dice, self.picks = random.Random(seed), []
        self.call(self.layout.position(state, 0))
        return self.picks[:1]

    def evenly(self, count):
        return self.dice.randrange(count)

    def pick(self, options, seat):
        self.picks.append(super().pick(options, seat))
        return self.picks[-1]


def nosy(s, turn, options):
    """Goes by all that it can get at."""
    found = [repr(s), repr(vars(s)), *(repr(getattr(turn, name, None)) for name in ("rolled", "position", "state"))]
    return options[(random.Random(str(found)).randrange(60) + turn.roll(2)) % len(options)]


@pytest.mark.parametrize("strategy", [nosy, "keep_jacks", "random"])
def test_changing_the_unseen_changes_no_choice(strategy):
    game, dice, choices = po.load("mau-mau"), random.Random(1), 0
    referee = Seeded(game, by_seat(game, strategy))
    for seed in range(20):
        referee.dice = dice
        state = referee.layout.state_at(referee.call(referee.start))
        picked, unseen = referee.first_pick(state, seed), [*state.hands[1], *state.hands[2], *state.deck]
        dice.shuffle(unseen)
        state.hands[1], state.hands[2], state.deck = unseen[:5], unseen[5:10], unseen[10:]
        assert referee.first_pick(state, seed) == picked
        choices += len(picked)
    assert choices >= 10
