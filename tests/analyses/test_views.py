"""A seat's view holds what that seat knows, and nothing else."""

import io
import json
import pickle
import re
from collections import defaultdict
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from helpers import DATA
from secret_games import Kuhn, RockPaperScissors

import playodds as po
from playodds.analyses.match import Table
from playodds.app.shelf import Shelf
from playodds.app.tasks import matches
from playodds.app.worker import Job
from playodds.engines.effort import Effort
from playodds.engines.script_host import ScriptHost
from playodds.model.scripts.views import view_of
from playodds.present import match as present
from playodds.present import views

FILE = str(DATA / "smugglers.py")
SMUGGLERS = po.load(FILE)


def table_of(game, strategies="random", people=()):
    return Table(game, Effort.of(strategies=strategies), people, with_chances=False)


def texts(match):
    return [" ".join(turn.lines) for turn in present.told(match)]


def moments(table, seed):
    """A person's choices at each question and at the end, each with what the solver takes that seat to know by then."""
    (seat,), narrator, dice, choices, found = table.people, table.host._narrator, Random(seed), [], []

    def ask(pending):
        found.append((tuple(choices), narrator.knowledge_key(seat)))
        choices.append(dice.randrange(len(pending.options)))
        return choices[-1]

    *_, last = table.host.turns(seed, ask)
    return [*found, (tuple(choices), (narrator._known[seat], last.winners))]


def assert_alike_just_where_the_seat_knows_the_same(cases):
    """Each case has what the seat knows, the whole truth, and what it is told."""
    truths, told = defaultdict(set), defaultdict(set)
    for known, truth, text in cases:
        truths[known].add(truth)
        told[known].add(text)
    assert sum(len(own) > 1 for own in truths.values()) >= 5
    assert [own for own in told.values() if len(own) > 1] == []
    assert len(set().union(*told.values())) == len(told)


@pytest.mark.parametrize("seat", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_games_that_differ_only_in_what_a_seat_cannot_see_are_told_alike(seat):
    table = table_of(SMUGGLERS)
    narrator = table.host._narrator
    narrator.followed = [seat]

    def case(seed):
        view = replace(table.pick("any", seed, seat), seed=0)
        fields = {name: value for name, value in vars(view).items() if name != "game"}
        forms = str(view), view._repr_html_(), json.dumps(view.to_dict()), view.to_frame().to_csv(), repr(fields)
        return (narrator._known[seat], view.winners), repr(table.match(seed).turns), (*forms, repr(present.curve(view)))

    assert_alike_just_where_the_seat_knows_the_same(map(case, range(120 if seat else 30)))


@pytest.mark.slow
@pytest.mark.parametrize(("seat", "other"), [(0, "best"), (1, "best"), (1, "random")])
def test_the_app_answers_alike_where_the_person_knows_the_same(seat, other, monkeypatch):
    monkeypatch.setattr(matches, "true_seed", lambda sealed: json.loads(sealed)[-1])
    request = {"seat": seat + 1, "changes": {"@strategies": [other] * 2}, "worth": True}
    source = Shelf(FILE).named

    def answer(**more):
        events = list(Job("match", source, request | more, "en").events(Effort.of()))
        assert "asked" not in events[-1] or events[-1]["asked"]["worths"]
        return json.dumps(events)

    answer(ticket=0)
    ((_, table),) = matches._kept.values()
    assert_alike_just_where_the_seat_knows_the_same(
        (known, seed, answer(ticket=seed, choices=list(choices)))
        for seed in range(40)
        for choices, known in moments(table, seed)
    )


def test_a_view_and_the_whole_game_in_words():
    whole, view = (table_of(SMUGGLERS).pick("any", 2, seat) for seat in (None, 0))
    assert texts(whole) == [
        "Secret: Dealt: 1 and 2. Secret: Rolled: 1. Secret: The code is 1. Secret: Seat 1 holds 1. "
        "Secret: Seat 2 holds 2. Deck (secret): 3.",
        "Holds 1. Event: “cargo”. Chooses “stay”, the only option. Secret: Rolls 1. Secret: The draw gives 0. "
        "Secret: The code is 2.",
        "Holds 2. Event: “cargo” (2 times). Chooses “spy”. Secret: Seat 2 is shown 2. Secret: Chooses 1. "
        "At the same time, Seat 1 chooses 1 and Seat 2 chooses 1. Secret: The code is 3.",
    ]
    assert texts(view) == [
        "Seat 1 holds 1. Hands of Seat 2: 1 hidden. Deck: 1 hidden.",
        "Chooses “stay”, the only option. Secret: Rolls 1.",
        "Chooses “spy”. Seat 2 chooses in secret. At the same time, Seat 1 chooses 1 and Seat 2 chooses 1.",
    ]
    assert "also what the players cannot see" in str(whole)
    assert "only what Seat 1 sees" in str(view)
    assert pickle.loads(pickle.dumps(view.turns)) == view.turns


@pytest.mark.parametrize(
    ("describe", "told"),
    [
        (lambda s, say: say("{n} cards are left.", n=len(s.deck)), "2 cards are left. Die of Seat 1: 4."),
        (lambda s, say: say("Bid {bid}.", bid=s.bid), "Bid 3. Die of Seat 1: 4. Deck: 2 hidden."),
        (lambda s, say: [say("Has {die}.", die=die) for die in s.die], "Has 4. Deck: 2 hidden."),
        (lambda s, say: say("Six!" if s.die[1] == 6 else "No six."), None),
        (lambda s, say: say("No die." if s.die[1] is None else "A die."), None),
        (lambda s, say: say("Next comes {card}.", card=s.deck[0]), None),
    ],
)
def test_describe_is_used_as_far_as_it_needs_no_peek(describe, told):
    game = type("Described", (RockPaperScissors,), {"describe": lambda self, s, say: describe(s, say)})()
    view = view_of(po.State(die=po.Private([4, 6]), deck=po.Hidden([1, 2]), bid=3), 0)
    by_field = "Die of Seat 1: 4. Die of Seat 2: hidden. Deck: 2 hidden. Bid: 3."
    assert " ".join(views.sentences(game, view)) == (told or by_field)


def test_a_mistake_in_describe_is_named_where_it_has_the_whole_state():
    game = type("Described", (Kuhn,), {"describe": lambda self, s, say: say(s.cards)})()
    with pytest.raises(po.InputError, match="describe fails"):
        str(table_of(game).pick("any", 1))


class Glimpse:
    """A card is turned up, and down again within the turn."""

    players, aim = 2, "high-score"

    def setup(self):
        return po.State(deck=po.Hidden([("hearts", "king"), ("clubs", "ace")]), up=None)

    def play(self, s, turn):
        if s.up:
            s.up = None
            turn.finish(0)
        else:
            s.up = turn.deal(s.deck)
            turn.again()

    def scores(self, s):
        return [len(s.deck[0][0]), 0]


def test_a_seat_is_told_what_it_sees_only_for_a_moment_and_the_points_that_it_played_for():
    view = table_of(Glimpse()).pick("any", 1, seat=1)
    assert texts(view)[1] == "Deck: 2 hidden → 1 hidden. Up: none → clubs ace. Up: clubs ace → none."
    assert present.result(view).endswith("Seat 1 has 6 and Seat 2 has 0.")


class Faulty(Kuhn):
    aim = "win"

    def play(self, s, turn):
        return {}[f"card {s.card[1]}"]


class FaultyScores(Kuhn):
    def scores(self, s):
        return {}[f"card {s.card[1]}"] if s.bet else [0, 0]


@pytest.mark.parametrize("game", [Faulty(), FaultyScores()], ids=["play", "scores"])
def test_a_mistake_gives_no_secret_away(game):
    table = table_of(game, lambda s, turn, options: options[1])
    with pytest.raises(po.InputError, match=r"from State\(card=\[\d, \d\].*KeyError: 'card \d'"):
        table.pick("any", 1)
    for which in "any", "longest":
        with pytest.raises(po.InputError, match=r"line \d+ \(return.*\): a mistake in the script") as error:
            table.pick(which, 1, seat=0)
        assert not re.search(r"State|card \d", str(error.value))


def test_a_mistake_in_valuing_the_options_gives_no_secret_away(monkeypatch):
    def fail(host, seat, asked):
        raise po.InputError("KeyError: 'card 3'.", state="State(card=[1, 3])")

    monkeypatch.setattr(ScriptHost, "_worths", fail)
    with pytest.raises(po.InputError, match="a mistake in the script") as error:
        table_of(Kuhn(), people=[0]).match(1).pending.worths()
    assert "card" not in str(error.value)


def test_a_strategy_that_peeks_is_named_in_a_view_too():
    with pytest.raises(po.InputError, match=r"reads s\.card\[1\]") as error:
        table_of(Kuhn(), lambda s, turn, options: options[s.card[1] % 2]).pick("any", 1, seat=0)
    assert "State" not in str(error.value)


def test_a_person_in_the_later_seat_sees_no_pick_before_making_their_own():
    def rolled(s, turn, options):
        return turn.roll(options)

    table = table_of(RockPaperScissors(), rolled, [1])
    assert len({repr(present.asked(table.match(seed))) for seed in range(10)}) == 1
    played = [present.told(table.match(seed, [0]))[1] for seed in range(10)]
    assert {turn.heading for turn in played} == {"Turn 1: Together"}
    assert {turn.lines[0] for turn in played} == {
        f"At the same time, Seat 1 chooses “{sign}” and Seat 2 chooses “rock”."
        for sign in ("rock", "paper", "scissors")
    }


@pytest.mark.parametrize("game", [SMUGGLERS, RockPaperScissors()])
def test_two_people_cannot_share_a_screen(game):
    with pytest.raises(po.InputError, match="Only one person"):
        table_of(game, people=[0, 1])


def test_the_whole_of_a_turn_can_be_replayed():
    table = table_of(SMUGGLERS)
    for match in map(table.match, range(4)):
        for before, turn in zip((match.start, *match.turns), match.turns, strict=False):
            again = po.replay(SMUGGLERS, before.state, turn.seat, turn.rolls, turn.chosen)
            assert (again.state, again.winners) == (turn.state, turn.winners)
    assert "Secret: Chooses" in str(again)


@pytest.fixture
def play(cli, monkeypatch):
    def run(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return cli("play", *arguments).out

    return run


@pytest.mark.slow
def test_the_terminal_names_no_seed_that_can_be_watched_and_takes_nothing_back(play, monkeypatch):
    monkeypatch.setattr("random.randrange", lambda *_: 7)
    mau_mau = partial(play, "1\nu\nq\n", "mau-mau", "--strategies", "random")
    first = mau_mau()
    assert "no choice can be taken back" in first
    assert first.endswith("with --seed sealed-7 --choices 1\n")
    assert first.count("seed") == 1
    assert first == mau_mau("--seed", "sealed-7")
    assert first.partition("Turn 1")[0] != mau_mau("--seed", 7).partition("Turn 1")[0]


@pytest.mark.slow
def test_the_luck_in_the_app_takes_the_ticket_the_seat_and_the_servers_key(monkeypatch, tmp_path):
    def first_cards(**more):
        requests = ({"seed": seed, "changes": {"@strategies": ["random"] * 3}} | more for seed in range(4))
        told = [[*Job("match", Shelf("mau-mau").named, own, "en").events(Effort.of())][-1] for own in requests]
        assert all((match["seed"] is None) == ("seat" in more) for match in told)
        return [re.search("On top lies [^,]*", " ".join(match["turns"][0]["lines"]))[0] for match in told]

    cards = first_cards(seat=1, ticket="a")
    assert cards == first_cards(seat=1, ticket="a")
    others = [first_cards(seat=1, ticket="b"), first_cards(seat=2, ticket="a"), first_cards(viewer=1)]
    (tmp_path / "key").write_bytes(b"another")
    monkeypatch.setenv("PLAYODDS_STATE_DIR", str(tmp_path))
    assert cards not in [*others, first_cards(seat=1, ticket="a")]


def test_the_key_is_made_once_and_a_folder_that_cannot_hold_it_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PLAYODDS_STATE_DIR", str(tmp_path / "new"))
    assert matches.true_seed("1") == matches.true_seed("1")
    assert [(file.name, file.stat().st_size) for file in (tmp_path / "new").iterdir()] == [("key", 32)]
    monkeypatch.setenv("PLAYODDS_STATE_DIR", str(tmp_path / "new" / "key"))
    with pytest.raises(po.InputError, match="PLAYODDS_STATE_DIR"):
        matches.true_seed("1")


@pytest.mark.slow
def test_the_hint_gives_the_mix_and_the_computer_mixes_too(play):
    out = play("?\nq\n", "staircase", "--set", "stairs=3", "--seat", 2)
    assert "“rock” one time in three, “paper” one time in three" in " ".join(out.split())
    assert out.count("50.0%  best") == 3
    table = table_of(Kuhn(), "best", [0])
    bluffs = [  # the second seat holds the lowest card, and the first has checked
        match.turns[1].chosen == ("bet",)
        for match in (table._whole(seed, [0], False) for seed in range(600))
        if match.start.state.card[1] == 1
    ]
    assert sum(bluffs) / len(bluffs) == pytest.approx(1 / 3, abs=0.1)
