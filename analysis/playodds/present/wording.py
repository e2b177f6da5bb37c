"""Numbers in plain words."""

import math
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from playodds.model import hooks
from playodds.model.game import Game
from playodds.present import labels as labelled
from playodds.present.summary import Summary
from playodds.results.length import or_none
from playodds.results.plain import plain
from playodds.support.errors import listed

if TYPE_CHECKING:
    from playodds.results.odds import Odds

_ROUNDING = 1e-12


def percent(chance: float | Fraction, digits: int = 1) -> str:
    """Only what is impossible or certain shows as 0% or 100%."""
    chance, least = float(chance), 10.0**-digits
    if chance <= 0 or chance >= 1 - _ROUNDING:
        return "0%" if chance <= 0 else "100%"
    if not least / 2 <= 100 * chance < 100 - least / 2:
        return f"<{least:.{digits}f}%" if chance < 0.5 else f">{100 - least:.{digits}f}%"
    return f"{100 * chance:.{digits}f}%"


def points(difference: float) -> str:
    return f"{100 * float(difference):.{1 if abs(difference) >= 0.001 else 2}f} points"


def in_games(chance: float) -> str:
    """Such as "about 3 games in 10"."""
    if chance <= 0 or chance >= 1 - _ROUNDING:
        return "no game" if chance <= 0 else "every game"
    if chance < 0.0005 or chance > 0.995:
        return "almost no game" if chance < 0.5 else "almost every game"
    out_of = 10 if 0.095 <= chance < 0.95 else 100 if chance >= 0.0095 else 1000
    return f"about {labelled.counted(round(chance * out_of), 'game')} in {out_of:,}"


def often(chance: float) -> str:
    return f"{in_games(chance)} ({percent(chance)})"


def turns_text(turns: float | None, digits: int = 0) -> str:
    if turns is None or math.isnan(turns):
        return "unknown"
    return "endless" if math.isinf(turns) else f"{float(turns):,.{digits}f}" if turns < 1e15 else f"{turns:.3g}"


def duration(game: Game, turns: float, digits: int = 0) -> str:
    minutes = hooks.minutes(game, turns)
    clock = "" if minutes is None else f" ({minutes:,.{0 if minutes >= 9.95 else 1}f} minutes)"
    return f"{turns_text(float(turns), digits)} turns{clock}"


def method_text(result: Any) -> str:
    return "exact" if result.method == "exact" else f"simulated, {result.games:,} games, seed {result.seed}"


def fairness(odds: "Odds") -> str:
    if odds.players == 1:
        return f"The game is won in {often(odds.win[0])}."
    if not odds.favoured:
        return "No seat is favoured." if odds.method == "exact" else "The simulation shows no favoured seat."
    labels = labelled.seat_labels(odds.game)
    who = listed(labels[seat] for seat in odds.favoured)
    if len(odds.favoured) > 1 and odds.intervals:
        return f"{who} lead, too close to tell apart; the gap is {points(odds.gap)}."
    return f"{who} {'is' if len(odds.favoured) == 1 else 'are'} favoured: the gap is {points(odds.gap)}."


def length_sentences(odds: "Odds") -> list[str]:
    length, lines = odds.length, []
    if odds.unfinished:
        lines.append(f"The game never ends in {often(odds.unfinished)}, so its mean length is infinite.")
    elif odds.timed_out:
        lines.append(f"Stopped after {odds.max_turns:,} turns: {often(odds.timed_out)}. The mean is unknown.")
    else:
        mean: Any = length.mean()
        exactly = f", exactly {plain(mean)}" if isinstance(mean, Fraction) else ""
        lines.append(f"The mean length is {duration(odds.game, mean, 1)}{exactly}.")
    quantiles = or_none(lambda: length.ppf([0.5, 0.9]))
    if quantiles is None:
        lines.append("The spread of lengths is beyond the budget: see --memory and --insist, or simulate.")
    elif math.isfinite(quantiles[1]):
        half, most = (duration(odds.game, turns) for turns in quantiles)
        lines.append(f"Half of all games are over within {half}, and 9 in 10 within {most}.")
    return lines


def odds_summary(odds: "Odds", name_favourite: bool = True) -> Summary:
    def cell(key: str, seat: int | None = None) -> str:
        chance, bounds = getattr(odds, key), odds.intervals.get(key)
        if seat is not None:
            chance, bounds = chance[seat], bounds and bounds[seat]
        if isinstance(chance, Fraction):
            return f"{plain(chance)} = {percent(chance, 2)}"
        return percent(chance, 2) + (f" [{100 * bounds[0]:.2f}, {100 * bounds[1]:.2f}]" if bounds else "")

    rows = [["", "wins alone", "share"]]
    rows += [[label, cell("win", s), cell("share", s)] for s, label in enumerate(labelled.seat_labels(odds.game))]
    rows += [
        [label(), cell(key), ""]
        for key, label in labelled.ENDINGS.items()
        if getattr(odds, key) or (key == "tie" and odds.players > 1)
    ]
    findings = [fairness(odds)] * (odds.players > 1 and name_favourite) + length_sentences(odds)
    if odds.intervals:
        findings.append("All of these numbers are simulated; brackets give 95% intervals.")
    return Summary(f"{labelled.headline_of(odds.game)} ({method_text(odds)})", rows, findings, odds.assumptions)


def comparison_summary(game: Game, keys: list[str], tables: list[list[dict[str, Any]]]) -> Summary:
    """A line for each setup, from its rows by seat."""
    firsts = [rows[0] for rows in tables]
    chances = {
        "tie": "tie",
        "all_tie": "all tie",
        "no_winner": "all lose",
        "unfinished": "never ends",
        "timed_out": "timed out",
    }
    chances = {key: label for key, label in chances.items() if any(row.get(key) for row in firsts)}
    clock = firsts[0]["minutes"] is not None
    lines = [[*keys, "wins alone, by seat", *chances.values(), "gap", "turns", *["minutes"] * clock, "method"]]
    for first, rows in zip(firsts, tables, strict=True):
        lines.append(
            [
                *(str(first.get(f"setup_{key}", first[key])) for key in keys),
                " ".join(percent(row["win"]).rjust(5) for row in rows).ljust(6 * max(map(len, tables)) - 1),
                *("" if first.get(key) is None else percent(first[key]) for key in chances),
                percent(first["gap"]),
                *(turns_text(first[key], 1) for key in ["mean", *["minutes"] * clock]),
                first["method"],
            ]
        )
    notes = ["Turns and minutes are means." if clock else "Turns are means."]
    if any(row["assumptions"] != firsts[0]["assumptions"] for row in firsts):
        notes.append("The assumptions below vary with the keys; --csv and --json give each setup's own.")
    return Summary(labelled.title_of(game), lines, notes, labelled.assumptions_of(game))


def source_note(*results: Any) -> str:
    """For a plot or table, which may be seen alone: whether it is exact, and whether it is an illustration."""
    methods = {result.method for result in results}
    note = "Exact." if methods == {"exact"} else "Simulated." if len(methods) == 1 else "Partly simulated, as marked."
    made_up = dict.fromkeys(
        part for result in results for part in hooks.illustrations_of(getattr(result, "game", None))
    )
    return f"{note} Illustration only: the default {listed(made_up)}." if made_up else note
