"""What has changed between two states, for a game that has no words for it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from playodds.present import words
from playodds.present.messages import words as say
from playodds.results.labels import seat_labels
from playodds.support.errors import listed

_SHORT, _FEW = 24, 4  # letters of a value that is told whole; entries that are told one by one


def between(game: Any, before: Any, after: Any, mover: int | None, rolls: Sequence[Any] = ()) -> list[str]:
    old, new = (words.named_fields(state) or {"": state} for state in (before, after))
    lines, seats = [], seat_labels(game)
    for field in new:
        name = words.capitalised(words.of_name(game, field)) or say.WHOLE_STATE()
        had: Any = old.get(field)
        has: Any = new[field]
        if mover is not None and _seems_by_seat(had, has, mover, len(seats)) and not _were_rolled(has, rolls):
            for seat in sorted(range(len(seats)), key=lambda seat: seat != mover):
                own = name if seat == mover else say.OF_SEAT(name=name, seat=seats[seat])
                lines += _changes(own, had[seat], has[seat])
        else:
            lines += _changes(name, had, has)
    return lines


def _seems_by_seat(old: Any, new: Any, mover: int, players: int) -> bool:
    """The mover's entry has changed, and not every entry, as those of two dice would."""
    if not all(isinstance(one, list | tuple) and len(one) == players for one in (old, new)):
        return False
    return old[mover] != new[mover] and any(had == has for had, has in zip(old, new, strict=True))


def _were_rolled(dice: Sequence[Any], rolls: Sequence[Any]) -> bool:
    faces = [face for roll in rolls for face in (roll if isinstance(roll, tuple) else [roll])]
    return len(faces) >= len(dice) and all(die in faces for die in dice)


def _changes(name: str, old: Any, new: Any) -> list[str]:
    """Of a long list, set or dict, only the parts that differ."""
    if old == new:
        return []
    had, has = words.worded(old), words.worded(new)
    has_parts = all(isinstance(one, Collection) and not isinstance(one, str) for one in (old, new))
    if not has_parts or max(len(had), len(has)) <= _SHORT:
        return [say.CHANGED(name=name, value=has, before=had)]
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        entries = [(f"{name}, {words.worded(key)}", old.get(key), new.get(key)) for key in {**old, **new}]
        return [line for entry in entries for line in _changes(*entry)]
    before, after = (Counter(words.worded(item, inner=True) for item in items) for items in (old, new))
    if isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True), 1)
        entries = [(say.ENTRY(name=name, number=number), one, other) for number, (one, other) in pairs if one != other]
        if len(entries) <= _FEW:
            return [line for entry in entries for line in _changes(*entry)]
        if (after - before).total() != 1:  # as when one card of a sorted hand is replaced
            return [say.FIELD(name=name, value=has)]
    moved = {say.LOSES: before - after, say.GAINS: after - before}
    lines = [sentence(name=name, items=listed(items.elements())) for sentence, items in moved.items() if items]
    return lines or [say.FIELD(name=name, value=has)]
