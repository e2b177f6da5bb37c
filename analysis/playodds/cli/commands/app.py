"""The command `app`."""

from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from playodds.cli import flags

SUMMARY = "Open a local web page with every answer: odds, fixes and the report."
EXTRA = ("starlette", "uvicorn", "psutil")


def add_flags(command: ArgumentParser) -> None:
    command.epilog = "example:\n  playodds app my_game.py"
    add = command.add_argument
    add("game", nargs="?", metavar="GAME", help=f"the game to open with: {flags.GAME}")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="a key of GAME to begin with (repeatable)")
    command.set_defaults(**dict.fromkeys(flags.key_flags()))
    add("--port", default="8754", metavar="N", help="the port to listen on (default: 8754)")
    add("--host", default="127.0.0.1", help="0.0.0.0 lets in phones of the same network (default: this machine only)")
    add("--no-browser", action="store_true", help="do not open the page")
    add("--seconds", default="120", metavar="S", help="the time that one answer may take (default: 120)")
    add("--memory", default="2", metavar="GB", help="the memory that one answer may use, such as 500MB (default: 2)")


def run(arguments: Namespace) -> str:
    from playodds.cli.reading import changes_of
    from playodds.support import values
    from playodds.support.budget import Budget
    from playodds.support.errors import InputError

    if not all(map(find_spec, EXTRA)):
        raise InputError(
            'The app needs its extra. In the folder that you installed playodds from, run: pip install ".[app]" '
            f"(or anywhere: pip install {' '.join(EXTRA)})"
        )
    from playodds.app.serving import serve
    from playodds.app.shelf import Shelf

    if not arguments.host.strip():  # which to the system would mean every network
        raise InputError("--host is empty; give an address, or leave it out.")
    port = values.whole("--port", arguments.port, 0, 65535)
    budget = Budget(Budget.of(arguments.memory).bytes, values.amount("--seconds", arguments.seconds))
    shelf = Shelf(arguments.game, changes_of(arguments))
    serve(shelf, arguments.host, port, budget, arguments.lang, browse=not arguments.no_browser)
    return ""
