"""What a report is made of. Chapters build these; render.py turns them into files."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

from playodds.engines.effort import Effort
from playodds.model.builtin import varied
from playodds.model.game import Game
from playodds.model.keys import name_of
from playodds.support import clock
from playodds.support.errors import InputError, TooLarge

if TYPE_CHECKING:
    from matplotlib.axes import Axes

G = TypeVar("G", bound=Game)
# What an A5 card holds at full size, in a wide font.
_CARD_LINES, _LINE_LETTERS = 28, 52


@dataclass(frozen=True)
class Table:
    name: str
    """Of its CSV file, without the ending; empty for a table that has none."""
    caption: str
    rows: Sequence[Sequence[object]]
    """As shown, with the header first; none for a table that is only a download. A cell of two lines has a bold
    first line."""
    data: Sequence[Mapping[str, Any]]
    """At full precision, for the CSV file. Its keys are the same in every language."""
    note: str = ""
    pictures: Sequence[str] = ()
    """By row: a few lines for a monospaced font, under its third cell."""


@dataclass(frozen=True)
class Figure:
    name: str
    """Of its SVG, PNG and PDF files, without the ending."""
    title: str
    """States the finding."""
    alt: str
    note: str
    draw: Callable[["Axes"], "Axes"]
    """Draws on white, without a title. The page turns it dark by itself."""
    height: float = 3.7
    """In inches, at a width of 5.4."""


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Note:
    """Small print."""

    text: str


@dataclass(frozen=True)
class TextFile:
    """Shown as a quotation, and offered as `name`.txt."""

    name: str
    caption: str
    paragraphs: Sequence[str]


@dataclass(frozen=True)
class Widget:
    """A game's own interactive part: the Jinja template `name`.html in the folder `templates` of `package`, with
    `name`.css and `name`.js if they are there.

    The template gets the list `parts`, and `say`, the module `messages` of `package` if there is one. Chapters that
    open the page with the same widget share one, whose `parts` holds the `data` of each.
    """

    name: str
    package: str
    title: str
    data: Any
    short_title: str = ""
    """For the navigation. By default the title."""


@dataclass(frozen=True)
class Section:
    """Folded away under its title and finding, and unfolded in print. It may stand among another section's blocks."""

    title: str
    blocks: Sequence["Block"]
    finding: str = ""
    """One short sentence that shows while the section is folded."""


Block = str | Table | Figure | Bullets | Heading | Note | TextFile | Widget | Section


@dataclass(frozen=True)
class Chapter:
    """One game, for three readers."""

    game: Game
    advice: Sequence[str]
    """For a parent, on the first screen with all other games: the verdict, then at most two short sentences."""
    sections: Sequence[Section]
    """For an analyst."""
    card: Sequence[Block] = ()
    """For the box: no figures, and short enough for one A6 side together with the other games in that box."""
    page: Sequence[Block] = ()
    """For an editor, on one printed A4 page: about two figures, a table and 200 words."""
    widgets: Sequence[Widget] = ()
    """Shown right after the first screen's advice."""
    box: str = ""
    """The name on the box, where several games come in one: they share a card."""
    title: str = ""
    """By default the game's."""
    short_title: str = ""
    """For the navigation, and for this game's part of a shared card. By default the title."""
    changed_rules: str = ""
    """What differs from the box. The report adds it to every page and card."""
    card_game: Game | None = None
    """The game that the card is about, if that is another: a card may name its own numbers of toys."""


@dataclass(frozen=True)
class Card:
    name: str
    box: str
    blocks: Sequence[Block]

    @property
    def scale(self) -> float:
        """Of its type, so that it stays on one side however much it says."""
        return round(min(1, (_CARD_LINES / sum(map(_lines_of, self.blocks))) ** 0.7), 2)


def if_legal(game: G, **changes: Any) -> G | None:
    """None where the changes do not go with the user's setup, such as its lists by seat."""
    try:
        return varied(game, changes)
    except InputError:
        return None


def if_solvable(effort: Effort, answer: Callable[[], Any]) -> Any:
    """None for a side question with a best seat that is beyond the budget, and cannot be simulated."""
    try:
        with clock.share(1 / 3):
            return answer()
    except TooLarge:
        if effort.exact:
            raise
        return None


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
    heading = [] if box in (chapter.title, chapter.short_title) else [Heading(chapter.short_title)]
    return [*heading, *chapter.card]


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
