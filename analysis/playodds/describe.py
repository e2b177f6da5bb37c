"""What every output says about a game besides its odds: its setup, seats and assumptions."""

import dataclasses
import math
from collections.abc import Mapping
from numbers import Integral, Rational, Real
from typing import Any

from playodds.game import Game, keys_of, name_of

# Ways to end besides one seat's win, by their field in Odds.
ENDINGS = {
    "tie": "Tie",
    "all_tie": "Everybody ties",
    "no_winner": "Everybody loses",
    "set_win": "Won by a set",
}


def plain(value: Any) -> Any:
    """A value in JSON's terms: fractions are strings, and infinite or undefined numbers are None."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        from flint import fmpq  # Python refuses to print ints of over 4,300 digits

        return str(fmpq(int(value.numerator), int(value.denominator)))
    if isinstance(value, Real):
        return float(value) if math.isfinite(value) else None
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        given = {key: getattr(value, key) for key in keys_of(value)}
        return plain({key: item for key, item in given.items() if item is not None})
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=repr)
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    return getattr(value, "__name__", None) or str(value)


def setup_of(game: Game) -> dict[str, Any]:
    """Every key with the value used."""
    return {"players": int(game.players)} | {key: plain(getattr(game, key)) for key in keys_of(game)}


def title_of(game: Game) -> str:
    return getattr(game, "_title", name_of(game))


def size_of(game: Game) -> str:
    toys = toys_of(game)
    return counted(game.players, "player") + (f", {counted(toys, 'toy')}" if toys else "")


def headline_of(game: Game) -> str:
    return f"{title_of(game)}: {size_of(game)}"


def toys_of(game: Game) -> int | None:
    toys = getattr(game, "toys", None)
    return int(toys) if isinstance(toys, Integral) else None


def assumptions_of(game: Game) -> list[str]:
    stated = getattr(game, "assumptions", [f"The rules are as written in {name_of(game)}.turn."])
    stated = stated() if callable(stated) else stated
    return [stated] if isinstance(stated, str) else [str(line) for line in stated]


def names_of(game: Game) -> list[str]:
    """Each seat's own name, or an empty string."""
    return list(getattr(game, "_seat_names", [""] * game.players))


def seat_labels(game: Game) -> list[str]:
    return [f"Seat {seat}" + (f" ({name})" if name else "") for seat, name in enumerate(names_of(game), 1)]


def minutes(game: Game, turns: float) -> float | None:
    seconds = getattr(game, "seconds_per_turn", None)
    return float(turns) * float(seconds) / 60 if isinstance(seconds, Real) else None


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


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


def illustrated(game: object) -> list[str]:
    """The parts of a setup that are only an illustration."""
    return list(getattr(game, "_illustrations", ()))
