"""The one evaluator behind `compare`, `recommend`, `tune` and `balance`, and what they keep of its answers."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from traceback import walk_tb
from typing import Any, TypeVar

from playodds.analyses.sweeps import Setup, setup_with
from playodds.engines.effort import Effort
from playodds.model import hooks
from playodds.model.builtin import varied
from playodds.model.game import Game, takes_strategies
from playodds.results.length import or_none
from playodds.results.odds import EQUAL, RANDOM_FOR_BEST, Odds, always_ends, level_tie, mean_minutes, minutes_of
from playodds.support import clock, progress
from playodds.support.arrays import Array
from playodds.support.errors import InputError, TooLarge
from playodds.support.languages import use_language
from playodds.support.messages import Message, language

T = TypeVar("T")
Digest = Callable[[Odds, Setup], T]
MOST_GAMES = 0.9  # a game fits into a time if this part of all games is over by then

COMPARING, PLAYING_AGAIN = Message("Comparing"), Message("Playing the best again")


@dataclass(frozen=True)
class Candidate:
    """The odds of a setup that was tried, cut down to what advice needs."""

    gap: float
    tie: float
    """A game that `turn.lose` ends has a loser, and counts as no tie."""
    all_tie: float
    mean_turns: float
    mean_minutes: float | None
    minutes_p90: float | None
    """9 games in 10 are over by then. None if the game has no clock, or this was not worked out."""
    always_ends: bool
    method: str
    games: int | None
    """How many were played, if simulated."""

    @staticmethod
    def fields_from(odds: Odds, turns_p90: float | None) -> dict[str, Any]:
        minutes_p90 = None
        if turns_p90 is not None:
            minutes_p90 = minutes_of(odds, MOST_GAMES) if odds.minutes else hooks.minutes(odds.game, turns_p90)
        return {key: getattr(odds, key) for key in ("gap", "all_tie", "method", "games")} | {
            "tie": level_tie(odds),
            "mean_turns": odds.length.mean(),
            "minutes_p90": minutes_p90,
            "mean_minutes": mean_minutes(odds),
            "always_ends": always_ends(odds),
        }

    def overtime(self, minutes: float | None) -> float:
        """The minutes by which it misses a limit."""
        if minutes is None:
            return 0.0
        return math.inf if self.minutes_p90 is None else max(0.0, self.minutes_p90 - minutes - EQUAL)

    def fits(self, minutes: float | None) -> bool:
        return not self.overtime(minutes)


def turns_p90(odds: Odds) -> float | None:
    """None if it is beyond the budget."""
    found: float | None = or_none(lambda: odds.length.ppf(MOST_GAMES))
    return found


@dataclass
class Evaluator:
    """Answers setups so that they can be compared: with the same dice, and played in the same way.

    A setup is solved within the budget, and otherwise simulated. A `method`, "exact" or "simulated", leaves no such
    choice: a search passes that of the game itself. `plan` changes fields of the effort's `Plan`.
    """

    effort: Effort
    executor: Executor | None = None
    timed: bool = False
    """Whether an answer needs `turns_p90` too, which can be beyond the budget where the chances are not."""
    stands_in: bool = False
    """Once random choices have stood in for best play in one setup, they do in all that follow."""
    refusal: str | None = None
    """Why the first setup that had to be simulated was not solved."""

    def search(self, game: Game, run: Callable[[Odds], T]) -> T:
        """`run` from the odds of the game as it is, and once more if random choices came to stand in on its way."""
        with clock.share(1 / 3):
            before = self.odds(Setup(game, {}))
        stood_in, found = self.stands_in, run(before)
        return found if self.stands_in == stood_in else self.search(game, run)

    def odds(self, setup: Setup, method: str | None = None, **plan: Any) -> Odds:
        odds = self._answer(setup, method, plan)
        self.follow(odds.notes, odds.refusal)
        return odds

    def trial(self, game: Game, changes: Mapping[str, Any], method: str, **plan: Any) -> Odds | None:
        """For values that the game's author never listed: None if the rules fail with them, in whatever way."""
        try:
            return self.odds(setup_with(game, changes), method, **plan)
        except MemoryError:
            raise
        except Exception:
            return None

    def afresh(self, setup: Setup, method: str | None = None, stream: int = 1) -> Odds:
        """With other dice, since those that picked the winner of a search would flatter it."""
        return self.odds(setup, method, seed=self.effort.plan.seed ^ stream)

    def start_shares(self, game: Game) -> tuple[Array, Array] | None:
        """As in `Solution`, or None if the starts must be simulated one by one."""
        engine = self.effort.engine(game)
        try:
            with clock.share(1 if self.effort.exact else 1 / 2):
                return engine.solution.start_shares()
        except TooLarge as refusal:
            self.effort.allow_simulation(engine, refusal)
            self.follow((), str(refusal))
        return None

    def answers(
        self, setups: Sequence[Setup], digest: Digest[T], method: str | None = None, may_stop: bool = False, **plan: Any
    ) -> list[T]:
        """`digest` of each setup's odds; if it `may_stop`, of the first ones. Only the digests stay in memory."""
        groups, stood_in = self._groups(setups), self.stands_in
        effort = replace(self.effort, known=None) if self.executor else self.effort
        work = partial(replace(self, effort=effort, executor=None)._digests, digest, method, plan, language.get())
        tasks = [[setups[number] for number in own] for own in groups]
        if self.executor:
            seconds_each = clock.left() * min(1, (os.cpu_count() or 1) / max(1, len(tasks)))
            results = _received(self.executor.map(partial(_elsewhere, work, seconds_each), tasks))
        else:
            results = clock.in_equal_shares(work, tasks)
        found, played_otherwise = {}, []
        with progress.bar(PLAYING_AGAIN() if method else COMPARING(), len(setups)) as advance:
            for own, group in zip(clock.in_time_for(results) if may_stop else results, groups, strict=False):
                for number, (notes, refusal, answer) in zip(group, own, strict=True):
                    found[number] = answer
                    self.follow(notes, refusal)
                    if RANDOM_FOR_BEST not in notes and takes_strategies(setups[number].game):
                        played_otherwise.append(number)
                advance(len(group))
        if self.stands_in != stood_in:
            again = self.answers([setups[number] for number in played_otherwise], digest, method, **plan)
            found |= zip(played_otherwise, again, strict=True)
        return [found[number] for number in takewhile(found.__contains__, range(len(setups)))]

    def follow(self, notes: Sequence[str], refusal: str | None = None) -> None:
        """Go on in the way of an answer that has these fields."""
        self.refusal = self.refusal or refusal
        if RANDOM_FOR_BEST in notes:
            self.effort, self.stands_in = replace(self.effort, strategies="random"), True

    def _answer(self, setup: Setup, method: str | None, plan: Mapping[str, Any]) -> Odds:
        effort, game = self._effort_for(setup, plan), setup.game
        if method == "exact":
            odds = effort.engine(game).solve()
        else:
            odds = replace(effort.simulated(game), refusal=self.refusal) if method else effort.odds(game)
        return self._completed(odds, setup, effort)

    def _completed(self, odds: Odds, setup: Setup, effort: Effort) -> Odds:
        if self.timed and not effort.exact and always_ends(odds):
            try:
                for length in filter(None, [odds.length, odds.minutes]):
                    length.ppf(MOST_GAMES)
            except TooLarge as refusal:
                odds = replace(effort.simulated(setup.game), refusal=str(refusal))
        is_stood_in = self.stands_in and odds.strategies and setup.strategies is None
        return replace(odds, notes=(RANDOM_FOR_BEST,)) if is_stood_in else odds

    def _effort_for(self, setup: Setup, plan: Mapping[str, Any]) -> Effort:
        # An answer for another plan is not one to remember, nor to take from memory.
        effort = replace(self.effort, plan=replace(self.effort.plan, **plan), known=None) if plan else self.effort
        if setup.strategies is not None:
            return replace(effort, strategies=setup.strategies)
        # Among several games, strategies are for those that take them.
        return replace(effort, strategies=None) if setup.variant and not takes_strategies(setup.game) else effort

    def _groups(self, setups: Sequence[Setup]) -> list[list[int]]:
        """The numbers of the setups, with those together that their engine answers in one pass."""
        groups: dict[object, list[int]] = {}
        for number, setup in enumerate(setups):
            key = self._effort_for(setup, {}).engine(setup.game).sweep_key
            groups.setdefault(varied(setup.game, {key: 1}) if key else number, []).append(number)
        return list(groups.values())

    def _digests(
        self, digest: Digest[T], method: str | None, plan: Mapping[str, Any], lang: str, group: list[Setup]
    ) -> list[tuple[tuple[str, ...], str | None, T]]:
        """A worker's task. Each digest comes with what `follow` needs."""
        effort, found = self._effort_for(group[0], plan), []
        with use_language(lang):
            swept = _in_one_pass([setup.game for setup in group], effort) if len(group) > 1 and not method else {}
            for setup in group:
                odds = swept.get(id(setup.game))
                odds = self._completed(odds, setup, effort) if odds else self._answer(setup, method, plan)
                found.append((odds.notes, odds.refusal, digest(odds, setup)))
        return found


def _elsewhere(work: Callable[[list[Setup]], T], seconds: float, group: list[Setup]) -> tuple[T, bool]:
    with clock.limit(seconds) as call, progress.hidden():
        return work(group), call.is_cut_short


def _received(results: Iterable[tuple[T, bool]]) -> Iterator[T]:
    for answer, is_cut_short in results:
        clock.current().is_cut_short |= is_cut_short
        yield answer


def _in_one_pass(games: list[Game], effort: Effort) -> dict[int, Odds]:
    """By the id of each game that is new and within the budget."""
    key = effort.engine(games[0]).sweep_key or ""
    games = sorted((game for game in games if not effort.recalled(game)), key=lambda game: getattr(game, key))
    while games:
        engine = effort.engine(games[-1])
        try:
            with clock.share(1 if effort.exact else 1 / 2):
                return {id(odds.game): effort.noted(odds) for odds in engine.sweep(games)}
        except TooLarge as refusal:
            effort.allow_simulation(engine, refusal)
            games.pop()
    return {}


def if_possible(game: Game, effort: Effort, answer: Callable[[], T], part: float = 1 / 3) -> T | None:
    """A side question tries keys that the game's author never did, so their code may fail in any way.

    It gets this `part` of the time.
    """
    try:
        with clock.share(part):
            return answer()
    except TooLarge:
        if effort.exact:
            raise
    except Exception as error:
        if not comes_from_rules(game, error):
            raise
    return None


def comes_from_rules(game: Game, error: Exception) -> bool:
    modules = {kind.__module__ for kind in type(game).__mro__}
    in_the_rules = any(frame.f_globals.get("__name__") in modules for frame, _ in walk_tb(error.__traceback__))
    return in_the_rules or isinstance(error, InputError)
