"""The rule changes on offer, and how large each one is."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations, product, zip_longest
from math import prod
from numbers import Integral, Real
from typing import Any

from playodds.analyses.sweeps import Setup, setup_with, values_of
from playodds.model import hooks
from playodds.model.builtin import HEAD_START, lists_every_alternative, start_key
from playodds.model.game import Game
from playodds.model.keys import keys_of, name_of
from playodds.results.plain import plain
from playodds.support.errors import InputError
from playodds.support.messages import Message

# For each key, the place of its value in `Offer.values`. Place 0 is the value that the game has.
Point = tuple[int, ...]

FEW_VALUES = 12
NOT_RULES = ("players", "seconds_per_turn")
LARGEST_HEAD_START = 5
MOST_KEYS = 2  # an editor would not print more changes at once

NOTHING_TO_VARY = Message("{game} has no numbers or switches among its keys. Say what to try with --vary.")


class Offer:
    """Combinations of some keys' alternatives, where each key may also stay as it is."""

    def __init__(self, game: Game, alternatives: Mapping[str, Any], *, picked: bool = False) -> None:
        """Without `alternatives` it offers the game's own, or else nearby values for one key at a time.

        Those are `picked`: nobody asked for just these values, so a search may add to them and pass over misfits.
        """
        self.game, self.is_picked = game, picked or not alternatives
        alternatives = alternatives or hooks.alternatives_of(game)
        given = values_of(game, alternatives) if alternatives else nearby(game)
        if not given:
            raise InputError(NOTHING_TO_VARY(game=name_of(game)))
        self.values = {key: self._distinct(key, own) for key, own in given.items()}
        if self.is_picked and (key := start_key(game)):
            self.values.setdefault(key, [getattr(game, key)])
        self.origin: Point = (0,) * len(self.values)
        self._most_keys = len(self.values) if not self.is_picked else MOST_KEYS if alternatives else 1
        self._head_start: Point | None = None
        if not self.is_picked:
            self._require_legal()

    def __len__(self) -> int:
        others = [len(own) - 1 for own in self.values.values()]
        if not self.is_picked:
            return min(2**62, prod(count + 1 for count in others))
        return sum(prod(counts) for keys in range(self._most_keys + 1) for counts in combinations(others, keys))

    def __iter__(self) -> Iterator[Point]:
        counts = [len(own) for own in self.values.values()]
        for size in range(self._most_keys + 1):
            for keys in combinations(range(len(counts)), size):
                yield from product(*(range(1, count) if key in keys else [0] for key, count in enumerate(counts)))

    def add(self, key: str, value: Any) -> Point:
        """Offer one more value. Returns the change to that alone."""
        own = self.values[key] = self._distinct(key, [*self.values[key][1:], value])
        place = next((place for place, other in enumerate(own) if _comparable(other) == _comparable(value)), 0)
        return _moved(self.origin, list(self.values).index(key), place)

    def add_head_start(self, start: tuple[int, ...]) -> None:
        """Make `start` the one head start that is offered alone, so that `tune` and `balance` advise the same."""
        key = str(start_key(self.game))
        self._head_start = self.add(key, start) if any(start) or self.values[key][0] else self.origin

    def beyond_edges(self) -> Iterator[tuple[str, int, range]]:
        """For each whole number that may go further than was listed: its key, the last value, and those beyond it.

        They end at a half and at double.
        """
        for key, own in list(self.values.items()):
            numbers = [value for value in own if type(value) is int]
            if self.is_picked and not lists_every_alternative(self.game) and len(numbers) == len(own) > 1:
                low, high = min(numbers), max(numbers)
                down, up = max(1, low // 10), max(1, high // 10)
                yield key, low, range(low - down, max(1, low // 2) - 1, -down)
                yield key, high, range(high + up, 2 * high + 1, up)

    def changes(self, point: Point) -> dict[str, Any]:
        return {key: own[place] for (key, own), place in zip(self.values.items(), point, strict=True) if place}

    def setup(self, point: Point) -> Setup | None:
        """None for what is not on offer, and for values that do not go together, such as a start beyond the track."""
        changes = self.changes(point)
        is_other_start = self._head_start not in (None, point) and list(changes) == [start_key(self.game)]
        if is_other_start or len(changes) > self._most_keys:
            return None
        try:
            return setup_with(self.game, changes)
        except InputError:
            return None

    def size(self, point: Point) -> tuple[Any, ...]:
        """Sorts the smallest change first: fewest keys, fewest rules dropped, nearest numbers, the earliest listed.

        The head start comes before every other change, since it leaves the rules alone.
        """
        changed, changes = [(key, place) for key, place in enumerate(point) if place], self.changes(point)
        distance = sum(_distance(self.values[key][0], value) for key, value in changes.items())
        return len(changed), point != self._head_start, rules_dropped(changes), round(distance, 9), changed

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
        elif key == HEAD_START and isinstance(value, list | tuple) and game.players > 1:
            found[key] = [
                tuple(step * seat for seat in range(game.players)) for step in range(1, LARGEST_HEAD_START + 1)
            ]
    return found


def rules_dropped(changes: Mapping[str, Any]) -> int:
    return sum(value is False for value in changes.values())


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
