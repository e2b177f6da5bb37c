import pickle
import re
from dataclasses import dataclass

import numpy as np
import pytest

import playodds as po
from playodds.analyses.thumb.fitting import Table
from playodds.analyses.thumb.rules import Condition, Cue, Rule, Rules
from playodds.analyses.thumb.sampling import Advice, _Notes
from playodds.analyses.tips import tips_of
from playodds.engines.effort import Effort
from playodds.engines.jit.translation import translate
from playodds.model.scripts.strategies import by_seat
from playodds.present.report.tips import tips_on_card
from playodds.present.rules import sentence


class OneTurnOfPig:
    players = 1
    aim = "high-score"

    def setup(self):
        return po.State(pot=0)

    def play(self, s, turn):
        if s.pot >= 30 or (s.pot and turn.choose(["roll", "hold"]) == "hold"):
            turn.score(s.pot)
            turn.finish(0)
        elif (pips := turn.roll(6)) == 1:
            turn.finish(0)
        else:
            s.pot += pips
            turn.again()


@dataclass
class Hedge:
    """Two of five gaps have wasps, in a pattern that no number tells. Half of all stings end the walk."""

    sting: int = 1
    players = 1
    translations = po.Translations(de={"gap": "Lücke", "stings": "Stiche"})

    def setup(self):
        return po.State()

    def play(self, s, turn):
        wind = turn.roll(5)
        is_stung = (turn.choose(range(5), name="gap") + wind) % 5 in (0, 2)
        if is_stung:
            turn.count("stings")
        turn.finish(*[0] * (turn.roll(2) > is_stung * self.sting))


class OddOrEven:
    players = 1

    def setup(self):
        return po.State(red=0, blue=0)

    def play(self, s, turn):
        s.red, s.blue = turn.roll(6), turn.roll(6)
        guess = turn.choose(["even", "odd"])
        turn.finish(*[0] * (turn.roll(6) > 1 and guess == ("even", "odd")[(s.red + s.blue) % 2]))


class Sprint:
    """Either die wins in the end, and the long one sooner."""

    players = 1
    aim = "speed"

    def setup(self):
        return po.State(at=0)

    def play(self, s, turn):
        s.at += turn.roll({"short": [1], "long": [2, 2]}[turn.choose(["short", "long"])])
        if s.at >= 6:
            turn.finish(0)


class Ducks:
    """Both must reach the pond before the fourth turn is over, and a roll beyond it is wasted."""

    players = 1

    def setup(self):
        return po.State(ducks=[0, 0], turns=0)

    def play(self, s, turn):
        pips = turn.roll(4)
        duck = turn.choose([0, 1])
        s.ducks[duck], s.turns = min(4, s.ducks[duck] + pips), s.turns + 1
        if min(s.ducks) == 4 or s.turns == 4:
            turn.finish(*[0] * (min(s.ducks) == 4))


class FaceDown:
    """Only one who peeks can tell which card wins."""

    players = 1

    def setup(self, turn):
        cards = [0, 0, 1]
        turn.shuffle(cards)
        return po.State(cards=cards)

    def play(self, s, turn):
        turn.finish(*[0] * s.cards[turn.choose(range(3), name="card")])


def test_no_rule_peeks_at_what_was_shuffled():
    found = po.tips(FaceDown())
    assert (found.rules, found.share, found.opponent_share) == ((), pytest.approx(1 / 3), pytest.approx(1))


def test_sentences_keep_to_grammar():
    rule = Rule("apple", Cue("again", ""), 1, (Condition(Cue("own", "", "points"), -1, 0),))
    assert sentence(Sprint(), rule) == "Choose an apple that gives you another turn if you have no points."


@pytest.mark.parametrize(
    ("field", "bounds", "said"),
    [
        ("at", [(1, 2), (-1, 2)], "your position is 2"),
        ("at", [(-1, 5), (1, 2)], "your position is from 2 to 5"),
        ("at", [(-1, 2), (-1, 5)], "your position is at most 2"),
        ("points", [(1, 1), (-1, 1)], "you have exactly 1 point"),
    ],
)
def test_two_bounds_on_one_thing_are_said_as_one(field, bounds, said):
    conditions = tuple(Condition(Cue("own", "", field), *bound) for bound in bounds)
    assert sentence(Sprint(), Rule("", Cue("option", "", value="roll"), 1, conditions)) == f"Roll if {said}."


@pytest.mark.parametrize(
    ("choice", "cue", "said"),
    [
        ("card", Cue("option", "", value="wasp"), "Avoid the card “wasp”."),
        ("double", Cue("option", "", value=True), "Avoid “yes” for “double”."),
        ("card", Cue("own copies", "", "jar"), "Choose the card that comes least often in your “jar”."),
    ],
)
def test_a_tip_says_what_is_chosen_and_whose_it_is(choice, cue, said):
    assert sentence(Sprint(), Rule(choice, cue, -1)) == said


def test_the_strategy_plays_what_the_sentences_say():
    game = po.load("pig", goal=12)
    pot, own = Cue("shared", "s.pot", "pot"), Cue("own", "s.banked[me]", "banked")
    roll, hold = (Cue("option", f"o == {option!r}", value=option) for option in ("roll", "hold"))
    rules = Rule("", roll, 1, (Condition(own, 1, 6),)), Rule("", hold, 1, (Condition(pot, 1, 5),), roll)
    assert [sentence(game, rule) for rule in rules] == [
        "Roll if you have at least 6 points.",
        "Hold if the pot is at least 5; otherwise roll.",
    ]

    def as_said(s, turn, options):
        return "hold" if s.banked[turn.seat] < 6 and s.pot >= 5 else "roll"

    found, said = (po.solve(game, strategies=[each, "random"]) for each in (Rules(rules).tips, as_said))
    assert found.share == pytest.approx(said.share)


def test_a_card_with_other_rules_leaves_out_tips_with_numbers():
    with_numbers = po.tips(OneTurnOfPig())
    assert tips_on_card(with_numbers, True)
    assert not tips_on_card(with_numbers, True, has_other_rules=True)
    assert tips_on_card(po.tips(Sprint()), True, has_other_rules=True)


def test_numbers_that_move_like_pieces_are_worded_so():
    assert re.search("furthest", " ".join(po.tips(Ducks()).rules))


def test_orchard_takes_from_the_fullest_tree(cli):
    game = po.load("orchard", fruit=2, raven=3)
    found = pickle.loads(pickle.dumps(po.tips(game)))
    assert found.rules == ("Choose the tree with the most fruit.",)
    strategies = (found.strategy, "fullest", "random", "best")
    tips, fullest, random, best = (po.solve(game, strategies=each).win[0] for each in strategies)
    assert (found.share, tips, found.random_share, found.opponent_share) == pytest.approx(
        (fullest, fullest, random, best)
    )
    assert (found.method, found.interval, found.opponent) == ("exact", None, "best")
    assert found.rules[0] in found._repr_html_()
    assert found.to_frame().strategy.tolist() == ["tips", "random", "best"]
    said = cli("tips", "orchard", "--set", "fruit=2", "--set", "raven=3", "--json", "--lang", "de").json
    assert said["rules"] == ["Baum wählen, wo es die meisten Früchte gibt."]


def test_a_rule_to_stop_has_the_known_limit():
    """A roll gains 20/6 and risks a sixth of the pot, so 20 and 21 are both best. Knizia gives 8.14 points."""
    found = po.tips(OneTurnOfPig())
    assert re.fullmatch(r"(Hold .* least 2[01]|Roll .* most (19|20)); otherwise (roll|hold)\.", " ".join(found.rules))
    assert (found.measure, found.share) == ("score", pytest.approx(8.1418, abs=1e-4))
    assert "at random." not in str(found)


def test_a_rule_may_look_at_what_an_option_leads_to(caplog):
    found = po.tips(Hedge())
    assert found.rules == ("Choose a gap that avoids stings.",)
    assert (found.share, found.random_share) == pytest.approx((1, 1 - 2 / 5 / 2))
    assert po.simulate(Hedge(), 50, strategies=found.strategy).win[0] == 1
    assert not caplog.records
    with po.use_language("de"):
        assert found.rules == ("Lücke so wählen, dass du Stiche vermeidest.",)


def test_the_aim_speed_counts_turns():
    found = po.tips(Sprint())
    assert (found.rules, found.measure) == (("Choose “long” whenever you can.",), "turns")
    assert found.share == pytest.approx(3)


def test_shares_are_averaged_over_the_seats():
    game = po.load("pig", goal=6)
    found = po.tips(game)
    first, second = (
        po.solve(game, strategies=seats).share for seats in ([found.strategy, "best"], ["best", found.strategy])
    )
    assert (found.share, found.opponent_share) == pytest.approx(((first[0] + second[1]) / 2, 0.5))


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (po.HoppToddler(), "nothing to choose"),
        (po.HeliHopper(), "nothing to choose"),
        (po.load("goose"), "nothing to choose"),
        (Hedge(sting=0), "make no difference"),
        (OddOrEven(), "No simple rule"),
    ],
)
def test_it_says_why_there_are_no_tips(game, reason):
    found = po.tips(game)
    assert (found.rules, found.share) == ((), found.random_share)
    assert reason in str(found)
    assert (found.to_dict()["rules"], len(found.to_frame()) > 0) == ([], True)


def test_lack_of_time_is_not_taken_for_lack_of_tips():
    assert "too short to find tips" in str(po.tips(Sprint(), seconds=1e-9))


def test_a_game_without_the_arrow_gets_no_tip_about_swaps():
    game = po.HoppOlder(players=3)
    assert "Swap" in game.tips_of("collector")[-1]
    assert "Swap" not in game.replace(number_die=[0, 1, 2]).tips_of("collector")[-1]


def test_a_built_in_game_gets_its_best_style():
    game = po.HoppOlder(steps=2, colours=[2, 2], set_size=2)
    found, duels = po.tips(game), po.skill(game).duels
    assert found.share == pytest.approx(max(duels[style]["best"] for style in game.styles))
    assert found.share == pytest.approx(duels[found.strategy]["best"])
    assert "colour" in found.rules[0]
    assert not any("Every seat collects" in line for line in found.assumptions)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["pig", "orchard", "shut-the-box", "ludo", "honey-pot", "wolf-and-shepherds", "hopp-older-script"]
)
def test_every_cue_that_fits_a_game_has_a_sentence_and_can_be_played(name):
    game, dice = po.load(name), np.random.default_rng(1)
    notes = _Notes(game, lambda choice: Advice(dice.random(choice.options)), dice)
    notes.play(None, 300)
    for choice, samples in notes.by_choice.items():
        table = Table(game, samples)
        rules = [Rule(choice, cue, -1) for cue in table._values]
        rules += [rules[0]._replace(conditions=(Condition(cue, 1, 2),)) for cue in table._amounts]
        for language in "en", "de":
            with po.use_language(language):
                assert [text for rule in rules if re.search(r"[_|{}\[\]=]|\w\.\w", text := sentence(game, rule))] == []
        _Notes(game, lambda choice: Advice(dice.random(choice.options)), dice).play(Rules(tuple(rules[::-1])).tips, 100)
        plain = Rules(tuple(rule for rule in rules if not rule.cue.looks_ahead))
        assert translate(game, by_seat(game, plain.tips)).sources  # or it raises


@pytest.mark.slow
def test_tips_for_pig_look_at_the_scores_and_beat_hold_at_20():
    game = po.load("pig", goal=60)
    found = po.tips(game)
    assert len(found.rules) <= 3
    assert "points" in " ".join(found.rules)
    assert found.share > po.solve(game, strategies=["hold_at_20", "best"], rotate=True).share[0] + 0.02


@pytest.mark.slow
def test_the_report_and_the_card_have_the_tips(tmp_path):
    po.report(Hedge(), tmp_path)
    for page in "index.html", "card.html":
        text = (tmp_path / page).read_text(encoding="utf-8")
        assert "Choose a gap that avoids stings." in text
        assert "in 80 of 100 games" in text


@pytest.mark.slow
def test_a_game_too_large_to_solve_is_played_against_good():
    game = po.load("pig", goal=30)
    found = tips_of(game, Effort.of(games=2000).beyond("Too large."))
    assert (found.opponent, found.method) == ("good", "simulated")
    exact = po.solve(game, strategies=[found.strategy, "good"], rotate=True).share[0]
    assert found.interval == pytest.approx((exact - found.error, exact + found.error), abs=2 * found.error)
    assert found.share > found.random_share + 0.2
    assert "not perfect" in str(found)
