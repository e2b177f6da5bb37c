"""The fair head start, with whom it is for and what it rests on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from playodds.analyses.balance import Balance
from playodds.games.heli.chapters import messages as say
from playodds.games.heli.chapters.study import CHILD_MISSES, Study, hit_rates
from playodds.games.heli.present import start_range
from playodds.present import balance, character, numbers
from playodds.present.messages.balance import FAIR_RANGE
from playodds.present.messages.recommend import MEAN_MINUTES
from playodds.present.messages.report import CHART
from playodds.present.report.common import result_figure, result_table, stem
from playodds.present.report.page import Block, Figure, Heading, Section, Table
from playodds.support.errors import listed


def in_short(found: Study) -> str:
    """For a parent: where to start, and with flights how sure that is."""
    result = found.advised
    if not any(result.start):
        advice = say.NO_HEAD_START_HELPS()
    elif found.children and result.start[0]:
        advice = say.CHILD_STARTS(result.game.last_start, place=result.start[0])
    else:
        advice = say.PILOTS_START(result.game.last_start, starts=starts_text(result))
    doubts = [start_range.fair_range(result), start_range.more_flights(result)] if result.uncertainty else []
    return " ".join([numbers.marked(advice, result), *doubts])


def starts_text(result: Balance) -> str:
    seats = zip(start_range.names(result), result.start, strict=True)
    return listed(say.PILOT_ON_PLACE(seat=seat, place=place) for seat, place in seats if place)


def table(found: Study) -> Table:
    """The advice beside the track's length and the hit rates."""
    if not found.children:
        return _of_pilots(found.head_start)
    game = found.advised.game
    rows: list[Sequence[object]] = [
        (say.CHILD_HITS(), say.WINS_WITHOUT(), say.STARTS_ON(), say.WINS_THEN(), MEAN_MINUTES())
    ]
    for own in found.children.values():
        place = own.start[0] if own.start[0] or not any(own.start) else starts_text(own)
        before, after = numbers.percent(own.share_before[0], 0), numbers.percent(own.share_after[0], 0)
        rows.append(
            (
                hits_in_100(own.game)[0],
                before,
                numbers.marked(str(place), own),
                after,
                *character.cells(own.effect)[1:],
            )
        )
    data = [{"child_misses": misses} | row for misses, own in found.children.items() for row in balance.rows(own)]
    note = [say.PARENT_HITS(hits=hits_in_100(game)[1]), say.HIT_MEANS(), numbers.source_note(*found.children.values())]
    return Table(stem(game, "head-start-by-skill"), say.FOR_CHILDREN(game.last_start), rows, data, " ".join(note))


def _of_pilots(result: Balance) -> Table:
    game, ranges = result.game, [balance.range_text(*own) for own in result.start_interval or ()]
    columns = {
        "": start_range.names(result),
        say.HITS(): hits_in_100(game),
        (say.WINS_NOW if any(result.start_before) else say.WINS_WITHOUT)(): map(numbers.percent, result.share_before),
        say.STARTS_ON(): result.start,
        **({FAIR_RANGE(): ranges} if ranges else {}),
        say.WINS_THEN(): map(numbers.percent, result.share_after),
    }
    rows = [tuple(columns), *zip(*columns.values(), strict=True)]
    source = start_range.plot_note(result) if result.uncertainty else numbers.source_note(result)
    caption = (say.FOR_PILOTS if game.pilots else say.FOR_EQUALS)(game.last_start)
    return Table(
        stem(game, "head-start"),
        caption,
        rows,
        balance.rows(result),
        " ".join([*balance.effects(result), say.HIT_MEANS(), source]),
    )


def hits_in_100(game: Any) -> list[str]:
    return [numbers.number(100 * rate) for rate in hit_rates(game)]


def figure(found: Study) -> Figure:
    result = found.advised
    drawn = result_figure(result.plot, stem(result.game, _topic(found)))
    if not found.children or not result.start[0]:
        return drawn
    title = say.CHILD_CURVE(hits=hits_in_100(result.game)[0], place=result.start[0])
    return replace(drawn, title=title, alt=CHART(finding=title))


def section(found: Study) -> Section:
    result = found.advised
    blocks: list[Block] = [*balance.doubts(result)[1:], say.NOT_SMOOTH(), _curve(result, _topic(found))]
    if found.children:
        own, caption = found.head_start, say.FOR_CHILDREN(result.game.last_start)
        blocks.append(result_table(found.children[CHILD_MISSES], stem(result.game, _topic(found)), caption))
        blocks += [Heading(say.EQUAL_PILOTS()), _of_pilots(own), result_figure(own.plot, stem(own.game, "head-start"))]
        blocks.append(_curve(own, "head-start"))
    return Section(say.FAIR_HEAD_START(), blocks, balance.advice(result))


def _topic(found: Study) -> str:
    return "head-start-parent-and-child" if found.children else "head-start"


def _curve(result: Balance, topic: str) -> Table:
    about = {"method": result.method, "assumptions": " ".join(result.assumptions)}
    data = [
        {"head_start": place, "seat": seat, "win": win} | about
        for place, shares in result.curve.items()
        for seat, win in enumerate(shares)
    ]
    return Table(stem(result.game, f"{topic}-curve"), say.CURVE(), [], data)
