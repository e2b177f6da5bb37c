"""Heli Hopper's spots, and the tables that say how often a pilot lands on each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from playodds.games.heli.words import foreign_spots, spot_called, spot_label
from playodds.model.seating import checked_name
from playodds.support import values
from playodds.support.errors import InputError, listed, shown, suggestion
from playodds.support.messages import Message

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

NO_SPOT = Message(
    "{text} is not a spot.{suggestion} The spots are {words}, and calculating fields such as x2, +4 or -1, up to 1,000."
)
NO_TABLE = Message("{key} is {value}; give a table of weights, such as {example}.")
IN_TABLE = Message("In {key}, {what}")
NO_WEIGHT = Message("{key} has no weight above 0; give at least one spot a weight.")
NO_PILOT = Message("Pilot {seat} is {value}; give a table such as {example}.")
KEY_TWICE = Message("Pilot {seat} has the key {key} twice; keep one.")
NO_SUCH_KEY = Message("Pilot {seat} has the key {key}.{suggestion} Use {known}.")
OWN_TABLE = Message("pilot {seat}'s {key}")


class Landings(dict[str, float]):
    """Relative weights by spot. Hashable, so that a game is."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


@dataclass(frozen=True)
class Pilot:
    """One seat's name and tables. A table gives each spot a weight, such as how often it was hit.

    Parameters
    ----------
    name
        What results call this seat.
    landings
        The table for normal flights. Without it, the game's `landings` hold.
    red, blue, yellow
        The tables for the harder flights. Without one, `landings` hold, with more misses.

    Example
    -------
    >>> ida = po.Pilot("Ida", {"off": 14, "blank": 10, "+1": 3, "x2": 2})
    >>> po.HeliHopper(pilots=[ida, po.Pilot("Mum")]).names
    ['Ida', 'Mum']
    """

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
    """Weights as exact chances: 0.1 means a tenth."""
    weights = {spot: Fraction(str(own) if isinstance(own, float) else own) for spot, own in table.items() if own}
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
    if spot := spot_called(typed):
        return spot
    words = list(map(spot_label, WORD_SPOTS))
    hint = suggestion(typed, map(str.lower, words)) or suggestion(typed, foreign_spots())
    raise InputError(NO_SPOT(text=shown(text), suggestion=hint, words=", ".join(words)))


def checked_table(key: str, table: object) -> Landings:
    if not isinstance(table, Mapping):
        raise InputError(NO_TABLE(key=key, value=shown(table), example='{ off = 2, "+1" = 3 }'))
    landings = Landings()
    for typed, weight in table.items():
        try:
            spot = spot_name(typed)
        except InputError as error:
            raise error.within(IN_TABLE(key=key, what="")) from None
        landings[spot] = landings.get(spot, 0) + values.amount(IN_TABLE(key=key, what=spot), weight, zero=True)
    if not any(landings.values()):
        raise InputError(NO_WEIGHT(key=key))
    return landings


def checked_pilots(key: str, given: object) -> tuple[Pilot, ...]:
    return tuple(_checked_pilot(seat, own) for seat, own in enumerate(values.entries(key, given, MOST_PILOTS), 1))


def _checked_pilot(seat: int, given: Any) -> Pilot:
    if isinstance(given, Pilot):
        given = vars(given)
    if not isinstance(given, Mapping):
        raise InputError(NO_PILOT(seat=seat, value=shown(given), example='{ name = "Ada" }'))
    keys: dict[str, Any] = {}
    for typed, value in given.items():
        key, known = values.key_name(str(typed)), ("name", *TABLES)
        if key in keys:
            raise InputError(KEY_TWICE(seat=seat, key=key))
        if key not in known:
            raise InputError(
                NO_SUCH_KEY(seat=seat, key=shown(typed), suggestion=suggestion(key, known), known=listed(known, "or"))
            )
        if value is not None:
            keys[key] = checked_name(value) if key == "name" else checked_table(OWN_TABLE(seat=seat, key=key), value)
    return Pilot(**keys)


def is_counted(pilot: Pilot) -> bool:
    """Whether a pilot's weights can be counts of launches."""
    weights = [weight for key in TABLES for weight in (getattr(pilot, key) or {}).values()]
    return bool(pilot.landings) and all(weight == int(weight) for weight in weights) and sum(weights) < 2**62


def launches(pilot: Pilot) -> int:
    """A counted pilot's normal launches."""
    return int(sum((pilot.landings or {}).values()))
