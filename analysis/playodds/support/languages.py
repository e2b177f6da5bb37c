"""Choosing a language, and a game's own words in it."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager, ExitStack

from playodds.support.errors import InputError, listed, shown
from playodds.support.messages import ENGLISH, Message, catalogue, language, languages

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
    forms = {} if code == ENGLISH else catalogue(code).forms
    return next((forms[key][0] for kind in kinds if (key := (kind.__name__, text)) in forms), text)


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
    codes = {code.lower(): code for code in languages()}
    given = lang.strip().lower().replace("-", "_") if isinstance(lang, str) else ""
    if code := codes.get(given) or codes.get(re.split("[_.]", given)[0]):
        return code
    raise InputError(f"The language is {shown(lang)}; playodds has {listed(codes.values())}.")
