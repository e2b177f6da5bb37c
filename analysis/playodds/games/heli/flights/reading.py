"""From the rows of a flight file to pilots."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from playodds.files.text import read_text
from playodds.games.heli.flights.columns import Columns, columns_of
from playodds.games.heli.flights.table import TextTable, column_of, table_in
from playodds.games.heli.pilots import HARD_FLIGHTS, MOST_PILOTS, Landings, Pilot, spot_name
from playodds.games.heli.words import foreign_spots
from playodds.model.seating import checked_name
from playodds.present.tables import FORMULA_STARTS
from playodds.support import values
from playodds.support.errors import InputError, Place, shown

MOST_MEGABYTES = 50
MOST_LAUNCHES = 10**9
KINDS = ("normal", *HARD_FLIGHTS)


class Flown(NamedTuple):
    pilots: tuple[Pilot, ...]
    unread_columns: tuple[str, ...] = ()
    """Columns of numbers that were taken for something other than counts."""


def parse_flights(text: str, source: str = "The table of flights") -> tuple[Pilot, ...]:
    """The pilots of a flight file's text, in order of first appearance, with their counts as weights.

    Parameters
    ----------
    text
        CSV, or a table pasted from a spreadsheet.
    source
        What error messages call the text.

    Example
    -------
    >>> pilots = po.parse_flights("landing,Ida,Mum\\noff,9,2\\n+2,3,8")
    >>> pilots[0].landings, po.HeliHopper(flights=pilots).names
    ({'off': 9, '+2': 3}, ['Ida', 'Mum'])
    """
    if not isinstance(text, str):
        raise InputError(f"The flights are {shown(text)}; give the text of a CSV file.")
    return _flown(re.sub("\r\r?\n|\r", "\n", text).replace("\ufeff", ""), source).pilots


def read_flown(path: str | os.PathLike[str]) -> Flown:
    return _flown(read_text(path, MOST_MEGABYTES, "CSV"), os.fspath(path))


def _flown(text: str, source: str) -> Flown:
    table = table_in(text, source)
    columns, sheet = columns_of(table), _Sheet()
    for line, cells in _records(table, columns):
        try:
            sheet.add(line, cells)
        except InputError as error:
            raise error.replace(place=Place(str(source), line)) from None
    if not sheet.tables:
        raise InputError(f"{source} has no flights below its header. Add a row for each launch.")
    pilots = []
    for key, (name, line) in sheet.names.items():
        tables = {kind: own for kind, own in sheet.tables[key].items() if own}
        if "normal" not in tables:
            cause = f"the pilot {shown(name)} has no normal flight. Add one with a count above 0, or remove the pilot."
            raise table.refusal(cause, table.header_line if columns.by_pilot else line)
        pilots.append(Pilot(name, tables.pop("normal"), **tables))
    return Flown(tuple(pilots), columns.unread)


def _records(table: TextTable, columns: Columns) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Line numbers, each with a pilot, a landing, a count and a kind of flight, as typed."""
    wanted = columns.pilot, columns.landing, columns.count_at, columns.flight
    for line, row in table.rows():
        cells = tuple(["" if at is None else row[at] for at in wanted])
        if not columns.by_pilot:
            yield line, cells
        elif row != table.headings and any(values.tidy(row[at]) for at in columns.by_pilot):
            for at in columns.by_pilot:  # here an empty cell is no stroke
                count = "0" if values.folded(row[at]) in ("", "-") else row[at]
                yield line, (table.headings[at], cells[1], count, cells[3])


class _Sheet:
    """The counts so far. Both dicts are keyed by a name without what may differ between its spellings."""

    def __init__(self) -> None:
        self.names: dict[str, tuple[str, int]] = {}
        self.tables: dict[str, dict[str, Landings]] = {}
        self._understood = lru_cache(maxsize=10_000)(_understood)

    def add(self, line: int, cells: tuple[str, ...]) -> None:
        if not (row := self._understood(*cells)):
            return
        key, name, spot, count, kind = row
        if key not in self.names:
            if len(self.names) == MOST_PILOTS:
                raise InputError(f"{shown(name)} is a seventh pilot; a race has 2 to 6. Check the spelling.")
            self.names[key] = name, line
            self.tables[key] = {kind: Landings() for kind in KINDS}
        if count:
            table = self.tables[key][kind]
            table[spot] = table.get(spot, 0) + count


def _understood(pilot: str, landing: str, count: str, flight: str) -> tuple[str, str, str, int, str] | None:
    name = checked_name(pilot, "A pilot's")
    if not (name or values.tidy(landing + count + flight)):
        return None
    if not name:
        raise InputError(f"the landing {shown(landing)} has no pilot. Give the pilot's name in every row.")
    if not values.tidy(landing):
        raise InputError(
            f"the row of {shown(name)} has no landing. Give one, or remove the row if it is a total or a note."
        )
    try:
        spot = spot_name(landing)
    except InputError:
        if (column_of(pilot), column_of(landing)) == ("pilot", "landing"):  # a header again: sheets were joined
            return None
        raise
    if name.startswith("'") and name[1:].startswith(FORMULA_STARTS):
        name = name[1:]
    # A phone or a hurried hand adds a full stop, which makes no new pilot.
    key = values.folded(name).rstrip(".,:;") or name
    return key, name, spot, _count(values.tidy(count).lstrip("'")), _kind(values.tidy(flight) or "normal")


def _kind(flight: str) -> str:
    word = values.folded(flight)
    return word if word in KINDS else values.word("flight", foreign_spots().get(word, flight), KINDS)


def _count(text: str) -> int:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        raise InputError(f"the count {shown(text)} could be thousands or a decimal. Write it without a mark.")
    if re.fullmatch(r"\d{1,3}([ '\u2019]\d{3})+|\d{1,3}([.,])\d{3}(\2\d{3})+", text):
        text = re.sub(r"\D", "", text)
    return values.whole("the count", text or 1, 0, MOST_LAUNCHES)
