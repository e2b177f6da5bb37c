"""A script's answer is right only if all its luck comes from `turn`, and all its memory is in the state."""

import pickle
import random
from types import ModuleType
from typing import Any

import numpy as np

from playodds.model.scripts.mistakes import place
from playodds.model.scripts.reach import UNSET, Mention, functions_of, mentions
from playodds.model.scripts.strategies import Strategies
from playodds.model.scripts.turn import Script
from playodds.support.errors import InputError
from playodds.support.messages import Message

_OWN_DICE = ("random", "secrets", "numpy.random")
OWN_DICE = Message(
    "the script rolls its own dice with {name}, whose random numbers playodds cannot follow. Take all luck from turn: "
    "turn.roll(6) for a die, turn.deal(deck) for a card, turn.shuffle(deck) for a pile whose order matters. "
    "To shuffle or deal before the game, write setup(self, turn)."
)
OUTSIDE_THE_STATE = Message(
    "the script changes {name}, which is outside the state. "
    "Keep all that changes in s, copy a list before changing it, and count with turn.count."
)


class Watch:
    """Refuses a script with dice of its own at once. `check` refuses one that has since kept state elsewhere."""

    def __init__(self, game: Script, strategies: Strategies) -> None:
        self._mentions = [each for function in functions_of(game, strategies) for each in mentions(game, function)]
        for mention in self._mentions:
            if _is_dice(mention):
                raise InputError(OWN_DICE(name=mention.name), place=place(mention.file, mention.line))
        distinct = {(mention.name, id(mention.holder)): mention for mention in self._mentions}
        self._before = [(mention, _snapshot(mention.value())) for mention in distinct.values()]

    def check(self, origin: str) -> None:
        """`origin` says which state was played last."""
        for mention, before in self._before:
            if _snapshot(mention.value()) != before:
                same = [other for other in self._mentions if other.name == mention.name]
                culprit = max(same, key=lambda other: other.stores)
                where = place(culprit.file, culprit.line)
                raise InputError(OUTSIDE_THE_STATE(name=mention.name), place=where, state=origin)


def _is_dice(mention: Mention) -> bool:
    if mention.holder is None:
        return mention.name in _OWN_DICE
    value = mention.value()
    if isinstance(value, ModuleType):
        return value.__name__ in _OWN_DICE
    if isinstance(value, list | tuple | dict | int | str):
        return False
    makers = [type(value), type(getattr(value, "__self__", None)), value]
    modules = [str(getattr(maker, "__module__", "")) for maker in makers]
    return (
        isinstance(value, random.Random)
        or (mention.name == "random" and mention.holder is vars(np))  # which numpy imports on first use
        or any(module in _OWN_DICE or module.startswith("numpy.random") for module in modules)
    )


def _snapshot(value: Any) -> object:
    if value is UNSET or callable(value) or isinstance(value, ModuleType):
        return None
    if isinstance(value, list | tuple | dict | set | int | float | str):
        return repr(value)
    try:
        return pickle.dumps(value)
    except Exception:  # a user's object may fail in any way
        return repr(value)
