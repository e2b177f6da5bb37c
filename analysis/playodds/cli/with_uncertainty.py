"""Odds that rest on measurements, printed together with how unsure those leave them."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace

from playodds import registry
from playodds.cli.output import json_text
from playodds.model.game import Game
from playodds.present import odds as shown_odds
from playodds.present.tables import csv_text
from playodds.results.odds import Odds
from playodds.results.result import presenter_of
from playodds.support import clock


def with_uncertainty(game: Game, odds_of: Callable[[Game], Odds], arguments: Namespace, seed: int) -> Odds | str:
    """The presenter of a game's uncertainty adds `JSON_KEY` and `seat_columns(result, seat)` to the usual three."""
    entry = registry.ancestor_of(type(game))
    with clock.share(1 / 2):
        doubt = registry.imported(entry.uncertainty)(game, seed) if entry and entry.uncertainty else None
    odds = odds_of(game)
    if doubt is None:
        return odds
    shown = presenter_of(doubt)
    if arguments.json:
        return json_text(odds.to_dict() | {shown.JSON_KEY: doubt.to_dict()})
    if arguments.csv:
        return csv_text([row | shown.seat_columns(doubt, row["seat"]) for row in shown_odds.rows(odds)])
    parts = replace(shown_odds.summary(odds, name_favourite=False), assumptions=()), shown.summary(doubt)
    return "\n\n".join(part.text() for part in parts) + "\n"
