"""What has changed between two states, for a game that has no words for it."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from playodds.model.played import Played
from playodds.present import words
from playodds.present.messages import words as say
from playodds.results.labels import seat_labels
from playodds.support.errors import listed

_SHORT, _FEW = 24, 4  # letters of a value that is told whole; entries that are told one by one
_OWN, _ODDS = 0.95, 100  # how often a change of a list by seat includes the mover's entry; the odds that convince


def fields_by_seat(played: Sequence[Played], players: int) -> Iterator[set[str]]:
    """At the start and after each turn: the lists whose changes have followed the mover far more than by luck."""
    yield set()
    log_odds = defaultdict[str, float](float)
    for (old, _), (new, mover) in pairwise((_fields(turn.state), turn.seat) for turn in played):
        for field, has in new.items():
            if _fit_seats(had := old.get(field, ()), has, players):
                changed = [seat for seat in range(players) if had[seat] != has[seat]]
                if 0 < (luck := len(changed) / players) < 1:
                    log_odds[field] += math.log(_OWN / luck if mover in changed else (1 - _OWN) / (1 - luck))
        yield {field for field, own in log_odds.items() if own > math.log(_ODDS)}


def between(game: Any, before: Any, after: Any, mover: int | None, by_seat: Collection[str] = ()) -> list[str]:
    old, new = _fields(before), _fields(after)
    lines, seats = [], seat_labels(game)
    for field in new:
        name = words.capitalised(words.of_name(game, field)) or say.WHOLE_STATE()
        had: Any = old.get(field)
        has: Any = new[field]
        if field in by_seat and _fit_seats(had, has, len(seats)):
            for seat in sorted(range(len(seats)), key=lambda seat: seat != mover):
                own = name if seat == mover else say.OF_SEAT(name=name, seat=seats[seat])
                lines += of_value(own, had[seat], has[seat])
        else:
            lines += of_value(name, had, has)
    return lines


def _fields(state: Any) -> Mapping[str, Any]:
    return words.named_fields(state) or {"": state}


def _fit_seats(old: Any, new: Any, players: int) -> bool:
    return all(isinstance(one, list | tuple) and len(one) == players for one in (old, new))


def of_value(name: str, old: Any, new: Any) -> list[str]:
    """Of a long list, set or dict, only the parts that differ."""
    if old == new:
        return []
    had, has = words.worded(old), words.worded(new)
    has_parts = all(isinstance(one, Collection) and not isinstance(one, str) for one in (old, new))
    if not has_parts or max(len(had), len(has)) <= _SHORT:
        return [say.CHANGED(name=name, value=has, before=had)]
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        entries = [(f"{name}, {words.worded(key)}", old.get(key), new.get(key)) for key in {**old, **new}]
        return [line for entry in entries for line in of_value(*entry)]
    before, after = (Counter(words.worded(item, inner=True) for item in items) for items in (old, new))
    if isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True), 1)
        entries = [(say.ENTRY(name=name, number=number), one, other) for number, (one, other) in pairs if one != other]
        if len(entries) <= _FEW:
            return [line for entry in entries for line in of_value(*entry)]
        if (after - before).total() != 1:  # as when one card of a sorted hand is replaced
            return [say.FIELD(name=name, value=has)]
    moved = {say.LOSES: before - after, say.GAINS: after - before}
    lines = [sentence(name=name, items=listed(items.elements())) for sentence, items in moved.items() if items]
    return lines or [say.FIELD(name=name, value=has)]
