"""Work out which column of a flight file holds what. Counts that were passed over would give wrong odds."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import islice, pairwise
from typing import NamedTuple

from playodds.games.heli.flights.table import COLUMNS, TextTable, column_of, heading_of
from playodds.games.heli.pilots import HARD_FLIGHTS
from playodds.games.heli.words import foreign_spots
from playodds.support.errors import InputError, shown
from playodds.support.values import folded, tidy

_COUNT_WORDS = {"count", "amount", "frequency", "quantity", "qty", "tally", "times", "anzahl", "aantal", "cantidad"}
# These may also head a running number.
_PERHAPS_COUNT_WORDS = {"n", "number", "total", "sum", "strokes", "hits", "zahl", "striche", "summe", "häufigkeit"}
_TOTAL_WORDS = {"total", "sum", "summe", "gesamt"}
_NOTE_WORDS = {"note", "notes", "comment", "comments", "notiz", "bemerkung", "kommentar"}
_OTHER_WORDS = {"age", "date", "day", "year", "round", "session", "seat", "id", "alter", "datum", "tag", "runde"}
_NUMBER_OR_STROKES = re.compile(r"'?[-+]?\d[\d.,' ]*x?|[|/i ]+")
_ROWS_TO_JUDGE = 10_000
_DIFFERENT_IN_A_TALLY = 0.75  # of the rows: one row a launch repeats its landings far more often


class Columns(NamedTuple):
    """Positions in a row. With a column for each pilot, there is neither `pilot` nor `count`."""

    pilot: int | None
    landing: int
    count_at: int | None
    flight: int | None
    by_pilot: tuple[int, ...] = ()
    unread: tuple[str, ...] = ()
    """The headings of columns of numbers that were taken for something other than counts."""


def columns_of(table: TextTable) -> Columns:
    pilot, landing, count, flight = (_position(table, column) for column in COLUMNS)
    assert landing is not None  # or it would be no header
    spare = [at for at in range(len(table.headings)) if at not in (pilot, landing, count, flight)]
    spare = [at for at in spare if heading_of(table.headings[at]) not in _NOTE_WORDS]
    if pilot is None:
        return Columns(None, landing, None, flight, _pilots_among(table, spare))
    for column, found in (("count", count), ("flight", flight)):
        for at in spare if found is None else ():
            if _is_misspelt(heading_of(table.headings[at]), column):
                raise _would_be_ignored(table, at, column)
    columns = Columns(pilot, landing, count, flight)
    return _with_counts_found(table, columns, spare) if count is None and spare else columns


def _position(table: TextTable, column: str) -> int | None:
    found = [at for at, heading in enumerate(table.headings) if heading_of(heading) == column]
    if not found and not all(heading_of(heading) in COLUMNS for heading in table.headings):
        found = [at for at, heading in enumerate(table.headings) if column_of(heading) == column]
        if column == "flight":  # the German word also heads a running number
            found = [at for at in found if any(map(_is_kind_of_flight, _cells(table, at)))]
    if len(found) > 1:
        raise table.refusal(f"there are two columns named {column}. Keep one.")
    return found[0] if found else None


def _pilots_among(table: TextTable, spare: list[int]) -> tuple[int, ...]:
    pilots: dict[str, int] = {}
    for at in spare:
        name = heading_of(table.headings[at])
        if not name and _holds_numbers(_cells(table, at)):
            raise table.refusal(f"column {at + 1} holds numbers, but has no heading. Give it its pilot's name.")
        if name in pilots:
            raise table.refusal(f"there are two columns named {shown(tidy(table.headings[at]))}. Keep one.")
        if name and name not in _TOTAL_WORDS:
            pilots[name] = at
    return tuple(pilots.values())


def _with_counts_found(table: TextTable, columns: Columns, spare: list[int]) -> Columns:
    """No column is called count. Is this one row a launch, or a tally whose counts have another heading?"""
    assert columns.pilot is not None
    rows = [row for _, row in islice(table.rows(), _ROWS_TO_JUDGE) if tidy(row[columns.landing])]
    named = [at for at in (columns.pilot, columns.landing, columns.flight) if at is not None]
    different = len({tuple(folded(row[at]) for at in named) for row in rows})
    is_tally = different >= _DIFFERENT_IN_A_TALLY * len(rows)
    pilots = [folded(row[columns.pilot]) for row in rows]
    counts, unread = [], []
    for at in spare:
        cells, word = [folded(row[at]) for row in rows], heading_of(table.headings[at]).partition(" ")[0].rstrip(".")
        if word in _COUNT_WORDS:
            counts.append(at)
        elif not _holds_numbers(cells) or set(cells) <= {"", "1"} or word in _OTHER_WORDS or _runs_on(cells, pilots):
            continue
        elif word in _PERHAPS_COUNT_WORDS or (not word and different == len(rows)):
            counts.append(at)
        elif is_tally or not word:
            raise _would_be_ignored(table, at, "count")
        else:
            unread.append(tidy(table.headings[at]))
    if len(counts) > 1:
        raise _would_be_ignored(table, counts[0], "count")
    return columns._replace(count_at=counts[0]) if counts else columns._replace(unread=tuple(unread))


def _runs_on(cells: list[str], pilots: list[str]) -> bool:
    """Whether a column numbers the launches, all together or for each pilot."""
    if not all(re.fullmatch(r"[0-9]{1,9}", cell) for cell in cells):
        return False
    by_pilot = defaultdict(list)
    for pilot, cell in zip(pilots, cells, strict=True):
        by_pilot[pilot].append(int(cell))

    def counts_up(numbers: list[int]) -> bool:
        return numbers[0] <= 1 and all(later == earlier + 1 for earlier, later in pairwise(numbers))

    return len(cells) > 2 and (counts_up(list(map(int, cells))) or all(map(counts_up, by_pilot.values())))


def _cells(table: TextTable, at: int) -> list[str]:
    return [folded(row[at]) for _, row in islice(table.rows(), _ROWS_TO_JUDGE)]


def _holds_numbers(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 2 * sum(bool(_NUMBER_OR_STROKES.fullmatch(cell)) for cell in filled) > len(filled)


def _is_kind_of_flight(cell: str) -> bool:
    return foreign_spots().get(cell, cell) in ("normal", *HARD_FLIGHTS)


def _is_misspelt(heading: str, column: str) -> bool:
    return abs(len(heading) - len(column)) <= 1 and SequenceMatcher(None, heading, column).ratio() >= 0.8


def _would_be_ignored(table: TextTable, at: int, column: str) -> InputError:
    heading = tidy(table.headings[at])
    which = f"the column {shown(heading)}" if heading else f"column {at + 1}, which has no heading,"
    return table.refusal(f"{which} would be ignored. If it holds the {column}, name it {column}; if not, name it note.")
