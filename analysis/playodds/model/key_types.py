"""Give a value the type of its key, or refuse it. Otherwise the text "False" would count as true."""

import ast
import dataclasses
import inspect
import math
import re
import sys
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import reduce
from numbers import Number, Real
from typing import Any, Literal, Union, get_args, get_origin

from playodds import registry
from playodds.model.keys import keys_of
from playodds.model.sides import Teams
from playodds.support.errors import OR_ELSE, InputError, listed, shown
from playodds.support.messages import Message
from playodds.support.signatures import signature_of
from playodds.support.values import folded

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = ("none", "null")
_NUMBER = r"[-+]?(\d{1,99}/0*[1-9]\d{0,99}|(\d{1,99}[.,]?\d{0,99}|[.,]\d{1,99})(e[-+]?\d{1,3})?)"
_COLLECTIONS = (tuple, list, set, frozenset, Sequence, Set, Iterable)

MISFIT = Message("{key} is {value}; give {wanted}.")
ONLY_IN_PYTHON = Message("a {kind}, which can be done in Python only")
A_LIST = Message("a list in square brackets")
A_LIST_OF_LENGTH = Message("a list of {count} entries")
A_LIST_OF = Message("a list in square brackets, with {wanted} in place of each entry that is not")
A_TABLE = Message("a table in braces, such as {{1 = 38, 4 = 14}}")
A_TABLE_OF = Message("a table in braces, with {wanted} in place of each entry that is not")
A_TEXT = Message("text")
A_TRUTH = Message("true or false")
A_NUMBER = Message("a number")
A_WHOLE_NUMBER = Message("a whole number")
A_FINITE_NUMBER = Message("a finite number")


class _Misfit(Exception):
    """Its argument says what would fit."""


def with_key_types(game: Any, changes: Mapping[str, Any]) -> dict[str, Any]:
    """`changes`, each in the type of its key. `game` is a game, its class, or a function that makes one.

    A key's type is its annotation, or else follows from its default. Keys that the game does not have are left to the
    caller, and those of a built-in game to its own checks.
    """
    maker = game if inspect.isroutine(game) or isinstance(game, type) else type(game)
    ancestor = registry.ancestor_of(maker) if isinstance(maker, type) else None
    rules = ancestor and registry.imported(ancestor.rules)
    checked_by_game = keys_of(rules) if hasattr(rules, "replace") else []
    typed = dict(changes)
    for key, value in changes.items():
        if key not in checked_by_game:
            try:
                typed[key] = _fitted(value, _type_of(maker, key))
            except _Misfit as wanted:
                raise InputError(MISFIT(key=key, value=shown(value), wanted=wanted)) from None
    return typed


def with_fractions(value: Any) -> Any:
    """TOML has no fractions, so 1/6 arrives as text."""
    return Fraction(value) if isinstance(value, str) and re.fullmatch(r"\d{1,99}/[1-9]\d{0,99}", value) else value


def _type_of(maker: Any, key: str) -> Any:
    parameter = signature_of(maker).parameters.get(key)
    if parameter is None:
        return Any
    hint, default, owner = parameter.annotation, parameter.default, maker
    if dataclasses.is_dataclass(maker) and (field := maker.__dataclass_fields__.get(key)):
        bases = reversed(getattr(maker, "__mro__", ()))
        owner = next(base for base in bases if getattr(base, "__dataclass_fields__", {}).get(key) is field)
        default = default if field.default_factory is dataclasses.MISSING else field.default_factory()
    hint = _resolved(hint.type if isinstance(hint, dataclasses.InitVar) else hint, owner)
    if hint in (parameter.empty, Any, object):
        return Any if default is parameter.empty else _type_like(default)
    if hint in (tuple, list, set, frozenset, dict) and isinstance(default, hint):
        return _type_like(default)
    return Union[hint, None] if default is None else hint  # noqa: UP007


def _resolved(hint: Any, owner: Any) -> Any:
    """An annotation with its strings evaluated; Any where that fails, as for names imported only for type checkers."""
    names = vars(sys.modules.get(owner.__module__, typing))
    try:
        return typing.get_type_hints(types.SimpleNamespace(__annotations__={"key": hint}), names)["key"]
    except Exception:
        return Any


def _type_like(default: Any) -> Any:
    """What a default suggests. The default 1 does not rule out 0.5."""
    kind: Any = type(default)
    if kind in (int, float):
        return Real
    if kind is dict:
        return kind[_common_type(default), _common_type(default.values())]
    if kind in (tuple, list, set, frozenset):
        return kind[_common_type(default), ...] if kind is tuple else kind[_common_type(default)]
    return kind if isinstance(default, bool | str | Fraction | Decimal | Enum | Teams) else Any


def _common_type(items: Iterable[Any]) -> Any:
    kinds = {_type_like(item) for item in items}
    # Faces such as (1, 2, 3) may well be varied to (1, 2, "raven").
    return Union[kinds.pop(), Any] if len(kinds) == 1 else Any  # noqa: UP007


def _fitted(value: Any, hint: Any) -> Any:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, types.UnionType):
        return _any_of(value, parts)
    if kind is Literal:
        return _one_of(value, [(choice, choice) for choice in parts])
    if kind is Any or not isinstance(kind, type):
        return _as_meant(value)
    if issubclass(kind, Enum):
        names = [(member.name, member) for member in kind]
        given = value.name if isinstance(value, Enum) else value  # each load of a file has classes of its own
        return value if isinstance(value, kind) else _one_of(given, names + [(one.value, one) for one in kind])
    if kind in _COLLECTIONS:
        return _collection(value, kind, parts)
    if kind is Teams:
        return Teams(_mapping(value, str, list[int]))
    if kind in (dict, Mapping):
        return _mapping(value, *(parts or (Any, Any)))
    if kind in _SIMPLE:
        return _SIMPLE[kind](value)
    if isinstance(value, str) and str not in kind.__mro__ and kind.__module__ not in ("pathlib", "os"):
        raise _Misfit(ONLY_IN_PYTHON(kind=kind.__name__))
    return value


def _any_of(value: Any, hints: Sequence[Any]) -> Any:
    if type(None) in hints and (value is None or _word(value) in _NOTHING):
        return None
    if type(value) in hints and not isinstance(value, str):
        return value
    wanted = []
    for hint in sorted(hints, key=lambda hint: hint in (str, Any)):  # these take nearly anything, so they come last
        try:
            return _fitted(value, hint)
        except _Misfit as misfit:
            wanted.append(str(misfit))
    raise _Misfit(reduce(lambda one, other: OR_ELSE(one=one, other=other), wanted))


def _one_of(value: Any, choices: Sequence[tuple[Any, Any]]) -> Any:
    """Each choice is a way to write it, and its value."""
    for spelled in (str, lambda written: folded(str(written))):
        for written, choice in choices:
            if spelled(written) == spelled(value):
                return choice
    spellings: dict[str, Any] = {}
    for written, choice in choices:
        spellings.setdefault(repr(choice), written)
    raise _Misfit(listed(spellings.values(), "or"))


def _collection(value: Any, kind: Any, parts: Sequence[Any]) -> Any:
    items = _literal(value)
    if isinstance(items, str) and "," in items:
        items = [_literal(part.strip()) for part in items.strip("()[] ").split(",")]
    if isinstance(items, str | Mapping) or not isinstance(items, Iterable):
        raise _Misfit(A_LIST())
    items = list(items)
    hints = parts if kind is tuple and parts and parts[-1] is not ... else [parts[0] if parts else Any] * len(items)
    if len(hints) != len(items):
        raise _Misfit(A_LIST_OF_LENGTH(count=len(hints)))
    try:
        fitted = [_fitted(item, hint) for item, hint in zip(items, hints, strict=True)]
    except _Misfit as wanted:
        raise _Misfit(A_LIST_OF(wanted=wanted)) from None
    if not isinstance(value, str) and isinstance(value, kind) and list(map(repr, fitted)) == list(map(repr, items)):
        return value
    if kind is not list:  # it may become part of a state, which must be hashable
        fitted = list(map(_frozen, fitted))
    return {Sequence: tuple, Iterable: tuple, Set: frozenset}.get(kind, kind)(fitted)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _mapping(value: Any, key_hint: Any, item_hint: Any) -> Any:
    table = _literal(value)
    if not isinstance(table, Mapping):
        raise _Misfit(A_TABLE())
    try:
        fitted = {_fitted(key, key_hint): _fitted(item, item_hint) for key, item in table.items()}
    except _Misfit as wanted:
        raise _Misfit(A_TABLE_OF(wanted=wanted)) from None
    return table if fitted == table else fitted


def _truth(value: Any) -> bool:
    if _word(value) in _TRUTHS:
        return _TRUTHS[_word(value)]
    if str(value) not in ("True", "False", "1", "0"):
        raise _Misfit(A_TRUTH())
    return str(value) in ("True", "1")


def _number(value: Any) -> Any:
    """Ints and fractions stay what they are: as weights they are exact, and ints count faces."""
    if re.fullmatch(_NUMBER, text := _word(value)) and not re.fullmatch(r"[1-9]\d*,\d{3}", text):
        text = text.replace(",", ".")
        value = Fraction(text) if "/" in text else int(text) if text.lstrip("+-").isdigit() else float(text)
    if isinstance(value, bool) or not isinstance(value, Real | Decimal) or value != value:
        raise _Misfit(A_NUMBER())
    return value


def _whole(value: Any) -> Any:
    with suppress(_Misfit):
        if abs(number := _number(value)) == math.inf:  # the usual way to say "no limit"
            return number
        if number == int(number):
            return int(number)
    raise _Misfit(A_WHOLE_NUMBER())


def _fraction(value: Any) -> Fraction:
    if abs(number := _number(value)) == math.inf:
        raise _Misfit(A_FINITE_NUMBER())
    return Fraction(str(number))


def _decimal(value: Any) -> Decimal:
    number = _number(value)
    return Decimal(number.numerator) / number.denominator if isinstance(number, Fraction) else Decimal(str(number))


def _text(value: Any) -> str:
    if value is None or (isinstance(value, Iterable) and not isinstance(value, str)):
        raise _Misfit(A_TEXT())
    return value if isinstance(value, str) else str(value).lower() if isinstance(value, bool) else str(value)


def _nothing(value: Any) -> None:
    if value is not None:
        raise _Misfit("none")


def _as_meant(value: Any) -> Any:
    """Where no type is known: what Python would make of the few words and numbers that TOML leaves as text."""
    if _word(value) in ("true", "false"):
        return _truth(value)
    if isinstance(value, str) and (value == "None" or re.fullmatch(r"-?(\.\d+|\d+\.)|\(.*\)", value)):
        return _literal(value)
    return with_fractions(value)


def _literal(value: Any) -> Any:
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return ast.literal_eval(value.strip()) if isinstance(value, str) else value
    return value


def _word(value: Any) -> str:
    return folded(value) if isinstance(value, str) else ""


_SIMPLE: dict[type, Callable[[Any], Any]] = {
    bool: _truth,
    int: _whole,
    float: _number,
    Real: _number,
    Number: _number,
    Fraction: _fraction,
    Decimal: _decimal,
    str: _text,
    type(None): _nothing,
}
