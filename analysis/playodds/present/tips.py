"""Rules of thumb, and what they are worth, as a summary, as rows and as a plot."""

from functools import partial
from typing import TYPE_CHECKING, Any

from playodds.analyses.tips import Tips
from playodds.model import hooks
from playodds.model.scripts.referee import may_mix
from playodds.present import charts, findings, labels, numbers, rules, skill, words
from playodds.present.messages import skill as shared
from playodds.present.messages import tips as say
from playodds.present.messages.odds import TITLE
from playodds.present.summary import Summary
from playodds.results.odds import EQUAL

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def sentences(result: Tips) -> list[str]:
    game: Any = result.game
    if isinstance(result._rules, str):
        return list(game.tips_of(result._rules))
    return [rules.sentence(game, rule) for rule in result._rules.rules]


def how_to_follow(result: Tips) -> list[str]:
    leaves_choices = isinstance(result._rules, str) or not result._rules.is_complete
    return [say.IN_ORDER()] * (len(result.rules) > 1) + [say.ELSE_AT_RANDOM()] * (leaves_choices and bool(result.rules))


def verdict(result: Tips) -> str:
    """What the tips are worth, or why there are none."""
    if not (shares := _shares(result)):
        return say.NO_CHOICES()
    if not result.rules:
        if result.cut_short:
            return say.NO_TIME()
        if result.opponent == "random" or abs(shares[str(result.opponent)] - shares["random"]) > result.error + EQUAL:
            return say.NO_SIMPLE_RULE()
        if result.method != "exact":
            return say.NONE_SEEN()
        return (
            say.RANDOM_IS_SAFE()
            if may_mix(result.game) and not hooks.is_cooperative(result.game)
            else say.NO_DIFFERENCE()
        )
    figures = shares["tips"], shares["random"], shares[str(result.opponent)]
    if result.measure == "share":
        sentence = say.TOGETHER if hooks.is_cooperative(result.game) else say.AGAINST
        tips, random, expert = findings.how_often_each(*figures)
    else:
        sentence = say.AMOUNTS if hooks.is_cooperative(result.game) else say.AMOUNTS_AGAINST
        tips, random, expert = (skill.amount_of(result, figure) for figure in figures)
    return sentence(tips=tips, random=random, expert=expert, opponent=say.OPPONENTS[str(result.opponent)]())


def caveats(result: Tips) -> list[str]:
    return [say.LEARNED()] * (result.opponent == "good") + skill.error_of(result)


def _shares(result: Tips) -> dict[str, float]:
    """By strategy."""
    shares = {"tips": result.share, "random": result.random_share, str(result.opponent): result.opponent_share}
    return {name: share for name, share in shares.items() if share is not None and (name != "tips" or result.rules)}


def _called(result: Tips) -> list[str]:
    return [say.THE_TIPS() if name == "tips" else say.OPPONENTS[name]() for name in _shares(result)]


def _heading(result: Tips) -> str:
    if hooks.is_cooperative(result.game):
        return skill.heading_of(result, shared.CHANCE_TO_WIN())
    return skill.heading_of(result, say.SHARE_AGAINST(opponent=say.OPPONENTS[str(result.opponent)]()))


def table(result: Tips) -> list[list[str]]:
    lines = [
        [name, skill.figure_of(result, share)]
        for name, share in zip(_called(result), _shares(result).values(), strict=True)
    ]
    return [[shared.STRATEGY(), _heading(result)], *lines] if lines else []


def summary(result: Tips) -> Summary:
    title = TITLE(headline=labels.headline_of(result.game), method=numbers.method_text(result))
    numbered = [[f"{number}. {rule}"] for number, rule in enumerate(result.rules, 1)]
    lines = [*how_to_follow(result), verdict(result)]
    if figures := table(result)[1:]:
        lines.append(f"{words.capitalised(_heading(result))}: {'; '.join(map(' '.join, figures))}.")
    lines += [*caveats(result), *findings.refusal(result)]
    return Summary(title, numbered and [[say.TIPS()], *numbered], lines, result.assumptions)


def rows(result: Tips) -> list[dict[str, Any]]:
    whole = {"opponent": result.opponent, "error": result.error, "method": result.method}
    shares: dict[str, Any] = _shares(result)
    return [
        {"strategy": name, result.measure: share, "rules": " ".join(result.rules) * (name == "tips")}
        | whole
        | {"assumptions": " ".join(result.assumptions)}
        for name, share in (shares or {"": None}).items()
    ]


def plot(result: Tips, ax: "Axes | None") -> "Axes":
    if not result.opponent:
        return charts.plotted(ax, lambda ax: ax.set_axis_off(), verdict(result))
    draw = partial(
        charts.bars,
        labels=_called(result),
        series={"": list(_shares(result).values())},
        xlabel=_heading(result),
        text=partial(skill.figure_of, result),
        percent=result.measure == "share",
    )
    return charts.plotted(ax, draw, verdict(result), numbers.source_note(result), labels.headline_of(result.game))
