"""Who wins and loses together. A *side* is a seat on its own, a team, or all seats of a cooperative game."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from numbers import Integral
from typing import Any, TypeVar, final

from playodds.support.errors import InputError, listed, shown
from playodds.support.messages import Message

T = TypeVar("T")
Winners = tuple[int, ...]
"""Those who have a part of first place, in order."""
BY_LOSING = 1 << 60
"""Where winners are a bit for each seat, this one marks an `AllBut`."""

NOT_TEAMS = Message('Teams has {given}. Give each team a name and its seats: po.Teams({{"Cat": [0], "Mice": [1, 2]}}).')
SEAT_TWICE = Message("Teams has the seat {seat} twice. Every seat is in exactly one team.")
OTHER_SEATS = Message(
    "teams has the seats {seats}, but the seats of this game count from 0 to {last}. Every seat is in exactly one "
    "team. To follow the number of players, make teams a property."
)
TEAMS_AND_COOPERATIVE = Message("The game is cooperative, and yet has several teams. Keep one of the two.")


@final
class Teams(Mapping[str, tuple[int, ...]]):
    """A game's `teams`: each team's name, and its seats, counted from 0. Results are then by team, in this order.

    >>> po.Teams({"Cat": [0], "Mice": range(1, 4)})["Mice"]
    (1, 2, 3)
    """

    def __init__(self, seats: Mapping[str, Iterable[int]]) -> None:
        if not isinstance(seats, Mapping) or not seats:
            raise InputError(NOT_TEAMS(given=shown(seats)))
        self._seats: dict[str, tuple[int, ...]] = {}
        for name, own in seats.items():
            members = list(own) if isinstance(own, Iterable) else []
            are_seats = members and all(isinstance(seat, Integral) and not isinstance(seat, bool) for seat in members)
            if not (are_seats and isinstance(name, str) and name.strip()):
                raise InputError(NOT_TEAMS(given=shown({name: own})))
            self._seats[name] = tuple(map(int, members))
        seated = [seat for own in self._seats.values() for seat in own]
        if twice := [seat for seat in seated if seated.count(seat) > 1]:
            raise InputError(SEAT_TWICE(seat=twice[0]))

    def __getitem__(self, name: str) -> tuple[int, ...]:
        return self._seats[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._seats)

    def __len__(self) -> int:
        return len(self._seats)

    def __hash__(self) -> int:  # so that it can be a key's default
        return hash(frozenset(self._seats.items()))

    def __repr__(self) -> str:
        return f"Teams({self._seats})"


@final
class AllBut(tuple[int, ...]):
    """The winners of a game that ends by `turn.lose`. It is another ending than a `finish` with the same winners."""

    __slots__ = ()
    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AllBut) and tuple(self) == tuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


@dataclass(frozen=True)
class Sides:
    """The seats of each side. Sides count from 0, like seats."""

    seats: tuple[tuple[int, ...], ...]
    names: tuple[str, ...] = ()
    """Only a game's own `teams` have names."""

    @classmethod
    def listed(cls, game: Any) -> "Sides":
        """Those by which a game's results are listed: its teams, or else its seats, even if they cooperate."""
        teams = getattr(game, "teams", None)
        if not isinstance(teams, Teams):
            return cls(tuple((seat,) for seat in range(game.players)))
        if (seated := sorted(seat for own in teams.values() for seat in own)) != list(range(game.players)):
            raise InputError(OTHER_SEATS(seats=listed(seated), last=game.players - 1))
        return cls(tuple(tuple(sorted(own)) for own in teams.values()), tuple(teams))

    @classmethod
    def of(cls, game: Any, allies: Collection[tuple[int, ...]] = ()) -> "Sides":
        """Those who play together. `allies` are groups that were seen to, though the game does not say so."""
        sides = cls.listed(game)
        if getattr(game, "cooperative", False) is True:
            if len(sides.names) > 1:
                raise InputError(TEAMS_AND_COOPERATIVE())
            return cls((tuple(range(game.players)),), sides.names)
        if allies:
            alone = [own for own in sides.seats if not any(own[0] in group for group in allies)]
            return cls(tuple(sorted([*alone, *allies])))
        return sides

    def __len__(self) -> int:
        return len(self.seats)

    @cached_property
    def of_seat(self) -> tuple[int, ...]:
        """By seat: its side."""
        return tuple(side for _, side in sorted((seat, side) for side, own in enumerate(self.seats) for seat in own))

    def with_partners(self, seats: Iterable[int]) -> Winners:
        """These seats, and all who are on a side with one of them."""
        return tuple(sorted({partner for seat in seats for partner in self.seats[self.of_seat[seat]]}))

    def against(self, seat: int) -> Winners:
        """The winners if this seat loses."""
        others = [other for other, side in enumerate(self.of_seat) if side != self.of_seat[seat]]
        return AllBut(others) if others else ()

    def winning(self, winners: Winners) -> Winners:
        """The sides of these winning seats."""
        return type(winners)(sorted({self.of_seat[seat] for seat in winners}))

    def shares(self, winners: Winners) -> list[Fraction]:
        """By side: its part of first place, if these seats win."""
        first = self.winning(winners)
        return [Fraction(side in first, len(first) or 1) for side in range(len(self))]

    def endings(self, amounts: Mapping[Winners, Any]) -> dict[Winners, Any]:
        """Chances or counts by the winning sides, from those by the winning seats."""
        merged: dict[Winners, Any] = {}
        for winners, amount in amounts.items():
            first = self.winning(winners)
            merged[first] = merged.get(first, 0) + amount
        return merged

    def totals(self, by_seat: Sequence[Any]) -> tuple[Any, ...]:
        """By side: the sum over its seats."""
        return tuple(sum(by_seat[seat] for seat in own) for own in self.seats)

    def by_seat(self, by_side: Sequence[T]) -> tuple[T, ...]:
        """Each seat gets its side's."""
        return tuple(by_side[side] for side in self.of_seat)


def columns_by_seat(game: Any, allies: Collection[tuple[int, ...]]) -> tuple[list[int], ...]:
    """By seat: the entries of a result's `share` that add up to the share of all who play with it."""
    sides, as_listed = Sides.of(game, allies), Sides.listed(game)
    return sides.by_seat([list(as_listed.winning(seats)) for seats in sides.seats])


def allies_in(game: Any, endings: Collection[Winners]) -> list[tuple[int, ...]]:
    """In a game that names no sides: the groups of seats that no ending parts.

    Seats that meet only where everybody ties are no group.
    """
    sides = Sides.of(game)
    if sides.names or len(sides) == 1:
        return []
    groups: dict[frozenset[Winners], tuple[int, ...]] = {}
    for seat in range(game.players):
        won = frozenset(winners for winners in endings if seat in winners)
        groups[won] = (*groups.get(won, ()), seat)
    found = [group for group in groups.values() if len(group) > 1 and group in endings]
    return [] if len(groups) == len(endings) == 1 else found
