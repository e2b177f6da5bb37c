"""What every output says about a game besides its odds: its title, seats, setup and assumptions."""

from collections.abc import Mapping
from typing import Any

from playodds.model.game import Game
from playodds.present.numbers import short_number
from playodds.present.summary import Summary
from playodds.results import messages as say
from playodds.results.labels import ENDINGS as ENDINGS
from playodds.results.labels import assumptions_of as assumptions_of
from playodds.results.labels import headline_of as headline_of
from playodds.results.labels import labels_in as labels_in
from playodds.results.labels import seat_labels as seat_labels
from playodds.results.labels import seats_text as seats_text
from playodds.results.labels import side_labels as side_labels
from playodds.results.labels import sides_text as sides_text
from playodds.results.labels import size_of as size_of
from playodds.results.labels import title_of as title_of
from playodds.results.plain import setup_of


def common_assumptions(seconds_per_turn: float) -> list[str]:
    """Those that all built-in games make."""
    return [say.ALWAYS_MOVES(), say.PACE(seconds=short_number(seconds_per_turn))]


def setup_summary(game: Game) -> Summary:
    rows = [(key, value_text(value)) for key, value in setup_of(game).items() if value is not None]
    return Summary(title_of(game), [(say.KEY(), say.VALUE()), *rows], assumptions=assumptions_of(game))


def value_text(value: Any) -> str:
    """A setup value the way a person would write it."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key} = {value_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(value_text, value)) + "]"
    return "none" if value is None else str(value)


def cell(value: Any) -> Any:
    """A setup value for one cell of a table. A style that all seats have is one word."""
    if isinstance(value, list) and value and isinstance(value[0], str) and value == value[:1] * len(value):
        return value[0]
    return value_text(value) if isinstance(value, list | dict) else value
