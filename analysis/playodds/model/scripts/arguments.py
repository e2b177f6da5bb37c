"""Checks what a script hands to the methods of `turn`."""

import math
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

from playodds.model.scripts import mistakes
from playodds.model.scripts.totals import At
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
NO_PLACE = Message(
    'turn.count has at={at}. Give a number, a string or a pair of them as the place: at=12, at="jail" or at=(2, 3).'
)
NO_FLAG = Message("turn.{method} has secret={secret}. Give True or False; turn.show lets another seat see it too.")
LISTS_AS_OPTIONS = Message(
    "turn.choose_together has {options}. An option is a number, a string or a tuple. "
    "For each seat's own options, give a dict: turn.choose_together({by_seat})."
)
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


def place(given: Any) -> At | None:
    """Equal places become one: True and 1.0 are 1, and a list of two is a pair."""
    if given is None or type(given) is int:
        return given
    if isinstance(given, tuple | list) and len(given) == 2:
        return _part_of_place(given[0], given), _part_of_place(given[1], given)
    return _part_of_place(given, given)


def _part_of_place(part: Any, given: Any) -> float | str:
    if isinstance(part, str):
        return str.__str__(part)  # of an enum member, its value
    if isinstance(part, Integral):
        return int(part)
    if isinstance(part, Real) and math.isfinite(number := float(part)):
        return int(number) if number.is_integer() else number
    raise InputError(NO_PLACE(at=shown(given)))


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


def options(given: Any, method: str) -> list[Any]:
    if not isinstance(given, Iterable) or isinstance(given, str):
        raise InputError(mistakes.BAD_OPTIONS(method=method, options=shown(given)))
    if listed := _in_order(given):
        return listed
    raise InputError(mistakes.NO_OPTIONS(method=method))


def for_every_seat(listed: list[Any]) -> list[Any]:
    """Lists among the options of `choose_together` are surely meant by seat."""
    if any(isinstance(option, list | range | set | frozenset) for option in listed):
        raise InputError(LISTS_AS_OPTIONS(options=shown(listed), by_seat=shown(dict(enumerate(listed)))))
    return listed


def _in_order(items: Iterable[Any]) -> list[Any]:
    """The order of a set differs from one process to the next."""
    if not isinstance(items, set | frozenset):
        return list(items)
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=repr)
