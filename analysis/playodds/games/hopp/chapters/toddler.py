"""The chapter on the toddler variant of Hopp und Hui!."""

import math
from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from typing import Any

from playodds.analyses.balance import balanced
from playodds.engines.effort import Effort
from playodds.games.hopp.audit import audit, corrected_wording
from playodds.games.hopp.chapters import toy_counts
from playodds.games.hopp.chapters.toy_counts import TOYS, Counts
from playodds.games.hopp.toddler import HoppToddler
from playodds.model.builtin import varied
from playodds.present import charts
from playodds.present.labels import size_of
from playodds.present.report import common
from playodds.present.report.common import marked, stem
from playodds.present.report.page import Block, Bullets, Chapter, Figure, Section, Table, aside, if_legal
from playodds.present.wording import duration, often, percent, points, source_note, turns_text
from playodds.results.odds import Odds, always_ends

RANGE = "rulebook's range"
OTHER_RULES: dict[str, dict[str, Any]] = {
    "Knock off": {"occupied": "knock"},
    "Skip past": {"occupied": "skip"},
    "Die 1, 1, 2, 2, 3, 3": {"pip_die": (1, 1, 2, 2, 3, 3)},
    "Die 1, 2": {"pip_die": (1, 2)},
    "Die 1 to 6": {"pip_die": (1, 2, 3, 4, 5, 6)},
    "4 steps": {"steps": 4},
    "6 steps": {"steps": 6},
    "8 steps": {"steps": 8},
}


def chapter(odds: Odds, effort: Effort) -> Chapter:
    game: HoppToddler = odds.game  # type: ignore[assignment]
    counts = toy_counts.count_toys(game, effort)
    table = {players: own.candidates for players, own in counts.items()}
    wording = corrected_wording(game, table)
    setups = [odds if players == game.players else aside(effort).odds(own.game) for players, own in counts.items()]
    meaning = "A tie can mean that two or more share first place, or that everybody does, so that nobody loses."
    ties = [toy_counts.ties_figure(own, RANGE) for own in counts.values()]
    sections = [
        Section("Ties", [meaning, *ties, toy_counts.all_counts_table(game, counts)]),
        _seats(counts, setups, effort),
        Section("Length", [_length_figure(game, counts)]),
        _rulebook(game, table, wording),
        common.odds_section(odds),
        common.feelings_section(setups, effort),
        _other_rules(setups, effort),
        common.check_section(setups, effort),
        common.assumptions_section(game),
    ]
    advice = [*toy_counts.advice_sentences(counts), _first_seat(setups)]
    card: list[Block] = [toy_counts.card_table(game, counts), advice[-1]]
    return Chapter(game, advice, sections, card, toy_counts.picker_data(game, counts))


def _first_seat(setups: list[Odds]) -> str:
    def edge(odds: Odds) -> str:
        gain = f"{100 * (odds.share[0] - 1 / odds.players):+.1f} points"
        return marked(f"{percent(odds.share[0])} with {size_of(odds.game)} ({gain})", odds)

    return (
        "Going first: seat 1's share of first places, and its gain on an even share, "
        f"is {'; '.join(map(edge, setups))}."
    )


def _seats(counts: Mapping[int, Counts], setups: list[Odds], effort: Effort) -> Section:
    ending = [odds.game for odds in setups if always_ends(odds)]
    starts = [(game, balanced(game, None, aside(effort))) for game in ending]
    rows = [
        (
            game.players,
            ", ".join(map(str, own.start)),
            points(own.gap_before),
            marked(points(own.gap_after), own),
        )
        for game, own in starts
    ]
    data = [{"players": game.players} | row for game, own in starts for row in own._rows()]
    table = Table(
        stem(setups[0].game, "head-starts"),
        "The fairest head starts",
        [("players", "steps, by seat", "gap before", "gap after"), *rows],
        data,
        source_note(*(own for _, own in starts)),
    )
    meaning = (
        "A seat's share is its chance of first place, where a place shared by two counts a half. "
        "The gap is the largest share less the smallest, in percentage points."
    )
    return Section("Does the seat matter?", [meaning, *map(_seat_figure, counts.values()), table])


def _seat_figure(own: Counts) -> Figure:
    players, advised = own.game.players, own.game.advised_toys()
    series = {
        f"seat {seat + 1}": [100 * (row["share"] - 1 / players) for row in own.rows if row["seat"] == seat]
        for seat in range(players)
    }
    widest = max(own.candidates[toys].gap for toys in advised)
    title = f"{players} players: in the rulebook's range, the seats are at most {points(widest)} apart"

    def draw(ax: Any) -> Any:
        charts.lines(ax, TOYS, series, "toys", "points above an even share", percent=False)
        ax.axhline(0, color=charts.GREY, linewidth=0.8)
        return charts.mark_range(ax, advised, RANGE)

    alt = f"Line chart of each seat's advantage against toy count. {title}."
    return Figure(stem(own.game, f"seats-{players}-players"), title, alt, own.note, draw, 4)


def _length_figure(game: HoppToddler, counts: Mapping[int, Counts]) -> Figure:
    series = {f"{players} players": own.column("mean_turns") for players, own in counts.items()}
    means = counts[game.players].column("mean_turns")
    title = (
        f"With {game.players} players, each toy adds about "
        f"{duration(game, (means[-1] - means[0]) / (len(means) - 1), 1)}"
    )

    def draw(ax: Any) -> Any:
        charts.lines(ax, TOYS, series, "toys", "turns, on average", percent=False).set_ylim(bottom=0)
        return charts.minutes_axis(ax, game.seconds_per_turn, "right")

    note = (
        " ".join(dict.fromkeys(own.note for own in counts.values()))
        + f" Assumes {float(game.seconds_per_turn):g} seconds a turn."
    )
    return Figure(
        stem(game, "length-by-toys"),
        title,
        f"Line chart of mean length against toy count. {title}.",
        note,
        draw,
    )


def _rulebook(game: HoppToddler, table: Any, wording: list[str]) -> Section:
    verdicts = audit(table)
    rows = [
        (f"{own.number}. {own.claim}", f"{marked(own.verdict.capitalize(), own)}\n{own.evidence}") for own in verdicts
    ]
    tested = Table(
        stem(game, "rulebook"),
        "The rulebook's advice, tested",
        [("advice", "verdict"), *rows],
        list(map(asdict, verdicts)),
        source_note(*verdicts),
    )
    return Section("Is the rulebook right?", [tested, "A corrected wording for the rulebook:", Bullets(wording)])


def _other_rules(setups: list[Odds], effort: Effort) -> Section:
    game = setups[0].game
    rules = {label: changes for label, changes in OTHER_RULES.items() if if_legal(game, **changes) not in (None, game)}
    tables, means, everything = [], {}, list[Odds]()
    for odds in setups:
        results = {"As set up": odds} | {
            label: aside(effort).odds(varied(odds.game, rule)) for label, rule in rules.items()
        }
        rows = [
            (marked(label, own), often(own.tie), points(own.gap), turns_text(own.length.mean(), 1))
            for label, own in results.items()
        ]
        name, data = stem(game, f"rules-{odds.players}-players"), common.labelled_rows(results, "rule")
        tables.append(
            Table(
                name,
                size_of(odds.game),
                [("rule", "tie", "gap", "turns"), *rows],
                data,
                source_note(*results.values()),
            )
        )
        means[size_of(odds.game)] = [own.length.mean() for own in results.values()]
        everything += results.values()
    labels = ["As set up", *rules]
    size, lengths = list(means.items())[-1]
    ending = {label: mean for label, mean in zip(labels, lengths, strict=True) if mean < math.inf} or {
        labels[0]: math.inf
    }
    quick, slow = min(ending, key=ending.__getitem__), max(ending, key=ending.__getitem__)
    title = (
        f"{size}: from {turns_text(ending[quick])} turns ({quick.lower()}) "
        f"to {turns_text(ending[slow])} ({slow.lower()})"
    )
    draw = partial(charts.bars, labels=labels, series=means, xlabel="turns, on average", text=turns_text, percent=False)
    alt = f"Bar chart of mean length under each rule. {title}."
    text = (
        "One rule is changed at a time. With the gentler rule, "
        "a piece skips past an occupied step and knocks nobody off."
    )
    figure = Figure(stem(game, "rules"), title, alt, source_note(*everything), draw, 2.6 + 0.9 * len(setups))
    return Section("The rules side by side", [text, *tables, figure])
