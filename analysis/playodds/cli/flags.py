"""From flags to a game, alternatives and an effort."""

import re
from argparse import Namespace
from typing import Any

from playodds.advice.answer import Effort
from playodds.errors import InputError, shown
from playodds.files.setups import typed_value
from playodds.files.user_games import with_fractions
from playodds.games.values import folded

_LONGEST_RANGE = 10_000


def changes_of(arguments: Namespace) -> dict[str, Any]:
    changes = {key: typed_value(text) for key, text in _pairs("--set", arguments.set)}
    changes |= {key: typed_value(text) for key in ("players", "toys") if (text := getattr(arguments, key)) is not None}
    return changes | ({} if arguments.flights is None else {"flights": arguments.flights})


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
    plan = {key: _count(getattr(arguments, key)) for key in ("games", "seed", "threads", "max_turns")}
    return Effort.of(arguments.memory, arguments.insist, getattr(arguments, "exact", False), **plan)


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
