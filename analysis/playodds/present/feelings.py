"""Feelings as a summary, as rows and as a plot."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from playodds.analyses.feelings import UNLIKE_TEAMS, Feelings, has_unlike_teams
from playodds.model import hooks
from playodds.model.sides import columns_by_seat
from playodds.present import charts, findings, labels, numbers
from playodds.present.messages import feelings as say
from playodds.present.messages.odds import TITLE
from playodds.present.summary import Summary, Tip
from playodds.present.wording import Wording
from playodds.results.odds import EQUAL
from playodds.results.sight import whose_chances
from playodds.support.languages import use_language
from playodds.support.messages import ENGLISH

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CLEAR_FAVOURITE = 0.75
_MARGINS = {"toys": say.MARGIN_IN_TOYS, "places": say.MARGIN_IN_PLACES}


class Measure(NamedTuple):
    label: str
    value: float
    is_chance: bool
    bounds: tuple[float, float] | None
    """If it is simulated."""


def measures(felt: Feelings) -> Iterator[Measure]:
    for key, label in (
        ("no_toy", say.NO_TOY),
        ("comeback", say.COMEBACK),
        ("mean_margin", _margin_label(felt)),
        ("lead_changes", say.LEAD_CHANGES),
    ):
        if (value := getattr(felt, key)) is not None:
            yield Measure(label(), value, key in ("no_toy", "comeback"), felt.intervals.get(key))
    for seat, knocks in enumerate(felt.knock_offs or ()):
        bounds = felt.intervals["knock_offs"][seat] if felt.intervals else None
        yield Measure(say.KNOCK_OFFS(number=seat + 1), knocks, False, bounds)
    if felt.hopeless_turns and hooks.is_cooperative(felt.game):
        yield Measure(say.TEAM_HOPELESS(), sum(felt.hopeless_turns), False, None)
    else:
        for seat, turns in enumerate(felt.hopeless_turns or ()):
            yield Measure(say.HOPELESS(number=seat + 1), turns, False, None)
    if felt.open_turns is not None and felt.decided_turns is not None:
        yield Measure(say.OPEN_TURNS(), felt.open_turns, False, None)
        yield Measure(say.DECIDED_TURNS(), felt.decided_turns, False, None)


def _worded(felt: Feelings) -> Wording:
    return Wording.of(felt.game, felt.measure == "lose")


def _margin_label(felt: Feelings) -> Any:
    return _MARGINS.get(hooks.score_unit_of(felt.game) or "", say.MARGIN)


def decided(felt: Feelings) -> list[str]:
    """When the game is decided, if that is known."""
    if felt.open_turns is None or felt.decided_turns is None:
        return []
    total = felt.open_turns + felt.decided_turns
    favourite = _clear_favourite(felt)
    if round(felt.open_turns) == round(total):
        return [*favourite, say.OPEN_ALL_THE_SAME() if favourite else say.OPEN_TO_THE_END()]
    if not round(felt.open_turns):
        return [*favourite, say.DECIDED_AT_ONCE()]
    return [*favourite, say.STAYS_OPEN(open=numbers.number(felt.open_turns), turns=numbers.turns(total))]


def _clear_favourite(felt: Feelings) -> list[str]:
    first = felt.swings[0][0]
    if hooks.is_cooperative(felt.game):
        won = first.sum()
        return [say.LOPSIDED(often=numbers.how_often(won))] * bool(max(won, 1 - won) >= CLEAR_FAVOURITE)
    side = max(columns_by_seat(felt.game, felt.allies), key=lambda columns: first[columns].sum())
    if (chance := first[side].sum()) < CLEAR_FAVOURITE:
        return []
    if felt.measure == "lose":
        return [say.LIKELY_LOSER(seat=labels.sides_text(felt.game, side), often=numbers.how_often(chance))]
    return [say.FAVOURITE(len(side), seats=labels.sides_text(felt.game, side), often=numbers.how_often(chance))]


def summary(felt: Feelings) -> Summary:
    table = [(own.label, _text(own)) for own in measures(felt)]
    lines = [*decided(felt), *_on_hopes(felt), *_on_half_time(felt), *[say.INTERVALS()] * bool(felt.intervals)]
    lines += [*findings.allied(felt), *findings.manner(felt), *findings.refusal(felt)]
    title = TITLE(headline=labels.headline_of(felt.game), method=numbers.method_text(felt))
    return Summary(title, [("", say.HOW_OFTEN()), *table], lines, felt.assumptions)


def _text(measure: Measure) -> str:
    text = numbers.percent if measure.is_chance else partial(numbers.amount, digits=2)
    return text(measure.value) + (f" [{numbers.span(*map(text, measure.bounds))}]" if measure.bounds else "")


def _on_hopes(felt: Feelings) -> list[str]:
    if felt.open_turns is None:
        return [say.HOPES_TOO_LARGE()]
    lines = [say.TEAM_HOPES_MEAN() if hooks.is_cooperative(felt.game) else _worded(felt)(say.HOPES_MEAN)()]
    if not hooks.is_cooperative(felt.game) and felt.swings[0][0].sum() < 1 - EQUAL:
        lines.append(say.NOT_ALL_WON())
    lines += whose_chances(felt.game)
    lines += [Tip(say.MOVER_UNKNOWN())] * (not felt.hopeless_turns)
    if felt.are_estimates:
        return [*lines, say.HOPES_ESTIMATED()]
    return lines + [say.HOPES_EXACT()] * (felt.method != "exact")


def _on_half_time(felt: Feelings) -> list[str]:
    if felt.half_time is None:
        if hooks.is_cooperative(felt.game) or felt.allies or felt.measure == "lose":
            return []
        return [UNLIKE_TEAMS() if has_unlike_teams(felt.game) else Tip(say.NO_SCORES())]
    unit = hooks.score_unit_of(felt.game)
    if unit == "toys" and hooks.method(felt.game, "half_time"):
        return [say.HALF_TIME_TOYS(felt.half_time)]
    return [(say.HALF_TIME_PLACE if unit == "places" else say.HALF_TIME_SCORE)(half_time=felt.half_time)]


def rows(felt: Feelings) -> list[dict[str, Any]]:
    with use_language(ENGLISH):  # programs look a measure up by its label
        found = list(measures(felt))
    assumptions = " ".join(felt.assumptions)
    return [
        {"measure": label, "value": value}
        | (dict(zip(("low", "high"), bounds, strict=True)) if bounds else {})
        | {
            "method": "simulated" if bounds else "estimated" if felt.are_estimates else "exact",
            "assumptions": assumptions,
        }
        for label, value, _, bounds in found
    ]


def plot(felt: Feelings, ax: "Axes | None") -> "Axes":
    """How the chances swing in the sample games, or without those, the winner's margins."""
    name = labels.headline_of(felt.game)
    if felt.swings:
        note = say.ESTIMATED_SAMPLES_NOTE if felt.are_estimates else say.SAMPLES_NOTE
        title = " ".join([say.SWINGS(len(felt.swings)), *decided(felt)])
        return charts.plotted(
            ax, partial(_draw_swings, felt), title, " ".join([note(), *whose_chances(felt.game)]), name
        )
    if not felt.margin:
        draw = partial(charts.bars, labels=[say.LEAD_CHANGES()], series={"": [felt.lead_changes or 0]}, xlabel="")
        draw = partial(draw, text=partial(numbers.amount, digits=2), percent=False)
        return charts.plotted(ax, draw, say.LEAD_CHANGES(), numbers.source_note(felt), name)
    title = say.MARGINS(margin=numbers.amount(felt.mean_margin, 1))
    series = {"": list(felt.margin.values())}
    draw = partial(charts.lines, x=list(felt.margin), series=series, xlabel=_margin_label(felt)(), ylabel=say.CHANCE())
    return charts.plotted(ax, draw, title, numbers.source_note(felt), name)


def _draw_swings(felt: Feelings, ax: "Axes") -> None:
    together = hooks.is_cooperative(felt.game)
    longest, side = max(map(len, felt.swings)), columns_by_seat(felt.game, felt.allies)[0]
    series = {}
    for number, shares in enumerate(felt.swings, 1):
        chances = shares[:, side].sum(axis=1).tolist()
        series[say.SAMPLE_GAME(number=number)] = chances + [float("nan")] * (longest - len(chances))
    axis = (
        say.CHANCE_OF_TEAM() if together else _worded(felt)(say.CHANCE_OF_SEAT)(seat=labels.sides_text(felt.game, side))
    )
    before = len(ax.lines)
    charts.lines(ax, range(longest), series, say.TURN_AXIS(), axis).set_ylim(-0.03, 1.03)
    for line, shares in zip(ax.lines[before:], felt.swings, strict=True):
        line.set_markevery([len(shares) - 1])  # only where the game ends
