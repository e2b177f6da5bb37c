"""Changes to a game's keys in words: what to do, a short name for it, and what differs from the box."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from playodds import registry
from playodds.analyses.tuning.offer import NOT_RULES
from playodds.model import hooks
from playodds.model.builtin import HEAD_START, start_key
from playodds.present import numbers, words
from playodds.present.messages import changes as say
from playodds.results.messages import QUOTED, SEAT
from playodds.results.plain import plain
from playodds.support.errors import listed


def instructions(game: Any, changes: Mapping[str, Any], *, as_rules: bool = False) -> list[str]:
    """A sentence for each key that changes, and for each player whose start does. A family has no settings to change,
    and gets them `as_rules`."""
    return [sentence for key, new in changes.items() for sentence in _instructions(game, key, new, as_rules)]


def _instructions(game: Any, key: str, new: Any, as_rule: bool) -> list[str]:
    old, name = getattr(game, key, None), words.of_key(game, key).name
    if isinstance(old, bool) and isinstance(new, bool):
        return [(say.SWITCH_ON if new else say.SWITCH_OFF)(key=name)]
    if _is_start(game, key, new):
        return starts(game, new)
    if plain(old) in (None, []):
        return [f"{_setting(game, key, new)}." if as_rule else say.SET(key=name, new=_value(game, key, new))]
    return [(say.RULE if as_rule else say.CHANGE)(key=name, old=_value(game, key, old), new=_value(game, key, new))]


def starts(game: Any, start: Sequence[int]) -> list[str]:
    """Where each player begins who is ahead, or was."""
    if not any(start):
        return [say.NO_HEAD_START()]
    key = start_key(game) or HEAD_START
    label, before = words.of_key(game, key), dict(enumerate(getattr(game, key, None) or ()))
    sentence = say.STARTS_ON if label.numbers_places else say.STARTS_WITH if label.unit else say.GETS_A_HEAD_START
    return [
        sentence(player=_player(game, seat), start=words.of_value(game, key, at))
        for seat, at in enumerate(start)
        if at or before.get(seat)
    ]


def in_short(game: Any, changes: Mapping[str, Any]) -> str:
    """For a table or a legend, such as "Steps of the slide: 5; Toys: 8"."""
    return "; ".join(_setting(game, key, new) for key, new in changes.items()) or say.AS_IT_IS()


def _setting(game: Any, key: str, value: Any) -> str:
    name = words.of_key(game, key).name
    if isinstance(value, bool):
        return (say.WITH_RULE if value else say.WITHOUT_RULE)(key=name)
    amount, _, unit = (text := words.of_value(game, key, value)).partition(" ")
    names_its_unit = amount.isdigit() and unit.casefold() in name.casefold().split()
    return say.SETTING(key=name, value=amount if names_its_unit else text)


def from_the_box(game: Any) -> str:
    """Which rules are not as the game's class has them; empty if none."""
    boxed, entry = _boxed(game), registry.ancestor_of(type(game))
    passed_over = {*NOT_RULES, "names", "first", *(entry.not_rules if entry else ())}
    if (advised := hooks.method(game, "advised_toys")) and hooks.toys_of(game) in advised():
        passed_over.add("toys")
    sentences = []
    for key, old in boxed.items():
        new = getattr(game, key)
        if key in passed_over or plain(new) == plain(old):
            continue
        if _is_start(game, key, new):
            sentences += starts(game, new) if any(new) or any(old or ()) else []
        elif isinstance(new, bool) or plain(old) in (None, []):
            sentences.append(f"{words.capitalised(_setting(game, key, new))}.")
        else:
            name = words.of_key(game, key).name
            sentences.append(say.INSTEAD(key=name, new=_value(game, key, new), old=_value(game, key, old)))
    return say.CHANGED_RULES(changes=" ".join(sentences)) if sentences else ""


def _boxed(game: Any) -> dict[str, Any]:
    """Each key's default, as the game works it out for this number of players."""
    defaults = {
        own.name: own.default if own.default_factory is dataclasses.MISSING else own.default_factory()
        for own in (dataclasses.fields(game) if dataclasses.is_dataclass(game) else ())
        if own.init and own.name != "players"
    }
    defaults = {key: value for key, value in defaults.items() if value is not dataclasses.MISSING}
    try:
        boxed = dataclasses.replace(game, **defaults)
    except Exception:  # no dataclass, or a user's defaults that do not go with this number of players
        return defaults
    return {key: getattr(boxed, key) for key in defaults}


def _is_start(game: Any, key: str, value: Any) -> bool:
    return key == start_key(game) and isinstance(value, list | tuple) and len(value) == game.players


def _player(game: Any, seat: int) -> str:
    name = hooks.names_of(game)[seat] if game else ""
    return name or (say.IN_TURN_ORDER[seat]() if seat < len(say.IN_TURN_ORDER) else SEAT(number=seat + 1))


def _value(game: Any, key: str, value: Any) -> str:
    """In quotation marks where it is words, which would run into the sentence."""
    text = words.of_value(game, key, value)
    is_amount = type(value) is int and value not in words.of_key(game, key).values
    return text if is_amount or any(map(str.isdigit, text)) else QUOTED(text=text)


def values_tried(game: Any, key: str, values: Sequence[Any]) -> str:
    name = words.of_key(game, key).name
    if key == start_key(game):
        return say.HEAD_STARTS()
    if all(type(value) is int for value in values):
        return say.KEY_TRIED(key=name, values=listed(numbers.runs(values)))
    if len(values) == 1 and isinstance(values[0], bool):
        return _setting(game, key, values[0])
    if all(isinstance(value, str) for value in values):
        return say.KEY_TRIED(key=name, values=listed(_value(game, key, value) for value in values))
    return say.VALUES_TRIED(len(values), key=name)
