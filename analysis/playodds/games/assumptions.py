"""The sentences that tell users what a result rests on, where the rulebooks are silent or unclear."""

from playodds.errors import listed

ALWAYS_MOVES = "Wherever the rulebook says that a player may move or take, they do."

ARROW = "The arrow's swap is compulsory, and a piece on the ground can be either side of it."
HANDFUL = "A set wins at once, also in the middle of a handful."
PICKS = {
    "blind": "draws toys at random",
    "collector": "collects the colour it holds most of, while that can still make a set",
    "blocker": "spoils the others' sets, unless it can complete its own",
    "best": "picks the toys that give it the best chance",
}
SWAPS = {
    "leader": "swaps with the highest other piece",
    "random": "swaps with any other piece",
    "best": "swaps for the best chance",
}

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


def pace(seconds_per_turn: float) -> str:
    return f"A turn takes {float(seconds_per_turn):g} seconds."


def test_flights(launches: list[int]) -> str:
    counts = listed(f"{count:,}" for count in launches)
    return f"The pilots will land as in their test flights ({counts} launches); few flights make that unsure."


def styles(chosen: tuple[str, ...], meanings: dict[str, str]) -> str:
    if len(set(chosen)) == 1:
        return f"Every seat {meanings[chosen[0]]} ({chosen[0]})."
    return " ".join(f"Seat {seat} {meanings[style]} ({style})." for seat, style in enumerate(chosen, 1))
