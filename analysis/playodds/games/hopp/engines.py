"""The fast solvers and simulators of Hopp und Hui!, as engines. Those that need numba are imported late."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from playodds.engines.engine import Engine
from playodds.games.hopp.exact import backward, older, toddler
from playodds.games.hopp.exact.best import best_policy
from playodds.games.hopp.exact.story import story
from playodds.results.odds import Odds
from playodds.support.arrays import Array

if TYPE_CHECKING:
    from playodds.engines.playouts.tally import Simulator


class HoppEngine(Engine):
    def solve_in_fractions(self) -> Odds:
        from playodds.engines.exact.rational import require_time

        require_time(self.budget, *self._least_size())
        return super().solve_in_fractions()

    def start_shares(self) -> tuple[Array, Array]:
        return backward.start_shares(self.game, self.budget)

    def story(self, half_time: int) -> dict[str, Any]:
        return story(self.game, half_time, self.budget)

    def _least_size(self) -> tuple[float, float, float]:
        raise NotImplementedError


class ToddlerEngine(HoppEngine):
    sweep_key = "toys"

    def solve(self) -> Odds:
        return toddler.solve(self.game, self.budget)

    def sweep(self, games: Sequence[Any]) -> list[Odds]:
        return toddler.solve_toy_counts(games, self.budget)

    def simulator(self, half_time: int = 0) -> "Simulator":
        from playodds.games.hopp.simulator.older import OlderSimulator
        from playodds.games.hopp.simulator.toddler import ToddlerSimulator

        return OlderSimulator(self.game, half_time=half_time) if half_time else ToddlerSimulator(self.game)

    def _least_size(self) -> tuple[float, float, float]:
        return toddler.least_size(self.game, self.budget)


class OlderEngine(HoppEngine):
    def solve(self) -> Odds:
        return older.solve(self.game, self.budget)

    def best_choice(self, seat: int, **position: Any) -> Any:
        from playodds.games.hopp.choice import best_choice

        return best_choice(self.game, seat, **position, memory=self.budget.bytes / 1e9, insist=self.budget.insists)

    def simulator(self, half_time: int = 0) -> "Simulator":
        from playodds.games.hopp.simulator.older import OlderSimulator

        return OlderSimulator(self.game, best_policy(self.game, self.budget) if self.needs_solver else None, half_time)

    @property
    def needs_solver(self) -> bool:
        return self.game._needs_policy

    def _least_size(self) -> tuple[float, float, float]:
        return older.least_size(self.game, self.budget)
