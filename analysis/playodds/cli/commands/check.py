"""The command `check`."""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "Test the arithmetic by a simulation (exit status 1 if it fails), and name lines that no game reaches."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command)
    flags.add_effort(command, exact=False)


def run(arguments: Namespace) -> Any:
    from playodds.analyses.check import check_of
    from playodds.analyses.coverage import coverage_of
    from playodds.cli.reading import effort_of, game_of
    from playodds.present.coverage import findings
    from playodds.support.errors import TooLarge

    game, effort = game_of(arguments), effort_of(arguments)
    try:
        return check_of(game, effort)
    except TooLarge:  # its lines need no solver
        for line in findings(coverage_of(game, effort, is_solved=False)):
            print(line, file=sys.stderr)
        raise
