"""The flags that several commands share. reading.py turns them into a game and an effort."""

from argparse import ArgumentParser, _ArgumentGroup
from collections.abc import Collection

from playodds import registry

GAME = "a name that `playodds games` lists, a setup file in TOML, or your own game as file.py:Name"


def key_flags() -> dict[str, str]:
    """The keys that have a flag of their own, with its help."""
    general = {
        "players": "the number of players",
        "toys": "the number of toys",
        "first": "who begins, by name or seat; the order is turned so that they are seat 1",
    }
    return general | {key: text for family in registry.families() for key, text in family.flags.items()}


def add_game(
    command: ArgumentParser,
    *,
    ranges: Collection[str] = (),
    nargs: str | None = None,
    chooses: bool = True,
    prints_data: bool = True,
) -> None:
    """GAME, its keys, and the form of the output. The flags named in `ranges` take several values."""
    command.add_argument("game", nargs=nargs, metavar="GAME", help=GAME)
    setup = command.add_argument_group("the setup (flags override a file)")
    for key, text in key_flags().items():
        setup.add_argument(f"--{key}", help=text + ", a range or a list: 2-4 or 2,4" * (key in ranges))
    setup.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="any key, as a TOML value or a bare word (repeatable)",
    )
    if chooses:
        setup.add_argument(
            "--strategies",
            metavar="A,B",
            help="how a script's seats choose, for all or by seat: best (default), random, a number from 0 to 1, "
            "good (learned), rollouts, or a method's name",
        )
        setup.add_argument(
            "--aim", help="what best plays for: win, high-score, low-score or speed (default: the script's own)"
        )
    if prints_data:
        form = command.add_argument_group("output").add_mutually_exclusive_group()
        form.add_argument("--json", action="store_true", help="print JSON alone")
        form.add_argument("--csv", action="store_true", help="print CSV alone")


def add_language(command: ArgumentParser) -> None:
    command.add_argument("--lang", metavar="L", help="the language of the output, such as de for German (default: en)")


def add_rotate(command: ArgumentParser) -> None:
    command.add_argument(
        "--rotate", action="store_true", help="the strategies take each seat in turn; give the results by strategy"
    )


def add_vary(command: ArgumentParser) -> None:
    command.add_argument(
        "--vary",
        action="append",
        default=[],
        metavar="KEY=A,B",
        help="alternatives for a key; a TOML array where they are lists (repeatable)",
    )


def add_budget(command: ArgumentParser) -> _ArgumentGroup:
    budget = command.add_argument_group("budget")
    budget.add_argument(
        "--memory", default="4", metavar="GB", help="for the exact solver, such as 8 or 500MB (default: 4)"
    )
    budget.add_argument("--insist", action="store_true", help="accept exact work of more than a quarter of an hour")
    return budget


def add_effort(command: ArgumentParser, *, exact: bool = True, plays: bool = True) -> None:
    """`exact`: the command may simulate in place of solving. `plays`: it may simulate at all."""
    budget = add_budget(command)
    budget.add_argument(
        "--seconds",
        dest="time_limit",
        metavar="S",
        help="the best answer that this time allows, apart from compiling",
    )
    if exact:
        budget.add_argument("--exact", action="store_true", help="refuse a setup beyond the budget; do not simulate it")
    if plays:
        add = command.add_argument_group("where games are simulated").add_argument
        add("--games", metavar="N", help="games to play (default: 100000; a check plays up to 1000000)")
        add("--precision", metavar="P", help="in place of --games: play until each share is known to P, such as 0.002")
        add("--seed", default="1", metavar="S", help="the same seed gives the same counts (default: 1)")
        add("--threads", metavar="T", help="threads to use (default: one for each core)")
        add("--max-turns", metavar="N", help="stop a game after this many turns (default: 100000)")
