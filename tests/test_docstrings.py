"""Every public function explains its parameters, and every example in a docstring gives what it shows."""

import doctest
import inspect

import pytest

import playodds as po

PUBLIC = {name: getattr(po, name) for name in po.__all__}
FUNCTIONS = [name for name, member in PUBLIC.items() if inspect.isfunction(member)]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_names_its_parameters_and_has_an_example(name):
    text = inspect.getdoc(PUBLIC[name])
    assert [parameter for parameter in inspect.signature(PUBLIC[name]).parameters if parameter not in text] == []
    assert ">>>" in text


@pytest.mark.parametrize("name", PUBLIC)
def test_examples_give_what_they_show(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestFinder().find(PUBLIC[name], name, globs={"po": po})
    assert [example.name for example in examples if doctest.DocTestRunner().run(example).failed] == []
