"""One game, so that a reader can see which rules the figures are for."""

from playodds.analyses import match as matches
from playodds.engines.effort import Effort
from playodds.model.game import Game
from playodds.present import match as present
from playodds.present.messages import match as say
from playodds.present.report.common import stem
from playodds.present.report.page import Section, Table
from playodds.results.odds import Odds
from playodds.support.errors import InputError

_MOST_TURNS = 36  # on the page. The download has all.


def odds_and_sample(game: Game, effort: Effort) -> tuple[Odds, Section]:
    """One solve serves both, and its memory is free again before the report's other questions."""
    engine = effort.engine(game)
    odds = effort.odds(game, engine)
    try:
        table = matches.Table(game, effort, with_chances=odds.method == "exact", engine=engine)
        return odds, Section(say.SAMPLE(), [_told(table.match(effort.plan.seed))], say.SAMPLE_WHY())
    except InputError as error:  # such as a fault in the game's words, on which no figure rests
        return odds, Section(say.SAMPLE(), [error.cause], say.NO_SAMPLE())


def _told(match: matches.Match) -> Table:
    told = present.table(match, _MOST_TURNS)
    rows = [(row.turn, _unbroken(row.who), row.text, *row.chances) for row in told]
    note = " ".join([present.result(match), *(present.basis if match.method else present.manner)(match)])
    name, pictures = stem(match.game, "sample-game"), [row.picture for row in told]
    return Table(name, present.title(match), rows, present.rows(match, first=1), note, pictures)


def _unbroken(seat: str) -> str:
    return seat.replace(" ", "\N{NO-BREAK SPACE}", 1)
