"""A game as a Markov chain, for users to look into."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from playodds.engines.exact.exploration import Graph
from playodds.engines.exact.totals import OF_THE_GAME, Totals
from playodds.model.game import Finished, Game
from playodds.results.odds import Odds
from playodds.support.arrays import Sparse
from playodds.support.budget import Budget

if TYPE_CHECKING:
    import pandas as pd


class Chain:
    """A game's states and the chances between them. State 0 is the start."""

    def __init__(self, game: Game, graph: Graph, budget: Budget) -> None:
        self._graph, self._solver = graph, Totals(game, graph, budget)

    @property
    def states(self) -> list[Any]:
        """Every state that the game can reach."""
        return self._graph.states

    @property
    def matrix(self) -> Sparse:
        """`matrix[i, j]` is the chance that a turn leads from `states[i]` to `states[j]`."""
        return self._graph.matrix

    @property
    def endings(self) -> list[Finished]:
        """Every way in which it can end."""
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
        frame = pd.DataFrame(self._solver.by_state, index, [*seats, *OF_THE_GAME], copy=True)
        frame["turns"] = np.where(frame["unfinished"] > 0, math.inf, frame["turns"])
        return frame

    def odds(self) -> Odds:
        """The odds from the start."""
        return self._solver.odds()

    def __repr__(self) -> str:
        return f"Chain({len(self.states):,} states, {self.matrix.nnz + self.exits.nnz:,} transitions)"
