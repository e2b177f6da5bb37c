"""Open fields that a game with secrets deals its hands from, or keeps a shuffled pile in, as random play shows."""

import sys
from collections import Counter, defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

from playodds.model.scripts.marks import Hidden, Private
from playodds.model.scripts.referee import Rehearsal
from playodds.model.scripts.state import Layout, Position, State, copied, fields_of
from playodds.model.scripts.turn import Script
from playodds.support.errors import InputError

_CALLS, _CALLS_OF_A_GAME = 300, 30
_FEWEST_CARDS = 5


class Decks(NamedTuple):
    telling: list[tuple[str, str]]
    """Each open field that gives away a private one, with that."""
    shows_a_shuffle: bool


class _Taken(NamedTuple):
    """A card that has left a pile, and not yet been seen to arrive anywhere."""

    way: tuple[int, ...]
    """The lines of the calls that led to it."""
    pile: list[Any]
    card: Any
    weights: list[Any]
    """As they were, if the card is the index that a draw gave."""
    held: dict[str, int]


def open_decks(game: Script, layout: Layout, start: Position) -> Decks:
    dealer, position = _Dealer(game, layout), start
    with suppress(InputError):  # random play may come to a mistake that the game's own strategies never meet
        for call in range(_CALLS):
            begins_anew = call % _CALLS_OF_A_GAME == 0 or dealer.winners is not None
            position = dealer.call(start if begins_anew else position)
    # A card that is turned up may now and then equal one that a hand gains, but not every time.
    telling = {way[:2] for way, held in dealer.arrivals.items() if len(held) >= _FEWEST_CARDS and all(held)}
    return Decks(sorted(telling), dealer.shows_a_shuffle)


class _Dealer(Rehearsal):
    def __init__(self, game: Script, layout: Layout) -> None:
        super().__init__(game, layout)
        self._private = [name for name, mark in layout.marks if mark is Private]
        self.shows_a_shuffle = False
        self.arrivals: dict[tuple[str, str, Any], list[bool]] = defaultdict(list)
        """By open field, private field and way: for each card that left the one, whether it came to the other."""

    def _begin(self, position: Position) -> State:
        self._taken: list[_Taken] = []
        self._shuffled: list[tuple[list[Any], list[Any]]] = []
        return super()._begin(position)

    def call(self, position: Position) -> Position:
        following = super().call(position)
        self._trace()
        return following

    def pick(self, options: list[Any], seat: int) -> int:
        self._trace()
        return super().pick(options, seat)

    def deal(self, pile: list[Any]) -> Any:
        return self._take_note(pile, super().deal(pile), [])

    def draw(self, weights: Any) -> int:
        index = super().draw(weights)
        return self._take_note(weights, index, weights.copy()) if isinstance(weights, list) else index

    def shuffle(self, items: list[Any]) -> None:
        super().shuffle(items)
        self._shuffled.append((items, copied(items)))

    def _take_note(self, pile: list[Any], card: Any, weights: list[Any]) -> Any:
        way, frame = list[int](), sys._getframe(2)
        while frame.f_code is not _Dealer.call.__code__ and frame.f_back:
            way, frame = [*way, frame.f_lineno], frame.f_back
        held = {name: 0 if self.in_setup else self._held(name, card, weights) for name in self._private}
        self._taken.append(_Taken(tuple(way), pile, card, weights, held))
        return card

    def _held(self, name: str, card: Any, weights: list[Any]) -> int:
        """How many such cards a private field has. After a draw, a hand may also count each kind."""
        entries = getattr(self.state, name)
        if weights and all(isinstance(entry, list) and len(entry) == len(weights) for entry in entries):
            return sum(entry[card] for entry in entries if isinstance(entry[card], int))
        cards = _cards_in(entries)
        return cards.count(card) + (cards.count(card + 1) if weights else 0)

    def _trace(self) -> None:
        for deck, cards in fields_of(self.state).items():
            if deck not in dict(self.layout.marks) and isinstance(cards, list | tuple):
                self._trace_deals(deck, cards)
                self._trace_shuffles(deck, cards)
        self._taken, self._shuffled = [], []

    def _trace_deals(self, deck: str, cards: Any) -> None:
        for way, pile, card, weights, held in self._taken:
            is_the_pile = cards is pile or (self.in_setup and cards and _counted(cards) == _counted(pile))
            if is_the_pile and not (weights and weights == pile):  # weights that stay give nothing away
                for name, before in held.items():
                    self.arrivals[deck, name, way].append(self._held(name, card, weights) > before)

    def _trace_shuffles(self, deck: str, cards: Any) -> None:
        for items, order in self._shuffled:
            hands = {name: _counted(_cards_in(getattr(self.state, name))) for name in self._private}
            is_an_end = len(cards) > 0 and list(cards) in (order[: len(cards)], order[-len(cards) :])
            elsewhere = len(order) - len(cards) - sum(hand.total() for hand in hands.values())
            is_the_rest = elsewhere <= 1 and Hidden not in dict(self.layout.marks).values()  # one may be turned up
            if cards is items or (is_an_end and is_the_rest):
                self.shows_a_shuffle |= len(cards) > 1
                for name, hand in hands.items():
                    self.arrivals[deck, name, ()].append(bool((_counted(order) - _counted(cards)) & hand))


def _cards_in(entries: Any) -> list[Any]:
    return [card for entry in entries for card in (entry if isinstance(entry, list | set) else [entry])]


def _counted(cards: Any) -> Counter[str]:
    return Counter(map(repr, cards))
