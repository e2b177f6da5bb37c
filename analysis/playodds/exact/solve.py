"""Choose the solver for a game. A fast path is registered here and nowhere else."""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from playodds.budget import DEFAULT_MEMORY, Budget
from playodds.game import Game, require_game
from playodds.games.heli_hopper import HeliHopper
from playodds.games.hopp_older import HoppOlder
from playodds.games.hopp_toddler import HoppToddler
from playodds.results import Odds

# Each module has solve, least_size and start_shares, and may have solve_toy_counts.
# They are imported on demand, because some need numba. A subclass may have other rules, so it has none.
_FAST_PATHS: dict[type, str] = {HoppToddler: "toddler", HoppOlder: "older", HeliHopper: "heli"}


def solve(game: Game, *, fractions: bool = False, memory: float | str = DEFAULT_MEMORY, insist: bool = False) -> Odds:
    """The exact odds. Never simulates: a game beyond the budget raises `TooLarge`.

    `memory` is the budget in GB. `insist` accepts work that is expected to take over a quarter of an hour.
    """
    require_game(game)
    return solve_within(game, Budget.of(memory, insist), fractions)


def solve_within(game: Game, budget: Budget, fractions: bool = False) -> Odds:
    fast = fast_path(game)
    if fractions:
        from playodds.exact import rational

        if fast:
            rational.require_time(budget, *fast.least_size(game, budget))
        return rational.solve(game, budget)
    return (fast or import_module("playodds.exact.general")).solve(game, budget)


def solve_toy_counts(games: Sequence[Game], budget: Budget) -> list[Odds]:
    """For games that differ only in their toy count, and whose fast path solves them all in one pass."""
    return fast_path(games[0]).solve_toy_counts(games, budget)  # type: ignore[union-attr]


def fast_path(game: Game) -> ModuleType | None:
    name = _FAST_PATHS.get(type(game))
    return import_module(f"playodds.exact.{name}") if name else None
