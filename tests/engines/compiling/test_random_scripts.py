"""Seeded random scripts give the same graph and the same games, compiled or not."""

import pytest
import random_scripts
from twins import assert_same_games, assert_same_graph, module_from


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 100))])
def test_a_random_script(seed, tmp_path):
    game = module_from(random_scripts.source(seed), tmp_path / f"random_{seed}.py").Game()
    strategies = ["best", "liking", "random"][: game.players]
    assert_same_graph(game, strategies)
    assert_same_games(game, ["random", "liking", "random"][: game.players], max_turns=30)
