"""The commands and their flags. Imports nothing heavy, so that --help is instant."""

import argparse
from typing import Any, NoReturn

from playodds import __version__

_GAME = "hopp-toddler, hopp-older, heli-hopper, a setup file in TOML, or your own game as file.py:Name"
_KEYS = """keys for --set:
  hopp-toddler  players toys steps pip_die occupied start held seconds_per_turn
  hopp-older    players toys colours set_size steps pip_die number_die picks swaps
                start seconds_per_turn
  heli-hopper   players track start landings pilots flights seconds_per_turn"""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # Abbreviations would turn every new flag into a break for somebody's script.
        super().__init__(**options, allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def parser() -> argparse.ArgumentParser:
    main = _Parser(
        prog="playodds",
        description="Says exactly how fair a children's board game is.",
        epilog="start with:\n  playodds odds hopp-toddler --players 3 --toys 9\n  playodds report --out report",
    )
    main.add_argument("--version", action="version", version=f"playodds {__version__}")
    commands = main.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, example: str, *, exact: bool = False, plays: bool = True) -> Any:
        own = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=f"example:\n  playodds {name} {example}\n\n{_KEYS}",
        )
        _add_game(own, name)
        _add_effort(own, exact, plays)
        return own.add_argument

    add = command("odds", "Who wins, how often it is a tie, how long it lasts.", "hopp-toddler --toys 8", exact=True)
    add("--fractions", action="store_true", help="give exact fractions")

    add = command(
        "compare",
        "The odds for each combination of some keys.",
        "hopp-toddler --players 2-4 --toys 6-12",
        exact=True,
    )
    add(
        "--vary",
        action="append",
        default=[],
        metavar="KEY=A,B",
        help="alternatives for a key; a TOML array where they are lists (repeatable)",
    )

    add = command("recommend", "The toy count to use, and why.", "hopp-toddler --players 3 --goal winner", exact=True)
    add(
        "--goal",
        default="fair",
        help="nobody-loses (everybody ties), tie (first place is shared), winner (it is not), or fair (default)",
    )
    add("--minutes", metavar="M", help="choose among the counts with which 9 games in 10 are over by then")

    add = command(
        "balance",
        "The head starts that make the game most even.",
        "heli-hopper --flights flights.csv",
        exact=True,
    )
    add("--max-start", metavar="N", help="the largest head start allowed (default: any)")

    command(
        "simulate",
        "The odds by simulation, with confidence intervals.",
        "heli-hopper --players 6 --games 1000000",
    )
    command(
        "check",
        "Test a simulation against the exact answer; exit status 1 if they disagree.",
        "hopp-older --seed 7",
    )

    add = command(
        "report",
        "Write the fairness report: one page, with tables and figures beside it.",
        "hopp-toddler --out report",
        exact=True,
    )
    add("--out", default="report", metavar="DIR", help="the folder to write to (default: report)")

    add = command(
        "feelings",
        "Empty hands, margins, knock-offs, lead changes and comebacks.",
        "hopp-toddler --players 4",
        exact=True,
    )
    add("--simulate", action="store_true", help="simulate even where an exact answer is possible")

    example = 'hopp-older --seat 1 --hands "[[2,0,0,0],[0,3,0,0]]" --take 1'
    add = command(
        "best",
        "The best toy to pick, or piece to swap with, in a position of hopp-older.",
        example,
        plays=False,
    )
    add("--seat", default="1", metavar="N", help="the seat that chooses, from 1 (default: 1)")
    add("--places", metavar="A,B", help="each seat's step (default: all on the ground)")
    add("--hands", metavar="LISTS", help="each seat's toys of each colour (default: none)")
    add("--take", metavar="N", help="toys still to take in this handful; without it, the choice is a swap")

    summary = "A blank sheet for Heli Hopper's test flights."
    sheet = commands.add_parser(
        "sheet",
        help=summary,
        description=summary,
        epilog="example:\n  playodds sheet Ada Ben --out flights.csv",
    )
    sheet.add_argument("pilots", nargs="*", default=["parent", "child"], metavar="PILOT", help="names in seat order")
    sheet.add_argument(
        "--out",
        metavar="FILE",
        help="a new .csv file to fill in, or .html to print (default: CSV on standard output)",
    )
    return main


def _add_game(command: argparse.ArgumentParser, name: str) -> None:
    if name == "report":
        command.add_argument("game", nargs="?", metavar="GAME", help=f"{_GAME} (default: all three)")
    else:
        command.add_argument("game", metavar="GAME", help=_GAME)
    setup = command.add_argument_group("the setup (flags override a file)")
    ranges = ", a range or a list: 2-4 or 2,4"
    setup.add_argument("--players", metavar="N", help="the number of players" + ranges * (name == "compare"))
    setup.add_argument("--toys", metavar="N", help="the number of toys" + ranges * (name in ("compare", "recommend")))
    setup.add_argument("--flights", metavar="FILE", help="Heli Hopper: test flights in a CSV file")
    setup.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="any key, as a TOML value or a bare word (repeatable)",
    )
    form = command.add_argument_group("output").add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON alone")
    form.add_argument("--csv", action="store_true", help="print CSV alone")


def _add_effort(command: argparse.ArgumentParser, exact: bool, plays: bool) -> None:
    budget = command.add_argument_group("budget")
    budget.add_argument(
        "--memory", default="4", metavar="GB", help="for the exact solver, such as 8 or 500MB (default: 4)"
    )
    budget.add_argument("--insist", action="store_true", help="accept exact work of more than a quarter of an hour")
    if exact:
        budget.add_argument("--exact", action="store_true", help="refuse a setup beyond the budget; do not simulate it")
    if plays:
        simulation = command.add_argument_group("where games are simulated")
        simulation.add_argument(
            "--games", metavar="N", help="games to play (default: 100000; a check plays up to 1000000)"
        )
        simulation.add_argument(
            "--seed", default="1", metavar="S", help="the same seed gives the same counts (default: 1)"
        )
        simulation.add_argument("--threads", metavar="T", help="threads to use (default: one for each core)")
        simulation.add_argument("--max-turns", metavar="N", help="stop a game after this many turns (default: 100000)")
