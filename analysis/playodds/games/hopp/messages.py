"""What users read about the rules of Hopp und Hui!: its titles, assumptions and choices."""

from playodds.support.messages import Message, Plural

TODDLER_TITLE = Message("Hopp und Hui!, toddler variant")
OLDER_TITLE = Message("Hopp und Hui!, older children's variant")

PIP_DIE = Message("The pip die shows {faces}; the rulebook does not give its faces.")
NUMBER_DIE = Message("The number die shows {faces}; the rulebook names only the 0 and the arrow.")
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
    "compulsory": Message("Whoever rolls the arrow must swap, even downwards."),
    "optional": Message("Whoever rolls the arrow may stay, and a simple style swaps only upwards."),
}
SWAPPABLE = {
    "all": Message("A piece on the ground can be either side of a swap."),
    "on_slide": Message("Only two pieces on the slide can swap."),
}
HANDFUL = Message("A set wins at once, also in the middle of a handful; waiting for its end would change no odds.")

EVERYBODY_PICKS = {
    "blind": Message("Every seat draws toys at random."),
    "collector": Message("Every seat collects the colour it holds most of, while that can still make a set."),
    "blocker": Message("Every seat spoils the others' sets, unless it can complete its own."),
    "best": Message("Every seat picks the toys that give it the best chance."),
}
SEAT_PICKS = {
    "blind": Message("Seat {seat} draws toys at random."),
    "collector": Message("Seat {seat} collects the colour it holds most of, while that can still make a set."),
    "blocker": Message("Seat {seat} spoils the others' sets, unless it can complete its own."),
    "best": Message("Seat {seat} picks the toys that give it the best chance."),
}
EVERYBODY_SWAPS = {
    "leader": Message("Every seat swaps with the highest other piece."),
    "random": Message("Every seat swaps with any other piece."),
    "best": Message("Every seat swaps for the best chance."),
}
SEAT_SWAPS = {
    "leader": Message("Seat {seat} swaps with the highest other piece."),
    "random": Message("Seat {seat} swaps with any other piece."),
    "best": Message("Seat {seat} swaps for the best chance."),
}

TAKE = Message("take colour {number}")
SWAP = Message("swap with seat {number}")
STAY = Message("stay")
SHOULD_TAKE = Message("Seat {seat} should take colour {numbers} (exact).")
SHOULD_SWAP = Message("Seat {seat} should swap with seat {numbers} (exact).")
SHOULD_STAY = Message("Seat {seat} should stay where it is (exact).")
SHOULD_SWAP_OR_STAY = Message("Seat {seat} should swap with seat {numbers}, or stay where it is (exact).")
SHARE = Message("share")

SEVERAL_BEST = Message(
    "Seats {seats} are best. Among {players} players only one seat can be: "
    "give picks and swaps as lists by seat, with best in one seat."
)
OWN_RULES = Message(
    "{game} has its own {rules}, and best play is known only for the rules of hopp-older. "
    "Give its seats simple styles, or write it as a script with turn.choose."
)

COLLECT = Message("Take the colour that you have most of, as long as it can still make a set.")
SPOIL = Message("Unless you can finish your set now, take the colour in which another child is closest to a set.")
SWAP_HIGHEST = Message("Swap with the piece that is highest on the slide.")
SWAP_UP = Message("Swap with the piece that is highest on the slide, if it is above yours.")
