"""The race with one thing changed: the number of players, a colour, the track or the pilots' skill."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from playodds.games.heli.chapters import messages as say
from playodds.games.heli.chapters.study import SKILLS, TRACKS, Study
from playodds.games.heli.pilots import COLOURS
from playodds.games.heli.words import spot_label
from playodds.present import charts, labels, numbers
from playodds.present.messages.report import CHART
from playodds.present.report.common import labelled_rows, stem
from playodds.present.report.page import Block, Figure, Section, Table
from playodds.results.messages import PLAYERS
from playodds.results.odds import LEAST_GAP, Odds, always_ends
from playodds.support.errors import listed
from playodds.support.languages import use_language
from playodds.support.messages import ENGLISH


def _bars(name: str, title: str, note: str, rows: list[str], series: Mapping[str, Any], axis: str, text: Any) -> Figure:
    draw = partial(charts.bars, labels=rows, series=series, xlabel=axis, text=text, percent=False)
    return Figure(name, title, CHART(finding=title), note, draw, 3.9)


def _mean(odds: Odds) -> float:
    return odds.length.mean() if always_ends(odds) else math.inf


def _signed(amount: float, digits: int = 1) -> str:
    return numbers.number(amount, digits, sign=True) if math.isfinite(amount) else say.NEEDED()


def _player_labels(found: Study) -> list[str]:
    return [numbers.marked(PLAYERS(players), own) for players, own in found.by_players.items()]


def seats_figure(found: Study) -> Figure:
    results = found.by_players.values()
    gaps = [own.gap for own in results]
    title = say.SEATS_APART(least=numbers.in_points(min(gaps)), most=numbers.points(max(gaps)))
    edges = {
        label(): [100 * (own.win[seat] - 1 / own.players) for own in results]
        for label, seat in ((say.FIRST_SEAT, 0), (say.LAST_SEAT, -1))
    }
    name, note = stem(found.odds.game, "seats"), numbers.source_note(*results)
    return _bars(name, title, note, _player_labels(found), edges, say.ABOVE_EVEN(), _signed)


def players_section(found: Study) -> Section:
    game, results, names = found.odds.game, found.by_players.values(), _player_labels(found)
    means, note = list(map(_mean, results)), numbers.source_note(*results)
    rows = [
        (name, " / ".join(map(numbers.percent, own.win)), numbers.in_points(own.gap), numbers.amount(mean, 1))
        for name, own, mean in zip(names, results, means, strict=True)
    ]
    data = labelled_rows({f"{players} players": own for players, own in found.by_players.items()}, "race")
    lasts = say.LASTS_BY_PLAYERS(two=numbers.duration(game, means[0]), six=numbers.duration(game, means[-1]))
    blocks: list[Block] = [
        Table(
            stem(game, "players"),
            say.EQUAL_PILOTS(),
            [("", say.WINS_BY_SEAT(), say.GAP(), say.TURNS()), *rows],
            data,
            note,
        ),
        _bars(stem(game, "length-by-players"), lasts, note, names, {"": means}, say.TURNS(), numbers.amount),
    ]
    return Section(say.BY_PLAYERS(), blocks, lasts)


def colours_section(found: Study) -> Section:
    """What each colour adds: the race as it is, less the race in which that colour counts as blank."""
    game, as_set_up, colours = found.odds.game, found.without[""], list(map(spot_label, COLOURS))
    turns = [_mean(found.odds) - _mean(own) for own in as_set_up.values()]
    gaps = {
        (say.CHANGE_IN_CHILDS_GAP if race else say.CHANGE_IN_GAP)(): [
            100 * (found.races[race].gap - own.gap) if always_ends(own) else math.inf for own in without.values()
        ]
        for race, without in found.without.items()
    }
    names = [numbers.marked(colour, own) for colour, own in zip(colours, as_set_up.values(), strict=True)]
    cells = zip(names, map(_signed, turns), *([_signed(gap, 2) for gap in own] for own in gaps.values()), strict=True)
    results = {
        f"{race or 'as set up'}, without {colour}": own
        for race, without in found.without.items()
        for colour, own in without.items()
    }
    note, (axis, uneven) = numbers.source_note(found.odds, *results.values()), list(gaps.items())[-1]
    lasts = _on_length(dict(zip(colours, turns, strict=True)))
    evens = [
        _on_gap(dict(zip(colours, own, strict=True)), of_child=bool(race))
        for race, own in zip(found.without, gaps.values(), strict=True)
    ]
    rows = [(say.COLOUR(), say.CHANGE_IN_TURNS(), *gaps), *cells]
    blocks: list[Block] = [
        say.COLOURS_MEAN(),
        Table(stem(game, "colours"), say.COLOUR_CHANGES(), rows, labelled_rows(results, "race"), note),
        _bars(stem(game, "colours-length"), lasts, note, colours, {"": turns}, say.CHANGE_IN_TURNS(), _signed),
        _bars(stem(game, "colours-gap"), evens[-1], note, colours, {"": uneven}, axis, partial(_signed, digits=2)),
    ]
    return Section(say.COLOURS(), blocks, " ".join(evens))


def _on_length(turns: Mapping[str, float]) -> str:
    if needed := [colour for colour, change in turns.items() if not math.isfinite(change)]:
        return say.NEVER_WITHOUT(colours=listed(needed, "or"))
    colour = max(turns, key=lambda own: abs(turns[own]))
    return say.LENGTH_MOST(colour=colour, turns=_signed(turns[colour]))


def _on_gap(points: Mapping[str, float], of_child: bool) -> str:
    colour = min(points, key=points.__getitem__)
    narrowed = -points[colour] / 100
    return (
        say.NARROWS_MOST[of_child](colour=colour, points=numbers.points(narrowed))
        if narrowed >= LEAST_GAP
        else say.NONE_NARROWS[of_child]()
    )


def boards_section(found: Study) -> Section:
    game, results = found.odds.game, found.boards.values()

    def cell(odds: Odds) -> str:
        if not always_ends(odds):
            return say.MAY_NOT_END()
        return f"{numbers.in_points(odds.gap)}\n{numbers.marked(numbers.turns(_mean(odds)), odds)}"

    rows = [(say.TRACK(), *(say.SKILLS[skill]() for skill in SKILLS))]
    rows += [(_track(track), *(cell(found.boards[track, skill]) for skill in SKILLS)) for track in TRACKS]
    gaps, means, favoured = [own.gap for own in results], list(map(_mean, results)), [own.favoured for own in results]
    seat = max(range(game.players), key=lambda own: favoured.count((own,)))
    finding = say.BOARDS_FINDING(
        seat=labels.seat_labels(game)[seat],
        count=favoured.count((seat,)),
        cases=len(results),
        least=numbers.in_points(min(gaps)),
        most=numbers.points(max(gaps)),
        shortest=numbers.amount(min(means)),
        longest=numbers.turns(max(means)),
    )
    with use_language(ENGLISH):  # programs look a case up by its label
        cases = {f"{_track(track)}, {say.SKILLS[skill]()}": own for (track, skill), own in found.boards.items()}
    note = f"{numbers.source_note(*results)} {say.TRACKS_ARE_MADE_UP()}"
    table = Table(stem(game, "tracks"), say.GAP_AND_LENGTH(), rows, labelled_rows(cases, "case"), note)
    return Section(say.BOARDS(), [table], finding)


def _track(name: str) -> str:
    fields = say.FIELDS(len(TRACKS[name]))
    return say.FALLING(fields=fields) if name == "falling" else fields
