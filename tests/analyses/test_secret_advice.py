import re
from dataclasses import dataclass

import numpy as np
import pytest
from matplotlib.figure import Figure
from secret_games import Kuhn, Leduc, RockPaperScissors

import playodds as po
from playodds.analyses.thumb.fitting import Table
from playodds.analyses.thumb.rules import Condition, Rule, Rules, Way
from playodds.analyses.thumb.sampling import Advice, _Notes
from playodds.engines.jit.translation import translate
from playodds.model.scripts.strategies import by_seat
from playodds.present.rules import sentence


@dataclass(frozen=True)
class KuhnInOneCall:
    players = 2
    aim = "high-score"

    def setup(self):
        return po.State(card=po.Private([None, None]))

    def play(self, s, turn):
        deck = ["J", "Q", "K"]
        s.card = [turn.deal(deck), turn.deal(deck)]
        winner, stake = int("JQK".index(s.card[1]) > "JQK".index(s.card[0])), 1
        for seat in 0, 1:
            if turn.choose(["check", "bet"], seat) == "bet":
                winner, stake = (winner, 2) if turn.choose(["fold", "call"], 1 - seat) == "call" else (seat, 1)
                break
        turn.score(stake, winner)
        turn.score(-stake, 1 - winner)
        turn.finish(winner)


@dataclass(frozen=True)
class WhichHand:
    """The second seat looks for a coin. It wins if it finds it on the left, and half the time on the right."""

    players = 2

    def setup(self):
        return po.State()

    def play(self, s, turn):
        hand = turn.choose(["left", "right"], secret=True)
        is_found = turn.choose(["left", "right"], seat=1) == hand
        turn.finish(int(is_found and (hand == "left" or turn.roll(2) == 1)))


@dataclass(frozen=True)
class DoubleRock:
    """A win with rock ends the game, and any other only half the time; else it is a tie."""

    players = 2

    def setup(self):
        return po.State()

    def play(self, s, turn):
        signs = turn.choose_together(["rock", "paper", "scissors"])
        wins = [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")]
        winners = [seat for seat in (0, 1) if (signs[seat], signs[1 - seat]) in wins]
        turn.finish(*winners if winners and (signs[winners[0]] == "rock" or turn.roll(2) == 1) else (0, 1))


@pytest.fixture(scope="module")
def kuhn():
    return po.policy(Kuhn())


@pytest.mark.parametrize("card", [1, [None, 1], [2, 1], [3, 1], po.Private([3, 1])])
def test_kuhns_second_seat_bluffs_one_time_in_three_whatever_the_first_holds(kuhn, card):
    advice = kuhn.at({"card": card}, seat=1)
    assert advice.chances == pytest.approx({"check": 2 / 3, "bet": 1 / 3})
    assert advice.worth == pytest.approx((-1, -1))
    assert advice.to_dict()["state"] == {"card": [None, 1], "bet": False}
    assert '"bet" one time in three' in " ".join(str(advice).split())
    assert advice.ignored == ("card",) * (card not in (1, [None, 1]))
    assert ("was ignored" in str(advice)) == bool(advice.ignored)


@pytest.mark.parametrize(
    "asked",
    [
        {"state": {"card": 2, "bet": True}, "seat": 1},
        {"state": po.State(card=[3, 2], bet=True), "seat": 1},
        {"state": {"card": 2}, "chosen": ["bet"]},
        {"state": {"card": 2}, "seat": 1, "chosen": ["bet"]},
        {"state": {"card": 2, "bet": True}, "seat": 1, "chosen": ["bet"]},
    ],
)
def test_a_position_may_be_given_as_it_is_or_by_the_way_there(kuhn, asked):
    advice = kuhn.at(**asked)
    assert (advice.seat, advice.history) == (1, ("bet",))
    assert advice.chances == pytest.approx({"fold": 2 / 3, "call": 1 / 3})


@pytest.mark.parametrize(
    "asked",
    [
        {"state": {"card": "Q"}, "chosen": ["bet"]},
        {"state": {"card": [None, "Q"]}, "seat": 1, "chosen": ["bet"]},
        {"rolls": ["K", "Q"], "chosen": ["bet"]},
    ],
)
def test_a_card_dealt_within_the_call_may_be_given_too(asked):
    advice = po.policy(KuhnInOneCall()).at(**asked)
    assert (advice.seat, advice.view.card[1], advice.rolls) == (1, "Q", ())
    assert advice.chances == pytest.approx({"fold": 2 / 3, "call": 1 / 3})


@pytest.mark.parametrize("chosen", [[], ["left"], ["right"]])
def test_a_secret_choice_that_is_given_changes_nothing(chosen):
    advice = po.policy(WhichHand()).at(seat=1, chosen=chosen)
    assert advice.chances == pytest.approx({"left": 1 / 3, "right": 2 / 3})
    assert (advice.worth, advice.chosen) == (pytest.approx((1 / 3, 1 / 3)), ())


def test_against_random_play_a_bet_says_nothing():
    advice = po.policy(Kuhn(), strategies=["random", "best"]).at({"card": 2, "bet": True}, seat=1)
    assert advice.shares == pytest.approx({"fold": -1, "call": 0})


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({}, "Give card too: 1, 2 or 3."),
        ({"state": {"card": 7}}, "never sees card = 7"),
        ({"state": {"cards": 1}}, "Did you mean 'card'"),
        ({"state": {"card": 1}, "chosen": ["fold"]}, "never comes to a choice"),
    ],
)
def test_what_fits_no_single_view_is_refused(kuhn, asked, said):
    with pytest.raises(po.InputError, match=said):
        kuhn.at(**asked)


def test_odds_are_only_from_the_start(kuhn):
    assert kuhn.odds().score[0].mean() == pytest.approx(-1 / 18)
    with pytest.raises(po.InputError, match="what each seat has seen"):
        kuhn.odds({"card": [1, 2]})


def test_the_whole_policy_has_a_row_for_each_option_of_what_a_seat_can_know(kuhn):
    frame = kuhn.to_frame()
    assert len(frame) == 2 * len(frame.groupby(["chooser", "card", "history"])) == 2 * frame.knowledge.nunique() == 24
    first = frame[frame.history == ()]
    assert (first.reach * first.chance * first.worth).sum() == pytest.approx(-1 / 18)


@pytest.mark.slow
def test_several_histories_give_their_mean_by_how_often_they_come_up():
    policy, now = po.policy(Leduc()), {"card": 2, "board": 3, "paid": [3, 3]}
    mean = policy.at(now)
    each = [policy.at(now, chosen=way) for way in (["raise", "call"], ["call", "raise", "call"])]
    assert (mean.histories, mean.reach) == (2, pytest.approx(sum(own.reach for own in each)))
    assert each[0].worth != pytest.approx(each[1].worth)
    for option in mean.options:
        assert mean.shares[option] * mean.reach == pytest.approx(sum(own.shares[option] * own.reach for own in each))
    assert "in 2 ways" in " ".join(str(mean).split())
    assert not any("deck" in name and "length" not in name for name in policy.to_frame())


@pytest.mark.parametrize("asked", [{}, {"seat": 1}, {"chooser": 1}, {"chosen": ["scissors"]}])
def test_who_chooses_together_gets_its_mix_against_the_others_mix(asked):
    advice = po.policy(DoubleRock()).at(**asked)
    assert advice.seat == bool(asked)
    assert advice.chances == pytest.approx({"rock": 1 / 4, "paper": 1 / 2, "scissors": 1 / 4})
    assert advice.worth == pytest.approx((0.5, 0.5, 0.5))
    assert '"paper" half the time' in str(advice)


def test_equal_options_of_an_open_game_have_equal_chances():
    assert po.policy(po.load("orchard", fruit=1, raven=2, basket=1)).at(rolls=["basket"]).chances == dict.fromkeys(
        range(4), 1 / 4
    )


def test_the_command_takes_a_bid_and_a_die_as_they_are_printed(cli):
    def ask(*flags):
        return cli("best", "liars-dice", "--set", "faces=2", "--seat", 2, "--json", *flags).json

    for flags in ["dice=2, bid=2x1"], ["dice=[?, [2]], bid='2x1'"], ["dice=2", "--chosen", "2x1"]:
        found = ask("--state", *flags)
        assert (found["best"], found["state"]) == (["liar"], {"dice": [[None], [2]], "bid": "2x1"})


@dataclass(frozen=True)
class Guess:
    """Only a cheat can tell. The score, the event and the next state all give the answer away."""

    players = 2

    def setup(self, turn):
        return po.State(coin=po.Private([turn.roll(2), turn.roll(2)]), box=po.Hidden([turn.roll(2)]), right=[0, 0])

    def play(self, s, turn):
        if turn.choose([1, 2]) == (s.coin[1] if turn.seat == 0 else s.box[0]):
            s.right[turn.seat] += 1
            turn.count("right guesses")
        if turn.seat == 1:
            turn.finish_highest(s.right)

    def scores(self, s):
        return s.right


def noted(game, options=200):
    dice = np.random.default_rng(1)
    notes = _Notes(game, lambda choice: Advice(dice.random(choice.options)), dice)
    notes.play(None, options)
    return {choice: Table(game, samples) for choice, samples in notes.by_choice.items()}


def test_no_cue_tells_a_secret():
    table = noted(Guess())[""]
    assert {cue.source for cue in table._values} == {"o == 1", "o == 2"}
    assert {cue.source for cue in table._amounts if "right" not in cue.source} == {"s.coin[me]"}


@pytest.mark.slow
@pytest.mark.parametrize("game", [po.load("liars-dice", faces=3), po.load("mau-mau"), KuhnInOneCall()])
def test_every_cue_has_a_sentence_and_can_be_played_without_a_peek(game):
    for choice, table in noted(game, 600).items():
        rules = [Rule(choice, cue, -1) for cue in table._values]
        rules += [rules[0]._replace(conditions=(Condition(cue, 1, 1),)) for cue in table._amounts]
        rules.append(rules[0]._replace(sign=1, mix=(Way(1, rules[0].cue, 1), Way(2, rules[0].cue, -1))))
        assert [text for rule in rules if re.search(r"[_|{}\[\]=]", text := sentence(game, rule))] == []
        for rule in rules:  # a function that peeks gets an error
            _Notes(game, lambda choice: Advice(np.zeros(choice.options)), np.random.default_rng(1)).play(
                Rules((rule,)).tips, 30
            )
        assert translate(game, by_seat(game, Rules(tuple(rules)).tips)).sources  # or it raises


@pytest.mark.slow
def test_tips_for_kuhns_poker_bluff_and_are_worth_what_they_say():
    found = po.tips(Kuhn())
    assert re.search(r"If your card is .* times? in", " ".join(found.rules))
    seatings = [found.strategy, "best"], ["best", found.strategy]
    means = [po.solve(Kuhn(), strategies=own).score[seat].mean() for seat, own in enumerate(seatings)]
    assert found.share == pytest.approx(sum(means) / 2)
    assert found.share > -0.1 > -11 / 24 == pytest.approx(found.random_share)


@pytest.mark.parametrize("analysis", [po.skill, po.feelings, po.tips])
def test_an_analysis_says_what_the_players_see(analysis):
    said = " ".join(str(analysis(Guess())).split())
    assert "only their own coin" in said
    assert ("onlooker" in said) == (analysis is po.feelings)


def test_skill_in_kuhns_poker_is_the_best_reply_to_random_play():
    assert po.skill(Kuhn()).share == pytest.approx(11 / 24)  # the mean of 1/2 as first seat and 5/12 as second


def test_tips_mix_the_signs():
    found = po.tips(DoubleRock())
    assert found.rules == ("Choose “rock” one time in four, “paper” half the time and “scissors” one time in four.",)
    assert (found.share, found.random_share) == pytest.approx((1 / 2, 5 / 12))
    assert po.tips(RockPaperScissors()).rules == ()


@dataclass(frozen=True)
class Cups:
    """The second seat must find the pea. With three seats, best play is unknown."""

    cups: int = 3
    players: int = 2
    alternatives = {"cups": (2, 3, 4), "players": (2, 3)}  # noqa: RUF012

    def setup(self):
        return po.State()

    def play(self, s, turn):
        pea = turn.choose(range(self.cups), secret=True)
        finders = [seat for seat in range(1, self.players) if turn.choose(range(self.cups), seat) == pea]
        turn.finish(*finders or [0])


def test_a_change_beyond_best_play_is_left_out_and_the_rest_is_not_played_at_random():
    found = po.tune(Cups())
    assert (found.changes, found.after.strategies, found.after.gap) == ({"cups": 2}, ("best", "best"), pytest.approx(0))
    assert {"players": 3} in found.too_large
    assert "left out" in str(found)


class FaceUp:
    """The deck is hidden, but the total tells what has left it."""

    players = 2

    def setup(self):
        return po.State(deck=po.Hidden([1, 2, 3]), total=0)

    def play(self, s, turn):
        if turn.choose(["take", "stop"]) == "stop":
            turn.finish(turn.seat if s.total == 3 else 1 - turn.seat)
        else:
            s.total += turn.deal(s.deck)
            if s.total > 3:
                turn.finish(1 - turn.seat)


def test_a_secret_that_can_be_worked_out_is_asked_for_only_if_it_is_in_doubt():
    policy = po.policy(FaceUp())
    for deck in [1, 2], 2, [None, None]:
        advice = policy.at({"total": 3, "deck": deck}, seat=1)
        assert (advice.shares, advice.state.deck) == ({"take": 0, "stop": 1}, [1, 2])
    assert policy.at({"total": 3}).state.deck == [3]
    with pytest.raises(po.InputError, match="can work out deck"):
        policy.at({"deck": 2}, seat=1)
    with pytest.raises(po.InputError, match="No game comes"):
        policy.at({"total": 1})


class OneCoin:
    """Only the first seat has a secret. It names a side, and wins unless the second seat guesses the coin."""

    players = 2

    def setup(self, turn):
        return po.State(coin=po.Private([turn.roll(2), 0]))

    def play(self, s, turn):
        is_true = turn.choose([1, 2]) == s.coin[0]
        turn.finish(int(turn.choose([1, 2], seat=1) == s.coin[0] or not is_true))


@pytest.mark.parametrize("coin", [1, [1, None], [1, 0]])
def test_a_seat_that_holds_the_only_secret_gives_its_own_entry_too(coin):
    assert po.policy(OneCoin(), strategies=["best", "random"]).at({"coin": coin}).shares == {1: 0.5, 2: 0}


def test_the_seat_without_the_secret_does_not_learn_it_from_the_others_policy():
    policy = po.policy(OneCoin(), strategies=["best", "random"])
    one, two = (policy.at({"coin": [coin, 0]}, chosen=[1]) for coin in (1, 2))
    assert (one.seat, one.to_dict()) == (1, two.to_dict())


@pytest.mark.parametrize("strategies", [["best", "random"], ["random", "best"], "random"])
def test_whose_choice_comes_next_does_not_depend_on_the_strategies(strategies):
    advice = po.policy(Kuhn(), strategies=strategies).at({"card": 2}, chosen=["bet"])
    assert (advice.seat, advice.history) == (1, ("bet",))


def test_the_chooser_need_not_say_that_it_is_its_turn(kuhn):
    assert kuhn.at({"card": 1}, chooser=1).chances == pytest.approx({"check": 2 / 3, "bet": 1 / 3})


@dataclass(frozen=True)
class Twins:
    """The second seat wins if it picks the same card."""

    cards: tuple
    players = 2

    def setup(self):
        return po.State()

    def play(self, s, turn):
        turn.finish(int(turn.choose(self.cards, secret=True) == turn.choose([1, 3], seat=1)))


def test_equal_options_add_up():
    advice = po.policy(Twins((1, 1, 3))).at()
    assert advice.chances == pytest.approx({1: 1 / 2, 3: 1 / 2})
    assert "mix: 3 half the time and 1 half the time" in str(advice)
    assert "does best with 2 " in str(po.policy(Twins((2, 2, 1)), strategies=["best", "random"]).at())


def test_where_all_move_at_once_every_turn_is_each_seats():
    game = po.load("staircase", stairs=6, climbs=(1, 1, 1), head_start=(5, 0))
    # The second seat's share is 1/64, 1/32, 1/16, ...; it gets to its next stair half the time, after 1.5 turns.
    assert po.feelings(game).hopeless_turns == pytest.approx((0, 1.5 + 1.5 / 2))


class BigOrSmall:
    """Two cards in hand, whose numbers add up to 5 or not. The box has one thing or two."""

    players = 2

    def setup(self, turn):
        return po.State(hands=po.Private([turn.roll_many(2, 3), [1, 1]]), box=po.Hidden([9] * turn.roll(2)))

    def play(self, s, turn):
        turn.finish(int((sum(s.hands[0]) >= 5) != (turn.choose(["big", "small"]) == "big")))


def test_a_tip_calls_no_sum_a_count_and_no_count_a_sum():
    table = noted(game := BigOrSmall())[""]
    said = {
        cue.source: sentence(game, Rule("", next(iter(table._values)), 1, (Condition(cue, 1, 2),)))
        for cue in table._amounts
    }
    assert "your total for “hands” is at least 2" in said["sum(s.hands[me])"]
    assert "there are at least 2 things in “box”" in said["len(s.box)"]


@dataclass(frozen=True)
class Cheat:
    """Lay a card face down and call it a sun. Whoever is wrong about it loses."""

    moons: int = 3
    hand: int = 2
    players = 2

    def setup(self, turn):
        deck = ["sun"] * 2 + ["moon"] * self.moons
        hands = [sorted(turn.deal(deck) for _ in range(self.hand)) for _ in range(2)]
        return po.State(hands=po.Private(hands), deck=po.Hidden(deck), table=po.Hidden([]))

    def play(self, s, turn):
        hand = s.hands[turn.seat]
        hand.remove(card := turn.choose(sorted(set(hand)), secret=True))
        s.table.append(card)
        if turn.choose(["believe", "cheat"], seat=1 - turn.seat) == "cheat":
            turn.finish(turn.seat if card == "sun" else 1 - turn.seat)
        elif not hand:
            turn.finish(turn.seat)


def test_a_sorted_hand_may_be_given_in_any_order():
    policy = po.policy(Cheat())
    assert policy.at({"hands": ["sun", "moon"]}).to_dict() == policy.at({"hands": ["moon", "sun"]}).to_dict()
    assert policy.at({"hands": ["sun", "moon"]}).options == ("moon", "sun")
    shares = policy.to_frame().share
    assert shares.min() == 0
    assert not shares.between(0, 1e-6, inclusive="neither").any()


def test_a_tip_counts_the_cards_on_the_table():
    table = noted(Cheat())[""]
    (cue,) = (cue for cue in table._amounts if cue.source == "len(s.table)")
    rule = Rule("", next(iter(table._values)), 1, (Condition(cue, 1, 3),))
    assert sentence(Cheat(), rule).endswith("if there are at least 3 cards on the table.")


@pytest.mark.parametrize("strategies", [None, "random"])
def test_tune_leaves_out_a_value_of_its_own_with_which_the_cards_run_out(strategies):
    found = po.tune(Cheat(moons=2, hand=1), strategies=strategies)
    assert {"hand": 3} in found.failed
    assert "the rules do not work that way" in " ".join(str(found).split())
    with pytest.raises(po.InputError, match="empty pile"):
        po.tune(Cheat(moons=2, hand=1), strategies=strategies, hand=[3])


@pytest.mark.slow
def test_a_flat_curve_of_skill_does_not_rise():
    title = po.skill(RockPaperScissors()).plot(Figure().add_subplot()).get_title("left")
    assert title.startswith("No way of choosing")
