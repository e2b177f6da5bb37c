"""Test a simulation against the exact answer.

Every comparison is a count of games, so it has an exact binomial test. The false-alarm rate is divided
among them (Bonferroni), which holds however they depend on each other.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import special

from playodds.engines.effort import Effort, simulated
from playodds.engines.playouts.plan import Plan
from playodds.model.game import Game
from playodds.present import labels
from playodds.present.summary import Summary
from playodds.present.wording import percent
from playodds.results.length import MOST_ENTRIES, or_none
from playodds.results.odds import Odds
from playodds.results.plain import plain
from playodds.results.result import Result
from playodds.support.budget import DEFAULT_MEMORY, Budget

FALSE_ALARM_RATE = 1e-5
_SOLVER_SLACK = 1e-11
_MOST_BINS = 40
_TURNS_TO_PLAY = 1e8


@dataclass(frozen=True)
class Comparison:
    event: str
    exact: float
    simulated: float
    p_value: float


@dataclass(frozen=True, repr=False)
class Check(Result):
    """True if the simulation agrees with the exact answer."""

    passed: bool
    game: str
    games: int
    seed: int
    false_alarm_rate: float
    threshold: float
    """The check fails if any p-value is below this."""
    comparisons: tuple[Comparison, ...]
    assumptions: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.passed

    _presenter = __name__

    def to_dict(self) -> dict[str, Any]:
        return plain(self)

    def _rows(self) -> list[dict[str, Any]]:
        whole = {"games": self.games, "seed": self.seed, "assumptions": " ".join(self.assumptions)}
        return [asdict(own) | {"agrees": own.p_value >= self.threshold} | whole for own in self.comparisons]

    def _summary(self) -> Summary:
        lengths = [own for own in self.comparisons if own.event.startswith("Lasts")]
        worst = min(lengths, key=lambda own: own.p_value, default=None)
        rows = [
            (own.event, percent(own.exact, 3), percent(own.simulated, 3), f"{own.p_value:.2g}")
            for own in self.comparisons
            if own == worst or (own not in lengths and (own.exact or own.simulated))
        ]
        of_lengths = f"Of {len(lengths)} comparisons of length, the worst is shown."
        if not lengths:
            of_lengths = "Lengths were NOT compared: their exact distribution is beyond the budget."
        return Summary(
            f"{self.game}: the simulation {'agrees' if self.passed else 'DISAGREES'} with the exact answer.",
            [("", "exact", "simulated", "p-value"), *rows],
            [
                f"{self.games:,} games, seed {self.seed}. {of_lengths}",
                f"A p-value below {self.threshold:.1e} fails. A correct simulator fails at most once in "
                f"{1 / self.false_alarm_rate:,.0f} checks, over all {len(self.comparisons)} comparisons.",
            ],
            self.assumptions,
        )


def check(
    game: Game,
    games: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    *,
    max_turns: int | None = None,
    executor: Executor | None = None,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    strategies: Any = None,
) -> Check:
    """Simulate, and compare outcomes and lengths with the exact answer. By default it plays a million games,
    or fewer of a long game."""
    effort = Effort(Budget.of(memory, insist), Plan(games, seed, threads, max_turns, executor), True, strategies)
    return checked(effort.odds(game), effort)


def checked(exact: Odds, effort: Effort) -> Check:
    plan = effort.plan
    max_turns = plan.max_turns or MOST_ENTRIES - 1
    games = plan.games or int(np.clip(round(_TURNS_TO_PLAY / min(exact.length.mean(), max_turns), -3), 1e3, 1e6))
    return against(exact, simulated(effort.engine(exact.game), replace(plan, games=games, max_turns=max_turns)))


def against(exact: Odds, played: Odds) -> Check:
    assert played.games and played.seed is not None  # noqa: PT018
    comparisons = tuple(
        Comparison(event, chance, part, _p_value(round(part * played.games), played.games, chance - late, chance))
        for event, chance, late, part in _events(exact, played)
    )
    threshold = FALSE_ALARM_RATE / len(comparisons)
    passed = all(own.p_value >= threshold for own in comparisons)
    title = labels.headline_of(exact.game)
    return Check(
        passed,
        title,
        played.games,
        played.seed,
        FALSE_ALARM_RATE,
        threshold,
        comparisons,
        tuple(exact.assumptions),
    )


def _events(exact: Odds, played: Odds) -> Iterator[tuple[str, float, float, float]]:
    """Each event's name, its chance, how much of that may come too late to be seen, and its part of the games."""
    cap = played.max_turns or 0
    running = or_none(lambda: exact.length.sf(cap))
    # Where the lengths are beyond the budget, Markov's inequality bounds the games that end late.
    late = min(1.0, exact.length.mean() / cap) if running is None else running - (exact.unfinished or 0)
    for label, chance, part in zip(labels.seat_labels(exact.game), exact.win, played.win, strict=True):
        yield f"{label} wins alone", chance, late, part
    for key, event in labels.ENDINGS.items():
        if getattr(exact, key) is not None and getattr(played, key) is not None:
            yield event(), getattr(exact, key), late, getattr(played, key)
    if running is None:
        return
    yield f"Still running after {cap:,} turns", running, 0, played.timed_out or 0
    # Bins come from the exact answer alone. Thin ones are pooled, and the last takes the tail.
    by = exact.length._by[: cap + 1]
    thinnest = max(1 / _MOST_BINS, 20 / (played.games or 1))
    rare = [
        level for level in (1e-4, 1e-3, 1e-2, 0.99, 0.999, 0.9999) if min(level, 1 - level) * (played.games or 1) >= 20
    ]
    levels = np.concatenate([np.arange(thinnest, 1, thinnest), rare])
    cuts = sorted({0, cap, *(cut for cut in np.searchsorted(by, levels).tolist() if cut < len(by))})
    spans = {*pairwise(cuts), *((0, cut) for cut in cuts[2::3]), (0, max(0, int(np.argmax(by > 0)) - 1))} - {(0, 0)}
    for low, high in sorted(spans):
        chance, part = (odds.length.cdf(high) - odds.length.cdf(low) for odds in (exact, played))
        yield f"Lasts {f'{low + 1:,} to ' * (low + 1 < high)}{high:,} turns", chance, 0, part


def _p_value(hits: int, games: int, least: float, most: float) -> float:
    """Two-sided, for a chance known to lie between `least` and `most`."""
    least, most = max(0.0, least - _SOLVER_SLACK), min(1.0, most + _SOLVER_SLACK)
    so_few = special.betaincc(hits + 1, games - hits, least) if hits < games else 1.0
    so_many = special.betainc(hits, games - hits + 1, most) if hits else 1.0
    return float(min(1.0, 2 * so_few, 2 * so_many))


summary = Check._summary
rows = Check._rows
