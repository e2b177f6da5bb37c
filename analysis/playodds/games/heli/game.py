"""Heli Hopper's keys. The rules of a turn are in moves.py."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Self

from playodds.games.heli import labels
from playodds.games.heli import messages as say
from playodds.games.heli.flights.reading import Flown, Notes, read_flown
from playodds.games.heli.moves import Flyer, Places, Race, Readings, State
from playodds.games.heli.pilots import DEFAULT_LANDINGS, Pilot, checked_pilots, checked_table, is_counted, launches
from playodds.games.heli.told import ToldRace
from playodds.games.heli.track import DEFAULT_TRACK, track_and_fields
from playodds.model.builtin import AUTO
from playodds.model.game import Finished
from playodds.model.seating import Seated
from playodds.model.telling import SILENT, Teller
from playodds.model.words import key
from playodds.present import numbers
from playodds.present.labels import common_assumptions
from playodds.present.seating import who_begins
from playodds.support import values
from playodds.support.errors import InputError, listed, shown
from playodds.support.messages import Message

PLACE = Message("place", "on the track")
PILOTS_DIFFER = Message("Both pilots and flights are given, and they differ. Keep one of the two.")
OTHER_COUNT = Message("players is {players}, but {source} has {pilots} pilots. Give one each.")
ONE_PILOT = Message("{source} has only one pilot; a race needs 2 to 6.")
NO_FLIGHTS = Message("flights is {value}; give the path of a CSV file, or pilots whose landings are whole counts.")


@dataclass(frozen=True, kw_only=True)
class HeliHopper(Seated):
    """Heli Hopper, a race decided by where a flying top lands.

    The default track and landings are an illustration: enter your own board and flights.

    Parameters
    ----------
    players
        2 to 6; by default 2, or as many as there are pilots.
    fields
        The numbers as printed on the board, from the start field to the last one before the goal.
    track
        In place of `fields`: the same after a 1, which is the number in front of the start field.
    start
        Each seat's place at the beginning. 0 is in front of the start field, and 1 is on it.
    landings
        The weight of each spot, for pilots without their own.
    pilots
        A `Pilot`, or a dict of its keys, for each seat.
    flights
        In place of `pilots`: the path of a CSV file of test flights, or pilots whose weights count launches. Results
        then say how unsure so few flights leave them.
    first
        Who begins: a name, or a seat from 1. The order is turned until that player is seat 1.
    overshoot
        A figure that would pass the goal "wins", or "stays" where it is.
    white_helps
        Whom white gives a flight: whoever is "furthest-behind", or the "last-seat".
    action_retries
        Which flights of an action get a second try: "some" (red, blue, yellow, white), "all" or "none".
    hard_misses
        How many times the weight of `off` grows on red, blue and yellow, for a pilot without a table for them.
    seconds_per_turn
        How turns become minutes.

    Example
    -------
    >>> game = po.HeliHopper(fields=[1, 2, 3, 4] * 5, pilots=[{"name": "Mum"}, {"name": "Ida"}], first="Ida")
    >>> game.names, game.last_start
    (['Ida', 'Mum'], 20)
    """

    score_unit = "places"
    start_unit = "place"
    _rivals = {"flights": "pilots", "pilots": "flights", "fields": "track", "track": "fields"}  # noqa: RUF012
    _by_seat = ("pilots", "start")
    _naming = ("pilots", "flights")
    _flight_notes: ClassVar[Notes] = ()

    players: int = AUTO
    track: Sequence[int] = key(DEFAULT_TRACK, labels.TRACK)
    start: Any = key(AUTO, labels.START, hint=labels.START_HINT, unit=labels.FIELD)
    landings: Mapping[str, float] = key(AUTO, labels.LANDINGS)
    pilots: Sequence[Any] | None = key(None, labels.PILOTS)
    flights: str | os.PathLike[str] | Sequence[Any] | None = key(None, labels.FLIGHTS, hint=labels.FLIGHTS_HINT)
    seconds_per_turn: float = 20
    fields: Sequence[int] | None = key(None, labels.FIELDS, hint=labels.FIELDS_HINT)
    first: str | int | None = None
    overshoot: str = key("wins", labels.OVERSHOOT, values=labels.OVERSHOOT_VALUES)
    white_helps: str = key("furthest-behind", labels.WHITE_HELPS, values=labels.WHITE_HELPS_VALUES)
    action_retries: str = key("some", labels.ACTION_RETRIES, values=labels.ACTION_RETRIES_VALUES)
    hard_misses: float = key(2, labels.HARD_MISSES, hint=labels.HARD_MISSES_HINT)

    def turn(self, state: State, teller: Teller = SILENT) -> Iterator[tuple[Fraction, State | Finished]]:
        seat, places = state
        race = self.race if teller is SILENT else ToldRace(self.race, teller)
        for chance, board in race.turn(places, seat):
            if isinstance(board, Finished):
                ending = [self.race.goal if own in board.winners else place for own, place in enumerate(places)]
                yield chance, Finished(*board.winners, scores=ending)
            else:
                yield chance, State((seat + 1) % self.players, board)

    @cached_property
    def race(self) -> Race:
        """The rules of a turn, with this setup's track and pilots."""
        return self.race_of(self.seated_pilots)

    def race_of(self, pilots: Sequence[Pilot]) -> Race:
        """The same for other pilots."""
        readings = Readings(self.overshoot, self.white_helps, self.action_retries, self.hard_misses)
        return Race(self.track, [Flyer(pilot, self.landings, readings) for pilot in pilots], readings)

    def scores(self, state: State) -> Places:
        """Whoever is furthest on leads."""
        return state.places

    def describe(self, state: State, say: Callable[..., None]) -> None:
        """Where each figure stands, in words."""
        for seat, place in enumerate(state.places):
            say(labels.ON_A_FIELD if place else labels.BEFORE_THE_START, seat=seat, field=place)

    def half_time(self, odds: object = None) -> int:
        """It is half time once the leader has reached this place."""
        return (len(self.track) + 1) // 2

    def alternatives(self) -> dict[str, list[Any]]:
        """What a family can change without a new board: the starts, and how the rules are read."""
        starts = [tuple(step * seat for seat in range(self.players)) for step in range(4)]
        return {
            "start": [start for start in starts if max(start) <= self.last_start],
            "overshoot": list(say.OVERSHOOT),
            "white_helps": list(say.WHITE_HELPS),
            "action_retries": list(say.ACTION_RETRIES),
        }

    @property
    def last_start(self) -> int:
        """The last place before the goal, which is also the number of fields."""
        return len(self.track) - 1

    @property
    def title(self) -> str:
        return say.TITLE()

    @property
    def seated_pilots(self) -> Sequence[Pilot]:
        """A pilot for each seat, also where the setup gives none."""
        return self.pilots or [Pilot()] * self.players

    @property
    def names(self) -> list[str]:
        return [pilot.name or "" for pilot in self.seated_pilots]

    @property
    def track_is_made_up(self) -> bool:
        return self.track == DEFAULT_TRACK and self.fields is None

    @property
    def hit_rates_are_made_up(self) -> bool:
        return self.landings == DEFAULT_LANDINGS and not all(pilot.landings for pilot in self.seated_pilots)

    @property
    def illustrations(self) -> list[str]:
        return [say.THE_TRACK()] * self.track_is_made_up + [say.THE_HIT_RATES()] * self.hit_rates_are_made_up

    def assumptions(self) -> list[str]:
        lines = [say.TRACK_BEGINS_ODDLY(number=self.track[0])] * (self.track[0] != 1)
        if self.flights:
            lines += [note() for note in self._flight_notes]
            lines.append(say.AS_FLOWN(counts=listed(numbers.number(launches(p)) for p in self.seated_pilots)))
        lines += [say.MADE_UP_TRACK()] * self.track_is_made_up + [say.MADE_UP_HIT_RATES()] * self.hit_rates_are_made_up
        return [
            *lines,
            who_begins(self),
            say.NO_AIMING(),
            say.OVERSHOOT[self.overshoot](),
            say.MOVING(),
            say.NO_CHAINS(),
            say.ACTION_RETRIES[self.action_retries](),
            say.HARD_MISSES(factor=numbers.short_number(self.hard_misses)),
            say.MAGENTA(),
            say.PURPLE(),
            say.WHITE_HELPS[self.white_helps](),
            *common_assumptions(self.seconds_per_turn),
        ]

    def _with_changes(self, changes: Mapping[str, Any]) -> Self:
        if self.flights is None or changes.keys() & {"flights", "pilots"}:
            return super()._with_changes(changes)
        game = super()._with_changes({**changes, "pilots": self.pilots})  # the file is read only once
        HeliHopper._settle(game, flights=self.flights, _flight_notes=self._flight_notes)
        return game

    def __post_init__(self) -> None:
        self._settle_pilots()
        default_players = len(self.pilots) if self.pilots else 2
        players = values.whole("players", default_players if self.players is None else self.players, 2, 6)
        if self.pilots and len(self.pilots) != players:
            raise InputError(OTHER_COUNT(players=players, source=self._source, pilots=len(self.pilots)))
        track, fields = track_and_fields(self.track, self.fields)
        self._settle(
            players=players,
            track=track,
            fields=fields,
            start=values.start_places(self.start, players, len(track) - 1, PLACE()),
            landings=checked_table("landings", DEFAULT_LANDINGS if self.landings is None else self.landings),
            seconds_per_turn=values.amount("seconds_per_turn", self.seconds_per_turn),
            overshoot=values.word("overshoot", self.overshoot, list(say.OVERSHOOT)),
            white_helps=values.word("white_helps", self.white_helps, list(say.WHITE_HELPS)),
            action_retries=values.word("action_retries", self.action_retries, list(say.ACTION_RETRIES)),
            hard_misses=values.amount("hard_misses", self.hard_misses),
        )
        self._turn_to_first(self.names)
        self._begin(self.start, State(0, self.start))

    def _settle_pilots(self) -> None:
        pilots = None if self.pilots is None else checked_pilots("pilots", self.pilots)
        if self.flights is not None:
            flown = self._flown()
            # A game's own keys hold both, with the pilots turned to the one who begins.
            if pilots and pilots not in (flown[seat:] + flown[:seat] for seat in range(len(flown))):
                raise InputError(PILOTS_DIFFER())
            pilots = pilots or tuple(flown)
            self._settle(_flight_notes=flown.notes)
        if pilots and len(pilots) == 1:
            raise InputError(ONE_PILOT(source=self._source))
        self._settle(pilots=pilots)

    def _flown(self) -> Flown:
        if isinstance(self.flights, str | os.PathLike):
            self._settle(flights=os.fspath(self.flights))
            return read_flown(self.flights)
        flown = checked_pilots("flights", self.flights) if isinstance(self.flights, list | tuple) else ()
        if not flown or not all(map(is_counted, flown)):
            raise InputError(NO_FLIGHTS(value=shown(self.flights)))
        notes = self.flights.notes if isinstance(self.flights, Flown) else ()
        self._settle(flights=flown)
        return Flown(flown, notes)

    @property
    def _source(self) -> str:
        return self.flights if isinstance(self.flights, str) else "flights" if self.flights else "pilots"
