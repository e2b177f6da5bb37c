"""One game, so that a reader can see which rules the figures are for."""

from dataclasses import replace

from playodds.analyses import match as matches
from playodds.engines.effort import Effort
from playodds.present import match as present
from playodds.present.messages import match as say
from playodds.present.report.common import stem
from playodds.present.report.page import Section, Table
from playodds.results.odds import RANDOM_FOR_BEST, Odds
from playodds.support.errors import InputError

_MOST_TURNS = 36  # on the page. The download has all.


def section(odds: Odds, effort: Effort) -> Section:
    """It is played as the odds were, and without chances, which would take another solve."""
    effort = replace(effort, strategies="random") if RANDOM_FOR_BEST in odds.notes else effort
    try:
        match = matches.Table(odds.game, effort, with_chances=False, may_stand_in=True).match(effort.plan.seed)
        told = present.table(match, _MOST_TURNS)
    except InputError as error:  # such as a fault in the game's words, on which no figure rests
        return Section(say.SAMPLE(), [error.cause], say.NO_SAMPLE())
    note = " ".join([present.result(match), *present.manner(match)])
    rows = [(row.turn, row.who.replace(" ", "\N{NO-BREAK SPACE}", 1), row.text) for row in told]
    name, pictures = stem(odds.game, "sample-game"), [row.picture for row in told]
    table = Table(name, present.title(match), rows, present.rows(match), note, pictures)
    return Section(say.SAMPLE(), [table], say.SAMPLE_WHY())
