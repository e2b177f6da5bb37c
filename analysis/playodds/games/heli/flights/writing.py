"""From pilots to the text of a flight file."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from playodds.games.heli.flights import messages as say
from playodds.games.heli.flights.reading import KINDS
from playodds.games.heli.pilots import COLOURS, DEFAULT_LANDINGS, TABLES, checked_pilots, is_counted
from playodds.games.heli.words import MISSES, column_label, spot_label
from playodds.present.tables import FORMULA_STARTS, csv_text
from playodds.support.errors import InputError, shown
from playodds.support.messages import local_digits
from playodds.support.values import folded


def format_flights(pilots: Sequence[Any]) -> str:
    """The CSV text that `parse_flights` reads as these pilots.

    Parameters
    ----------
    pilots
        Each a `Pilot` or a dict of its keys, with a name of their own and whole counts as weights.

    Example
    -------
    >>> po.format_flights([po.Pilot("Ida", {"off": 9, "+2": 3})]).splitlines()
    ['pilot,landing,count,flight', 'Ida,off,9,normal', 'Ida,+2,3,normal']
    """
    checked = checked_pilots("pilots", pilots)
    require_different([pilot.name or "" for pilot in checked])
    if not all(map(is_counted, checked)):
        raise InputError(say.NOT_COUNTS())
    return csv_text(
        [
            {"pilot": pilot.name, "landing": spot, "count": int(count), "flight": kind}
            for pilot in checked
            for kind, key in zip(KINDS, TABLES, strict=True)
            for spot, count in (getattr(pilot, key) or {}).items()
        ]
    )


def blank_flights(names: Sequence[str]) -> str:
    """A file to fill in, with the spots in the reader's language. Its counts are 0: an empty one would mean 1."""
    spots = [spot_label(spot) for spot in DEFAULT_LANDINGS]
    return csv_text(
        [{"pilot": name, "landing": own, "count": 0, "flight": "normal"} for name in names for own in spots]
    )


def blank_tally(names: Sequence[str], calculating: Sequence[str]) -> str:
    """A file to fill in with a column for each pilot, worded and separated as the reader's spreadsheet has it."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if local_digits(".") == "," else ",", lineterminator="\n")
    writer.writerow([column_label("landing"), *("'" * name.startswith(FORMULA_STARTS) + name for name in names)])
    spots = [*(words() for words in MISSES.values()), *calculating, *map(spot_label, COLOURS)]
    writer.writerows([spot, *[""] * len(names)] for spot in spots)
    return text.getvalue()


def require_different(names: Sequence[str]) -> None:
    """A file tells its pilots apart by their names."""
    if len({folded(name).rstrip(".,:;") or name for name in names} - {""}) < len(names):
        raise InputError(say.SAME_NAMES(names=shown(list(names))))
