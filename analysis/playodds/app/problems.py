"""What went wrong, as an event for the page."""

import re
from contextlib import suppress

from playodds.app import messages as say
from playodds.app.shelf import Source
from playodds.files.game_modules import blamed_on_user
from playodds.files.text import read_text
from playodds.present import numbers
from playodds.present.controls import Event
from playodds.support.budget import GB, Budget
from playodds.support.errors import InputError, TooLarge

LINES_AROUND = 2


def over_budget(budget: Budget, resource: str) -> Event:
    if resource == "time":
        text = say.TOO_SLOW(seconds=numbers.short_number(budget.seconds))
    else:
        text = say.TOO_BIG(gigabytes=numbers.short_number(budget.bytes / GB))
    return {"type": "problem", "text": text, "tooLarge": True}


def text_of(error: BaseException) -> str | None:
    """None for a fault of playodds itself."""
    if isinstance(error, InputError):
        return str(error)
    where = blamed_on_user(error)
    return where and f"{where}: {type(error).__name__}: {error}"


def problem_from(error: BaseException, source: Source) -> Event | None:
    if (text := text_of(error)) is None:
        return None
    problem = {"type": "problem", "text": text, "tooLarge": isinstance(error, TooLarge), "english": True}
    if source.file and not isinstance(error, TooLarge):
        problem |= _excerpt(source, text)
    return problem


def _excerpt(source: Source, text: str) -> Event:
    """The line of the named file that `text` blames, with its neighbours."""
    assert source.file
    name = source.file.name
    if found := re.search(rf"(?<![\w.-]){re.escape(name)}(?:, | is not valid TOML: .*?)line (\d+)", text):
        with suppress(InputError):
            line, lines = int(found[1]), enumerate(read_text(source.file, 10, "Python").split("\n"), 1)
            return {
                "heading": say.MISTAKE_IN_FILE(line=line, name=name),
                "text": text.replace(str(source.file), name),
                "line": line,
                "excerpt": [(number, own[:200]) for number, own in lines if abs(number - line) <= LINES_AROUND],
            }
    return {}
