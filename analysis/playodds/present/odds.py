"""Odds as a summary, as rows and as a plot."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

from playodds.model import hooks
from playodds.model.game import is_script
from playodds.model.keys import name_of
from playodds.model.sides import Sides
from playodds.present import distribution, findings, labels, numbers
from playodds.present.messages import odds as say
from playodds.present.summary import Summary
from playodds.present.wording import Wording
from playodds.results import messages as label
from playodds.results.length import or_none
from playodds.results.odds import (
    EQUAL,
    Odds,
    always_ends,
    is_for_score,
    kept_scores,
    level_tie,
    mean_minutes,
    sole_wins,
    team_win,
)
from playodds.results.plain import plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BY_SIDE = ("win", "share", "lose")


def summary(odds: Odds, name_favourite: bool = True) -> Summary:
    """Without `name_favourite` it leaves out who is favoured, for odds that rest on few measurements."""
    # The table of a game for the score has its spread.
    verdict = " ".join(distribution.scores(odds, with_spread=False)) if is_for_score(odds) else findings.fairness(odds)
    lines = [verdict] * name_favourite
    if odds.set_win:
        lines.append(say.SET_DECIDES(often=numbers.how_often(odds.set_win)))
    lines += [] if is_for_score(odds) else distribution.scores(odds)
    lines += [*findings.stuck(odds), *findings.length(odds), *findings.events(odds), *findings.choices(odds)]
    lines += [say.ONE_LEFT_OUT()] * _has_unnamed_loser(odds) + table_notes(odds)
    lines += findings.refusal(odds)
    if odds.intervals:
        lines.append(say.INTERVALS())
        lines += [say.TOO_FEW_GAMES()] * (odds.intervals["length"]["mean"][1] == math.inf)
    title = say.TITLE(headline=labels.headline_of(odds.game), method=numbers.method_text(odds))
    return Summary(title, distribution.table(odds) if is_for_score(odds) else table(odds), lines, odds.assumptions)


def table(odds: Odds) -> list[list[str]]:
    """The ways to end. Its first column of numbers sums to 100%, apart from a row that begins "of which"."""
    if hooks.is_cooperative(odds.game):
        won = _cell(odds, "win", 0) if len(odds.win) == 1 else _cell(odds, "tie")
        lines = [[say.TEAM_WINS(), won], [say.TEAM_LOSES(), _cell(odds, "no_winner")]]
    elif odds.allies or odds.gap_by == "lose":
        lines = [[name, _text(chance, bounds_of(odds, chance))] for name, chance in _ways(odds).items()]
        for side, line in enumerate(lines[: len(odds.lose)] if _loses_in_other_ways(odds) else ()):
            line.append(_cell(odds, "lose", side))
    else:
        seats = enumerate(_win_labels(odds))
        lines = [[name, _cell(odds, "win", seat), _cell(odds, "share", seat)] for seat, name in seats]
        lines += [[label.TIE(), _cell(odds, "tie")]] * bool(odds.tie)
        lines += [[f"  {say.OF_WHICH_ALL_TIE()}", _cell(odds, "all_tie")]] * bool(odds.all_tie and len(odds.sides) > 2)
        lines += [[label.NO_WINNER(), _cell(odds, "no_winner")]] * bool(odds.no_winner)
    unended = {"unfinished": say.NEVER_ENDS, "timed_out": say.STOPPED}
    if odds.endless and odds.endless == odds.timed_out:
        unended = {"endless": say.NEVER_ENDS}
    lines += [[name(), _cell(odds, key)] for key, name in unended.items() if getattr(odds, key)]
    header = ["", say.CHANCE(), *[say.SHARE()] * _has_shares(odds), *[say.LOSES_IN_ALL()] * _loses_in_other_ways(odds)]
    return [[*line, ""][: len(header)] for line in (header, *lines)]


def table_notes(odds: Odds) -> list[str]:
    """What the table's last column means."""
    share_means = Wording.of_odds(odds)(say.SHARE_MEANS)
    return [share_means()] * _has_shares(odds) + [say.LOSES_MEANS()] * _loses_in_other_ways(odds)


def _has_unnamed_loser(odds: Odds) -> bool:
    """Whether a script ends every game with `finish` for all sides but one."""
    only_ties = _has_shares(odds) and not (any(odds.win) or odds.all_tie or odds.no_winner)
    return only_ties and is_script(odds.game) and math.isclose(sum(odds.lose), odds.tie)


def _win_labels(odds: Odds) -> list[str]:
    wins = say.SEAT_WINS_ALONE if odds.tie and not odds.allies else say.SEAT_WINS
    return [wins(seat=name) for name in labels.labels_in(odds)]


def _ways(odds: Odds) -> dict[str, float]:
    """By label, the chance of each way in which a game between sides ends."""
    names, sides = _win_labels(odds), Sides.listed(odds.game)
    ways = {
        label.ALLIES_WIN(seats=labels.seats_text(odds.game, seats))
        if seats in odds.allies
        else names[sides.of_seat[seats[0]]]: chance
        for seats, chance in sole_wins(odds).items()
    }
    if odds.gap_by == "lose":
        loses = say.IS_THE_LOSER if _loses_in_other_ways(odds) else label.LOSES
        losers = dict(zip((loses(seat=name) for name in labels.labels_in(odds)), _sole_losses(odds), strict=True))
        ways = losers | {name: chance for name, chance in ways.items() if chance and len(sides) > 2}
    tie = level_tie(odds) - sum(odds.allies.values())
    others = {label.TIE(): 0 if odds.allies and tie <= EQUAL else tie, label.NO_WINNER(): odds.no_winner}
    return ways | {name: chance for name, chance in others.items() if chance}


def _sole_losses(odds: Odds) -> tuple[float, ...]:
    """Of two sides, one loses whenever the other wins, however the script puts it."""
    return odds.win[::-1] if len(odds.win) == 2 else odds._named_loser


def _loses_in_other_ways(odds: Odds) -> bool:
    return odds.gap_by == "lose" and bool(sum(odds.lose) - sum(_sole_losses(odds)) > EQUAL)


def bounds_of(odds: Odds, chance: float) -> tuple[float, float] | None:
    if not odds.games:
        return None
    from playodds.engines.simulate.intervals import proportion  # scipy is slow to import

    return proportion(chance, odds.games)


def _has_shares(odds: Odds) -> bool:
    """Without ties a share is a win, and among allies or beside a loser it means little."""
    return bool(odds.tie) and odds.gap_by == "share" and not odds.allies and not hooks.is_cooperative(odds.game)


def _cell(odds: Odds, key: str, side: int | None = None) -> str:
    chance, bounds = getattr(odds, key), odds.intervals.get(key)
    if side is not None:
        chance, bounds = chance[side], bounds and bounds[side]
    return _text(chance, bounds)


def _text(chance: float, bounds: Any) -> str:
    text = numbers.percent(chance, 2)
    if isinstance(chance, Fraction):
        return f"{plain(chance)} = {text}"
    return f"{text} [{numbers.span(*(numbers.number(100 * bound, 2) for bound in bounds))}]" if bounds else text


def endings(odds: Odds) -> dict[str, float]:
    """The chance of each way to end, by its label. They sum to 1."""
    if hooks.is_cooperative(odds.game):
        ways = {say.TEAM_WINS(): team_win(odds), say.TEAM_LOSES(): odds.no_winner}
    else:
        ways = _ways(odds)
    endless = odds.endless or 0
    others = {say.NEVER_ENDS(): odds.unfinished or endless, say.STOPPED(): (odds.timed_out or 0) - endless}
    return {name: float(chance) for name, chance in (ways | others).items() if chance or name in ways}


def draw(odds: Odds, ax: "Axes") -> "Axes":
    from playodds.present import charts

    ways = endings(odds)
    return charts.bars(ax, list(ways), {"": list(ways.values())}, say.CHANCE_OF_ENDING(), numbers.percent)


def plot(odds: Odds, ax: "Axes | None") -> "Axes":
    from playodds.present import charts

    if is_for_score(odds):
        return distribution.plot_scores(odds, ax)
    title, note = findings.wins(odds), numbers.source_note(odds)
    return charts.plotted(ax, partial(draw, odds), title, note, label=labels.headline_of(odds.game))


def rows(odds: Odds, changes: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
    """A row for each side. `changes` are the keys that set this setup apart from others, and get columns."""
    head = {"game": name_of(odds.game), "players": odds.players, "toys": hooks.toys_of(odds.game)}
    keys = {key: labels.cell(plain(value)) for key, value in (changes or {}).items()}
    whole, assumptions = _of_the_game(odds), " ".join(odds.assumptions)
    found = []
    for side, who in enumerate(_who(odds)):
        row = who | {key: getattr(odds, key)[side] for key in BY_SIDE} | _score(odds, side) | whole
        for key, (low, high) in _intervals(odds, side).items():
            row |= {f"{key}_low": low, f"{key}_high": high}
        row["assumptions"] = assumptions
        if "lose" in keys and odds.gap_by == "share":  # the key had this column first
            del row["lose"]
        # A game's own key may share its name with a result.
        found.append(head | {f"setup_{key}" if key in row else key: value for key, value in keys.items()} | row)
    return found


def _who(odds: Odds) -> Iterator[dict[str, Any]]:
    """The columns that say whose row it is."""
    sides, names = Sides.listed(odds.game), hooks.names_of(odds.game)
    for side, seats in enumerate(sides.seats):
        row: dict[str, Any] = {"seat": side, **({"name": names[side]} if names[side] else {})}
        if odds.rotate:
            row = {"side": odds.sides[side]}
        elif sides.names:
            row = {"team": sides.names[side]}
        row["method"] = odds.method
        if odds.strategies:
            own = [odds.strategies[seat] for seat in seats]
            row["strategy"] = own[0] if len(set(own)) == 1 else labels.cell(own)
        yield row


def _score(odds: Odds, side: int) -> dict[str, Any]:
    if not (scores := kept_scores(odds)):
        return {}
    own = scores[side]
    return {"score": own.mean(), "score_std": or_none(own.std), "score_median": or_none(own.median)}


def _of_the_game(odds: Odds) -> dict[str, Any]:
    length = odds.length
    optional = {key: getattr(odds, key) for key in ("set_win", "games", "seed", "timed_out")}
    optional |= {"team_win": team_win(odds) if hooks.is_cooperative(odds.game) else None}
    optional |= {"gap_by": odds.gap_by if odds.gap_by == "lose" else None}
    if not always_ends(odds) and (ending := or_none(length.if_it_ends)):
        optional["mean_if_it_ends"] = ending.mean()
    return {
        **{key: getattr(odds, key) for key in ("tie", "all_tie", "no_winner", "unfinished", "gap")},
        "mean": length.mean(),
        "std": or_none(length.std),
        "median": or_none(length.median),
        "p90": or_none(lambda: length.ppf(0.9)),
        "p99": or_none(lambda: length.ppf(0.99)),
        "minutes": mean_minutes(odds),
        **{key: value for key, value in optional.items() if value is not None},
        **{f"event_{name}": mean for name, mean in odds.events.items()},
    }


def _intervals(odds: Odds, side: int) -> dict[str, tuple[float, float]]:
    found: dict[str, tuple[float, float]] = {}
    for key, bounds in odds.intervals.items():
        if key == "events":
            found |= {f"event_{name}": own for name, own in bounds.items()}
        elif key == "length":
            found["mean"] = bounds["mean"]
        elif key in ("score", "minutes"):
            found[key] = (bounds[side] if key == "score" else bounds)["mean"]
        else:
            found[key] = bounds[side] if key in BY_SIDE else bounds
    return found
