"""Test a simulation against the exact answer.

A chance is compared with a count of games, so it has an exact binomial test. The false-alarm rate is divided
among the comparisons (Bonferroni), which holds however they depend on each other.
"""

import math
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Any, Literal

import numpy as np
from scipy import special

from playodds.analyses.coverage import Coverage, coverage_of
from playodds.engines.effort import Effort, simulated
from playodds.engines.in_time import in_time
from playodds.engines.simulate.plan import Plan
from playodds.model.game import Game
from playodds.results import labels
from playodds.results import messages as say
from playodds.results.length import MOST_ENTRIES, known_cdf, or_none
from playodds.results.odds import Odds, always_ends, kept_scores, level_tie
from playodds.results.plain import plain
from playodds.results.result import Result
from playodds.support import clock
from playodds.support.budget import DEFAULT_MEMORY, Budget
from playodds.support.languages import game_words
from playodds.support.messages import local_digits

FALSE_ALARM_RATE = 1e-5
_SOLVER_SLACK = 1e-11
_MOST_BINS = 40
_FEWEST_IN_A_BIN = 20
_FEWEST_EVENTS = 1000  # below this, the normal approximation is not trusted
_TURNS_TO_PLAY, _TURNS_TO_REMEMBER = 1e8, 1e5
_LATE, _FEWEST_TURNS = 1e-8, 100  # for a game that may get stuck: the part of the others that may be stopped too

Kind = Literal["win", "lose", "allies", "ending", "running", "length", "event", "score"]


@dataclass(frozen=True)
class Comparison:
    event: str
    """Its name, for reading."""
    exact: float
    simulated: float
    p_value: float
    kind: Kind = "ending"
    subject: tuple[Any, ...] = ()
    """By kind: the side, the allies, the field of Odds, the turn limit, the first and last turn, or the event."""


@dataclass(frozen=True, repr=False)
class Check(Result):
    """True if the simulation agrees with the exact answer."""

    _presenter = "check"

    passed: bool
    game: str
    games: int
    seed: int
    false_alarm_rate: float
    threshold: float
    """The check fails if any p-value is below this."""
    comparisons: tuple[Comparison, ...]
    assumptions: tuple[str, ...]
    inconclusive: bool = False
    """Nothing disagrees, but so many games timed out that an error could hide among them. It has not passed."""
    hidden: float = 0.0
    """The part of the games that would have ended, but only after `max_turns`."""
    max_turns: int = 0
    coverage: Coverage | None = None
    """For a script: the lines that no game reaches. They do not make the check fail."""

    def __bool__(self) -> bool:
        return self.passed

    def to_dict(self) -> dict[str, Any]:
        return {**plain(self), **self._if_cut_short}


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
    aim: str | None = None,
    seconds: float | None = None,
) -> Check:
    """Simulate, and compare outcomes, lengths and events with the exact answer.

    This tests the solver and the simulator against each other. It cannot tell whether the rules are written down right,
    but it names the lines of a script that no game reaches.

    Parameters
    ----------
    game : any game.
    games : how many to play; by default a million, or fewer of a long game or of best play with secrets.
    seed, threads, max_turns, executor, memory, insist, strategies, aim : as in `simulate`.
    seconds : play fewer games if they would take longer. The exact answer must fit.

    Examples
    --------
    >>> po.check(po.load("pig", goal=10), games=1000).passed
    True
    """
    effort = Effort(
        Budget.of(memory, insist), Plan(games, seed, threads, max_turns, executor), True, strategies, aim=aim
    )
    return in_time(seconds, lambda: check_of(game, effort))


def check_of(game: Game, effort: Effort) -> Check:
    arithmetic = checked(effort.engine(game).solve(), effort)
    return replace(arithmetic, coverage=coverage_of(game, effort, is_solved=True))


def checked(exact: Odds, effort: Effort) -> Check:
    plan = effort.plan
    max_turns = plan.max_turns or _turns_to_wait(exact)
    engine = effort.engine(exact.game)
    turns = _TURNS_TO_REMEMBER if engine.remembers else _TURNS_TO_PLAY
    games = int(np.clip(round(turns / min(exact.length.mean(), max_turns), -3), 1e3, 1e6))
    if plan.games is None and plan.precision is None:
        plan = replace(plan, games=games)
    with clock.share(1 / 2):  # the exact lengths come after
        played = simulated(engine, replace(plan, max_turns=max_turns))
    return against(exact, played)


def _turns_to_wait(exact: Odds) -> int:
    """Stuck games are played until they are stopped, so stop them once all others are long over."""
    ending = or_none(exact.length.if_it_ends) if exact.unfinished else None
    last = ending and or_none(lambda: ending.isf(_LATE))
    if not last:
        return MOST_ENTRIES - 1
    return int(np.clip(last, _FEWEST_TURNS, MOST_ENTRIES - 1))


def against(exact: Odds, played: Odds) -> Check:
    assert played.games and played.max_turns and played.seed is not None  # noqa: PT018
    games, cap, stuck = played.games, played.max_turns, float(exact.unfinished or 0)
    running = or_none(lambda: exact.length.sf(cap))
    if running is None:  # the lengths are beyond the budget, so Markov's inequality bounds the games that end late
        late = float(min(1, exact.length.mean() / cap))
        hidden = min(late, max(0.0, (played.timed_out or 0) - stuck))
    else:
        late = hidden = max(0.0, running - stuck)
    comparisons = [*_endings(exact, played, late), *_events(exact, played), *_scores(exact, played)]
    if running is not None:
        comparisons.append(_of_chance(played, "running", (cap,), running, played.timed_out or 0))
        comparisons += _lengths(exact, played)
    threshold = FALSE_ALARM_RATE / len(comparisons)
    agrees = all(own.p_value >= threshold for own in comparisons)
    # Time-outs do no harm while they hide less than chance does anyway.
    blind = hidden > min(0.01, 0.5 / math.sqrt(games))
    return Check(
        passed=agrees and not blind,
        game=labels.headline_of(exact.game),
        games=games,
        seed=played.seed,
        false_alarm_rate=FALSE_ALARM_RATE,
        threshold=threshold,
        comparisons=tuple(comparisons),
        assumptions=tuple(exact.assumptions),
        inconclusive=agrees and blind,
        hidden=hidden,
        max_turns=cap,
    )


def _endings(exact: Odds, played: Odds, late: float) -> Iterator[Comparison]:
    """A win of allies, or of all but a loser, is compared under that name, and so is no tie here."""
    for key in ("win", "lose") if exact.gap_by == "lose" else ("win",):
        for side, (chance, part) in enumerate(zip(getattr(exact, key), getattr(played, key), strict=True)):
            yield _of_chance(played, key, (side,), chance, part, late)
    allies = [group for group in exact.allies if group in played.allies]
    for group in allies:
        yield _of_chance(played, "allies", group, exact.allies[group], played.allies[group], late)
    ties = (max(0.0, level_tie(odds) - sum(odds.allies[group] for group in allies)) for odds in (exact, played))
    yield _of_chance(played, "ending", ("tie",), next(ties), next(ties), late)
    for key in [*["all_tie"] * (tuple(range(exact.players)) not in allies), "no_winner", "set_win"]:
        if getattr(exact, key) is not None and getattr(played, key) is not None:
            yield _of_chance(played, "ending", (key,), getattr(exact, key), getattr(played, key), late)


def _lengths(exact: Odds, played: Odds) -> Iterator[Comparison]:
    """Bins come from the exact answer alone. Thin ones are pooled, and the last takes the tail."""
    games, cap = played.games or 1, played.max_turns or 0
    over_by = known_cdf(exact.length)[: cap + 1]
    thinnest = max(1 / _MOST_BINS, _FEWEST_IN_A_BIN / games)
    tails = [part for part in (1e-4, 1e-3, 1e-2) if part * games >= _FEWEST_IN_A_BIN]
    levels = [*np.arange(thinnest, 1, thinnest), *tails, *(1 - part for part in tails)]
    cuts = sorted({0, cap, *(cut for cut in np.searchsorted(over_by, levels).tolist() if cut < len(over_by))})
    too_short = max(0, int(np.argmax(over_by > 0)) - 1)
    for low, high in sorted({*pairwise(cuts), *((0, cut) for cut in cuts[2::3]), (0, too_short)} - {(0, 0)}):
        chance, part = (odds.length.cdf(high) - odds.length.cdf(low) for odds in (exact, played))
        yield _of_chance(played, "length", (low + 1, high), chance, part)


def _events(exact: Odds, played: Odds) -> Iterator[Comparison]:
    """Means have no exact test, so these are normal ones. Games that were cut short would lower the means."""
    if not (exact.events and played.events and always_ends(exact) and always_ends(played)):
        return
    games = played.games or 1
    for name in sorted({*exact.events, *played.events}):
        mean, seen = float(exact.events.get(name, 0)), played.events.get(name, 0.0)
        if max(abs(mean), abs(seen)) * games >= _FEWEST_EVENTS:
            high = played.intervals["events"].get(name, (0, 0))[1]
            # The second term is the variance of whatever occurrences the sample may have missed.
            error = math.sqrt(((high - seen) / special.ndtri(0.975)) ** 2 + abs(mean - seen) / games)
            p_value = float(2 * special.ndtr(-abs(mean - seen) / error)) if error else 1.0
            yield _named(played, "event", (name,), mean, seen, p_value)


def _scores(exact: Odds, played: Odds) -> Iterator[Comparison]:
    """How often each score stays within its exact quartiles."""
    if always_ends(exact) and always_ends(played):
        for side, (own, seen) in enumerate(zip(kept_scores(exact), kept_scores(played), strict=True)):
            quartiles = or_none(partial(own.ppf, [0.25, 0.5, 0.75]))
            for most in dict.fromkeys(map(int, () if quartiles is None else quartiles)):
                yield _of_chance(played, "score", (side, most), own.cdf(most), seen.cdf(most))


def _of_chance(
    played: Odds, kind: Kind, subject: tuple[Any, ...], chance: float, part: float, late: float = 0
) -> Comparison:
    """Up to `late` of the chance may come after the turn limit, and so go unseen."""
    games = played.games or 1
    return _named(played, kind, subject, chance, part, _p_value(round(part * games), games, chance - late, chance))


def _named(played: Odds, kind: Kind, subject: tuple[Any, ...], exact: float, seen: float, p_value: float) -> Comparison:
    return Comparison(_name_for(played.game, kind, subject), exact, seen, p_value, kind, subject)


def _name_for(game: Game, kind: Kind, subject: tuple[Any, ...]) -> str:
    if kind in ("win", "lose"):
        return (say.WINS_ALONE if kind == "win" else say.LOSES)(seat=labels.side_labels(game)[subject[0]])
    if kind == "allies":
        return say.ALLIES_WIN(seats=labels.seats_text(game, subject))
    if kind == "ending":
        return labels.ENDINGS[subject[0]]()
    if kind == "score":
        return say.SCORE_UP_TO(side=labels.side_labels(game)[subject[0]], most=subject[1])
    if kind == "event":
        return say.EVENT(name=game_words(game, subject[0]))
    if kind == "running":
        return say.STILL_RUNNING(subject[0])
    first, last = subject
    if first == last:
        return say.LASTS(last)
    return say.LASTS_BETWEEN(first=local_digits(f"{first:,}"), last=local_digits(f"{last:,}"))


def _p_value(hits: int, games: int, least: float, most: float) -> float:
    """Two-sided, for a chance known to lie between `least` and `most`."""
    least, most = max(0.0, least - _SOLVER_SLACK), min(1.0, most + _SOLVER_SLACK)
    so_few = special.betaincc(hits + 1, games - hits, least) if hits < games else 1.0
    so_many = special.betainc(hits, games - hits + 1, most) if hits else 1.0
    return float(min(1.0, 2 * so_few, 2 * so_many))
