"""The toy count to use, and why."""

import math
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from playodds.analyses.compare import sweep
from playodds.engines.effort import Effort
from playodds.games.hopp.toddler import HoppToddler
from playodds.model import hooks
from playodds.model.game import Game, require_game
from playodds.model.keys import keys_of, name_of
from playodds.present import labels
from playodds.present.summary import Summary
from playodds.present.wording import often, percent, points, turns_text
from playodds.results.length import or_none
from playodds.results.odds import EQUAL, Odds, always_ends
from playodds.results.plain import plain
from playodds.results.result import Result
from playodds.support import values
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import InputError, listed

TOYS_IN_THE_BOX = 20


@dataclass(frozen=True)
class Goal:
    measure: str
    sign: int
    """-1 where more is better."""
    event: str

    def cost(self, candidate: "Candidate") -> float:
        return self.sign * getattr(candidate, self.measure)


GOALS = {
    "nobody-loses": Goal("all_tie", -1, "everybody ties"),
    "tie": Goal("tie", -1, "first place is shared"),
    "winner": Goal("tie", 1, "one child wins alone"),
    "fair": Goal("gap", 1, "the seats are even"),
}


@dataclass(frozen=True)
class Candidate:
    toys: int
    tie: float
    all_tie: float
    gap: float
    mean_turns: float
    minutes_p90: float | None
    """9 games in 10 are over by then."""
    always_ends: bool
    method: str

    @classmethod
    def of(cls, odds: Odds) -> "Candidate":
        turns = or_none(lambda: odds.length.ppf(0.9))
        minutes = None if turns is None else hooks.minutes(odds.game, turns)
        toys = hooks.toys_of(odds.game) or 0
        return cls(toys, odds.tie, odds.all_tie, odds.gap, odds.length.mean(), minutes, always_ends(odds), odds.method)

    def fits(self, minutes: float | None) -> bool:
        return minutes is None or (self.minutes_p90 is not None and self.minutes_p90 <= minutes + EQUAL)


@dataclass(frozen=True, repr=False)
class Recommendation(Result):
    toys: int | None
    """None if no count is sure to end, or ends in time."""
    reason: str
    goal: str
    goal_met: bool
    """False if the goal is impossible with every count."""
    as_good: tuple[int, ...]
    """Other counts that meet the goal as well."""
    runner_up: int | None
    candidates: tuple[Candidate, ...]
    minutes: float | None
    method: str
    assumptions: tuple[str, ...]

    _presenter = __name__

    def to_dict(self) -> dict[str, Any]:
        return plain(asdict(self))

    def _rows(self) -> list[dict[str, Any]]:
        notes = {"goal": self.goal, "assumptions": " ".join(self.assumptions)}
        return [asdict(own) | {"recommended": own.toys == self.toys} | notes for own in self.candidates]

    def _summary(self) -> Summary:
        rows = [["toys", "tie", "everybody ties", "gap", "mean turns", "minutes, 9 in 10", "method", ""]]
        for own in self.candidates:
            note = "may not end" if not own.always_ends else "" if own.fits(self.minutes) else "too long"
            rows.append(
                [
                    *(str(own.toys), percent(own.tie), percent(own.all_tie), points(own.gap)),
                    *(turns_text(own.mean_turns, 1), turns_text(own.minutes_p90, 1), own.method),
                    "recommended" if own.toys == self.toys else note,
                ]
            )
        return Summary(self.reason, rows, assumptions=self.assumptions)


def recommend(
    game: Game,
    goal: str = "fair",
    *,
    toys: Iterable[int] | int | None = None,
    minutes: float | None = None,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
    executor: Executor | None = None,
) -> Recommendation:
    """The best toy count for a goal: "nobody-loses", "tie", "winner" or "fair".

    It chooses within the rulebook's range, unless `toys` or `minutes` sets another. With `minutes` it keeps
    to counts with which 9 games in 10 are over by then.
    """
    require_game(game)
    return recommended(game, goal, toys, minutes, Effort.of(memory, insist, exact, games=games, seed=seed), executor)


def recommended(
    game: Game,
    goal: str,
    toys: Iterable[int] | int | None,
    minutes: float | None,
    effort: Effort,
    executor: Executor | None = None,
) -> Recommendation:
    goal = values.word("goal", goal, list(GOALS))
    minutes = None if minutes is None else float(values.amount("minutes", minutes))
    if "toys" not in keys_of(game):
        raise InputError(f"{name_of(game)} has no toys to recommend a count of. Try balance or compare.")
    if minutes is not None and hooks.minutes(game, 1) is None:
        raise InputError(f"{name_of(game)} has no seconds_per_turn, so its minutes are unknown. Add one.")
    answers = partial(sweep, game, effort=effort, digest=Candidate.of, executor=executor)
    if toys is None:
        if not hasattr(game, "advised_toys"):
            raise InputError(f"{name_of(game)} has no range of its own. Give one, such as --toys 5-12.")
        toys = game.advised_toys() if minutes is None else range(1, max(game.advised_toys()) + 1)
        candidates = answers({"toys": toys})
        # Only in the toddler game does every toy add time, so that the minutes set the range's end.
        while minutes and isinstance(game, HoppToddler) and (more := _more_in_time(candidates[-1], minutes)):
            candidates += answers({"toys": more})
    else:
        candidates = answers({"toys": toys})
    return choose(game, sorted({own.toys: own for own in candidates}.values(), key=lambda c: c.toys), goal, minutes)


def _more_in_time(last: Candidate, minutes: float) -> range:
    if not last.fits(minutes) or not last.minutes_p90:
        return range(0)
    enough = math.ceil(min(1.1 * last.toys * minutes / last.minutes_p90 + 1, values.MOST_TOYS))
    return range(last.toys + 1, enough + 1)


def choose(game: Game, candidates: Sequence[Candidate], goal: str, minutes: float | None) -> Recommendation:
    aim = GOALS[goal]
    usable = [own for own in candidates if own.always_ends and own.fits(minutes)]
    best = _best(usable, aim)
    equals = [own for own in usable if best and own != best and aim.cost(own) <= aim.cost(best) + EQUAL]
    second = _best([own for own in usable if own != best and own not in equals], aim)
    met = best is not None and (goal == "fair" or _chance(best, aim) > EQUAL)
    method = "exact" if all(own.method == "exact" for own in candidates) else "simulated"
    if best is None:
        sentences = [_why_none(candidates, minutes)]
    else:
        sentences = [_why(best, aim, met, usable, minutes), *_alternatives(best, equals, second, aim, met)]
    if best and isinstance(game, HoppToddler) and best.toys > TOYS_IN_THE_BOX:
        sentences.append(f"The box holds only {TOYS_IN_THE_BOX}; to keep to those, add --toys 1-{TOYS_IN_THE_BOX}.")
    if method == "simulated":
        sentences.append("Some counts are simulated, so small differences may be luck.")
    return Recommendation(
        toys=best.toys if best else None,
        reason=" ".join(sentences),
        goal=goal,
        goal_met=met,
        as_good=tuple(own.toys for own in equals),
        runner_up=second.toys if second else None,
        candidates=tuple(candidates),
        minutes=minutes,
        method=method,
        assumptions=tuple(labels.assumptions_of(game)),
    )


def _best(candidates: Sequence[Candidate], aim: Goal) -> Candidate | None:
    """Of counts as good, the one with the smallest gap, then the fewest toys."""
    for cost in (aim.cost, lambda own: own.gap):
        least = min(map(cost, candidates), default=0)
        candidates = [own for own in candidates if cost(own) <= least + EQUAL]
    return min(candidates, key=lambda own: own.toys, default=None)


def _chance(candidate: Candidate, aim: Goal) -> float:
    return -aim.cost(candidate) if aim.sign < 0 else 1 - aim.cost(candidate)


def _why(best: Candidate, aim: Goal, met: bool, usable: Sequence[Candidate], minutes: float | None) -> str:
    toys = labels.counted(best.toys, "toy")
    among = _counts([own.toys for own in usable]) + (f", which fit into {minutes:g} minutes" if minutes else "")
    if not met:
        return f"No count can meet the goal: it never happens that {aim.event} with {among}; the fairest is {toys}."
    if aim.measure == "gap":
        return f"Use {toys}: the gap between the seats is {points(best.gap)}, the smallest with {among}."
    if _chance(best, aim) >= 1 - EQUAL:
        return f"Use {toys}: {aim.event} in {often(_chance(best, aim))}."
    return f"Use {toys}: {aim.event} in {often(_chance(best, aim))}, the most you can get with {among}."


def _alternatives(
    best: Candidate, equals: Sequence[Candidate], second: Candidate | None, aim: Goal, met: bool
) -> list[str]:
    sentences = []
    if equals and met:
        why = (
            "the smallest gap"
            if all(own.gap > best.gap + EQUAL for own in equals)
            else "as small a gap, with fewer toys"
        )
        sentences.append(f"As good: {_counts([own.toys for own in equals])}; {best.toys} has {why}.")
    if second:
        loss = points(aim.cost(second) - aim.cost(best))
        effect = (
            f"widens the gap by {loss}"
            if aim.measure == "gap"
            else f"costs {loss}, leaving {percent(_chance(second, aim))}"
        )
        sentences.append(f"The runner-up, {labels.counted(second.toys, 'toy')}, {effect}.")
    return sentences


def _why_none(candidates: Sequence[Candidate], minutes: float | None) -> str:
    ending = [own for own in candidates if own.always_ends and own.minutes_p90 is not None]
    if not any(own.always_ends for own in candidates):
        return "No count can be recommended: with these rules the game may never end."
    if not ending:
        return "No count can be recommended: how long the games take is beyond the budget."
    quickest = min(ending, key=lambda own: own.minutes_p90 or 0)
    return (
        f"No count fits into {minutes:g} minutes: the quickest, {labels.counted(quickest.toys, 'toy')}, "
        f"needs {quickest.minutes_p90:.1f} minutes for 9 games in 10."
    )


def _counts(toys: Sequence[int]) -> str:
    unbroken = len(toys) > 2 and toys[-1] - toys[0] == len(toys) - 1
    return (f"{toys[0]} to {toys[-1]}" if unbroken else listed(toys, "or")) + (" toy" if list(toys) == [1] else " toys")


summary = Recommendation._summary
rows = Recommendation._rows
