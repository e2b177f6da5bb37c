"""Heli Hopper: a race decided by where a flying top lands. heli_moves.py holds the rules of a turn."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Self

from playodds.games.heli import messages as assumptions
from playodds.games.heli.flights import read_flights
from playodds.games.heli.moves import Flyer, Places, Race
from playodds.games.heli.pilots import DEFAULT_LANDINGS, MOST_PILOTS, Pilot, checked_pilot, checked_table
from playodds.model.builtin import AUTO, BuiltIn
from playodds.model.game import Finished
from playodds.present.labels import common_assumptions
from playodds.support import values
from playodds.support.errors import InputError, shown

DEFAULT_TRACK = (1, *(1, 2, 3, 4) * 10)


class State(NamedTuple):
    seat: int
    places: Places


@dataclass(frozen=True, kw_only=True)
class HeliHopper(BuiltIn):
    """Heli Hopper. The default track and landings are an illustration: enter your own board and flights."""

    title = "Heli Hopper"
    _rivals = {"flights": "pilots", "pilots": "flights"}  # noqa: RUF012

    players: int = AUTO
    track: Sequence[int] = DEFAULT_TRACK
    start: Any = AUTO
    landings: Mapping[str, float] = AUTO
    pilots: Sequence[Any] | None = None
    flights: str | os.PathLike[str] | None = None
    seconds_per_turn: float = 20

    def turn(self, state: State) -> Iterator[tuple[Fraction, State | Finished]]:
        following = (state.seat + 1) % self.players
        for chance, board in self._race.turn(state.places, state.seat):
            yield chance, board if isinstance(board, Finished) else State(following, board)

    @cached_property
    def _race(self) -> Race:
        return Race(self.track, [Flyer(pilot, self.landings) for pilot in self._seated])

    @property
    def _seated(self) -> Sequence[Pilot]:
        return self.pilots or [Pilot()] * self.players

    @property
    def names(self) -> list[str]:
        return [pilot.name or "" for pilot in self._seated]

    @property
    def illustrations(self) -> list[str]:
        default_rates = self.landings == DEFAULT_LANDINGS and any(not p.landings for p in self._seated)
        return ["track"] * (self.track == DEFAULT_TRACK) + ["hit rates"] * default_rates

    def assumptions(self) -> list[str]:
        flown = [int(sum(pilot.landings.values())) for pilot in self.pilots or () if self.flights]
        return [
            *([assumptions.test_flights(flown)] if flown else []),
            *(assumptions.ILLUSTRATIONS[part] for part in self.illustrations),
            *assumptions.HELI_READINGS,
            *common_assumptions(self.seconds_per_turn),
        ]

    def _with_changes(self, changes: Mapping[str, Any]) -> Self:
        if self.flights is None or changes.keys() & {"flights", "pilots"}:
            return super()._with_changes(changes)
        game = super()._with_changes({**changes, "pilots": self.pilots})  # the file is read only once
        game._settle(flights=self.flights)
        return game

    def __post_init__(self) -> None:
        self._settle_pilots()
        default_players = len(self.pilots) if self.pilots else 2
        players = values.whole("players", default_players if self.players is None else self.players, 2, 6)
        if self.pilots and len(self.pilots) != players:
            source = self.flights or "pilots"
            raise InputError(f"players is {players}, but {source} has {len(self.pilots)} pilots. Give one each.")
        self._settle(
            players=players,
            track=values.wholes("track", self.track, 0, values.LARGEST_NUMBER, values.MOST_PLACES),
            landings=checked_table("landings", DEFAULT_LANDINGS if self.landings is None else self.landings),
            seconds_per_turn=values.amount("seconds_per_turn", self.seconds_per_turn),
        )
        places = values.start_places(self.start, players, len(self.track) - 1, "place")
        self._begin(places, State(0, places))

    def _settle_pilots(self) -> None:
        pilots = None
        if self.pilots is not None:
            given = values.entries("pilots", self.pilots, MOST_PILOTS)
            pilots = tuple(checked_pilot(seat, pilot) for seat, pilot in enumerate(given, 1))
        if self.flights is not None:
            if not isinstance(self.flights, str | os.PathLike):
                raise InputError(f"flights is {shown(self.flights)}; give the path of a CSV file.")
            flown = read_flights(self.flights)
            if pilots not in (None, flown):
                raise InputError("Both pilots and flights are given, and they differ. Keep one of the two.")
            pilots = flown
            self._settle(flights=os.fspath(self.flights))
        if pilots and len(pilots) == 1:
            raise InputError(f"{self.flights or 'pilots'} has only one pilot; a race needs 2 to 6.")
        self._settle(pilots=pilots)
