"""The command `odds`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "Who wins, how often it is a tie, how long it lasts."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command)
    flags.add_effort(command)
    flags.add_rotate(command)
    command.add_argument("--fractions", action="store_true", help="give exact fractions")


def run(arguments: Namespace) -> Any:
    from playodds.cli.reading import effort_of, game_of
    from playodds.cli.with_uncertainty import with_uncertainty

    game, effort = game_of(arguments), effort_of(arguments).using_all_time()
    odds_of = (lambda game: effort.solved(effort.engine(game), exactly=True)) if arguments.fractions else effort.odds
    return with_uncertainty(game, odds_of, arguments, effort.plan.seed)
