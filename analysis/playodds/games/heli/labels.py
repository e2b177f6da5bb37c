"""The keys and the states of Heli Hopper in words."""

from playodds.support.messages import Message

FIELDS = Message("Numbers on the board")
FIELDS_HINT = Message("As printed, from the start field to the last one before the goal.")
FLIGHTS = Message("Test flights")
FLIGHTS_HINT = Message("A CSV file with the columns pilot, landing and count.")
START = Message("Field to start on")
START_HINT = Message("0 is in front of the start field.")
FIELD = Message("place {n}")
TRACK = Message("The same board, with a 1 in front for the place before the start")
LANDINGS = Message("How often each spot is hit, without test flights")
PILOTS = Message("Each pilot's name and hit rates")
OVERSHOOT = Message("A figure that would pass the goal")
OVERSHOOT_VALUES = {"wins": Message("wins", "past the goal"), "stays": Message("stays where it is")}
WHITE_HELPS = Message("White gives a flight to")
WHITE_HELPS_VALUES = {"furthest-behind": Message("whoever is furthest behind"), "last-seat": Message("the last seat")}
ACTION_RETRIES = Message("A second try in an action")
ACTION_RETRIES_VALUES = {
    "some": Message("on red, blue, yellow and white"),
    "all": Message("always", "second try"),
    "none": Message("never", "second try"),
}
HARD_MISSES = Message("Misses on hard flights")
HARD_MISSES_HINT = Message("2 means twice as many.")

ON_A_FIELD = Message("{seat} is on place {field}.")
BEFORE_THE_START = Message("{seat} is in front of the start field.")
