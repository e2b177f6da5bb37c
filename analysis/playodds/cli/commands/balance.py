"""The command `balance`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "The head starts that make the game most even."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command)
    flags.add_effort(command)
    command.add_argument("--max-start", metavar="N", help="the largest head start allowed (default: any)")
    command.add_argument(
        "--resamples",
        default="200",
        metavar="N",
        help="redraws of the test flights, for the range of fair starts; 0 leaves it out (default: 200)",
    )


def run(arguments: Namespace) -> Any:
    from playodds.analyses.balance import balanced
    from playodds.cli.reading import effort_of, game_of

    return balanced(game_of(arguments), arguments.max_start, effort_of(arguments), arguments.resamples)
