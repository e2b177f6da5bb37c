"""Read a family's test flights from a spreadsheet saved as text."""

import csv
import io
import os
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice

from playodds.files.text import read_text
from playodds.games.heli.pilots import HARD_FLIGHTS, MOST_PILOTS, Landings, Pilot, checked_name, spot_name
from playodds.present.tables import FORMULA_STARTS
from playodds.support import values
from playodds.support.errors import InputError, shown

MOST_MEGABYTES = 50
MOST_LAUNCHES = 10**9
COLUMNS = ("pilot", "landing", "count", "flight")
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 200
_WORDS_FOR_COUNT = ("count", "amount", "frequency", "quantity", "tally", "times", "anzahl", "aantal", "cantidad")


def read_flights(path: str | os.PathLike[str]) -> tuple[Pilot, ...]:
    """The pilots in order of first appearance, with their counts as weights."""
    path = os.fspath(path)
    sheet = _Sheet()
    for line, cells in _records(path, read_text(path, MOST_MEGABYTES, "CSV")):
        try:
            sheet.add(line, cells)
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from None
    if not sheet.tables:
        raise InputError(f"{path} has no flights below its header. Add a row for each launch.")
    pilots = []
    for key, (name, line) in sheet.names.items():
        tables = {kind: table for kind, table in sheet.tables[key].items() if table}
        if "normal" not in tables:
            raise InputError(
                f"{path}, line {line}: the pilot {shown(name)} has no normal flight. "
                "Add one with a count above 0, or remove the pilot."
            )
        pilots.append(Pilot(name, tables.pop("normal"), **tables))
    return tuple(pilots)


class _Sheet:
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
            self.tables[key] = {kind: Landings() for kind in ("normal", *HARD_FLIGHTS)}
        if count:
            table = self.tables[key][kind]
            table[spot] = table.get(spot, 0) + count


def _understood(pilot: str, landing: str, count: str, flight: str) -> tuple[str, str, str, int, str] | None:
    name = checked_name(pilot)
    if not (name or values.tidy(landing + count + flight)):
        return None
    if (_column(pilot), _column(landing)) == ("pilot", "landing"):  # a header again: sheets were joined
        return None
    if not name:
        raise InputError(f"the landing {shown(landing)} has no pilot. Give the pilot's name in every row.")
    if not values.tidy(landing):
        raise InputError(
            f"the row of {shown(name)} has no landing. Give one, or remove the row if it is a total or a note."
        )
    if name.startswith("'") and name[1:].startswith(FORMULA_STARTS):
        name = name[1:]
    kind = values.word("flight", values.tidy(flight) or "normal", ("normal", *HARD_FLIGHTS))
    # A phone or a hurried hand adds a full stop, which makes no new pilot.
    return (
        values.folded(name).rstrip(".,:;") or name,
        name,
        spot_name(landing),
        _count(values.tidy(count).lstrip("'")),
        kind,
    )


def _count(text: str) -> int:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        raise InputError(f"the count {shown(text)} could be thousands or a decimal. Write it without a mark.")
    if re.fullmatch(r"\d{1,3}([ '\u2019]\d{3})+|\d{1,3}([.,])\d{3}(\2\d{3})+", text):
        text = re.sub(r"\D", "", text)
    return values.whole("the count", text or 1, 0, MOST_LAUNCHES)


def _records(path: str, text: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The line number and the four cells of each row below the header."""
    lines = io.StringIO(text)
    above, separator, header = _header(path, lines)
    for column in COLUMNS:
        if header.count(column) > 1:
            raise InputError(f"{path}, line {above}: there are two columns named {column}. Keep one.")
        if column not in header and (typed := next((name for name in header if _might_mean(name, column)), None)):
            raise InputError(
                f"{path}, line {above}: the column {shown(typed)} would be ignored. "
                f"If it holds the {column}, name it {column}; if not, name it note."
            )
    wanted = [header.index(column) if column in header else None for column in COLUMNS]
    width = len(header)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = above + 1
    try:
        for row in reader:
            if len(row) != width:
                if any(map(str.strip, row[width:])):
                    raise csv.Error(f"{shown(separator.join(row))} has more cells than the header")
                row += [""] * (width - len(row))
            if above + reader.line_num > line:
                _require_closed_quotes(row, separator, width)
            yield line, tuple(["" if at is None else row[at] for at in wanted])
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}. Check its separators and quotes.") from None


def _might_mean(name: str, column: str) -> bool:
    """Ignoring a count under another name would give wrong odds without a word."""
    misspelt = abs(len(name) - len(column)) <= 1 and SequenceMatcher(None, name, column).ratio() >= 0.8
    return misspelt or (column == "count" and name.partition(" ")[0] in _WORDS_FOR_COUNT)


def _require_closed_quotes(row: list[str], separator: str, width: int) -> None:
    """A stray quote in a note would swallow the flights below it without a word."""
    for cell in row:
        for inner in cell.split("\n")[1:]:
            parts = inner.split(separator)
            if 1 < len(parts) <= width and any(map(_is_spot, parts)):
                raise csv.Error(f"a quote is left open, and takes in the row {shown(inner)}")


def _is_spot(text: str) -> bool:
    try:
        return bool(spot_name(text))
    except InputError:
        return False


def _header(path: str, lines: Iterator[str]) -> tuple[int, str, list[str]]:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip(_SEPARATORS + ' \n"'))
    for number, line in islice(filled, _TITLE_ROWS):
        for separator in _SEPARATORS if len(line) < 100_000 else "":
            header = list(map(_column, next(csv.reader([line], delimiter=separator, skipinitialspace=True))))
            if "pilot" in header and "landing" in header:
                return number, separator, header
    raise InputError(
        f"{path} has no header row with the columns pilot and landing (count and flight are optional), "
        "separated by commas, semicolons or tabs."
    )


def _column(cell: str) -> str:
    name = values.folded(cell).strip("':# ")
    return name.removesuffix("s") if name.removesuffix("s") in COLUMNS else name
