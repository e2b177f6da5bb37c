"""Keys, values and states in words."""

import dataclasses
from dataclasses import dataclass
from enum import Enum

import pytest

import playodds as po
from playodds import registry
from playodds.games.gallery.goose import Goose
from playodds.model.keys import keys_of
from playodds.model.scripts.referee import set_up
from playodds.present import words


class Wind(Enum):
    CALM = 0
    NORTH_EAST = 1


@dataclass
class Cherries:
    players: int = 2
    goal: int = po.key(5, "Cherries to win", hint="The bucket holds 10.", unit="cherry|cherries")
    head_start: list[int] = po.key([0, 0], "Head start", unit="cherry|cherries")
    bird: str = po.key("eats_one", "The bird", values={"eats_one": "eats a cherry"})
    wind: Wind = po.key(Wind.CALM, "Wind", values={Wind.CALM: "no wind at all"})
    spill_chance: float = 0.25
    title = "Cherry picking"
    translations = po.Translations(
        de={
            "Cherry picking": "Kirschen pflücken",
            "Cherries to win": "Kirschen zum Sieg",
            "cherry|cherries": "Kirsche|Kirschen",
            "{seat} has {n} cherry.|{seat} has {n} cherries.": "{seat} hat {n} Kirsche.|{seat} hat {n} Kirschen.",
        }
    )

    def setup(self):
        return po.State(picked=list(self.head_start))

    def play(self, s, turn):
        s.picked[turn.seat] += turn.roll([0, 1, 2, 3])
        if s.picked[turn.seat] >= self.goal:
            turn.finish(turn.seat)

    def describe(self, s, say):
        for seat, picked in enumerate(s.picked):
            say("{seat} has {n} cherry.|{seat} has {n} cherries.", seat=seat, n=picked)


@pytest.mark.parametrize(
    ("key", "value", "english", "german"),
    [
        ("goal", 1, "one cherry", "1 Kirsche"),
        ("goal", 3, "3 cherries", "3 Kirschen"),
        ("bird", "eats_one", "eats a cherry", "eats a cherry"),
        ("bird", "flies_off", "flies off", "flies off"),
        ("wind", Wind.CALM, "no wind at all", "no wind at all"),
        ("wind", Wind.NORTH_EAST, "north east", "north east"),
        ("spill_chance", 0.25, "0.25", "0,25"),
        ("spill_chance", frozenset({10, 9, 16}), "9, 10 and 16", "9, 10 und 16"),
        ("spill_chance", [[1, 2], [3], []], "(1, 2), (3) and empty", "(1, 2), (3) und leer"),
        ("spill_chance", {"red_ones": 2, "ripe": True}, "red ones 2 and ripe yes", "red ones 2 und ripe ja"),
    ],
)
def test_a_value_in_words(key, value, english, german):
    assert words.of_value(Cherries(), key, value) == english
    with po.use_language("de"):
        assert words.of_value(Cherries(), key, value) == german


def test_a_game_has_its_own_words_in_both_languages():
    game, state = Cherries(), po.State(picked=[1, 4])
    assert words.of_key(game, "goal")[:2] == ("Cherries to win", "The bucket holds 10.")
    assert words.of_key(game, "spill_chance").name == "Spill chance"
    assert words.of_state(game, state) == "Seat 1 has 1 cherry. Seat 2 has 4 cherries."
    with po.use_language("de"):
        assert words.of_key(game, "goal").name == "Kirschen zum Sieg"
        assert words.of_state(game, state) == "Spieler 1 hat 1 Kirsche. Spieler 2 hat 4 Kirschen."
        assert str(po.solve(game)).startswith("Kirschen pflücken")


def test_a_labelled_key_is_an_ordinary_field():
    assert dataclasses.replace(Cherries(), goal=2).goal == 2
    assert Cherries().head_start is not Cherries().head_start
    assert po.solve(Cherries()).to_dict()["setup"]["bird"] == "eats_one"


def test_a_subclass_with_another_default_keeps_the_words():
    @dataclass
    class Kinder(Goose):
        trap_turns: int = 2

    with po.use_language("de"):
        assert words.of_key(Kinder(), "trap_turns") == words.of_key(Goose(), "trap_turns")
        assert "Brunnen" in words.of_key(Kinder(), "trap_turns").name


def test_members_of_these_names_in_another_form_are_the_games_own():
    class Own(Cherries):
        translations = ("de",)

        def describe(self, s):
            raise AssertionError

    with po.use_language("de"):
        assert words.of_state(Own(), po.State(picked=[1, 4], is_night=False)) == "Picked: 1 und 4. Is night: nein."


def test_mistakes_are_named():
    with pytest.raises(po.InputError, match=r"test_words\.py, line \d+.*describe fails.*picked"):
        words.of_state(Cherries(), po.State(at=0))
    with pytest.raises(po.InputError, match="takes words after the default"):
        po.key("Cherries to win", 5)
    with pytest.raises(po.InputError, match="dict of texts"):
        po.Translations(de="Kirschen")
    with pytest.raises(po.InputError, match="klingon"):
        po.Translations(klingon={"Race": "?"})


@pytest.mark.parametrize("name", registry.entries())
def test_our_games_have_words_for_every_key_and_for_their_states(name):
    game = po.load(name)
    start = po.State(**set_up(game)[0].example) if hasattr(game, "setup") else game.start()

    def texts():
        return [words.of_state(game, start), *(words.of_key(game, key).name for key in keys_of(game))]

    with po.use_language("de"):
        german = texts()
    assert set(german) & set(texts()) == set()
    assert words.describes(game)
