"""What a result for Hopp und Hui! rests on, where the rulebook is silent or unclear, or is not followed."""

from collections.abc import Mapping, Sequence
from typing import Any

from playodds.games.hopp import messages as say
from playodds.games.hopp.older_keys import RULEBOOK_TOYS
from playodds.games.hopp.slide import ARROW
from playodds.present.labels import common_assumptions
from playodds.present.seating import who_begins
from playodds.support.errors import listed
from playodds.support.messages import Message


def of_toddler(game: Any) -> list[str]:
    return [
        who_begins(game),
        *([say.SKIPPING()] if game.occupied == "skip" else []),
        say.PIP_DIE(faces=listed(game.pip_die)),
        *common_assumptions(game.seconds_per_turn),
    ]


def of_older(game: Any) -> list[str]:
    swapping = [say.ARROW[game.arrow](), say.SWAPPABLE[game.swappable]()]
    swapping.append(_styles(game.swaps, say.EVERYBODY_SWAPS, say.SEAT_SWAPS))
    return [
        who_begins(game),
        *([say.OTHER_TOY_COUNT(game.toys, all=RULEBOOK_TOYS)] if game.toys != RULEBOOK_TOYS else []),
        say.COLOURS(len(game.colours), counts=listed(game.colours)),
        say.NUMBER_DIE(faces=listed(say.ARROW_FACE() if face == ARROW else face for face in game.number_die)),
        say.PIP_DIE(faces=listed(game.pip_die)),
        picking(game),
        *(swapping if ARROW in game.number_die else []),
        say.HANDFUL(),
        *common_assumptions(game.seconds_per_turn),
    ]


def picking(game: Any) -> str:
    """How the seats of the older variant choose their toys."""
    return _styles(game.picks, say.EVERYBODY_PICKS, say.SEAT_PICKS)


def _styles(chosen: Sequence[str], for_all: Mapping[str, Message], for_one: Mapping[str, Message]) -> str:
    if len(set(chosen)) == 1:
        return for_all[chosen[0]]()
    return " ".join(for_one[style](seat=seat) for seat, style in enumerate(chosen, 1))
