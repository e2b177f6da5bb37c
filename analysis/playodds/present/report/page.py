"""What a report is made of. Chapters build these; render.py turns them into files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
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
    caption: str
    rows: Sequence[Sequence[object]]
    """As shown, with the header first; none for a table that is only a download."""
    data: Sequence[Mapping[str, Any]]
    """At full precision, for the CSV file."""
    note: str = ""


@dataclass(frozen=True)
class Figure:
    name: str
    title: str
    """States the finding."""
    alt: str
    note: str
    draw: Callable[["Axes"], "Axes"]
    height: float = 3.7


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


Block = str | Table | Figure | Bullets


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Chapter:
    game: Game
    advice: Sequence[str]
    """In plain words, for the top of the page."""
    sections: Sequence[Section]
    card: Sequence[Block]
    picker: Mapping[str, Any] = field(default_factory=dict)


def aside(effort: Effort, seconds: float = 8) -> Effort:
    """For a report's many side questions, which are simulated rather than waited for."""
    if effort.exact or effort.budget.insists:
        return effort
    return replace(effort, budget=replace(effort.budget, seconds=seconds))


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
