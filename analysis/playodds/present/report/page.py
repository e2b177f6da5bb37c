"""What a report is made of. Chapters build these; render.py turns them into files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from playodds.engines.effort import Effort
from playodds.model.builtin import varied
from playodds.model.game import Game
from playodds.support.errors import InputError, TooLarge

if TYPE_CHECKING:
    from matplotlib.axes import Axes

G = TypeVar("G", bound=Game)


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


def if_legal(game: G, **changes: Any) -> G | None:
    """None where the changes do not go with the user's setup, such as its lists by seat."""
    try:
        return varied(game, changes)
    except InputError:
        return None


def if_solvable(effort: Effort, answer: Callable[[], Any]) -> Any:
    """None for a side question with a best seat that is beyond the budget, and cannot be simulated."""
    try:
        return answer()
    except TooLarge:
        if effort.exact:
            raise
        return None
