"""A script under its strategies, as a Markov chain over its positions."""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse

from playodds.engines.exact.chain import Chain
from playodds.engines.exact.course import Course
from playodds.engines.exact.exploration import Graph
from playodds.engines.scripts.exact.backward import Backward, matrix_of
from playodds.engines.scripts.exact.calls import Walk
from playodds.engines.scripts.exact.solution import Solution
from playodds.engines.scripts.exact.sweeps import settle
from playodds.engines.scripts.policy_table import keys_of, mixed
from playodds.model.scripts.referee import Winners, set_up
from playodds.model.scripts.state import Position, State
from playodds.model.scripts.strategies import Strategies
from playodds.model.story import Scores
from playodds.results.odds import Odds, chances_from
from playodds.support.arrays import Array, Sparse
from playodds.support.budget import Budget

if TYPE_CHECKING:
    import pandas as pd


class ScriptChain(Chain):
    """Position i is `states[i]` with the seat `movers[i]` to move, and position 0 is the start.

    A step of `matrix` is one call of `play`, which need not end the turn. Only positions that the strategies can
    lead to are here.
    """

    def __init__(
        self, game: Any, strategies: Strategies, solution: Solution, odds: Callable[[], Odds], budget: Budget
    ) -> None:
        self._script, self._strategies, self._solution, self._odds = game, strategies, solution, odds
        self._nodes, self._layout, self._allowed = solution.play.played.tight, set_up(game)[0], budget
        self.turning, self.continuing, exits = self._calls()
        """The parts of `matrix` after which a new turn begins, and after which the same turn goes on."""
        matrix = sparse.csr_array(self.turning + self.continuing)
        super().__init__(game, Graph(game.players, [], matrix, exits, self._nodes.endings), budget)

    @cached_property
    def states(self) -> list[State]:
        return [self._layout.restored(numbers) for numbers in self._nodes.positions[:, :-1].tolist()]

    @property
    def movers(self) -> Array:
        """(positions,): the seat whose turn it is."""
        return self._nodes.positions[:, -1].astype(int)

    @cached_property
    def shares(self) -> Array:
        """(positions, seats): each seat's share from there."""
        nodes, seats = self._nodes, range(self._script.players)
        values = np.zeros((len(seats), len(nodes.owners)))
        values[:, : len(nodes.endings)] = self._worth()[:, len(seats) : 2 * len(seats)].T
        if self._solution.play.flow.is_slow or not all(settle(nodes, row) for row in values):
            return self._totals[:, len(seats) : 2 * len(seats)]
        return values.T[nodes.roots]

    def course(self) -> Course:
        return Course(
            game=self._script,
            chain=self,
            budget=self._allowed,
            turning=self.turning,
            movers=self.movers,
            shares=self.shares,
            number_of=self._number_of,
            scores=self._scores,
            last_turns=self._last_calls,
        )

    def _number_of(self, position: Position) -> int:
        keys, order = self._index
        return int(order[keys.searchsorted(np.uint64(mixed(0, position)))])

    @cached_property
    def _index(self) -> tuple[Array, Array]:
        keys = keys_of(self._nodes.positions)
        order = keys.argsort()
        return keys[order], order

    def _scores(self) -> Array:
        state_at, scores = self._layout.state_at, self._script.scores
        return np.array([scores(state_at(position)) for position in self._nodes.positions.tolist()], float)

    def _last_calls(self, position: int) -> list[tuple[float, Winners, Scores]]:
        chances: dict[tuple[Winners, Scores], float] = defaultdict(float)
        for chance, winners, state in self._walk.endings(tuple(self._nodes.positions[position].tolist())):
            chances[winners, tuple(self._script.scores(state))] += chance
        return [(chance, winners, scores) for (winners, scores), chance in chances.items()]

    def odds(self) -> Odds:
        return self._odds()

    def to_frame(self) -> "pd.DataFrame":
        """The exact odds and the expected remaining turns, this one included, from every position."""
        import pandas as pd

        seats = [f"{key}_{seat}" for key in ("win", "share") for seat in range(self._script.players)]
        index = pd.Index(np.fromiter(self.states, object, len(self.states)), name="state", tupleize_cols=False)
        frame = pd.DataFrame(
            self._totals, index, [*seats, "tie", "all_tie", "no_winner", "unfinished", "turns"], copy=True
        )
        frame["turns"] = np.where(self._totals[:, -2] > 0, math.inf, self._totals[:, -1])
        frame.insert(0, "seat", self.movers)
        return frame

    @cached_property
    def _walk(self) -> Walk:
        return Walk(self._script, self._strategies, self._solution.table)

    def _worth(self) -> Array:
        """A row for each ending: win and share by seat, then tie, all_tie and no_winner."""
        rows = [chances_from({winners: 1.0}, self._script.players) for winners in self._nodes.endings]
        worth = [[*row["win"], *row["share"], row["tie"], row["all_tie"], row["no_winner"]] for row in rows]
        return np.array(worth).reshape(len(rows), 2 * self._script.players + 3)

    @cached_property
    def _totals(self) -> Array:
        backward, worth = Backward(self._nodes, self._allowed), self._worth()
        rewards = np.zeros((len(backward.trapped), worth.shape[1] + 2))
        rewards[: len(worth), :-2], rewards[:, -2], rewards[:, -1] = worth, backward.trapped, backward.own_turns()
        return backward.totals(rewards)[self._nodes.roots]

    def _calls(self) -> tuple[Sparse, Sparse, Sparse]:
        """Follow each root through its inner nodes, to the roots and endings that come next."""
        nodes, endings = self._nodes, len(self._nodes.endings)
        self._allowed.require(f"The chain of {len(nodes.roots):,} states", 70.0 * len(nodes.targets))
        is_inner = np.arange(len(nodes.owners)) >= endings
        is_inner[nodes.roots] = False
        chances, ends_turn, goes_in = nodes.chances[nodes.codes], nodes.ends_turn[nodes.codes], is_inner[nodes.targets]
        inward = matrix_of(nodes, chances * goes_in)
        passed = front = sparse.eye_array(len(is_inner), format="csr")[nodes.roots]
        while (front := front @ inward).nnz:
            passed = passed + front
        turning = passed @ matrix_of(nodes, chances * ends_turn)
        continuing = passed @ matrix_of(nodes, chances * ~(ends_turn | goes_in))
        return turning[:, nodes.roots], continuing[:, nodes.roots], turning[:, :endings]

    def __repr__(self) -> str:
        return f"Chain({len(self.movers):,} states, {self.matrix.nnz + self.exits.nnz:,} transitions)"
