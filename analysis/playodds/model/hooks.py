"""The optional members of a game, each read in one place.

| member | says |
|---|---|
| `title` | what results call the game |
| `names` | a name for each seat |
| `assumptions` | sentences that every result repeats; a list, or a method that gives one |
| `seconds_per_turn` | how turns become minutes |
| `cooperative` | that all seats win or lose together |
| `illustrations` | which parts of the setup are made up, for plots that are seen alone |
| `toys` | the key that `recommend` chooses |

A user's game may use one of these names for something else, so a member of another type is passed over.
"""

from numbers import Integral, Real

from playodds.model.game import Game


def title_of(game: object) -> str | None:
    title = getattr(game, "title", None)
    return title if isinstance(title, str) and title.strip() else None


def names_of(game: Game) -> list[str]:
    """Each seat's own name, or an empty string."""
    names = _texts(getattr(game, "names", None))
    return names if len(names) == game.players else [""] * game.players


def assumptions_of(game: Game) -> list[str] | None:
    stated = getattr(game, "assumptions", None)
    stated = stated() if callable(stated) else stated
    if stated is None:
        return None
    return [stated] if isinstance(stated, str) else [str(line) for line in stated]


def minutes(game: Game, turns: float) -> float | None:
    seconds = getattr(game, "seconds_per_turn", None)
    return float(turns) * float(seconds) / 60 if isinstance(seconds, Real) else None


def is_cooperative(game: Game) -> bool:
    return game.players == 1 or getattr(game, "cooperative", False) is True


def illustrations_of(game: object) -> list[str]:
    return _texts(getattr(game, "illustrations", None))


def toys_of(game: Game) -> int | None:
    toys = getattr(game, "toys", None)
    return int(toys) if isinstance(toys, Integral) else None


def _texts(value: object) -> list[str]:
    return list(value) if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value) else []
