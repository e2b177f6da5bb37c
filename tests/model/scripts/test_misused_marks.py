"""What a result says that the players see, and its notes on marks that cannot do what their author means."""

import pytest
from secret_games import Kuhn, Leduc, LiarsDice

import playodds as po
from playodds.engines.jit.warm_up import warm_up_of
from playodds.results.labels import assumptions_of
from playodds.results.sight import Caution

SCRIPT = """\
import playodds as po

COLOURS = ["red", "blue"]


class Game:
    players = 2

    def setup(self, turn):
        deck = list(range(10, 22))
        {setup}
        return po.State({fields}, die=po.Private([0, 0]), code=po.Hidden(0), row=[1, 2, 3], pot=0)

    def play(self, s, turn):
        me, hand = turn.seat, s.hands[turn.seat]
        {play}
        if turn.roll(3) == 1 or len(s.deck) < 3:
            turn.finish(me)

    faces = (1, 1, 2)

    def shake(self, turn, depth=0):
        return self.shake(turn, depth - 1) if depth else turn.choose([1, 2])
"""
DEALT = "hands = [[turn.deal(deck)], [turn.deal(deck)]]"
LAY = "hand.append(1); card = turn.choose(hand{}); hand.remove(card)"
DOUBT = "\n        if turn.choose([0, 1], seat=1 - me): turn.show(card); s.pot += card == 1"
HIDDEN, OPEN = "hands=po.Private(hands), deck=po.Hidden(deck)", "hands=po.Private(hands), deck=deck"


@pytest.fixture
def written(tmp_path):
    def write(play="pass", setup=DEALT, fields=HIDDEN):
        (tmp_path / "game.py").write_text(SCRIPT.format(play=play, setup=setup, fields=fields))
        return tmp_path / "game.py"

    return write


def cautions(game):
    return [line for line in assumptions_of(game) if isinstance(line, Caution)]


@pytest.mark.parametrize(
    ("play", "words"),
    [
        ("s.die[me] = turn.roll(6)", "all see this roll, so they know what it puts into s.die"),
        ("s.die = [turn.roll(6), turn.roll(6)]", "all see this roll"),
        ("s.pot, s.code = 1, COLOURS[turn.roll(2) - 1]", "puts into s.code"),
        ("s.code = turn.roll(6) + turn.roll(6)", "all see this roll"),
        ("s.hands[me] = sorted(turn.roll(6) for _ in range(2))", "all see this roll"),
        ("s.hands[me] += turn.roll_many(2)", "puts into s.hands"),
        ("hand.append(turn.roll(6))", "puts into s.hands"),
        ("pips = turn.roll(6); turn.say('{n}', n=pips); s.die[me] = pips", "all see this roll"),
        ("one, other = turn.roll_many(2); s.die = [one, other]", "all see this roll"),
        ("pips: int = turn.roll(6); turn.count('sixes', pips == 6); s.die[me] = pips", "all see this roll"),
        ("dice = []; dice.append(turn.roll(6)); s.hands[me] = dice", "all see this roll"),
        ("pips = 0; s.die[0] = pips; pips = turn.roll(6); s.die[1] = pips", "all see this roll"),
        ("s.die[me] = 0 if s.pot else self.faces[turn.roll(3) - 1]", "all see this roll"),
        ("s.die[me] = turn.choose(range(s.pot + 2))", "all see this choice"),
        ("hand.append(1); card = turn.choose(hand); hand.remove(card); s.die[me] = card", "all see this choice"),
        ("s.die = turn.choose_together([1, 2])", "once all have chosen"),
        ("s.die = [turn.roll(6, secret=True) for _ in range(2)]", "the mover sees a secret roll"),
        ("s.die = [turn.roll(6, secret=True) for _ in s.die]", "the mover sees a secret roll"),
        ("for cup in s.hands: cup.append(turn.roll(6, secret=True))", "the mover sees a secret roll"),
        ("s.pot = turn.choose([1, 2], secret=True)", "this secret goes into s.pot, which all see"),
        (f"{LAY.format('')}; s.deck.append(card){DOUBT}", "all see this choice"),
        (f"{LAY.format('')}; s.code = card; lied = card != 1{DOUBT}", "all see this choice"),
        (f"{LAY.format(', secret=True')}; s.pot = card{DOUBT}", "this secret goes into s.pot"),
        (f"card = turn.roll(6); s.die[me] = card{DOUBT}", "all see this roll"),
        ("pips = turn.roll(6); s.die[me] = pips; s.pot = turn.choose(range(pips, 8))", "all see this roll"),
        ("pips = turn.roll(6, secret=True); s.pot = pips", "this secret goes into s.pot"),
        ("s.die[0], s.die[1] = turn.roll(6, secret=True), turn.roll(6, secret=True)", "the mover sees a secret roll"),
        ("s.die[me], s.die[1 - me] = turn.roll_many(2, secret=True)", "the mover sees a secret roll"),
        ("hand.append(s.deck.pop())", "s.deck is never shuffled"),
        ("s.pot = s.deck.pop(0)", "write turn.deal(s.deck)"),
    ],
)
def test_a_store_that_gives_a_secret_away_is_named_with_its_line(written, play, words):
    (note,) = cautions(po.load(written(play)))
    assert note.startswith("game.py, line 16 (")
    assert words in note


@pytest.mark.parametrize(
    "play",
    [
        "s.die[me] = turn.roll(6, secret=True)",
        "s.die[me] = turn.roll(6, secret=False)",
        "s.die = [1 + turn.draw([1] * 6) for _ in range(2)]",
        "s.die = [turn.choose([1, 2], seat, secret=True) for seat in range(2)]",
        "s.die = [turn.roll(6, secret=True) if seat == me else s.die[seat] for seat in range(2)]",
        "for seat in range(2):\n            if seat == me: s.die[seat] = turn.roll(6, secret=True)",
        "other = s.hands[1 - me]; hand.extend(other[:1]); other.extend(hand)",
        "pips = turn.roll(6); pips = pips + s.die[me]; s.die[me] = pips",
        "s.die[me] += turn.roll(6)",
        "s.die[me] = s.die[me] + turn.roll(6)",
        "s.pot = turn.roll(6)",
        "hand = turn.roll_many(2)",
        "s.hands[turn.choose([0, 1])].append(turn.deal(s.deck))",
        "hand.append(s.row[turn.roll(3) - 1])",
        "hand.append(turn.choose(sorted(s.row)))",
        "card = turn.choose([1, 2]); s.row.remove(card); hand.append(card); s.row = [1, 2]",
        "card = turn.choose(hand); s.deck.append(card); s.pot = card",
        "a = turn.choose([1, 2], secret=True); b = turn.choose([1, 2], 1 - me); s.row = [a, b]",
        "a = turn.choose([1, 2], 1 - me, secret=True); b = turn.choose([1, 2], secret=True); s.row = [a, b]",
        "picks = [turn.choose([1, 2], seat, secret=True) for seat in range(2)]; s.row = picks",
        "pips = turn.roll(6, secret=True)\n        if turn.choose([0, 1]): s.pot = pips",
        f"{LAY.format('')}; s.hands[1 - me].append(card)",
        f"{LAY.format('')}; s.deck.append(card); turn.choose(COLOURS); s.pot = card",
        f"{LAY.format(', secret=True')}; s.deck.append(card){DOUBT}",
        "card = turn.choose([1, 2]); turn.show(card); card = turn.deal(s.deck); hand.append(card)",
        "if me: s.die[1] = turn.roll(6, secret=True)\n        else: s.die[0] = turn.roll(6, secret=True)",
        "hand.append(turn.roll(6, secret=True)); s.hands[me].append(turn.roll(6, secret=True))",
        "turn.shuffle(s.deck); hand.append(s.deck.pop())",
        "hand.append(s.deck.pop(turn.draw([1] * len(s.deck))))",
    ],
)
def test_a_right_store_gets_no_note(written, play):
    assert cautions(po.load(written(play))) == []


def test_a_helpers_result_is_followed(written):
    (note,) = cautions(po.load(written("s.die = [self.shake(turn), self.shake(turn)]")))
    assert note.startswith("game.py, line 23 (")


@pytest.mark.parametrize("setup", ["turn.shuffle(deck)", "deck = [turn.deal(deck) for _ in range(9)]"])
def test_a_pile_in_random_order_may_be_popped(written, setup):
    assert cautions(po.load(written("hand.append(s.deck.pop())", f"{setup}; {DEALT}"))) == []


@pytest.mark.parametrize(
    ("options", "is_meant"),
    [("hand", True), ("[*hand, 'pass']", True), ("range(len(hand))", False), ("range(10, 22)", False)],
)
def test_hidden_hands_are_named_if_their_seats_choose_from_them(written, options, is_meant):
    notes = cautions(po.load(written(f"turn.choose({options})", fields=HIDDEN.replace("Private", "Hidden"))))
    assert ["hands=po.Private(...)" in note for note in notes] == [True] * is_meant


@pytest.mark.slow
def test_private_hands_are_not_sent_to_be_dealt_in_play(written):
    game = po.load(written(setup=f"turn.shuffle(deck); {DEALT}"))
    with pytest.raises(po.TooLarge, match="Try fewer cards"):
        po.solve(game, strategies="random")


@pytest.mark.slow
def test_options_by_seat_in_a_list_are_an_error_when_compiled(written):
    game = po.load(written("if turn.roll(20_000) == 1: turn.choose_together([[1, 2], [1, 2]])"))
    with warm_up_of(0), pytest.raises(po.InputError, match="give a dict"):
        po.simulate(game, games=2_000_000, strategies="random", seed=1)


EMPTY, COUNTS = "hands = [[], []]", "deck, hands = [3] * 6, [[0] * 6, [0] * 6]"


@pytest.mark.parametrize(
    ("play", "setup", "fields", "is_telling"),
    [
        ("pass", DEALT, OPEN, True),
        ("pass", DEALT, "hands=po.Private(hands), deck=sorted(deck)", True),
        ("hand.append(turn.deal(s.deck))", EMPTY, OPEN, True),
        ("card = turn.draw(s.deck); s.deck[card] -= 1; hand[card] += 1; turn.finish(0)", COUNTS, OPEN, True),
        ("pass", "turn.shuffle(deck); hands = [[deck.pop()], [deck.pop()]]", OPEN, True),
        ("pass", DEALT, "hands=po.Private(hands), deck=set(deck)", True),
        ("pass", "hands = [(turn.deal(deck), turn.deal(deck)) for _ in 'ab']", OPEN, True),
        ("pass", "hands = [[deck.pop(turn.roll(len(deck)) - 1)] for _ in 'ab']", OPEN, True),
        ("pass", "turn.shuffle(deck); hands = [deck[:2], deck[2:4]]; deck = deck[4:-1]", OPEN, True),
        ("pass", "deck = [deck[:6], deck[6:]]; hands = [[turn.deal(own)] for own in deck]", OPEN, True),
        ("pass", f"{COUNTS}; card = turn.draw(deck); deck[card] -= 1; hands[0][card] += 1", OPEN, True),
        ("pass", "hands = [[turn.deal(deck) for _ in range(6)] for _ in 'ab']", OPEN, False),
        ("pass", "hands, deck = [turn.roll_many(3, 2) for _ in 'ab'], turn.roll_many(9, 2)", OPEN, False),
        ("hand.append(turn.deal(s.deck))", DEALT, HIDDEN, False),
        ("s.pot = turn.deal(s.deck); hand.append(12)", EMPTY, OPEN, False),
        ("s.die[me] += turn.deal(s.deck)", EMPTY, OPEN, False),
        ("hand[turn.draw(s.deck)] += 1", COUNTS, OPEN, False),
        ("pass", "turn.shuffle(deck); hands = [[10], [11]]", OPEN, False),
        ("pass", f"up = [turn.deal(deck)]; {DEALT}", f"{HIDDEN}, up=up", False),
    ],
)
def test_an_open_deck_is_named_if_it_gives_the_hands_away(written, play, setup, fields, is_telling):
    notes = cautions(po.load(written(play, setup, fields)))
    assert ["s.deck is open to all, and what is missing from it gives away s.hands" in note for note in notes] == [
        True
    ] * is_telling


@pytest.mark.parametrize("game", [Kuhn(), Leduc(), LiarsDice(), *map(po.load, ["liars-dice", "mau-mau"])], ids=type)
def test_right_games_get_no_note(game):
    assert cautions(game) == []


@pytest.mark.slow
def test_a_note_stands_before_the_findings_and_is_in_the_json(written, cli):
    path = written("s.die[me] = turn.roll(1); turn.finish(me)", EMPTY)
    for command in ["odds"], ["check", "--games", 20]:
        assert "game.py, line 16" in cli(command[0], path, *command[1:]).out.partition("Assumptions")[0]
    assert "game.py, line 16" in cli("odds", path, "--json").out


@pytest.mark.slow
def test_a_comparison_has_the_notes_of_every_row(written, cli):
    path = written("s.hands[me] = [turn.roll(1)]; turn.finish(me)", EMPTY, "hands=MARKS[self.mark](hands), deck=[]")
    keyed = "from dataclasses import dataclass\nMARKS = list, po.Private\n@dataclass\nclass Game:\n    mark: int = 0"
    path.write_text(path.read_text().replace("class Game:", keyed))
    assert "all see this roll" in " ".join(cli("compare", path, "--vary", "mark=0,1").out.split())


def test_results_say_what_is_seen_and_who_remembers():
    def said(name, *strategies):
        return assumptions_of(po.load(name), strategies)[len(po.load(name).assumptions) :]

    seen = (
        "Each player sees only their own hands. Nobody sees the deck. "
        "All can count what is covered, and see everything else on the table."
    )
    assert said("mau-mau", "random", "random", 0) == (seen,)
    assert "remember no earlier turn" in said("mau-mau", "keep_jacks", "random", "random")[1]
    assert said("mau-mau", "best", 0.5, "random")[1] == "Best play remembers all that it has seen."
    assert said("mau-mau", "best", "keep_jacks", "random")[1].endswith("go by what they see at the moment.")
    whole_state, no_pick = said("staircase", "best", "best")
    assert "whole state" in whole_state
    assert "nobody sees a choice until all have chosen" in no_pick


@pytest.mark.parametrize(("is_secret", "fields"), [(True, HIDDEN), (False, OPEN)])
def test_only_an_open_choice_or_shuffle_is_said_to_be_seen(written, is_secret, fields):
    play = f"turn.choose([1, 2], secret={is_secret}); turn.choose([1, 2], 1 - me)"
    said = " ".join(assumptions_of(po.load(written(play, f"turn.shuffle(deck); {EMPTY}", fields)), ["best", "best"]))
    assert ("has just chosen" in said) == ("shuffled" in said) == (not is_secret)
