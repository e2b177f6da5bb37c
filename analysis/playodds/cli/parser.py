"""The parser of all commands. Imports nothing heavy, so that --help is instant."""

import argparse
import textwrap
from typing import Any, NoReturn

from playodds import __version__, registry
from playodds.cli import flags
from playodds.cli.commands import (
    app,
    balance,
    best,
    check,
    compare,
    events,
    feelings,
    games,
    new,
    odds,
    play,
    recommend,
    replay,
    report,
    simulate,
    skill,
    tips,
    tune,
    watch,
)

# In the order of --help.
_MODULES = [odds, compare, recommend, balance, tune, skill, tips, simulate, check, report, feelings, events, best]
_MODULES += [watch, play, replay, games, new, app]
COMMANDS = {module.__name__.rpartition(".")[2]: module for module in _MODULES}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # Abbreviations would turn every new flag into a break for somebody's script.
        super().__init__(**options, allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")

    def format_help(self) -> str:
        return super().format_help() + ("" if self.get_default("set") is None else _keys_help())


def parser() -> argparse.ArgumentParser:
    families = registry.families()
    examples = {name: example for family in reversed(families) for name, example in family.examples.items()}
    main = _Parser(
        prog="playodds",
        description="Says exactly how fair a children's board game is.",
        epilog=f"start with:\n  playodds odds {examples['odds']}\n  playodds report --out report",
    )
    main.add_argument("--version", action="version", version=f"playodds {__version__}")
    chooser = main.add_subparsers(dest="command", required=True, metavar="COMMAND")
    added = {name: registry.imported(path) for family in families for name, path in family.commands.items()}
    for name, module in (COMMANDS | added).items():
        example = f"example:\n  playodds {name} {examples[name]}" if name in examples else None
        command = chooser.add_parser(name, help=module.SUMMARY, description=module.SUMMARY, epilog=example)
        command.set_defaults(run=module.run)
        module.add_flags(command)
        flags.add_language(command)
    return main


def _keys_help() -> str:
    from playodds.model.keys import keys_of

    width = max(map(len, registry.entries())) + 2
    lines = (
        textwrap.fill(
            " ".join(keys_of(registry.imported(entry.rules))),
            80,
            initial_indent=f"  {name:{width}}",
            subsequent_indent=" " * (width + 2),
        )
        for name, entry in registry.entries().items()
    )
    return "\nkeys for --set:\n" + "\n".join(lines) + "\n"
