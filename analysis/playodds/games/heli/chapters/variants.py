"""Heli Hopper with one thing changed: without a colour, on another track, or with other skill."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from playodds.engines.effort import Effort
from playodds.games.heli.game import HeliHopper
from playodds.games.heli.pilots import COLOURS, TABLES
from playodds.present import charts, labels
from playodds.present.report import common
from playodds.present.report.common import marked, stem
from playodds.present.report.page import Figure, Section, Table
from playodds.present.wording import points, source_note, turns_text
from playodds.results.odds import Odds
from playodds.support.errors import listed

TRACKS = {
    "20 places": (1, *(1, 2, 3, 4) * 5),
    "40 places": (1, *(1, 2, 3, 4) * 10),
    "40, falling numbers": (1, *(4, 3, 2, 1) * 10),
    "60 places": (1, *(1, 2, 3, 4) * 15),
}
# How much more often a pilot lands off the plan or on no field.
SKILLS = {"twice the misses": 2, "as set up": 1, "half the misses": 0.5}
Weights = Mapping[str, float]


def with_misses(table: Weights, factor: float) -> Weights:
    return {spot: weight * (factor if spot in ("off", "blank") else 1) for spot, weight in table.items()}


def _without(colour: str, table: Weights) -> Weights:
    return {**table, colour: 0, "blank": table.get("blank", 0) + table.get(colour, 0)}


def _with_tables(game: Any, change: Callable[[Weights], Weights]) -> HeliHopper:
    pilots = game.pilots and [
        replace(pilot, **{key: change(getattr(pilot, key)) for key in TABLES if getattr(pilot, key)})
        for pilot in game.pilots
    ]
    return game.replace(players=game.players, landings=change(game.landings), pilots=pilots)


def colours_section(races: Mapping[str, Odds], effort: Effort) -> Section:
    """What each colour adds: the race as it is, less the race in which that colour counts as blank."""
    without = {
        name: {colour: effort.odds(_with_tables(odds.game, partial(_without, colour))) for colour in COLOURS}
        for name, odds in races.items()
    }
    odds, game = races[""], races[""].game
    turns = {colour: odds.length.mean() - own.length.mean() for colour, own in without[""].items()}
    gaps = {
        name: {colour: 100 * (races[name].gap - own.gap) for colour, own in without[name].items()} for name in races
    }
    headers = {"": "gap, points", "parent-and-child": "gap of parent and child, points"}
    rows = [("colour", "turns", *map(headers.get, races))] + [
        (
            marked(colour, without[""][colour]),
            _change(turns[colour]),
            *(f"{own[colour]:+.2f}" for own in gaps.values()),
        )
        for colour in COLOURS
    ]
    note = source_note(odds, *without[""].values())
    results = {
        f"{name or 'as set up'}, without {colour}": own for name in races for colour, own in without[name].items()
    }
    uneven = list(gaps.values())[-1]
    strongest, kindest = (
        max(turns, key=lambda colour: abs(turns[colour])),
        min(uneven, key=uneven.__getitem__),
    )
    lasts = f"{strongest.capitalize()} changes the length most: {turns[strongest]:+.1f} turns"
    if needed := [colour for colour in COLOURS if not math.isfinite(turns[colour])]:
        lasts = f"Without {listed(needed, 'or')}, the race may never end"
    pair = " between parent and child" * (len(gaps) > 1)
    evens = (
        f"{kindest.capitalize()} narrows the gap{pair} most, by {-uneven[kindest]:.1f} points"
        if uneven[kindest] < -0.05
        else f"No colour narrows the gap{pair}"
    )

    def draw(effects: Mapping[str, float], label: str, ax: Any) -> Any:
        return charts.bars(ax, COLOURS, {"": list(effects.values())}, label, _change, percent=False)

    return Section(
        "What each colour does",
        [
            "Each colour's effect is the difference from a race in which its field counts as blank.",
            Table(
                stem(game, "colours"),
                "Change that each colour makes",
                rows,
                common.labelled_rows(results, "race"),
                note,
            ),
            Figure(
                stem(game, "colours-length"),
                lasts,
                f"Bar chart of each colour's effect on length. {lasts}.",
                note,
                partial(draw, turns, "change in turns"),
            ),
            Figure(
                stem(game, "colours-gap"),
                evens,
                f"Bar chart of each colour's effect on the gap. {evens}.",
                note,
                partial(draw, uneven, "change in the gap, points"),
            ),
        ],
    )


def _change(amount: float) -> str:
    return f"{amount:+.1f}" if math.isfinite(amount) else "needed to finish"


def boards_section(game: HeliHopper, effort: Effort) -> Section:
    results = {
        (track, skill): effort.odds(
            _with_tables(game, partial(with_misses, factor=factor)).replace(track=numbers, start=None)
        )
        for track, numbers in TRACKS.items()
        for skill, factor in SKILLS.items()
    }

    def cell(odds: Odds) -> str:
        return f"{points(odds.gap)}\n{marked(turns_text(odds.length.mean()) + ' turns', odds)}"

    rows = [
        ("track", *SKILLS),
        *((track, *(cell(results[track, skill]) for skill in SKILLS)) for track in TRACKS),
    ]
    gaps, means = [own.gap for own in results.values()], [own.length.mean() for own in results.values()]
    favoured = [own.favoured for own in results.values()]
    seat = max(range(game.players), key=lambda seat: favoured.count((seat,)))
    finding = (
        f"{labels.seat_labels(game)[seat]} is favoured in {favoured.count((seat,))} "
        f"of these {len(results)} cases. The gap runs from "
        f"{100 * min(gaps):.1f} to {points(max(gaps))}, and the mean length from "
        f"{turns_text(min(means))} to {turns_text(max(means))} turns."
    )
    data = common.labelled_rows({", ".join(case): own for case, own in results.items()}, "case")
    note = source_note(*results.values()) + " All four tracks are illustrations."
    return Section(
        "Other tracks and skill levels",
        [finding, Table(stem(game, "tracks"), "Gap and mean length", rows, data, note)],
    )
