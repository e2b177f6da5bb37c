"""A turn of Hopp und Hui! in words, and the slide as a picture."""

from collections.abc import Sequence

from playodds.support.messages import Message, Plural

CLIMBS = Message("Rolls {pips} and climbs to step {step}.")
SLIDES = Message("Rolls {pips}, gets past the top step and slides down.")
KNOCKED_OFF = Message("The Pliplom of {seat} stood there. It is knocked off, and begins again on the ground.")
SKIPPED = Message("Step {step} was occupied, so the Pliplom went further.")
TAKES_A_TOY = Plural("Takes a toy from the sandbox.", "Takes a toy from the sandbox, and now has {n}.")
SANDBOX_EMPTY = Message("The sandbox is empty, so the most toys win.")

ROLLS_ZERO = Message("Rolls 0 and does not move.")
ROLLS_THE_ARROW = Message("Rolls the arrow.")
SWAPS = Message("Swaps places with {other}.")
NO_SWAP = Message("Nobody swaps.")
MAY_TAKE = Plural("Rolls the pip die, and may take {n} toy.", "Rolls the pip die, and may take {n} toys.")
TAKES = Plural("Takes a toy of colour {colour}.", "Takes a toy of colour {colour}, and now has {n} of them.")
A_SET = Message("That makes a set, which wins at once.")
SWAP = Message("swap with {other}")
TAKE = Message("take colour {colour}")

# Events. `game_words` finds them under the name of the games' class.
LANDINGS = Message("landings", "Hopp")
KNOCK_OFFS = Message("knock-offs", "Hopp")
SLIDES_DOWN = Message("slides", "Hopp")
ARROWS = Message("arrows", "Hopp")

PICTURE = Message(
    "The picture shows the ground, the steps, the slide and the sandbox, and below them the toys that were taken. "
    "[1] is the Pliplom of seat 1. Each shape is a toy, and ●9 stands for nine of them."
)

_SHAPES, _STAIRS = "●▲■◆★♥♣♠", "▁▂▃▄▅▆▇█"
_COLUMNS, _MOST_IN_A_ROW = 36, 8


def colour_name(colour: int) -> str:
    """The rulebook names no colours, so each has a number, and a shape in the picture."""
    return f"{colour + 1} {_SHAPES[colour : colour + 1]}".strip()


def picture(steps: int, places: Sequence[int], left: Sequence[int], held: Sequence[Sequence[int]]) -> str:
    """The toys are by colour: those `left` in the sandbox, and those `held` by each seat."""
    on = [",".join(str(seat) for seat, own in enumerate(places, 1) if own == step) for step in range(steps + 1)]
    ground = (f"[{on[0]}]" if on[0] else "").ljust(2 * len(places) + 1, "_")
    tallest = min(steps, len(_STAIRS))
    stairs = [f"[{own}]" if own else 3 * _STAIRS[step * tallest // steps] for step, own in enumerate(on[1:])]
    hands = [f"[{seat}] {_toys(own)}  " for seat, own in enumerate(held, 1)]
    return "\n".join([*_lines([ground, *stairs, "╲ ", _toys(left)]), *_lines(hands)])


def _toys(by_colour: Sequence[int]) -> str:
    shapes = [*_SHAPES, *(f"({colour + 1})" for colour in range(len(_SHAPES), len(by_colour)))]
    few = sum(by_colour) <= _MOST_IN_A_ROW
    return (
        " ".join(shape * n if few else f"{shape}{n}" for shape, n in zip(shapes, by_colour, strict=False) if n) or "-"
    )


def _lines(parts: Sequence[str]) -> list[str]:
    lines = [""]
    for part in parts:
        if len(lines[-1] + part.rstrip()) > _COLUMNS:
            lines.append("")
        lines[-1] += part
    return [line.rstrip() for line in lines if line]
