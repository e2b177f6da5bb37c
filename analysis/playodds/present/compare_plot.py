"""One measure of a comparison, drawn against what was varied."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from matplotlib.axes import Axes

from playodds.present import charts, numbers
from playodds.present.compare import CHANCES, Line, wording_of
from playodds.present.messages import compare as say
from playodds.present.messages.numbers import MARKED_SIMULATED
from playodds.present.odds import BY_SIDE
from playodds.results import messages as label
from playodds.support.errors import InputError, listed, shown, suggestion

_AXES = CHANCES | {
    "gap": say.GAP_AXIS,
    "win": say.WIN,
    "share": say.SHARE,
    "lose": say.LOSE,
    "mean": say.TURNS_AXIS,
    "minutes": say.MINUTES_AXIS,
}
FEWEST_FOR_A_LINE = 4


@dataclass(frozen=True)
class Point:
    x: Any
    series: str
    value: float
    bounds: tuple[float, float] | None


class Chart:
    """The last varied key runs along the axis. The other keys, the variants and the seats make the series."""

    def __init__(self, lines: Sequence[Line], measure: str | None = None) -> None:
        self.measure = _checked(measure, lines) if measure else "team_win" if lines[0].cooperative else "gap"
        self.is_chance = self.measure in (*CHANCES, *BY_SIDE, "set_win")
        keys = [key for key in lines[0].keys if len({str(line.keys[key]) for line in lines}) > 1]
        self.key = max(reversed(keys), key=lambda key: len({str(line.keys[key]) for line in lines}), default=None)
        self.headings = lines[0].headings
        self.others = [key for key in keys if key != self.key]
        self.points = [point for line in lines for point in self._points(line)]
        self.xs = list(dict.fromkeys(point.x for point in self.points))
        self.axis = wording_of(lines)(_AXES[self.measure])() if self.measure in _AXES else self.measure

    def _points(self, line: Line) -> list[Point]:
        x = line.keys[self.key] if self.key else line.variant or line.title
        names = [line.variant] * bool(self.key and line.variant)
        names += [self._named(key, line.keys[key]) for key in self.others]
        points = []
        for side, row in enumerate(line.shown_rows()[: None if self.measure in BY_SIDE else 1]):
            seat = [line.teams[side] if line.teams else label.SEAT(number=side + 1)] * (self.measure in BY_SIDE)
            value, low, high = (row.get(self.measure + part) for part in ("", "_low", "_high"))
            bounds = None if low is None or high is None else (low, high)
            points.append(Point(x, ", ".join(names + seat), math.nan if value is None else float(value), bounds))
        return points

    @property
    def _text(self) -> Callable[[float], str]:
        return (lambda value: "" if math.isnan(value) else numbers.percent(value)) if self.is_chance else _amount

    def title(self) -> str:
        known = [point for point in self.points if not math.isnan(point.value)] or self.points
        least, most = (pick(known, key=lambda point: point.value) for pick in (min, max))
        measure = self.axis[:1].upper() + self.axis[1:] if self.measure in _AXES else self.axis
        if self._text(least.value) == self._text(most.value):
            return say.ALL_ALIKE(measure=measure, value=self._text(most.value))
        return say.RANGE(
            measure=measure,
            least=self._text(least.value),
            where_least=self._where(least),
            most=self._text(most.value),
            where_most=self._where(most),
        )

    def _where(self, point: Point) -> str:
        return ", ".join(filter(None, [point.series, self._named(self.key, point.x)]))

    def _named(self, key: str | None, value: Any) -> str:
        if key == "players":
            return label.PLAYERS(value)
        if key == "toys" and isinstance(value, int):
            return label.TOYS(value)
        return say.KEY_IS(key=self.headings[key], value=value) if key else str(value)

    def draw(self, ax: Axes) -> Axes:
        names = dict.fromkeys(point.series for point in self.points)
        values = {(point.series, point.x): point.value for point in self.points}
        as_line = len(self.xs) >= FEWEST_FOR_A_LINE and all(isinstance(x, Integral | float) for x in self.xs)
        xs = sorted(self.xs) if as_line else self.xs
        series = {name: [values.get((name, x), math.nan) for x in xs] for name in names}
        if not as_line:
            simulated = {point.x for point in self.points if point.bounds and point.bounds[0] < point.bounds[1]}
            marked = simulated if len(simulated) < len(xs) else set()
            rows = [
                MARKED_SIMULATED(text=self._named(self.key, x)) if x in marked else self._named(self.key, x) for x in xs
            ]
            return charts.bars(ax, rows, series, self.axis, self._text, percent=self.is_chance)
        charts.lines(ax, xs, series, self.headings.get(self.key or "", ""), self.axis, percent=self.is_chance)
        for point in self.points:
            if point.bounds:
                ax.vlines(point.x, *point.bounds, color=charts.GREY, linewidth=0.8)
        return ax


def plot(lines: Sequence[Line], ax: Axes | None, measure: str | None) -> Axes:
    chart = Chart(lines, measure)
    of_those_that_end = chart.measure in ("mean", "minutes") and any(line.gets_stuck for line in lines)
    note = " ".join([numbers.source_note(*lines), *[say.MEANS_IF_IT_ENDS()] * of_those_that_end])
    return charts.plotted(ax, chart.draw, chart.title(), note, label=f"{lines[0].title}: {chart.axis}")


def _amount(value: float) -> str:
    return "" if math.isnan(value) else numbers.amount(value, 1)


def _checked(measure: str, lines: Sequence[Line]) -> str:
    not_measures = {"seat", "players", "games", "seed", *lines[0].keys}
    cells = (item for line in lines for item in line.rows[0].items())
    known = dict.fromkeys(key for key, value in cells if isinstance(value, float) and key not in not_measures)
    if measure not in known:
        plain = [key for key in known if not key.endswith(("_low", "_high"))]
        raise InputError(f"measure is {shown(measure)}; give {listed(plain, 'or')}.{suggestion(measure, plain)}")
    return measure
