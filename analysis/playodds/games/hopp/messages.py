"""The sentences that tell users what a result rests on, where the rulebooks are silent or unclear."""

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


def styles(chosen: tuple[str, ...], meanings: dict[str, str]) -> str:
    if len(set(chosen)) == 1:
        return f"Every seat {meanings[chosen[0]]} ({chosen[0]})."
    return " ".join(f"Seat {seat} {meanings[style]} ({style})." for seat, style in enumerate(chosen, 1))
