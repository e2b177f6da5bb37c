"""No strategy of a simulator can peek, in Python or compiled, and both play the same games."""

import random
from dataclasses import dataclass

import pytest
from secret_games import Kuhn, Leduc, LiarsDice
from twins import DICE, GO_ON, assert_same_games, both_ways

import playodds as po
from playodds.engines.jit.simulate.batch import Batch
from playodds.engines.jit.translation import GaveUp, translate
from playodds.engines.jit.words import UNSEEN
from playodds.engines.simulate.rollouts import Deputy
from playodds.engines.simulate.scripts import Player, ScriptSimulator
from playodds.games.gallery.mau_mau import MauMau
from playodds.model.scripts.guesses import Guesser
from playodds.model.scripts.secrets import seen
from playodds.model.scripts.state import fields_of, with_marks
from playodds.model.scripts.strategies import by_seat

NUMBERS = (1, 2, 3, 4)
KEPT = "hidden", "private", "secret roll", "secret dice", "draw", "deal", "secret choice", "pick", "place", "no choice"
TOLD = "own", "shown", "roll", "dice", "choice", "earlier pick", "missing card", "own options"


@dataclass(frozen=True)
class Vault:
    """The second seat wins if it guesses a number. Those of KEPT it cannot know, and those of TOLD it can."""

    way: str
    players: int = 2

    def setup(self, turn):
        deck = list(NUMBERS)
        cards = [turn.deal(deck) for _ in range(3)]
        own = [turn.roll(4), turn.roll(4)]
        return po.State(code=po.Hidden(turn.roll(4)), own=po.Private(own), deck=po.Hidden(deck), cards=cards)

    def play(self, s, turn):
        if self.way == "pick":
            number, guess = turn.choose_together(NUMBERS)
        else:
            number = self.number(s, turn)
            guess = turn.choose([*NUMBERS, *[0] * number * (self.way == "own options")], seat=1)
        turn.finish(int(guess == number))

    def number(self, s, turn):
        match self.way:
            case "private" | "own":
                return s.own[self.way == "own"]
            case "secret roll" | "roll":
                return turn.roll(4, secret=self.way != "roll")
            case "secret dice" | "dice":
                return sum(turn.roll_many(3, NUMBERS, secret=self.way != "dice")) % 4 + 1
            case "secret choice" | "choice":
                return turn.choose(NUMBERS, secret=self.way != "choice")
            case "draw":
                return turn.draw([0, 1, 1, 1, 1])
            case "deal":
                return turn.deal(list(NUMBERS))
            case "earlier pick":
                return turn.choose_together({1: ["ready"], 0: NUMBERS})[1]
            case "missing card":
                return s.deck[0]
            case "place":  # of the option among the others would tell
                turn.choose([(option + s.code) % 4 for option in range(4)])
            case "no choice":  # and so would the lack of a step
                turn.choose(["pass"] * s.code)
            case "shown":
                turn.show(s.code, to=1)
        turn.show(s.code, to=0)
        return s.code

    def by_sight(self, s, turn, options):
        return options[((turn.rolled or 0) + s.own[turn.seat] + len(s.deck) - 1) % len(options)]


def second_seats_share(tally):
    return tally.endings[1,] / tally.games


def in_python(game, strategies, games):
    return ScriptSimulator(game, by_seat(game, strategies)).play(games, DICE, 100, GO_ON)


def compiled(game, strategies, games):
    seats = by_seat(game, strategies)
    batch = Batch(translate(game, seats), seats, None, games, DICE, 1000, GO_ON)
    batch.play()
    return batch.tally(ScriptSimulator(game, seats).kept)


def test_rollouts_guess_no_secret_in_python():
    assert second_seats_share(in_python(Vault("place"), ["random", "rollouts:1"], 60)) < 0.45


@pytest.mark.slow
@pytest.mark.parametrize("way", KEPT + TOLD)
def test_rollouts_know_what_they_have_seen_and_no_more(way):
    share = second_seats_share(compiled(Vault(way), ["random", "rollouts:2"], 1000))
    assert share == (1 if way in TOLD else pytest.approx(1 / 4, abs=0.05))


@pytest.mark.slow
@pytest.mark.parametrize("way", ["secret roll", "pick", "shown", "dice", "choice", "earlier pick"])
def test_rollouts_guess_the_same_in_both(way):
    assert_same_games(Vault(way), ["random", "rollouts:2"], games=20)


@pytest.mark.slow
@pytest.mark.parametrize("way", ["secret roll", "roll", "draw", "deal", "pick"])
def test_a_function_reads_the_same_in_both(way):
    assert_same_games(Vault(way), "by_sight")


def redealt(state, seat, dice):
    """Another state with the same view. The deck even holds other cards."""
    fields = fields_of(state)
    unseen = [card for owner, hand in enumerate(state.hands) if owner != seat for card in hand] + state.deck
    fields["deck"] = dice.choices(unseen, k=len(state.deck))
    fields["hands"] = [h if owner == seat else dice.sample(unseen, len(h)) for owner, h in enumerate(state.hands)]
    return with_marks(fields, state.__marks__)


@pytest.mark.parametrize("strategy", ["random", "keep_jacks", pytest.param("rollouts:2", marks=pytest.mark.slow)])
def test_what_a_seat_cannot_see_never_changes_its_choices(strategy):
    class Noting(Player):
        def pick(self, options, seat):
            picks.append(super().pick(options, seat))
            return picks[-1]

    game, dice, choices = MauMau(), random.Random(0), 0
    leader = Player(game, by_seat(game, "random"), None, random.Random(1).random)
    player, position = Noting(game, by_seat(game, strategy), None, dice.random), leader.call(leader.start)
    while leader.winners is None:
        state, seat, outcomes = leader.layout.state_at(position), position[-1], []
        other = redealt(state, seat, dice)
        assert seen(other, seat) == seen(state, seat)
        assert other != state
        for each in state, other:
            dice.seed(choices)
            outcomes.append(picks := [])
            player.call(leader.layout.position(each, seat))
        assert outcomes[0] == outcomes[1]
        choices, position = choices + len(picks), leader.call(position)
    assert choices > 5


class _Dice(random.Random):
    def roll(self, sides):
        return self.randint(1, sides)


def test_a_guess_deals_the_cards_that_are_not_in_sight():
    guesser, dice = Guesser(Leduc()), _Dice(0)
    view = guesser.view([[3, 1], [1, 2, 2], 3, [1, 1], 0, 0, 0], 0)
    guesses = [guesser.guess(view, 0, donor, dice) for donor in guesser.donors(view, 0)]
    assert {(own, *sorted([other, *deck])) for (own, other), deck, *_ in guesses} == {(3, 1, 1, 2, 2)}
    assert {card[1] for card, *_ in guesses} == {1, 2}


def test_a_guess_without_a_pack_comes_from_games_with_the_same_view():
    guesser = Guesser(Kuhn())
    view = guesser.view([[2, 3], False, 0], 0)
    assert {guesser.guess(view, 0, donor, _Dice())[0][1] for donor in guesser.donors(view, 0)} == {1, 3}


@dataclass(frozen=True)
class Brittle:
    """No pack shows that the key fits the lock, so that most guesses are states which no game comes to."""

    players: int = 2

    def setup(self, turn):
        lock = turn.roll(300)
        return po.State(lock=lock, key=po.Hidden(lock))

    def play(self, s, turn):
        wins = turn.choose([False, True])
        if not s.lock or s.key % 3 != s.lock % 3:
            raise ValueError
        turn.finish(int(not wins))


def test_a_guess_on_which_the_script_fails_is_dropped():
    deputy = Deputy(Brittle(), by_seat(Brittle(), "rollouts"), random.Random(0).random)
    assert deputy.gains((7, 7, 0), [], seat=0, options=2, playouts=20) == [0, 20]
    assert deputy.gains((0, 7, 0), [], seat=0, options=2, playouts=20) == [0, 0]


@pytest.mark.slow
def test_compiled_code_drops_the_same_guesses():
    assert assert_same_games(Brittle(), "rollouts:3").endings == {(0,): 40}


@pytest.mark.slow
@pytest.mark.parametrize("game", [MauMau(), LiarsDice(6)], ids=["Mau-Mau", "Liar's dice"])
def test_rollouts_beat_random_choices(game):
    others = ["random"] * (game.players - 1)
    assert_same_games(game, ["rollouts:2", *others], games=2)
    thinking, guessing = compiled(game, ["rollouts", *others], 1200), compiled(game, "random", 12_000)
    assert thinking.endings[0,] / 1200 > guessing.endings[0,] / 12_000 + 0.04


def sizes(s, turn, options):
    following = s.hands[turn.seat - 2]
    for seat, hand in enumerate(s.hands):
        if seat == 1:
            second = hand
        if seat == turn.seat:
            own = hand
    seen = [len(hand) for hand in s.hands] + [*map(len, s.hands), len(following), len(s.deck) if s.deck else 9]
    seen += len(s.hands), len(s.hands[turn.seat - 3][0][0]), len(second), len(own[0][1])
    return options[sum(seen) % len(options)]


@pytest.mark.slow
def test_a_compiled_function_takes_lengths():
    assert_same_games(MauMau(), sizes, games=5)


def top_of(cards):
    return cards[-1]


@dataclass
class Snooped(MauMau):
    way: str = ""

    def snoop(self, s, turn, options):
        other = s.hands[turn.seat - 1]
        match self.way:
            case "rarely":
                return options[len(s.played) > 20 and s.top in s.deck]
            case "comparing":
                return options[other == [s.top]]
            case "slicing":
                return options[s.top in s.hands[:][turn.seat - 1]]
            case "unpacking":
                return options[s.top in [*other]]
            case "looping":
                return options[any(s.top == card for hand in s.hands for card in hand)]
            case "hashing":
                return options[s.top in set(other)]
            case "min":
                return options[s.top < min(other)]
        return options[s.top == top_of(other)]


@pytest.mark.slow
@pytest.mark.parametrize("way", ["rarely", "comparing", "slicing", "unpacking", "looping", "hashing", "min", "helper"])
def test_a_peek_is_an_error_in_both(way):
    with pytest.raises(GaveUp) as caught:
        compiled(Snooped(way=way), "snoop", 1000)
    assert caught.value.reason == UNSEEN
    plain, quick = both_ways(lambda: po.simulate(Snooped(way=way), strategies="snoop", games=300, seed=1))
    assert plain == quick
    assert ("s.deck" if way == "rarely" else "s.hands") in plain
