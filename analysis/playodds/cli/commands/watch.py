"""The command `watch`."""

import math
from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "One game, told turn by turn."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command)
    flags.add_effort(command, exact=False, plays=False)
    add = command.add_argument_group("the game to tell").add_argument
    add("--seed", default="1", metavar="S", help="the same seed gives the same game (default: 1)")
    add(
        "--which",
        default="any",
        help="any (default), or among many games the longest, the shortest, or one that is stuck",
    )
    add("--games", metavar="N", help="games to pick from (default: 1000, or fewer if they are long)")
    add("--max-turns", metavar="N", help="stop a game after this many turns (default: 10000)")
    add("--seat", metavar="N", help="tell only what this seat sees, from 1")
    add("--all", action="store_true", help="tell every turn, however long the game is")


def run(arguments: Namespace) -> Any:
    from playodds.analyses.match import Table
    from playodds.cli.reading import effort_of, game_of
    from playodds.present import match as present
    from playodds.present.tables import csv_text
    from playodds.support import values

    game, effort = game_of(arguments), effort_of(arguments)
    seat = None if arguments.seat is None else values.whole("--seat", arguments.seat, 1, game.players) - 1
    match = Table(game, effort).pick(arguments.which, effort.plan.seed, seat)
    if arguments.csv:
        return csv_text(present.rows(match, first=1))
    return f"{present.summary(match, math.inf).text()}\n" if arguments.all and not arguments.json else match
