"""The turns that simulated games have come to so far, kept so that a kernel can play them again.

Nothing is searched for: a turn is read when a game first gets there. It takes a *row* of cells: a head, then one cell
for each outcome in the order in which `turn` yields them.

| | a head | an outcome |
|---|---|---|
| `states[cell]` | the state | the next state, or `Finished` |
| `sums[cell]` | -1 | the sum of the row's weights up to this one |
| `links[cell]` | the row's last cell, or `HOPELESS` | the next head, `UNREAD`, or -1 - k for `endings[k]` |
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from playodds.model.game import Finished, Game, winning_seats
from playodds.model.turns import read_turn, weigh_turn
from playodds.support.arrays import Array
from playodds.support.budget import Budget
from playodds.support.sizes import deep_size

UNREAD = HOPELESS = 0  # no link leads to cell 0
_BYTES_PER_CELL = 60  # besides its state
_LEAST_BYTES, _MOST_BYTES = 2e7, 5e8
_CELLS_PER_PORTION = 20_000


class TurnTable:
    """It only grows, so kernels in other threads can go on with the `cells` that they have."""

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.budget = game, budget
        self.states: list[Any] = []
        self.cells = np.zeros(1024), np.zeros(1024, np.int32)
        """`sums` and `links`, which are replaced together."""
        self.endings: list[tuple[int, ...]] = []
        self.link_to: dict[Any, int] = {}
        self._bytes = 0.0

    @property
    def is_full(self) -> bool:
        return self._bytes > np.clip(self.budget.bytes / 2, _LEAST_BYTES, _MOST_BYTES)

    def enter(self, states: Sequence[Any]) -> Array:
        """Cells that lead to these states, for games to go on from."""
        head = len(self.states)
        self.states += ["before", *states]
        self._store(head, [-1.0, *[1.0] * len(states)], [head])
        return np.arange(head + 1, len(self.states), dtype=np.int32)

    def unread(self) -> Array:
        sums, links = (column[: len(self.states)] for column in self.cells)
        return np.flatnonzero((links == UNREAD) & (sums >= 0))

    def read(self, cells: Array) -> list[Any]:
        """Link the first of these cells, as many as make a portion of work. Return the states that were new."""
        states, link_to, first = self.states, self.link_to, len(self.states)
        sums: list[float] = []
        heads, links = [], []
        for cell in cells[:_CELLS_PER_PORTION].tolist():
            state = states[cell]
            try:
                link = link_to.get(state)
            except TypeError:
                read_turn(self.game, self._source(cell), self.budget)  # names the mistake
                raise
            if link is None and (isinstance(state, Finished) or state is Finished):
                link = link_to[state] = self._add_ending(cell)
            elif link is None:
                weights, outcomes = weigh_turn(self.game, state, self.budget)
                link = link_to[state] = len(states)
                heads.append(link)
                states.append(state)
                states += outcomes
                sums.append(-1.0)
                sums += accumulate(weights)
            links.append(link)
            if len(sums) > _CELLS_PER_PORTION:
                break
        self._store(first, sums, heads)
        self.cells[1][cells[: len(links)]] = links  # last, when all that they lead to is in place
        return [states[head] for head in heads]

    def mark_hopeless(self) -> None:
        """Find the rows that lead to no ending and to nothing unread. A game there would only run into the limit."""
        size = len(self.states)
        sums, links = (column[:size] for column in self.cells)
        heads, outcomes = np.flatnonzero(sums < 0), np.flatnonzero(sums >= 0)
        sources = heads[np.searchsorted(heads, outcomes) - 1]
        targets = np.where(links[outcomes] > 0, links[outcomes], size)  # one more node stands for all hope
        backward = sparse.csr_array((np.ones(len(sources), bool), (targets, sources)), (size + 1, size + 1))
        hopeful = csgraph.breadth_first_order(backward, size, return_predecessors=False)
        links[np.setdiff1d(heads, hopeful)] = HOPELESS

    def _add_ending(self, cell: int) -> int:
        if self.states[cell] is Finished:
            read_turn(self.game, self._source(cell), self.budget)  # names the mistake
        self.endings.append(winning_seats(self.states[cell], self.game.players, self._source(cell)))
        return -len(self.endings)

    def _source(self, cell: int) -> Any:
        while self.cells[0][cell] >= 0:
            cell -= 1
        return self.states[cell]

    def _store(self, first: int, sums: list[float], heads: list[int]) -> None:
        """Fill in the rows from the cell `first` on, whose states are there already."""
        if not heads:
            return
        size = len(self.states)
        if size > len(self.cells[0]):
            more = 2 * size - len(self.cells[0])
            self.cells = np.pad(self.cells[0], (0, more)), np.pad(self.cells[1], (0, more))
        self.cells[0][first:size] = sums
        self.cells[1][heads] = np.array([*heads[1:], size]) - 1
        self._bytes += len(sums) * (_BYTES_PER_CELL + deep_size(self.states[heads[-1]]))
