import pytest

from playodds.present import wording


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "no game (0%)"),
        (1e-7, "almost no game (<0.1%)"),
        (0.003, "about 3 games in 1,000 (0.3%)"),
        (0.0786, "about 8 games in 100 (7.9%)"),
        (0.1, "about 1 game in 10 (10.0%)"),
        (0.2854, "about 3 games in 10 (28.5%)"),
        (0.97, "about 97 games in 100 (97.0%)"),
        (0.99999, "almost every game (>99.9%)"),
        (1, "every game (100%)"),
    ],
)
def test_only_the_impossible_and_the_certain_sound_so(chance, text):
    assert wording.often(chance) == text
