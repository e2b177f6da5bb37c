"""Seeded random scripts come out the same, compiled or not, and use all that compiles."""

import ast
import inspect
import re
from pathlib import Path

import fuzzing
import pytest
import random_scripts
from twins import assert_same_games, assert_same_graph, module_from

from playodds.engines.jit import translating
from playodds.engines.jit.translating.repertoire import REPERTOIRE


def entries():
    """Each of the repertoire, and each parameter of a call."""
    for name, translate in REPERTOIRE.items():
        yield name
        if name.endswith("()"):
            yield from (f"{name[:-1]}{parameter})" for parameter in inspect.signature(translate).parameters)


def operations():
    """The functions of the runtime that the translator names in a string of code."""
    for path in Path(translating.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield from {node.value, *re.findall(r"(\w+)\(", node.value)} & fuzzing.OPERATIONS.keys()


@pytest.mark.slow
def test_random_scripts_agree_with_python_and_use_all_that_compiles(tmp_path):
    seeds = range(len(random_scripts.SHOWN))
    findings = fuzzing.compare(seeds, tmp_path, calls=8)
    assert findings.differences == []
    assert findings.counts["scripts that compile"] == len(seeds)
    assert set(entries()) - findings.uses == set()
    assert set(operations()) - findings.operations == set()


@pytest.mark.slow
def test_numba_makes_the_same_of_them(tmp_path):
    findings = fuzzing.compare(range(500, 506), tmp_path, numba=True)
    assert findings.differences == []
    assert findings.counts["calls that agree"] > 20


@pytest.mark.parametrize("seed", [*range(2), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 8))])
def test_a_random_script_gives_the_same_graph_and_games(seed, tmp_path):
    game = module_from(random_scripts.source(seed, wild=False), tmp_path / f"random_{seed}.py").Game()
    assert_same_graph(game, ["best", "liking", "random"][: game.players])
    assert_same_games(game, ["random", "liking", "random"][: game.players], max_turns=30)


def test_the_manual_lists_the_functions_and_methods_that_compile():
    rows = (Path(__file__).parents[3] / "docs" / "compiling.md").read_text().splitlines()
    listed = re.findall(
        "`(.*?)`", "".join(row for row in rows if row.startswith(("| Built-in", "| Library", "| Methods")))
    )
    calls = [name for name in REPERTOIRE if name.endswith("()") and not name.startswith(("turn.", "playodds."))]
    assert set(listed) == {name.strip(".()") for name in calls}
