"""Luck against skill as a summary, as rows and as a plot."""

from functools import partial
from typing import TYPE_CHECKING, Any

from playodds.analyses.skill import Skill
from playodds.model import hooks
from playodds.present import changes, charts, findings, labels, numbers, words
from playodds.present.messages import skill as say
from playodds.present.messages.odds import TITLE
from playodds.present.summary import Summary
from playodds.results.odds import EQUAL

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def verdict(result: Skill) -> str:
    if result.expert is None:
        return say.ALL_LUCK()
    if result.method == "exact" and abs(result.share - result.luck) <= EQUAL:
        return say.CHOICES_IDLE()
    if hooks.is_cooperative(result.game):
        sentence = say.TEAM if result.game.players == 1 else say.ONE_IN_A_TEAM
    else:
        sentence = say.BEST_AMONG_RANDOM if result.expert == "best" else say.GOOD_AMONG_RANDOM
    return sentence(often=numbers.how_often(result.share), luck=numbers.how_often(result.luck))


def on_the_child(result: Skill) -> list[str]:
    start = result.head_start
    share = result.curve.get(result.child)
    if share is None:
        return []
    sentence = (
        say.TEAM_OF_CHILDREN
        if hooks.is_cooperative(result.game)
        else say.CHILD
        if result.child
        else say.CHILD_AT_RANDOM
    )
    lines = [sentence(level=numbers.percent(result.child, 0), often=numbers.how_often(share))]
    if start and start.start != start.start_before:
        starts = " ".join(changes.starts(result.game, start.start))
        lines.append(say.HEAD_START(starts=starts, often=numbers.how_often(start.share_after[0])))
    elif start:
        lines.append(say.NEEDS_NO_HEAD_START() if share >= 1 / result.game.players else say.NO_HEAD_START())
    return lines


def summary(result: Skill) -> Summary:
    lines = [verdict(result), *[say.STAND_IN()] * (result.expert not in (None, "best")), *on_the_child(result)]
    if result.duels:
        lines.append(say.TEAM_TABLE() if hooks.is_cooperative(result.game) else say.TABLE())
    if result.error:
        lines.append(say.ERROR(error=numbers.points(result.error)))
    lines += [*findings.allied(result), *findings.refusal(result)]
    title = TITLE(headline=labels.headline_of(result.game), method=numbers.method_text(result))
    return Summary(title, table(result), lines, result.assumptions)


def table(result: Skill) -> list[list[str]]:
    if not result.duels:
        return []
    called = partial(words.of_strategy, result.game)
    if result.game.players == 1:
        alone = ([called(name), numbers.percent(row[name])] for name, row in result.duels.items() if row)
        return [[say.STRATEGY(), say.CHANCE_TO_WIN()], *alone]
    others = list(dict.fromkeys(name for row in result.duels.values() for name in row))
    lines = (
        [called(one), *(numbers.percent(row[name]) if name in row else say.LEFT_OUT() for name in others)]
        for one, row in result.duels.items()
    )
    return [[(say.ONE_WITH if hooks.is_cooperative(result.game) else say.ONE_AGAINST)(), *map(called, others)], *lines]


def rows(result: Skill) -> list[dict[str, Any]]:
    """The duels, averaged over the seats, then the child's curve, for the first seat."""
    found = [(one, other, "all", share) for one, row in result.duels.items() for other, share in row.items()]
    together = hooks.is_cooperative(result.game)
    found += [(f"{p:g}", f"{p:g}" if together else "best", "first", share) for p, share in result.curve.items()]
    whole = {"method": result.method, "assumptions": " ".join(result.assumptions)}
    keys = ("strategy", "others", "seats", "share")
    return [dict(zip(keys, row, strict=True)) | whole for row in found or [("", "", "all", result.luck)]]


def plot(result: Skill, ax: "Axes | None") -> "Axes":
    """A learning child's curve, or without one, luck beside skill."""
    note, name = numbers.source_note(result), labels.headline_of(result.game)
    axis = say.CHANCE_TO_WIN() if hooks.is_cooperative(result.game) else say.SHARE_AXIS()
    if len(result.curve) > 2:
        first, *_, last = map(numbers.percent, result.curve.values())
        return charts.plotted(ax, partial(_draw_curve, result, axis), say.CURVE(least=first, most=last), note, name)
    bars = {say.LUCK(): result.luck} | ({say.GOOD_CHOICES(): result.share} if result.expert else {})
    draw = partial(charts.bars, labels=list(bars), series={"": list(bars.values())}, xlabel=axis, text=numbers.percent)
    return charts.plotted(ax, draw, verdict(result), note, name)


def _draw_curve(result: Skill, axis: str, ax: "Axes") -> None:
    if not hooks.is_cooperative(result.game):
        ax.axhline(1 / result.game.players, color=charts.GREY, linewidth=0.8, linestyle=":", label=say.EVEN())
    charts.lines(ax, list(result.curve), {say.THE_CHILD(): list(result.curve.values())}, say.LEVEL_AXIS(), axis)
    ax.set_xticks(list(result.curve), [numbers.percent(level, 0) for level in result.curve])
    ax.set_ylim(0, max(ax.get_ylim()[1], 1.1 * max(result.curve.values())))
