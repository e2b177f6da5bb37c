"""The older variant between two children in every pair of picking styles: skill, endings and length."""

from collections.abc import Mapping
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any

from playodds.engines.effort import Effort
from playodds.games.hopp.chapters import messages as say
from playodds.games.hopp.chapters import toy_counts
from playodds.games.hopp.styles import PICKS
from playodds.model import hooks
from playodds.present import charts, numbers
from playodds.present.messages import recommend as names
from playodds.present.report import common
from playodds.present.report.common import stem
from playodds.present.report.page import Block, Bullets, Figure, Section, Table, if_legal, if_solvable
from playodds.results.odds import Odds, always_ends

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# By the styles of seat 1 and seat 2.
Duels = Mapping[tuple[str, str], Odds]


def duels_of(game: Any, effort: Effort) -> Duels:
    """Two players, from the start of a game."""
    fresh = dict.fromkeys(("start", "hands", "names", "first"))
    games = {picks: if_legal(game, players=2, picks=picks, swaps="leader", **fresh) for picks in product(PICKS, PICKS)}
    found = {picks: if_solvable(effort, partial(effort.aside().odds, own)) for picks, own in games.items() if own}
    return {picks: odds for picks, odds in found.items() if odds and always_ends(odds)}


def skill(duels: Duels) -> dict[str, float]:
    """By the other child's style: a perfect player's share, averaged over both seats so that luck alone gives half."""
    beaten = [style for style in PICKS if style != "best" and {("best", style), (style, "best")} <= duels.keys()]
    return {style: (duels["best", style].share[0] + duels[style, "best"].share[1]) / 2 for style in beaten}


def skill_finding(duels: Duels) -> str:
    if not (shares := list(skill(duels).values())):
        return say.SKILL_UNKNOWN()
    return say.SKILL(chances=toy_counts.spread(shares))


def section(game: Any, duels: Duels) -> Section:
    blocks: list[Block] = [Bullets([meaning() for meaning in say.STYLE_MEANINGS.values()]), _table(game, duels)]
    if skill(duels):
        blocks.append(_skill_figure(game, duels))
    return Section(say.LUCK_AND_SKILL(), blocks, skill_finding(duels))


def _table(game: Any, duels: Duels) -> Table:
    def cell(picks: tuple[str, str]) -> str:
        return (
            numbers.marked(numbers.percent(duels[picks].share[0]), duels[picks]) if picks in duels else say.UNSOLVED()
        )

    header = (say.SEAT_1_AGAINST(), *(say.STYLES[style]() for style in PICKS))
    rows = [(say.STYLES[first](), *(cell((first, second)) for second in PICKS)) for first in PICKS]
    data = common.labelled_rows({" against ".join(picks): odds for picks, odds in duels.items()}, "picks")
    return Table(stem(game, "styles"), say.DUELS(), [header, *rows], data, numbers.source_note(*duels.values()))


def _skill_figure(game: Any, duels: Duels) -> Figure:
    shares, title = skill(duels), skill_finding(duels)

    def draw(ax: "Axes") -> "Axes":
        labels = [say.AGAINST[style]() for style in shares]
        charts.bars(ax, labels, {"": list(shares.values())}, say.PERFECT_SHARE(), numbers.percent)
        ax.axvline(0.5, color=charts.COLOURS[2], linestyle="--", linewidth=1.2, label=say.LUCK_ALONE())
        return charts.legend(ax)

    note = f"{numbers.source_note(*duels.values())} {say.BOTH_SEATS()}"
    return Figure(stem(game, "skill"), title, say.SKILL_ALT(finding=title), note, draw, 3.4)


def endings_figure(game: Any, duels: Duels) -> Figure:
    alike = _alike(duels)
    sets = [odds.set_win or 0 for odds in alike.values()]
    parts = {
        say.BY_A_SET(): sets,
        say.BY_MOST_TOYS(): [max(0.0, sum(odds.win) - (odds.set_win or 0)) for odds in alike.values()],
        names.MEASURES["tie"](): [odds.tie for odds in alike.values()],
    }
    title = say.ENDINGS(chances=toy_counts.spread(sets))
    draw = partial(charts.stacked, labels=list(alike), series=parts, xlabel=say.HOW_GAMES_END())
    note = numbers.source_note(*alike.values())
    return Figure(stem(game, "endings"), title, say.ENDINGS_ALT(finding=title), note, draw, 3.6)


def length_figure(game: Any, duels: Duels) -> Figure:
    alike = _alike(duels)
    minutes = [hooks.minutes(game, odds.length.mean()) or 0 for odds in alike.values()]
    title = say.LENGTHS(minutes=toy_counts.spread_of_minutes(minutes))

    def draw(ax: "Axes") -> "Axes":
        text = partial(numbers.amount, digits=1)
        return charts.bars(ax, list(alike), {"": minutes}, say.MINUTES_ON_AVERAGE(), text, percent=False)

    note = f"{numbers.source_note(*alike.values())} {toy_counts.pace(game)}"
    return Figure(stem(game, "length-by-style"), title, say.LENGTHS_ALT(finding=title), note, draw, 3.6)


def _alike(duels: Duels) -> dict[str, Odds]:
    """Where both children have the same style, by its label."""
    return {numbers.marked(say.BOTH[one](), odds): odds for (one, other), odds in duels.items() if one == other}
