"""The command `best`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "The best choice in one position, and what each option is worth."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command)
    flags.add_effort(command, exact=False, plays=False)
    add = command.add_argument
    add("--seat", default="1", metavar="N", help="the seat that chooses, from 1 (default: 1)")
    add("--places", metavar="A,B", help="each seat's step (default: all on the ground)")
    add("--hands", metavar="LISTS", help="each seat's toys of each colour (default: none)")
    add("--take", metavar="N", help="toys still to take in this handful; without it, the choice is a swap")


def run(arguments: Namespace) -> Any:
    from playodds.cli.reading import effort_of, game_of
    from playodds.files.setups import typed_value
    from playodds.support import values

    game = game_of(arguments)
    position = {key: typed_value(text) for key in ("places", "hands") if (text := getattr(arguments, key))}
    seat = values.whole("--seat", arguments.seat, 1, game.players) - 1
    return effort_of(arguments).engine(game).best_choice(seat, **position, to_take=arguments.take)
