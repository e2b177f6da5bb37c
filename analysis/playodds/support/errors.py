"""The errors that users meet, and helpers that keep their messages short. Each is worded in the current language."""

import difflib
import os
import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from playodds.support.messages import Message, Plural, grouped, has_flags

# Its module and its address tell a user nothing.
_PLAIN_OBJECT = re.compile(r"<(?:[\w.]+\.)?(\w+) object at 0x\w+>")
_FIELDS = ("context", "place", "state", "remedy", "needs_flag", "alternative")

SIMULATE = Message("simulate")
AT_LINE = Message("{file}, line {line}")
OR_ELSE = Message("{one}, or {other}")
DID_YOU_MEAN = Message("Did you mean {word}?")
HUGE_VALUE = Message("a huge value")
DAYS, HOURS = Message("{count} days"), Message("{count} hours")
MINUTES, SECONDS = Message("{count} minutes"), Plural("{n} second", "{n} seconds")
_LISTS = {"and": Message("{most} and {last}"), "or": Message("{most} or {last}")}


class Place(NamedTuple):
    """Where a mistake is. `form` words it, from the fields and the file's bare `name`."""

    file: str
    line: int | None = None
    form: Callable[..., str] = AT_LINE
    code: str = ""

    def __str__(self) -> str:
        return self.form(name=os.path.basename(self.file), **self._asdict())


class InputError(ValueError):
    """Something that the user wrote cannot be used. The message says what could."""

    # A user's subclass may never call __init__, and may word itself.
    context = state = remedy = alternative = ""
    place: Place | None = None
    needs_flag = False

    def __init__(
        self,
        *cause: object,
        context: str = "",
        place: Place | None = None,
        state: str = "",
        remedy: str = "",
        needs_flag: bool = False,
        alternative: str = "",
    ) -> None:
        """The message is "<context><place>, <state>: <cause> <remedy>, or <alternative>.", less what is empty.

        `needs_flag` marks a remedy that only the command line and Python offer.
        """
        super().__init__(*cause)
        self.context, self.place, self.state = context, place, state
        self.remedy, self.needs_flag, self.alternative = remedy, needs_flag, alternative
        if needs_flag and not has_flags.get():  # a page simulates without being told
            remedy, alternative = "", "" if alternative == SIMULATE() else alternative
        where = ", ".join(str(part) for part in (place, state) if part)
        advice = OR_ELSE(one=remedy, other=alternative) if remedy and alternative else remedy or alternative
        before, after = context + (where and f"{where}: "), advice and f" {advice[0].upper()}{advice[1:]}."
        if before or after:
            self.cause = super().__str__()
            self.args = (f"{before}{self.cause}{after}",)

    @cached_property
    def cause(self) -> str:
        """The whole text, unless other fields are part of that."""
        return str(self)

    def replace(self, **changes: Any) -> "InputError":
        """A copy with some fields changed. It has no traceback, which may hold all that was explored."""
        fields = {name: getattr(self, name) for name in _FIELDS} | changes
        return (TooLarge if isinstance(self, TooLarge) else InputError)(fields.pop("cause", self.cause), **fields)

    def within(self, context: str, **changes: Any) -> "InputError":
        """A copy that first says what was being done."""
        return self.replace(context=context + self.context, **changes)


class TooLarge(InputError):
    """The exact answer needs more memory or time than the budget allows."""


def shown(value: object, limit: int = 80) -> str:
    """A value as it appears in a message: quoted, on one line, and cut short."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # an int of thousands of digits, or endless nesting
        text = HUGE_VALUE()
    text = _PLAIN_OBJECT.sub(r"<\1>", text[: 20 * limit])
    return text if len(text) <= limit else text[: limit - 3] + "..."


def listed(words: Iterable[object], last: str = "and") -> str:
    """Such as "a, b and c", or "a, b or c"."""
    *most, final = map(str, words)
    return _LISTS[last](most=", ".join(most), last=final) if most else final


def suggestion(word: object, choices: Iterable[str]) -> str:
    """A sentence that offers the closest choice, or nothing if none is close."""
    close = difflib.get_close_matches(shown(word).strip("'").casefold(), list(choices), n=1)
    return f" {DID_YOU_MEAN(word=repr(close[0]))}" if close else ""


def duration(seconds: float) -> str:
    """As roughly as a person would say it: 8 seconds, 45 seconds, 7 minutes, 20 hours."""

    def roughly(count: float) -> int:
        return 5 * round(count / 5) if 10 < count < 60 else max(1, round(float(f"{count:.1g}")))

    for unit, length in ((DAYS, 86400), (HOURS, 3600), (MINUTES, 60)):
        if seconds >= 1.5 * length:
            return unit(count=grouped(roughly(seconds / length)))
    return SECONDS(roughly(seconds))
