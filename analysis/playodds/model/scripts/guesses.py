"""Guess a whole state from what one seat sees of it, by the states of random games.

The methods of `Guesser` keep to what compiles, and are compiled with the script. So there is no twin of them.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, combinations
from typing import Any, Protocol

from playodds.model.scripts.referee import Rehearsal, set_up
from playodds.model.scripts.secrets import Secrets
from playodds.model.scripts.spelling import is_atom
from playodds.model.scripts.state import Position, fields_of
from playodds.model.scripts.turn import Script

_ALL, _NOBODY = -1, -2  # who sees a part, besides a seat
_NO_LIST = _NO_PACK = -1
_CALLS, _MOST_CALLS_OF_A_GAME = 3000, 200
_MOST_KEPT, _FEWEST_DONORS = 1000, 30
_MOST_FIELDS_OF_A_PACK = 6


class Dice(Protocol):
    def roll(self, die: int, /) -> int: ...


class _RandomGames(Rehearsal):
    def visits(self, start: Position) -> Counter[Position]:
        positions: list[Position] = []
        while len(positions) < _CALLS:
            position = self.call(start) if start == self.layout.unset else start
            for _ in range(_MOST_CALLS_OF_A_GAME):
                positions.append(position)
                position = self.call(position)
                if self.winners is not None:
                    break
        return Counter(positions)

    def by_weight(self, weights: list[Any]) -> int:
        return self._dice.choices(range(len(weights)), [*map(float, weights)])[0]


class Guesser:
    """A state is a list of *parts*: its fields, with a private one's entries one by one, and the seat to move.

    A *view* has the parts that a seat sees, and the lengths of the others. The *stock* has states of random games, and
    a *donor* is the place of one in it. Fields share a *pack* if their items always add up to the same.
    """

    def __init__(self, game: Script) -> None:
        layout, start = set_up(game)
        secrets, players = Secrets.of(game, layout), int(game.players)
        visits = list(_RandomGames(game, layout).visits(start).items())
        visits = visits[:: 1 + len(visits) // _MOST_KEPT]
        states = [[*map(_plain, fields_of(layout.state_at(each)).values()), each[-1]] for each, _ in visits]
        viewers = [
            [*range(players)] if name in secrets.private else [_NOBODY if name in secrets.hidden else _ALL]
            for name in (*layout.example, None)
        ]
        self.is_private = [own[0] >= 0 for own in viewers]
        self.is_tuple = [isinstance(value, tuple) for value in states[0]]
        self.starts = [0, *accumulate(map(len, viewers))]
        self.viewers = [viewer for own in viewers for viewer in own]
        self.visits = [count for _, count in visits]
        self.stock = [self.parts(fields) for fields in states]
        self.views = [[self.view(fields, seat) for fields in states] for seat in range(players)]
        self.samples = [_sample(column) for column in zip(*self.stock, strict=True)]
        spans = [slice(*pair) for pair in zip(self.starts, self.starts[1:-1], strict=False)]
        items = [[_items_of(parts[span]) for parts in self.stock] for span in spans]
        packs = _packs(items, marked=[field for field in range(len(spans)) if viewers[field] != [_ALL]])
        self.packs = list(packs.values())
        self.pack_of = [
            next((number for number, fields in enumerate(packs) if field in fields), _NO_PACK)
            for field, own in enumerate(viewers)
            for _ in own
        ]

    def parts(self, fields: list[Any]) -> list[Any]:
        parts: list[Any] = []
        for value, is_private in zip(fields, self.is_private, strict=True):
            parts.extend(value if is_private else [value])
        return parts

    def view(self, fields: list[Any], seat: int) -> list[Any]:
        """`fields` end with the seat to move. No other method is given the true state."""
        parts = self.parts(fields)
        for part, viewer in enumerate(self.viewers):
            if viewer != _ALL and viewer != seat:
                parts[part] = _length(parts[part])
        return parts

    def donors(self, view: list[Any], seat: int) -> list[int]:
        """Those with the same view, and the nearest if that is too few. Each comes as often as it was visited."""
        misses = [sum(own != other[part] for part, own in enumerate(view)) for other in self.views[seat]]
        donors: list[int] = []
        for distance in range(len(view) + 1):
            for donor, missed in enumerate(misses):
                if missed == distance:
                    donors.extend([donor] * self.visits[donor])
            if len(donors) >= _FEWEST_DONORS:
                break
        return donors

    def guess(self, view: list[Any], seat: int, donor: int, dice: Dice) -> list[Any]:
        """The fields of a state with this view. Its unseen parts are the donor's, or are dealt from their pack."""
        packs, parts, unseen = [pack.copy() for pack in self.packs], view.copy(), []
        for part, viewer in enumerate(self.viewers):
            if viewer not in (_ALL, seat):
                unseen.append(part)
            elif self.pack_of[part] != _NO_PACK:
                pack = packs[self.pack_of[part]]
                for item in _items_of(view[part]):
                    if item in pack:
                        pack.remove(item)
        for part in unseen:
            value, sample = self.stock[donor][part], self.samples[part]
            if view[part] not in (_NO_LIST, _length(value)):
                value = [sample[dice.roll(len(sample)) - 1] for _ in range(view[part])]
            parts[part] = value if self.pack_of[part] == _NO_PACK else _dealt(value, packs[self.pack_of[part]], dice)
        fields = []
        for field in range(len(self.is_private) - 1):
            own = parts[self.starts[field] : self.starts[field + 1]]
            fields.append(own[0] if not self.is_private[field] else tuple(own) if self.is_tuple[field] else own)
        return fields


def _length(part: Any) -> int:
    return len(part) if isinstance(part, list) else _NO_LIST


def _items_of(value: Any) -> list[Any]:
    """All that is in it and is no list."""
    if not isinstance(value, list):
        return [value]
    items = []
    for inner in value:
        if isinstance(inner, list):
            items.extend(_items_of(inner))
        else:
            items.append(inner)
    return items


def _dealt(value: Any, pack: list[Any], dice: Dice) -> Any:
    """The same shape, with items from the pack."""
    if isinstance(value, list):
        return [_dealt(inner, pack, dice) for inner in value]
    return pack.pop(dice.roll(len(pack)) - 1) if pack and value is not None else value


def _sample(column: Iterable[Any]) -> list[Any]:
    """Of the items that a part holds when it is a list."""
    items = [item for part in column if isinstance(part, list) for item in part]
    return items[:: 1 + len(items) // _MOST_KEPT] or [0]


def _packs(items: list[list[list[Any]]], marked: list[int]) -> dict[tuple[int, ...], list[Any]]:
    """By their fields. `items` has those of each field in each state.

    Only what a marked field may hold is counted, so that a 0 may stand for no card elsewhere.
    """
    names = [[[repr(item) for item in own if item is not None] for own in column] for column in items]
    cards = {name for field in marked for own in names[field] for name in own}
    sums = [[sum(hash(name) for name in own if name in cards) for own in column] for column in names]
    left, packs = [field for field, column in enumerate(sums) if any(column)][:20], {}
    for size in range(1, _MOST_FIELDS_OF_A_PACK + 1):
        for fields in combinations(tuple(left), size):
            if {*fields} <= {*left} and {*fields} & {*marked}:
                totals = map(sum, zip(*(sums[field] for field in fields), strict=True))
                first = next(totals)
                if all(total == first for total in totals):
                    packs[fields] = [item for field in fields for item in items[field][0] if repr(item) in cards]
                    left = [field for field in left if field not in fields]
    return packs


def _plain(value: Any) -> Any:
    """With Python's own sets, which compile as constants."""
    if isinstance(value, set | frozenset):
        return set(value) if isinstance(value, set) else frozenset(value)
    if isinstance(value, dict):
        return type(value)({key: _plain(item) for key, item in value.items()})
    return type(value)(map(_plain, value)) if type(value) in (list, tuple) and not is_atom(value) else value
