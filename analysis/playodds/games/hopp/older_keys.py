"""Checks for the keys of the older variant: its toys, hands and number die."""

from collections.abc import Sequence

from playodds.games.hopp.common import MOST_TOYS
from playodds.games.hopp.slide import ARROW
from playodds.support import values
from playodds.support.errors import InputError, shown
from playodds.support.messages import Message

RULEBOOK_TOYS = 20
_COLOURS = 4

SUM_OF_COLOURS = Message("The sum of colours")
TOYS_OR_COLOURS = Message("toys is {total}, but colours add up to {colours}. Give only one of the two.")
A_HAND = Message("a hand")
HAND_LENGTH = Message("Each hand needs {colours} numbers: the toys that it holds of each colour.")
TOO_MANY_HELD = Message("The hands hold {held} toys of colour {number}, which has {toys}.")
HOLDS_A_SET = Message(
    "A hand holds {held} toys of colour {number}. That is a set, so the game is over; give whole numbers from 0 to "
    "{most}."
)
ALL_HELD = Message("The hands hold every toy, so the game is over.")
NO_FACE = Message('number_die has the face {face}; give whole numbers from 0 to 1,000, or "arrow".')


def spread(toys: int, colours: int) -> tuple[int, ...]:
    """As evenly as possible."""
    return tuple(toys // colours + (colour < toys % colours) for colour in range(colours))


def checked_colours(given: object, toys: object) -> tuple[int, ...]:
    """The toys of each colour, from either key or both."""
    total = None if toys is None else values.whole("toys", toys, 1, MOST_TOYS)
    if given is None:
        return spread(total or RULEBOOK_TOYS, _COLOURS)
    colours = values.wholes("colours", given, 0, MOST_TOYS, MOST_TOYS)
    values.whole(SUM_OF_COLOURS(), sum(colours), 1, MOST_TOYS)
    if total not in (None, sum(colours)):
        raise InputError(TOYS_OR_COLOURS(total=total, colours=sum(colours)))
    return colours


def checked_hands(
    given: object, players: int, colours: Sequence[int], set_size: int
) -> tuple[tuple[int, ...], ...] | None:
    """By seat and colour, the toys held in a game that is not over yet."""
    if given is None:
        return None
    rows = values.by_seat("hands", given, players)
    hands = tuple(
        values.wholes("hands", values.entries(A_HAND(), row, MOST_TOYS), 0, MOST_TOYS, MOST_TOYS) for row in rows
    )
    if any(len(hand) != len(colours) for hand in hands):
        raise InputError(HAND_LENGTH(colours=len(colours)))
    for number, (toys, *held) in enumerate(zip(colours, *hands, strict=True), 1):
        if sum(held) > toys:
            raise InputError(TOO_MANY_HELD(held=sum(held), number=number, toys=toys))
        if max(held) >= set_size:
            raise InputError(HOLDS_A_SET(held=max(held), number=number, most=set_size - 1))
    if sum(map(sum, hands)) == sum(colours):
        raise InputError(ALL_HELD())
    return hands


def checked_number_die(given: object) -> tuple[int | str, ...]:
    return tuple(map(_face, values.entries("number_die", given, values.MOST_FACES)))


def _face(face: object) -> int | str:
    if isinstance(face, str) and values.folded(face) == ARROW:
        return ARROW
    try:
        return values.whole("number_die", face, 0, values.LARGEST_NUMBER)
    except InputError:
        raise InputError(NO_FACE(face=shown(face))) from None
