"""A state with private or hidden fields in words: the whole of it, or what a seat sees (`view_of`)."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from playodds.model.scripts.secrets import Unseen, unseen
from playodds.model.scripts.state import State, marks_of
from playodds.model.scripts.veils import Veil
from playodds.model.scripts.views import Part, changed, parts_of, veiled, view_of
from playodds.present import differences, words
from playodds.present.messages import words as say
from playodds.results.labels import seat_labels

Said = tuple[str, dict[str, Any]]
"""A sentence of `describe`, and its fields."""


def has_marks(state: Any) -> bool:
    return isinstance(state, State) and bool(marks_of(state))


def sentences(game: Any, state: State, marks_secrets: bool = False) -> list[str]:
    """Those of `describe` that need no peek, and one for each private or hidden part that they leave out."""
    said, rest = _told(game, state, marks_secrets)
    for part, value in rest.items():
        name = _name(game, state, part, marks_secrets)
        said.append(say.FIELD(name=name, value=words.worded(words.named(game, value))))
    return said


def changes(game: Any, before: State, after: State, marks_secrets: bool = False) -> list[str]:
    if before == after:
        return []
    (old, _), (new, rest), had = _told(game, before, marks_secrets), _told(game, after, marks_secrets), parts_of(before)
    lines = [sentence for sentence in new if sentence not in old]
    for part, value in rest.items():
        was, now = words.named(game, had.get(part)), words.named(game, value)
        lines += differences.of_value(_name(game, after, part, marks_secrets), was, now)
    return lines


def _name(game: Any, state: State, part: Part, marks_secrets: bool) -> str:
    field, seat = part
    name = words.capitalised(words.of_name(game, field))
    name = name if seat is None else say.OF_SEAT(name=name, seat=seat_labels(game)[seat])
    return say.SECRET_PART(name=name) if marks_secrets and field in dict(marks_of(state)) else name


def _told(game: Any, state: State, marks_secrets: bool) -> tuple[list[str], dict[Part, Any]]:
    """What `describe` says, and the parts that remain to be told."""
    parts, said = parts_of(state), _described(game, state)
    try:
        lines = [words.of_text(game, *sentence) for sentence in said or ()]
    except Exception:  # as in `_said`
        lines = []
    if not (said and lines):
        return [], parts

    def is_left_out(part: Part, value: Any) -> bool:
        other_value = Unseen((value.length or 0) + 1) if isinstance(value, Unseen) else unseen(value)
        without = changed(state, lambda other, own: other_value if other == part else own)
        return value != Unseen() and repr(_described(game, without)) == repr(said)

    if marks_secrets and (for_all := _described(game, view_of(state, None))) is not None:
        is_open = [repr(sentence) in map(repr, for_all) for sentence in said]
        lines = [line if own else say.SECRET_SENTENCE(sentence=line) for line, own in zip(lines, is_open, strict=True)]
    marked = dict(marks_of(state))
    return lines, {part: own for part, own in parts.items() if part[0] in marked and is_left_out(part, own)}


def _described(game: Any, state: State) -> list[Said] | None:
    """None where `describe` would have to peek, or does not know a state within a call."""
    said = _said(game, state, veiled) if words.describes(game) else None
    if not said or Unseen() not in parts_of(state).values():
        return said
    # No stand-in can refuse `is None`, so a sentence must hold either way.
    if_none = _said(game, state, lambda part, own: None if own == Unseen() else veiled(part, own))
    return said if if_none is None else [sentence for sentence in said if repr(sentence) in map(repr, if_none)]


def _said(game: Any, state: State, cover: Callable[[Part, Any], Any]) -> list[Said] | None:
    said: list[Said] = []
    with suppress(Exception):
        game.describe(changed(state, cover), lambda text, **fields: said.append((text, fields)))
        return [(text, fields) for text, fields in said if not _is_veiled(fields)]
    return None


def _is_veiled(value: Any) -> bool:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return isinstance(value, Veil) or any(map(_is_veiled, parts))
