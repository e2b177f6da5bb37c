"""What a call has found too large to explore, so that its other questions need not find that out again."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from playodds.support import clock
from playodds.support.budget import Budget
from playodds.support.errors import InputError, TooLarge


class Listener:
    """Hears how large a compiled script proves while it is explored, and may call that off by raising."""

    def is_middling(self, check: Callable[[Any], None]) -> None:
        """`check` would keep another way of exploring it within the same limits."""

    def has_at_least(self, positions: float) -> None:
        """By a census, which only a large game gets."""


@dataclass
class Attempt:
    game: object = None
    how: object = None
    """All else that its states depend on."""
    bytes: float = math.inf
    seconds: float = math.inf
    too_many_before: float = math.inf
    """A census of so many states has shown another setup of this game to be too large."""
    too_many: float = math.inf
    """The same, should this attempt fail. The explorer notes it."""
    listener: Listener = field(default_factory=Listener)
    refusal: InputError | None = None


_failed: WeakKeyDictionary[clock.Call, list[Attempt]] = WeakKeyDictionary()


@contextmanager
def attempt(game: object, how: object, budget: Budget) -> Iterator[Attempt]:
    """Raises TooLarge at once if this very attempt has failed before, with no less memory and about as much time."""
    failed = _failed.setdefault(clock.current(), [])
    new = Attempt(game, how, budget.bytes, min(budget.seconds, clock.left()))
    for old in failed:
        if type(old.game) is type(game) and old.bytes >= new.bytes and 2 * old.seconds >= new.seconds:
            if old.refusal and (old.game, old.how) == (game, how):
                raise old.refusal.replace()
            if not budget.insists:  # a census can miss what makes one setup smaller
                new.too_many_before = min(new.too_many_before, old.too_many)
    try:
        yield new
    except TooLarge as refusal:
        new.refusal = refusal.replace()  # without the traceback, which holds all that was explored
        failed.append(new)
        raise
