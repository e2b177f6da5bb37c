"""The command `check`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "Test a simulation against the exact answer; exit status 1 unless they agree."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command)
    flags.add_effort(command, exact=False)


def run(arguments: Namespace) -> Any:
    from playodds.analyses.check import checked
    from playodds.cli.reading import effort_of, game_of

    game, effort = game_of(arguments), effort_of(arguments)
    return checked(effort.engine(game).solve(), effort)
