"""What a seat sees of a position with secrets, as a person gives it."""

from itertools import cycle, islice
from typing import Any

from playodds.model.scripts.given import DOES_NOT_FIT, LEFT_TO_LUCK, Positions, Where, fields_given, spelling
from playodds.model.scripts.marks import Hidden, Private
from playodds.model.scripts.secrets import Unseen
from playodds.model.scripts.state import Position, no_field
from playodds.support.errors import InputError, listed, shown


class GivenView:
    """A private field may be the seat's own entry alone, or a list by seat. Where a list is unseen, its length may
    stand for it. Of all that the seat cannot see, only such lengths are kept.

    `fields` has those that were given, as `secrets.seen` has them; `Unseen()` is also a list of any length.
    `ignored` names those in which more was given than the seat can see.
    """

    def __init__(self, positions: Positions, state: Where, seat: int) -> None:
        self._positions, self.seat = positions, seat
        self._example, self._marks = positions.layout.example, dict(positions.layout.marks)
        self.ignored: list[str] = []
        self.fields = {name: self._seen(name, value) for name, value in fields_given(state).items()}

    def _seen(self, name: str, value: Any) -> Any:
        if name not in self._example:
            raise InputError(DOES_NOT_FIT(state=shown({name: value}), fault=no_field(name, list(self._example))))
        example, mark = self._example[name], self._marks.get(name)
        if mark is not Private:
            return self._unseen(name, value, example) if mark else value
        has_entries = isinstance(value, list | type(example)) and len(value) == len(example)
        if not has_entries or (isinstance(example[self.seat], list) and not _could_be_by_seat(value, self.seat)):
            value = [value if seat == self.seat else None for seat in range(len(example))]
        entries = [
            own if seat == self.seat else self._unseen(name, own, example[seat]) for seat, own in enumerate(value)
        ]
        if isinstance(example[self.seat], list) and isinstance(entries[self.seat], int | str):  # one die or card
            entries[self.seat] = [entries[self.seat]]
        return entries

    def _unseen(self, name: str, value: Any, example: Any) -> Unseen:
        if isinstance(value, Unseen):
            return value
        if isinstance(example, list) and type(value) is int and value >= 0:
            return Unseen(value)
        is_list = isinstance(value, list) or (isinstance(example, list) and isinstance(value, tuple))
        if name not in self.ignored and any(item is not None for item in (value if is_list else [value])):
            self.ignored.append(name)
        return Unseen(len(value) if is_list else None)

    def any_position(self, mover: int) -> Position:
        """One that looks like this to the seat, for a player who goes by nothing else. The rest is as in `setup`."""
        lucky = [name for name in self._positions.lucky_fields if self._marks.get(name) is not Hidden]
        if missing := [name for name in lucky if name not in self.fields]:
            first = self._example[missing[0]][self.seat] if missing[0] in self._marks else self._example[missing[0]]
            raise InputError(LEFT_TO_LUCK(fields=listed(missing), example=f"{missing[0]}={shown(first)}"))
        fields = dict(self._example)
        items = [item for value in fields.values() for item in _tuples_in(value)]
        cards = {repr(spelling(item)): item for item in items}
        for name, value in self.fields.items():
            fields[name] = _filled(value, fields[name], cards)
        return self._positions.of(fields, mover)


def _could_be_by_seat(value: Any, seat: int) -> bool:
    """Of a field whose entries are lists. Else it is a hand that happens to have as many cards as there are seats."""
    return isinstance(value[seat], list) or any(isinstance(own, list | Unseen | None) for own in value)


def _tuples_in(value: Any) -> list[Any]:
    if isinstance(value, list):
        return [item for part in value for item in _tuples_in(part)]
    return [value] * isinstance(value, tuple)


def _filled(value: Any, example: Any, cards: dict[str, Any]) -> Any:
    """A typed (hearts, 7) stands for one of the game's `cards`, such as ("hearts", "7")."""
    if isinstance(value, Unseen):
        return example if value.length is None else [*islice(cycle(example or cards.values() or [0]), value.length)]
    if isinstance(value, list):
        examples = cycle(example if isinstance(example, list | tuple) and example else [None])
        return [_filled(own, next(examples), cards) for own in value]
    return cards.get(repr(spelling(value)), value)
