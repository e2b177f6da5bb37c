"""The command `replay`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from playodds.cli import flags

SUMMARY = "One turn, or one call of a script's play, from a position, with the rolls and choices that you give."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command, chooses=False)
    add_position(command)


def add_position(command: ArgumentParser) -> Callable[..., object]:
    """Returns what adds another flag to their group."""
    command.add_argument("--seat", default="1", metavar="N", help="the seat whose turn it is, from 1 (default: 1)")
    add = command.add_argument_group("the position in a script").add_argument
    add(
        "--state",
        action="append",
        metavar="FIELD=VALUE",
        help='the fields that differ from setup(), such as "at=[4,9], pot=12" (repeatable)',
    )
    add("--rolls", metavar="A,B", help="what has been rolled or drawn since that state")
    add("--chosen", metavar="A,B", help="what has been chosen since that state")
    return add


def run(arguments: Namespace) -> Any:
    from playodds.analyses.replay import replay
    from playodds.cli.reading import game_of
    from playodds.cli.typed_states import entries_in, state_in
    from playodds.support import values

    game = game_of(arguments)
    seat = values.whole("--seat", arguments.seat, 1, game.players) - 1
    return replay(
        game, state_in(arguments.state, game), seat, entries_in(arguments.rolls), entries_in(arguments.chosen)
    )
