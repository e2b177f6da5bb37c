"""Bring every catalogue up to date with the messages in the source: `make catalogues`.

`make catalogues NEW=fr` also begins one for another language.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parent / "playodds"
LOCALES, GALLERY = PACKAGE / "locales", PACKAGE / "games" / "gallery"
# By number of arguments: which are the text, and which its context.
CALLS: dict[str, Any] = {"Message": {1: (1,), 2: (1, (2, "c"))}, "Plural": (1, 2)}


def messages_in_source() -> Catalog:
    found = Catalog()
    for path, _, text, comments, context in extract_from_dir(PACKAGE, keywords=CALLS, comment_tags=["Translators:"]):
        found.add(text, locations=[(Path(path).as_posix(), 0)], auto_comments=comments, context=context)
    for script in sorted(GALLERY.glob("*.py")):
        for rules in ast.parse(script.read_bytes()).body:
            if isinstance(rules, ast.ClassDef):
                for words in words_of(rules):
                    found.add(words, locations=[(script.relative_to(PACKAGE).as_posix(), 0)], context=rules.name)
    return found


def words_of(rules: ast.ClassDef) -> Iterator[str]:
    """A gallery game's title, assumptions, labels, refusals, teams, strategies, events, options and states' words."""
    for node in ast.walk(rules):
        match node:
            case ast.Assign(targets=[ast.Name("title" | "assumptions")], value=value):
                yield from forms_of(ast.literal_eval(value))
            case ast.Call(func=ast.Attribute(ast.Name("po"), "key"), args=[_, label], keywords=more):
                for words in map(ast.literal_eval, [label, *(keyword.value for keyword in more)]):
                    yield from words.values() if isinstance(words, dict) else [words]
            case ast.Call(
                func=ast.Name("say") | ast.Attribute(_, "say" | "InputError"), args=[ast.Constant(str(text))]
            ):
                yield text
            case ast.Call(func=ast.Attribute(_, "Teams"), args=[ast.Dict(keys=names)]):
                yield from (str(name.value) for name in names if isinstance(name, ast.Constant))
            case ast.FunctionDef(name=strategy, args=ast.arguments(args=[_, _, _, ast.arg("options")])):
                yield strategy.replace("_", " ")
            case ast.Call(func=ast.Attribute(ast.Name("turn"), "count"), args=[ast.Constant(str(event)), *_]):
                yield event
            case ast.Call(func=ast.Attribute(_, "State"), keywords=fields):
                yield from (str(field.arg).replace("_", " ") for field in fields)
            case ast.Call(func=ast.Attribute(ast.Name("turn"), "choose" | "choose_together" | "roll")):
                constants = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
                yield from (text for text in constants if isinstance(text, str))


def catalogue_at(path: Path) -> Catalog:
    if not path.exists():
        return Catalog(path.stem, header_comment=f"# The messages of playodds in {path.stem}.", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, locale=path.stem)


def refresh(path: Path, source: Catalog) -> None:
    """A changed message keeps its old translation, marked fuzzy, and stays English until that mark is taken off."""
    catalogue = catalogue_at(path)
    # Babel would fill these lines of the header with placeholders.
    catalogue.project, catalogue.version, catalogue.revision_date = "playodds", "", catalogue.creation_date
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
    catalogue.update(source, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "95% interval" for a %i
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    left = sum(1 for message in catalogue if message.id and not is_translated(message))
    print(f"{path.name}: {len(catalogue):,} messages, {left:,} to translate")


def is_translated(message: Message) -> bool:
    return not message.fuzzy and all(forms_of(message.string))


def forms_of(text: Any) -> list[str]:
    """A message's singular and plurals, or its only form."""
    return list(text) if isinstance(text, list | tuple) else [text or ""]


if __name__ == "__main__":
    in_source = messages_in_source()
    for own in sorted({*LOCALES.glob("*.po"), *(LOCALES / f"{code}.po" for code in sys.argv[1:])}):
        refresh(own, in_source)
