"""The chapter on the older children's variant."""

from collections.abc import Mapping, Sequence
from typing import Any

from playodds.analyses.recommend import ToyCount
from playodds.analyses.tips import tips_of
from playodds.engines.effort import Effort
from playodds.games.hopp.advice import TOYS_IN_THE_BOX
from playodds.games.hopp.chapters import messages as say
from playodds.games.hopp.chapters import picker, picking, readings, toy_counts
from playodds.games.hopp.chapters.toy_counts import Counts
from playodds.present import numbers
from playodds.present import recommend as worded
from playodds.present.messages import recommend as names
from playodds.present.report import common
from playodds.present.report.common import stem
from playodds.present.report.page import Block, Chapter, Note, Section, Table, if_legal, if_solvable
from playodds.present.report.tips import tips_on_card, tips_section
from playodds.results.odds import Odds, minutes_of

READINGS: dict[str, dict[str, Any]] = {
    "pips-1-3": {"pip_die": (1, 1, 2, 2, 3, 3)},
    "pips-1-6": {"pip_die": (1, 2, 3, 4, 5, 6)},
    "numbers-to-4": {"number_die": (0, 1, 2, 3, 4, "arrow")},
    "numbers-to-3": {"number_die": (0, 1, 2, 2, 3, "arrow")},
    "arrow-compulsory": {"arrow": "compulsory"},
    "arrow-optional": {"arrow": "optional"},
    "swap-all": {"swappable": "all"},
    "swap-on-slide": {"swappable": "on_slide"},
    "collector": {"picks": "collector"},
    "blind": {"picks": "blind"},
    "blocker": {"picks": "blocker"},
}
# Whom to swap with is a question only among three or more.
SWAPS = {"swap-leader": {"swaps": "leader"}, "swap-random": {"swaps": "random"}}


def chapter(odds: Odds, effort: Effort) -> Chapter:
    game: Any = odds.game
    effort = effort.remembering()
    counts, duels = toy_counts.count_toys(game, effort), picking.duels_of(game, effort)
    other_rules = _other_rules(odds, effort)
    what_changes = readings.findings(other_rules, list(say.READINGS))
    page: list[Block] = [picking.endings_figure(game, duels), picking.length_figure(game, duels)] if duels else []
    sections = [picking.section(game, duels)] if duels else []
    tips = if_solvable(effort, lambda: tips_of(game, effort.aside()))
    sections += tips_section(tips)
    if counts:
        page += [_styles_table(game, counts), *_house_rule(counts)]
        sections.append(toy_counts.counts_section(game, counts))
    if other_rules:
        table = readings.table(stem(game, "readings"), "reading", other_rules[0], other_rules[1:])
        blocks: list[Block] = [
            say.OLDER_READINGS(),
            say.HOW_READINGS_ARE_TRIED(),
            *what_changes[1:],
            table,
            Note(names.ADVANTAGE_MEANS()),
        ]
        sections.append(Section(say.OTHER_READINGS(), blocks, " ".join(what_changes[:1])))
    sections += [
        common.odds_section(odds),
        common.feelings_section([odds], effort),
        common.check_section([odds], effort),
        common.assumptions_section(game),
    ]
    verdict = toy_counts.seat_verdict(odds)
    return Chapter(
        game,
        advice=[verdict, *_all_toys(odds, counts.get(game.players))],
        widgets=picker.picker(game, say.OLDER_CHILDREN(), counts),
        page=[*page, picking.skill_finding(duels), *readings.for_the_editor(odds, what_changes)],
        sections=sections,
        card=[*(_card(game, counts) if counts else [verdict]), *tips_on_card(tips)],
        card_game=if_legal(game, toys=TOYS_IN_THE_BOX) if counts else None,
        box=say.BOX(),
        short_title=say.HOPP_OLDER(),
    )


def _other_rules(odds: Odds, effort: Effort) -> list[readings.Readings]:
    game: Any = odds.game
    colours = {f"colours-{count}": {"colours": [1] * count, "toys": game.toys} for count in (4, 5)}
    found = [readings.read(odds, READINGS | colours | (SWAPS if game.players > 2 else {}), effort)]
    if game.players == 2 and (crowd := if_legal(game, players=3)):
        found.append(if_solvable(effort, lambda: readings.read(effort.aside().odds(crowd), SWAPS, effort)))
    return [own for own in found if own]


def _by_style(counts: Counts) -> list[ToyCount]:
    """All the toys, as set up and in every simple style."""
    styles = [counts.candidates[TOYS_IN_THE_BOX], *counts.advice.styles(TOYS_IN_THE_BOX).values()]
    return [own for own in styles if own.always_ends]


def _all_toys(odds: Odds, counts: Counts | None) -> list[str]:
    minutes = [own.mean_minutes or 0 for own in _by_style(counts)] if counts else []
    if not (counts and minutes):
        return []
    with_all = {"toys": TOYS_IN_THE_BOX, "minutes": toy_counts.spread_of_minutes(minutes)}
    if counts.game.toys != TOYS_IN_THE_BOX:
        return [say.OTHER_TOYS(counts.game.toys, as_set_up=numbers.minutes(minutes_of(odds) or 0), **with_all)]
    return [(say.ALL_TOYS if max(minutes) - min(minutes) >= 1 else say.ALL_TOYS_IN_ANY_STYLE)(**with_all)]


def _styles_table(game: Any, counts: Mapping[int, Counts]) -> Table:
    styles = {players: own.advice.styles(TOYS_IN_THE_BOX) for players, own in counts.items()}
    shown = list(dict.fromkeys(style for own in styles.values() for style in own))

    def cell(count: ToyCount | None) -> str:
        if count is None:
            return say.UNSOLVED()
        minutes = numbers.amount(count.mean_minutes)
        return numbers.marked(say.CELL(value=worded.measure_text(count, "winner", 0), minutes=minutes), count)

    header = [say.CHILDREN_HEADING(), *(say.ALL[style]() for style in shown)]
    rows = [[players, *(cell(own.get(style)) for style in shown)] for players, own in styles.items()]
    measures = ("toys", "tie", "all_tie", "gap", "mean_minutes", "minutes_p90", "method")
    data = [
        {"players": players, "picks": style} | {key: getattr(count, key) for key in measures}
        for players, own in styles.items()
        for style, count in own.items()
    ]
    note = numbers.source_note(*(count for own in styles.values() for count in own.values()))
    return Table(stem(game, "picking"), say.WINNER_BY_STYLE(toys=TOYS_IN_THE_BOX), [header, *rows], data, note)


def _house_rule(counts: Mapping[int, Counts]) -> list[str]:
    """For children who find losing hard, with the number of players for which it works best."""
    advice = {players: own.advice.recommend("nobody-loses") for players, own in counts.items()}
    better = {players: own.house_rule for players, own in advice.items() if own.house_rule}
    if not better:
        return []
    players = max(better, key=lambda players: better[players].all_tie)
    count = better[players]
    often, minutes = numbers.how_often(count.all_tie), numbers.minutes(count.mean_minutes or 0)
    sentence = say.OLDER_HOUSE_RULE(count.toys, players=players, often=often, minutes=minutes)
    return [numbers.marked(sentence, count)]


def _card(game: Any, counts: Mapping[int, Counts]) -> list[Block]:
    def row(players: int, styles: Sequence[ToyCount]) -> list[object]:
        least_sure = min(styles, key=lambda own: own.method == "exact")
        winner = numbers.marked(toy_counts.spread([1 - own.tie for own in styles]), least_sure)
        return [players, winner, toy_counts.spread_of_minutes([own.mean_minutes or 0 for own in styles])]

    header = [say.CHILDREN_HEADING(), names.MEASURES["winner"](), say.A_GAME_TAKES()]
    rows = [row(players, _by_style(own)) for players, own in counts.items() if _by_style(own)]
    return [
        say.CARD_ALL_TOYS(toys=TOYS_IN_THE_BOX, beginner=toy_counts.beginner(game)),
        Table("", "", [header, *rows], []),
        *map(Note, _house_rule(counts)),
    ]
