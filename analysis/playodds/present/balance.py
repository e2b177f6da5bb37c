"""A head start as a summary, as rows and as a plot.

Where it rests on measurements, the presenter of its `uncertainty` has `doubts(balance)`, `exact_if(balance)`,
`plot_note(balance)` and `seat_columns(uncertainty, seat)`.
"""

from functools import partial
from typing import TYPE_CHECKING, Any

from playodds.analyses.balance import Balance
from playodds.present import charts, findings, labels, numbers
from playodds.present.messages import balance as say
from playodds.present.messages.odds import RANDOM_FOR_BEST
from playodds.present.summary import Summary
from playodds.results.odds import EQUAL
from playodds.results.result import presenter_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FEWEST_POINTS_OF_A_CURVE = 3
_COLUMNS = ("start", "gap_before", "gap_after", "start_before", "share_before", "share_after", "method")


def advice(result: Balance) -> str:
    """Who starts where, and what that does to the gap."""
    if result.start == result.start_before:
        keep = say.KEEP_AFTER_SEARCH if result.complete_up_to is None and result.gap_after > EQUAL else say.KEEP
        return keep(gap=numbers.points(result.gap_after))
    return say.ADVICE(
        starts=starts_text(result), before=numbers.in_points(result.gap_before), after=numbers.points(result.gap_after)
    )


def starts_text(result: Balance) -> str:
    seats = zip(result.seats, result.start, strict=True)
    moved = [say.STARTS_ON[result.unit](seat=seat, start=start) for seat, start in seats if start]
    return numbers.all_of(moved) if moved else say.NO_HEAD_START()


def doubts(result: Balance) -> list[str]:
    """How far the fair start could move with other measurements, and how many more would narrow that."""
    return presenter_of(result.uncertainty).doubts(result) if result.uncertainty else []


def summary(result: Balance) -> Summary:
    columns = {
        "": result.seats,
        say.START_NOW(): result.start_before,
        say.SHARE_NOW(): tuple(map(numbers.percent, result.share_before)),
        say.HEAD_START(): result.start,
        **({say.FAIR_RANGE(): [range_text(*own) for own in result.start_interval]} if result.start_interval else {}),
        say.SHARE_THEN(): tuple(map(numbers.percent, result.share_after)),
    }
    lines = [*doubts(result), _method(result), say.GAP_MEANS()]
    lines += [say.NOT_ALL_WON()] * (sum(result.share_after) < 0.9995)
    if result.game:
        lines += [RANDOM_FOR_BEST()] if result.notes else findings.strategies(result.game, result.strategies)
    title = advice(result)
    if result.game:
        title = say.OF_GAME(headline=labels.headline_of(result.game), advice=title)
    return Summary(title, [tuple(columns), *zip(*columns.values(), strict=True)], lines, result.assumptions)


def range_text(low: int, high: int) -> str:
    return numbers.span(low, high) if low < high else str(low)


def _method(result: Balance) -> str:
    if result.method != "exact":
        return say.SIMULATED(result.games or 0, seed=result.seed)
    if result.complete_up_to is None and result.gap_after <= EQUAL:
        return say.NO_GAP()
    if result.complete_up_to is None:
        return say.SOME_SOLVED(result.tried or 1)
    if result.uncertainty:
        return presenter_of(result.uncertainty).exact_if(result)
    return say.ALL_SOLVED(last=result.complete_up_to)


def rows(result: Balance) -> list[dict[str, Any]]:
    found = []
    for seat, label in enumerate(result.seats):
        row: dict[str, Any] = {"seat": seat, "label": label}
        for key in _COLUMNS:
            value = getattr(result, key)
            row[key] = value[seat] if isinstance(value, tuple) else value
        row |= {"unit": result.unit, "games": result.games, "seed": result.seed}
        if result.strategies:
            row["strategy"] = result.strategies[seat]
        if result.uncertainty:
            row |= presenter_of(result.uncertainty).seat_columns(result.uncertainty, seat)
        found.append(row | {"assumptions": " ".join(result.assumptions)})
    return found


def plot(result: Balance, ax: "Axes | None") -> "Axes":
    """The shares as one seat moves up, or where few starts were tried, the shares before and after."""
    note = numbers.source_note(result)
    if result.uncertainty:
        note = presenter_of(result.uncertainty).plot_note(result)
    name = labels.headline_of(result.game) if result.game else ""
    return charts.plotted(ax, partial(draw, result), advice(result), note, name)


def draw(result: Balance, ax: "Axes") -> "Axes":
    if len(result.curve) < _FEWEST_POINTS_OF_A_CURVE:
        series = {say.SHARE_NOW(): result.share_before, say.SHARE_THEN(): result.share_after}
        return charts.bars(ax, result.seats, series, say.SHARE_AXIS(), numbers.percent)
    seat = result.curve_seat
    by_seat = dict(zip(result.seats, zip(*result.curve.values(), strict=True), strict=True))
    axis = say.START_AXIS(seat=charts.short(result.seats[seat], 40))
    charts.lines(ax, list(result.curve), by_seat, axis, say.SHARE_AXIS())
    ax.axvline(result.start[seat], color=charts.GREY, linewidth=0.8, linestyle=":")
    if result.start_interval:
        low, high = result.start_interval[seat]
        charts.mark_range(ax, range(low, high + 1), say.FAIR_RANGE())
    return ax
