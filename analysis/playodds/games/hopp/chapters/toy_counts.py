"""For both variants: every toy count for each number of players, as numbers, figures and tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from playodds.analyses.recommend import ToyCount, ToyCounts
from playodds.engines.effort import Effort
from playodds.games.hopp.advice import TOYS_IN_THE_BOX, assumed_style
from playodds.games.hopp.chapters import messages as say
from playodds.model import hooks
from playodds.present import charts, numbers
from playodds.present import recommend as worded
from playodds.present.messages import recommend as names
from playodds.present.odds import rows as odds_rows
from playodds.present.report.common import stem
from playodds.present.report.page import Block, Figure, Note, Section, Table, if_legal, if_solvable
from playodds.present.seating import who_begins
from playodds.results.messages import PACE
from playodds.results.odds import EQUAL, Odds
from playodds.support.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PLAYERS = (2, 3, 4)
# The gaps under which a game is called fair, and nearly fair.
FAIR, NEARLY_FAIR = 0.01, 0.05
# Seconds that solving one setup may be expected to take before it is simulated: the rulebook's counts, and others.
ASIDE_SECONDS, HOUSE_RULE_SECONDS = 3, 0.5


@dataclass(frozen=True)
class Counts:
    """One number of players."""

    game: Any
    advice: ToyCounts
    candidates: Mapping[int, ToyCount]
    odds: Sequence[Odds]
    """For the same counts."""

    @property
    def advised(self) -> list[ToyCount]:
        return [self.candidates[toys] for toys in self.game.advised_toys()]

    @property
    def note(self) -> str:
        """Whether the numbers are exact, and which picking style they assume."""
        simulated = [toys for toys, own in self.candidates.items() if own.method != "exact"]
        if 0 < len(simulated) < len(self.candidates):
            method = say.SIMULATED_COUNTS(counts=listed(numbers.runs(simulated)))
        else:
            method = numbers.source_note(*self.candidates.values())
        return " ".join([*assumed_style(self.game), method])


def count_toys(game: Any, effort: Effort) -> dict[int, Counts]:
    """By number of players, for those that the setup and the budget allow."""
    games = {players: game if players == game.players else if_legal(game, players=players) for players in PLAYERS}
    found = {players: own and if_solvable(effort, partial(counts_of, own, effort)) for players, own in games.items()}
    return {players: own for players, own in found.items() if own}


def counts_of(game: Any, effort: Effort) -> Counts | None:
    """None for a game under way that has no such counts."""
    games = {toys: own for toys in range(1, TOYS_IN_THE_BOX + 1) if (own := if_legal(game, toys=toys))}
    if len(games) < TOYS_IN_THE_BOX:
        return None
    effort = effort.remembering()
    advice = ToyCounts(game, effort.aside(ASIDE_SECONDS), aside_seconds=HOUSE_RULE_SECONDS)
    if len(game.advised_toys()) == 1:  # a range comes out of one pass with the other counts
        advice.candidates(game.advised_toys())
    candidates = dict(zip(games, advice.candidates(list(games), aside=len(game.advised_toys()) == 1), strict=True))
    return Counts(game, advice, candidates, [effort.odds(own) for own in games.values()])


def counts_section(game: Any, counts: Mapping[int, Counts]) -> Section:
    data = [row for own in counts.values() for odds in own.odds for row in odds_rows(odds)]
    blocks: list[Block] = [say.TWO_KINDS_OF_TIE(), *map(ties_figure, counts.values())]
    blocks += [Section(say.TABLE_FOR(players), [_counts_table(own)]) for players, own in counts.items()]
    blocks += [Note(names.ADVANTAGE_MEANS()), Table(stem(game, "toy-counts"), say.EVERY_COUNT(), [], data)]
    return Section(say.EVERY_COUNT(), blocks, say.EVERY_COUNT_FINDING())


def _counts_table(counts: Counts) -> Table:
    header = [names.TOYS(), *(name() for name in names.MEASURES.values()), names.MEAN_MINUTES()]
    rows = [
        [toys, *(worded.measure_text(own, goal) for goal in names.MEASURES), numbers.amount(own.mean_minutes, 1)]
        for toys, own in counts.candidates.items()
    ]
    return Table("", say.CHILDREN(counts.game.players), [header, *rows], [], counts.note)


def ties_figure(counts: Counts) -> Figure:
    players, advised = counts.game.players, counts.game.advised_toys()
    among = counts.advised if len(advised) > 1 else [counts.candidates[n] for n in counts.candidates if n >= players]
    most, least = max(among, key=lambda own: own.tie), min(among, key=lambda own: own.tie)
    if len(advised) == 1:
        least = counts.advised[0]
        sentence = say.TIES_BESIDE_THE_RULE if least.tie else say.NO_TIES_BY_THE_RULE
    else:
        sentence = say.TIES_IN_RANGE if most.tie - least.tie > EQUAL else say.TIES_ALIKE
    often, seldom = numbers.percent(most.tie, 0), numbers.percent(least.tie, 0)
    title = sentence(players=players, most=most.toys, often=often, least=least.toys, seldom=seldom)

    def draw(ax: "Axes") -> "Axes":
        draw_ties(ax, counts.candidates)
        ax.set_xlabel(names.TOYS())
        return charts.mark_range(ax, advised, names.IN_THE_RULEBOOK())

    name = stem(counts.game, f"ties-{players}-players")
    return Figure(name, title, say.TIES_ALT(finding=title), counts.note, draw)


def draw_ties(ax: "Axes", counts: Mapping[int, ToyCount]) -> None:
    """A bar for each count, at the place that is its key, with a tick and its value. Its dark part is the tie of
    everybody."""
    places, owns = list(counts), list(counts.values())
    shared = ax.bar(places, [100 * own.tie for own in owns], 0.75, color=charts.COLOURS[3])
    everybody = ax.bar(places, [100 * own.all_tie for own in owns], 0.75, color=charts.COLOURS[2])
    if any(own.tie > own.all_tie + EQUAL for own in owns):
        shared.set_label(names.MEASURES["tie"]())
        everybody.set_label(say.OF_THESE_NOBODY())
    else:
        everybody.set_label(say.ALWAYS_NOBODY())
    ax.bar_label(shared, [numbers.number(100 * own.tie) for own in owns], padding=2, fontsize=8.5)
    ax.set_xticks(places, [str(own.toys) for own in owns], fontsize="small")
    ax.set(xlim=(places[0] - 0.7, places[-1] + 0.7), ylabel=say.OF_100_GAMES())
    ax.set_ylim(0, max(5, *(112 * own.tie for own in owns)))
    charts.tidy(ax, "y")


def seat_verdict(odds: Odds) -> str:
    """For a parent: is it fair?"""
    best, worst = max(odds.share), min(odds.share)
    if not odds.favoured:
        return numbers.marked(say.NO_SEAT_AHEAD(odds.players), odds)
    grade = "fair" if odds.gap < FAIR else "nearly" if odds.gap < NEARLY_FAIR else "unfair"
    digits = 0 if round(100 * best) != round(100 * worst) else 1
    shares = {"high": numbers.percent(best, digits), "low": numbers.percent(worst, digits)}
    name = hooks.names_of(odds.game)[0]
    if odds.favoured != (0,):
        who = say.SEAT_AHEAD
    elif name:
        who = say.NAMED_BEGINNER_AHEAD
    else:
        who = say.BEGINNER_OF_TWO_AHEAD if odds.players == 2 else say.BEGINNER_AHEAD
    return f"{say.GRADES[grade]()} {numbers.marked(who(players=odds.players, name=name, **shares), odds)}"


def beginner(game: Any) -> str:
    return who_begins(game) if game.names or game.first else say.YOUNGEST_BEGINS()


def goal_name(goal: str) -> str:
    return say.FAIR_SEATS() if goal == "fair" else names.MEASURES[goal]()


def spread(chances: Sequence[float]) -> str:
    """Such as "28% to 55%", or one number where they all round to it."""
    low, high = (numbers.percent(pick(chances), 0) for pick in (min, max))
    return low if low == high else numbers.span(low, high)


def spread_of_minutes(minutes: Sequence[float]) -> str:
    """Such as "5 to 11 minutes"."""
    low, high = (max(1, round(pick(minutes))) for pick in (min, max))
    return numbers.minutes(high) if low == high else numbers.span(numbers.number(low), numbers.minutes(high))


def pace(game: Any) -> str:
    return PACE(seconds=numbers.short_number(game.seconds_per_turn))
