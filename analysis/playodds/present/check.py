"""A Check as words, a table and a plot."""

from typing import TYPE_CHECKING, Any

from playodds.analyses.check import Check, Comparison
from playodds.present import coverage, numbers
from playodds.present.messages import check as say
from playodds.present.summary import Summary
from playodds.support.messages import local_digits

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def verdict(check: Check) -> str:
    return (say.AGREES if check.passed else say.INCONCLUSIVE if check.inconclusive else say.DISAGREES)(game=check.game)


def summary(check: Check) -> Summary:
    table = [
        (own.event, _value(own, own.exact), _value(own, own.simulated), local_digits(f"{own.p_value:.2g}"))
        for own in _worth_showing(check)
    ]
    lengths = sum(own.kind == "length" for own in check.comparisons)
    findings = [
        say.PLAYED(check.games, seed=check.seed),
        say.WORST_LENGTH(lengths) if lengths else say.NO_LENGTHS(),
        say.FALSE_ALARMS(
            threshold=local_digits(f"{check.threshold:.1e}"),
            checks=numbers.number(1 / check.false_alarm_rate),
            comparisons=len(check.comparisons),
        ),
        say.NOT_THE_RULES(),
        *coverage.findings(check.coverage),
    ]
    if check.inconclusive:
        findings.insert(0, say.HIDDEN(check.max_turns, part=numbers.percent(check.hidden)))
    header = ("", say.EXACT(), say.SIMULATED(), say.P_VALUE())
    return Summary(verdict(check), [header, *table], findings, check.assumptions)


def rows(check: Check) -> list[dict[str, Any]]:
    whole = {"games": check.games, "seed": check.seed, "assumptions": " ".join(check.assumptions)}
    return [
        {key: getattr(own, key) for key in ("event", "exact", "simulated", "p_value")}
        | {"agrees": own.p_value >= check.threshold, **whole, "kind": own.kind, "inconclusive": check.inconclusive}
        for own in check.comparisons
    ]


def plot(check: Check, ax: "Axes | None") -> "Axes":
    from playodds.present import charts

    chances = [own for own in _worth_showing(check) if own.kind != "event"]
    series = {say.EXACT(): [own.exact for own in chances], say.SIMULATED(): [own.simulated for own in chances]}

    def draw(ax: "Axes") -> None:
        charts.bars(ax, [own.event for own in chances], series, say.CHANCE(), numbers.percent)

    return charts.plotted(ax, draw, verdict(check), say.PLAYED(check.games, seed=check.seed))


def _worth_showing(check: Check) -> list[Comparison]:
    """Whatever can happen, but of the many lengths only the worst."""
    lengths = [own for own in check.comparisons if own.kind == "length"]
    others = [own for own in check.comparisons if own.kind != "length" and (own.exact > 1e-12 or own.simulated)]
    return others + sorted(lengths, key=lambda own: own.p_value)[:1]


def _value(comparison: Comparison, value: float) -> str:
    return numbers.number(value, 4) if comparison.kind == "event" else numbers.percent(value, 3)
