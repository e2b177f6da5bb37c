"""The toddler game's seats: how far apart they are, and the smallest change that evens them."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from playodds.analyses.balance import balanced
from playodds.engines.effort import Effort
from playodds.games.hopp.chapters import messages as say
from playodds.games.hopp.chapters.toy_counts import Counts
from playodds.present import character, charts, labels, numbers
from playodds.present.messages import recommend as names
from playodds.present.report.common import stem
from playodds.present.report.page import Block, Figure, Note, Section, Table
from playodds.results.odds import Odds, always_ends
from playodds.results.result import presenter_of
from playodds.support.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def section(counts: Mapping[int, Counts], setups: Sequence[Odds], effort: Effort) -> Section:
    blocks: list[Block] = [*map(_figure, counts.values()), _head_starts(setups, effort), Note(names.ADVANTAGE_MEANS())]
    widest = max(count.gap for own in counts.values() for count in own.advised)
    return Section(say.DOES_THE_SEAT_MATTER(), blocks, say.WIDEST_GAP(gap=numbers.points(widest)))


def _figure(counts: Counts) -> Figure:
    players, owns = counts.game.players, counts.candidates.values()
    series = {seat: [own.share[n] for own in owns] for n, seat in enumerate(labels.seat_labels(counts.game))}
    title = say.WIDEST_GAP_FOR(players=players, gap=numbers.points(max(own.gap for own in counts.advised)))

    def draw(ax: "Axes") -> "Axes":
        charts.lines(ax, list(counts.candidates), series, names.TOYS(), say.SHARE_OF_FIRST_PLACES())
        ax.axhline(1 / players, color=charts.GREY, linewidth=0.8)
        return charts.mark_range(ax, counts.game.advised_toys(), names.IN_THE_RULEBOOK())

    name = stem(counts.game, f"seats-{players}-players")
    return Figure(name, title, say.SEATS_ALT(finding=title), counts.note, draw, 4)


def _head_starts(setups: Sequence[Odds], effort: Effort) -> Table:
    starts = {odds.players: balanced(odds.game, None, effort.aside()) for odds in setups if always_ends(odds)}
    header = (
        say.CHILDREN_HEADING(),
        say.STEPS_BY_SEAT(),
        say.ADVANTAGE_BEFORE(),
        say.ADVANTAGE_AFTER(),
        say.TIES_IN_PERCENT(),
        names.MEAN_MINUTES(),
    )
    rows = [
        (
            players,
            listed(own.start),
            numbers.in_points(own.gap_before),
            numbers.marked(numbers.in_points(own.gap_after), own),
            *character.cells(own.effect),
        )
        for players, own in starts.items()
    ]
    data = [{"players": players} | row for players, own in starts.items() for row in presenter_of(own).rows(own)]
    note = numbers.source_note(*starts.values())
    return Table(stem(setups[0].game, "head-starts"), say.FAIREST_STARTS(), [header, *rows], data, note)
