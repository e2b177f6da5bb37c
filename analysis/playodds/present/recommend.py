"""A recommendation as words, a table and a plot."""

from typing import TYPE_CHECKING, Any

from playodds.analyses.goals import GOALS
from playodds.analyses.recommend import Recommendation, ToyCount, adviser_for
from playodds.present import charts, findings, numbers
from playodds.present.messages import recommend as say
from playodds.present.summary import Summary
from playodds.present.wording import Wording
from playodds.results.messages import PLAYERS
from playodds.results.odds import EQUAL
from playodds.support.errors import listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FOR_SEATS = Wording(has_teams=False, has_loser=False)


def reason(advice: Recommendation) -> str:
    return " ".join(paragraphs(advice))


def paragraphs(advice: Recommendation) -> list[str]:
    """The answer, then whatever else there is to say."""
    if advice.allies:
        return [verdict(advice)]
    parts = [[verdict(advice), *outcome(advice)], standing(advice), _rivals(advice), quicker(advice)]
    parts += [house_rule(advice), styles(advice)]
    if advice.method != "exact":
        parts.append([say.SOME_SIMULATED()])
    if advice.chosen and advice.chosen.strategies:
        parts.append(findings.strategies(advice.game, advice.chosen.strategies))
    return [" ".join(sentences) for sentences in parts if sentences]


def verdict(advice: Recommendation) -> str:
    if advice.allies:
        return " ".join(findings.allies(advice))
    if advice.chosen is None:
        if not any(own.always_ends for own in advice.candidates):
            return say.NONE_ENDS()
        return say.NONE_FITS() if shortest(advice) else say.LENGTH_UNKNOWN()
    toys = advice.chosen.toys
    if advice.goal_met:
        return say.USE(toys)
    if advice.rulebook_toys == (toys,) and not advice.range_given:
        return say.RULE_MISSES_GOAL(toys)
    if measure(advice.chosen, advice.goal) > EQUAL:
        return (say.NEAREST_IN_TIME if advice.minutes else say.NEAREST)(toys)
    return (say.FAIREST_IN_TIME if advice.minutes else say.FAIREST)(toys)


def outcome(advice: Recommendation) -> list[str]:
    """What the advised count achieves and how long it takes; without one, the shortest game."""
    if advice.chosen:
        return [effect(advice.chosen, advice.goal), length(advice.chosen)]
    quickest = None if advice.allies else shortest(advice)
    return [say.SHORTEST(quickest.toys), length(quickest)] if quickest else []


def effect(count: ToyCount, goal: str) -> str:
    if measure(count, goal) <= EQUAL:
        return _worded(count)(say.EVEN if goal == "fair" else say.NEVER[goal])()
    return numbers.marked(_worded(count)(say.EFFECT[goal])(**_fields(count, goal)), count)


def length(count: ToyCount) -> str:
    if count.mean_minutes is not None and count.mean_turns < 1e15:
        mean, most = numbers.minutes(count.mean_minutes), numbers.minutes_within(count.minutes_p90 or 0)
    else:
        mean, most = numbers.turns(count.mean_turns), numbers.turns(count.turns_p90 or 0)
    return say.TAKES_ON_AVERAGE(mean=mean) if count.turns_p90 is None else say.TAKES(mean=mean, most=most)


def standing(advice: Recommendation) -> list[str]:
    """How the advised count stands to the rulebook."""
    if not advice.rulebook_toys and not advice.range_given:
        return [say.NO_RANGE(counts=listed(numbers.runs(own.toys for own in advice.candidates)))]
    if advice.toys is None or not advice.rulebook_toys:
        return []
    counts = listed(numbers.runs(advice.rulebook_toys), "or")
    advised = [own for own in advice.candidates if own.toys in advice.rulebook_toys]
    in_time = [own for own in advised if own.fits(advice.minutes)]
    if not advice.is_house_rule:
        if advice.range_given or not advice.goal_met:
            return []
        if len(advice.rulebook_toys) == 1:
            return [say.AS_THE_RULEBOOK(advice.toys)]
        return [(say.BEST_IN_RANGE if in_time == advised else say.BEST_IN_RANGE_IN_TIME)(counts=counts)]
    if advice.range_given:
        why = say.OWN_RANGE
    elif in_time:
        why = say.RANGE_MISSES_GOAL if in_time == advised else say.RANGE_MISSES_GOAL_IN_TIME
    else:
        why = say.RANGE_TOO_LONG
    adviser = adviser_for(advice.game)
    box = adviser.toys_in_box
    too_many = [say.BEYOND_THE_BOX(box)] if box and advice.toys > box else []
    late = [own for own in advised if not advice.range_given and own not in in_time and own.minutes_p90]
    needs = [say.NEEDS(own.toys, minutes=numbers.minutes_within(own.minutes_p90 or 0)) for own in late[:1]]
    return [why(counts=counts), *needs, *too_many, *adviser.on_count(advice.toys)]


def quicker(advice: Recommendation) -> list[str]:
    count = advice.quicker
    return [say.QUICKER(), _with(count, advice.goal), length(count)] if count else []


def house_rule(advice: Recommendation) -> list[str]:
    if (better := advice.house_rule) is None:
        return []
    remarks = adviser_for(advice.game).on_count(better.toys)
    return [say.HOUSE_RULE(), _with(better, advice.goal), length(better), *remarks]


def styles(advice: Recommendation) -> list[str]:
    return adviser_for(advice.game).on_styles(advice.goal, advice.styles) if len(advice.styles) > 1 else []


def measure(count: ToyCount, goal: str) -> float:
    """The number that `say.MEASURES` names for this goal."""
    return 1 - count.tie if goal == "winner" else GOALS[goal].value(count)


def measure_text(count: ToyCount, goal: str, digits: int = 1) -> str:
    return numbers.in_points(count.gap) if goal == "fair" else numbers.percent(measure(count, goal), digits)


def summary(advice: Recommendation) -> Summary:
    if advice.allies:
        return Summary(verdict(advice), [], (), advice.assumptions)
    clock = any(own.mean_minutes is not None for own in advice.candidates)
    lengths = [(say.MEAN_MINUTES if clock else say.MEAN_TURNS)(), say.MOST_MINUTES()]
    worded = _worded(advice.candidates[0])
    table = [[say.TOYS(), *(worded(name)() for name in say.MEASURES.values()), *lengths, ""]]
    for own in _by_toys([*advice.candidates, *filter(None, [advice.house_rule])]):
        mean, most = (own.mean_minutes, own.minutes_p90) if clock else (own.mean_turns, own.turns_p90)
        times = [numbers.amount(mean, 1), numbers.bound(most)]
        table.append([str(own.toys), *(measure_text(own, goal) for goal in say.MEASURES), *times, _remark(advice, own)])
    answer, *more = paragraphs(advice)
    method = numbers.source_note(*advice.candidates)
    lines = [*more, *findings.refusal(advice), f"{worded(say.ADVANTAGE_MEANS)()} {method}"]
    return Summary(answer, table, lines, advice.assumptions)


def rows(advice: Recommendation) -> list[dict[str, Any]]:
    released = ("toys", "tie", "all_tie", "gap", "mean_turns", "minutes_p90", "always_ends", "method")
    return [
        {key: getattr(own, key) for key in released}
        | {"recommended": own.toys == advice.toys, "goal": advice.goal, "assumptions": " ".join(advice.assumptions)}
        | {"mean_minutes": own.mean_minutes, "house_rule": _outside(advice, own)}
        for own in advice.candidates
    ]


def plot(advice: Recommendation, ax: "Axes | None") -> "Axes":
    counts = _by_toys([*advice.candidates, *advice.other_counts])
    scale, worded = 100 if advice.goal == "fair" else 1, _worded(counts[0])

    def draw(ax: "Axes") -> None:
        heights = {own.toys: scale * measure(own, advice.goal) for own in counts}
        name = axis_label(advice.goal, worded)
        charts.lines(ax, list(heights), {"": list(heights.values())}, say.TOYS(), name, percent=scale == 1)
        ring: dict[str, Any] = {"s": 160, "facecolors": "none", "edgecolors": ax.lines[-1].get_color(), "zorder": 3}
        if chosen := advice.chosen:
            ax.scatter(chosen.toys, heights[chosen.toys], label=say.RECOMMENDED(), linewidths=2, **ring)
        if late := [own.toys for own in counts if not own.fits(advice.minutes)]:
            ax.scatter(late, [heights[toys] for toys in late], 60, charts.GREY, marker="x", label=say.TOO_LONG())
        if advised := advice.rulebook_toys:
            charts.mark_range(ax, range(advised[0], advised[-1] + 1), say.IN_THE_RULEBOOK())
        charts.legend(ax)

    title = " ".join([verdict(advice), *outcome(advice)[:1]])
    label = say.PLOT_LABEL(players=PLAYERS(advice.game.players), measure=worded(say.MEASURES[advice.goal])())
    return charts.plotted(ax, draw, title, numbers.source_note(*counts), label)


def axis_label(goal: str, worded: Wording = FOR_SEATS) -> str:
    return worded(say.ADVANTAGE_AXIS if goal == "fair" else say.MEASURES[goal])()


def _rivals(advice: Recommendation) -> list[str]:
    best, second = advice.chosen, advice.candidate(advice.runner_up)
    if best is None or not advice.goal_met:
        return []
    if advice.as_good:
        fairest = all(own.gap > best.gap + EQUAL for own in advice.candidates if own.toys in advice.as_good)
        counts = listed(numbers.runs(advice.as_good))
        return [
            _worded(best)(say.AS_GOOD)(counts=counts, toys=best.toys)
            if fairest
            else say.AS_GOOD_AND_FAIR(counts=counts)
        ]
    if second is None or second == advice.quicker or not GOALS[advice.goal].met(second):
        return []
    return [say.NEXT_BEST(sentence=_with(second, advice.goal))]


def _worded(count: ToyCount) -> Wording:
    return Wording(count._has_teams, bool(count._lose))


def _with(count: ToyCount, goal: str) -> str:
    return numbers.marked(_worded(count)(say.WITH[goal])(count.toys, **_fields(count, goal)), count)


def _fields(count: ToyCount, goal: str) -> dict[str, str]:
    if goal == "fair":
        chances = count._lose or count.share
        return {"high": numbers.percent(max(chances)), "low": numbers.percent(min(chances))}
    return {"often": numbers.how_often(measure(count, goal))}


def shortest(advice: Recommendation) -> ToyCount | None:
    timed = [own for own in advice.candidates if own.always_ends and own.minutes_p90 is not None]
    return min(timed, key=lambda own: own.minutes_p90 or 0, default=None)


def _remark(advice: Recommendation, count: ToyCount) -> str:
    remarks = {
        say.RECOMMENDED: count.toys == advice.toys,
        say.IS_HOUSE_RULE: _outside(advice, count) and count.fits(advice.minutes),
        say.MAY_NOT_END: not count.always_ends,
        say.TOO_LONG: count.always_ends and not count.fits(advice.minutes),
        say.SIMULATED: count.method != "exact",
    }
    return ", ".join(remark() for remark, applies in remarks.items() if applies)


def _outside(advice: Recommendation, count: ToyCount) -> bool:
    return bool(advice.rulebook_toys) and count.toys not in advice.rulebook_toys


def _by_toys(counts: list[ToyCount]) -> list[ToyCount]:
    return sorted({own.toys: own for own in counts}.values(), key=lambda own: own.toys)
