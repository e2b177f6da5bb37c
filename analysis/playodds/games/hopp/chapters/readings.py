"""Which other readings of the rules would change the advice. One key is changed at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from playodds.analyses.recommend import ToyCounts
from playodds.engines.effort import Effort
from playodds.games.hopp.advice import TOYS_IN_THE_BOX
from playodds.games.hopp.chapters import messages as say
from playodds.games.hopp.chapters.toy_counts import ASIDE_SECONDS, goal_name
from playodds.model import hooks
from playodds.present import labels, numbers
from playodds.present.messages import recommend as names
from playodds.present.report import common
from playodds.present.report.page import Block, Heading, Note, Table, if_legal, if_solvable
from playodds.results.messages import QUOTED
from playodds.results.odds import Odds, always_ends
from playodds.support.errors import listed

# What counts as moving much: the chance of a tie, the gap, and the mean length as a part of itself.
TIE_MOVES, GAP_MOVES, LENGTH_MOVES = 0.05, 0.02, 0.25


@dataclass(frozen=True)
class Reading:
    odds: Odds
    toys: Mapping[str, int | None]
    """By goal: the count to advise, or None if none meets it."""


@dataclass(frozen=True)
class Readings:
    """For one number of players."""

    as_set_up: Reading
    others: Mapping[str, Reading]
    """By their names in `say.READINGS`."""

    def new_counts(self, name: str) -> dict[str, int | None]:
        return {goal: toys for goal, toys in self.others[name].toys.items() if toys != self.as_set_up.toys[goal]}

    def moves_much(self, name: str) -> bool:
        ours, theirs = self.as_set_up.odds, self.others[name].odds
        return (
            abs(theirs.tie - ours.tie) >= TIE_MOVES
            or abs(theirs.gap - ours.gap) >= GAP_MOVES
            or abs(theirs.length.mean() / ours.length.mean() - 1) >= LENGTH_MOVES
        )


def read(odds: Odds, changes: Mapping[str, Mapping[str, Any]], effort: Effort) -> Readings | None:
    """Leaves out the changes that the setup has already, that do not go with it, or that are beyond the budget."""
    effort = effort.aside(ASIDE_SECONDS)
    games = {name: if_legal(odds.game, **keys) for name, keys in changes.items()}
    others = {
        name: if_solvable(effort, partial(_reading, game, effort))
        for name, game in games.items()
        if game not in (None, odds.game)
    }
    as_set_up = if_solvable(effort, partial(_reading, odds.game, effort))
    return as_set_up and Readings(as_set_up, {name: own for name, own in others.items() if own})


def _reading(game: Any, effort: Effort) -> Reading:
    counts, advised = ToyCounts(game, effort), list(game.advised_toys())
    choices = dict.fromkeys(("winner", "nobody-loses", "fair"), advised)
    if len(advised) == 1:
        # Only the house rule can change, and everybody can tie only where the toys can be shared out evenly.
        even = [toys for toys in range(game.players, TOYS_IN_THE_BOX + 1, game.players) if if_legal(game, toys=toys)]
        choices = {"nobody-loses": even} if even else {}
    advice = {goal: counts.recommend(goal, toys=toys, asides=False) for goal, toys in choices.items()}
    return Reading(effort.odds(game), {goal: own.toys if own.goal_met else None for goal, own in advice.items()})


def findings(all_readings: Sequence[Readings], among: Sequence[str]) -> list[str]:
    """Sorts the readings named in `among` by what they change."""
    recount, moved, idle = [], [], []
    tried = [(name, own) for name in among for own in all_readings if name in own.others]
    if not tried:
        return []
    for name in dict.fromkeys(name for name, _ in tried):
        label, owns = say.READINGS[name](), [own for own in all_readings if name in own.others]
        if goals := dict.fromkeys(goal_name(goal) for own in owns for goal in own.new_counts(name)):
            recount.append(
                say.READING_FOR_GOALS(reading=label, goals=listed([QUOTED(text=own) for own in goals], "or"))
            )
        if any(own.moves_much(name) for own in owns):
            moved.append(label)
        elif not goals:
            idle.append(label)
    first = tried[0][0]
    players = listed([own.as_set_up.odds.players for name, own in tried if name == first], "or")
    game: Any = all_readings[0].as_set_up.odds.game
    changed = say.READINGS_RECOUNT if len(game.advised_toys()) > 1 else say.READINGS_RECOUNT_HOUSE
    kinds = {changed: recount, say.READINGS_MOVE: moved, say.READINGS_IDLE: idle}
    sentences = [sentence(players=players, readings="; ".join(found)) for sentence, found in kinds.items() if found]
    return [*[say.READINGS_KEEP_COUNTS(players=players)] * (not recount), *sentences, *_widest(tried)]


def _widest(tried: Sequence[tuple[str, Readings]]) -> list[str]:
    name, own = max(tried, key=lambda pair: pair[1].others[pair[0]].odds.gap)
    before, after = own.as_set_up.odds, own.others[name].odds
    if after.gap - before.gap < GAP_MOVES:
        return []
    gaps = {"before": numbers.in_points(before.gap), "after": numbers.points(after.gap)}
    return [numbers.marked(say.READINGS_WIDEN(players=after.players, reading=say.READINGS[name](), **gaps), after)]


def for_the_editor(odds: Odds, what_changes: Sequence[str]) -> list[Block]:
    changes = [" ".join(what_changes)] if what_changes else []
    return [Heading(say.IF_READ_DIFFERENTLY()), *changes, Note(" ".join(odds.assumptions))]


def table(name: str, column: str, readings: Readings, more: Sequence[Readings] = ()) -> Table:
    """`column` heads the readings in the CSV file. The rows of `more` follow, each under its own first row."""
    rows, results = [], {}
    for own in (readings, *more):
        base = say.AS_SET_UP(own.as_set_up.odds.players)
        rows.append([*_cells(base, own.as_set_up.odds), ""])
        results[base] = own.as_set_up.odds
        for key, other in own.others.items():
            rows.append([*_cells(say.READINGS[key](), other.odds), _consequence(own, key)])
            results[say.READINGS[key]()] = other.odds
    measures = (names.MEASURES[goal]() for goal in ("winner", "fair"))
    header = [say.READING(), *measures, names.MEAN_MINUTES(), say.THE_ADVICE()]
    caption = say.READINGS_WITH(size=labels.size_of(readings.as_set_up.odds.game))
    data, note = common.labelled_rows(results, column), numbers.source_note(*results.values())
    return Table(name, caption, [header, *rows], data, note)


def _cells(label: str, odds: Odds) -> list[str]:
    minutes = numbers.amount(hooks.minutes(odds.game, odds.length.mean()), 1)
    return [numbers.marked(label, odds), numbers.percent(sum(odds.win), 0), numbers.in_points(odds.gap), minutes]


def _consequence(readings: Readings, name: str) -> str:
    if not always_ends(readings.others[name].odds):
        return say.MAY_NOT_END()
    changed = [
        say.NEW_COUNT[goal](toys=toys) if toys else say.NO_COUNT_FOR[goal]()
        for goal, toys in readings.new_counts(name).items()
    ]
    return " ".join(changed) or say.SAME_ADVICE()
