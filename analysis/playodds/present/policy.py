"""A choice in a script as words, a table and a plot."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, Any

from playodds.analyses.policy import Decision
from playodds.model import hooks
from playodds.model.aims import Aim
from playodds.model.sides import Sides
from playodds.present import findings, labels, numbers, views, words
from playodds.present.messages import policy as say
from playodds.present.messages.odds import GOOD_FOR_BEST
from playodds.present.summary import Summary
from playodds.present.wording import Wording
from playodds.support.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS, _MOST_IN_A_SENTENCE = 20, 4
_TRACE = 1e-7  # what the slips that a seat allows for can leave in a figure


def summary(decision: Decision) -> Summary:
    figures, order, lines = _figures(decision), _order(decision), _circumstances(decision)
    columns = {say.HOW_OFTEN(): _percents(decision._chances, 1)} if _is_a_mix(decision) else {}
    if decision.win:
        columns[say.CHANCE_TO_WIN()] = _percents(decision.win)
    if decision.lose and not _goes_by_losing(decision):
        columns[say.CHANCE_TO_LOSE()] = _percents(decision.lose)
        lines.append(say.BY_SHARE())
    if decision.aim == Aim.WIN:
        columns[_measure(decision)] = _percents(figures, 2 if decision.method == "exact" else 1)
        losses = [
            "" if option in decision.best or looks_better else numbers.in_points(abs(figures[order[0]] - figure))
            for option, figure, looks_better in zip(decision.options, figures, _look_better(decision), strict=True)
        ]
        columns |= {say.LOSS(): losses} if any(losses) or not _may_mix(decision) else {}
    else:
        columns[_measure(decision)] = [_amount(figure) for figure in figures]
    columns = {_name(decision) or say.OPTION(): _options(decision)} | columns
    table = [[own[index] for own in columns.values()] for index in order]
    return Summary(_finding(decision), [list(columns), *table], lines, decision.assumptions)


def _may_mix(decision: Decision) -> bool:
    """Elsewhere, the best options are as good as each other however often they are taken."""
    return decision.together or decision.view is not None


def _look_better(decision: Decision) -> list[bool]:
    """By option: whether its figure beats that of best play. With secrets it may, where no game comes."""
    gains = [Aim(decision.aim).sign * worth for worth in decision.worth]
    return [decision.view is not None and gain > gains[_order(decision)[0]] + _TRACE for gain in gains]


def _is_a_mix(decision: Decision) -> bool:
    return _may_mix(decision) and any(option != decision.best[0] for option in decision.best)


def _name(decision: Decision) -> str:
    return words.of_name(decision.game, decision.name)


def _options(decision: Decision) -> list[str]:
    return [words.of_option(decision.game, option) for option in decision.options]


def _percents(chances: Sequence[float], digits: int = 2) -> list[str]:
    return [numbers.percent(chance, digits) for chance in chances]


def _amount(worth: float) -> str:
    return numbers.amount(worth, 2) if math.isfinite(worth) else say.MAY_NOT_END()


def rows(decision: Decision) -> list[dict[str, Any]]:
    whole = {"method": decision.method, "assumptions": " ".join(decision.assumptions)}
    columns = {"share": decision.worth} if decision.aim == Aim.WIN else {"worth": decision.worth, "share": decision.win}
    return [
        {"seat": decision.seat, "choice": decision.name, "option": option}
        | {name: values[index] for name, values in (columns | {"lose": decision.lose}).items() if values}
        | {"best": option in decision.best}
        | ({"chance": decision._chances[index]} if _may_mix(decision) else {})
        | whole
        for index, option in enumerate(decision.options)
    ]


def plot(decision: Decision, ax: "Axes | None") -> "Axes":
    from playodds.present import charts

    order = _order(decision)[:_MOST_BARS]
    names, figures = _options(decision), decision._chances if _is_a_mix(decision) else _figures(decision)
    options, worth = [names[index] for index in order], [figures[index] for index in order]

    def draw(ax: "Axes") -> None:
        measure, is_share = _measure(decision), decision.aim == Aim.WIN
        if _is_a_mix(decision):  # whose options are all worth the same
            measure, is_share = say.HOW_OFTEN(), True
        text = numbers.percent if is_share else _amount
        charts.bars(ax, options, {measure: worth}, measure, text, percent=is_share)

    state = _state(decision)
    return charts.plotted(ax, draw, _finding(decision), state, label=state)


def _figures(decision: Decision) -> tuple[float, ...]:
    """By option, its `_measure`."""
    figures = decision.lose if decision.lose and _goes_by_losing(decision) else decision.worth
    return (
        figures
        if decision.view is None
        else tuple(round(own) if abs(own - round(own)) < _TRACE else own for own in figures)
    )


def _order(decision: Decision) -> list[int]:
    """The options' numbers, best first."""
    options, gains = decision.options, [Aim(decision.aim).sign * round(worth, 12) for worth in decision.worth]
    chances = [
        round(own, 9) * (option in decision.best) for option, own in zip(options, decision._chances, strict=True)
    ]
    return sorted(range(len(options)), key=lambda index: (-chances[index], -gains[index]))


def _goes_by_losing(decision: Decision) -> bool:
    """Whether all others share first place when one loses, so that the shares tell nothing more."""
    others = len(Sides.of(decision.game)) - 1
    pairs = zip(decision.lose or (), decision.worth, strict=False)
    return bool(decision.lose) and all(abs(lose + others * share - 1) < 1e-6 for lose, share in pairs)


def _measure(decision: Decision) -> str:
    if decision.aim != Aim.WIN:
        return say.TURNS_TO_COME() if decision.aim == Aim.SPEED else say.POINTS_TO_COME()
    if _goes_by_losing(decision):
        return say.CHANCE_TO_LOSE()
    return say.CHANCE_TO_WIN() if hooks.is_cooperative(decision.game) else Wording.of(decision.game)(say.SHARE)()


def _finding(decision: Decision) -> str:
    seat = labels.seat_labels(decision.game)[decision.seat]
    if _is_a_mix(decision):
        mixes = say.MEAN_MIX if decision.histories > 1 else say.BEST_MIXES
        return (mixes if decision.method == "exact" else say.SEEMS_TO_MIX)(seat=seat, mix=_mix_in_words(decision))
    if len(decision.best) == len(decision.options):
        return say.ALL_ALIKE(seat=seat)
    sentence = say.BEST_IS if decision.method == "exact" else say.SEEMS_BEST
    options = listed(dict.fromkeys(_quoted(decision, decision.best)), "or")
    return sentence(seat=seat, options=f"{_name(decision)} = {options}" if decision.name else options)


def _mix_in_words(decision: Decision) -> str:
    names, order = _quoted(decision, decision.options), _order(decision)[: len(decision.best)]
    by_name = defaultdict[str, float](float)  # a hand may hold a card twice
    for index in order:
        by_name[names[index]] += round(decision._chances[index], 9)
    parts = sorted(by_name.items(), key=lambda part: -part[1])
    if len(parts) > _MOST_IN_A_SENTENCE:
        parts[_MOST_IN_A_SENTENCE - 1 :] = [(say.THE_REST(), sum(own for _, own in parts[_MOST_IN_A_SENTENCE - 1 :]))]
    often = partial(numbers.one_time_in, is_estimate=decision.method != "exact")
    return listed(say.SO_OFTEN(option=name, often=often(chance)) for name, chance in parts)


def _state(decision: Decision) -> str:
    if decision.view is None:
        return words.of_state(decision.game, decision.state)
    return " ".join(views.sentences(decision.game, decision.view))


def _quoted(decision: Decision, options: Sequence[Any]) -> list[str]:
    texts = [(option, words.of_option(decision.game, option)) for option in options]
    return [text if isinstance(option, Real) else say.AN_OPTION(text=text) for option, text in texts]


def _circumstances(decision: Decision) -> list[str]:
    lines = [_state(decision)]
    if decision.history:
        lines.append(say.EARLIER(history=listed(_quoted(decision, decision.history))))
    if faces := [face for roll in decision.rolls for face in (roll if isinstance(roll, tuple) else [roll])]:
        lines.append(say.ROLLED(rolls=listed(_quoted(decision, faces))))
    if decision.chosen:
        lines.append(say.CHOSEN(chosen=listed(_quoted(decision, decision.chosen))))
    lines += _what_is_known(decision)
    if decision.method != "exact":
        lines += [GOOD_FOR_BEST(), say.ESTIMATES(), *findings.refusal(decision)]
    elif set(decision.strategies) == {"best"}:
        lines.append(say.ALL_PLAY_BEST())
    else:
        lines.append(say.OTHERS_PLAY(strategies=listed(decision.strategies)))
    if decision.equilibrium is not None:
        lines.append(say.ONE_OF_MANY() if decision.equilibrium else say.NO_EQUILIBRIUM())
    return lines


def _what_is_known(decision: Decision) -> list[str]:
    seat = labels.seat_labels(decision.game)[decision.seat]
    lines = {
        say.WHY_MIX(): _is_a_mix(decision) and decision.histories == 1 and set(decision.strategies) <= {"best", "good"},
        say.TOGETHER(): decision.together,
        say.ONLY_WHAT_IT_KNOWS(seat=seat): decision.view is not None,
        say.IGNORED(seat=seat, fields=listed(decision.ignored or [""])): decision.ignored,
        say.HISTORIES(decision.histories): decision.histories > 1,
        say.OFF_THE_PATH(): decision.reach == 0,
        say.LOOKS_BETTER(): decision.reach == 0 and any(_look_better(decision)),
    }
    return [line for line, holds in lines.items() if holds]
