"""From flags to a game, alternatives and an effort."""

import re
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from playodds import registry
from playodds.cli.flags import key_flags
from playodds.engines.effort import Effort
from playodds.files.setups import load, typed_value
from playodds.model.game import Game
from playodds.model.key_types import with_fractions
from playodds.model.keys import key_for, keys_of, require_keys
from playodds.support.errors import InputError, shown
from playodds.support.values import folded

_LONGEST_RANGE = 10_000


def game_of(arguments: Namespace) -> Game:
    return load(arguments.game, **changes_of(arguments))


def changes_of(arguments: Namespace) -> dict[str, Any]:
    changes = {key: typed_value(text) for key, text in _pairs("--set", arguments.set)}
    given = {key: text for key in key_flags() if (text := getattr(arguments, key)) is not None}
    return changes | {key: typed_value(text) if key in ("players", "toys") else text for key, text in given.items()}


def games_with(entries: Sequence[registry.Entry], changes: dict[str, Any]) -> list[Game]:
    """Each game takes the keys that it has."""
    kinds = {entry.name: registry.imported(entry.rules) for entry in entries}
    own = {
        name: {k: v for k, v in changes.items() if key_for(kind, k) in keys_of(kind)} for name, kind in kinds.items()
    }
    for key in changes:
        if not any(key in keys for keys in own.values()):
            require_keys(kinds[entries[0].name], [key])  # which suggests the right key
    games = []
    for name, keys in own.items():
        try:
            games.append(load(name, **keys))
        except InputError as error:
            raise error.within(f"{name}: ", remedy="To report on one game, name it") from None
    return games


def alternatives_of(arguments: Namespace, *flags: str) -> dict[str, list[Any]]:
    """Takes the named flags out of `arguments`, as ranges or lists, with those of --vary."""
    given = [(flag, text) for flag in flags if (text := getattr(arguments, flag)) is not None]
    vars(arguments).update(dict.fromkeys(flags))
    alternatives: dict[str, list[Any]] = {}
    for key, text in [*given, *_pairs("--vary", getattr(arguments, "vary", []))]:
        if key in alternatives:
            raise InputError(f"{key} is varied twice; list all its values in one flag.")
        alternatives[key] = _listed(key, text)
    return alternatives


def effort_of(arguments: Namespace) -> Effort:
    given = vars(arguments)
    plan: dict[str, Any] = {
        key: _count(given[key]) for key in ("games", "seed", "threads", "max_turns") if key in given
    }
    exact, strategies = given.get("exact", False), _strategies(arguments.strategies)
    plan["precision"] = given.get("precision")
    return Effort.of(
        arguments.memory, arguments.insist, exact, strategies, arguments.aim, given.get("rotate", False), **plan
    )


def _strategies(text: str | None) -> Any:
    """One for all seats, or a list by seat."""
    if text is None:
        return None
    chosen = [typed_value(part) for part in text.strip().strip("[]").split(",")]
    return chosen if len(chosen) > 1 else chosen[0]


def _count(text: str | None) -> str | None:
    """1,000 and 1_000 are a thousand."""
    return re.sub("[,_]", "", text) if text and re.fullmatch(r"\d{1,3}([,_]\d{3})+", text) else text


def _pairs(flag: str, given: list[str]) -> list[tuple[str, str]]:
    pairs = [(key.strip(), text) for key, _, text in (pair.partition("=") for pair in given)]
    for (key, text), pair in zip(pairs, given, strict=True):
        if not key or not text.strip():
            raise InputError(f"{flag} {shown(pair)} is incomplete; write {flag} KEY=VALUE.")
    return pairs


def _listed(key: str, text: str) -> list[Any]:
    if text.lstrip().startswith("("):  # tuples, as Python writes them
        text = text.replace("(", "[").replace(")", "]")
    if text.lstrip().startswith(("[", "{")):
        parsed = typed_value(text)
        parsed = parsed if isinstance(parsed, list) else typed_value(f"[{text}]")
        if not isinstance(parsed, list):
            raise InputError(f"{key} is {shown(text)}; give a TOML array, such as [[1, 2], [1, 2, 3]].")
        return parsed
    found: list[Any] = []
    for part in text.split(","):
        if span := re.fullmatch(r"(\d{1,9}) ?(?:-|\.\.) ?(\d{1,9})", folded(part)):
            low, high = int(span[1]), int(span[2])
            if not 0 <= high - low < _LONGEST_RANGE:
                raise InputError(
                    f"{key} has the range {part.strip()}; write the smaller number first, and span fewer than 10,000."
                )
            found += range(low, high + 1)
        else:
            found.append(with_fractions(typed_value(part)))
    return found
