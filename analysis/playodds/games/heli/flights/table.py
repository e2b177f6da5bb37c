"""Find the table in a flight file: its separator, its header and its rows."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from playodds.games.heli.flights import messages as say
from playodds.games.heli.pilots import spot_name
from playodds.games.heli.words import foreign_columns
from playodds.support import values
from playodds.support.errors import InputError, Place, shown

COLUMNS = ("pilot", "landing", "count", "flight")
PERHAPS_PILOT = {"name", "names", "player", "person", "who", "child", "namen", "vorname", "wer", "wer fliegt", "kind"}
"""Above counts, such a word is one pilot's name."""
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 200


@dataclass(frozen=True)
class TextTable:
    source: str
    """What messages call the text."""
    text: str
    header_line: int
    separator: str
    headings: list[str]
    """As typed."""

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row below the header: its line number, and a cell for each heading."""
        lines = islice(io.StringIO(self.text), self.header_line, None)
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        line, width = self.header_line + 1, len(self.headings)
        try:
            for row in reader:
                if len(row) != width:
                    if any(map(str.strip, row[width:])):
                        raise self.refusal(say.TOO_MANY_CELLS(row=shown(self.separator.join(row))), line)
                    row = row[:width] + [""] * (width - len(row))
                if self.header_line + reader.line_num > line:
                    self._require_closed_quotes(row, line)
                yield line, row
                line = self.header_line + reader.line_num + 1
        except csv.Error:
            raise self.refusal(say.NO_ROW(), line) from None

    def refusal(self, cause: str, line: int = 0) -> InputError:
        """An error in a line, or else in the header."""
        return InputError(cause, place=Place(str(self.source), line or self.header_line))

    def _require_closed_quotes(self, row: list[str], line: int) -> None:
        """A stray quote in a note would swallow the flights below it without a word."""
        for cell in row:
            for inner in cell.split("\n")[1:]:
                parts = inner.split(self.separator)
                if 1 < len(parts) <= len(row) and any(map(_is_spot, parts)):
                    raise self.refusal(say.OPEN_QUOTE(row=shown(inner)), line)


def table_in(text: str, source: str) -> TextTable:
    """The header is the first row with a pilot and a landing, or else the first with a landing and two names."""
    numbered = enumerate(io.StringIO(text), 1)
    filled = islice(((number, line) for number, line in numbered if line.strip(_SEPARATORS + ' \n"')), _TITLE_ROWS)
    foreign, by_pilot, by_name = None, None, None
    for number, line in filled:
        for separator in _SEPARATORS if len(line) < 100_000 else "":
            headings = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            table = TextTable(source, text, number, separator, headings)
            if {"pilot", "landing"} <= set(map(heading_of, headings)):
                return table
            columns = [column_of(heading) for heading in headings if heading.strip() and len(headings) > 1]
            if "landing" in columns and "pilot" in columns:
                foreign = foreign or table
            elif "landing" in columns and "count" not in columns and len(columns) > 2:
                by_pilot = by_pilot or table
            elif "landing" in columns and PERHAPS_PILOT.intersection(columns):
                by_name = by_name or table
    if found := foreign or by_pilot or by_name:
        return found
    raise InputError(say.NO_HEADER(source=source))


def heading_of(cell: str) -> str:
    """A heading for comparing."""
    name = values.folded(cell).strip("':#? ")
    return name.removesuffix("s") if name.removesuffix("s") in COLUMNS else name


def column_of(cell: str) -> str:
    """The same, and in English if it is one of ours in another language."""
    name = heading_of(cell)
    return name if name in COLUMNS else foreign_columns().get(name, name)


def _is_spot(text: str) -> bool:
    try:
        return bool(spot_name(text))
    except InputError:
        return False
