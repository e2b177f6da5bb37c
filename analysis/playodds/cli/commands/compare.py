"""The command `compare`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "The odds of several games, or of each combination of some keys."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command, ranges=["players", "toys"], nargs="+")
    flags.add_effort(command)
    flags.add_vary(command)
    flags.add_rotate(command)


def run(arguments: Namespace) -> str:
    from playodds.analyses.compare import setups_in
    from playodds.analyses.evaluator import Evaluator
    from playodds.cli.output import json_text
    from playodds.cli.reading import alternatives_of, changes_of, effort_of
    from playodds.cli.variants import spelt_for, variants_of
    from playodds.present import compare
    from playodds.present.tables import csv_text

    alternatives = alternatives_of(arguments, "players", "toys")
    variants = variants_of(arguments.game, changes_of(arguments), alternatives)
    setups = setups_in(variants, spelt_for(next(iter(variants.values())), alternatives))
    if arguments.json:
        return json_text(Evaluator(effort_of(arguments)).answers(setups, _as_json, may_stop=True))
    lines = Evaluator(effort_of(arguments)).answers(setups, compare.Line.of, may_stop=True)
    return csv_text(compare.rows(lines)) if arguments.csv else compare.summary(lines).text() + "\n"


def _as_json(odds: Any, setup: Any) -> dict[str, Any]:
    return odds.to_dict() | ({"variant": setup.variant} if setup.variant else {})
