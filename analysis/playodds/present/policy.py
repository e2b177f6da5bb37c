"""A choice in a script as words, a table and a plot."""

import math
from typing import TYPE_CHECKING, Any

from playodds.analyses.policy import Decision
from playodds.model import hooks
from playodds.model.aims import Aim
from playodds.present import labels, numbers, words
from playodds.present.messages import policy as say
from playodds.present.summary import Summary
from playodds.present.wording import Wording
from playodds.support.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 20


def summary(decision: Decision) -> Summary:
    if decision.aim != Aim.WIN:
        return Summary(_finding(decision), _amounts(decision), _circumstances(decision), decision.assumptions)
    top = max(decision.worth)
    table = [
        (str(option), numbers.percent(worth, 2), "" if option in decision.best else numbers.in_points(top - worth))
        for option, worth in _ranked(decision)
    ]
    heading = (decision.name or say.OPTION(), _measure(decision), say.LOSS())
    return Summary(_finding(decision), [heading, *table], _circumstances(decision), decision.assumptions)


def _amounts(decision: Decision) -> list[list[str]]:
    """The table for an aim that counts points or turns."""
    wins = dict(zip(decision.options, decision.win or (), strict=False))
    lines = [
        [str(option), *([numbers.percent(wins[option], 2)] if wins else []), _amount(worth)]
        for option, worth in _ranked(decision)
    ]
    return [[decision.name or say.OPTION(), *[say.CHANCE_TO_WIN()] * bool(wins), _measure(decision)], *lines]


def _amount(worth: float) -> str:
    return numbers.amount(worth, 3) if math.isfinite(worth) else say.MAY_NOT_END()


def rows(decision: Decision) -> list[dict[str, Any]]:
    whole = {"method": decision.method, "assumptions": " ".join(decision.assumptions)}
    columns = {"share": decision.worth} if decision.aim == Aim.WIN else {"worth": decision.worth, "share": decision.win}
    return [
        {"seat": decision.seat, "choice": decision.name, "option": option}
        | {name: values[index] for name, values in columns.items() if values}
        | {"best": option in decision.best, **whole}
        for index, option in enumerate(decision.options)
    ]


def plot(decision: Decision, ax: "Axes | None") -> "Axes":
    from playodds.present import charts

    options, worth = zip(*_ranked(decision)[:_MOST_BARS], strict=True)

    def draw(ax: "Axes") -> None:
        measure, is_share = _measure(decision), decision.aim == Aim.WIN
        text = numbers.percent if is_share else _amount
        charts.bars(ax, list(map(str, options)), {measure: worth}, measure, text, percent=is_share)

    state = words.of_state(decision.game, decision.state)
    return charts.plotted(ax, draw, _finding(decision), state, label=state)


def _ranked(decision: Decision) -> list[tuple[Any, float]]:
    pairs = zip(decision.options, decision.worth, strict=True)
    return sorted(pairs, key=lambda pair: (pair[0] not in decision.best, -Aim(decision.aim).sign * round(pair[1], 12)))


def _measure(decision: Decision) -> str:
    if decision.aim != Aim.WIN:
        return say.TURNS_TO_COME() if decision.aim == Aim.SPEED else say.POINTS_TO_COME()
    return say.CHANCE_TO_WIN() if hooks.is_cooperative(decision.game) else Wording.of(decision.game)(say.SHARE)()


def _finding(decision: Decision) -> str:
    seat = labels.seat_labels(decision.game)[decision.seat]
    if len(decision.best) == len(decision.options):
        return say.ALL_ALIKE(seat=seat)
    options = listed(dict.fromkeys(map(_quoted, decision.best)), "or")
    return say.BEST_IS(seat=seat, options=f"{decision.name} = {options}" if decision.name else options)


def _quoted(option: Any) -> str:
    return f'"{option}"' if isinstance(option, str) else str(option)


def _circumstances(decision: Decision) -> list[str]:
    lines = [words.of_state(decision.game, decision.state)]
    if decision.rolls:
        lines.append(say.ROLLED(rolls=listed(map(_quoted, decision.rolls))))
    if decision.chosen:
        lines.append(say.CHOSEN(chosen=listed(map(_quoted, decision.chosen))))
    if set(decision.strategies) == {"best"}:
        lines.append(say.ALL_PLAY_BEST())
    else:
        lines.append(say.OTHERS_PLAY(strategies=listed(decision.strategies)))
    if decision.equilibrium is not None:
        lines.append(say.ONE_OF_MANY() if decision.equilibrium else say.NO_EQUILIBRIUM())
    return lines
