"""Who begins, as a sentence for a built-in game's assumptions."""

from typing import Any

from playodds.model import hooks
from playodds.support.messages import Message

SEAT_1_BEGINS = Message("Seat 1 begins: by the rulebook, that is the youngest player.")
LISTED_FIRST = Message("{name} is listed first, and so begins. By the rulebook, the youngest player begins.")
CHOSEN = Message("{name} begins, and so is seat 1.")
CHOSEN_SEAT = Message("The player chosen to begin is seat 1, and the others follow in their order.")


def who_begins(game: Any) -> str:
    name = hooks.names_of(game)[0]
    if game.first is None:
        return LISTED_FIRST(name=name) if name else SEAT_1_BEGINS()
    return CHOSEN(name=name) if name else CHOSEN_SEAT()
