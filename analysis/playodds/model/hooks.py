"""The optional members of a game, each read in one place.

| member | says |
|---|---|
| `title` | what results call the game |
| `names` | a name for each seat |
| `assumptions` | sentences that every result repeats; a list, or a method that gives one |
| `seconds_per_turn` | how turns become minutes |
| `cooperative`, `teams` | who wins and loses together: see sides.py |
| `illustrations` | which parts of the setup are made up, for plots that are seen alone |
| `toys` | the key that `recommend` chooses |
| `head_start`, or `last_start` and `start_unit` | the key that `balance` chooses, or how far the key `start` may go |
| `alternatives` | by key, the values that `tune` and the report try when given none |
| `player_counts` | the numbers of players that the report covers |
| `layout` | where each place lies on a heat map |
| `scores(state)`, `score_unit` | who leads, for `feelings` |
| `half_time(odds)`, `scores_at_half_time(before, after, half_time)` | from when a comeback counts |
| `setbacks(state)` | by seat, the mean number of knock-offs in the turn from a state |
| `final_odds(ends)` | further fields of `Odds`, from the pairs of a chance and a `Finished` |
| `mover(state)` | whose turn it is, where `turn` games have no `state.seat` and do not go round in order |
| `styles`, `with_styles(by_seat)` | ways to choose, for `skill`, in a game that is no script |
| `tips_of(style)` | one of them as sentences, for `tips` |
| `style_of(seat)` | how a seat of such a game chooses, so that its style is not taken for its luck |

A user's game may use one of these names for something else, so a member of another type is passed over.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, Protocol

from playodds.model.sides import Sides


class Seated(Protocol):
    """A game of either kind."""

    @property
    def players(self) -> int: ...


def title_of(game: object) -> str | None:
    title = getattr(game, "title", None)
    return title if isinstance(title, str) and title.strip() else None


def names_of(game: Seated) -> list[str]:
    """Each seat's own name, or an empty string."""
    names = _texts(getattr(game, "names", None))
    return names if len(names) == game.players else [""] * game.players


def assumptions_of(game: Seated) -> list[str] | None:
    stated = getattr(game, "assumptions", None)
    stated = stated() if callable(stated) else stated
    if stated is None:
        return None
    return [stated] if isinstance(stated, str) else [str(line) for line in stated]


def seconds_per_turn_of(game: object) -> Any:
    seconds = getattr(game, "seconds_per_turn", None)
    return seconds if isinstance(seconds, Real) else None


def minutes(game: Seated, turns: float) -> float | None:
    if (seconds := seconds_per_turn_of(game)) is None:
        return None
    return math.inf if turns > 1e308 else float(turns) * float(seconds) / 60  # a Fraction may outgrow a float


def is_cooperative(game: Seated) -> bool:
    return len(Sides.of(game)) == 1


def illustrations_of(game: object) -> list[str]:
    return _texts(getattr(game, "illustrations", None))


def toys_of(game: Seated) -> int | None:
    toys = getattr(game, "toys", None)
    return int(toys) if isinstance(toys, Integral) else None


def method(game: object, name: str) -> Callable[..., Any] | None:
    """One of the hooks that are methods, if the game has it."""
    found = getattr(game, name, None)
    return found if callable(found) else None


def score_unit_of(game: object) -> str | None:
    unit = getattr(game, "score_unit", None)
    return unit if isinstance(unit, str) else None


def alternatives_of(game: object) -> Mapping[str, Any]:
    offered = getattr(game, "alternatives", None)
    offered = offered() if callable(offered) else offered
    return offered if isinstance(offered, Mapping) else {}


def layout_of(game: object) -> dict[Any, tuple[float, float]] | None:
    layout = getattr(game, "layout", None)
    if not (isinstance(layout, Mapping) and layout and all(map(_is_point, layout.values()))):
        return None
    return {place: (float(x), float(y)) for place, (x, y) in layout.items()}


def _is_point(value: object) -> bool:
    is_pair = isinstance(value, list | tuple) and len(value) == 2
    return is_pair and all(isinstance(part, Real) and math.isfinite(part) for part in value)  # type: ignore[attr-defined]


def player_counts_of(game: Seated) -> list[int]:
    """By default 2 to 4, unless the game is for one. The game's own number is always among them."""
    counts = getattr(game, "player_counts", None)
    if not isinstance(counts, range | list | tuple):
        counts = () if game.players == 1 else range(2, 5)
    return sorted({game.players, *counts})


def styles_of(game: object) -> Sequence[str]:
    return _texts(getattr(game, "styles", None)) if method(game, "with_styles") else []


def _texts(value: object) -> list[str]:
    return list(value) if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value) else []
