"""A Length as words and as a plot."""

import math
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from playodds.present import distribution, numbers
from playodds.present.messages import length as say
from playodds.present.summary import Summary
from playodds.results.length import Length, as_float, endless_part, is_fixed, or_none, source_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 150


def summary(length: Length) -> Summary:
    rows = zip(distribution.parts(), map(numbers.amount, distribution.quantiles(length)), strict=True)
    title = say.TITLE(turns=numbers.turns(as_float(length.mean()), 1), note=source_of(length))
    return Summary(title, [(say.GAMES(), say.OVER_BY_TURN()), *rows])


def finding(length: Length) -> str:
    if is_fixed(length):
        return say.ALWAYS(duration=numbers.turns(length.median()))
    quantiles = or_none(lambda: length.ppf([0.5, 0.9]))
    if quantiles is not None and math.isfinite(quantiles[1]):
        return say.HALF_AND_MOST(half=numbers.turns(quantiles[0]), most=numbers.turns(quantiles[1]))
    if endless_part(length):
        return say.DOES_NOT_END(how_often=numbers.how_often(endless_part(length)))
    return say.ON_AVERAGE(turns=numbers.turns(as_float(length.mean()), 1))


def plot(length: Length, ax: "Axes | None", **style: Any) -> "Axes":
    from playodds.present import charts

    label = style.pop("label", None)
    name = str(label or say.MEAN(turns=numbers.turns(as_float(length.mean()), 1)))
    ax = charts.plotted(ax, partial(draw, length, **style), finding(length), source_of(length), name)
    if label and ax.patches:
        ax.patches[-1].set_label(label)  # for the user's own call of legend()
    return ax


def draw(length: Length, ax: "Axes", **style: Any) -> "Axes":
    """`style` goes to matplotlib's `stairs`."""
    from playodds.present import charts

    ending, first_on_axes = 1 - endless_part(length), not ax.patches
    span = or_none(lambda: length.ppf([0.0005 * ending, 0.999 * ending]))
    ax.set_xlabel(say.TURNS())
    if span is None or not np.isfinite(span).all():
        ax.text(0.5, 0.5, say.NOTHING_TO_SHOW(), ha="center", transform=ax.transAxes)
        return charts.tidy(ax, "y")
    width = math.ceil((span[1] - span[0] + 1) / _MOST_BARS)
    edges = np.arange(span[0] - 1, span[1] + width, float(width))
    charts.histogram(ax, np.diff(length.cdf(edges)), edges + 0.5, **style)
    ax.set_ylabel(say.CHANCE(width))
    if math.isfinite(most := length.ppf(0.9)):
        bars: Any = ax.patches[-1]
        colour = "#444444" if first_on_axes else bars.get_facecolor() if bars.get_fill() else bars.get_edgecolor()
        ax.axvline(most + 0.5, color=colour, linestyle="--", linewidth=1.2)
        if first_on_axes:
            place = {"xy": (most + 0.5, 0.6), "xycoords": ("data", "axes fraction"), "textcoords": "offset points"}
            ax.annotate(say.MOST_ARE_OVER(), xytext=(4, 0), va="top", size="small", **place)  # type: ignore[arg-type]
    return ax
