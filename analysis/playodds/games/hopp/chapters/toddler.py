"""The chapter on the toddler variant."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from playodds.engines.effort import Effort
from playodds.games.hopp.audit import Finding, audit
from playodds.games.hopp.chapters import fixes, picker, readings, rulebook, seats, slide_map, toy_counts
from playodds.games.hopp.chapters import messages as say
from playodds.games.hopp.chapters.toy_counts import Counts
from playodds.present import charts, numbers, words
from playodds.present.messages import recommend as names
from playodds.present.report import any_game, common
from playodds.present.report.common import stem
from playodds.present.report.page import Block, Chapter, Figure, Note, Section, Table, if_legal
from playodds.results.odds import Odds

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# What the rulebook leaves open, and changes to what it says.
READINGS: dict[str, dict[str, Any]] = {
    "pips-1-3": {"pip_die": (1, 1, 2, 2, 3, 3)},
    "pips-1-2": {"pip_die": (1, 2)},
    "pips-1-6": {"pip_die": (1, 2, 3, 4, 5, 6)},
    "knock": {"occupied": "knock"},
    "skip": {"occupied": "skip"},
}
OTHER_SLIDES = {f"steps-{steps}": {"steps": steps} for steps in (4, 6, 7)}


def chapter(odds: Odds, effort: Effort) -> Chapter:
    game: Any = odds.game
    effort = effort.remembering()
    counts = toy_counts.count_toys(game, effort)
    if game.players not in counts:
        return any_game.chapter(odds, effort)
    setups = [odds if players == game.players else effort.aside().odds(own.game) for players, own in counts.items()]
    findings = audit({players: own.candidates for players, own in counts.items()})
    other_rules = [found for own in setups if (found := readings.read(own, READINGS | OTHER_SLIDES, effort))]
    what_changes = readings.findings(other_rules, list(READINGS))
    # A game under way has no start to change.
    changes = [] if any(game.held) else [fix for own in setups if (fix := fixes.fix_for(own.game, effort))]
    return Chapter(
        game,
        advice=[toy_counts.seat_verdict(odds), *_in_short(counts[game.players]), rulebook.verdict(findings)],
        widgets=picker.picker(game, say.TODDLERS(), counts),
        page=[
            rulebook.figure(game, counts, findings),
            _length_figure(game, counts),
            rulebook.corrected_wording(game, counts, findings),
            *fixes.table(game, changes),
            *readings.for_the_editor(odds, what_changes),
        ],
        sections=[
            _rulebook_section(game, findings),
            toy_counts.counts_section(game, counts),
            seats.section(counts, setups, effort),
            _readings_section(game, other_rules, what_changes),
            common.odds_section(odds),
            *slide_map.sections(game, effort),
            common.feelings_section(setups, effort),
            common.check_section(setups, effort),
            common.assumptions_section(game),
        ],
        card=_card(game, counts, effort),
        card_game=if_legal(game, toys=game.advised_toys()[0]),
        box=say.BOX(),
        short_title=say.HOPP_TODDLERS(),
    )


def _in_short(counts: Counts) -> list[str]:
    winner, nobody = (counts.advice.recommend(goal, asides=False) for goal in ("winner", "nobody-loses"))
    if winner.toys == nobody.toys or not all(own.goal_met and not own.is_house_rule for own in (winner, nobody)):
        return []
    return [say.IN_SHORT(players=counts.game.players, winner=winner.toys, nobody=nobody.toys)]


def _card(game: Any, counts: Mapping[int, Counts], effort: Effort) -> list[Block]:
    """A head start that evens one number of children widens the gap for another, so each row has its own."""
    goals = ("winner", "nobody-loses")
    rows = [[say.CHILDREN_HEADING(), *(names.MEASURES[goal]() for goal in goals), say.FAIRER_START()]]
    for players, own in counts.items():
        advice = [own.advice.recommend(goal) for goal in goals]
        toys = {count.toys for one in advice for count in (picker.advised(one), one.quicker) if count}
        start = fixes.start_for([own.game.replace(toys=count) for count in toys], effort)
        rows.append([str(players), *map(picker.cell, advice), _start_text(game, start) if start else say.UNSOLVED()])
    begins = toy_counts.beginner(game)
    if any(game.held):  # a game under way has no start to change
        return [begins, Table("", "", [row[:-1] for row in rows], [])]
    return [begins, Table("", "", rows, [], say.WITHOUT_A_HEAD_START())]


def _start_text(game: Any, start: Sequence[int]) -> str:
    if not any(start):
        return say.ALL_ON_THE_GROUND()
    return ", ".join(words.of_value(game, "start", step) if step else say.GROUND() for step in start)


def _rulebook_section(game: Any, findings: Sequence[Finding]) -> Section:
    tables = [rulebook.verdicts_table(game, findings), rulebook.numbers_table(game, findings)]
    return Section(say.IS_THE_RULEBOOK_RIGHT(), [say.TWO_KINDS_OF_TIE(), *tables], rulebook.score(findings))


def _length_figure(game: Any, counts: Mapping[int, Counts]) -> Figure:
    series = {
        say.CHILDREN(players): [count.mean_minutes or 0 for count in own.candidates.values()]
        for players, own in counts.items()
    }
    toys, minutes = list(counts[game.players].candidates), series[say.CHILDREN(game.players)]
    added = (minutes[-1] - minutes[0]) / (toys[-1] - toys[0])
    title = say.EACH_TOY_ADDS(players=game.players, minutes=numbers.amount(added, 1))

    def draw(ax: "Axes") -> "Axes":
        charts.lines(ax, toys, series, names.TOYS(), say.MINUTES_ON_AVERAGE(), percent=False).set_ylim(bottom=0)
        return ax

    notes = [*dict.fromkeys(own.note for own in counts.values()), toy_counts.pace(game)]
    return Figure(stem(game, "length-by-toys"), title, say.LENGTH_ALT(finding=title), " ".join(notes), draw, 4.3)


def _readings_section(game: Any, other_rules: Sequence[readings.Readings], what_changes: Sequence[str]) -> Section:
    tables = [
        readings.table(stem(game, f"rules-{own.as_set_up.odds.players}-players"), "rule", own) for own in other_rules
    ]
    blocks: list[Block] = [
        say.TODDLER_READINGS(),
        say.HOW_READINGS_ARE_TRIED(),
        *what_changes[1:],
        *tables,
        Note(names.ADVANTAGE_MEANS()),
    ]
    return Section(say.OTHER_READINGS(), blocks, " ".join(what_changes[:1]))
