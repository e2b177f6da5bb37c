"""The plots of the result types. Each takes and returns an Axes."""

import math
import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from playodds.present import charts, labels, wording
from playodds.results.length import Length, or_none
from playodds.results.odds import Odds

_MOST_BARS = 150


def plot_odds(odds: Odds, ax: Axes | None = None) -> Axes:
    return _titled(draw_odds(odds, ax or _new_axes()), f"{wording.fairness(odds)} {wording.source_note(odds)}")


def plot_length(length: Length, ax: Axes | None = None) -> Axes:
    return _titled(draw_length(length, ax or _new_axes()), f"{length_finding(length)} {length._note}")


def draw_odds(odds: Odds, ax: Axes) -> Axes:
    ways = dict(zip(labels.seat_labels(odds.game), odds.win, strict=True))
    others = {
        "Tie": odds.tie,
        "Everybody loses": odds.no_winner,
        "Never ends": odds.unfinished,
        "Timed out": odds.timed_out,
    }
    ways |= {label: chance for label, chance in others.items() if chance}
    return charts.bars(
        ax,
        list(ways),
        {"": list(map(float, ways.values()))},
        "chance (of a seat: to win alone)",
        wording.percent,
    )


def draw_length(length: Length, ax: Axes) -> Axes:
    ending = 1 - length._endless
    span = or_none(lambda: length.ppf([0.0005 * ending, 0.999 * ending]))
    ax.set(xlabel="turns", ylabel="chance")
    if span is None or not np.isfinite(span).all():
        ax.text(0.5, 0.5, "No length to show", ha="center", transform=ax.transAxes)
        return charts.tidy(ax, "y")
    width = math.ceil((span[1] - span[0] + 1) / _MOST_BARS)
    edges = np.arange(span[0] - 1, span[1] + width, width)
    ax.stairs(np.diff(length.cdf(edges)), edges + 0.5, fill=True, color=charts.COLOURS[0])
    ax.set_ylabel("chance" if width == 1 else f"chance per {width:,} turns")
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(charts.percent_tick)
    if math.isfinite(most := length.ppf(0.9)):
        ax.axvline(most + 0.5, color=charts.COLOURS[2], linestyle="--", linewidth=1.2)
        ax.annotate(
            "9 in 10\nare over",
            (most + 0.5, 0.95),
            (4, 0),
            ("data", "axes fraction"),
            "offset points",
            va="top",
            size="small",
        )
    return charts.tidy(ax, "y")


def length_finding(length: Length) -> str:
    quantiles = or_none(lambda: length.ppf([0.5, 0.9]))
    if quantiles is None:
        return f"A game takes {wording.turns_text(float(length.mean()))} turns on average."
    if not math.isfinite(quantiles[1]):
        return f"It does not end in {wording.often(length._endless)}."
    half, most = map(wording.turns_text, quantiles)
    return f"Half of all games are over within {half} turns, and 9 in 10 within {most}."


def _new_axes() -> Axes:
    from matplotlib import pyplot  # only here, so that a report needs no window

    return pyplot.subplots(figsize=(6, 3.6), layout="constrained")[1]


def _titled(ax: Axes, title: str) -> Axes:
    ax.set_title(textwrap.fill(title.strip(), 52), loc="left", fontsize="medium", parse_math=False)
    return ax
