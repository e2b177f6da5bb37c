"""Who sits where in a built-in game: the players' names, and who begins.

The key `first` turns the order until that player is seat 1. A game holds its lists in the turned order, and `first`
then points at seat 1: by name, or else as the number 1. So a game made again from its own keys is not turned again.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from playodds.model.builtin import BuiltIn
from playodds.support import values
from playodds.support.errors import InputError, listed, shown, suggestion
from playodds.support.messages import Message

LONGEST_NAME = 200
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

SAME_NAME = Message("first is {first}, and {count} players have that name. Give the seat's number.")
OR_A_NAME = Message(", or a name: {known}")
NO_NAMES = Message(". The players have no names yet")
NO_SUCH_FIRST = Message("first is {first}; give a seat from 1 to {players}{by_name}.{suggestion}")
BAD_NAME = Message("A name is {name}; give printable text of up to {most} characters.")
NAME_TWICE = Message("names has {name} twice; give each player a different name.")


class Seated(BuiltIn):
    """A built-in game with the key `first`."""

    # The keys that hold one entry for each seat, and those from which the names come.
    _by_seat: ClassVar[tuple[str, ...]] = ("names", "start")
    _naming: ClassVar[tuple[str, ...]] = ("names",)
    players: int
    first: str | int | None

    def _turn_to_first(self, names: Sequence[str] | None) -> None:
        """Call this once the lists by seat are checked and settled, in the order written."""
        if self.first is None:
            return
        names = names or [""] * self.players
        seat = seat_of(self.first, names)
        lists = {key: getattr(self, key) for key in self._by_seat}
        self._settle(**{key: (*own[seat:], *own[:seat]) for key, own in lists.items() if own is not None})
        self._settle(first=names[seat] if _seats_called(names[seat], names) == [seat] else 1)

    def _with_changes(self, changes: Mapping[str, Any]) -> Self:
        game = super()._with_changes(changes)
        if "first" in changes or changes.keys().isdisjoint(self._naming) or game.players != self.players:
            return game
        # New names may have been turned, but the lists that are kept were in seat order already.
        kept = {key: getattr(self, key) for key in self._by_seat if key not in (*changes, *self._naming)}
        turned = {key: own for key, own in kept.items() if key in self._given and getattr(game, key) != own}
        return game.replace(**turned) if turned else game


def seat_of(first: object, names: Sequence[str]) -> int:
    """The seat, from 0, that `first` means: a name in any letter case, or a seat counted from 1."""
    called = _seats_called(first, names) if isinstance(first, str) else []
    if len(called) > 1:
        raise InputError(SAME_NAME(first=shown(first), count=len(called)))
    if called:
        return called[0]
    try:
        return values.whole("first", first, 1, len(names)) - 1
    except InputError:
        known = [name for name in names if name]
        by_name = OR_A_NAME(known=listed(known, "or")) if known else NO_NAMES()
        raise InputError(
            NO_SUCH_FIRST(first=shown(first), players=len(names), by_name=by_name, suggestion=suggestion(first, known))
        ) from None


def checked_name(name: object) -> str:
    """A name as tidy text. It may be empty."""
    text = values.tidy(str(name)) if isinstance(name, str | int) else None
    if text is None or len(text) > LONGEST_NAME or _UNPRINTABLE.search(text):
        raise InputError(BAD_NAME(name=shown(name), most=LONGEST_NAME))
    return text


def checked_names(names: object, players: int) -> tuple[str, ...] | None:
    """The key `names`: None, or one for each seat and no two alike. An empty name leaves its seat unnamed."""
    if names is None:
        return None
    checked = tuple(map(checked_name, values.by_seat("names", names, players)))
    for name in checked:
        if len(_seats_called(name, checked)) > 1:
            raise InputError(NAME_TWICE(name=shown(name)))
    return checked


def _seats_called(name: str, names: Sequence[str]) -> list[int]:
    return [seat for seat, own in enumerate(names) if own and values.folded(own) == values.folded(name)]
