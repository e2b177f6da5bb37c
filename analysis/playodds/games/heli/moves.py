"""Heli Hopper's rules: moving, flights, and the eight colour actions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from playodds.games.heli.pilots import COLOURS, HARD_FLIGHTS, Pilot, chances, is_calculating, result
from playodds.model.game import Finished

Places = tuple[int, ...]
Board = Places | Finished
Outcomes = list[tuple[Fraction, Board]]

BLACK_ADVANCE = 4
GREEN_FLIGHTS = 3
MAGENTA_BONUS = 1


class State(NamedTuple):
    seat: int
    places: Places


@dataclass(frozen=True)
class Readings:
    """How the rules are read where the rulebook leaves room. `HeliHopper` explains each."""

    overshoot: str
    white_helps: str
    action_retries: str
    hard_misses: float


class Flight(dict[str, Fraction]):
    """The chance of each spot. With a retry, a first `off` is drawn again, once."""

    def __init__(self, once: Mapping[str, Fraction], retry: bool) -> None:
        off = once.get("off", 0)
        super().__init__({spot: p * (off if spot == "off" else 1 + off) for spot, p in once.items()} if retry else once)
        self.once, self.retry = {spot: float(p) for spot, p in once.items()}, retry  # for a teller to draw from


class Flyer:
    """One seat's chances for each kind of flight: the `opening` one of a turn, the `hard` ones by colour, that on
    `white`, and the `counting` ones on green, magenta and purple, in which only calculating spots count."""

    def __init__(self, pilot: Pilot, default: Mapping[str, float], readings: Readings) -> None:
        once = chances(pilot.landings or default)
        harder = {**once, "off": Fraction(str(readings.hard_misses)) * once.get("off", 0)}
        some, every = readings.action_retries != "none", readings.action_retries == "all"
        self.opening = Flight(once, retry=True)
        self.hard = {colour: Flight(chances(getattr(pilot, colour) or harder), some) for colour in HARD_FLIGHTS}
        self.white = Flight(once, some)
        self.counting = Flight(once, every)
        self._results: dict[int, dict[int, Fraction]] = {}

    def results(self, number: int) -> dict[int, Fraction]:
        """The chance of each result of a counting flight, for a figure on `number`."""
        if number not in self._results:
            found = self._results[number] = defaultdict[int, Fraction](Fraction)
            for spot, chance in self.counting.items():
                found[result(spot, number)] += chance
        return self._results[number]

    def call(self, number: int) -> str | None:
        """Magenta: the calculating spot that gains most on average, and of equals the larger."""
        gains = {spot: result(spot, number) + MAGENTA_BONUS for spot in self.counting if is_calculating(spot)}
        return max(gains, key=lambda spot: (self.counting[spot] * gains[spot], gains[spot]), default=None)


class Race:
    """`places` holds each seat's place. A *board* is such places, or `Finished` once a figure is at the goal."""

    def __init__(self, track: Sequence[int], flyers: Sequence[Flyer], readings: Readings) -> None:
        self.track, self.flyers, self.readings = track, flyers, readings
        self.goal = len(track)

    def turn(self, places: Places, seat: int) -> Outcomes:
        return _merged(
            (chance * then, board)
            for spot, chance in self.spots(self.flyers[seat].opening, places, seat)
            for then, board in (
                self.action(spot, places, seat) if spot in COLOURS else [(1, self.land(spot, places, seat))]
            )
        )

    def action(self, colour: str, places: Places, seat: int) -> Outcomes:
        flyer, here = self.flyers[seat], [(Fraction(1), places)]
        if colour in HARD_FLIGHTS:
            return self.fly(flyer.hard[colour], here, seat)
        if colour == "green":
            return self.green(places, seat)
        if colour == "magenta":
            return self.magenta(places, seat)
        if colour == "purple":
            return self.purple(places, seat)
        if colour == "white":
            last = self.last_player(places, seat)
            return self.fly(self.flyers[last].white, self.fly(flyer.white, here, seat), last)
        return [(Fraction(1), self.advance(places, seat, BLACK_ADVANCE))]

    def green(self, places: Places, seat: int) -> Outcomes:
        outcomes: Outcomes = [(Fraction(1), places)]
        for _ in range(GREEN_FLIGHTS):
            flown = ((p * q, board, r) for p, board in outcomes for r, q in self.results(board, seat).items())
            outcomes = _merged((chance, self.advance(board, seat, distance)) for chance, board, distance in flown)
        return outcomes

    def magenta(self, places: Places, seat: int) -> Outcomes:
        called, number = self.call(places, seat), self.track[places[seat]]
        return [
            (chance, self.advance(places, seat, result(spot, number) + MAGENTA_BONUS) if spot == called else places)
            for spot, chance in self.spots(self.flyers[seat].counting, places, seat)
        ]

    def purple(self, places: Places, seat: int) -> Outcomes:
        order = self.turn_order(seat)
        results = [self.results(places, s) for s in order]
        outcomes: Outcomes = []
        for highest in sorted(set().union(*results)):
            below = [sum(p for r, p in own.items() if r < highest) for own in results]
            ways = [[(low, False), (own.get(highest, 0), True)] for low, own in zip(below, results, strict=True)]
            for flights in product(*([way for way in own if way[0]] for own in ways)):
                board: Board = places
                advancing = [s for s, (_, hit) in zip(order, flights, strict=True) if hit]
                for s in advancing:
                    board = self.advance(board, s, highest)
                if advancing:
                    outcomes.append((Fraction(prod(chance for chance, _ in flights)), board))
        return outcomes

    def fly(self, flight: Flight, before: Iterable[tuple[Fraction, Board]], seat: int) -> Outcomes:
        flown = ((p * q, board, spot) for p, board in before for spot, q in self.spots(flight, board, seat))
        return _merged((chance, self.land(spot, board, seat)) for chance, board, spot in flown)

    def spots(self, flight: Flight, board: Board, seat: int) -> Iterable[tuple[str, Fraction]]:
        return flight.items()

    def results(self, board: Board, seat: int) -> Mapping[int, Fraction]:
        """Of a flight in which only calculating spots count."""
        return {0: Fraction(1)} if isinstance(board, Finished) else self.flyers[seat].results(self.track[board[seat]])

    def call(self, places: Places, seat: int) -> str | None:
        return self.flyers[seat].call(self.track[places[seat]])

    def land(self, spot: str, board: Board, seat: int) -> Board:
        if isinstance(board, Finished):
            return board
        if spot == "move":
            return self.go_back(board, seat)
        return self.advance(board, seat, result(spot, self.track[board[seat]]))

    def advance(self, board: Board, seat: int, distance: int) -> Board:
        if distance == 0 or isinstance(board, Finished):
            return board
        place = board[seat] + distance
        while place in board:
            place += 1
        if place > self.goal and self.readings.overshoot == "stays":
            return board
        return Finished(seat) if place >= self.goal else (*board[:seat], place, *board[seat + 1 :])

    def go_back(self, places: Places, seat: int) -> Places:
        place = max(0, places[seat] - 1)
        while place > 0 and place in places:
            place -= 1
        return (*places[:seat], place, *places[seat + 1 :])

    def last_player(self, places: Places, seat: int) -> int:
        if self.readings.white_helps == "last-seat":
            return len(places) - 1
        return min(self.turn_order(seat), key=places.__getitem__)

    def turn_order(self, seat: int) -> list[int]:
        return [(seat + later) % len(self.flyers) for later in range(len(self.flyers))]


def _merged(outcomes: Iterable[tuple[Fraction, Board]]) -> Outcomes:
    total: dict[Board, Fraction] = {}
    for chance, board in outcomes:
        if chance:
            total[board] = total[board] + chance if board in total else chance
    return [(chance, board) for board, chance in total.items()]
