"""How a game labels its keys. `present/words.py` turns labels and states into sentences."""

import copy
import dataclasses
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from playodds.support.errors import InputError, shown
from playodds.support.languages import game_words
from playodds.support.messages import Message

T = TypeVar("T")
Text = str | Message

NOT_WORDS = Message('key() takes words after the default, as in po.key(10, "Points to win"), and got {value}.')


class Label(NamedTuple):
    name: Text = ""
    hint: Text = ""
    unit: Text = ""
    values: Mapping[Any, Text] = {}


def key(default: T, label: Text, *, hint: Text = "", unit: Text = "", values: Mapping[Any, Text] | None = None) -> T:
    """A dataclass field, with the words that controls, advice and cards use for it.

    Parameters
    ----------
    default
        The key's value as the game comes in the box.
    label
        What the key is called.
    hint
        A sentence under its control.
    unit
        What it counts, as "cherry|cherries", or what it numbers, as "square {n}".
    values
        Words for those of its values that are codes.

    Example
    -------
    >>> from dataclasses import dataclass
    >>> @dataclass
    ... class Cherries:
    ...     goal: int = po.key(10, "Cherries to win", unit="cherry|cherries")
    >>> Cherries().goal
    10
    """
    if not isinstance(values, Mapping | None):
        raise InputError(NOT_WORDS(value=shown(values)))
    for text in (label, hint, unit, *(values or {}).values()):
        if not isinstance(text, str | Message):
            raise InputError(NOT_WORDS(value=shown(text)))
    metadata = {Label: Label(label, hint, unit, values or {})}
    if isinstance(default, list | dict | set):
        return dataclasses.field(default_factory=lambda: copy.deepcopy(default), metadata=metadata)
    return dataclasses.field(default=default, metadata=metadata)


def stated_label(game: object, name: str) -> Label | None:
    """A subclass that only gives a key another default keeps its label."""
    fields = (vars(kind).get("__dataclass_fields__", {}).get(name) for kind in type(game).__mro__)
    return next((field.metadata[Label] for field in fields if field and Label in field.metadata), None)


@contextmanager
def translated_refusals(game: object) -> Iterator[None]:
    """While a game is made: what its `__post_init__` refuses is said in the reader's language."""
    try:
        yield
    except InputError as error:
        error.args = tuple(game_words(game, part) if isinstance(part, str) else part for part in error.args)
        raise
