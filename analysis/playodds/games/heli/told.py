"""A turn of Heli Hopper in words, and the track as a picture."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from playodds.games.heli.messages import SPOTS
from playodds.games.heli.moves import Board, Flight, Outcomes, Places, Race, State
from playodds.games.heli.pilots import COLOURS, is_calculating, result
from playodds.model.game import Finished
from playodds.model.played import Step, said
from playodds.model.telling import Teller
from playodds.support.messages import Message

TRIES_AGAIN = Message("{seat} misses the board, and has a second try.")
LANDS = {
    "off": Message("{seat} misses the board."),
    "blank": Message("{seat} lands on the board, but on no field."),
    "move": Message("{seat} lands on the track by accident."),
}
CALCULATES = Message(
    "{seat} lands on {spot}. The number under the figure is {number}, and {number} {sign} {operand} = {result}."
)
NOTHING_LEFT = Message(
    "{seat} lands on {spot}. The number under the figure is {number}, and {number} {sign} {operand} leaves nothing."
)
NOT_CALLED = Message("{seat} lands on {spot}, which was not called.")
NO_CHAIN = Message("{seat} lands on {colour}, which does nothing during an action.")
ACTIONS = {
    "red": Message("{seat} lands on red, and flies again with one eye shut."),
    "blue": Message("{seat} lands on blue, and flies again with the other hand."),
    "yellow": Message("{seat} lands on yellow, and flies again from further away."),
    "green": Message("{seat} lands on green: three flights, in which only calculating fields count."),
    "magenta": Message("{seat} lands on magenta: call a field, and a hit on it brings one place more."),
    "purple": Message("{seat} lands on purple: all fly at once, and the highest result advances."),
    "white": Message("{seat} lands on white: one more flight, and then one for the last player, {other}."),
    "black": Message("{seat} lands on black, the joker."),
}
CALL = Message("call {spot}")
CALLS = Message("{seat} calls {spot}.")
NOBODY_MOVES = Message("So the figures stand as before.")
ADVANCES = Message("{seat} advances by {distance}, to place {place}.")
PASSES = Message("{seat} advances by {distance}, finds that place occupied, and goes on to place {place}.")
OVERSHOOTS = Message("{seat} would pass the goal, and so stays.")
ARRIVES = Message("{seat} advances by {distance}, and is at the goal.")
PASSES_TO_GOAL = Message("{seat} advances by {distance}, finds that place occupied, and goes on to the goal.")
GOES_BACK = Message("{seat} goes back to place {place}.")
CANNOT_GO_BACK = Message("{seat} is still in front of the start field, and cannot go back.")

PICTURE = Message(
    "The picture shows the track, with a dot for each free place and a flag for the goal. [1] is the figure of seat 1. "
    "A row begins with the number of its first place."
)
_PLACES_IN_A_ROW = 20


class ToldRace(Race):
    """One turn of the race, in which the teller decides where each top lands, and hears what the rules make of it."""

    def __init__(self, race: Race, teller: Teller) -> None:
        super().__init__(race.track, race.flyers, race.readings)
        self.teller, self.say = teller, teller.say
        self._called: str | None = None

    def spots(self, flight: Flight, board: Board, seat: int) -> Iterator[tuple[str, Fraction]]:
        if isinstance(board, Finished):
            yield "blank", Fraction(1)
            return
        for spot, chance in self._launches(flight, seat):
            if is_calculating(spot) and self._called not in (None, spot):
                self.say(NOT_CALLED, seat=seat, spot=spot)
            elif is_calculating(spot):
                number = self.track[board[seat]]
                terms = {"number": number, "sign": spot[0], "operand": spot[1:], "result": result(spot, number)}
                self.say(CALCULATES if result(spot, number) else NOTHING_LEFT, seat=seat, spot=spot, **terms)
            elif spot not in COLOURS:
                self.say(LANDS[spot], seat=seat)
            elif flight is not self.flyers[seat].opening:
                self.say(NO_CHAIN, seat=seat, colour=SPOTS[spot])
            yield spot, chance

    def _launches(self, flight: Flight, seat: int) -> Iterable[tuple[str, Fraction]]:
        for spot, chance in self.teller.luck(flight.once.items()):
            if spot == "off" and flight.retry:
                self.say(TRIES_AGAIN, seat=seat)
                yield from ((second, chance * then) for second, then in self.teller.luck(flight.once.items()))
            else:
                yield spot, chance

    def results(self, board: Board, seat: int) -> Mapping[int, Fraction]:
        if isinstance(board, Finished):
            return super().results(board, seat)
        [(spot, chance)] = self.spots(self.flyers[seat].counting, board, seat)
        return {result(spot, self.track[board[seat]]): chance}

    def call(self, places: Places, seat: int) -> str | None:
        if usual := super().call(places, seat):
            [(self._called, _)] = self.teller.choice(State(seat, places), self._calls, lambda: [usual])
            self.say(CALLS, seat=seat, spot=self._called)
        return self._called

    def _calls(self, state: State) -> dict[str, Step]:
        spots = filter(is_calculating, self.flyers[state.seat].counting)
        return {spot: said(CALL, spot=spot) for spot in spots}

    def action(self, colour: str, places: Places, seat: int) -> Outcomes:
        self.say(ACTIONS[colour], seat=seat, other=self.last_player(places, seat))
        outcomes = super().action(colour, places, seat)
        if outcomes[0][1] == places:
            self.say(NOBODY_MOVES)
        return outcomes

    def advance(self, board: Board, seat: int, distance: int) -> Board:
        after = super().advance(board, seat, distance)
        if isinstance(board, Finished) or not distance:
            return after
        if isinstance(after, Finished):
            self.say(PASSES_TO_GOAL if board[seat] + distance < self.goal else ARRIVES, seat=seat, distance=distance)
            self.teller.ends_in(State(seat, (*board[:seat], self.goal, *board[seat + 1 :])))
        else:
            moved = after[seat] - board[seat]
            sentence = ADVANCES if moved == distance else PASSES if moved else OVERSHOOTS
            self.say(sentence, seat=seat, distance=distance, place=after[seat])
        return after

    def go_back(self, places: Places, seat: int) -> Places:
        after = super().go_back(places, seat)
        self.say(CANNOT_GO_BACK if after == places else GOES_BACK, seat=seat, place=after[seat])
        return after


def picture(goal: int, places: Places) -> str:
    """Of a long track, only the rows in which something stands."""
    signs = {goal: "⚑"}
    for place in places:
        signs[place] = "[" + ",".join(str(seat) for seat, own in enumerate(places, 1) if own == place) + "]"
    # Place 0 and the goal are no fields, so they join the first row and the last.
    firsts = [0, *range(_PLACES_IN_A_ROW + 1, goal, _PLACES_IN_A_ROW), goal + 1]
    rows = (row for row in map(range, firsts, firsts[1:]) if any(place in row for place in signs))
    return "\n".join(f"{row[0]:{len(str(goal))}} " + "".join(signs.get(place, "·") for place in row) for row in rows)
