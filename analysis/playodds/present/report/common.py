"""Sections that every game's chapter has, and tables and figures made from any result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from playodds.analyses.check import checked
from playodds.analyses.events import events_of
from playodds.analyses.feelings import feelings_of
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.game import Game
from playodds.model.keys import name_of
from playodds.present import charts, events, labels, numbers, words
from playodds.present.drawn import drawn_on
from playodds.present.messages import report as say
from playodds.present.messages.events import BY_PLACE, MAP_OF, WHAT_MATTERS
from playodds.present.report.page import Block, Bullets, Figure, Section, Table, slug
from playodds.present.summary import without_tips
from playodds.results.events import Events
from playodds.results.messages import VALUE
from playodds.results.odds import Odds
from playodds.results.plain import setup_of
from playodds.results.result import Result, presenter_of
from playodds.support.errors import InputError, TooLarge
from playodds.support.languages import game_words


def stem(game: Game, topic: str) -> str:
    """A file's name."""
    return f"{slug(name_of(game)) or 'game'}-{topic}"


def labelled_rows(results: Mapping[str, Odds], column: str) -> list[dict[str, Any]]:
    """For a CSV file: a row for each setup and seat."""
    return [{column: label} | row for label, odds in results.items() for row in presenter_of(odds).rows(odds)]


def result_table(result: Result, name: str, caption: str = "") -> Table:
    """The table that the result prints, with its findings as the note."""
    presenter = presenter_of(result)
    summary = presenter.summary(result)
    note = " ".join(without_tips(summary.findings))
    return Table(name, caption or summary.title, summary.rows, presenter.rows(result), note)


def result_figure(plot: Callable[[Any], Any], name: str, height: float = 3.7) -> Figure:
    """What a result's method `plot` draws, with the title and note that it gives."""
    from matplotlib import figure

    from playodds.present.report.figures import house_style

    def draw(ax: Any) -> Any:
        plot(ax)
        ax.set_title("", loc="left")
        return ax

    with house_style():
        trial = plot(figure.Figure().subplots())
    plots = drawn_on(trial).plots
    title, note = (plots[0].title, plots[0].note) if plots else (" ".join(trial.get_title("left").split()), "")
    return Figure(name, title, say.CHART(finding=title), note, draw, height)


def odds_table(odds: Odds) -> Table:
    table = result_table(odds, stem(odds.game, "odds"), say.ENDINGS(method=numbers.method_text(odds)))
    return replace(table, note=numbers.source_note(odds))


def odds_figure(odds: Odds) -> Figure:
    figure = result_figure(odds.plot, stem(odds.game, "odds"), min(2.7 + 0.3 * len(odds.sides), 30))
    return replace(figure, alt=say.CHART_OF_TABLE(finding=figure.title, table=odds_table(odds).caption))


def length_figure(odds: Odds) -> Figure:
    if odds.minutes:  # which do not follow from the turns
        return result_figure(odds.minutes.plot, stem(odds.game, "length"))
    figure = result_figure(odds.length.plot, stem(odds.game, "length"))
    minutes = hooks.minutes(odds.game, 1)

    def draw(ax: Any) -> Any:
        figure.draw(ax)
        return charts.minutes_axis(ax, 60 * minutes, "top") if minutes and not ax.child_axes else ax

    return replace(figure, draw=draw)


def odds_section(odds: Odds, name_favourite: bool = True) -> Section:
    """Without `name_favourite` no seat is called favoured: for odds that rest on too few measurements."""
    findings = without_tips(presenter_of(odds).summary(odds, name_favourite).findings)
    figure = odds_figure(odds)
    if not name_favourite:
        figure = replace(figure, title=odds_table(odds).caption, alt=say.CHART(finding=odds_table(odds).caption))
    blocks: list[Block] = [" ".join(findings[1:]), odds_table(odds), figure, length_figure(odds)]
    return Section(say.THIS_SETUP(size=labels.size_of(odds.game)), list(filter(None, blocks)), " ".join(findings[:1]))


def feelings_section(setups: Sequence[Odds], effort: Effort) -> Section:
    blocks: list[Block] = []
    for odds in setups:
        size = labels.size_of(odds.game)
        try:
            felt = feelings_of(odds.game, False, effort.aside())
        except TooLarge:
            if effort.exact:
                raise
            blocks.append(say.LEFT_OUT_TOO_LARGE(size=size))
        except InputError:
            blocks.append(say.LEFT_OUT(size=size))
        else:
            name = stem(odds.game, f"feelings-{odds.players}-players")
            blocks.append(result_table(felt, name, f"{size} ({numbers.method_text(felt)})"))
    return Section(say.FEELINGS(), blocks, say.FEELINGS_FINDING())


def events_blocks(
    found: Events, sentence: str = "", caption: str = "", event: str | None = None, column: str | None = None
) -> list[Block]:
    """The heat map of an event that has places, under one sentence on what it shows."""
    event = event or events.mapped(found)[0]
    plot, name = partial(found.plot, event=event, column=column), stem(found.game, "heat-map")
    figure = result_figure(plot, name, events.board_of(found, event).height)
    title = caption or MAP_OF(event=game_words(found.game, event))
    return [numbers.marked(sentence or events.shows(found, event, column), found), replace(figure, title=title)]


def events_aside(game: Game, effort: Effort) -> Events | None:
    """Of a built-in game, which plays them in Python if it must, and so only a few hundred."""
    try:
        return events_of(game, replace(effort.aside(), plan=replace(effort.plan, games=300, precision=None)))
    except InputError:
        return None


def map_section(
    title: str, found: Events, finding: str, caption: str, event: str | None = None, column: str | None = None
) -> Section:
    sentence, *figure = events_blocks(found, finding, caption, event, column)
    return Section(title, figure, str(sentence))


def events_section(found: Events) -> Section:
    table = result_table(found, stem(found.game, "places"), f"{BY_PLACE()} ({numbers.method_text(found)})")
    return Section(BY_PLACE(), [table], WHAT_MATTERS())


def check_section(setups: Sequence[Odds], effort: Effort) -> Section:
    """One line, which gives the verdict of any check that did not pass."""
    blocks: list[Block] = []
    checks = []
    for odds in setups:
        size = labels.size_of(odds.game)
        if odds.method == "exact":
            checks.append(checked(odds, effort))
            blocks.append(result_table(checks[-1], stem(odds.game, f"check-{odds.players}-players"), size))
        else:
            blocks.append(say.NOT_CHECKED(size=size))
    doubts = " ".join(presenter_of(check).summary(check).title for check in checks if not check.passed)
    agreement = say.CHECK_AGREES(sum(check.games for check in checks)) if checks else say.NOTHING_TO_CHECK()
    return Section(say.CHECK(), blocks, doubts or agreement)


def assumptions_section(game: Game, assumptions: Sequence[str] = ()) -> Section:
    """`assumptions` are a result's, where it has more than its game."""
    assumptions, setup = assumptions or labels.assumptions_of(game), setup_of(game)
    worded = {key: (words.of_key(game, key).name, words.of_value(game, key, getattr(game, key))) for key in setup}
    data = [
        {"key": key, "value": labels.value_text(setup[key]), "key_text": name, "value_text": value}
        for key, (name, value) in worded.items()
    ]
    rows = [(say.SETTING(), VALUE()), *(row for key, row in worded.items() if setup[key] is not None)]
    table = Table(stem(game, "setup"), say.SETUP(), rows, data)
    return Section(say.RESTS_ON(), [Bullets(assumptions), table], say.ASSUMPTIONS(len(assumptions)))
