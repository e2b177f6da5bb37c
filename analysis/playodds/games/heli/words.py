"""The words that a flight file may use for a spot or a column, in every language."""

from collections.abc import Mapping
from functools import cache

from playodds.games.heli import messages as say
from playodds.support.languages import use_language
from playodds.support.messages import Message, languages
from playodds.support.values import folded

MISSES = {
    "off": Message("Missed the board"),
    "blank": Message("On the board, no field"),
    "move": Message("On the track"),
}
"""As the buttons of the family's page call them."""

# Written out as well as translated, so that saved files open whatever becomes of a catalogue.
_GERMAN_SPOTS = {
    **{"daneben": "off", "leer": "blank", "laufbahn": "move", "lauffeld": "move"},
    **{"neben dem plan": "off", "auf dem plan, kein feld": "blank", "kein feld": "blank", "auf der laufbahn": "move"},
    **{"rot": "red", "blau": "blue", "gelb": "yellow", "grün": "green", "gruen": "green"},
    **{"lila": "purple", "violett": "purple", "weiss": "white", "schwarz": "black"},
}
_EARLIER_SPOTS = {"missed the plan": "off", "on the plan, no field": "blank"}
_GERMAN_COLUMNS = {
    **{"pilotin": "pilot", "piloten": "pilot", "spieler": "pilot", "spielerin": "pilot"},
    **{"landung": "landing", "landungen": "landing", "anzahl": "count", "flug": "flight", "flugart": "flight"},
}


@cache
def foreign_spots() -> dict[str, str]:
    """Each spot by its other names, folded."""
    return _translated(say.SPOTS) | _translated(MISSES) | _GERMAN_SPOTS | _EARLIER_SPOTS


def spot_called(text: str) -> str | None:
    """The spot that has this word for it, in any language."""
    return _spots_by_letters().get(_letters(text))


@cache
def _spots_by_letters() -> dict[str, str]:
    return {_letters(word): spot for word, spot in foreign_spots().items()}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, folded(text)))


@cache
def foreign_columns() -> dict[str, str]:
    """Each column by its other headings, folded."""
    return _translated(say.COLUMNS) | _GERMAN_COLUMNS


def spot_label(spot: str) -> str:
    """A spot in the reader's language."""
    return say.SPOTS[spot]() if spot in say.SPOTS else spot


def column_label(column: str) -> str:
    """A column's heading in the reader's language."""
    return say.COLUMNS[column]()


def _translated(messages: Mapping[str, Message]) -> dict[str, str]:
    words: dict[str, str] = {}
    for code in languages():
        with use_language(code):
            words |= {folded(message()): key for key, message in messages.items()}
    return words
