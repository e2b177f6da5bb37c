"""The command `feelings`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "Hopeless turns, margins, lead changes and comebacks."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command)
    flags.add_effort(command)
    command.add_argument("--simulate", action="store_true", help="simulate even where an exact answer is possible")


def run(arguments: Namespace) -> Any:
    from playodds.analyses.feelings import feelings_of
    from playodds.cli.reading import effort_of, game_of

    return feelings_of(game_of(arguments), arguments.simulate, effort_of(arguments))
