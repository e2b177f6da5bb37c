"""The rule changes on offer, and how large each one is."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product, zip_longest
from math import prod
from numbers import Integral, Real
from typing import Any

from playodds.analyses.sweeps import Setup, setup_with, values_of
from playodds.model import hooks
from playodds.model.game import Game
from playodds.model.keys import keys_of, name_of
from playodds.results.plain import plain
from playodds.support.errors import InputError

# For each key, the place of its value in `Offer.values`. Place 0 is the value that the game has.
Point = tuple[int, ...]

FEW_VALUES = 12
NOT_RULES = ("players", "seconds_per_turn")
LARGEST_HEAD_START = 5


class Offer:
    """Every combination of some keys' alternatives, where each key may also stay as it is."""

    def __init__(self, game: Game, alternatives: Mapping[str, Any]) -> None:
        """Without `alternatives` it offers the game's own, or else nearby values for one key at a time."""
        alternatives = alternatives or hooks.alternatives_of(game)
        self.game, self.is_guessed = game, not alternatives
        given = values_of(game, alternatives) if alternatives else nearby(game)
        if not given:
            raise InputError(f"{name_of(game)} has no numbers or switches among its keys. Say what to try with --vary.")
        self.values = {key: self._distinct(key, own) for key, own in given.items()}
        self.origin: Point = (0,) * len(self.values)
        if not self.is_guessed:
            self._require_legal()

    def __len__(self) -> int:
        others = [len(own) - 1 for own in self.values.values()]
        return min(2**62, 1 + sum(others) if self.is_guessed else prod(count + 1 for count in others))

    def __iter__(self) -> Iterator[Point]:
        if self.is_guessed:
            yield self.origin
            for key, own in enumerate(self.values.values()):
                yield from (_moved(self.origin, key, place) for place in range(1, len(own)))
        else:
            yield from product(*(range(len(own)) for own in self.values.values()))

    def changes(self, point: Point) -> dict[str, Any]:
        return {key: own[place] for (key, own), place in zip(self.values.items(), point, strict=True) if place}

    def setup(self, point: Point) -> Setup | None:
        """None for values that do not go together, such as a start beyond a shorter track."""
        try:
            return setup_with(self.game, self.changes(point))
        except InputError:
            return None

    def size(self, point: Point) -> tuple[Any, ...]:
        """Sorts the smallest change first: fewest keys, then nearest numbers, then the earliest listed."""
        changed = [(key, place) for key, place in enumerate(point) if place]
        distance = sum(_distance(self.values[key][0], value) for key, value in self.changes(point).items())
        return len(changed), round(distance, 9), changed

    def neighbours(self, point: Point) -> Iterator[Point]:
        """The points that differ in one key. Of many values it takes those 1, 2, 4, … places away in the list."""
        for key, own in enumerate(self.values.values()):
            here = point[key] or min(range(len(own)), key=lambda p: _distance(own[0], own[p]) if p else float("inf"))
            jumps = (here + sign * 2**power for power in range(len(own).bit_length()) for sign in (1, -1))
            places = range(len(own)) if len(own) <= FEW_VALUES else {0, 1, here, len(own) - 1, *jumps}
            yield from (_moved(point, key, place) for place in sorted(places) if 0 <= place < len(own))

    def _distinct(self, key: str, values: list[Any]) -> list[Any]:
        """The game's own value, then the others as the game would hold them."""
        own = getattr(self.game, key, None)
        found = {repr(_comparable(own)): own}
        for value in values:
            with suppress(InputError):
                same = setup_with(self.game, {key: value}).game
                if key in keys_of(same) and same == self.game:
                    continue
            found.setdefault(repr(_comparable(value)), value)
        return list(found.values())

    def _require_legal(self) -> None:
        """A value that fits with no single other change is a mistake, and not to be passed over."""
        for key, own in enumerate(self.values.values()):
            for point in (_moved(self.origin, key, place) for place in range(1, len(own))):
                if not self.setup(point) and not any(
                    self.setup(near) for near in self.neighbours(point) if near[key] == point[key]
                ):
                    setup_with(self.game, self.changes(point))


def nearby(game: Game) -> dict[str, list[Any]]:
    """Changes to each key that is a whole number or a switch, and small head starts for the later seats."""
    found: dict[str, list[Any]] = {}
    for key in (key for key in keys_of(game) if key not in NOT_RULES):
        value = getattr(game, key)
        if isinstance(value, bool):
            found[key] = [not value]
        elif isinstance(value, Integral):
            now = int(value)
            near = [now + sign * step for step in sorted({1, 2, max(1, now // 5)}) for sign in (-1, 1)]
            found[key] = [new for new in (*near, now * 2 // 3, now // 2) if new >= min(1, now)]  # for a shorter game
        elif key == "head_start" and isinstance(value, list | tuple) and game.players > 1:
            found[key] = [
                tuple(step * seat for seat in range(game.players)) for step in range(1, LARGEST_HEAD_START + 1)
            ]
    return found


def _moved(point: Point, key: int, place: int) -> Point:
    return (*point[:key], place, *point[key + 1 :])


def _comparable(value: Any) -> Any:
    return value if callable(value) else plain(value)


def _distance(old: Any, new: Any) -> float:
    """Between numbers, or lists of them, in which a missing entry is 0. Any other change is one step."""
    if isinstance(old, Real) and isinstance(new, Real):
        return abs(float(new) - float(old))
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        return sum(_distance(*pair) for pair in zip_longest(old, new, fillvalue=0))
    return float(old != new)
