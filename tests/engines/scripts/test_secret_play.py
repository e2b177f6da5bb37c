"""Exact play with private and hidden things, against published answers, closed forms and a plain best reply."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from hashlib import sha256

import numpy as np
import pytest
from secret_games import Kuhn, Leduc, LiarsDice

import playodds as po
from playodds.engines.explore import secrets
from playodds.engines.graph import observed
from playodds.engines.script_engine import ScriptEngine
from playodds.engines.solve.trees import cfr, equilibrium
from playodds.model.scripts.observing import Observing, extended, first_key
from playodds.model.scripts.strategies import BEST
from playodds.results.odds import OPTIONS_TIE
from playodds.support.budget import Budget
from playodds.support.errors import TooLarge


def profile_of(game, strategies="best", aim=None):
    return ScriptEngine(game, Budget(), strategies, aim=aim).solution.profile


class Asked(BaseException):
    pass


class Replay(Observing):
    """Finds the knowledge key at the end of these trails, one for each call."""

    def key(self, trails):
        position, self.known = self.start, [*map(first_key, range(self.players))]
        for trail in trails:
            self.forced = list(trail)[::-1]
            try:
                position = self.call(position)
            except Asked as asked:
                return asked.args[0]
            self.known = [extended(key, self.observed[seat]) for seat, key in enumerate(self.known)]
        raise AssertionError("no choice")

    def open_choice(self, options, seat):
        raise Asked(extended(self.known[seat], self.observed[seat]))


@cache
def replay_of(game):
    return Replay(game, (BEST,) * game.players)


def options_after(game, profile, trails, count):
    return profile.table.first_of(replay_of(game).key(trails)) + np.arange(count)


@dataclass(frozen=True)
class PlainLiarsDice(LiarsDice):
    """No face is wild."""

    faces: int = 6

    def play(self, s, turn):
        bid = turn.choose([*range(s.bid + 1, 2 * self.faces)] + ["liar"] * (s.bid >= 0))
        if bid == "liar":
            is_true = s.die.count(s.bid % self.faces + 1) >= s.bid // self.faces + 1
            turn.finish(1 - turn.seat if is_true else turn.seat)
        else:
            s.bid = bid


def test_kuhns_poker():
    odds = po.solve(Kuhn())
    assert odds.score[0].mean() == pytest.approx(-1 / 18, abs=1e-12)
    assert (odds.method, odds.equilibrium) == ("exact", None)
    assert 0 < odds.regret < 1e-9
    exact = po.solve(Kuhn(), fractions=True)
    assert (exact.score[0].mean(), exact.regret) == (Fraction(-1, 18), 0)


def test_kuhns_second_player_has_one_equilibrium_strategy():
    profile = profile_of(Kuhn())
    assert len(profile.table.keys) == 12
    with_jack = options_after(Kuhn(), profile, [(1, 0), (0,), ()], 2)
    assert profile.table.chances[with_jack] == pytest.approx([2 / 3, 1 / 3])  # bluffs after a check
    assert profile.worth(1, with_jack) == pytest.approx([-1, -1])
    with_king = options_after(Kuhn(), profile, [(0, 1), (1,), ()], 2)
    assert profile.worth(1, with_king) == pytest.approx([-1, 2])
    first = options_after(Kuhn(), profile, [(0, 0), ()], 2)
    assert profile.reach(first) == pytest.approx([1 / 3] * 2)
    assert profile.seats[first].tolist() == [0, 0]


def test_learners_who_never_slip_play_the_equilibrium():
    assert po.solve(Kuhn(), strategies=1).score[0].mean() == pytest.approx(-1 / 18, abs=1e-12)


@pytest.mark.slow
def test_the_best_reply_to_good_gains_no_less_than_the_equilibrium():
    first, second = (po.solve(Kuhn(), strategies=pair) for pair in (["best", "good"], ["good", "best"]))
    assert first.score[0].mean() + 1e-12 >= -1 / 18 >= second.score[0].mean() - 1e-12
    assert max(first.regret, second.regret) < 1e-9


def test_every_information_set_has_an_example_that_leads_there():
    profile, replay = profile_of(Kuhn()), Replay(Kuhn(), (BEST, BEST))
    for key in profile.table.keys.tolist():
        assert replay.key([trail for _, trail in profile.example(key)]) == key


def test_leduc_poker():
    odds = po.solve(Leduc())
    assert odds.score[0].mean() == pytest.approx(-0.0856, abs=5e-5)
    assert odds.regret < 1e-9


def test_liars_dice_with_four_faces():
    profile = profile_of(LiarsDice())
    assert profile.sides.gains(profile.chain)[0] == pytest.approx(17 / 32, abs=1e-12)
    assert profile.regret < 1e-9
    assert not (profile.table.chances[profile.table.chances > 0] < 0.01).any()
    # Nobody sensible bids two fours with a one in the cup. A seat with a one knows that they cannot be there.
    after_blunder = options_after(LiarsDice(), profile, [(0, 0), (6,), ()], 2)
    assert profile.table.chances[after_blunder].tolist() == [0, 1]
    assert profile.worth(1, after_blunder).tolist() == [0, 1]


@pytest.mark.slow
def test_liars_dice_with_six_faces():
    odds = po.solve(PlainLiarsDice())
    assert odds.win[0] == pytest.approx(4 / 9, abs=1e-9)
    assert odds.regret < 1e-9


@pytest.mark.slow
def test_fractions_are_true_or_refused():
    assert po.solve(LiarsDice(), fractions=True).win[0] == Fraction(17, 32)
    with pytest.raises(TooLarge, match="no simple fractions"):
        po.solve(Leduc(), fractions=True)


@pytest.mark.slow
def test_regret_matching_states_a_regret_that_holds(monkeypatch):
    monkeypatch.setattr(equilibrium, "_SECONDS_TO_PROGRAM", 0)
    monkeypatch.setattr(cfr, "_MOST_ROUNDS", 300)
    odds = po.solve(Kuhn())
    assert odds.equilibrium is False
    assert 1e-9 < odds.regret < 1e-3
    assert abs(odds.score[0].mean() + 1 / 18) <= odds.regret


@dataclass(frozen=True)
class MontyHall:
    """The opened door is shown and not stored, a turn before the last choice."""

    shows: bool = True
    players: int = 1

    def setup(self, turn):
        return po.State(car=po.Hidden(turn.roll(3)), door=0)

    def play(self, s, turn):
        if s.door:
            turn.finish(*[0] * (turn.choose([1, 2, 3]) == s.car))
            return
        s.door = turn.choose([1, 2, 3])
        goats = [door for door in (1, 2, 3) if door not in (s.door, s.car)]
        opened = turn.deal(goats)
        if self.shows:
            turn.show(opened)


def test_a_seat_remembers_what_it_was_shown():
    assert po.solve(MontyHall(), fractions=True).win == (Fraction(2, 3),)
    assert po.solve(MontyHall(shows=False), fractions=True).win == (Fraction(1, 3),)
    assert po.solve(MontyHall(), strategies=0.5).win[0] == pytest.approx(1 / 2)


@dataclass(frozen=True)
class MontyHallForTwo(MontyHall):
    players: int = 2
    teams = po.Teams({"Both": [0, 1]})


def test_partners_who_know_the_same_play_as_one():
    assert po.solve(MontyHallForTwo()).win[0] == pytest.approx(2 / 3)


@pytest.mark.slow
def test_the_simulator_remembers_too():
    assert po.simulate(MontyHall(), strategies="best", games=600, seed=1).win[0] == pytest.approx(2 / 3, abs=0.07)


@dataclass(frozen=True)
class GuessTheNumber:
    players: int = 1

    def setup(self, turn):
        return po.State(number=po.Hidden(turn.roll(7)), tries=0)

    def play(self, s, turn):
        guess, s.tries = turn.choose(range(1, 8)), s.tries + 1
        turn.show(guess < s.number)
        if guess == s.number or s.tries == 4:
            turn.finish(*[0] * (guess == s.number))


def test_the_quickest_way_to_guess_is_to_halve():
    odds = po.solve(GuessTheNumber(), aim="speed")
    assert odds.win[0] == pytest.approx(1)
    assert odds.length.mean() == pytest.approx(17 / 7)


@dataclass(frozen=True)
class WhichHand:
    """The last seat hides a coin in one of these hands, and the first guesses."""

    hands: tuple = ("left", "right")
    players: int = 2
    otherwise: tuple = (1,)

    def setup(self):
        return po.State()

    def play(self, s, turn):
        hidden = turn.choose(list(self.hands), seat=self.players - 1, secret=True)
        turn.finish(*(0,) if turn.choose(list(self.hands)) == hidden else self.otherwise)


def test_a_secret_choice_is_mixed_and_equal_options_count_once():
    game = WhichHand(("left", "left", "left", "right"))
    assert po.solve(game).win == pytest.approx([0.5, 0.5])
    assert po.solve(game, strategies=["best", "random"]).win[0] == pytest.approx(3 / 4)
    assert po.solve(game, strategies=["best", 0.5]).win[0] == pytest.approx(5 / 8)
    assert profile_of(game).table.chances == pytest.approx([1 / 6, 1 / 6, 1 / 6, 1 / 2] * 2)


@dataclass(frozen=True)
class GuessTogether:
    """The first seat rolls in secret. The second wins if the sum of their two picks and the die is even."""

    first: tuple = (0, 2)
    players: int = 2

    def setup(self):
        return po.State()

    def play(self, s, turn):
        die = turn.roll(2, secret=True)
        turn.finish((die + sum(turn.choose_together({0: list(self.first), 1: [1, 2]})) + 1) % 2)


@pytest.mark.parametrize("first", [(0, 2), (0, 0, 2), (0,)], ids=str)
def test_no_seat_that_chooses_together_goes_by_the_roll_of_another(first):
    assert po.solve(GuessTogether(first), strategies="best").win == pytest.approx([0.5, 0.5])


@dataclass(frozen=True)
class EqualWaysToGuess(GuessTogether):
    def play(self, s, turn):
        turn.choose(["go", "go"])
        super().play(s, turn)

    def scores(self, s):
        return [0, 0]


def test_equal_options_may_come_before_a_joint_choice():
    solution = ScriptEngine(EqualWaysToGuess((0, 0, 2)), Budget(), "best").solution
    ends = solution.space.endings_from(solution.profile.chain.graph.positions[0], solution.profile.table_from(0))
    assert {winners: chance for chance, winners, _ in ends} == pytest.approx({(0,): 0.5, (1,): 0.5})


def test_where_no_choice_matters_the_result_says_so():
    assert OPTIONS_TIE in po.solve(WhichHand(otherwise=(0,))).notes
    assert OPTIONS_TIE not in po.solve(WhichHand()).notes


@dataclass(frozen=True)
class Partners(WhichHand):
    teams = po.Teams({"Pair": [0, 2], "Other": [1]})


@dataclass(frozen=True)
class Waiting:
    players: int = 2

    def setup(self, turn):
        return po.State(coin=po.Hidden(turn.roll(2)))

    def play(self, s, turn):
        if guess := turn.choose([0, 1, 2]):
            turn.finish(turn.seat if guess == s.coin else 1 - turn.seat)


@dataclass(frozen=True)
class TwoPiles:
    """The options are equal, and yet it matters which is taken."""

    players: int = 1

    def setup(self, turn):
        return po.State(coin=po.Hidden(turn.roll(2)), piles=[[], []])

    def play(self, s, turn):
        turn.choose(s.piles).append(s.coin)
        turn.finish(*[0] * len(s.piles[1]))


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (TwoPiles(), "look alike and lead to different things"),
        (WhichHand(players=3), "one side or two, and this game has 3"),
        (Partners(players=3), "partners who know the same"),
        (WhichHand(otherwise=()), "gain to be the other's loss"),
        (Waiting(), "come back to an earlier state"),
    ],
)
def test_best_refuses_with_the_reason_and_the_default_falls_back(game, reason):
    with pytest.raises(TooLarge, match=reason):
        po.solve(game, strategies="best")
    odds = po.simulate(game, games=20)
    assert odds.method == "simulated"
    assert set(odds.strategies) == {"random"}
    assert reason in odds.refusal


def test_too_many_histories_are_refused_before_all_is_explored(monkeypatch):
    monkeypatch.setattr(secrets, "_FIRST_LOOK", 10)
    monkeypatch.setattr(observed, "_BYTES_PER_EDGE", 1e7)
    explorer = secrets.SecretExplorer(LiarsDice(3), (BEST, BEST), Budget())
    with pytest.raises(TooLarge, match="how a state came about"):
        explorer.run()
    assert explorer.done < len(explorer.positions)


@pytest.mark.slow
def test_a_few_deals_show_a_vast_tree():
    explorer = secrets.SecretExplorer(po.load("liars-dice", dice=2), (BEST, BEST), Budget())
    with pytest.raises(TooLarge, match="far too many to follow"):
        explorer.run()
    assert explorer.done < 1000


def test_a_state_alone_does_not_say_who_knows_what():
    start = Replay(Kuhn(), (BEST, BEST))
    start.forced = [0, 0]
    with pytest.raises(TooLarge, match="a state alone"):
        ScriptEngine(Kuhn(), Budget(), "best", start.call(start.start)).solve()


@dataclass(frozen=True)
class FaceUp:
    """Cards are dealt face up, and the deck is made anew, so the game has no bound."""

    is_hidden: bool = True
    players: int = 3

    def setup(self):
        return po.State(deck=po.Hidden([0, 1, 1]) if self.is_hidden else [0, 1, 1], last=0, points=[0] * self.players)

    def play(self, s, turn):
        if turn.choose(["one", "both"]) == "both":
            s.deck = [0, 2]
        s.last = turn.deal(s.deck)
        s.deck = s.deck or [0, 1, 1]
        s.points[turn.seat] += s.last
        if s.points[turn.seat] >= 2:
            turn.finish(turn.seat)


def test_a_hidden_deck_that_all_can_work_out_is_solved_as_an_open_one():
    assert not profile_of(FaceUp()).table.by_knowledge
    assert po.solve(FaceUp()).win == pytest.approx(po.solve(FaceUp(is_hidden=False)).win, abs=1e-12)


@dataclass(frozen=True)
class Tricks:
    """Each bids a card at once for a prize. The points always sum to 6, though never within one trick."""

    players: int = 2
    aim = "high-score"

    def setup(self):
        return po.State(hands=po.Private([[1, 2, 3], [1, 2, 3]]), won=[0, 0], prize=1)

    def play(self, s, turn):
        cards = turn.choose_together({0: s.hands[0], 1: s.hands[1]})
        for hand, card in zip(s.hands, cards, strict=True):
            hand.remove(card)
        s.won[cards[1] > cards[0] or (cards[1] == cards[0] and s.prize == 2)] += s.prize
        s.prize += 1
        if s.prize == 4:
            turn.finish_highest(s.won)

    def scores(self, s):
        return s.won


@dataclass(frozen=True)
class NoisyTricks(Tricks):
    def setup(self, turn):
        return po.State(hands=po.Private([[1, 2, 3], [1, 2, 3]]), won=[0, 0], prize=1, noise=po.Hidden(turn.roll(2)))


def test_a_secret_that_does_not_matter_changes_no_value():
    matrix_games, tree = profile_of(Tricks()), profile_of(NoisyTricks())
    assert tree.table.by_knowledge
    assert not matrix_games.table.by_knowledge
    assert tree.sides.gains(tree.chain) == pytest.approx(matrix_games.sides.gains(matrix_games.chain), abs=1e-9)


@dataclass(frozen=True)
class ScoredKuhn(Kuhn):
    """The winner's pot is in the state."""

    def setup(self, turn):
        deck = [1, 2, 3]
        return po.State(card=po.Private([turn.deal(deck), turn.deal(deck)]), bet=False, pot=[0, 0])

    def play(self, s, turn):
        super().play(s, turn)
        if turn.winners:
            s.pot[turn.winners[0]] = turn.noted[0][1]

    def scores(self, s):
        return s.pot


def test_the_story_follows_each_history():
    solution = ScriptEngine(ScoredKuhn(), Budget()).solution
    score = solution.odds().score[0]
    margin = solution.story(solution.odds).margin
    assert margin[2] == pytest.approx(score.pmf(2) + score.pmf(-2))


@dataclass(frozen=True)
class RandomGame:
    """Four steps, each of a kind that depends on all that was open so far. A table decides who wins."""

    seed: int
    players: int = 2

    def step(self, heard):
        kind, seat, options = sha256(f"{self.seed} {heard}".encode()).digest()[:3]
        kinds, lists = ["open", "open", "open", "secret", "roll", "peek"], [[0, 1], [0, 1], [0, 1, 0], [0, 1, 2], [0]]
        return kinds[kind % 6], seat % self.players, lists[options % 5]

    def winners(self, cards, log):
        everybody = tuple(range(self.players))
        return [*zip(everybody), everybody][
            sha256(f"{self.seed} {cards} {log}".encode()).digest()[0] % (self.players + 1)
        ]

    def setup(self, turn):
        cards = [turn.roll([0, 1, 1]), turn.roll([0, 1]), 0][: self.players]
        return po.State(cards=po.Private(cards), heard="", log=po.Hidden([]))

    def play(self, s, turn):
        kind, seat, options = self.step(s.heard)
        if kind == "roll":
            value = turn.roll(options)
        elif kind == "peek":
            value = turn.deal(list(options))
            turn.show(value, to=seat)
        else:
            value = turn.choose(options, seat, secret=kind == "secret")
        s.heard += str(value) if kind in ("open", "roll") else "?"
        s.log.append(value)
        if len(s.log) == 4:
            turn.finish(*self.winners(s.cards, s.log))


def plain_share(game, seat, chances_at, replies):
    """The seat's share with these chances, or with its best reply to them. A world is a chance, the cards, the log
    and the trails. All worlds of one group look alike to the seat."""

    def value(worlds, heard):
        if len(heard) == 4:
            ends = [(chance, game.winners(cards, log)) for chance, cards, log, _ in worlds]
            return sum(chance * (seat in winners) / len(winners) for chance, winners in ends)
        (kind, who, options), groups = game.step(heard), defaultdict(list)
        is_choice, is_open = kind in ("open", "secret"), kind in ("open", "roll")
        is_free = replies and is_choice and who == seat
        for chance, cards, log, trails in worlds:
            mix = chances_at(who, trails, len(options)) if is_choice and options[1:] else [1 / len(options)] * 3
            for index, option in enumerate(options[:2] if is_free and options[-1] == 0 else options):
                trail = () if is_choice and not options[1:] else (index,)
                world = chance * (1 if is_free else mix[index]), cards, [*log, option], [*trails, trail]
                groups[option if is_open or who == seat else None].append(world)
        values = [value(group, heard + (str(seen) if is_open else "?")) for seen, group in groups.items()]
        return max(values) if is_free else sum(values)

    deals = [((1 + a) / 6, [a, b, 0][: game.players], [], [(a, b)]) for a in (0, 1) for b in (0, 1)]
    return sum(value([deal for deal in deals if deal[1][seat] == card], "") for card in (0, 1))


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 25))])
@pytest.mark.parametrize("strategies", [("best", "best"), (0.5, "best"), ("random", "best", "random")], ids=str)
def test_no_plain_best_reply_gains_in_a_random_game(seed, strategies):
    game = RandomGame(seed, len(strategies))
    solution = ScriptEngine(game, Budget(), strategies).solution
    profile, shares = solution.profile, solution.odds().share

    def chances_at(seat, trails, count):
        if strategies[seat] == "random":
            return [1 / count] * count
        return profile.table.chances[options_after(game, profile, [*trails, ()], count)]

    assert profile.regret < 1e-9
    for seat in (seat for seat, strategy in enumerate(strategies) if strategy == "best"):
        assert plain_share(game, seat, chances_at, replies=False) == pytest.approx(shares[seat], abs=1e-12)
        assert plain_share(game, seat, chances_at, replies=True) == pytest.approx(shares[seat], abs=1e-9)


@dataclass(frozen=True)
class LongCalls:
    """Two calls of three steps, whose results stay in local variables. With `noise`, it cannot pass for open."""

    seed: int
    noise: int = 1
    players: int = 2

    def setup(self, turn):
        return po.State(calls=0, noise=po.Hidden(turn.roll(self.noise)))

    def play(self, s, turn):
        log = []
        for step in sha256(f"{self.seed} {s.calls}".encode()).digest()[:3]:
            kind, seat, options = step % 5, step // 5 % 2, [0, 1, 0][: 2 + step // 10 % 2]
            if kind < 2:
                log.append(turn.choose(options, seat, secret=kind == 0))
            elif kind == 2:
                log.append(turn.choose_together({seat: options, 1 - seat: [0, 1]}))
            else:
                log.append(turn.roll(options, secret=True) if kind == 3 else turn.deal(options))
        s.calls, outcome = s.calls + 1, sha256(f"{self.seed} {log}".encode()).digest()[0] % 3
        if outcome < 2:
            turn.finish(outcome)
        elif s.calls == 2:
            turn.finish(0, 1)


@pytest.mark.slow
@pytest.mark.parametrize("strategies", [("best", "best"), ("random", "best")], ids=str)
def test_a_game_passes_for_open_only_if_that_changes_no_value(strategies):
    pairs = [[profile_of(LongCalls(seed, noise), strategies) for noise in (1, 2)] for seed in range(30)]
    assert {plain.table.by_knowledge for plain, _ in pairs} == {False, True}
    for plain, noisy in pairs:
        assert plain.sides.gains(plain.chain) == pytest.approx(noisy.sides.gains(noisy.chain), abs=1e-9)
