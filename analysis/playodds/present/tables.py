"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

from playodds.results.plain import plain

FORMULA_STARTS = ("=", "+", "-", "@")


def csv_text(rows: Sequence[Mapping[str, Any]]) -> str:
    """Rows may have different keys. Seats count from 1, as people do."""
    columns = list(dict.fromkeys(key for row in rows for key in row))
    if "assumptions" in columns:  # the longest cell goes last
        columns.append(columns.pop(columns.index("assumptions")))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    for row in rows:
        writer.writerow(_cell(row[key] + 1 if key == "seat" else row[key]) if key in row else "" for key in columns)
    return text.getvalue()


def _cell(value: Any) -> Any:
    value = plain(value)
    is_formula = isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS)
    return f"'{value}" if is_formula and not re.fullmatch(r"[-+]\d+", value) else value
