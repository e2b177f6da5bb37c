"""A control for each key of any game."""

import inspect
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from numbers import Number
from typing import Any, Literal, get_args, get_origin, get_type_hints

from playodds import registry
from playodds.app import messages as say
from playodds.model import hooks
from playodds.model.aims import Aim, aim_of
from playodds.model.game import is_script
from playodds.model.keys import keys_of
from playodds.model.scripts.reach import calls_on_turn, has_choices
from playodds.model.scripts.strategies import by_seat, methods_of
from playodds.model.seating import Seated
from playodds.present import words
from playodds.present.controls import Control, Words

LOCKED = "locked"
"""The kind of a key that the browser may not set: it could name a file, or only Python can write it."""

_BY_SEAT = {
    "names": Control(kind="text", by_seat=True),
    "head_start": Control(kind="number", by_seat=True),
}
_NAMES_A_FILE = re.compile(r"(?i)(^|_)(file|filename|path|dir|directory|folder|url|csv)s?($|_)")
_PLAIN_TEXT = re.compile(r"[\w +*#!?,-]*|[-+]?\d*[./,]?\d+")


def controls_of(game: Any) -> dict[str, Control]:
    """By key: the rules, then what concerns the players. The game's folder may describe some of them."""
    entry = registry.ancestor_of(type(game))
    described: Mapping[str, Control] = registry.imported(entry.controls) if entry and entry.controls else {}
    file_keys, controls = entry.file_keys if entry else (), {}
    for key in [key for key in keys_of(game) if key not in described] + list(described):
        control = described.get(key) or _guessed(game, key)
        if key in file_keys:
            control = replace(control, kind="upload" if control.upload else LOCKED)
        controls[key] = _labelled(game, key, replace(control, kind=control.kind or _kind_of(getattr(game, key))))
    return dict(sorted(controls.items(), key=lambda pair: pair[1].by_seat or pair[1].kind == "seat"))


def strategy_control(game: Any) -> Control | None:
    """For a script with choices. The browser can pick only from these, so it never names a function."""
    if not is_script(game) or not has_choices(game, by_seat(game, None)):
        return None
    choices: dict[str, Words] = {
        "best": say.BEST,
        "good": say.GOOD,
        "0.5": say.LEARNER,
        "random": say.RANDOM,
        "rollouts": say.ROLLOUTS,
    }
    choices |= {name: _as_it_is(words.of_strategy(game, name)) for name in methods_of(game)}
    return Control(say.STRATEGIES, kind="text", choices=choices, by_seat=True)


def aim_control(game: Any) -> Control | None:
    """For a script with choices that has more than winning to play for, and no key for that."""
    if not strategy_control(game) or _has_aim_key(game):
        return None
    own, together = aim_of(game), hooks.is_cooperative(game)
    is_scored = own.is_score or calls_on_turn(game, "score")
    aims = [aim for aim in Aim if aim in (own, Aim.WIN) or (is_scored if aim.is_score else together)]
    choices: dict[str, Words] = {aim.value: say.AIMS[aim] for aim in aims}
    return Control(say.AIM, kind="text", choices=choices, folded=not is_scored) if len(aims) > 1 else None


def _has_aim_key(game: Any) -> bool:
    return "aim" in keys_of(game) and isinstance(game.aim, str) and game.aim in list(Aim)


def is_plain(value: Any) -> bool:
    """Whether a value is made of numbers and simple words. Such text can spell no path and no call."""
    if isinstance(value, Mapping):
        return all(map(is_plain, [*value, *value.values()]))
    if isinstance(value, list | tuple | set | frozenset):
        return all(map(is_plain, value))
    if isinstance(value, str):
        return bool(_PLAIN_TEXT.fullmatch(value))
    return value is None or isinstance(value, Number | Enum)


def _labelled(game: Any, key: str, control: Control) -> Control:
    own = words.of_key(game, key)
    hint = _as_it_is(own.hint) if own.hint and control.kind != LOCKED else control.hint
    choices = {str(code): _as_it_is(text) for code, text in own.values.items() if control.kind == "text"}
    return replace(control, label=_as_it_is(own.name), hint=hint, choices={**control.choices, **choices})


def _guessed(game: Any, key: str) -> Control:
    value, hint = getattr(game, key), _type_of(game, key)
    if key == "first" and isinstance(game, Seated):
        return Control(hint=say.FIRST_HINT, kind="seat")
    if key in _BY_SEAT and (isinstance(value, list | tuple) or isinstance(game, Seated)):
        return _BY_SEAT[key]
    choices = _choices_of(hint, value)
    if key == "aim" and is_script(game) and _has_aim_key(game):
        choices = {code: say.AIMS.get(code, words) for code, words in (choices or say.AIMS).items()}
    may_be_a_path = re.search(r"Path", str(hint)) or (_NAMES_A_FILE.search(key) and not isinstance(value, Number))
    if not choices and (may_be_a_path or not is_plain(value)):
        return Control(hint=say.IN_THE_FILE_ONLY, kind=LOCKED, folded=True)
    comment = _comment_on(type(game), key)
    kind = "text" if choices else ""
    return Control(
        hint=_as_it_is(comment) if comment else None, kind=kind, choices=choices, folded=key == "seconds_per_turn"
    )


def _kind_of(value: Any) -> str:
    if isinstance(value, bool):
        return "switch"
    if isinstance(value, list | tuple | set | frozenset):
        return "list"
    return "number" if isinstance(value, Number) else "text" if isinstance(value, str) else "value"


def _type_of(game: Any, key: str) -> Any:
    try:
        return get_type_hints(type(game))[key]
    except Exception:  # such as a name that is imported only for type checkers
        return type(game).__dataclass_fields__[key].type


def _choices_of(hint: Any, value: Any) -> dict[str, Words]:
    if isinstance(value, Enum):
        return {member.name: _as_it_is(member.name.replace("_", " ").lower()) for member in type(value)}
    return {str(own): _as_it_is(str(own)) for own in get_args(hint)} if get_origin(hint) is Literal else {}


def _comment_on(kind: type, key: str) -> str:
    """What the designer wrote after the field, on its line."""
    for base in kind.__mro__:
        with suppress(OSError, TypeError, SyntaxError):
            if found := re.search(rf"(?m)^ +{key} *:[^#\n]*\s# *(?!noqa|type:)(\S.*)", inspect.getsource(base)):
                return found[1]
    return ""


def _as_it_is(text: str) -> Words:
    return lambda: text
