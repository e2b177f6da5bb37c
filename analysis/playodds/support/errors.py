"""The errors that users meet, and helpers that keep their messages short."""

import difflib
import re
from collections.abc import Iterable

# Its module and its address tell a user nothing.
_PLAIN_OBJECT = re.compile(r"<(?:[\w.]+\.)?(\w+) object at 0x\w+>")


class InputError(ValueError):
    """Something that the user wrote cannot be used. The message says what could."""


class TooLarge(InputError):
    """The exact answer needs more memory or time than the budget allows."""


def shown(value: object, limit: int = 80) -> str:
    """A value as it appears in a message: quoted, on one line, and cut short."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # an int of thousands of digits, or endless nesting
        text = "a huge value"
    text = _PLAIN_OBJECT.sub(r"<\1>", text[: 20 * limit])
    return text if len(text) <= limit else text[: limit - 3] + "..."


def listed(words: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, words)
    return f"{', '.join(most)} {last} {final}" if most else final


def suggestion(word: object, choices: Iterable[str]) -> str:
    """A sentence that offers the closest choice, or nothing if none is close."""
    close = difflib.get_close_matches(shown(word).strip("'").casefold(), list(choices), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.3g} {unit}"
    return f"{seconds:.0f} seconds"
