"""Run every command and example of the README and the docs, each page in a folder of its own."""

import doctest
import re
import shlex
import shutil
import subprocess

import pytest
from helpers import ROOT

import playodds as po
from playodds.cli.parser import parser

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FILE_NAMES = {"toml": "setup.toml", "csv": "flights.csv"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_examples_run_and_print_what_the_page_shows(page, tmp_path, monkeypatch, cli):
    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for kind, code in re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.M | re.S):
        if kind == "python":
            exec(code, names)
            (tmp_path / "mygame.py").write_text(code)
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(example, clear_globs=False).failed == 0
            names = example.globs
        elif kind == "console":
            command, *shown = code.splitlines()
            assert shown, command
            printed = printed_by(shlex.split(command.removeprefix("$ ")), cli)
            assert printed.splitlines()[: len(shown)] == shown  # whole lines, from the first on
        elif kind == "sh":
            for line in code.splitlines():
                run_command(shlex.split(line, comments=True), cli)
        elif kind in FILE_NAMES:
            (path := tmp_path / FILE_NAMES[kind]).write_text(code, encoding="utf-8")
            assert (po.load(path) if kind == "toml" else po.HeliHopper(flights=path)).players >= 2
        else:
            assert kind == "text", f"a block of kind {kind!r} would go untested"
            for line in re.findall(r"^playodds (.*)", code, re.M):  # such as the app, which runs until it is stopped
                parser().parse_args(shlex.split(line, comments=True))


def run_command(words, cli):
    if words[0] == "make":  # CI runs the test targets, and tests/test_install.py runs `make report`
        assert subprocess.run([*words, "--dry-run"], cwd=ROOT, capture_output=True).returncode == 0
    elif words[0] == "pip":  # tests/test_install.py runs it
        assert words == ["pip", "install", "."]
    else:
        printed_by(words, cli)


def printed_by(words, cli):
    result = cli(*words[1:])
    assert (words[0], result.status) == ("playodds", 0), result.err
    return result.out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_public_name_exists_and_is_documented():
    text = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    code = re.findall(r"```.*?```|`[^`]+`", text, re.S)
    named = set(re.findall(r"\w+", " ".join(code)))
    assert [name for name in po.__all__ if not getattr(po, name) or name not in named] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_playodds_is_installed_by_its_path_because_the_name_is_not_ours_on_pypi(page):
    assert re.findall(r"playodds\[\w+\]|pip install \W?playodds", page.read_text(encoding="utf-8")) == []
