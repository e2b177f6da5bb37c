"""The odds for every combination of some keys."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import islice, product
from math import prod
from typing import TYPE_CHECKING, Any, TypeVar

from playodds.engines.effort import Effort
from playodds.model.builtin import varied
from playodds.model.game import Game, require_game
from playodds.model.keys import require_keys
from playodds.results.odds import Odds
from playodds.support import progress
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import InputError, TooLarge
from playodds.support.showing import presenter

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")
MOST_SETUPS = 10_000


def compare(
    game: Game,
    vary: Mapping[str, Any] | None = None,
    /,
    *,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
    executor: Executor | None = None,
    **alternatives: Any,
) -> "pd.DataFrame":
    """A row for each setup and seat: `compare(game, players=[2, 3], toys=range(1, 21))`.

    Any field of a dataclass game can be varied; pass a dict for one that is named like an option here.
    A setup beyond the budget is simulated, as its `method` column says, or refused if `exact`.
    """
    import pandas as pd

    require_game(game)
    alternatives = {**(vary or {}), **alternatives}
    effort = Effort.of(memory, insist, exact, games=games, seed=seed)
    tables = sweep(game, alternatives, effort, partial(presenter("odds").rows, varied=list(alternatives)), executor)
    return pd.DataFrame([row for rows in tables for row in rows])


def sweep(
    game: Game,
    alternatives: Mapping[str, Any],
    effort: Effort,
    digest: Callable[[Odds], T],
    executor: Executor | None = None,
) -> list[T]:
    """`digest` of each combination's odds, the last key varying fastest. Only the digests stay in memory."""
    require_keys(game, alternatives)
    choices = {key: _choices(key, given, getattr(game, key)) for key, given in alternatives.items()}
    if prod(map(len, choices.values())) > MOST_SETUPS:
        raise InputError(f"That is more than {MOST_SETUPS:,} setups; compare fewer at a time.")
    one_pass = effort.engine(game).sweep_key
    groups: dict[object, dict[int, Game]] = {}
    for number, chosen in enumerate(product(*choices.values())):
        changes = dict(zip(choices, chosen, strict=True))
        setup = varied(game, changes)  # so every setup is checked before any is solved
        require_game(setup)
        groups.setdefault(varied(setup, {"toys": 1}) if one_pass else number, {})[number] = setup
    work = partial(_answers, effort=effort, digest=digest)
    results = executor.map(work, groups.values()) if executor else (work(groups.pop(key)) for key in list(groups))
    answers: dict[int, T] = {}
    with progress.bar("Comparing", sum(map(len, groups.values()))) as advance:
        for found in results:
            answers |= found
            advance(len(found))
    return [answers[number] for number in sorted(answers)]


def _answers(games: dict[int, Game], effort: Effort, digest: Callable[[Odds], T]) -> dict[int, T]:
    if len(games) == 1:
        return {number: digest(effort.odds(game)) for number, game in games.items()}
    numbers, too_large = sorted(games, key=lambda number: games[number].toys), []  # type: ignore[attr-defined]
    solved: Sequence[Odds] = []
    while numbers and not solved:
        try:
            solved = effort.engine(games[numbers[-1]]).sweep([games[number] for number in numbers])
        except TooLarge as refusal:
            effort.allow_simulation(effort.engine(games[numbers[-1]]), refusal)
            too_large.append(numbers.pop())
    answers = dict(zip(numbers, map(digest, solved), strict=True))
    return answers | {number: digest(effort.odds(games[number])) for number in too_large}


def _choices(key: str, given: Any, current: Any) -> list[Any]:
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        return [given]
    choices = list(islice(given, MOST_SETUPS + 1))
    if not choices:
        raise InputError(f"{key} has nothing to compare; give at least one value.")
    # For a key that holds a list of numbers, one such list is one value.
    holds_numbers = isinstance(current, list | tuple) and any(not isinstance(item, str) for item in current)
    flat = not any(isinstance(item, Iterable) and not isinstance(item, str) for item in choices)
    return [choices] if holds_numbers and flat else choices
