"""The two keys that give the board: `fields` as printed, and `track`, which has one more number in front."""

from playodds.support import values
from playodds.support.errors import InputError
from playodds.support.messages import Message

NUMBER_IN_FRONT = 1
DEFAULT_TRACK = (NUMBER_IN_FRONT, *(1, 2, 3, 4) * 10)

BOTH_DIFFER = Message("Both fields and track are given, and they differ. Keep fields, the numbers on the board.")

Numbers = tuple[int, ...]


class _Inherited(Numbers):
    """A key that a game holds. `dataclasses.replace` passes both on, and the one that it was not given must yield."""


def track_and_fields(track: object, fields: object) -> tuple[Numbers, Numbers | None]:
    """Both keys, checked. `fields` stays None unless it is given."""
    numbers = values.wholes("track", track, 0, values.LARGEST_NUMBER, values.MOST_PLACES)
    if fields is None:
        return _Inherited(numbers), None
    printed = values.wholes("fields", fields, 0, values.LARGEST_NUMBER, values.MOST_PLACES - 1)
    if numbers != (NUMBER_IN_FRONT, *printed) and track is not DEFAULT_TRACK and not isinstance(track, _Inherited):
        if isinstance(fields, _Inherited):
            return _Inherited(numbers), None
        raise InputError(BOTH_DIFFER())
    return _Inherited((NUMBER_IN_FRONT, *printed)), _Inherited(printed)
