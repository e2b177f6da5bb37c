"""A result as text, JSON or CSV."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from playodds.engines.in_time import checked_seconds, labelled, why_cut_short
from playodds.present.tables import csv_text
from playodds.results.result import presenter_of
from playodds.support import clock, progress
from playodds.support.errors import InputError
from playodds.support.languages import use_language


def answer(arguments: Namespace) -> tuple[str, int]:
    """What a command prints, and its exit status."""
    with use_language(arguments.lang):
        if "time_limit" not in arguments:  # it computes nothing, or waits for its user
            return _answer(arguments)
        with clock.limit(checked_seconds(arguments.time_limit)), progress.shown():
            return _answer(arguments)


def _answer(arguments: Namespace) -> tuple[str, int]:
    result = arguments.run(arguments)
    if isinstance(result, str) or arguments.csv:
        text = result if isinstance(result, str) else csv_text(presenter_of(result).rows(result))
        if cut_short := why_cut_short():
            print(f"playodds: {cut_short}", file=sys.stderr)
    else:
        text = json_text(result.to_dict()) if arguments.json else f"{result}\n"
        if why_cut_short() and not arguments.json:  # which may have happened only now, over the lengths
            text = f"{labelled(result)}\n"
    return text, int(not getattr(result, "passed", True))


def write_new(path: Path, content: bytes) -> None:
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise InputError(f"{path} exists already, and is left as it is. Choose another name.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def json_text(data: Any) -> str:
    """Each object at its top says if the work was cut short."""
    for own in data if isinstance(data, list) else [data]:
        if isinstance(own, dict) and (cut_short := why_cut_short()):
            own["cut_short"] = cut_short
    return json.dumps(data, allow_nan=False) + "\n"
