"""A result as text, JSON or CSV."""

import json
from argparse import Namespace
from typing import Any

from playodds.present.tables import csv_text
from playodds.results.result import presenter_of
from playodds.support.languages import use_language


def answer(arguments: Namespace) -> tuple[str, int]:
    """What a command prints, and its exit status."""
    with use_language(arguments.lang):
        return _answer(arguments)


def _answer(arguments: Namespace) -> tuple[str, int]:
    result = arguments.run(arguments)
    if isinstance(result, str):
        return result, 0
    if arguments.json:
        text = json_text(result.to_dict())
    else:
        text = csv_text(presenter_of(result).rows(result)) if arguments.csv else f"{result}\n"
    return text, int(not getattr(result, "passed", True))


def json_text(data: Any) -> str:
    return json.dumps(data, allow_nan=False) + "\n"
