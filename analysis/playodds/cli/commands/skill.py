"""The command `skill`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "Luck against skill, and a learning child's chances against an adult."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command)
    flags.add_effort(command)
    command.add_argument(
        "--child",
        default="0.5",
        metavar="P",
        help="how often the child who gets a head start chooses well (default: 0.5)",
    )


def run(arguments: Namespace) -> Any:
    from playodds.analyses.skill import skill_of
    from playodds.cli.reading import effort_of, game_of

    effort = effort_of(arguments)
    return skill_of(game_of(arguments), effort.strategies, arguments.child, effort)
