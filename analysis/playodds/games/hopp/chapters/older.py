"""The chapter on the older children's variant of Hopp und Hui!."""

from collections.abc import Mapping
from functools import partial
from itertools import product
from typing import Any

from playodds.engines.effort import Effort
from playodds.games.hopp import messages as assumptions
from playodds.games.hopp.chapters import toy_counts
from playodds.games.hopp.older import HoppOlder
from playodds.games.hopp.styles import PICKS
from playodds.present import charts
from playodds.present.report import common
from playodds.present.report.common import marked, stem
from playodds.present.report.page import (
    Block,
    Bullets,
    Chapter,
    Figure,
    Section,
    Table,
    aside,
    if_legal,
    if_solvable,
)
from playodds.present.wording import duration, often, percent, points, source_note, turns_text
from playodds.results.odds import Odds

SIMPLE = tuple(style for style in PICKS if style != "best")
Duels = Mapping[tuple[str, str], Odds]


def chapter(odds: Odds, effort: Effort) -> Chapter:
    game: HoppOlder = odds.game  # type: ignore[assignment]
    counts, duels = toy_counts.count_toys(game, effort), _duels(game, effort)
    alike = {style: duels[style, style] for style in PICKS if (style, style) in duels}
    skill, skill_blocks = _skill(game, duels)
    ties = [toy_counts.ties_figure(own, "range of the advice") for own in counts.values()]
    sections = [
        common.odds_section(odds),
        _styles(game, duels),
        Section("Luck against skill", [skill, *skill_blocks]),
        _endings(game, alike),
        Section("Ties", [*ties, toy_counts.all_counts_table(game, counts)] if counts else ["Beyond the budget."]),
        _readings(odds, effort),
        common.feelings_section([odds], effort),
        common.check_section([odds], effort),
        common.assumptions_section(game),
    ]
    manner = (
        "How children choose changes this game. Assumed here: "
        f"{assumptions.styles(tuple(game.picks), assumptions.PICKS)}"
    )
    ending = (
        f"With {game.players} children and {game.toys} toys, a set decides {marked(often(odds.set_win or 0), odds)}."
    )
    if 1 < (fewest := (game.set_size - 1) * len(game.colours) + 1) <= max(game.advised_toys()):
        manner += f" With fewer than {fewest} toys, spread evenly over the colours, no set is possible."
    advice = [manner, *toy_counts.advice_sentences(counts), ending, skill]
    card: list[Block] = [toy_counts.card_table(game, counts), manner] if counts else [ending]
    return Chapter(game, advice, sections, card, toy_counts.picker_data(game, counts))


def _duels(game: HoppOlder, effort: Effort) -> Duels:
    """Two players from the ground, in every pair of styles."""
    duels = {}
    for picks in product(PICKS, PICKS):
        duel = game.replace(players=2, picks=picks, swaps="leader", start=None)
        if odds := if_solvable(effort, partial(aside(effort).odds, duel)):
            duels[picks] = odds
    return duels


def _styles(game: HoppOlder, duels: Duels) -> Section:
    def cell(picks: tuple[str, str]) -> str:
        return marked(percent(duels[picks].share[0]), duels[picks]) if picks in duels else "too large"

    rows = [
        ("seat 1 against", *PICKS),
        *((first, *(cell((first, second)) for second in PICKS)) for first in PICKS),
    ]
    data = common.labelled_rows({" against ".join(picks): odds for picks, odds in duels.items()}, "picks")
    table = Table(
        stem(game, "styles"),
        "Seat 1's share of first places, 2 players",
        rows,
        data,
        source_note(*duels.values()),
    )
    return Section(
        "Style against style",
        [Bullets([f"{style}: {meaning}." for style, meaning in assumptions.PICKS.items()]), table],
    )


def _skill(game: HoppOlder, duels: Duels) -> tuple[str, list[Block]]:
    beaten = [style for style in SIMPLE if ("best", style) in duels and (style, "best") in duels]
    if not beaten:
        return "Perfect play is beyond the budget for this setup.", []
    # Averaged over both seats, so that 50% is what luck alone gives.
    shares = {style: (duels["best", style].share[0] + duels[style, "best"].share[1]) / 2 for style in beaten}
    hard, easy = min(shares, key=shares.__getitem__), max(shares, key=shares.__getitem__)
    finding = (
        f"Between two children, perfect picks earn first place in {often(shares[easy])} against the {easy} style, "
        f"and in {often(shares[hard])} against the {hard} style. Luck alone gives half."
    )
    title = (
        f"Perfect play gains {points(shares[easy] - 0.5)} on the {easy} style, "
        f"and {points(shares[hard] - 0.5)} on the {hard} style"
    )

    def draw(ax: Any) -> Any:
        labels, gains = (
            [f"against {style}" for style in shares],
            [100 * (share - 0.5) for share in shares.values()],
        )
        return charts.bars(
            ax, labels, {"": gains}, "points above the 50% of luck alone", "{:+.1f}".format, percent=False
        )

    alt = f"Bar chart of what perfect play gains. {title}."
    return finding, [
        Figure(stem(game, "skill"), title, alt, "Exact. Two players, averaged over both seats.", draw, 2.9)
    ]


def _endings(game: HoppOlder, alike: Mapping[str, Odds]) -> Section:
    labels, note = (
        [marked(f"both {style}", odds) for style, odds in alike.items()],
        source_note(*alike.values()),
    )
    sets = {style: odds.set_win or 0 for style, odds in alike.items()}
    parts = {
        "a set": list(sets.values()),
        "most toys": [max(0.0, sum(odds.win) - (odds.set_win or 0)) for odds in alike.values()],
        "a tie": [odds.tie for odds in alike.values()],
    }
    means = {style: odds.length.mean() for style, odds in alike.items()}
    few, many = min(sets, key=sets.__getitem__), max(sets, key=sets.__getitem__)
    quick, slow = min(means, key=means.__getitem__), max(means, key=means.__getitem__)
    ends = (
        f"A set decides {percent(sets[many], 0)} of games when both play {many}, "
        f"and {percent(sets[few], 0)} when both play {few}"
    )
    lasts = (
        f"A game takes {duration(game, means[quick])} when both play {quick}, "
        f"and {turns_text(means[slow])} when both play {slow}"
    )

    draw_length = partial(common.draw_mean_lengths, labels, list(means.values()), game.seconds_per_turn)
    draw_ends = partial(charts.stacked, labels=labels, series=parts, xlabel="games decided by")
    return Section(
        "How games end, and when",
        [
            Figure(
                stem(game, "endings"),
                ends,
                f"Stacked bars of how games end. {ends}.",
                f"{note} Two players.",
                draw_ends,
                3.4,
            ),
            Figure(
                stem(game, "length-by-style"),
                lasts,
                f"Bar chart of mean length. {lasts}.",
                f"{note} Two players.",
                draw_length,
                3.4,
            ),
        ],
    )


def _readings(odds: Odds, effort: Effort) -> Section:
    """Whom to swap with is a question only among three or more."""
    game: HoppOlder = odds.game  # type: ignore[assignment]
    four, five = (game.replace(colours=[1] * count, toys=game.toys) for count in (4, 5))
    crowd = (
        game if game.players > 2 else game.replace(players=3, start=None, picks=_simple(game.picks[0]), swaps="leader")
    )
    readings = {
        f"Four colours, {game.players} players": four,
        f"Five colours, {game.players} players": five,
        f"Swap with the leader, {crowd.players} players": if_legal(crowd, swaps="leader"),
        f"Swap at random, {crowd.players} players": if_legal(crowd, swaps="random"),
    }
    results = {label: if_solvable(effort, partial(aside(effort).odds, own)) for label, own in readings.items() if own}
    results = {label: own for label, own in results.items() if own} or {"As set up": odds}
    rows = [
        (
            marked(label, own),
            percent(own.set_win or 0),
            percent(own.tie),
            points(own.gap),
            turns_text(own.length.mean(), 1),
        )
        for label, own in results.items()
    ]
    text = "The sources disagree on the number of colours, and the rulebook does not say whom to swap with."
    if max(five.colours) < game.set_size:
        text += (
            f" With {game.toys} toys spread over five colours, no colour has the {game.set_size} toys that a set needs."
        )
    header = ("reading", "won by a set", "tie", "gap", "turns")
    data = common.labelled_rows(results, "reading")
    table = Table(
        stem(game, "readings"),
        "Other readings of the rules",
        [header, *rows],
        data,
        source_note(*results.values()),
    )
    return Section("Where the sources are unclear", [text, table])


def _simple(style: str) -> str:
    return style if style in SIMPLE else "collector"
