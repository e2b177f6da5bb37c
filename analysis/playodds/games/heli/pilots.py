"""Heli Hopper's spots, and the tables that say how often a pilot lands on each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from playodds.support import values
from playodds.support.errors import InputError, listed, shown, suggestion

MOST_PILOTS = 6
HARD_FLIGHTS = ("red", "blue", "yellow")
COLOURS = (*HARD_FLIGHTS, "green", "magenta", "purple", "white", "black")
WORD_SPOTS = ("off", "blank", "move", *COLOURS)

DEFAULT_LANDINGS: Mapping[str, float] = {
    **{"off": 20, "blank": 20, "move": 10},
    **{"x2": 4, "x3": 3, "+1": 4, "+2": 5, "+3": 4, "+4": 4, "-1": 6},
    **dict.fromkeys(COLOURS, 2),
}

# Signs as people type them. A spreadsheet turns +4 into 4, or 4,0.
_SIGNS = {"": "+", "plus": "+", "minus": "-", "times": "x", "*": "x", "\N{MULTIPLICATION SIGN}": "x"}
_CALCULATING = re.compile(r"(|[-+x*\xd7]|plus|minus|times)(\d{1,9})(?:[.,]0{1,2})?|(\d{1,9})[x*\xd7]")


class Landings(dict[str, float]):
    """Relative weights by spot. Hashable, so that a game is."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


@dataclass(frozen=True)
class Pilot:
    """One seat's name and tables. A table left out follows from the game's `landings`."""

    name: str | None = None
    landings: Mapping[str, float] | None = None
    red: Mapping[str, float] | None = None
    blue: Mapping[str, float] | None = None
    yellow: Mapping[str, float] | None = None


TABLES = ("landings", *HARD_FLIGHTS)


def is_calculating(spot: str) -> bool:
    return spot[0] in "x+-"


def result(spot: str, number: int) -> int:
    """How far a spot advances a figure that stands on `number`."""
    if not is_calculating(spot):
        return 0
    return number * int(spot[1:]) if spot[0] == "x" else max(0, number + int(spot))


def chances(table: Mapping[str, float | Fraction]) -> dict[str, Fraction]:
    weights = {spot: Fraction(str(weight)) for spot, weight in table.items() if weight}
    total = sum(weights.values())
    return {spot: weight / total for spot, weight in weights.items()}


def spot_name(text: object) -> str:
    """The one spelling of a spot."""
    typed = values.folded(text if isinstance(text, str) else shown(text))
    typed = typed.replace(" ", "").strip("'\"=\N{RIGHT SINGLE QUOTATION MARK}\N{LEFT SINGLE QUOTATION MARK}")
    if typed in WORD_SPOTS:
        return typed
    match = _CALCULATING.fullmatch(typed)
    if match and int(match[2] or match[3]) <= values.LARGEST_NUMBER:
        return f"x{int(match[3])}" if match[3] else f"{_SIGNS.get(match[1], match[1])}{int(match[2])}"
    raise InputError(
        f"{shown(text)} is not a spot.{suggestion(typed, WORD_SPOTS)} The spots are "
        f"{', '.join(WORD_SPOTS)}, and xK, +K or -K with a whole K up to 1,000."
    )


def checked_table(key: str, table: object) -> Landings:
    if not isinstance(table, Mapping):
        raise InputError(f'{key} is {shown(table)}; give a table of weights, such as {{ off = 2, "+1" = 3 }}.')
    landings = Landings()
    for typed, weight in table.items():
        try:
            spot = spot_name(typed)
        except InputError as error:
            raise InputError(f"In {key}, {error}") from None
        landings[spot] = landings.get(spot, 0) + values.amount(f"In {key}, {spot}", weight, zero=True)
    if not any(landings.values()):
        raise InputError(f"{key} has no weight above 0; give at least one spot a weight.")
    return landings


def checked_pilot(seat: int, given: Any) -> Pilot:
    if isinstance(given, Pilot):
        given = vars(given)
    if not isinstance(given, Mapping):
        raise InputError(f'Pilot {seat} is {shown(given)}; give a table such as {{ name = "Ada" }}.')
    keys: dict[str, Any] = {}
    for typed, value in given.items():
        key, known = values.key_name(str(typed)), ("name", *TABLES)
        if key in keys:
            raise InputError(f"Pilot {seat} has the key {key} twice; keep one.")
        if key not in known:
            raise InputError(
                f"Pilot {seat} has the key {shown(typed)}.{suggestion(key, known)} Use {listed(known, 'or')}."
            )
        if value is not None:
            keys[key] = checked_name(value) if key == "name" else checked_table(f"pilot {seat}'s {key}", value)
    return Pilot(**keys)


def checked_name(name: object) -> str:
    text = values.tidy(str(name)) if isinstance(name, str | int) else None
    if text is None or len(text) > 200 or re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text):
        raise InputError(f"A pilot's name is {shown(name)}; give printable text of up to 200 characters.")
    return text
