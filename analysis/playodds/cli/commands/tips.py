"""The command `tips`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "Up to three rules of thumb that a box could print, and what they are worth."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command)
    flags.add_effort(command)


def run(arguments: Namespace) -> Any:
    from playodds.analyses.tips import tips_of
    from playodds.cli.reading import effort_of, game_of
    from playodds.support.errors import InputError

    if arguments.strategies is not None:
        raise InputError("tips takes no --strategies: it plays against best, or else good.")
    return tips_of(game_of(arguments), effort_of(arguments))
