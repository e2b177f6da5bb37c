"""Heli Hopper's fast solvers and simulator, as an engine. Pilots who are too slow for them get the general solver."""

import math
from typing import TYPE_CHECKING, Any

from playodds.engines.engine import Engine, Prospects
from playodds.engines.playouts.tally import Simulator
from playodds.games.heli.exact import race, shares
from playodds.games.heli.exact.plan import least_size
from playodds.games.heli.exact.story import story
from playodds.games.heli.simulator.race import HeliSimulator
from playodds.results.odds import Odds
from playodds.support.arrays import Array
from playodds.support.budget import PATIENCE_SECONDS

if TYPE_CHECKING:
    from playodds.engines.exact.chain import Chain

MOST_STATES = 40_000  # for the general solver: the rules work out a turn in fractions, which takes milliseconds


class HeliEngine(Engine):
    notes_stories = True

    def solve(self) -> Odds:
        return race.solve(self.game, self.budget) or self._bounded_chain().odds()

    def solve_in_fractions(self) -> Odds:
        from playodds.engines.exact.rational import require_time

        require_time(self.budget, *least_size(self.game))
        return super().solve_in_fractions()

    def start_shares(self) -> tuple[Array, Array]:
        if found := shares.start_shares(self.game, self.budget):
            return found
        self._require_few_states()
        return super().start_shares()

    def prospects(self) -> Prospects:
        if found := shares.prospects(self.game, self.budget):
            return found
        self._require_few_states()
        return super().prospects()

    def story(self, half_time: int) -> dict[str, Any]:
        return story(self.game, half_time, self.budget)

    def simulator(self, half_time: int = 0) -> Simulator:
        return HeliSimulator(self.game, half_time)

    def _bounded_chain(self) -> "Chain":
        from playodds.engines.exact.chain import Chain
        from playodds.engines.exact.exploration import explore

        most_states = math.inf if self.budget.insists else MOST_STATES
        return Chain(self.game, explore(self.game, self.budget, most_states=most_states), self.budget)

    def _require_few_states(self) -> None:
        states = self.game.players * len(self.game.track) ** self.game.players
        seconds = states * PATIENCE_SECONDS / MOST_STATES
        self.budget.require("Solving every position for pilots this slow", states * 3e3, seconds)
