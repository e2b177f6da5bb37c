"""The odds of several games, or of every combination of some keys, side by side."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from playodds.analyses.sweeps import MOST_SETUPS, Setup, answers, setups_of
from playodds.engines.effort import Effort
from playodds.model.game import Game, is_script, require_game
from playodds.model.keys import keys_of, name_of
from playodds.support.budget import DEFAULT_MEMORY
from playodds.support.errors import InputError
from playodds.support.showing import presenter

if TYPE_CHECKING:
    import pandas as pd


Games = Game | Sequence[Game] | Mapping[str, Game]


def compare(
    game: Games,
    vary: Mapping[str, Any] | None = None,
    /,
    *,
    exact: bool = False,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
    games: int | None = None,
    seed: int = 1,
    executor: Executor | None = None,
    strategies: Any = None,
    **alternatives: Any,
) -> "pd.DataFrame":
    """A DataFrame with a row for each setup and seat. Its `plot(measure="gap")` draws one column against the keys.

    Parameters
    ----------
    game : a game, or several as a list or as a dict by name.
    vary : alternatives as a dict, for a key that is named like an option here, and for a script's "strategies".
    exact : refuse a setup beyond the budget. Otherwise it is simulated, as its `method` column says.
    memory, insist : the budget, as in `solve`.
    games, seed : for setups that are simulated, as in `simulate`.
    executor : any `concurrent.futures` executor to solve the setups on.
    strategies : one for all seats or a list by seat, as in `solve`.
    **alternatives : for each key to vary, its values.

    Examples
    --------
    >>> frame = po.compare(po.load("pig"), goal=[10, 20])
    >>> frame.query("seat == 0")["win"].round(3).tolist()
    [0.709, 0.616]
    """
    variants = by_name(game)
    first = next(iter(variants.values()))
    alternatives = with_vary(first, vary, alternatives)
    if strategies is not None and "strategies" in keys_of(first) and not is_script(first):
        alternatives["strategies"], strategies = strategies, None  # the game's own key
    effort = Effort.of(memory, insist, exact, strategies, games=games, seed=seed)
    lines = answers(setups_in(variants, alternatives), effort, presenter("compare").Line.of, executor)
    return presenter("compare_frame").frame_of(lines)


def with_vary(game: Game, vary: Mapping[str, Any] | None, alternatives: Mapping[str, Any]) -> dict[str, Any]:
    """All alternatives in one dict. `vary` may also have come by name, unless it is a key of the game."""
    named = dict(alternatives)
    by_keyword = named.pop("vary") if isinstance(named.get("vary"), Mapping) and "vary" not in keys_of(game) else {}
    return {**(vary or {}), **by_keyword, **named}


def by_name(games: Games) -> dict[str, Game]:
    """One game has the empty name. Those in a list are named after their class, and numbered if that is the same."""
    several = isinstance(games, Mapping | list | tuple) and not hasattr(games, "players")
    given: Any = games
    subjects = list(given.values() if isinstance(given, Mapping) else given) if several else [given]
    if not subjects:
        raise InputError("There is no game in the list; give at least one.")
    for game in subjects:
        require_game(game)
    if not several:
        return {"": subjects[0]}
    names = [str(name) for name in given] if isinstance(given, Mapping) else list(map(name_of, subjects))
    return dict(zip(told_apart(names), subjects, strict=True))


def told_apart(names: Sequence[str]) -> list[str]:
    counts = Counter(names)
    return [
        f"{name} {number}".strip() if counts[name] > 1 or not name else name for number, name in enumerate(names, 1)
    ]


def setups_in(variants: Mapping[str, Game], alternatives: Mapping[str, Any]) -> list[Setup]:
    """Each game with each combination of the alternatives."""
    # A generator can be read only once.
    listed = {
        key: list(own) if hasattr(own, "__next__") and len(variants) > 1 else own for key, own in alternatives.items()
    }
    setups = [replace(setup, variant=name) for name, game in variants.items() for setup in setups_of(game, listed)]
    if len(setups) > MOST_SETUPS:
        raise InputError(f"That is more than {MOST_SETUPS:,} setups; compare fewer at a time.")
    return setups
