"""A rule change as a summary, as rows and as a plot."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING, Any

from playodds.analyses.tune import Tuning
from playodds.analyses.tuning.objective import CERTAIN, TOO_LONG, Objective, RuleChange
from playodds.analyses.tuning.offer import rules_dropped
from playodds.present import changes, character, findings, labels, numbers
from playodds.present.compare import CHANCES
from playodds.present.messages import compare as column
from playodds.present.messages import tune as say
from playodds.present.messages.balance import SHARE_AXIS
from playodds.present.messages.changes import AS_IT_IS
from playodds.present.messages.character import BREACHES, MORE_GAMES, TOO_LITTLE_TIME
from playodds.present.messages.distribution import MEAN_SCORE_HEADING, POINTS
from playodds.present.messages.numbers import BROKEN_MINUTES, MEAN_TURNS
from playodds.present.summary import Summary, Tip
from playodds.present.wording import Wording
from playodds.results.plain import plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ROWS_SHOWN = 8
_VISIBLY = 0.001  # the least difference in a measure that is worth a sentence
PLOT_HEIGHT = 5.4  # inches, with a legend that names the changes
_TRADE_LOOKS: list[dict[str, Any]] = [
    {"color": "#E69F00", "marker": "D", "markeredgecolor": "black", "zorder": 3},
    {"color": "#CC79A7", "marker": "^", "markeredgecolor": "black", "markersize": 8, "zorder": 3},
]
_COLUMNS = ["value", "gap", "tie", "all_tie", "mean_turns", "minutes_p90", "always_ends", "certain", "method", "games"]
_COLUMNS += ["random_for_best", "ruled_out"]
_MOVES = {"gap": say.GAP_MOVES, "tie": say.TIE_MOVES, "all_tie": say.ALL_TIE_MOVES, "team_win": say.TEAM_WIN_MOVES}
_MOVES |= {"score": say.SCORE_MOVES}
_UNITS = {"score": POINTS, "mean_turns": MEAN_TURNS, "mean_minutes": BROKEN_MINUTES}
_HEADINGS = CHANCES | {
    "score": MEAN_SCORE_HEADING,
    "mean_turns": column.TURNS_AXIS,
    "mean_minutes": column.MINUTES_AXIS,
}


def _objective(result: Tuning) -> Objective:
    return Objective.of(result.before.game, result.goal, result.minutes, result.within)


def _chosen(result: Tuning) -> RuleChange | None:
    return next((own for own in result.candidates if plain(own.changes) == plain(result.changes)), None)


def headline(result: Tuning) -> str:
    """What to change. A goal that is missed comes first."""
    return " ".join([*_missed(result), what_to_do(result)])


def advice(result: Tuning) -> list[str]:
    """The headline with what was tried in vain, then what the change achieves, and what it does besides."""
    return [*in_vain(result), what_to_do(result), *effects(result)]


def in_vain(result: Tuning) -> list[str]:
    """If the goal is missed: that it is, and what was tried."""
    missed = _missed(result)
    return [*missed, *_tried(result)] if missed else []


def effects(result: Tuning) -> list[str]:
    """The goal's measure, ties and length, before and after."""
    if not result.changes or result.after is None:
        return []
    objective, game, effect = _objective(result), result.before.game, result.effect
    before, after = objective.value(result.before), objective.value(result.after)
    if objective.measure in ("mean_turns", "mean_minutes"):
        return [*character.effects(game, effect), *character.warning(effect, length=False)]
    was = numbers.in_points(before) if objective.measure == "gap" else _value_text(objective, before)
    return [
        Wording.of_odds(result.before)(_MOVES[objective.measure])(before=was, after=_value_text(objective, after)),
        *character.effects(game, effect, ties=objective.measure != "tie"),
        *character.warning(effect, ties=objective.ideal != 1, length=not objective.is_amount),
    ]


def _missed(result: Tuning) -> list[str]:
    objective, chosen = _objective(result), _chosen(result)
    if result.goal_met or chosen is None:
        return []
    if result.cut_short:
        return [TOO_LITTLE_TIME()]
    if objective.reach is not None and objective.cost(chosen) <= objective.reach:
        return [say.NOT_CONFIRMED()]
    if objective.reach is not None and objective.measure == "gap":
        return [say.GAP_MISSED(goal=numbers.points(objective.reach))]
    if objective.reach is not None and objective.measure == "team_win":
        least, most = (numbers.percent(objective.ideal + sign * objective.reach) for sign in (-1, 1))
        return [say.TEAM_WIN_MISSED(least=least, most=most)]
    if objective.reach is not None and objective.is_amount:
        least, most = (_value_text(objective, objective.ideal + sign * objective.reach) for sign in (-1, 1))
        return [say.AMOUNT_MISSED(least=least, most=most)]
    return [say.MISSED()]


def what_to_do(result: Tuning) -> str:
    if result.changes is None:
        return _why_none(result)
    if not result.changes:
        objective, as_it_is = _objective(result), result.candidates[0]
        return say.KEEP() if result.goal_met and objective.is_good_enough(as_it_is) else say.KEEP_BEST()
    text = " ".join(changes.instructions(result.before.game, result.changes))
    as_it_is = result.candidates[0]
    if not as_it_is.always_ends or as_it_is.ruled_out == TOO_LONG:
        return (say.TO_FIT if as_it_is.always_ends else say.TO_END)(advice=text)
    return text if result.goal_met else say.HELPS(advice=text)


def _tried(result: Tuning) -> list[str]:
    tried: dict[str, dict[str, Any]] = {}
    for key, value in (change for own in result.candidates for change in own.changes.items()):
        tried.setdefault(key, {})[repr(value)] = value
    parts = [changes.values_tried(result.before.game, key, [*values.values()]) for key, values in tried.items()]
    return [say.TRIED(values="; ".join(parts))] if parts else []


def other_way(result: Tuning) -> list[str]:
    """The one other change that an editor would want to hear of, if there is one."""
    objective, chosen, game = _objective(result), _chosen(result), result.before.game
    if chosen is None:
        return []
    others = [own for own in result.candidates if own.changes and own is not chosen and not own.ruled_out]
    near = [own for own in others if objective.cost(own) <= objective.cost(chosen) + objective.nearly_as_good]
    gentler = [own for own in near if rules_dropped(chosen.changes) and not rules_dropped(own.changes)]
    closer = [
        own
        for own in others
        if objective.beats(own, chosen) and objective.cost(own) < objective.cost(chosen) - _VISIBLY
    ]
    drastic = [
        own for own in result.candidates if own.ruled_out in BREACHES and objective.cost(own) <= (objective.reach or 0)
    ]
    if gentler:
        message, other = say.KEEPS_THE_RULES, min(gentler, key=lambda own: (len(own.changes), objective.cost(own)))
    elif closer and not result.goal_met:
        message, other = say.COMES_CLOSER, min(closer, key=lambda own: (len(own.changes), objective.cost(own)))
    elif drastic and not result.goal_met:
        return [
            say.WOULD_MEET(advice=" ".join(changes.instructions(game, drastic[0].changes)), how=_objection(drastic[0]))
        ]
    else:
        return []
    gives = say.GIVES.get(objective.measure, say.GIVES_LENGTH)(
        value=_value_text(objective, other.value),
        duration=numbers.turns_and_time(other.mean_turns, other.mean_minutes, 1),
    )
    return [numbers.marked(message(advice=" ".join([*changes.instructions(game, other.changes), gives])), other)]


def _value_text(objective: Objective, value: float) -> str:
    if objective.is_amount:
        return _UNITS[objective.measure](number=numbers.amount(value, 1))
    return numbers.points(value) if objective.measure == "gap" else numbers.percent(value)


def _why_none(result: Tuning) -> str:
    if result.before.allies:
        return " ".join(findings.allies(result.before))
    if result.cut_short:
        return TOO_LITTLE_TIME()
    reasons = {own.ruled_out for own in result.candidates}
    if reasons & BREACHES.keys():
        limit = result.minutes and numbers.minutes_limit(result.minutes)
        return say.NOTHING_FITS_AND_KEEPS(limit=limit) if limit else say.NOTHING_KEEPS()
    if reasons == {CERTAIN}:
        return f"{findings.wins(result.before)} {say.ALWAYS_THE_SAME()}"
    timed = [own for own in result.candidates if own.ruled_out == TOO_LONG and own.minutes_p90 is not None]
    if not timed or result.minutes is None:
        return say.NOTHING_ENDS()
    quickest = min(timed, key=lambda own: own.minutes_p90 or 0)
    needed = numbers.minutes_within(quickest.minutes_p90 or 0)
    return say.NOTHING_FITS(
        limit=numbers.minutes_limit(result.minutes),
        changes=changes.in_short(result.before.game, quickest.changes),
        needed=needed,
    )


def method(result: Tuning) -> list[str]:
    """How the change was found."""
    tried = say.ALL_SOLVED if result.method == "exact" else say.ALL_PLAYED
    tried = tried if result.exhaustive or result.cut_short else say.SEARCHED
    lines = [tried(len(result.candidates))] + [say.SIMULATED()] * (result.method != "exact")
    lines += [Tip(MORE_GAMES())] * (result.changes == {} and result.before.method != "exact" and not result.cut_short)
    failed = "; ".join(changes.in_short(result.before.game, own) for own in result.failed)
    lines += [say.FAILED(changes=failed)] * bool(failed)
    lines += [say.TOO_LARGE(len(result.too_large))] * bool(result.too_large) + findings.refusal(result.before)
    return [*lines, say.CONFIRMED(result.after.games)] if result.after and result.after.games else lines


def summary(result: Tuning) -> Summary:
    odds = result.after or result.before
    if odds.allies:
        return Summary(headline(result), [], [findings.wins(odds), *findings.choices(odds)], odds.assumptions)
    length = findings.length(odds)
    if result.changes and result.after and length:
        length[0] = say.AFTER_THE_CHANGE(length=length[0])
    lines = [*length, *other_way(result), *findings.choices(odds), *method(result)]
    lines += [say.BEST_SHOWN()] * (len(result.candidates) > ROWS_SHOWN)
    return Summary(" ".join(advice(result)), table(result), lines, odds.assumptions)


def table(result: Tuning) -> list[list[str]]:
    """The game as it is, the advised change, then the others by how close they come."""
    objective, chosen, (as_it_is, *others) = _objective(result), _chosen(result), result.candidates
    others.sort(
        key=lambda own: (
            own is not chosen,
            bool(own.ruled_out),
            0 if objective.is_good_enough(own) else objective.cost(own),
        )
    )
    timed = result.minutes is not None
    shown = [as_it_is, *others][:ROWS_SHOWN]
    ties = objective.measure in ("gap", "all_tie") and any(own.tie for own in shown)
    has_value = objective.measure != "mean_turns"  # which every table has
    is_gap = objective.measure == "gap"
    heading = say.GAP_IN_POINTS if is_gap else _HEADINGS[objective.measure]
    cell = numbers.amount if objective.is_amount or is_gap else numbers.percent
    header = [say.RULES(), *[heading()] * has_value, *[CHANCES["tie"]()] * ties, column.TURNS()]
    header += [*[say.MINUTES_P90()] * timed, column.METHOD(), ""]
    lines: list[list[str]] = [
        [
            changes.in_short(result.before.game, own.changes),
            *[cell(own.value * (100 if is_gap else 1), 2)] * has_value,
            *[numbers.percent(own.tie)] * ties,
            numbers.amount(own.mean_turns, 1),
            *[numbers.bound(own.minutes_p90)] * timed,
            numbers.method_word(own),
            say.ADVISED() if own is chosen else _objection(own),
        ]
        for own in shown
    ]
    return [header, *lines]


def _objection(candidate: RuleChange) -> str:
    return (say.OBJECTIONS | BREACHES)[candidate.ruled_out]() if candidate.ruled_out else ""


def rows(result: Tuning) -> list[dict[str, Any]]:
    """A row for each candidate, with a column for each key that any of them changes."""
    game, chosen, objective = result.before.game, _chosen(result), _objective(result)
    keys = dict.fromkeys(key for own in result.candidates for key in own.changes)
    assumptions, found = " ".join(result.before.assumptions), []
    for own in result.candidates:
        row: dict[str, Any] = {objective.measure: own.value} | {key: getattr(own, key) for key in _COLUMNS}
        row |= {"advised": own is chosen, "assumptions": assumptions}
        row["value_low"], row["value_high"] = own.interval
        row["changes_text"] = changes.in_short(game, own.changes)
        values = {key: labels.cell(plain(own.changes.get(key, getattr(game, key, None)))) for key in keys}
        found.append({f"setup_{key}" if key in row else key: value for key, value in values.items()} | row)
    return found


def draw(result: Tuning, ax: "Axes") -> "Axes":
    """Each change as a point: how long the game takes against how well it meets the goal."""
    from playodds.present import charts

    if result.before.allies:
        seats = labels.seat_labels(result.before.game)
        return charts.bars(ax, seats, {"": result.before.share}, SHARE_AXIS(), numbers.percent)
    objective, chosen = _objective(result), _chosen(result)
    colour, ending = charts.next_colour(ax), [own for own in result.candidates if own.always_ends]
    trades = [own for own in _best_trades(objective, ending) if own is not chosen and own.changes][: len(_TRADE_LOOKS)]
    unchanged = [own for own in ending if not own.changes and own is not chosen]
    rest = [own for own in ending if own.changes and all(own is not named for named in (chosen, *trades))]

    def name_of(own: RuleChange) -> str:
        text = changes.in_short(result.before.game, own.changes)
        if own is chosen or own.ruled_out:
            text = say.ADVISED_CHANGE(changes=text) if own is chosen else f"{text} ({_objection(own)})"
        return "\n".join(charts.wrapped(text, 52, 2))

    star = {"color": charts.COLOURS[4], "marker": "*", "markersize": 14, "zorder": 4}
    groups: list[tuple[str, list[RuleChange], dict[str, Any]]] = [
        *((name_of(own), [own], star) for own in [chosen] if own),
        *((name_of(own), [own], look) for own, look in zip(trades, _TRADE_LOOKS, strict=False)),
        (AS_IT_IS(), unchanged, {"color": charts.COLOURS[2], "marker": "s"}),
        (say.OTHERS(), [own for own in rest if not own.ruled_out], {"color": colour, "marker": "o", "alpha": 0.5}),
    ]
    for reason, marker in zip(dict.fromkeys(filter(None, map(_objection, rest))), cycle("x+12")):
        alike = [own for own in rest if _objection(own) == reason]
        name = name_of(alike[0]) if len(alike) == 1 else say.RULED_OUT(reason=reason)
        groups.append((name, alike, {"color": charts.GREY, "marker": marker}))
    for name, points, style in groups:
        if points:
            xs, ys = zip(*((own.mean_turns, own.value) for own in points), strict=True)
            ax.plot(xs, ys, linestyle="none", label=name, clip_on=False, **style)
    if objective.within is not None:
        low, high = objective.ideal - objective.within, objective.ideal + objective.within
        band = (low, high) if objective.is_amount else (max(0, low), min(1, high))
        ax.axhspan(*band, facecolor="#B5E3CF", edgecolor="#00704F", linestyle="--", zorder=0, label=say.GOOD_ENOUGH())
    ax.set(
        xlabel=column.TURNS_AXIS(),
        ylabel=column.GAP() if objective.measure == "gap" else _HEADINGS[objective.measure](),
    )
    ax.set_ylim(bottom=0 if objective.measure == "gap" else None)
    if not objective.is_amount:
        ax.yaxis.set_major_formatter(charts.percent_tick)
    return charts.legend(charts.tidy(ax, "y"))


def _best_trades(objective: Objective, candidates: Sequence[RuleChange]) -> list[RuleChange]:
    """Those that come closer to the goal than every quicker one. The closest comes first, even if ruled out."""
    front: list[RuleChange] = []
    for own in sorted((own for own in candidates if not own.ruled_out), key=lambda own: own.mean_turns):
        if not front or objective.cost(own) < objective.cost(front[-1]):
            front.append(own)
    closest = min(candidates, key=objective.cost, default=None)
    if closest and all(objective.cost(closest) < objective.cost(own) for own in front):
        front.append(closest)
    return front[::-1]


def note(result: Tuning) -> str:
    endless = not all(own.always_ends for own in result.candidates)
    is_mixed = len({own.method for own in result.candidates}) > 1
    source = say.SIMULATED() if is_mixed else numbers.source_note(result)
    return " ".join([*effects(result)[1:], source, *[say.ENDLESS_LEFT_OUT()] * endless])


def plot(result: Tuning, ax: "Axes | None") -> "Axes":
    from playodds.present import charts

    label, title = labels.headline_of(result.before.game), " ".join(_missed(result)) or what_to_do(result)
    return charts.plotted(ax, partial(draw, result), title, note(result), label, PLOT_HEIGHT)
