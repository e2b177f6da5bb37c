"""Heli Hopper's keys as controls."""

from playodds.games.heli.flights.reading import parse_flights
from playodds.present.controls import Control, Upload
from playodds.support.messages import Message

CONTROLS = {
    "fields": Control(
        Message("Numbers on the board"),
        Message("As printed, from the start field to the last one before the goal."),
        kind="list",
    ),
    "flights": Control(
        Message("Test flights"),
        Message("A CSV file with the columns pilot, landing and count."),
        upload=Upload(parse_flights, lambda game: game.pilots),
    ),
    "start": Control(
        Message("Field to start on"), Message("0 is in front of the start field."), kind="number", by_seat=True
    ),
    "track": Control(Message("The same board, with a 1 in front for the place before the start"), folded=True),
    "landings": Control(Message("How often each spot is hit, without test flights"), folded=True),
    "pilots": Control(Message("Each pilot's name and hit rates"), kind="value", folded=True),
    "overshoot": Control(
        Message("A figure that would pass the goal"),
        choices={"wins": Message("wins", "past the goal"), "stays": Message("stays where it is")},
        folded=True,
    ),
    "white_helps": Control(
        Message("White gives a flight to"),
        choices={"furthest-behind": Message("whoever is furthest behind"), "last-seat": Message("the last seat")},
        folded=True,
    ),
    "action_retries": Control(
        Message("A second try in an action"),
        choices={
            "some": Message("on red, blue, yellow and white"),
            "all": Message("always", "second try"),
            "none": Message("never", "second try"),
        },
        folded=True,
    ),
    "hard_misses": Control(Message("Misses on hard flights"), Message("2 means twice as many."), folded=True),
}
