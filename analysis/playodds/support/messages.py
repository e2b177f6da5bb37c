"""Named messages: each is a whole sentence or label, with named fields.

The English text stands in the code. Every other language is one gettext catalogue, `locales/<language>.po`, which is
read as it is when that language is first used. English needs neither a catalogue nor Babel.
"""

import os
import re
from collections.abc import Callable, Mapping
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
        if (code := language.get()) != ENGLISH and (forms := catalogue(code).forms.get((self.context, self.text))):
            return forms[0]
        return self.text


@dataclass(frozen=True)
class Plural:
    """A message whose form depends on a count, which it calls `{n}`."""

    one: str
    many: str

    def __call__(self, n: int, **fields: object) -> str:
        text = self.one if n == 1 else self.many
        if (code := language.get()) != ENGLISH and (forms := catalogue(code).forms.get((None, self.one, self.many))):
            text = forms[catalogue(code).form_for(int(n))]
        return _for_the_reader(text).format(n=grouped(n), **fields)


def _for_the_reader(text: str) -> str:
    if has_flags.get() or "--" not in text:
        return text
    return " ".join(sentence for sentence in re.split(r"(?<=[.?]) ", text) if not re.search("--[a-z]", sentence))


def local_digits(number: str) -> str:
    """A number in English notation, such as 1,234.5, as the current language writes it: 1.234,5 in German."""
    return number if (code := language.get()) == ENGLISH else number.translate(catalogue(code).separators)


def grouped(count: int) -> str:
    """With the current language's mark between thousands."""
    return local_digits(f"{count:,}")


def languages() -> list[str]:
    """The codes of all languages, English first."""
    files = os.listdir(LOCALES)
    return [ENGLISH, *sorted(name.removesuffix(".po") for name in files if name.endswith(".po"))]


class Catalogue(NamedTuple):
    forms: Mapping[tuple[str | None, ...], tuple[str, ...]]
    """By context and English forms: the translated forms."""
    form_for: Callable[[int], int]
    separators: Mapping[int, str]


@cache
def catalogue(code: str) -> Catalogue:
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
    return Catalogue(forms, gettext.c2py(entries.plural_expr), separators)


def _as_tuple(forms: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (forms or "",) if forms is None or isinstance(forms, str) else tuple(forms)
