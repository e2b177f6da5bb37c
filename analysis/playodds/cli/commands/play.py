"""The command `play`."""

from argparse import ArgumentParser, Namespace

from playodds.cli import flags

SUMMARY = "Take a seat against any strategy, and ask what each option is worth."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command, prints_data=False)
    flags.add_budget(command).add_argument("--seconds", metavar="S", help="the most time to prepare an opponent")
    add = command.add_argument_group("the game to play").add_argument
    add("--seat", default="1", metavar="N", help="your seat, from 1, or several: 1,3 (default: 1)")
    add("--seed", metavar="S", help="the same seed gives the same dice (default: a new one)")
    add("--choices", metavar="A,B", help="go on with a game that you left, as it then told you")


def run(arguments: Namespace) -> str:
    import random

    from playodds.analyses.match import Table
    from playodds.cli.playing import SEALED, Sitting
    from playodds.cli.reading import effort_of, game_of
    from playodds.engines.in_time import checked_seconds
    from playodds.support import clock, progress, values

    is_new, is_sealed = not arguments.seed, (arguments.seed or "").startswith(SEALED)
    arguments.seed = str(random.randrange(1, 10**6)) if is_new else arguments.seed.removeprefix(SEALED)
    game, effort = game_of(arguments), effort_of(arguments)
    people = {values.whole("--seat", seat, 1, game.players) - 1 for seat in arguments.seat.split(",")}
    choices = [values.whole("--choices", one, 1, 10**9) - 1 for one in (arguments.choices or "").split(",") if one]
    with clock.limit(checked_seconds(arguments.seconds)), progress.shown():
        table = Table(game, effort, sorted(people), with_chances=False)
    if not clock.current().is_interrupted:
        Sitting(table, effort.plan.seed, choices, arguments.stdout, is_sealed or (is_new and table.is_sealed)).play()
    return ""
