"""Catches a script that tells True or an IntEnum from its number, which a table of positions does not."""

from contextlib import suppress

from playodds.model.scripts import mistakes
from playodds.model.scripts.referee import Rehearsal
from playodds.model.scripts.state import Layout, Position
from playodds.model.scripts.turn import Script
from playodds.support.errors import InputError
from playodds.support.messages import Message

_CALLS_TO_TRY = 300

OTHER_SCORES = Message(
    "the scores or the winners differ once True or a member of an IntEnum comes back from the state as a plain "
    "number. Compare them with ==, or use a plain Enum."
)


def require_same_scores(game: Script, layout: Layout) -> None:
    """By a short trial, for a script with `scores`."""
    if position := _telling_position(Rehearsal(game, layout), Rehearsal(game, layout)):
        raise InputError(OTHER_SCORES(), state=mistakes.origin(layout, position))


def _telling_position(first: Rehearsal, second: Rehearsal) -> Position | None:
    with suppress(Exception):  # random play may come where the game's own strategies never do
        for _ in first.states(_CALLS_TO_TRY):
            kept = first.layout.position_in([*map(int, first.position)])
            if [*map(type, kept)] != [*map(type, first.position)] and not _is_alike(first, second, kept):
                return first.position
    return None


def _is_alike(first: Rehearsal, second: Rehearsal, kept: Position) -> bool:
    """Whether `kept` gives the scores, and the ending if there was one, of the call that `first` has just made."""
    before = first.scores_at(first.position)
    after = None if first.winners is None else tuple(first.game.scores(first.state))
    with suppress(Exception):
        if after is not None:
            second.forced = first.trail[::-1]
            second.call(kept)
            if (second.winners, tuple(second.game.scores(second.state))) != (first.winners, after):
                return False
        return second.scores_at(kept) == before
    return False
