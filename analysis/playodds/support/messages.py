"""Named messages: each is a whole sentence or label, with named fields.

The English text stands in the code. Every other language is one gettext catalogue, `locales/<language>.po`, which is
read as it is when that language is first used. English needs neither a catalogue nor Babel.
"""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

ENGLISH = "en"
LOCALES = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locales")

# Each thread and each asyncio task has its own.
language: ContextVar[str] = ContextVar("language", default=ENGLISH)
has_flags: ContextVar[bool] = ContextVar("has_flags", default=True)
"""False for the reader of a page. A message then leaves out each sentence that names a --flag."""


@dataclass(frozen=True)
class Message:
    """Give its text as a literal: the catalogues are collected from the source."""

    text: str
    context: str | None = None
    """Tells apart two messages that are the same in English only."""

    def __call__(self, **fields: object) -> str:
        return _for_the_reader(self.template()).format(**fields)

    def template(self) -> str:
        """In the current language, with its fields still open."""
        if (code := language.get()) != ENGLISH and (forms := _catalogue(code).forms.get((self.context, self.text))):
            return forms[0]
        return self.text


@dataclass(frozen=True)
class Plural:
    """A message whose form depends on a count, which it calls `{n}`."""

    one: str
    many: str

    def __call__(self, n: int, **fields: object) -> str:
        text = self.one if n == 1 else self.many
        if (code := language.get()) != ENGLISH and (forms := _catalogue(code).forms.get((None, self.one, self.many))):
            text = forms[_catalogue(code).form_for(int(n))]
        return _for_the_reader(text).format(n=grouped(n), **fields)


def _for_the_reader(text: str) -> str:
    if has_flags.get() or "--" not in text:
        return text
    return " ".join(sentence for sentence in re.split(r"(?<=[.?]) ", text) if not re.search("--[a-z]", sentence))


NOT_TEXTS = Message('Translations takes a dict of texts for each language, as in de={{"Race": "Rennen"}}.')


class Translations:
    """A game's own words in other languages: the value of its member `translations`.

    Parameters
    ----------
    languages
        For "de" or "en": each text as the game has it, with its translation.

    Example
    -------
    >>> class Race:
    ...     title = "Race"
    ...     translations = po.Translations(de={"Race": "Rennen"})
    """

    def __init__(self, **languages: Mapping[str, str]) -> None:
        from playodds.support.errors import InputError  # which words its errors with this module

        for texts in languages.values():
            if not isinstance(texts, Mapping) or not all(isinstance(text, str) for text in texts.values()):
                raise InputError(NOT_TEXTS())
        self._texts = {(_code_of(code), text): own[text] for code, own in languages.items() for text in own}


def game_words(game: object, text: str) -> str:
    """Any text of a game or its class, by its own `translations`. The gallery's files hold plain strings, as users
    write them, and the catalogues have those under the name of their class."""
    code, own = language.get(), getattr(game, "translations", None)
    if isinstance(own, Translations) and (code, text) in own._texts:
        return own._texts[code, text]
    kinds = (game if isinstance(game, type) else type(game)).__mro__
    forms = {} if code == ENGLISH else _catalogue(code).forms
    return next((forms[key][0] for kind in kinds if (key := (kind.__name__, text)) in forms), text)


def local_digits(number: str) -> str:
    """A number in English notation, such as 1,234.5, as the current language writes it: 1.234,5 in German."""
    return number if (code := language.get()) == ENGLISH else number.translate(_catalogue(code).separators)


def grouped(count: int) -> str:
    """With the current language's mark between thousands."""
    return local_digits(f"{count:,}")


def languages() -> list[str]:
    """The codes of all languages, English first."""
    files = os.listdir(LOCALES) if os.path.isdir(LOCALES) else []
    return [ENGLISH, *sorted(name.removesuffix(".po") for name in files if name.endswith(".po"))]


def use_language(lang: str | None) -> AbstractContextManager[object]:
    """Word all results in this language from now on, in this thread; under `with`, until the block ends.

    Parameters
    ----------
    lang
        "en" or "de". A region, as in "de-AT", is passed over. None keeps the current language.

    Example
    -------
    >>> with po.use_language("de"):
    ...     print("Spieler" in str(po.solve(po.HoppToddler())))
    True
    """
    restoring = ExitStack()
    if lang is not None:
        restoring.callback(language.set, language.get())
        language.set(_code_of(lang))
    return restoring


def _code_of(lang: object) -> str:
    from playodds.support.errors import InputError, listed, shown  # which words itself with this module

    codes = {code.lower(): code for code in languages()}
    given = lang.strip().lower().replace("-", "_") if isinstance(lang, str) else ""
    if code := codes.get(given) or codes.get(re.split("[_.]", given)[0]):
        return code
    raise InputError(f"The language is {shown(lang)}; playodds has {listed(codes.values())}.")


class _Catalogue(NamedTuple):
    forms: Mapping[tuple[str | None, ...], tuple[str, ...]]
    """By context and English forms: the translated forms."""
    form_for: Callable[[int], int]
    separators: Mapping[int, str]


@cache
def _catalogue(code: str) -> _Catalogue:
    import gettext

    from babel import numbers
    from babel.messages.pofile import read_po

    with open(os.path.join(LOCALES, f"{code}.po"), "rb") as file:
        entries = read_po(file, locale=code)
    forms = {}
    for entry in entries:
        translated = _as_tuple(entry.string)
        if entry.id and all(translated) and not entry.fuzzy:  # the others stay English
            forms[entry.context, *_as_tuple(entry.id)] = translated
    separators = {ord("."): numbers.get_decimal_symbol(code), ord(","): numbers.get_group_symbol(code)}
    return _Catalogue(forms, gettext.c2py(entries.plural_expr), separators)


def _as_tuple(forms: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (forms or "",) if forms is None or isinstance(forms, str) else tuple(forms)
