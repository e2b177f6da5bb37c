"""The command `report`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "Write the fairness report: one page, with tables and figures beside it."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command, nargs="?")
    flags.add_effort(command)
    command.add_argument("--out", default="report", metavar="DIR", help="the folder to write to (default: report)")


def run(arguments: Namespace) -> Any:
    from playodds.cli.output import json_text
    from playodds.cli.reading import changes_of, effort_of, game_of, games_with
    from playodds.present.report.build import reported_games, write_report
    from playodds.present.tables import csv_text

    games = [game_of(arguments)] if arguments.game is not None else games_with(reported_games(), changes_of(arguments))
    index, *others = write_report(games, arguments.out, effort_of(arguments))
    if arguments.json:
        return json_text({"index": str(index), "files": [str(path) for path in (index, *others)]})
    if arguments.csv:
        return csv_text([{"file": str(path)} for path in (index, *others)])
    return f"The report is at {index}\n"
