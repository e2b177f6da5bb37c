"""What went wrong, as an event for the page."""

import ast
import re
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from playodds.app import messages as say
from playodds.app.shelf import Source
from playodds.files.game_modules import blamed_on_user, line_of_user
from playodds.files.text import read_text
from playodds.present import numbers
from playodds.present.controls import Event
from playodds.support.budget import GB, Budget
from playodds.support.errors import InputError, Place, TooLarge
from playodds.support.messages import Message

LINES_AROUND = 2
Node = TypeVar("Node", bound=ast.AST)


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
    problem = {"type": "problem", "text": str(mistake), "tooLarge": isinstance(mistake, TooLarge)}
    if problem["tooLarge"] or not mistake.place or not (lines := excerpt(mistake.place, source, say.MISTAKE_IN_FILE)):
        return problem
    return problem | lines | {"text": str(mistake.replace(place=None))}


def excerpt(place: Place, source: Source, heading: Message) -> Event:
    """A line with its neighbours, if it is in the game's file or in a helper beside it."""
    if source.file and place.line:
        with suppress(ValueError):  # it lies elsewhere, or cannot be read
            name = Path(place.file).resolve().relative_to(source.file.resolve().parent).as_posix()
            lines = enumerate(read_text(place.file, 10, "Python").split("\n"), 1)
            return {
                "heading": heading(line=place.line, name=name),
                "line": place.line,
                "excerpt": [(number, own[:200]) for number, own in lines if abs(number - place.line) <= LINES_AROUND],
            }
    return {}


def located(error: InputError, source: Source) -> InputError:
    """For a file's game that cannot even be made: the field that the error names, unless a line of code is to blame."""
    place = error.place or line_of_user(error)
    for kind in nodes_in(place.file if place else source.file, ast.ClassDef):
        # `dataclass` refuses a field from the line of the decorator.
        if not place or place.line in (kind.lineno, *(own.lineno for own in kind.decorator_list)):
            lines = {ast.unparse(own.target): own.lineno for own in kind.body if isinstance(own, ast.AnnAssign)}
            if named := [word for word in re.findall(r"\w+", error.cause) if word in lines.keys() - source.presets]:
                return error.replace(place=Place(place.file if place else str(source.file), lines[named[0]]))
    return error.replace(place=place)


def nodes_in(file: Path | str | None, kind: type[Node]) -> list[Node]:
    """In a Python file, the outer ones first."""
    with suppress(OSError, SyntaxError, ValueError):
        return [own for own in ast.walk(ast.parse(Path(file or "").read_bytes())) if isinstance(own, kind)]
    return []
