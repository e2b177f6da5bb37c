"""From chapters to the parts of a report: its blocks and their file names, its cards, and its shared widgets."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from playodds.model.keys import name_of
from playodds.present.report.page import Block, Bullets, Chapter, Figure, Heading, Section, Table, TextFile, Widget

# What an A5 card holds at full size, in a wide font.
_CARD_LINES, _LINE_LETTERS = 28, 52


@dataclass(frozen=True)
class Card:
    name: str
    box: str
    blocks: Sequence[Block]

    @property
    def scale(self) -> float:
        """Of its type, so that it stays on one side however much it says."""
        return round(min(1, (_CARD_LINES / sum(map(_lines_of, self.blocks))) ** 0.7), 2)


def slug(text: str) -> str:
    """For a file's name on any system. It is empty if the text has no Latin letter and no digit."""
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return re.sub("[^a-z0-9]+", "-", plain)[:60].strip("-")


def distinct(names: Sequence[str]) -> list[str]:
    """The names as they are if they differ and none is empty, or else all of them numbered."""
    if len(set(names) - {""}) == len(names):
        return list(names)
    return [f"{number}-{name}".strip("-") for number, name in enumerate(names, 1)]


def blocks_of(chapter: Chapter) -> Iterator[Block]:
    """All of them, however deeply they are folded."""
    return _unfolded([*chapter.widgets, *chapter.page, *chapter.sections, *chapter.card])


def with_prefix(chapter: Chapter, prefix: str) -> Chapter:
    """The chapter with other file names, for a report that has several of its kind."""

    def renamed(blocks: Sequence[Block]) -> list[Block]:
        return [
            replace(block, blocks=renamed(block.blocks))
            if isinstance(block, Section)
            else replace(block, name=f"{prefix}-{block.name}")
            if isinstance(block, Table | Figure | TextFile) and block.name
            else block
            for block in blocks
        ]

    sections = [replace(section, blocks=renamed(section.blocks)) for section in chapter.sections]
    return replace(chapter, page=renamed(chapter.page), sections=sections, card=renamed(chapter.card))


def cards_of(chapters: Sequence[Chapter]) -> list[Card]:
    boxes: dict[str, list[Chapter]] = {}
    for chapter in chapters:
        if chapter.card:
            boxes.setdefault(chapter.box or chapter.title, []).append(chapter)
    names = distinct([slug(inside[0].box or name_of(inside[0].game)) for inside in boxes.values()])
    return [
        Card(f"card-{name}", box, [block for chapter in inside for block in _card_part(chapter, box)])
        for name, (box, inside) in zip(names, boxes.items(), strict=True)
    ]


def shared_widgets(chapters: Sequence[Chapter]) -> list[list[Widget]]:
    shared: dict[tuple[str, str], list[Widget]] = {}
    for widget in (widget for chapter in chapters for widget in chapter.widgets):
        shared.setdefault((widget.package, widget.name), []).append(widget)
    return list(shared.values())


def _unfolded(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Section):
            yield from _unfolded(block.blocks)


def _card_part(chapter: Chapter, box: str) -> list[Block]:
    return (
        list(chapter.card)
        if box in (chapter.title, chapter.short_title)
        else [Heading(chapter.short_title), *chapter.card]
    )


def _lines_of(block: Block) -> float:
    """Roughly, with the space around it."""
    if isinstance(block, Bullets):
        return sum(map(_lines_of, block.items))
    if isinstance(block, Table):
        rows = (max(_wrapped(str(cell), _LINE_LETTERS / len(row)) for cell in row) for row in block.rows)
        return sum(lines + 0.3 for lines in rows) + _lines_of(block.caption) + _wrapped(block.note, _LINE_LETTERS)
    return _wrapped(block if isinstance(block, str) else getattr(block, "text", ""), _LINE_LETTERS) + 0.5


def _wrapped(text: str, letters: float) -> int:
    return sum(math.ceil(len(line) / letters) for line in text.split("\n"))
