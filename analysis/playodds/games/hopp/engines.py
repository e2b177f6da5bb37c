"""The fast solvers and simulators of Hopp und Hui!, as engines. Those that need numba are imported late."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from playodds.engines.engine import Engine, Prospects
from playodds.games.hopp.choice import best_choice
from playodds.games.hopp.description import describe_older, describe_toddler
from playodds.games.hopp.exact import backward, older, toddler
from playodds.games.hopp.exact.best_play import best_policy
from playodds.games.hopp.exact.layout import Layout
from playodds.games.hopp.exact.prospects import HoppProspects
from playodds.games.hopp.exact.story import story
from playodds.games.hopp.plain_setup import Setup
from playodds.games.hopp.policy import Policy, kept_policy
from playodds.games.hopp.styles import Colour
from playodds.results.odds import Odds
from playodds.support.arrays import Array
from playodds.support.budget import GB

if TYPE_CHECKING:
    from playodds.engines.playouts.tally import Simulator


class HoppEngine(Engine):
    notes_stories = True

    @cached_property
    def setup(self) -> Setup:
        raise NotImplementedError

    def solve_in_fractions(self) -> Odds:
        from playodds.engines.exact.rational import require_time

        require_time(self.budget, *self._least_size())
        return super().solve_in_fractions()

    def start_shares(self) -> tuple[Array, Array]:
        return backward.start_shares(self.setup, self.budget)

    def prospects(self) -> Prospects:
        return HoppProspects(self.setup, self.budget, self._going_on_from)

    def story(self, half_time: int) -> dict[str, Any]:
        return story(self.setup, self.policy(), half_time, self.budget)

    def simulator(self, half_time: int = 0) -> "Simulator":
        from playodds.games.hopp.simulator.older import OlderSimulator

        return OlderSimulator(self.setup, self.policy(), half_time)

    @property
    def needs_solver(self) -> bool:
        return bool(self.setup.best_seats)

    def policy(self) -> Policy | None:
        """What the best seats do, if there are any."""
        if not self.needs_solver:
            return None
        tracked = len(self.setup.best_seats)
        return kept_policy(self.game, lambda: best_policy(Layout(self.setup, self.budget, tracked=tracked)))

    def _going_on_from(self, state: Any) -> Setup:
        raise NotImplementedError

    def _least_size(self) -> tuple[float, float, float]:
        raise NotImplementedError


class ToddlerEngine(HoppEngine):
    sweep_key = "toys"

    @cached_property
    def setup(self) -> Setup:
        return describe_toddler(self.game)

    def solve(self) -> Odds:
        return self.sweep([self.game])[0]

    def sweep(self, games: Sequence[Any]) -> list[Odds]:
        largest = max(games, key=lambda game: game.toys)
        return toddler.solve_toy_counts(games, describe_toddler(largest), self.budget)

    def simulator(self, half_time: int = 0) -> "Simulator":
        from playodds.games.hopp.simulator.toddler import ToddlerSimulator

        return super().simulator(half_time) if half_time else ToddlerSimulator(self.setup)

    def _going_on_from(self, state: Any) -> Setup:
        colours = (Colour(state.left, (0,) * self.setup.players),)
        return replace(self.setup, start=state.places, colours=colours, held=state.held)

    def _least_size(self) -> tuple[float, float, float]:
        return toddler.least_size(self.setup, self.budget)


class OlderEngine(HoppEngine):
    @cached_property
    def setup(self) -> Setup:
        return describe_older(self.game)

    def solve(self) -> Odds:
        return older.solve(self.game, self.setup, self.budget)

    def best_choice(self, seat: int, **position: Any) -> Any:
        return best_choice(self.game, seat, **position, memory=self.budget.bytes / GB, insist=self.budget.insists)

    def _going_on_from(self, state: Any) -> Setup:
        return replace(self.setup, start=state.places, colours=state.colours, held=self.game.scores(state))

    def _least_size(self) -> tuple[float, float, float]:
        return older.least_size(self.setup, self.budget)
