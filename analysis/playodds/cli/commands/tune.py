"""The command `tune`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "The smallest rule change that makes a game fair, short enough, or as hard as wanted."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command)
    flags.add_effort(command)
    flags.add_vary(command)
    add = command.add_argument
    add(
        "--goal",
        default="fair",
        help="as for recommend (default: fair); for a cooperative game, a chance to win: 0.6; "
        "or a mean: '20 points', '12 turns', '5 minutes'",
    )
    add("--minutes", metavar="M", help="keep to rules with which 9 games in 10 are over by then")
    add("--within", metavar="P", help="take the smallest change that comes this close to the goal, such as 0.01")


def run(arguments: Namespace) -> Any:
    from playodds.analyses.tune import tuned
    from playodds.analyses.tuning.objective import Objective
    from playodds.analyses.tuning.offer import Offer
    from playodds.cli.reading import alternatives_of, changes_of, effort_of
    from playodds.cli.variants import spelt_for, whole_game

    alternatives = alternatives_of(arguments)
    game = whole_game(arguments.game, changes_of(arguments), alternatives)
    objective = Objective.of(game, arguments.goal, arguments.minutes, arguments.within)
    return tuned(Offer(game, spelt_for(game, alternatives)), objective, effort_of(arguments))
