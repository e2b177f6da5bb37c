"""The sentences about Heli Hopper."""

from playodds.support.errors import listed

ILLUSTRATIONS = {
    "track": "The track is an illustration: the rulebook does not print the board.",
    "hit rates": "The default hit rates are an illustration, not measured flights.",
}
HELI_READINGS = [
    "From 2 to 6 can play. Pilots do not aim: their hit rates hold whatever the position or the call.",
    "Passing the goal wins like reaching it, and a result below 0 counts as 0.",
    "The move spot sends a figure back to the first free place behind it. "
    "In an action too, a figure that advances onto another goes on to the next free place.",
    "Actions do not chain: in the flights of an action, a colour does nothing.",
    "Red, blue and yellow give a flight with a retry. Without a table of its own, off is twice as likely.",
    "Green, magenta and purple flights have no retry.",
    "On magenta the pilot calls the calculating spot that gains most on average, and of equals the larger.",
    "On purple, all with the highest result advance, in turn order from the mover.",
    "On white the mover flies with a retry, then whoever was furthest behind (of equals, the first in "
    "turn order from the mover). A mover who is last flies twice.",
]


def test_flights(launches: list[int]) -> str:
    counts = listed(f"{count:,}" for count in launches)
    return f"The pilots will land as in their test flights ({counts} launches); few flights make that unsure."
