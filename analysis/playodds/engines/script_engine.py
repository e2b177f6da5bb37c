"""The engine for games written as scripts."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from playodds.engines.engine import Engine
from playodds.model.scripts.reach import has_choices
from playodds.model.scripts.state import Position
from playodds.model.scripts.strategies import BEST, RANDOM, Kind, Strategies, by_seat
from playodds.results.odds import RANDOM_FOR_BEST, Odds
from playodds.support.budget import Budget
from playodds.support.errors import TooLarge

if TYPE_CHECKING:
    from playodds.engines.exact.course import Course
    from playodds.engines.playouts.tally import Simulator
    from playodds.engines.playouts.traces import Trace
    from playodds.engines.scripts.exact.chain import ScriptChain
    from playodds.engines.scripts.exact.solution import Solution
    from playodds.engines.scripts.policy_table import PolicyTable


class ScriptEngine(Engine):
    """Solves from `start`, or else from the start of the game."""

    def __init__(self, game: Any, budget: Budget, strategies: Any = None, start: Position | None = None) -> None:
        super().__init__(game, budget, strategies)
        self.asked, self.start = by_seat(game, strategies), start
        self._has_choices = has_choices(game, self.asked)
        self._played = self.asked
        self._refusal: TooLarge | None = None

    def solve(self) -> Odds:
        return self._odds(self.solution(), exactly=False)

    def solve_in_fractions(self) -> Odds:
        self._require_solvable()
        return self._odds(self._solved(self.asked, exactly=True), exactly=True)

    def chain(self) -> "ScriptChain":
        from playodds.engines.scripts.exact.chain import ScriptChain

        return ScriptChain(self.game, self.asked, self.solution(), self.solve, self.budget)

    def solution(self) -> "Solution":
        self._require_solvable()
        return self._solution

    def simulator(self, half_time: int = 0) -> "Simulator":
        from playodds.engines.compiling.choosing import simulator_of

        policy = self._policy()
        return simulator_of(self.game, self._played, policy)

    def traces(self, seed: int, max_turns: int) -> Iterator["Trace"]:
        from playodds.engines.scripts.playouts.traces import traces_of

        policy = self._policy()
        return traces_of(self.game, self._played, policy, seed, max_turns)

    def _course(self) -> "Course":
        return self.chain().course()

    def _policy(self) -> "PolicyTable | None":
        """For playouts. Where best play is out of reach and was not asked for, they turn to random play."""
        if self._has_choices and any(each.needs_solver for each in self.asked):
            from playodds.engines.scripts.exact.odds import caveats_of

            try:
                self.caveats = caveats_of(self._solution)
                return self._solution.table
            except TooLarge as refusal:
                if self.strategies is not None:
                    raise
                self._played = (RANDOM,) * len(self.asked)
                self.caveats = {"notes": (RANDOM_FOR_BEST,), "refusal": str(refusal)}
        return None

    @property
    def needs_solver(self) -> bool:
        """Only for strategies that were asked for: the default may give way to random play."""
        asks = self._has_choices and self.strategies is not None and any(each.needs_solver for each in self.asked)
        return asks and not self._rolls_out  # which is refused for itself, whatever the size

    @property
    def strategies_used(self) -> tuple[Any, ...] | None:
        return self._names(self._played)

    @property
    def _rolls_out(self) -> bool:
        return self._has_choices and any(each.kind is Kind.ROLLOUTS for each in self.asked)

    def _require_solvable(self) -> None:
        if self._rolls_out:
            raise TooLarge("The strategy rollouts has no exact odds. Choose another, or simulate.")

    @cached_property
    def _solution(self) -> "Solution":
        """No solver can know what rollouts will pick, so a best seat plays against them as against best play."""
        if self._refusal is None:
            try:
                return self._solved(tuple(BEST if s.kind is Kind.ROLLOUTS else s for s in self.asked), exactly=False)
            except TooLarge as refusal:
                self._refusal = TooLarge(str(refusal))  # without the traceback, which holds the whole graph
        raise self._refusal

    def _solved(self, strategies: Strategies, exactly: bool) -> "Solution":
        from playodds.engines.compiling.choosing import graph_of
        from playodds.engines.scripts.exact.solution import solved

        game, budget, start = self.game, self.budget, self.start
        return solved(game, strategies, lambda these: graph_of(game, these, budget, start, exactly), budget, exactly)

    def _odds(self, solution: "Solution", exactly: bool) -> Odds:
        from playodds.engines.scripts.exact.odds import odds_of

        return odds_of(self.game, solution, self._names(self.asked), self.budget, exactly)

    def _names(self, strategies: Strategies) -> tuple[Any, ...] | None:
        return tuple(each.shown for each in strategies) if self._has_choices else None
