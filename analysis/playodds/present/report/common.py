"""Sections that every game's chapter has."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from playodds.analyses.check import checked
from playodds.analyses.feelings import Feelings, felt, half_time_of, simulated_feelings
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.game import Game
from playodds.model.keys import name_of
from playodds.present import charts, plots, wording
from playodds.present import labels as labelled
from playodds.present.labels import size_of
from playodds.present.odds import rows as odds_rows
from playodds.present.report.page import Block, Bullets, Figure, Section, Table, aside
from playodds.present.wording import often, percent, source_note
from playodds.results.odds import Odds
from playodds.results.plain import setup_of
from playodds.support.errors import InputError, TooLarge

# Simulated feelings agree if they are within this many half-widths of their 95% interval: 5 standard errors.
_AGREEMENT = 5 / 1.96


def stem(game: Game, topic: str) -> str:
    """A file's name."""
    return f"{re.sub(r'[^a-z0-9]+', '-', name_of(game).lower()).strip('-') or 'game'}-{topic}"


def marked(text: str, result: Any) -> str:
    return text if result.method == "exact" else f"{text} (simulated)"


def labelled_rows(results: Mapping[str, Odds], column: str) -> list[dict[str, Any]]:
    """For a CSV file: a row for each setup and seat."""
    return [{column: label} | row for label, odds in results.items() for row in odds_rows(odds)]


def odds_section(odds: Odds, name_favourite: bool = True) -> Section:
    game, note = odds.game, source_note(odds)
    summary = wording.odds_summary(odds, name_favourite)
    ways = [(f"{label} wins alone", win) for label, win in zip(labelled.seat_labels(game), odds.win, strict=True)]
    ways += [(label(), getattr(odds, key)) for key, label in labelled.ENDINGS.items() if getattr(odds, key)]
    rows = [("", "how often"), *((label, marked(often(chance), odds)) for label, chance in ways)]
    named = odds.players > 1 and name_favourite
    finding = (
        wording.fairness(odds)
        if named
        else f"{max(ways, key=lambda way: way[1])[0]} in {often(max(w for _, w in ways))}."
    )
    return Section(
        f"This setup: {size_of(game)}",
        [
            " ".join(summary.findings).replace("; brackets give 95% intervals", "; the CSV file has 95% intervals"),
            Table(
                stem(game, "odds"),
                f"How the game ends ({wording.method_text(odds)})",
                rows,
                odds_rows(odds),
                note,
            ),
            Figure(
                stem(game, "odds"),
                finding,
                "Bar chart of how the game ends. "
                + "; ".join(f"{label}: {percent(chance)}" for label, chance in ways[:12]),
                note,
                partial(plots.draw_odds, odds),
                min(2.4 + 0.3 * len(ways), 30),
            ),
            _length_figure(odds),
        ],
    )


def _length_figure(odds: Odds) -> Figure:
    def draw(ax: Any) -> Any:
        plots.draw_length(odds.length, ax)
        minutes = hooks.minutes(odds.game, 1)
        return charts.minutes_axis(ax, 60 * minutes, "top") if minutes else ax

    finding = plots.length_finding(odds.length)
    return Figure(
        stem(odds.game, "length"),
        finding,
        f"Histogram of a game's length in turns. {finding}",
        source_note(odds),
        draw,
    )


def draw_mean_lengths(labels: Sequence[str], means: Sequence[float], seconds_per_turn: float, ax: Any) -> Any:
    charts.bars(ax, labels, {"": means}, "turns, on average", wording.turns_text, percent=False)
    return charts.minutes_axis(ax, seconds_per_turn, "top")


def check_section(setups: Sequence[Odds], effort: Effort) -> Section:
    blocks: list[Block] = []
    passed = []
    for odds in setups:
        size = size_of(odds.game)
        if odds.method != "exact":
            blocks.append(f"{size}: too large for an exact answer, so there is none to check.")
            continue
        check = checked(odds, effort)
        summary, name = check._summary(), stem(odds.game, f"check-{odds.players}-players")
        blocks.append(Table(name, size, summary.rows, check._rows(), " ".join(summary.findings)))
        passed.append(check.passed)
    verdict = f"A separate simulation {'agrees' if all(passed) else 'DISAGREES'} with the exact answer."
    return Section("Cross-check by simulation", [verdict, *blocks] if passed else blocks)


def feelings_section(odds: Sequence[Odds], effort: Effort) -> Section:
    blocks: list[Block] = []
    for own in odds:
        try:
            half_time = half_time_of(own.game, effort, own)
            exact = felt(own.game, half_time, aside(effort))
            played = simulated_feelings(own.game, half_time, effort) if exact.method == "exact" else exact
        except InputError as error:
            if effort.exact and isinstance(error, TooLarge):
                raise
            blocks.append(f"{labelled.headline_of(own.game)}: left out. {error}")
        else:
            blocks.append(_feelings_table(exact, played))
    meaning = (
        "A lead change is the sole lead passing from one child to another. A comeback is a win, alone, by a child "
        "who was behind at half time. Counts are averages for one game."
    )
    return Section("What a child feels", [meaning, *blocks])


def _feelings_table(exact: Feelings, played: Feelings) -> Table:
    pairs = list(zip(exact._measures(), played._measures(), strict=True))
    rows = [
        (label, often(value) if chance else f"{value:.2f}", percent(seen) if chance else f"{seen:.2f}")
        for (label, value, chance, _), (_, seen, _, _) in pairs
    ]
    note = f"{exact._half_time_text()} {source_note(exact)}"
    caption = size_of(exact.game)
    table = Table(stem(exact.game, f"feelings-{exact.game.players}-players"), caption, [], played._rows(), note)
    if exact.method != "exact":
        return replace(table, rows=[("", "simulated"), *(row[:2] for row in rows)])
    # A rare event may never have been seen, which leaves its interval no width: ten games are allowed for.
    agree = all(
        abs(value - seen) <= _AGREEMENT * (high - low) / 2 + 10 / (played.games or 1)
        for (_, value, _, _), (_, seen, _, (low, high)) in pairs
    )
    note += f" {played.games:,} simulated games {'agree, within' if agree else 'DISAGREE, by over'} 5 standard errors."
    return replace(table, rows=[("", "exact", "simulated"), *rows], data=exact._rows() + played._rows(), note=note)


def assumptions_section(game: Game) -> Section:
    setup = [(key, labelled.value_text(value)) for key, value in setup_of(game).items()]
    table = Table(
        stem(game, "setup"),
        "The setup",
        [("key", "value"), *setup],
        [{"key": k, "value": v} for k, v in setup],
    )
    return Section("What this rests on", [Bullets(labelled.assumptions_of(game)), table])
