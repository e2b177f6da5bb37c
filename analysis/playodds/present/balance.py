"""A head start as a summary, as rows and as a plot.

Where it rests on measurements, the presenter of its `uncertainty` has `doubts(balance)`, `exact_if(balance)`,
`plot_note(balance)` and `seat_columns(uncertainty, seat)`.
"""

from functools import partial
from typing import TYPE_CHECKING, Any

from playodds.analyses.balance import Balance
from playodds.analyses.goals import FAIR_GAP
from playodds.model.sides import Sides
from playodds.present import changes, character, charts, findings, labels, numbers
from playodds.present.messages import balance as say
from playodds.present.messages.character import MORE_GAMES, TOO_LITTLE_TIME
from playodds.present.summary import Summary, Tip
from playodds.present.wording import Wording
from playodds.results.odds import EQUAL
from playodds.results.result import presenter_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FEWEST_POINTS_OF_A_CURVE = 3
_COLUMNS = ("start", "gap_before", "gap_after", "start_before", "share_before", "share_after", "method")


def advice(result: Balance) -> str:
    """Who starts where, and what that does to the gap. A goal that is missed comes first."""
    if result.allies:
        return " ".join(findings.allies(result))
    if len(result.curve) > 1 and len(set(result.curve.values())) == 1 and result.gap_after > FAIR_GAP:
        return say.NO_EFFECT()
    gap, moves = numbers.points(result.gap_after), result.start != result.start_before
    if moves:
        text = say.ADVICE(
            starts=" ".join(changes.starts(result.game, result.start)),
            before=numbers.in_points(result.gap_before),
            after=gap,
        )
    else:
        text = (say.KEEP_FAIR if result.gap_after <= FAIR_GAP else say.KEEP_NO_GAIN)(gap=gap)
    if result.goal_met:
        return text
    missed = say.MISSED if result.complete_up_to and not result._ties_ruled_out else say.MISSED_IN_A_SEARCH
    missed = TOO_LITTLE_TIME if result.cut_short else _worded(result)(missed)
    return f"{missed()} {say.CLOSEST(advice=text) if moves else text}"


def _worded(result: Balance) -> Wording:
    return Wording(bool(result.teams), bool(result.lose_before))


def _sides(result: Balance) -> tuple[str, ...]:
    return labels.side_labels(result.game) if result.teams else result.seats


def _by_seat(result: Balance, by_side: tuple[Any, ...]) -> tuple[Any, ...]:
    return Sides.listed(result.game).by_seat(by_side) if result.teams else by_side


def _chances(result: Balance) -> dict[str, tuple[float, ...]]:
    """By heading and side: what the gaps are taken of, before and after."""
    worded = _worded(result)
    return {
        worded(say.SHARE_NOW)(): result.lose_before or result.share_before,
        worded(say.SHARE_THEN)(): result.lose_after or result.share_after,
    }


def effects(result: Balance) -> list[str]:
    """Ties and length, before and after."""
    if result.start == result.start_before:
        return []
    return [*character.effects(result.game, result.effect), *character.warning(result.effect)]


def _other_starts(result: Balance) -> list[str]:
    if result.games and result.start == result.start_before:
        return [Tip(MORE_GAMES())] * (not result.cut_short)
    if result._smaller is None:
        return [say.TIES_RULED_OUT()] * result._ties_ruled_out
    start, gap = result._smaller
    if start == result.start_before:
        return [say.FAIR_ALREADY()]
    return [say.SMALLER(gap=numbers.points(gap), starts=" ".join(changes.starts(result.game, start)))]


def doubts(result: Balance) -> list[str]:
    """How far the fair start could move with other measurements, and how many more would narrow that."""
    return presenter_of(result.uncertainty).doubts(result) if result.uncertainty else []


def summary(result: Balance) -> Summary:
    title = advice(result)
    if result.game:
        title = say.OF_GAME(headline=labels.headline_of(result.game), advice=title)
    if result.allies:
        return Summary(title, [], (), result.assumptions)
    now, then = (
        {heading: _by_seat(result, tuple(map(numbers.percent, own)))} for heading, own in _chances(result).items()
    )
    columns = {
        "": result.seats,
        **({say.TEAM(): _by_seat(result, result.teams)} if result.teams else {}),
        say.START_NOW(): result.start_before,
        **now,
        say.HEAD_START(): result.start,
        **({say.FAIR_RANGE(): [range_text(*own) for own in result.start_interval]} if result.start_interval else {}),
        **then,
    }
    lines = [*effects(result), *_other_starts(result), *doubts(result), _method(result), *findings.refusal(result)]
    lines.append(_worded(result)(say.GAP_MEANS)())
    lines += [say.NOT_ALL_WON()] * (sum(result.share_after) < 0.9995 and not result.lose_after)
    if result.game:
        lines += findings.manner(result)
    return Summary(title, [tuple(columns), *zip(*columns.values(), strict=True)], lines, result.assumptions)


def range_text(low: int, high: int) -> str:
    return numbers.span(low, high) if low < high else str(low)


def _method(result: Balance) -> str:
    if result.method != "exact":
        return say.SIMULATED(result.games or 0, seed=result.seed)
    if result.complete_up_to is None and result.gap_after <= EQUAL:
        return _worded(result)(say.NO_GAP)()
    if result.complete_up_to is None:
        return say.SOME_SOLVED(result.tried or 1)
    if result.uncertainty:
        return presenter_of(result.uncertainty).exact_if(result)
    return say.ALL_SOLVED(last=result.complete_up_to)


def rows(result: Balance) -> list[dict[str, Any]]:
    found = []
    for seat, label in enumerate(result.seats):
        row: dict[str, Any] = {"seat": seat, "label": label}
        row |= {"team": _by_seat(result, result.teams)[seat]} if result.teams else {}
        for key in (*_COLUMNS, *("lose_before", "lose_after") * bool(result.lose_before)):
            value = getattr(result, key)
            value = _by_seat(result, value) if key.startswith(("share", "lose")) else value
            row[key] = value[seat] if isinstance(value, tuple) else value
        row |= {"unit": result.unit, "games": result.games, "seed": result.seed}
        if result.effect:
            effect = result.effect.to_dict()
            row |= {"effect_method": effect.pop("method")} | effect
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
    return charts.plotted(ax, partial(draw, result), advice(result), " ".join([*effects(result), note]), name)


def draw(result: Balance, ax: "Axes") -> "Axes":
    if result.allies:
        return charts.bars(ax, result.seats, {"": result.share_before}, say.SHARE_AXIS(), numbers.percent)
    measure = _worded(result)(say.SHARE_AXIS)()
    if len(result.curve) < _FEWEST_POINTS_OF_A_CURVE:
        return charts.bars(ax, _sides(result), _chances(result), measure, numbers.percent)
    seat = result.curve_seat
    by_side = dict(zip(_sides(result), zip(*result.curve.values(), strict=True), strict=True))
    axis = say.START_AXIS(seat=charts.short(result.seats[seat], 40))
    charts.lines(ax, list(result.curve), by_side, axis, measure)
    ax.axvline(result.start[seat], color=charts.GREY, linewidth=0.8, linestyle=":")
    if result.start_interval:
        low, high = result.start_interval[seat]
        charts.mark_range(ax, range(low, high + 1), say.FAIR_RANGE())
    return ax
