"""Values in JSON's terms."""

import dataclasses
import math
from collections.abc import Mapping
from numbers import Integral, Rational, Real
from typing import Any

from playodds.model.game import Game
from playodds.model.keys import keys_of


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
