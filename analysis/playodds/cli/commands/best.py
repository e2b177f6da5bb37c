"""The command `best`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags
from playodds.cli.commands.replay import add_position
from playodds.support.errors import InputError

SUMMARY = "The best choice in one position, and what each option is worth."
_FOR_SCRIPTS, _FOR_BUILT_IN = ("state", "rolls", "chosen", "chooser", "odds"), ("places", "hands", "take")


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command)
    flags.add_effort(command, exact=False, plays=False)
    add = add_position(command)
    add("--chooser", metavar="N", help="whose choice it is, where several seats choose together (default: --seat)")
    add("--odds", action="store_true", help="give the odds from that state, in place of a choice")
    add = command.add_argument_group("the position in a built-in game").add_argument
    add("--places", metavar="A,B", help="each seat's step (default: all on the ground)")
    add("--hands", metavar="LISTS", help="each seat's toys of each colour (default: none)")
    add("--take", metavar="N", help="toys still to take in this handful; without it, the choice is a swap")


def run(arguments: Namespace) -> Any:
    from playodds.cli.reading import effort_of, game_of
    from playodds.files.setups import typed_value
    from playodds.model.game import is_script
    from playodds.support import values

    game, effort = game_of(arguments), effort_of(arguments)
    seat = values.whole("--seat", arguments.seat, 1, game.players) - 1
    own, foreign = (_FOR_SCRIPTS, _FOR_BUILT_IN) if is_script(game) else (_FOR_BUILT_IN, _FOR_SCRIPTS)
    for flag in foreign:
        if getattr(arguments, flag):
            raise InputError(f"--{flag} is not for this game. Give its position with --{own[0]}.")
    if not is_script(game):
        position = {key: typed_value(text) for key in ("places", "hands") if (text := getattr(arguments, key))}
        return effort.engine(game).best_choice(seat, **position, to_take=arguments.take)

    from playodds.analyses.policy import Policy
    from playodds.cli.typed_states import entries_in, state_in

    is_default = effort.strategies is None
    policy = Policy(game, effort.budget, effort.strategies, effort.aim, one_question=True, may_estimate=is_default)
    state = state_in(arguments.state, game)
    if not arguments.odds:
        chooser = arguments.chooser and values.whole("--chooser", arguments.chooser, 1, game.players) - 1
        return policy.at(state, seat, entries_in(arguments.rolls), entries_in(arguments.chosen), chooser=chooser)
    if arguments.rolls or arguments.chosen:
        raise InputError("--odds starts from a state alone. Leave out --rolls and --chosen.")
    return policy.odds(state, seat)
