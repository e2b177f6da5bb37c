"""Who begins, as a sentence for a built-in game's assumptions."""

from typing import Any

from playodds.model import hooks
from playodds.present.messages import seating as say


def who_begins(game: Any) -> str:
    name = hooks.names_of(game)[0]
    if game.first is None:
        return say.LISTED_FIRST(name=name) if name else say.SEAT_1_BEGINS()
    return say.CHOSEN(name=name) if name else say.CHOSEN_SEAT()
