"""Decks and hands that are better or less known than a game with secrets means them to be, as random play shows."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import pairwise, product
from typing import Any, NamedTuple

from playodds.model.scripts.marks import Hidden, Private
from playodds.model.scripts.referee import Rehearsal
from playodds.model.scripts.state import Layout, Position, State, copied, fields_of
from playodds.model.scripts.turn import Script
from playodds.support.errors import InputError

_DEALS, _CALLS, _CALLS_OF_A_GAME = 30, 300, 30
_FEWEST_CARDS = 5
_MOST_OF_THEM = 0.75


class Decks(NamedTuple):
    telling: list[tuple[str, str]]
    """Each open field that gives away a private one, with that."""
    shows_a_shuffle: bool
    unshuffled: list[str]
    """Hidden piles that lie in the same order in every game."""
    hidden_hands: list[str]
    """Hidden fields with an entry for each seat, from which that seat chooses."""


class _Taken(NamedTuple):
    """A card that has left a pile, and not yet been seen to arrive anywhere."""

    way: tuple[int, ...]
    """The lines of the calls that led to it."""
    pile: list[Any]
    card: Any
    weights: list[Any]
    """As they were, if the card is the index that a draw gave."""
    held: dict[str, int]


class _Offer(NamedTuple):
    options: set[str]
    entries: dict[str, list[set[str]]]
    """For each field that has an entry for each seat: the cards of the chooser and of the next seat."""


def open_decks(game: Script, layout: Layout, start: Position) -> Decks:
    dealer, position, deals = _Dealer(game, layout), start, []
    orders = [] if start == layout.unset else [dealer.orders(layout.example)]
    with suppress(InputError):  # random play may come to a mistake that the game's own strategies never meet
        for _ in range(_DEALS if start == layout.unset else 0):
            deals.append(fields_of(dealer.set_up()))
            orders.append(dealer.orders(deals[-1]))
        for call in range(_CALLS):
            position = dealer.call(position if call % _CALLS_OF_A_GAME and dealer.winners is None else start)
    # A card that is turned up may now and then equal one that a hand gains, but not every time.
    telling = {way[:2] for way, held in dealer.arrivals.items() if len(held) >= _FEWEST_CARDS and all(held)}
    telling |= {names for names in product(dealer.open, dealer.private) if _is_the_rest(deals, *names)}
    unshuffled = [name for name in dealer.hidden if _is_in_order([order.get(name, []) for order in orders])]
    hands = set[str]()
    for offers in dealer.offers.values():
        if (sources := _sources(offers)) <= {*dealer.hidden}:
            hands |= sources
    return Decks(sorted(telling), dealer.shows_a_shuffle, [] if dealer.shuffles_in_play else unshuffled, sorted(hands))


def _is_in_order(piles: list[list[str]]) -> bool:
    return bool(piles) and len(set(piles[0])) > 1 and all(pile == piles[0] for pile in piles)


def _sources(offers: list[_Offer]) -> set[str]:
    """The fields in which the chooser's entry, unlike the next seat's, always has the options that come and go."""
    constant = set.intersection(*(offer.options for offer in offers))
    cases = [(options - constant, entries) for options, entries in offers if options != constant]
    return {
        name
        for name in (cases[0][1] if len(cases) >= _FEWEST_CARDS else ())
        if all(name in entries and cards <= entries[name][0] for cards, entries in cases)
        and not all(cards <= entries[name][1] for cards, entries in cases)
    }


def _is_the_rest(deals: list[dict[str, Any]], deck: str, hands: str) -> bool:
    """Whether the cards that the hands gain from one deal to the next are those that the deck loses."""
    if not all(_is_a_pile(deal.get(deck)) for deal in deals):
        return False
    ways: list[Callable[[Any], Counter[Any]]] = [_counted, partial(_counted, holders=(list, set, tuple)), _by_kind]
    for count in ways:
        moved = between_them = 0
        for one, other in pairwise(deals):
            gains, losses = count(other[hands]) - count(one[hands]), count(one[deck]) - count(other[deck])
            moved += max(gains.total(), losses.total())
            between_them += (gains & losses).total()
        if between_them >= max(_FEWEST_CARDS, _MOST_OF_THEM * moved):
            return True
    return False


class _Dealer(Rehearsal):
    """Follows the cards that are dealt in `play`."""

    def __init__(self, game: Script, layout: Layout) -> None:
        super().__init__(game, layout)
        self.open = [name for name in layout.example if name not in dict(layout.marks)]
        self.private = [name for name, mark in layout.marks if mark is Private]
        self.hidden = [name for name, mark in layout.marks if mark is Hidden]
        self.shows_a_shuffle = self.shuffles_in_play = False
        self.offers: dict[tuple[int, ...], list[_Offer]] = defaultdict(list)
        """By the lines of the calls that led to a choice."""
        self._dealt_from: list[tuple[list[Any], list[Any]]] = []
        self.arrivals: dict[tuple[str, str, Any], list[bool]] = defaultdict(list)
        """By open field, private field and way: for each card that left the one, whether it came to the other."""

    def _begin(self, position: Position) -> State:
        self._taken: list[_Taken] = []
        self._shuffled: list[tuple[list[Any], list[Any]]] = []
        self._dealt_from = []
        return super()._begin(position)

    def orders(self, fields: dict[str, Any]) -> dict[str, list[str]]:
        """Each hidden pile as it lay before `setup` dealt from it."""
        before = {id(pile): order for pile, order in reversed(self._dealt_from)}
        piles = {name: pile for name in self.hidden if isinstance(pile := fields.get(name), list)}
        return {name: [*map(repr, before.get(id(pile), pile))] for name, pile in piles.items()}

    def choose(self, options: Any, seat: int | None = None, name: str = "", *, secret: bool = False) -> Any:
        listed, seat = self._offer(options, seat, "choose")
        entries = {
            field: [{*_counted([value[own]])} for own in (seat, (seat + 1) % self.players)]
            for field, value in fields_of(self.state).items()
            if isinstance(value, list | tuple) and len(value) == self.players
        }
        self.offers[_way()].append(_Offer({*map(repr, listed)}, entries))
        return super().choose(listed, seat, name, secret=secret)

    def call(self, position: Position) -> Position:
        following = super().call(position)
        self._trace()
        return following

    def pick(self, options: list[Any], seat: int) -> int:
        self._trace()
        return super().pick(options, seat)

    def deal(self, pile: list[Any]) -> Any:
        if self.in_setup:
            self._dealt_from.append((pile, copy(pile)))
        return self._take_note(pile, super().deal(pile), [])

    def draw(self, weights: Any) -> int:
        index = super().draw(weights)
        return self._take_note(weights, index, weights.copy()) if isinstance(weights, list) else index

    def shuffle(self, items: list[Any]) -> None:
        super().shuffle(items)
        self.shuffles_in_play |= not self.in_setup
        self._shuffled.append((items, copied(items)))

    def _take_note(self, pile: list[Any], card: Any, weights: list[Any]) -> Any:
        if not self.in_setup:
            held = {name: self._held(name, card, weights) for name in self.private}
            self._taken.append(_Taken(_way(), pile, card, weights, held))
        return card

    def _held(self, name: str, card: Any, weights: list[Any]) -> int:
        """How many such cards a private field has. After a draw, a hand may also count each kind."""
        entries = getattr(self.state, name)
        if weights and all(isinstance(entry, list) and len(entry) == len(weights) for entry in entries):
            return sum(entry[card] for entry in entries if isinstance(entry[card], int))
        cards = _counted(entries)
        return cards[repr(card)] + (cards[repr(card + 1)] if weights else 0)

    def _trace(self) -> None:
        for deck in self.open:
            if _is_a_pile(cards := getattr(self.state, deck, None)):
                self._trace_deals(deck, cards)
                self._trace_shuffles(deck, cards)
        self._taken, self._shuffled = [], []

    def _trace_deals(self, deck: str, cards: Any) -> None:
        for way, pile, card, weights, held in self._taken:
            if cards is pile and not (weights and weights == pile):  # weights that stay give nothing away
                for name, before in held.items():
                    self.arrivals[deck, name, way].append(self._held(name, card, weights) > before)

    def _trace_shuffles(self, deck: str, cards: Any) -> None:
        for items, order in self._shuffled:
            hands = {name: _counted(getattr(self.state, name)) for name in self.private}
            is_a_run = any(list(cards) == order[first : first + len(cards)] for first in range(len(order)))
            elsewhere = len(order) - len(cards) - sum(hand.total() for hand in hands.values())
            is_the_rest = elsewhere <= 1 and Hidden not in dict(self.layout.marks).values()  # one may be turned up
            if cards and (cards is items or (is_a_run and is_the_rest)):
                self.shows_a_shuffle |= len(cards) > 1
                for name, hand in hands.items():
                    self.arrivals[deck, name, ()].append(bool((_counted(order) - _counted(cards)) & hand))


def _way() -> tuple[int, ...]:
    """The lines of the calls that have led here, within this call of `play`."""
    way, frame = list[int](), sys._getframe(1)
    while frame.f_code is not _Dealer.call.__code__ and frame.f_back:
        way, frame = [*way, frame.f_lineno], frame.f_back
    return tuple(way)


def _is_a_pile(value: Any) -> bool:
    """A pair is rather one card."""
    return isinstance(value, list | set) or (isinstance(value, tuple) and len(value) > 2)


def _counted(pile: Any, holders: tuple[type, ...] = (list, set)) -> Counter[str]:
    def cards(items: Any) -> Iterator[Any]:
        for item in items:
            yield from cards(item) if isinstance(item, holders) else [item]

    return Counter(map(repr, cards(pile)))


def _by_kind(pile: Any) -> Counter[int]:
    """Of a list that has a count for each kind of card, or of several such."""
    found = Counter({kind: item for kind, item in enumerate(pile) if isinstance(item, int)})
    return sum((_by_kind(item) for item in pile if isinstance(item, list)), found)
