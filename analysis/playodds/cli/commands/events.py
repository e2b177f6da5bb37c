"""The command `events`."""

from argparse import ArgumentParser, Namespace
from io import BytesIO
from pathlib import Path
from typing import Any

from playodds.cli import flags
from playodds.support.errors import InputError, shown

SUMMARY = "Which squares and cards matter: how often each event happens, and what it does to the mover's chance."
_FORMATS = "png", "svg", "pdf"


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command)
    flags.add_effort(command)
    add = command.add_argument_group("the heat map").add_argument
    add("--plot", metavar="FILE", help="draw it into this new PNG, SVG or PDF file")
    add("--event", metavar="NAME", help="the event to draw (default: that with the most places)")
    add("--column", metavar="NAME", help="mean, per_turn, chance or swing (default: mean)")


def run(arguments: Namespace) -> Any:
    from playodds.analyses.events import events_of
    from playodds.cli.output import write_new
    from playodds.cli.reading import effort_of, game_of

    kind = Path(arguments.plot or "").suffix[1:].lower()
    if arguments.plot is not None and kind not in _FORMATS:
        raise InputError(f"--plot {shown(arguments.plot)} is no name for a picture; end it in .png, .svg or .pdf.")
    if not kind and (arguments.event or arguments.column):
        raise InputError("--event and --column are for the heat map; add --plot FILE.")
    found = events_of(game_of(arguments), effort_of(arguments))
    if kind:
        figure: Any = found.plot(None, arguments.event, arguments.column).figure
        figure.savefig(image := BytesIO(), format=kind, dpi=200)
        write_new(Path(arguments.plot).expanduser(), image.getvalue())
    return found
