"""The few kinds of chart that every plot is made of. Each takes and returns an Axes.

Series differ in marker, line and hatching as well as colour, so they can be told apart in grey.
"""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

# From the colour-blind-safe palette of Okabe and Ito, ordered so that neighbours differ in lightness.
COLOURS = ("#0072B2", "#E69F00", "#222222", "#56B4E9", "#D55E00", "#009E73")
MARKERS = "os^Dvp"
LINES = ("-", "--", "-.", ":", "-", "--")
HATCHES = ("", "///", "", "...", "xx", "\\\\\\")
GREY = "#555555"

Series = Mapping[str, Sequence[float]]


def lines(ax: Axes, x: Sequence[float], series: Series, xlabel: str, ylabel: str, *, percent: bool = True) -> Axes:
    for number, (label, ys) in enumerate(series.items()):
        look = number % len(COLOURS)
        ax.plot(
            x,
            _finite(ys),
            label=label,
            color=COLOURS[look],
            marker=MARKERS[look],
            linestyle=LINES[look],
            markersize=4.5,
            linewidth=1.3,
            markevery=max(1, len(x) // 25),
        )
    ax.set(xlabel=xlabel, ylabel=ylabel)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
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
    """Horizontal bars in groups, each with its value beside it."""
    height = 0.8 / len(series)
    for number, (label, xs) in enumerate(series.items()):
        rows = np.arange(len(labels)) - 0.4 + (number + 0.5) * height
        drawn = ax.barh(rows, np.nan_to_num(_finite(xs)), height * 0.92, label=label, **_fill(number))
        ax.bar_label(drawn, [text(x) for x in xs], padding=3, fontsize="small")
    ax.margins(x=0.2)
    ax.axvline(0, color=GREY, linewidth=0.8)
    return _rows(legend(ax) if len(series) > 1 else ax, labels, xlabel, percent)


def stacked(ax: Axes, labels: Sequence[str], series: Series, xlabel: str) -> Axes:
    """Horizontal bars whose parts add up to 100%."""
    left = np.zeros(len(labels))
    for number, (label, xs) in enumerate(series.items()):
        drawn = ax.barh(np.arange(len(labels)), xs, 0.7, left=left, label=label, **_fill(number))
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        for row, (part, bar) in enumerate(zip(xs, drawn, strict=True)):
            if part >= 0.1:
                ax.text(
                    bar.get_x() + part / 2,
                    row,
                    f"{part:.0%}",
                    ha="center",
                    va="center",
                    size="small",
                    bbox=backing,
                )
        left += xs
    ax.set_xlim(0, 1)
    return _rows(legend(ax), labels, xlabel, percent=True)


def mark_range(ax: Axes, counts: range, label: str) -> Axes:
    ax.axvspan(counts[0] - 0.5, counts[-1] + 0.5, color="#E4E4E4", zorder=0, label=label)
    return legend(ax)


def minutes_axis(ax: Axes, seconds_per_turn: float, side: Any) -> Axes:
    scale = float(seconds_per_turn) / 60
    functions = (lambda turns: np.multiply(turns, scale), lambda minutes: np.divide(minutes, scale))
    if side == "right":
        ax.secondary_yaxis(side, functions=functions).set_ylabel("minutes")
    else:
        ax.secondary_xaxis(side, functions=functions).set_xlabel("minutes")
    return ax


def legend(ax: Axes) -> Axes:
    labels = ax.get_legend_handles_labels()[1]
    if labels:
        fitting = (n for n in range(len(labels), 0, -1) if _legend_width(labels, n) <= 60)
        columns = next(fitting, 1)
        box = ax.legend(
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=columns,
            frameon=False,
            fontsize="small",
            borderaxespad=0.2,
            columnspacing=1.2,
        )
        for text in box.get_texts():
            text.set_parse_math(False)
    return ax


def _legend_width(labels: list[str], columns: int) -> int:
    """In characters, counting 7 for each line sample."""
    return sum(7 + int(column.max()) for column in np.array_split([len(label) for label in labels], columns))


def percent_tick(chance: float, _position: object) -> str:
    return f"{100 * chance:g}%"


def tidy(ax: Axes, grid: Any) -> Axes:
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis=grid, color="#DDDDDD", linewidth=0.6)
    ax.set_axisbelow(True)
    return ax


def short(label: str, width: int = 22) -> str:
    """A label that cannot squeeze the plot, whatever a user called a pilot."""
    return "\n".join(textwrap.wrap(label, width, max_lines=2, placeholder="…"))


def _rows(ax: Axes, labels: Sequence[str], xlabel: str, percent: bool) -> Axes:
    ax.set_yticks(range(len(labels)), list(map(short, labels)), parse_math=False)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.set_xlabel(xlabel)
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if percent:
        ax.xaxis.set_major_formatter(percent_tick)
    return tidy(ax, "x")


def _fill(number: int) -> dict[str, Any]:
    look = number % len(COLOURS)
    return {"color": COLOURS[look], "hatch": HATCHES[look], "edgecolor": "white", "linewidth": 0.5}


def _finite(values: Sequence[float]) -> Any:
    numbers = np.array([np.nan if value is None else float(value) for value in values])
    return np.where(np.isfinite(numbers), numbers, np.nan)
