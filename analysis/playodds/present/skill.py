"""Luck against skill as a summary, as rows and as a plot."""

from functools import partial
from typing import TYPE_CHECKING, Any

from playodds.analyses.skill import Skill
from playodds.model import hooks
from playodds.model.scripts.referee import may_mix
from playodds.model.scripts.strategies import LearnedName
from playodds.model.sides import Sides
from playodds.present import changes, charts, distribution, findings, labels, numbers, words
from playodds.present.messages import skill as say
from playodds.present.messages.character import TOO_LITTLE_TIME
from playodds.present.messages.distribution import MEAN_SCORE_HEADING
from playodds.present.messages.odds import GOOD_FOR_BEST, TITLE
from playodds.present.summary import Summary
from playodds.present.wording import Wording
from playodds.results.odds import EQUAL

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _worded(result: Skill) -> Wording:
    return Wording.of(result.game, result.lose)


def _skill_and_luck(result: Skill) -> tuple[float, float]:
    """As they are worded: shares, or chances to lose."""
    if result.lose and result.expert:
        return result.lose[result.expert]["random"], result.lose["random"]["random"]
    return result.share, result.luck


def _even(result: Skill) -> float:
    return 1 / len(Sides.listed(result.game))


def figure_of(result: Any, value: float) -> str:
    """In a table or a plot, for any result with a `measure`."""
    return numbers.percent(value) if result.measure == "share" else numbers.amount(value, 2)


def amount_of(result: Any, value: float) -> str:
    """In a sentence."""
    return distribution.points(value) if result.measure == "score" else numbers.turns(value, 2)


def heading_of(result: Any, of_shares: str) -> str:
    return {"score": MEAN_SCORE_HEADING(), "turns": say.MEAN_TURNS()}.get(result.measure, of_shares)


def error_of(result: Any) -> list[str]:
    if result.error and result.measure != "share":
        return [say.ERROR_OF_MEANS(error=amount_of(result, result.error))]
    return [say.ERROR(error=numbers.points(result.error))] * bool(result.error)


def verdict(result: Skill) -> str:
    if result.expert is None:
        return say.ALL_LUCK()
    if result.method == "exact" and abs(result.share - result.luck) <= EQUAL:
        return say.ONLY_GUESSING() if may_mix(result.game) else say.CHOICES_IDLE()
    if result.measure != "share":
        amounts = say.AMOUNTS if result.game.players == 1 else say.AMOUNTS_AMONG_RANDOM
        return amounts(skill=amount_of(result, result.share), luck=amount_of(result, result.luck))
    if hooks.is_cooperative(result.game):
        sentence = say.TEAM if result.game.players == 1 else say.ONE_IN_A_TEAM
    else:
        sentence = _worded(result)(say.BEST_AMONG_RANDOM)
    often, luck = findings.how_often_each(*_skill_and_luck(result))
    return sentence(often=often, luck=luck)


def on_the_expert(result: Skill) -> list[str]:
    if result.expert is None or result.expert == "best":
        return []
    is_learned, name = isinstance(result.expert, LearnedName), words.of_strategy(result.game, result.expert)
    return [f"{GOOD_FOR_BEST() if is_learned else say.STYLE_FOR_BEST(name=name)} {say.MAY_MATTER_MORE()}"]


def on_the_child(result: Skill) -> list[str]:
    start, worded = result.head_start, _worded(result)
    if result.child not in result.curve:
        return []
    if result.measure != "share":
        return [
            say.AMOUNT_OF_CHILD(
                level=numbers.percent(result.child, 0), amount=amount_of(result, result.curve[result.child])
            )
        ]
    together, chance = hooks.is_cooperative(result.game), (result.lose_curve or result.curve)[result.child]
    sentence = say.TEAM_OF_CHILDREN if together else worded(say.CHILD if result.child else say.CHILD_AT_RANDOM)
    lines = [sentence(level=numbers.percent(result.child, 0), often=numbers.how_often(chance))]
    if start and start.start != start.start_before:
        then = (start.lose_after or start.share_after)[Sides.listed(result.game).of_seat[0]]
        sentence = Wording.of(result.game, start.lose_after)(say.HEAD_START)
        lines.append(sentence(starts=" ".join(changes.starts(result.game, start.start)), often=numbers.how_often(then)))
    elif start:
        is_ahead = result.curve[result.child] >= _even(result)
        none_found = TOO_LITTLE_TIME if result.cut_short or start.cut_short else say.NO_HEAD_START
        lines.append(worded(say.NEEDS_NO_HEAD_START)() if is_ahead else none_found())
    return lines


def summary(result: Skill) -> Summary:
    lines = [verdict(result), *on_the_expert(result), *on_the_child(result)]
    if result.duels and result.measure != "share":
        lines.append(say.SCORE_TABLE() if result.measure == "score" else say.TURNS_TABLE())
    elif result.duels:
        lines.append(say.TEAM_TABLE() if hooks.is_cooperative(result.game) else _worded(result)(say.TABLE)())
    lines += [*error_of(result), *findings.allied(result), *findings.refusal(result)]
    title = TITLE(headline=labels.headline_of(result.game), method=numbers.method_text(result))
    return Summary(title, table(result), lines, result.assumptions)


def table(result: Skill) -> list[list[str]]:
    if not result.duels:
        return []
    called = partial(words.of_strategy, result.game)
    if result.game.players == 1:
        alone = ([called(name), figure_of(result, row[name])] for name, row in result.duels.items() if row)
        return [[say.STRATEGY(), heading_of(result, say.CHANCE_TO_WIN())], *alone]
    others = list(dict.fromkeys(name for row in result.duels.values() for name in row))
    lines = (
        [called(one), *(figure_of(result, row[name]) if name in row else say.LEFT_OUT() for name in others)]
        for one, row in (result.lose or result.duels).items()
    )
    return [
        [
            (say.ONE_WITH if hooks.is_cooperative(result.game) else _worded(result)(say.ONE_AGAINST))(),
            *map(called, others),
        ],
        *lines,
    ]


def rows(result: Skill) -> list[dict[str, Any]]:
    """The duels, averaged over the seats, then the child's curve, for the first seat."""
    found = [(one, other, "all", share) for one, row in result.duels.items() for other, share in row.items()]
    together = hooks.is_cooperative(result.game)
    found += [
        (f"{p:g}", f"{p:g}" if together else result.expert or "", "first", share) for p, share in result.curve.items()
    ]
    whole = {"method": result.method, "assumptions": " ".join(result.assumptions)}
    keys = ("strategy", "others", "seats", result.measure)
    lines = [dict(zip(keys, row, strict=True)) for row in found or [("", "", "all", result.luck)]]
    losses = [*(chance for row in result.lose.values() for chance in row.values()), *result.lose_curve.values()]
    for line, chance in zip(lines, losses, strict=False):
        line["lose"] = chance
    return [line | whole for line in lines]


def plot(result: Skill, ax: "Axes | None") -> "Axes":
    """A learning child's curve, or without one, luck beside skill."""
    note, name = numbers.source_note(result), labels.headline_of(result.game)
    axis = say.CHANCE_TO_WIN() if hooks.is_cooperative(result.game) else _worded(result)(say.SHARE_AXIS)()
    axis, figure, is_share = heading_of(result, axis), partial(figure_of, result), result.measure == "share"
    if len(result.curve) > 2:
        first, *_, last = map(figure, (result.lose_curve or result.curve).values())
        title = _worded(result)(say.CURVE)(least=first, most=last) if is_share and first != last else verdict(result)
        return charts.plotted(ax, partial(_draw_curve, result, axis), title, note, name)
    with_skill, with_luck = _skill_and_luck(result)
    bars = {say.LUCK(): with_luck} | ({say.GOOD_CHOICES(): with_skill} if result.expert else {})
    draw = partial(
        charts.bars, labels=list(bars), series={"": list(bars.values())}, xlabel=axis, text=figure, percent=is_share
    )
    return charts.plotted(ax, draw, verdict(result), note, name)


def _draw_curve(result: Skill, axis: str, ax: "Axes") -> None:
    chances = list((result.lose_curve or result.curve).values())
    is_share = result.measure == "share"
    if is_share and not hooks.is_cooperative(result.game):
        ax.axhline(_even(result), color=charts.GREY, linewidth=0.8, linestyle=":", label=say.EVEN())
    charts.lines(
        ax, list(result.curve), {_worded(result)(say.THE_CHILD)(): chances}, say.LEVEL_AXIS(), axis, percent=is_share
    )
    ax.set_xticks(list(result.curve), [numbers.percent(level, 0) for level in result.curve])
    if is_share:
        ax.set_ylim(0, max(ax.get_ylim()[1], 1.1 * max(chances)))
