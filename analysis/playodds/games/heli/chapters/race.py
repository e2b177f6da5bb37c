"""The chapter on Heli Hopper."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from playodds.analyses.balance import Balance, balanced, best_of
from playodds.engines.effort import Effort
from playodds.games.heli.chapters.variants import boards_section, colours_section, with_misses
from playodds.games.heli.exact.race import start_shares
from playodds.games.heli.game import HeliHopper
from playodds.games.heli.pilots import Pilot
from playodds.games.heli.resampling import resample_flights
from playodds.model import hooks
from playodds.present import charts
from playodds.present import labels as labelled
from playodds.present.report import common
from playodds.present.report.common import marked, stem
from playodds.present.report.page import Block, Bullets, Chapter, Figure, Section, Table, aside
from playodds.present.wording import duration, fairness, often, percent, points, source_note, turns_text
from playodds.results.odds import Odds
from playodds.support.errors import TooLarge

CHILD_MISSES = 2


def chapter(odds: Odds, effort: Effort) -> Chapter:
    game: HeliHopper = odds.game  # type: ignore[assignment]
    races = {"": odds}
    if not game.pilots:  # the real question is a parent against a child, so one is made up
        pilots = [Pilot("parent"), Pilot("child", with_misses(game.landings, CHILD_MISSES))]
        races["parent-and-child"] = aside(effort).odds(game.replace(players=2, start=None, pilots=pilots))
    starts = {name: _head_start(name, own, aside(effort, 20)) for name, own in races.items()}
    sureness = _sureness(game, effort) if game.flights else None
    advice = [
        sureness[0] if sureness else fairness(odds),
        f"A race takes {duration(game, odds.length.mean())} on average.",
    ]
    advice.append(marked(f"For the most even race: {starts[''][0]._advice()}", starts[""][0]))
    if child := races.get("parent-and-child"):
        advice.append(
            f"A child who misses twice as often for each hit beats a parent in {marked(often(child.win[1]), child)}. "
            f"To even it out: {starts['parent-and-child'][0]._advice()}"
        )
    advice.append(source_note(odds) + " A setup file can hold your own." * bool(hooks.illustrations_of(game)))
    remark = "A curve need not rise smoothly: the number under the figure counts as well as its place."
    if child:
        remark += f" The child is made up: a pilot with {CHILD_MISSES} times the parent's misses for each hit."
    sections = [
        common.odds_section(odds, name_favourite=not sureness),
        *([sureness[1]] if sureness else []),
        _players(odds, effort),
        Section("A fair head start", [remark, *(block for _, blocks in starts.values() for block in blocks)]),
        colours_section(races, aside(effort, 3)),
        boards_section(game, aside(effort, 3)),
        common.feelings_section([odds], effort),
        common.check_section([odds], effort),
        common.assumptions_section(game),
    ]
    return Chapter(game, advice, sections, [Bullets([*advice[:-1], source_note(odds)])])


def _sureness(game: HeliHopper, effort: Effort) -> tuple[str, Section]:
    resampled = resample_flights(game, seed=effort.plan.seed)
    summary = resampled._summary()
    data = [
        {"seat": seat, "label": label} | resampled._columns(seat) | {"assumptions": " ".join(resampled.assumptions)}
        for seat, label in enumerate(resampled.seats)
    ]
    table = Table(stem(game, "flights"), "Chance of winning", summary.rows, data, summary.title)
    return resampled.verdict, Section("How sure are the test flights?", [resampled.verdict, table])


def _players(odds: Odds, effort: Effort) -> Section:
    game: HeliHopper = odds.game  # type: ignore[assignment]
    equals = (game.replace(players=players, pilots=None, start=None) for players in range(2, 7))
    results = {f"{own.players} players": odds if own == game else aside(effort, 60).odds(own) for own in equals}
    note = source_note(*results.values()) + " Equal pilots."
    labels = [marked(label, own) for label, own in results.items()]
    rows = [
        (
            label,
            " / ".join(percent(win) for win in own.win),
            points(own.gap),
            turns_text(own.length.mean(), 1),
        )
        for label, own in zip(labels, results.values(), strict=True)
    ]
    edges = {
        "first seat": [100 * (own.win[0] - 1 / own.players) for own in results.values()],
        "last seat": [100 * (own.win[-1] - 1 / own.players) for own in results.values()],
    }
    gaps, means = [own.gap for own in results.values()], [own.length.mean() for own in results.values()]
    seats = f"Among equal pilots, the seats are {100 * min(gaps):.1f} to {points(max(gaps))} apart"
    lasts = f"A race takes {turns_text(means[0])} turns for 2 players and {turns_text(means[-1])} for 6"
    draw_seats = partial(
        charts.bars,
        labels=labels,
        series=edges,
        xlabel="points above an even share",
        text="{:+.1f}".format,
        percent=False,
    )

    draw_length = partial(common.draw_mean_lengths, labels, means, game.seconds_per_turn)
    return Section(
        "From 2 to 6 players",
        [
            Table(
                stem(game, "players"),
                "Equal pilots",
                [("", "wins, by seat", "gap", "turns"), *rows],
                common.labelled_rows(results, "race"),
                note,
            ),
            Figure(
                stem(game, "seats"),
                seats,
                f"Bar chart of the first and last seat's advantage. {seats}.",
                note,
                draw_seats,
                4.2,
            ),
            Figure(
                stem(game, "length-by-players"),
                lasts,
                f"Bar chart of mean length. {lasts}.",
                note,
                draw_length,
                4.2,
            ),
        ],
    )


def _head_start(name: str, odds: Odds, effort: Effort) -> tuple[Balance, list[Block]]:
    """The best starts, and the chances as the weakest seat alone moves up."""
    game: HeliHopper = odds.game  # type: ignore[assignment]
    last = len(game.track) - 1
    try:
        starts, shares = start_shares(game, effort.budget)
        best, weakest = best_of(game, starts, shares, last), int(shares[0].argmin())
        alone = np.delete(starts, weakest, axis=1).sum(axis=1) == 0
        places, wins = starts[alone, weakest].tolist(), shares[alone]
    except TooLarge as refusal:
        effort.allow_simulation(effort.engine(game), refusal)
        best, weakest = balanced(game, None, effort), int(np.argmin(odds.share))
        places = sorted({*range(0, last + 1, max(1, last // 10)), *range(min(4, last)), best.start[weakest]})
        moved = (game.replace(start=[place * (seat == weakest) for seat in range(game.players)]) for place in places)
        wins = np.array([effort.simulated(own).win for own in moved])
    labels, name = labelled.seat_labels(game), "-".join(filter(None, ["head-start", name]))
    note = source_note(replace(odds, method=best.method))
    even = places[int(np.ptp(wins, axis=1).argmin())]
    title = f"{labels[weakest]} comes closest to an even chance when starting on place {even}"

    def draw(ax: Any) -> Any:
        series = {charts.short(label): wins[:, seat].tolist() for seat, label in enumerate(labels)}
        charts.lines(ax, places, series, f"place on which seat {weakest + 1} starts", "chance of winning").set_ylim(
            -0.03, 1.03
        )
        ax.axhline(1 / game.players, color=charts.GREY, linewidth=0.8)
        ax.axvline(even, color=charts.GREY, linewidth=0.8, linestyle=":")
        return ax

    curve = [
        {
            "head_start": place,
            "seat": seat,
            "win": win,
            "method": best.method,
            "assumptions": " ".join(best.assumptions),
        }
        for place, row in zip(places, wins.tolist(), strict=True)
        for seat, win in enumerate(row)
    ]
    return best, [
        Table(stem(game, name), best._advice(), best._summary().rows, best._rows(), note),
        Figure(
            stem(game, name),
            title,
            f"Line chart of the chance of winning against the head start. {title}.",
            note,
            draw,
            3.9,
        ),
        Table(stem(game, f"{name}-curve"), "Chances at each head start", [], curve),
    ]
