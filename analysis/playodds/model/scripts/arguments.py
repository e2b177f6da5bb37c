"""Checks what a script hands to the methods of `turn`."""

import math
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

from playodds.model.scripts import mistakes
from playodds.model.weights import LARGEST_RESIDUE, without_rounding
from playodds.support.errors import InputError, shown
from playodds.support.messages import Message

NO_DIE = Message("turn.{method} has {die}. Give the number of sides, or a list of faces, such as 6 or [1, 1, 2].")
NO_COUNT = Message(
    "turn.roll_many has the count {count}. Give the number of dice first, from 0 to {most}: turn.roll_many(5)."
)
NO_LIST = Message("turn.{method} has {given}. Give a list, which it changes in place: make one with list(...).")
EMPTY_PILE = Message("turn.deal has an empty pile. Refill it first, or test for that.")
NO_POINTS = Message("turn.score has {points}. Give a whole number of points: turn.score(5).")
NO_SCORES = Message("scores(s) gives {scores} at the end. For a score, give a list with whole points for each seat.")
NO_SECONDS = Message("turn.lasts has {seconds}. Give a number of seconds, 0 or more: turn.lasts(5).")


def weights(given: Iterable[Any]) -> list[Any]:
    try:
        listed = [] if isinstance(given, dict) else list(given)
        least, total = min(listed), sum(listed)
        if type(total) is not int and least <= LARGEST_RESIDUE:
            listed = without_rounding(listed)
            least, total = min(listed), sum(listed)
        fine = least >= 0 and 0 < total < math.inf
    except (TypeError, ValueError):
        fine = False
    if not fine:
        raise InputError(mistakes.BAD_WEIGHTS(weights=shown(given)))
    return listed


def is_finite(amount: Any) -> bool:
    return (isinstance(amount, Real) or hasattr(amount, "dtype")) and math.isfinite(amount)


def pile(given: Any, method: str) -> list[Any]:
    if isinstance(given, list):
        return given
    raise InputError(NO_LIST(method=method, given=shown(given)))


def die(given: Any, method: str) -> int | list[Any]:
    if isinstance(given, Integral) and not isinstance(given, bool) and int(given) > 0:
        return int(given)
    if isinstance(given, Iterable) and not isinstance(given, dict) and (faces := _in_order(given)):
        return faces
    raise InputError(NO_DIE(method=method, die=shown(given)))


def options(given: Any) -> list[Any]:
    if not isinstance(given, Iterable) or isinstance(given, str):
        raise InputError(mistakes.BAD_OPTIONS(options=shown(given)))
    if listed := _in_order(given):
        return listed
    raise InputError(mistakes.NO_OPTIONS())


def _in_order(items: Iterable[Any]) -> list[Any]:
    """The order of a set differs from one process to the next."""
    if not isinstance(items, set | frozenset):
        return list(items)
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=repr)
