"""What each seat observes during a call of a game with secrets.

An *observation* is a 64-bit number that stands for one thing seen. It goes by values and is the same in every process.
A seat's *knowledge key* is `extended(first_key(seat), all its observations since the start)`. That can be built in
pieces, wherever a call is cut. It is affine, so a whole run of observations comes to one factor and one summand.
"""

from collections.abc import Iterable, Mapping
from enum import Enum
from hashlib import blake2b
from typing import Any

import numpy as np

from playodds.model.scripts.marks import Hidden
from playodds.model.scripts.referee import Referee
from playodds.model.scripts.state import Position, State

MULTIPLIER, _MASK = 0xD1342543DE82EF95, 2**64 - 1
_MOST_REMEMBERED = 100_000
_numbers: dict[str, int] = {}


def first_key(seat: int) -> int:
    return seat + 1


def extended(key: int, observations: Iterable[int]) -> int:
    for number in observations:
        key = (key * MULTIPLIER + number) & _MASK
    return key


class Observing(Referee):
    """During and after `call`, `observed` has each seat's observations in this call.

    When a seat has to choose, they hold all that it may go by, up to its own options.
    """

    followed: Iterable[int] | None = None
    """The seats whose observations are wanted, if not all."""

    def _begin(self, position: Position) -> State:
        seats = range(self.players) if self.followed is None else self.followed
        self.observed: dict[int, list[int]] = {seat: [] for seat in seats}
        return super()._begin(position)

    def call(self, position: Position) -> Position:
        following = super().call(position)
        if self.winners is None:
            self._look("next", following[-1])
        return following

    def roll(self, die: Any, *, secret: bool = False) -> Any:
        return self._rolled(super().roll(die, secret=secret), secret)

    def roll_many(self, count: Any, die: Any = 6, *, secret: bool = False) -> list[Any]:
        return self._rolled(super().roll_many(count, die, secret=secret), secret)

    def _rolled(self, result: Any, secret: bool) -> Any:
        if not (self.in_setup or self._in_strategy):
            self.observe(self.seat if secret else None, "roll", result)
        return result

    def choose(self, options: Any, seat: int | None = None, name: str = "", *, secret: bool = False) -> Any:
        listed, seat = self._offer(options, seat, "choose")
        self._look("choose", seat, name)
        self.observe(seat, "options", listed)
        chosen = super().choose(listed, seat, name, secret=secret)
        self.observe(seat if secret else None, "chosen", chosen)
        return chosen

    def choose_together(self, options: Any, name: str = "") -> list[Any]:
        offers = self._offers(options)
        self._look("together", list(offers), name)
        for seat, listed in offers.items():
            self.observe(seat, "options", listed)
        chosen = super().choose_together(offers, name)
        self.observe(None, "chosen", chosen)
        return chosen

    def show(self, value: Any, to: int | None = None) -> None:
        super().show(value, to)
        self.observe(to, "shown", value)

    def score(self, points: Any, seat: int | None = None) -> None:
        super().score(points, seat)
        if points:
            self.observe(None, "points", *self.noted[-1])

    def observe(self, seat: int | None, *what: Any) -> None:
        """One seat does, or all."""
        if seat is None and self.observed:
            number = observation(what)
            for observed in self.observed.values():
                observed.append(number)
        elif seat in self.observed:
            self.observed[seat].append(observation(what))

    def _look(self, *occasion: Any) -> None:
        """Every seat sees what `secrets.seen` gives it. This is that in one step, since exploring does little else."""
        if not self.observed:
            return
        self._check_marks()
        state, private = self.state, []
        common: dict[str, Any] = {name: getattr(state, name, None) for name in self.layout.example}
        for name, mark in self.layout.marks:
            if mark is Hidden:
                common[name] = len(common[name]) if isinstance(common[name], list) else None
            else:
                private.append(entries := common[name])
                common[name] = [len(entry) if isinstance(entry, list) else None for entry in entries]
        for_all = repr(what := (occasion, *common.values()))
        for seat, observed in self.observed.items():
            own = [entries[seat] for entries in private]
            observed.append(_numbers.get(text := f"{for_all}{own}") or _remembered(text, (what, own)))


def observation(what: Any) -> int:
    return _numbers.get(text := repr(what)) or _remembered(text, what)


def _remembered(text: str, what: Any) -> int:
    number = int.from_bytes(blake2b(ascii(_plain(what)).encode(), digest_size=8).digest())
    if len(_numbers) == _MOST_REMEMBERED:
        _numbers.clear()
    if " at 0x" not in text:  # another object may come to lie there
        _numbers[text] = number
    return number


def _plain(value: Any) -> Any:
    """One form for all that a position may not tell apart: True and 1, a list and a tuple."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Enum):
        return {type(value).__name__: value.name}
    if isinstance(value, Mapping):
        return {"dict": _plain_items(value.items())}
    if isinstance(value, set | frozenset):
        return {"set": sorted(_plain_items(value), key=ascii)}
    if isinstance(value, list | tuple | range):
        return _plain_items(value)
    if callable(value) and hasattr(value, "__qualname__"):
        return {"function": value.__qualname__}
    return {type(value).__name__: _plain(vars(value))} if getattr(value, "__dict__", None) else value


def _plain_items(items: Iterable[Any]) -> list[Any]:
    return [_plain(item) for item in items]
