"""How the app lays out Heli Hopper's keys."""

from playodds.games.heli.flights.reading import flown_in
from playodds.present.controls import Control, Upload

CONTROLS = {
    "fields": Control(kind="list"),
    "flights": Control(upload=Upload(flown_in, lambda game: game.pilots)),
    "start": Control(kind="number", by_seat=True),
    "track": Control(folded=True),
    "landings": Control(folded=True),
    "pilots": Control(kind="value", folded=True),
    **{key: Control(folded=True) for key in ("overshoot", "white_helps", "action_retries", "hard_misses")},
}
