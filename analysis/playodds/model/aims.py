"""What `best` plays for."""

from enum import StrEnum

from playodds.support.errors import InputError, listed, shown, suggestion
from playodds.support.messages import Message

_NO_AIM = Message("{aim} is not an aim.{suggestion} Give {known}.")


class Aim(StrEnum):
    WIN = "win"
    HIGH_SCORE = "high-score"
    LOW_SCORE = "low-score"
    SPEED = "speed"
    """The fewest turns, among the ways with the best chance to win."""

    @property
    def is_score(self) -> bool:
        return self in (Aim.HIGH_SCORE, Aim.LOW_SCORE)

    @property
    def sign(self) -> int:
        """-1 where less is better."""
        return -1 if self in (Aim.LOW_SCORE, Aim.SPEED) else 1


def aim_of(game: object, given: object = None) -> Aim:
    """The one that was asked for, or else the game's own. A member `aim` with another value is the user's."""
    own = getattr(game, "aim", None) if given is None else given
    if isinstance(own, str) and own in list(Aim):
        return Aim(own)
    if given is None:
        return Aim.WIN
    known = [aim.value for aim in Aim]
    raise InputError(_NO_AIM(aim=shown(given), suggestion=suggestion(given, known), known=listed(known, "or")))
