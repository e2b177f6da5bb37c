"""The command `compare`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from playodds.cli import flags

SUMMARY = "The odds for each combination of some keys."


def add_flags(command: ArgumentParser) -> None:
    flags.add_game(command, ranges=["players", "toys"])
    flags.add_effort(command)
    flags.add_vary(command)


def run(arguments: Namespace) -> Any:
    from functools import partial

    from playodds.analyses.compare import sweep
    from playodds.cli.output import json_text
    from playodds.cli.reading import alternatives_of, changes_of, effort_of
    from playodds.files.setups import load
    from playodds.model.keys import key_for
    from playodds.present import odds, wording
    from playodds.present.tables import csv_text
    from playodds.results.odds import Odds

    alternatives = alternatives_of(arguments, "players", "toys")
    # The first values make the game whole, as when a list by seat needs its number of players.
    lists = ("pip_die", "number_die", "start", "held", "colours", "track")
    first = {
        key: own[0]
        for key, own in alternatives.items()
        if key != "toys" and own and (isinstance(own[0], list) or key not in lists)
    }
    game = load(arguments.game, **changes_of(arguments) | first)
    alternatives = {key_for(game, key): own for key, own in alternatives.items()}
    answers = partial(sweep, game, alternatives, effort_of(arguments))
    if arguments.json:
        return json_text(answers(Odds.to_dict))
    tables = answers(partial(odds.rows, varied=list(alternatives)))
    if arguments.csv:
        return csv_text([row for rows in tables for row in rows])
    return wording.comparison_summary(game, list(alternatives), tables).text() + "\n"
