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
    if problem["tooLarge"] or not mistake.place or not source.file:  # a place may then be an upload's name
        return problem
    lines = excerpt(_field_named(mistake.cause, mistake.place) or mistake.place, source, say.MISTAKE_IN_FILE)
    return problem | lines | {"text": str(mistake.replace(place=None))} if lines else problem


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
    """For a file's game that cannot even be made. If no line of code is to blame, a field's default may be."""
    place = error.place or line_of_user(error)
    if not place and source.file and not source.presets:
        place = _field_named(error.cause, Place(str(source.file)))
    return error.replace(place=place)


def _field_named(cause: str, place: Place) -> Place | None:
    """`dataclass` and the check of `setup` blame the whole definition, but say which of its fields they mean."""
    fields: dict[str | None, int] = {}
    for kind in nodes_in(place.file, ast.ClassDef):
        if place.line in (None, kind.lineno, *(own.lineno for own in kind.decorator_list)):
            fields |= {ast.unparse(own.target): own.lineno for own in kind.body if isinstance(own, ast.AnnAssign)}
    for method in nodes_in(place.file, ast.FunctionDef):
        if (method.name, method.lineno) == ("setup", place.line):
            fields |= {own.arg: own.lineno for own in ast.walk(method) if isinstance(own, ast.keyword)}
    return next((Place(place.file, fields[word]) for word in re.findall(r"\w+", cause) if word in fields), None)


def nodes_in(file: str, kind: type[Node]) -> list[Node]:
    with suppress(OSError, SyntaxError, ValueError):
        return [own for own in ast.walk(ast.parse(Path(file).read_bytes())) if isinstance(own, kind)]
    return []
