"""Single games, played in Python and kept turn by turn, and the story that many of them tell."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

from playodds.engines.simulate.estimates import mean_interval, proportion
from playodds.engines.story import OddsSource, Story, half_time_of, measure_of
from playodds.model import hooks
from playodds.model.played import Played
from playodds.model.sides import Sides
from playodds.model.story import NOBODY, Finals, Scores, margin, margins, scores_at_half_time, sole_leader


class Trace(NamedTuple):
    states: list[Any]
    """Where each turn began."""
    scores: list[Scores]
    """Before each call of `turn` or `play`, and after the last; empty for a game without `scores`."""
    winners: tuple[int, ...] | None
    """None if the game was stopped."""


def trace_of(turns: Iterator[Played], max_turns: int) -> Trace:
    played = list(islice(turns, max_turns + 1))
    scores = [scores for turn in played for scores in turn.scores]
    return Trace([turn.position for turn in played[:-1]], scores, played[-1].winners)


class PlayedStory:
    """The simulated counterpart of the `ChainStory`."""

    def __init__(self, game: Any, traces: Iterable[Trace]) -> None:
        self.game, setbacks, sides = game, hooks.method(game, "setbacks"), Sides.listed(game)
        self.played: list[tuple[list[Scores], tuple[int, ...] | None]] = []
        self.setbacks: list[list[float]] = []
        for states, scores, winners in traces:
            changing = [scores[0], *(after for before, after in pairwise(scores) if after != before)]
            self.played.append(([*map(sides.totals, changing)], winners and sides.winning(winners)))
            if setbacks:
                self.setbacks.append([float(sum(own)) for own in zip(*map(setbacks, states), strict=True)])
        self.first_scores = self.played[0][0][0]
        counts = Counter((winners, scores[-1]) for scores, winners in self.played if winners is not None)
        self.finals: Finals = {final: games / len(self.played) for final, games in counts.items()}

    def told(self, odds: OddsSource) -> Story:
        games, half_time = len(self.played), half_time_of(self.game, self.first_scores, self.finals, odds)
        changes = [_lead_changes(scores) for scores, _ in self.played]
        chances = {"comeback": sum(self._is_comeback(*game, half_time) for game in self.played) / games}
        if hooks.toys_of(self.game):
            chances["no_toy"] = sum(chance for (_, scores), chance in self.finals.items() if not min(scores))
        leads = [margin(winners, scores[-1]) for scores, winners in self.played if winners is not None]
        found: dict[str, Any] = {"margin": margins(self.finals), "lead_changes": sum(changes) / games, **chances}
        intervals: dict[str, Any] = {key: proportion(chance, games) for key, chance in chances.items()}
        intervals |= {"lead_changes": _interval(changes), "mean_margin": _interval(leads)}
        if by_seat := list(zip(*self.setbacks, strict=True)):
            found["knock_offs"] = tuple(sum(own) / games for own in by_seat)
            intervals["knock_offs"] = tuple(map(_interval, by_seat))
        return Story(**found, half_time=half_time, measure=measure_of(self.finals), games=games, intervals=intervals)

    def _is_comeback(self, scores: list[Scores], winners: tuple[int, ...] | None, half_time: int) -> bool:
        if winners is None or len(winners) != 1:
            return False
        steps = zip([None, *scores], scores, strict=False)
        then = next(filter(None, (scores_at_half_time(self.game, *step, half_time) for step in steps)), None)
        return then is not None and then[winners[0]] < max(then)


def _lead_changes(scores: list[Scores]) -> int:
    leaders = [seat for seat in map(sole_leader, scores) if seat != NOBODY]
    return sum(before != after for before, after in pairwise(leaders))


def _interval(values: Iterable[float]) -> tuple[float, float]:
    values = list(values)
    return mean_interval(sum(values), sum(value**2 for value in values), len(values))
