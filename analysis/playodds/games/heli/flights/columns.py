"""Work out which column of a flight file holds what. Counts that were passed over would give wrong odds."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import islice, pairwise
from typing import NamedTuple

from playodds.games.heli.flights import messages as say
from playodds.games.heli.flights.table import COLUMNS, PERHAPS_PILOT, TextTable, column_of, heading_of
from playodds.games.heli.pilots import HARD_FLIGHTS
from playodds.games.heli.words import column_label, spot_called
from playodds.support.errors import InputError, shown
from playodds.support.values import folded, tidy

_COUNT_WORDS = {
    *("count", "amount", "frequency", "quantity", "qty", "tally", "times", "how often", "how many"),
    *("anzahl", "wie oft", "wieoft", "wie viele", "wieviele", "aantal", "cantidad"),
}
# These may also head a running number.
_PERHAPS_COUNT_WORDS = {
    *("n", "number", "total", "sum", "strokes", "hits", "throws", "launches"),
    *("zahl", "anz", "striche", "summe", "gesamt", "insgesamt", "häufigkeit", "menge", "mal", "stück"),
    *("würfe", "wuerfe", "flüge", "fluege", "starts"),
}
_TOTAL_WORDS = {
    *("total", "totals", "sum", "subtotal", "grand total", "in all", "together", "altogether"),
    *("summe", "summen", "zwischensumme", "gesamt", "insgesamt", "gesamtzahl", "gesamtsumme", "zusammen"),
    *("\N{GREEK SMALL LETTER SIGMA}", "\N{N-ARY SUMMATION}"),
}
_NOTE_WORDS = {"note", "notes", "comment", "comments", "notiz", "notizen", "bemerkung", "bemerkungen", "kommentar"}
_SHARE_WORDS = {"percent", "prozent", "%"}
_OTHER_WORDS = {
    *("age", "date", "day", "week", "month", "year", "round", "session", "seat", "id", "row"),
    *("alter", "datum", "tag", "woche", "kw", "monat", "jahr", "runde", "nr", "nummer", "lfd", "zeile"),
    *_SHARE_WORDS,
}
_NUMBER_OR_STROKES = re.compile(r"'?[-+]?\d[\d.,' ]*x?|[|/i ]+")
_ROWS_TO_JUDGE = 10_000
_ROWS_FOR_A_PATTERN = 3  # in fewer, a pilot's counts too easily look like sums or a running number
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
    no_pilots: tuple[str, ...] = ()
    """The headings of those that only their cells show to be no pilot's."""


def columns_of(table: TextTable) -> Columns:
    pilot, landing, count, flight = (_position(table, column) for column in COLUMNS)
    assert landing is not None  # or it would be no header
    spare = [at for at in range(len(table.headings)) if at not in (pilot, landing, count, flight)]
    spare = [at for at in spare if heading_of(table.headings[at]) not in _NOTE_WORDS]
    if pilot is None:
        pilot = _column_of_names(table, spare, has_counts=count is not None)
        if pilot is None:
            return _with_a_column_for_each_pilot(table, landing, flight, spare)
        spare.remove(pilot)
    for column, found in (("count", count), ("flight", flight)):
        for at in spare if found is None else ():
            if _is_misspelt(heading_of(table.headings[at]), column):
                raise _would_be_ignored(table, at, column)
    columns = Columns(pilot, landing, count, flight)
    return _with_counts_found(table, columns, spare) if count is None and spare else columns


def is_total(cell: str) -> bool:
    return heading_of(cell).rstrip(".") in _TOTAL_WORDS


def _position(table: TextTable, column: str) -> int | None:
    found = [at for at, heading in enumerate(table.headings) if heading_of(heading) == column]
    if not found and not all(heading_of(heading) in COLUMNS for heading in table.headings):
        found = [at for at, heading in enumerate(table.headings) if column_of(heading) == column]
        if column == "flight":  # the German word also heads a running number
            found = [at for at in found if any(map(_is_kind_of_flight, _cells(table, at)))]
    if len(found) > 1:
        raise table.refusal(say.COLUMN_TWICE(column=column_label(column)))
    return found[0] if found else None


def _column_of_names(table: TextTable, spare: list[int], *, has_counts: bool) -> int | None:
    for at in spare:
        if heading_of(table.headings[at]) in PERHAPS_PILOT:
            cells = [cell for cell in _cells(table, at) if cell not in ("", "-")]
            if has_counts or (cells and not _holds_numbers(cells)):
                return at
    return None


def _with_a_column_for_each_pilot(table: TextTable, landing: int, flight: int | None, spare: list[int]) -> Columns:
    rows = [row for _, row in islice(table.rows(), _ROWS_TO_JUDGE) if tidy(row[landing]) and not is_total(row[landing])]
    cells = {at: [folded(row[at]) for row in rows] for at in spare}
    pilots: dict[str, int] = {}
    no_pilots = []
    for at in spare:
        name = heading_of(table.headings[at])
        is_label = _OTHER_WORDS.issuperset(re.findall(r"[^ .-]+", name) or [""])
        if is_total(name) or name in _SHARE_WORDS or (is_label and at < landing):
            continue
        # Among the pilots, KW may be somebody's initials.
        is_label = is_label and not _ever_falls(cells[at])
        if is_label or _holds_words(cells[at]) or (at < landing and _runs_on(cells[at], [""] * len(rows))):
            no_pilots.append(at)
        elif not name and _holds_numbers(cells[at]):
            raise table.refusal(say.NAMELESS_PILOT(number=at + 1))
        elif name in pilots:
            raise table.refusal(say.COLUMN_TWICE(column=shown(tidy(table.headings[at]))))
        elif name:
            pilots[name] = at
    no_pilots += _sums_among({at: cells[at] for at in pilots.values()})
    by_pilot = tuple(at for at in pilots.values() if at not in no_pilots)
    headings = tuple(tidy(table.headings[at]) for at in no_pilots if heading_of(table.headings[at]))
    return Columns(None, landing, None, flight, by_pilot, no_pilots=headings)


def _sums_among(cells: dict[int, list[str]]) -> list[int]:
    """The column that adds up two or more others in every row, if there is one."""
    counts = {at: [int(cell) if re.fullmatch(r"[0-9]{1,9}", cell) else 0 for cell in own] for at, own in cells.items()}
    totals = list(map(sum, zip(*counts.values(), strict=True)))
    if sum(map(any, counts.values())) < 3 or sum(map(bool, totals)) < _ROWS_FOR_A_PATTERN:
        return []
    return [at for at, own in counts.items() if [2 * count for count in own] == totals]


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
        cells, words = [folded(row[at]) for row in rows], heading_of(table.headings[at]).split(" ")
        word = words[0].rstrip(".")
        if word in _COUNT_WORDS or " ".join(words[:2]) in _COUNT_WORDS:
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

    return len(cells) >= _ROWS_FOR_A_PATTERN and (
        counts_up(list(map(int, cells))) or all(map(counts_up, by_pilot.values()))
    )


def _ever_falls(cells: list[str]) -> bool:
    """As counts do, and dates and running numbers do not."""
    counts = [int(cell) for cell in cells if re.fullmatch(r"[0-9]{1,9}", cell)]
    return counts != sorted(counts)


def _cells(table: TextTable, at: int) -> list[str]:
    return [folded(row[at]) for _, row in islice(table.rows(), _ROWS_TO_JUDGE)]


def _holds_numbers(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 2 * sum(bool(_NUMBER_OR_STROKES.fullmatch(cell)) for cell in filled) > len(filled)


def _holds_words(cells: list[str]) -> bool:
    """Words alone, and no marks such as xx or III, which somebody may have counted with."""
    return any(cells) and all(re.search(r"[^\W\dilx]{2}", cell) for cell in cells if cell)


def _is_kind_of_flight(cell: str) -> bool:
    return (spot_called(cell) or cell) in ("normal", *HARD_FLIGHTS)


def _is_misspelt(heading: str, column: str) -> bool:
    return abs(len(heading) - len(column)) <= 1 and SequenceMatcher(None, heading, column).ratio() >= 0.8


def _would_be_ignored(table: TextTable, at: int, column: str) -> InputError:
    if heading := tidy(table.headings[at]):
        return table.refusal(say.IGNORED(heading=shown(heading), column=column_label(column)))
    return table.refusal(say.NAMELESS_IGNORED(number=at + 1))
