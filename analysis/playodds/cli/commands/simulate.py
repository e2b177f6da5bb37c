"""The command `simulate`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "The odds by simulation, with confidence intervals."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command)
    flags.add_effort(command, exact=False)
    flags.add_rotate(command)


def run(arguments: Namespace) -> Any:
    from playodds.cli.reading import effort_of, game_of
    from playodds.cli.with_uncertainty import with_uncertainty

    game, effort = game_of(arguments), effort_of(arguments).using_all_time()
    return with_uncertainty(game, effort.simulated, arguments, effort.plan.seed)
