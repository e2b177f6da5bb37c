"""Heli Hopper's fast solver and simulator, as an engine."""

from typing import Any

from playodds.engines.engine import Engine
from playodds.engines.playouts.tally import Simulator
from playodds.games.heli.exact import race
from playodds.games.heli.exact.story import story
from playodds.games.heli.simulator.race import HeliSimulator
from playodds.results.odds import Odds
from playodds.support.arrays import Array


class HeliEngine(Engine):
    def solve(self) -> Odds:
        return race.solve(self.game, self.budget)

    def solve_in_fractions(self) -> Odds:
        from playodds.engines.exact.rational import require_time

        require_time(self.budget, *race.least_size(self.game, self.budget))
        return super().solve_in_fractions()

    def start_shares(self) -> tuple[Array, Array]:
        return race.start_shares(self.game, self.budget)

    def story(self, half_time: int) -> dict[str, Any]:
        return story(self.game, half_time, self.budget)

    def simulator(self, half_time: int = 0) -> Simulator:
        return HeliSimulator(self.game, half_time)
