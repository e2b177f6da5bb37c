"""Heli Hopper's fast solvers and simulator, as an engine. Pilots who are too slow for them get the general solver."""

import math
from functools import cached_property

from playodds.engines.engine import BuiltInEngine
from playodds.engines.simulate.tally import Simulator
from playodds.engines.solution import Solution, StateValues
from playodds.engines.story import OddsSource, Story, own_half_time
from playodds.games.heli.exact import race, shares
from playodds.games.heli.exact.plan import least_size
from playodds.games.heli.exact.story import story
from playodds.games.heli.host import HeliHost
from playodds.games.heli.simulator.race import HeliSimulator
from playodds.results.odds import Odds
from playodds.support.arrays import Array
from playodds.support.budget import TIME_LIMIT_SECONDS, Budget
from playodds.support.messages import Message

MOST_STATES = 40_000  # for the general solver: the rules work out a turn in fractions, which takes milliseconds

SLOW_PILOTS = Message("Solving every position for pilots this slow")


class HeliEngine(BuiltInEngine):
    @cached_property
    def solution(self) -> Solution:
        return _HeliSolution(self.game, self.budget)

    def solution_in_fractions(self) -> Solution:
        from playodds.engines.solve.rational import require_time

        require_time(self.budget, *least_size(self.game))
        return super().solution_in_fractions()

    def simulator(self, half_time: int = 0) -> Simulator:
        return HeliSimulator(self.game, half_time)

    def host(self, people: tuple[int, ...] = ()) -> HeliHost:
        return HeliHost(self.solution, people)


class _HeliSolution(Solution):
    def odds(self) -> Odds:
        if found := race.solve(self.game, self.budget):
            return found
        from playodds.engines.explore.state_spaces import TurnStates

        states = TurnStates(self.game, self.budget, most_states=math.inf if self.budget.insists else MOST_STATES)
        return Solution(self.game, self.budget, states).odds()

    def start_shares(self) -> tuple[Array, Array]:
        if found := shares.start_shares(self.game, self.budget):
            return found
        self._require_few_states(self.budget)
        return super().start_shares()

    def values(self, budget: Budget) -> StateValues:
        if found := shares.state_values(self.game, budget):
            return found
        self._require_few_states(budget)
        return super().values(budget)

    def story(self, odds: OddsSource) -> Story:
        return story(self.game, own_half_time(odds()), self.budget)

    def _require_few_states(self, budget: Budget) -> None:
        states = self.game.players * len(self.game.track) ** self.game.players
        seconds = states * TIME_LIMIT_SECONDS / MOST_STATES
        budget.require(SLOW_PILOTS(), states * 3e3, seconds)
