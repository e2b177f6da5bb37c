"""A game's keys, values and states in the reader's words: the game's own, or the plainest that can be made."""

from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from itertools import groupby
from numbers import Integral, Real
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from playodds.model import hooks
from playodds.model.game import is_script
from playodds.model.scripts.mistakes import place_of
from playodds.model.scripts.reach import calls_on_turn
from playodds.model.scripts.secrets import Unseen
from playodds.model.scripts.state import State, fields_of
from playodds.model.seating import Seated
from playodds.model.sides import Teams
from playodds.model.words import Label, Text, stated_label
from playodds.present import numbers
from playodds.present.messages import words as say
from playodds.results.labels import seat_labels
from playodds.results.messages import SEAT
from playodds.results.plain import plain
from playodds.support.errors import InputError, listed, shown
from playodds.support.languages import game_words
from playodds.support.messages import Message, Plural
from playodds.support.signatures import signature_of

_LONG_LIST, _RUN = 8, 3  # in a longer list, so many equal items in a row are counted
_deals = WeakKeyDictionary[type, bool]()

# Keys that mean the same in every game.
_COMMON = {
    "players": Label(say.PLAYERS),
    "toys": Label(say.TOYS),
    "names": Label(say.NAMES),
    "head_start": Label(say.HEAD_START),
    "seconds_per_turn": Label(say.SECONDS_PER_TURN),
}


class KeyWords(NamedTuple):
    """A key's label in the current language."""

    name: str
    hint: str
    unit: str
    values: dict[Any, str]
    """By value; an enum's member by its name."""

    @property
    def numbers_places(self) -> bool:
        return "{n}" in self.unit


def of_key(game: object, key: str) -> KeyWords:
    common = Label(say.FIRST) if key == "first" and isinstance(game, Seated) else _COMMON.get(key)
    label = stated_label(game, key) or common or Label()
    name, hint, unit = (_translated(game, text) for text in label[:3])
    values = {_code(value): _translated(game, text) for value, text in label.values.items()}
    return KeyWords(name or capitalised(game_words(game, spaced(key))), hint, unit, values)


def of_value(game: object, key: str, value: Any) -> str:
    """Such as "3 cherries", "square 12", or "1, 2 and 3"."""
    if isinstance(value, Teams):  # whose seats count from 0
        seats = {name: listed(SEAT(number=seat + 1) for seat in own) for name, own in value.items()}
        return listed(f"{game_words(game, name)} ({own})" for name, own in seats.items())
    return worded(value, of_key(game, key))


def of_state(game: Any, state: Any) -> str:
    return " ".join(sentences(game, state))


def sentences(game: Any, state: Any) -> list[str]:
    """Those of the game's `describe`, or else one for each field of the state."""
    return (describes(game) and _described(game, state)) or field_by_field(game, state)


def describes(game: object) -> bool:
    describe = hooks.method(game, "describe")
    return describe is not None and list(signature_of(describe).parameters)[1:] == ["say"]


def of_strategy(game: object, name: str) -> str:
    """A script's own strategy is called after its method."""
    return say.STRATEGIES[name]() if name in say.STRATEGIES else game_words(game, spaced(name))


def of_name(game: object, code: str, count: int | None = None) -> str:
    """What a script calls a field of its state, a choice or an event. Its translation may be "cherry|cherries"."""
    return form(game_words(game, spaced(code)), count)


def of_option(game: object, option: Any) -> str:
    """An option, a face or a card, such as "hold", "red 3", or "1 and 4"."""
    if isinstance(option, list | tuple) and option:
        parts = [of_option(game, part) for part in option]
        is_mixed = isinstance(option, tuple) and len({type(part) for part in option}) > 1
        return " ".join(parts) if is_mixed or _is_card(game, option) else listed(parts)
    return of_name(game, worded(option), 1) if isinstance(option, str | Enum) else worded(option)


def _is_card(game: Any, value: Any) -> bool:
    """Such as ("hearts", "king"). In a game that deals nothing, those are two things."""
    if not (isinstance(value, tuple) and any(isinstance(part, str | Enum) for part in value) and is_script(game)):
        return False
    if type(game) not in _deals:  # which takes a millisecond to see
        _deals[type(game)] = calls_on_turn(game, "deal")
    return _deals[type(game)]


def named(game: Any, value: Any) -> Any:
    """The value for `worded`, with its cards and words as the game calls them."""
    if (isinstance(value, str) and is_script(game)) or _is_card(game, value):
        return of_option(game, value)
    return [named(game, item) for item in value] if type(value) is list else value


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def spaced(code: str) -> str:
    return code.replace("_", " ").strip()


def _translated(game: object, text: Text) -> str:
    return text.template() if isinstance(text, Message) else text and game_words(game, text)


def _code(value: Any) -> Any:
    return value.name if isinstance(value, Enum) else value


def form(text: str, count: Any) -> str:
    """The singular or the plural of "cherry|cherries"."""
    one, _, many = text.partition("|")
    return many if many and count != 1 else one


def worded(value: Any, words: KeyWords | None = None, inner: bool = False) -> str:
    with suppress(TypeError):  # a list is no code
        if words and _code(value) in words.values:
            return words.values[_code(value)]
    if isinstance(value, Unseen):
        if value.length is None:
            return say.UNSEEN()
        return say.UNSEEN_ITEMS(count=value.length) if value.length else say.NONE()
    if value is None or isinstance(value, bool):
        return say.NONE() if value is None else say.YES() if value else say.NO()
    if isinstance(value, Enum | str):
        return spaced(value.name.lower() if isinstance(value, Enum) else value)
    if isinstance(value, Real):
        digits = str(value) if isinstance(value, Integral) else numbers.short_number(float(value))
        return digits if inner or not words else _with_unit(digits, value, words)
    if isinstance(value, set | frozenset):
        value = sorted(value, key=None if all(isinstance(item, Real) for item in value) else repr)
    if isinstance(value, list | tuple):
        items = [worded(item, words, True) for item in value]
        items = _counted(items) if len(items) > _LONG_LIST and not words else items
    elif isinstance(value := plain(value), Mapping):
        items = [f"{worded(name, words, True)} {worded(item, None, True)}" for name, item in value.items()]
    else:
        return worded(value, words, inner) if isinstance(value, list) else str(value)
    if not items:
        return say.EMPTY() if inner else say.NONE()
    return f"({', '.join(items)})" if inner else listed(items)


def _counted(items: list[str]) -> list[str]:
    runs = ((item, len(list(run))) for item, run in groupby(items))
    return [text for item, n in runs for text in ([say.TIMES(item=item, count=n)] if n >= _RUN else [item] * n)]


def _with_unit(digits: str, value: Any, words: KeyWords) -> str:
    if words.numbers_places:
        return words.unit.replace("{n}", digits)
    if value == 1 and "|" in words.unit:
        return say.ONE(unit=form(words.unit, 1))
    return f"{digits} {form(words.unit, value)}".strip()


def _described(game: Any, state: Any) -> list[str]:
    said: list[str] = []
    try:
        game.describe(state, lambda text, **fields: said.append(of_text(game, text, fields)))
    except Exception as error:
        cause = say.DESCRIBE_FAILS(state=shown(state, 200), error=f"{type(error).__name__}: {error}")
        raise InputError(cause, place=place_of(game.describe)) from error
    return said


def of_text(game: Any, text: Text | Plural, fields: Mapping[str, Any]) -> str:
    """What a game has said. The field `seat` is a seat, as is `other` in a Message, and `n` picks the plural."""

    def field(name: str, value: Any) -> str:
        if name == "seat" or (name == "other" and not isinstance(text, str)):
            return seat_labels(game)[value]
        return value() if isinstance(value, Message) else worded(named(game, value))

    words = {name: field(name, value) for name, value in fields.items()}
    if isinstance(text, Plural):
        return text(fields["n"], **{name: own for name, own in words.items() if name != "n"})
    sentence = form(_translated(game, text), fields["n"]) if "n" in fields else _translated(game, text)
    return sentence.format(**words) if fields else sentence


def named_fields(state: Any) -> Mapping[str, Any] | None:
    fields = fields_of(state) if isinstance(state, State) else state._asdict() if hasattr(state, "_asdict") else None
    return fields if fields is not None or isinstance(fields := plain(state), Mapping) else None


def field_by_field(game: Any, state: Any) -> list[str]:
    if (fields := named_fields(state)) is None:
        return [f"{capitalised(worded(state))}."]
    return [say.FIELD(name=capitalised(of_name(game, name)), value=worded(value)) for name, value in fields.items()]
