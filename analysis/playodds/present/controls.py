"""What a game's folder may tell the app: how its keys look as controls, and that it has a page of its own."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playodds.engines.effort import Effort
from playodds.present.summary import Summary

Words = Callable[[], str]
Event = dict[str, Any]
"""One line of an answer to the browser, as JSON. Its `type` says which."""


class Upload(NamedTuple):
    """How a key that holds a path takes a file's content in its place."""

    parse: Callable[[str, str], Any]
    """From the file's text and name to the key's value."""
    value_in: Callable[[Any], Any]
    """That value for a game, which may have read a path."""


@dataclass(frozen=True)
class Control:
    """One key. Whatever is not said here follows from the key's label and its value."""

    label: Words = str
    hint: Words | None = None
    kind: str = ""
    """"number", "switch", "text", "list", or "value" for anything else that TOML can write."""
    choices: Mapping[str, Words] = field(default_factory=dict)
    by_seat: bool = False
    """The key is a list with an entry for each seat. `kind` and `choices` are then those of one entry."""
    folded: bool = False
    """Few people change it."""
    upload: Upload | None = None


class Page(NamedTuple):
    """Its package has `messages.py`, the template `templates/page.html`, and a folder `static`."""

    package: str
    title: Words
    tasks: Mapping[str, Callable[[Mapping[str, Any], Effort], Iterator[Event]]]
    """By name: from what the browser sent to the events that answer it. They run in a worker."""
    data: Mapping[str, Any] = {}
    """Constants for its script."""


def summary_data(summary: Summary) -> dict[str, Any]:
    """A result's summary as JSON, for the page to draw."""
    rows = [[str(cell) for cell in row] for row in summary.rows]
    return {"title": summary.title, "rows": rows, "lines": list(summary.findings), "assumptions": summary.assumptions}
