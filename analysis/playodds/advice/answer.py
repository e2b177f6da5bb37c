"""Simulate a game, or solve it and fall back on simulation."""

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from playodds.budget import DEFAULT_MEMORY, Budget
from playodds.errors import TooLarge
from playodds.exact.solve import solve_within
from playodds.game import Game, require_game
from playodds.games.hopp_older import HoppOlder
from playodds.results import Odds
from playodds.simulation.plan import Plan

if TYPE_CHECKING:
    from playodds.simulation.tally import Tally


def simulate(
    game: Game,
    games: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    *,
    max_turns: int | None = None,
    executor: Executor | None = None,
    memory: float | str = DEFAULT_MEMORY,
    insist: bool = False,
) -> Odds:
    """The odds from playing `games` games, with 95% intervals. The same seed gives the same counts on
    any number of threads and on any executor.

    By default 100,000 games are played, and each is stopped after 100,000 turns; both are 10,000 for a
    user's game that is too large to explore. The budget is for exploring, and for a best seat's policy.
    """
    require_game(game)
    return simulated(game, Plan(games, seed, threads, max_turns, executor), Budget.of(memory, insist))


def simulated(game: Game, plan: Plan, budget: Budget) -> Odds:
    from playodds.simulation.estimates import odds_from

    return odds_from(game, *played(game, plan, budget))


def played(game: Game, plan: Plan, budget: Budget, half_time: int = 0) -> tuple["Tally", Plan]:
    from playodds.simulation.run import run, simulator_for  # numba takes a while to import

    policy = None
    if needs_policy(game):
        from playodds.exact.best import best_policy

        try:
            policy = best_policy(game, budget)  # type: ignore[arg-type]
        except TooLarge as error:
            raise _for_best(error) from None
    return run(simulator_for(game, budget, policy, half_time), plan)


def needs_policy(game: Game) -> bool:
    return isinstance(game, HoppOlder) and game._needs_policy


def _for_best(error: TooLarge) -> TooLarge:
    advice = str(error).replace(", or simulate.", ", or choose a simple style.")
    return TooLarge(f"A best seat needs the exact solver. {advice}")


@dataclass(frozen=True)
class Effort:
    """How to get an answer: exactly within the budget, or else by simulation unless `exact`."""

    budget: Budget
    plan: Plan
    exact: bool = False

    @classmethod
    def of(
        cls, memory: float | str = DEFAULT_MEMORY, insist: bool = False, exact: bool = False, **plan: Any
    ) -> "Effort":
        return cls(Budget.of(memory, insist), Plan(**plan), exact)

    def odds(self, game: Game) -> Odds:
        require_game(game)
        try:
            return solve_within(game, self.budget)
        except TooLarge as error:
            self.allow_simulation(game, error)
        return simulated(game, self.plan, self.budget)

    def allow_simulation(self, game: Game, refusal: TooLarge) -> None:
        """Pass the exact solver's refusal on, unless a simulation may stand in."""
        if needs_policy(game):
            raise _for_best(refusal) from None
        if self.exact:
            raise refusal
