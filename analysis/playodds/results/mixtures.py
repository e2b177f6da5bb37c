"""The odds of a game that is played in one of several ways, each as often as any other."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from playodds.results.distribution import Distribution, Outcomes, is_time, outcomes_in
from playodds.results.length import Length, LengthTable, as_float, endless_part, known_cdf
from playodds.results.odds import LENGTHS_SIMULATED, Odds, ended_events, kept_scores


def mixed_odds(ways: Sequence[Odds]) -> Odds:
    """For exact odds. Where a game gets stuck, and which seats are allies, belongs to one way and is left out."""
    ends = [1 - (odds.unfinished or 0) for odds in ways]

    def mean_of(key: str) -> Any:
        return _mean([getattr(odds, key) for odds in ways])

    def by_side(key: str) -> Any:
        return tuple(map(_mean, zip(*(getattr(odds, key) or [0] * len(odds.win) for odds in ways), strict=True)))

    def distribution(own: Callable[[Odds], Any]) -> Any:
        parts = [(weight, own(odds)) for weight, odds in zip(ends, ways, strict=True) if weight]
        return _mixed_distribution(*zip(*parts, strict=True))

    scored = range(max(len(kept_scores(odds)) for odds in ways))
    equilibria, regrets = {odds.equilibrium for odds in ways} - {None}, [odds.regret for odds in ways]
    notes = Counter(note for odds in ways for note in odds.notes)
    return replace(
        ways[0],
        **{key: mean_of(key) for key in ("tie", "all_tie", "no_winner", "unfinished", "error_bound")},
        **{key: by_side(key) for key in ("win", "share", "lose")},
        _named_loser=by_side("_named_loser") if any(odds._named_loser for odds in ways) else (),
        length=_Lengths([odds.length for odds in ways]).mixed(),
        score=tuple(distribution(lambda odds, side=side: odds.score[side]) for side in scored),  # type: ignore[misc]
        minutes=distribution(lambda odds: odds.minutes) if any(odds.minutes for odds in ways) else None,
        events=_mixed_events([odds.events for odds in ways], [1] * len(ways)),
        _ended_events=partial(_ended_events, ways, ends) if min(ends) < 1 else None,
        regret=None if None in regrets else max(regret or 0.0 for regret in regrets),
        equilibrium=all(equilibria) if equilibria else None,
        notes=tuple(note for note, count in notes.items() if count == len(ways) or note == LENGTHS_SIMULATED),
        stuck=(),
        _stuck_states=(),
        allies={},
    )


def _mean(values: Sequence[Any], weights: Sequence[Any] = ()) -> Any:
    """A Fraction if they are."""
    weights = weights or [1] * len(values)
    return sum(weight * value for weight, value in zip(weights, values, strict=True) if weight) / sum(weights)


def _mixed_events(events: Sequence[Mapping[str, float]], weights: Sequence[float]) -> dict[str, float]:
    names = sorted({name for own in events for name in own})
    return {name: _mean([own.get(name, 0) for own in events], weights) for name in names}


def _ended_events(ways: Sequence[Odds], ends: Sequence[float]) -> dict[str, float]:
    return _mixed_events(list(map(ended_events, ways)), ends) if any(ends) else {}


def _mixed_distribution(weights: Sequence[float], parts: Sequence[Distribution]) -> Distribution:
    def outcomes(over: float) -> Outcomes:
        each, chances = list(map(outcomes_in, parts)), defaultdict[float, float](float)
        for weight, own in zip(weights, each, strict=True):
            for value, chance in zip(own.values.tolist(), own.chances * float(weight / sum(weights)), strict=True):
                chances[value] += chance
        values = sorted(chances)
        return Outcomes(
            np.array(values),
            np.array([chances[value] for value in values]),
            float(_mean([own.tail for own in each], weights)),
            any(own.is_open_below for own in each),
            any(own.is_open_above for own in each),
        )

    return Distribution(outcomes, _mean([part.mean() for part in parts], weights), is_time(parts[0]))


@dataclass(frozen=True)
class _Lengths:
    parts: Sequence[Length]

    def mixed(self) -> Length:
        return Length(
            self.table,
            mean=_mean([part.mean() for part in self.parts]),
            endless=_mean(list(map(endless_part, self.parts))),
            variance=self.variance,
            longest=self.longest,
            far=lambda: self,
            ended_mean=self.ended_mean,
        )

    def table(self) -> LengthTable:
        turns = np.arange(max(len(known_cdf(part)) for part in self.parts))
        return LengthTable(self.ends_at(turns), self.ends_after(len(turns) - 1))

    def ends_at(self, turns: Any) -> Any:
        return _mean([part.pmf(turns) for part in self.parts])

    def ends_after(self, turns: int) -> float:
        return max(0.0, _mean([part.sf(turns) - endless_part(part) for part in self.parts]))

    def variance(self) -> float:
        return float(_mean([part.var() for part in self.parts]) + np.var([as_float(p.mean()) for p in self.parts]))

    def longest(self) -> float:
        return float(max(part.ppf(1) for part in self.parts))

    def ended_mean(self) -> float:
        means = [ended.mean() if (ended := part.if_it_ends()) else math.nan for part in self.parts]
        return float(_mean(means, [1 - endless_part(part) for part in self.parts]))
