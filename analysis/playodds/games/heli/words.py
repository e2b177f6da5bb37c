"""The words that a flight file may use for a spot or a column, in every language."""

from collections.abc import Mapping
from functools import cache

from playodds.games.heli import messages as say
from playodds.support.messages import Message, languages, use_language
from playodds.support.values import folded

# Written out as well as translated, so that saved files open whatever becomes of a catalogue.
_GERMAN_SPOTS = {
    **{"daneben": "off", "leer": "blank", "laufbahn": "move", "lauffeld": "move"},
    **{"rot": "red", "blau": "blue", "gelb": "yellow", "grün": "green", "gruen": "green"},
    **{"lila": "purple", "violett": "purple", "weiss": "white", "schwarz": "black"},
}
_GERMAN_COLUMNS = {
    **{"pilotin": "pilot", "piloten": "pilot", "spieler": "pilot", "spielerin": "pilot"},
    **{"landung": "landing", "landungen": "landing", "anzahl": "count", "flug": "flight", "flugart": "flight"},
}


@cache
def foreign_spots() -> dict[str, str]:
    """Each spot by its other names, folded and without spaces."""
    return {word.replace(" ", ""): spot for word, spot in _translated(say.SPOTS).items()} | _GERMAN_SPOTS


@cache
def foreign_columns() -> dict[str, str]:
    """Each column by its other headings, folded."""
    return _translated(say.COLUMNS) | _GERMAN_COLUMNS


def spot_label(spot: str) -> str:
    """A spot in the reader's language."""
    return say.SPOTS[spot]() if spot in say.SPOTS else spot


def _translated(messages: Mapping[str, Message]) -> dict[str, str]:
    words: dict[str, str] = {}
    for code in languages():
        with use_language(code):
            words |= {folded(message()): key for key, message in messages.items()}
    return words
