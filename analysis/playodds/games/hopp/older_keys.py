"""Checks for the keys of the older variant: its toys, hands and number die."""

from collections.abc import Sequence

from playodds.games.hopp.common import MOST_TOYS
from playodds.games.hopp.slide import ARROW
from playodds.support import values
from playodds.support.errors import InputError, shown

RULEBOOK_TOYS = 20
_COLOURS = 4


def spread(toys: int, colours: int) -> tuple[int, ...]:
    """As evenly as possible."""
    return tuple(toys // colours + (colour < toys % colours) for colour in range(colours))


def checked_colours(given: object, toys: object) -> tuple[int, ...]:
    """The toys of each colour, from either key or both."""
    total = None if toys is None else values.whole("toys", toys, 1, MOST_TOYS)
    if given is None:
        return spread(total or RULEBOOK_TOYS, _COLOURS)
    colours = values.wholes("colours", given, 0, MOST_TOYS, MOST_TOYS)
    values.whole("The sum of colours", sum(colours), 1, MOST_TOYS)
    if total not in (None, sum(colours)):
        raise InputError(f"toys is {total}, but colours add up to {sum(colours)}. Give only one of the two.")
    return colours


def checked_hands(
    given: object, players: int, colours: Sequence[int], set_size: int
) -> tuple[tuple[int, ...], ...] | None:
    """By seat and colour, the toys held in a game that is not over yet."""
    if given is None:
        return None
    rows = values.by_seat("hands", given, players)
    hands = tuple(values.wholes("a hand", row, 0, MOST_TOYS, MOST_TOYS) for row in rows)
    if any(len(hand) != len(colours) for hand in hands):
        raise InputError(f"Each hand needs {len(colours)} numbers: the toys that it holds of each colour.")
    for number, (toys, *held) in enumerate(zip(colours, *hands, strict=True), 1):
        if sum(held) > toys:
            raise InputError(f"The hands hold {sum(held)} toys of colour {number}, which has {toys}.")
        if max(held) >= set_size:
            raise InputError(
                f"A hand holds {max(held)} toys of colour {number}. That is a set, so the game is over; "
                f"give whole numbers from 0 to {set_size - 1}."
            )
    if sum(map(sum, hands)) == sum(colours):
        raise InputError("The hands hold every toy, so the game is over.")
    return hands


def checked_number_die(given: object) -> tuple[int | str, ...]:
    return tuple(map(_face, values.entries("number_die", given, values.MOST_FACES)))


def _face(face: object) -> int | str:
    if isinstance(face, str) and values.folded(face) == ARROW:
        return ARROW
    try:
        return values.whole("number_die", face, 0, values.LARGEST_NUMBER)
    except InputError:
        raise InputError(
            f'number_die has the face {shown(face)}; give whole numbers from 0 to 1,000, or "arrow".'
        ) from None
