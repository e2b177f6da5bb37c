"""The command `report`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "Write the fairness report: one page, with tables and figures beside it."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command, nargs="*")
    flags.add_effort(command)
    command.add_argument("--out", default="report", metavar="DIR", help="the folder to write to (default: report)")
    command.add_argument(
        "--no-figure-titles", action="store_true", help="leave the titles out of the figures, for your own captions"
    )


def run(arguments: Namespace) -> Any:
    from playodds.cli.output import json_text
    from playodds.cli.reading import changes_of, effort_of, games_with
    from playodds.files.setups import load
    from playodds.present.messages.report import WRITTEN
    from playodds.present.report.build import reported_games, write_report
    from playodds.present.tables import csv_text

    sources, changes = arguments.game, changes_of(arguments)
    games = [load(source, **changes) for source in sources] or games_with(reported_games(), changes)
    effort, titles = effort_of(arguments), not arguments.no_figure_titles
    index, *others = write_report(games, arguments.out, effort, titles, compared=bool(sources))
    if arguments.json:
        return json_text({"index": str(index), "files": [str(path) for path in (index, *others)]})
    if arguments.csv:
        return csv_text([{"file": str(path)} for path in (index, *others)])
    return WRITTEN(path=index) + "\n"
