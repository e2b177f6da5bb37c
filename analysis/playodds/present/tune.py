"""A rule change as a summary, as rows and as a plot."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from playodds.analyses.sweeps import Setup
from playodds.analyses.tune import Tuning
from playodds.analyses.tuning.wish import Candidate, Wish
from playodds.model.game import Game
from playodds.present import findings, labels, numbers
from playodds.present.compare import CHANCES
from playodds.present.messages import compare as column
from playodds.present.messages import tune as say
from playodds.present.summary import Summary
from playodds.results.odds import Odds, always_ends
from playodds.results.plain import plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ROWS_SHOWN = 8
_LONGEST_NAME = 32  # letters, beside a point of the plot
_MOVES = {"gap": say.GAP_MOVES, "tie": say.TIE_MOVES, "all_tie": say.ALL_TIE_MOVES, "team_win": say.TEAM_WIN_MOVES}


def _wish(result: Tuning) -> Wish:
    return Wish.of(result.before.game, result.goal, result.minutes, result.within)


def _chosen(result: Tuning) -> Candidate | None:
    return next((own for own in result.candidates if plain(own.changes) == plain(result.changes)), None)


def changes_text(changes: Mapping[str, Any]) -> str:
    """Such as "steps = 5, toys = 8"."""
    parts = (column.KEY_IS(key=key, value=labels.value_text(plain(value))) for key, value in changes.items())
    return ", ".join(parts) or say.AS_IT_IS()


def advice(result: Tuning) -> list[str]:
    """What to change, then what that achieves."""
    if result.changes is None or result.after is None:
        return [_why_none(result)]
    if not result.changes:
        return [say.KEEP() if result.goal_met and result.within is not None else say.KEEP_BEST()]
    wish, chosen = _wish(result), _chosen(result)
    lines = [instructions(result.before.game, result.changes)]
    if not always_ends(result.before):
        lines.append(say.NOW_ENDS())
    before, after = (_measured(wish, odds) for odds in (result.before, result.after))
    lines.append(
        _MOVES[wish.measure](
            before=numbers.in_points(result.before.gap) if wish.measure == "gap" else before, after=after
        )
    )
    if result.goal_met:
        return lines
    if chosen and wish.is_met_by(chosen):
        return [*lines, say.NOT_CONFIRMED()]
    if wish.measure == "gap" and wish.within is not None:
        return [*lines, say.GAP_NOT_MET(goal=numbers.points(wish.within))]
    return [*lines, say.NOT_MET()]


def instructions(game: Game, changes: Mapping[str, Any]) -> str:
    """A sentence for each key that changes."""
    return " ".join(_instruction(game, key, plain(new)) for key, new in changes.items())


def _instruction(game: Game, key: str, new: Any) -> str:
    old, name = plain(getattr(game, key, None)), labels.key_label(game, key)
    if isinstance(old, bool) and isinstance(new, bool):
        return (say.SWITCH_ON if new else say.SWITCH_OFF)(key=name)
    if key in ("head_start", "start") and isinstance(new, list) and len(new) == game.players and any(new):
        return say.HEAD_START(starts=starts_text(game, new))
    if old in (None, []):
        return say.SET(key=name, new=labels.value_text(new))
    return say.CHANGE(key=name, old=labels.value_text(old), new=labels.value_text(new))


def starts_text(game: Game, start: Sequence[int]) -> str:
    """The seats that are ahead, or all of them if none is."""
    seats = zip(labels.seat_labels(game), start, strict=True)
    return numbers.all_of(say.SEAT_STARTS(seat=seat, start=at) for seat, at in seats if at or not any(start))


def _measured(wish: Wish, odds: Odds) -> str:
    value = wish.candidate(odds, Setup(odds.game, {})).value
    return numbers.points(value) if wish.measure == "gap" else numbers.percent(value)


def _why_none(result: Tuning) -> str:
    timed = [own for own in result.candidates if own.minutes_p90 is not None and not own.certain]
    if not timed or result.minutes is None:
        return say.NOTHING_ENDS()
    quickest = min(timed, key=lambda own: own.minutes_p90 or 0)
    needed = numbers.minutes_within(quickest.minutes_p90 or 0)
    return say.NOTHING_FITS(
        limit=numbers.minutes_limit(result.minutes), changes=changes_text(quickest.changes), needed=needed
    )


def method(result: Tuning) -> list[str]:
    """How the change was found."""
    tried = say.SEARCHED if not result.exhaustive else say.ALL_SOLVED if result.method == "exact" else say.ALL_PLAYED
    lines = [tried(len(result.candidates))] + [say.SIMULATED()] * (result.method != "exact")
    return [*lines, say.CONFIRMED(result.after.games)] if result.after and result.after.games else lines


def summary(result: Tuning) -> Summary:
    odds = result.after or result.before
    lines = [*findings.length(odds), *findings.choices(odds), *method(result)]
    lines += [say.BEST_SHOWN()] * (len(result.candidates) > ROWS_SHOWN)
    return Summary(" ".join(advice(result)), table(result), lines, odds.assumptions)


def table(result: Tuning) -> list[list[str]]:
    """The game as it is, the advised change, then the others by how close they come."""
    wish, chosen, (as_it_is, *others) = _wish(result), _chosen(result), result.candidates
    others.sort(
        key=lambda own: (own is not chosen, not wish.allows(own), 0 if wish.is_good_enough(own) else wish.cost(own))
    )
    timed = result.minutes is not None
    header = [say.RULES(), CHANCES[wish.measure](), column.TURNS(), *[say.MINUTES_P90()] * timed, column.METHOD(), ""]
    lines: list[list[str]] = [
        [
            changes_text(own.changes),
            numbers.percent(own.value, 2),
            numbers.amount(own.mean_turns, 1),
            *[_rounded_up(own.minutes_p90)] * timed,
            numbers.method_word(own),
            say.ADVISED() if own is chosen else _objection(wish, own),
        ]
        for own in [as_it_is, *others][:ROWS_SHOWN]
    ]
    return [header, *lines]


def _rounded_up(minutes: float | None) -> str:
    return numbers.amount(minutes and math.ceil(10 * minutes - 1e-9) / 10, 1)


def _objection(wish: Wish, candidate: Candidate) -> str:
    if not candidate.always_ends:
        return say.MAY_NOT_END()
    return say.CERTAIN() if candidate.certain else say.TOO_LONG() if wish.overtime(candidate) else ""


def rows(result: Tuning) -> list[dict[str, Any]]:
    """A row for each candidate, with a column for each key that any of them changes."""
    game, chosen, wish = result.before.game, _chosen(result), _wish(result)
    keys = dict.fromkeys(key for own in result.candidates for key in own.changes)
    assumptions, found = " ".join(result.before.assumptions), []
    for own in result.candidates:
        row: dict[str, Any] = (
            {wish.measure: own.value} | vars(own) | {"advised": own is chosen, "assumptions": assumptions}
        )
        row["value_low"], row["value_high"] = row.pop("interval")
        values = {key: labels.cell(plain(own.changes.get(key, getattr(game, key, None)))) for key in keys}
        del row["changes"]
        found.append({f"setup_{key}" if key in row else key: value for key, value in values.items()} | row)
    return found


def draw(result: Tuning, ax: "Axes") -> "Axes":
    """Each change as a point: how long the game takes against how well it meets the goal."""
    from playodds.present import charts

    wish, chosen = _wish(result), _chosen(result)
    colour, ending = charts.next_colour(ax), [own for own in result.candidates if own.always_ends]
    groups: list[tuple[str, list[Candidate], dict[str, Any]]] = [
        (say.OTHERS(), [own for own in ending if wish.allows(own) and own.changes], {"color": colour, "alpha": 0.5}),
        (say.RULED_OUT(), [own for own in ending if not wish.allows(own)], {"color": charts.GREY, "marker": "x"}),
        (say.AS_IT_IS(), [own for own in ending if not own.changes], {"color": charts.COLOURS[2], "marker": "s"}),
        (say.ADVISED(), [chosen] if chosen else [], {"color": charts.COLOURS[4], "marker": "*", "markersize": 14}),
    ]
    for name, points, style in groups:
        if points:
            xs, ys = zip(*((own.mean_turns, own.value) for own in points), strict=True)
            ax.plot(xs, ys, style.pop("marker", "o"), label=name, clip_on=False, **style)
    if wish.within is not None:
        band = max(0, wish.ideal - wish.within), min(1, wish.ideal + wish.within)
        ax.axhspan(*band, color="#E4E4E4", zorder=0, label=say.GOOD_ENOUGH())
    ax.set(xlabel=column.TURNS_AXIS(), ylabel=column.GAP() if wish.measure == "gap" else CHANCES[wish.measure]())
    ax.set_ylim(bottom=0 if wish.measure == "gap" else None)
    ax.yaxis.set_major_formatter(charts.percent_tick)
    _name_points(ax, [own for own in [chosen, *_best_trades(wish, ending)] if own and own.changes])
    return charts.legend(charts.tidy(ax, "y"))


def _best_trades(wish: Wish, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Those that come closer to the goal than every quicker one. The ones with the fewest changes come first."""
    front: list[Candidate] = []
    for own in sorted(filter(wish.allows, candidates), key=lambda own: own.mean_turns):
        if not front or wish.cost(own) < wish.cost(front[-1]):
            front.append(own)
    return sorted(front, key=lambda own: len(own.changes))


def _name_points(ax: "Axes", candidates: Sequence[Candidate]) -> None:
    """Write the changes beside as many of them as there is room for."""
    (left, right), (bottom, top), named = ax.get_xlim(), ax.get_ylim(), list[tuple[float, float]]()
    for own in candidates:
        x, y = (own.mean_turns - left) / (right - left), (own.value - bottom) / (top - bottom)
        text, is_clear = changes_text(own.changes), all(abs(x - a) > 0.45 or abs(y - b) > 0.12 for a, b in named)
        if is_clear and len(text) <= _LONGEST_NAME:
            named.append((x, y))
            offset = (-8 if x > 0.5 else 8, -16 if y > 0.5 else 16)
            place: dict[str, Any] = {
                "textcoords": "offset points",
                "ha": "right" if x > 0.5 else "left",
                "va": "center",
            }
            line = {"arrowstyle": "-", "color": "#777777", "linewidth": 0.6, "relpos": (float(x > 0.5), 0.5)}
            ax.annotate(
                text, (own.mean_turns, own.value), offset, size="small", arrowprops=line, parse_math=False, **place
            )


def note(result: Tuning) -> str:
    endless = not all(own.always_ends for own in result.candidates)
    return " ".join([numbers.source_note(result), *[say.ENDLESS_LEFT_OUT()] * endless])


def plot(result: Tuning, ax: "Axes | None") -> "Axes":
    from playodds.present import charts

    label = labels.headline_of(result.before.game)
    return charts.plotted(ax, partial(draw, result), advice(result)[0], note(result), label=label)
