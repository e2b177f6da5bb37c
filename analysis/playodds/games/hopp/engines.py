"""The fast solvers and simulators of Hopp und Hui!, as engines. Those that need numba are imported late."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from playodds.engines.engine import BuiltInEngine
from playodds.engines.solution import Solution, StateValues
from playodds.engines.story import OddsSource, Story, own_half_time
from playodds.games.hopp.choice import best_choice
from playodds.games.hopp.exact import backward, older, toddler
from playodds.games.hopp.exact.state_values import HoppValues
from playodds.games.hopp.exact.story import story
from playodds.games.hopp.hosts import OlderHost, ToddlerHost
from playodds.games.hopp.older import describe_older, policy_of
from playodds.games.hopp.plain_setup import PlainSetup
from playodds.games.hopp.policy import Policy
from playodds.games.hopp.styles import Colour
from playodds.games.hopp.toddler import describe_toddler
from playodds.results.odds import Odds
from playodds.support.arrays import Array
from playodds.support.budget import GB, Budget

if TYPE_CHECKING:
    from playodds.engines.simulate.tally import Simulator, Tally


class _HoppSolution(Solution):
    def __init__(self, game: Any, budget: Budget, setup: PlainSetup) -> None:
        super().__init__(game, budget)
        self.setup = setup

    def start_shares(self) -> tuple[Array, Array]:
        return backward.start_shares(self.setup, self.budget)

    def values(self, budget: Budget) -> StateValues:
        return HoppValues(self.setup, budget, self._going_on_from)

    def story(self, odds: OddsSource) -> Story:
        half_time = own_half_time(odds())
        return story(self.setup, self.policy(), half_time, self.budget)

    def policy(self) -> Policy | None:
        """What the best seats do, if there are any."""
        return policy_of(self.game, self.budget) if self.setup.best_seats else None

    def least_size(self) -> tuple[float, float, float]:
        """Of the work in fractions, as `rational.require_time` takes it."""
        raise NotImplementedError

    def _going_on_from(self, state: Any) -> PlainSetup:
        raise NotImplementedError


class _ToddlerSolution(_HoppSolution):
    def odds(self) -> Odds:
        return toddler.solve_toy_counts([self.game], self.setup, self.budget)[0]

    def least_size(self) -> tuple[float, float, float]:
        return toddler.least_size(self.setup, self.budget)

    def _going_on_from(self, state: Any) -> PlainSetup:
        colours = (Colour(state.left, (0,) * self.setup.players),)
        return replace(self.setup, start=state.places, colours=colours, held=state.held)


class _OlderSolution(_HoppSolution):
    def odds(self) -> Odds:
        return older.solve(self.game, self.setup, self.budget)

    def least_size(self) -> tuple[float, float, float]:
        return older.least_size(self.setup, self.budget)

    def _going_on_from(self, state: Any) -> PlainSetup:
        return replace(self.setup, start=state.places, colours=state.colours, held=self.game.scores(state))


class HoppEngine(BuiltInEngine):
    solution: _HoppSolution

    def solution_in_fractions(self) -> Solution:
        from playodds.engines.solve.rational import require_time

        require_time(self.budget, *self.solution.least_size())
        return super().solution_in_fractions()

    def simulator(self, half_time: int = 0) -> "Simulator":
        from playodds.games.hopp.simulator.older import OlderSimulator

        return OlderSimulator(self.solution.setup, self.solution.policy(), half_time)

    @property
    def needs_solver(self) -> bool:
        return bool(self.solution.setup.best_seats)

    def _story_from(self, tally: "Tally", half_time: int) -> Story:
        from playodds.games.hopp.simulator.story import with_toys_and_knocks

        return with_toys_and_knocks(super()._story_from(tally, half_time), tally)


class ToddlerEngine(HoppEngine):
    sweep_key = "toys"

    @cached_property
    def solution(self) -> _HoppSolution:  # type: ignore[override]
        return _ToddlerSolution(self.game, self.budget, describe_toddler(self.game))

    def sweep(self, games: Sequence[Any]) -> list[Odds]:
        largest = max(games, key=lambda game: game.toys)
        return toddler.solve_toy_counts(games, describe_toddler(largest), self.budget)

    def simulator(self, half_time: int = 0) -> "Simulator":
        from playodds.games.hopp.simulator.toddler import ToddlerSimulator

        return super().simulator(half_time) if half_time else ToddlerSimulator(self.solution.setup)

    def host(self, people: tuple[int, ...] = ()) -> ToddlerHost:
        return ToddlerHost(self.solution, people)


class OlderEngine(HoppEngine):
    @cached_property
    def solution(self) -> _HoppSolution:  # type: ignore[override]
        return _OlderSolution(self.game, self.budget, describe_older(self.game))

    def host(self, people: tuple[int, ...] = ()) -> OlderHost:
        """People may take any toy, so the solver must not count on their seats' simple styles."""
        picks, swaps = list(self.game.picks), list(self.game.swaps)
        best = {seat for seat in range(len(picks)) if seat in people or "best" in self.game.style_of(seat)}
        for seat in people:
            picks[seat], swaps[seat] = ("best", "best") if len(picks) == 2 or len(best) == 1 else ("blind", "random")
        game = self.game.replace(picks=picks, swaps=swaps) if people else self.game
        return OlderHost(OlderEngine(game, self.budget).solution, people)

    def best_choice(self, seat: int, **position: Any) -> Any:
        return best_choice(self.game, seat, **position, memory=self.budget.bytes / GB, insist=self.budget.insists)
