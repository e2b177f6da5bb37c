"""The exact solver for any game."""

import math
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from playodds.engines.exact import chain_length
from playodds.engines.exact.components import Components, accumulate
from playodds.engines.exact.exploration import Graph
from playodds.engines.exact.longest import longest_game
from playodds.model.game import Finished, Game
from playodds.results.length import Length
from playodds.results.odds import Odds
from playodds.support.arrays import Array, Sparse
from playodds.support.budget import Budget
from playodds.support.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_OF_THE_GAME = ("tie", "all_tie", "no_winner", "unfinished", "turns")


class Chain:
    """A game's states and the chances between them. State 0 is the start."""

    def __init__(self, game: Game, graph: Graph, budget: Budget) -> None:
        self._game, self._graph, self._budget = game, graph, budget

    @property
    def states(self) -> list[Any]:
        return self._graph.states

    @property
    def matrix(self) -> Sparse:
        """`matrix[i, j]` is the chance that a turn leads from `states[i]` to `states[j]`."""
        return self._graph.matrix

    @property
    def endings(self) -> list[Finished]:
        return [Finished(*winners) for winners in self._graph.endings]

    @property
    def exits(self) -> Sparse:
        """`exits[i, k]` is the chance that the turn from `states[i]` ends the game in `endings[k]`."""
        return self._graph.exits

    def to_frame(self) -> "pd.DataFrame":
        """The exact odds and the expected remaining turns from every state."""
        import pandas as pd

        seats = [f"{key}_{seat}" for key in ("win", "share") for seat in range(self._graph.players)]
        index = pd.Index(np.fromiter(self.states, object, len(self.states)), name="state", tupleize_cols=False)
        frame = pd.DataFrame(self._values, index, [*seats, *_OF_THE_GAME], copy=True)
        frame["turns"] = np.where(self._values[:, -2] > 0, math.inf, self._values[:, -1])
        return frame

    def odds(self) -> Odds:
        """The odds from the start."""
        players, first = self._graph.players, self._values[0].tolist()
        *chances, turns = [min(1.0, chance) for chance in first[:-1]] + first[-1:]
        tie, all_tie, no_winner, unfinished = chances[2 * players :]
        return Odds(
            game=self._game,
            win=tuple(chances[:players]),
            share=tuple(chances[players : 2 * players]),
            tie=tie,
            all_tie=all_tie,
            no_winner=no_winner,
            unfinished=unfinished,
            length=self._length(math.inf if unfinished else turns, unfinished),
        )

    def _length(self, mean: Any, unfinished: float) -> Length:
        return Length(
            lambda: chain_length.table(self._graph, self._finishing(), self._budget),
            mean=mean,
            endless=unfinished,
            variance=self._variance,
            longest=partial(longest_game, self._game, self._budget),
            far=lambda: chain_length.Powers(self._graph, self._finishing()),
        )

    def _finishing(self) -> Array:
        players = self._graph.players
        return self._values[:, players : 2 * players].sum(axis=1) + self._values[:, -3]

    @cached_property
    def _parts(self) -> Components:
        return Components(self.matrix)

    @cached_property
    def _values(self) -> Array:
        """A row for each state: win and share by seat, then the columns of _OF_THE_GAME."""
        players, columns = self._graph.players, 2 * self._graph.players + len(_OF_THE_GAME)
        size = len(self.states) + len(self._graph.endings)
        self._budget.require(f"Solving {len(self.states):,} states for {players} players", 16.0 * size * columns)
        worth = np.zeros((len(self._graph.endings), columns))
        for row, winners in zip(worth, self._graph.endings, strict=True):
            for seat in winners:
                row[seat], row[players + seat] = len(winners) == 1, 1 / len(winners)
            row[2 * players : -2] = len(winners) > 1, len(winners) == players > 1, not winners
        values = self.exits @ worth
        values[:, -1] = 1
        self._accumulate(values, trapped=np.eye(columns)[-2])
        if not np.isfinite(values[:, :-1]).all():
            raise InputError("Some chances of this game are below 1e-308, too small for floats. Use fractions.")
        return values

    def _variance(self) -> float:
        # The law of total variance: a sum of squares, which cannot cancel as E[L²] - E[L]² would.
        turns = np.ascontiguousarray(self._values[:, -1])
        surprises = self.matrix.copy()
        with np.errstate(over="ignore", invalid="ignore"):
            surprises.data *= (1 + turns[surprises.indices] - np.repeat(turns, np.diff(surprises.indptr))) ** 2
            spread = (surprises.sum(axis=1) + self.exits.sum(axis=1) * (1 - turns) ** 2).reshape(-1, 1)
        self._accumulate(spread, trapped=np.zeros(1))
        return float(spread[0, 0]) if np.isfinite(spread[0, 0]) else math.inf

    def _accumulate(self, values: Array, trapped: Array) -> None:
        accumulate(self.matrix, self._parts, self._graph.leaving, values, trapped, self._budget)

    def __repr__(self) -> str:
        return f"Chain({len(self.states):,} states, {self.matrix.nnz + self.exits.nnz:,} transitions)"
