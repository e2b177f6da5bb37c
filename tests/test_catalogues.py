"""Every catalogue has every message of the source, and no other. `make catalogues` brings them up to date."""

import ast
from string import Formatter

import pytest
from babel.messages import Catalog

import catalogues
from catalogues import LOCALES, PACKAGE, catalogue_at, forms_of, is_translated

SOURCES = (".py", ".html", ".js")
each_catalogue = pytest.mark.parametrize("path", sorted(LOCALES.glob("*.po")), ids=lambda path: path.name)


@pytest.fixture(scope="module")
def source():
    return catalogues.messages_in_source()


def keys_of(catalogue):
    return {(message.context, *forms_of(message.id)) for message in catalogue if message.id}


def fields_of(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def faults_in(catalogue, source):
    found = [("missing", key[1]) for key in keys_of(source) - keys_of(catalogue)]
    found += [("stale", key[1]) for key in keys_of(catalogue) - keys_of(source)]
    for message in filter(lambda message: message.id, catalogue):
        english, count = forms_of(message.id), {("n", "", None)}
        if not is_translated(message):
            found.append(("untranslated", english[0]))
        # A singular may spell its count out.
        elif any(fields_of(form) - count != fields_of(english[-1]) - count for form in forms_of(message.string)) or (
            fields_of(forms_of(message.string)[-1]) != fields_of(english[-1])
        ):
            found.append(("other fields", english[0]))
    return sorted(found)


@each_catalogue
def test_a_catalogue_is_complete(path, source):
    assert faults_in(catalogue_at(path), source) == []


def test_each_kind_of_fault_is_found():
    source, german = Catalog(), Catalog("de")
    for text in ("new", "empty", "fuzzy", "{lost}", ("{n} toy", "{n} toys"), ("{n} turn", "{n} turns")):
        source.add(text)
    german.add("gone", "weg")
    german.add("empty")
    german.add("fuzzy", "unscharf", flags=["fuzzy"])
    german.add("{lost}", "{verloren}")
    german.add(("{n} toy", "{n} toys"), ("ein Spielzeug", "Spielsachen"))
    german.add(("{n} turn", "{n} turns"), ("ein Zug", "{n} Züge"))
    assert faults_in(german, source) == [
        ("missing", "new"),
        ("other fields", "{lost}"),
        ("other fields", "{n} toy"),
        ("stale", "gone"),
        ("untranslated", "empty"),
        ("untranslated", "fuzzy"),
    ]


def test_every_message_is_a_literal_that_is_in_use():
    """One that is built at run time would never reach a catalogue, and one that nothing shows wastes a translation."""
    sources = {path: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*") if path.suffix in SOURCES}
    built, unused = [], []
    for path, text in sources.items():
        for node in ast.walk(ast.parse(text)) if path.suffix == ".py" else ():
            if is_message(node) and (node.keywords or not all(isinstance(own, ast.Constant) for own in node.args)):
                built.append(f"{path.name}:{node.lineno}")
            if isinstance(node, ast.Assign) and is_message(node.value):
                name = node.targets[0].id
                if text.count(name) == 1 and not any(name in other for own, other in sources.items() if own != path):
                    unused.append(f"{path.name}: {name}")
    assert (built, unused) == ([], [])


def is_message(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in catalogues.CALLS


def test_a_new_language_gets_its_plural_forms(tmp_path, source):
    catalogues.refresh(tmp_path / "pl.po", source)
    polish = catalogue_at(tmp_path / "pl.po")
    assert keys_of(polish) == keys_of(source)
    assert {len(message.string) for message in polish if message.pluralizable} == {3}
