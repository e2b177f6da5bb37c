"""What went wrong, as an event for the page."""

from contextlib import suppress
from pathlib import Path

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


def problem_from(error: BaseException, source: Source) -> Event | None:
    """None for a fault of playodds itself."""
    if not (mistake := blamed_on_user(error)):
        return None
    too_large = isinstance(mistake, TooLarge)
    problem = {"type": "problem", "text": str(mistake), "tooLarge": too_large, "english": True}
    return problem | _excerpt(source.file, mistake) if source.file and not too_large else problem


def _excerpt(file: Path, mistake: InputError) -> Event:
    """The line of `file` that is to blame, with its neighbours."""
    place = mistake.place
    if place and place.line and Path(place.file).name == file.name:
        with suppress(InputError):
            lines = enumerate(read_text(file, 10, "Python").split("\n"), 1)
            return {
                "heading": say.MISTAKE_IN_FILE(line=place.line, name=file.name),
                "text": str(mistake.replace(place=place._replace(file=file.name))),
                "line": place.line,
                "excerpt": [(number, own[:200]) for number, own in lines if abs(number - place.line) <= LINES_AROUND],
            }
    return {}
