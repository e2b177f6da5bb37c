"""Checks that turn what a user typed into a clean value, or say what would be accepted."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence, Set
from fractions import Fraction
from itertools import islice
from numbers import Real
from typing import Any

from playodds.support.errors import InputError, listed, shown, suggestion
from playodds.support.messages import Message, grouped

MOST_FACES = 100
MOST_PLACES = 1000
LARGEST_NUMBER = 1000

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_INVISIBLE = dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), 0x2060, 0xFEFF])

NOT_WHOLE = Message("{key} is {value}; give a whole number from {low} to {high}.")
TOO_LARGE = Message("{key} is {value}, which is too large; give a number up to 1e100.")
TOO_SMALL = Message("{key} is {value}, which is too small; give a number from 1e-100.")
NEGATIVE = Message("{key} is {value}; give a number of 0 or more.")
NOT_POSITIVE = Message("{key} is {value}; give a number above 0.")
TOO_MANY_ENTRIES = Message("{key} has more than {most} entries; give 1 to {most}.")
NO_ENTRIES = Message("{key} has no entries; give 1 to {most}.")
NO_CHOICE = Message("{key} is {value}; give {choices}.{suggestion}")
NO_LIST = Message("{key} is {value}; give a list in square brackets.")
AN_ENTRY = Message("An entry of {key}")
NOT_BY_SEAT = Message("{key} is {items}; give one entry for each of the {players} players.")
CROWDED = Message("start is {places}, with two pieces on {place}. Only 0 has room for more than one; move one of them.")


def tidy(text: str) -> str:
    """Text without the differences that nobody sees: odd spaces and invisible marks."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def folded(text: str) -> str:
    """Text for comparing: tidy, in lower case, with one kind of dash and of digit."""
    return unicodedata.normalize("NFKC", tidy(text)).translate(_DASHES).casefold()


def key_name(text: str) -> str:
    return re.sub(r"[ -]", "_", folded(text))


def _as_number(value: object) -> Any:
    if isinstance(value, str) and re.fullmatch(r"[-+]?\d{0,30}[.,]?\d{1,30}(e[-+]?\d{1,3})?", folded(value)):
        number = Fraction(folded(value).replace(",", "."))
        if 0 < number < 1e-300:  # as a float it might be 0
            return number
        return int(number) if number.denominator == 1 else float(number)
    return value if isinstance(value, Real) and not isinstance(value, bool) else math.nan


def whole(key: str, value: object, low: int, high: int) -> int:
    number = _as_number(value)
    if not low <= number <= high or number != int(number):
        raise InputError(NOT_WHOLE(key=key, value=shown(value), low=grouped(low), high=grouped(high)))
    return int(number)


def amount(key: str, value: object, *, zero: bool = False) -> float:
    """A finite number above 0, or 0 too if `zero`. Ints and fractions stay what they are."""
    number = _as_number(value)
    if number > 1e100:
        raise InputError(TOO_LARGE(key=key, value=shown(value)))
    if 0 < number < 1e-100:
        raise InputError(TOO_SMALL(key=key, value=shown(value)))
    if not (number > 0 or (zero and number == 0)):
        raise InputError((NEGATIVE if zero else NOT_POSITIVE)(key=key, value=shown(value)))
    return number.item() if hasattr(number, "item") else number


def word(key: str, value: object, choices: Sequence[str]) -> str:
    if isinstance(value, str):
        for choice in choices:
            if key_name(value) == key_name(choice):
                return choice
    raise InputError(
        NO_CHOICE(key=key, value=shown(value), choices=listed(choices, "or"), suggestion=suggestion(value, choices))
    )


def entries(key: str, value: object, most: int) -> list[Any]:
    """A list of 1 to `most` entries. Text such as "1, 2, 3" counts as a list."""
    if isinstance(value, str) and ("," in value or value.strip().startswith("[")):
        value = [part.strip() for part in value.strip("[] ").split(",")]
    if isinstance(value, str | bytes | Mapping | Set) or not isinstance(value, Iterable):
        raise InputError(NO_LIST(key=key, value=shown(value)))
    items = list(islice(value, most + 1))
    if not 1 <= len(items) <= most:
        raise InputError((TOO_MANY_ENTRIES if items else NO_ENTRIES)(key=key, most=grouped(most)))
    return items


def wholes(key: str, value: object, low: int, high: int, most: int) -> tuple[int, ...]:
    entry = AN_ENTRY(key=key)
    return tuple(whole(entry, item, low, high) for item in entries(key, value, most))


def by_seat(key: str, value: object, players: int) -> list[Any]:
    items = entries(key, value, MOST_FACES)
    if len(items) != players:
        raise InputError(NOT_BY_SEAT(key=key, items=shown(items), players=players))
    return items


def numbers_by_seat(key: str, value: object, players: int, high: int) -> tuple[int, ...]:
    """One whole number for each seat; all 0 if none are given."""
    if value is None:
        return (0,) * players
    return wholes(key, by_seat(key, value, players), 0, high, players)


def words_by_seat(key: str, value: object, players: int, choices: Sequence[str]) -> tuple[str, ...]:
    """One word for all, or a list by seat."""
    if isinstance(value, str) and not re.search(r"[,\[]", value):
        value = [value] * players
    return tuple(word(key, item, choices) for item in by_seat(key, value, players))


def start_places(value: object, players: int, last: int, noun: str) -> tuple[int, ...]:
    places = numbers_by_seat("start", value, players, last)
    for place in places:
        if place and places.count(place) > 1:
            raise InputError(CROWDED(places=list(places), place=f"{noun} {place}"))
    return places
