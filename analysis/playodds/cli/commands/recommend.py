"""The command `recommend`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "The toy count to use, and why."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command, ranges=["toys"])
    flags.add_effort(command)
    command.add_argument(
        "--goal",
        default="fair",
        help="nobody-loses (everybody ties), tie (first place is shared), winner (it is not), or fair (default)",
    )
    command.add_argument("--minutes", metavar="M", help="keep to the counts with which 9 games in 10 are over by then")


def run(arguments: Namespace) -> Any:
    from playodds.analyses.recommend import ToyCounts
    from playodds.cli.reading import alternatives_of, effort_of, game_of

    toys = alternatives_of(arguments, "toys").get("toys")
    return ToyCounts(game_of(arguments), effort_of(arguments)).recommend(arguments.goal, arguments.minutes, toys)
