import pytest

import playodds as po
from playodds.present import numbers
from playodds.support.errors import listed


@pytest.mark.parametrize(
    ("chance", "words", "percent"),
    [
        (0, "in no game", "0%"),
        (1e-7, "in almost no game", "<0.1%"),
        (0.003, "in 3 of 1,000 games", "0.3%"),
        (0.481, "in 48 of 100 games", "48.1%"),
        (0.519, "in 52 of 100 games", "51.9%"),
        (0.996, "in 996 of 1,000 games", "99.6%"),
        (0.99999, "in almost every game", ">99.9%"),
        (1, "in every game", "100%"),
    ],
)
def test_only_the_impossible_and_the_certain_sound_so(chance, words, percent):
    assert (numbers.how_often(chance), numbers.percent(chance)) == (words, percent)


def test_a_bound_is_never_rounded_in_its_own_favour():
    game = po.HoppToddler()
    assert numbers.duration(game, 77) == "77 turns (15 minutes)"
    assert numbers.duration(game, 77, bound=True) == "77 turns (under 16 minutes)"
    assert numbers.duration(game, 75, bound=True) == "75 turns (15 minutes)"
    assert numbers.duration(game, 1) == "1 turn (12 seconds)"


def test_counts_in_a_row_become_a_range():
    assert listed(numbers.runs([9, 1, 2, 3, 4, 7, 8, 12, 14, 15]), "or") == "1 to 4, 7 to 9, 12, 14 or 15"


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (1e-9, "never"),
        (0.01, "now and then"),
        (0.06, "about one time in twenty"),
        (1 / 3, "one time in three"),
        (0.334, "about one time in three"),
        (0.41, "about two times in five"),
        (4 / 9, "four times in nine"),
        (0.5, "half the time"),
        (0.999, "almost always"),
        (1, "always"),
    ],
)
def test_a_mix_is_said_no_more_exactly_than_it_is(chance, words):
    assert numbers.one_time_in(chance) == words
