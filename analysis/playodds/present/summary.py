"""A short answer that prints the same in a terminal and in Jupyter."""

import html
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from playodds.present.messages.numbers import ASSUMPTIONS
from playodds.results.sight import Caution

WIDTH = 100


class Tip(str):
    """A finding for whoever runs playodds, which may name flags and code. A report is read by others."""


def without_tips(findings: Iterable[str]) -> list[str]:
    return [line for line in findings if not isinstance(line, Tip)]


@dataclass(frozen=True)
class Summary:
    title: str
    rows: Sequence[Sequence[object]]
    """A table; the first row is its header."""
    findings: Sequence[str] = ()
    assumptions: Sequence[str] = ()

    def __post_init__(self) -> None:
        if cautions := [Tip(line) for line in self.assumptions if isinstance(line, Caution)]:
            others = [line for line in self.assumptions if not isinstance(line, Caution)]
            vars(self).update(findings=[*cautions, *self.findings], assumptions=others)

    def text(self) -> str:
        assumed = [textwrap.fill(f"- {line}", WIDTH, subsequent_indent="  ") for line in self.assumptions]
        parts = [
            textwrap.fill(self.title, WIDTH),
            self.table_text(),
            "\n".join(textwrap.fill(line, WIDTH) for line in self.findings),
            "\n".join([f"{ASSUMPTIONS()}:", *assumed]) if assumed else "",
        ]
        return "\n\n".join(filter(None, parts))

    def html(self) -> str:
        assumed = "".join(tag("li", line) for line in self.assumptions)
        return (
            f"<div>{tag('b', self.title)}{self.table_html()}"
            + "".join(tag("p", line) for line in self.findings)
            + (f"<details>{tag('summary', ASSUMPTIONS())}<ul>{assumed}</ul></details>" if assumed else "")
            + "</div>"
        )

    def table_text(self) -> str:
        return _aligned(self.rows)

    def table_html(self) -> str:
        rows = "".join(
            "<tr>" + "".join(tag("td" if number else "th", cell) for cell in row) + "</tr>"
            for number, row in enumerate(self.rows)
        )
        return f"<table>{rows}</table>"


def tag(name: str, content: object) -> str:
    # Jupyter typesets whatever stands between two dollar signs of one element.
    return f"<{name}>{html.escape(str(content)).replace('$', '<span>$</span>')}</{name}>"


def _aligned(rows: Sequence[Sequence[object]]) -> str:
    cells = [list(map(str, row)) for row in rows]
    widths = [min(70, max(map(_width, column))) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        padding = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = [row[0] + padding[0], *(pad + cell for cell, pad in zip(row[1:], padding[1:], strict=True))]
        lines.append("  ".join(padded).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else not unicodedata.combining(c) for c in text)
