"""Heli Hopper's rules: moving, flights, and the eight colour actions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod

from playodds.games.heli.pilots import COLOURS, HARD_FLIGHTS, Pilot, chances, is_calculating, result
from playodds.model.game import Finished

Places = tuple[int, ...]
Board = Places | Finished
MoveTable = Mapping[str, Fraction]
Outcomes = list[tuple[Fraction, Board]]

BLACK_ADVANCE = 4
GREEN_FLIGHTS = 3


@dataclass(frozen=True)
class Readings:
    """How the rules are read where the rulebook leaves room. `HeliHopper` explains each."""

    overshoot: str
    white_helps: str
    action_retries: str
    hard_misses: float


def with_retry(table: MoveTable) -> dict[str, Fraction]:
    """A first `off` is drawn again, once."""
    off = table.get("off", Fraction(0))
    return {spot: chance * (off if spot == "off" else 1 + off) for spot, chance in table.items()}


class Flyer:
    """One seat's chances for each kind of flight: the `opening` one of a turn, the `hard` ones by colour, that on
    `white`, and the `counting` ones on green, magenta and purple, in which only calculating spots count."""

    def __init__(self, pilot: Pilot, default: Mapping[str, float], readings: Readings) -> None:
        once = chances(pilot.landings or default)
        harder = {**once, "off": Fraction(str(readings.hard_misses)) * once.get("off", 0)}
        unless_none = dict if readings.action_retries == "none" else with_retry
        self.opening = with_retry(once)
        self.hard = {colour: unless_none(chances(getattr(pilot, colour) or harder)) for colour in HARD_FLIGHTS}
        self.white = unless_none(once)
        self.counting = self.opening if readings.action_retries == "all" else once
        self._results: dict[int, dict[int, Fraction]] = {}

    def results(self, number: int) -> dict[int, Fraction]:
        """The chance of each result of a counting flight, for a figure on `number`."""
        if number not in self._results:
            found = self._results[number] = defaultdict[int, Fraction](Fraction)
            for spot, chance in self.counting.items():
                found[result(spot, number)] += chance
        return self._results[number]

    def call(self, number: int) -> tuple[Fraction, int]:
        """Magenta: the chance of hitting the called spot, and how far a hit advances."""
        calls = [(p, result(spot, number) + 1) for spot, p in self.counting.items() if is_calculating(spot)]
        return max(calls, key=lambda call: (call[0] * call[1], call[1]), default=(Fraction(0), 0))


class Race:
    """`places` holds each seat's place. A *board* is such places, or `Finished` once a figure is at the goal."""

    def __init__(self, track: Sequence[int], flyers: Sequence[Flyer], readings: Readings) -> None:
        self.track, self.flyers, self.readings = track, flyers, readings
        self.goal = len(track)

    def turn(self, places: Places, seat: int) -> Outcomes:
        return _merged(
            (chance * then, board)
            for spot, chance in self.flyers[seat].opening.items()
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
            hit, distance = flyer.call(self.track[places[seat]])
            return [(hit, self.advance(places, seat, distance)), (1 - hit, places)]
        if colour == "purple":
            return self.purple(places, seat)
        if colour == "white":
            last = self.last_player(places, seat)
            return self.fly(self.flyers[last].white, self.fly(flyer.white, here, seat), last)
        return [(Fraction(1), self.advance(places, seat, BLACK_ADVANCE))]

    def green(self, places: Places, seat: int) -> Outcomes:
        counting = {s: p for s, p in self.flyers[seat].counting.items() if is_calculating(s)}
        counting["blank"] = 1 - sum(counting.values(), Fraction(0))
        outcomes: Outcomes = [(Fraction(1), places)]
        for _ in range(GREEN_FLIGHTS):
            outcomes = self.fly(counting, outcomes, seat)
        return outcomes

    def purple(self, places: Places, seat: int) -> Outcomes:
        order = self.turn_order(seat)
        results = [self.flyers[s].results(self.track[places[s]]) for s in order]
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

    def fly(self, table: MoveTable, before: Iterable[tuple[Fraction, Board]], seat: int) -> Outcomes:
        return _merged((p * q, self.land(spot, board, seat)) for p, board in before for spot, q in table.items())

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
