"""From the rows of a flight file to pilots."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import Self

from playodds.files.text import read_text
from playodds.games.heli.flights import messages as say
from playodds.games.heli.flights.columns import Columns, columns_of, is_total
from playodds.games.heli.flights.table import PERHAPS_PILOT, TextTable, column_of, table_in
from playodds.games.heli.messages import COLUMN_NOT_READ
from playodds.games.heli.pilots import HARD_FLIGHTS, MOST_PILOTS, Landings, Pilot, spot_name
from playodds.games.heli.words import spot_called, spot_label
from playodds.model.seating import checked_name
from playodds.present.tables import FORMULA_STARTS
from playodds.support import values
from playodds.support.errors import InputError, Place, listed, shown

MOST_MEGABYTES = 50
MOST_LAUNCHES = 10**9
KINDS = ("normal", *HARD_FLIGHTS)

Notes = tuple[Callable[[], str], ...]


class Flown(tuple[Pilot, ...]):
    """A file's pilots, and how it was read where it could have meant something else."""

    notes: Notes

    def __new__(cls, pilots: Iterable[Pilot], notes: Notes = ()) -> Self:
        flown = super().__new__(cls, pilots)
        flown.notes = notes
        return flown


def parse_flights(text: str, source: str = say.A_TABLE.text) -> tuple[Pilot, ...]:
    """The pilots of a flight file's text, in order of first appearance, with their counts as weights.

    It warns where the text could have meant something else, as when a count is empty.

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
        raise InputError(say.NO_TEXT(value=shown(text)))
    flown = flown_in(text, say.A_TABLE() if source == say.A_TABLE.text else source)
    for note in flown.notes:
        warnings.warn(note(), stacklevel=2)
    return flown


def read_flown(path: str | os.PathLike[str]) -> Flown:
    return flown_in(read_text(path, MOST_MEGABYTES, "CSV"), os.fspath(path))


def flown_in(text: str, source: str) -> Flown:
    table = table_in(re.sub("\r\r?\n|\r", "\n", text).replace("\ufeff", ""), source)
    columns, sheet = columns_of(table), _Sheet()
    for line, row, cells in _records(table, columns):
        try:
            sheet.add(line, cells)
        except InputError as error:
            if not _is_row_of_sums(row, columns.landing):
                raise error.replace(place=Place(str(source), line)) from None
    if not sheet.tables:
        raise InputError(say.NO_FLIGHTS(source=source))
    totals = [sheet.names.pop(key)[0] for key in sheet.totals()]
    pilots: list[Pilot] = []
    for key, (name, line) in sheet.names.items():
        if len(pilots) == MOST_PILOTS:
            raise table.refusal(say.SEVENTH_PILOT(name=shown(name)), line)
        tables = {kind: own for kind, own in sheet.tables[key].items() if own}
        if "normal" not in tables:
            raise table.refusal(say.NO_NORMAL_FLIGHT(name=shown(name)), table.header_line if columns.by_pilot else line)
        pilots.append(Pilot(name, tables.pop("normal"), **tables))
    notes = [partial(COLUMN_NOT_READ, column=shown(heading)) for heading in columns.unread]
    notes += [partial(say.NOT_A_PILOT, name=shown(name)) for name in (*columns.no_pilots, *totals)]
    notes += [partial(say.NOT_A_TOTAL, name=shown(name)) for name, _ in sheet.names.values() if is_total(name)]
    if columns.count_at is not None and sheet.without_count:
        notes.append(partial(say.EMPTY_COUNTS, sheet.without_count))
    return Flown(pilots, tuple(notes))


def _is_row_of_sums(row: list[str], landing: int) -> bool:
    """It has a word for a total, and no spot: a misspelt one is still a mistake."""
    return is_total(row[landing]) or (values.folded(row[landing]) in ("", "-") and any(map(is_total, row)))


def _records(table: TextTable, columns: Columns) -> Iterator[tuple[int, list[str], tuple[str, ...]]]:
    """Line numbers, each with its row and with a pilot, a landing, a count and a kind of flight, as typed."""
    wanted = columns.pilot, columns.landing, columns.count_at, columns.flight
    for line, row in table.rows():
        cells = tuple(["" if at is None else row[at] for at in wanted])
        if not columns.by_pilot:
            yield line, row, cells
        elif row != table.headings and any(values.tidy(row[at]) for at in columns.by_pilot):
            for at in columns.by_pilot:  # here an empty cell is no stroke
                count = "0" if values.folded(row[at]) in ("", "-") else row[at]
                yield line, row, (table.headings[at], cells[1], count, cells[3])


class _Sheet:
    """The counts so far. Both dicts are keyed by a name without what may differ between its spellings."""

    def __init__(self) -> None:
        self.names: dict[str, tuple[str, int]] = {}
        self.tables: dict[str, dict[str, Landings]] = {}
        self.without_count = 0
        self._understood = lru_cache(maxsize=10_000)(_understood)

    def add(self, line: int, cells: tuple[str, ...]) -> None:
        if not (row := self._understood(*cells)):
            return
        key, name, spot, count, kind = row
        if key not in self.names:
            if not is_total(name) and len(self._people()) == MOST_PILOTS:
                raise InputError(say.SEVENTH_PILOT(name=shown(name)))
            self.names[key] = name, line
            self.tables[key] = {kind: Landings() for kind in KINDS}
        if count is None:
            count = 1
            self.without_count += 1
        if count:
            table = self.tables[key][kind]
            table[spot] = table.get(spot, 0) + count

    def totals(self) -> list[str]:
        """The keys that are called a total and add up all pilots: for each spot, or in one number in place of one."""
        people = self._people()
        sums = sum(map(self._counts, people), Counter[str]())
        adding_up = (sums, {f"+{sums.total()}": 1}) if len(people) > 1 else ()
        return [key for key in self.names if key not in people and self._counts(key) in adding_up]

    def _people(self) -> list[str]:
        return [key for key, (name, _) in self.names.items() if not is_total(name)]

    def _counts(self, key: str) -> Counter[str]:
        return sum(map(Counter, self.tables[key].values()), Counter[str]())


def _understood(pilot: str, landing: str, count: str, flight: str) -> tuple[str, str, str, int | None, str] | None:
    name = checked_name(pilot)
    if not (name or values.tidy(landing + count + flight)):
        return None
    if not name:
        raise InputError(say.NO_PILOT(landing=shown(landing)))
    if not values.tidy(landing):
        raise InputError(say.NO_LANDING(name=shown(name)))
    try:
        spot = spot_name(landing)
    except InputError:
        if column_of(landing) == "landing" and column_of(pilot) in ("pilot", *PERHAPS_PILOT):
            return None  # a header again: sheets were joined
        raise
    if name.startswith("'") and name[1:].startswith(FORMULA_STARTS):
        name = name[1:]
    # A phone or a hurried hand adds a full stop, which makes no new pilot.
    key = values.folded(name).rstrip(".,:;") or name
    return key, name, spot, _count(values.tidy(count).lstrip("'")), _kind(values.tidy(flight) or "normal")


def _kind(flight: str) -> str:
    kind = spot_called(flight) or values.folded(flight)
    if kind not in KINDS:
        raise InputError(say.NO_KIND(value=shown(flight), kinds=listed(map(spot_label, KINDS), "or")))
    return kind


def _count(text: str) -> int | None:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        raise InputError(say.UNCLEAR_COUNT(value=shown(text)))
    if re.fullmatch(r"\d{1,3}([ '\u2019]\d{3})+|\d{1,3}([.,])\d{3}(\2\d{3})+", text):
        text = re.sub(r"\D", "", text)
    return values.whole(say.THE_COUNT(), text, 0, MOST_LAUNCHES) if text else None
