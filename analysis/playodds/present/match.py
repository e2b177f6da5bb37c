"""A game as a match report, a table and a curve."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from playodds.analyses.match import Match
from playodds.model import hooks
from playodds.model.aims import aim_of
from playodds.model.played import IN_THE_MIX, Played, Worths
from playodds.model.sides import AllBut, Sides
from playodds.present import differences, findings, labels, numbers, turns, words
from playodds.present.messages import match as say
from playodds.present.messages.odds import SEAT_PLAYS
from playodds.present.summary import WIDTH, Summary, Tip, tag
from playodds.support.errors import InputError, listed
from playodds.support.messages import grouped

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_TURNS, _MOST_LINES = 300, 60  # of a game, and of a turn. Of more, the middle is left out.
_NARROWEST = 40


class Told(NamedTuple):
    heading: str
    lines: list[str]
    """What happened, and what changed."""
    state: str
    """Afterwards."""
    chances: tuple[float, ...] | None
    picture: str


def told(match: Match) -> list[Told]:
    """The start, and then each turn."""
    game, played, points, found = match.game, [match.start, *match.turns], Counter[Any](), []
    known = [*differences.fields_by_seat(played, game.players)]
    for number, turn in enumerate(played):
        by_seat = known[number if match.people else -1]  # what people have been told stays as it was
        state, before = turns.sentences(game, turn, marks_secrets=match.seat is None), played[number - 1]
        if number and _is_partial(match):
            lines = turns.of_view(game, before, turn, points) or [say.NOTHING_SEEN()]
        else:
            changes = turns.of_changes(game, before, turn, by_seat) if number else state
            lines = [*turns.of_steps(game, turn, points), *changes]
        chances = match.chances[number] if match.chances else None
        found.append(Told(_heading(match, number, turn), lines, " ".join(state), chances, turn.picture))
    return found


def _is_partial(match: Match) -> bool:
    return match.has_secrets and match.seat is not None


def asked(match: Match) -> tuple[Told, str, list[str]]:
    """For a match that waits for a choice: the turn so far, the question, and the options."""
    assert match.pending
    game, (seat, name, options, turn, _, together) = match.game, match.pending
    heading, state = _heading(match, len(match.turns) + 1, turn), " ".join(turns.sentences(game, turn))
    before, points = (match.start, *match.turns)[-1], _points(match)
    lines = turns.of_view(game, before, turn, points) if _is_partial(match) else turns.of_steps(game, turn, points)
    about = {"seat": labels.seat_labels(game)[seat], "name": words.of_name(game, str(name), 1)}
    question = " ".join([*[say.OTHERS_TOO()] * together, (say.WHICH_ONE if name else say.WHAT_NOW)(**about)])
    return Told(heading, lines, state, None, turn.picture), question, [turns.of_option(game, one) for one in options]


def worths(match: Match) -> tuple[str, list[tuple[str, float, bool]]] | None:
    """For a match that waits for a choice: a title, and for each option its worth in words, as a number, and whether
    it is a best one."""
    if not (found := match.pending and match.pending.worths()):
        return None
    title = say.WORTHS.get(found.measure, say.WORTHS["points"])(method=say.METHOD_WORDS[found.method]())
    return " ".join([*_mix(match, found), title]), [
        (_worth(found, value), value, not cost) for value, cost in zip(found.values, found.costs, strict=True)
    ]


def _mix(match: Match, found: Worths) -> list[str]:
    if not (match.pending and found.mix):
        return []
    taken = [pair for pair in zip(match.pending.options, found.mix, strict=True) if pair[1] > IN_THE_MIX]
    parts = (
        say.HOW_OFTEN(option=turns.of_choice(match.game, one), often=numbers.one_time_in(own)) for one, own in taken
    )
    return [say.MIX(options=listed(parts))]


def costliest(match: Match) -> str:
    """Empty where the people made no choice, or its worth is not known."""
    if (index := match.costliest) is None:
        known = [decision.pending.worths() for decision in match.decisions]
        return say.FLAWLESS(method=say.METHOD_WORDS[known[0].method]()) if known and known[0] and all(known) else ""
    pending, option, number = match.decisions[index]
    found = pending.worths()
    assert found
    best = found.costs.index(0)
    taken, better = (turns.of_choice(match.game, pending.options[one], pending.name) for one in (option, best))
    own, other = (_worth(found, found.values[one]) for one in (option, best))
    cost = say.COSTS.get(found.measure, say.COSTS["points"])
    lines = [
        say.COSTLIEST(number=number, taken=taken, best=better),
        cost(own=own, other=other, method=say.METHOD_WORDS[found.method]()),
    ]
    then = " ".join(turns.sentences(match.game, pending.turn))
    return " ".join([*lines, say.POSITION_THEN(state=then)] if then else lines)


def title(match: Match) -> str:
    if match.seed is None:
        return say.TITLE_WITHOUT_SEED(game=labels.headline_of(match.game))
    return say.TITLES[match.which](match.games, game=labels.headline_of(match.game), seed=match.seed)


def sides(match: Match) -> tuple[str, ...]:
    """Whose chances they are."""
    is_together = hooks.is_cooperative(match.game) and match.game.players > 1
    return (say.EVERYBODY(),) if is_together else labels.side_labels(match.game)


def result(match: Match) -> str:
    """Empty while it waits for a choice."""
    if match.pending:
        return ""
    if match.winners is not None:
        return " ".join([_ending(match), *_final_points(match)])
    lengths = {"turns": numbers.turns(match.stuck_after or 0), "limit": numbers.turns(match.stopped_after or 0)}
    return (say.STOPPED if match.stuck_after is None else say.GOES_ROUND if match.stopped_after else say.STUCK)(
        **lengths
    )


def manner(match: Match) -> list[str]:
    """How the seats choose, and what else the host has to say."""
    lines = findings.strategies(match.game, match.strategies)
    if match.people:
        seats = enumerate(zip(labels.seat_labels(match.game), match.strategies or (), strict=False))
        others = [(label, name) for seat, (label, name) in seats if seat not in match.people]
        lines = [say.YOU_ARE(seats=labels.seats_text(match.game, match.people))]
        lines += [SEAT_PLAYS(seat=label, how=findings.how(match.game, name)) for label, name in others]
    return [*lines, *(note() for note in match.notes)]


def basis(match: Match) -> list[str]:
    """What the game and its chances rest on."""
    seat = labels.seat_labels(match.game)[match.seat or 0]
    if _is_partial(match):
        return [*manner(match), say.SEES_ONLY(seat=seat)]
    lines = [*manner(match), *[say.SECRETS_TOLD(), Tip(say.FOR_ONE_SEAT())] * match.has_secrets]
    if not match.method:
        return [*lines, say.NO_CHANCES(), Tip(say.INSIST())]
    meaning = say.CHANCES_TO_LOSE if match.measure == "lose" else say.SHARES if sides(match)[1:] else say.CHANCE_TO_WIN
    ties = [say.TIES()] * (meaning is say.SHARES and match._may_tie)
    if_well = [say.IF_YOU_PLAY_WELL()] if match.people and match.strategies else []
    about = [meaning(), say.METHODS[match.method](), *[say.OF_AN_ONLOOKER()] * match.has_secrets, *if_well, *ties]
    return lines + [" ".join(about)] * _has_chances(match)


def _has_chances(match: Match) -> bool:
    """Not where one side always finishes, as in a game for points."""
    return bool(match.chances) and not all(row and len(row) == 1 and row[0] > 1 - 1e-9 for row in match.chances or ())


def _heading(match: Match, number: int, turn: Played) -> str:
    return say.START() if turn.seat is None else say.HEADING(number=grouped(number), seat=_mover(match, turn))


def _mover(match: Match, turn: Played) -> str:
    asked = match.pending if match.pending and match.pending.turn is turn else None
    if turns.begins_together(turn) or (asked and asked.together and all(own.kind == "look" for own in turn.steps)):
        return say.TOGETHER()
    seat = say.START() if turn.seat is None else labels.seat_labels(match.game)[turn.seat]
    return say.YOU(seat=seat) if (turn.seat,) == match.people else seat


def _worth(found: Worths, value: float) -> str:
    if found.measure in ("share", "lose"):
        return numbers.percent(value)
    return numbers.amount(value, 2) if abs(value) < float("inf") else say.MAY_NOT_END()


def _ending(match: Match) -> str:
    game, length, as_listed = match.game, numbers.turns(len(match.turns)), Sides.listed(match.game)
    first = as_listed.winning(match.turns[-1].winners or ())
    if hooks.is_cooperative(game):
        return (say.OVER if aim_of(game, match.aim).is_score else say.WON if first else say.LOST)(turns=length)
    if isinstance(first, AllBut):
        return say.LOSES(side=labels.sides_text(game, set(range(len(as_listed))) - set(first)), turns=length)
    names = labels.sides_text(game, first) if first else ""
    return (say.SHARE_FIRST_PLACE if first[1:] else say.WINS if first else say.ALL_LOSE)(
        side=names, sides=names, turns=length
    )


def _points(match: Match) -> Counter[Any]:
    """By seat, from `turn.score`."""
    points = Counter[Any]()
    for turn in match.start, *match.turns:
        points.update(turn.points)
    return points


def _final_points(match: Match) -> list[str]:
    points, scores = _points(match), match.turns[-1].scores
    if not points and not (scores and aim_of(match.game, match.aim).is_score):
        return []
    totals = Sides.listed(match.game).totals(
        [points[seat] for seat in range(match.game.players)] if points else scores[-1]
    )
    named = zip(labels.side_labels(match.game), map(numbers.number, totals), strict=True)
    each = [say.POINTS_OF(side=side, points=own) if totals[1:] else own for side, own in named]
    return [say.POINTS(points=listed(each))]


class Row(NamedTuple):
    turn: str
    who: str
    text: str
    picture: str = ""
    chances: Sequence[str] = ()


def table(match: Match, most: float = MOST_TURNS) -> list[Row]:
    """The first row is the header. Of more than `most` turns, the middle is left out."""
    shown = sides(match) if _has_chances(match) else ()
    rows = [Row(say.TURN(), say.WHO(), say.WHAT(), "", shown)]
    for number, (turn, own) in enumerate(zip([match.start, *match.turns], told(match), strict=True)):
        lines = own.lines
        if len(lines) > _MOST_LINES and most <= MOST_TURNS:
            lines = [*lines[: _MOST_LINES // 2], say.STEPS_LEFT_OUT(len(lines) - _MOST_LINES // 2 - 10), *lines[-10:]]
        chances = [numbers.percent(chance, 0) for chance in own.chances] if shown and own.chances else [""] * len(shown)
        rows.append(Row(grouped(number) if number else "", _mover(match, turn), " ".join(lines), own.picture, chances))
    if len(match.turns) > most:
        kept = int(most) // 3
        rows[2 + kept : -kept] = [Row("…", "", say.TURNS_LEFT_OUT(len(match.turns) - 2 * kept), "", [""] * len(shown))]
    return rows


@dataclass(frozen=True)
class _Report(Summary):
    """Its table has sentences, which wrap, and pictures."""

    rows: Sequence[Row]

    def table_text(self) -> str:
        return "\n".join(line.rstrip() for line in self._lines())

    def _lines(self) -> Iterator[str]:
        turn, who = (max(len(row[column]) for row in self.rows) for column in (0, 1))
        widths = [max(map(len, column)) for column in zip(*(row.chances for row in self.rows), strict=True)]
        room = max(_NARROWEST, WIDTH - turn - who - 4 - sum(widths) - 2 * len(widths))
        room = min(room, max(len(row.text) for row in self.rows))
        for row in self.rows:
            *above, last = [*textwrap.wrap(row.text, room), *row.picture.splitlines()] or [""]
            chances = "".join(f"  {chance:>{width}}" for chance, width in zip(row.chances, widths, strict=True))
            for number, line in enumerate([*above, f"{last:{room}}{chances}"]):
                yield (" " * (turn + who + 4) if number else f"{row.turn:>{turn}}  {row.who:{who}}  ") + line

    def table_html(self) -> str:
        left, lines = ' style="text-align: left"', []
        for number, row in enumerate(self.rows):
            cell = "td" if number else "th"
            what = f"<{cell}{left}>{tag('span', row.text)}{row.picture and tag('pre', row.picture)}</{cell}>"
            who = f'<{cell} style="white-space: nowrap">{tag("span", row.who)}</{cell}>'
            lines.append(f"<tr>{tag(cell, row.turn)}{who}{what}{''.join(tag(cell, own) for own in row.chances)}</tr>")
        table = f"<table>{''.join(lines)}</table>"
        return f'<div style="max-height: 50em; overflow: auto">{table}</div>' if len(lines) > _MOST_LINES else table


def summary(match: Match, most: float = MOST_TURNS) -> Summary:
    lines = [result(match), *[Tip(say.HOW_TO_SEE_ALL())] * (len(match.turns) > most), *basis(match)]
    if match.seat is not None and not match.has_secrets:
        lines.append(say.SEES_ALL(seat=labels.seat_labels(match.game)[match.seat]))
    return _Report(title(match), table(match, most), lines, match.assumptions)


def records(match: Match) -> list[dict[str, Any]]:
    """For JSON: the start, and then each turn."""
    return [
        {"turn": number, "seat": turn.seat, "rolls": turn.rolls, "chosen": turn.chosen, "events": turn.events}
        | {"text": " ".join(own.lines), "state": words.named_fields(turn.state) or turn.state, "chances": own.chances}
        for number, (turn, own) in enumerate(zip([match.start, *match.turns], told(match), strict=True))
    ]


def rows(match: Match, first: int = 0) -> list[dict[str, Any]]:
    """Sides count from `first`."""
    found = records(match)[1:]
    for row, turn in zip(found, match.turns, strict=True):
        chances = enumerate(row.pop("chances") or (), first)
        row |= {"state": turn.state, **{f"{match.measure}_{side}": chance for side, chance in chances}}
        row |= {"method": match.method} if match.method else {}
    return found


class Curve(NamedTuple):
    series: dict[str, tuple[float | None, ...]]
    """By side: at the start and after each turn."""
    axis: str
    is_chance: bool


def curve(match: Match) -> Curve | None:
    """The chances, or where they are not known, the scores."""
    played = [match.start, *match.turns]
    if match.chances and _has_chances(match):
        names, axis = sides(match), say.LOSE_AXIS() if match.measure == "lose" else say.CHANCE_AXIS()
        values: list[Any] = [row or [None] * len(names) for row in match.chances]
    elif all(turn.scores for turn in played):
        names, axis = labels.side_labels(match.game), say.SCORE_AXIS()
        values = [Sides.listed(match.game).totals(turn.scores[-1]) for turn in played]
    elif _points(match):
        names, axis = labels.side_labels(match.game), say.SCORE_AXIS()
        by_seat = ([turn.points[seat] for seat in range(match.game.players)] for turn in played)
        values = np.cumsum([Sides.listed(match.game).totals(points) for points in by_seat], axis=0).tolist()
    else:
        return None
    return Curve(dict(zip(names, zip(*values, strict=True), strict=True)), axis, _has_chances(match))


def plot(match: Match, ax: "Axes | None") -> "Axes":
    from playodds.present import charts

    if not (found := curve(match)):
        raise InputError(say.NOTHING_TO_PLOT())
    series: Any = found.series

    def draw(ax: "Axes") -> None:
        charts.lines(ax, range(len(match.turns) + 1), series, say.TURNS_AXIS(), found.axis, percent=found.is_chance)
        if found.is_chance:
            ax.set_ylim(-0.03, 1.03)

    return charts.plotted(ax, draw, result(match), basis(match)[-1] if found.is_chance else "", title(match))
