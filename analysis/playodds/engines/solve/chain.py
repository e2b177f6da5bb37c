"""A game as a Markov chain between its positions, for users to look into."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse

from playodds.engines.graph.state_space import StateSpace
from playodds.engines.solve.backward import SOLVING
from playodds.engines.solve.markov_chain import MarkovChain, too_small_for_floats
from playodds.model.game import Finished
from playodds.model.sides import AllBut, Sides
from playodds.results.odds import Odds, chances_from
from playodds.support.arrays import Array, Sparse
from playodds.support.messages import Message, grouped

if TYPE_CHECKING:
    import pandas as pd

THE_CHAIN = Message("The chain of {count} states")


class Chain:
    """A game's states and the chances between them. State 0 is the start.

    In a script, a step is one call of `play`, which need not end the turn, and a state comes once for each seat that
    can be to move in it. Only what the strategies can lead to is here.
    """

    def __init__(self, space: StateSpace, chain: MarkovChain, odds: Callable[[], Odds]) -> None:
        self._space, self._chain, self._graph, self._odds = space, chain, chain.reachable, odds

    @cached_property
    def states(self) -> list[Any]:
        """Every state that the game can reach."""
        return self._space.states_at(self._graph.positions)

    @cached_property
    def matrix(self) -> Sparse:
        """`matrix[i, j]` is the chance that a step leads from `states[i]` to `states[j]`."""
        return sparse.csr_array(self.turning + self.continuing)

    @property
    def turning(self) -> Sparse:
        """The part of `matrix` after which a new turn begins."""
        return self._steps[0]

    @property
    def continuing(self) -> Sparse:
        """The part of `matrix` after which the same turn goes on."""
        return self._steps[1]

    @property
    def endings(self) -> list[Finished]:
        """Every way in which it can end."""
        return [Finished(*winners) for winners in self._graph.endings]

    @property
    def exits(self) -> Sparse:
        """`exits[i, k]` is the chance that the step from `states[i]` ends the game in `endings[k]`."""
        return self._steps[2]

    @cached_property
    def movers(self) -> Array | None:
        """(states,): the seat whose turn it is. None if the game does not say, and seats do not go round in order."""
        return self._space.movers_at(self._graph.positions, lambda: self.matrix)

    @cached_property
    def shares(self) -> Array:
        """(states, sides): each seat's share from there, or each team's."""
        return self._chances_of("share")

    def to_frame(self) -> "pd.DataFrame":
        """The exact odds and the expected remaining turns, this one included, from every state."""
        import pandas as pd

        graph, sides = self._graph, range(len(Sides.listed(self._space.game)))
        by_side = ["win", "share", *["lose"] * any(isinstance(winners, AllBut) for winners in graph.endings)]
        of_the_game = ["tie", "all_tie", "no_winner"]
        rest = self._chain.totals(np.column_stack([graph.by_node(graph.traps), self._chain.own_turns()]))[graph.roots]
        frame = pd.DataFrame(
            np.column_stack([self._chances_of(*by_side, *of_the_game), rest]),
            pd.Index(np.fromiter(self.states, object, len(self.states)), name="state", tupleize_cols=False),
            [*(f"{key}_{side}" for key in by_side for side in sides), *of_the_game, "unfinished", "turns"],
        )
        frame["turns"] = np.where(frame["unfinished"] > 0, math.inf, frame["turns"])
        if not self._space.states_name_mover:
            frame.insert(0, "seat", self.movers)
        return frame

    def odds(self) -> Odds:
        """The odds from the start."""
        return self._odds()

    def _chances_of(self, *keys: str) -> Array:
        """(states, columns): these fields of `Odds`, side by side."""
        graph, sides = self._graph, Sides.listed(self._space.game)
        rows = [chances_from({sides.winning(winners): 1.0}, len(sides)) for winners in [*graph.endings, ()]]
        worth = np.array([np.hstack([row[key] for key in keys]) for row in rows])[:-1]
        self._chain.budget.require(SOLVING(count=grouped(len(graph.roots))), 16.0 * len(graph.owners) * worth.shape[1])
        rewards = np.zeros((len(graph.owners), worth.shape[1]))
        rewards[: len(worth)] = worth
        chances = self._chain.totals(rewards)[graph.roots]
        if not np.isfinite(chances).all():
            raise too_small_for_floats()
        return chances

    @cached_property
    def _steps(self) -> tuple[Sparse, Sparse, Sparse]:
        """Follow each root through its inner nodes, to the roots and endings that come next."""
        graph, endings = self._graph, len(self._graph.endings)
        bytes_per_edge = 70.0 if len(graph.owners) > endings + len(graph.roots) else 45.0
        self._chain.budget.require(THE_CHAIN(count=grouped(len(graph.roots))), bytes_per_edge * len(graph.targets))
        is_inner = np.arange(len(graph.owners)) >= endings
        is_inner[graph.roots] = False
        ends_turn, goes_in = graph.labels.ends_turn[graph.codes], is_inner[graph.targets]
        inward = graph.matrix(goes_in)
        passed = front = sparse.eye_array(len(is_inner), format="csr")[graph.roots]
        while (front := front @ inward).nnz:
            passed = passed + front
        turning, continuing = passed @ graph.matrix(ends_turn), passed @ graph.matrix(~(ends_turn | goes_in))
        return turning[:, graph.roots], continuing[:, graph.roots], turning[:, :endings]

    def __repr__(self) -> str:
        return f"Chain({len(self._graph.roots):,} states, {self.matrix.nnz + self.exits.nnz:,} transitions)"
