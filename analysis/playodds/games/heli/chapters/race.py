"""The chapter on Heli Hopper: a parent's verdict, the card, an editor's page, and the details."""

from dataclasses import replace
from typing import Any

from playodds.engines.effort import Effort
from playodds.games.heli.chapters import head_start, readings, track_map, variants
from playodds.games.heli.chapters import messages as say
from playodds.games.heli.chapters.study import Study, study_of
from playodds.model import hooks
from playodds.present import findings, numbers
from playodds.present.report import common
from playodds.present.report.page import Block, Bullets, Chapter, Heading, Note, Section
from playodds.present.seating import who_begins
from playodds.present.summary import without_tips
from playodds.results.messages import ILLUSTRATION
from playodds.results.odds import Odds
from playodds.support.errors import listed


def chapter(odds: Odds, effort: Effort) -> Chapter:
    found = study_of(odds, effort)
    sections = [
        common.odds_section(odds, name_favourite=not found.sureness),
        *_sureness(found),
        head_start.section(found),
        readings.section(found),
        variants.players_section(found),
        variants.colours_section(found),
        variants.boards_section(found),
        *track_map.sections(odds.game, effort),
        common.feelings_section([odds], effort),
        common.check_section([odds], effort),
        common.assumptions_section(odds.game),
    ]
    advice = [_verdict(found), head_start.in_short(found), " ".join([_length(found), *_made_up(found)])]
    return Chapter(game=odds.game, advice=advice, sections=sections, card=_card(found), page=_page(found))


def _verdict(found: Study) -> str:
    odds = found.odds
    if child := found.races.get("parent-and-child"):
        verdict = say.SKILL_DECIDES if child.gap > odds.gap else say.CHILD_STILL_WINS
        hits = head_start.hits_in_100(child.game)
        return numbers.marked(verdict(child=hits[0], parent=hits[1], often=numbers.how_often(child.win[0])), child)
    wins = numbers.marked(findings.wins(odds), odds)
    return f"{found.sureness.verdict} {say.AS_FLOWN(wins=wins)}" if found.sureness else wins


def _length(found: Study) -> str:
    odds = found.odds
    return numbers.marked(say.LASTS(minutes=numbers.minutes(hooks.minutes(odds.game, odds.length.mean()) or 0)), odds)


def _made_up(found: Study) -> list[str]:
    parts = hooks.illustrations_of(found.odds.game)
    return ([ILLUSTRATION(parts=listed(parts))] if parts else []) + [say.CHILD_IS_MADE_UP()] * bool(found.children)


def _card(found: Study) -> list[Block]:
    game: Any = found.odds.game
    begins = who_begins(game) if game.pilots else say.YOUNGEST_BEGINS()
    blocks: list[Block] = [Bullets([begins, _length(found)]), Heading(say.FAIR_HEAD_START())]
    blocks += [] if found.children else [head_start.in_short(found)]
    return [*blocks, replace(head_start.table(found), name=""), *[Note(say.FLY_A_TEST())] * (not game.flights)]


def _page(found: Study) -> list[Block]:
    odds = found.odds
    opening = [say.AMONG_EQUALS(wins=numbers.marked(findings.wins(odds), odds))] if found.children else []
    return [
        " ".join([*opening, *without_tips(findings.length(odds))]),
        Heading(say.FAIR_HEAD_START()),
        *([] if found.children else [head_start.in_short(found)]),
        head_start.table(found),
        head_start.figure(found),
        variants.seats_figure(found),
        Heading(say.READINGS()),
        readings.finding(found),
    ]


def _sureness(found: Study) -> list[Section]:
    if not found.sureness:
        return []
    table = common.result_table(found.sureness, common.stem(found.odds.game, "flights"))
    return [Section(say.HOW_SURE(), [replace(table, note="")], found.sureness.verdict)]
