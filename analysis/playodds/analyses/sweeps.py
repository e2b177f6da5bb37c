"""The odds of many setups: a game with every combination of some keys."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product
from math import prod
from traceback import walk_tb
from typing import Any, Generic, TypeVar

from playodds.engines.effort import Effort
from playodds.model.builtin import varied
from playodds.model.game import Game, is_script, require_game
from playodds.model.keys import require_keys
from playodds.results.odds import RANDOM_FOR_BEST, Odds
from playodds.support import progress
from playodds.support.errors import InputError, TooLarge
from playodds.support.messages import language, use_language

T = TypeVar("T")
MOST_SETUPS = 10_000
STRATEGIES = "strategies"  # a script's can be varied like a key


@dataclass(frozen=True)
class Setup:
    game: Game
    changes: Mapping[str, Any]
    """The varied keys, with their values as given."""
    strategies: Any = None
    """In place of the effort's own."""
    variant: str = ""
    """Among several games: the name of the one that it was made from."""


def sweep(
    game: Game,
    alternatives: Mapping[str, Any],
    effort: Effort,
    digest: Callable[[Odds], T],
    executor: Executor | None = None,
) -> list[T]:
    """`digest` of each combination's odds, the last key varying fastest. Only the digests stay in memory."""
    return answers(setups_of(game, alternatives), effort, partial(_of_odds, digest), executor)


def _of_odds(digest: Callable[[Odds], T], odds: Odds, _: Setup) -> T:
    return digest(odds)


def setups_of(game: Game, alternatives: Mapping[str, Any]) -> list[Setup]:
    """Every setup is made, and so checked, before any is solved."""
    values = values_of(game, alternatives)
    if prod(map(len, values.values())) > MOST_SETUPS:
        raise InputError(f"That is more than {MOST_SETUPS:,} setups; compare fewer at a time.")
    return [setup_with(game, dict(zip(values, chosen, strict=True))) for chosen in product(*values.values())]


def setup_with(game: Game, changes: Mapping[str, Any]) -> Setup:
    keys = dict(changes)
    strategies = keys.pop(STRATEGIES, None) if _varies_strategies(game, STRATEGIES) else None
    changed = varied(game, keys)
    require_game(changed)
    return Setup(changed, changes, strategies)


def values_of(game: Game, alternatives: Mapping[str, Any]) -> dict[str, list[Any]]:
    """A list of values for each key, from a range, a list or a single value."""
    require_keys(game, [key for key in alternatives if not _varies_strategies(game, key)])
    return {key: _values(key, given, getattr(game, key, None)) for key, given in alternatives.items()}


def _varies_strategies(game: Game, key: str) -> bool:
    return key == STRATEGIES and is_script(game) and not hasattr(game, STRATEGIES)


def _values(key: str, given: Any, current: Any) -> list[Any]:
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        return [given]
    values = list(islice(given, MOST_SETUPS + 1))
    if not values:
        raise InputError(f"{key} has nothing to compare; give at least one value.")
    if len(values) > MOST_SETUPS:
        raise InputError(f"{key} has more than {MOST_SETUPS:,} values; compare fewer at a time.")
    # For a key that holds a list of numbers, one such list is one value.
    holds_numbers = isinstance(current, list | tuple) and any(not isinstance(item, str) for item in current or values)
    flat = not any(isinstance(item, Iterable) and not isinstance(item, str) for item in values)
    return [values] if holds_numbers and flat else values


def if_possible(game: Game, effort: Effort, answer: Callable[[], T]) -> T | None:
    """A side question tries keys that the game's author never did, so their code may fail in any way."""
    try:
        return answer()
    except TooLarge:
        if effort.exact:
            raise
    except Exception as error:
        modules = {kind.__module__ for kind in type(game).__mro__}
        in_the_rules = any(frame.f_globals.get("__name__") in modules for frame, _ in walk_tb(error.__traceback__))
        if not (in_the_rules or isinstance(error, InputError)):
            raise
    return None


def answers(
    setups: Sequence[Setup], effort: Effort, digest: Callable[[Odds, Setup], T], executor: Executor | None = None
) -> list[T]:
    """`digest` of each setup's odds. If random choices must stand in for best play in one setup, they do in all."""
    found = _Work(effort, digest, language.get()).run(setups, executor)
    if any(stood_in for stood_in, _ in found):
        again = [
            number for number, (stood_in, _) in enumerate(found) if not stood_in and is_script(setups[number].game)
        ]
        work = _Work(replace(effort, strategies="random"), digest, language.get(), notes=(RANDOM_FOR_BEST,))
        for number, answer in zip(again, work.run([setups[number] for number in again], executor), strict=True):
            found[number] = answer
    return [answer for _, answer in found]


@dataclass(frozen=True)
class _Work(Generic[T]):
    """What a worker needs. Each answer comes with whether random choices stood in for best play."""

    effort: Effort
    digest: Callable[[Odds, Setup], T]
    language: str
    notes: tuple[str, ...] = ()

    def run(self, setups: Sequence[Setup], executor: Executor | None) -> list[tuple[bool, T]]:
        groups = self._groups(setups)
        worker = replace(self, effort=replace(self.effort, known=None)) if executor else self
        results = (executor.map if executor else map)(worker, [[setups[n] for n in group] for group in groups])
        found: dict[int, tuple[bool, T]] = {}
        with progress.bar("Comparing", len(setups)) as advance:
            for group, own in zip(groups, results, strict=True):
                found |= zip(group, own, strict=True)
                advance(len(group))
        return [found[number] for number in range(len(setups))]

    def _groups(self, setups: Sequence[Setup]) -> list[list[int]]:
        """The numbers of the setups, with those together that their engine answers in one pass."""
        groups: dict[object, list[int]] = {}
        for number, setup in enumerate(setups):
            key = self._effort_for(setup).engine(setup.game).sweep_key
            groups.setdefault(varied(setup.game, {key: 1}) if key else number, []).append(number)
        return list(groups.values())

    def _effort_for(self, setup: Setup) -> Effort:
        if setup.strategies is not None:
            return replace(self.effort, strategies=setup.strategies)
        # Among several games, strategies are for those that are scripts.
        return replace(self.effort, strategies=None) if setup.variant and not is_script(setup.game) else self.effort

    def __call__(self, group: list[Setup]) -> list[tuple[bool, T]]:
        effort, found = self._effort_for(group[0]), []
        with use_language(self.language):
            swept = _in_one_pass([setup.game for setup in group], effort) if len(group) > 1 else {}
            for setup in group:
                odds = swept.get(id(setup.game)) or effort.odds(setup.game)
                if self.notes and odds.strategies and setup.strategies is None:
                    odds = replace(odds, notes=self.notes)
                found.append((RANDOM_FOR_BEST in odds.notes, self.digest(odds, setup)))
        return found


def _in_one_pass(games: list[Game], effort: Effort) -> dict[int, Odds]:
    """By the id of each game that is new and within the budget."""
    key = effort.engine(games[0]).sweep_key or ""
    games = sorted((game for game in games if not effort.recalled(game)), key=lambda game: getattr(game, key))
    while games:
        engine = effort.engine(games[-1])
        try:
            return {id(odds.game): effort.noted(odds) for odds in engine.sweep(games)}
        except TooLarge as refusal:
            effort.allow_simulation(engine, refusal)
            games.pop()
    return {}
