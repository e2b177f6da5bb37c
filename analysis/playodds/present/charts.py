"""The few kinds of chart that every plot is made of. Each takes and returns an Axes.

Series differ in marker, line and hatching as well as colour, so they can be told apart in grey. Importing this module
does not import matplotlib.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from playodds.present import numbers
from playodds.present.backend import load_matplotlib
from playodds.present.drawn import drawn_on
from playodds.present.messages.compare import MINUTES
from playodds.present.messages.numbers import PERCENT

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# From the colour-blind-safe palette of Okabe and Ito, ordered so that neighbours differ in lightness.
COLOURS = ("#0072B2", "#E69F00", "#222222", "#56B4E9", "#D55E00", "#009E73", "#CC79A7")
MARKERS = "os^DvpX"
LINES = ("-", "--", "-.", ":")
HATCHES = ("", "///", "", "...", "xx", "\\\\\\")
GREY = "#555555"
_MOST_TICKS = 20
_LEGEND_LETTERS = 60

Series = Mapping[str, Sequence[float]]


def plotted(
    ax: Axes | None, draw: Callable[[Axes], object], title: str, note: str = "", label: str = "", height: float = 4.2
) -> Axes:
    """A result's plot: `draw` on `ax`, or on a new figure, under its finding and a note on where it comes from.

    `label` names the result in the legend once the Axes holds several. No one finding is then true of the whole, so
    only the notes are kept.
    """
    load_matplotlib()
    from playodds.present import lettering

    if ax is None:
        from matplotlib import pyplot  # only here, so that a report needs no window

        ax = pyplot.subplots(figsize=(6.4, height), layout="constrained")[1]
    drawn = drawn_on(ax)
    drawn.begin(label, title, note)
    draw(ax)
    if len(drawn.plots) > 1:
        title, note = "", " ".join(dict.fromkeys(plot.note for plot in drawn.plots))
        legend(ax)
    heading = "\n".join("\n".join(wrapped(part.strip(), 58)) for part in (title, note) if part.strip())
    ax.set_title(heading, loc="left", fontsize="medium", parse_math=False)
    lettering.localise_ticks(ax)
    lettering.warn_of_boxes(lettering.find_fonts(ax))
    return ax


def lines(ax: Axes, x: Sequence[float], series: Series, xlabel: str, ylabel: str, *, percent: bool = True) -> Axes:
    for label, ys in series.items():
        own, look = drawn_on(ax).add(label)
        (own.handle,) = ax.plot(x, _finite(ys), label=label, markevery=max(1, len(x) // 25), **_stroke(look))
    ax.set_xlabel(xlabel, parse_math=False)
    ax.set_ylabel(ylabel, parse_math=False)
    _ticks_for(ax, [value for own in drawn_on(ax).series if own.handle in ax.lines for value in own.handle.get_xdata()])
    if percent:
        ax.yaxis.set_major_formatter(percent_tick)
    return legend(tidy(ax, "y"))


def bars(
    ax: Axes,
    labels: Sequence[str],
    series: Series,
    xlabel: str,
    text: Callable[[float], str],
    *,
    percent: bool = True,
) -> Axes:
    """Horizontal bars in groups, each with its value beside it. Bars that are there already join the groups."""
    drawn = drawn_on(ax)
    given = [(label, list(labels[:row]).count(label)) for row, label in enumerate(labels)]
    for label, xs in series.items():
        lengths = np.nan_to_num(_finite(xs))
        drawn.add(label)[0].bars = dict(zip(given, zip(lengths, map(text, xs), strict=True), strict=True))
    grouped = [(look, own) for look, own in enumerate(drawn.series) if own.bars]
    rows = list(dict.fromkeys(row for _, own in grouped for row in own.bars))
    height = 0.8 / max(1, len(grouped))
    for place, (look, own) in enumerate(grouped):
        for old in [own.handle, *own.texts] if own.handle else []:
            old.remove()
        middles = [rows.index(row) - 0.4 + (place + 0.5) * height for row in own.bars]
        widths, texts = zip(*own.bars.values(), strict=True)
        own.handle = ax.barh(middles, widths, height * 0.92, label=own.label, **_fill(look))
        own.texts = ax.bar_label(own.handle, texts, padding=3, fontsize="small")
    ax.margins(x=0.2)
    ax.axvline(0, color=GREY, linewidth=0.8)
    return _rows(legend(ax) if len(grouped) > 1 else ax, [label for label, _ in rows], xlabel, percent)


def stacked(ax: Axes, labels: Sequence[str], series: Series, xlabel: str) -> Axes:
    """Horizontal bars whose parts add up to 100%."""
    left = np.zeros(len(labels))
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    for label, xs in series.items():
        own, look = drawn_on(ax).add(label)
        own.handle = ax.barh(np.arange(len(labels)), xs, 0.7, left=left, label=label, **_fill(look))
        for row, part in enumerate(xs):
            if part >= 0.1:
                value = numbers.percent(part, 0)
                ax.text(left[row] + part / 2, row, value, ha="center", va="center", size="small", bbox=backing)
        left += xs
    ax.set_xlim(0, 1)
    return _rows(legend(ax), labels, xlabel, percent=True)


def histogram(ax: Axes, heights: Any, edges: Any, label: str = "", **style: Any) -> Axes:
    """Chances by bin. The first is filled and later ones are outlines, so that none hides another. `style` goes to
    matplotlib's `stairs`."""
    own, look = drawn_on(ax).add(label)
    ours: dict[str, Any] = {"color": _nth(COLOURS, look), "fill": not look} | ({"linewidth": 1.6} if look else {})
    own.handle = ax.stairs(heights, edges, label=label, **ours | style)
    ax.xaxis.set_major_locator(round_ticks(6, integer=True))
    ax.yaxis.set_major_formatter(percent_tick)
    return legend(tidy(ax, "y"))


def next_colour(ax: Axes) -> str:
    """For a series that is drawn by hand: a colour that no other series on this Axes has."""
    return _nth(COLOURS, drawn_on(ax).add("")[1])


def mark_range(ax: Axes, counts: range, label: str) -> Axes:
    ax.axvspan(counts[0] - 0.5, counts[-1] + 0.5, color="#E4E4E4", zorder=0, label=label)
    return legend(ax)


def minutes_axis(ax: Axes, seconds_per_turn: float, side: Any) -> Axes:
    """A second scale. It is dropped where two games with different paces share the Axes."""
    scale = float(seconds_per_turn) / 60
    if len(drawn_on(ax).plots) > 1:
        for earlier in [child for child in ax.child_axes if child.get_label() != str(scale)]:
            earlier.remove()
        return ax
    functions = (lambda turns: np.multiply(turns, scale), lambda minutes: np.divide(minutes, scale))
    if side == "right":
        ax.secondary_yaxis(side, functions=functions, label=str(scale)).set_ylabel(MINUTES())
    else:
        ax.secondary_xaxis(side, functions=functions, label=str(scale)).set_xlabel(MINUTES())
    return ax


def legend(ax: Axes) -> Axes:
    """Below the chart, where neither a title nor a second scale is in its way."""
    from matplotlib.transforms import ScaledTranslation

    drawn = drawn_on(ax)
    for own in drawn.series:
        if own.handle is not None and (label := drawn.full_label(own)):
            own.handle.set_label(short(label.lstrip("_"), _LEGEND_LETTERS))
    handles, labels = ax.get_legend_handles_labels()
    by_label = dict(zip(labels, handles, strict=True))
    if by_label:
        fitting = (n for n in range(len(by_label), 0, -1) if _legend_width(list(by_label), n) <= _LEGEND_LETTERS)
        columns = next(fitting, 1)
        # matplotlib fills a column at a time, and people read a line at a time.
        in_order = [label for first in range(columns) for label in list(by_label)[first::columns]]
        figure: Any = ax.figure
        lines_below = 1 + ax.get_xlabel().count("\n")
        box = ax.legend(
            [by_label[label] for label in in_order],
            in_order,
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=ax.transAxes + ScaledTranslation(0, -0.3 - 0.18 * lines_below, figure.dpi_scale_trans),
            ncols=columns,
            frameon=False,
            fontsize="small",
            borderaxespad=0,
            columnspacing=1.2,
        )
        for text in box.get_texts():
            text.set_parse_math(False)
    return ax


def percent_tick(chance: float, _position: object) -> str:
    return PERCENT(number=numbers.short_number(round(100 * chance, 12) + 0))


def tidy(ax: Axes, grid: Any) -> Axes:
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis=grid, color="#DDDDDD", linewidth=0.6)
    ax.set_axisbelow(True)
    return ax


def short(label: str, width: int = 22) -> str:
    """A label that cannot squeeze the plot, whatever a user called a pilot."""
    return "\n".join(wrapped(label, width, 2))


def wrapped(text: str, width: int, most: int | None = None) -> list[str]:
    """At `most` so many lines, of which none ends in the middle of "Seat 3"."""
    joined = re.sub(r"\b([A-Z]\w+) (?=\d)", "\\1\0", text)
    return [line.replace("\0", " ") for line in textwrap.wrap(joined, width, max_lines=most, placeholder="…")]


def _legend_width(labels: list[str], columns: int) -> int:
    """In characters, counting 7 for each line sample."""
    return sum(7 + max(map(len, labels[first::columns])) for first in range(columns))


def _ticks_for(ax: Axes, x: Sequence[Any]) -> None:
    """A tick for each whole number where they fit. Words keep the ticks that matplotlib gives them."""
    from matplotlib.ticker import MultipleLocator

    if not x or any(isinstance(value, str) for value in x):
        return
    whole = all(float(value).is_integer() for value in x)
    if whole and max(x) - min(x) < _MOST_TICKS and max(x) < 100:
        ax.xaxis.set_major_locator(MultipleLocator(1))
        ax.set_xlim(min(x) - 0.6, max(x) + 0.6)
        ax.tick_params(axis="x", labelsize="small")
    else:
        ax.xaxis.set_major_locator(round_ticks(8, integer=whole))
        ax.autoscale(axis="x")


def round_ticks(most: int, *, integer: bool = False) -> Any:
    from matplotlib.ticker import MaxNLocator

    return MaxNLocator(most, integer=integer, steps=[1, 2, 5, 10])


def _rows(ax: Axes, labels: Sequence[str], xlabel: str, percent: bool) -> Axes:
    ax.set_yticks(range(len(labels)), list(map(short, labels)), parse_math=False)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.set_xlabel(xlabel, parse_math=False)
    ax.xaxis.set_major_locator(round_ticks(5))
    if percent:
        ax.xaxis.set_major_formatter(percent_tick)
    return tidy(ax, "x")


def _nth(looks: Sequence[str], number: int) -> str:
    return looks[number % len(looks)]


def _stroke(look: int) -> dict[str, Any]:
    own = {"color": _nth(COLOURS, look), "marker": _nth(MARKERS, look), "linestyle": _nth(LINES, look)}
    return {**own, "markersize": 4.5, "linewidth": 1.3}


def _fill(look: int) -> dict[str, Any]:
    return {"color": _nth(COLOURS, look), "hatch": _nth(HATCHES, look), "edgecolor": "white", "linewidth": 0.5}


def _finite(values: Sequence[float]) -> Any:
    floats = np.array([np.nan if value is None else float(value) for value in values])
    return np.where(np.isfinite(floats), floats, np.nan)
