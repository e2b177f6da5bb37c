"""A score or a time as words, a table and a histogram."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from playodds.present import labels, numbers
from playodds.present.messages import distribution as say
from playodds.present.summary import Summary
from playodds.results.distribution import Distribution, is_time, outcomes_in
from playodds.results.length import Length, or_none, source_of
from playodds.results.odds import Odds, always_ends, kept_scores
from playodds.results.plain import plain
from playodds.support.arrays import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PARTS = (1, 10), (5, 10), (9, 10), (99, 100)
_MOST_BARS, _MOST_BANDS = 80, 10
_LONGEST_FRACTION = 30


def points(mean: float) -> str:
    return say.POINTS(number=numbers.amount(float(mean), 2))


def quantiles(found: Distribution | Length) -> list[float | None]:
    """For the PARTS."""
    return [or_none(partial(found.ppf, games / out_of)) for games, out_of in PARTS]


def parts() -> list[str]:
    return [say.PART(games=games, out_of=out_of) for games, out_of in PARTS]


def named_scores(odds: Odds) -> dict[str, Distribution]:
    """Those that the game keeps, each under a heading for its mean."""
    scores = kept_scores(odds)
    if len(scores) == 1:
        return {say.MEAN_SCORE_TILE(): scores[0]}
    return {say.MEAN_SCORE_TILE_OF(side=side): own for side, own in zip(labels.labels_in(odds), scores, strict=False)}


def mean_score(odds: Odds, side: int) -> str:
    mean = odds.score[side].mean()
    text = points(mean)
    if isinstance(mean, Fraction) and len(plain(mean)) <= _LONGEST_FRACTION:
        text = say.EXACTLY(points=text, fraction=plain(mean))
    if "score" in odds.intervals and math.isfinite((bounds := odds.intervals["score"][side]["mean"])[1]):
        text += f" [{numbers.span(*(numbers.number(bound, 2) for bound in bounds))}]"
    if len(odds.score) == 1:
        return say.MEAN_SCORE(points=text)
    return say.MEAN_SCORE_OF(side=labels.labels_in(odds)[side], points=text)


def spread(score: Distribution) -> str:
    low, median, high, _ = map(numbers.amount, found := quantiles(score))
    if found[0] is None:
        return say.SPREAD_UNKNOWN()
    return say.ALWAYS() if len(outcomes_in(score).values) == 1 else say.SPREAD(median=median, low=low, high=high)


def scores(odds: Odds, with_spread: bool = True) -> list[str]:
    """A line for each side, if the game keeps a score."""
    lines = [mean_score(odds, side) for side in range(len(kept_scores(odds)))]
    if with_spread:
        lines = [f"{line} {spread(score)}" for line, score in zip(lines, kept_scores(odds), strict=True)]
    return lines + [say.IF_IT_ENDS()] * bool(lines and not always_ends(odds))


def table(odds: Odds) -> list[list[str]]:
    """Each side's mean score and quantiles."""
    names = labels.labels_in(odds) if len(odds.score) > 1 else [say.POINTS_AXIS()]
    columns = [["", say.ON_AVERAGE(), *(say.PART_AT_MOST(part=part) for part in parts())]]
    for name, score in zip(names, odds.score, strict=True):
        columns.append([name, numbers.amount(score.mean(), 2), *map(numbers.amount, quantiles(score))])
    return [list(row) for row in zip(*columns, strict=True)]


def rows(odds: Odds) -> list[dict[str, Any]]:
    """The same for a spreadsheet."""
    keys = "side", "method", "mean", "p10", "median", "p90", "p99"
    lines = ((side, odds.method, score.mean(), *quantiles(score)) for side, score in enumerate(odds.score))
    return [dict(zip(keys, line, strict=True)) for line in lines]


def summary(found: Distribution) -> Summary:
    lines = zip(parts(), (numbers.amount(own, int(is_time(found))) for own in quantiles(found)), strict=True)
    return Summary(f"{_finding(found)} {source_of(found)}", [(say.GAMES(), say.AT_MOST()), *lines])


def _mean(found: Distribution) -> str:
    return numbers.clock(float(found.mean())) if is_time(found) else points(found.mean())


def _finding(found: Distribution) -> str:
    return say.MEAN_TIME(time=_mean(found)) if is_time(found) else say.MEAN_SCORE(points=_mean(found))


def plot(found: Distribution, ax: "Axes | None", **style: Any) -> "Axes":
    from playodds.present import charts

    label = style.pop("label", None)
    title = _finding(found) if is_time(found) else f"{_finding(found)} {spread(found)}"
    name = str(label or say.MEAN(value=_mean(found)))
    ax = charts.plotted(ax, partial(_draw, {"": found}, **style), title, source_of(found), name)
    if label and ax.patches:
        ax.patches[-1].set_label(label)  # for the user's own call of legend()
    return ax


def plot_scores(odds: Odds, ax: "Axes | None") -> "Axes":
    """Every side's, in the same bins."""
    from playodds.present import charts

    if len(odds.score) == 1:
        return plot(odds.score[0], ax)
    least, most = (points(pick(score.mean() for score in odds.score)) for pick in (min, max))
    title = say.MEAN_SCORE(points=most) if least == most else say.SCORES_DIFFER(least=least, most=most)
    named = dict(zip(labels.labels_in(odds), odds.score, strict=True))
    return charts.plotted(ax, partial(_draw, named), title, numbers.source_note(odds), labels.headline_of(odds.game))


def _draw(named: dict[str, Distribution], ax: "Axes", **style: Any) -> "Axes":
    """`style` goes to matplotlib's `stairs`."""
    from playodds.present import charts

    in_time = all(map(is_time, named.values()))
    ax.set_xlabel(say.MINUTES_AXIS() if in_time else say.POINTS_AXIS())
    if not (bins := or_none(partial(_bins, list(named.values()), _MOST_BARS))):
        ax.text(0.5, 0.5, say.SPREAD_UNKNOWN(), ha="center", transform=ax.transAxes)
        return charts.tidy(ax, "y")
    edges, width, _ = bins
    for label, own in named.items():
        charts.histogram(ax, np.diff(own.cdf(edges)), edges, **({"label": label} if label else {}), **style)
    ax.set_ylabel((say.CHANCE_IN_TIME if in_time else say.CHANCE)(width))
    return ax


def bands(odds: Odds) -> dict[str, float]:
    """A short histogram of a lone score, by label. The outermost bands take the tails."""
    if len(odds.score) > 1 or not (bins := or_none(partial(_bins, odds.score, _MOST_BANDS))):
        return {}
    (edges, _, step), (least, most) = bins, odds.score[0].support()
    lows, highs = [least, *(edges[1:-1] + step / 2)], [*(edges[1:-1] - step / 2), most]
    chances = np.diff([0, *odds.score[0].cdf(edges[1:-1]), 1])
    return {_band(low, high): float(chance) for low, high, chance in zip(lows, highs, chances, strict=True)}


def _band(low: float, high: float) -> str:
    if low == high:
        return say.WHOLE_POINTS(int(low))
    if math.isinf(low) or math.isinf(high):
        return say.UP_TO(most=numbers.number(high)) if math.isinf(low) else say.OR_MORE(least=numbers.number(low))
    return say.POINTS(number=numbers.span(numbers.number(low), numbers.number(high)))


def _bins(distributions: Sequence[Distribution], most: int) -> tuple[Array, int, int]:
    """Their edges; then in points or seconds, their width and the step between values.

    A bin spans whole steps, or some would stand out by holding one value more.
    """
    units = 60 if is_time(distributions[0]) else 1
    values = np.round(units * np.concatenate([outcomes_in(own).values for own in distributions])).astype(np.int64)
    spans = np.round(units * np.array([own.ppf([0.0005, 0.999]) for own in distributions]))
    step, low, high = int(np.gcd.reduce(values - values[0])) or 1, spans.min(), spans.max()
    width = step * math.ceil(((high - low) / step + 1) / most)
    return np.arange(low - step / 2, high + width, width) / units, width, step
