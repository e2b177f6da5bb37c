"""Every answer that the page's picker can give, as finished text. Its script only looks them up."""

from collections.abc import Mapping
from typing import Any

from playodds.analyses.recommend import Recommendation, ToyCount, adviser_for
from playodds.games.hopp.chapters import messages as say
from playodds.games.hopp.chapters.toy_counts import Counts, goal_name
from playodds.model.keys import name_of
from playodds.present import numbers
from playodds.present import recommend as worded
from playodds.present.messages import recommend as names
from playodds.present.report.page import Table, Widget
from playodds.results import messages as labels

GOALS = ("winner", "nobody-loses", "fair")
LIMITS = (None, 5, 10, 15, 20, 30)


def picker(game: Any, title: str, counts: Mapping[int, Counts]) -> list[Widget]:
    """None without counts."""
    if not counts:
        return []
    advice = {
        players: {(goal, limit): own.advice.recommend(goal, limit) for limit in LIMITS for goal in GOALS}
        for players, own in counts.items()
    }
    lookup = {
        "name": name_of(game),
        "title": title,
        "players": game.players,
        "answers": {
            players: {f"{goal} {limit or ''}": _answer(one) for (goal, limit), one in own.items()}
            for players, own in advice.items()
        },
        "counts": {players: _comparison(own) for players, own in counts.items()},
    }
    data = {
        "lookup": lookup,
        "tables": [_table(title, players, own) for players, own in advice.items()],
        "goals": [(goal, goal_name(goal)) for goal in GOALS],
        "limits": [(limit or "", _limit_name(limit)) for limit in LIMITS],
        "toys_label": names.TOYS(),
        "advantage_means": names.ADVANTAGE_MEANS(),
    }
    return [Widget("picker", __package__, say.HOW_MANY_TOYS(), data, short_title=say.HOW_MANY())]


def advised(advice: Recommendation) -> ToyCount | None:
    """The count that meets the goal, if need be by a house rule."""
    return advice.chosen if advice.goal_met else advice.house_rule


def _answer(advice: Recommendation) -> dict[str, Any]:
    """The advised count stands in large letters, and each paragraph is about one count."""
    count = advised(advice)
    if advice.goal_met:
        text = [*worded.outcome(advice), *worded.styles(advice)]
        more = [worded.standing(advice), worded.quicker(advice), worded.house_rule(advice)]
    else:
        text = [worded.verdict(advice), *worded.outcome(advice), *worded.styles(advice)]
        more = [worded.standing(advice), worded.quicker(advice)]
    if count and not advice.goal_met:
        remarks = adviser_for(advice.game).on_count(count.toys)
        text, more = [worded.effect(count, advice.goal), worded.length(count), *remarks], [text, *more]
    return {
        "headline": labels.TOYS(count.toys) if count else _no_count(advice),
        "met": bool(count),
        "house_rule": bool(count) and (advice.is_house_rule or not advice.goal_met),
        "text": " ".join(text),
        "more": [" ".join(part) for part in more if part],
        "toys": count.toys if count else advice.toys or advice.rulebook_toys[0],
    }


def _no_count(advice: Recommendation) -> str:
    return say.NO_ADVICE() if advice.toys is None else say.NOT_POSSIBLE()


def _comparison(counts: Counts) -> dict[str, Any]:
    """A bar is its text and its height, from 0 to 1. All counts share a scale, so that bars keep their size."""
    owns = list(counts.candidates.values())
    panels = [
        _panel(
            worded.axis_label(goal), [(worded.measure_text(own, goal, 0), worded.measure(own, goal)) for own in owns]
        )
        for goal in ("winner", "tie", "nobody-loses", "fair")
    ]
    minutes = [(numbers.amount(own.mean_minutes, 1), own.mean_minutes if own.always_ends else 0) for own in owns]
    return {
        "panels": [*panels, _panel(say.MINUTES_ON_AVERAGE(), minutes)],
        "seats": [
            _panel(say.SHARES_WITH(own.toys), [(numbers.percent(share), share) for share in own.share]) for own in owns
        ],
        "remarks": [" ".join(_remarks(counts, own)) for own in owns],
    }


def _panel(title: str, bars: list[tuple[str, Any]]) -> dict[str, Any]:
    top = max(value for _, value in bars) or 1
    return {"title": title, "bars": [(text, round(value / top, 3)) for text, value in bars]}


def _remarks(counts: Counts, count: ToyCount) -> list[str]:
    standing = say.COUNT_IN_RULEBOOK if count in counts.advised else say.COUNT_IS_HOUSE_RULE
    length = worded.length(count) if count.always_ends else say.MAY_NOT_END()
    return [standing(count.toys), *counts.advice.adviser.on_count(count.toys), length, counts.note]


def _table(title: str, players: int, advice: Mapping[tuple[str, int | None], Recommendation]) -> Table:
    rows = [[_limit_name(limit), *(cell(advice[goal, limit]) for goal in GOALS)] for limit in LIMITS]
    caption = say.GAME_AND_CHILDREN(title=title, children=say.CHILDREN(players))
    return Table("", caption, [[say.TIME(), *map(goal_name, GOALS)], *rows], [])


def cell(advice: Recommendation) -> str:
    """The advice in two lines: the count, then how well it works and how long it takes."""
    count = advised(advice)
    if count is None:
        return _cell_without_advice(advice)
    toys = labels.TOYS(count.toys) if count.toys in advice.rulebook_toys else say.HOUSE_RULE_TOYS(count.toys)
    effect = say.CELL_FOR_FAIRNESS if advice.goal == "fair" else say.CELL
    text = numbers.marked(effect(value=worded.measure_text(count, advice.goal, 0), minutes=_minutes(count)), count)
    if (quicker := advice.quicker) and advice.goal != "fair":
        text += " " + say.CELL_QUICKER(toys=labels.TOYS(quicker.toys), minutes=_minutes(quicker))
    return f"{toys}\n{text}"


def _minutes(count: ToyCount) -> str:
    return numbers.amount(max(1, count.mean_minutes or 0))


def _cell_without_advice(advice: Recommendation) -> str:
    """It still says how long the nearest game takes."""
    headline = _no_count(advice)
    count = advice.chosen or worded.shortest(advice)
    if count is None or count.minutes_p90 is None:
        return headline
    length = say.CELL_WITH_BOUND(toys=labels.TOYS(count.toys), minutes=numbers.minutes_within(count.minutes_p90))
    return f"{headline}\n{numbers.marked(length, count)}"


def _limit_name(limit: int | None) -> str:
    return numbers.minutes(limit) if limit else say.NO_LIMIT()
