"""What users read about the rules of Hopp und Hui!: its titles, assumptions and choices."""

from playodds.support.messages import Message, Plural

TODDLER_TITLE = Message("Hopp und Hui!, toddler variant")
OLDER_TITLE = Message("Hopp und Hui!, older children's variant")

PIP_DIE = Message("The pip die shows {faces} (pip_die); the rulebook does not give its faces.")
NUMBER_DIE = Message("The number die shows {faces} (number_die); the rulebook names only the 0 and the arrow.")
ARROW_FACE = Message("an arrow")
SKIPPING = Message("House rule: a piece skips an occupied step, where the rulebook has it knock the other off.")
OTHER_TOY_COUNT = Plural(
    "House rule: the game is played with {n} toy, where the rulebook uses all {all}.",
    "House rule: the game is played with {n} toys, where the rulebook uses all {all}.",
)
COLOURS = Plural(
    "The toys come in {n} colour ({counts}); sources say four or five, and not how many of each.",
    "The toys come in {n} colours ({counts}); sources say four or five, and not how many of each.",
)
# By the values of the keys arrow and swappable.
ARROW = {
    "compulsory": Message("Whoever rolls the arrow must swap, even downwards (arrow)."),
    "optional": Message("Whoever rolls the arrow may stay, and a simple style swaps only upwards (arrow)."),
}
SWAPPABLE = {
    "all": Message("A piece on the ground can be either side of a swap (swappable)."),
    "on_slide": Message("Only two pieces on the slide can swap (swappable)."),
}
HANDFUL = Message("A set wins at once, also in the middle of a handful; waiting for its end would change no odds.")

EVERYBODY_PICKS = {
    "blind": Message("Every seat draws toys at random (blind)."),
    "collector": Message(
        "Every seat collects the colour it holds most of, while that can still make a set (collector)."
    ),
    "blocker": Message("Every seat spoils the others' sets, unless it can complete its own (blocker)."),
    "best": Message("Every seat picks the toys that give it the best chance (best)."),
}
SEAT_PICKS = {
    "blind": Message("Seat {seat} draws toys at random (blind)."),
    "collector": Message(
        "Seat {seat} collects the colour it holds most of, while that can still make a set (collector)."
    ),
    "blocker": Message("Seat {seat} spoils the others' sets, unless it can complete its own (blocker)."),
    "best": Message("Seat {seat} picks the toys that give it the best chance (best)."),
}
EVERYBODY_SWAPS = {
    "leader": Message("Every seat swaps with the highest other piece (leader)."),
    "random": Message("Every seat swaps with any other piece (random)."),
    "best": Message("Every seat swaps for the best chance (best)."),
}
SEAT_SWAPS = {
    "leader": Message("Seat {seat} swaps with the highest other piece (leader)."),
    "random": Message("Seat {seat} swaps with any other piece (random)."),
    "best": Message("Seat {seat} swaps for the best chance (best)."),
}

TAKE = Message("take colour {number}")
SWAP = Message("swap with seat {number}")
STAY = Message("stay")
SHOULD_TAKE = Message("Seat {seat} should take colour {numbers} (exact).")
SHOULD_SWAP = Message("Seat {seat} should swap with seat {numbers} (exact).")
SHOULD_STAY = Message("Seat {seat} should stay where it is (exact).")
SHOULD_SWAP_OR_STAY = Message("Seat {seat} should swap with seat {numbers}, or stay where it is (exact).")
SHARE = Message("share")
